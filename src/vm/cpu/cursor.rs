//! The VM's place in the instructions: a pointer, which the types keep within them.
//!
//! With a bounds-checked index in its place, callgrind counts 16% (MODE7) to 67% (collatz) more
//! instructions. [`Beside`] halves those of counting a run.
//!
//! - [`Sealed`] instructions have been checked, and nothing that was checked can change.
//! - The lifetime `'c` names one opening of one `Sealed`. No two openings share it, so a cursor or a
//!   table cannot be used with other code.
//! - A [`Cursor`] is made from an address by a bounds check, or without one from a [`Decoded`]
//!   instruction, whose opcode is part of its type.
//!
//! That leaves one promise to the dispatch, in [`Decoded::new`].

use crate::compile::{Address, Op, Opcode};
use std::marker::PhantomData;
use std::ops::Deref;

/// Invariant in `'c`, so that the compiler never makes two of these lifetimes equal.
type Brand<'c> = PhantomData<fn(&'c ()) -> &'c ()>;

/// Instructions from which no jump or step leads outside. A target is in bytes, which saves a shift.
pub struct Sealed(Box<[Op]>);

impl Sealed {
    /// `None` unless the last instruction is `End`, each target is an instruction, and each fused
    /// instruction is followed by its parts.
    pub fn new(ops: &[Op]) -> Option<Sealed> {
        let is_sound = |(address, op): (usize, &Op)| {
            let later = ops[address + 1..].iter().map(|op| op.code.first_part());
            let parts = op.code.later_parts().iter().map(|&(_, part)| part);
            let target = Op { code: op.code.first_part(), ..*op }.target();
            target.is_none_or(|target| (target as usize) < ops.len()) && later.take(parts.len()).eq(parts)
        };
        let in_bytes =
            |&op: &Op| if op.code.first_part().has_target() { op.with_w(key_of(op.w)) } else { op };
        let is_whole = ops.last()?.code == Opcode::End && size_of_val(ops) <= i32::MAX as usize;
        (is_whole && ops.iter().enumerate().all(is_sound)).then(|| Sealed(ops.iter().map(in_bytes).collect()))
    }

    pub fn cost_mut(&mut self, address: Address) -> &mut u32 {
        &mut self.0[address as usize].cost
    }

    #[inline(always)]
    pub fn open<R>(&self, work: impl for<'c> FnOnce(Ops<'c>) -> R) -> R {
        work(Ops { ops: &self.0, brand: PhantomData })
    }
}

/// An address in bytes, which is how running code knows a loop's body.
#[inline(always)]
pub fn key_of(address: Address) -> u32 {
    address * size_of::<Op>() as u32
}

/// Sealed instructions, while they run.
#[derive(Clone, Copy)]
pub struct Ops<'c> {
    ops: &'c [Op],
    brand: Brand<'c>,
}

impl<'c> Ops<'c> {
    /// Panics if there is no such instruction.
    #[inline(always)]
    pub fn at(self, address: Address) -> Cursor<'c> {
        self.get(address).expect("an address within the code")
    }

    #[inline(always)]
    pub fn get(self, address: Address) -> Option<Cursor<'c>> {
        let op = self.ops.as_ptr().wrapping_add(address as usize);
        ((address as usize) < self.ops.len()).then_some(Cursor { op, brand: self.brand })
    }

    #[inline(always)]
    pub fn target(self, fork: Fork<'c>) -> Cursor<'c> {
        Cursor { op: self.ops.as_ptr().wrapping_byte_add(fork.op.w as usize), brand: fork.brand }
    }

    #[inline(always)]
    pub fn address_of(self, cursor: Cursor<'c>) -> Address {
        ((cursor.op.addr() - self.ops.as_ptr().addr()) / size_of::<Op>()) as Address
    }
}

/// Points at one of the [`Ops`] with the same lifetime. It fits a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor<'c> {
    op: *const Op,
    brand: Brand<'c>,
}

impl<'c> Cursor<'c> {
    #[inline(always)]
    pub fn op(self) -> &'c Op {
        // SAFETY: it is an element of a slice that lives for 'c. Only this file makes cursors: after
        // a bounds check, or at the target or the successor of an instruction, which were sealed.
        unsafe { &*self.op }
    }
}

/// An instruction in the hands of the method for the plain opcode numbered `CODE`. It converts into
/// what that method takes: `&Op`, [`Next`] or [`Fork`].
#[derive(Clone, Copy)]
pub struct Decoded<'c, const CODE: u8> {
    ops: Ops<'c>,
    cursor: Cursor<'c>,
}

impl<'c, const CODE: u8> Decoded<'c, CODE> {
    const OPCODE: Opcode = Opcode::ALL[CODE as usize];

    /// # Safety
    ///
    /// The instruction at `cursor` must be `CODE` or start with it, unless `CODE` is one that
    /// [takes over](Opcode::takes_over) from others.
    #[inline(always)]
    pub unsafe fn new(ops: Ops<'c>, cursor: Cursor<'c>) -> Self {
        debug_assert!(Self::OPCODE.takes_over() || cursor.op().code.first_part() == Self::OPCODE);
        Decoded { ops, cursor }
    }

