//! The storage of a run: the order in which LOAD searches, and what the user is told.

use super::folder::Folder;
use super::read::shown;
use super::saves::SaveFolder;
use super::{Options, Saves, builtin};
use crate::desktop::terminal;
use crate::files::{Kind, MemoryStorage, Name, Resource, Storage};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The most notes that one run prints: a program may try names without end.
const MOST_NOTES: usize = 40;

/// Searches the saves, the program's folder, each further folder, then the built-in files.
#[derive(Debug)]
pub struct Disk {
    /// Absent if saves go to `memory`.
    saves: Option<SaveFolder>,
    memory: MemoryStorage,
    folders: Vec<Folder>,
    /// Unpacked on first use.
    builtin: Option<MemoryStorage>,
    told: BTreeSet<String>,
}

impl Disk {
    /// The storage of the prompt and the built-in programs: the current folder stands in for the program's.
    pub fn for_prompt(options: &Options) -> Result<Disk> {
        let data = dirs::data_dir().map(|data| data.join("petit")).unwrap_or_default();
        Disk::new(Folder::new(Path::new("."), options.encoding), data.join("saves"), None, options)
    }

    /// The storage of a program that was read from `file`, in the folder `home`.
    pub(super) fn for_program(home: Folder, file: &Path, options: &Options) -> Result<Disk> {
        let saves = home.root.join("saves");
        Disk::new(home, saves, fs::canonicalize(file).ok(), options)
    }

    fn new(home: Folder, usual_saves: PathBuf, program: Option<PathBuf>, options: &Options) -> Result<Disk> {
        let mut folders = vec![home];
        for path in &options.paths {
            fs::read_dir(path).with_context(|| format!("--path {}", shown(path)))?;
            let mut folder = Folder::new(path, options.encoding);
            folder.sheets.be_thorough();
            folders.push(folder);
        }
        let saves = match &options.saves {
            Saves::Usual => Some((&usual_saves, false)),
            Saves::Folder(chosen) => {
                ensure!(chosen.is_dir() || !chosen.exists(), "--save-dir {}: not a folder", shown(chosen));
                Some((chosen, true))
            }
            Saves::Memory => None,
        };
        let saves = saves.map(|(root, is_chosen)| SaveFolder {
            folder: Folder::new(root, options.encoding),
            is_chosen,
            program,
        });
        Ok(Disk { saves, memory: MemoryStorage::default(), folders, builtin: None, told: BTreeSet::new() })
    }

    /// As [`Storage::load`], but with no word about a file that is simply absent.
    pub fn find(&mut self, kind: Kind, name: Name) -> Option<Resource> {
        let mut notes = Vec::new();
        let found = (self.memory.load(kind, name))
            .or_else(|| self.all_folders().find_map(|folder| folder.find(kind, name, &mut notes)))
            .or_else(|| self.builtin().load(kind, name));
        for note in notes {
            self.tell(note);
        }
        found
    }

    fn all_folders(&mut self) -> impl Iterator<Item = &mut Folder> {
        self.saves.iter_mut().map(|saves| &mut saves.folder).chain(&mut self.folders)
    }

    fn builtin(&mut self) -> &mut MemoryStorage {
        self.builtin.get_or_insert_with(builtin::files)
    }

    fn tell_missing(&mut self, kind: Kind, name: Name) {
        let places: Vec<String> = self.all_folders().map(|folder| shown(&folder.root.join(""))).collect();
        let places = places.join(", ");
        let unread = match self.all_folders().map(|folder| folder.sheets.passed_over).sum() {
            0_usize => String::new(),
            count => format!(" ({count} images were not searched for QR codes; name a sheet {name}.png)"),
        };
        self.tell(format!(
            "no file {kind}:{name} to load in {places}; the program goes on without it{unread}"
        ));
    }

    /// Reports a note, once.
    fn tell(&mut self, note: String) {
        if self.told.len() < MOST_NOTES && !self.told.contains(&note) {
            terminal::report(format_args!("petit: {note}"));
            self.told.insert(note);
            if self.told.len() == MOST_NOTES {
                terminal::report("petit: further notes about files are not shown");
            }
        }
    }

    /// Whether a change was made. If it failed, the user hears why.
    fn outcome(&mut self, verb: &str, kind: Kind, name: Name, result: Result<bool>) -> bool {
        result.unwrap_or_else(|error| {
            self.tell(format!("cannot {verb} {kind}:{name}: {error:#}"));
            false
        })
    }
}

impl Storage for Disk {
    fn load(&mut self, kind: Kind, name: Name) -> Option<Resource> {
        let found = self.find(kind, name);
        if found.is_none() {
            self.tell_missing(kind, name);
        }
        found
    }

    fn save(&mut self, name: Name, resource: &Resource) -> bool {
        let result = match &mut self.saves {
            Some(saves) => saves.save(name, resource).map(|()| true),
            None => (self.memory.save(name, resource).then_some(true))
                .context("too many files are held in memory; name a folder with --save-dir"),
        };
        self.outcome("save", resource.kind(), name, result)
    }

    fn delete(&mut self, kind: Kind, name: Name) -> bool {
        let Some(saves) = &mut self.saves else { return self.memory.delete(kind, name) };
        let result = saves.delete(kind, name);
        self.outcome("delete", kind, name, result)
    }

    fn rename(&mut self, kind: Kind, from: Name, to: Name) -> bool {
        let Some(saves) = &mut self.saves else { return self.memory.rename(kind, from, to) };
        let result = saves.rename(kind, from, to);
        self.outcome("rename", kind, from, result)
    }

    fn list(&mut self) -> Vec<(Kind, Name)> {
        let mut files = BTreeSet::from_iter(self.memory.list());
        files.extend(self.builtin().list());
        for folder in self.all_folders() {
            folder.read_sheets();
            files.extend(folder.list());
        }
        files.into_iter().collect()
    }
}
