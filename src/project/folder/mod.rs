//! Finds a file by type and name in one folder, in whatever form it is there.

mod index;
mod sheets;
pub mod variants;

pub use index::{Entry, Index, picture_name};
pub use sheets::Sheets;

use super::package_folder::palette_of;
use super::read::{Contents, Document};
use super::{Metadata, Reader};
use crate::assets::Assets;
use crate::files::bitmap::Bitmap;
use crate::files::{Damage, Form, Kind, Name, Page, Resource, ResourceSlot, picture};
use crate::message::{Context, Message, Note, Result, message};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The most bytes of decoded files that a folder caches.
const MOST_KEPT: usize = 64 << 20;

/// A file that LOAD has found.
#[derive(Clone)]
pub struct Loaded {
    pub resource: Resource,
    /// The file that held it, or the images that hold its QR codes. Empty if it is built in or in memory.
    pub sources: Vec<PathBuf>,
    /// The files that hold the same resource in any form. If one of them were edited, LOAD would take that
    /// one.
    pub variants: Vec<PathBuf>,
    pub origin: Origin,
    /// Advice for the author, if the resource was made from a picture.
    pub hint: Option<Message>,
    /// Whether the resource looks right only with the palette that is made from the same picture.
    pub needs_palette: bool,
    /// Whether the resource was made from a picture that petit did not write, and that is not loaded as a
    /// map.
    pub is_users_picture: bool,
    /// For a map made from a picture, how many banks of tiles the picture also yields.
    pub tile_banks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Saves,
    /// A save made by a program from another folder or zip.
    OthersSaves,
    /// The package of a program that `pack` made.
    Package,
    Folder,
    Builtin,
}

impl Loaded {
    /// Roughly how many bytes it takes.
    pub fn approximate_size(&self) -> usize {
        const LARGEST_GRAPHIC: usize = size_of::<Page>();
        match &self.resource {
            Resource::Prg(program) => program.text.len() + program.package.len() * LARGEST_GRAPHIC,
            Resource::Mem(text) => text.len(),
            _ => LARGEST_GRAPHIC,
        }
    }

    pub fn new(resource: Resource, sources: &[PathBuf]) -> Loaded {
        Loaded {
            resource,
            sources: sources.to_vec(),
            variants: Vec::new(),
            origin: Origin::Folder,
            hint: None,
            needs_palette: false,
            is_users_picture: false,
            tile_banks: 0,
        }
    }
}

/// One file's cached results. The key is the slot, the name and whether it is loaded as a map. Each result is
/// stored with the file's metadata at the time.
type CachedLoads = BTreeMap<(String, Name, bool), (Option<Metadata>, Option<Loaded>)>;

/// A folder to load from. It is listed when a file is first needed, and again only when it changes.
pub struct Folder {
    pub root: PathBuf,
    pub index: Index,
    pub sheets: Sheets,
    reader: Reader,
    /// The cached results for each file, so that none is decoded twice.
    answers: BTreeMap<PathBuf, CachedLoads>,
    /// The approximate size in bytes of everything added to `answers` since it was last emptied.
    weight: usize,
    /// The files that were found but could not be used, each with the reason.
    refused: BTreeMap<(Kind, Name), Message>,
    /// The names of the pictures that the program loads as maps. A LOAD of tiles or a palette from such a
    /// picture gets those of the map.
    pub maps: BTreeSet<Name>,
}

impl Folder {
    pub fn new(root: &Path, reader: &Reader) -> Folder {
        Folder::spanning(root, Vec::new(), reader)
    }

