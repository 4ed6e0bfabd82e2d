//! The properties of the built-in art that programs rely on.

use std::ops::RangeInclusive;

use super::*;
use crate::files::Cell;

/// The cells of sprite or tile `number`, where each has `count` cells.
fn cells(name: fn(u8) -> BankName, count: usize, number: usize) -> Vec<Cell> {
    let first = number * count;
    Assets::builtin().bank(name((first / 256) as u8))[first % 256..][..count].to_vec()
}

fn sprite(number: usize) -> Vec<Cell> {
    cells(BankName::Spu, 4, number)
}

fn tile(number: usize) -> Cell {
    cells(BankName::Bgu, 1, number)[0]
}

fn blanks(name: fn(u8) -> BankName, count: usize, numbers: RangeInclusive<usize>) -> Vec<usize> {
    numbers.filter(|&number| cells(name, count, number).iter().all(|cell| *cell == [0; 64])).collect()
}

#[test]
fn every_art_file_is_listed_and_loads() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/art")).unwrap();
    let mut present: Vec<_> = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let mut listed = generator::SOURCES.to_vec();
    present.retain(|name| name.ends_with(".txt"));
    present.sort();
    listed.sort();
    assert_eq!(listed, present);
    assert!(generator::draw_all(concat!(env!("CARGO_MANIFEST_DIR"), "/art").as_ref()).unwrap() == PIXELS);
}

#[test]
fn no_upper_sprite_is_blank_but_the_one_that_games_hide_with() {
    assert_eq!(blanks(BankName::Spu, 4, 0..=511), [448]);
}

#[test]
fn only_the_tiles_that_programs_erase_with_are_blank() {
    assert_eq!(blanks(BankName::Bgu, 1, 0..=1023), [0, 256, 512, 768]);
    assert_eq!(blanks(BankName::Bgd, 1, 0..=511), [0]);
}

#[test]
fn no_lower_sprite_or_icon_is_blank() {
    assert!(blanks(BankName::Sps, 4, 0..=127).is_empty());
    assert!(blanks(BankName::Spd, 16, 0..=63).is_empty());
}

#[test]
fn the_colour_cursor_leaves_its_middle_clear() {
    let cursor = cells(BankName::Sps, 4, 71);
    let pixel = |x: usize, y: usize| cursor[y / 8 * 2 + x / 8][y % 8 * 8 + x % 8];
    assert!((3..13).all(|y| (3..13).all(|x| pixel(x, y) == 0)));
    assert!((0..16).all(|along| pixel(along, 0) != 0 && pixel(15, along) != 0));
}

#[test]
fn the_first_tiles_are_solid_in_their_own_value() {
    for value in 0..16 {
        assert_eq!(cells(BankName::Bgu, 1, value.into()), [[value; 64]]);
        assert_eq!(cells(BankName::Bgd, 1, value.into()), [[value; 64]]);
    }
}

#[test]
fn the_tiles_that_programs_print_over_are_opaque_and_dark() {
    let backdrops = [267..=270, 299..=302, 331..=334, 363..=366, 395..=396, 784..=793, 928..=928];
    for number in backdrops.into_iter().flatten() {
        assert!(tile(number).iter().all(|value| [1, 2, 14].contains(value)), "tile {number}");
    }
}

#[test]
fn plain_ground_keeps_to_one_ramp() {
    let (grass, sand, soil) = (([32, 33], 7..=9), ([147, 148], 4..=6), ([211, 212], 1..=4));
    for (numbers, ramp) in [grass, sand, soil] {
        assert!(numbers.map(tile).as_flattened().iter().all(|value| ramp.contains(value)), "{numbers:?}");
    }
}

#[test]
fn the_corners_of_every_window_frame_meet_its_sides() {
    let line =
        |number, first: usize, step: usize| (0..8).map(move |along| tile(number)[first + along * step]);
    let (top, left) = (536, 539);
    for corner in [528, 532, 540] {
        assert!(line(corner, 7, 8).eq(line(top, 0, 8)), "the right of tile {corner}");
        assert!(line(corner, 56, 1).eq(line(left, 0, 1)), "the bottom of tile {corner}");
    }
}

