//! Finds every program below a folder, once each: in folders, in zips and as QR sets. Nothing is written.

mod image_queue;
mod surroundings;
#[cfg(test)]
mod tests;
pub mod title;

use super::folder::{Entry, Folder};
use super::game::{self, Game};
use super::read;
use super::start::{self, Pick};
use super::text::content_hash;
use super::{Options, Reader, earlier, package_folder};
use crate::files::{Form, Name, Program, Resource};
use crate::value::CompactSort;
use image_queue::ImageQueue;
use md5::{Digest, Md5};
use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use surroundings::Project;

/// A search ends after this many files and folders.
const MOST_ENTRIES: usize = 200_000;
/// A search ends after reading this many bytes of programs and images.
const MOST_BYTES: u64 = 1 << 30;
/// A search ends after scanning this many pixels of images that hold no QR code.
const MOST_WASTED_PIXELS: u64 = 1_000_000_000;
/// How many files and folders one step looks at.
const ENTRIES_PER_STEP: usize = 64;
/// How many bytes of programs one step reads.
const BYTES_PER_STEP: u64 = 1 << 20;
/// The fixed cost of each file, in bytes, which is counted on top of its size.
const LEAST_BYTES: u64 = 4 << 10;
/// Folders that sort a project's files by form. Their programs are shown in the folder above.
const SORTING_FOLDERS: [&str; 5] = ["ptc", "raw", "prg", "qr", "src"];

/// A program that the search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub name: Name,
    /// The title in the program's opening comment, if there seems to be one.
    pub title: Option<String>,
    /// The folder or zip that the program is listed under. This path begins with the search's root.
    pub folder: PathBuf,
    /// A hash of the game's content, which does not depend on its form or name.
    pub hash: [u8; 16],
    /// A path that [`open`](super::open) resolves to exactly this program.
    pub path: PathBuf,
}

/// An incremental search, which the caller advances with [`Search::step`]. Folders come first, then zips,
/// then images, which are slow to read.
pub struct Search {
    reader: Reader,
    folders: VecDeque<Place>,
    zips: VecDeque<Place>,
    /// The folder that is being looked through.
    visit: Option<Visit>,
    /// The folder whose programs are being read.
    pending: Option<PendingFiles>,
    image_queues: VecDeque<ImageQueue>,
    /// The real path of each folder visited so far. This stops a symbolic link from causing a loop.
    visited: BTreeSet<PathBuf>,
    hashes: BTreeSet<[u8; 16]>,
    /// The names of the files that are shown in each folder.
    names: BTreeSet<(PathBuf, Name)>,
    /// The entries of `names` that are programs in SD files.
    sd_programs: BTreeSet<(PathBuf, Name)>,
    work_done: WorkDone,
}

struct Place {
    path: PathBuf,
    shown_in: PathBuf,
}

struct Visit {
    place: Place,
    /// The paths still to be examined, as a stack: the next one is last.
    waiting: Vec<PathBuf>,
    /// The files that may be programs.
    files: Vec<Entry>,
    images: Vec<Entry>,
}

struct PendingFiles {
    place: Place,
    /// The files that have not been read, the next one last.
    files: Vec<Entry>,
    /// Worked out when the first program is found.
    project: Option<Project>,
    /// The folder that the programs load from. It is opened when a program that may start others is first
    /// found.
    around: Option<Folder>,
}

#[derive(Default)]
struct WorkDone {
    entries: usize,
    bytes: u64,
    wasted_pixels: u64,
}

impl Search {
    /// Creates a search. Nothing is read until the first step.
    pub fn new(folder: &Path, options: Options) -> Search {
        Search {
            reader: Reader::new(&Options { progress: |_| {}, listener: None, ..options }),
            folders: [Place { path: folder.into(), shown_in: folder.into() }].into(),
            zips: VecDeque::new(),
            visit: None,
            pending: None,
            image_queues: VecDeque::new(),
            visited: BTreeSet::new(),
            hashes: BTreeSet::new(),
            names: BTreeSet::new(),
            sd_programs: BTreeSet::new(),
            work_done: WorkDone::default(),
        }
    }

    /// Examines a few files or one image, and returns any new programs. Returns `None` when the search has
    /// ended.
    pub fn step(&mut self) -> Option<Vec<Found>> {
        if self.is_cut_short() {
            return None;
        }
        if let Some(pending) = self.pending.take() {
            return Some(self.read_files(pending));
        }
        if let Some(visit) = self.visit.take() {
            return Some(self.look_through(visit));
        }
        if let Some(place) = self.folders.pop_front().or_else(|| self.zips.pop_front()) {
            return Some(self.begin(place).map_or_else(Vec::new, |visit| self.look_through(visit)));
        }
        let image_queue = self.image_queues.pop_front()?;
        Some(self.read_image(image_queue))
    }

