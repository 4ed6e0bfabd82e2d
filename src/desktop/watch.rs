//! Notices when an editor has saved a file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The time between polls of the files.
pub const INTERVAL: Duration = Duration::from_millis(100);

/// Watches a set of files, which grows as a program loads more.
pub struct FilesWatch {
    files: BTreeMap<PathBuf, Watch>,
    next_look: Instant,
}

impl FilesWatch {
    pub fn new(paths: Vec<PathBuf>) -> FilesWatch {
        let mut watch = FilesWatch { files: BTreeMap::new(), next_look: Instant::now() };
        watch.poll(paths);
        watch
    }

    /// Returns true once for each save of a file that `paths` lists. It is cheap enough to call in every
    /// frame.
    pub fn was_saved(&mut self, paths: impl FnOnce() -> Vec<PathBuf>) -> bool {
        let now = Instant::now();
        if now < self.next_look {
            return false;
        }
        self.next_look = now + INTERVAL;
        self.poll(paths())
    }

    fn poll(&mut self, paths: Vec<PathBuf>) -> bool {
        let (mut known, mut was_saved) = (std::mem::take(&mut self.files), false);
        for path in paths {
            let mut watch = known.remove(&path).unwrap_or_else(|| Watch::new(&path));
            was_saved |= watch.poll();
            self.files.insert(path, watch);
        }
        was_saved
    }
}

/// Watches one file. It polls the path rather than an open handle, so it also sees an editor that saves by
/// renaming.
struct Watch {
    path: PathBuf,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
}

/// The metadata that distinguishes one version of a file from the next.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Watch {
    fn new(path: &Path) -> Watch {
        let stamp = stamp(path);
        Watch { path: path.into(), loaded: stamp, seen: stamp }
    }

    /// Returns true when a new version is unchanged over two polls. Before that, the editor may still be
    /// writing.
    fn poll(&mut self) -> bool {
        let stamp = stamp(&self.path);
        let saved = stamp.is_some() && stamp == self.seen && stamp != self.loaded;
        self.seen = stamp;
        if saved {
            self.loaded = stamp;
        }
        saved
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some(Stamp { length: file.len(), modified: file.modified().ok(), created: file.created().ok() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_followed_from_when_it_is_first_named() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["A.PRG", "MAP.png"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "1").unwrap());
        let mut watch = FilesWatch::new(paths[..1].to_vec());
        assert_eq!([watch.poll(paths.to_vec()), watch.poll(paths.to_vec())], [false, false]);
        fs::write(&paths[1], "22").unwrap();
        assert_eq!([(); 3].map(|()| watch.poll(paths.to_vec())), [false, true, false]);
    }

    #[test]
    fn a_save_counts_once_when_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (path, temporary) = (folder.path().join("A.PRG"), folder.path().join("temporary"));
        fs::write(&path, "?1").unwrap();
        let mut watch = Watch::new(&path);
        assert!(!watch.poll());

        fs::write(&path, "?").unwrap();
        assert!(!watch.poll());
        fs::write(&path, "?22").unwrap();
        assert_eq!([watch.poll(), watch.poll(), watch.poll()], [false, true, false]);

        fs::remove_file(&path).unwrap();
        assert_eq!([watch.poll(), watch.poll()], [false, false]);
        fs::write(&temporary, "?333").unwrap();
        fs::rename(&temporary, &path).unwrap();
        assert_eq!([watch.poll(), watch.poll(), watch.poll()], [false, true, false]);
    }
}
