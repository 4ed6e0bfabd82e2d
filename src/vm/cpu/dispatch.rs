//! Instruction dispatch. Every kind of [`Dispatch`] is generated from the one list of routines.
//!
//! In threaded dispatch, each routine has a small *handler* that does its work and then calls the next
//! instruction's. An optimised build turns that call into a jump, and each handler gets its own registers and
//! its own branch prediction. Rust does not guarantee tail calls, so each chain of calls is also kept short. It
//! lasts one slice of DSi time, in which the code can run at most [`CALLS_IN_A_SLICE`] handlers
//! (`compile/handler_bound.rs`). Code that has no such limit is not threaded. Debug assertions count the calls.

use super::cursor::{AnyHandler, Cursor, Decoded, Linked, Ops};
use super::{Cpu, Flow, Halt, IntoMoved, Link, Moved, Position, Routine, Vm, Watcher, rarely};
use crate::compile::{Code, Opcode, handler_bound};
use crate::machine::Machine;
use crate::machine::cost::{self, Ticks};
use crate::value::Fixed;
use crate::vm::numbers::AllNumbers;

/// Whether this build can thread its handlers: WebAssembly has no such jumps, nor has unoptimised
/// code. Tests and fuzzers thread them all the same, in short chains.
const CAN_THREAD: bool =
    !cfg!(target_family = "wasm") && (!cfg!(debug_assertions) || cfg!(any(test, fuzzing)));
const CAN_LOOP: bool = !CAN_THREAD || cfg!(any(test, fuzzing));

/// How many handlers a slice may run. Its first block and a loop's test may come on top, so a chain has at most 6,000
/// calls, or 9,000 with the profiler. Unoptimised handlers have far larger stack frames, so their limit is lower.
const CALLS_IN_A_SLICE: Ticks = if cfg!(debug_assertions) { 64 } else { 4096 };
/// The DSi time after which the VM pauses. It takes microseconds of real time, and a few milliseconds at worst.
pub const BETWEEN_PAUSES: Ticks = 8 * cost::FRAME;

/// Added to the cost of a block whose variables have not yet been counted as used. No budget covers it, so the VM
/// halts at the block, counts them and removes the flag. Later entries into the block then cost nothing extra.
pub const UNCOUNTED: u32 = 1 << 31;
/// Added in the same way to the cost of a loop's head, so that the VM halts there to try a [batch](super::batch).
pub const BATCHED: u32 = 1 << 30;
pub const FLAGS: u32 = UNCOUNTED | BATCHED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// Each handler jumps to the next.
    Threaded,
    /// A `match` in a loop.
    Loop,
    /// A `match` in a loop, with no fusions. With `pauses`, it pauses before each statement, for a debugger.
    Stepwise { pauses: bool },
}

impl Default for Dispatch {
    fn default() -> Dispatch {
        if CAN_THREAD { Dispatch::Threaded } else { Dispatch::Loop }
    }
}

/// The state that handlers reach through a pointer. The cursor, the budget and the numbers are passed in registers.
pub struct Context<'a, 'c, W> {
    /// This and `budget` are up to date only while no handler runs.
    cursor: Cursor<'c>,
    budget: Ticks,
    /// Why the handlers returned: to halt, or only to unwind before the instruction at the cursor.
    exit: Option<Halt>,
    reserve: Ticks,
    /// How many more calls this chain may make. Only debug assertions count them.
    calls_left: Ticks,
    ops: Ops<'c>,
    code: &'a Code,
    vm: &'a mut Vm,
    machine: &'a mut Machine,
    watcher: W,
}

/// A handler returns nothing, which is the surest way to have its last call compiled as a jump.
type Handler<'c, W> = fn(Cursor<'c>, Ticks, &mut AllNumbers, &mut Context<'_, 'c, W>);

