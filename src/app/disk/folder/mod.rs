//! Finds a file by type and name in one folder, in whatever form it is there.

mod index;
mod sheets;

pub use index::{Entry, Index, visible_entries};
pub use sheets::Sheets;

use super::read::{self, Contents, Document, shown};
use crate::files::bitmap::Bitmap;
use crate::files::{Form, Kind, Name, Resource, picture};
use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use index::Stamp;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A file, and the type and name that it is asked for as.
type Question = (PathBuf, Kind, Name);

/// A folder to load from. It is first looked at when a file is wanted, and again only when it changes.
#[derive(Debug)]
pub struct Folder {
    pub root: PathBuf,
    pub index: Index,
    pub sheets: Sheets,
    encoding: Option<&'static Encoding>,
    /// What each file gave, so that none is decoded twice.
    answers: BTreeMap<Question, (Option<Stamp>, Option<Resource>)>,
}

impl Folder {
    pub fn new(root: &Path, encoding: Option<&'static Encoding>) -> Folder {
        Folder::spanning(root, Vec::new(), encoding)
    }

    /// A folder in which the files of some `others` count as its own.
    pub fn spanning(root: &Path, mut others: Vec<PathBuf>, encoding: Option<&'static Encoding>) -> Folder {
        others.insert(0, root.to_owned());
        Folder {
            root: root.to_owned(),
            index: Index::new(others),
            sheets: Sheets::default(),
            encoding,
            answers: BTreeMap::new(),
        }
    }

    pub fn refresh(&mut self) {
        if self.index.refresh() {
            // A set that lacked parts may now be whole.
            self.answers.retain(|_, (_, answer)| answer.is_some());
            self.sheets.expect_more();
        }
    }

    /// Takes note of a file that we have written or removed.
    pub fn update(&mut self, path: &Path) {
        self.index.update(path);
        self.answers.retain(|(answered, ..), _| answered != path);
    }

    /// The file of this type and name. What the user should know, such as damage, is added to `notes`.
    pub fn find(&mut self, kind: Kind, name: Name, notes: &mut Vec<String>) -> Option<Resource> {
        self.refresh();
        for entry in self.index.candidates(kind, name) {
            let read = |folder: &mut Folder, notes: &mut _| folder.read(&entry, kind, name, notes);
            if let Some(resource) = self.answer((entry.path.clone(), kind, name), notes, read) {
                return Some(resource);
            }
        }
        let is_whole =
            |sheets: &Sheets| sheets.named(kind, name).is_some_and(|at| sheets.set(at).0.is_complete());
        self.sheets.search(&self.index, is_whole);
        let at = self.sheets.named(kind, name)?;
        let origin = self.sheets.set(at).1.to_owned();
        self.answer((origin, kind, name), notes, |folder, _| Ok(Some(folder.assemble(at)?.resource)))
    }

    /// The type and name of each file, as far as that is known without reading more images.
    pub fn list(&mut self) -> Vec<(Kind, Name)> {
        self.refresh();
        let files = self.index.entries().filter_map(|entry| {
            let kind = match entry.form {
                Form::Sd | Form::Raw => entry.kind,
                Form::Listing => entry.is_named_listing().then_some(Kind::Prg),
                Form::Image => {
                    self.sheets.sets_in(entry).is_some_and(|sets| sets.is_empty()).then_some(Kind::Grp)
                }
            };
            kind.zip(entry.inner_name.or(entry.file_name))
        });
        let sets = self.sheets.sets().iter().filter(|set| set.is_complete()).map(|set| set.identify());
        files.chain(sets.filter_map(|(kind, name)| kind.zip(name))).collect()
    }

    /// Reads all the images that the allowance covers.
    pub fn read_sheets(&mut self) {
        self.refresh();
        self.sheets.search(&self.index, |_| false);
    }

    /// Looks through the folder's other images for the parts that a set lacks.
    pub fn complete(&mut self, at: usize) {
        if !self.sheets.set(at).0.is_complete() {
            self.refresh();
            self.sheets.be_thorough();
            self.sheets.search(&self.index, |sheets| sheets.set(at).0.is_complete());
        }
    }

    /// The file that a set holds.
    pub fn assemble(&mut self, at: usize) -> Result<Document> {
        self.complete(at);
        let (set, origin) = self.sheets.set(at);
        Document::from_set(set).with_context(|| shown(origin))
    }

