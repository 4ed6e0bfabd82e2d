//! The four graphics pages, and the operations on them that programs call in their inner loops.
//!
//! Whatever draws returns the number of pixels that it wrote, for the DSi clock.

use super::area::Area;
use super::heap;
use super::screen::{PerScreen, Screen};
use crate::files::{HEIGHT, Page, WIDTH};

pub const PAGES: usize = 4;
/// All of a page, and of a screen.
pub const WHOLE_PAGE: Area = Area::sized(0, 0, WIDTH as i32, HEIGHT as i32);

/// A page and some padding. Any 16-bit offset, and eight rows from there, then needs no bounds check.
type Padded = [u8; (1 << 16) + 8 * WIDTH];

/// One screen's settings: the page that it draws on, the page that it shows, and its priority.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct View {
    pub(super) draw: u8,
    pub(super) show: u8,
    pub(super) priority: u8,
}

#[derive(Clone)]
pub struct Graphics {
    /// A page that was never drawn on is `None`, so that a clone need not copy it.
    pub(super) pages: [Option<Box<Padded>>; PAGES],
    pub(super) views: PerScreen<View>,
    pub(super) screen: Screen,
    /// The selected screen's draw page.
    pub(super) draw: u8,
    pub(super) colour: u8,
    /// Whether drawing XORs its colour in.
    pub xor: bool,
}

impl Default for Graphics {
    fn default() -> Graphics {
        Graphics {
            pages: Default::default(),
            views: PerScreen::from_fn(View::first),
            screen: Screen::Upper,
            draw: 0,
            colour: 0,
            xor: false,
        }
    }
}

impl View {
    fn first(screen: Screen) -> View {
        View { draw: screen as u8, show: screen as u8, priority: 3 }
    }
}

