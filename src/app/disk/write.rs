//! Replaces a file in one step, so that a crash or a full disk leaves the old one whole.

use super::read::shown;
use anyhow::{Context, Result};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes a file that the user named. A link is followed, and a device or pipe is written to as it is.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::metadata(path) {
        Ok(existing) if existing.is_file() => fs::canonicalize(path).and_then(|real| replace(&real, bytes)),
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path, bytes),
    };
    written.with_context(|| format!("cannot write {}", shown(path)))
}

/// Puts a new file at `path`. If a link is there, the link is replaced and its target is left alone.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = super::read::folder_of(path);
    // Asked first, so that a missing folder is not reported under the draft's name.
    fs::metadata(folder)?;
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".petit-").make_in(folder, create)?;
    if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
