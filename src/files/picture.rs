//! Any picture as a graphics page, a character bank or a palette.

use super::bitmap::Bitmap;
use super::colour::{self, Rgb};
use super::{HEIGHT, Kind, Palette, Resource, WIDTH};
use color_quant::NeuQuant;
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbaImage};
use rustc_hash::FxHashMap;
use std::array;
use std::collections::BTreeMap;

/// The size of a page's picture.
pub const PAGE_SIZE: (usize, usize) = (WIDTH, HEIGHT);
/// The size of a bank's picture: 32 characters across and 8 down.
pub const BANK_SIZE: (usize, usize) = (256, 64);

/// A picture in the device's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub resource: Resource,
    pub palette: Box<Palette>,
    /// Whether the colour numbers are ours, because the image had none that could be kept.
    pub fitted: bool,
}

/// The picture as a GRP, in the `given` colours or else in its own.
pub fn to_page(bitmap: &Bitmap, given: Option<&Palette>) -> Picture {
    let (numbers, palette, fitted) = number(bitmap, PAGE_SIZE, 256, given);
    Picture { resource: Resource::Grp(Box::new(array::from_fn(|pixel| numbers[pixel]))), palette, fitted }
}

/// The picture as a CHR, in the first 16 `given` colours or else in its own.
pub fn to_bank(bitmap: &Bitmap, given: Option<&Palette>) -> Picture {
    let (numbers, palette, fitted) = number(bitmap, BANK_SIZE, 16, given);
    let cell = |cell: usize| array::from_fn(|at| numbers[bank_pixel(cell, at)] % 16);
    Picture { resource: Resource::Chr(Box::new(array::from_fn(cell))), palette, fitted }
}

/// The picture as a COL: its own palette, or else the one that its GRP would need.
pub fn to_palette(bitmap: &Bitmap) -> Picture {
    let own = bitmap.indexed.as_ref().filter(|indexed| indexed.kind.is_some() || indexed.size() == BANK_SIZE);
    let (_, palette, fitted) = number(bitmap, own.map_or(PAGE_SIZE, |indexed| indexed.size()), 256, None);
    Picture { resource: Resource::Col(palette.clone()), palette, fitted }
}

/// The picture as a file of this type, if a picture can be one.
pub fn to_kind(bitmap: &Bitmap, kind: Kind, given: Option<&Palette>) -> Option<Picture> {
    match kind {
        Kind::Grp => Some(to_page(bitmap, given)),
        Kind::Chr => Some(to_bank(bitmap, given)),
        Kind::Col => Some(to_palette(bitmap)),
        Kind::Prg | Kind::Mem | Kind::Scr => None,
    }
}

/// Where a bank's picture shows pixel `at` of a character.
pub(super) fn bank_pixel(cell: usize, at: usize) -> usize {
    (cell / 32 * 8 + at / 8) * BANK_SIZE.0 + cell % 32 * 8 + at % 8
}

/// Colour numbers for a picture of `size`, their palette, and whether they had to be fitted.
fn number(
    bitmap: &Bitmap,
    size: (usize, usize),
    colours: usize,
    given: Option<&Palette>,
) -> (Vec<u8>, Box<Palette>, bool) {
    if let Some(indexed) = bitmap.indexed.as_ref().filter(|indexed| indexed.size() == size && given.is_none())
    {
        let entry = |number| indexed.colours.get(number).copied().map_or(0, colour::from_rgb);
        return (indexed.numbers.clone(), Box::new(array::from_fn(entry)), false);
    }
    let pixels = fit(&bitmap.pixels, size);
    let chosen = match given {
        Some(palette) => palette[1..colours].to_vec(),
        None => choose_colours(pixels.iter().flatten().copied().collect(), colours - 1),
    };
    let choices: Vec<Rgb> = chosen.iter().copied().map(colour::to_rgb).collect();
    let mut known = FxHashMap::default();
    let mut number =
        |pixel: u16| *known.entry(pixel).or_insert_with(|| 1 + nearest(&choices, colour::to_rgb(pixel)));
    let numbers = pixels.iter().map(|pixel| pixel.map_or(0, &mut number)).collect();
    let entry = |number: usize| number.checked_sub(1).and_then(|at| chosen.get(at)).copied().unwrap_or(0);
    (numbers, Box::new(given.copied().unwrap_or_else(|| array::from_fn(entry))), true)
}

/// The image scaled to fit `size` and centred, in the device's colours; `None` where it is transparent.
fn fit(image: &DynamicImage, size: (usize, usize)) -> Vec<Option<u16>> {
    let (width, height) = (size.0 as u32, size.1 as u32);
    let scaled = if image.width() > width || image.height() > height {
        image.thumbnail(width, height)
    } else {
        image.resize(width, height, FilterType::Nearest)
    };
    let mut canvas = RgbaImage::new(width, height);
    let (left, top) = ((width - scaled.width()) / 2, (height - scaled.height()) / 2);
    imageops::replace(&mut canvas, &scaled.into_rgba8(), left.into(), top.into());
    let opaque =
        |[red, green, blue, alpha]: [u8; 4]| (alpha >= 128).then(|| colour::from_rgb([red, green, blue]));
    canvas.pixels().map(|pixel| opaque(pixel.0)).collect()
}

