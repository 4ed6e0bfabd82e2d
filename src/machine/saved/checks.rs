//! The checks that every restored value goes through, and the forms that several devices share.

use crate::machine::Screen;
use crate::machine::clock::Frame;
use crate::machine::glide::Glide;
use crate::machine::screen::PerScreen;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The whole numbers that BASIC can pass to a command.
pub const WHOLE_NUMBERS: RangeInclusive<i32> = -524_288..=524_287;
/// The largest count of frames, pictures or loops that it can pass.
pub const MOST: u32 = 524_287;

pub fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Result<T, String> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("{what} is {value}, and must be from {} to {}", range.start(), range.end()))
}

pub fn past(what: &str, frame: Frame, now: Frame) -> Result<Frame, String> {
    within(&format!("the frame of {what}"), frame, 0..=now)
}

pub fn at_most<T>(what: &str, items: Vec<T>, most: usize) -> Result<Vec<T>, String> {
    within(&format!("the length of {what}"), items.len(), 0..=most).map(|_| items)
}

pub fn exactly<T, const N: usize>(what: &str, items: Vec<T>) -> Result<Box<[T; N]>, String> {
    items
        .try_into()
        .map_err(|items: Vec<T>| format!("the length of {what} is {}, and must be {N}", items.len()))
}

pub fn screen(number: u8) -> Result<Screen, String> {
    Screen::numbered(number.into()).ok_or_else(|| format!("there is no screen {number}"))
}

pub fn each<T, U>(
    [first, second]: [T; 2],
    restore: impl Fn(T) -> Result<U, String>,
) -> Result<[U; 2], String> {
    Ok([restore(first)?, restore(second)?])
}

pub fn per_screen<T, U>(
    pair: [T; 2],
    restore: impl Fn(T) -> Result<U, String>,
) -> Result<PerScreen<U>, String> {
    each(pair, restore).map(|[upper, lower]| PerScreen::new(upper, lower))
}

pub fn bytes_of(words: &[u16]) -> ByteBuf {
    words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>().into()
}

pub fn words_of<const N: usize>(what: &str, bytes: &[u8]) -> Result<Box<[u16; N]>, String> {
    let (pairs, []) = bytes.as_chunks() else { return Err(format!("{what} has an odd number of bytes")) };
    exactly(what, pairs.iter().copied().map(u16::from_le_bytes).collect())
}

/// A value that sets off from `from` in frame `start`, and is `to` once `frames` more have begun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGlide {
    from: i32,
    to: i32,
    start: Frame,
    frames: u32,
}

impl SavedGlide {
    pub fn of(Glide { from, to, start, frames }: Glide) -> SavedGlide {
        SavedGlide { from, to, start, frames }
    }

    pub fn restore(self, what: &str, range: RangeInclusive<i32>, now: Frame) -> Result<Glide, String> {
        let [from, to] = each([self.from, self.to], |end| within(what, end, range.clone()))?;
        let frames = within(&format!("the time for {what}"), self.frames, 0..=MOST)?;
        Ok(Glide::new(from, to, past(what, self.start, now)?, frames))
    }
}
