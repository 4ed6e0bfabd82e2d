//! Telling from a program's words whether it could have been written for the first Petitcom.

use super::{Token, lines};
use logos::Logos;

/// The words that mkII added.
#[rustfmt::skip]
const NEW_WORDS: &[&str] = &[
    "ACLS", "APPEND", "BGCHK", "BGCLR", "BGCOPY", "BGFILL", "BGMCLEAR", "BGMGETV", "BGMPRG", "BGMSET", "BGMSETD",
    "BGMSETV", "BGMVOL", "BREPEAT", "BTRIG", "ELSE", "GCOPY", "GDRAWMD", "GPRIO", "INSTR", "LEFT$", "PACKAGE$",
    "POW", "PRGNAME$", "REBOOT", "RIGHT$", "RSORT", "SORT", "SPCOL", "SPCOLVEC", "SPGETV", "SPHIT", "SPHITNO",
    "SPHITRC", "SPHITSP", "SPHITT", "SPHITX", "SPHITY", "SPHOME", "SPREAD", "SPSETV", "SUBST$", "SWAP", "TALK",
    "TALKCHK", "TALKSTOP", "WAIT", "!",
];

/// Whether a program uses none of the words that mkII added. Comments, strings and DATA do not count.
pub fn uses_only_first_words(text: &[u8]) -> bool {
    !lines(text).any(|line| {
        let tokens = Token::lexer(line).spanned();
        let mut code = tokens.take_while(|(token, _)| !matches!(token, Ok(Token::Comment | Token::Data)));
        code.any(|(_, span)| {
            NEW_WORDS.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(&line[span.clone()]))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_new_word_is_a_word() {
        for word in NEW_WORDS.iter().filter(|&&word| word != "!") {
            assert!(crate::builtins::find(word.as_bytes()).is_some(), "{word}");
        }
    }

    #[test]
    fn only_code_counts() {
        assert!(uses_only_first_words(
            b"CLS:VSYNC 1 'ACLS\r?\"WAIT!\"\rDATA SORT\r@POW\rIF A!=1 THEN POWER=2"
        ));
        for text in ["CLS\racls", "A=1WAIT 3", "IF!A THEN END", "IF A THEN B=1ELSE B=2"] {
            assert!(!uses_only_first_words(text.as_bytes()), "{text}");
        }
    }
}
