//! Individual passes, and how the time of each line in them differs from that in a usual pass.

use super::frames::frame_at;
use super::milliseconds;
use crate::machine::cost::{self, Ticks};
use crate::value::CompactSort;
use crate::vm::{KeptPass, LineSums, LineTime, PassGroup, Passes};
use serde::Serialize;

/// The most lines of a pass that are reported for unusual work, for other work, and for waiting.
const UNUSUAL_LINES: usize = 8;
const WORKING_LINES: usize = 8;
const WAITING_LINES: usize = 4;
/// A pass stands out if it is this many times the median.
const UNUSUAL: f64 = 1.1;
/// A line does not count as a cause of a slow pass if it adds less than this share of the pass's time.
const NEGLIGIBLE: f64 = 0.005;

#[derive(Clone, Serialize)]
pub struct PassDetail {
    pub pass: u64,
    pub frame: u64,
    pub ms: f64,
    pub dsi_ms: f64,
    pub waiting_ms: f64,
    /// The lines furthest above their usual work, and then the most expensive of the others.
    pub lines: Vec<SlowLine>,
}

#[derive(Clone, Serialize)]
pub struct SlowLine {
    pub line: u32,
    pub count: u64,
    pub dsi_ms: f64,
    pub waiting_ms: f64,
    /// The line's work and waiting in a usual pass.
    pub mean_dsi_ms: f64,
    pub mean_waiting_ms: f64,
}

/// The extra time that a line adds to a slow pass.
#[derive(Serialize)]
pub struct Cause {
    pub line: u32,
    pub ms: f64,
    pub is_wait: bool,
}

/// The time of each line in the usual passes: the timed passes that do not stand out.
pub struct Baseline {
    sums: LineSums,
    passes: f64,
    /// The passes that stand out, the worst first.
    unusual: Vec<KeptPass>,
}

impl Baseline {
    /// `sums` are those of all the timed passes, and `median` has their median length and work.
    pub fn new(passes: &Passes, mut sums: LineSums, median: PassGroup) -> Baseline {
        let above = |time: Ticks, median: Ticks| time as f64 > UNUSUAL * median as f64;
        let stands_out = |pass: &&KeptPass| {
            above(pass.time.work, median.work) || above(pass.time.elapsed - cost::FRAME / 2, median.elapsed)
        };
        let kept = passes.kept.slowest.iter().chain(&passes.kept.longest);
        let mut unusual: Vec<KeptPass> = kept.filter(stands_out).cloned().collect();
        unusual.compact_sort_by_key(|pass| (-(pass.time.work + pass.waiting), pass.number));
        unusual.dedup_by_key(|pass| pass.number);
        unusual.iter().for_each(|pass| sums.add(&pass.lines, -1));
        Baseline { sums, passes: (passes.count - unusual.len() as u64).max(1) as f64, unusual }
    }

    pub fn unusual(&self) -> Vec<PassDetail> {
        self.describe_all(&self.unusual)
    }

    pub fn describe_all(&self, passes: &[KeptPass]) -> Vec<PassDetail> {
        passes.iter().map(|pass| self.describe(pass)).collect()
    }

    fn describe(&self, pass: &KeptPass) -> PassDetail {
        let mut lines: Vec<SlowLine> = pass.lines.iter().map(|line| self.compare(line)).collect();
        let mut take = |most: usize, time: fn(&SlowLine) -> f64| -> Vec<SlowLine> {
            lines.compact_sort_by(|a, b| time(b).total_cmp(&time(a)));
            let count = lines.iter().take(most).take_while(|line| time(line) > milliseconds(1) / 2.0).count();
            lines.drain(..count).collect()
        };
        let lines = [
            take(UNUSUAL_LINES, SlowLine::more_work),
            take(WORKING_LINES, |line| line.dsi_ms),
            take(WAITING_LINES, |line| line.waiting_ms),
        ]
        .concat();
        PassDetail {
            pass: pass.number,
            frame: frame_at(pass.time.start),
            ms: milliseconds(pass.time.elapsed),
            dsi_ms: milliseconds(pass.time.work),
            waiting_ms: milliseconds(pass.waiting),
            lines,
        }
    }

    fn compare(&self, &LineTime { line, count, work, waiting }: &LineTime) -> SlowLine {
        let (all_work, all_waiting) = self.sums.0.get(&line).copied().unwrap_or_default();
        SlowLine {
            line,
            count,
            dsi_ms: milliseconds(work),
            waiting_ms: milliseconds(waiting),
            mean_dsi_ms: milliseconds(all_work) / self.passes,
            mean_waiting_ms: milliseconds(all_waiting) / self.passes,
        }
    }
}

impl SlowLine {
    fn more_work(&self) -> f64 {
        self.dsi_ms - self.mean_dsi_ms
    }
}

impl PassDetail {
    /// The work and the waits that a usual pass does not have, the largest first.
    pub fn causes(&self) -> Vec<Cause> {
        // A pass that overruns its frame can make VSYNC wait longer, which is an effect and not a cause.
        let waits_longer =
            self.lines.iter().map(|line| line.waiting_ms - line.mean_waiting_ms).sum::<f64>() > 0.0;
        let of_line = |time: &SlowLine| {
            let waiting = if waits_longer { time.waiting_ms - time.mean_waiting_ms } else { 0.0 };
            [(time.more_work(), false), (waiting, true)].map(|(ms, is_wait)| Cause {
                line: time.line,
                ms,
                is_wait,
            })
        };
        let mut causes: Vec<Cause> = self.lines.iter().flat_map(of_line).collect();
        causes.retain(|cause| cause.ms > NEGLIGIBLE * if cause.is_wait { self.ms } else { self.dsi_ms });
        causes.compact_sort_by(|a, b| b.ms.total_cmp(&a.ms));
        causes
    }
}