impl Graphics {
    /// The pages that a screen draws on and shows.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn pages_of(&self, screen: Screen) -> [usize; 2] {
        [self.views[screen].draw.into(), self.views[screen].show.into()]
    }

    /// Restores every setting and clears pages 0 and 1. Guessed: pages 2 and 3 are kept.
    pub fn reset(&mut self) -> u32 {
        self.views = PerScreen::from_fn(View::first);
        self.select(Screen::Upper);
        (self.colour, self.xor) = (0, false);
        self.clear(0);
        self.pages[1] = None;
        (2 * WIDTH * HEIGHT) as u32
    }

    /// The bytes that its pages take.
    pub(super) fn approximate_size(&self) -> usize {
        self.pages.iter().flatten().count() * size_of::<Padded>()
    }

    #[inline]
    pub fn screen(&self) -> Screen {
        self.screen
    }

    #[inline(always)]
    pub fn select(&mut self, screen: Screen) {
        (self.screen, self.draw) = (screen, self.views[screen].draw);
    }

    /// Selects `screen` and gives it the pages, 0-3, to draw on and to show.
    #[inline(always)]
    pub fn set_pages(&mut self, screen: Screen, draw: usize, show: usize) {
        (self.views[screen].draw, self.views[screen].show) = (draw as u8, show as u8);
        (self.screen, self.draw) = (screen, draw as u8);
    }

    /// All that GPAGE sets, packed into one number.
    #[inline(always)]
    pub fn selection(&self) -> i32 {
        let pages = |screen: Screen| self.views[screen].draw | self.views[screen].show << 4;
        i32::from_le_bytes([pages(Screen::Upper), pages(Screen::Lower), self.screen as u8, self.draw])
    }

    #[inline(always)]
    pub fn set_selection(&mut self, selection: i32) {
        let [upper, lower, screen, draw] = selection.to_le_bytes();
        for (screen, pages) in [(Screen::Upper, upper), (Screen::Lower, lower)] {
            self.set_pages(screen, usize::from(pages) % PAGES, usize::from(pages >> 4) % PAGES);
        }
        (self.screen, self.draw) = (Screen::numbered(screen.into()).unwrap_or_default(), draw);
    }

    /// The colour of commands that name none.
    #[inline]
    pub fn colour(&self) -> u8 {
        self.colour
    }

    #[inline]
    pub fn set_colour(&mut self, colour: u8) {
        self.colour = colour;
    }

    pub fn priority(&self, screen: Screen) -> u8 {
        self.views[screen].priority
    }

    pub fn set_priority(&mut self, priority: u8) {
        self.views[self.screen].priority = priority;
    }

    /// The number of the page that is drawn on.
    #[inline(always)]
    pub fn draw_page(&self) -> usize {
        usize::from(self.draw) % PAGES
    }

    #[inline]
    pub fn page(&self, number: usize) -> &Page {
        static BLANK: Page = [0; _];
        self.pages[number].as_ref().map_or(&BLANK, |pixels| &pixels.as_chunks().0[0])
    }

    #[inline]
    pub fn page_mut(&mut self, number: usize) -> &mut Page {
        &mut self.pages[number].get_or_insert_with(|| heap::filled(0)).as_chunks_mut().0[0]
    }

    pub fn shown(&self, screen: Screen) -> &Page {
        self.page(self.views[screen].show.into())
    }

    /// A pixel of the draw page.
    #[inline(always)]
    pub fn spoit(&self, x: i32, y: i32) -> Option<u8> {
        self.spoit_on(self.draw_page(), x, y)
    }

    #[inline(always)]
    pub fn spoit_on(&self, page: usize, x: i32, y: i32) -> Option<u8> {
        let at = offset(x, y)?;
        let Some(pixels) = &self.pages[page % PAGES] else {
            std::hint::cold_path();
            return Some(0);
        };
        Some(pixels[at])
    }

    /// Draws single pixels on the draw page.
    #[inline]
    pub(super) fn pen(&mut self) -> Pen<'_> {
        let xor = self.xor;
        Pen::on(self.page_mut(self.draw_page()), xor)
    }

    /// Sets a pixel, unless nothing has been drawn on the page before: then it gives `None`.
    #[inline(always)]
    pub fn try_pset(&mut self, x: i32, y: i32, colour: u8) -> Option<u32> {
        let page = &mut self.pages[self.draw_page()].as_mut()?.as_chunks_mut().0[0];
        let mut pen = Pen::on(page, self.xor);
        pen.plot(x, y, colour);
        Some(pen.written)
    }

    /// Fills the rectangle between two corners, both included.
    #[inline(never)]
    pub fn fill(&mut self, x1: i32, y1: i32, x2: i32, y2: i32, colour: u8) -> u32 {
        if let Some(pixels) = self.fill_narrow([x1, y1, x2, y2], colour) {
            return pixels;
        }
        let Some(area) = Area::between(x1, y1, x2, y2).within(WHOLE_PAGE) else { return 0 };
        let (xor, columns) = (self.xor, area.left as usize..area.right as usize + 1);
        let rows = &mut self.rows_mut()[area.top as usize..=area.bottom as usize];
        if xor {
            rows.iter_mut()
                .for_each(|row| row[columns.clone()].iter_mut().for_each(|pixel| *pixel ^= colour));
        } else if columns.len() == WIDTH {
            rows.as_flattened_mut().fill(colour);
        } else {
            rows.iter_mut().for_each(|row| row[columns.clone()].fill(colour));
        }
        (area.width() * area.height()) as u32
    }

    /// The case of [`Self::fill`] that needs no calls: up to 32 pixels wide, with no XOR, on a page that has been drawn
    /// on before. Otherwise it gives `None`, and does nothing.
    #[inline(always)]
    pub fn fill_narrow(&mut self, [x1, y1, x2, y2]: [i32; 4], colour: u8) -> Option<u32> {
        // Without its sign, a negative coordinate is too large, so two comparisons check all four.
        let ordered = |one: i32, other: i32| ((one as u32).min(other as u32), (one as u32).max(other as u32));
        let ((mut left, mut right), (mut top, mut bottom)) = (ordered(x1, x2), ordered(y1, y2));
        if right >= WIDTH as u32 || bottom >= HEIGHT as u32 {
            std::hint::cold_path();
            let area = Area::between(left as i32, top as i32, right as i32, bottom as i32);
            let Some(part) = area.within(WHOLE_PAGE) else { return Some(0) };
            (left, top, right, bottom) =
                (part.left as u32, part.top as u32, part.right as u32, part.bottom as u32);
        }
        let (across, down, first) = (right - left, bottom - top, usize::from((top << 8 | left) as u16));
        let page = self.pages[self.draw_page()].as_deref_mut().filter(|_| !self.xor)?;
        match across as usize {
            across @ ..2 => fill_ends::<1>(page, first, across, down, colour),
            across @ 8..16 => fill_ends::<8>(page, first, across - 7, down, colour),
            across @ 4..8 => fill_ends::<4>(page, first, across - 3, down, colour),
            across @ 2..4 => fill_ends::<2>(page, first, across - 1, down, colour),
            across @ 16..32 => fill_ends::<16>(page, first, across - 15, down, colour),
            _ => return None,
        }
        Some((across + 1) * (down + 1))
    }

    /// Fills the draw page, whatever the draw mode.
    pub fn clear(&mut self, colour: u8) -> u32 {
        self.page_mut(self.draw_page()).fill(colour);
        (WIDTH * HEIGHT) as u32
    }

    /// The draw page, row by row.
    #[inline]
    pub(super) fn rows_mut(&mut self) -> &mut [Row] {
        self.page_mut(self.draw_page()).as_chunks_mut().0
    }
}

