//! The VM's place in the instructions.
//!
//! This is the crate's only unsafe code. With a bounds-checked index in its place, callgrind counts
//! 16% (MODE7) to 67% (collatz) more instructions. [`Beside`] halves those of counting a run.

use crate::compile::{Address, Code, Op};
use std::marker::PhantomData;

/// Invariant: `op` points at one of `ops`.
///
/// It holds because `new` checks it, and `Code::seal` has asserted that every address in the
/// instructions and their tables is that of an instruction, and that the last one is an `End`,
/// which the VM never advances from. The stack holds only addresses from the same code: it is
/// replaced whenever the code is. Debug builds assert the invariant at each step.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    ops: &'a [Op],
    op: *const Op,
}

/// The part of a cursor that changes, which one handler passes to the next in a register.
#[derive(Clone, Copy)]
pub struct Place(*const Op);

/// A table with an entry for each instruction, which one addition finds from a cursor.
pub struct Beside<'a, T> {
    table: *mut [T],
    /// Where the entry would be for an instruction at the start of memory.
    origin: *mut T,
    borrow: PhantomData<&'a mut [T]>,
}

impl<'a, T> Beside<'a, T> {
    #[inline(always)]
    pub fn new(code: &Code, table: &'a mut [T]) -> Beside<'a, T> {
        assert!(table.len() == code.ops.len());
        let table = std::ptr::from_mut(table);
        let origin = table.cast::<T>().wrapping_byte_sub(Self::scaled(code.ops.as_ptr()));
        Beside { table, origin, borrow: PhantomData }
    }

    /// `cursor` must be in the code that the table was made for.
    #[inline(always)]
    pub fn at(&mut self, cursor: Cursor) -> &mut T {
        let entry = self.origin.wrapping_byte_add(Self::scaled(cursor.op));
        debug_assert!(std::ptr::eq(entry, &self.all()[cursor.address() as usize]));
        // SAFETY: it is the entry at the cursor's address, in a table as long as the code.
        unsafe { &mut *entry }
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

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, address: Address) -> Cursor<'a> {
        assert!((address as usize) < code.ops.len());
        Cursor { ops: &code.ops, op: code.ops.as_ptr().wrapping_add(address as usize) }
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place(self.op)
    }

    /// `place` must come from a copy of this cursor.
    #[inline(always)]
    pub fn at(self, place: Place) -> Cursor<'a> {
        Cursor { op: place.0, ..self }
    }

    #[inline(always)]
    pub fn op(&self) -> &'a Op {
        debug_assert!(self.ops.as_ptr_range().contains(&self.op));
        // SAFETY: by the invariant, this is an element of a slice that lives for 'a.
        unsafe { &*self.op }
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        ((self.op.addr() - self.ops.as_ptr().addr()) / size_of::<Op>()) as Address
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.op = self.op.wrapping_add(1);
    }

    #[inline(always)]
    pub fn go_to(&mut self, address: Address) {
        self.op = self.ops.as_ptr().wrapping_add(address as usize);
    }
}
