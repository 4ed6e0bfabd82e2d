//! Changes to a program's text that leave the rest of it, with its comments and layout, as it was.

use super::flow::Loop;
use super::program::{Expression, Kind, Program};
use crate::files::limits::DSI_LINE_LENGTH;
use crate::syntax::Binary;
use crate::value::{CompactSort, charset::LINE_END};
use crate::value::{Fixed, numeral};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A replacement of a range of bytes.
#[derive(Clone)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: Vec<u8>,
}

/// A range of a text, with the splices that lie within that range applied.
pub fn spliced<'a>(
    text: &[u8],
    range: Range<usize>,
    splices: impl IntoIterator<Item = &'a Splice>,
) -> Vec<u8> {
    let mut splices = Vec::from_iter(splices);
    splices.retain(|splice| range.start <= splice.bytes.start && splice.bytes.end <= range.end);
    splices.compact_sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
    let (mut result, mut done) = (Vec::new(), range.start);
    for Splice { bytes, text: new } in splices {
        append(&mut result, &text[done.min(bytes.start)..bytes.start]);
        append(&mut result, new);
        done = bytes.end;
    }
    append(&mut result, &text[done..range.end]);
    result
}

/// Appends text, adding a space where two words or numbers would run together.
fn append(text: &mut Vec<u8>, more: &[u8]) {
    let is_in_word = |code: &u8| code.is_ascii_alphanumeric() || b"_.".contains(code);
    if text.last().is_some_and(is_in_word) && more.first().is_some_and(is_in_word) {
        text.push(b' ');
    }
    text.extend(more);
}

/// Tracks how much splices lengthen each line, since a DSi's editor limits the length of a line.
#[derive(Default)]
pub struct LineLengths(FxHashMap<usize, isize>);

impl LineLengths {
    /// Adds these splices if they fit, and returns whether they do. A splice that splits its line is taken to lengthen
    /// no line.
    pub fn take(&mut self, program: &Program, splices: &[Splice]) -> bool {
        let mut added = FxHashMap::<usize, isize>::default();
        for Splice { bytes, text } in splices.iter().filter(|splice| !splice.text.contains(&LINE_END)) {
            let line = program.line_at(bytes.start);
            *added.entry(line).or_insert(self.0.get(&line).copied().unwrap_or(0)) +=
                text.len() as isize - bytes.len() as isize;
        }
        // Two spaces may be needed, to keep words apart.
        let fits = added.iter().all(|(&line, &added)| {
            added <= 0 || program.lines[line].len() + added as usize + 2 <= DSI_LINE_LENGTH
        });
        self.0.extend(added.into_iter().filter(|_| fits));
        fits
    }
}

/// The shortest literal that is read as exactly this number.
pub fn literal(number: Fixed) -> Option<Vec<u8>> {
    let size = Some(number.magnitude()).filter(|&size| size >= Fixed::ZERO)?;
    let rounded_up = |decimals: usize| {
        let scale = 10f64.powi(decimals as i32);
        format!("{:.decimals$}", (size.to_f64() * scale).ceil() / scale)
    };
    let digits = (0..=5).map(rounded_up).find(|digits| numeral::decimal(digits.as_bytes()) == Ok(size))?;
    Some(format!("{}{digits}", if number < Fixed::ZERO { "-" } else { "" }).into_bytes())
}

pub fn assignment(name: &[u8], value: &[u8]) -> Vec<u8> {
    [name, b"=", value].concat()
}

impl Program {
    /// An expression's text, in brackets if it needs them to be an operand of a comparison.
    pub fn as_operand(&self, expression: &Expression) -> Vec<u8> {
        let text = self.written(&expression.inner);
        match expression.sides() {
            Some((Binary::And | Binary::Or | Binary::Xor | Binary::Compare(_), ..)) => {
                [b"(", text, b")"].concat()
            }
            _ => text.to_vec(),
        }
    }

