//! Atomic writes. A file is written under a temporary name and then renamed, so that a crash or a full
//! disk leaves the old file intact.

use crate::project::read::folder_of;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use tempfile::NamedTempFile;

/// A temporary file's name is this prefix followed by random letters and digits.
const PREFIX: &str = ".petit-";
const RANDOM_CHARACTERS: usize = 6;

/// Creates an empty temporary file beside `path`, with the permissions of any file at `path`. Dropping it
/// deletes it. While it is open, other processes do not treat it as abandoned.
pub fn begin(path: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    // Check the folder first, so that a missing folder is not reported under the temporary file's name.
    fs::metadata(folder)?;
    remove_abandoned(folder);
    let create = |temporary: &Path| File::options().read(true).write(true).create_new(true).open(temporary);
    let temporary =
        tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).make_in(folder, create)?;
    // If the file system has no locks, only a temporary file's age shows whether it is abandoned.
    #[cfg(not(windows))]
    let _ = temporary.as_file().lock();
    if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(temporary)
}

/// Creates a temporary file that holds `bytes`, and syncs it to the disk.
pub fn holding(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut temporary = begin(path)?;
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

/// Removes the temporary files that killed processes have left. Each process checks each folder only once.
fn remove_abandoned(folder: &Path) {
    static SEEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary_name) && is_abandoned(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A name that ends in only lower-case letters, such as `.petit-backup`, is more likely to be the user's own
/// file.
fn is_temporary_name(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|rest| {
        rest.len() == RANDOM_CHARACTERS
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !rest.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

fn is_abandoned(temporary: &Path) -> bool {
    /// An empty temporary file that is younger than this may be about to be locked.
    const MINUTE: Duration = Duration::from_secs(60);
    const DAY: Duration = Duration::from_secs(24 * 3600);
    let Some(metadata) = fs::symlink_metadata(temporary).ok().filter(fs::Metadata::is_file) else {
        return false;
    };
    let age = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
    is_in_use(temporary).map_or(age > DAY, |is_in_use| !is_in_use && (metadata.len() > 0 || age > MINUTE))
}

/// Whether a process has the temporary file open, if the system can tell.
#[cfg(not(windows))]
fn is_in_use(temporary: &Path) -> Option<bool> {
    match File::open(temporary).ok()?.try_lock_shared() {
        Ok(()) => Some(false),
        Err(fs::TryLockError::WouldBlock) => Some(true),
        Err(fs::TryLockError::Error(_)) => None,
    }
}

/// Tries to open the temporary file exclusively. These files are not locked on Windows, where a lock would also block
/// readers of the finished file.
#[cfg(windows)]
fn is_in_use(temporary: &Path) -> Option<bool> {
    use std::os::windows::fs::OpenOptionsExt;
    Some(File::options().read(true).share_mode(0).open(temporary).is_err())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_temporary_file_is_abandoned_only_once_its_writer_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (file, path) = holding(&folder.path().join("A.PTC"), b"half").unwrap().into_parts();
        assert!(!is_abandoned(&path));
        drop(file);
        assert!(is_abandoned(&path));
    }
}
