//! What would mend an error, for the mistakes that people make most.

use super::names::{Names, Symbol, named_by};
use super::spelling::Speller;
use super::text::Text;
use super::words::{self, Kind, Usage, Word};
use super::{Document, other_basics};
use crate::builtins::{Builtin, Role, TOPICS};
use crate::syntax::{Span, Token};
use crate::value::{Fault, charset};
use std::cell::OnceCell;
use std::sync::LazyLock;

/// Signs that other languages have. The first that fits is taken.
const SIGNS: &[(&str, &str)] = &[
    ("<>", "write != for \"is not equal\""),
    ("><", "write != for \"is not equal\""),
    ("=<", "write <="),
    ("=>", "write >="),
    ("||", "write OR"),
    ("&&", "write AND"),
    ("|", "write OR"),
    ("<<", "there is no <<: multiply by POW(2,n)"),
    (">>", "there is no >>: write FLOOR(x/POW(2,n))"),
    ("**", "write POW(x,y) for a power"),
    ("^", "write POW(x,y) for a power"),
    ("+=", "write A=A+1 for A+=1"),
    ("-=", "write A=A-1 for A-=1"),
    ("*=", "write A=A*2 for A*=2"),
    ("/=", "write A=A/2 for A/=2"),
    ("++", "write A=A+1 for A++"),
    ("--", "write A=A-1 for A--"),
    ("//", "a comment starts with ' or REM"),
];

pub static BUILTINS: LazyLock<Speller<'static, &'static Builtin>> = LazyLock::new(|| {
    Speller::new(
        TOPICS.iter().flat_map(|(_, builtins)| builtins.iter()).map(|builtin| (builtin.name, builtin)),
    )
});

pub struct Cures<'a> {
    text: &'a Text,
    names: &'a Names,
    labels: OnceCell<Speller<'a, &'a Symbol>>,
}

/// An error's place among the words of its line.
struct Site<'a> {
    line: u32,
    words: &'a [Word],
    /// The statement's first word.
    first: usize,
    /// The word at which the device gives up. One past the last is the line's end.
    marked: usize,
}

