//! The VM's place in the instructions: a pointer, which the types keep within them.
//!
//! With a bounds-checked index in its place, callgrind counts 16% (MODE7) to 67% (collatz) more
//! instructions. [`SideTable`] halves those of counting a block.
//!
//! - [`Linked`] instructions have been checked, and nothing that was checked can change.
//! - The lifetime `'c` brands one call of [`Linked::open`]. No two calls share it, so a cursor or a
//!   table cannot be used with other code.
//! - A [`Cursor`] is made from an address by a bounds check, or without one from a [`Decoded`] instruction.
//!
//! The dispatch must uphold the one remaining condition, which [`Decoded::new`] states.

use super::Routine;
use crate::compile::{Address, Op};
use std::marker::PhantomData;
use std::ops::Deref;

/// Invariant in `'c`, so that the compiler never makes two of these lifetimes equal.
type Brand<'c> = PhantomData<fn(&'c ()) -> &'c ()>;

/// A handler without its type, which depends on the watcher.
pub type AnyHandler = unsafe fn();

/// How far apart running instructions lie in memory.
pub const INSTRUCTION_BYTES: usize = size_of::<Instruction>();

/// An instruction, with the routines that were chosen for it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub op: Op,
    /// The routine that runs it alone.
    pub single: Routine,
    /// Either `single`, or a fusion that starts with it.
    pub routine: Routine,
}

#[repr(C, align(32))]
struct Instruction {
    op: Op,
    /// The handler of `routine`, so that the handler before can jump straight to it.
    handler: AnyHandler,
    /// The distance in bytes from this instruction to its jump target, or 0 if it has none.
    jump: i32,
    single: Routine,
    routine: Routine,
}

/// Instructions from which no jump or step leads outside.
pub struct Linked {
    instructions: Box<[Instruction]>,
    /// The [`super::Watcher::NUMBER`] whose handlers they hold.
    watcher: Option<u8>,
}

impl Linked {
    /// `None` unless the last instruction is `End`, each target is an instruction, and each fusion
    /// is followed by its parts.
    pub fn new(choices: &[Choice]) -> Option<Linked> {
        let last = choices.last()?;
        if [last.single, last.routine] != [Routine::End; 2]
            || choices.len() > i32::MAX as usize / INSTRUCTION_BYTES
        {
            return None;
        }
        let mut instructions = Vec::with_capacity(choices.len());
        for (address, &Choice { op, single, routine }) in choices.iter().enumerate() {
            let parts = routine.later_parts().iter().map(|&(_, part)| part);
            let later = choices[address + 1..].iter().map(|choice| choice.single).take(parts.len());
            let target = op.target().map_or(address, |target| target as usize);
            if target >= choices.len() || !later.eq(parts) {
                return None;
            }
            let jump = (target as i32 - address as i32) * INSTRUCTION_BYTES as i32;
            instructions.push(Instruction { op, handler: || {}, jump, single, routine });
        }
        Some(Linked { instructions: instructions.into(), watcher: None })
    }

    /// Gives the instructions a watcher's handlers, unless they have them.
    #[inline(always)]
    pub(super) fn set_handlers(&mut self, watcher: u8, handler: impl Fn(Routine) -> AnyHandler) {
        if self.watcher != Some(watcher) {
            self.instructions.iter_mut().for_each(|it| it.handler = handler(it.routine));
            self.watcher = Some(watcher);
        }
    }

    pub fn is_uncounted(&self, address: Address) -> bool {
        self.instructions[address as usize].op.cost & super::UNCOUNTED != 0
    }

    pub fn cost_mut(&mut self, address: Address) -> &mut u32 {
        &mut self.instructions[address as usize].op.cost
    }

    #[inline(always)]
    pub fn open<R>(&self, work: impl for<'c> FnOnce(Ops<'c>) -> R) -> R {
        work(Ops { instructions: &self.instructions, watcher: self.watcher, brand: PhantomData })
    }
}

/// Linked instructions, while they run.
#[derive(Clone, Copy)]
pub struct Ops<'c> {
    instructions: &'c [Instruction],
    watcher: Option<u8>,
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
        let at = self.instructions.as_ptr().wrapping_add(address as usize);
        ((address as usize) < self.instructions.len()).then_some(Cursor { at, brand: self.brand })
    }

    #[inline(always)]
    pub fn address_of(self, cursor: Cursor<'c>) -> Address {
        ((cursor.at.addr() - self.instructions.as_ptr().addr()) / INSTRUCTION_BYTES) as Address
    }

    pub(super) fn has_handlers_of(self, watcher: u8) -> bool {
        self.watcher == Some(watcher)
    }
}

/// Points at one of the [`Ops`] with the same lifetime. It fits a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor<'c> {
    at: *const Instruction,
    brand: Brand<'c>,
}

