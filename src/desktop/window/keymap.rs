//! Which key of the computer does what, and the key file that changes it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use minifb::Key;

use crate::app::controls::{self, BUTTONS, button_names};
use crate::app::settings_file::{self, each_line, quote};

/// The built-in keys, in the key file's own format.
const DEFAULTS: &str = include_str!("keys.txt");

/// What a key can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// The button with this bit.
    Button(u16),
    Action(Action),
}

/// What the window itself can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Help,
    Typing,
    LowerCase,
    Overlay,
    Layout,
    SaveState,
    RestoreState,
    Pause,
    Step,
    FastForward,
    Faster,
    Slower,
    Mute,
    Launcher,
    Restart,
    Gif,
    Screenshot,
    Quit,
}

/// Each action, its name in the key file, and its line on the help page.
pub const ACTIONS: [(Action, &str, &str); 18] = [
    (Action::Help, "help", "This page"),
    (Action::Typing, "typing", "Typing or buttons"),
    (Action::LowerCase, "lower-case", "Allow lower case"),
    (Action::Overlay, "overlay", "Show measurements"),
    (Action::Layout, "layout", "Side by side"),
    (Action::SaveState, "save-state", "Save the state"),
    (Action::RestoreState, "restore-state", "Restore the state"),
    (Action::Pause, "pause", "Pause"),
    (Action::Step, "step", "Step one frame"),
    (Action::FastForward, "fast-forward", "Fast-forward (hold)"),
    (Action::Faster, "faster", "Faster BASIC"),
    (Action::Slower, "slower", "Slower BASIC"),
    (Action::Mute, "mute", "Mute"),
    (Action::Launcher, "launcher", "Launcher"),
    (Action::Restart, "restart", "Restart"),
    (Action::Gif, "gif", "Record a GIF"),
    (Action::Screenshot, "screenshot", "Screenshot"),
    (Action::Quit, "quit", "Quit"),
];

/// Every key that can be bound. Its name is minifb's, and a bare digit for `Key0` to `Key9`.
#[rustfmt::skip]
const KEYS: &[Key] = {
    use Key::*;
    &[
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, Down, Left, Right, Up,
        Apostrophe, Backquote, Backslash, Comma, Equal, LeftBracket, Minus, Period, RightBracket, Semicolon, Slash,
        Backspace, Delete, End, Enter, Escape, Home, Insert, Menu, PageDown, PageUp, Pause, Space, Tab,
        NumLock, CapsLock, ScrollLock, LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt,
        NumPad0, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9,
        NumPadDot, NumPadSlash, NumPadAsterisk, NumPadMinus, NumPadPlus, NumPadEnter, LeftSuper, RightSuper,
    ]
};

/// A key, alone or with Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub shift: bool,
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shift = if self.shift { "Shift+" } else { "" };
        write!(f, "{shift}{}", format!("{:?}", self.key).trim_start_matches("Key"))
    }
}

impl FromStr for Chord {
    type Err = Error;

    fn from_str(name: &str) -> Result<Chord> {
        let mut chords = KEYS.iter().flat_map(|&key| [false, true].map(|shift| Chord { key, shift }));
        chords.find(|chord| chord.to_string().eq_ignore_ascii_case(name)).with_context(|| {
            format!(
                "there is no key {}; keys have names like Z, 7, F5, Shift+F5, Space and NumPad8",
                quote(name)
            )
        })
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
    type Err = Error;

    fn from_str(name: &str) -> Result<Binding> {
        let action = ACTIONS.iter().find(|entry| entry.1.eq_ignore_ascii_case(name));
        controls::button(name)
            .map(Binding::Button)
            .or(action.map(|entry| Binding::Action(entry.0)))
            .with_context(|| {
                let actions = ACTIONS.map(|entry| entry.1).join(" ");
                format!(
                    "there is no button or action {}; there are {} {actions}",
                    quote(name),
                    BUTTONS.join(" ")
                )
            })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(Vec<(Chord, Binding)>);

impl Keymap {
    /// The built-in keys, changed by the named key file or else by the user's own, if there is one.
    pub fn load(named: Option<&Path>) -> Result<Keymap> {
        let own =
            || dirs::config_dir().map(|folder| folder.join("petit/keys.txt")).filter(|path| path.exists());
        match named.map(PathBuf::from).or_else(own) {
            Some(path) => settings_file::read(&path, Keymap::with_changes),
            None => Keymap::with_changes(""),
        }
    }

    /// An entry replaces all the built-in keys of its button or action, and takes its keys from any other.
    pub fn with_changes(text: &str) -> Result<Keymap> {
        let mut keymap = Keymap(Vec::new());
        keymap.apply(DEFAULTS)?;
        keymap.apply(text)?;
        Ok(keymap)
    }

    fn apply(&mut self, text: &str) -> Result<()> {
        let mut added: Vec<(Chord, Binding)> = Vec::new();
        each_line(text, |line| {
            let entry = line.split('#').next().unwrap_or_default().trim();
            if entry.is_empty() {
                return Ok(());
            }
            let (name, keys) = entry
                .split_once('=')
                .with_context(|| format!("expected NAME = KEY, found {}", quote(entry)))?;
            let binding: Binding = name.trim().parse()?;
            self.0.retain(|&(_, bound)| bound != binding);
            for name in keys.split([' ', ',']).filter(|name| !name.is_empty()) {
                let chord: Chord = name.parse()?;
                if let Some((_, rival)) = added.iter().find(|(taken, _)| *taken == chord) {
                    bail!("{chord} is already the key for {rival}");
                }
                self.0.retain(|&(taken, _)| taken != chord);
                added.push((chord, binding));
            }
            Ok(())
        })?;
        self.0.extend(added);
        Ok(())
    }

    /// What a key does. Shift matters only to a key that has a binding with it.
    pub fn binding(&self, chord: Chord) -> Option<Binding> {
        let exactly = |chord| self.0.iter().find(|(bound, _)| *bound == chord).map(|&(_, binding)| binding);
        exactly(chord).or_else(|| exactly(Chord { shift: false, ..chord }))
    }

    /// The keys that do something, by name.
    pub fn keys_for(&self, binding: Binding) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |(_, bound)| *bound == binding).map(|(chord, _)| chord.to_string())
    }

    /// The first key that does something, for a hint.
    pub fn hint(&self, binding: Binding) -> String {
        self.keys_for(binding).next().unwrap_or_else(|| "(no key)".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn binding(keymap: &Keymap, key: &str) -> Option<String> {
        keymap.binding(key.parse().unwrap()).map(|binding| binding.to_string())
    }

    #[test]
    fn every_button_and_action_has_a_key() {
        let keymap = Keymap::with_changes("").unwrap();
        for name in BUTTONS.into_iter().chain(ACTIONS.map(|entry| entry.1)) {
            assert!(keymap.keys_for(name.parse().unwrap()).next().is_some(), "{name}");
        }
    }

    #[test]
    fn the_manual_lists_the_built_in_keys() {
        assert!(include_str!("../../../docs/usage.md").contains(DEFAULTS));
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
    fn a_wrong_entry_is_named() {
        for (text, message) in [
            ("\njump = Z", "line 2: there is no button or action `jump`"),
            ("A = Zed", "line 1: there is no key `Zed`"),
            ("A Z", "line 1: expected NAME = KEY, found `A Z`"),
            ("A = J\npause = j", "line 2: J is already the key for A"),
        ] {
            let refusal = format!("{:#}", Keymap::with_changes(text).unwrap_err());
            assert!(refusal.starts_with(message), "{refusal}");
        }
    }
}
