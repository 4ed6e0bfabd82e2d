//! What keys, buttons and the stylus do in the library.

use std::path::PathBuf;

use super::grid::{COLUMNS, CORNER, ROWS};
use super::{Item, Library, TABS, Tab};
use crate::app::input::{Action, Awaited};
use crate::app::play::turned;
use crate::app::stage::{Stage, Tick};
use crate::machine::Key;
use crate::machine::button::{A, B, DOWN, L, LEFT, R, RIGHT, SELECT, START, UP};

/// The width of a tab's name, at the top of the lower screen.
pub const TAB_WIDTH: usize = 50;
const LONGEST_QUERY: usize = 32;
const ROW: isize = COLUMNS as isize;
const PAGE: isize = ROW * ROWS as isize;

#[derive(Clone, Copy)]
enum Step {
    Move(isize),
    Turn(isize),
    Show(Tab),
    Type(u8),
    Erase,
    Back,
    Confirm,
}

const BUTTONS: [(u16, Step); 8] = [
    (UP, Step::Move(-ROW)),
    (DOWN, Step::Move(ROW)),
    (LEFT, Step::Move(-1)),
    (RIGHT, Step::Move(1)),
    (L, Step::Turn(-1)),
    (R, Step::Turn(1)),
    (B | SELECT, Step::Back),
    (A | START, Step::Confirm),
];

fn step_of(key: Key) -> Option<Step> {
    Some(match key {
        Key::Char(code) => Step::Type(code),
        Key::Backspace => Step::Erase,
        Key::Enter => Step::Confirm,
        Key::Tab => Step::Turn(1),
        Key::Left => Step::Move(-1),
        Key::Right => Step::Move(1),
        Key::Up => Step::Move(-ROW),
        Key::Down => Step::Move(ROW),
        Key::Home => Step::Move(isize::MIN),
        Key::End => Step::Move(isize::MAX),
        _ => return None,
    })
}

impl Library {
    /// Takes one tick's input. If it chooses a program, gives that; `Some(None)` is the prompt.
    pub fn attend(&mut self, stage: &mut Stage, tick: &Tick) -> Option<Option<PathBuf>> {
        stage.keyboard.follow(Awaited::Line);
        if self.tab == Tab::Recent && self.recent.is_none() {
            self.read_recent(&stage.desk);
        }
        let mut steps = Vec::from_iter((tick.wheel != 0).then_some(Step::Move(tick.wheel * ROW)));
        for action in &tick.actions {
            match action {
                Action::Typing => return Some(None),
                Action::Faster => steps.push(Step::Move(-PAGE)),
                Action::Slower => steps.push(Step::Move(PAGE)),
                _ => {}
            }
        }
        if tick.frames > 0 {
            let input = stage.next_input();
            let pressed = self.repeater.pressed(input.buttons);
            steps.extend(BUTTONS.iter().filter(|(bits, _)| pressed & bits != 0).map(|&(_, step)| step));
            steps.extend(input.keys.into_iter().filter_map(step_of));
            steps.extend(self.touch(input.touch));
        }
        steps.into_iter().find_map(|step| self.take(step))
    }

    /// A tap selects a tile, and a tap on the selected tile confirms it as the stylus lifts.
    fn touch(&mut self, touch: Option<(u8, u8)>) -> Option<Step> {
        let Some((x, y)) = touch else {
            return (self.confirming.take() == Some(true)).then_some(Step::Confirm);
        };
        if self.confirming.is_none() && usize::from(y) < CORNER.1 {
            self.confirming = Some(false);
            return TABS.get(usize::from(x) / TAB_WIDTH).copied().map(Step::Show);
        }
        let tile = self.grid.tile_at((x, y));
        *self.confirming.get_or_insert(true) &= tile == Some(self.grid.selected);
        tile.map(|tile| Step::Move(tile as isize - self.grid.selected as isize))
    }

    fn take(&mut self, step: Step) -> Option<Option<PathBuf>> {
        let selected = self.items.get(self.grid.selected).cloned();
        match (step, selected) {
            (Step::Move(tiles), _) => {
                self.grid.shift(tiles);
                self.is_steered = true;
                return None;
            }
            (Step::Confirm, Some(Item::Program(number))) => {
                self.is_steered = true;
                return Some(self.entries[number].program.clone());
            }
            (Step::Confirm, Some(Item::Folder(folder, _))) => self.folder = folder,
            (Step::Turn(steps), _) => self.tab = turned(&TABS, self.tab, steps),
            (Step::Show(tab), _) => self.tab = tab,
            (Step::Type(code), _) if self.query.len() < LONGEST_QUERY => self.query.push(code),
            (Step::Erase, _) if !self.query.is_empty() => _ = self.query.pop(),
            (Step::Back, _) if !self.query.is_empty() => self.query.clear(),
            (Step::Confirm, Some(Item::Up)) | (Step::Erase | Step::Back, _) if self.tab == Tab::Folders => {
                self.go_up();
                return None;
            }
            _ => return None,
        }
        self.is_steered = false;
        self.list_items();
        None
    }

    /// The folder that is left stays selected.
    fn go_up(&mut self) {
        let left = Item::Folder(self.folder.clone(), 0);
        if self.folder.pop() {
            (self.items, self.grid.selected, self.is_steered) = (vec![left], 0, true);
            self.list_items();
        }
    }
}
