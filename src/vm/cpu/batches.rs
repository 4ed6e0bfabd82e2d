//! Where the dispatch hands a loop over to [`crate::vm::batch`], and takes it back.

use super::{Context, UNCOUNTED, Watcher};
use crate::compile::Address;
use crate::compile::batch::{Batch, is_long};
use crate::machine::cost::Ticks;
use crate::vm::batch::{Funds, Workshop};
use crate::vm::numbers::AllNumbers;

impl<'c, W: Watcher<'c>> Context<'_, 'c, W> {
    /// If the run that is about to be entered is the body of a loop with a plan, makes what passes it can.
    /// Either way, the run at the cursor then has yet to be entered. Gives `true` if it is time to pause.
    #[inline(always)]
    pub(super) fn make_batches(
        &mut self,
        numbers: &mut AllNumbers,
        budget: &mut Ticks,
        pause_at: Ticks,
    ) -> bool {
        let (code, body) = (self.code, self.ops.address_of(self.cursor));
        let batch =
            self.vm.stack.loop_on_top(body).and_then(|number| code.loops[number as usize].batch.as_ref());
        batch.is_some_and(|batch| self.follow(batch, numbers, budget, pause_at))
    }

    #[inline(never)]
    fn follow(
        &mut self,
        batch: &Batch,
        numbers: &mut AllNumbers,
        budget: &mut Ticks,
        pause_at: Ticks,
    ) -> bool {
        let (ops, body, next) = (self.ops, self.cursor, &self.code.ops[batch.next as usize]);
        if body.op().cost >= UNCOUNTED || !self.watcher.is_plain_entry(body) {
            return false;
        }
        let cost = Ticks::from(body.op().cost);
        while is_long([numbers[next.a.index()], numbers[next.b.index()], numbers[next.c.index()]]) {
            let show = |address: Address| self.watcher.show(ops.at(address));
            let mut workshop = Workshop {
                numbers,
                arrays: &mut self.vm.memory.arrays,
                graphics: &mut self.machine.graphics,
                columns: &mut self.vm.columns,
                show: if W::SAMPLES { Some(&show) } else { None },
            };
            let Some(made) = workshop.make(batch, next, Funds { budget: *budget, cost }) else { break };

            self.watcher.resume(*budget);
            *budget -= made.passes as Ticks * cost + made.drawing;
            self.watcher.enter_often(body, made.passes);
            if let Some(drawing) = &batch.drawing {
                self.watcher.charge(ops.at(drawing.address), made.drawing);
            }
            self.watcher.pause(*budget);
            if made.ends_loop {
                self.vm.stack.pop_loop();
                self.cursor = ops.at(batch.next + 1);
            }
            if made.ends_loop || *budget <= pause_at {
                return *budget <= pause_at;
            }
        }
        false
    }
}
