//! The values of all lanes, and arithmetic on them.

use super::plan::Value;
use crate::compile::{Op, Opcode, compute, with_instruction_set};
use crate::machine::heap;
use crate::value::Fixed;
use crate::vm::numbers::{AllNumbers, SLOTS};
use wide::i32x4;

/// A bit for each lane, with the first lane in the lowest bit.
pub type Mask = u32;
pub const LANES: usize = Mask::BITS as usize;
/// One number for each lane.
pub type Column = [Fixed; LANES];

/// A column and a mask for each [`Value`].
pub struct Columns {
    /// From any lane's offset, these are as long as the VM's slots, so that a handler can read its arguments from them.
    numbers: Box<[Column; SLOTS / LANES + 1]>,
    /// For a *linear* column, how much each lane's raw number exceeds the one before. A uniform column has 0.
    strides: [Option<i32>; 1 << Value::BITS],
    pub masks: [Mask; 1 << Value::BITS],
}

impl Default for Columns {
    fn default() -> Columns {
        Columns { numbers: heap::filled([Fixed::ZERO; LANES]), strides: [None; _], masks: [Mask::MAX; _] }
    }
}

impl Columns {
    #[inline(always)]
    pub fn get(&self, value: Value) -> &Column {
        &self.numbers[usize::from(value)]
    }

    #[inline(always)]
    pub fn stride(&self, value: Value) -> Option<i32> {
        self.strides[usize::from(value)]
    }

    /// One lane's numbers. A value's slot is its number times [`LANES`].
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> &AllNumbers {
        &self.numbers.as_flattened()[lane..].as_chunks().0[0]
    }

    /// A step's inputs, and the column for its result, which always comes after them.
    #[inline(always)]
    pub fn split<const N: usize>(
        &mut self,
        inputs: [Value; N],
        result: Value,
    ) -> ([&Column; N], &mut Column) {
        self.strides[usize::from(result)] = None;
        let (before, rest) = self.numbers.split_at_mut(result.into());
        (inputs.map(|value| &before[usize::from(value)]), &mut rest[0])
    }

    #[inline(always)]
    pub fn set_uniform(&mut self, result: Value, number: Fixed) -> Option<()> {
        self.set_linear(result, number, number)
    }

    /// Fills a column with the arithmetic sequence that starts with two numbers. `None` if it leaves BASIC's range.
    #[inline(always)]
    pub fn set_linear(&mut self, result: Value, first: Fixed, second: Fixed) -> Option<()> {
        let (start, stride) = (i64::from(first.raw()), i64::from(second.raw()) - i64::from(first.raw()));
        if stride != 0 {
            Fixed::checked(start + stride * (LANES as i64 - 1)).ok()?;
        }
        let column = &mut self.numbers[usize::from(result)];
        let earlier_stride = self.strides[usize::from(result)].replace(stride as i32);
        // A column often holds the same numbers as in the last batch.
        if earlier_stride != Some(stride as i32) || column[0] != first {
            let mut four = i32x4::from_array([0, 1, 2, 3].map(|lane| (start + stride * lane) as i32));
            for part in column.as_chunks_mut().0 {
                (*part, four) = (four.to_array().map(Fixed::from_raw), four + (4 * stride) as i32);
            }
        }
        Some(())
    }

    /// Applies an operator in every lane, and returns the lanes in which it failed.
    #[inline(always)]
    pub fn operate(&mut self, op: &Op, kernels: Kernels, [left, right]: [Value; 2], result: Value) -> Mask {
        let (on_numbers, on_columns) = kernels;
        let is_exact =
            |stride: i32, by: Value| Fixed::from_raw(stride.wrapping_mul(self.get(by)[0].raw())).is_whole();
        let is_linear = match (op.code, self.stride(left), self.stride(right)) {
            (Opcode::Add | Opcode::Sub, Some(_), Some(_)) => true,
            // A product is linear only if its stride needs no rounding.
            (Opcode::Mul, Some(stride), Some(0)) => is_exact(stride, right),
            (Opcode::Mul, Some(0), Some(stride)) => is_exact(stride, left),
            _ => false,
        };
        let in_lane = |lane: usize| on_numbers(op, self.get(left)[lane], self.get(right)[lane]);
        if is_linear
            && let Some((first, second)) = in_lane(0).zip(in_lane(1))
            && self.set_linear(result, first, second).is_some()
        {
            return 0;
        }
        let ([left, right], result) = self.split([left, right], result);
        on_columns(op, left, right, result)
    }
}

