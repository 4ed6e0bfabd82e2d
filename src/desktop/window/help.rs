//! The page that lists the keys as they are now.

use super::canvas::{Canvas, GOLD, GREY, LINE, NIGHT, WHITE};
use super::keymap::{ACTIONS, Binding, Keymap};
use crate::app::controls::BUTTONS;
use crate::files::{HEIGHT, WIDTH};

const LEFT: usize = 8;
const KEY_COLUMN: usize = 152;

/// The window's keys go on the upper screen, the machine's on the lower.
pub fn draw(canvas: &mut Canvas, keymap: &Keymap) {
    canvas.tint((0, 0), (WIDTH, 2 * HEIGHT), NIGHT, 1.0);
    let mut row = |y, name: &str, binding| {
        canvas.text((LEFT, y), WHITE, name);
        canvas.text((KEY_COLUMN, y), GOLD, &keymap.keys_for(binding).collect::<Vec<_>>().join(", "));
    };
    for (index, (action, _, purpose)) in ACTIONS.into_iter().enumerate() {
        row(7 + index * LINE, purpose, Binding::Action(action));
    }
    for (bit, name) in BUTTONS.into_iter().enumerate() {
        let name = if name == "SELECT" { "SELECT (break)" } else { name };
        row(HEIGHT + 7 + bit * LINE, name, Binding::Button(1 << bit));
    }
    let note = "The mouse is the stylus. While a line is awaited, keys type instead of pressing buttons. \
                Any key closes this page.";
    for (index, line) in canvas.font.wrap(note, WIDTH - 2 * LEFT).iter().enumerate() {
        canvas.text((LEFT, HEIGHT + 140 + index * LINE), GREY, line);
    }
}
