//! The times of a loop's passes, in memory that does not grow with their number.

use super::kept::{KeptPasses, LineTime};
use crate::machine::cost::Ticks;
use rustc_hash::FxHashMap;

/// When the timeline is this long, its groups are merged in pairs.
const TIMELINE_LENGTH: usize = 4096;
/// The base-2 logarithm of the number of histogram buckets per doubling. This gives an accuracy of 0.8%.
const PRECISION: u32 = 7;

/// One instant, on both the machine's clock and BASIC's. The two differ because of waits and the speed setting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// The machine's time since power-on.
    pub elapsed: Ticks,
    /// The DSi time that BASIC has run for.
    pub work: Ticks,
}

/// Converts the VM's remaining budget to a [`Moment`].
#[derive(Clone, Copy, Default)]
pub struct Timebase {
    /// The moment at which the budget will reach zero.
    pub end: Moment,
    /// The machine's time for each unit of DSi time: 1 over the speed, or 0 at unlimited speed.
    pub scale: f64,
}

impl Timebase {
    pub fn moment(&self, budget: Ticks) -> Moment {
        let elapsed = self.end.elapsed - (budget as f64 * self.scale) as Ticks;
        Moment { elapsed, work: self.end.work - budget }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatementTime {
    pub count: u64,
    pub work: Ticks,
}

/// One or more passes, and their times summed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassGroup {
    /// The machine's time when the first pass began.
    pub start: Ticks,
    pub passes: u64,
    pub elapsed: Ticks,
    pub work: Ticks,
    /// The most work in any one pass, and the length of the longest pass.
    pub most_work: Ticks,
    pub longest: Ticks,
}

impl PassGroup {
    pub fn join(self, later: PassGroup) -> PassGroup {
        PassGroup {
            start: if self.passes == 0 { later.start } else { self.start },
            passes: self.passes + later.passes,
            elapsed: self.elapsed + later.elapsed,
            work: self.work + later.work,
            most_work: self.most_work.max(later.most_work),
            longest: self.longest.max(later.longest),
        }
    }

    /// Takes up to `passes` from the start of a group whose passes were all alike.
    fn split_off_first(&mut self, passes: u64) -> PassGroup {
        let passes = passes.min(self.passes);
        let part = |time: Ticks| (i128::from(time) * i128::from(passes) / i128::from(self.passes)) as Ticks;
        let first = PassGroup { passes, elapsed: part(self.elapsed), work: part(self.work), ..*self };
        (self.start, self.passes) = (self.start + first.elapsed, self.passes - passes);
        (self.elapsed, self.work) = (self.elapsed - first.elapsed, self.work - first.work);
        first
    }
}

/// Each line's work and waiting, summed over some passes.
#[derive(Clone, Default)]
pub struct LineSums(pub FxHashMap<u32, (Ticks, Ticks)>);

impl LineSums {
    /// `times` is 1 to add the lines, and -1 to take them away.
    pub fn add(&mut self, lines: &[LineTime], times: Ticks) {
        for line in lines {
            let (work, waiting) = self.0.entry(line.line).or_default();
            (*work, *waiting) = (*work + times * line.work, *waiting + times * line.waiting);
        }
    }
}

#[derive(Clone, Default)]
pub struct Passes {
    /// When the current pass began.
    pub began: Option<Moment>,
    pub count: u64,
    pub first: Option<PassGroup>,
    /// Histograms of the passes by length and by work, shortest first.
    pub by_elapsed: Vec<PassGroup>,
    pub by_work: Vec<PassGroup>,
    pub timeline: Vec<PassGroup>,
    /// The base-2 logarithm of the number of passes in a group of the timeline.
    coarseness: u32,
    pub kept: KeptPasses,
    /// Each line's time in the timed passes. While a pass is in progress, the program's totals up to the start of that
    /// pass are missing from these sums; `Counters::timed_lines` adds them.
    pub(super) lines: LineSums,
}

impl Passes {
    /// Ends one pass and begins the next. `lines` is called only if the pass is kept. If it is not kept, this returns
    /// its work, and later passes with the same work may be recorded with [`Self::repeat`].
    pub fn end_pass(
        &mut self,
        now: Moment,
        keeps_bars: bool,
        lines: impl FnOnce() -> Vec<LineTime>,
    ) -> Option<Ticks> {
        let pass = self.record(now, 1)?;
        self.first.get_or_insert(pass);
        (!self.kept.offer(self.count, pass, keeps_bars, lines)).then_some(pass.work)
    }