    #[inline(always)]
    pub fn next(self) -> Cursor<'c> {
        if const { Self::OPCODE.takes_over() || matches!(Self::OPCODE, Opcode::End) } {
            return self.ops.at(self.ops.address_of(self.cursor) + 1);
        }
        Cursor { op: self.cursor.op.wrapping_add(1), ..self.cursor }
    }
}

impl<'c, const CODE: u8> From<Decoded<'c, CODE>> for &'c Op {
    #[inline(always)]
    fn from(decoded: Decoded<'c, CODE>) -> &'c Op {
        decoded.cursor.op()
    }
}

/// The instruction after the present one.
pub struct Next<'c>(pub Cursor<'c>);

impl<'c, const CODE: u8> From<Decoded<'c, CODE>> for Next<'c> {
    #[inline(always)]
    fn from(decoded: Decoded<'c, CODE>) -> Next<'c> {
        Next(decoded.next())
    }
}

/// An instruction that has a target, with both places that it may lead to.
#[derive(Clone, Copy)]
pub struct Fork<'c> {
    op: &'c Op,
    brand: Brand<'c>,
    pub next: Cursor<'c>,
}

impl Fork<'_> {
    /// What [`key_of`] gives for the target.
    #[inline(always)]
    pub fn key(self) -> u32 {
        self.op.w
    }
}

impl<'c, const CODE: u8> From<Decoded<'c, CODE>> for Fork<'c> {
    #[inline(always)]
    fn from(decoded: Decoded<'c, CODE>) -> Fork<'c> {
        const { assert!(Decoded::<CODE>::OPCODE.has_target() && !Decoded::<CODE>::OPCODE.takes_over()) };
        Fork { op: decoded.cursor.op(), brand: decoded.cursor.brand, next: decoded.next() }
    }
}

impl Deref for Fork<'_> {
    type Target = Op;

    #[inline(always)]
    fn deref(&self) -> &Op {
        self.op
    }
}

/// A table with an entry for each instruction, which one addition finds from a cursor.
pub struct Beside<'a, 'c, T> {
    table: *mut [T],
    /// Where the entry would be for an instruction at the start of memory.
    origin: *mut T,
    borrow: PhantomData<(&'a mut [T], Brand<'c>)>,
}

impl<'a, 'c, T> Beside<'a, 'c, T> {
    #[inline(always)]
    pub fn new(Ops { ops, .. }: Ops<'c>, table: &'a mut [T]) -> Self {
        assert!(table.len() == ops.len());
        let table = std::ptr::from_mut(table);
        let origin = table.cast::<T>().wrapping_byte_sub(Self::scaled(ops.as_ptr()));
        Beside { table, origin, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn at(&mut self, cursor: Cursor<'c>) -> &mut T {
        // SAFETY: it is the entry at the cursor's address, in a table as long as the cursor's code.
        unsafe { &mut *self.origin.wrapping_byte_add(Self::scaled(cursor.op)) }
    }

    pub fn all(&mut self) -> &mut [T] {
        // SAFETY: this is the slice that `new` borrowed for 'a.
        unsafe { &mut *self.table }
    }

    #[inline(always)]
    fn scaled(op: *const Op) -> usize {
        const { assert!(size_of::<T>().is_multiple_of(size_of::<Op>())) };
        op.addr().wrapping_mul(size_of::<T>() / size_of::<Op>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Opcode::*;

    fn seals(ops: &[(Opcode, u32)]) -> bool {
        Sealed::new(&Vec::from_iter(ops.iter().map(|&(code, w)| Op::new(code, &[]).with_w(w)))).is_some()
    }

    #[test]
    fn code_that_could_run_off_its_end_is_refused() {
        assert!(seals(&[(End, 0)]) && seals(&[(Add, 99), (End, 0)]));
        assert!(!seals(&[]) && !seals(&[(End, 0), (Add, 0)]) && !seals(&[(Jump, 0)]));
    }

    #[test]
    fn a_target_must_be_an_instruction_in_plain_and_fused_code() {
        for code in [Jump, Gosub, IfEq, IfNe, IfLt, IfLe, IfGt, IfGe, IfNoBits, Opcode::Next, NextUp, Step] {
            assert!(seals(&[(code, 1), (End, 0)]) && !seals(&[(code, 2), (End, 0)]), "{code:?}");
        }
        assert!(seals(&[(IfEqThenJump, 2), (Jump, 0), (End, 0)]));
        assert!(!seals(&[(IfEqThenJump, 3), (Jump, 0), (End, 0)]));
        assert!(!seals(&[(IfEqThenJump, 2), (Jump, 3), (End, 0)]));
    }

    #[test]
    fn a_fused_instruction_must_be_followed_by_its_parts() {
        assert!(seals(&[(AddThenAddThenNextUp, 0), (AddThenNextUp, 0), (NextUp, 0), (End, 0)]));
        assert!(!seals(&[(AddThenJump, 0), (Add, 99), (End, 0)]) && !seals(&[(AddThenAdd, 0), (End, 0)]));
    }

    #[test]
    #[should_panic]
    fn an_address_from_elsewhere_is_checked() {
        Sealed::new(&[Op::new(End, &[])]).unwrap().open(|ops| _ = ops.at(1));
    }
}