    /// Replaces an expression with a name, a number or a bracketed expression. Returns `None` if adjacent PRINT items
    /// would then be read as one.
    pub fn replace(&self, expression: &Expression, text: &[u8]) -> Option<Splice> {
        let bytes = expression.outer.clone();
        let before = self.text[..bytes.start].iter().rfind(|&&code| code != b' ').copied().unwrap_or(b':');
        let after = self.text[bytes.end..].iter().find(|&&code| code != b' ');
        let statement = &self.statements[self.statements.partition_point(|it| it.span.end <= bytes.start)];
        let follows_item = matches!(statement.kind, Kind::Print) && !b"?;,([+-*/%<>=!".contains(&before);
        if matches!(after, Some(b'(' | b'[')) || follows_item && matches!(text.first(), Some(b'(' | b'-')) {
            return None;
        }
        let needs_brackets = text.starts_with(b"-") && b"+-*/%!".contains(&before);
        Some(Splice { bytes, text: if needs_brackets { [b"(", text, b")"].concat() } else { text.to_vec() } })
    }

    fn indent(&self, line: usize) -> &[u8] {
        let text = self.written(&self.lines[line]);
        &text[..text.iter().take_while(|&&code| code == b' ').count()]
    }

    /// The end of the previous statement on the same line, or `None` if this statement is the first on its line.
    fn end_of_previous(&self, index: usize) -> Option<usize> {
        let previous = &self.statements[index.checked_sub(1)?];
        (previous.line == self.statements[index].line).then_some(previous.span.end)
    }

    /// Joins rows into lines that have this line's indentation. The first row gets no indentation, and the last no line
    /// end.
    fn stacked(&self, rows: &[Vec<u8>], line: usize) -> Vec<u8> {
        rows.join(&[&[LINE_END], self.indent(line)].concat()[..])
    }

    /// Inserts statements just before another. After an IF they share its line, so they must contain no IF.
    pub fn insert_before(&self, index: usize, rows: &[Vec<u8>]) -> Splice {
        let statement = &self.statements[index];
        let (start, line) = (statement.span.start, statement.line);
        let Some(previous) = self.end_of_previous(index) else {
            return Splice { bytes: start..start, text: self.stacked(&[rows, &[Vec::new()]].concat(), line) };
        };
        let joined = rows.join(&b':');
        let has_room = self.lines[line].len() + joined.len() + 10 < DSI_LINE_LENGTH;
        if statement.in_branch || has_room && !rows.iter().any(|row| row.starts_with(b"IF ")) {
            let opens_branch = matches!(self.statements[index - 1].kind, Kind::If | Kind::Else);
            let has_colon = opens_branch || self.text[previous..start].contains(&b':');
            return Splice {
                bytes: start..start,
                text: [if has_colon { &b""[..] } else { b":" }, &joined, b":"].concat(),
            };
        }
        Splice {
            bytes: previous..start,
            text: self.stacked(&[&[Vec::new()], rows, &[Vec::new()]].concat(), line),
        }
    }

    /// Inserts statements that run once each time that a loop is entered.
    pub fn insert_before_loop(&self, entered: &Loop, rows: &[Vec<u8>]) -> Splice {
        let Some(line) = entered.label_line() else { return self.insert_before(entered.top(), rows) };
        let start = self.lines[line].start + self.indent(line).len();
        Splice { bytes: start..start, text: self.stacked(&[rows, &[Vec::new()]].concat(), line) }
    }

    /// Removes a statement, and its line if nothing else is there. `None` if it is all that follows THEN or ELSE.
    pub fn remove(&self, index: usize) -> Option<Splice> {
        let (statement, next) = (&self.statements[index], &self.statements[index + 1]);
        let line = &self.lines[statement.line];
        let has_rest = self.text[statement.span.end..line.end].iter().any(|code| !b" :".contains(code));
        let previous = self.end_of_previous(index);
        let opens_branch =
            previous.is_some() && matches!(self.statements[index - 1].kind, Kind::If | Kind::Else);
        let (bytes, text): (_, &[u8]) = match previous {
            _ if next.line == statement.line && !matches!(next.kind, Kind::Else) => {
                let has_colon = previous
                    .is_none_or(|end| opens_branch || self.text[end..statement.span.start].contains(&b':'));
                (statement.span.start..next.span.start, if has_colon { b"" } else { b":" })
            }
            Some(_) if opens_branch => return None,
            Some(end) if !has_rest => (end..line.end, b""),
            None if !has_rest => (line.start..(line.end + 1).min(self.text.len()), b""),
            _ => (statement.span.clone(), b""),
        };
        Some(Splice { bytes, text: text.to_vec() })
    }

