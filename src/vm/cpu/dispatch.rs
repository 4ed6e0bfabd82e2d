//! Getting from one instruction to the next. Every [`Dispatch`] is made from the one instruction list.
//!
//! In the threaded one, each opcode has a small function that does its work and then calls the next
//! one's. An optimised build turns that call into a jump, and each handler gets its own registers and
//! its own branch prediction. Rust does not promise that, so a chain of calls is also kept short. It
//! lasts one slice of DSi time, in which the code can run at most [`CALLS_IN_A_SLICE`] handlers
//! (`compile/pace.rs`). Code that has no such limit is not threaded. Debug assertions count the calls.

use super::cursor::{Cursor, Decoded, Ops};
use super::{Cpu, Flow, Halt, IntoMoved, Moved, Position, Vm, Watcher, rarely};
use crate::compile::{Code, Link, Opcode, pace, with_instruction_set};
use crate::machine::Machine;
use crate::machine::cost::{self, Ticks};
use crate::value::Fixed;
use crate::vm::numbers::AllNumbers;

/// Whether this build can thread its handlers: WebAssembly has no such jumps, nor has unoptimised
/// code. Tests and fuzzers thread them all the same, in short chains.
const CAN_THREAD: bool =
    !cfg!(target_family = "wasm") && (!cfg!(debug_assertions) || cfg!(any(test, fuzzing)));
const CAN_LOOP: bool = !CAN_THREAD || cfg!(any(test, fuzzing));

/// A chain may add the run that it starts with and a loop's test: 6,000 calls in all, or 9,000 with
/// the profiler. Unoptimised handlers have far larger frames.
const CALLS_IN_A_SLICE: Ticks = if cfg!(debug_assertions) { 64 } else { 4096 };
/// The DSi time after which the VM pauses: some microseconds of ours, and a few ms at worst.
const BETWEEN_PAUSES: Ticks = 8 * cost::FRAME;

/// Added to the cost of a run whose variables have yet to be counted. No slice can pay it, so the
/// VM halts there; and once they are counted, keeping track of them costs nothing.
pub const UNCOUNTED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// Each handler jumps to the next.
    Threaded,
    /// A `match` in a loop.
    Loop,
    /// The same, one plain instruction at a time. For a debugger, it pauses before each statement.
    Stepwise { pauses: bool },
}

impl Default for Dispatch {
    fn default() -> Dispatch {
        if CAN_THREAD { Dispatch::Threaded } else { Dispatch::Loop }
    }
}

/// What handlers need less often than the three things that they keep in registers.
pub struct Context<'a, 'c, W> {
    /// With `budget`, up to date only while no handler runs.
    pub(super) cursor: Cursor<'c>,
    budget: Ticks,
    /// Why the handlers returned: to halt, or only to unwind before the instruction at the cursor.
    exit: Option<Halt>,
    held_back: Ticks,
    /// How many more calls this chain may make. Only debug assertions count them.
    calls_left: Ticks,
    pub(super) ops: Ops<'c>,
    pub(super) code: &'a Code,
    pub(super) vm: &'a mut Vm,
    pub(super) machine: &'a mut Machine,
    pub(super) watcher: W,
}

/// It returns nothing, which is the surest way to have its last call become a jump.
type Handler<'c, W> = fn(Cursor<'c>, Ticks, &mut AllNumbers, &mut Context<'_, 'c, W>);

