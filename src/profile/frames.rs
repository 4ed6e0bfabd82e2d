//! The main loop's passes: their rate, their spread, and which were the slowest.

use super::counts::{section_name, section_of};
use super::slow::{Baseline, PassDetail};
use super::{flow, milliseconds, ratio};
use crate::compile::Code;
use crate::machine::cost::{self, Ticks};
use crate::vm::{Computer, LineSums, MainLoop, PassGroup, Passes, ProfiledProgram};
use serde::Serialize;

/// A pass that is longer than a second, and longer than this many usual passes, is assumed to have left the loop for a
/// while.
const INTERRUPTION: Ticks = 10;
const SECOND: Ticks = 1000 * cost::TICKS_PER_MILLISECOND;

#[derive(Serialize)]
pub struct LoopTimes {
    /// The loop's label, or `FOR`.
    pub name: String,
    pub program: usize,
    pub line: u32,
    /// How often the loop's head was reached.
    pub passes: u64,
    /// The share of a usual pass that was still unfinished when the run ended.
    #[serde(skip)]
    pub undone: f64,
    /// The frames in which the first timed pass began, and the last ended.
    pub first_frame: u64,
    pub last_frame: u64,
    /// The passes that were seen from start to end.
    pub timed: u64,
    /// How many of the timed passes were interruptions, which the rates and the mean leave out.
    pub interruptions: u64,
    /// Passes in a second of the machine's time, at the speed of the run.
    pub fps: f64,
    pub dsi_fps: f64,
    pub median_ms: f64,
    pub worst_ms: f64,
    pub mean_dsi_ms: f64,
    pub median_dsi_ms: f64,
    pub worst_dsi_ms: f64,
    /// The work of all the timed passes.
    pub dsi_ms: f64,
    pub timeline: Vec<Span>,
    /// The passes with the most work, and those that took longest.
    pub slowest: Vec<PassDetail>,
    pub longest: Vec<PassDetail>,
    /// The passes from those two lists that stand out, the worst first.
    #[serde(skip)]
    pub unusual: Vec<PassDetail>,
    /// The run divided into parts of `passes_in_a_bar` passes, each represented by its longest pass.
    #[serde(skip)]
    pub bars: Vec<PassDetail>,
    #[serde(skip)]
    pub passes_in_a_bar: u64,
    /// Each line's time in the timed passes.
    #[serde(skip)]
    pub lines: LineSums,
}

/// One pass or, in a long run, several consecutive passes.
#[derive(Serialize)]
pub struct Span {
    /// The frame in which the first pass began.
    pub frame: u64,
    pub passes: u64,
    /// The mean length of the passes, and below it their mean work.
    pub ms: f64,
    pub dsi_ms: f64,
    pub worst_ms: f64,
    pub worst_dsi_ms: f64,
}

impl LoopTimes {
    /// `None` unless a whole pass was timed.
    pub fn of(computer: &Computer, main_loop: &MainLoop) -> Option<LoopTimes> {
        let followed = computer.watched().into_iter().enumerate().filter_map(|(number, program)| {
            let head = main_loop.head_in(number, program.code)?;
            Some((number, program, program.code.statement_at(head), program.counters.passes(head)?))
        });
        let (number, program, head, passes) = followed.max_by_key(|(.., passes)| passes.count)?;
        (passes.count > 0).then(|| LoopTimes::new(number, program, head, passes, computer))
    }

