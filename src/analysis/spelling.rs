//! Finding the name that a misspelt one was meant to be.

use rustc_hash::FxHashMap;

/// Longer names are not compared. The device's own have 16 characters at most.
const LONGEST: usize = 24;

/// Padded with zeros.
type Remainder = [u8; LONGEST];

/// Names by what is left of each when one character is dropped. Two names that are a slip apart have such a
/// remainder in common, so a search takes the same time among ten names or ten thousand.
pub struct Speller<'a, T> {
    by_remainder: FxHashMap<Remainder, Vec<(&'a str, T)>>,
}

impl<'a, T: Copy> Speller<'a, T> {
    /// Each name comes with what a search gives for it.
    pub fn new(names: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut by_remainder: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (name, value) in names {
            for remainder in remainders(name) {
                by_remainder.entry(remainder).or_default().push((name, value));
            }
        }
        Speller { by_remainder }
    }

    /// Those with one character more, less, changed or moved, each with its edit distance. Some come twice.
    pub fn near(&self, name: &str) -> impl Iterator<Item = (usize, T)> {
        let candidates = remainders(name).filter_map(|remainder| self.by_remainder.get(&remainder)).flatten();
        candidates.map(move |&(other, value)| (strsim::osa_distance(name, other), value))
    }

    /// The nearest name, unless so much of a short one differs that the likeness is chance.
    pub fn nearest(&self, name: &str) -> Option<T> {
        let likely = self.near(name).filter(|&(distance, _)| 3 * distance <= name.len());
        likely.min_by_key(|&(distance, _)| distance).map(|(_, value)| value)
    }
}

/// The name itself, and the name without each of its characters.
fn remainders(name: &str) -> impl Iterator<Item = Remainder> {
    let name = name.as_bytes();
    let count = if name.len() <= LONGEST { name.len() + 1 } else { 0 };
    (0..count).map(move |at| {
        let (mut remainder, rest) = ([0; LONGEST], name.get(at + 1..).unwrap_or_default());
        remainder[..at].copy_from_slice(&name[..at]);
        remainder[at..at + rest.len()].copy_from_slice(rest);
        remainder
    })
}
