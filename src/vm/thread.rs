//! One piece of code on its way: the program, or a line typed at the prompt.

use super::counters::Counters;
use super::cpu::{self, Halt, Position, Vm};
use crate::compile::{Address, Code};
use crate::machine::Machine;
use crate::machine::cost::Ticks;
use std::sync::Arc;

#[derive(Clone)]
pub struct Thread {
    pub code: Arc<Code>,
    /// The text that it was compiled from.
    pub source: Arc<[u8]>,
    position: Position,
    /// Present if it is watched, which costs a little time.
    pub counters: Option<Counters>,
}

impl Thread {
    pub fn new(code: Arc<Code>, source: Arc<[u8]>, watched: bool) -> Thread {
        let counters = (watched || code.needs_census).then(|| Counters::for_code(&code));
        Thread { code, source, position: Position { address: 0, is_entering: true }, counters }
    }

    /// Runs until `budget` cannot pay for the next run, or something else stops it.
    pub fn execute(&mut self, vm: &mut Vm, machine: &mut Machine, budget: &mut Ticks) -> Halt {
        let halt = cpu::execute(&self.code, &mut self.position, vm, machine, self.counters.as_mut(), budget);
        if let Halt::Fault(_) = halt {
            self.give_up(budget);
        }
        halt
    }

    /// Gives back what was paid, and takes back what was counted, beyond the statement that failed.
    fn give_up(&mut self, budget: &mut Ticks) {
        let (ops, number) = (&self.code.ops, self.statement());
        let (unreached, refund) = match &self.code.statements[number..] {
            [failed, next, ..] if !failed.ends_run => (next.address, ops[next.address as usize].cost),
            // An IF that was not seen to be true counts as false.
            [failed, next, ..] if failed.branches => (ops[next.address as usize - 1].w, 0),
            _ => return,
        };
        *budget += Ticks::from(refund);
        if let Some(counters) = &mut self.counters {
            counters.give_up_before(unreached);
            counters.calls.pause(Ticks::from(refund));
        }
    }

    /// The instruction that runs next, or that stopped it.
    pub fn address(&self) -> Address {
        self.position.address
    }

    pub fn statement(&self) -> usize {
        self.code.statement_at(self.position.address)
    }

    pub fn line(&self) -> u32 {
        self.code.statements[self.statement()].line
    }

    /// Moves past an instruction that halted to have something done.
    pub fn step_over(&mut self) {
        self.position.address += 1;
    }

    /// Makes the present statement run again from its start.
    pub fn restart_statement(&mut self) {
        self.position =
            Position { address: self.code.statements[self.statement()].address, is_entering: true };
    }
}
