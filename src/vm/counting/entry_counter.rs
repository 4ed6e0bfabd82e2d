//! The profiler's counters for each instruction.
//!
//! Entering a block costs an increment, and a comparison of the block's [`Key`] with the VM's. The keys differ only
//! where there is more to do: on the block's first entry in a pass of the main loop or since CLEAR, on a move to the
//! code of another label, and at the main loop's head.
//!
//! An IF counts only how often it is true, and the counts of its two successor blocks are derived from that. It charges
//! for a successor by using a copy of the block's cost that is kept here. Where there is more to do, that copy is set
//! higher than any budget, which forces the slow path.

use super::call_tree::Section;
use super::passes::StatementTime;
use crate::compile::Code;
use crate::machine::cost::Ticks;

/// A section number that matches no real section.
const NO_SECTION: Section = Section::MAX;
/// Sentinel costs, far above any slice of the budget, which force the slow path. `UNSEEN` also marks a block that has
/// not been entered since CLEAR.
const CLOSED: u32 = u32::MAX - 1;
const UNSEEN: u32 = u32::MAX;

/// The number of a pass of the main loop and a section, packed into one word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn new(pass: u32, section: Section) -> Key {
        Key(u64::from(pass) << 32 | u64::from(section))
    }

    #[inline(always)]
    pub fn pass(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn section(self) -> Section {
        self.0 as Section
    }

    #[inline(always)]
    pub fn in_section(self, section: Section) -> Key {
        Key::new(self.pass(), section)
    }

    #[inline(always)]
    pub fn in_next_pass(self) -> Key {
        Key(self.0.wrapping_add(1 << 32))
    }
}

#[derive(Clone, Copy)]
pub struct EntryCounter {
    /// How often a block was entered at this instruction. Entries from an IF are left out, since they are derived from
    /// the IF's count. An error just before this instruction subtracts one.
    pub entries: i64,
    pub section: Section,
    /// What an IF charges to enter here: the block's cost, [`CLOSED`] or [`UNSEEN`].
    pub cost_after_branch: u32,
    /// The pass in which `entries` last changed, and this instruction's section, or [`NO_SECTION`] while fast entry is
    /// disabled.
    key: Key,
    /// The value of `entries` when that pass began.
    before: i64,
}

impl EntryCounter {
    pub fn new(section: Section) -> EntryCounter {
        EntryCounter {
            entries: 0,
            section,
            cost_after_branch: UNSEEN,
            key: Key::new(0, NO_SECTION),
            before: 0,
        }
    }

    /// Counts an entry from the same section, if fast entry is enabled.
    #[inline(always)]
    pub fn try_enter(&mut self, key: Key) -> bool {
        if self.key != key {
            // Without the barriers, rustc shares loads between this path and the hot path, which makes the hot path
            // longer.
            std::hint::cold_path();
            std::hint::black_box(());
            if !self.has_fast_entry_in(key.section()) {
                return false;
            }
            (self.key, self.before) = (key, self.entries);
            std::hint::black_box(());
        }
        self.entries += 1;
        true
    }

    #[inline(always)]
    pub fn has_fast_entry_in(&self, section: Section) -> bool {
        self.key.section() == section
    }

    #[inline(always)]
    pub fn add(&mut self, entries: i64, pass: u32) {
        if self.key.pass() != pass {
            (self.key, self.before) = (Key::new(pass, self.key.section()), self.entries);
        }
        self.entries += entries;
    }

    /// From now on, an entry only increments the counter. An entry from an IF skips even that, unless the block starts
    /// a section.
    pub fn enable_fast_entry(&mut self, cost: u32, starts_section: bool) {
        (self.key, self.cost_after_branch) =
            (self.key.in_section(self.section), if starts_section { CLOSED } else { cost });
    }

    pub fn disable_fast_entry(&mut self) {
        (self.key, self.cost_after_branch) = (self.key.in_section(NO_SECTION), CLOSED);
    }

    pub fn mark_unseen(&mut self) {
        (self.key, self.cost_after_branch) = (self.key.in_section(NO_SECTION), UNSEEN);
    }

    pub fn is_unseen(&self) -> bool {
        self.cost_after_branch == UNSEEN
    }

    pub fn reset(&mut self) {
        (self.entries, self.before) = (0, 0);
    }

    pub fn entries_in(&self, pass: u32) -> i64 {
        if self.key.pass() == pass { self.entries - self.before } else { 0 }
    }
}

/// The running totals of one instruction.
#[derive(Clone, Copy, Default)]
pub struct Accumulator {
    /// For the branch of an IF, how often it was true. For any other instruction, the DSi time that it has added to its
    /// statement's fixed cost.
    pub total: i64,
    /// The VM's key when `total` last grew. `before` is its value when that pass began.
    key: Key,
    before: i64,
    /// The time spent waiting in this instruction, on the machine's clock.
    pub waiting: Ticks,
}

impl Accumulator {
    #[inline(always)]
    pub fn add(&mut self, amount: i64, key: Key) {
        // Comparing whole keys is quicker than taking their passes out.
        if self.key != key {
            std::hint::cold_path();
            std::hint::black_box(());
            if std::mem::replace(&mut self.key, key).pass() != key.pass() {
                self.before = self.total;
            }
            std::hint::black_box(());
        }
        self.total += amount;
    }

    pub fn total_in(&self, pass: u32) -> i64 {
        if self.key.pass() == pass { self.total - self.before } else { 0 }
    }
}

/// Derives each statement's count and time. Its count is the number of entries into its block at or before it,
/// including those from an IF.
pub fn statement_times(
    code: &Code,
    entries: impl Fn(usize) -> i64,
    accumulated: impl Fn(usize) -> i64,
) -> Vec<StatementTime> {
    let ends = code.statements.iter().skip(1).map(|next| next.address as usize).chain([code.ops.len()]);
    let (mut flow, mut from_false_ifs) = (0, vec![0; code.ops.len()]);
    let times = code.statements.iter().zip(ends).map(|(statement, end)| {
        let (start, end) = (statement.address as usize, end - usize::from(statement.branches));
        let count = flow + entries(start) + from_false_ifs[start];
        flow = if statement.ends_block { 0 } else { count };
        if statement.branches {
            flow = accumulated(end);
            from_false_ifs[code.ops[end].w as usize] += count - flow;
        }
        let work = count * Ticks::from(statement.cost) + (start..end).map(&accumulated).sum::<Ticks>();
        StatementTime { count: count as u64, work }
    });
    times.collect()
}
