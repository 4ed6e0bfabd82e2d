//! An index of a folder's files, built from their names and first bytes.

use crate::files::{Form, Kind, Name, raw, sd, unicode};
use crate::project::{Metadata, Reader, read};
use crate::value::CompactSort;
use md5::{Digest, Md5};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The extensions of images.
pub const IMAGES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp"];

/// One file.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub metadata: Metadata,
    pub form: Form,
    /// The resource type in the file's header.
    pub kind: Option<Kind>,
    /// The name in its SD header.
    pub inner_name: Option<Name>,
    /// The stem of its file name, if that is a valid name for LOAD.
    pub file_name: Option<Name>,
    /// For a picture, two more names that LOAD finds it by. The first is the valid name nearest to its file
    /// name. The second includes a hash of the whole file name, so it stays unique when other files are
    /// added.
    picture_names: Option<[Name; 2]>,
}

impl Entry {
    /// Looks at the first bytes of a plain file.
    pub fn read(path: PathBuf, metadata: Metadata, reader: &Reader) -> Entry {
        // A file that cannot be opened stays listed, so that a LOAD of it names the cause.
        let head = reader.head(&path).unwrap_or_default();
        let form = Form::of(&head);
        let (kind, inner_name) =
            if form == Form::Sd { sd::identify(&head) } else { (raw::kind_of(&head), None) };
        let file_name = Name::new(read::stem(&path).as_bytes());
        let picture_names = (form == Form::Image).then(|| picture_names(&path));
        Entry { path, metadata, form, kind, inner_name, file_name, picture_names }
    }

    /// Every name that LOAD finds it by.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.inner_name.into_iter().chain(self.file_name).chain(self.picture_names.into_iter().flatten())
    }

    /// Whether it is named like a backup or a duplicate: `MAP.old.png`, `MAP#2.png` or `MAP.bak`.
    pub fn is_copy(&self) -> bool {
        let is_usual =
            self.path.extension().is_none_or(|found| Kind::from_letters(found.as_encoded_bytes()).is_some())
                || read::has_extension(&self.path, &["ptc", "bas", "txt"])
                || read::has_extension(&self.path, IMAGES);
        read::is_named_as_copy(&self.path) || !is_usual
    }

    /// The name that a program in it would have.
    pub fn name(&self) -> Name {
        self.inner_name.unwrap_or_else(|| Name::nearest(&read::stem(&self.path)))
    }

    /// Whether it is text with a listing's extension.
    pub fn is_named_listing(&self) -> bool {
        self.form == Form::Listing && read::has_listing_extension(&self.path)
    }

    /// Whether it is of no known form, and its name does not say that it is something other than a listing.
    pub fn may_be_listing(&self) -> bool {
        const OTHERS: &[&str] = &["md", "htm", "html", "json", "keys", "replay", "pdf", "exe", "dll", "wav"];
        self.form == Form::Listing && !read::has_extension(&self.path, OTHERS)
    }

    pub fn is_program(&self) -> bool {
        self.kind == Some(Kind::Prg) || self.is_named_listing()
    }

    pub fn depth(&self) -> usize {
        self.path.components().count()
    }

    /// Orders the files that share a name, the likeliest first. A copy comes after the file itself.
    pub fn rank(&self) -> impl Ord + use<> {
        let is_unlikely = self.form == Form::Listing && !self.is_named_listing();
        (is_unlikely, self.is_copy(), self.form, self.depth(), self.path.clone())
    }
}

fn picture_names(path: &Path) -> [Name; 2] {
    const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKLMNPQRTUVWXY";
    // Normalise the name: macOS stores kana and their voicing marks separately, and a Japanese keyboard types
    // full-width letters.
    let normal = |text: &str| unicode::normalise(text, unicode::Normal::Compatible).into_owned();
    let nearest = Name::nearest(&normal(&read::stem(path)));
    let hash = Md5::digest(normal(&path.file_name().unwrap_or_default().to_string_lossy()));
    let ending = String::from_iter(hash[..4].iter().map(|byte| char::from(DIGITS[usize::from(byte % 32)])));
    [nearest, Name::nearest(&format!("{:.4}{ending}", nearest.as_str()))]
}

/// The name by which LOAD finds the picture in a file, if it is one.
pub fn picture_name(path: &Path, reader: &Reader) -> Option<Name> {
    let mut index = Index::new(vec![read::folder_of(path).to_owned()], reader);
    index.refresh();
    index.name_of_picture(index.entries().find(|entry| entry.path.file_name() == path.file_name())?)
}

