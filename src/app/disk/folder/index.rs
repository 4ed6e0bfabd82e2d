//! What the files of a folder are, as far as their names and first bytes tell.

use crate::app::disk::read;
use crate::files::{Form, Kind, Name, raw, sd};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Changes when a file does, or when a folder gains or loses an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        fs::metadata(path).ok().map(|metadata| Stamp::from(&metadata))
    }

    fn from(metadata: &fs::Metadata) -> Stamp {
        Stamp { length: metadata.len(), modified: metadata.modified().ok() }
    }
}

/// One file.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub stamp: Stamp,
    pub form: Form,
    /// The type in its tag.
    pub kind: Option<Kind>,
    /// The name in its SD header.
    pub inner_name: Option<Name>,
    /// Its own name, if LOAD could ask for it.
    pub file_name: Option<Name>,
}

impl Entry {
    /// Looks at a plain file. Pipes and devices are passed over: opening one may block.
    fn read(path: PathBuf, known: Option<Entry>) -> Option<Entry> {
        let stamp = Stamp::from(&fs::metadata(&path).ok().filter(fs::Metadata::is_file)?);
        if let Some(known) = known.filter(|known| known.stamp == stamp) {
            return Some(known);
        }
        // A file that cannot be opened stays listed, so that a LOAD of it names the cause.
        let head = File::open(&path).and_then(|mut file| read::head(&mut file)).unwrap_or_default();
        let form = Form::of(&head);
        let (kind, inner_name) =
            if form == Form::Sd { sd::identify(&head) } else { (raw::kind_of(&head), None) };
        let file_name = Name::new(read::stem(&path).as_bytes());
        Some(Entry { path, stamp, form, kind, inner_name, file_name })
    }

    /// Whether it is text that is named as a program.
    pub fn is_named_listing(&self) -> bool {
        self.form == Form::Listing && read::has_listing_extension(&self.path)
    }
}

/// The files of some folders, found by name.
#[derive(Debug, Default)]
pub struct Index {
    folders: Vec<(PathBuf, Option<Stamp>)>,
    entries: BTreeMap<PathBuf, Entry>,
    /// The files that have each name, inside or as their own.
    by_name: BTreeMap<Name, Vec<PathBuf>>,
}

impl Index {
    /// An index that has not yet looked at anything.
    pub fn new(folders: Vec<PathBuf>) -> Index {
        Index { folders: folders.into_iter().map(|folder| (folder, None)).collect(), ..Index::default() }
    }

    /// Looks again if a folder has changed. Says whether it had.
    pub fn refresh(&mut self) -> bool {
        let changed = self.folders.iter().any(|(folder, stamp)| Stamp::of(folder) != *stamp);
        if changed {
            let mut known = std::mem::take(&mut self.entries);
            self.by_name.clear();
            self.mark_fresh();
            let paths: Vec<_> = self.folders.iter().flat_map(|(folder, _)| visible_entries(folder)).collect();
            for path in paths {
                let known = known.remove(&path);
                self.insert(Entry::read(path, known));
            }
        }
        changed
    }

    /// Takes note of one file that we have written or removed ourselves.
    pub fn update(&mut self, path: &Path) {
        if let Some(old) = self.entries.remove(path) {
            for name in [old.inner_name, old.file_name].into_iter().flatten() {
                self.by_name.entry(name).or_default().retain(|other| other != path);
            }
        }
        self.insert(Entry::read(path.to_owned(), None));
        self.mark_fresh();
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The files that may be this one, the likeliest first: by the name inside, then by file name.
    pub fn candidates(&self, kind: Kind, name: Name) -> Vec<Entry> {
        let named = self.by_name.get(&name).into_iter().flatten().filter_map(|path| self.entries.get(path));
        let mut found: Vec<Entry> =
            named.filter(|entry| entry.kind.is_none_or(|own| own == kind)).cloned().collect();
        found.sort_by_cached_key(|entry| {
            let is_unlikely = entry.form == Form::Listing && !entry.is_named_listing();
            let misses = [entry.inner_name, entry.file_name].map(|own| own != Some(name));
            (misses, is_unlikely, entry.form, entry.path.clone())
        });
        found
    }

    fn insert(&mut self, entry: Option<Entry>) {
        let Some(entry) = entry else { return };
        let other_name = entry.file_name.filter(|&name| Some(name) != entry.inner_name);
        for name in [entry.inner_name, other_name].into_iter().flatten() {
            self.by_name.entry(name).or_default().push(entry.path.clone());
        }
        self.entries.insert(entry.path.clone(), entry);
    }

    fn mark_fresh(&mut self) {
        for (folder, stamp) in &mut self.folders {
            *stamp = Stamp::of(folder);
        }
    }
}

/// What a folder holds, apart from hidden files, in order. A folder that cannot be read holds nothing.
pub fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
