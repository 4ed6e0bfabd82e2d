//! Compiles statements to bytecode.
//!
//! Compiling never fails: each error becomes a `Raise` instruction at the point where the device would report it.

mod calls;
mod code;
mod compiler;
mod condition;
mod control;
mod expression;
pub mod handler_bound;
mod instructions;
mod loops;
mod op;
mod opcode;
mod reciprocal;
mod scan;
mod statement;
mod symbols;
pub mod text_operators;

pub use code::{CallSite, Code, Loop, Question};
pub(crate) use instructions::with_instruction_set;
pub use op::{Address, Op, Slot};
pub use opcode::{Field, Opcode, Role, compute, evaluate};
pub use reciprocal::Reciprocal;
pub use symbols::{COLOUR, SELECTION, Symbols, TEMPORARIES, Variable};

use crate::builtins::MAX_VARIABLES;
use compiler::Compiler;

/// What code is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Run,
    /// To be run unoptimised: one instruction for each operator, and nothing fused or inlined. It must behave just as
    /// `Run` does.
    RunUnoptimised,
    /// A row typed at the prompt, which has no labels of its own.
    Prompt,
    /// To be analysed, not run: constants are folded, and each IF has one branch.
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
    // Variables are counted when a basic block is entered. With this many names the program may reach the limit, so
    // compile one statement per block, to report the error at the right statement.
    Compiler::new(symbols, purpose, true).program(text)
}