impl<'a, 'c, W: Watcher<'c>> Context<'a, 'c, W> {
    #[inline(always)]
    pub fn new(ops: Ops<'c>, code: &'a Code, vm: &'a mut Vm, machine: &'a mut Machine, watcher: W) -> Self {
        let cursor = ops.at(0);
        Context {
            cursor,
            budget: 0,
            exit: None,
            held_back: 0,
            calls_left: 0,
            ops,
            code,
            vm,
            machine,
            watcher,
        }
    }

    /// Runs from `position` until `budget` cannot pay for the next run, or something else stops it.
    #[inline(always)]
    pub fn spend(
        mut self,
        dispatch: Dispatch,
        position: &mut Position,
        numbers: &mut AllNumbers,
        budget: &mut Ticks,
    ) -> Halt {
        self.vm.effort = 0;
        let (pause_at, mut is_entering) = (*budget - BETWEEN_PAUSES, position.is_entering);
        self.cursor = self.ops.at(position.address);
        let batches = !matches!(dispatch, Dispatch::Stepwise { .. });
        let (dispatch, slice) = match (dispatch, self.code.ticks_per_handler) {
            (Dispatch::Threaded, Some(ticks)) => {
                (dispatch, (CALLS_IN_A_SLICE * Ticks::from(ticks.get()) / W::SLOWDOWN).min(BETWEEN_PAUSES))
            }
            (Dispatch::Threaded, None) => (Dispatch::Stepwise { pauses: false }, BETWEEN_PAUSES),
            _ => (dispatch, BETWEEN_PAUSES),
        };
        let halt = loop {
            if is_entering && batches && self.make_batches(numbers, budget, pause_at) {
                break Halt::Pause;
            }
            // A slice always covers the run that it starts with, however long that is.
            let slice = Ticks::min(*budget, slice + Ticks::from(self.cursor.op().cost & !UNCOUNTED));
            (self.budget, self.held_back) = (slice, *budget - slice);
            self.watcher.resume(slice);
            self.run_slice(dispatch, is_entering, numbers);
            let cost = self.cursor.op().cost;
            is_entering = matches!(self.exit, Some(Halt::BudgetSpent | Halt::LastPass));
            // It has paid for a run that it could not afford.
            self.budget += if is_entering { Ticks::from(cost) } else { 0 };
            self.watcher.pause(self.budget);
            *budget = self.budget + self.held_back;
            let can_pay = cost < UNCOUNTED && *budget >= Ticks::from(cost);
            match self.exit {
                None => {}
                Some(Halt::BudgetSpent) if can_pay && *budget <= pause_at => break Halt::Pause,
                Some(Halt::BudgetSpent) if can_pay => {}
                Some(Halt::Tired) => {
                    // It pauses only where a saved state can say that it is.
                    self.cursor = self.ops.at(self.ops.address_of(self.cursor) + 1);
                    if self.cursor.op().cost != 0 || self.cursor.op().code == Opcode::Enter {
                        break Halt::Pause;
                    }
                }
                Some(halt) => break halt,
            }
        };
        self.watcher.finish();
        // An error in a loop's test is the NEXT's, which had it run.
        let address = self.vm.testing.take().map_or(self.ops.address_of(self.cursor), |(next, _)| next);
        *position = Position { address, is_entering };
        halt
    }

    #[inline(always)]
    fn run_slice(&mut self, dispatch: Dispatch, is_entering: bool, numbers: &mut AllNumbers) {
        let first = if is_entering { Opcode::Start } else { self.cursor.op().code };
        match dispatch {
            Dispatch::Threaded if CAN_THREAD => {
                self.calls_left = CALLS_IN_A_SLICE + 2 * W::SLOWDOWN * pace::LONGEST_RUN as Ticks;
                handler(first)(self.cursor, self.budget, numbers, self)
            }
            Dispatch::Loop if CAN_LOOP => self.run_loop::<true>(first, false, numbers),
            _ => self.run_loop::<false>(first, dispatch == Dispatch::Stepwise { pauses: true }, numbers),
        }
    }

    #[inline(never)]
    fn run_loop<const FUSED: bool>(&mut self, mut code: Opcode, pauses: bool, numbers: &mut AllNumbers) {
        let mut cpu = self.cpu(self.cursor, self.budget, numbers);
        let exit = loop {
            code = match perform::<W, FUSED>(if FUSED { code } else { code.first_part() }, &mut cpu) {
                Ok(Flow::LeftTo(code)) => taking_over(code),
                // Only the start of a statement has a cost.
                Ok(_) if !FUSED && pauses && cpu.cursor.op().cost != 0 => break Halt::Pause,
                Ok(_) => cpu.cursor.op().code,
                Err(halt) => break halt,
            };
        };
        (self.cursor, self.budget, self.exit) = (cpu.cursor, cpu.budget, Some(exit));
    }

    #[inline(always)]
    fn cpu<'b>(
        &'b mut self,
        cursor: Cursor<'c>,
        budget: Ticks,
        numbers: &'b mut AllNumbers,
    ) -> Cpu<'b, 'c, W> {
        Cpu {
            cursor,
            given: Fixed::ZERO,
            link: Link::Then,
            budget,
            held_back: self.held_back,
            numbers,
            ops: &self.ops,
            code: self.code,
            vm: self.vm,
            machine: self.machine,
            watcher: &mut self.watcher,
        }
    }

    /// The frame of every handler: `work`, and then the handler that comes next.
    #[inline(always)]
    fn thread(
        &mut self,
        cursor: Cursor<'c>,
        budget: Ticks,
        numbers: &mut AllNumbers,
        work: impl FnOnce(&mut Cpu<'_, 'c, W>) -> Moved,
    ) {
        if cfg!(debug_assertions) {
            self.calls_left -= 1;
            assert!(self.calls_left >= 0, "a chain of handlers has passed its bound");
        }
        let mut cpu = self.cpu(cursor, budget, numbers);
        let moved = work(&mut cpu);
        let (cursor, budget) = (cpu.cursor, cpu.budget);
        // A call in each arm: choosing the opcode first costs the usual path an instruction.
        match moved {
            Ok(Flow::LeftTo(code)) => handler(taking_over(code))(cursor, budget, numbers, self),
            Ok(Flow::Unwinding) => self.unwind(cursor, budget, None),
            Ok(_) => handler(cursor.op().code)(cursor, budget, numbers, self),
            Err(halt) => self.unwind(cursor, budget, Some(halt)),
        }
    }

    #[inline(always)]
    fn unwind(&mut self, cursor: Cursor<'c>, budget: Ticks, exit: Option<Halt>) {
        std::hint::cold_path();
        (self.cursor, self.budget, self.exit) = (cursor, budget, exit);
    }
}