impl<'c> Cursor<'c> {
    #[inline(always)]
    fn instruction(self) -> &'c Instruction {
        // SAFETY: it is an element of a slice that lives for 'c. Only this file makes cursors: after
        // a bounds check, at a target that `Linked::new` has checked, or as `Decoded::new` allows.
        unsafe { &*self.at }
    }

    #[inline(always)]
    pub fn op(self) -> &'c Op {
        &self.instruction().op
    }

    #[inline(always)]
    pub(super) fn handler(self) -> AnyHandler {
        self.instruction().handler
    }

    #[inline(always)]
    pub(super) fn routine(self, may_be_fused: bool) -> Routine {
        if may_be_fused { self.instruction().routine } else { self.instruction().single }
    }
}

/// The instruction that a routine is running, with the places that it may lead to.
#[derive(Clone, Copy)]
pub struct Decoded<'c>(Cursor<'c>);

impl<'c> Decoded<'c> {
    /// # Safety
    ///
    /// If `cursor` is at the last instruction, [`Self::next`] must not be called.
    #[inline(always)]
    pub unsafe fn new(cursor: Cursor<'c>) -> Self {
        Decoded(cursor)
    }

    #[inline(always)]
    pub fn next(self) -> Cursor<'c> {
        debug_assert!(self.0.routine(false) != Routine::End);
        Cursor { at: self.0.at.wrapping_add(1), ..self.0 }
    }

    #[inline(always)]
    pub fn target(self) -> Cursor<'c> {
        Cursor { at: self.0.at.wrapping_byte_offset(self.0.instruction().jump as isize), ..self.0 }
    }
}

impl<'c> From<Decoded<'c>> for &'c Op {
    #[inline(always)]
    fn from(decoded: Decoded<'c>) -> &'c Op {
        decoded.0.op()
    }
}

impl Deref for Decoded<'_> {
    type Target = Op;

    #[inline(always)]
    fn deref(&self) -> &Op {
        self.0.op()
    }
}

/// A table with an entry for each instruction, which one addition finds from a cursor.
pub struct SideTable<'a, 'c, T> {
    table: *mut [T],
    /// Where the entry would be for an instruction at the start of memory.
    origin: *mut T,
    borrow: PhantomData<(&'a mut [T], Brand<'c>)>,
}

impl<'a, 'c, T> SideTable<'a, 'c, T> {
    #[inline(always)]
    pub fn new(Ops { instructions, .. }: Ops<'c>, table: &'a mut [T]) -> Self {
        const { assert!(size_of::<T>() == INSTRUCTION_BYTES) };
        assert!(table.len() == instructions.len());
        let table = std::ptr::from_mut(table);
        let origin = table.cast::<T>().wrapping_byte_sub(instructions.as_ptr().addr());
        SideTable { table, origin, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn at(&mut self, cursor: Cursor<'c>) -> &mut T {
        // SAFETY: it is the entry at the cursor's address, in a table as long as the cursor's code.
        unsafe { &mut *self.origin.wrapping_byte_add(cursor.at.addr()) }
    }

    pub fn all(&mut self) -> &mut [T] {
        // SAFETY: this is the slice that `new` borrowed for 'a.
        unsafe { &mut *self.table }
    }
}

#[cfg(test)]
mod tests {
    use super::super::routines::FUSIONS;
    use super::*;
    use crate::compile::Opcode::{self, *};

    fn plain(&(code, w): &(Opcode, u32)) -> Choice {
        Choice { op: Op::new(code, &[]).with_w(w), single: code.into(), routine: code.into() }
    }

    fn links(ops: &[(Opcode, u32)]) -> bool {
        Linked::new(&Vec::from_iter(ops.iter().map(plain))).is_some()
    }

    #[test]
    fn code_that_could_run_off_its_end_is_refused() {
        assert!(links(&[(End, 0)]) && links(&[(Add, 99), (End, 0)]));
        assert!(!links(&[]) && !links(&[(End, 0), (Add, 0)]) && !links(&[(Jump, 0)]));
    }

    #[test]
    fn a_target_must_be_an_instruction() {
        for code in [Jump, Gosub, IfEq, FailIfLt, PassIfGe, IfNoBits, Next, NextUp, Step] {
            assert!(links(&[(code, 1), (End, 0)]) && !links(&[(code, 2), (End, 0)]), "{code:?}");
        }
    }

    #[test]
    fn a_fusion_must_be_followed_by_its_parts() {
        let end = plain(&(End, 0));
        for fusion in FUSIONS {
            let mut choices = vec![Choice { single: fusion.first, routine: fusion.fused, ..end }];
            choices.extend(fusion.rest.iter().map(|&(_, part)| Choice {
                single: part,
                routine: part,
                ..end
            }));
            choices.push(end);
            assert!(Linked::new(&choices).is_some());
            choices.remove(fusion.rest.len());
            assert!(Linked::new(&choices).is_none());
        }
    }

    #[test]
    #[should_panic]
    fn an_address_from_elsewhere_is_checked() {
        Linked::new(&[plain(&(End, 0))]).unwrap().open(|ops| _ = ops.at(1));
    }
}
