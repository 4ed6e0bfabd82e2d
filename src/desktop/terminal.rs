//! Standard output and standard error. All that reaches the terminal passes through here.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// Writes text to standard output, adding no newline. A reader that has gone away is no failure.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(escape(&text.to_string(), LAYOUT).as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a message and a newline to standard error.
pub fn report(message: impl Display) {
    // There is nowhere left to complain if this fails.
    let _ = writeln!(io::stderr(), "{}", escape(&message.to_string(), LAYOUT));
}

/// A name as it can stand within one line: every control character is spelt out.
pub fn one_line(name: impl Display) -> String {
    escape(&name.to_string(), &[])
}

/// The control characters that our own text is laid out with.
const LAYOUT: &[char] = &['\n', '\t'];

fn escape(text: &str, spared: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !spared.contains(&character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(escape("a\x1b[2J\r\u{9b}ｿ\n", LAYOUT), "a\\u{1b}[2J\\r\\u{9b}ｿ\n");
        assert_eq!(one_line("two\nlines"), "two\\nlines");
    }
}
