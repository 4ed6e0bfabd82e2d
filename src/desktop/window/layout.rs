//! Where the two screens lie in the window, at a whole-number scale.

use crate::desktop::capture::Screens;
use crate::files::{HEIGHT, WIDTH};

/// The colour around the screens.
const SURROUND: u32 = 0x101014;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// The upper screen above the lower, as on the device
    Stacked,
    /// The upper screen to the left of the lower
    SideBySide,
}

impl Layout {
    pub fn other(self) -> Layout {
        match self {
            Layout::Stacked => Layout::SideBySide,
            Layout::SideBySide => Layout::Stacked,
        }
    }

    /// The width and height of both screens together.
    pub fn size(self, scale: usize) -> (usize, usize) {
        let (left, top) = self.lower_corner();
        ((left + WIDTH) * scale, (top + HEIGHT) * scale)
    }

    fn lower_corner(self) -> (usize, usize) {
        match self {
            Layout::Stacked => (0, HEIGHT),
            Layout::SideBySide => (WIDTH, 0),
        }
    }
}

/// A layout centred in a window, as large as fits. A window that is too small cuts it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub scale: usize,
    /// The size of the picture to draw: the window's, or more.
    pub size: (usize, usize),
    /// The top left corners of the upper and the lower screen.
    corners: [(usize, usize); 2],
}

impl Placement {
    pub fn fit(layout: Layout, window: (usize, usize)) -> Placement {
        let least = layout.size(1);
        let size = (window.0.max(least.0), window.1.max(least.1));
        let scale = (size.0 / least.0).min(size.1 / least.1);
        let upper = ((size.0 - least.0 * scale) / 2, (size.1 - least.1 * scale) / 2);
        let (left, top) = layout.lower_corner();
        Placement { scale, size, corners: [upper, (upper.0 + left * scale, upper.1 + top * scale)] }
    }

    /// A picture of the right size with no screens on it yet.
    pub fn backdrop(&self) -> Vec<u32> {
        vec![SURROUND; self.size.0 * self.size.1]
    }

    /// Draws the screens on a `backdrop`.
    pub fn draw(&self, screens: &Screens, picture: &mut [u32]) {
        let (stride, length) = (self.size.0, WIDTH * self.scale);
        for (y, row) in screens.chunks_exact(WIDTH).enumerate() {
            let (left, top) = self.corners[y / HEIGHT];
            let start = (top + y % HEIGHT * self.scale) * stride + left;
            for (block, &colour) in picture[start..start + length].chunks_exact_mut(self.scale).zip(row) {
                block.fill(colour);
            }
            for copy in 1..self.scale {
                picture.copy_within(start..start + length, start + copy * stride);
            }
        }
    }

    /// The lower screen's pixel nearest to a point of the window, and whether the point is on it.
    pub fn nearest_touch(&self, point: (f32, f32)) -> ((u8, u8), bool) {
        let along = |point: f32, corner: usize, length: usize| {
            let exact = ((point - corner as f32) / self.scale as f32).floor();
            let nearest = exact.clamp(0.0, (length - 1) as f32);
            (nearest as u8, nearest == exact)
        };
        let (left, top) = self.corners[1];
        let ((x, within_x), (y, within_y)) = (along(point.0, left, WIDTH), along(point.1, top, HEIGHT));
        ((x, y), within_x && within_y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_the_largest_whole_number_that_fits() {
        for (layout, window, scale) in [
            (Layout::Stacked, (512, 768), 2),
            (Layout::Stacked, (1920, 1151), 2),
            (Layout::SideBySide, (1920, 1151), 3),
            (Layout::Stacked, (0, 0), 1),
        ] {
            assert_eq!(Placement::fit(layout, window).scale, scale);
        }
    }

    #[test]
    fn the_mouse_touches_the_very_pixel_that_is_drawn_under_it() {
        let screens: Screens = std::array::from_fn(|index| index as u32);
        for layout in [Layout::Stacked, Layout::SideBySide] {
            for window in [(512, 768), (1101, 803), (100, 900)] {
                let placement = Placement::fit(layout, window);
                let mut picture = placement.backdrop();
                placement.draw(&screens, &mut picture);
                let drawn = picture.iter().filter(|&&colour| colour != SURROUND).count();
                assert_eq!(drawn, screens.len() * placement.scale.pow(2));
                for (index, &colour) in picture.iter().enumerate() {
                    let point = ((index % placement.size.0) as f32, (index / placement.size.0) as f32);
                    let ((x, y), within) = placement.nearest_touch(point);
                    assert_eq!(within, colour as usize == (HEIGHT + usize::from(y)) * WIDTH + usize::from(x));
                }
            }
        }
    }

    #[test]
    fn a_drag_off_the_screen_stays_at_its_edge() {
        let placement = Placement::fit(Layout::Stacked, (512, 768));
        assert_eq!(placement.nearest_touch((9000.0, -50.0)), ((255, 0), false));
    }
}
