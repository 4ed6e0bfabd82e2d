//! Entry points that reach the real disk by themselves, for callers that have no [`Reader`] yet.

use super::read::{Contents, Document};
use super::{Options, Reader};
use crate::desktop::disk::{Outputs, options, reader};
use crate::files::bitmap::Bitmap;
use crate::files::qr::Scan;
use anyhow::Result;
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};

impl Default for Options {
    fn default() -> Options {
        options()
    }
}

pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    Outputs::default().write(path, bytes)
}

impl Document {
    pub fn reporting(self, path: &Path) -> Document {
        reader().warn(&self, path);
        self
    }
}

pub fn contents(path: &Path, encoding: Option<&'static Encoding>) -> Result<Contents> {
    Reader::new(&Options { encoding, ..options() }).contents(path)
}

pub fn scan(bitmap: &Bitmap, path: &Path) -> Scan {
    reader().scan(bitmap, path)
}

pub fn images_in(folder: &Path) -> Vec<PathBuf> {
    reader().images_in(folder)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    reader().files_in(folder)
}
