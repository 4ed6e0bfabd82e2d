//! The instructions that call built-ins.

use super::{Cpu, Done, Flow, Halt, IntoMoved, Moved, Vm, Watcher, rarely};
use crate::builtins::{Arguments, Call};
use crate::compile::{CallSite, Op, Opcode};
use crate::machine::Machine;
use crate::machine::cost::Ticks;
use crate::value::{Fault, Fixed};
use crate::vm::numbers::AllNumbers;

/// A command's DSi time says too little about how long it takes here. So the VM also pauses after this much
/// [`super::Vm::command_work`]: 128 commands, or one that draws on most of a page.
const WORK_BETWEEN_PAUSES: Ticks = 128 * WORK_OF_A_COMMAND;
/// A command's work is the DSi time that it charges for its data, and this much more.
const WORK_OF_A_COMMAND: Ticks = 256;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn command(&mut self, op: &Op) -> Moved {
        self.vm.reply.text.clear();
        let (_, extra_cost) = self.call_builtin(op)?;
        self.vm.count_commands(1, extra_cost);
        if self.vm.reply.request.is_some() {
            return rarely(Err(Halt::Request));
        }
        if self.vm.needs_pause() { rarely(Err(Halt::Yield)) } else { Ok(Flow::Stayed) }
    }

    #[inline(always)]
    pub(super) fn function(&mut self, op: &Op) -> Done {
        let (value, _) = self.call_builtin(op)?;
        self.give(op, value)
    }

    #[inline(always)]
    pub(super) fn function_text(&mut self, op: &Op) -> Done {
        self.vm.reply.text.clear();
        self.call_builtin(op)?;
        self.result_text(op)
    }

    /// The slow path of an inlined call. Linking has replaced the operands of the instruction at the cursor with the
    /// arguments, so the call's index is read from the instruction as it was compiled.
    #[inline(always)]
    pub(super) fn call_any(&mut self, _: &Op) -> Moved {
        let op = &self.code.ops[self.address() as usize];
        match op.code {
            Opcode::Command => self.command(op),
            Opcode::Function => self.function(op).into_moved(),
            _ => self.function_text(op).into_moved(),
        }
    }

    #[inline(always)]
    pub(super) fn result(&mut self, op: &Op) -> Done {
        self.give(op, self.vm.reply.numbers[usize::from(op.k)])
    }

    #[inline(always)]
    pub(super) fn result_text(&mut self, op: &Op) -> Done {
        std::mem::swap(&mut self.vm.reply.text, &mut self.vm.memory.texts[op.a.index()]);
        Ok(())
    }

    /// While a profile records what the program reads from the controls, it needs to know the pass.
    #[inline(always)]
    pub(super) fn tell_tape_the_pass(&mut self) {
        if let Some(pass) = self.watcher.pass()
            && let Some(tape_recorder) = &mut self.machine.tape_recorder
        {
            tape_recorder.reach_pass(pass);
        }
    }

    /// Gives the call's value, and the DSi time that it has charged for its data.
    #[inline(always)]
    fn call_builtin(&mut self, op: &Op) -> Result<(Fixed, Ticks), Fault> {
        self.tell_tape_the_pass();
        let (result, extra_cost) = self.vm.call(&self.code.calls[op.w as usize], self.numbers, self.machine);
        self.charge_any(extra_cost);
        Ok((result?, extra_cost))
    }
}

impl Vm {
    /// Adds the work of some commands, given the DSi time that they have charged for their data.
    #[inline(always)]
    pub(super) fn count_commands(&mut self, count: u32, extra_cost: Ticks) {
        self.command_work += Ticks::from(count) * WORK_OF_A_COMMAND + extra_cost;
    }

    #[inline(always)]
    pub fn needs_pause(&self) -> bool {
        self.command_work > WORK_BETWEEN_PAUSES
    }

    /// If this were inlined, the `Call` would be on a handler's stack, and the handler could not end in a jump.
    #[inline(never)]
    fn call(
        &mut self,
        site: &CallSite,
        numbers: &AllNumbers,
        machine: &mut Machine,
    ) -> (Result<Fixed, Fault>, Ticks) {
        let args = Arguments::new(&site.arguments, numbers, &self.memory.texts);
        let mut call = Call::new(&args, machine, &self.memory, &mut self.reply);
        ((site.handler)(&mut call).map(|()| call.value), call.extra_cost)
    }
}
