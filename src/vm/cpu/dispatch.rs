//! Threading: each opcode has a small function that does its work and then calls the next one's.
//!
//! An optimised build turns that call into a jump, and each handler gets its own registers and its
//! own branch prediction. Nothing depends on that, as Rust does not promise it: a chain of calls
//! lasts one slice of DSi time, which bounds its depth, and debug builds return after each handler.

use super::counting::Counting;
use super::cursor::{Cursor, Place};
use super::watcher::Unwatched;
use super::{Cpu, Flow, Halt, IntoMoved, Moved, Position, Vm, Watcher, rarely};
use crate::compile::{Code, Link, Opcode, with_instruction_set};
use crate::machine::Machine;
use crate::machine::cost::{self, Ticks};
use crate::value::Fixed;
use crate::vm::counters::Counters;

/// A few thousand instructions.
const SLICE: Ticks = 2 * cost::FRAME;

/// What handlers need less often than the three things that they keep in registers.
struct Context<'a, W> {
    /// With `budget`, up to date only while no handler runs.
    cursor: Cursor<'a>,
    budget: Ticks,
    /// Why the handlers returned: to halt, or only to unwind before this opcode's handler.
    exit: Result<Opcode, Halt>,
    held_back: Ticks,
    code: &'a Code,
    machine: &'a mut Machine,
    watcher: W,
}

/// It returns nothing, which is the surest way to have its last call become a jump.
type Handler<W> = fn(Place, Ticks, &mut Vm, &mut Context<W>);

/// Runs from `position` until `budget` cannot pay for the next run, or something else stops it.
pub fn execute(
    code: &Code,
    position: &mut Position,
    vm: &mut Vm,
    machine: &mut Machine,
    counters: Option<&mut Counters>,
    budget: &mut Ticks,
) -> Halt {
    match counters {
        Some(counters) => spend(code, position, vm, machine, Counting::new(code, counters), budget),
        None => spend(code, position, vm, machine, Unwatched, budget),
    }
}

#[inline(always)]
fn spend<W: Watcher>(
    code: &Code,
    position: &mut Position,
    vm: &mut Vm,
    machine: &mut Machine,
    watcher: W,
    budget: &mut Ticks,
) -> Halt {
    let cursor = Cursor::new(code, position.address);
    let mut context =
        Context { cursor, budget: 0, exit: Err(Halt::End), held_back: 0, code, machine, watcher };
    context.watcher.keep_up_with(&vm.memory.census);
    let mut next = if position.is_entering { Opcode::Start } else { cursor.op().code };
    let halt = loop {
        // A slice always covers the run that it starts with, however long that is.
        let slice = Ticks::min(*budget, SLICE + Ticks::from(context.cursor.op().cost));
        context.held_back = *budget - slice;
        context.watcher.resume(slice);
        handler(next)(context.cursor.place(), slice, vm, &mut context);
        if context.exit == Err(Halt::BudgetSpent) {
            // It has paid for a run that it could not afford.
            context.budget += Ticks::from(context.cursor.op().cost);
        }
        context.watcher.pause(context.budget);
        *budget = context.budget + context.held_back;
        next = match context.exit {
            Ok(code) => code,
            Err(Halt::BudgetSpent) if *budget >= Ticks::from(context.cursor.op().cost) => Opcode::Start,
            Err(halt) => break halt,
        };
    };
    context.watcher.finish();
    // An error in a loop's test is the NEXT's, which had it run.
    let address = vm.testing.take().map_or(context.cursor.address(), |(next, _)| next);
    *position = Position { address, is_entering: halt == Halt::BudgetSpent };
    halt
}

/// The frame of every handler: `work`, and then the handler that comes next.
#[inline(always)]
fn thread<W: Watcher>(
    place: Place,
    budget: Ticks,
    vm: &mut Vm,
    context: &mut Context<W>,
    work: impl FnOnce(&mut Cpu<W>) -> Moved,
) {
    let mut cpu = Cpu {
        cursor: context.cursor.at(place),
        given: Fixed::ZERO,
        link: Link::Then,
        budget,
        held_back: context.held_back,
        code: context.code,
        vm,
        machine: context.machine,
        watcher: &mut context.watcher,
    };
    let moved = work(&mut cpu);
    let (place, budget, code) = (cpu.cursor.place(), cpu.budget, cpu.cursor.op().code);
    // A call in each arm: choosing the opcode first costs the usual path an instruction.
    match moved {
        Ok(Flow::LeftTo(code)) => go_on(code, place, budget, vm, context),
        Ok(_) => go_on(code, place, budget, vm, context),
        Err(halt) => context.unwind(place, budget, Err(halt)),
    }
}

#[inline(always)]
fn go_on<W: Watcher>(code: Opcode, place: Place, budget: Ticks, vm: &mut Vm, context: &mut Context<W>) {
    if cfg!(debug_assertions) {
        return context.unwind(place, budget, Ok(code));
    }
    handler(code)(place, budget, vm, context)
}

impl<W> Context<'_, W> {
    #[inline(always)]
    fn unwind(&mut self, place: Place, budget: Ticks, exit: Result<Opcode, Halt>) {
        std::hint::cold_path();
        (self.cursor, self.budget, self.exit) = (self.cursor.at(place), budget, exit);
    }
}

macro_rules! define_handlers {
    (
        plain { $($(#[$doc:meta])* $plain:ident => $method:ident,)* }
        fused { $($first:ident $($link:ident $part:ident)+,)* }
    ) => {
        /// Runs one plain instruction, and returns unless the next in memory comes next.
        macro_rules! perform {
            $(($cpu:ident, $how:ident $plain) => {{
                // A part that takes the last one's result is too brief to be sampled apart.
                if Link::$how == Link::Then {
                    $cpu.watcher.show($cpu.cursor);
                }
                $cpu.link = Link::$how;
                match $cpu.$method($cpu.cursor.op()).into_moved() {
                    Ok(Flow::Stayed) => $cpu.cursor.advance(),
                    Ok(Flow::AtNext) => {}
                    Ok(Flow::Elsewhere) => return Ok(Flow::Elsewhere),
                    Ok(Flow::LeftTo(code)) => return rarely(Ok(Flow::LeftTo(code))),
                    Err(halt) => return rarely(Err(halt)),
                }
            }};)*
        }

        #[inline(always)]
        fn handler<W: Watcher>(code: Opcode) -> Handler<W> {
            // In the order of the opcodes, which come from the same lists.
            let handlers: &[Handler<W>] = const { &[
                $(handle!(cpu => perform!(cpu, Then $plain)),)*
                $(handle!(cpu => perform!(cpu, Then $first) $(, perform!(cpu, $link $part))+),)*
            ] };
            handlers[code as usize]
        }
    };
}

macro_rules! handle {
    ($cpu:ident => $($part:expr),+) => {{
        // Inlined, the handler of a rare case would make the usual one save registers.
        #[inline(never)]
        fn handle<W: Watcher>(place: Place, budget: Ticks, vm: &mut Vm, context: &mut Context<W>) {
            thread(
                place,
                budget,
                vm,
                context,
                #[inline(always)]
                |$cpu| {
                    $($part;)+
                    Ok(Flow::AtNext)
                },
            )
        }
        handle::<W>
    }};
}

with_instruction_set!(define_handlers);
