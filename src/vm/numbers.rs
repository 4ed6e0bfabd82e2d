//! The numeric slots: variables, constants and temporaries.

use crate::value::Fixed;
use std::ops::{Deref, Index, IndexMut};

/// One number for every possible slot index, so that running code needs no bounds check.
pub type AllNumbers = [Fixed; SLOTS];
pub const SLOTS: usize = 1 << 16;

/// The storage of the numeric slots. A clone copies only the slots in use, a few kilobytes, and grows to full size when
/// it runs.
#[derive(Default)]
pub struct Numbers {
    values: Vec<Fixed>,
    in_use: usize,
}

impl Numbers {
    pub fn set_in_use(&mut self, count: usize) {
        self.in_use = count;
        self.all();
    }

    pub fn all(&mut self) -> &mut AllNumbers {
        self.values.resize(SLOTS, Fixed::ZERO);
        &mut self.values.as_chunks_mut().0[0]
    }
}

impl Clone for Numbers {
    fn clone(&self) -> Numbers {
        Numbers { values: self.values[..self.in_use].to_vec(), in_use: self.in_use }
    }
}

/// Panics on a clone that has neither run nor compiled anything. Indexing always works.
impl Deref for Numbers {
    type Target = AllNumbers;

    fn deref(&self) -> &AllNumbers {
        &self.values.as_chunks().0[0]
    }
}

impl Index<usize> for Numbers {
    type Output = Fixed;

    fn index(&self, slot: usize) -> &Fixed {
        &self.values[slot]
    }
}

impl IndexMut<usize> for Numbers {
    fn index_mut(&mut self, slot: usize) -> &mut Fixed {
        &mut self.values[slot]
    }
}
