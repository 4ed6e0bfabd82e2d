//! All that is counted for the profiler. Without the profiler, none of it runs.
//!
//! The counters hold as little as the exact figures need; the rest is derived when it is read.
//!
//! | File | What it keeps |
//! | --- | --- |
//! | `programs` | Every program that has run, each with its `counters` |
//! | `counters` | One program's `tally`, `call_tree` and `passes` |
//! | `tally` | For each instruction, how often it ran and what its data cost |
//! | `call_tree` | Time by chain of labels |
//! | `passes` | The time of each pass of the main loop |
//! | `kept` | The few passes that are kept with their lines |
//! | `beacon` | The running instruction, for another thread to sample |
//! | `watcher` | Nothing: it is how the VM's handlers write to the others |

mod beacon;
mod call_tree;
mod counters;
mod kept;
pub mod passes;
mod programs;
mod tally;
mod watcher;

pub use beacon::Beacon;
pub use call_tree::{Node, Section, Transfer};
pub use counters::{Counters, Demands};
pub use kept::{KeptPass, LineTime};
pub use programs::{MainLoop, Programs, Watched};
pub use watcher::Counting;
