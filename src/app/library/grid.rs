//! The tiles on the lower screen: where they lie, and which is selected.

pub const COLUMNS: usize = 4;
pub const ROWS: usize = 3;
pub const TILE: (usize, usize) = (62, 54);
/// The first tile's corner, on the lower screen.
pub const CORNER: (usize, usize) = (2, 16);

#[derive(Default)]
pub struct Grid {
    length: usize,
    pub selected: usize,
    /// The first row in view.
    top: usize,
}

impl Grid {
    pub fn fill(&mut self, length: usize, selected: usize) {
        self.length = length;
        self.select(selected);
    }

    pub fn select(&mut self, tile: usize) {
        self.selected = tile.min(self.length.saturating_sub(1));
        let row = self.selected / COLUMNS;
        self.top = self.top.min(self.rows().saturating_sub(ROWS)).clamp(row.saturating_sub(ROWS - 1), row);
    }

    pub fn shift(&mut self, tiles: isize) {
        let in_first_row = if tiles == -1 { 0 } else { self.selected % COLUMNS };
        self.select(self.selected.checked_add_signed(tiles).unwrap_or(in_first_row));
    }

    /// The first tile in view.
    pub fn first(&self) -> usize {
        self.top * COLUMNS
    }

    pub fn rows(&self) -> usize {
        self.length.div_ceil(COLUMNS)
    }

    pub fn tile_at(&self, (x, y): (u8, u8)) -> Option<usize> {
        let column = usize::from(x).checked_sub(CORNER.0)? / TILE.0;
        let row = usize::from(y).checked_sub(CORNER.1)? / TILE.1;
        Some(self.first() + row * COLUMNS + column)
            .filter(|&tile| column < COLUMNS && row < ROWS && tile < self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_follows_the_selection_to_both_ends() {
        let mut grid = Grid::default();
        grid.fill(30, 1);
        (0..20).for_each(|_| grid.shift(COLUMNS as isize));
        assert_eq!((grid.selected, grid.first()), (29, 20));
        assert_eq!([grid.tile_at((70, 130)), grid.tile_at((200, 130))], [Some(29), None]);
        (0..20).for_each(|_| grid.shift(-(COLUMNS as isize)));
        assert_eq!((grid.selected, grid.first()), (1, 0));
    }
}
