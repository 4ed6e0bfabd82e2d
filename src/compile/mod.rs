//! Statements to bytecode.
//!
//! Compiling never fails: whatever is wrong becomes a `Raise` at the point where the device
//! would have met it.

pub mod batch;
mod calls;
mod code;
mod compiler;
mod control;
mod expression;
mod fuse;
mod fusions;
mod instructions;
mod loops;
mod op;
pub mod pace;
mod reciprocal;
mod scan;
mod statement;
mod symbols;

pub use code::{CallSite, Code, Loop, Question};
pub use expression::evaluate;
pub(crate) use fusions::with_fusions;
pub(crate) use instructions::with_instruction_set;
pub use op::{Address, Link, Op, Opcode, Slot};
pub use reciprocal::Reciprocal;
pub use symbols::{Symbols, TEMPORARIES, Variable};

use crate::builtins::MAX_VARIABLES;
use compiler::Compiler;

/// What code is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Run,
    /// With one plain instruction for each operator and call. It must behave just as `Run` does.
    RunPlainly,
    /// A row typed at the prompt, which has no labels of its own.
    Prompt,
    /// To be read and not run: constants are folded, but every call keeps its call site.
    Check,
}

impl Purpose {
    fn optimises(self) -> bool {
        matches!(self, Purpose::Run | Purpose::Check)
    }
}

/// Compiles text in device codes, adding its variables and constants to `symbols`.
pub fn compile(text: &[u8], symbols: &mut Symbols, purpose: Purpose) -> Code {
    let code = Compiler::new(symbols, purpose, false).program(text);
    if symbols.variables.len() <= MAX_VARIABLES {
        return code;
    }
    // Variables are counted as a run is entered. With so many names one may be too many, and
    // runs of one statement let the error fall on the right one.
    Compiler::new(symbols, purpose, true).program(text)
}
