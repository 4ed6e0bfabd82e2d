//! Gathers a program's findings. Errors come from the bytecode that `run` would run, so the two cannot disagree.

use super::constants::{Rehearsal, Verdict};
use super::cures::Cures;
use super::files::FileUse;
use super::finding::{Finding, Rule};
use super::flow::{Departure, Flow};
use super::text::Foreign;
use super::{Document, lines, variables, words};
use crate::builtins::{Argument, Request};
use crate::compile::{Address, Code, Opcode, Purpose};
use crate::files::{Kind, Name};
use crate::syntax::{OwnNames, Span};
use crate::value::{Arrange, Fault, Model, charset};
use crate::vm::{Diagnostic, Memory};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// After so many findings, the rest of a program is not looked at.
pub const MOST_FINDINGS: usize = 50_000;

pub struct Review {
    /// In order of line and column.
    pub findings: Vec<Finding>,
    /// Whether there may be more errors than those listed.
    pub is_cut_short: bool,
}

impl Document {
    /// The errors and warnings. `exists` says whether LOAD would find a file.
    pub fn review(&self, model: Model, mut exists: impl FnMut(Kind, Name) -> bool) -> Review {
        let mut memory = Box::<Memory>::default();
        let own_names = OwnNames::of(&self.text.codes, model);
        Arc::make_mut(&mut memory.symbols).own_names = own_names;
        let code = memory.compile(&self.text.codes, Purpose::Check);
        memory.program = code.clone();
        let mut rehearsal = Rehearsal::new(&code, memory, model);
        let flow = Flow::new(&code, |slot| rehearsal.constant_text(slot));

        let mut findings =
            Vec::from_iter(self.text.foreign.iter().take(MOST_FINDINGS).map(|found| self.foreign(found)));
        let is_cut_short = self.add_errors(&code, &mut rehearsal, &mut exists, &mut findings);
        // Prose, and any other line with an error, would give warnings that only distract.
        let broken: HashSet<u32> = findings
            .iter()
            .filter(|found| found.rule != Rule::MissingFile)
            .map(|found| found.range.line)
            .collect();
        let warnings = (self.line_warnings.iter().cloned())
            .chain(variables::warnings(self))
            .chain(
                (0..self.text.line_count())
                    .take_while(|_| model == Model::First)
                    .filter_map(|line| lines::later_word(&self.text, line, own_names)),
            )
            .chain(flow.departures().into_iter().map(|departure| self.departure(&code, departure)))
            .chain((0..code.ops.len() as Address).filter_map(|address| self.instr_order(&code, address)))
            .filter(|warning| warning.rule == Rule::TooLong || !broken.contains(&warning.range.line));
        findings.extend(warnings.take(MOST_FINDINGS - findings.len()));

        let reachable = flow.reachable();
        for finding in findings.iter_mut().filter(|finding| is_about_running(finding.rule)) {
            let place = (finding.range.line + 1, finding.span.start);
            let after = code.statements[..code.statements.len() - 1]
                .partition_point(|statement| (statement.line, statement.span.start) <= place);
            let statement = code.statements[..after].last().filter(|statement| statement.line == place.0);
            finding.is_reachable = statement.is_none_or(|statement| reachable[statement.address as usize]);
        }
        // A file is missed once where that can happen, and once where it cannot.
        let mut files_seen = HashSet::new();
        findings.retain(|found| {
            found.rule != Rule::MissingFile || files_seen.insert((found.headline.clone(), found.is_reachable))
        });
        findings.arrange_by_key(|finding| finding.range);
        Review { findings, is_cut_short }
    }

