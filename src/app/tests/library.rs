use std::path::{Path, PathBuf};

use super::User;
use crate::app::input::{Event, Keymap};
use crate::app::view::Layout;
use crate::app::view::canvas::GOLD;
use crate::app::{App, Environment};
use crate::assets::Assets;
use crate::files::{HEIGHT, WIDTH};
use crate::message::Language;
use crate::project::testing::{Tree, sd_file, sheet, zip};

fn game(name: &str) -> String {
    format!("'{name} deluxe\nACLS:?\"{name}\":SAVE \"MEM:S\"\n@L\nWAIT 1:GOTO @L\n")
}

/// A library of ALPHA, BETA (twice), DELTA, GAMMA and OMEGA.
fn collection() -> Tree {
    let tree = Tree::new();
    tree.put("games/ALPHA.PRG", game("ALPHA").replace("ACLS", "ACLS:GCLS 2"))
        .put("games/old/BETA.PTC", sd_file("BETA", &game("BETA")))
        .put("games/old/GAMMA.PRG", game("GAMMA"))
        .put("games/more.zip", zip(&[("DELTA.PRG", game("DELTA").as_bytes())]))
        .put("games/codes/sheet.png", sheet(&[("BETA", &game("BETA")), ("OMEGA", &game("OMEGA"))]));
    tree
}

fn files_below(tree: &Tree, folder: &Path) -> Vec<PathBuf> {
    let inner = tree.0.list(folder).unwrap_or_default();
    inner.iter().flat_map(|path| files_below(tree, path)).chain(inner.clone()).collect()
}

impl User {
    /// A user on the first screen, as `petit` shows it with no arguments.
    pub(super) fn with_builtins(tree: &Tree) -> User {
        let disk = crate::project::Options { data_folder: "data".into(), ..tree.options() };
        let environment = Environment {
            disk,
            assets: Assets::builtin(),
            layout: None,
            model: None,
            audience: Default::default(),
        };
        User {
            app: App::new(environment, Keymap::with_changes("").unwrap(), "games".into(), true),
            ..User::of(tree)
        }
    }

    fn write(&mut self, text: &str) -> &mut User {
        self.tick(&Vec::from_iter(Event::composing("").chain(text.chars().map(Event::Char))))
    }

    /// Goes down a menu until the row with this label is selected.
    pub(super) fn choose_row(&mut self, label: &str) -> &mut User {
        for _ in 0..40 {
            let line = self.lines().into_iter().find(|line| line.text == label);
            if line.is_some_and(|line| self.app.screens()[line.rows.start * WIDTH + 9] == GOLD) {
                return self;
            }
            self.press("Down");
        }
        panic!("no row is called {label}");
    }

    /// Taps a piece of text on the lower screen.
    pub(super) fn tap_on(&mut self, text: &str) -> &mut User {
        let line =
            self.lines().into_iter().find(|line| line.text == text && line.rows.start >= HEIGHT).unwrap();
        self.click(line.columns.start as u8, (line.rows.start - HEIGHT) as u8)
    }

    /// Drags from one row of the lower screen to another, and rests there before lifting.
    pub(super) fn drag(&mut self, from: u8, to: u8) -> &mut User {
        self.tick(&[Event::Touch(100, from)]).tick(&[Event::Touch(100, to)]).wait(15).tick(&[Event::Lift])
    }
}

#[track_caller]
fn assert_runs(user: &mut User, name: &str) {
    assert_eq!(user.wait(3).console().trim(), name);
    user.press("F10");
}

#[test]
fn each_program_is_listed_once_wherever_it_lies() {
    let mut user = User::of(&collection());
    user.run_tasks();
    for name in ["ALPHA", "BETA", "DELTA", "GAMMA", "OMEGA"] {
        assert_runs(user.press("Enter"), name);
        user.press("Right");
    }
    assert!(user.press("Enter").app.title().contains("BASIC"));
}

