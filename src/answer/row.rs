//! The cells of one turn, as they were written.

use super::cell::Cell;
use super::item::Item;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct WrittenCell {
    pub cell: Cell,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The student's own number for it.
    pub label: Option<u64>,
    /// Where it starts in the file.
    pub first: Option<super::atom::AtomId>,
    /// Rows before it are left out on purpose.
    pub follows_gap: bool,
    /// None where the table has no such column, or no cell for this turn.
    pub popped: Option<WrittenCell>,
    pub frontier: Option<WrittenCell>,
    pub last: Option<WrittenCell>,
    /// The cells beside the pop, in the columns that are neither the pops nor the frontier.
    pub others: Arc<[(Arc<super::heading::Column>, Cell)]>,
}

impl WrittenCell {
    /// The one state of a cell of the popped column.
    pub fn item(&self) -> Option<&Item> {
        self.cell.live().next().or(self.cell.items.first())
    }
}

impl Row {
    pub fn popped_item(&self) -> Option<&Item> {
        self.popped.as_ref()?.item()
    }

    pub fn cells(&self) -> impl Iterator<Item = &WrittenCell> {
        [&self.popped, &self.frontier, &self.last]
            .into_iter()
            .flatten()
    }
}
