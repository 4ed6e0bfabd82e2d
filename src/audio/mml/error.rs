//! Why a song was refused, and where.

use super::{MAX_CHARACTERS, MAX_MACRO_DEPTH};
use crate::audio::song::MAX_LOOP_DEPTH;
use crate::value::charset;

/// A fault in MML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MmlError {
    /// The character at fault, counted from 0 in the joined strings.
    pub(super) offset: usize,
    pub(super) problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("this is not an MML command")]
    Unknown,
    #[error("this command needs a number")]
    MissingNumber,
    #[error("@ takes an instrument, @Vn, @Dn, @ER, @MON, @MOF, or @E, @MP, @MA, @ML with four numbers")]
    BadSetting,
    #[error("a variable is set by $n=value")]
    BadAssignment,
    #[error("{what} must be from {low} to {high}")]
    OutOfRange { what: &'static str, low: i16, high: i16 },
    #[error("this loop is never closed")]
    OpenLoop,
    #[error("this channel has no [ to close")]
    UnopenedLoop,
    #[error("loops nest at most {MAX_LOOP_DEPTH} deep")]
    DeepLoop,
    #[error("braces must hold {{NAME}} or {{NAME=...}}, named with letters, digits and _")]
    BadMacro,
    #[error("this macro is not defined")]
    UndefinedMacro,
    #[error("macros nest at most {MAX_MACRO_DEPTH} deep and cannot use themselves")]
    DeepMacro,
    #[error("a song holds at most {MAX_CHARACTERS} characters, with its macros expanded")]
    TooLong,
}

impl MmlError {
    pub(super) fn new(offset: usize, problem: Problem) -> MmlError {
        MmlError { offset, problem }
    }

    /// Three lines: the cause, the part of `source` around it, and a mark under the character.
    pub fn describe(&self, source: &[u8]) -> String {
        const CONTEXT: usize = 30;
        let (start, end) = (self.offset.saturating_sub(CONTEXT), source.len().min(self.offset + CONTEXT));
        // Only ASCII before the mark, whose width every terminal agrees on.
        let narrow = |&code: &u8| if code.is_ascii_graphic() { char::from(code) } else { ' ' };
        let mut before = String::from(if start > 0 { "..." } else { "" });
        before.extend(source[start..self.offset].iter().map(narrow));
        let rest = charset::to_string(&source[self.offset..end]).replace(char::is_control, " ");
        let more = if end < source.len() { "..." } else { "" };
        let (place, indent) = (self.offset + 1, " ".repeat(before.len()));
        format!("MML character {place}: {}\n  {before}{rest}{more}\n  {indent}^", self.problem)
    }
}

#[cfg(test)]
mod tests {
    use crate::audio::mml::parse;

    fn described(source: &[u8]) -> String {
        parse(source).unwrap_err().describe(source)
    }

    #[test]
    fn the_mark_stands_under_the_character() {
        assert_eq!(described(b"cd!e"), "MML character 3: this is not an MML command\n  cd!e\n    ^");
    }

    #[test]
    fn a_long_song_is_shown_in_part_and_without_control_characters() {
        let text = described(&[b"C\r".repeat(50), b"H\x1b\r".to_vec(), b"D".repeat(99)].concat());
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(lines[1].find('H'), lines[2].find('^'));
        assert!(lines[1].starts_with("  ...") && lines[1].ends_with("..."));
        assert!(!lines[1].contains(char::is_control));
    }
}
