//! Which items the current tab, folder and search show, and in what order.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::entry::{Entry, Origin};
use super::grid::ItemLayout;
use super::{Library, Tab};
use crate::app::view::canvas::FINGER;
use crate::message::{Interface, message};
use crate::project::ProgramGroup;
use crate::value::CompactSort;

/// The height of an item that has a row to itself, when a mouse is used.
const ROW: usize = 19;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// The entry with this number.
    Program(usize),
    /// A folder to enter, and how many programs are below it.
    Folder(PathBuf, usize),
    Up,
}

impl Item {
    fn is_same(&self, other: &Item) -> bool {
        match (self, other) {
            (Item::Folder(own, _), Item::Folder(other, _)) => own == other,
            _ => self == other,
        }
    }
}

impl Library {
    /// Rebuilds the items and their layout. An item that the user has selected keeps its position on the screen.
    pub(super) fn list_items(&mut self) {
        let selected = self.items.get(self.grid.selected).filter(|_| self.is_selection_chosen).cloned();
        let old_cell = self.grid.cells.get(self.grid.selected).copied();
        let words = self.query.words();
        let matches = |&number: &usize| self.entries[number].matches(&words, self.audience.language);
        let all = || Vec::from_iter(self.listed().into_iter().filter(matches));
        self.items = match self.tab {
            Tab::All => all().into_iter().map(Item::Program).collect(),
            Tab::Recent => self.recent.iter().flatten().copied().filter(matches).map(Item::Program).collect(),
            Tab::Folders => self.items_of_folder(&all()),
        };
        let shapes = Vec::from_iter(self.items.iter().map(|item| self.shape(item)));
        let old_view = self.grid.scroll.in_view();
        self.grid.lay_out(shapes, self.bars().items);

        let place = selected.and_then(|selected| self.items.iter().position(|item| item.is_same(&selected)));
        self.grid.selected = place.unwrap_or(0);
        if let Some((place, old_cell)) = place.zip(old_cell) {
            let top = (old_view.start + self.grid.cells[place].top).saturating_sub(old_cell.top);
            self.grid.scroll.move_by(top as f32 - self.grid.scroll.in_view().start as f32);
        }
    }

    /// The entries of the tab All: the built-in programs by group, and the user's by name.
    fn listed(&self) -> Vec<usize> {
        // On the desktop the built-in programs come first, as the current folder may hold anything. On the
        // web page the user's come first, as the user added each of them.
        let are_builtins_first = self.with_builtins && self.audience.interface != Interface::Page;
        let mut numbers =
            Vec::from_iter((0..self.entries.len()).filter(|&number| match &self.entries[number] {
                Entry { origin: Origin::BuiltIn(_), program, .. } => self.with_builtins || program.is_none(),
                Entry { origin, .. } => *origin != Origin::Elsewhere,
            }));
        numbers.compact_sort_by_key(|&number| {
            let (group, name) = (self.entries[number].group(), &self.entries[number].name);
            (group.is_some() != are_builtins_first, group, group.is_none().then_some(name), number)
        });
        numbers
    }

    /// An item is a tile or a full row. Folders get rows because their names are long, and samples because
    /// their names mean nothing without their titles.
    fn shape(&self, item: &Item) -> ItemLayout {
        let row_height = Some(if self.is_touch_screen { FINGER } else { ROW });
        let &Item::Program(number) = item else { return ItemLayout { heading: None, row_height } };
        let (group, has_sections) =
            (self.entries[number].group(), self.with_builtins && self.tab == Tab::All);
        ItemLayout {
            heading: has_sections.then(|| group.map_or(message!("library-own"), ProgramGroup::message)),
            row_height: row_height.filter(|_| has_sections && group == Some(ProgramGroup::Sample)),
        }
    }

    /// The current folder's subfolders, followed by its programs. A subfolder with only one program is shown
    /// as that program.
    fn items_of_folder(&self, numbers: &[usize]) -> Vec<Item> {
        let inner = |number: usize| match &self.entries[number].origin {
            Origin::Below(folder) => Some(folder.strip_prefix(&self.folder).ok()?.iter().next()),
            _ => None,
        };
        let mut counts = BTreeMap::new();
        numbers
            .iter()
            .filter_map(|&number| inner(number)?)
            .for_each(|name| *counts.entry(name).or_insert(0) += 1);
        counts.retain(|_, count| *count > 1);
        let is_here = |&number: &usize| {
            inner(number).is_some_and(|name| name.is_none_or(|name| !counts.contains_key(name)))
        };
        let up = self.folder.parent().map(|_| Item::Up);
        let folders = counts.iter().map(|(name, &count)| Item::Folder(self.folder.join(name), count));
        up.into_iter()
            .chain(folders)
            .chain(numbers.iter().copied().filter(is_here).map(Item::Program))
            .collect()
    }
}
