//! A game's saved states. A state that is replaced is kept under a new name: `3.state` becomes `3-1.state`,
//! the next `3-2.state`, and so on.

use std::cmp::Reverse;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use super::GameStore;
use crate::app::session::saved::{self, StateSummary};
use crate::message::{Context, Message, Result, message};
use crate::project::read::cannot_write;
use crate::value::CompactSort;

/// How many replaced states are kept for all the numbered slots together. As many unsaved drawings are kept.
const MOST_REPLACED: usize = 20;
/// How many of the most recent earlier autosaves are kept.
const LATEST_PLACES: usize = 4;
/// How many more are kept because they were played longest, so that a few short tries cannot push out a long game.
const LONGEST_PLACES: usize = 2;
/// The autosave is offered for this many of the game's other versions. Numbered slots are offered for all of them.
const VERSIONS_WITH_PLACES: usize = 3;

/// A slot that holds a saved state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StateSlot {
    /// The autosave, which is written during play and when the user leaves the program.
    Left,
    /// The state of a drawing tool that was stopped with unsaved work. It only ever appears among the earlier states.
    Drawing,
    Numbered(u8),
}

impl StateSlot {
    pub fn numbered() -> impl Iterator<Item = StateSlot> {
        (1..=8).map(StateSlot::Numbered)
    }

    pub fn label(self) -> Message {
        match self {
            StateSlot::Left => message!("slot-left"),
            StateSlot::Drawing => message!("slot-drawing"),
            StateSlot::Numbered(number) => message!("slot-numbered", number),
        }
    }

    fn stem(self) -> String {
        match self {
            StateSlot::Left => "left".to_owned(),
            StateSlot::Drawing => "drawing".to_owned(),
            StateSlot::Numbered(number) => number.to_string(),
        }
    }
}

/// A file that holds a state.
#[derive(Clone, Debug)]
pub struct StateFile {
    pub slot: StateSlot,
    pub path: PathBuf,
    /// For a state that has been replaced in its slot, its sequence number, counted from 1.
    pub replaced: Option<u64>,
    pub is_of_other_version: bool,
}

impl StateFile {
    fn at(path: PathBuf) -> Option<StateFile> {
        let name = path.file_name()?.to_str()?.strip_suffix(".state")?;
        let (stem, replaced) =
            name.split_once('-').map_or((name, None), |(stem, number)| (stem, Some(number)));
        let slot = [StateSlot::Left, StateSlot::Drawing]
            .into_iter()
            .chain(StateSlot::numbered())
            .find(|slot| slot.stem() == stem)?;
        let replaced = replaced.map(str::parse).transpose().ok()?;
        Some(StateFile { slot, replaced, path, is_of_other_version: false })
    }

    pub fn is_current(&self) -> bool {
        self.replaced.is_none() && !self.is_of_other_version
    }

    pub fn label(&self) -> Message {
        let slot = self.slot.label();
        match (self.is_of_other_version, self.replaced, self.slot) {
            (true, ..) => message!("slot-of-earlier-version", slot),
            (_, Some(_), StateSlot::Left) => message!("slot-earlier-place"),
            (_, Some(_), StateSlot::Numbered(_)) => message!("slot-replaced", slot),
            _ => slot,
        }
    }
}

impl GameStore {
    /// The file of a slot, which need not exist.
    pub fn file(&self, slot: StateSlot) -> StateFile {
        let path = self.folder.join(format!("{}.state", slot.stem()));
        StateFile { slot, path, replaced: None, is_of_other_version: false }
    }

    pub fn is_filled(&self, slot: StateSlot) -> bool {
        self.files.about(&self.file(slot).path).is_ok()
    }

    /// The summary of a state, or `None` if its file does not exist.
    pub fn about(&self, file: &StateFile) -> Option<Result<StateSummary>> {
        self.files.about(&file.path).is_ok().then(|| StateSummary::from_bytes(&self.read(file)?))
    }

    pub fn read(&self, file: &StateFile) -> Result<Vec<u8>> {
        Ok(self.files.read(&file.path, saved::LARGEST)?)
    }