    /// A folder that also includes the files of the folders in `others`.
    pub fn spanning(root: &Path, mut others: Vec<PathBuf>, reader: &Reader) -> Folder {
        others.insert(0, root.to_owned());
        Folder {
            root: root.to_owned(),
            index: Index::new(others, reader),
            sheets: Sheets::new(reader),
            reader: reader.clone(),
            answers: BTreeMap::new(),
            weight: 0,
            refused: BTreeMap::new(),
            maps: BTreeSet::new(),
        }
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    pub fn refresh(&mut self) {
        if self.index.refresh() {
            // Forget cached failures: a QR set that lacked parts may now be complete.
            for answers in self.answers.values_mut() {
                answers.retain(|_, (_, answer)| answer.is_some());
            }
            self.sheets.expect_more();
        }
    }

    /// Takes note of a file that we have written or removed.
    pub fn update(&mut self, path: &Path) {
        self.index.look_again(path, true);
        self.index.mark_fresh();
        self.answers.remove(path);
    }

    /// Looks at a file that another process may have written or removed.
    pub fn look_again(&mut self, path: &Path) {
        self.index.look_again(path, false);
    }

    /// The file of this type and name. The user is told of one that is damaged.
    pub fn find(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        self.find_named(slot, name).or_else(|| self.find_in_codes(slot, name))
    }

    /// Like [`Folder::find`], but does not search images with other names for QR codes, which would be slow.
    pub fn find_named(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let candidates = self.candidates(slot.kind(), name);
        self.first_of(&candidates, slot, name)
    }

    pub fn candidates(&mut self, kind: Kind, name: Name) -> Vec<Entry> {
        self.refresh();
        // Check each file again, because editing a file in place does not change its folder's timestamp.
        self.index.candidates(kind, name).iter().for_each(|entry| self.look_again(&entry.path));
        self.index.candidates(kind, name)
    }

    /// The file of this name that the user most recently made or changed. Files in zips and copies do not
    /// count.
    pub fn newest(&mut self, kind: Kind, name: Name) -> Option<Entry> {
        let mut ranked = self.candidates(kind, name);
        ranked.retain(|entry| match entry.form {
            Form::Sd | Form::Raw => true,
            Form::Listing => kind == Kind::Prg && entry.is_named_listing(),
            Form::Image => !matches!(kind, Kind::Prg | Kind::Mem),
        });
        variants::newest_first(&ranked)
            .into_iter()
            .next()
            .filter(|entry| !entry.metadata.is_in_zip() && !entry.is_copy())
    }

    /// Reads the first usable file in `ranked`, in its newest form.
    pub fn first_of(&mut self, ranked: &[Entry], slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let kind = slot.kind();
        let is_meant = |entry: &&Entry| entry.form != Form::Listing || could_be_meant(entry, kind);
        let mut ranked = Vec::from_iter(ranked.iter().filter(is_meant).cloned());
        while !ranked.is_empty() {
            let (variants, mut best) = (variants::newest_first(&ranked), None::<(&Entry, Loaded)>);
            for entry in &variants {
                // Skip an image once another form has loaded: it is unlikely to be a better QR sheet of the
                // same file, and scanning is slow.
                if best.is_some() && entry.form == Form::Image && matches!(kind, Kind::Prg | Kind::Mem) {
                    continue;
                }
                let loaded = self.answer(&entry.path, slot, name, |folder| folder.read(entry, slot, name));
                match (&mut best, loaded) {
                    // If a listing fails to load, do not fall back to an older form: that would run the
                    // program from before the edit.
                    (None, None) if entry.is_named_listing() => return None,
                    (_, None) => {}
                    (None, Some(loaded)) => best = Some((entry, loaded)),
                    (Some((newer, taken)), Some(mut older)) => {
                        let forms = ((*newer, &mut taken.resource), (entry, &mut older.resource));
                        if variants::prefers_older(name, forms.0, forms.1, &self.reader) {
                            best = Some((entry, older));
                        }
                    }
                }
            }
            if let Some((taken, loaded)) = best {
                let is_rival = |other: &&Entry| {
                    [taken, other].iter().all(|it| it.form == Form::Image && it.file_name.is_none())
                        && other.path != taken.path
                };
                if let Some(other) = ranked.iter().find(is_rival).filter(|_| loaded.sources.len() == 1)
                    && let [Some(own), Some(others)] = [taken, other].map(|it| self.index.name_of_picture(it))
                {
                    let (taken, other) = (&taken.path, &other.path);
                    self.reader.note(message!("picture-name-shared", name, taken, own, other, others));
                }
                return Some(Loaded {
                    variants: variants.iter().map(|variant| variant.path.clone()).collect(),
                    ..loaded
                });
            }
            ranked.retain(|entry| variants.iter().all(|variant| variant.path != entry.path));
        }
        None
    }

    /// The file of this type and name among the QR sets in the folder's images.
    pub fn find_in_codes(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let kind = slot.kind();
        let is_whole =
            |sheets: &Sheets| sheets.named(kind, name).is_some_and(|at| sheets.set(at).0.is_complete());
        self.sheets.search(&self.index, None, is_whole);
        let at = self.sheets.named(kind, name)?;
        let origin = self.sheets.set(at).1.to_owned();
        self.answer(&origin, slot, name, |folder| folder.load_set(at).map(Some))
    }

    pub fn refusal(&self, kind: Kind, name: Name) -> Option<&Message> {
        self.refused.get(&(kind, name))
    }

    /// The names of its programs, as far as they are known without reading more images.
    pub fn program_names(&mut self) -> Vec<Name> {
        self.list().into_iter().filter(|(kind, _)| *kind == Kind::Prg).map(|(_, name)| name).collect()
    }

    /// The type and name of each file, as far as that is known without reading more images.
    pub fn list(&mut self) -> Vec<(Kind, Name)> {
        self.refresh();
        let files = self.index.entries().filter_map(|entry| {
            let kind = match entry.form {
                Form::Sd | Form::Raw => entry.kind,
                Form::Listing => entry.is_named_listing().then_some(Kind::Prg),
                Form::Image if self.sheets.sets_in(entry).is_some_and(|sets| !sets.is_empty()) => None,
                Form::Image => return Some((Kind::Grp, self.index.name_of_picture(entry)?)),
            };
            kind.zip(entry.inner_name.or(entry.file_name))
        });
        let sets = self.sheets.sets().iter().filter(|set| set.is_complete()).map(|set| set.identify());
        files.chain(sets.filter_map(|(kind, name)| kind.zip(name))).collect()
    }

    /// Scans the folder's images for QR codes, as far as the pixel budget allows.
    pub fn read_sheets(&mut self) {
        self.refresh();
        self.sheets.search(&self.index, None, |_| false);
    }

    /// Looks through the folder's other images for the parts that a set lacks.
    pub fn complete(&mut self, at: usize) {
        if !self.sheets.set(at).0.is_complete() {
            self.refresh();
            self.sheets.be_thorough();
            let origin = self.sheets.set(at).1.to_owned();
            self.sheets.search(&self.index, Some(&origin), |sheets| sheets.set(at).0.is_complete());
        }
    }

    /// The file that a set holds.
    pub fn assemble(&mut self, at: usize) -> Result<Document> {
        self.complete(at);
        let (set, origin) = self.sheets.set(at);
        let count = self.sheets.passed_over;
        let explain = |damage: Damage| match Message::from(damage) {
            first if count == 0 || set.is_complete() => first,
            first => message!("files-two-warnings", first, second = message!("scan-passed-over", count)),
        };
        Document::from_set(set).map_err(explain).context(origin)
    }

    fn load_set(&mut self, at: usize) -> Result<Loaded> {
        Ok(Loaded::new(self.assemble(at)?.resource, self.sheets.images_of(at)))
    }

    /// Calls `read` and caches its result until the file changes. An error is reported to the user.
    fn answer(
        &mut self,
        path: &Path,
        slot: ResourceSlot,
        name: Name,
        read: impl FnOnce(&mut Folder) -> Result<Option<Loaded>>,
    ) -> Option<Loaded> {
        let metadata = self.reader.files().about(path).ok();
        let (kind, question) = (slot.kind(), (slot.to_string(), name, self.is_map(name)));
        let known = self.answers.get(path).and_then(|answers| answers.get(&question));
        if let Some((_, answer)) = known.filter(|(then, _)| *then == metadata) {
            return answer.clone();
        }
        let answer = read(self).unwrap_or_else(|error| {
            let refusal = message!("cannot-load", kind, name, cause = error).with_cure_of(&error);
            self.refused.insert((kind, name), error);
            self.reader.tell(Note::Notice(refusal));
            None
        });
        self.weight += answer.as_ref().map_or(0, Loaded::approximate_size);
        if self.weight > MOST_KEPT {
            (self.answers, self.weight) = Default::default();
        }
        self.answers.entry(path.to_owned()).or_default().insert(question, (metadata, answer.clone()));
        answer
    }

    fn read(&mut self, entry: &Entry, slot: ResourceSlot, name: Name) -> Result<Option<Loaded>> {
        let (path, kind) = (&entry.path, slot.kind());
        if let Some(sets) = self.sheets.sets_in(entry).filter(|sets| !sets.is_empty()) {
            return self.choose_set(&sets, kind, name);
        }
        match self.reader.contents(path)? {
            Contents::Document(document) if document.resource.kind() == kind => {
                self.reader.admit(&document, path)?;
                Ok(Some(Loaded::new(document.resource, &self.reader.sources(path))))
            }
            Contents::Document(_) => Err(message!("file-has-no-header").about(path)),
            Contents::Image(bitmap) => match self.sheets.look_closely(entry, &bitmap) {
                sets if sets.is_empty() => as_picture(&bitmap, path, slot, self.is_map(name)).context(path),
                sets => self.choose_set(&sets, kind, name),
            },
        }
    }

    fn is_map(&self, name: Name) -> bool {
        let unnumbered = Name::nearest(name.as_str().trim_end_matches(|found: char| found.is_ascii_digit()));
        self.maps.contains(&name) || self.maps.contains(&unnumbered)
    }

    /// Among the sets in an image that has the wanted name, the one of the wanted type.
    fn choose_set(&mut self, sets: &[usize], kind: Kind, name: Name) -> Result<Option<Loaded>> {
        for &at in sets {
            if self.sheets.set(at).0.identify().0.is_none() {
                self.complete(at);
            }
        }
        let identified = sets.iter().map(|&at| (at, self.sheets.set(at).0.identify()));
        let fitting = identified.filter(|(_, (own, _))| own.is_none_or(|own| own == kind));
        let best = fitting.min_by_key(|(_, (_, own))| *own != Some(name));
        best.map(|(at, _)| self.load_set(at)).transpose()
    }
}

/// Whether a file of no known form should be read as `kind`, and reported if that fails.
///
/// `GAME.PRG` is not a damaged save when the program asks for `MEM:GAME`, but `GAME.PTC` may well be.
fn could_be_meant(entry: &Entry, kind: Kind) -> bool {
    let Some(extension) = entry.path.extension() else { return kind == Kind::Prg };
    let is_one_of = |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
    is_one_of(&["ptc", kind.letters()])
        || match kind {
            Kind::Prg => is_one_of(&["bas", "txt"]),
            Kind::Grp | Kind::Col => is_one_of(index::IMAGES),
            Kind::Mem | Kind::Chr | Kind::Scr => false,
        }
}

/// Converts a picture to the resource that a slot needs. `None` if the slot's type cannot be made from a
/// picture.
fn as_picture(bitmap: &Bitmap, path: &Path, slot: ResourceSlot, is_map: bool) -> Result<Option<Loaded>> {
    // `GAME.png` is not a damaged save when the program asks for `MEM:GAME`, so this is not an error.
    if matches!(slot.kind(), Kind::Prg | Kind::Mem) {
        return Ok(None);
    }
    let (assets, file_name) = (Assets::builtin(), path.file_name().unwrap_or_default().to_string_lossy());
    let usual = assets.palette(palette_of(slot).1);
    let picture =
        if is_map { picture::load_for_map } else { picture::load }(bitmap, &file_name, slot, usual)?;
    let is_ours = bitmap.indexed.as_ref().is_some_and(|indexed| indexed.kind.is_some());
    let needs_palette = (picture.fitted || !is_ours) && *picture.palette != *usual;
    Ok(Some(Loaded {
        hint: picture.warning,
        needs_palette,
        is_users_picture: !is_ours && !is_map,
        tile_banks: picture.tiles.len(),
        ..Loaded::new(picture.resource, &[path.to_owned()])
    }))
}
