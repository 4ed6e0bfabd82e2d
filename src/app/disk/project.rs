//! A folder as a project: the subfolders that belong to it, and which of its programs starts it.

use super::folder::{Entry, Folder, Index, visible_entries};
use super::read::{self, Document, shown};
use crate::files::{Form, Kind, Name, Resource};
use anyhow::{Result, bail};
use encoding_rs::Encoding;
use std::fs;
use std::path::{Path, PathBuf};

/// How far down a project's files may lie, as in `raw/PRG/GAME`.
const DEPTH: usize = 2;
/// The most subfolders that are looked into.
const MOST_SUBFOLDERS: usize = 64;

/// The files in a folder that are plainly programs, in order. Images are not looked into.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    paths_in(folder, is_program)
}

/// The images in a folder, in order.
pub fn images_in(folder: &Path) -> Vec<PathBuf> {
    paths_in(folder, |entry| entry.form == Form::Image)
}

/// The files in a folder that may be Petit Computer's, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    paths_in(folder, |entry| entry.form != Form::Listing || entry.is_named_listing())
}

fn paths_in(folder: &Path, is_wanted: fn(&Entry) -> bool) -> Vec<PathBuf> {
    let mut index = Index::new(vec![folder.to_owned()]);
    index.refresh();
    index.entries().filter(|entry| is_wanted(entry)).map(|entry| entry.path.clone()).collect()
}

fn is_program(entry: &Entry) -> bool {
    entry.kind == Some(Kind::Prg) || entry.is_named_listing()
}

/// A project's files: those of the folder and its subfolders, apart from its saves.
pub fn folder(root: &Path, encoding: Option<&'static Encoding>) -> Folder {
    let (mut subfolders, mut level) = (Vec::new(), vec![root.to_owned()]);
    for _ in 0..DEPTH {
        let below = level.iter().flat_map(|folder| visible_entries(folder));
        let belonging = below.filter(|path| !path.ends_with("saves") && path.is_dir());
        level = belonging.take(MOST_SUBFOLDERS - subfolders.len()).collect();
        subfolders.extend_from_slice(&level);
    }
    Folder::spanning(root, subfolders, encoding)
}

/// The files around a program's file. Where files are sorted by type, `PRG/GAME` also sees `GRP/MAP`.
pub fn around(file: &Path, encoding: Option<&'static Encoding>) -> Folder {
    let root = read::folder_of(file);
    let is_sorted = fs::canonicalize(root).is_ok_and(|real| real.ends_with(Kind::Prg.letters()));
    let others = Kind::ALL.iter().filter(|&&kind| is_sorted && kind != Kind::Prg);
    Folder::spanning(root, others.map(|kind| root.join("..").join(kind.letters())).collect(), encoding)
}

/// A program, and the file that it came from.
pub struct Candidate {
    pub path: PathBuf,
    pub document: Document,
}

impl Candidate {
    pub fn name(&self) -> Name {
        self.document.name.unwrap_or_else(|| Name::nearest(&read::stem(&self.path)))
    }

    /// Whether its text holds the other's name as a string, as `EXEC "GAME"` does.
    fn mentions(&self, other: &Candidate) -> bool {
        let Resource::Prg(program) = &self.document.resource else { return false };
        let mut names = [other.name(), Name::nearest(&read::stem(&other.path))].to_vec();
        names.retain(|&name| name != self.name());
        let mut strings =
            program.lines().flat_map(|line| line.split(|&code| code == b'"').skip(1).step_by(2));
        strings.any(|text| {
            Name::new(text.strip_prefix(b"PRG:").unwrap_or(text)).is_some_and(|n| names.contains(&n))
        })
    }
}

