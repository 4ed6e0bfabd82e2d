//! Counters to reports: where a program's time goes, by line, label, built-in and pass.

mod builtins;
mod compare;
mod counts;
mod earlier;
mod ending;
mod flow;
mod frames;
mod html;
mod labels;
mod lines;
mod main_loop;
mod monitor;
mod report;
mod slow;
mod stacks;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod verdict;

pub use compare::comparison;
pub use earlier::{Controls, Earlier};
pub use ending::Failure;
pub use frames::LoopTimes;
pub use html::page;
pub use main_loop::find_main_loop;
pub use monitor::Monitor;
pub use report::{HostSamples, Report, Run};
pub use stacks::{folded, speedscope};
pub use table::figure;
pub use terminal::{Detail, summary};

use crate::machine::cost::{self, Ticks};

const FRAME_MS: f64 = milliseconds(cost::FRAME);

const fn milliseconds(ticks: Ticks) -> f64 {
    ticks as f64 / cost::TICKS_PER_MILLISECOND as f64
}

/// `part / whole`, or 0 of nothing.
fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
