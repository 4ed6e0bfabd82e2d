//! BASIC's arrays.

use crate::builtins::MAX_ELEMENTS;
use crate::value::{Fault, Fixed};

/// The size in each dimension of an array that is used without DIM.
const IMPLICIT_SIZE: i32 = 10;

/// An element's subscripts, or the sizes in a DIM. Small enough to be passed in two registers.
#[derive(Clone, Copy)]
pub struct Index {
    first: i32,
    /// [`ABSENT`] for a one-dimensional array.
    second: i32,
}

/// Marks a missing second subscript. No BASIC number rounds down to a value this low.
const ABSENT: i32 = i32::MIN;

impl Index {
    #[inline(always)]
    pub fn one(first: Fixed) -> Index {
        Index { first: first.int(), second: ABSENT }
    }

    #[inline(always)]
    pub fn two(first: Fixed, second: Fixed) -> Index {
        Index { first: first.int(), second: second.int() }
    }

    /// The subscripts of an instruction that has `count` of them. It ignores `second` unless there are two.
    #[inline(always)]
    pub fn with_count(count: u8, first: Fixed, second: Fixed) -> Index {
        if count == 2 { Index::two(first, second) } else { Index::one(first) }
    }

    /// Returns `None` unless there are one or two parts.
    pub fn of(parts: &[i32]) -> Option<Index> {
        match *parts {
            [first] => Some(Index { first, second: ABSENT }),
            [first, second] => Some(Index { first, second: second.max(-1) }),
            _ => None,
        }
    }
}

/// At most one of `line` and `grid` has elements. So a single bounds check also finds an array
/// that does not exist yet, or that has another number of dimensions.
#[derive(Clone, Default)]
pub struct Array<T> {
    line: Vec<T>,
    grid: Vec<T>,
    columns: u32,
}

impl<T: Clone + Default> Array<T> {
    /// Allocates the elements, adds their number to `total`, and returns that number.
    pub fn dim(&mut self, sizes: Index, total: &mut usize) -> Result<usize, Fault> {
        if self.exists() {
            return Err(Fault::DuplicateDefinition);
        }
        let size = |size: i32| usize::try_from(size).ok().filter(|&n| n > 0).ok_or(Fault::OutOfRange);
        let (cells, rows, columns) = match sizes.second {
            ABSENT => (&mut self.line, size(sizes.first)?, 1),
            columns => (&mut self.grid, size(sizes.first)?, size(columns)?),
        };
        let count = rows.checked_mul(columns).filter(|&count| count <= MAX_ELEMENTS - *total);
        let count = count.ok_or(Fault::OutOfMemory)?;
        *cells = vec![T::default(); count];
        *total += count;
        self.columns = columns as u32;
        Ok(count)
    }

    /// The element's index in [`Self::elements`], or `None` if the array or the element does not exist.
    #[inline(always)]
    pub fn place_of(&self, index: Index) -> Option<usize> {
        // The cast turns a negative subscript into one that is too large.
        let (row, column) = (index.first as u32, index.second as u32);
        match index.second {
            ABSENT => Some(row as usize).filter(|&place| place < self.line.len()),
            // Computed in 64 bits, so that the product cannot overflow where `usize` has 32.
            _ if column < self.columns => {
                let place = u64::from(row) * u64::from(self.columns) + u64::from(column);
                usize::try_from(place).ok().filter(|&place| place < self.grid.len())
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, index: Index) -> Option<&mut T> {
        let place = self.place_of(index)?;
        if index.second == ABSENT { self.line.get_mut(place) } else { self.grid.get_mut(place) }
    }

    /// Returns the element, first creating the array if it does not exist yet.
    #[inline(always)]
    pub fn get_or_create(&mut self, index: Index, total: &mut usize) -> Result<&mut T, Fault> {
        if !self.exists() {
            self.dim_for(index, total)?;
        }
        self.get(index).ok_or(Fault::Subscript)
    }

    /// Makes an array that is used without DIM, with as many dimensions as `index` has.
    #[cold]
    fn dim_for(&mut self, index: Index, total: &mut usize) -> Result<usize, Fault> {
        let second = if index.second == ABSENT { ABSENT } else { IMPLICIT_SIZE };
        self.dim(Index { first: IMPLICIT_SIZE, second }, total)
    }

    /// A slice of a one-dimensional array, for SORT.
    pub fn slice_mut(&mut self, start: usize, count: usize, total: &mut usize) -> Result<&mut [T], Fault> {
        self.get_or_create(Index::one(Fixed::ZERO), total)?;
        self.line.get_mut(start..start + count).ok_or(Fault::OutOfRange)
    }

    /// How many elements a one-dimensional array has from `start` on.
    pub fn count_from(&mut self, start: usize, total: &mut usize) -> Result<usize, Fault> {
        self.get_or_create(Index::one(Fixed::ZERO), total)?;
        self.line.len().checked_sub(start).ok_or(Fault::OutOfRange)
    }

    /// The size in each dimension; none if the array does not exist.
    pub fn sizes(&self) -> Vec<u32> {
        match (self.line.len() as u32, self.grid.len() as u32) {
            (0, 0) => Vec::new(),
            (0, cells) => vec![cells / self.columns, self.columns],
            (cells, _) => vec![cells],
        }
    }

    /// The elements, row by row. Empty if the array does not exist.
    pub fn elements(&self) -> &[T] {
        if self.line.is_empty() { &self.grid } else { &self.line }
    }

    pub fn elements_mut(&mut self) -> &mut [T] {
        if self.line.is_empty() { &mut self.grid } else { &mut self.line }
    }

    pub fn exists(&self) -> bool {
        !self.line.is_empty() || !self.grid.is_empty()
    }
}

/// Permutes `cells` so that the element at `order[i]` moves to index `i`.
pub fn rearrange<T: Default>(cells: &mut [T], order: &[usize]) {
    let mut moved: Vec<T> = order.iter().map(|&from| std::mem::take(&mut cells[from])).collect();
    cells.swap_with_slice(&mut moved);
}