    /// The states that no slot holds now: earlier autosaves, replaced states, and those of the game's other versions.
    pub fn earlier_states(&self) -> Vec<StateFile> {
        let mut states = self.replaced(|_| true);
        states.compact_sort_by_key(|file| (file.slot != StateSlot::Drawing, file.slot != StateSlot::Left));
        let mut places = 0;
        for folder in self.other_versions() {
            for file in self
                .states_in(&folder)
                .into_iter()
                .filter(|file| file.replaced.is_none() || file.slot == StateSlot::Drawing)
            {
                places += usize::from(file.slot == StateSlot::Left);
                if file.slot != StateSlot::Left || places <= VERSIONS_WITH_PLACES {
                    states.push(StateFile { is_of_other_version: true, ..file });
                }
            }
        }
        states
    }

    /// Saves a state to a slot, and keeps the slot's old state as a replaced one. On failure the slot is unchanged.
    pub fn save(&self, slot: StateSlot, bytes: &[u8]) -> Result<()> {
        self.set_aside(slot)?;
        self.write(&self.file(slot).path, bytes)
    }

    /// Overwrites this run's own autosave. Unless `is_synchronous` is set, the write may finish in the background.
    pub fn overwrite_autosave(&self, bytes: &[u8], is_synchronous: bool) -> Result<()> {
        let path = self.file(StateSlot::Left).path;
        if is_synchronous {
            self.write(&path, bytes)
        } else {
            Ok(self.files.write_later(&path, bytes.to_vec())?)
        }
    }

    /// Empties a slot, and keeps its old state as a replaced one.
    pub fn empty(&self, slot: StateSlot) -> Result<()> {
        if self.set_aside(slot)? {
            self.files.remove(&self.file(slot).path)?;
        }
        Ok(())
    }

    /// The state that was last saved over in a numbered slot.
    pub fn last_replaced(&self) -> Option<StateFile> {
        self.replaced(|slot| matches!(slot, StateSlot::Numbered(_))).into_iter().next()
    }

    /// Puts a replaced state back into its slot. The slot's current state becomes the latest replaced one, so
    /// this can be undone.
    pub fn put_back(&self, file: &StateFile) -> Result<()> {
        self.save(file.slot, &self.read(file)?)?;
        // Ignore a failure: if this was the oldest replaced state, `save` has already removed it.
        _ = self.files.remove(&file.path);
        Ok(())
    }

    /// Copies a slot's state to a replaced-state file. Returns whether the slot held a state.
    pub fn set_aside(&self, slot: StateSlot) -> Result<bool> {
        let is_filled = self.is_filled(slot);
        if is_filled {
            self.add_replaced(slot, &self.read(&self.file(slot))?)?;
        }
        self.remember(|_| {}).map(|()| is_filled)
    }

    /// Writes a replaced-state file, and removes the old ones that exceed the limits.
    pub fn add_replaced(&self, slot: StateSlot, bytes: &[u8]) -> Result<()> {
        let is_place = slot == StateSlot::Left;
        let mut earlier = self.replaced(|other| discriminant(&other) == discriminant(&slot));
        let number = earlier.first().and_then(|last| last.replaced).unwrap_or(0).saturating_add(1);
        self.write(&self.folder.join(format!("{}-{number}.state", slot.stem())), bytes)?;
        let mut spare =
            earlier.split_off(earlier.len().min(if is_place { LATEST_PLACES } else { MOST_REPLACED } - 1));
        if is_place {
            // A state with no frame count is treated as the longest, because it may be.
            let frames =
                |file: &StateFile| self.about(file)?.ok().map(|about| about.frames.unwrap_or(u64::MAX));
            spare.compact_sort_by_key(frames);
            spare.truncate(spare.len().saturating_sub(LONGEST_PLACES));
        }
        // Ignore a failure: the file only wastes space.
        spare.iter().for_each(|file| _ = self.files.remove(&file.path));
        Ok(())
    }

    /// The replaced states of the wanted slots, newest first.
    fn replaced(&self, is_wanted: impl Fn(StateSlot) -> bool) -> Vec<StateFile> {
        let mut states = self.states_in(&self.folder);
        states.retain(|file| file.replaced.is_some() && is_wanted(file.slot));
        states.compact_sort_by_key(|file| Reverse(file.replaced));
        states
    }

    pub(super) fn states_in(&self, folder: &Path) -> Vec<StateFile> {
        self.files.visible_entries(folder).into_iter().filter_map(StateFile::at).collect()
    }

    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.files.write(path, bytes).with_context(|| cannot_write(path))
    }
}
