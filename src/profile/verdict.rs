//! The report in a few sentences: how fast the program is, why, and what a change would gain.

use super::FRAME_MS;
use super::frames::LoopTimes;
use super::lines::Line;
use super::report::Report;
use super::table::{figure, times};
use rustc_hash::FxHashSet;

/// So few frames before the main loop are not worth leaving out.
const SHORT_START: u64 = 10;
/// A line with less than this share of its block is not worth naming.
const TRIFLE: f64 = 0.02;
/// A pass that waits for less than this share of its time is held up by its work.
const SLACK: f64 = 0.02;

pub fn headline(report: &Report) -> String {
    let name = report.programs.first().map_or("", String::as_str);
    if let Some(error) = &report.error {
        return format!(
            "{name} stopped with an error in frame {}: {}",
            times(error.frame as f64),
            error.message
        );
    }
    match &report.main_loop {
        Some(main_loop) => format!("{name}: {} fps on a DSi, by estimate", figure(main_loop.dsi_fps)),
        None => format!("{name}: {} ms of work on a DSi, by estimate", figure(report.dsi_ms)),
    }
}

pub fn findings(report: &Report) -> Vec<String> {
    let findings = match &report.main_loop {
        Some(main_loop) => {
            let outside = lead_in(report, main_loop);
            let gain = outside.is_none().then_some(main_loop).filter(|main_loop| is_held_up(main_loop));
            vec![Some(limit(main_loop)), hot_spot(report, gain), worst_pass(report, main_loop), outside]
        }
        None => vec![
            Some("No loop made a whole pass, so there is no frame rate.".to_owned()),
            hot_spot(report, None),
        ],
    };
    cut_short(report).into_iter().chain(findings.into_iter().flatten()).collect()
}

/// That the run is less than was asked for.
fn cut_short(report: &Report) -> Option<String> {
    if report.error.is_some() {
        let rate = report.main_loop.as_ref().map(|it| format!(", at {} fps on a DSi", figure(it.dsi_fps)));
        return Some(format!("The figures are of the run up to the error{}.", rate.unwrap_or_default()));
    }
    let (made, wanted) = (report.main_loop.as_ref().map_or(0, |it| it.timed), report.passes_wanted?);
    (made < wanted).then(|| format!("The run ended after {made} of the {wanted} passes that were asked for."))
}

/// The pass that stands out most, if a player could notice it.
fn worst_pass(report: &Report, main_loop: &LoopTimes) -> Option<String> {
    let pass = main_loop.unusual.first()?;
    let cause = pass.causes().into_iter().next().filter(|cause| cause.ms >= FRAME_MS / 4.0)?;
    let (line, frame, more) =
        (report.place(main_loop.program, cause.line), times(pass.frame as f64), figure(cause.ms));
    Some(match cause.is_wait {
        true => {
            let clock = report.clock().map_or(String::new(), |clock| format!(" {clock}"));
            format!(
                "The pass in frame {frame} takes {} ms{clock}: line {line} waits {more} ms more than usual.",
                figure(pass.ms)
            )
        }
        false => format!(
            "The pass in frame {frame} is {} ms of work: line {line} adds {more} ms.",
            figure(pass.dsi_ms)
        ),
    })
}

fn is_held_up(main_loop: &LoopTimes) -> bool {
    main_loop.mean_dsi_ms * main_loop.dsi_fps / 1000.0 > 1.0 - SLACK
}

/// What sets the frame rate.
fn limit(main_loop: &LoopTimes) -> String {
    let (work, worst) = (main_loop.mean_dsi_ms, main_loop.worst_dsi_ms);
    let pass = format!("A pass is {} ms of work", figure(work));
    match (is_held_up(main_loop), work > FRAME_MS) {
        (true, true) => {
            format!("{pass}, which is {} frames; 60 fps allows 16.7 ms.", figure(work / FRAME_MS))
        }
        (true, false) => format!("{pass} and does not wait for the screen: VSYNC 1 would hold it to 60 fps."),
        (false, _) => {
            let used = work * main_loop.dsi_fps / 10.0;
            let overrun = if work <= FRAME_MS && worst > FRAME_MS {
                " The slowest passes overrun a frame."
            } else {
                ""
            };
            format!("{pass}, {used:.0}% of its time; for the rest it waits.{overrun}")
        }
    }
}

fn work(lines: &[Line]) -> f64 {
    lines.iter().map(|line| line.dsi_ms).sum()
}

/// The dearest block of neighbouring lines that run equally often, without trifles at its ends.
fn hottest_block(report: &Report) -> Option<&[Line]> {
    let labels: FxHashSet<_> = report.labels.iter().map(|label| (label.program, label.line)).collect();
    let belong_together = |a: &Line, b: &Line| {
        let is_parted = (a.line + 1..b.line).any(|between| labels.contains(&(a.program, between)));
        a.program == b.program && a.count.abs_diff(b.count) <= 1 && !is_parted
    };
    let block = report.lines.chunk_by(belong_together).max_by(|a, b| work(a).total_cmp(&work(b)))?;
    let least = work(block) * TRIFLE.min(0.5 / block.len() as f64);
    let matters = |line: &Line| line.dsi_ms > least;
    Some(&block[block.iter().position(matters)?..=block.iter().rposition(matters)?])
}

/// With `gain`, it says what halving the cost would do to that loop's rate.
fn hot_spot(report: &Report, gain: Option<&LoopTimes>) -> Option<String> {
    let block = hottest_block(report)?;
    let share = report.share(work(block));
    let first = &block[0];
    let (lines, s, their) = match block {
        [_, .., last] => (format!("Lines {} to {}", first.line, last.line), "", "their"),
        _ => (format!("Line {}", first.line), "s", "its"),
    };
    let program = if report.programs.len() > 1 {
        format!(" of {}", report.programs[first.program])
    } else {
        String::new()
    };
    let runs = match report.passes().map(|_| times(report.count_each(first.count))).as_deref() {
        Some("1") => format!(" run{s} once a pass and"),
        Some(count) => format!(" run{s} {count} times a pass and"),
        None => String::new(),
    };
    let gain = gain.map_or(String::new(), |main_loop| {
        format!(" At half {their} cost: {} fps.", figure(main_loop.dsi_fps / (1.0 - share / 2.0)))
    });
    Some(format!("{lines}{program}{runs} take{s} {:.0}% of the work.{gain}", share * 100.0))
}

/// Loading and title screens, if they blur the picture.
fn lead_in(report: &Report, main_loop: &LoopTimes) -> Option<String> {
    let (outside, first) = (100.0 * report.share_outside(main_loop), main_loop.first_frame);
    let advice = match first > report.from_frame + SHORT_START {
        true => format!("; --from {} leaves out what comes before it", first - report.resumed_at),
        false => String::new(),
    };
    report.passes().is_none().then(|| format!("{outside:.0}% of the work is outside this loop{advice}."))
}
