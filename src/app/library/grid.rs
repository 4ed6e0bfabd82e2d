//! The layout of the items on the lower screen, and which one is selected.

use std::ops::Range;

use crate::app::view::Rectangle;
use crate::app::view::scroll::Scroll;
use crate::message::Message;

const COLUMNS: usize = 4;
const TILE: (usize, usize) = (62, 55);
const LEFT: usize = 2;
const HEADING_HEIGHT: usize = 15;

/// How an item is to be laid out.
pub struct ItemLayout {
    /// An item whose heading differs from the last one's starts a new section.
    pub heading: Option<Message>,
    /// The height of an item that has a whole row to itself. `None` is a tile.
    pub row_height: Option<usize>,
}

#[derive(Default)]
pub struct Grid {
    /// The area of each item, in the coordinates of the scrolling content.
    pub cells: Vec<Rectangle>,
    pub headings: Vec<(Rectangle, Message)>,
    pub selected: usize,
    pub scroll: Scroll,
    /// The items of each row.
    rows: Vec<Range<usize>>,
}

impl Grid {
    /// Lays the items out. `window` is the rows of the lower screen that show them.
    pub fn lay_out(&mut self, shapes: impl IntoIterator<Item = ItemLayout>, window: Range<usize>) {
        (self.cells, self.headings, self.rows) = Default::default();
        let (mut bottom, mut free_columns) = (1, 0);
        let whole_row = |top, height| Rectangle::new((LEFT, top), (COLUMNS * TILE.0, height));
        for (index, ItemLayout { heading, row_height }) in shapes.into_iter().enumerate() {
            if let Some(heading) =
                heading.filter(|new| self.headings.last().is_none_or(|(_, old)| old != new))
            {
                self.headings.push((whole_row(bottom, HEADING_HEIGHT), heading));
                (bottom, free_columns) = (bottom + HEADING_HEIGHT, 0);
            }
            if free_columns == 0 || row_height.is_some() {
                self.rows.push(index..index);
                bottom += row_height.unwrap_or(TILE.1);
                free_columns = if row_height.is_some() { 1 } else { COLUMNS };
            }
            self.cells.push(match row_height {
                Some(height) => whole_row(bottom - height, height),
                None => Rectangle::new((LEFT + (COLUMNS - free_columns) * TILE.0, bottom - TILE.1), TILE),
            });
            free_columns -= 1;
            self.rows.last_mut().into_iter().for_each(|row| row.end += 1);
        }
        self.scroll.set_size(window, bottom + 1);
    }

    /// Selects an item, clamped to the last one, and scrolls it into view with any heading above it.
    pub fn select(&mut self, item: usize) {
        self.selected = item.min(self.cells.len().saturating_sub(1));
        if let Some(cell) = self.cells.get(self.selected) {
            self.scroll.reveal(cell.top.saturating_sub(HEADING_HEIGHT + 1)..cell.bottom() + 1);
        }
    }

    /// Moves the selection down by `rows`, or up if that is negative. It stays in its column where possible.
    pub fn move_down(&mut self, rows: isize) {
        let Some(from) = self.rows.iter().position(|row| row.contains(&self.selected)) else { return };
        let to = from.saturating_add_signed(rows).min(self.rows.len() - 1);
        let column = self.selected - self.rows[from].start;
        self.select((self.rows[to].start + column).min(self.rows[to].end - 1));
    }

    /// The items that are at least partly visible.
    pub fn in_view(&self) -> Range<usize> {
        let rows = self.scroll.in_view();
        self.cells.partition_point(|cell| cell.bottom() <= rows.start)
            ..self.cells.partition_point(|cell| cell.top < rows.end)
    }

    /// The item at a point of the lower screen.
    pub fn item_at(&self, point: (usize, usize)) -> Option<usize> {
        let point = self.scroll.content_at(point)?;
        self.in_view().find(|&item| self.cells[item].contains(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tiles(heading: &str, count: usize) -> impl Iterator<Item = ItemLayout> {
        (0..count).map(move |_| ItemLayout { heading: Some(Message::verbatim(heading)), row_height: None })
    }

    #[test]
    fn the_view_follows_the_selection_to_both_ends() {
        let mut grid = Grid::default();
        grid.lay_out(tiles("all", 30), 16..176);
        grid.select(1);
        (0..20).for_each(|_| grid.move_down(1));
        assert_eq!((grid.selected, grid.in_view()), (29, 20..30));
        assert_eq!([grid.item_at((70, 150)), grid.item_at((200, 150))], [Some(29), None]);
        (0..20).for_each(|_| grid.move_down(-1));
        assert_eq!((grid.selected, grid.scroll.in_view().start), (1, 0));
    }

    #[test]
    fn a_section_starts_a_row_and_down_leads_into_it() {
        let mut grid = Grid::default();
        grid.lay_out(tiles("one", 3).chain(tiles("two", 2)), 16..176);
        grid.select(1);
        grid.move_down(1);
        assert_eq!((grid.selected, grid.cells[3].left, grid.headings.len()), (4, LEFT, 2));
    }
}
