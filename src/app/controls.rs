//! The names that replay scripts and key files give to the machine's buttons and keys.

use crate::machine::Key;

/// The buttons, in the order of their bits.
pub const BUTTONS: [&str; 12] =
    ["UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y", "L", "R", "START", "SELECT"];

/// The keys that type no character.
pub const KEYS: [(&str, Key); 12] = [
    ("ENTER", Key::Enter),
    ("BACKSPACE", Key::Backspace),
    ("DELETE", Key::Delete),
    ("INSERT", Key::Insert),
    ("TAB", Key::Tab),
    ("LEFT", Key::Left),
    ("RIGHT", Key::Right),
    ("UP", Key::Up),
    ("DOWN", Key::Down),
    ("HOME", Key::Home),
    ("END", Key::End),
    ("ESCAPE", Key::Escape),
];

/// The bit of the button with this name, in any letter case.
pub fn button(name: &str) -> Option<u16> {
    BUTTONS.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|bit| 1 << bit)
}

/// The names of the buttons in a set of bits.
pub fn button_names(buttons: u16) -> impl Iterator<Item = &'static str> {
    BUTTONS.into_iter().enumerate().filter(move |(bit, _)| buttons & 1 << bit != 0).map(|(_, name)| name)
}
