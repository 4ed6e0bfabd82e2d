//! Opens a folder as a project: finds the subfolders that belong to it, and chooses its main program.

use super::catalogue::Search;
use super::folder::{Entry, Folder, variants};
use super::read::{self, Document};
use super::{Reader, earlier, package_folder, text};
use crate::analysis::strings;
use crate::files::{Foreign, Form, Kind, Name, Program, Resource};
use crate::message::{Context, Message, Result, message};
use crate::value::CompactSort;
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

/// How many levels of subfolder may hold a project's files, as in `raw/PRG/GAME`.
pub const DEPTH: usize = 2;
/// The most subfolders that are looked into.
const MOST_SUBFOLDERS: usize = 64;
/// With more programs than this, we do not search for the one that starts the others.
const MOST_RELATED: usize = 32;
/// The most files that are read to find a project's program. A small zip can hold a great many large ones.
const MOST_READ: usize = 4 * MOST_RELATED;
/// How many bytes of a file are looked at, to tell what it is.
const SAMPLE: u64 = 8 << 10;
/// The folder, beside a program, that its saves go to.
pub const SAVES: &str = "saves";

/// Opens a project's folder. Returns it with the program that `pick` names, or else with its main program.
pub fn open(root: &Path, pick: Option<Pick>, reader: &Reader) -> Result<(Folder, Candidate)> {
    let root = reader.unwrapped(root);
    let mut folder = Folder::spanning(&root, subfolders(&root, reader), reader);
    folder.refresh();
    let has_program_files = pick.is_some() || folder.index.entries().any(Entry::is_program);
    match main_program(&mut folder, pick) {
        Ok(candidate) => Ok((folder, candidate)),
        Err(error) if has_program_files || !folder.sheets.sets().is_empty() => Err(error),
        Err(error) => match &roots_further_down(&root, reader)[..] {
            [] => Err(error),
            [(_, only)] if *only != root => open(only, None, reader),
            all => Err(several(&root, all.iter().cloned())),
        },
    }
}

/// Searches deeper for projects when a folder has no program within [`DEPTH`] levels. Returns each project's
/// root with the name of a program in it. Projects may be in zips, or nested deeply, as on a DSi's SD card,
/// where each file has a folder of its own.
fn roots_further_down(root: &Path, reader: &Reader) -> Vec<(Name, PathBuf)> {
    let mut search = Search::new(root, reader.options().clone());
    let found = std::iter::from_fn(|| (!search.is_reading_images()).then(|| search.step())?).flatten();
    let mut roots = Vec::new();
    for found in found.take(MOST_RELATED) {
        let is_zip = |folder: &&Path| reader.files().about(folder).is_ok_and(|metadata| metadata.is_zip);
        let above = || found.folder.ancestors().take(DEPTH + 1).take_while(|folder| *folder != root);
        let Some(own) = above().find(is_zip).or(above().last()) else { continue };
        if roots.iter().all(|(_, known)| known != own) {
            roots.push((found.name, own.to_owned()));
        }
    }
    // A zip may hold nothing but QR codes.
    let is_zip = |path: &PathBuf| reader.files().about(path).is_ok_and(|metadata| metadata.is_zip);
    let zips =
        reader.files().visible_entries(root).into_iter().filter(|path| roots.is_empty() && is_zip(path));
    let zips = Vec::from_iter(zips.map(|zip| (Name::nearest(&read::stem(&zip)), zip)));
    [roots, zips].concat()
}

/// The subfolders whose files belong to a project: all except zips and the folders for saves, backups and
/// packages.
pub fn subfolders(root: &Path, reader: &Reader) -> Vec<PathBuf> {
    let files = reader.files();
    let belongs = |path: &PathBuf| {
        !path.ends_with(SAVES)
            && !path.ends_with(earlier::FOLDER)
            && !package_folder::is_one(path)
            && files.about(path).is_ok_and(|metadata| metadata.is_folder && !metadata.is_zip)
    };
    let (mut subfolders, mut level) = (Vec::new(), vec![root.to_owned()]);
    for _ in 0..DEPTH {
        let below = level.iter().flat_map(|folder| files.visible_entries(folder));
        level = below.filter(belongs).take(MOST_SUBFOLDERS - subfolders.len()).collect();
        subfolders.extend_from_slice(&level);
    }
    subfolders
}

