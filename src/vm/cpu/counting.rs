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
use crate::vm::tally::{Extra, Key, Tally, statement_times};

const NO_LENGTH: Ticks = Ticks::MAX;

/// The parts of [`Counters`], each one load away from a handler.
pub struct Counting<'a> {
    code: &'a Code,
    key: Key,
    tallies: Beside<'a, Tally>,
    extra: Beside<'a, Extra>,
    calls: &'a mut CallTree,
    progress: &'a mut Progress,
    beacon: &'a Beacon,
    head: Option<Address>,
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
        let Counters { tallies, extra, calls, progress, beacon, .. } = counters;
        Counting {
            code,
            key: Key::new(progress.pass, calls.section()),
            tallies: Beside::new(code, tallies),
            extra: Beside::new(code, extra),
            head: progress.main_loop.as_ref().map(|(head, _)| *head),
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
        let (pass, tallies, extra) = (self.key.pass(), self.tallies.all(), self.extra.all());
        let length = passes.turn(timebase.moment(time_left), || {
            statement_times(self.code, |at| tallies[at].entries_in(pass), |at| extra[at].total_in(pass))
        });
        self.repeats = Repeats { count: 0, length: length.unwrap_or(NO_LENGTH), time_left };
        self.key = self.key.in_next_pass();
    }

    #[inline(always)]
    fn count_entry(&mut self, cursor: Cursor, is_head: bool) {
        let tally = self.tallies.at(cursor);
        self.key = self.key.in_section(tally.section);
        tally.enter(self.key);
        if is_head {
            tally.distrust();
        }
    }

    #[cold]
    fn count_variables(&mut self, address: Address, census: &mut Census) -> Result<(), Fault> {
        let tally = &mut self.tallies.all()[address as usize];
        census.count_run(self.code, address).inspect_err(|_| tally.distrust())?;
        tally.era = census.era;
        self.progress.counted.push(address);
        Ok(())
    }

    #[cold]
    fn begin_era(&mut self, era: u32) {
        (self.progress.era, self.repeats.length) = (era, NO_LENGTH);
        self.progress.counted.drain(..).for_each(|address| self.tallies.all()[address as usize].distrust());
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
        self.extra.at(cursor).add(ticks, self.key.pass());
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
    fn try_cross(&mut self, cursor: Cursor, budget: Ticks, held_back: Ticks) -> bool {
        let (tally, repeats, time_left) = (self.tallies.at(cursor), &mut self.repeats, budget + held_back);
        let is_head = !tally.is_trusted();
        if is_head && (repeats.time_left - time_left != repeats.length || self.head != Some(cursor.address()))
        {
            return false;
        }
        if self.key.section() != tally.section
            && self.calls.try_take(Way::jump(cursor.address()), budget).is_none()
        {
            return false;
        }
        if is_head {
            (repeats.count, repeats.time_left, self.key) =
                (repeats.count + 1, time_left, self.key.in_next_pass());
        }
        self.count_entry(cursor, is_head);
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
        let (is_head, Tally { section, era, .. }) =
            (self.head == Some(cursor.address()), *self.tallies.at(cursor));
        if is_head {
            self.begin_pass(budget + held_back);
        }
        let way = Way::jump(cursor.address());
        if self.key.section() != section && self.calls.try_take(way, budget).is_none() {
            self.calls.take(way, section, budget);
        }
        self.count_entry(cursor, is_head);
        if era == census.era { Ok(()) } else { self.count_variables(cursor.address(), census) }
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
