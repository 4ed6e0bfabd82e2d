//! The watcher that keeps a program's counters.

use super::SharedPosition;
use super::call_tree::{CallTree, ControlTransfer};
use super::counters::{Counters, LoopRequest, Progress, lines_in_pass, lines_so_far};
use super::entry_counter::{Accumulator, EntryCounter, Key};
use crate::compile::{Address, Code};
use crate::machine::cost::Ticks;
use crate::vm::cpu::{Cursor, Ops, SideTable, Watcher};

const NO_LENGTH: Ticks = Ticks::MAX;

/// Borrows the parts of [`Counters`] separately, so that a handler reaches each with a single load.
pub struct Counting<'a, 'c> {
    ops: Ops<'c>,
    code: &'a Code,
    key: Key,
    entry_counters: SideTable<'a, 'c, EntryCounter>,
    accumulators: SideTable<'a, 'c, Accumulator>,
    calls: &'a mut CallTree,
    progress: &'a mut Progress,
    shared_position: &'a SharedPosition,
    /// The address of the main loop's head, or `Address::MAX` if there is none.
    head: Address,
    repeats: Repeats,
}

/// Consecutive passes of equal length that are not yet recorded. They are batched because a loop that waits for a key
/// makes hundreds of passes in a frame.
struct Repeats {
    count: u64,
    length: Ticks,
    /// The frame's time that was left when the last pass ended.
    time_left: Ticks,
}

impl<'a, 'c> Counting<'a, 'c> {
    #[inline(always)]
    pub fn new(ops: Ops<'c>, code: &'a Code, counters: &'a mut Counters) -> Self {
        let Counters { entry_counters, accumulators, calls, progress, shared_position, program, .. } =
            counters;
        shared_position.show_program(*program, ops.at(0).op());
        Counting {
            ops,
            code,
            key: Key::new(progress.pass, calls.section()),
            entry_counters: SideTable::new(ops, entry_counters),
            accumulators: SideTable::new(ops, accumulators),
            head: progress.main_loop.as_ref().map_or(Address::MAX, |(head, _)| *head),
            repeats: Repeats { count: 0, length: NO_LENGTH, time_left: 0 },
            calls,
            progress,
            shared_position,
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
        let Progress { main_loop: Some((_, passes)), timebase, loop_request, waits, .. } = self.progress
        else {
            return;
        };
        let (pass, entry_counters, accumulators) =
            (self.key.pass(), self.entry_counters.all(), self.accumulators.all());
        if passes.began.is_none() {
            passes.lines.add(&lines_so_far(self.code, entry_counters, accumulators), -1);
        }
        let lines = || lines_in_pass(self.code, entry_counters, accumulators, pass, waits);
        let length = passes.end_pass(timebase.moment(time_left), loop_request.bars, lines);
        let length = length.filter(|_| *loop_request == LoopRequest::default()).unwrap_or(NO_LENGTH);
        waits.clear();
        self.repeats = Repeats { count: 0, length, time_left };
        self.key = self.key.in_next_pass();
    }
}

impl<'c> Watcher<'c> for Counting<'_, 'c> {
    const NUMBER: u8 = 1;
    /// Entering a block may run two extra handlers, `AfterBranch` and `NewPass`.
    const SLOWDOWN: Ticks = 3;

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
        self.shared_position.hide();
        self.record_repeats();
        self.progress.pass = self.key.pass();
    }

    #[inline(always)]
    fn pass(&self) -> Option<u32> {
        Some(self.key.pass())
    }

    #[inline(always)]
    fn show(&self, cursor: Cursor<'c>) {
        self.shared_position.show(cursor.op());
    }

    #[inline(always)]
    fn charge(&mut self, cursor: Cursor<'c>, ticks: Ticks) {
        self.accumulators.at(cursor).add(ticks, self.key);
    }

    #[inline(always)]
    fn try_enter(&mut self, cursor: Cursor<'c>) -> bool {
        self.entry_counters.at(cursor).try_enter(self.key)
    }

