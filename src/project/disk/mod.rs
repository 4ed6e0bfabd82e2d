//! The storage that a running program uses: the order in which LOAD searches, and the notes given to the
//! user.

mod choice;
mod playing;
mod replaying;
mod sheet_groups;

pub use replaying::SaveUse;

use super::folder::{Folder, Loaded, Origin};
use super::mailbox::Mailbox;
#[cfg(not(target_arch = "wasm32"))]
use super::needs::Needs;
use super::packed::{Packed, without_packed_files};
use super::read::folder_of;
use super::saves::{SaveContext, SaveFolder};
use super::start::{Candidate, SAVES};
use super::{Options, Reader, Saves, builtin, package_folder, text};
use crate::analysis::Availability;
use crate::files::{
    Area, Kind, MemoryStorage, Name, Program, Progress, Resource, ResourceSlot, Side, Storage, TransferStep,
};
use crate::message::{Context, Message, Note, Result, ensure, message};
use playing::Started;
use sheet_groups::SheetGroup;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A program's storage. LOAD searches the saves, the packed files, the program's folder, each further folder,
/// and then the built-in files.
pub struct Disk {
    reader: Reader,
    /// Absent if saves go to `memory`.
    saves: Option<SaveFolder>,
    /// The saves that were zipped with the program. They are used until the program saves newer ones.
    zipped_saves: Option<SaveFolder>,
    /// The save folder of the prompt and the built-in tools. Absent if that is the same folder as `saves`.
    data_saves: Option<SaveFolder>,
    memory: MemoryStorage,
    mailbox: Mailbox,
    /// What has been saved in `memory` during this run.
    saved_in_memory: BTreeSet<(Kind, Name)>,
    /// The log of saves that have been read or changed. Present only while the run is recorded.
    save_uses: Option<Vec<SaveUse>>,
    is_replaying: bool,
    packed: Packed,
    folders: Vec<Folder>,
    /// The index of each of `folders` that includes the save folder, with the path by which it refers to that
    /// folder.
    holding_saves: Vec<(usize, PathBuf)>,
    /// A cache of the built-in files, each decoded on first use.
    builtin: MemoryStorage,
    opened: Started,
    /// The program most recently loaded or started, if one has replaced `opened`.
    running: Option<Started>,
    /// The program's own file, and each that has been loaded.
    read: BTreeSet<PathBuf>,
    /// The files that hold other forms of those in `read`.
    variants: BTreeSet<PathBuf>,
    /// Whether the program, or one that it has started, fills each of COL0, COL1 and COL2.
    fills_palette: [bool; 3],
    /// The groups of sheets that these programs show in one shared palette.
    sheet_groups: Vec<SheetGroup>,
    /// Whether any of these programs loads a bank of BG tiles.
    loads_tiles: bool,
    /// The types of resource in the program's own package.
    pub(super) in_package: BTreeSet<Kind>,
    /// The files that the program has saved or deleted.
    written: BTreeSet<PathBuf>,
}

impl Disk {
    /// The storage of the prompt and the built-in programs: the current folder stands in for the program's.
    pub fn for_prompt(options: &Options) -> Result<Disk> {
        let home = Folder::new(Path::new("."), &Reader::new(options));
        Disk::new(home, &options.data_folder.join(SAVES), None)
    }

    /// The storage of a program that is in `file`, in the folder `home`.
    pub(super) fn for_program(home: Folder, file: &Path) -> Result<Disk> {
        let reader = home.reader().clone();
        let (own_saves, outermost) = (home.root.join(SAVES), reader.outermost(&home.root));
        let is_zipped = reader.files().about(outermost).is_ok_and(|metadata| metadata.is_zip);
        let saves = if is_zipped { folder_of(outermost).join(SAVES) } else { own_saves.clone() };
        let codes = (0..home.sheets.sets().len()).map(|at| home.sheets.images_of(at));
        let mut read: BTreeSet<PathBuf> =
            codes.filter(|images| images[0] == file).flatten().cloned().collect();
        read.extend(reader.sources(file));
        let mut disk = Disk { read, ..Disk::new(home, &saves, reader.files().real_path(file).ok())? };
        if reader.options().saves == Saves::Usual {
            let store = |root: &Path| SaveFolder::usual(root, None, &reader);
            let data_saves = reader.options().data_folder.join(SAVES);
            disk.zipped_saves = is_zipped.then(|| store(&own_saves));
            let real = |folder: &Path| reader.files().real_path(folder_of(folder)).ok();
            disk.data_saves = (real(&data_saves) != real(&saves)).then(|| store(&data_saves));
        }
        Ok(disk)
    }