    /// Whether only images are left, each of which may take a second.
    pub fn is_reading_images(&self) -> bool {
        self.visit.is_none() && self.pending.is_none() && self.folders.is_empty() && self.zips.is_empty()
    }

    /// Whether the search has ended at a limit, and so may have missed programs.
    pub fn is_cut_short(&self) -> bool {
        let WorkDone { entries, bytes, wasted_pixels } = self.work_done;
        entries > MOST_ENTRIES || bytes > MOST_BYTES || wasted_pixels > MOST_WASTED_PIXELS
    }

    fn begin(&mut self, Place { path, shown_in }: Place) -> Option<Visit> {
        let (files, path) = (self.reader.files(), self.reader.unwrapped(&path));
        if !self.visited.insert(files.real_path(&path).ok()?) {
            return None;
        }
        let waiting = files.visible_entries(&path).into_iter().rev().collect();
        Some(Visit { place: Place { path, shown_in }, waiting, files: Vec::new(), images: Vec::new() })
    }

    fn look_through(&mut self, mut visit: Visit) -> Vec<Found> {
        for _ in 0..ENTRIES_PER_STEP {
            let Some(path) = visit.waiting.pop() else { return self.finish(visit) };
            self.work_done.entries += 1;
            match self.reader.files().about(&path) {
                Ok(metadata) if metadata.is_zip => {
                    // Opening a zip inside another zip decompresses it, so its size counts as bytes read.
                    self.work_done.bytes +=
                        if self.reader.outermost(&path) == path { 0 } else { metadata.size };
                    self.zips.push_back(Place { shown_in: path.clone(), path });
                }
                Ok(metadata)
                    if metadata.is_folder
                        && !package_folder::is_one(&path)
                        && !path.ends_with(earlier::FOLDER) =>
                {
                    let name = path.file_name().unwrap_or_default();
                    let is_sorting = SORTING_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known));
                    let shown_in = if is_sorting { visit.place.shown_in.clone() } else { path.clone() };
                    self.folders.push_back(Place { path, shown_in });
                }
                Ok(metadata) if metadata.is_file() => {
                    let entry = Entry::read(path, metadata, &self.reader);
                    if entry.form == Form::Image {
                        visit.images.push(entry);
                    } else if entry.is_program() || entry.may_be_listing() {
                        visit.files.push(entry);
                    } else {
                        self.names.insert((visit.place.shown_in.clone(), entry.name()));
                    }
                }
                _ => {}
            }
        }
        self.visit = Some(visit);
        Vec::new()
    }

    /// Ends a visit: queues the folder's images for later, and starts to read the files that may be programs.
    fn finish(&mut self, Visit { place, mut files, images, .. }: Visit) -> Vec<Found> {
        self.image_queues
            .extend((!images.is_empty()).then(|| ImageQueue::new(&place.shown_in, images, &self.reader)));
        // In a folder with known programs, a file such as `GAME.bak` is skipped as a copy. In one without, a
        // file such as `GAME.sb` may be the program.
        if files.iter().any(Entry::is_program) {
            files.retain(|entry| entry.is_program() || read::has_extension(&entry.path, &["txt"]));
        }
        files.compact_sort_by_key(|entry| Reverse(entry.rank()));
        self.read_files(PendingFiles { place, files, project: None, around: None })
    }

    fn read_files(
        &mut self,
        PendingFiles { place, mut files, mut project, mut around }: PendingFiles,
    ) -> Vec<Found> {
        let (mut found, until) = (Vec::new(), self.work_done.bytes + BYTES_PER_STEP);
        while self.work_done.bytes < until
            && let Some(entry) = files.pop()
        {
            self.work_done.bytes += LEAST_BYTES;
            let Some(program) = self.program_in(&entry) else { continue };
            let named = (place.shown_in.clone(), entry.name());
            // In an archive, `raw/PRG/GAME` is a duplicate of `ptc/GAME.PTC`, even if a tool has changed a
            // few bytes.
            let is_copy =
                entry.form == Form::Raw && place.path != place.shown_in && self.sd_programs.contains(&named);
            self.sd_programs.extend((entry.form == Form::Sd).then(|| named.clone()));
            self.names.insert(named);
            let whole = self.hash_with_started(&entry, &program, &mut around);
            if let Some(mut new) =
                self.list(entry.name(), &program, whole, &place.shown_in, &entry.path).filter(|_| !is_copy)
            {
                let project = project.get_or_insert_with(|| Project::around(&place, &self.reader));
                new.path = project.path_for(&new, &program).unwrap_or(new.path);
                found.push(new);
            }
        }
        self.pending = (!files.is_empty()).then_some(PendingFiles { place, files, project, around });
        found
    }

    /// A hash that also covers the programs that this one starts, to tell apart games with the same first
    /// program. `None` if it starts no other program.
    fn hash_with_started(
        &self,
        entry: &Entry,
        program: &Program,
        around: &mut Option<Folder>,
    ) -> Option<[u8; 16]> {
        program.text.windows(4).find(|word| word.eq_ignore_ascii_case(b"EXEC"))?;
        let folder = around.get_or_insert_with(|| start::around(&entry.path, &self.reader));
        let game = Game::gather(entry.name(), program, game::Place::new(None, entry.name()), folder);
        game.programs().nth(1).map(|_| Md5::digest(&game.version).into())
    }

    fn program_in(&mut self, entry: &Entry) -> Option<Program> {
        entry.form.check_size(entry.metadata.size).ok()?;
        if !entry.is_program() && !start::is_unnamed_listing(entry, &self.reader) {
            return None;
        }
        self.work_done.bytes += entry.metadata.size;
        match self.reader.document(&entry.path).map(|document| document.resource) {
            Ok(Resource::Prg(program)) => Some(program).filter(|program| !program.text.is_empty()),
            // A listing in another encoding is listed too. The error on opening it tells the user what to do.
            Err(_) if entry.form == Form::Listing && start::is_unnamed_listing(entry, &self.reader) => {
                Some(Program { text: self.reader.bytes(&entry.path).ok()?, package: Vec::new() })
            }
            _ => None,
        }
    }

    /// Reads the next image in a queue, and returns the programs whose QR sets it completes.
    fn read_image(&mut self, mut image_queue: ImageQueue) -> Vec<Found> {
        let shown_in = image_queue.shown_in.clone();
        let is_copy = |name| self.names.contains(&(shown_in.clone(), name));
        let Some(next) = image_queue.next(is_copy) else {
            self.image_queues.extend(image_queue.deferred());
            return Vec::new();
        };
        let programs = image_queue.read(next, &mut self.work_done);
        let mut found = Vec::new();
        for (candidate, shares_image) in programs {
            let Some(program) = candidate.program() else { continue };
            if let Some(mut new) =
                self.list(candidate.name(), program, None, &image_queue.shown_in, &candidate.path)
            {
                if shares_image {
                    new.path.push(Pick::exactly(new.name, new.hash).to_string());
                }
                found.push(new);
            }
        }
        self.image_queues.push_front(image_queue);
        found
    }

    /// Makes the entry for a program, or returns `None` if the same program has been listed already.
    fn list(
        &mut self,
        name: Name,
        program: &Program,
        whole: Option<[u8; 16]>,
        folder: &Path,
        path: &Path,
    ) -> Option<Found> {
        let own = content_hash(program);
        let hash = whole.unwrap_or(own);
        let is_new = self.hashes.insert(hash);
        // Record the program's own hash too, so that a copy without the programs that it starts (such as a QR
        // sheet of it alone) is not listed as another game.
        self.hashes.insert(own);
        let title = || title::of(program, name);
        is_new.then(|| Found { name, title: title(), folder: folder.into(), hash, path: path.into() })
    }
}

