//! The instructions that call built-ins, and the drawing calls that have their own.

use super::{Cpu, Done, Flow, Halt, IntoMoved, Moved, Vm, Watcher};
use crate::builtins::{Arguments, Call};
use crate::compile::{CallSite, Op, Opcode};
use crate::machine::cost::{self, Ticks};
use crate::machine::{COUNT_WRAPS_AT, Machine, Screen, graphics::PAGES};
use crate::value::{Fault, Fixed};
use crate::vm::numbers::AllNumbers;

/// Effort is the DSi time that a command charges for its data, and this much more.
const EFFORT_OF_A_COMMAND: Ticks = 256;
/// It comes to 128 commands, or one that draws on most of a page.
const EFFORT_BETWEEN_PAUSES: Ticks = 128 * EFFORT_OF_A_COMMAND;

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn command(&mut self, op: &Op) -> Moved {
        let before = self.budget;
        self.call_builtin(op)?;
        self.vm.effort += EFFORT_OF_A_COMMAND + before - self.budget;
        if self.vm.reply.request.is_some() {
            return Err(Halt::Request);
        }
        if self.vm.effort > EFFORT_BETWEEN_PAUSES { Err(Halt::Tired) } else { Ok(Flow::Stayed) }
    }

    #[inline(always)]
    pub(super) fn function(&mut self, op: &Op) -> Done {
        self.call_builtin(op)?;
        self.result(op)
    }

    #[inline(always)]
    pub(super) fn function_text(&mut self, op: &Op) -> Done {
        self.call_builtin(op)?;
        self.result_text(op)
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

    #[inline(always)]
    pub(super) fn main_count(&mut self, op: &Op) -> Done {
        self.give(op, (self.machine.clock.frames() % COUNT_WRAPS_AT) as i32)
    }

    #[inline(always)]
    pub(super) fn gpage(&mut self, op: &Op) -> Done {
        self.machine.graphics.select(screen(op));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn gpages(&mut self, op: &Op) -> Done {
        self.machine.graphics.set_pages(
            screen(op),
            page_number(self.number(op.b))?,
            page_number(self.number(op.c))?,
        );
        Ok(())
    }

    #[inline(always)]
    pub(super) fn gspoit(&mut self, op: &Op) -> Done {
        let colour = self.machine.graphics.spoit(self.left(op).int(), self.right(op).int());
        self.give(op, colour.map_or(-1, i32::from))
    }

    #[inline(always)]
    pub(super) fn gpset(&mut self, op: &Op) -> Moved {
        let (x, y, colour) = (self.number(op.a).int(), self.left(op).int(), self.number(op.c).byte()?);
        let Some(pixels) = self.machine.graphics.try_pset(x, y, colour) else {
            return Ok(Flow::LeftTo(Opcode::GpsetAny));
        };
        self.charge_pixels(pixels).into_moved()
    }

    #[inline(always)]
    pub(super) fn gpset_any(&mut self, op: &Op) -> Done {
        let (x, y, colour) = (self.number(op.a).int(), self.number(op.b).int(), self.number(op.c).byte()?);
        let pixels = self.machine.graphics.pset(x, y, colour);
        self.charge_pixels(pixels)
    }

    #[inline(always)]
    pub(super) fn gfill(&mut self, op: &Op) -> Moved {
        let (corners, colour) = (self.corners(op), self.number(op.e()).byte()?);
        let Some(pixels) = self.machine.graphics.fill_narrow(corners, colour) else {
            return Ok(Flow::LeftTo(Opcode::GfillAny));
        };
        self.charge_pixels(pixels).into_moved()
    }

    #[inline(always)]
    pub(super) fn gfill_any(&mut self, op: &Op) -> Done {
        let ([x1, y1, x2, y2], colour) = (self.corners(op), self.number(op.e()).byte()?);
        let pixels = self.machine.graphics.fill(x1, y1, x2, y2, colour);
        self.charge_pixels(pixels)
    }

    #[inline(always)]
    fn corners(&self, op: &Op) -> [i32; 4] {
        // Not with `map`, which the site's build for size leaves as a call.
        [self.number(op.a).int(), self.number(op.b).int(), self.number(op.c).int(), self.number(op.d()).int()]
    }

    #[inline(always)]
    fn charge_pixels(&mut self, pixels: u32) -> Done {
        self.charge(Ticks::from(pixels) * cost::PIXEL);
        Ok(())
    }

    #[inline(always)]
    fn call_builtin(&mut self, op: &Op) -> Done {
        if let Some(pass) = self.watcher.pass()
            && let Some(deck) = &mut self.machine.deck
        {
            deck.reach_pass(pass);
        }
        let result = self.vm.call(&self.code.calls[op.w as usize], self.numbers, self.machine);
        if self.vm.reply.extra_cost != 0 {
            let extra = std::mem::take(&mut self.vm.reply.extra_cost);
            self.charge(extra);
        }
        result
    }
}

#[inline(always)]
pub fn page_number(number: Fixed) -> Result<usize, Fault> {
    Some(number.int() as u32 as usize).filter(|&page| page < PAGES).ok_or(Fault::OutOfRange)
}

#[inline(always)]
fn screen(op: &Op) -> Screen {
    if op.k & 1 == 0 { Screen::Upper } else { Screen::Lower }
}

impl Vm {
    #[inline(never)]
    fn call(&mut self, site: &CallSite, numbers: &AllNumbers, machine: &mut Machine) -> Done {
        let Vm { memory, reply, .. } = self;
        reply.text.clear();
        let args = Arguments::new(&site.arguments, numbers, &memory.texts);
        (site.handler)(&mut Call { args: &args, machine, interpreter: memory, reply })
    }
}
