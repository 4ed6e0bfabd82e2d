//! Batches: when a loop draws, many of its passes run at once, as they would with a vectorising compiler.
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
use crate::machine::cost::Ticks;
use executor::Executor;
pub use executor::State;
use plan::Plan;
pub use planner::loop_heads;
use rustc_hash::FxHashMap;

// The VM's time for a pass is roughly in proportion to its DSi time. So a batch's *profit* is the DSi time of its passes,
// less these measured costs, which are in the same unit. A loop that makes a loss is left to the VM.
const START_COST: Ticks = 4000;
const STEP_COST: Ticks = 800;
const CALL_COST: Ticks = 2000;
const COST_OF_A_CALL_IN_A_LANE: Ticks = 300;
/// A loop starts with this much, since its first passes often meet code that has not run before.
const FIRST_CREDIT: Ticks = 400 * STEP_COST;

/// The batched loops of one thread.
#[derive(Default)]
pub struct Batches {
    /// By the address of the loop's head: its plan, and its profit so far.
    loops: FxHashMap<Address, Option<(Plan, Ticks)>>,
    pub executor: Option<Box<Executor>>,
}

impl Batches {
    /// Runs as many passes as it can of the loop at `head`, which is about to be entered, and leaves it at its head.
    /// Returns whether it is worth trying this loop again.
    pub fn run(&mut self, code: &Code, head: Address, state: &mut State) -> bool {
        let plan = || planner::plan(code, head).zip(Some(FIRST_CREDIT));
        let Some((plan, credit)) = self.loops.entry(head).or_insert_with(plan) else { return false };
        let profit = self.executor.get_or_insert_default().run(plan, state);
        *credit = (*credit + profit - START_COST).min(4 * FIRST_CREDIT);
        *credit > 0
    }
}
