//! Paying for a run and having it counted, from the usual case down to the rarest.

use super::{Cpu, Flow, Halt, Moved, Watcher, rarely};
use crate::compile::{Op, Opcode};
use crate::machine::cost::Ticks;
use crate::vm::counting::Transfer;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    /// Pays for the run at the cursor, unless that takes more than the frame has left. So a run
    /// happens in the frame in which it ends, and what it reads there is up to date.
    #[inline(always)]
    pub(super) fn pay_for_run(&mut self, then: Flow) -> Moved {
        self.pay()?;
        if !self.watcher.try_enter(self.cursor) {
            let is_crossing = rarely(&mut *self.watcher).is_crossing(self.cursor);
            return Ok(Flow::LeftTo(if is_crossing { Opcode::Cross } else { Opcode::Turn }));
        }
        Ok(then)
    }

    /// The same for either run of an IF.
    #[inline(always)]
    pub(super) fn pay_after_branch(&mut self, then: Flow) -> Moved {
        self.budget -= self.watcher.cost_after_branch(self.cursor);
        if self.budget < 0 { rarely(Ok(Flow::LeftTo(Opcode::Land))) } else { Ok(then) }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, _: &Op) -> Moved {
        self.pay_for_run(Flow::Elsewhere)
    }

    #[inline(always)]
    pub(super) fn land(&mut self, op: &Op) -> Moved {
        self.budget += self.watcher.cost_after_branch(self.cursor);
        self.watcher.take_back(self.cursor);
        self.pay()?;
        self.cross(op)
    }

    #[inline(always)]
    pub(super) fn cross(&mut self, op: &Op) -> Moved {
        let is_counted = self.watcher.try_cross(self.cursor, self.unpaid(op));
        Ok(if is_counted { Flow::Elsewhere } else { Flow::LeftTo(Opcode::Turn) })
    }

    #[inline(always)]
    pub(super) fn turn(&mut self, op: &Op) -> Moved {
        let is_counted = self.watcher.try_repeat(self.cursor, self.unpaid(op) + self.held_back);
        Ok(if is_counted { Flow::Elsewhere } else { Flow::LeftTo(Opcode::Count) })
    }

    #[inline(always)]
    pub(super) fn count(&mut self, op: &Op) -> Moved {
        let goes_on = self.watcher.enter(self.cursor, self.unpaid(op), self.held_back);
        if goes_on { Ok(Flow::Unwinding) } else { Err(Halt::LastPass) }
    }

    #[inline(always)]
    pub(super) fn count_call(&mut self, op: &Op) -> Moved {
        self.watcher.take(Transfer::call(self.address()), self.cursor, self.budget);
        self.start(op).map(Flow::unwinding)
    }

    #[inline(always)]
    pub(super) fn count_return(&mut self, op: &Op) -> Moved {
        self.watcher.take(Transfer::RETURN, self.cursor, self.budget);
        self.start(op).map(Flow::unwinding)
    }

    /// It pays even if it cannot, and leaves the refund to the end of the slice.
    #[inline(always)]
    fn pay(&mut self) -> Result<(), Halt> {
        self.budget -= Ticks::from(self.cursor.op().cost);
        if self.budget < 0 { rarely(Err(Halt::BudgetSpent)) } else { Ok(()) }
    }

    /// The budget before the run that starts with `op` was paid for.
    #[inline(always)]
    fn unpaid(&self, op: &Op) -> Ticks {
        self.budget + Ticks::from(op.cost)
    }
}