/// The folder that a program file loads from. If files are sorted into folders by type, it spans them all, so
/// that `PRG/GAME` can load `GRP/MAP`.
pub fn around(file: &Path, reader: &Reader) -> Folder {
    let root = read::folder_of(file);
    let is_sorted = reader.files().real_path(root).is_ok_and(|real| real.ends_with(Kind::Prg.letters()));
    let others = Kind::ALL.iter().filter(|&&kind| is_sorted && kind != Kind::Prg);
    Folder::spanning(root, others.map(|kind| root.join("..").join(kind.letters())).collect(), reader)
}

/// A program, and the file that it came from.
pub struct Candidate {
    pub path: PathBuf,
    pub document: Document,
    /// The files that hold it in any form.
    pub variants: Vec<PathBuf>,
}

impl Candidate {
    pub fn new(path: &Path, document: Document) -> Candidate {
        Candidate { path: path.to_owned(), document, variants: Vec::new() }
    }

    fn read(entry: &Entry, reader: &Reader) -> Result<Candidate> {
        reader.document(&entry.path).map(|document| Candidate::new(&entry.path, document))
    }

    /// Reads the program from the first of the `ranked` files, which share a name, or from a newer form of
    /// that file.
    fn newest(ranked: &[Entry], reader: &Reader) -> Result<Candidate> {
        let forms = variants::newest_first(ranked);
        let (mut entry, mut best) = (&forms[0], Candidate::read(&forms[0], reader)?);
        for older_entry in &forms[1..] {
            let Ok(mut older) = Candidate::read(older_entry, reader) else { continue };
            let model = best.document.model.or(older.document.model);
            let (name, newer) = (best.name(), (entry, &mut best.document.resource));
            if variants::prefers_older(name, newer, (older_entry, &mut older.document.resource), reader) {
                (entry, best) = (older_entry, older);
            }
            best.document.model = model;
        }
        Ok(Candidate { variants: forms.into_iter().map(|entry| entry.path).collect(), ..best })
    }

    pub fn name(&self) -> Name {
        self.document.name.unwrap_or_else(|| Name::nearest(&read::stem(&self.path)))
    }

    pub fn program(&self) -> Option<&Program> {
        if let Resource::Prg(program) = &self.document.resource { Some(program) } else { None }
    }

    /// Whether its text holds the other's name as a string, as `EXEC "GAME"` does.
    fn mentions(&self, other: &Candidate) -> bool {
        let mut names = [other.name(), Name::nearest(&read::stem(&other.path))].to_vec();
        // An image's file name is ignored, because a QR sheet may be named after none of its programs.
        names.truncate(if other.document.form == Form::Image { 1 } else { 2 });
        names.retain(|&name| name != self.name() && other.name() != self.name());
        let mut strings = self.program().into_iter().flat_map(strings);
        strings.any(|text| {
            Name::new(text.strip_prefix(b"PRG:").unwrap_or(text)).is_some_and(|n| names.contains(&n))
        })
    }
}

/// One of the programs in a folder or on a sheet: `GAME`, or `GAME-` and the start of its hash if two share a name.
#[derive(Clone, Copy)]
pub struct Pick {
    pub name: Name,
    pub hash: Option<u32>,
}

impl Pick {
    pub fn exactly(name: Name, [a, b, c, d, ..]: [u8; 16]) -> Pick {
        Pick { name, hash: Some(u32::from_be_bytes([a, b, c, d])) }
    }

    pub fn parse(text: &str) -> Option<Pick> {
        let (name, hash) = match text.split_once('-') {
            Some((name, hash)) => (name, Some(u32::from_str_radix(hash, 16).ok()?)),
            None => (text, None),
        };
        Some(Pick { name: Name::new(name.as_bytes())?, hash })
    }

    fn fits(self, candidate: &Candidate) -> bool {
        let own_hash = || Pick::exactly(self.name, text::content_hash(candidate.program()?)).hash;
        candidate.name() == self.name && (self.hash.is_none() || self.hash == own_hash())
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.name)?;
        self.hash.map_or(Ok(()), |hash| write!(formatter, "-{hash:08x}"))
    }
}