    fn new(
        number: usize,
        program: ProfiledProgram,
        head: usize,
        passes: &Passes,
        computer: &Computer,
    ) -> LoopTimes {
        let speed = computer.pace();
        let (code, totals) = (program.code, program.counters.statements(program.code));
        let (typical, typical_work) = (median(&passes.by_elapsed), median(&passes.by_work));
        let limit = SECOND.max(INTERRUPTION * mean(typical.elapsed, typical));
        let mut usual = sum(passes.by_elapsed.iter().filter(|&&group| mean(group.elapsed, group) <= limit));
        let all = sum(&passes.by_elapsed);
        let interruptions = all.passes - usual.passes;
        // The first pass often sets things up, and its VSYNC has no earlier one to count from.
        if let Some(first) =
            passes.first.filter(|first| first.elapsed < limit - limit / 64 && usual.passes > 2)
        {
            usual.passes -= 1;
            usual.elapsed -= first.elapsed;
            usual.work -= first.work;
        }
        // Estimate the time on a DSi. In a faster run, a pass may wait where a DSi would still be working. In a slower
        // run, its work is stretched.
        let drawn_out = usual.work as f64 * speed.map_or(0.0, |speed| (speed.recip() - 1.0).max(0.0));
        let on_a_dsi = usual.work.max(usual.elapsed - drawn_out as Ticks);
        let rate = |time: Ticks| ratio(usual.passes as f64 * SECOND as f64, time as f64);
        let last = passes.timeline[passes.timeline.len() - 1];
        let (name, line) = describe(code, head);
        let done = |work: Ticks| ratio((computer.now().work - work) as f64, mean(usual.work, usual) as f64);
        let (elapsed, work) = (mean(typical.elapsed, typical), mean(typical_work.work, typical_work));
        let lines = program.counters.timed_lines(code.statements[head].address, code);
        let baseline =
            Baseline::new(passes, lines.clone(), PassGroup { elapsed, work, ..PassGroup::default() });
        let under_way = passes.began.filter(|_| !computer.has_made_its_passes());
        LoopTimes {
            name,
            program: number,
            line,
            passes: totals[head].count,
            undone: under_way.map_or(0.0, |began| (1.0 - done(began.work)).max(0.0)),
            first_frame: frame_at(passes.timeline[0].start),
            last_frame: frame_at(passes.began.map_or(last.start + last.elapsed, |began| began.elapsed)),
            timed: passes.count,
            interruptions,
            fps: rate(usual.elapsed),
            dsi_fps: rate(on_a_dsi),
            median_ms: milliseconds(elapsed),
            worst_ms: milliseconds(all.longest),
            mean_dsi_ms: milliseconds(usual.work) / usual.passes as f64,
            median_dsi_ms: milliseconds(work),
            worst_dsi_ms: milliseconds(all.most_work),
            dsi_ms: milliseconds(all.work),
            timeline: passes.timeline.iter().copied().map(Span::new).collect(),
            slowest: baseline.describe_all(&passes.kept.slowest),
            longest: baseline.describe_all(&passes.kept.longest),
            unusual: baseline.unusual(),
            bars: baseline.describe_all(&passes.kept.bars),
            passes_in_a_bar: passes.kept.passes_in_a_bar(),
            lines,
        }
    }
}

/// The name and the line of the loop that starts with this statement.
pub fn describe(code: &Code, head: usize) -> (String, u32) {
    let section = section_of(code, head);
    if flow::has_label(code, head) {
        (section_name(code, section), code.labels[section as usize - 1].line)
    } else {
        ("FOR".to_owned(), code.statements[head.saturating_sub(1)].line)
    }
}

impl Span {
    fn new(group: PassGroup) -> Span {
        Span {
            frame: frame_at(group.start),
            passes: group.passes,
            ms: milliseconds(mean(group.elapsed, group)),
            dsi_ms: milliseconds(mean(group.work, group)),
            worst_ms: milliseconds(group.longest),
            worst_dsi_ms: milliseconds(group.most_work),
        }
    }
}

/// Frames count from 1.
pub fn frame_at(time: Ticks) -> u64 {
    (time.max(0) / cost::FRAME) as u64 + 1
}

fn sum<'a>(groups: impl IntoIterator<Item = &'a PassGroup>) -> PassGroup {
    groups.into_iter().copied().fold(PassGroup::default(), PassGroup::join)
}

fn mean(time: Ticks, group: PassGroup) -> Ticks {
    time / group.passes.max(1) as Ticks
}

/// The bucket that holds the middle pass.
fn median(histogram: &[PassGroup]) -> PassGroup {
    let (half, mut seen) = (sum(histogram).passes.div_ceil(2), 0);
    let is_middle = |bucket: &&PassGroup| {
        seen += bucket.passes;
        seen >= half
    };
    histogram.iter().find(is_middle).copied().unwrap_or_default()
}
