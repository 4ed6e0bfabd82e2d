//! The system's own files and folders.

use super::temporary;
use crate::message::{Message, message};
use crate::project::read::folder_of;
use crate::project::{FileSystem, Metadata};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{SystemTime, UNIX_EPOCH};

pub struct RealFiles;

/// The file that is being written in the background, and the thread that does it.
static PENDING: Mutex<Option<(PathBuf, JoinHandle<io::Result<()>>)>> = Mutex::new(None);

/// Waits for the write in the background, if it is to this file or into this folder.
fn wait_for(path: &Path) {
    let mut pending = PENDING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, writer)) = pending.take_if(|(written, _)| written == path || folder_of(written) == path) {
        _ = writer.join();
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    refuse_read_only(path)?;
    fs::create_dir_all(folder_of(path))?;
    temporary::holding(path, bytes)?.persist(path)?;
    Ok(())
}

impl FileSystem for RealFiles {
    fn read_part(&self, path: &Path, start: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
        /// The most bytes that are allocated up front. Preallocating saves several reads for a small file.
        const AT_ONCE: u64 = 1 << 16;
        wait_for(path);
        let mut file = File::open(path)?;
        // A pipe cannot seek, not even to its start.
        if start > 0 {
            file.seek(SeekFrom::Start(start))?;
        }
        let mut bytes = Vec::with_capacity(most_bytes.min(AT_ONCE) as usize);
        file.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        wait_for(path);
        replace(path, bytes)
    }

    /// Writes on another thread. Waiting for the disk can take longer than a frame, which would cause a gap
    /// in the sound.
    fn write_later(&self, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
        let mut pending = PENDING.lock().unwrap_or_else(PoisonError::into_inner);
        pending.take().map(|(_, writer)| writer.join());
        let target = path.to_owned();
        *pending = Some((path.to_owned(), thread::Builder::new().spawn(move || replace(&target, &bytes))?));
        Ok(())
    }

    fn write_new(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let is_taken = || fs::symlink_metadata(path).is_ok();
        // Change the error's kind: `create_dir_all` also gives `AlreadyExists`, if a file is where the folder
        // should be.
        fs::create_dir_all(folder_of(path))
            .map_err(|error| Message::from(error).into_io_error(ErrorKind::Other))?;
        if is_taken() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        match temporary::holding(path, bytes)?.persist_noclobber(path) {
            Ok(_) => Ok(()),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists || is_taken() => {
                Err(ErrorKind::AlreadyExists.into())
            }
            // Some file systems, such as an SD card's, have no rename that refuses to overwrite, so use a
            // plain one.
            Err(refusal) => Ok(refusal.file.persist(path).map(drop)?),
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        wait_for(path);
        refuse_read_only(path)?;
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        wait_for(folder);
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
    }

    fn about(&self, path: &Path) -> io::Result<Metadata> {
        wait_for(path);
        let metadata = fs::metadata(path)?;
        let nanoseconds = |time: io::Result<SystemTime>| {
            Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos() as u64)
        };
        Ok(Metadata {
            is_folder: metadata.is_dir(),
            is_stream: !metadata.is_dir() && !metadata.is_file(),
            size: metadata.len(),
            modified: nanoseconds(metadata.modified()).unwrap_or(0),
            created: nanoseconds(metadata.created()).filter(|&time| time > 0),
            ..Metadata::default()
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }
}

/// Fails if the file is read-only. The system may check only the folder's permissions when a file is replaced
/// or removed, so we check the file's own.
pub fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(message!("save-is-read-only").into_io_error(ErrorKind::PermissionDenied))
        }
        _ => Ok(()),
    }
}