impl<'a> Cures<'a> {
    pub fn new(Document { text, names, .. }: &'a Document) -> Cures<'a> {
        Cures { text, names, labels: OnceCell::new() }
    }

    /// The place to mark for an error at `mark` in `statement`, and what to do about it.
    pub fn suggest(&self, fault: Fault, line: u32, statement: Span, mark: Span) -> (Span, Option<String>) {
        let words = &words::of_line(self.text.line(line));
        let at = |start: u16| words.partition_point(|word| word.span.start < start);
        let site = Site { line, words, first: at(statement.start), marked: at(mark.start) };
        let own_words = &words[site.first..at(statement.end).max(site.first)];
        let cure = match fault {
            Fault::Syntax => self.syntax(&site),
            Fault::UndefinedLabel => return self.undefined_label(line, own_words).unwrap_or((mark, None)),
            Fault::DuplicateLabel => self.duplicate_label(line, own_words),
            Fault::TypeMismatch => self.jump_without_label(line, own_words),
            _ => None,
        };
        cure.map_or((mark, None), |(span, cure)| (span, Some(cure)))
    }

    fn syntax(&self, site: &Site) -> Option<(Span, String)> {
        self.foreign_word(site).or_else(|| self.sign(site)).or_else(|| self.first_word(site))
    }

    fn foreign_word(&self, &Site { line, words, first, marked }: &Site) -> Option<(Span, String)> {
        let start = words.get(first)?;
        if let Some(end) =
            words[..first].last().filter(|last| (last.token, start.token) == (Token::End, Token::If))
        {
            return Some((
                Span { start: end.span.start, end: start.span.end },
                other_basics::statement("ENDIF")?,
            ));
        }
        if let [name, colon] = words
            && (name.kind, colon.token) == (Kind::Variable, Token::Colon)
        {
            return Some((name.span, format!("a label starts with @: write @{}", self.spelling(line, name))));
        }
        // A variable may have such a name, and then the mistake is another.
        let is_free = |name: &str| {
            self.names.find(Kind::Variable, name.as_bytes()).and_then(Symbol::first_set).is_none()
        };
        [Some(start), words.get(marked)].into_iter().flatten().filter(|word| word.is_name()).find_map(
            |word| {
                let name = Some(self.spelling(line, word)).filter(|name| is_free(name))?;
                Some((word.span, other_basics::statement(&name)?))
            },
        )
    }

    fn sign(&self, &Site { line, words, first, marked }: &Site) -> Option<(Span, String)> {
        let (word, before) = (words.get(marked)?, words[..marked].last());
        let codes = self.text.line(line);
        for (sign, cure) in SIGNS.iter().filter(|_| word.kind == Kind::Sign) {
            // The device may have taken the first half for a sign of its own.
            let starts = (word.span.start + 1).saturating_sub(sign.len() as u16)..=word.span.start;
            if let Some(start) =
                starts.rev().find(|&at| codes[usize::from(at)..].starts_with(sign.as_bytes()))
            {
                return Some((Span { start, end: start + sign.len() as u16 }, (*cure).to_owned()));
            }
        }
        let reserved = before.and_then(|word| word.builtin).filter(|entry| entry.role != Role::Variable);
        let cure = match (word.token, reserved) {
            (Token::Assign, Some(entry)) => {
                format!("{} is a word of BASIC: give the variable another name", entry.name)
            }
            (Token::Assign, None) if words[first].token == Token::If => {
                "write == to compare; = only assigns".to_owned()
            }
            (Token::Equal, None) if words[first].is_name() => {
                "write = to assign; == only compares".to_owned()
            }
            (Token::Comment, _) if words[first].token == Token::Print => {
                "write : before the comment".to_owned()
            }
            (Token::Decimal, _)
                if before.is_none_or(|word| matches!(word.token, Token::Then | Token::Else)) =>
            {
                "lines have no numbers: jump to a label such as @START".to_owned()
            }
            _ => return None,
        };
        Some((word.span, cure))
    }

    /// For a command that is misspelt, or runs into its argument.
    fn first_word(&self, &Site { line, words, first, .. }: &Site) -> Option<(Span, String)> {
        let word = words.get(first).filter(|word| word.is_name())?;
        let name = self.spelling(line, word);
        if self.names.find(word.kind, name.as_bytes())?.first_set().is_some() {
            return None;
        }
        let starts_statement = |builtin: &Builtin| matches!(builtin.role, Role::Command | Role::Keyword);
        let stem = name.trim_end_matches(|found: char| found.is_ascii_digit());
        let cure = match crate::builtins::find(stem.as_bytes()).filter(|entry| starts_statement(entry)) {
            Some(entry) => format!("put a space after {}", entry.name),
            None => format!(
                "did you mean {}?",
                BUILTINS.nearest(&name).filter(|near| starts_statement(near))?.name
            ),
        };
        Some((word.span, cure))
    }

    fn undefined_label(&self, line: u32, words: &[Word]) -> Option<(Span, Option<String>)> {
        let (name, span) =
            self.labels_among(line, words).find(|(name, _)| self.names.label(name).is_none())?;
        let labels =
            self.labels.get_or_init(|| Speller::new(self.names.labels().map(|label| (&*label.name, label))));
        let near = labels.nearest(&charset::to_string(name).to_ascii_uppercase());
        Some((span, near.map(|label| format!("did you mean {}?", label.shown()))))
    }

    fn duplicate_label(&self, line: u32, words: &[Word]) -> Option<(Span, String)> {
        self.labels_among(line, words).find_map(|(name, span)| {
            let mentions = self.names.find(Kind::Label, name)?.mentions.iter();
            let mut lines =
                mentions.filter(|mention| mention.usage == Usage::Define).map(|mention| mention.line + 1);
            Some((
                span,
                format!("rename the one in line {} or the one in line {}", lines.next()?, lines.next()?),
            ))
        })
    }

    fn labels_among(&self, line: u32, words: &[Word]) -> impl Iterator<Item = (&'a [u8], Span)> {
        let (text, mut named) = (self.text, Vec::new());
        named.extend(words.iter().filter_map(|word| named_by(text, line, word)));
        named.into_iter().filter(|&(kind, ..)| kind == Kind::Label).map(|(_, name, span)| (name, span))
    }

    fn jump_without_label(&self, line: u32, words: &[Word]) -> Option<(Span, String)> {
        let [jump, target] = words else { return None };
        let is_jump = matches!(jump.token, Token::Goto | Token::Gosub | Token::Restore);
        is_jump
            .then(|| (target.span, format!("a label starts with @: write @{}", self.spelling(line, target))))
    }

    fn spelling(&self, line: u32, word: &Word) -> String {
        charset::to_string(self.text.slice(line, word.span)).to_ascii_uppercase()
    }
}
