//! What an editor shows for the word under the pointer.

use super::Document;
use super::names::Symbol;
use super::text::{Position, Range, span};
use super::words::{Kind, Usage, Word};
use crate::builtins::{Builtin, reference};
use crate::syntax::Token;
use crate::value::numeral;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Help {
    /// The word that it is about.
    pub range: Range,
    /// Lines of BASIC: a built-in's forms, or the line that defines a name.
    pub code: Vec<String>,
    /// Plain text, with no markup.
    pub text: String,
}

impl Document {
    pub fn hover(&self, position: Position) -> Option<Help> {
        let word = self.word_at(position).filter(|word| word.kind != Kind::Comment)?;
        let (code, text) = match (word.builtin, word.kind) {
            (Some(entry), _) => of_builtin(entry),
            (None, Kind::Number) => (Vec::new(), self.of_number(position.line, &word)?),
            (None, _) => self.of_symbol(self.symbol_at(position)?.0),
        };
        Some(Help { range: self.text.range(position.line, word.span), code, text })
    }

    fn of_symbol(&self, symbol: &Symbol) -> (Vec<String>, String) {
        let what = match (symbol.kind, symbol.name.ends_with('$')) {
            (Kind::Label, _) if symbol.first(Usage::Call).is_some() => "a subroutine",
            (Kind::Label, _) => "a label",
            (Kind::Array, true) => "an array of strings",
            (Kind::Array, false) => "an array of numbers",
            (_, true) => "a string",
            (_, false) => "a number",
        };
        let name = symbol.shown();
        let Some(origin) = symbol.first(Usage::Define).or(symbol.first_set()) else {
            let lack = if symbol.kind == Kind::Label { "no line has" } else { "nothing sets" };
            return (Vec::new(), format!("{name} is {what} that {lack}."));
        };
        let how = match (symbol.kind, origin.usage) {
            (Kind::Label, _) => "in",
            (_, Usage::Define) => "made in",
            (Kind::Array, _) => "of size 10 for lack of a DIM, first set in",
            _ => "first set in",
        };
        let mut text = format!("{name} is {what}, {how} line {}.", origin.line + 1);
        if symbol.kind == Kind::Label {
            text = format!("{text} {}", self.comment_on(origin.line)).trim_end().to_owned();
        }
        let line = self.text.typed(origin.line, span(0, self.text.line(origin.line).len()));
        (vec![line.trim().to_owned()], text)
    }

    /// Says what a number is where that is not how it is written.
    fn of_number(&self, line: u32, word: &Word) -> Option<String> {
        let written = self.text.slice(line, word.span);
        let value = match word.token {
            Token::Decimal => numeral::decimal(written),
            _ => numeral::whole(written)?,
        };
        let exact = value.ok()?.to_f64();
        let is_as_written = String::from_utf8_lossy(written).parse() == Ok(exact);
        let reason = if written.contains(&b'.') { ": numbers go in steps of 1/4096" } else { "" };
        (!is_as_written).then(|| format!("This is {exact}{reason}."))
    }
}

/// Its forms and its description.
pub fn of_builtin(builtin: &Builtin) -> (Vec<String>, String) {
    // THEN, TO and STEP only point to the statement that they belong to.
    let whole = builtin
        .help
        .strip_prefix("See ")
        .and_then(|name| crate::builtins::find(name.trim_end_matches('.').as_bytes()));
    let builtin: &Builtin = whole.map_or(builtin, |entry| entry);
    (reference::usages(builtin), reference::description(builtin))
}
