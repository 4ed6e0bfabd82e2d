//! Warnings about variables that are only read or only set, which often means that a name is misspelt.

use super::cures::BUILTINS;
use super::finding::{Finding, Rule};
use super::names::{Mention, Symbol};
use super::spelling::Speller;
use super::words::{Kind, Usage};
use super::{Document, other_basics};
use crate::builtins::Role;
use crate::message::{Message, message};
use std::cell::OnceCell;
use std::cmp::Reverse;

struct Variables<'a> {
    document: &'a Document,
    /// Spelling indexes of the variables that are set, and of those that are read.
    spellers: [OnceCell<Speller<'a, &'a Symbol>>; 2],
}

pub fn warnings(document: &Document) -> impl Iterator<Item = Finding> {
    let variables = Variables { document, spellers: Default::default() };
    // A statement that does not parse may be the very one that sets or reads it.
    let understood = document.names.variables().filter(|symbol| symbol.first(Usage::Unknown).is_none());
    understood.filter_map(
        move |symbol| if is_set(symbol) { variables.unused(symbol) } else { variables.unset(symbol) },
    )
}

impl Variables<'_> {
    fn unset(&self, symbol: &Symbol) -> Option<Finding> {
        let (read, is_array) = (symbol.first(Usage::Read)?, symbol.kind == Kind::Array);
        let is_call = is_array && symbol.first(Usage::Define).is_none();
        if let Some(cure) = other_basics::function(&symbol.name).filter(|_| is_call) {
            let warning = self
                .warning(Rule::NotAFunction, symbol, read, |name| message!("finding-not-a-function", name));
            return Some(warning.noting([cure]));
        }
        let role = if is_array { Role::Function } else { Role::Variable };
        let builtin =
            BUILTINS.nearest(&symbol.name).filter(|builtin| builtin.role == role && builtin.name.len() > 3);
        let meant = (self.namesake(symbol).or_else(|| self.misspelt(symbol, true)).map(Symbol::shown))
            .or(builtin.map(|builtin| builtin.name.to_owned()));
        let cure = (meant.map(|name| message!("cure-meant", name)))
            .or((symbol.shown() == "O").then(|| message!("cure-meant-zero")))
            .or(other_basics::statement(&symbol.name));
        Some(
            self.warning(Rule::NeverSet, symbol, read, |name| message!("finding-never-set", name))
                .noting(cure),
        )
    }

    fn unused(&self, symbol: &Symbol) -> Option<Finding> {
        // A loop's counter, or a variable in READ's or BGREAD's list, is required even if it is never read.
        if is_read(symbol) || symbol.first(Usage::Receive).is_some() || self.document.names.starts_another {
            return None;
        }
        let cure = self.misspelt(symbol, false).map(|meant| message!("cure-meant", name = meant.shown()));
        Some(
            self.warning(Rule::NeverRead, symbol, symbol.first(Usage::Assign)?, |name| {
                message!("finding-never-read", name)
            })
            .noting(cure),
        )
    }

    fn warning(&self, rule: Rule, symbol: &Symbol, at: &Mention, headline: fn(String) -> Message) -> Finding {
        Finding::new(&self.document.text, rule, at.line, at.span, headline(symbol.shown()))
    }

    /// Finds a variable that is set, and has the same name except for a subscript or a `$`. Single-letter names are
    /// skipped, because programs reuse them too freely.
    fn namesake(&self, Symbol { kind, name, .. }: &Symbol) -> Option<&Symbol> {
        let other_type = name.strip_suffix('$').map_or(format!("{name}$"), str::to_owned);
        let namesakes = [(Kind::Array, name), (*kind, &other_type)]
            .into_iter()
            .filter(|_| other_type.len().min(name.len()) > 1);
        namesakes
            .filter_map(|(kind, name)| self.document.names.find(kind, name.as_bytes()))
            .find(|namesake| is_set(namesake))
    }

    /// The most used of the names that are one typo away, among either the variables that are set or those that are
    /// read.
    fn misspelt(&self, symbol: &Symbol, among_set: bool) -> Option<&Symbol> {
        let speller = self.spellers[usize::from(!among_set)].get_or_init(|| {
            let wanted = self
                .document
                .names
                .variables()
                .filter(|other| if among_set { is_set(other) } else { is_read(other) });
            Speller::new(wanted.map(|other| (&*other.name, other)))
        });
        let near = speller.near(&symbol.name).filter(|&(distance, other)| {
            distance == 1 && other.kind == symbol.kind && is_typo(&symbol.name, &other.name)
        });
        near.map(|(_, other)| other).min_by_key(|other| Reverse(other.mentions.len()))
    }
}

fn is_set(symbol: &Symbol) -> bool {
    symbol.first_set().is_some()
}

fn is_read(symbol: &Symbol) -> bool {
    symbol
        .mentions
        .iter()
        .any(|mention| matches!(mention.usage, Usage::Read | Usage::Move) && !mention.feeds_itself)
}

/// Whether two names that are one edit apart look like one name mistyped. Short names are alike by chance, and
/// `BOSS1` and `BOSS2`, or `SHOTX` and `SHOTY`, by design.
fn is_typo(name: &str, other: &str) -> bool {
    let [name, other] = match [name, other].map(|name| name.strip_suffix('$')) {
        [Some(name), Some(other)] => [name, other],
        [None, None] => [name, other],
        _ => return false,
    };
    let same_start = name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let [ours, theirs] = [&name[same_start..], &other[same_start..]];
    let same_end = ours.bytes().rev().zip(theirs.bytes().rev()).take_while(|(a, b)| a == b).count();
    let changed = [&ours[..ours.len() - same_end], &theirs[..theirs.len() - same_end]];
    let longest = name.len().max(other.len());
    match changed {
        ["O", "0"] | ["0", "O"] => true,
        _ if changed.concat().contains(|found: char| found.is_ascii_digit()) => false,
        [swapped, _] if swapped.len() == 2 => longest >= 3,
        _ if changed.concat().chars().all(|found| "XYZWH".contains(found)) => false,
        _ => longest >= 5,
    }
}
