//! The instructions that jump, call and loop.

use super::cursor::{Cursor, Fork, Next};
use super::{Cpu, Flow, Halt, Moved, Vm, Watcher, rarely};
use crate::compile::{Address, Code, Op, Opcode};
use crate::machine::cost::{self, Ticks};
use crate::value::{Fault, Fixed};
use crate::vm::counting::Transfer;
use std::num::NonZero;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn enter_next(&mut self, Next(next): Next<'c>) -> Moved {
        self.fall_through(next)
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, op: Fork<'c>) -> Moved {
        self.enter(op.target())
    }

    #[inline(always)]
    pub(super) fn if_equal(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) == self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_not_equal(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) != self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_less(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) < self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_less_or_equal(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) <= self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_greater(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) > self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_greater_or_equal(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, self.left(&op) >= self.number(op.c))
    }

    #[inline(always)]
    pub(super) fn if_no_bits(&mut self, op: Fork<'c>) -> Moved {
        self.branch(op, !self.left(&op).and(self.number(op.c)).is_true())
    }

    #[inline(always)]
    pub(super) fn gosub(&mut self, op: Fork<'c>) -> Moved {
        self.call(op.target(), op.w)
    }

    #[inline(always)]
    pub(super) fn return_from_call(&mut self, _: &Op) -> Moved {
        let address = self.vm.stack.pop_call()?;
        self.enter_by(Transfer::RETURN, self.ops.at(address), Opcode::CountReturn)
    }

    #[inline(always)]
    pub(super) fn jump_named(&mut self, op: &Op) -> Moved {
        self.enter_at(address_of(self.code, self.text(op.b))?)
    }

    #[inline(always)]
    pub(super) fn gosub_named(&mut self, op: &Op) -> Moved {
        let address = address_of(self.code, self.text(op.b))?;
        self.call(self.ops.at(address), address)
    }

    #[inline(always)]
    pub(super) fn on(&mut self, op: &Op) -> Moved {
        let Some(&address) = self.code.jump_lists[op.w as usize].get(self.left(op).int() as usize) else {
            return Ok(Flow::Stayed);
        };
        self.charge(cost::JUMP);
        self.cursor = self.ops.at(address);
        Ok(Flow::Elsewhere)
    }

    #[inline(always)]
    pub(super) fn open_loop(&mut self, op: &Op) -> Moved {
        let info = &self.code.loops[op.w as usize];
        if !within(self.number(op.a), self.left(op), self.number(op.c)) {
            return self.enter_at(info.exit.ok_or(Fault::ForWithoutNext)?);
        }
        self.vm.stack.push_loop(op.w, info.body)?;
        self.enter_at(info.body)
    }

    #[inline(always)]
    pub(super) fn next(&mut self, op: Fork<'c>) -> Moved {
        self.next_guessed(op, within)
    }

    #[inline(always)]
    pub(super) fn next_up(&mut self, op: Fork<'c>) -> Moved {
        self.next_guessed(op, |counter, limit, _| counter <= limit)
    }

    #[inline(always)]
    pub(super) fn next_any(&mut self, _: &Op) -> Moved {
        let (test, unpaid) = self.vm.call_test(self.code, self.address());
        let test = test.ok_or_else(|| self.vm.stack.fault_of_next())?;
        self.charge(unpaid);
        self.cursor = self.ops.at(test.get());
        Ok(Flow::Elsewhere)
    }

    #[inline(always)]
    pub(super) fn step(&mut self, op: Fork<'c>) -> Moved {
        let goes_on = self.step_counter(&op, within)?;
        match self.vm.testing.take() {
            Some((next, level)) if !goes_on => {
                self.vm.stack.remove(level);
                self.enter_at(next + 1)
            }
            _ => self.enter(op.target()),
        }
    }

    #[inline(always)]
    pub(super) fn end(&mut self, _: &Op) -> Moved {
        Err(Halt::End)
    }

    #[inline(always)]
    pub(super) fn stop(&mut self, _: &Op) -> Moved {
        Err(Halt::Stop)
    }

    #[inline(always)]
    pub(super) fn raise(&mut self, op: &Op) -> Moved {
        Err(self.code.problems[op.w as usize].fault.into())
    }

    #[inline(always)]
    fn enter_at(&mut self, address: Address) -> Moved {
        self.enter(self.ops.at(address))
    }

    #[inline(always)]
    fn enter(&mut self, place: Cursor<'c>) -> Moved {
        self.cursor = place;
        self.pay_for_run(Flow::Elsewhere)
    }

    #[inline(always)]
    fn fall_through(&mut self, next: Cursor<'c>) -> Moved {
        self.cursor = next;
        self.pay_for_run(Flow::AtNext)
    }

    #[inline(always)]
    fn branch(&mut self, op: Fork<'c>, is_taken: bool) -> Moved {
        if is_taken {
            self.cursor = op.target();
            return self.pay_after_branch(Flow::Elsewhere);
        }
        self.watcher.note_true(self.cursor);
        self.cursor = op.next;
        self.pay_after_branch(Flow::AtNext)
    }

    #[inline(always)]
    fn call(&mut self, place: Cursor<'c>, address: Address) -> Moved {
        self.vm.stack.push_call(self.address() + 1)?;
        self.enter_by(Transfer::call(address), place, Opcode::CountCall)
    }

    /// Enters by a call or a return. If the watcher cannot follow at once, that is left to `slower`.
    #[inline(always)]
    fn enter_by(&mut self, transfer: Transfer, place: Cursor<'c>, slower: Opcode) -> Moved {
        self.cursor = place;
        if !self.watcher.try_take(transfer, self.budget) {
            return rarely(Ok(Flow::LeftTo(slower)));
        }
        self.pay_for_run(Flow::Elsewhere)
    }

    #[inline(always)]
    fn next_guessed(&mut self, op: Fork<'c>, test: impl Fn(Fixed, Fixed, Fixed) -> bool) -> Moved {
        if !self.vm.stack.has_on_top(op.w) {
            std::hint::cold_path();
            return Ok(Flow::LeftTo(Opcode::NextAny));
        }
        if self.step_counter(&op, test)? {
            return self.enter(op.target());
        }
        self.vm.stack.pop_loop();
        self.fall_through(op.next)
    }

    /// Adds the step to the counter, and says whether the loop goes on.
    #[inline(always)]
    fn step_counter(&mut self, op: &Op, test: impl Fn(Fixed, Fixed, Fixed) -> bool) -> Result<bool, Fault> {
        let (limit, step) = (self.left(op), self.number(op.c));
        let counter = self.number(op.a).plus(step)?;
        self.give(op, counter)?;
        Ok(test(counter, limit, step))
    }
}

#[inline(always)]
fn within(counter: Fixed, limit: Fixed, step: Fixed) -> bool {
    if step < Fixed::ZERO {
        // Not that it is rare; but a branch that is predicted beats working out both answers.
        std::hint::cold_path();
        return counter >= limit;
    }
    counter <= limit
}

impl Vm {
    /// Finds the loop for the NEXT at `next`. Gives its test, if there is such a loop, and how much
    /// more that costs than the test which the compiler guessed. The pair fits two registers.
    #[inline(never)]
    fn call_test(&mut self, code: &Code, next: Address) -> (Option<NonZero<Address>>, Ticks) {
        let op = &code.ops[next as usize];
        let Some((level, info)) = self.stack.find_loop(code, (op.k != 0).then_some(op.a)) else {
            return (None, 0);
        };
        let guess = if info.body == op.w { Some(info) } else { code.loop_with_body(op.w) };
        self.testing = Some((next, level));
        (
            NonZero::new(info.test),
            Ticks::from(info.test_cost) - guess.map_or(0, |guess| Ticks::from(guess.test_cost)),
        )
    }
}

#[inline(never)]
fn address_of(code: &Code, label: &[u8]) -> Result<Address, Fault> {
    code.label(label).map(|label| label.address)
}
