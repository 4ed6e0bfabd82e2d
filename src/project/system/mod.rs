//! The `FileSystem` trait, through which the app reaches all files: on a disk, in a zip or in the browser's
//! store.

#[cfg(any(test, target_arch = "wasm32"))]
mod memory;
mod zips;

#[cfg(any(test, target_arch = "wasm32"))]
pub use memory::MemoryFiles;
pub use zips::with_zips;

use crate::message::message;
use crate::value::CompactSort;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type Files = Arc<dyn FileSystem>;

/// Folders and files, named by paths.
pub trait FileSystem: Send + Sync {
    /// Up to `most_bytes` of a file, from byte `start` on.
    fn read_part(&self, path: &Path, start: u64, most_bytes: u64) -> io::Result<Vec<u8>>;

    /// Writes a file atomically, creating its folders. If that fails, the old file is unchanged. A symbolic
    /// link is replaced, not followed.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Like [`write`](Self::write), but may return before the file is written, in which case a failure is not
    /// reported. The next operation on that file waits for the write.
    fn write_later(&self, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
        self.write(path, &bytes)
    }

    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// The paths of what a folder holds, in any order. Each starts with `folder`.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The metadata of a file or folder. Symbolic links are followed.
    fn about(&self, path: &Path) -> io::Result<Metadata>;

    /// The canonical path of something that exists: absolute, with no links, `.` or `..`.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A whole file. One of more than `most_bytes` is refused, with [`ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let check = |size: u64| {
            if size <= most_bytes {
                return Ok(());
            }
            let refusal = message!("larger-than", bytes = most_bytes, megabytes = most_bytes >> 20);
            Err(refusal.into_io_error(ErrorKind::FileTooLarge))
        };
        check(self.about(path)?.size)?;
        // A pipe has no size until it has been read.
        let bytes = self.read_part(path, 0, most_bytes.saturating_add(1))?;
        check(bytes.len() as u64).map(|()| bytes)
    }

    /// Like [`write`](Self::write), but fails with [`ErrorKind::AlreadyExists`] if the name is taken. Where
    /// other processes write too, the check and the write must be one atomic step.
    fn write_new(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.about(path).is_ok() { Err(ErrorKind::AlreadyExists.into()) } else { self.write(path, bytes) }
    }

    /// Whether the last part of the path is a symbolic link.
    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.about(path).is_ok_and(|metadata| metadata.is_folder)
    }

    /// A folder's entries, sorted and without hidden files. The list is empty if the folder cannot be read.
    fn visible_entries(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.list(folder).unwrap_or_default();
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default();
            // When macOS makes a zip, it puts each file's resource fork into `__MACOSX`.
            !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX"
        });
        paths.compact_sort_by(Ord::cmp);
        paths
    }
}

/// The metadata of a file or folder. It changes when a file does, or when a folder gains or loses an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// A folder, or a zip that is read as one.
    pub is_folder: bool,
    pub is_zip: bool,
    /// A pipe or a device: it can be read only once, and opening it may block.
    pub is_stream: bool,
    pub size: u64,
    /// The modification time, which grows with each change. On a disk, it is in nanoseconds since 1970.
    pub modified: u64,
    /// The creation time, in the same unit, if the system records it.
    pub created: Option<u64>,
    /// For a file in a zip, `modified` is the zip's, and this orders the files within it.
    pub modified_in_zip: Option<u32>,
}

impl Metadata {
    /// A sort key that is greater for the file that was changed later.
    pub fn time(&self) -> (u64, Option<u32>) {
        (self.modified, self.modified_in_zip)
    }

    /// A sort key that is less for the file that existed first. It uses the earlier of the two times, because
    /// a copy's creation time may be later than its modification time.
    pub fn first_time(&self) -> (u64, Option<u32>) {
        (self.created.unwrap_or(u64::MAX).min(self.modified), self.modified_in_zip)
    }

    pub fn is_in_zip(&self) -> bool {
        self.modified_in_zip.is_some()
    }

    pub fn is_file(&self) -> bool {
        !self.is_folder && !self.is_stream
    }
}