pub(super) type Row = [u8; WIDTH];

pub(super) struct Pen<'a> {
    page: &'a mut Page,
    /// The bits of a pixel that its new colour is XORed with: all of them, or none.
    kept: u8,
    /// How many of its pixels were on the page.
    pub written: u32,
}

impl Pen<'_> {
    #[inline(always)]
    pub fn plot(&mut self, x: i32, y: i32, colour: u8) {
        if let Some(at) = offset(x, y) {
            self.page[at] = self.page[at] & self.kept ^ colour;
            self.written += 1;
        }
    }

    #[inline(always)]
    fn on(page: &mut Page, xor: bool) -> Pen<'_> {
        Pen { page, kept: if xor { u8::MAX } else { 0 }, written: 0 }
    }
}

#[inline(always)]
fn offset(x: i32, y: i32) -> Option<usize> {
    let (x, y) = (x as u32 as usize, y as u32 as usize);
    (x < WIDTH && y < HEIGHT).then(|| y * WIDTH + x)
}

/// Fills a row and `down` more, each with two stores of `N` pixels that may overlap. This beats a call
/// of `memset`. The inner loops have a fixed length, so that they become plain lists of stores.
#[inline(always)]
fn fill_ends<const N: usize>(page: &mut Padded, mut first: usize, apart: usize, mut down: u32, colour: u8) {
    const ROWS: usize = 8;
    let mut fill_row = |first: usize, row: usize| {
        let start = (first & 0xFFFF) + row * WIDTH;
        page[start..][..N].copy_from_slice(&[colour; N]);
        page[start + (apart & 31)..][..N].copy_from_slice(&[colour; N]);
    };
    while down >= ROWS as u32 {
        for row in 0..ROWS {
            fill_row(first, row);
        }
        (first, down) = (first + ROWS * WIDTH, down - ROWS as u32);
    }
    for row in 0..ROWS {
        fill_row(first, row);
        if down == row as u32 {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_of_any_width_equals_its_pixels_set_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut filled, mut plotted) = (Graphics::default(), Graphics::default());
        for _ in 0..2000 {
            let (x1, y1) = (random.i32(-20..276), random.i32(-20..212));
            let (x2, y2) = (x1 + random.i32(-40..=40), y1 + random.i32(-30..=30));
            let (colour, xor) = (random.u8(..), random.bool());
            (filled.xor, plotted.xor) = (xor, xor);
            let area = Area::between(x1, y1, x2, y2);
            let pixels = (area.top..=area.bottom).flat_map(|y| (area.left..=area.right).map(move |x| (x, y)));
            let mut pen = plotted.pen();
            pixels.for_each(|(x, y)| pen.plot(x, y, colour));
            assert_eq!(filled.fill(x1, y1, x2, y2, colour), pen.written);
            assert!(filled.page(0) == plotted.page(0), "{area:?}");
        }
    }
}
