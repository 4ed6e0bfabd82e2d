//! The real disk.

mod draft;
mod outputs;
mod real;
mod target;

pub use outputs::{Outputs, write_outputs, write_outputs_with_folders};
pub use target::is_standard_output;

use super::terminal;
use crate::app::disk::{self, Files, Options, Reader};
use std::sync::{Arc, LazyLock};

/// This computer's files, with zips as folders.
pub fn files() -> Files {
    static FILES: LazyLock<Files> = LazyLock::new(|| disk::with_zips(Arc::new(real::RealFiles)));
    FILES.clone()
}

/// The options of a command in a terminal: this computer's files, and notes on standard error.
pub fn options() -> Options {
    let report = |note: &str| terminal::report(format_args!("petit: {note}"));
    let data_folder = dirs::data_dir().map(|data| data.join("petit")).unwrap_or_default();
    Options { data_folder, progress: report, listener: Some(report), ..Options::new(files()) }
}

/// Reads files for a command that has no options of its own about them.
pub fn reader() -> Reader {
    Reader::new(&options())
}
