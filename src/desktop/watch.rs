//! Notices when an editor has saved a file.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The time between two looks at the file.
pub const INTERVAL: Duration = Duration::from_millis(100);

/// Polls a path rather than an open file, so a save by rename is a save like any other.
pub struct Watch {
    path: PathBuf,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
    next_look: Instant,
}

/// What tells one version of a file from the next.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Watch {
    pub fn new(path: &Path) -> Watch {
        let stamp = stamp(path);
        Watch { path: path.into(), loaded: stamp, seen: stamp, next_look: Instant::now() }
    }

    /// True once for each save. Cheap enough to ask in every frame.
    pub fn was_saved(&mut self) -> bool {
        let now = Instant::now();
        if now < self.next_look {
            return false;
        }
        self.next_look = now + INTERVAL;
        self.look()
    }

    /// A version counts when it has stood for two looks: until then the editor may still be writing.
    fn look(&mut self) -> bool {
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
    fn a_save_counts_once_when_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (path, draft) = (folder.path().join("A.PRG"), folder.path().join("draft"));
        fs::write(&path, "?1").unwrap();
        let mut watch = Watch::new(&path);
        assert!(!watch.look());

        fs::write(&path, "?").unwrap();
        assert!(!watch.look());
        fs::write(&path, "?22").unwrap();
        assert_eq!([watch.look(), watch.look(), watch.look()], [false, true, false]);

        fs::remove_file(&path).unwrap();
        assert_eq!([watch.look(), watch.look()], [false, false]);
        fs::write(&draft, "?333").unwrap();
        fs::rename(&draft, &path).unwrap();
        assert_eq!([watch.look(), watch.look(), watch.look()], [false, true, false]);
    }
}