#[test]
fn pictures_show_the_programs_running_and_leave_the_folder_as_it_was() {
    let tree = collection();
    let before = files_below(&tree, Path::new("games"));
    let mut user = User::of(&tree);
    let screens = user.run_tasks().app.screens();
    let red = screens[60 * WIDTH + 128];
    assert_eq!(red >> 16, 0xFF);
    assert_eq!(screens[(HEIGHT + 50) * WIDTH + 30], red);
    assert_eq!(files_below(&tree, Path::new("games")), before);
    assert_eq!(tree.0.list(Path::new("data/pictures")).unwrap().len(), 5);
}

#[test]
fn a_picture_is_made_again_with_other_art() {
    let tree = Tree::new();
    tree.put("A.PRG", "?\"A\"");
    let picture = |assets| {
        let (disk, audience) = (tree.options(), Default::default());
        let environment = crate::app::Environment { disk, assets, layout: None, model: None, audience };
        let mut run = crate::app::library::PreviewRun::new(Path::new("A.PRG"), "A", &environment);
        run.work(|| true);
        run.outcome.flatten().unwrap().png
    };
    let mut other = crate::assets::Assets::builtin();
    other.replace_bank(crate::assets::BankName::Bgf, [std::array::from_fn(|at| at as u8 % 16); 256]);
    assert_ne!(picture(Default::default()), picture(other));
}

#[test]
fn typing_searches_names_and_titles() {
    let mut user = User::of(&collection());
    assert_runs(user.run_tasks().press("M E G Enter"), "OMEGA");
    user.press("L U X").tick(&[Event::Char(' ')]).press("M M Z Backspace Enter");
    assert_runs(&mut user, "GAMMA");
}

#[test]
fn folders_can_be_entered_and_left_and_recent_programs_outlast_the_app() {
    let tree = collection();
    let mut user = User::of(&tree);
    assert_runs(user.run_tasks().press("Tab Tab Enter Right Right Enter"), "GAMMA");
    assert_runs(user.wait(100).press("Backspace Right Enter"), "ALPHA");

    let mut later = User::of(&tree);
    assert_runs(later.press("Tab Right Enter"), "GAMMA");
}

#[test]
fn one_click_selects_and_another_runs() {
    let mut user = User::of(&collection());
    assert_eq!(user.run_tasks().click(150, 40).app.title(), "petit - library");
    assert_runs(user.click(150, 40), "DELTA");
}

#[test]
fn a_gamepad_alone_chooses_plays_pauses_and_leaves() {
    let tree = Tree::new();
    tree.put("games/A.PRG", "ACLS").put("games/B.PRG", "ACLS\n@L\nWAIT 1:B=BTRIG():IF B THEN ?B\nGOTO @L");
    let mut user = User::of(&tree);
    user.run_tasks().press("StickRight PadEast PadSouth PadUp PadSelect");
    let paused_at = user.frame();
    assert_eq!(user.wait(9).frame(), paused_at);
    assert_eq!(user.press("PadEast PadStart").console(), "32\n1\n1024\n");
    assert_eq!(user.press("PadMode PadUp PadUp PadEast").app.title(), "petit - library");
    assert!(user.press("PadEast PadSelect PadUp PadEast").has_quit);
}

#[test]
fn a_program_keeps_its_model_speed_and_layout() {
    let tree = Tree::new();
    User::playing(&tree, &game("GAME")).press("PageUp F4 Menu").choose_row("Model (restarts)").press("Left");
    let mut later = User::of(&tree);
    later.run_tasks().press("Enter");
    assert_eq!(later.app.display_options().layout, Layout::SideBySide);
    let session = later.app.session().unwrap();
    assert_eq!((session.speed().to_string().as_str(), session.model().name()), ("2", "first"));
}

#[test]
fn a_program_that_has_gone_is_named_and_the_library_stays() {
    let tree = collection();
    let mut user = User::of(&tree);
    user.run_tasks();
    tree.0.remove(Path::new("games/ALPHA.PRG")).unwrap();
    assert_eq!(user.press("Enter").app.title(), "petit - library");
    assert!(user.notes[0].contains("ALPHA.PRG: no such file"), "{:?}", user.notes);
}

