//! Standard output and standard error. All that reaches the terminal passes through here.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

pub use crate::files::printable::one_line;
use crate::files::printable::printable;

/// Writes text to standard output, adding no newline. A reader that has gone away is no failure.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(printable(text).as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a message and a newline to standard error.
pub fn report(message: impl Display) {
    // There is nowhere left to complain if this fails.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
