//! What a file holds, and what its name says.

pub use super::moving::{at_most, contents, scan};
use crate::app::text::one_line;
use crate::files::bitmap::Bitmap;
use crate::files::{Damage, Form, Kind, Name, Resource, listing, qr, raw, sd};
use encoding_rs::Encoding;
use std::path::Path;

/// One resource, and how its file held it.
#[derive(Clone, Debug)]
pub struct Document {
    pub form: Form,
    /// The name inside the file, if its form has one.
    pub name: Option<Name>,
    pub resource: Resource,
    pub warning: Option<String>,
}

/// What a file holds.
pub enum Contents {
    Document(Document),
    Image(Bitmap),
}

pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Contents, Damage> {
    let form = Form::of(bytes);
    let (name, resource, warning) = match form {
        Form::Image => return Bitmap::decode(bytes).map(Contents::Image),
        Form::Raw => (None, raw::decode(bytes)?, None),
        Form::Sd => {
            let file = sd::decode(bytes)?;
            let warning = "the checksum (MD5) is wrong: the file may be damaged, and a DSi would refuse it";
            (file.name, file.resource, (!file.checksum_matches).then(|| warning.to_owned()))
        }
        Form::Listing => {
            let listing = listing::decode(bytes, encoding)?;
            (None, Resource::Prg(listing.program), listing.warning)
        }
    };
    Ok(Contents::Document(Document { form, name, resource, warning }))
}

impl Document {
    /// The file that a QR set holds.
    pub fn from_set(set: &qr::Set) -> Result<Document, Damage> {
        Ok(Document { form: Form::Image, name: set.identify().1, resource: set.assemble()?, warning: None })
    }
}

/// Whether a file is named as listings are. This only ranks text files; it never decides a file's form.
pub fn has_listing_extension(path: &Path) -> bool {
    has_extension(path, &["prg", "bas"])
}

/// Whether a file has one of these extensions, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether Windows takes a file of this name for a device, as it does `CON` and `nul.png`.
pub fn is_device_on_windows(file_name: &str) -> bool {
    let stem = file_name.split(['.', ':']).next().unwrap_or_default().trim_end().to_ascii_uppercase();
    match stem.as_bytes() {
        b"CON" | b"PRN" | b"AUX" | b"NUL" | b"CONIN$" | b"CONOUT$" => true,
        [port @ .., b'0'..=b'9'] => port == b"COM" || port == b"LPT",
        _ => false,
    }
}

/// A file's name without what people add to it: `MAP` of `MAP.PTC`, `MAP-GRP.PTC` or `MAP#merged.png`.
pub fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split(['.', '#']).next().unwrap_or_default();
    match stem.rsplit_once('-') {
        Some((stem, kind)) if Kind::from_letters(kind.as_bytes()).is_some() => stem.to_owned(),
        _ => stem.to_owned(),
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    let short = path.strip_prefix(".").ok().filter(|short| !short.as_os_str().is_empty());
    one_line(short.unwrap_or(path).display())
}