/// The files of some folders, found by name.
pub struct Index {
    reader: Reader,
    folders: Vec<(PathBuf, Option<Metadata>)>,
    entries: BTreeMap<PathBuf, Entry>,
    /// The files that have each name, whether in their header or as their file name.
    by_name: BTreeMap<Name, BTreeSet<PathBuf>>,
}

impl Index {
    /// An index that has not yet looked at anything.
    pub fn new(folders: Vec<PathBuf>, reader: &Reader) -> Index {
        let folders = folders.into_iter().map(|folder| (folder, None)).collect();
        Index { reader: reader.clone(), folders, entries: BTreeMap::new(), by_name: BTreeMap::new() }
    }

    /// Lists the folders again if any has changed. Returns whether one had.
    pub fn refresh(&mut self) -> bool {
        let files = self.reader.files().clone();
        let changed = self.folders.iter().any(|(folder, metadata)| files.about(folder).ok() != *metadata);
        if changed {
            let mut known = std::mem::take(&mut self.entries);
            self.by_name.clear();
            self.mark_fresh();
            let paths: Vec<_> =
                self.folders.iter().flat_map(|(folder, _)| files.visible_entries(folder)).collect();
            for path in paths {
                let known = known.remove(&path);
                self.insert(path, known);
            }
        }
        changed
    }

    /// Updates one file's entry. The file is read again if `is_changed` is set or its metadata differs.
    pub fn look_again(&mut self, path: &Path, is_changed: bool) {
        let old = self.entries.remove(path);
        for name in old.iter().flat_map(|old| old.names()) {
            self.by_name.entry(name).or_default().remove(path);
        }
        self.insert(path.to_owned(), old.filter(|_| !is_changed));
    }

    /// Records the folders' current metadata, so that a change already applied to the index causes no
    /// refresh.
    pub fn mark_fresh(&mut self) {
        for (folder, metadata) in &mut self.folders {
            *metadata = self.reader.files().about(folder).ok();
        }
    }

    /// The folders that it covers.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|(folder, _)| folder.as_path())
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The files that may match a type and name, the likeliest first: matches by header name, then by file
    /// name.
    pub fn candidates(&self, kind: Kind, name: Name) -> Vec<Entry> {
        let named = self.by_name.get(&name).into_iter().flatten().filter_map(|path| self.entries.get(path));
        let mut found: Vec<Entry> =
            named.filter(|entry| entry.kind.is_none_or(|own| own == kind)).cloned().collect();
        found.compact_sort_by_key(|entry| {
            let is_for_other_type = read::kind_in_name(&entry.path).is_some_and(|own| own != kind);
            (
                [entry.inner_name, entry.file_name].map(|own| own != Some(name)),
                is_for_other_type,
                // If several pictures have this as their nearest name, the oldest one keeps it.
                (entry.picture_names.is_some() && entry.file_name != Some(name))
                    .then(|| entry.metadata.first_time()),
                entry.rank(),
            )
        });
        found
    }

    /// The name that the user should load a picture by: its nearest valid name, or its unique hashed name if
    /// another picture competes for the nearest.
    pub fn name_of_picture(&self, picture: &Entry) -> Option<Name> {
        let [nearest, own] = picture.picture_names?;
        let named =
            self.by_name.get(&nearest).into_iter().flatten().filter_map(|path| self.entries.get(path));
        let mut others = named.filter(|other| other.form == Form::Image && other.path != picture.path);
        let is_outranked = match picture.file_name {
            Some(_) => others.any(|other| {
                other.file_name.is_some()
                    && !other.is_copy()
                    && other.metadata.time() > picture.metadata.time()
            }),
            None => others.next().is_some(),
        };
        Some(if is_outranked { own } else { nearest })
    }

    /// Adds a plain file to the index. Pipes and devices are skipped, because opening one may block.
    fn insert(&mut self, path: PathBuf, known: Option<Entry>) {
        let Some(metadata) = self.reader.files().about(&path).ok().filter(Metadata::is_file) else { return };
        let known = known.filter(|known| known.metadata == metadata);
        let entry = known.unwrap_or_else(|| Entry::read(path, metadata, &self.reader));
        for name in entry.names() {
            self.by_name.entry(name).or_default().insert(entry.path.clone());
        }
        self.entries.insert(entry.path.clone(), entry);
    }
}