#[test]
fn glyphs_differ_but_for_the_two_blanks() {
    let assets = Assets::builtin();
    let font = assets.bank(BankName::Bgf);
    let pairs = (0..256).flat_map(|first| (first + 1..256).map(move |second| (first, second)));
    let duplicates: Vec<_> = pairs.filter(|&(first, second)| font[first] == font[second]).collect();
    assert_eq!(duplicates, [(0, 32)]);
}

#[test]
fn letters_and_kana_have_no_heavy_stroke() {
    let assets = Assets::builtin();
    let codes = (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'z').chain(166..=223);
    for code in codes {
        let glyph = assets.bank(BankName::Bgf)[usize::from(code)];
        let is_solid =
            |at: usize, steps: [usize; 6]| steps.iter().all(|step| glyph.get(at + step) == Some(&15));
        let is_heavy = |at| is_solid(at, [0, 1, 8, 9, 16, 17]) || is_solid(at, [0, 1, 2, 8, 9, 10]);
        assert!(!(0..64).any(is_heavy), "code {code}");
    }
}

#[test]
fn the_shadow_is_under_the_feet_of_a_figure_eight_pixels_higher() {
    let lowest_row = |number| {
        let inked = sprite(number).concat().into_iter().enumerate().filter(|&(_, value)| value != 0);
        inked.map(|(at, _)| at / 128 * 8 + at % 64 / 8).max().unwrap()
    };
    for figure in [68, 100, 130] {
        assert!((1..=4).contains(&(lowest_row(15) + 8 - lowest_row(figure))), "sprite {figure}");
    }
}

#[test]
fn quarter_blocks_follow_the_bits_of_their_codes() {
    let assets = Assets::builtin();
    for bits in 1..16 {
        let in_gap = |i: usize| i % 4 == 3 || i / 8 % 4 == 3;
        let expected: Cell =
            std::array::from_fn(|i| if in_gap(i) { 0 } else { 15 * (bits >> (i / 32 * 2 + i % 8 / 4) & 1) });
        assert_eq!(assets.bank(BankName::Bgf)[128 + usize::from(bits)], expected, "code 128+{bits}");
    }
}

#[test]
fn box_lines_meet_their_neighbours() {
    let assets = Assets::builtin();
    let font = assets.bank(BankName::Bgf);
    let sides = [('U', 0, 1), ('D', 56, 1), ('L', 0, 8), ('R', 7, 8)];
    let arms = ["ULR", "DLR", "UDR", "UDLR", "UDL", "LR", "UD", "DR", "DL", "UR", "UL"];
    for (code, arms) in (144..=150).chain(152..=155).zip(arms) {
        for (side, first, step) in sides {
            let inked: Vec<_> = (0..8).filter(|along| font[code][first + along * step] != 0).collect();
            let expected: &[usize] = if arms.contains(side) { &[3, 4] } else { &[] };
            assert_eq!(inked, expected, "side {side} of code {code}");
        }
    }
}

#[test]
fn the_frames_of_an_animation_all_differ() {
    // The sprite numbers of each animation, with how many sprites make up one of its frames.
    let runs = [
        (36..56, 1),
        (64..168, 1),
        (174..190, 1),
        (192..200, 1),
        (232..256, 1),
        (256..320, 2),
        (320..448, 4),
    ];
    for (numbers, pieces) in runs {
        let frame = |first: usize| (first..first + pieces).flat_map(sprite).collect::<Vec<_>>();
        for first in numbers.clone().step_by(pieces) {
            for other in (first + pieces..numbers.end).step_by(pieces) {
                assert!(frame(first) != frame(other), "sprites {first} and {other} are the same");
            }
        }
    }
}

#[test]
fn a_replacement_leaves_other_copies_alone() {
    let mut own = Assets::builtin();
    own.replace_bank(BankName::Spu(1), [[7; 64]; 256]);
    own.replace_palette(PaletteName::Sp, [1; 256]);
    let builtin = Assets::builtin();
    assert_eq!((own.bank(BankName::Spu(1))[0], own.palette(PaletteName::Sp)[0]), ([7; 64], 1));
    assert_ne!(builtin.bank(BankName::Spu(1))[0], [7; 64]);
    assert_eq!(builtin.palette(PaletteName::Sp), own.palette(PaletteName::Bg));
    assert!(Arc::ptr_eq(own.bank(BankName::Spu(2)), builtin.bank(BankName::Spu(2))));
}
