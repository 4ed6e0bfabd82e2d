//! The user's files: opening a program, and the folders that it loads from and saves to.

mod builtin;
mod dump;
mod folder;
mod open;
mod project;
pub mod read;
mod saves;
mod search;
mod write;

pub use builtin::{BuiltinProgram, PROGRAMS};
pub use dump::load_assets;
pub use open::open;
pub use project::{files_in, images_in, programs_in};
pub use search::Disk;
pub use write::write_output;

use encoding_rs::Encoding;
use std::path::PathBuf;

/// How listings are read, and where a program's files are.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The encoding of listings that have no byte order mark; UTF-8 if absent.
    pub encoding: Option<&'static Encoding>,
    /// Further folders to load from.
    pub paths: Vec<PathBuf>,
    pub saves: Saves,
}

/// Where SAVE, RENAME and DELETE act.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Saves {
    /// In `saves/` beside the program, or in the user's data folder if it has no file.
    #[default]
    Usual,
    Folder(PathBuf),
    /// Nowhere on disk: they are lost at the end, and earlier saves are not seen.
    Memory,
}

/// Reads the value of `--encoding`: any label of the WHATWG Encoding Standard.
pub fn parse_encoding(label: &str) -> Result<&'static Encoding, String> {
    // Windows and Python call Shift-JIS by its code page, which the standard does not list.
    let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "not a known encoding; try shift_jis, euc-jp, utf-16le or windows-1252".to_owned())
}