    /// Copies some statements with splices applied, as one row for each line. The rows keep their indentation relative
    /// to each other. Comments and blank lines within the byte range `comments` are copied too.
    pub fn copy(
        &self,
        statements: Range<usize>,
        splices: &[Splice],
        comments: Option<Range<usize>>,
    ) -> Vec<Vec<u8>> {
        let (all, mut rows) = (&self.statements[statements], Vec::new());
        let margin = all.iter().map(|statement| self.indent(statement.line).len()).min().unwrap_or(0);
        let mut done = comments.as_ref().map(|bytes| bytes.start);
        let mut copy_comments = |rows: &mut Vec<Vec<u8>>, until: usize, resume: usize| {
            let Some(from) = &mut done else { return };
            let between = &self.text[std::mem::replace(from, resume)..until];
            let mut parts = Vec::from_iter(between.split(|&code| code == LINE_END));
            parts.pop();
            for (number, part) in parts.into_iter().enumerate() {
                let comment = &part[part.iter().take_while(|code| b" :".contains(code)).count()..];
                match rows.last_mut() {
                    _ if number == 0 && comment.is_empty() => {}
                    Some(row) if number == 0 => row.extend(part),
                    _ => rows.push(comment.to_vec()),
                }
            }
        };
        for line in all.chunk_by(|a, b| a.line == b.line) {
            let bytes = line[0].span.start..line[line.len() - 1].span.end;
            copy_comments(&mut rows, bytes.start, bytes.end);
            rows.push([&self.indent(line[0].line)[margin..], &spliced(&self.text, bytes, splices)].concat());
        }
        comments.into_iter().for_each(|bytes| copy_comments(&mut rows, bytes.end, bytes.end));
        rows
    }

    /// Replaces some statements with rows. After an IF they share its line, and must contain no IF or comment.
    pub fn replace_statements(&self, statements: Range<usize>, rows: &[Vec<u8>]) -> Option<Splice> {
        let (first, last) = (&self.statements[statements.start], &self.statements[statements.end - 1]);
        if first.in_branch {
            let closes_its_strings =
                |row: &Vec<u8>| row.iter().filter(|&&code| code == b'"').count() % 2 == 0;
            let rest = self.text[last.span.end..self.lines[last.line].end].trim_ascii_start();
            let needs_colon = rest.first().is_some_and(|&code| code != b':')
                && !matches!(self.statements[statements.end].kind, Kind::Else);
            let mut text = Vec::from_iter(rows.iter().map(|row| row.trim_ascii_start())).join(&b':');
            text.extend(needs_colon.then_some(b':'));
            return rows
                .iter()
                .all(closes_its_strings)
                .then_some(Splice { bytes: first.span.start..last.span.end, text });
        }
        let (previous, line_end) = (self.end_of_previous(statements.start), self.lines[last.line].end);
        let rest = (last.span.end..line_end).find(|&at| !b" :".contains(&self.text[at]));
        let [before, after] = [previous, rest].map(|neighbour| Vec::from_iter(neighbour.map(|_| Vec::new())));
        let bytes = previous.unwrap_or(first.span.start)..rest.unwrap_or(line_end);
        Some(Splice { bytes, text: self.stacked(&[&before, rows, &after].concat(), first.line) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_but_the_lowest_has_a_literal_that_reads_back_exactly() {
        let mut random = fastrand::Rng::with_seed(1);
        for raw in (-4100..4100).chain((0..2000).map(|_| random.i32(-i32::MAX..))).chain([i32::MAX]) {
            let number = Fixed::from_raw(raw);
            assert_eq!(numeral::whole(&literal(number).unwrap()), Some(Ok(number)));
        }
        assert_eq!(
            (literal(Fixed::from_raw(819)), literal(Fixed::from_raw(i32::MIN))),
            (Some(b"0.2".to_vec()), None)
        );
    }
}
