//! What a watched VM keeps for each instruction.
//!
//! Entering a run costs an increment, and a comparison of the run's [`Key`] with the VM's. The keys
//! differ only where there is more to do: the run's first entry in a pass of the main loop or since
//! CLEAR, a move to the code of another label, and the main loop's head.

use super::call_tree::Section;
use super::passes::StatementTime;
use crate::compile::Code;
use crate::machine::cost::Ticks;

/// The section that the VM is never in.
const NO_SECTION: Section = Section::MAX;

/// A pass of the main loop and a section, in one word.
#[derive(Clone, Copy, PartialEq, Eq)]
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
pub struct Tally {
    /// How often a run was entered here, less how often one was given up just before here.
    pub entries: i64,
    /// The [`super::census::Census::era`] in which the run's variables were last counted.
    pub era: u32,
    pub section: Section,
    /// The pass in which it was last entered, and its section.
    key: Key,
    /// `entries` when that pass began.
    before: i64,
}

impl Tally {
    pub fn new(section: Section) -> Tally {
        Tally { entries: 0, era: 0, section, key: Key::new(0, NO_SECTION), before: 0 }
    }

    /// Counts an entry from the same section, unless the tally is distrusted.
    #[inline(always)]
    pub fn try_enter(&mut self, key: Key) -> bool {
        if self.key != key {
            std::hint::cold_path();
            std::hint::black_box(());
            if self.key.section() != key.section() {
                return false;
            }
            (self.key, self.before) = (key, self.entries);
            // Without the barrier, the compiler splits the increment between the two paths.
            std::hint::black_box(());
        }
        self.entries += 1;
        true
    }

    #[inline(always)]
    pub fn enter(&mut self, key: Key) {
        if self.key.pass() != key.pass() {
            self.before = self.entries;
        }
        self.key = key;
        self.entries += 1;
    }

    /// Makes the next [`Self::try_enter`] fail.
    pub fn distrust(&mut self) {
        self.key = self.key.in_section(NO_SECTION);
    }

    #[inline(always)]
    pub fn is_trusted(&self) -> bool {
        self.key.section() != NO_SECTION
    }

    pub fn reset(&mut self) {
        (self.entries, self.before) = (0, 0);
    }

    pub fn entries_in(&self, pass: u32) -> i64 {
        if self.key.pass() == pass { self.entries - self.before } else { 0 }
    }
}

/// The DSi time that an instruction has added to its statement's fixed cost.
#[derive(Clone, Copy, Default)]
pub struct Extra {
    pub total: Ticks,
    /// The pass in which it last grew, and `total` when that began.
    pass: u32,
    before: Ticks,
    /// The machine's time spent waiting in it.
    pub waiting: Ticks,
}

impl Extra {
    #[inline(always)]
    pub fn add(&mut self, ticks: Ticks, pass: u32) {
        if self.pass != pass {
            std::hint::cold_path();
            (self.pass, self.before) = (pass, self.total);
            std::hint::black_box(());
        }
        self.total += ticks;
    }

    pub fn total_in(&self, pass: u32) -> Ticks {
        if self.pass == pass { self.total - self.before } else { 0 }
    }
}

/// A statement has started as often as its run was entered at or before it.
pub fn statement_times(
    code: &Code,
    entries: impl Fn(usize) -> i64,
    extra: impl Fn(usize) -> Ticks,
) -> Vec<StatementTime> {
    let ends = code.statements.iter().skip(1).map(|next| next.address as usize).chain([code.ops.len()]);
    let mut flow = 0;
    let times = code.statements.iter().zip(ends).map(|(statement, end)| {
        let start = statement.address as usize;
        let count = flow + entries(start);
        flow = if statement.ends_run { 0 } else { count };
        let work = count * Ticks::from(statement.cost) + (start..end).map(&extra).sum::<Ticks>();
        StatementTime { count: count as u64, work }
    });
    times.collect()
}