#[inline(always)]
fn taking_over(code: Opcode) -> Opcode {
    assert!(code.takes_over());
    code
}

macro_rules! define_handlers {
    (
        plain { $($(#[$doc:meta])* $plain:ident => $method:ident,)* }
        fused { $($first:ident $($link:ident $part:ident)+,)* }
    ) => { pastey::paste! {
        /// Runs one plain instruction, and returns unless the next in memory comes next.
        macro_rules! part {
            $(($cpu:ident, $how:ident $plain) => {{
                // A part that takes the last one's result is too brief to be sampled apart.
                if Link::$how == Link::Then {
                    $cpu.watcher.show($cpu.cursor);
                }
                $cpu.link = Link::$how;
                // SAFETY: this file runs an opcode only if it is at the cursor or takes over. The
                // later parts of a fused one are where the cursor steps to, as sealing has checked.
                let decoded = unsafe { Decoded::<{ Opcode::$plain as u8 }>::new(*$cpu.ops, $cpu.cursor) };
                match $cpu.$method(decoded.into()).into_moved() {
                    Ok(Flow::Stayed) => $cpu.cursor = decoded.next(),
                    Ok(Flow::AtNext) => $cpu.cursor = decoded.next(),
                    Ok(Flow::Elsewhere) => return Ok(Flow::Elsewhere),
                    Ok(Flow::Unwinding) => return Ok(Flow::Unwinding),
                    Ok(Flow::LeftTo(code)) => return rarely(Ok(Flow::LeftTo(code))),
                    Err(halt) => return rarely(Err(halt)),
                }
            }};)*
        }

        // What each opcode does. Inlined without optimisation, they would give the loop a huge frame.
        #[expect(non_snake_case, reason = "they are named after the opcodes")]
        impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
            $(#[cfg_attr(not(debug_assertions), inline(always))]
            fn $plain(&mut self) -> Moved {
                part!(self, Then $plain);
                Ok(Flow::AtNext)
            })*

            $(#[cfg_attr(not(debug_assertions), inline(always))]
            fn [<$first $($link $part)+>](&mut self) -> Moved {
                part!(self, Then $first);
                $(part!(self, $link $part);)+
                Ok(Flow::AtNext)
            })*
        }

        #[inline(always)]
        fn perform<'c, W: Watcher<'c>, const FUSED: bool>(code: Opcode, cpu: &mut Cpu<'_, 'c, W>) -> Moved {
            match code {
                $(Opcode::$plain => cpu.$plain(),)*
                _ if !FUSED => unreachable!(),
                $(Opcode::[<$first $($link $part)+>] => cpu.[<$first $($link $part)+>](),)*
            }
        }

        #[inline(always)]
        fn handler<'c, W: Watcher<'c>>(code: Opcode) -> Handler<'c, W> {
            // In the order of the opcodes, which come from the same lists.
            let handlers: &[Handler<'c, W>] = const { &[$(handle!($plain),)* $(handle!([<$first $($link $part)+>]),)*] };
            handlers[code as usize]
        }
    } };
}

macro_rules! handle {
    ($opcode:ident) => {{
        // Inlined, the handler of a rare case would make the usual one save registers.
        #[inline(never)]
        #[expect(non_snake_case, reason = "profilers show this name")]
        fn $opcode<'c, W: Watcher<'c>>(
            cursor: Cursor<'c>,
            budget: Ticks,
            numbers: &mut AllNumbers,
            context: &mut Context<'_, 'c, W>,
        ) {
            context.thread(
                cursor,
                budget,
                numbers,
                #[inline(always)]
                |cpu| cpu.$opcode(),
            )
        }
        $opcode::<W>
    }};
}

with_instruction_set!(define_handlers);