#[inline(always)]
fn fours(column: &Column) -> impl Iterator<Item = i32x4> {
    column.as_chunks().0.iter().map(|four: &[Fixed; 4]| i32x4::from_array(four.map(Fixed::raw)))
}

#[inline(never)]
pub fn differing(left: &Column, right: &Column) -> Mask {
    let equal = fours(left).zip(fours(right)).map(|(left, right)| left.simd_eq(right).to_bitmask());
    !equal.enumerate().fold(0, |all, (index, four)| all | four << (4 * index))
}

#[inline(never)]
pub fn blend(lanes: Mask, [new, old]: [&Column; 2], result: &mut Column) {
    for (index, (new, old)) in fours(new).zip(fours(old)).enumerate() {
        let bits = i32x4::from_array([1, 2, 4, 8].map(|bit: i32| bit << (4 * index)));
        let chosen = (bits & lanes as i32).simd_eq(bits).select(new, old);
        result.as_chunks_mut().0[index] = chosen.to_array().map(Fixed::from_raw);
    }
}

/// The lanes before the first of `lanes`; all of them if there is none.
#[inline(always)]
pub fn lanes_before(lanes: Mask) -> Mask {
    !lanes & lanes.wrapping_sub(1)
}

/// Does `work` for each of `lanes` until it fails. Returns the lanes that are not done.
#[inline(always)]
pub fn each_lane(mut lanes: Mask, mut work: impl FnMut(usize) -> Option<()>) -> Mask {
    while lanes != 0 && work(lanes.trailing_zeros() as usize).is_some() {
        lanes &= lanes - 1;
    }
    lanes
}

/// An operator's instruction as two functions: one for numbers, and one for columns that gives the lanes that failed.
pub type Kernels = (fn(&Op, Fixed, Fixed) -> Option<Fixed>, fn(&Op, &Column, &Column, &mut Column) -> Mask);

macro_rules! kernels {
    ($op:pat, $x:pat, $y:pat => $result:expr) => {
        (
            |$op, $x, $y| $result,
            |$op, left, right, result| {
                let mut failed = 0;
                for (lane, (&$x, &$y)) in left.iter().zip(right).enumerate() {
                    $result.map_or_else(|| failed |= 1 << lane, |number| result[lane] = number);
                }
                failed
            },
        )
    };
}

macro_rules! define_kernels {
    (
        unary { $($unary:ident $only:tt => $unary_value:expr,)* }
        binary { $($binary:ident $both:tt for $operator:ident as $sign:tt commutes $commutes:tt => $value:expr,)* }
        comparisons { $($test:ident $relation:tt for $comparison:ident not $opposite:ident,)* }
        others $others:tt
    ) => { define_kernels! { $($unary)* $($binary)* $($test)* } };
    ($($name:ident)*) => {
        pub fn kernels(code: Opcode) -> Option<Kernels> {
            Some(match code {
                $(Opcode::$name => kernels!(_, x, y => compute::$name(x, y).ok()),)*
                Opcode::DivBy => kernels!(op, x, _ => Some(op.reciprocal().quotient(x))),
                Opcode::ModBy => kernels!(op, x, y => Some(op.reciprocal().remainder(x, y))),
                _ => return None,
            })
        }
    };
}
with_instruction_set!(define_kernels);
