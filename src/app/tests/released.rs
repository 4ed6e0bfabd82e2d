//! Checks that the saves, slots and settings which a release wrote, in `tests/released/6375dba`, still open.
//!
//! Its games are those of `games::counter`. `a.zip` was played and saved. `CNT.PRG` and its copy `CNT2.PRG`
//! each filled slot 1. `one` and `two`, which have the same first program, filled slot 1 and the autosave of
//! one shared folder.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use super::User;
use super::games::{SAVE, counter};
use crate::app::view::Layout;
use crate::project::testing::Tree;

static RELEASED: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/released/6375dba");
/// The folder that the games were in when the files were written.
const GAMES: &str = "/home/player/games";

fn as_released() -> Tree {
    let (tree, mut waiting) = (Tree::new(), Vec::from_iter(RELEASED.entries()));
    while let Some(entry) = waiting.pop() {
        let path = entry.path().to_str().unwrap();
        match entry {
            DirEntry::Dir(folder) => waiting.extend(folder.entries()),
            DirEntry::File(file) => _ = tree.put(&path.replacen("games", GAMES, 1), file.contents()),
        }
    }
    tree
}

fn opening(tree: &Tree, name: &str) -> User {
    User::opening(tree, &format!("{GAMES}/{name}"))
}

#[test]
fn a_zipped_game_finds_its_save_its_slot_and_its_place() {
    let tree = as_released();
    assert_eq!(opening(&tree, "a.zip").press("Enter").shows(), "A A3 4");
    let mut user = opening(&tree, "a.zip");
    assert_eq!(user.press("Down Enter").shows(), "A A3 0");
    assert_eq!(user.press("F8").shows(), "A A3 3");
    assert!(user.notes.is_empty(), "{:?}", user.notes);
}

#[test]
fn a_save_becomes_the_own_of_the_game_that_goes_on_with_it_and_its_old_contents_are_kept() {
    let tree = as_released();
    let read = |name: &str| tree.0.read(&Path::new(GAMES).join("saves").join(name), 999).unwrap();
    let old = read("DATA.PTC");
    opening(&tree, "a.zip").press("Down Enter").wait(3).press("X").press(SAVE).wait(3);
    assert_eq!(opening(&tree, "b.zip").shows(), "B FRESH 0");
    assert_eq!(read("earlier-versions/1-DATA.PTC"), old);
}

#[test]
fn the_folders_of_a_game_and_its_copy_become_one_with_every_state_and_the_settings() {
    let tree = as_released();
    let mut user = opening(&tree, "CNT.PRG");
    assert_eq!(user.app.display_options().layout, Layout::SideBySide);
    assert_eq!(user.app.session().unwrap().speed().to_string(), "2");
    assert_eq!(user.press("Down Enter F8").shows(), "CNT A3 1");
    assert!(user.earlier_states(&tree).contains(&"Slot 1, replaced".into()));
    assert_eq!(user.press("Menu Down Enter Up Up Enter Menu F8").shows(), "CNT A3 5");
}

#[test]
fn games_that_shared_a_folder_each_get_their_own_states() {
    let tree = as_released();
    assert_eq!(opening(&tree, "one/MAIN.PRG").press("F8").shows(), "ONE NONE 1");
    assert_eq!(opening(&tree, "two/MAIN.PRG").press("Enter F8").shows(), "TWO NONE 2");
}

#[test]
fn a_program_that_has_been_edited_since_reaches_its_old_states() {
    let tree = as_released();
    tree.put(&format!("{GAMES}/CNT.PRG"), counter("EDITED"));
    let states = opening(&tree, "CNT.PRG").earlier_states(&tree);
    assert_eq!(states, ["Slot 1, earlier version", "Where you left, earlier version"].repeat(2));
}