/// The program that starts a project.
fn main_program(folder: &mut Folder, pick: Option<Pick>) -> Result<Candidate> {
    let (reader, root) = (folder.reader().clone(), folder.root.clone());
    let files_that = |folder: &Folder, is_wanted: &dyn Fn(&Entry) -> bool| {
        let mut files: Vec<Entry> =
            folder.index.entries().filter(|entry| is_wanted(entry)).cloned().collect();
        files.compact_sort_by_key(|entry| (entry.depth(), entry.rank()));
        files
    };
    if let Some(pick) = pick {
        let may_be_program = |entry: &Entry| entry.is_program() || entry.may_be_listing();
        let files = files_that(folder, &|entry| may_be_program(entry) && entry.name() == pick.name);
        let newest =
            files.first().filter(|_| pick.hash.is_none()).map(|_| Candidate::newest(&files, &reader));
        let each = files.iter().take(MOST_READ).map(|entry| Candidate::read(entry, &reader));
        return newest.unwrap_or_else(|| choose(each, Some(pick), &root, &reader));
    }
    let mut files = files_that(folder, &Entry::is_program);
    if files.is_empty() {
        folder.sheets.be_thorough();
        folder.read_sheets();
        let is_program = |set: &crate::files::qr::Set| set.identify().0.is_none_or(|kind| kind == Kind::Prg);
        if !folder.sheets.sets().iter().any(is_program) {
            files = unnamed_listings(files_that(folder, &Entry::may_be_listing), &reader);
        }
        if files.is_empty() && !folder.sheets.sets().is_empty() {
            let sets: Vec<usize> = (0..folder.sheets.sets().len()).collect();
            return among_sets(folder, &sets, None, &root);
        }
        if files.is_empty() {
            return Err(why_no_program(folder));
        }
    }
    // Only the files in the shallowest level of folders are considered.
    let top = files.first().map(Entry::depth);
    let mut names = BTreeSet::new();
    let firsts: Vec<&Entry> =
        files.iter().filter(|entry| Some(entry.depth()) == top && names.insert(entry.name())).collect();
    // If a program has a likely name, only that one is read. If it cannot be read, no other is started
    // instead.
    match likely_names(&root, &reader).into_iter().find(|name| names.contains(name)) {
        Some(name) => names = [name].into(),
        None if firsts.len() > MOST_RELATED => {
            return Err(several(&root, firsts.iter().map(|entry| (entry.name(), entry.path.clone()))));
        }
        None => {}
    }
    let programs = names.iter().map(|&name| {
        let named = Vec::from_iter(files.iter().filter(|entry| entry.name() == name).cloned());
        Candidate::newest(&named, &reader)
    });
    choose(programs, None, &root, &reader)
}

/// The error for a folder with no program. It names an unreadable or foreign file, if there is one, since the
/// user may have mistaken that for a program.
fn why_no_program(folder: &Folder) -> Message {
    let unknown = || folder.index.entries().filter(|entry| entry.form == Form::Listing).take(MOST_READ);
    let head = |entry: &Entry| folder.reader().files().read_part(&entry.path, 0, SAMPLE).context(&entry.path);
    if let Some(unreadable) = unknown().find_map(|entry| head(entry).err()) {
        return unreadable;
    }
    let foreign = |entry: &Entry| Some(Foreign::of(&head(entry).ok()?)?.message().about(&entry.path));
    let nothing = message!("folder-has-no-program").about(&folder.root);
    let count = folder.sheets.passed_over;
    let passed_over = (count > 0).then(|| message!("scan-passed-over", count));
    Message::lines([nothing].into_iter().chain(unknown().find_map(foreign)).chain(passed_over))
}

/// Of files without a listing's extension, returns those that look like BASIC. If none does, returns the
/// `.txt` files that may be faulty listings, so that their errors are reported.
fn unnamed_listings(mut files: Vec<Entry>, reader: &Reader) -> Vec<Entry> {
    let basic: Vec<Entry> = files.iter().filter(|entry| is_unnamed_listing(entry, reader)).cloned().collect();
    files.retain(|entry| {
        let bytes = || reader.files().read_part(&entry.path, 0, SAMPLE).unwrap_or_default();
        read::has_extension(&entry.path, &["txt"])
            && entry.metadata.size > 0
            && text::is_listing(&bytes(), reader.options().encoding)
    });
    if basic.is_empty() { files } else { basic }
}

