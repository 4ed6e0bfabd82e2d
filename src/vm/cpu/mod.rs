//! What each instruction does.
//!
//! Each routine is a method of [`Cpu`]. The methods are inlined into the handlers of [`dispatch`], so a `Cpu`
//! never exists in memory: its fields are registers. Work that is rare or long goes to functions that take
//! only the parts they need.

// The macros of these three are used by the modules after them.
#[macro_use]
mod fusions;
#[macro_use]
mod inlined;
#[macro_use]
mod routines;

mod arrays;
pub mod batch;
mod calls;
mod control;
mod cursor;
mod dispatch;
mod entering;
mod linking;
mod operators;
mod statements;
mod strings;
mod watcher;

use super::answer::Typed;
use super::memory::Memory;
use super::numbers::AllNumbers;
use super::stack::Stack;
use crate::builtins::Reply;
use crate::compile::{Address, Code, Op, Slot};
use crate::machine::Machine;
use crate::machine::cost::Ticks;
use crate::value::{Fault, Fixed};
#[cfg(not(target_arch = "wasm32"))]
pub use cursor::INSTRUCTION_BYTES;
pub use cursor::{Cursor, Linked, Ops, SideTable};
pub use dispatch::{BATCHED, BETWEEN_PAUSES, Context, Dispatch, FLAGS, UNCOUNTED, set_handlers};
pub use linking::link;
use routines::{Link, Routine};
pub use watcher::{Unwatched, Watcher};

/// All that running code reads and writes, apart from the machine.
#[derive(Clone, Default)]
pub struct Vm {
    pub memory: Memory,
    pub stack: Stack,
    pub reply: Reply,
    /// The values that an INPUT has yet to assign, last first.
    pub typed: Vec<Typed>,
    /// While a loop's test runs: the NEXT that called it, and the loop's level on the stack.
    pub testing: Option<(Address, usize)>,
    pub dispatch: Dispatch,
    /// An estimate of the work that commands have done since the last pause; see `calls.rs`.
    pub command_work: Ticks,
    /// A buffer in which a string is built, and which is then swapped with the string's slot.
    scratch: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub address: Address,
    /// Whether the block that starts there has yet to be paid for.
    pub is_entering: bool,
}

/// Why the VM returned to its caller. Except after `Pause`, the position is that of the instruction that halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    BudgetSpent,
    /// The VM is at the main loop's head, and the profiler has had all the passes that it asked for.
    LastPass,
    /// The VM is between two statements, so that the caller can check the real clock or a debugger can step.
    Pause,
    /// The instruction is done, but may have taken long. The dispatch turns this into a pause.
    Yield,
    /// A built-in left a request in [`Vm::reply`].
    Request,
    NeedsRow,
    End,
    Stop,
    Fault(Fault),
}

impl From<Fault> for Halt {
    #[inline(always)]
    fn from(fault: Fault) -> Halt {
        std::hint::cold_path();
        Halt::Fault(fault)
    }
}

/// Where an instruction left the cursor. The tag has a byte of its own, which saves GOSUB and RETURN
/// a dozen machine instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Flow {
    Stayed,
    AtNext,
    Elsewhere,
    /// Like `Elsewhere`, but the chain of handlers returns here, because this handler may not compile to a tail call.
    Unwinding,
    /// The instruction is not finished, and this other routine is to finish it.
    HandOver(Routine),
}

impl Flow {
    #[inline(always)]
    fn unwinding(self) -> Flow {
        if self == Flow::Elsewhere { Flow::Unwinding } else { self }
    }
}

/// The result of an instruction that only computes.
type Done = Result<(), Fault>;
/// The result of an instruction that may jump or halt.
type Moved = Result<Flow, Halt>;

trait IntoMoved {
    fn into_moved(self) -> Moved;
}

impl IntoMoved for Done {
    #[inline(always)]
    fn into_moved(self) -> Moved {
        self?;
        Ok(Flow::Stayed)
    }
}

impl IntoMoved for Moved {
    #[inline(always)]
    fn into_moved(self) -> Moved {
        self
    }
}

struct Cpu<'a, 'c, W> {
    cursor: Cursor<'c>,
    /// Within a fusion, the previous part's result. `link` says whether this part's `b` or `c` is that result, so
    /// that it need not be loaded again. The link is known at compile time, so testing it costs nothing.
    given: Fixed,
    link: Link,
    budget: Ticks,
    /// The rest of the frame's time, which later slices will get.
    reserve: Ticks,
    numbers: &'a mut AllNumbers,
    /// A reference, so that it is read where a jump needs it, and takes no register until then.
    ops: &'a Ops<'c>,
    code: &'a Code,
    vm: &'a mut Vm,
    machine: &'a mut Machine,
    watcher: &'a mut W,
}

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    fn number(&self, slot: Slot) -> Fixed {
        self.numbers[slot.index()]
    }

    #[inline(always)]
    fn address(&self) -> Address {
        self.ops.address_of(self.cursor)
    }

    /// `n[b]`
    #[inline(always)]
    fn left(&self, op: &Op) -> Fixed {
        if self.link == Link::Into { self.given } else { self.number(op.b) }
    }

    /// `n[c]`
    #[inline(always)]
    fn right(&self, op: &Op) -> Fixed {
        if self.link == Link::IntoRight { self.given } else { self.number(op.c) }
    }

    #[inline(always)]
    fn text(&self, slot: Slot) -> &[u8] {
        &self.vm.memory.texts[slot.index()]
    }

    /// `n[a] = value`
    #[inline(always)]
    fn give(&mut self, op: &Op, value: impl Into<Fixed>) -> Done {
        self.given = value.into();
        self.numbers[op.a.index()] = self.given;
        Ok(())
    }

    /// Adds DSi time that depends on data. It may overdraw the budget.
    #[inline(always)]
    fn charge(&mut self, ticks: Ticks) {
        self.budget -= ticks;
        self.watcher.charge(self.cursor, ticks);
    }

    /// Like `charge`, but skips the watcher when the time is 0, as it often is.
    #[inline(always)]
    fn charge_any(&mut self, ticks: Ticks) {
        self.budget -= ticks;
        if ticks != 0 {
            self.watcher.charge(self.cursor, ticks);
        }
    }
}

/// Marks a cold exit from a handler. `black_box` keeps the exit in a basic block of its own. Without it, the
/// compiler computes the exit's value on the hot path, in registers that it then has to save.
#[inline(always)]
fn rarely<T>(exit: T) -> T {
    std::hint::cold_path();
    std::hint::black_box(());
    exit
}
