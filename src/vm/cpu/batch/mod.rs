//! Batches: running many passes of a loop that draws at once, as a vectorising compiler would.
//!
//! Each pass in a batch is a *lane*. An instruction is done for all lanes before the next one starts, so it is decoded
//! only once, and a number that is the same in every lane is computed only once. An IF becomes a *mask*, which has a bit
//! for each lane that takes the branch. What an instruction computes comes from its row, or from its built-in's handler.
//!
//! A batch stops before the first pass that it cannot do exactly, and the ordinary VM runs that pass. This one rule
//! covers errors, the end of the loop, the end of the frame's time, and a branch with a statement such as PRINT.

mod calls;
mod columns;
mod executor;
mod plan;
mod planner;

use crate::compile::{Address, Code};
use executor::Executor;
pub use executor::State;
use plan::Plan;
pub use planner::loop_heads;
use rustc_hash::FxHashMap;

/// Starting a batch takes about as long as it saves on this many passes.
const BREAK_EVEN: usize = 16;

/// The batched loops of one thread.
#[derive(Default)]
pub struct Batches {
    /// By the address of the loop's head: its plan, and how many more passes it has made than it needed to break even.
    loops: FxHashMap<Address, Option<(Plan, usize)>>,
    executor: Option<Box<Executor>>,
    #[cfg(test)]
    pub passes: usize,
}

impl Batches {
    /// Runs as many passes as it can of the loop at `head`, which is about to be entered, and leaves it at its head.
    /// Returns whether it is worth trying this loop again.
    pub fn run(&mut self, code: &Code, head: Address, state: &mut State) -> bool {
        // A loop starts with some credit, since its first passes often meet code that has not run before.
        let plan = || planner::plan(code, head).zip(Some(8 * BREAK_EVEN));
        let Some((plan, credit)) = self.loops.entry(head).or_insert_with(plan) else { return false };
        let passes = self.executor.get_or_insert_with(Executor::new).run(plan, state);
        #[cfg(test)]
        (self.passes += passes);
        *credit = (*credit + passes).saturating_sub(BREAK_EVEN).min(64 * BREAK_EVEN);
        *credit > 0
    }
}