/// Whether a text file looks like BASIC. One that needs `--encoding` counts too, so that the user is told
/// about that option.
pub fn is_unnamed_listing(entry: &Entry, reader: &Reader) -> bool {
    let bytes = reader.files().read_part(&entry.path, 0, SAMPLE).unwrap_or_default();
    text::reads_as_basic(&bytes, reader.options().encoding)
}

/// Chooses the program among the QR sets `sets`, which were found in `place`.
pub fn among_sets(
    folder: &mut Folder,
    sets: &[usize],
    pick: Option<Pick>,
    place: &Path,
) -> Result<Candidate> {
    let mut programs = Vec::new();
    let mut others = Vec::new();
    for &at in sets {
        folder.complete(at);
        let (set, origin) = folder.sheets.set(at);
        match set.identify() {
            (Some(Kind::Prg) | None, _) => {
                let path = origin.to_owned();
                programs.push(folder.assemble(at).map(|document| Candidate::new(&path, document)));
            }
            _ => others.push(set.description()),
        }
    }
    if programs.is_empty() {
        return Err(message!("codes-have-no-program", others).about(place));
    }
    choose(programs.into_iter(), pick, place, folder.reader())
}

/// Chooses a program, in this order: the one that `pick` names; the one named `MAIN` or after its folder; the
/// only one that no other program starts.
fn choose(
    found: impl Iterator<Item = Result<Candidate>>,
    pick: Option<Pick>,
    place: &Path,
    reader: &Reader,
) -> Result<Candidate> {
    let (mut programs, mut names, mut errors) = (Vec::<Candidate>::new(), BTreeSet::new(), Vec::new());
    for candidate in found {
        match candidate {
            Ok(candidate) if pick.is_some_and(|pick| pick.fits(&candidate)) => return Ok(candidate),
            Ok(candidate) if pick.is_none() && names.insert(candidate.name()) => programs.push(candidate),
            Ok(_) => {}
            Err(error) => errors.push(error),
        }
    }
    if programs.is_empty() {
        let absent =
            message!("program-not-here", name = pick.map(|pick| pick.to_string()).unwrap_or_default());
        return Err(errors.into_iter().next().unwrap_or_else(|| absent.about(place)));
    }
    errors.into_iter().for_each(|error| reader.note(error));
    let named = |name: Name| programs.iter().position(|program| program.name() == name);
    let only_starter = || {
        let is_started = |program| programs.iter().any(|other| other.mentions(program));
        let mut starters = (0..programs.len()).filter(|&at| !is_started(&programs[at]));
        (programs.len() <= MOST_RELATED)
            .then(|| starters.next().filter(|_| starters.next().is_none()))
            .flatten()
    };
    if let Some(at) = likely_names(place, reader).into_iter().find_map(named).or_else(only_starter) {
        return Ok(programs.swap_remove(at));
    }
    let choice = |program: &Candidate| {
        let name = program.name();
        let is_shared = programs.iter().filter(|other| other.path == program.path).nth(1).is_some();
        (name, if is_shared { program.path.join(name.as_str()) } else { program.path.clone() })
    };
    Err(several(place, programs.iter().map(choice)))
}

/// The likely names of a main program: `MAIN`, the name of `place`, and the name of the zip that contains it.
fn likely_names(place: &Path, reader: &Reader) -> [Name; 3] {
    let own_name = |place| Name::nearest(&read::stem(&reader.files().real_path(place).unwrap_or_default()));
    [Name::nearest("MAIN"), own_name(place), own_name(reader.outermost(place))]
}

/// The error that asks the user to choose. It has a line for each program, with the path that opens it.
fn several(place: &Path, programs: impl Iterator<Item = (Name, PathBuf)>) -> Message {
    let lines = programs.map(|(name, path)| message!("program-choice", name = format!("  {name:8}"), path));
    Message::lines([message!("several-programs", path = place)].into_iter().chain(lines))
}
