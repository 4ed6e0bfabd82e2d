//! The plan for a loop whose passes can be made many at a time.
//!
//! A batch turns the loop inside out: each instruction is done for all its passes before the next one
//! is, and leaves a *column* of values, one for each pass. What is the same in every pass is worked out
//! once. Drawing and storing come last, when it is known how many passes are free of errors.
//!
//! So the body must be one straight run, and no pass may read what an earlier pass left. There are two
//! exceptions: a variable that moves by a fixed [`Stride`], and one that only adds up a total.

mod planner;

use super::{Address, Op, Slot};
use crate::machine::Screen;
use crate::value::Fixed;

/// Fewer passes are quicker one by one.
const FEWEST_PASSES: i64 = 12;

/// The number of a column. A step reads only columns with lower numbers than its own.
pub type Column = u16;

/// How to make many passes of one loop.
#[derive(Default)]
pub struct Batch {
    /// The address of its NEXT.
    pub next: Address,
    pub columns: Column,
    /// The counter is the first.
    pub strides: Vec<Stride>,
    /// What the body only reads, for the first value of each of these columns.
    pub inputs: Vec<(Slot, Column)>,
    /// Steps that give the same in every pass, and fill in only their column's first value.
    pub fixed: Vec<Step>,
    pub varying: Vec<Step>,
    /// The pages that GSPOIT reads. The drawing must be on another.
    pub pages_read: Vec<Column>,
    pub drawing: Option<Drawing>,
    /// No two are to the same array.
    pub stores: Vec<Store>,
    /// Whether an array is read and then written at the counter, which must not name an element twice.
    pub updates_in_place: bool,
    /// The variables that keep their values from the last pass, besides those with a stride.
    pub results: Vec<(Slot, Column)>,
}

/// A variable that changes once in each pass, by a number that the loop leaves alone.
#[derive(Clone, Copy)]
pub struct Stride {
    pub variable: Slot,
    pub by: Slot,
    pub subtracts: bool,
}

pub struct Step {
    /// The instruction that it serves.
    pub address: Address,
    pub column: Column,
    pub work: Work,
}

#[derive(Clone, Copy)]
pub enum Work {
    /// The first value of a column, for every pass.
    Spread(Column),
    Ramp(Ramp),
    /// A variable after each of the terms has been added to it, or subtracted.
    Total {
        variable: Slot,
        terms: Column,
        subtracts: bool,
    },
    /// An instruction on numbers, with the columns that stand for its `b` and `c`.
    Operate(Op, [Column; 2]),
    Load(Element),
    /// GPAGE, which gives nothing.
    Select {
        screen: Screen,
        pages: Option<[Column; 2]>,
    },
    /// The number of the page that is drawn on.
    DrawPage,
    /// GSPOIT.
    Pixel {
        page: Column,
        at: [Column; 2],
    },
}

/// Values that rise or fall evenly, so that only the first and the last can overflow.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub stride: Stride,
    /// Whether the variable is read after its stride in each pass, and not before.
    pub is_after: bool,
    /// A fixed column that is added to the variable, or subtracted if `true`.
    pub offset: Option<(Column, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    pub array: Slot,
    pub first: Column,
    pub second: Option<Column>,
}

pub struct Store {
    pub address: Address,
    pub element: Element,
    pub values: Column,
}

pub struct Drawing {
    pub address: Address,
    pub page: Column,
    pub shape: Shape,
    /// As GFILL takes them. A point is both corners.
    pub corners: [Column; 4],
    pub colour: Column,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Point,
    Block,
    /// Blocks that all have the same top and bottom, whose columns are fixed.
    BlockInRow,
}

/// Whether a loop that is about to make a pass has enough of them left for a batch.
#[inline(always)]
pub fn is_long([counter, limit, step]: [Fixed; 3]) -> bool {
    let (distance, step) = (i64::from(limit.raw()) - i64::from(counter.raw()), i64::from(step.raw()));
    let spare = distance - (FEWEST_PASSES - 1) * step;
    if step > 0 { spare >= 0 } else { step < 0 && spare <= 0 }
}
