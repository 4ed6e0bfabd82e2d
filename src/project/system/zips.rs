//! Presents zips as read-only folders, so that `games.zip/RACE/MAIN.PRG` is a path like any other.

use super::{FileSystem, Files, Metadata};
use crate::files::unicode;
use crate::message::{Message, message};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ffi::OsString;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;
use zip::result::ZipError;

/// How many zips stay open.
const KEPT_OPEN: usize = 4;
/// The most files in a zip.
const MOST_FILES: usize = 100_000;
/// The most parts in the path of a file in a zip. Deeper files are not seen.
const DEEPEST: usize = 32;
/// How deeply zips may be nested. A limit is needed because a zip can be made to contain itself.
const MOST_NESTED: usize = 3;
/// The most bytes in a zip within a zip, which is held in memory.
const NESTED_BYTES: u64 = 64 << 20;

/// Wraps a file system so that each file whose name ends in `.zip` appears as a folder.
pub fn with_zips(files: Files) -> Files {
    Arc::new(Zips { files, open: Mutex::default() })
}

struct Zips {
    files: Files,
    /// The zips that were read last, the latest first.
    open: Mutex<VecDeque<Arc<Archive>>>,
}

/// A zip, and a path within it.
type Inside = (Arc<Archive>, PathBuf);

impl Zips {
    /// The innermost zip that a path leads into, if any.
    fn inside(&self, path: &Path) -> io::Result<Option<Inside>> {
        self.follow(path, false)
    }

    /// As [`Zips::inside`], but a zip at the end of the path counts only if `enters_last`.
    fn follow(&self, path: &Path, enters_last: bool) -> io::Result<Option<Inside>> {
        let (mut so_far, mut inside, mut nested) = (PathBuf::new(), None::<Inside>, 0);
        let mut components = path.components().peekable();
        while let Some(component) = components.next() {
            so_far.push(component);
            match (&mut inside, component) {
                (Some((_, inner)), Component::Normal(name)) => inner.push(name),
                (Some((_, inner)), Component::ParentDir) => inner.pop().then_some(()).ok_or_else(absent)?,
                _ => {}
            }
            if !is_named_zip(&so_far) || !(enters_last || components.peek().is_some()) {
                continue;
            }
            if let Some(metadata) = self.plain_about(&so_far, &inside).ok().filter(Metadata::is_file) {
                nested += 1;
                if nested > MOST_NESTED {
                    return Err(refusal(message!("zip-too-deep", limit = MOST_NESTED)));
                }
                inside = Some((self.archive(&so_far, metadata, &inside)?, PathBuf::new()));
            }
        }
        Ok(inside)
    }

    /// The metadata of a path, treating a zip as a plain file.
    fn plain_about(&self, path: &Path, inside: &Option<Inside>) -> io::Result<Metadata> {
        inside.as_ref().map_or_else(|| self.files.about(path), |(archive, inner)| archive.about(inner))
    }

    fn archive(&self, path: &Path, metadata: Metadata, inside: &Option<Inside>) -> io::Result<Arc<Archive>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let known = open.iter().position(|archive| archive.path == path && archive.metadata == metadata);
        let archive = match (known.and_then(|at| open.remove(at)), inside) {
            (Some(archive), _) => archive,
            (None, None) => {
                let file =
                    LazyFile { files: self.files.clone(), path: path.into(), size: metadata.size, at: 0 };
                let real_path = self.files.real_path(path)?;
                Arc::new(Archive::new(path, real_path, metadata, Box::new(BufReader::new(file)))?)
            }
            (None, Some((outer, inner))) => {
                if metadata.size > NESTED_BYTES {
                    let limit = NESTED_BYTES >> 20;
                    return Err(refusal(message!("zip-inner-too-large", limit)));
                }
                let bytes = Cursor::new(outer.read_part(inner, 0, metadata.size)?);
                Arc::new(Archive::new(path, outer.real_path.join(inner), metadata, Box::new(bytes))?)
            }
        };
        open.push_front(archive.clone());
        open.truncate(KEPT_OPEN);
        Ok(archive)
    }

    fn outside(&self, path: &Path) -> io::Result<&Files> {
        match self.inside(path)? {
            None => Ok(&self.files),
            Some(_) => Err(message!("zip-never-changed").into_io_error(ErrorKind::ReadOnlyFilesystem)),
        }
    }
}