    fn new(home: Folder, usual_saves: &Path, program: Option<PathBuf>) -> Result<Disk> {
        let reader = home.reader().clone();
        let mut folders = vec![home];
        for path in &reader.options().paths {
            reader.files().list(path).context(message!("option-with-path", option = "--path", path))?;
            let mut folder = Folder::new(&reader.unwrapped(path), &reader);
            folder.sheets.be_thorough();
            folders.push(folder);
        }
        let saves = match &reader.options().saves {
            Saves::Usual => Some(SaveFolder::usual(usual_saves, program, &reader)),
            Saves::Folder(path) => {
                let is_usable = reader
                    .files()
                    .about(path)
                    .map_or(true, |metadata| metadata.is_folder && !metadata.is_zip);
                ensure!(is_usable, "save-dir-is-no-folder", path);
                Some(SaveFolder::chosen(path, program, &reader))
            }
            Saves::Memory => None,
        };
        let disk = Disk {
            mailbox: Mailbox::new(reader.options()),
            reader,
            saves,
            zipped_saves: None,
            data_saves: None,
            memory: MemoryStorage::default(),
            saved_in_memory: BTreeSet::new(),
            save_uses: None,
            is_replaying: false,
            packed: Packed::default(),
            folders,
            holding_saves: Vec::new(),
            builtin: MemoryStorage::default(),
            opened: Started::prompt(),
            running: None,
            read: BTreeSet::new(),
            variants: BTreeSet::new(),
            written: BTreeSet::new(),
            fills_palette: [false; 3],
            sheet_groups: Vec::new(),
            loads_tiles: false,
            in_package: BTreeSet::new(),
        };
        Ok(disk.with_saves_placed())
    }

    /// Records the program that was opened. `file` is `None` for a built-in program.
    pub(super) fn begin(&mut self, name: Name, program: &Program, file: Option<&Candidate>) {
        self.adopt(program);
        self.in_package = program.package.iter().map(|(_, member)| member.kind()).collect();
        self.variants.extend(file.iter().flat_map(|file| file.variants.iter().cloned()));
        self.opened = Started::new(name, program.clone(), file.map(|file| file.path.clone()));
    }

    /// Works out `holding_saves`.
    fn with_saves_placed(mut self) -> Disk {
        let real = |path: &Path| self.reader.files().real_path(path).ok();
        let Some(saves) = self.saves.as_ref().and_then(|saves| real(&saves.folder.root)) else { return self };
        let spelling = |folder: &Folder| {
            folder.index.folders().find(|part| real(part).as_ref() == Some(&saves)).map(PathBuf::from)
        };
        let numbered = self.folders.iter().enumerate();
        self.holding_saves = numbered.filter_map(|(at, folder)| Some((at, spelling(folder)?))).collect();
        self
    }

    /// Whether LOAD would find a file. A program often still has the LOADs that its author used to fill its
    /// package, so a file counts as found if the package has a member of the same type.
    pub fn availability(&mut self, slot: ResourceSlot, name: Name) -> Availability {
        if self.in_package.contains(&slot.kind()) || self.locate(slot, name).is_some() {
            return Availability::Found;
        }
        self.refusal(slot.kind(), name).map_or(Availability::Missing, Availability::Refused)
    }

    fn refusal(&mut self, kind: Kind, name: Name) -> Option<Message> {
        self.all_folders().find_map(|folder| folder.refusal(kind, name).cloned())
    }

