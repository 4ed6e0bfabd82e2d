//! Which key or gamepad control does what, and the key file that changes it.

use std::fmt;
use std::str::FromStr;

use super::{Key, Labels};
use crate::app::controls::{self, BUTTONS, button_names};
use crate::app::settings_file::{each_line, quote};
use crate::message::{Message, Result, bail, message};

/// The built-in keys, in the key file's own format.
const DEFAULTS: &str = include_str!("keys.txt");

/// What a key can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// The button with this bit.
    Button(u16),
    Action(Action),
}

/// A command for the app itself, rather than a button of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Help,
    Menu,
    Edit,
    Typing,
    LowerCase,
    Overlay,
    Layout,
    WholeSteps,
    FullScreen,
    SaveState,
    RestoreState,
    Slots,
    Pause,
    Step,
    Rewind,
    FastForward,
    Faster,
    Slower,
    Mute,
    Louder,
    Quieter,
    Language,
    Library,
    Restart,
    Gif,
    Screenshot,
    Quit,
}

/// Each action and its name in the key file. The message `key-action-NAME` is its line on the help page.
pub const ACTIONS: [(Action, &str); 27] = [
    (Action::Help, "help"),
    (Action::Menu, "menu"),
    (Action::Edit, "edit"),
    (Action::Typing, "typing"),
    (Action::LowerCase, "lower-case"),
    (Action::Overlay, "overlay"),
    (Action::Layout, "layout"),
    (Action::WholeSteps, "whole-steps"),
    (Action::FullScreen, "full-screen"),
    (Action::SaveState, "save-state"),
    (Action::RestoreState, "restore-state"),
    (Action::Slots, "slots"),
    (Action::Pause, "pause"),
    (Action::Step, "step"),
    (Action::Rewind, "rewind"),
    (Action::FastForward, "fast-forward"),
    (Action::Faster, "faster"),
    (Action::Slower, "slower"),
    (Action::Mute, "mute"),
    (Action::Louder, "louder"),
    (Action::Quieter, "quieter"),
    (Action::Language, "language"),
    (Action::Library, "launcher"),
    (Action::Restart, "restart"),
    (Action::Gif, "gif"),
    (Action::Screenshot, "screenshot"),
    (Action::Quit, "quit"),
];

/// A key, alone or with Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub shift: bool,
}

impl FromStr for Chord {
    type Err = Message;

    fn from_str(name: &str) -> Result<Chord> {
        let shifted = name.split_once('+').filter(|(modifier, _)| modifier.eq_ignore_ascii_case("shift"));
        let key = Key::named(shifted.map_or(name, |(_, key)| key));
        key.map(|key| Chord { key, shift: shifted.is_some() })
            .ok_or_else(|| message!("key-unknown", name = quote(name)))
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match *self {
            Binding::Button(bit) => button_names(bit).next(),
            Binding::Action(action) => ACTIONS.iter().find(|entry| entry.0 == action).map(|entry| entry.1),
        };
        f.write_str(name.unwrap_or_default())
    }
}

impl FromStr for Binding {
    type Err = Message;

    fn from_str(name: &str) -> Result<Binding> {
        let action = ACTIONS.iter().find(|entry| entry.1.eq_ignore_ascii_case(name));
        controls::button(name)
            .map(Binding::Button)
            .or(action.map(|entry| Binding::Action(entry.0)))
            .ok_or_else(|| {
                let known = Vec::from_iter(BUTTONS.into_iter().chain(ACTIONS.map(|entry| entry.1))).join(" ");
                message!("key-unknown-binding", name = quote(name), known)
            })
    }
}

/// The key bindings. Built-in bindings go by a key's position, on any keyboard layout. A key file names keys
/// by their labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    built_in: Vec<(Chord, Binding)>,
    changes: Vec<Entry>,
    labels: Labels,
    /// The effective bindings, computed from the three fields above.
    bound: Vec<(Chord, Binding)>,
}

/// One line of a key file.
#[derive(Clone, Debug, PartialEq)]
struct Entry {
    binding: Binding,
    chords: Vec<Chord>,
}

