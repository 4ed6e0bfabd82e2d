//! Why bytes could not be read as a resource.

use super::limits;

/// What is wrong with a file. The message reads on from the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the file is empty")]
    Empty,
    #[error("the file is too large: the limit for {what} is {} MB", limit >> 20)]
    TooLarge { what: &'static str, limit: usize },
    #[error("the file is cut short: {what} needs {needed} bytes, and only {found} are there")]
    CutShort { what: &'static str, needed: usize, found: usize },
    #[error("the file is damaged: \"{}\" is not the tag of a known type", .0.escape_ascii())]
    UnknownTag(Vec<u8>),
    #[error("the file is damaged: {0}")]
    Inconsistent(String),
    #[error(
        "this is not an SD or raw Petit Computer file, a PNG, JPEG, GIF, BMP or WebP image, or text \
         (for UTF-16 with no byte order mark, use --encoding utf-16le or utf-16be)"
    )]
    Binary,
    #[error(
        "line {line} is not {encoding} text; save it as UTF-8, or name its encoding, as in --encoding shift_jis"
    )]
    Encoding { encoding: &'static str, line: usize },
    #[error("line {line}, column {column}: {} is not in Petit Computer's character set", describe(*found))]
    Character { line: usize, column: usize, found: char },
    #[error("line {line}, column {column}: {found} would end the line; write CHR$(13) instead")]
    LineEndSymbol { line: usize, column: usize, found: char },
    #[error("{0}")]
    Successor(String),
    #[error("the image cannot be read: {0}")]
    Image(String),
    #[error(
        "the image is too large at {width}x{height}: the limit is {} million pixels, and {} on a side",
        limits::IMAGE_PIXELS / 1_000_000,
        limits::IMAGE_SIDE
    )]
    ImageTooLarge { width: u32, height: u32 },
    #[error("{0}")]
    Qr(String),
}

/// A character and its number; only the number if a terminal might act on it.
pub(super) fn describe(character: char) -> String {
    let number = format!("U+{:04X}", u32::from(character));
    if character.escape_debug().len() == 1 { format!("{character} ({number})") } else { number }
}