    /// Finds a file, and where it came from. A file that is simply absent is not reported to the user.
    pub(super) fn locate(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let kind = slot.kind();
        let from = |origin| move |resource| Loaded { origin, ..Loaded::new(resource, &[]) };
        if kind == Kind::Scr {
            self.folders.iter_mut().for_each(|folder| _ = folder.maps.insert(name));
        }
        let mut loaded = (self.memory.load(kind, name).map(from(Origin::Saves)))
            .or_else(|| self.saved_or_given(slot, name))
            .or_else(|| self.builtin(kind, name).map(from(Origin::Builtin)))?;
        if let Some(resource) = self.in_shared_colours(&loaded, slot, name) {
            loaded.resource = resource;
        }
        if let Resource::Prg(program) = &loaded.resource {
            self.adopt(program);
        }
        self.read.extend(loaded.sources.iter().cloned());
        self.variants.extend(loaded.variants.iter().cloned());
        Some(loaded)
    }

    /// Records what a program that is about to run has packed, and which sheets, maps and palettes it loads.
    fn adopt(&mut self, program: &Program) {
        self.packed.adopt(program);
        // The latest program's groups go first, as it is the likeliest to be running.
        for group in SheetGroup::all_in(program) {
            self.sheet_groups.retain(|known| *known != group);
            self.sheet_groups.insert(0, group);
        }
        self.loads_tiles |= text::slots_filled(program).any(|slot| slot.area == Area::Bgu);
        let maps = Vec::from_iter(text::maps_loaded(program));
        self.folders.iter_mut().for_each(|folder| folder.maps.extend(&maps));
        for slot in text::slots_filled(program).filter(|slot| slot.area == Area::Col) {
            self.fills_palette[usize::from(slot.number)] = true;
        }
    }

    /// Reports a picture's hint, and suggests the LOADs for its tiles and palette unless the program loads
    /// some itself.
    fn tell_of_picture(&mut self, loaded: &Loaded, slot: ResourceSlot, name: Name) {
        let (number, _) = package_folder::palette_of(slot);
        self.fills_palette[usize::from(number)] |= slot.area == Area::Col;
        let Some(path) = loaded.sources.first() else { return };
        if let Some(hint) = &loaded.hint {
            self.reader.note(hint.clone().about(path));
        }
        if loaded.tile_banks > 0 && !self.loads_tiles {
            let statements =
                Vec::from_iter((0..loaded.tile_banks).map(|bank| format!("LOAD \"BGU{bank}:{name}\"")));
            self.reader.note(message!("picture-needs-tiles", statements).about(path));
        }
        if loaded.needs_palette && !self.fills_palette[usize::from(number)] {
            let side = if slot.side == Some(Side::Lower) { "L" } else { "" };
            let statement = format!("LOAD \"COL{number}{side}:{name}\"");
            self.reader.note(message!("picture-needs-palette", statement).about(path));
        }
    }

