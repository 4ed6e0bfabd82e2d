//! Filled rectangles of one size that stand side by side. All their rows are alike, so they are drawn on one line, which
//! is then copied to each row.

use super::area::Area;
use super::graphics::{Graphics, WHOLE_PAGE};
use crate::files::WIDTH;

/// A rectangle may be this wide, and is always drawn this wide. What is too much is covered later, or is not copied.
const WIDEST: usize = 16;

impl Graphics {
    /// Fills `first`, and a copy of it `pitch` further to the right for each later colour, whatever the draw mode. Returns
    /// the number of pixels. It draws nothing if that is over `most`, if a colour is missing, or if the rectangles are too
    /// wide, leave gaps, or do not all start on the page.
    #[inline(always)]
    pub fn fill_band(
        &mut self,
        first: Area,
        pitch: i32,
        colours: impl ExactSizeIterator<Item = Option<u8>>,
        most: i64,
    ) -> Option<u32> {
        let rows = first.within(WHOLE_PAGE).filter(|part| part.left == first.left)?;
        let (left, width, pitch) =
            (first.left as usize, first.width() as usize, usize::try_from(pitch).ok()?);
        let last_left = left + pitch.checked_mul(colours.len().checked_sub(1)?)?;
        if pitch > width || width > WIDEST || last_left >= WIDTH {
            return None;
        }
        let (mut line, count) = ([0; WIDTH + WIDEST], colours.len());
        for (index, colour) in colours.enumerate() {
            line[(left + index * pitch) % WIDTH..][..WIDEST].fill(colour?);
        }
        let overhangs = (0..count).map(|back| (last_left - back * pitch + width).saturating_sub(WIDTH));
        let columns = count * width - overhangs.take_while(|&overhang| overhang > 0).sum::<usize>();
        let pixels = Some(columns as u32 * rows.height() as u32).filter(|&it| i64::from(it) <= most)?;
        let covered = left..WIDTH.min(last_left + width);
        for row in &mut self.rows_mut()[rows.top as usize..=rows.bottom as usize] {
            row[covered.clone()].copy_from_slice(&line[covered.clone()]);
        }
        Some(pixels)
    }
}
