//! The instructions behind READ, PRINT and INPUT.

use super::{Cpu, Done, Halt, Moved, Watcher};
use crate::compile::Op;
use crate::machine::cost::{self, Ticks};
use crate::value::numeral;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn read(&mut self, op: &Op) -> Done {
        let number = self.vm.memory.read_number()?;
        self.give(op, number)
    }

    #[inline(always)]
    pub(super) fn read_text(&mut self, op: &Op) -> Done {
        self.vm.memory.read_text(op.a)
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, op: &Op) -> Done {
        self.vm.memory.next_datum = op.w as usize;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn restore_named(&mut self, op: &Op) -> Done {
        self.vm.memory.next_datum = self.vm.memory.program.label(self.text(op.b))?.datum as usize;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn print(&mut self, op: &Op) -> Done {
        self.vm.scratch.clear();
        numeral::write(self.left(op), &mut self.vm.scratch);
        self.machine.console.print(&self.vm.scratch);
        self.charge_characters(self.vm.scratch.len())
    }

    #[inline(always)]
    pub(super) fn print_text(&mut self, op: &Op) -> Done {
        self.machine.console.print(&self.vm.memory.texts[op.b.index()]);
        self.charge_characters(self.text(op.b).len())
    }

    #[inline(always)]
    pub(super) fn tab(&mut self, _: &Op) -> Done {
        self.machine.console.tab();
        self.charge_characters(1)
    }

    #[inline(always)]
    pub(super) fn newline(&mut self, _: &Op) -> Done {
        self.machine.console.newline();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn input(&mut self, _: &Op) -> Moved {
        Err(Halt::NeedsRow)
    }

    #[inline(always)]
    pub(super) fn typed(&mut self, op: &Op) -> Done {
        let number = self.vm.typed.pop().unwrap_or_default().number;
        self.give(op, number)
    }

    #[inline(always)]
    pub(super) fn typed_text(&mut self, op: &Op) -> Done {
        self.vm.memory.texts[op.a.index()] = self.vm.typed.pop().unwrap_or_default().text;
        Ok(())
    }

    #[inline(always)]
    fn charge_characters(&mut self, count: usize) -> Done {
        self.charge(count as Ticks * cost::CHARACTER);
        Ok(())
    }
}
