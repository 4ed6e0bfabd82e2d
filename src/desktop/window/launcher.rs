//! The launcher: the chosen program's card on the upper screen, and the list on the lower.

use std::path::PathBuf;

use anyhow::Result;

use super::canvas::{Canvas, GOLD, GREY, LINE, NIGHT, WHITE};
use super::keymap::{Action, Binding, Keymap};
use super::{Window, scenery};
use crate::app::speed::Speed;
use crate::desktop::capture::blank_screens;
use crate::desktop::pace::Pace;
use crate::files::{HEIGHT, WIDTH};
use crate::machine::button::{A, DOWN, LEFT, RIGHT, START, UP};

const MARGIN: usize = 8;
const LIST_TOP: usize = 8;
const ROW_HEIGHT: usize = 14;
const ROWS: usize = 11;

/// A held button repeats after so many frames, and then at every `REPEAT_GAP`.
const REPEAT_DELAY: u32 = 20;
const REPEAT_GAP: u32 = 4;

/// One row of the launcher.
pub struct Choice {
    /// What `petit run` would be given. `None` is the prompt.
    pub program: Option<PathBuf>,
    pub speed: Speed,
    pub name: String,
    /// Where it comes from, in a word or two.
    pub origin: &'static str,
    pub description: String,
    pub controls: String,
}

impl Window {
    /// Lets the user pick among choices, starting on one. `None` if the window is closed instead.
    pub fn choose(
        &mut self,
        choices: &[Choice],
        start: usize,
        complaint: Option<&str>,
    ) -> Result<Option<usize>> {
        let mut backdrop = blank_screens();
        scenery::draw(&mut backdrop);
        let mut list = List::new(choices.len(), start);
        let mut pace = Pace::start();
        self.keyboard.reset();
        self.surface.set_title("petit - launcher".into());
        while self.is_open() {
            if self.poll()?.contains(&Action::Typing) {
                return Ok(choices.iter().position(|choice| choice.program.is_none()));
            }
            let (buttons, touch) = (self.keyboard.next_input().buttons, self.surface.touch());
            list.scroll(self.surface.wheel());
            if !self.helping && (list.press(buttons) | list.touch(touch)) {
                return Ok(Some(list.selected));
            }

            self.screens.copy_from_slice(&*backdrop);
            let mut canvas = Canvas { screens: &mut self.screens, font: &self.font };
            draw_title(&mut canvas);
            draw_card(&mut canvas, &choices[list.selected], complaint.filter(|_| list.selected == start));
            draw_list(&mut canvas, choices, &list);
            draw_keys(&mut canvas, &self.keyboard.keymap);
            self.present()?;
            pace.wait();
        }
        Ok(None)
    }
}

/// The selection in a list that is never empty.
#[derive(Default)]
struct List {
    length: usize,
    selected: usize,
    /// The first row in view.
    top: usize,
    buttons: u16,
    held_for: u32,
    /// While the screen is touched: whether the touch began on the row that was already selected.
    confirming: Option<bool>,
}

impl List {
    fn new(length: usize, selected: usize) -> List {
        let mut list = List { length, ..List::default() };
        list.select(selected);
        list
    }

    fn select(&mut self, row: usize) {
        self.selected = row.min(self.length - 1);
        self.top = self.top.clamp(self.selected.saturating_sub(ROWS - 1), self.selected);
    }

    fn scroll(&mut self, rows: isize) {
        self.select(self.selected.saturating_add_signed(rows));
    }

    /// Takes a frame's buttons, and says whether they confirm the selection.
    fn press(&mut self, buttons: u16) -> bool {
        self.held_for = if buttons == self.buttons { self.held_for.saturating_add(1) } else { 0 };
        let repeats = self.held_for >= REPEAT_DELAY && self.held_for.is_multiple_of(REPEAT_GAP);
        let pressed = if repeats { buttons } else { buttons & !self.buttons };
        self.buttons = buttons;
        for (button, rows) in [(UP, -1), (DOWN, 1), (LEFT, -(ROWS as isize)), (RIGHT, ROWS as isize)] {
            if pressed & button != 0 {
                self.scroll(rows);
            }
        }
        pressed & (A | START) != 0
    }

    /// A tap selects a row, and a tap on the selected row confirms it as the stylus lifts.
    fn touch(&mut self, touch: Option<(u8, u8)>) -> bool {
        let Some((_, y)) = touch else { return self.confirming.take() == Some(true) };
        let row = usize::from(y).checked_sub(LIST_TOP).map(|y| y / ROW_HEIGHT).filter(|&row| row < ROWS);
        let row = row.map(|row| self.top + row).filter(|&row| row < self.length);
        *self.confirming.get_or_insert(true) &= row == Some(self.selected);
        self.select(row.unwrap_or(self.selected));
        false
    }
}