/// The program that starts a project.
pub fn main_program(folder: &mut Folder, encoding: Option<&'static Encoding>) -> Result<Candidate> {
    folder.refresh();
    let mut files: Vec<Entry> = folder.index.entries().filter(|entry| is_program(entry)).cloned().collect();
    if files.is_empty() {
        folder.sheets.be_thorough();
        folder.read_sheets();
        if !folder.sheets.sets().is_empty() {
            let sets: Vec<usize> = (0..folder.sheets.sets().len()).collect();
            let root = folder.root.clone();
            return among_sets(folder, &sets, &root);
        }
        let is_text =
            |entry: &&Entry| entry.path.extension().is_some_and(|found| found.eq_ignore_ascii_case("txt"));
        files = folder
            .index
            .entries()
            .filter(|entry| entry.form < Form::Image)
            .filter(is_text)
            .cloned()
            .collect();
    }
    // The files nearest the top are meant, and of one program in several forms, the SD file.
    let depth = |entry: &Entry| entry.path.components().count();
    let top = files.iter().map(depth).min();
    files.retain(|entry| Some(depth(entry)) == top);
    files.sort_by_key(|entry| entry.form);
    let read = |entry: Entry| match read::contents(&entry.path, encoding)? {
        read::Contents::Document(document) => Ok(Candidate { path: entry.path, document }),
        read::Contents::Image(_) => bail!("{} changed while it was being read", shown(&entry.path)),
    };
    choose(files.into_iter().map(read), &folder.root)
}

/// The program among some QR sets, which were found in `place`.
pub fn among_sets(folder: &mut Folder, sets: &[usize], place: &Path) -> Result<Candidate> {
    let mut programs = Vec::new();
    let mut others = Vec::new();
    for &at in sets {
        folder.complete(at);
        let (set, origin) = folder.sheets.set(at);
        match set.identify() {
            (Some(Kind::Prg) | None, _) => {
                let path = origin.to_owned();
                programs.push(folder.assemble(at).map(|document| Candidate { path, document }));
            }
            _ => others.push(set.to_string()),
        }
    }
    if programs.is_empty() {
        bail!("{}: there is no program here, only {}", shown(place), others.join(", "));
    }
    choose(programs.into_iter(), place)
}

/// The only program; or the one named `MAIN` or as its folder is; or the only one that starts the others.
fn choose(found: impl Iterator<Item = Result<Candidate>>, place: &Path) -> Result<Candidate> {
    /// Among more programs than this, none is looked for that starts the others.
    const MOST_RELATED: usize = 32;
    let (mut programs, mut errors) = (Vec::<Candidate>::new(), Vec::new());
    for candidate in found {
        match candidate {
            Ok(candidate) if programs.iter().any(|other| other.name() == candidate.name()) => {}
            Ok(candidate) => programs.push(candidate),
            Err(error) => errors.push(error),
        }
    }
    if programs.is_empty() {
        return Err(errors.into_iter().next().unwrap_or_else(|| {
            anyhow::anyhow!(
                "{}: this folder holds no program as an SD file, a listing or QR codes",
                shown(place)
            )
        }));
    }
    for error in errors {
        crate::desktop::terminal::report(format_args!("petit: {error:#}"));
    }
    let own_name = Name::nearest(&read::stem(&fs::canonicalize(place).unwrap_or_default()));
    let named = |name: Name| programs.iter().position(|program| program.name() == name);
    let only_starter = || {
        let is_started = |program| programs.iter().any(|other| other.mentions(program));
        let mut starters = (0..programs.len()).filter(|&at| !is_started(&programs[at]));
        (programs.len() <= MOST_RELATED)
            .then(|| starters.next().filter(|_| starters.next().is_none()))
            .flatten()
    };
    match named(Name::nearest("MAIN")).or_else(|| named(own_name)).or_else(only_starter) {
        Some(at) => Ok(programs.swap_remove(at)),
        None => {
            let lines =
                programs.iter().map(|program| format!("\n  {:8}  {}", program.name(), shown(&program.path)));
            bail!(
                "{} holds several programs; name the file of one:{}",
                shown(place),
                String::from_iter(lines)
            )
        }
    }
}