impl<'a, 'c, W: Watcher<'c>> Context<'a, 'c, W> {
    #[inline(always)]
    pub fn new(ops: Ops<'c>, code: &'a Code, vm: &'a mut Vm, machine: &'a mut Machine, watcher: W) -> Self {
        let cursor = ops.at(0);
        Context { cursor, budget: 0, exit: None, reserve: 0, calls_left: 0, ops, code, vm, machine, watcher }
    }

    /// Runs from `position` until `budget` cannot pay for the next block, or something else stops it.
    #[inline(always)]
    pub fn spend(
        mut self,
        dispatch: Dispatch,
        position: &mut Position,
        numbers: &mut AllNumbers,
        budget: &mut Ticks,
    ) -> Halt {
        let (pause_at, mut is_entering) = (*budget - BETWEEN_PAUSES, position.is_entering);
        self.cursor = self.ops.at(position.address);
        let (dispatch, slice) = match (dispatch, self.code.ticks_per_handler) {
            (Dispatch::Threaded, Some(ticks)) => {
                (dispatch, (CALLS_IN_A_SLICE * Ticks::from(ticks.get()) / W::SLOWDOWN).min(BETWEEN_PAUSES))
            }
            (Dispatch::Threaded, None) => (Dispatch::Stepwise { pauses: false }, BETWEEN_PAUSES),
            _ => (dispatch, BETWEEN_PAUSES),
        };
        let halt = loop {
            // A slice always covers the block that it starts with, however long that is.
            let slice = Ticks::min(*budget, slice + Ticks::from(self.cursor.op().cost & !FLAGS));
            (self.budget, self.reserve) = (slice, *budget - slice);
            self.watcher.resume(slice);
            self.run_slice(dispatch, is_entering, numbers);
            let cost = self.cursor.op().cost;
            is_entering = matches!(self.exit, Some(Halt::BudgetSpent | Halt::LastPass));
            // Refund the block's cost: it was charged on entry, but did not run.
            self.budget += if is_entering { Ticks::from(cost) } else { 0 };
            self.watcher.pause(self.budget);
            *budget = self.budget + self.reserve;
            let can_pay = cost & FLAGS == 0 && *budget >= Ticks::from(cost);
            match self.exit {
                None => {}
                Some(Halt::BudgetSpent) if can_pay && *budget <= pause_at => break Halt::Pause,
                Some(Halt::BudgetSpent) if can_pay => {}
                Some(Halt::Yield) => {
                    // Pause only at the start of a statement or block, since a saved state can record no other place.
                    self.cursor = self.ops.at(self.ops.address_of(self.cursor) + 1);
                    if self.cursor.op().cost != 0 || self.cursor.op().code == Opcode::Enter {
                        break Halt::Pause;
                    }
                }
                Some(halt) => break halt,
            }
        };
        self.watcher.finish();
        // An error in a loop's test is reported at the NEXT that called the test.
        let address = self.vm.testing.take().map_or(self.ops.address_of(self.cursor), |(next, _)| next);
        *position = Position { address, is_entering };
        halt
    }

    #[inline(always)]
    fn run_slice(&mut self, dispatch: Dispatch, is_entering: bool, numbers: &mut AllNumbers) {
        let may_be_fused = !matches!(dispatch, Dispatch::Stepwise { .. });
        let first = if is_entering { Routine::Start } else { self.cursor.routine(may_be_fused) };
        match dispatch {
            Dispatch::Threaded if CAN_THREAD => {
                assert!(self.ops.has_handlers_of(W::NUMBER));
                self.calls_left = CALLS_IN_A_SLICE + 2 * W::SLOWDOWN * handler_bound::LONGEST_BLOCK as Ticks;
                handler(first)(self.cursor, self.budget, numbers, self)
            }
            Dispatch::Loop if CAN_LOOP => self.run_loop::<true>(first, false, numbers),
            _ => self.run_loop::<false>(first, dispatch == Dispatch::Stepwise { pauses: true }, numbers),
        }
    }

    #[inline(never)]
    fn run_loop<const FUSED: bool>(&mut self, mut routine: Routine, pauses: bool, numbers: &mut AllNumbers) {
        let mut cpu = self.cpu(self.cursor, self.budget, numbers);
        let exit = loop {
            routine = match perform::<W, FUSED>(routine, &mut cpu) {
                Ok(Flow::HandOver(routine)) => routine,
                // Only the start of a statement has a cost.
                Ok(_) if !FUSED && pauses && cpu.cursor.op().cost != 0 => break Halt::Pause,
                Ok(_) => cpu.cursor.routine(FUSED),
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
            reserve: self.reserve,
            numbers,
            ops: &self.ops,
            code: self.code,
            vm: self.vm,
            machine: self.machine,
            watcher: &mut self.watcher,
        }
    }

    /// The body of every handler: it does `work`, and then calls the next handler.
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
        // A call in each arm: choosing the handler first costs the usual path an instruction.
        match moved {
            Ok(Flow::HandOver(routine)) => handler(routine)(cursor, budget, numbers, self),
            Ok(Flow::Unwinding) => self.unwind(cursor, budget, None),
            Ok(_) => {
                // SAFETY: `run_slice` has checked that `set_handlers` was last called for this watcher.
                let next = unsafe { std::mem::transmute::<AnyHandler, Handler<'c, W>>(cursor.handler()) };
                next(cursor, budget, numbers, self)
            }
            Err(halt) => self.unwind(cursor, budget, Some(halt)),
        }
    }

    #[inline(always)]
    fn unwind(&mut self, cursor: Cursor<'c>, budget: Ticks, exit: Option<Halt>) {
        std::hint::cold_path();
        (self.cursor, self.budget, self.exit) = (cursor, budget, exit);
    }
}

