//! The six kinds of file, in the shape in which the machine uses them.

use crate::value::charset::LINE_END;
use std::fmt;

/// The width of a screen and of a graphics page, in pixels.
pub const WIDTH: usize = 256;
/// The height of a screen and of a graphics page, in pixels.
pub const HEIGHT: usize = 192;

/// A graphics page: colour numbers, row by row.
pub type Page = [u8; WIDTH * HEIGHT];
/// An 8x8 character: pixel values 0-15, row by row.
pub type Cell = [u8; 64];
/// A character bank.
pub type Bank = [Cell; 256];
/// A BG layer: 64x64 tiles, row by row, each `chr + 1024*h + 2048*v + 4096*palette_row`.
pub type TileMap = [u16; 64 * 64];
/// 256 colours: bits 0-4 red, 5-9 green, 10-14 blue, and 15 a sixth, lowest bit of green.
pub type Palette = [u16; 256];

/// An array that is built on the heap, as a page or a bank is too large for a small stack.
pub fn boxed<T, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let items: Box<[T]> = (0..N).map(item).collect();
    items.try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

/// A file's type, in the order of the SD header's type numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Prg,
    Mem,
    Grp,
    Chr,
    Scr,
    Col,
}

impl Kind {
    pub const ALL: [Kind; 6] = [Kind::Prg, Kind::Mem, Kind::Grp, Kind::Chr, Kind::Scr, Kind::Col];

    /// The three letters by which BASIC and the file formats know the type.
    pub fn letters(self) -> &'static str {
        ["PRG", "MEM", "GRP", "CHR", "SCR", "COL"][self as usize]
    }

    /// The type with these letters, in either case.
    pub fn from_letters(letters: &[u8]) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letters().as_bytes().eq_ignore_ascii_case(letters))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.letters())
    }
}

/// A program: its text in device codes, each line ended by 0D, and its package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub text: Vec<u8>,
    /// The packed resources, each with its bit number, lowest first.
    pub package: Vec<(u8, Resource)>,
}

impl Program {
    /// The lines, without their ends.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.text.split_inclusive(|&code| code == LINE_END);
        lines.map(|line| line.strip_suffix(&[LINE_END]).unwrap_or(line))
    }

    /// The package's bit field: one bit for each packed resource.
    pub fn package_bits(&self) -> u64 {
        self.package.iter().fold(0, |bits, (bit, _)| bits | 1 << bit)
    }
}

/// The contents of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resource {
    Prg(Program),
    Mem(Vec<u8>),
    Grp(Box<Page>),
    Chr(Box<Bank>),
    Scr(Box<TileMap>),
    Col(Box<Palette>),
}

impl Resource {
    pub fn kind(&self) -> Kind {
        match self {
            Resource::Prg(_) => Kind::Prg,
            Resource::Mem(_) => Kind::Mem,
            Resource::Grp(_) => Kind::Grp,
            Resource::Chr(_) => Kind::Chr,
            Resource::Scr(_) => Kind::Scr,
            Resource::Col(_) => Kind::Col,
        }
    }
}