    /// What `read` gives, remembered for as long as the file stays as it is.
    fn answer(
        &mut self,
        question: Question,
        notes: &mut Vec<String>,
        read: impl FnOnce(&mut Folder, &mut Vec<String>) -> Result<Option<Resource>>,
    ) -> Option<Resource> {
        let stamp = Stamp::of(&question.0);
        if let Some((_, answer)) = self.answers.get(&question).filter(|(known, _)| *known == stamp) {
            return answer.clone();
        }
        let answer = read(self, notes).unwrap_or_else(|error| {
            notes.push(format!("cannot load {}:{} from {error:#}", question.1, question.2));
            None
        });
        self.answers.insert(question, (stamp, answer.clone()));
        answer
    }

    fn read(
        &mut self,
        entry: &Entry,
        kind: Kind,
        name: Name,
        notes: &mut Vec<String>,
    ) -> Result<Option<Resource>> {
        let path = &entry.path;
        if entry.form == Form::Listing && !could_be_meant(entry, kind) {
            return Ok(None);
        }
        if let Some(sets) = self.sheets.sets_in(entry).filter(|sets| !sets.is_empty()) {
            return self.choose_set(&sets, kind, name);
        }
        match read::contents(path, self.encoding)? {
            Contents::Document(document) if document.resource.kind() == kind => {
                notes.extend(document.warning.map(|warning| format!("{}: {warning}", shown(path))));
                Ok(Some(document.resource))
            }
            Contents::Document(_) => {
                bail!("{}: it has no SD header or type tag, and is no image", shown(path))
            }
            Contents::Image(bitmap) => match self.sheets.look_closely(entry, &bitmap) {
                sets if sets.is_empty() => Ok(as_picture(&bitmap, path, kind, name, notes)),
                sets => self.choose_set(&sets, kind, name),
            },
        }
    }

    /// Among the sets in an image that has the wanted name, the one of the wanted type.
    fn choose_set(&mut self, sets: &[usize], kind: Kind, name: Name) -> Result<Option<Resource>> {
        for &at in sets {
            if self.sheets.set(at).0.identify().0.is_none() {
                self.complete(at);
            }
        }
        let identified = sets.iter().map(|&at| (at, self.sheets.set(at).0.identify()));
        let fitting = identified.filter(|(_, (own, _))| own.is_none_or(|own| own == kind));
        let best = fitting.min_by_key(|(_, (_, own))| *own != Some(name));
        best.map(|(at, _)| Ok(self.assemble(at)?.resource)).transpose()
    }
}

/// Whether a file of no known form is worth reading as `kind`, or worth a complaint.
///
/// `GAME.PRG` is not a damaged save when the program asks for `MEM:GAME`, but `GAME.PTC` may well be.
fn could_be_meant(entry: &Entry, kind: Kind) -> bool {
    let Some(extension) = entry.path.extension() else { return kind == Kind::Prg };
    let is_one_of = |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
    is_one_of(&["ptc", kind.letters()])
        || match kind {
            Kind::Prg => is_one_of(&["bas", "txt"]),
            Kind::Grp | Kind::Col => is_one_of(&["png", "jpg", "jpeg", "gif", "bmp", "webp"]),
            Kind::Mem | Kind::Chr | Kind::Scr => false,
        }
}

/// Any picture is a GRP and a COL; one of the size of a bank is a CHR too.
fn as_picture(
    bitmap: &Bitmap,
    path: &Path,
    kind: Kind,
    name: Name,
    notes: &mut Vec<String>,
) -> Option<Resource> {
    if kind == Kind::Chr && bitmap.size() != picture::BANK_SIZE {
        return None;
    }
    let picture = picture::to_kind(bitmap, kind, None)?;
    let (done, palette) = match kind {
        Kind::Grp => ("fitted to 256x192 and 255 colours", "COL2"),
        _ => ("fitted to 15 colours", "COL0"),
    };
    if picture.fitted && kind != Kind::Col {
        let path = shown(path);
        notes.push(format!(
            "{path} was {done}; to show them, the program must also LOAD \"{palette}:{name}\""
        ));
    }
    Some(picture.resource)
}
