//! A compiled program: its instructions, and the side tables that they point into.

use super::{Address, Op, Role, Slot};
use crate::builtins::{ArgumentList, Entry, Handler, Type};
use crate::syntax::{Dialect, Problem, Span};
use crate::value::{Fault, Fixed};
use rustc_hash::FxHashMap;
use std::num::NonZero;
use std::ops::Range;

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// The statements, in order of address. The last is a synthetic END, for running off the end of the text.
    pub statements: Vec<StatementInfo>,
    /// In order of line.
    pub labels: Vec<Label>,
    pub(super) dialect: Dialect,
    /// Indices into `labels`, keyed by the significant part of each name.
    pub(super) label_numbers: FxHashMap<Box<[u8]>, usize>,
    pub calls: Vec<CallSite>,
    /// In order of address.
    pub loops: Vec<Loop>,
    pub data: Vec<Datum>,
    /// The characters of DATA items and of `literals`.
    pub(super) characters: Vec<u8>,
    pub literals: Vec<Range<u32>>,
    pub problems: Vec<Problem>,
    pub questions: Vec<Question>,
    pub jump_lists: Vec<Vec<Address>>,
    pub array_lists: Vec<Vec<(Type, Slot)>>,
    /// The variables that statements mention, by [`super::Variable::id`].
    pub mentions: Vec<u16>,
    /// The length of the source text.
    pub text_length: usize,
    /// Whether the VM may fuse instructions and inline built-ins.
    pub is_optimised: bool,
    /// A lower bound on the DSi time charged per VM handler that runs, if there is such a bound. See [`super::handler_bound`].
    pub ticks_per_handler: Option<NonZero<u32>>,
}

#[derive(Clone)]
pub struct StatementInfo {
    pub address: Address,
    /// Counted from 1.
    pub line: u32,
    pub span: Span,
    pub keyword: Option<&'static Entry>,
    /// The fixed cost in DSi time, without the part that depends on data.
    pub cost: u32,
    /// Whether this is the last statement of its basic block.
    pub ends_block: bool,
    /// Whether this is an IF, in which case its last instruction is the branch.
    pub branches: bool,
    /// Its part of [`Code::mentions`].
    pub mentions: Range<u32>,
}

pub struct Label {
    /// In upper case, without `@`.
    pub name: Box<[u8]>,
    pub line: u32,
    pub address: Address,
    /// The index of the first DATA item after the label.
    pub datum: u32,
    pub is_duplicated: bool,
}

pub struct CallSite {
    pub entry: &'static Entry,
    pub handler: Handler,
    pub arguments: ArgumentList<'static>,
}

/// One FOR statement.
pub struct Loop {
    /// The variable that a NEXT may name. If the counter is an array element, this is the plain variable with the
    /// array's name.
    pub counter: Slot,
    /// Whether the counter is an array element.
    pub is_on_element: bool,
    /// The address of the code that re-evaluates the limit and the step. That code ends in `Step`.
    pub test: Address,
    pub test_cost: u32,
    pub body: Address,
    /// Where execution continues if the loop runs zero times; `None` if no NEXT matches the FOR.
    pub exit: Option<Address>,
}

pub struct Datum {
    pub text: Range<u32>,
    /// What READ gives a numeric variable.
    pub number: Result<Fixed, Fault>,
    /// Whether the item is written as a number. Such an item ends the list of strings that BGMSETD reads.
    pub is_numeral: bool,
}

/// What an INPUT or LINPUT asks for.
pub struct Question {
    pub kinds: Vec<Type>,
    pub whole_line: bool,
}

impl Code {
    /// The label that a string such as `"@LOOP"` names, in any letter case.
    pub fn label(&self, text: &[u8]) -> Result<&Label, Fault> {
        self.label_named(text.strip_prefix(b"@").ok_or(Fault::UndefinedLabel)?)
    }

    pub(super) fn label_named(&self, name: &[u8]) -> Result<&Label, Fault> {
        let name = self.dialect.significant(name);
        let number =
            self.label_numbers.get(name).or_else(|| self.label_numbers.get(&name.to_ascii_uppercase()[..]));
        let label = &self.labels[*number.ok_or(Fault::UndefinedLabel)?];
        if label.is_duplicated { Err(Fault::DuplicateLabel) } else { Ok(label) }
    }

    /// The index of the statement that an instruction belongs to.
    pub fn statement_at(&self, address: Address) -> usize {
        self.statements.partition_point(|statement| statement.address <= address) - 1
    }

    /// The index of the first statement in this line or after it.
    pub fn first_statement_from(&self, line: u32) -> usize {
        self.statements.partition_point(|statement| statement.line < line)
    }

    /// The index of the statement at a column of a line, or else of the last statement before that column in the line.
    pub fn statement_in(&self, line: u32, column: u16) -> Option<usize> {
        let written = &self.statements[..self.statements.len() - 1];
        let after =
            written.partition_point(|statement| (statement.line, statement.span.start) <= (line, column));
        after.checked_sub(1).filter(|&index| written[index].line == line)
    }

    /// The instructions of the statement with this index.
    pub fn ops_of(&self, statement: usize) -> &[Op] {
        let end = self.statements.get(statement + 1).map_or(self.ops.len(), |next| next.address as usize);
        &self.ops[self.statements[statement].address as usize..end]
    }

    /// The statements from number `first` to the end of its basic block.
    pub fn block_from(&self, first: usize) -> &[StatementInfo] {
        let rest = &self.statements[first..];
        rest.split_inclusive(|statement| statement.ends_block).next().unwrap_or_default()
    }

    /// The call that an instruction makes, if any.
    pub fn call_at(&self, address: Address) -> Option<&CallSite> {
        let op = &self.ops[address as usize];
        op.code.has(Role::Call).then(|| &self.calls[op.w as usize])
    }

    pub fn builtin_at(&self, address: Address) -> Option<&'static Entry> {
        self.call_at(address).map(|site| site.entry)
    }

    pub fn loop_with_body(&self, body: Address) -> Option<&Loop> {
        self.loops.binary_search_by_key(&body, |info| info.body).ok().map(|index| &self.loops[index])
    }

    pub fn characters(&self, range: &Range<u32>) -> &[u8] {
        &self.characters[range.start as usize..range.end as usize]
    }

    pub(super) fn keep_characters(&mut self, text: &[u8]) -> Range<u32> {
        let start = self.characters.len() as u32;
        self.characters.extend_from_slice(text);
        start..self.characters.len() as u32
    }
}