    /// Says whether it stopped at [`MOST_FINDINGS`].
    fn add_errors(
        &self,
        code: &Code,
        rehearsal: &mut Rehearsal,
        exists: &mut dyn FnMut(Kind, Name) -> bool,
        findings: &mut Vec<Finding>,
    ) -> bool {
        let (unpaired, cures) = (unpaired(code), Cures::new(self));
        let unreadable: HashSet<u32> = findings.iter().map(|finding| finding.range.line + 1).collect();
        // One error of a kind is enough for a line: prose would give one for every word.
        let (mut errors_seen, mut files, mut needed) = (HashSet::new(), FileUse::default(), Vec::new());
        for (address, op) in (0..).zip(&code.ops) {
            if findings.len() == MOST_FINDINGS {
                return true;
            }
            let verdict = match unpaired.iter().find(|(codes, ..)| codes.contains(&op.code)) {
                Some(&(_, fault, why)) => Verdict::Raises(fault, Some(why.to_owned())),
                None if op.code == Opcode::Raise => {
                    let problem = &code.problems[op.w as usize];
                    Verdict::Raises(problem.fault, Some(problem.explanation.to_string()))
                }
                None => rehearsal.verdict(op),
            };
            match verdict {
                Verdict::Raises(fault, explanation) => {
                    let line = code.statements[code.statement_at(address)].line;
                    if !unreadable.contains(&line) && errors_seen.insert((line, fault as u8)) {
                        findings.push(self.error(code, address, fault, explanation, &cures));
                    }
                }
                Verdict::Requests(Request::File(command)) => {
                    needed.extend(files.note(&command).map(|file| (file, address)));
                }
                _ => files.saves_unknown |= is_save(code, address),
            }
        }
        let mut known = HashMap::new();
        let missing = needed.into_iter().filter(|&((kind, name), _)| {
            !files.may_write(kind, name) && !*known.entry((kind, name)).or_insert_with(|| exists(kind, name))
        });
        let missing = missing.map(|((kind, name), address)| {
            self.at(code, address, Rule::MissingFile, format!("Missing file {}:{name}", kind.letters()))
        });
        findings.extend(missing.take(MOST_FINDINGS - findings.len()));
        findings.len() == MOST_FINDINGS
    }

    fn error(
        &self,
        code: &Code,
        address: Address,
        fault: Fault,
        why: Option<String>,
        cures: &Cures,
    ) -> Finding {
        let (statement, op) = (&code.statements[code.statement_at(address)], &code.ops[address as usize]);
        let line = statement.line.saturating_sub(1);
        let narrower = (op.code == Opcode::Raise).then(|| code.problems[op.w as usize].span).flatten();
        let (span, cure) = cures.suggest(fault, line, statement.span, narrower.unwrap_or(statement.span));
        let headline = Diagnostic::new(fault, code, address, self.text.line(line)).headline();
        // The parser's own words are about the place that it marked.
        let why = why.filter(|_| fault != Fault::Syntax || cure.is_none());
        Finding::new(&self.text, Rule::Error, line, span, headline)
            .noting(why.iter().flat_map(|why| why.lines()))
            .noting(cure)
    }

    fn foreign(&self, &Foreign { line, span, character }: &Foreign) -> Finding {
        let shown = if character.is_control() { String::new() } else { format!("{character} ") };
        let headline =
            format!("{shown}(U+{:04X}) is not in the device's character set", u32::from(character));
        Finding::new(&self.text, Rule::ForeignCharacter, line, span, headline)
            .noting(["outside a comment, it keeps the whole program from loading"])
    }

    fn departure(&self, code: &Code, Departure { jump, entry }: Departure) -> Finding {
        let label = code.labels.get(code.labels.partition_point(|label| label.address < entry));
        let name = label.map_or(String::new(), |label| charset::to_string(&label.name));
        self.at(
            code,
            jump,
            Rule::LeavesSubroutine,
            format!("this jump leaves the subroutine @{name} for good"),
        )
        .noting([
            "its GOSUB stays open, and 255 open calls are Out of memory",
            "set a variable and RETURN, and let the caller jump",
        ])
    }

    fn instr_order(&self, code: &Code, address: Address) -> Option<Finding> {
        let op = &code.ops[address as usize];
        let call = (op.code == Opcode::Function).then(|| &code.calls[op.w as usize])?;
        if call.entry.name != "INSTR" || !matches!(call.arguments[..], [Argument::Text(_), _, _]) {
            return None;
        }
        let statement = &code.statements[code.statement_at(address)];
        let line = statement.line - 1;
        let word = words::of_line(self.text.slice(line, statement.span))
            .into_iter()
            .find(|word| word.builtin.is_some_and(|entry| entry.name == "INSTR"))?;
        let [start, end] = [word.span.start, word.span.end].map(|at| statement.span.start + at);
        let headline = "a DSi takes INSTR's starting position first".to_owned();
        let finding = Finding::new(&self.text, Rule::InstrOrder, line, Span { start, end }, headline);
        Some(finding.noting(["write INSTR(from,s$,wanted$); the manual's order works only in petit"]))
    }

    /// A finding that marks the whole statement of an instruction.
    fn at(&self, code: &Code, address: Address, rule: Rule, headline: String) -> Finding {
        let statement = &code.statements[code.statement_at(address)];
        Finding::new(&self.text, rule, statement.line - 1, statement.span, headline)
    }
}

/// Whether a finding matters only if its line runs.
fn is_about_running(rule: Rule) -> bool {
    !matches!(rule, Rule::ForeignCharacter | Rule::TooLong)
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