fn draw_title(canvas: &mut Canvas) {
    canvas.large_text((MARGIN + 6, 8), 4, NIGHT, "petit");
    canvas.large_text((MARGIN + 4, 6), 4, WHITE, "petit");
    canvas.text((MARGIN + 5, 44), NIGHT, "BASIC on two screens");
    canvas.text((MARGIN + 4, 43), WHITE, "BASIC on two screens");
}

fn draw_card(canvas: &mut Canvas, choice: &Choice, complaint: Option<&str>) {
    const TOP: usize = 78;
    const TEXT_LEFT: usize = MARGIN + 5;
    const MOST_LINES: usize = 8;
    let paragraphs = match complaint {
        Some(complaint) => vec![(0xFF9890, complaint)],
        None => vec![(WHITE, choice.description.as_str()), (GREY, &choice.controls)],
    };
    let font = canvas.font;
    let wrap =
        |(colour, text)| font.wrap(text, WIDTH - 2 * TEXT_LEFT).into_iter().map(move |line| (colour, line));
    let lines: Vec<_> = paragraphs.into_iter().flat_map(wrap).take(MOST_LINES).collect();

    canvas.tint((MARGIN, TOP), (WIDTH - 2 * MARGIN, 28 + lines.len() * LINE), NIGHT, 0.78);
    let size = if 2 * font.width(&choice.name) <= WIDTH - 2 * TEXT_LEFT { 2 } else { 1 };
    canvas.large_text((TEXT_LEFT, TOP + 5), size, GOLD, &font.shorten(&choice.name, WIDTH - 2 * TEXT_LEFT));
    for (index, (colour, line)) in lines.iter().enumerate() {
        canvas.text((TEXT_LEFT, TOP + 25 + index * LINE), *colour, line);
    }
}

fn draw_list(canvas: &mut Canvas, choices: &[Choice], list: &List) {
    const NAME_WIDTH: usize = 156;
    let right = WIDTH - MARGIN;
    for (index, choice) in choices.iter().enumerate().skip(list.top).take(ROWS) {
        let y = HEIGHT + LIST_TOP + (index - list.top) * ROW_HEIGHT;
        let selected = index == list.selected;
        let (band, opacity, name, origin) =
            if selected { (GOLD, 1.0, NIGHT, 0x705018) } else { (WHITE, 0.07, WHITE, 0x7880B0) };
        canvas.tint((MARGIN, y), (right - MARGIN, ROW_HEIGHT - 1), band, opacity);
        canvas.text((MARGIN + 5, y + 3), name, &canvas.font.shorten(&choice.name, NAME_WIDTH));
        canvas.text((right - 4 - canvas.font.width(choice.origin), y + 3), origin, choice.origin);
    }
    if choices.len() > ROWS {
        let along = |rows: usize| rows * ROWS * ROW_HEIGHT / choices.len();
        canvas.tint((right + 3, HEIGHT + LIST_TOP + along(list.top)), (2, along(ROWS).max(2)), GREY, 1.0);
    }
}

/// The way on from here, and the keys that stand for the buttons named on the card.
fn draw_keys(canvas: &mut Canvas, keymap: &Keymap) {
    let top = 2 * HEIGHT - 26;
    canvas.tint((0, top), (WIDTH, 26), 0, 0.4);
    let mut x = MARGIN;
    for (binding, purpose) in [
        (Binding::Button(START), "run"),
        (Binding::Action(Action::Typing), "prompt"),
        (Binding::Action(Action::Help), "all keys"),
    ] {
        x = canvas.text((x, top + 4), GOLD, &keymap.hint(binding));
        x = canvas.text((x + 4, top + 4), WHITE, purpose) + 12;
    }
    x = MARGIN;
    for (index, button) in ["A=", "B=", "X=", "Y=", "L=", "R="].into_iter().enumerate() {
        x = canvas.text((x, top + 15), GREY, button);
        x = canvas.text((x, top + 15), GOLD, &keymap.hint(Binding::Button(A << index))) + 12;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_button_repeats_and_the_view_follows_to_the_last_row() {
        let mut list = List::new(20, 0);
        (0..REPEAT_DELAY).for_each(|_| assert!(!list.press(DOWN)));
        assert_eq!(list.selected, 1);
        (0..200).for_each(|_| assert!(!list.press(DOWN)));
        assert_eq!((list.selected, list.top), (19, 20 - ROWS));
        assert!(list.press(START));
    }

    #[test]
    fn one_tap_selects_and_another_confirms() {
        let mut list = List::new(3, 0);
        let mut tap =
            |row: usize| [list.touch(Some((50, (LIST_TOP + row * ROW_HEIGHT) as u8))), list.touch(None)];
        assert_eq!([tap(2), tap(7), tap(2)], [[false, false], [false, false], [false, true]]);
    }
}
