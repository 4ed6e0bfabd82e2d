//! Reads one file of any form, within the limits on size.

use crate::desktop::terminal;
use crate::files::bitmap::Bitmap;
use crate::files::qr::{self, Scan};
use crate::files::{Damage, Form, Kind, Name, Resource, listing, raw, sd};
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use std::fs::File;
use std::io::{self, Read};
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

/// Reads a file. An error names the file; a warning is left to the caller.
pub fn contents(path: &Path, encoding: Option<&'static Encoding>) -> Result<Contents> {
    let read = || decode(&bytes(path)?, encoding).map_err(anyhow::Error::from);
    read().with_context(|| shown(path))
}

/// Reads a file that is not an image, and reports its warning.
pub fn document(path: &Path, encoding: Option<&'static Encoding>) -> Result<Document> {
    match contents(path, encoding)? {
        Contents::Document(document) => Ok(document.reporting(path)),
        Contents::Image(_) => bail!("{}: this is an image, not an SD or raw file", shown(path)),
    }
}

/// A file's bytes. Past the limit for its form it is refused unread, or, if it has no length, at that point.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = head(&mut file)?;
    // An empty listing is a program; any other empty file has lost its contents.
    if bytes.is_empty() && !has_listing_extension(path) {
        bail!(Damage::Empty);
    }
    let form = Form::of(&bytes);
    form.check_size(file.metadata()?.len())?;
    file.take(form.limit() as u64).read_to_end(&mut bytes)?;
    form.check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The bytes of a file that is not the device's, such as a script, if there are no more than `limit`.
pub fn at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let check = |length: u64| {
        ensure!(length <= limit, "it is larger than {} MB", limit >> 20);
        Ok(())
    };
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    check(file.metadata()?.len())?;
    check(file.take(limit + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The first bytes of a file: enough to tell its form, type and name.
pub fn head(file: &mut File) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(Form::HEAD);
    file.take(Form::HEAD as u64).read_to_end(&mut head)?;
    Ok(head)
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

    /// Tells the user of its warning.
    pub fn reporting(self, path: &Path) -> Document {
        if let Some(warning) = &self.warning {
            terminal::report(format_args!("petit: {}: {warning}", shown(path)));
        }
        self
    }
}

/// Looks for QR codes, and says so if that will take a moment.
pub fn scan(bitmap: &Bitmap, path: &Path) -> Scan {
    scan_sparingly(bitmap, path, |_| true)
}

/// As [`scan`], but an image that shows no part is enlarged only if `may_guess` allows that many pixels.
pub fn scan_sparingly(bitmap: &Bitmap, path: &Path, mut may_guess: impl FnMut(u64) -> bool) -> Scan {
    /// The pixels of a sheet of about 50 codes.
    const LONG: usize = 2_500_000;
    let (width, height) = bitmap.size();
    let progress = |doing: String| {
        if width * height >= LONG {
            terminal::report(format_args!("petit: {}: {doing}...", shown(path)));
        }
    };
    progress("looking for QR codes".to_owned());
    qr::scan(&bitmap.pixels, |so_far, area| {
        if !so_far.parts.is_empty() {
            progress(format!("{} codes read; looking closer for the rest", so_far.parts.len()));
        }
        !so_far.parts.is_empty() || may_guess(area)
    })
}

/// Whether a file is named as listings are. This only ranks text files; it never decides a file's form.
pub fn has_listing_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["prg", "bas"].iter().any(|known| found.eq_ignore_ascii_case(known)))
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
    terminal::one_line(short.unwrap_or(path).display())
}