impl Entry {
    /// Whether this entry replaces a built-in binding. An entry with only keyboard keys leaves the gamepad's
    /// bindings alone, and vice versa.
    fn replaces(&self, (chord, binding): (Chord, Binding)) -> bool {
        let same_device = |own: &Chord| own.key.is_on_gamepad() == chord.key.is_on_gamepad();
        binding == self.binding && (self.chords.is_empty() || self.chords.iter().any(same_device))
    }

    fn pairs(&self) -> impl Iterator<Item = (Chord, Binding)> {
        self.chords.iter().map(|&chord| (chord, self.binding))
    }
}

fn entries(text: &str) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    each_line(text, |line| {
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            return Ok(());
        }
        let (name, keys) =
            line.split_once('=').ok_or_else(|| message!("key-line-without-equals", line = quote(line)))?;
        let mut entry = Entry { binding: name.trim().parse()?, chords: Vec::new() };
        for name in keys.split([' ', ',']).filter(|name| !name.is_empty()) {
            let chord: Chord = name.parse()?;
            if let Some(rival) = entries.iter().chain([&entry]).find(|taken| taken.chords.contains(&chord)) {
                bail!("key-taken", key = chord.spelling(), binding = rival.binding.to_string());
            }
            entry.chords.push(chord);
        }
        if !entries.contains(&entry) {
            entries.push(entry);
        }
        Ok(())
    })?;
    Ok(entries)
}

impl Chord {
    /// The chord as it is written in a key file.
    fn spelling(self) -> String {
        format!("{}{}", if self.shift { "Shift+" } else { "" }, self.key.name())
    }

    /// The chord's name as it is labelled on the user's keyboard.
    fn message(self, labels: &Labels) -> Message {
        let key = message!("key-name", name = labels.name_of(self.key));
        if self.shift { message!("key-with-shift", key) } else { key }
    }
}

impl Keymap {
    /// The built-in bindings, changed by a key file. An entry replaces the built-in keys of its button or
    /// action, and takes its keys away from any other.
    pub fn with_changes(text: &str) -> Result<Keymap> {
        let built_in = entries(DEFAULTS)?.iter().flat_map(Entry::pairs).collect();
        let mut keymap =
            Keymap { built_in, changes: entries(text)?, labels: Labels::default(), bound: Vec::new() };
        keymap.set_labels(Labels::default());
        Ok(keymap)
    }

    /// Recomputes the bindings for the layout of the user's keyboard.
    pub fn set_labels(&mut self, labels: Labels) {
        let placed =
            |(chord, binding): (Chord, Binding)| (Chord { key: labels.find(chord.key), ..chord }, binding);
        let own: Vec<_> = self.changes.iter().flat_map(Entry::pairs).map(placed).collect();
        let is_taken = |chord: Chord| {
            own.iter().any(|(taken, _)| {
                *taken == chord
                    || taken.key == chord.key && !taken.shift && is_newer_than_first_release(chord)
            })
        };
        let kept = self.built_in.iter().copied();
        let kept =
            kept.filter(|&old| !is_taken(old.0) && !self.changes.iter().any(|entry| entry.replaces(old)));
        self.bound = kept.chain(own.iter().copied()).collect();
        self.labels = labels;
    }

    /// The binding of a chord. If there is no binding with Shift, the key's plain binding applies.
    pub fn binding(&self, chord: Chord) -> Option<Binding> {
        let exactly =
            |chord| self.bound.iter().rfind(|(bound, _)| *bound == chord).map(|&(_, binding)| binding);
        exactly(chord).or_else(|| exactly(Chord { shift: false, ..chord }))
    }

    /// The names of the keys that have this binding, on either the keyboard or the gamepad.
    pub fn keys_for(&self, binding: Binding, on_gamepad: bool) -> impl Iterator<Item = Message> {
        let bound = self
            .bound
            .iter()
            .filter(move |(chord, bound)| *bound == binding && chord.key.is_on_gamepad() == on_gamepad);
        bound.map(|(chord, _)| chord.message(&self.labels))
    }

