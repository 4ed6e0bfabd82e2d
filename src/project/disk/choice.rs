//! Decides whether LOAD takes a saved file or a supplied one, when both have the same name.

use super::Disk;
use crate::files::{Form, Kind, Name, ResourceSlot};
use crate::message::{Note, message};
use crate::project::folder::{Entry, Loaded, Origin};
use crate::project::game::{self, ContentHash};
use crate::project::saves::{Ownership, SaveContext, SaveFolder};
use crate::value::CompactSort;
use std::cmp::Reverse;

/// A file in one of the save folders.
struct Save {
    store: usize,
    entry: Entry,
    ownership: Ownership,
}

impl Disk {
    /// Finds a file among the saves or the supplied files, whichever takes priority.
    pub(super) fn saved_or_given(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        if self.is_replaying {
            return self.given(slot, name);
        }
        let saves = self.saves_in_order(slot.kind(), name);
        let is_spare =
            |save: &&Save| matches!(save.ownership, Ownership::Strangers | Ownership::Private { .. });
        for save in saves.iter().filter(|save| !is_spare(save)) {
            let Some(saved) = self.load_save(save, &saves, slot, name) else {
                // Do not fall back to an older file when a save is damaged.
                if self.stores().nth(save.store)?.folder.refusal(slot.kind(), name).is_some() {
                    return None;
                }
                continue;
            };
            return Some(self.changed_since(save, &saved, slot, name).unwrap_or(saved));
        }
        let in_codes = self.saves.as_mut().and_then(|saves| saves.folder.find_in_codes(slot, name));
        if let Some(found) =
            in_codes.map(|found| Loaded { origin: Origin::Saves, ..found }).or_else(|| self.given(slot, name))
        {
            return Some(found);
        }
        saves.iter().filter(is_spare).find_map(|save| match &save.ownership {
            Ownership::Private { owner } => {
                self.reader.tell(Note::Detail(message!(
                    "save-of-another-game",
                    path = save.entry.path,
                    owner
                )));
                None
            }
            _ => self
                .load_save(save, &[], slot, name)
                .map(|found| Loaded { origin: Origin::OthersSaves, ..found }),
        })
    }

    /// The hash of the user's own file that a save of this name would hide.
    pub(super) fn hidden_by(&mut self, kind: Kind, name: Name) -> Option<ContentHash> {
        let mut newest = self.folders.iter_mut().filter_map(|folder| folder.newest(kind, name));
        newest.next().and_then(|entry| self.reader.bytes(&entry.path).ok()).map(|bytes| game::sum(&bytes))
    }

    /// The game that is loading or saving, if the save folder keeps games apart.
    pub(super) fn player_for_saving(&mut self) -> Option<SaveContext> {
        self.saves.as_ref().is_some_and(SaveFolder::keeps_games_apart).then(|| self.player())
    }

    pub(super) fn stores(&mut self) -> impl Iterator<Item = &mut SaveFolder> {
        self.saves.iter_mut().chain(&mut self.zipped_saves).chain(&mut self.data_saves)
    }

    /// Finds a supplied file: one packed with the program, or in one of the folders that it loads from.
    fn given(&mut self, slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let packed = self.packed.find(slot, name);
        (packed.map(|resource| Loaded { origin: Origin::Package, ..Loaded::new(resource, &[]) }))
            .or_else(|| self.folders.iter_mut().find_map(|folder| folder.find(slot, name)))
    }

    fn saves_in_order(&mut self, kind: Kind, name: Name) -> Vec<Save> {
        let found = Vec::from_iter(self.stores().map(|store| store.candidates(kind, name)));
        let player =
            found.iter().any(|entries| !entries.is_empty()).then(|| self.player_for_saving()).flatten();
        let (data_store, mut saves) = (self.data_saves.as_ref().map(|_| found.len() - 1), Vec::new());
        for ((store, folder), entries) in self.stores().enumerate().zip(found) {
            for entry in entries {
                let ownership = match folder.ownership(&entry.path, kind, name, player.as_ref()) {
                    // Skip an unclaimed file in the data folder: nothing links it to this game.
                    Ownership::Unclaimed if Some(store) == data_store => continue,
                    ownership => ownership,
                };
                saves.push(Save { store, entry, ownership });
            }
        }
        let Some(player) = player else { return saves };
        saves.compact_sort_by_key(|save| {
            // A game prefers its own save to a neighbour's. The prompt and the built-in tools take the
            // newest.
            let is_second_choice = save.ownership == Ownership::Neighbours && !player.current.is_built_in();
            let is_stray_copy = save.ownership == Ownership::Unclaimed && save.entry.is_copy();
            (
                save.entry.metadata.is_in_zip(),
                is_second_choice,
                is_stray_copy,
                Reverse(save.entry.metadata.time()),
            )
        });
        saves
    }

    /// Loads a save. In a save folder that the user has named, the file is chosen from `all` by the usual
    /// rules for a folder.
    fn load_save(&mut self, save: &Save, all: &[Save], slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let store = self.stores().nth(save.store)?;
        let rivals = if store.keeps_games_apart() { std::slice::from_ref(save) } else { all };
        store.load(&Vec::from_iter(rivals.iter().map(|save| save.entry.clone())), slot, name)
    }

    /// The user's own file, if it has been made or changed since the save was.
    fn changed_since(
        &mut self,
        save: &Save,
        saved: &Loaded,
        slot: ResourceSlot,
        name: Name,
    ) -> Option<Loaded> {
        let kind = slot.kind();
        let newest = self.folders.iter_mut().find_map(|folder| folder.newest(kind, name))?;
        // Copying a folder can give every file a new time, so the time alone must not hide a player's progress.
        let is_changed = newest.metadata.time() > save.entry.metadata.time()
            && match &save.ownership {
                Ownership::Own { hides } => *hides != self.hidden_by(kind, name),
                Ownership::Unclaimed => {
                    matches!(newest.form, Form::Listing | Form::Image)
                        && !self.player().current.may_save(kind, name)
                }
                _ => true,
            };
        let given = is_changed
            .then(|| self.folders.iter_mut().find_map(|folder| folder.find_named(slot, name)))??;
        if given.resource != saved.resource {
            let (taken, other) = (given.sources.first()?, &save.entry.path);
            self.reader.note(message!("file-taken", kind, name, taken, other, is_newer = true));
        }
        Some(given)
    }
}