impl FileSystem for Zips {
    fn read_part(&self, path: &Path, start: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
        match self.inside(path)? {
            Some((archive, inner)) => archive.read_part(&inner, start, most_bytes),
            None => self.files.read_part(path, start, most_bytes),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.outside(path)?.write(path, bytes)
    }

    fn write_later(&self, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
        self.outside(path)?.write_later(path, bytes)
    }

    fn write_new(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.outside(path)?.write_new(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.outside(path)?.remove(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let Some((archive, inner)) = self.follow(folder, true)? else { return self.files.list(folder) };
        let names = archive.folders.get(&inner).ok_or_else(absent)?;
        Ok(names.iter().map(|name| folder.join(name)).collect())
    }

    fn about(&self, path: &Path) -> io::Result<Metadata> {
        let metadata = self.plain_about(path, &self.inside(path)?)?;
        let is_zip = metadata.is_file() && is_named_zip(path);
        Ok(Metadata { is_folder: metadata.is_folder || is_zip, is_zip, ..metadata })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        match self.inside(path)? {
            Some((archive, inner)) => archive.about(&inner).map(|_| archive.real_path.join(inner)),
            None => self.files.real_path(path),
        }
    }

    fn is_link(&self, path: &Path) -> bool {
        self.files.is_link(path)
    }
}

fn is_named_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn absent() -> io::Error {
    message!("zip-no-such-file").into_io_error(ErrorKind::NotFound)
}

fn refusal(message: Message) -> io::Error {
    message.into_io_error(ErrorKind::Other)
}

fn unreadable(cause: ZipError) -> io::Error {
    match cause {
        ZipError::Io(error) if error.raw_os_error().is_some() => error,
        ZipError::CompressionMethodNotSupported(number) => {
            // The numbers are those of section 4.4.5 of PKWARE's APPNOTE.
            let names =
                [(9, "Deflate64"), (12, "bzip2"), (14, "LZMA"), (93, "Zstandard"), (95, "XZ"), (98, "PPMd")];
            let known = names.into_iter().find(|(own, _)| *own == number);
            refusal(message!(
                "zip-method",
                method = known.map_or(number.to_string(), |(_, name)| name.into())
            ))
        }
        ZipError::UnsupportedArchive(_) | ZipError::InvalidPassword => refusal(message!("zip-unsupported")),
        _ => refusal(message!("zip-damaged")),
    }
}

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// One zip, with its table of contents.
struct Archive {
    path: PathBuf,
    real_path: PathBuf,
    metadata: Metadata,
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
    /// Each file's number in the zip, its size, and its date and time as one number.
    files: BTreeMap<PathBuf, (usize, u64, u32)>,
    /// The names in each folder. A zip need not list its folders.
    folders: BTreeMap<PathBuf, BTreeSet<OsString>>,
}

impl Archive {
    fn new(
        path: &Path,
        real_path: PathBuf,
        metadata: Metadata,
        source: Box<dyn Source>,
    ) -> io::Result<Archive> {
        let zip = ZipArchive::new(source).map_err(unreadable)?;
        if zip.len() > MOST_FILES {
            return Err(refusal(message!("zip-too-many-files", limit = MOST_FILES, count = zip.len())));
        }
        let mut files = BTreeMap::new();
        let mut folders = BTreeMap::from([(PathBuf::new(), BTreeSet::new())]);
        for number in 0..zip.len() {
            let entry = zip.by_index_data(number).map_err(unreadable)?;
            let Some(inner) = file_path(entry.name_raw()).filter(|_| !entry.is_symlink()) else { continue };
            for (folder, held) in inner.ancestors().skip(1).zip(inner.ancestors()) {
                folders.entry(folder.into()).or_default().extend(held.file_name().map(OsString::from));
            }
            let time = entry
                .last_modified()
                .map_or(0, |time| u32::from(time.datepart()) << 16 | u32::from(time.timepart()));
            files.insert(inner, (number, entry.size(), time));
        }
        Ok(Archive { path: path.into(), real_path, metadata, zip: Mutex::new(zip), files, folders })
    }

    fn about(&self, inner: &Path) -> io::Result<Metadata> {
        let is_folder = self.folders.contains_key(inner);
        let (_, size, time) =
            if is_folder { (0, 0, 0) } else { *self.files.get(inner).ok_or_else(absent)? };
        Ok(Metadata {
            is_folder,
            size,
            modified: self.metadata.modified,
            modified_in_zip: Some(time),
            ..Metadata::default()
        })
    }

    /// Decompresses no more than is asked for, and fails if the file is longer than the table of contents
    /// says.
    fn read_part(&self, inner: &Path, start: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
        let &(number, size, _) = self.files.get(inner).ok_or_else(absent)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = zip.by_index(number).map_err(unreadable)?.take(size.saturating_add(1));
        let mut bytes = Vec::new();
        let skipped = io::copy(&mut file.by_ref().take(start), &mut io::sink());
        let read = skipped.and_then(|_| file.by_ref().take(most_bytes).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(error.downcast().unwrap_or_else(ZipError::Io)))?;
        if file.limit() == 0 {
            return Err(refusal(message!("zip-file-too-long")));
        }
        Ok(bytes)
    }
}

/// Converts an entry's name to a path. `None` if the entry is a folder, is too deep or leads out of the zip.
fn file_path(name: &[u8]) -> Option<PathBuf> {
    // Japanese Windows writes names in Shift-JIS, in which the byte for `\` may be half of a character.
    let name =
        str::from_utf8(name).map_or_else(|_| unicode::decode(name, encoding_rs::SHIFT_JIS).0, Into::into);
    let name = name.replace('\\', "/").replace(':', "_");
    let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let is_file = !name.ends_with('/') && (1..=DEEPEST).contains(&parts.len()) && !parts.contains(&"..");
    is_file.then(|| parts.iter().collect())
}

/// A file that is read on demand, so that only the needed parts of a large zip are loaded.
struct LazyFile {
    files: Files,
    path: PathBuf,
    size: u64,
    at: u64,
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.files.read_part(&self.path, self.at, buffer.len() as u64)?;
        self.at += piece.len() as u64;
        piece.as_slice().read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
        };
        self.at = place.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
