//! The few passes of the main loop for which the time of every line is kept.

use super::passes::{PassGroup, StatementTime};
use crate::compile::{Address, Code};
use crate::machine::cost::{self, Ticks};
use crate::value::CompactSort;
use std::sync::Arc;

/// How many passes are kept for having the most work, and how many for taking the longest.
const SLOWEST: usize = 5;
/// When there are this many bars, they are merged in pairs.
const BARS: usize = 256;
/// The pass kept for a bar holds only this many of its most expensive lines.
const LINES_OF_A_BAR: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct LineTime {
    pub line: u32,
    /// The execution count of the line's first statement that ran.
    pub count: u64,
    pub work: Ticks,
    pub waiting: Ticks,
}

/// The lines that ran or waited, in order.
pub fn line_times(
    code: &Code,
    statements: &[StatementTime],
    waits: impl IntoIterator<Item = (Address, Ticks)>,
) -> Vec<LineTime> {
    let mut lines: Vec<LineTime> = Vec::new();
    for (statement, &StatementTime { count, work }) in code.statements.iter().zip(statements) {
        match lines.last_mut() {
            _ if count == 0 && work == 0 => {}
            Some(last) if last.line == statement.line => last.work += work,
            _ => lines.push(LineTime { line: statement.line, count, work, waiting: 0 }),
        }
    }
    for (address, waiting) in waits.into_iter().filter(|&(_, waiting)| waiting != 0) {
        let line = code.statements[code.statement_at(address)].line;
        match lines.binary_search_by_key(&line, |time| time.line) {
            Ok(index) => lines[index].waiting += waiting,
            Err(index) => lines.insert(index, LineTime { line, waiting, ..LineTime::default() }),
        }
    }
    lines
}

#[derive(Clone)]
pub struct KeptPass {
    /// The pass's number among the timed passes, counted from 1.
    pub number: u64,
    pub time: PassGroup,
    pub waiting: Ticks,
    pub lines: Arc<[LineTime]>,
}

impl KeptPass {
    fn abridged(&self) -> KeptPass {
        let mut lines = self.lines.to_vec();
        lines.compact_sort_by_key(|line| -(line.work + line.waiting));
        lines.truncate(LINES_OF_A_BAR);
        KeptPass { lines: lines.into(), ..*self }
    }
}

/// A sort key for passes.
type Rank = (Ticks, Ticks);
type Order = fn(&PassGroup) -> Rank;

fn by_work(pass: &PassGroup) -> Rank {
    (0, pass.work)
}

/// Ranks by length in whole frames, then by work, because VSYNC makes many passes almost equally long.
fn by_length(pass: &PassGroup) -> Rank {
    ((pass.elapsed + cost::FRAME / 2) / cost::FRAME, pass.work)
}

/// Whether `pass` beats `other` by a small margin. Without the margin, every pass of a loop that slows down steadily
/// would be kept.
#[inline(always)]
fn outranks(pass: &PassGroup, other: Option<&KeptPass>, rank: Order) -> bool {
    other.map(|other| rank(&other.time)).is_none_or(|(major, work)| rank(pass) > (major, work + (work >> 8)))
}

#[derive(Clone, Default)]
pub struct KeptPasses {
    /// The passes with the most work, and those that took longest, each with the worst first.
    pub slowest: Vec<KeptPass>,
    pub longest: Vec<KeptPass>,
    /// The run divided into equal parts, each represented by its longest pass. Only kept on request.
    pub bars: Vec<KeptPass>,
    /// The base-2 logarithm of the number of passes in a bar.
    coarseness: u32,
}

impl KeptPasses {
    pub fn passes_in_a_bar(&self) -> u64 {
        1 << self.coarseness
    }

    /// Adds pass `number` to each list that it qualifies for, and returns whether there was one. `lines` is called only
    /// in that case.
    #[inline(always)]
    pub fn offer(
        &mut self,
        number: u64,
        time: PassGroup,
        keeps_bars: bool,
        lines: impl FnOnce() -> Vec<LineTime>,
    ) -> bool {
        let is_wanted = outranks(&time, self.slowest.get(SLOWEST - 1), by_work)
            || outranks(&time, self.longest.get(SLOWEST - 1), by_length)
            || keeps_bars && outranks(&time, self.bars.get(self.bar_of(number)), by_length);
        if is_wanted {
            self.keep(number, time, keeps_bars, lines());
        }
        is_wanted
    }

    fn bar_of(&self, number: u64) -> usize {
        ((number - 1) >> self.coarseness) as usize
    }

    #[cold]
    #[inline(never)]
    fn keep(&mut self, number: u64, time: PassGroup, keeps_bars: bool, lines: Vec<LineTime>) {
        let waiting = lines.iter().map(|line| line.waiting).sum();
        let pass = KeptPass { number, time, waiting, lines: lines.into() };
        let orders: [(_, Order); 2] = [(&mut self.slowest, by_work), (&mut self.longest, by_length)];
        for (list, rank) in orders {
            if !outranks(&time, list.get(SLOWEST - 1), rank) {
                continue;
            }
            list.insert(list.partition_point(|worse| rank(&worse.time) >= rank(&time)), pass.clone());
            list.truncate(SLOWEST);
        }
        if keeps_bars {
            self.keep_in_bar(&pass);
        }
    }

    fn keep_in_bar(&mut self, pass: &KeptPass) {
        while self.bar_of(pass.number) >= BARS {
            let longer =
                |pair: &[KeptPass]| pair.iter().rev().max_by_key(|bar| by_length(&bar.time)).cloned();
            self.bars = self.bars.chunks(2).filter_map(longer).collect();
            self.coarseness += 1;
        }
        let index = self.bar_of(pass.number);
        match self.bars.get_mut(index) {
            Some(bar) if by_length(&bar.time) >= by_length(&pass.time) => {}
            Some(bar) => *bar = pass.abridged(),
            None => self.bars.push(pass.abridged()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bar_is_the_longest_of_its_passes_whatever_their_work() {
        let (mut kept, mut random) = (KeptPasses::default(), fastrand::Rng::with_seed(1));
        let frames: Vec<Ticks> = (0..5000).map(|_| random.i64(1..300)).collect();
        for (number, frames) in (1..).zip(&frames) {
            let time = PassGroup {
                elapsed: frames * cost::FRAME,
                work: random.i64(1..1 << 20),
                ..PassGroup::default()
            };
            kept.offer(number, time, true, Vec::new);
        }
        let longest = frames.chunks(32).map(|part| part.iter().max().unwrap() * cost::FRAME);
        assert_eq!(kept.passes_in_a_bar(), 32);
        assert!(kept.bars.iter().map(|bar| bar.time.elapsed).eq(longest));
        assert_eq!(kept.longest[0].time.elapsed, 299 * cost::FRAME);
    }
}
