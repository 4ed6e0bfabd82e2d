//! Making many passes of a loop at once, by a plan of [`crate::compile::batch`].
//!
//! A batch leaves just what its passes would have left one by one. It stops before the first pass
//! that would fail, or that the budget cannot pay for, and the VM makes that one in the usual way.

mod acts;
mod steps;

use super::array::Array;
use super::numbers::AllNumbers;
use crate::compile::batch::{Batch, Column, Step, Stride};
use crate::compile::{Address, Op, Slot};
use crate::machine::cost::Ticks;
use crate::machine::graphics::Graphics;
use crate::value::Fixed;

/// The most passes in one batch.
const PASSES: usize = 128;

type Values = [Fixed; PASSES];

/// Room for a batch's columns. Nothing in it outlasts the batch, so a clone is empty.
#[derive(Default)]
pub struct Columns(Vec<Values>);

impl Clone for Columns {
    fn clone(&self) -> Columns {
        Columns::default()
    }
}

/// What a batch may read and change.
pub struct Workshop<'a> {
    pub numbers: &'a mut AllNumbers,
    pub arrays: &'a mut [Array<Fixed>],
    pub graphics: &'a mut Graphics,
    pub columns: &'a mut Columns,
    /// It is told which instruction is being served, for the profiler's sampler.
    pub show: Option<&'a dyn Fn(Address)>,
}

/// The DSi time at hand, and what a pass costs apart from its pixels.
#[derive(Clone, Copy)]
pub struct Funds {
    pub budget: Ticks,
    pub cost: Ticks,
}

/// What a batch has done.
pub struct Made {
    pub passes: usize,
    /// The DSi time of its pixels.
    pub drawing: Ticks,
    /// Whether the counter has passed the limit.
    pub ends_loop: bool,
}

impl Workshop<'_> {
    /// Makes one pass or more of a loop that [is long](crate::compile::batch::is_long), or else changes nothing.
    #[inline(never)]
    pub fn make(&mut self, batch: &Batch, next: &Op, funds: Funds) -> Option<Made> {
        let [counter, limit, step] =
            [raw(self.numbers, next.a), raw(self.numbers, next.b), raw(self.numbers, next.c)];
        let left = (limit - counter) / step + 1;
        let mut passes = left.min(PASSES as i64);
        if passes * funds.cost > funds.budget {
            passes = funds.budget / funds.cost;
        }
        if passes <= 0
            || batch.updates_in_place && step.abs() < i64::from(Fixed::ONE.raw())
            || batch
                .strides
                .iter()
                .any(|&stride| Fixed::checked(after(stride, passes, self.numbers)).is_err())
        {
            return None;
        }

        let selection = self.graphics.selection();
        let mut passes = self.prepare(batch, passes as usize);
        // Only if a pass ends with the pages that it began with are the later ones sure to do the same.
        if self.graphics.selection() != selection {
            passes = passes.min(1);
        }
        let passes = self.work(&batch.varying, passes);
        let (passes, drawing) = self.act(batch, passes, funds);
        if passes == 0 {
            self.graphics.set_selection(selection);
            return None;
        }
        for &(slot, column) in &batch.results {
            self.numbers[slot.index()] = self.columns.0[usize::from(column)][passes - 1];
        }
        for &stride in &batch.strides {
            self.numbers[stride.variable.index()] =
                Fixed::from_raw(after(stride, passes as i64, self.numbers) as i32);
        }
        Some(Made { passes, drawing, ends_loop: passes as i64 == left })
    }

    /// Works out what is the same in every pass. Gives `passes`, or 0 if there can be no batch.
    fn prepare(&mut self, batch: &Batch, passes: usize) -> usize {
        if self.columns.0.len() < usize::from(batch.columns) {
            self.columns.0.resize(usize::from(batch.columns), [Fixed::ZERO; PASSES]);
        }
        for &(slot, column) in &batch.inputs {
            self.columns.0[usize::from(column)][0] = self.numbers[slot.index()];
        }
        if self.work(&batch.fixed, 1) == 0 {
            return 0;
        }
        let first = |column: Column| self.columns.0[usize::from(column)][0];
        let is_read = |page: Column| batch.pages_read.iter().any(|&read| first(read) == first(page));
        if batch.drawing.as_ref().is_some_and(|drawing| is_read(drawing.page)) { 0 } else { passes }
    }

    /// Takes the steps for so many passes, and says how many of those are free of errors.
    #[inline(never)]
    fn work(&mut self, steps: &[Step], mut passes: usize) -> usize {
        for step in steps {
            if passes == 0 {
                break;
            }
            self.show(step.address);
            passes = self.take(step, passes);
        }
        passes
    }

    #[inline(always)]
    fn show(&self, address: Address) {
        if let Some(show) = self.show {
            show(address);
        }
    }
}

/// A variable after so many of its strides, in 1/4096ths.
#[inline(always)]
fn after(stride: Stride, passes: i64, numbers: &AllNumbers) -> i64 {
    raw(numbers, stride.variable) + passes * length(stride, numbers)
}

#[inline(always)]
fn length(stride: Stride, numbers: &AllNumbers) -> i64 {
    if stride.subtracts { -raw(numbers, stride.by) } else { raw(numbers, stride.by) }
}

#[inline(always)]
fn raw(numbers: &AllNumbers, slot: Slot) -> i64 {
    i64::from(numbers[slot.index()].raw())
}