#[test]
fn a_refresh_finds_new_files_and_ignores_tasks_that_were_under_way() {
    let tree = collection();
    let mut user = User::of(&tree);
    let mut stale = user.app.take_task().unwrap();
    stale.work(|| true);
    tree.put("games/AAA.PRG", game("AAA"));
    user.app.refresh_library();
    user.app.deliver(stale);
    assert_runs(user.run_tasks().press("Right Right Enter"), "BETA");
}

fn japanese_collection() -> Tree {
    let tree = collection();
    tree.put("games/地下の迷宮/MAZE.PRG", game("MAZE"))
        .put("games/ほ\u{3099}うけん/QUEST.PRG", game("QUEST"))
        .put("games/SNAKE.PRG", game("SNAKE").replace("SNAKE deluxe", "ﾍﾋﾞ ｹﾞ-ﾑ"));
    tree
}

#[test]
fn a_search_takes_kanji_and_either_kana_in_either_width_and_is_forgotten_after_the_game() {
    let mut user = User::of(&japanese_collection());
    user.run_tasks();
    for (words, name) in [
        ("迷宮", "MAZE"),
        ("ボウケン", "QUEST"),
        ("げーむ　へび", "SNAKE"),
        ("ﾎﾞｳ", "QUEST"),
        ("ｍａｚ", "MAZE"),
    ] {
        assert_runs(user.write(words).press("Enter"), name);
    }
    assert!(user.reads("ALPHA"));
    assert_runs(user.press("Enter"), "MAZE");
}

#[test]
fn a_word_is_searched_for_while_it_is_being_composed() {
    let mut user = User::of(&japanese_collection());
    user.run_tasks();
    for (composition, name) in [("へｂ", "SNAKE"), ("めいきゅう", "No match"), ("迷宮", "MAZE")] {
        user.tick(&Vec::from_iter(Event::composing(composition)));
        assert!(user.reads(name) && user.reads(composition) && !user.reads("ALPHA"), "{composition}");
    }
    assert!(user.write("").reads("ALPHA"));
}

#[test]
fn the_first_screen_offers_japanese_in_japanese_and_the_choice_is_kept() {
    let tree = Tree::new();
    let mut user = User::with_builtins(&tree);
    assert_eq!(user.tap_on("日本語").app.title(), "petit - ライブラリ");
    let disk = crate::project::Options { data_folder: "data".into(), ..tree.options() };
    assert_eq!(crate::app::preferences::Preferences::read(&disk).language(), Some(Language::Japanese));
    assert_eq!(user.tap_on("English").app.title(), "petit - library");
    assert_eq!(user.press("Shift+F3 PadWest PadWest").app.audience().language, Language::Japanese);
}

#[test]
fn a_finger_alone_scrolls_searches_and_runs() {
    let tree = Tree::new();
    (10..50).for_each(|number| _ = tree.put(&format!("games/G{number}.PRG"), format!("?\"G{number}\"")));
    let mut user = User::of(&tree);
    assert!(!user.set((Language::English, true)).run_tasks().reads("G30"));
    assert_eq!(user.drag(180, 40).drag(180, 80).app.title(), "petit - library");
    assert_runs(user.tap_on("G30").tap_on("G30"), "G30");

    let search = user.wait(1).app.search_box().unwrap();
    assert!(search.width.min(search.height) >= 32);
    user.click(search.left as u8, search.top as u8).write("g47");
    assert!(user.reads("G47") && !user.reads("G10") && !user.reads("Folders"));
    assert!(user.click(240, 16).reads("G10") && user.reads("Folders"));
    assert_eq!(user.tap_on("G10").app.search_box(), None);
}