/// At most `count` colours that serve these pixels well: all of theirs, if they are so few.
fn choose_colours(pixels: Vec<u16>, count: usize) -> Vec<u16> {
    /// The quantiser learns from every pixel.
    const SAMPLING: i32 = 1;
    const REFINEMENTS: usize = 6;
    let mut uses = BTreeMap::new();
    for &pixel in &pixels {
        *uses.entry(pixel).or_insert(0) += 1;
    }
    if uses.len() <= count {
        return uses.into_keys().collect();
    }
    let rgba: Vec<u8> = pixels.into_iter().map(colour::to_rgb).flat_map(|[r, g, b]| [r, g, b, 255]).collect();
    let mut choices: Vec<Rgb> = NeuQuant::new(SAMPLING, count, &rgba).color_map_rgb().as_chunks().0.to_vec();
    for _ in 0..REFINEMENTS {
        refine(&mut choices, &uses);
    }
    choices.into_iter().map(colour::from_rgb).collect()
}

/// One step of k-means: moves each choice to the middle of the pixels that it serves.
fn refine(choices: &mut [Rgb], uses: &BTreeMap<u16, u32>) {
    let mut served = vec![([0; 3], 0); choices.len()];
    for (&pixel, &times) in uses {
        let rgb = colour::to_rgb(pixel);
        let (sums, total) = &mut served[usize::from(nearest(choices, rgb))];
        *sums = array::from_fn(|part| sums[part] + u32::from(rgb[part]) * times);
        *total += times;
    }
    for (choice, (sums, total)) in choices.iter_mut().zip(served).filter(|(_, (_, total))| *total > 0) {
        *choice = sums.map(|sum| ((sum + total / 2) / total) as u8);
    }
}

/// The place of the choice that is closest to `wanted`.
fn nearest(choices: &[Rgb], wanted: Rgb) -> u8 {
    let distance =
        |choice: &Rgb| choice.iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    choices.iter().enumerate().min_by_key(|(_, choice)| distance(choice)).map_or(0, |(at, _)| at as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::Rgba;

    fn bitmap(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Bitmap {
        DynamicImage::from(RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)))).into()
    }

    /// The colour that a page shows at a pixel, unless it is transparent.
    fn shown(picture: &Picture, x: usize, y: usize) -> Option<Rgb> {
        let Resource::Grp(page) = &picture.resource else { panic!("not a page") };
        let number = usize::from(page[y * WIDTH + x]);
        (number != 0).then(|| colour::to_rgb(picture.palette[number]))
    }

    #[test]
    fn a_square_is_centred_and_black_is_not_transparent() {
        for side in [2, 192, 1000] {
            let image = bitmap(side, side, |_, y| if y < side / 2 { [0, 0, 0, 255] } else { [255, 0, 0, 0] });
            let picture = to_page(&image, None);
            let row = [31, 32, 223, 224].map(|x| shown(&picture, x, 10));
            assert_eq!(row, [None, Some([0; 3]), Some([0; 3]), None], "{side}");
            assert_eq!(shown(&picture, 100, 150), None);
        }
    }

    #[test]
    fn a_thread_of_an_image_still_fits() {
        for (width, height) in [(5000, 1), (1, 5000), (1, 1), (257, 3)] {
            let Resource::Grp(page) = to_page(&bitmap(width, height, |_, _| [255; 4]), None).resource else {
                panic!()
            };
            assert!(page.contains(&1), "{width}x{height}");
        }
    }

    #[test]
    fn a_gradient_keeps_close_to_its_colours() {
        let picture = to_page(&bitmap(256, 192, |x, y| [x as u8, y as u8, 90, 255]), None);
        let error = |x: usize, y: usize| {
            let [red, green, _] = shown(&picture, x, y).unwrap();
            usize::from(red).abs_diff(x) + usize::from(green).abs_diff(y)
        };
        let total: usize = (0..WIDTH * HEIGHT).map(|pixel| error(pixel % WIDTH, pixel / WIDTH)).sum();
        assert!(total / (WIDTH * HEIGHT) < 10, "{total}");
    }

    #[test]
    fn given_colours_are_used_as_they_stand() {
        let mut palette = [0; 256];
        palette[9] = colour::from_rgb([255, 0, 0]);
        let picture = to_bank(&bitmap(256, 64, |_, _| [200, 20, 20, 255]), Some(&palette));
        assert_eq!(picture.resource, Resource::Chr(Box::new([[9; 64]; 256])));
    }
}