    /// The name of the first keyboard key that has this binding, for a hint.
    pub fn hint(&self, binding: Binding) -> Message {
        self.keys_for(binding, false).next().unwrap_or_else(|| message!("key-none"))
    }
}

/// Whether this is a Shift chord that had no built-in binding in the first release. A key file from that
/// release may have bound the plain key to a button, which must keep working while Shift is held.
fn is_newer_than_first_release(chord: Chord) -> bool {
    chord.shift && !matches!(chord.key, Key::F2 | Key::F10 | Key::Escape)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::Audience;

    fn binding(keymap: &Keymap, key: &str) -> Option<String> {
        keymap.binding(key.parse().unwrap()).map(|binding| binding.to_string())
    }

    #[test]
    fn every_button_and_action_has_a_key() {
        let keymap = Keymap::with_changes("").unwrap();
        for name in BUTTONS.into_iter().chain(ACTIONS.map(|entry| entry.1)) {
            assert!(keymap.keys_for(name.parse().unwrap(), false).next().is_some(), "{name}");
        }
    }

    #[test]
    fn the_manual_lists_the_built_in_keys() {
        assert!(include_str!("../../../docs/window.md").contains(DEFAULTS));
    }

    #[test]
    fn an_entry_replaces_the_old_keys_and_takes_the_new_ones() {
        let keymap = Keymap::with_changes("# mine\r\n\r\nａ ＝ z, 1  # jump\r\nmute =\r\n").unwrap();
        assert_eq!(binding(&keymap, "Z").unwrap(), "A");
        assert_eq!(binding(&keymap, "Shift+1").unwrap(), "A");
        assert_eq!((binding(&keymap, "X"), binding(&keymap, "F9")), (None, None));
        assert_eq!(binding(&keymap, "Shift+F10").unwrap(), "restart");
    }

    #[test]
    fn keys_and_the_gamepad_are_replaced_apart() {
        let keymap = Keymap::with_changes("A = J\nB = padwest\nrewind =").unwrap();
        let bound = ["PadEast", "Z", "PadWest", "PadSouth", "PadL2"]
            .map(|key| binding(&keymap, key).unwrap_or_default());
        assert_eq!(bound, ["A", "B", "B", "", ""]);
    }

    #[test]
    fn on_azerty_built_in_keys_keep_their_places_and_a_key_file_means_the_letters_shown() {
        let mut keymap = Keymap::with_changes("START = M").unwrap();
        keymap.set_labels(
            [(Key::Z, 'w'), (Key::W, 'z'), (Key::Semicolon, 'm'), (Key::X, 'ч')].into_iter().collect(),
        );
        assert_eq!([binding(&keymap, "Z").unwrap(), binding(&keymap, "Semicolon").unwrap()], ["B", "START"]);
        assert_eq!(
            ["B", "START", "A"].map(|name| keymap.hint(name.parse().unwrap()).text(Audience::default())),
            ["W", "M", "X"]
        );
    }

    #[test]
    fn a_key_file_of_the_first_release_keeps_its_meaning() {
        let keymap = Keymap::with_changes(include_str!("../../../tests/released/fa68f69/keys.txt")).unwrap();
        let keys = ["Shift+K", "NumPad8", "F4", "Shift+F4", "Shift+F1", "F9"];
        assert_eq!(
            keys.map(|key| binding(&keymap, key).unwrap_or_default()),
            ["A", "UP", "layout", "layout", "quit", ""]
        );
        assert_eq!(binding(&Keymap::with_changes("A = F8").unwrap(), "Shift+F8").unwrap(), "A");
    }

    #[test]
    fn a_wrong_entry_is_named() {
        for (text, message) in [
            ("\njump = Z", "line 2: there is no button or action `jump`"),
            ("A = Zed", "line 1: there is no key `Zed`"),
            ("A Z", "line 1: expected NAME = KEY, found `A Z`"),
            ("A = J\npause = j", "line 2: J is already the key for A"),
        ] {
            let refusal = Keymap::with_changes(text).unwrap_err().text(Audience::default());
            assert!(refusal.starts_with(message), "{refusal}");
        }
    }
}
