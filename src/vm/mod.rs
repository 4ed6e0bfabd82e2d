//! Runs bytecode for a time budget. [`Computer`] joins it to the machine.

mod answer;
mod array;
mod beacon;
mod call_tree;
mod census;
mod computer;
mod counters;
mod cpu;
mod diagnostic;
mod memory;
mod passes;
mod stack;
mod tally;
mod thread;

pub use beacon::Beacon;
pub use call_tree::{Node, Section};
pub use computer::{Computer, MainLoop, Outcome, Setup, Status, Watched};
pub use diagnostic::{Diagnostic, Excerpt};
pub use memory::Memory;
pub use passes::{Moment, Passes, SlowPass, StatementTime, Stretch};
