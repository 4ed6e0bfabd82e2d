//! The instructions on arrays.

use super::{Cpu, Done, Flow, Halt, IntoMoved, Moved, Routine, Watcher};
use crate::compile::{Op, Slot};
use crate::machine::cost::{self, Ticks};
use crate::vm::array::Index;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn load(&mut self, op: &Op) -> Moved {
        self.load_at(op, Index::one(self.left(op)))
    }

    #[inline(always)]
    pub(super) fn load2(&mut self, op: &Op) -> Moved {
        self.load_at(op, Index::two(self.left(op), self.number(op.d())))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, op: &Op) -> Moved {
        self.store_at(op, Index::one(self.number(op.a)))
    }

    #[inline(always)]
    pub(super) fn store2(&mut self, op: &Op) -> Moved {
        self.store_at(op, Index::two(self.number(op.a), self.number(op.d())))
    }

    #[inline(always)]
    pub(super) fn load_any(&mut self, op: &Op) -> Done {
        let (index, memory) = (self.index(op, op.b), &mut self.vm.memory);
        let value = *memory.arrays[op.c.index()].get_or_create(index, &mut memory.elements)?;
        self.give(op, value)
    }

    #[inline(always)]
    pub(super) fn store_any(&mut self, op: &Op) -> Done {
        let (index, value, memory) = (self.index(op, op.a), self.left(op), &mut self.vm.memory);
        *memory.arrays[op.c.index()].get_or_create(index, &mut memory.elements)? = value;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn load_text(&mut self, op: &Op) -> Done {
        let index = self.index(op, op.b);
        self.vm.memory.load_text(op.a, op.c, index)
    }

    #[inline(always)]
    pub(super) fn store_text(&mut self, op: &Op) -> Done {
        let index = self.index(op, op.a);
        self.vm.memory.store_text(op.b, op.c, index)
    }

    #[inline(always)]
    pub(super) fn dim(&mut self, op: &Op) -> Done {
        let (sizes, memory) = (self.index(op, op.b), &mut self.vm.memory);
        let count = memory.arrays[op.c.index()].dim(sizes, &mut memory.elements)?;
        self.charge_elements(count)
    }

    #[inline(always)]
    pub(super) fn dim_text(&mut self, op: &Op) -> Done {
        let (sizes, memory) = (self.index(op, op.b), &mut self.vm.memory);
        let count = memory.text_arrays[op.c.index()].dim(sizes, &mut memory.elements)?;
        self.charge_elements(count)
    }

    #[inline(always)]
    pub(super) fn sort(&mut self, op: &Op) -> Moved {
        let (arrays, range) = (&self.code.array_lists[op.w as usize], [self.number(op.a), self.left(op)]);
        let count = self.vm.memory.sort(arrays, range, op.k != 0)?;
        self.charge_elements(count * (arrays.len() + count.max(1).ilog2() as usize))?;
        Err(Halt::Yield)
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, _: &Op) -> Moved {
        let count = self.vm.memory.clear(self.numbers);
        self.charge_elements(count)?;
        // The pause also lets the thread see that every block must count its variables again.
        Err(Halt::Yield)
    }

    #[inline(always)]
    fn index(&self, op: &Op, first: Slot) -> Index {
        Index::with_count(op.k, self.number(first), self.number(op.d()))
    }

    #[inline(always)]
    fn load_at(&mut self, op: &Op, index: Index) -> Moved {
        let Some(&mut value) = self.vm.memory.arrays.get_mut(op.c.index()).and_then(|array| array.get(index))
        else {
            std::hint::cold_path();
            return Ok(Flow::HandOver(Routine::LoadAny));
        };
        self.give(op, value).into_moved()
    }

    #[inline(always)]
    fn store_at(&mut self, op: &Op, index: Index) -> Moved {
        let value = self.left(op);
        let Some(element) = self.vm.memory.arrays.get_mut(op.c.index()).and_then(|array| array.get(index))
        else {
            std::hint::cold_path();
            return Ok(Flow::HandOver(Routine::StoreAny));
        };
        *element = value;
        Ok(Flow::Stayed)
    }

    #[inline(always)]
    fn charge_elements(&mut self, count: usize) -> Done {
        self.charge(count as Ticks * cost::ELEMENT);
        Ok(())
    }
}