    /// The program's own file, and each file found so far. A file inside a zip is given as the zip's path.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.on_disk(self.read.iter())
    }

    /// Like [`Disk::files_read`], plus those files' other forms, and minus the files that the program has
    /// changed itself.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn files_to_watch(&self) -> Vec<PathBuf> {
        self.on_disk(self.read.union(&self.variants).filter(|path| !self.written.contains(*path)))
    }

    /// Like [`Disk::files_read`], after looking for every file that the program's code may load.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn files_needed(&mut self, name: Name, program: &Program) -> Vec<PathBuf> {
        Needs::of(name, program, self);
        self.files_read()
    }

    fn on_disk<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
        let on_disk = BTreeSet::from_iter(paths.map(|path| self.reader.outermost(path)));
        on_disk.into_iter().map(PathBuf::from).collect()
    }

    /// Every name under which some type of file may be found.
    pub(super) fn names(&mut self) -> BTreeSet<Name> {
        let mut names = BTreeSet::from_iter(self.list().into_iter().map(|(_, name)| name));
        for folder in self.all_folders() {
            names.extend(
                folder
                    .index
                    .entries()
                    .flat_map(|entry| {
                        [entry.inner_name, entry.file_name, folder.index.name_of_picture(entry)]
                    })
                    .flatten(),
            );
        }
        names
    }

    /// Takes the queued notes. There are none if the options have a listener.
    pub fn take_notes(&self) -> Vec<Note> {
        self.reader.take_notes()
    }

    /// A warning that lists the files saved only in memory since the last call, which will be lost.
    pub fn loss_of_saves(&mut self) -> Option<Message> {
        const MOST_NAMED: usize = 4;
        let mut kept = std::mem::take(&mut self.saved_in_memory)
            .into_iter()
            .map(|(kind, name)| format!("{kind}:{name}"));
        let (names, more) = (Vec::from_iter(kept.by_ref().take(MOST_NAMED)), kept.count());
        (!names.is_empty()).then(|| message!("saves-discarded", names, more))
    }

    pub fn memory_saves(&self) -> Vec<(Name, Resource)> {
        self.memory.files().map(|(name, resource)| (name, resource.clone())).collect()
    }

    /// Replaces the saves in memory. If there is a save folder too, these hide its files until they are
    /// overwritten or deleted.
    pub fn set_memory_saves(&mut self, saves: Vec<(Name, Resource)>) {
        self.memory = MemoryStorage::default();
        for (name, resource) in saves {
            self.memory.save(name, &resource);
        }
    }

    fn all_folders(&mut self) -> impl Iterator<Item = &mut Folder> {
        self.saves
            .iter_mut()
            .chain(&mut self.zipped_saves)
            .map(|saves| &mut saves.folder)
            .chain(&mut self.folders)
    }

    /// A built-in file, which is made when it is first wanted.
    fn builtin(&mut self, kind: Kind, name: Name) -> Option<Resource> {
        self.builtin
            .load(kind, name)
            .or_else(|| builtin::load(kind, name).inspect(|made| _ = self.builtin.save(name, made)))
    }

    /// Says how many images were not searched for QR codes, if any were not.
    pub(super) fn images_passed_over(&mut self) -> Option<Message> {
        let count: usize = self.all_folders().map(|folder| folder.sheets.passed_over).sum();
        (count > 0).then(|| message!("scan-passed-over", count))
    }

    fn tell_missing(&mut self, kind: Kind, name: Name) {
        // A file that exists but could not be used has been reported already.
        if self.refusal(kind, name).is_some() {
            return;
        }
        let places = Vec::from_iter(self.all_folders().map(|folder| folder.root.join("")));
        let unread: usize = self.all_folders().map(|folder| folder.sheets.passed_over).sum();
        self.reader.tell(Note::Detail(message!("file-missing", kind, name, places, unread)));
    }

    fn write_save(&mut self, name: Name, resource: &Resource) -> bool {
        let kind = resource.kind();
        let failure = message!("cannot-save", kind, name);
        let Some(keeps_games_apart) = self.saves.as_ref().map(SaveFolder::keeps_games_apart) else {
            let has_room = self.memory.save(name, resource);
            self.saved_in_memory.extend(has_room.then_some((kind, name)));
            (!has_room).then(|| self.reader.note(message!("save-memory-is-full").about(failure)));
            return has_room;
        };
        let hides = keeps_games_apart.then(|| self.hidden_by(kind, name)).flatten();
        let is_saved =
            self.change(failure, |saves, player| saves.save(name, resource, player, hides).map(|()| true));
        if self.is_replaying {
            return self.memory.save(name, resource);
        }
        is_saved.then(|| self.memory.delete(kind, name));
        is_saved
    }

    /// Applies `change` to the save folder, if there is one, and returns whether it succeeded. An error is
    /// reported to the user, prefixed with `failure`.
    fn change(
        &mut self,
        failure: Message,
        change: impl FnOnce(&mut SaveFolder, Option<&SaveContext>) -> Result<bool>,
    ) -> bool {
        if !self.may_change_save_folder() {
            return false;
        }
        for (at, _) in &self.holding_saves {
            self.folders[*at].refresh();
        }
        let player = self.player_for_saving();
        let Some(saves) = &mut self.saves else { return false };
        let result = change(saves, player.as_ref());
        // Update each index for just the changed files, so that a folder need not be listed again after every
        // save.
        for path in saves.changed.drain(..) {
            for (at, spelling) in &self.holding_saves {
                self.folders[*at].update(&spelling.join(path.file_name().unwrap_or_default()));
            }
            self.written.insert(path);
        }
        result.unwrap_or_else(|cause| {
            self.reader.note(cause.about(failure));
            false
        })
    }
}

