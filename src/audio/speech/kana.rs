//! The sounds of Japanese, and the katakana that spell them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vowel {
    A,
    I,
    U,
    E,
    O,
}

/// Named as in Hepburn's spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consonant {
    K,
    G,
    S,
    Z,
    Sh,
    J,
    T,
    D,
    Ch,
    Ts,
    N,
    H,
    F,
    B,
    P,
    M,
    Y,
    R,
    W,
}

impl Consonant {
    pub fn is_voiceless(self) -> bool {
        use Consonant::*;
        matches!(self, K | S | Sh | T | Ch | Ts | H | F | P)
    }
}

/// A vowel, with or without a consonant before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syllable {
    pub consonant: Option<Consonant>,
    /// Whether a y comes between the two, as in キャ.
    pub contracted: bool,
    pub vowel: Vowel,
}

impl Syllable {
    /// The syllable of a full-sized kana.
    pub fn of(kana: char) -> Option<Syllable> {
        use Consonant::*;
        const ROWS: [(Option<Consonant>, &str); 14] = [
            (None, "アイウエオ"),
            (None, "    ヲ"),
            (Some(K), "カキクケコ"),
            (Some(S), "サ スセソ"),
            (Some(Sh), " シ"),
            (Some(T), "タ  テト"),
            (Some(Ch), " チ"),
            (Some(Ts), "  ツ"),
            (Some(N), "ナニヌネノ"),
            (Some(H), "ハヒ ヘホ"),
            (Some(F), "  フ"),
            (Some(M), "マミムメモ"),
            (Some(Y), "ヤ ユ ヨ"),
            (Some(R), "ラリルレロ"),
        ];
        ROWS.into_iter().chain([(Some(W), "ワ")]).find_map(|(consonant, row)| {
            let column = row.chars().position(|it| it == kana && it != ' ')?;
            let vowel = [Vowel::A, Vowel::I, Vowel::U, Vowel::E, Vowel::O][column];
            Some(Syllable { consonant, contracted: false, vowel })
        })
    }

    /// The syllable that a small kana stands for when it is alone.
    pub fn of_small(kana: char) -> Option<Syllable> {
        let mut sizes = "ァィゥェォャュョ".chars().zip("アイウエオヤユヨ".chars());
        Syllable::of(sizes.find(|&(small, _)| small == kana)?.1)
    }

    /// With ゛ or ゜ after it, if it can take that mark.
    pub fn marked(self, mark: char) -> Option<Syllable> {
        use Consonant::*;
        let consonant = match (mark, self.consonant) {
            ('゛', Some(K)) => G,
            ('゛', Some(S | Ts)) => Z,
            ('゛', Some(Sh | Ch)) => J,
            ('゛', Some(T)) => D,
            ('゛', Some(H | F)) => B,
            // Most speakers say ヴ as ブ.
            ('゛', None) if self.vowel == Vowel::U => B,
            ('゜', Some(H | F)) => P,
            _ => return None,
        };
        Some(Syllable { consonant: Some(consonant), ..self })
    }

    /// With a small kana after it, if the two make one syllable, as キャ, ファ and ティ do.
    pub fn joined(self, small: Syllable) -> Option<Syllable> {
        use {Consonant::*, Vowel::*};
        let (consonant, contracted) = match (self.consonant, self.vowel, small.consonant, small.vowel) {
            (Some(Sh | Ch | J), I, Some(Y), _) | (Some(Sh | Ch | J), I, None, E) => (self.consonant, false),
            (Some(_), I, Some(Y), _) | (Some(_), I, None, E) => (self.consonant, true),
            (Some(T | D), E, Some(Y), _) | (Some(F | B), U, Some(Y), _) => (self.consonant, true),
            (Some(T | D), E, None, I) | (Some(T | D), O, None, U) => (self.consonant, false),
            (Some(F | B | Ts), U, None, A | I | E | O) | (Some(S | Z), U, None, I) => (self.consonant, false),
            (None, U, None, A | I | E | O) => (Some(W), false),
            (None, I, None, E) => (Some(Y), false),
            _ => return None,
        };
        Some(Syllable { consonant, contracted, vowel: small.vowel })
    }
}
