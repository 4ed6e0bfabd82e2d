//! The watcher that keeps a program's counters.

use super::cursor::{Beside, Cursor};
use super::watcher::Watcher;
use crate::compile::{Address, Code};
use crate::machine::cost::Ticks;
use crate::value::Fault;
use crate::vm::beacon::Beacon;
use crate::vm::call_tree::{CallTree, Way};
use crate::vm::census::Census;
use crate::vm::counters::{Counters, Progress};
use crate::vm::tally::{Key, Meter, Tally, statement_times};

const NO_LENGTH: Ticks = Ticks::MAX;

/// The parts of [`Counters`], each one load away from a handler.
pub struct Counting<'a> {
    code: &'a Code,
    key: Key,
    tallies: Beside<'a, Tally>,
    meters: Beside<'a, Meter>,
    calls: &'a mut CallTree,
    progress: &'a mut Progress,
    beacon: &'a Beacon,
    /// The main loop's, or no instruction's.
    head: Address,
    repeats: Repeats,
}

/// Passes that have each taken as long as the one before, and have yet to be recorded. A loop
/// that waits for a key makes hundreds in a frame.
struct Repeats {
    count: u64,
    length: Ticks,
    /// The frame's time that was left when the last pass ended.
    time_left: Ticks,
}

impl<'a> Counting<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, counters: &'a mut Counters) -> Counting<'a> {
        let Counters { tallies, meters, calls, progress, beacon, .. } = counters;
        Counting {
            code,
            key: Key::new(progress.pass, calls.section()),
            tallies: Beside::new(code, tallies),
            meters: Beside::new(code, meters),
            head: progress.main_loop.as_ref().map_or(Address::MAX, |(head, _)| *head),
            repeats: Repeats { count: 0, length: NO_LENGTH, time_left: 0 },
            calls,
            progress,
            beacon,
        }
    }

    #[inline(always)]
    fn record_repeats(&mut self) {
        let Repeats { count, time_left, .. } = self.repeats;
        if count > 0
            && let Some((_, passes)) = &mut self.progress.main_loop
        {
            passes.repeat(self.progress.timebase.moment(time_left), count);
        }
    }

    #[inline(always)]
    fn begin_pass(&mut self, time_left: Ticks) {
        self.record_repeats();
        let Progress { main_loop: Some((_, passes)), timebase, .. } = self.progress else { return };
        let (pass, tallies, meters) = (self.key.pass(), self.tallies.all(), self.meters.all());
        let length = passes.turn(timebase.moment(time_left), || {
            statement_times(self.code, |at| tallies[at].entries_in(pass), |at| meters[at].total_in(pass))
        });
        self.repeats = Repeats { count: 0, length: length.unwrap_or(NO_LENGTH), time_left };
        self.key = self.key.in_next_pass();
    }

    #[cold]
    fn begin_era(&mut self, era: u32) {
        (self.progress.era, self.repeats.length) = (era, NO_LENGTH);
        self.progress
            .counted
            .drain(..)
            .for_each(|address| self.tallies.all()[address as usize].mark_unseen());
    }
}

impl Watcher for Counting<'_> {
    #[inline(always)]
    fn resume(&mut self, budget: Ticks) {
        self.calls.resume(budget);
    }

    #[inline(always)]
    fn pause(&mut self, budget: Ticks) {
        self.calls.pause(budget);
    }

    #[inline(always)]
    fn finish(&mut self) {
        self.beacon.hide();
        self.record_repeats();
        self.progress.pass = self.key.pass();
    }

    #[inline(always)]
    fn show(&self, cursor: Cursor) {
        self.beacon.show(cursor.op());
    }

    #[inline(always)]
    fn charge(&mut self, cursor: Cursor, ticks: Ticks) {
        self.meters.at(cursor).add(ticks, self.key.pass());
    }

    #[inline(always)]
    fn keep_up_with(&mut self, census: &Census) {
        if self.progress.era != census.era {
            self.begin_era(census.era);
        }
    }

    #[inline(always)]
    fn try_enter(&mut self, cursor: Cursor) -> bool {
        self.tallies.at(cursor).try_enter(self.key)
    }

    #[inline(always)]
    fn note_true(&mut self, cursor: Cursor) {
        self.meters.at(cursor).add(1, self.key.pass());
    }

    #[inline(always)]
    fn toll(&mut self, cursor: Cursor) -> Ticks {
        Ticks::from(self.tallies.at(cursor).toll)
    }

    #[inline(always)]
    fn take_back(&mut self, cursor: Cursor) {
        self.tallies.at(cursor).add(-1, self.key.pass());
    }

    #[inline(always)]
    fn is_crossing(&mut self, cursor: Cursor) -> bool {
        self.key.section() != self.tallies.at(cursor).section
    }

    #[inline(always)]
    fn try_cross(&mut self, cursor: Cursor, budget: Ticks) -> bool {
        let tally = self.tallies.at(cursor);
        if self.key.section() != tally.section {
            let Some(section) = self.calls.try_take(Way::jump(cursor.address()), budget) else {
                return false;
            };
            self.key = self.key.in_section(section);
        }
        tally.try_enter(self.key)
    }

    #[inline(always)]
    fn try_repeat(&mut self, cursor: Cursor, time_left: Ticks) -> bool {
        let (tally, repeats) = (self.tallies.at(cursor), &mut self.repeats);
        if repeats.time_left - time_left != repeats.length
            || self.head != cursor.address()
            || self.key.section() != tally.section
        {
            return false;
        }
        (repeats.count, repeats.time_left, self.key) =
            (repeats.count + 1, time_left, self.key.in_next_pass());
        tally.add(1, self.key.pass());
        true
    }

    #[inline(always)]
    fn enter(
        &mut self,
        cursor: Cursor,
        budget: Ticks,
        held_back: Ticks,
        census: &mut Census,
    ) -> Result<(), Fault> {
        // This time is the profiler's, not the statement's.
        self.beacon.hide();
        let address = cursor.address();
        if self.head == address {
            self.begin_pass(budget + held_back);
        }
        let before = address.checked_sub(1).map(|before| self.tallies.all()[before as usize].section);
        let tally = self.tallies.at(cursor);
        if self.key.section() != tally.section {
            self.calls.take(Way::jump(address), tally.section, budget);
            self.key = self.key.in_section(tally.section);
        }
        tally.add(1, self.key.pass());
        if tally.is_unseen() {
            census.count_run(self.code, address)?;
            self.progress.counted.push(address);
        }
        if self.head == address {
            tally.distrust();
        } else {
            tally.trust(cursor.op().cost, before != Some(tally.section));
        }
        Ok(())
    }

    #[inline(always)]
    fn try_take(&mut self, way: Way, budget: Ticks) -> bool {
        self.calls.try_take(way, budget).map(|section| self.key = self.key.in_section(section)).is_some()
    }

    #[inline(always)]
    fn take(&mut self, way: Way, cursor: Cursor, budget: Ticks) {
        self.calls.take(way, self.tallies.at(cursor).section, budget);
        self.key = self.key.in_section(self.calls.section());
    }
}