/// The slot to assume for a file when only its type is known.
pub(super) fn usual_slot(kind: Kind) -> ResourceSlot {
    let (area, number) = match kind {
        Kind::Prg => (Area::Prg, 0),
        Kind::Mem => (Area::Mem, 0),
        Kind::Grp => (Area::Grp, 0),
        Kind::Chr => (Area::Bgu, 0),
        Kind::Scr => (Area::Scu, 0),
        Kind::Col => (Area::Col, 2),
    };
    ResourceSlot { area, number, side: None }
}

impl Storage for Disk {
    fn load(&mut self, kind: Kind, name: Name) -> Option<Resource> {
        // APPEND reads a program without starting it.
        let running = self.running.take();
        let loaded = self.load_into(usual_slot(kind), name);
        self.running = running;
        loaded
    }

    fn load_into(&mut self, slot: ResourceSlot, name: Name) -> Option<Resource> {
        let found = self.locate(slot, name);
        self.note_found(slot.kind(), name, found.as_ref());
        let Some(loaded) = found else {
            self.tell_missing(slot.kind(), name);
            return None;
        };
        self.tell_of_picture(&loaded, slot, name);
        self.note_started(name, &loaded);
        Some(match loaded.resource {
            Resource::Prg(program) => Resource::Prg(without_packed_files(program)),
            other => other,
        })
    }

    fn save(&mut self, name: Name, resource: &Resource) -> bool {
        let is_saved = self.write_save(name, resource);
        if is_saved {
            self.note_changed(resource.kind(), name, Some(resource));
        }
        is_saved
    }

    fn delete(&mut self, kind: Kind, name: Name) -> bool {
        let failure = message!("cannot-delete", kind, name);
        self.noting_removal((kind, name), None, |disk| {
            let on_disk = disk.change(failure, |saves, player| saves.delete(kind, name, player));
            disk.memory.delete(kind, name) || on_disk && !disk.is_replaying
        })
    }

    fn rename(&mut self, kind: Kind, from: Name, to: Name) -> bool {
        let failure = message!("cannot-rename", kind, name = from);
        self.noting_removal((kind, from), Some(to), |disk| {
            let on_disk = disk.change(failure, |saves, player| saves.rename(kind, from, to, player));
            disk.memory.rename(kind, from, to) || on_disk && !disk.is_replaying
        })
    }

    fn transfer(&mut self, step: TransferStep) -> Progress {
        match step {
            _ if self.saves.is_none() => Progress::Failed,
            TransferStep::Begin | TransferStep::Cancel => {
                self.mailbox.withdraw();
                self.mailbox.answer(false);
                Progress::Done
            }
            TransferStep::Send(kind, name) => self.mailbox.delivery().unwrap_or_else(|| {
                let sent =
                    self.locate(usual_slot(kind), name).map(|file| self.mailbox.send(name, &file.resource));
                match sent {
                    Some(Ok(())) => return Progress::Waiting,
                    Some(Err(cause)) => self.reader.note(cause),
                    None => self.tell_missing(kind, name),
                }
                Progress::Failed
            }),
            TransferStep::LookFor(kind) => {
                self.mailbox.look_for(kind).map_or(Progress::Waiting, Progress::Offered)
            }
            TransferStep::Accept(name) => {
                let is_saved = self.mailbox.offer().is_some_and(|file| self.save(name, &file));
                self.mailbox.answer(is_saved);
                if is_saved { Progress::Done } else { Progress::Failed }
            }
        }
    }

    fn list(&mut self) -> Vec<(Kind, Name)> {
        let mut files = BTreeSet::from_iter(self.memory.list());
        files.extend(self.packed.list());
        files.extend(builtin::list());
        files.extend(
            self.data_saves
                .iter_mut()
                .flat_map(|saves| saves.folder.list())
                .filter(|(kind, _)| *kind != Kind::Mem),
        );
        for folder in self.all_folders() {
            folder.read_sheets();
            files.extend(folder.list());
        }
        files.into_iter().collect()
    }
}
