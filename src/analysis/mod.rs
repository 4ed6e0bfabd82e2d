//! Finds what would raise an error when reached, by reading a program's bytecode.

mod constants;
mod files;
mod flow;

use crate::builtins::Request;
use crate::compile::{Address, Code, Opcode, Purpose};
use crate::files::{Kind, Name, Program};
use crate::syntax;
use crate::value::Fault;
use crate::vm::{Diagnostic, Excerpt, Memory};
use constants::Rehearsal;
use files::FileUse;
use std::collections::HashSet;
use std::fmt;

/// After so many findings, the rest of a program is not looked at.
pub const MOST_FINDINGS: usize = 50_000;

pub struct Review {
    /// In order of line.
    pub findings: Vec<Finding>,
    pub is_cut_short: bool,
}

pub struct Finding {
    pub what: Mistake,
    /// Whether any path from the first line leads there, taking each IF either way.
    pub is_reachable: bool,
}

pub enum Mistake {
    Error(Diagnostic),
    /// No error on the device, which only clears RESULT; but the program will lack something.
    MissingFile(Kind, Name, Excerpt),
}

/// What is known of one instruction.
enum Verdict {
    Unknown,
    Raises(Fault, Option<String>),
    Requests(Request),
}

/// `exists` says whether LOAD would find a file.
pub fn review(Program { text, package }: &Program, mut exists: impl FnMut(Kind, Name) -> bool) -> Review {
    // A packed program often keeps the LOADs with which its author filled the package.
    let mut is_at_hand = |kind: Kind, name: Name| {
        package.iter().any(|(_, packed)| packed.kind() == kind) || exists(kind, name)
    };
    let mut memory = Box::<Memory>::default();
    let code = memory.compile(text, Purpose::Check);
    memory.program = code.clone();
    let mut rehearsal = Rehearsal::new(&code, memory);
    let reachable = flow::reachable(&code, |slot| rehearsal.constant_text(slot));
    let (unpaired, lines) = (unpaired(&code), Vec::from_iter(syntax::lines(text)));
    let (mut findings, mut files) = (Vec::new(), FileUse::default());
    // One error of a kind is enough for a line: prose would give one for every word.
    let (mut errors_seen, mut files_seen) = (HashSet::new(), HashSet::new());
    for ((address, op), is_reachable) in (0..).zip(&code.ops).zip(reachable) {
        let line = || code.statements[code.statement_at(address)].line;
        let text = || lines.get(line() as usize - 1).copied().unwrap_or_default();
        let verdict = match unpaired.iter().find(|(codes, ..)| codes.contains(&op.code)) {
            Some(&(_, fault, why)) => Verdict::Raises(fault, Some(why.to_owned())),
            None if op.code == Opcode::Raise => Verdict::Raises(code.problems[op.w as usize].fault, None),
            None => rehearsal.verdict(op),
        };
        let mistake = match verdict {
            Verdict::Raises(fault, explanation) if errors_seen.insert((line(), fault as u8)) => {
                Some(Mistake::Error(Diagnostic::new(fault, &code, address, text()).explained(explanation)))
            }
            Verdict::Requests(Request::File(command)) => (files.note(&command))
                .filter(|&(kind, name)| {
                    files_seen.insert((kind, name, is_reachable)) && !is_at_hand(kind, name)
                })
                .map(|(kind, name)| Mistake::MissingFile(kind, name, Excerpt::new(&code, address, text()))),
            Verdict::Unknown if is_save(&code, address) => {
                files.saves_unknown = true;
                None
            }
            _ => None,
        };
        findings.extend(mistake.map(|what| Finding { what, is_reachable }));
        if findings.len() == MOST_FINDINGS {
            break;
        }
    }
    let is_cut_short = findings.len() == MOST_FINDINGS;
    findings.retain(
        |found| !matches!(found.what, Mistake::MissingFile(kind, name, _) if files.may_write(kind, name)),
    );
    Review { findings, is_cut_short }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mistake::Error(diagnostic) => diagnostic.fmt(out),
            Mistake::MissingFile(kind, name, excerpt) => {
                write!(out, "Missing file {}:{name}\n{excerpt}", kind.letters())
            }
        }
    }
}

fn is_save(code: &Code, address: Address) -> bool {
    let is_command = code.ops[address as usize].code == Opcode::Command;
    is_command && code.builtin_at(address).is_some_and(|entry| entry.name == "SAVE")
}

/// Some instructions, the error that they raise, and why.
type Doom = (&'static [Opcode], Fault, &'static str);

/// The instructions that must fail because the whole program lacks their counterpart.
fn unpaired(code: &Code) -> Vec<Doom> {
    use Opcode::*;
    // A GOSUB or a FOR that does not compile has a finding of its own.
    let has = |word: &str| {
        code.statements.iter().any(|statement| statement.keyword.is_some_and(|k| k.name == word))
    };
    let rules: [(bool, Doom); 3] = [
        (has("GOSUB") || has("ON"), (&[Return], Fault::ReturnWithoutGosub, "the program has no GOSUB")),
        (has("FOR"), (&[NextAny], Fault::NextWithoutFor, "the program has no FOR")),
        (!code.data.is_empty(), (&[Read, ReadText], Fault::OutOfData, "the program has no DATA")),
    ];
    rules.into_iter().filter(|(is_paired, _)| !is_paired).map(|(_, rule)| rule).collect()
}
