//! Blocks that stand side by side with the same top and bottom.
//!
//! All their rows are alike, so they are drawn on one line, which is then copied to each row.

use super::graphics::Graphics;
use crate::files::{HEIGHT, WIDTH};

/// A block up to this wide is drawn this wide, with two stores. The next block covers what is too much.
const NARROW: usize = 16;

pub type Line = [u8; WIDTH + NARROW];

pub struct Band<'a> {
    top: usize,
    height: u32,
    /// The part of the line that the blocks cover, without `end`.
    start: usize,
    end: usize,
    line: &'a mut Line,
}

impl<'a> Band<'a> {
    /// A band that starts at `x`, between two rows that are both included. `None` if they miss the page.
    #[inline(always)]
    pub fn new(line: &'a mut Line, x: i32, y1: i32, y2: i32) -> Option<Band<'a>> {
        let (top, bottom) = (y1.min(y2).max(0), y1.max(y2).min(HEIGHT as i32 - 1));
        let start = x.clamp(0, WIDTH as i32) as usize;
        let height = u32::try_from(bottom - top).ok()? + 1;
        Some(Band { top: top as usize, height, start, end: start, line })
    }

    /// Adds a block, and gives its pixels. It must start within the band or right after it, and reach at
    /// least as far. Otherwise this gives `None`, and does nothing.
    #[inline(always)]
    pub fn fill(&mut self, left: i32, right: i32, colour: u8) -> Option<u32> {
        // A byte holds just the columns that are on the page.
        if let (Ok(start), Ok(last)) = (u8::try_from(left), u8::try_from(right))
            && let (start, last) = (usize::from(start), usize::from(last))
            && last.wrapping_sub(start) < NARROW
            && self.is_carried_on_by(start, last + 1)
        {
            let half = (u64::from(colour) * (u64::MAX / 0xFF)).to_ne_bytes();
            self.line[start..][..NARROW / 2].copy_from_slice(&half);
            self.line[start + NARROW / 2..][..NARROW / 2].copy_from_slice(&half);
            return Some(self.extend(start, last + 1));
        }
        std::hint::cold_path();
        let (start, end) = (left.max(0) as usize, (right + 1).clamp(0, WIDTH as i32) as usize);
        if start >= end || !self.is_carried_on_by(start, end) {
            return None;
        }
        self.line[start..end].fill(colour);
        Some(self.extend(start, end))
    }

    #[inline(always)]
    fn is_carried_on_by(&self, start: usize, end: usize) -> bool {
        self.start <= start && start <= self.end && self.end <= end
    }

    #[inline(always)]
    fn extend(&mut self, start: usize, end: usize) -> u32 {
        self.end = end;
        (end - start) as u32 * self.height
    }

    /// Copies the blocks to the draw page, whatever the draw mode.
    #[inline(always)]
    pub fn paint(&self, graphics: &mut Graphics) {
        for row in &mut graphics.rows_mut()[self.top..][..self.height as usize] {
            row[self.start..self.end].copy_from_slice(&self.line[self.start..self.end]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_equals_the_blocks_that_it_accepts_drawn_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut banded, mut filled, mut accepted) = (Graphics::default(), Graphics::default(), 0);
        let mut line = [0; _];
        for _ in 0..500 {
            let (mut x, y1, y2) = (random.i32(-20..270), random.i32(-30..220), random.i32(-30..220));
            let Some(mut band) = Band::new(&mut line, x, y1, y2) else {
                assert_eq!(filled.fill(0, y1, 255, y2, 1), 0);
                continue;
            };
            for _ in 0..20 {
                let (right, colour) = (x + random.i32(-2..22), random.u8(..));
                if let Some(pixels) = band.fill(x, right, colour) {
                    assert_eq!(pixels, filled.fill(x, y1, right, y2, colour));
                    (x, accepted) = (right, accepted + 1);
                }
                x += random.i32(-3..=2);
            }
            band.paint(&mut banded);
            assert!(banded.page(0) == filled.page(0));
        }
        assert!(accepted > 3000, "only {accepted} blocks were accepted");
    }
}