    /// Ends several passes that were all alike, and begins the next.
    pub fn repeat(&mut self, now: Moment, passes: u64) {
        self.record(now, passes);
    }

    #[inline(always)]
    fn record(&mut self, now: Moment, passes: u64) -> Option<PassGroup> {
        let began = self.began.replace(now)?;
        let (elapsed, work) = ((now.elapsed - began.elapsed).max(0), now.work - began.work);
        let (most_work, longest) = (work / passes as Ticks, elapsed / passes as Ticks);
        let all = PassGroup { start: began.elapsed, passes, elapsed, work, most_work, longest };
        self.count += passes;
        add_to_histogram(&mut self.by_elapsed, longest, all);
        add_to_histogram(&mut self.by_work, all.most_work, all);
        match self.timeline.last_mut() {
            Some(last) if last.passes + passes <= 1 << self.coarseness => *last = last.join(all),
            _ => self.extend_timeline(all),
        }
        Some(all)
    }

    /// Adds identical passes to the timeline, filling its last group and then starting new ones.
    fn extend_timeline(&mut self, mut rest: PassGroup) {
        while rest.passes > 0 {
            let room = self.timeline.last().map_or(0, |last| (1 << self.coarseness) - last.passes);
            match self.timeline.last_mut() {
                Some(last) if room > 0 => *last = last.join(rest.split_off_first(room)),
                _ => {
                    if self.timeline.len() == TIMELINE_LENGTH {
                        self.timeline = self.timeline.chunks(2).map(|pair| pair[0].join(pair[1])).collect();
                        self.coarseness += 1;
                    }
                    self.timeline.push(rest.split_off_first(1));
                }
            }
        }
    }
}

/// Adds a pass to the histogram. Its bucket is chosen by the exponent and the leading bits of `time`.
fn add_to_histogram(histogram: &mut Vec<PassGroup>, time: Ticks, pass: PassGroup) {
    let shift = time.max(1).ilog2().saturating_sub(PRECISION);
    let bucket = ((shift as usize) << PRECISION) + (time >> shift) as usize;
    if bucket >= histogram.len() {
        histogram.resize(bucket + 1, PassGroup::default());
    }
    histogram[bucket] = histogram[bucket].join(pass);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_recorded_together_leave_what_they_would_one_by_one() {
        let (mut apart, mut together, mut time) = (Passes::default(), Passes::default(), 0);
        let (mut random, at) = (fastrand::Rng::with_seed(1), |work| Moment { elapsed: 3 * work, work });
        apart.began = Some(at(0));
        together.began = Some(at(0));
        for _ in 0..200 {
            let (count, length) = (random.u64(1..900), random.i64(1..5000));
            for _ in 0..count {
                time += length;
                apart.end_pass(at(time), false, Vec::new);
            }
            together.repeat(at(time), count);
        }
        let kept = |passes: Passes| (passes.count, passes.timeline, passes.by_elapsed, passes.by_work);
        assert!(kept(apart) == kept(together));
    }

    #[test]
    fn a_million_passes_are_all_counted_in_a_short_timeline() {
        let (mut passes, mut time, mut asked) = (Passes::default(), 0, 0);
        for length in 0..=1_000_000 {
            time += length;
            passes.end_pass(Moment { elapsed: time, work: time }, false, || {
                asked += 1;
                Vec::new()
            });
        }
        for groups in [&passes.timeline, &passes.by_elapsed, &passes.by_work] {
            let all = groups.iter().copied().fold(PassGroup::default(), PassGroup::join);
            assert_eq!((all.passes, all.work, all.most_work), (1_000_000, time, 1_000_000));
            assert!(groups.len() <= TIMELINE_LENGTH);
        }
        assert!(passes.kept.slowest[0].time.work > 995_000 && asked < 20_000, "{asked}");
    }
}
