//! The instructions on numbers.

use super::{Cpu, Done, Watcher, rarely};
use crate::compile::Op;
use crate::value::Fixed;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn copy(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op))
    }

    #[inline(always)]
    pub(super) fn constant(&mut self, op: &Op) -> Done {
        self.give(op, Fixed::from_raw(op.w as i32))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).plus(self.right(op))?)
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).minus(self.right(op))?)
    }

    #[inline(always)]
    pub(super) fn multiply(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).times(self.right(op))?)
    }

    #[inline(always)]
    pub(super) fn divide(&mut self, op: &Op) -> Done {
        let divisor = self.right(op);
        let Some(quotient) = self.left(op).quotient(divisor) else {
            return rarely(Err(divisor.fault_as_divisor()));
        };
        self.give(op, quotient)
    }

    #[inline(always)]
    pub(super) fn remainder(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).modulo(self.right(op))?)
    }

    #[inline(always)]
    pub(super) fn divide_by(&mut self, op: &Op) -> Done {
        self.give(op, op.reciprocal().quotient(self.left(op)))
    }

    #[inline(always)]
    pub(super) fn remainder_by(&mut self, op: &Op) -> Done {
        self.give(op, op.reciprocal().remainder(self.left(op), self.right(op)))
    }

    #[inline(always)]
    pub(super) fn and(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).and(self.right(op)))
    }

    #[inline(always)]
    pub(super) fn or(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).or(self.right(op)))
    }

    #[inline(always)]
    pub(super) fn xor(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).xor(self.right(op)))
    }

    #[inline(always)]
    pub(super) fn negate(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).negated())
    }

    #[inline(always)]
    pub(super) fn invert(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).inverted())
    }

    #[inline(always)]
    pub(super) fn floor(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).floor())
    }

    #[inline(always)]
    pub(super) fn abs(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op).magnitude())
    }

    #[inline(always)]
    pub(super) fn equal(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) == self.right(op))
    }

    #[inline(always)]
    pub(super) fn not_equal(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) != self.right(op))
    }

    #[inline(always)]
    pub(super) fn less(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) < self.right(op))
    }

    #[inline(always)]
    pub(super) fn less_or_equal(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) <= self.right(op))
    }

    #[inline(always)]
    pub(super) fn greater(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) > self.right(op))
    }

    #[inline(always)]
    pub(super) fn greater_or_equal(&mut self, op: &Op) -> Done {
        self.give(op, self.left(op) >= self.right(op))
    }
}
