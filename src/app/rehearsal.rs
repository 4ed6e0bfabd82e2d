//! A copy of a run that leaves no trace: no outputs, no messages, and its saves in memory.
//!
//! A headless run goes the same way each time, so a rehearsal can find its main loop beforehand,
//! or repeat it to be timed.

use std::collections::BTreeSet;

use super::replay::Player;
use super::speed::Speed;
use crate::files::{Kind, MemoryStorage, Name, Resource, Slot, Storage};
use crate::machine::Input;
use crate::vm::{Computer, Status};

/// Real time cannot be repeated, so this speed stands in for `max`. It is about a tenth of the real one.
const FLAT_OUT: f64 = 512.0;

#[derive(Clone)]
pub struct Rehearsal {
    pub computer: Computer,
    player: Player,
    /// How many frames the run has had.
    frame: u64,
    limit: u64,
    changes: Changes,
}

impl Rehearsal {
    pub(super) fn new(computer: Computer, player: Player, speed: Speed, frame: u64, limit: u64) -> Rehearsal {
        let mut rehearsal = Rehearsal { computer, player, frame, limit, changes: Changes::default() };
        rehearsal.set_speed(speed);
        rehearsal
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Runs until frame `last` has run, or the run ends. `files` is only read.
    pub fn run_to(&mut self, last: u64, files: &mut dyn Storage) {
        while self.frame() < last && self.step(files) {}
    }

    /// Runs one frame, unless the run has ended.
    pub fn step(&mut self, files: &mut dyn Storage) -> bool {
        let has_ended = self.computer.status() == Status::Stopped || self.computer.has_made_its_passes();
        if has_ended || self.frame() >= self.limit {
            return false;
        }
        let mut input = Input::default();
        self.frame += 1;
        if let Some(speed) = self.player.play(self.frame, &mut input) {
            self.set_speed(speed);
        }
        self.computer.run_frame(&input, &mut Scratch { changes: &mut self.changes, files });
        true
    }

    fn set_speed(&mut self, speed: Speed) {
        self.computer.set_speed(if speed == Speed::Max { FLAT_OUT } else { speed.factor() });
    }
}

#[derive(Clone, Default)]
struct Changes {
    saved: MemoryStorage,
    deleted: BTreeSet<(Kind, Name)>,
}

/// Files as they would be after the changes.
struct Scratch<'a> {
    changes: &'a mut Changes,
    files: &'a mut dyn Storage,
}

impl Scratch<'_> {
    /// What was saved here, or else what the real files give, unless that has been deleted.
    fn find(
        &mut self,
        kind: Kind,
        name: Name,
        load: impl FnOnce(&mut dyn Storage) -> Option<Resource>,
    ) -> Option<Resource> {
        let Changes { saved, deleted } = self.changes;
        saved.load(kind, name).or_else(|| (!deleted.contains(&(kind, name))).then(|| load(self.files))?)
    }
}

impl Storage for Scratch<'_> {
    fn load(&mut self, kind: Kind, name: Name) -> Option<Resource> {
        self.find(kind, name, |files| files.load(kind, name))
    }

    fn load_into(&mut self, slot: Slot, name: Name) -> Option<Resource> {
        self.find(slot.kind(), name, |files| files.load_into(slot, name))
    }

    fn save(&mut self, name: Name, resource: &Resource) -> bool {
        self.changes.saved.save(name, resource)
    }

    fn delete(&mut self, kind: Kind, name: Name) -> bool {
        let is_on_disk = self.files.list().contains(&(kind, name));
        self.changes.saved.delete(kind, name) | (is_on_disk && self.changes.deleted.insert((kind, name)))
    }

    fn rename(&mut self, kind: Kind, from: Name, to: Name) -> bool {
        let files = self.list();
        let can = files.contains(&(kind, from)) && !files.contains(&(kind, to));
        can && self.load(kind, from).is_some_and(|file| self.save(to, &file) && self.delete(kind, from))
    }

    fn list(&mut self) -> Vec<(Kind, Name)> {
        let kept = self.files.list().into_iter().filter(|file| !self.changes.deleted.contains(file));
        let mut files: BTreeSet<_> = kept.collect();
        files.extend(self.changes.saved.list());
        files.into_iter().collect()
    }
}