/// Whether `petit PATH` shows a library: the path is a folder or a zip, and holds several programs, or the QR
/// codes of one that lie too deep to be run as a project.
pub fn is_library(path: &Path, options: &Options) -> bool {
    /// How many pixels of images without codes may be scanned before we give up and answer.
    const MOST_WASTED_PIXELS: u64 = 16_000_000;
    if !options.files.is_folder(path) {
        return false;
    }
    let (mut search, mut found) = (Search::new(path, options.clone()), Vec::new());
    let mut from_files = 0;
    while found.len() < 2 {
        let is_reading_images = search.is_reading_images();
        if is_reading_images
            && search.image_queues.front().is_some_and(|image_queue| image_queue.has_only_copies)
        {
            break;
        }
        if search.work_done.wasted_pixels > MOST_WASTED_PIXELS {
            // If nothing has been found yet, show the library, which continues the search.
            return found.is_empty();
        }
        let Some(new) = search.step() else { break };
        from_files += if is_reading_images { 0 } else { new.len() };
        found.extend(new);
    }
    match &found[..] {
        [] => search.is_cut_short(),
        [_] if from_files == 1 => super::open(path, search.reader.options()).is_err(),
        [only] => {
            only.path.components().count()
                > search.reader.unwrapped(path).components().count() + start::DEPTH + 1
        }
        _ => true,
    }
}
