//! The real disk.

mod draft;
mod real;

use super::terminal;
use crate::app::disk::{self, Files, Options};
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