    #[inline(always)]
    fn try_enter_often(&mut self, cursor: Cursor<'c>, times: i64) -> bool {
        let entry_counter = self.entry_counters.at(cursor);
        let is_fast = entry_counter.has_fast_entry_in(self.key.section());
        entry_counter.add(if is_fast { times } else { 0 }, self.key.pass());
        is_fast
    }

    #[inline(always)]
    fn note_true(&mut self, cursor: Cursor<'c>) {
        self.accumulators.at(cursor).add(1, self.key);
    }

    #[inline(always)]
    fn cost_after_branch(&mut self, cursor: Cursor<'c>) -> Ticks {
        Ticks::from(self.entry_counters.at(cursor).cost_after_branch)
    }

    #[inline(always)]
    fn cancel_entry(&mut self, cursor: Cursor<'c>) {
        self.entry_counters.at(cursor).add(-1, self.key.pass());
    }

    #[inline(always)]
    fn is_crossing(&mut self, cursor: Cursor<'c>) -> bool {
        self.key.section() != self.entry_counters.at(cursor).section
    }

    #[inline(always)]
    fn try_cross(&mut self, cursor: Cursor<'c>, budget: Ticks) -> bool {
        let entry_counter = self.entry_counters.at(cursor);
        if self.key.section() != entry_counter.section {
            let Some(section) =
                self.calls.try_take(ControlTransfer::jump(self.ops.address_of(cursor)), budget)
            else {
                return false;
            };
            self.key = self.key.in_section(section);
        }
        entry_counter.try_enter(self.key)
    }

    #[inline(always)]
    fn try_repeat(&mut self, cursor: Cursor<'c>, time_left: Ticks) -> bool {
        let (entry_counter, repeats) = (self.entry_counters.at(cursor), &mut self.repeats);
        if repeats.time_left - time_left != repeats.length
            || self.head != self.ops.address_of(cursor)
            || self.key.section() != entry_counter.section
        {
            return false;
        }
        (repeats.count, repeats.time_left, self.key) =
            (repeats.count + 1, time_left, self.key.in_next_pass());
        entry_counter.add(1, self.key.pass());
        true
    }

    #[inline(always)]
    fn enter(&mut self, cursor: Cursor<'c>, budget: Ticks, reserve: Ticks) -> bool {
        // The time spent here is the profiler's overhead, so hide it from the sampler.
        self.shared_position.hide();
        let address = self.ops.address_of(cursor);
        if self.head == address {
            if !self.progress.has_made_its_passes() {
                self.begin_pass(budget + reserve);
            }
            if self.progress.has_made_its_passes() {
                return false;
            }
        }
        let before = address.checked_sub(1).map(|before| self.entry_counters.all()[before as usize].section);
        let entry_counter = self.entry_counters.at(cursor);
        if self.key.section() != entry_counter.section {
            self.calls.take(ControlTransfer::jump(address), entry_counter.section, budget);
            self.key = self.key.in_section(entry_counter.section);
        }
        entry_counter.add(1, self.key.pass());
        if entry_counter.is_unseen() {
            self.progress.seen.push(address);
        }
        if self.head == address {
            entry_counter.disable_fast_entry();
        } else {
            entry_counter.enable_fast_entry(cursor.op().cost, before != Some(entry_counter.section));
        }
        true
    }

    #[inline(always)]
    fn try_take(&mut self, transfer: ControlTransfer, budget: Ticks) -> bool {
        self.calls.try_take(transfer, budget).map(|section| self.key = self.key.in_section(section)).is_some()
    }

    #[inline(always)]
    fn take(&mut self, transfer: ControlTransfer, cursor: Cursor<'c>, budget: Ticks) {
        self.calls.take(transfer, self.entry_counters.at(cursor).section, budget);
        self.key = self.key.in_section(self.calls.section());
    }
}