/// Prepares instructions to be run with a watcher.
pub fn set_handlers<'c, W: Watcher<'c>>(linked: &mut Linked) {
    if CAN_THREAD {
        // SAFETY: both are pointers to functions, and `Context::thread` restores the type before it calls one.
        let erased = |routine| unsafe { std::mem::transmute::<Handler<'c, W>, AnyHandler>(handler(routine)) };
        linked.set_handlers(W::NUMBER, erased);
    }
}

/// Runs the instruction at the cursor with one method. Returns from the routine unless control falls through.
macro_rules! part {
    ($cpu:ident, $link:ident $method:ident) => {{
        // A part that takes the previous part's result is too brief to be sampled by itself. So is `Enter`, which only
        // ends the statement before it.
        if Link::$link == Link::Then && const { !matches!(stringify!($method).as_bytes(), b"Enter") } {
            $cpu.watcher.show($cpu.cursor);
        }
        $cpu.link = Link::$link;
        // SAFETY: the last instruction is `End`, and no fusion starts there or reaches past it. Only its own
        // method and those that enter a block run on it, and none of them stays or looks at the next.
        let decoded = unsafe { Decoded::new($cpu.cursor) };
        #[allow(clippy::useless_conversion, reason = "some methods take only the `Op`")]
        match $cpu.$method(decoded.into()).into_moved() {
            Ok(Flow::Stayed) => $cpu.cursor = decoded.next(),
            Ok(Flow::AtNext) => $cpu.cursor = decoded.next(),
            Ok(Flow::Elsewhere) => return Ok(Flow::Elsewhere),
            Ok(Flow::Unwinding) => return Ok(Flow::Unwinding),
            Ok(Flow::HandOver(routine)) => return rarely(Ok(Flow::HandOver(routine))),
            Err(halt) => return rarely(Err(halt)),
        }
    }};
}

macro_rules! define_handlers {
    (
        opcodes { $($opcode:ident)* }
        inlined { $($inlined:ident)* }
        rare { $($rare:ident => $method:ident,)* }
        fused { $($fused:ident = $first:ident $($link:ident $part:ident)+,)* }
    ) => {
        define_handlers! {
            single { $($opcode => $opcode,)* $($inlined => $inlined,)* $($rare => $method,)* }
            fused { $($fused = Then $first $($link $part)+,)* }
        }
    };
    (
        single { $($single:ident => $method:ident,)* }
        fused { $($fused:ident = $($link:ident $part:ident)+,)* }
    ) => {
        /// What each routine does. Inlined without optimisation, they would give the loop a huge frame.
        #[expect(non_snake_case, reason = "they are named after the routines")]
        mod work {
            use super::*;

            $(#[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn $single<'c, W: Watcher<'c>>(cpu: &mut Cpu<'_, 'c, W>) -> Moved {
                part!(cpu, Then $method);
                Ok(Flow::AtNext)
            })*

            $(#[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn $fused<'c, W: Watcher<'c>>(cpu: &mut Cpu<'_, 'c, W>) -> Moved {
                $(part!(cpu, $link $part);)+
                Ok(Flow::AtNext)
            })*
        }

        #[inline(always)]
        fn perform<'c, W: Watcher<'c>, const FUSED: bool>(routine: Routine, cpu: &mut Cpu<'_, 'c, W>) -> Moved {
            match routine {
                $(Routine::$single => work::$single(cpu),)*
                _ if !FUSED => unreachable!(),
                $(Routine::$fused => work::$fused(cpu),)*
            }
        }

        #[inline(always)]
        fn handler<'c, W: Watcher<'c>>(routine: Routine) -> Handler<'c, W> {
            // In the order of the routines, which come from the same lists.
            let handlers: &[Handler<'c, W>] = const { &[$(handle!($single),)* $(handle!($fused),)*] };
            handlers[routine as usize]
        }
    };
}

macro_rules! handle {
    ($routine:ident) => {{
        // Inlined, the handler of a rare case would make the usual one save registers.
        #[inline(never)]
        #[expect(non_snake_case, reason = "profilers show this name")]
        fn $routine<'c, W: Watcher<'c>>(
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
                |cpu| work::$routine(cpu),
            )
        }
        $routine::<W>
    }};
}

with_routines!(define_handlers);
