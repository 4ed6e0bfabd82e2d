//! The instructions that jump, call and loop.

use super::cursor::{Cursor, Decoded};
use super::{Cpu, Flow, Halt, Moved, Routine, Vm, Watcher, rarely};
use crate::compile::{Address, Code, Op};
use crate::machine::cost::{self, Ticks};
use crate::value::{Fault, Fixed};
use crate::vm::counting::ControlTransfer;
use std::num::NonZero;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn enter_next(&mut self, op: Decoded<'c>) -> Moved {
        self.fall_through(op.next())
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, op: Decoded<'c>) -> Moved {
        self.enter(op.target())
    }

    #[inline(always)]
    pub(super) fn if_no_bits(&mut self, op: Decoded<'c>) -> Moved {
        self.branch(op, !self.left(&op).and(self.right(&op)).is_true())
    }

    #[inline(always)]
    pub(super) fn gosub(&mut self, op: Decoded<'c>) -> Moved {
        self.call(op.target(), op.w)
    }

    #[inline(always)]
    pub(super) fn return_from_call(&mut self, _: &Op) -> Moved {
        let address = self.vm.stack.pop_call()?;
        // The address is always valid, but a panic here would make the handler save a register.
        let Some(place) = self.ops.get(address) else { return Err(Fault::ReturnWithoutGosub.into()) };
        self.enter_by(ControlTransfer::RETURN, place, Routine::CountReturn)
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
        let (counter, limit, step) = (self.number(op.a), self.left(op), self.number(op.c));
        if !within(counter, limit, step) {
            return self.enter_at(info.exit.ok_or(Fault::ForWithoutNext)?);
        }
        self.vm.stack.push_loop(op.w, info.body)?;
        self.enter_at(info.body)
    }

    #[inline(always)]
    pub(super) fn next(&mut self, op: Decoded<'c>) -> Moved {
        if self.number(op.c) > Fixed::ZERO {
            return self.next_guessed(op, true);
        }
        // Code for both directions at once would have to save registers.
        rarely(Ok(Flow::HandOver(Routine::NextDown)))
    }

    #[inline(always)]
    pub(super) fn next_down(&mut self, op: Decoded<'c>) -> Moved {
        self.next_guessed(op, false)
    }

    #[inline(always)]
    pub(super) fn next_up(&mut self, op: Decoded<'c>) -> Moved {
        self.next_guessed(op, true)
    }

    /// Runs an empty FOR loop: skips as many passes as the budget covers, and then makes one more in the usual way.
    #[inline(always)]
    pub(super) fn delay(&mut self, op: Decoded<'c>) -> Moved {
        let [counter, limit, step] = [op.a, op.b, op.c].map(|slot| i64::from(self.number(slot).raw()));
        let cost = Ticks::from(op.cost);
        let passes = ((limit - counter) / step.max(1)).min(self.budget / cost.max(1));
        if passes > 0 && self.vm.stack.has_on_top(op.w) && self.watcher.try_enter_often(self.cursor, passes) {
            self.give(&op, Fixed::from_raw((counter + passes * step) as i32))?;
            self.budget -= passes * cost;
        }
        self.next_up(op)
    }

    /// A fast path for `NextAny`, when the innermost open loop is the one that the compiler guessed.
    /// Linking has put the length of that loop's test in `b`.
    #[inline(always)]
    pub(super) fn next_tested(&mut self, op: &Op) -> Moved {
        let test = self.ops.get(op.w.wrapping_sub(op.b.0.into()));
        let Some(test) = test.filter(|_| self.vm.stack.has_on_top(op.w)) else {
            return rarely(Ok(Flow::HandOver(Routine::NextAny)));
        };
        self.vm.testing = Some((self.address(), self.vm.stack.top()));
        self.cursor = test;
        Ok(Flow::Elsewhere)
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
    pub(super) fn step(&mut self, op: Decoded<'c>) -> Moved {
        if self.number(op.c) <= Fixed::ZERO {
            return rarely(Ok(Flow::HandOver(Routine::StepDown)));
        }
        self.step_by(op, true)
    }

    #[inline(always)]
    pub(super) fn step_down(&mut self, op: Decoded<'c>) -> Moved {
        self.step_by(op, false)
    }

    /// Ends a loop whose test has found the counter past its limit, and resumes after the NEXT that called the test.
    #[inline(always)]
    pub(super) fn close_loop(&mut self, op: Decoded<'c>) -> Moved {
        let Some((next, level)) = self.vm.testing.take() else { return self.enter(op.target()) };
        self.vm.stack.remove(level);
        self.enter_at(next + 1)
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
        self.pay_for_block(Flow::Elsewhere)
    }

    #[inline(always)]
    fn fall_through(&mut self, next: Cursor<'c>) -> Moved {
        self.cursor = next;
        self.pay_for_block(Flow::AtNext)
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, op: Decoded<'c>, is_taken: bool) -> Moved {
        if is_taken {
            self.cursor = op.target();
            return self.pay_after_branch(Flow::Elsewhere);
        }
        self.watcher.note_true(self.cursor);
        self.cursor = op.next();
        self.pay_after_branch(Flow::AtNext)
    }

    #[inline(always)]
    pub(super) fn fail_if(&mut self, op: Decoded<'c>, is_taken: bool) -> Moved {
        if is_taken { self.branch(op, true) } else { Ok(Flow::Stayed) }
    }

    #[inline(always)]
    pub(super) fn pass_if(&mut self, op: Decoded<'c>, is_taken: bool) -> Moved {
        if !is_taken {
            return Ok(Flow::Stayed);
        }
        // An IF is counted at its last branch, which comes just before the target.
        if let Some(last_branch) = self.ops.get(op.w.wrapping_sub(1)) {
            self.watcher.note_true(last_branch);
        }
        self.cursor = op.target();
        self.pay_after_branch(Flow::Elsewhere)
    }

    #[inline(always)]
    fn call(&mut self, place: Cursor<'c>, address: Address) -> Moved {
        self.vm.stack.push_call(self.address() + 1)?;
        self.enter_by(ControlTransfer::call(address), place, Routine::CountCall)
    }

    /// Enters a block by a GOSUB or a RETURN. If the watcher's fast path fails, hands over to the routine `slower`.
    #[inline(always)]
    fn enter_by(&mut self, transfer: ControlTransfer, place: Cursor<'c>, slower: Routine) -> Moved {
        self.cursor = place;
        if !self.watcher.try_take(transfer, self.budget) {
            return rarely(Ok(Flow::HandOver(slower)));
        }
        self.pay_for_block(Flow::Elsewhere)
    }

    #[inline(always)]
    fn next_guessed(&mut self, op: Decoded<'c>, counts_up: bool) -> Moved {
        if !self.vm.stack.has_on_top(op.w) {
            std::hint::cold_path();
            return Ok(Flow::HandOver(Routine::NextAny));
        }
        if self.step_counter(&op, counts_up)? {
            return self.enter(op.target());
        }
        // Most passes are not the last, and a branch that is not taken costs less.
        std::hint::cold_path();
        self.vm.stack.pop_loop();
        self.fall_through(op.next())
    }

    #[inline(always)]
    fn step_by(&mut self, op: Decoded<'c>, counts_up: bool) -> Moved {
        if !self.step_counter(&op, counts_up)? {
            return rarely(Ok(Flow::HandOver(Routine::CloseLoop)));
        }
        self.vm.testing = None;
        self.enter(op.target())
    }

    /// Adds the step to the counter, and says whether the loop goes on.
    #[inline(always)]
    fn step_counter(&mut self, op: &Op, counts_up: bool) -> Result<bool, Fault> {
        let (limit, step) = (self.left(op), self.number(op.c));
        let Some(sum) = self.number(op.a).raw().checked_add(step.raw()) else {
            return rarely(Err(Fault::Overflow));
        };
        // `i32::MIN` is also out of range for a BASIC number, but only a counter that goes down can reach it.
        if !counts_up && sum == i32::MIN {
            return rarely(Err(Fault::Overflow));
        }
        let counter = Fixed::from_raw(sum);
        self.give(op, counter)?;
        Ok(if counts_up || step == Fixed::ZERO { counter <= limit } else { counter >= limit })
    }
}

/// Whether a loop's counter has yet to pass its limit.
#[inline(always)]
pub(super) fn within(counter: Fixed, limit: Fixed, step: Fixed) -> bool {
    // Inverting every bit reverses the order, which saves a branch on the step's sign.
    let down = step.raw() >> 31;
    counter.raw() ^ down <= limit.raw() ^ down
}

impl Vm {
    /// Finds the open loop that the NEXT at `next` closes. Returns the address of that loop's test, if there is such a
    /// loop, and how much more the test costs than the one that the compiler guessed. The pair fits two registers.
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
