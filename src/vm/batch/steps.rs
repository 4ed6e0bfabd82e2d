//! Filling one column of a batch.

use super::{Values, Workshop, after, length};
use crate::compile::batch::{Column, Ramp, Step, Work};
use crate::compile::{Op, Opcode};
use crate::machine::graphics::pixel;
use crate::value::Fixed;
use crate::vm::array::Index;
use crate::vm::cpu::page_number;

impl Workshop<'_> {
    /// Takes a step for so many passes, at least one, and says how many of them are free of errors.
    #[inline(always)]
    pub(super) fn take(&mut self, step: &Step, passes: usize) -> usize {
        let (earlier, own) = self.columns.0.split_at_mut(usize::from(step.column));
        let (out, column) = (&mut own[0][..passes], |column: Column| &earlier[usize::from(column)]);
        match step.work {
            Work::Spread(from) => {
                let value = column(from)[0];
                each(out, |_| Some(value))
            }
            Work::Ramp(Ramp { stride, is_after, offset }) => {
                let shift = offset.map_or(0, |(offset, subtracts)| {
                    i64::from(column(offset)[0].raw()) * if subtracts { -1 } else { 1 }
                });
                let (first, by) =
                    (after(stride, i64::from(is_after), self.numbers) + shift, length(stride, self.numbers));
                let last = first + by * (passes as i64 - 1);
                if offset.is_some() && (Fixed::checked(first).is_err() || Fixed::checked(last).is_err()) {
                    return 0;
                }
                // The values are in range, though the stride itself may not be.
                let (mut value, by) = (first as i32, by as i32);
                each(out, |_| {
                    let before = value;
                    value = value.wrapping_add(by);
                    Some(Fixed::from_raw(before))
                })
            }
            Work::Total { variable, terms, subtracts } => {
                let (mut total, terms) = (self.numbers[variable.index()], column(terms));
                each(out, |pass| {
                    total =
                        if subtracts { total.minus(terms[pass]) } else { total.plus(terms[pass]) }.ok()?;
                    Some(total)
                })
            }
            Work::Operate(ref op, [left, right]) => operate(op, out, column(left), column(right)),
            Work::Load(element) => {
                let (array, first) = (&mut self.arrays[element.array.index()], column(element.first));
                match element.second.map(column) {
                    None => each(out, |pass| array.get(Index::one(first[pass])).copied()),
                    Some(second) => {
                        each(out, |pass| array.get(Index::two(first[pass], second[pass])).copied())
                    }
                }
            }
            Work::Select { screen, pages: None } => {
                self.graphics.select(screen);
                passes
            }
            Work::Select { screen, pages: Some([draw, show]) } => {
                let (Ok(draw), Ok(show)) = (page_number(column(draw)[0]), page_number(column(show)[0]))
                else {
                    return 0;
                };
                self.graphics.set_pages(screen, draw, show);
                passes
            }
            Work::DrawPage => {
                out[0] = Fixed::from_int(self.graphics.draw_page() as i32);
                passes
            }
            Work::Pixel { page, at: [x, y] } => {
                let (page, x, y) = (self.graphics.page(column(page)[0].int() as usize), column(x), column(y));
                each(out, |pass| Some(pixel(page, x[pass].int(), y[pass].int()).map_or(-1, i32::from).into()))
            }
        }
    }
}

#[inline(always)]
fn operate(op: &Op, out: &mut [Fixed], left: &Values, right: &Values) -> usize {
    macro_rules! with {
        (|$left:pat_param, $right:pat_param| $value:expr) => {
            each(out, |pass| {
                let ($left, $right) = (left[pass], right[pass]);
                $value
            })
        };
    }
    let reciprocal = op.reciprocal();
    match op.code {
        Opcode::Add => with!(|left, right| left.plus(right).ok()),
        Opcode::Sub => with!(|left, right| left.minus(right).ok()),
        Opcode::Mul => with!(|left, right| left.times(right).ok()),
        Opcode::Div => with!(|left, right| left.quotient(right)),
        Opcode::Mod => with!(|left, right| left.modulo(right).ok()),
        Opcode::DivBy => with!(|left, _| Some(reciprocal.quotient(left))),
        Opcode::ModBy => with!(|left, right| Some(reciprocal.remainder(left, right))),
        Opcode::And => with!(|left, right| Some(left.and(right))),
        Opcode::Or => with!(|left, right| Some(left.or(right))),
        Opcode::Xor => with!(|left, right| Some(left.xor(right))),
        Opcode::Negate => with!(|left, _| Some(left.negated())),
        Opcode::Invert => with!(|left, _| Some(left.inverted())),
        Opcode::Floor => with!(|left, _| Some(left.floor())),
        Opcode::Abs => with!(|left, _| Some(left.magnitude())),
        Opcode::Eq => with!(|left, right| Some((left == right).into())),
        Opcode::Ne => with!(|left, right| Some((left != right).into())),
        Opcode::Lt => with!(|left, right| Some((left < right).into())),
        Opcode::Le => with!(|left, right| Some((left <= right).into())),
        Opcode::Gt => with!(|left, right| Some((left > right).into())),
        Opcode::Ge => with!(|left, right| Some((left >= right).into())),
        _ => 0,
    }
}

/// Fills `out` up to the first pass that has no value, and says how far that is.
#[inline(always)]
fn each(out: &mut [Fixed], mut value: impl FnMut(usize) -> Option<Fixed>) -> usize {
    let mut pass = 0;
    while pass < out.len()
        && let Some(value) = value(pass)
    {
        out[pass] = value;
        pass += 1;
    }
    pass
}