#[test]
fn a_deleted_game_leaves_no_ghost_among_the_recent_ones() {
    let tree = collection();
    let mut user = User::of(&tree);
    for name in ["ALPHA", "DELTA", "OMEGA"] {
        assert_runs(user.run_tasks().write(name).press("Enter"), name);
    }
    let recent = || {
        let mut user = User::of(&tree);
        ["ALPHA", "DELTA", "OMEGA"].map(|name| user.tap_on("Recent").reads(name))
    };
    tree.0.remove(Path::new("games/ALPHA.PRG")).unwrap();
    assert_eq!(recent(), [false, true, true]);
    tree.0.remove(Path::new("games/more.zip")).unwrap();
    tree.0.remove(Path::new("games/codes/sheet.png")).unwrap();
    assert_eq!(recent(), [false; 3]);
}

#[test]
fn a_game_that_has_been_edited_is_listed_once() {
    let tree = Tree::new();
    User::playing(&tree, &game("OLD")).wait(3).press("F10");
    let mut user = User::playing(&tree, &game("NEW"));
    assert!(user.wait(3).press("F10").run_tasks().reads("1/2"));
    assert!(user.tap_on("Recent").reads("1/1") && user.reads("NEW deluxe"));
}

const LOOP: &str = "ACLS:BGMPLAY 0\n@L\nWAIT 1:GOTO @L";

#[test]
fn a_menu_scrolls_by_a_swipe_that_chooses_nothing_and_its_rows_fit_a_finger() {
    let mut user = User::playing(&Tree::new(), LOOP);
    let lines = user.set((Language::English, true)).press("Menu").lines();
    let top = |text: &str| lines.iter().find(|line| line.text == text).unwrap().rows.start;
    assert_eq!(top("Save the state") - top("Resume"), 32);
    assert!(!user.reads("Quit"));
    (0..5).for_each(|_| _ = user.drag(180, 30));
    assert!(user.tap_on("Quit").has_quit);
}

#[test]
fn notices_stand_above_one_another_and_a_failure_looks_unlike_a_success() {
    let mut user = User::playing(&Tree::new(), LOOP);
    user.wait_out_notices();
    let mut band = |key| user.wait_out_notices().press(key).wait(1).app.screens()[(HEIGHT - 1) * WIDTH + 250];
    let (failure, success) = (band("F8"), band("F5"));
    assert!(failure >> 16 > 0x80 && success >> 16 < 0x20, "{failure:X} {success:X}");

    let names = Vec::from_iter((10..24).map(|number| format!("N{number}")));
    names.iter().for_each(|name| user.app.show_error(&crate::message::Message::verbatim(name)));
    assert!(user.reads("N23N22N21") && !user.reads("N10"));
    let mut unseen = names;
    for _ in 0..600 {
        let lines = user.lines();
        unseen.retain(|name| !lines.iter().any(|line| line.text == *name));
    }
    assert!(unseen.is_empty() && user.lines().is_empty(), "{unseen:?}");
}

#[test]
fn the_keys_are_shown_as_a_game_starts_and_then_go() {
    let mut user = User::playing(&Tree::new(), LOOP);
    assert!(user.wait(3).reads("X: S"));
    assert!(!user.wait(310).sees_more_than_the_machine());
}

#[test]
fn the_volume_reaches_the_sound_and_outlasts_the_app() {
    let tree = Tree::new();
    let mut user = User::playing(&tree, LOOP);
    assert!(
        user.press("Equal Minus Minus Minus Minus Shift+PageDown").reads("Volume: 50%") && !user.reads("60%")
    );
    let mut later = User::playing(&tree, LOOP);
    later.wait(3);
    let sound = later.app.tick(&[], &later.time, &mut ()).sound;
    assert_eq!(Vec::from_iter(sound.iter().map(|frame| frame.volume)), [Some(0.25)]);
}

#[test]
fn kanji_are_refused_aloud_at_input_and_kana_are_typed() {
    let mut user = User::playing(&Tree::new(), "ACLS:INPUT A$:CLS:?A$");
    assert_eq!(user.wait(3).write("世界のゲーム").press("Enter").wait(20).console(), "ﾉｹﾞｰﾑ\n");
    assert!(user.reads("katakana, so 世界 was left out"));
    assert!(!user.press("F10").reads("世界"));
}
