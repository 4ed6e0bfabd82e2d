//! The page that lists the keys as they are now.

use super::canvas::{Canvas, GOLD, GREY, LINE, NIGHT, WHITE};
use crate::app::controls::BUTTONS;
use crate::app::input::{ACTIONS, Binding, Keymap};
use crate::files::{HEIGHT, WIDTH};

const LEFT: usize = 6;
const KEY_COLUMN: usize = 128;
const ROW: usize = 9;
/// So many actions fit on the upper screen.
const UPPER_ROWS: usize = 20;

pub fn draw(canvas: &mut Canvas, keymap: &Keymap) {
    canvas.tint((0, 0), (WIDTH, 2 * HEIGHT), NIGHT, 1.0);
    let actions = ACTIONS.into_iter().map(|(action, _, purpose)| (purpose, Binding::Action(action)));
    let buttons = BUTTONS.into_iter().enumerate().map(|(bit, name)| (name, Binding::Button(1 << bit)));
    for (index, (name, binding)) in actions.chain(buttons).enumerate() {
        let y = match index.checked_sub(UPPER_ROWS) {
            None => 6 + index * ROW,
            Some(row) => HEIGHT + 2 + row * ROW + if index < ACTIONS.len() { 0 } else { 4 },
        };
        canvas.text((LEFT, y), WHITE, if name == "SELECT" { "SELECT (break)" } else { name });
        let pad = keymap.keys_for(binding, true).next().unwrap_or_default();
        let pad_left = WIDTH - LEFT - canvas.font.width(&pad);
        canvas.text((pad_left, y), GREY, &pad);
        // As many keys as there is room for, and at least one.
        let keys: Vec<String> = keymap.keys_for(binding, false).collect();
        let mut lists = (1..=keys.len()).rev().map(|count| keys[..count].join(", "));
        let fitting = lists.find(|list| KEY_COLUMN + canvas.font.width(list) + LEFT <= pad_left);
        canvas.text((KEY_COLUMN, y), GOLD, fitting.as_ref().or(keys.first()).map_or("", String::as_str));
    }
    let note = "The mouse is the stylus. While the program waits for text, keys type; with Ctrl they are still \
                buttons. Any key closes this page.";
    for (index, line) in canvas.font.wrap(note, WIDTH - 2 * LEFT).iter().enumerate() {
        canvas.text((LEFT, HEIGHT + 148 + index * LINE), GREY, line);
    }
}
