//! Finds the QR codes in an image.

use super::{Part, Set, Sets};
use image::imageops::FilterType;
use image::{DynamicImage, GenericImageView, GrayImage};
use rxing::common::{BitMatrix, HybridBinarizer};
use rxing::multi::MultipleBarcodeReader;
use rxing::qrcode::cpp_port::QrReader;
use rxing::qrcode::cpp_port::detector::FindFinderPatterns;
use rxing::{BarcodeFormat, BinaryBitmap, DecodeHints, Luma8LuminanceSource};

/// The enlargements that are tried in turn while parts are missing. The reader wants two pixels a
/// module or more: smooth doubling restores a shrunk sheet, and the others codes of a pixel a module.
const ENLARGEMENTS: [(u32, FilterType); 3] =
    [(2, FilterType::CatmullRom), (3, FilterType::Nearest), (3, FilterType::CatmullRom)];
/// The most pixels that an enlargement may have: enough to double the longest sheet.
const LARGEST_ENLARGEMENT: u64 = 60_000_000;
/// The most while no part has been found, and the image may be any grey picture.
const LARGEST_GUESS: u64 = 9_000_000;
/// The side of the square from the middle of a large image that is enlarged to see if it holds codes.
const PROBE: u32 = 400;
/// The white border that is added, for codes that were cropped to their edge.
const MARGIN: u32 = 8;

/// What an image holds.
#[derive(Clone, Debug, Default)]
pub struct Scan {
    pub parts: Vec<Part>,
    /// How many codes are not parts of any set: a web address, say.
    pub others: usize,
}

/// Reads every code in every frame of an image. `may_enlarge` is as for [`scan`].
pub fn find(bitmap: &crate::files::bitmap::Bitmap, may_enlarge: impl FnMut(&Scan, u64) -> bool) -> Scan {
    scan(&bitmap.pixels, may_enlarge)
}

/// Reads every code that can be read.
///
/// A hard image is read again, enlarged, if `may_enlarge` agrees when told what is found and the new area.
pub fn scan(image: &DynamicImage, mut may_enlarge: impl FnMut(&Scan, u64) -> bool) -> Scan {
    let grey = on_white(image);
    let mut scan = Scan::default();
    scan.read(grey.clone());
    if scan.parts.is_empty() && !is_mostly_grey(image) {
        return scan;
    }
    let grey = DynamicImage::from(grey);
    let (width, height) = grey.dimensions();
    if scan.parts.is_empty() && width.min(height) > PROBE {
        let middle = grey.crop_imm((width - PROBE) / 2, (height - PROBE) / 2, PROBE, PROBE);
        scan.read_enlarged(&middle, ENLARGEMENTS[0], &mut may_enlarge);
    }
    for enlargement in ENLARGEMENTS {
        scan.read_enlarged(&grey, enlargement, &mut may_enlarge);
    }
    scan
}

impl Scan {
    fn read_enlarged(
        &mut self,
        grey: &DynamicImage,
        (factor, filter): (u32, FilterType),
        may_enlarge: &mut impl FnMut(&Scan, u64) -> bool,
    ) {
        let (width, height) = (grey.width() * factor, grey.height() * factor);
        let area = u64::from(width) * u64::from(height);
        let largest = if self.parts.is_empty() { LARGEST_GUESS } else { LARGEST_ENLARGEMENT };
        if !self.is_complete() && area <= largest && may_enlarge(self, area) {
            self.read(grey.resize_exact(width, height, filter).into_luma8());
        }
    }

    fn read(&mut self, grey: GrayImage) {
        let codes = codes_in(grey);
        let parts: Vec<Part> = codes.iter().filter_map(|code| Part::parse(code)).collect();
        self.others = self.others.max(codes.len() - parts.len());
        for part in parts {
            if !self.parts.contains(&part) {
                self.parts.push(part);
            }
        }
    }

    fn is_complete(&self) -> bool {
        !self.parts.is_empty()
            && Sets::from_iter(self.parts.iter().cloned()).all().iter().all(Set::is_complete)
    }
}

fn codes_in(grey: GrayImage) -> Vec<Vec<u8>> {
    let (width, height) = grey.dimensions();
    let Ok(source) = Luma8LuminanceSource::new(grey.into_raw(), width, height) else {
        return Vec::new();
    };
    let hints = DecodeHints {
        TryHarder: Some(true),
        PossibleFormats: Some([BarcodeFormat::QR_CODE].into()),
        ..DecodeHints::default()
    };
    let mut bitmap = BinaryBitmap::new(HybridBinarizer::new(source));
    if is_crowded(bitmap.get_black_matrix()) {
        return Vec::new();
    }
    let codes = QrReader.decode_multiple_with_hints(&mut bitmap, &hints).unwrap_or_default();
    codes.iter().map(|code| code.getRawBytes().to_vec()).collect()
}

/// Whether there are far more corner marks than a sheet has. The reader's time grows with the square
/// of their number, so they are first counted in narrow strips.
fn is_crowded(black: &BitMatrix) -> bool {
    const STRIP: u32 = 128;
    const MOST_MARKS: usize = 5_000;
    let Ok(mut strip) = BitMatrix::new(black.width(), STRIP) else { return false };
    let mut marks = 0;
    (0..black.height() / STRIP).any(|number| {
        // Row by row, because `BitMatrix::crop` writes out of bounds in rxing 0.9.4.
        for y in 0..STRIP {
            strip.setRow(y, &black.getRow(number * STRIP + y));
        }
        marks += FindFinderPatterns(&strip, true, 0).len();
        marks > MOST_MARKS
    })
}

/// The image in grey, laid on white paper with a margin.
fn on_white(image: &DynamicImage) -> GrayImage {
    let levels = if image.has_alpha() {
        let blend = |&[level, alpha]: &[u8; 2]| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8;
        image.to_luma_alpha8().as_chunks().0.iter().map(blend).collect()
    } else {
        image.to_luma8().into_raw()
    };
    let (width, margin) = (image.width() as usize, MARGIN as usize);
    let mut paper = GrayImage::new(image.width() + 2 * MARGIN, image.height() + 2 * MARGIN);
    paper.fill(255);
    for (row, levels) in paper.chunks_mut(width + 2 * margin).skip(margin).zip(levels.chunks(width)) {
        row[margin..][..width].copy_from_slice(levels);
    }
    paper
}

/// Whether an image could be print, and so is worth enlarging when no code shows in it.
fn is_mostly_grey(image: &DynamicImage) -> bool {
    const SAMPLES: u32 = 32;
    const MOST_TINT: u8 = 40;
    let is_grey = |at: &u32| {
        let (x, y) = (at % SAMPLES * image.width() / SAMPLES, at / SAMPLES * image.height() / SAMPLES);
        let [red, green, blue, _] = image.get_pixel(x, y).0;
        red.max(green).max(blue) - red.min(green).min(blue) <= MOST_TINT
    };
    (0..SAMPLES * SAMPLES).filter(is_grey).count() as u32 > SAMPLES * SAMPLES / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wallpaper_of_corner_marks_is_not_searched() {
        let wallpaper = |side: u32| {
            let mut black = BitMatrix::new(side, side).unwrap();
            let ring = |at: u32| (at % 18 / 2).abs_diff(4);
            for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
                black.set_bool(x, y, matches!(ring(x).max(ring(y)), 0 | 1 | 3));
            }
            black
        };
        assert!(is_crowded(&wallpaper(1600)) && !is_crowded(&wallpaper(500)));
    }
}
