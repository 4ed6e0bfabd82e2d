//! One piece of code that is running: the program, or a line typed at the prompt.

use super::counting::{Counters, Counting};
use super::cpu::batch::{self, Batches};
use super::cpu::{
    self, BATCHED, BETWEEN_PAUSES, Context, Dispatch, FLAGS, Halt, Linked, Position, UNCOUNTED, Unwatched, Vm,
};
use super::numbers::AllNumbers;
use crate::compile::{Address, Code};
use crate::machine::Machine;
use crate::machine::cost::Ticks;
use std::sync::Arc;

/// The page's core is built for size, and there batches are slower than the VM alone.
const CAN_BATCH: bool = !cfg!(target_family = "wasm");

#[derive(Clone)]
pub struct Thread {
    pub code: Arc<Code>,
    /// The text that it was compiled from.
    pub source: Arc<[u8]>,
    pub position: Position,
    /// The profiler's counters, if profiling is on. Keeping them costs a little time.
    pub counters: Option<Counters>,
    own_copy: OwnCopy,
}

/// The thread's own copy of the instructions, in which a block is marked [`UNCOUNTED`] until its variables have been
/// counted, and a loop's head is marked [`BATCHED`] until batches prove useless there. A clone starts empty: it makes a
/// new copy when it runs, and visits every block's variables again.
#[derive(Default)]
struct OwnCopy {
    ops: Option<Linked>,
    /// How many CLEARs there have been. `counted` lists the blocks that have been counted since the last one.
    clears: u64,
    counted: Vec<Address>,
    batches: Batches,
}

impl Clone for OwnCopy {
    fn clone(&self) -> OwnCopy {
        OwnCopy::default()
    }
}

impl Thread {
    pub fn new(code: Arc<Code>, source: Arc<[u8]>, watched: bool) -> Thread {
        let (counters, own_copy) = (watched.then(|| Counters::for_code(&code)), OwnCopy::default());
        Thread { code, source, position: Position { address: 0, is_entering: true }, counters, own_copy }
    }

    /// Runs until `budget` cannot pay for the next block, or something else stops it.
    pub fn execute(
        &mut self,
        dispatch: Dispatch,
        vm: &mut Vm,
        machine: &mut Machine,
        budget: &mut Ticks,
    ) -> Halt {
        let mut numbers = std::mem::take(&mut vm.memory.numbers);
        let halt = self.execute_with(dispatch, numbers.all(), vm, machine, budget);
        vm.memory.numbers = numbers;
        if matches!(halt, Halt::Fault(_)) && !self.position.is_entering {
            self.refund_unreached(budget);
        }
        halt
    }

    fn execute_with(
        &mut self,
        dispatch: Dispatch,
        numbers: &mut AllNumbers,
        vm: &mut Vm,
        machine: &mut Machine,
        budget: &mut Ticks,
    ) -> Halt {
        let Thread { code, position, counters, own_copy: OwnCopy { ops, clears, counted, batches }, .. } =
            self;
        let ops = ops.get_or_insert_with(|| {
            let mut ops = cpu::link(code);
            let with_cost = code.statements.iter().filter(|statement| statement.cost > 0);
            with_cost.for_each(|statement| *ops.cost_mut(statement.address) |= UNCOUNTED);
            batch::loop_heads(code).for_each(|head| *ops.cost_mut(head) |= BATCHED);
            ops
        });
        if std::mem::replace(clears, vm.memory.used_variables.clears) != *clears {
            counted.drain(..).for_each(|address| *ops.cost_mut(address) |= UNCOUNTED);
        }
        counters.iter_mut().for_each(|counters| counters.note_clears(*clears));
        match counters {
            Some(_) => cpu::set_handlers::<Counting>(ops),
            None => cpu::set_handlers::<Unwatched>(ops),
        }
        // The profiler and the debugger must see each pass.
        let is_watched = counters.is_some() || matches!(dispatch, Dispatch::Stepwise { .. });
        let may_batch = CAN_BATCH && code.is_optimised && !is_watched;
        let pause_at = *budget - BETWEEN_PAUSES;
        vm.command_work = 0;
        loop {
            let halt = ops.open(|ops| match counters {
                Some(counters) => {
                    let watcher = Counting::new(ops, code, counters);
                    Context::new(ops, code, vm, machine, watcher).spend(dispatch, position, numbers, budget)
                }
                None => {
                    Context::new(ops, code, vm, machine, Unwatched).spend(dispatch, position, numbers, budget)
                }
            });
            let address = position.address;
            let cost = Ticks::from(*ops.cost_mut(address) & !FLAGS);
            if halt != Halt::BudgetSpent || *budget < cost {
                return halt;
            }
            if ops.is_uncounted(address) {
                if let Err(fault) = vm.memory.used_variables.count_block(code, address) {
                    return Halt::Fault(fault);
                }
                *ops.cost_mut(address) &= !UNCOUNTED;
                counted.push(address);
                // Counting takes real time, so pause regularly in new code too, to let the caller check its clock.
                if counted.len().is_multiple_of(16) {
                    return Halt::Pause;
                }
                continue;
            }
            let state = &mut batch::State { numbers, vm, machine, budget, linked: ops };
            if !may_batch || !batches.run(code, address, state) {
                *ops.cost_mut(address) &= !BATCHED;
            } else if *budget <= pause_at || vm.needs_pause() {
                return Halt::Pause;
            } else if *budget >= cost {
                // The VM runs the next pass. Its head is paid for here, since the VM would halt there again.
                (*budget, position.is_entering) = (*budget - cost, false);
            }
        }
    }

    /// After an error, refunds the statements of the block that were not reached, and takes them out of the counts.
    fn refund_unreached(&mut self, budget: &mut Ticks) {
        let (ops, number) = (&self.code.ops, self.statement());
        let (unreached, refund) = match &self.code.statements[number..] {
            [failed, next, ..] if !failed.ends_block => (next.address, ops[next.address as usize].cost),
            // The counters treat an IF that was not seen to be true as false, so cancel the entry into its false
            // branch.
            [failed, next, ..] if failed.branches => (ops[next.address as usize - 1].w, 0),
            _ => return,
        };
        *budget += Ticks::from(refund);
        if let Some(counters) = &mut self.counters {
            counters.abandon_before(unreached);
            counters.calls.pause(Ticks::from(refund));
        }
    }

    /// How many passes of loops have run in batches.
    #[cfg(test)]
    pub fn batched_passes(&self) -> u64 {
        self.own_copy.batches.executor.as_ref().map_or(0, |executor| executor.passes)
    }

    /// The address of the instruction that runs next, or that halted the thread.
    pub fn address(&self) -> Address {
        self.position.address
    }

    pub fn statement(&self) -> usize {
        self.code.statement_at(self.position.address)
    }

    pub fn line(&self) -> u32 {
        self.code.statements[self.statement()].line
    }

    /// Moves past an instruction that halted the thread to make a request.
    pub fn step_over(&mut self) {
        self.position.address += 1;
    }

    /// Makes the current statement run again from its start.
    pub fn restart_statement(&mut self) {
        self.position =
            Position { address: self.code.statements[self.statement()].address, is_entering: true };
    }
}
