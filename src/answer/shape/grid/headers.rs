//! Which rows of a grid are headings.

use super::{Cutter, filled};
use crate::answer::atom::among;
use crate::answer::rate::mostly;
use crate::answer::shape::table::TableCell;

/// The share of cells in a header that must read as headings. The others may name states.
const HEADINGS: f64 = 0.5;

impl Cutter<'_> {
    /// Mostly words, and no number of a turn.
    pub(super) fn is_header(&self, row: &[TableCell]) -> bool {
        let is_heading = |slot: &TableCell| slot.is_wordy() || among(&slot.text, "# № g h f n");
        let is_numbered = !filled(row).all(TableCell::is_wordy)
            && filled(row)
                .next()
                .is_some_and(|first| first.turn(self.lexicon).is_some());
        !is_numbered
            && filled(row).count() > 1
            && row.iter().any(|slot| slot.cell.words > 0)
            && mostly(filled(row).map(is_heading), HEADINGS)
    }

    /// Under other rows, a header holds nothing that a turn would: `M | empty` is a turn.
    pub(super) fn is_later_header(&self, row: &[TableCell]) -> bool {
        let is_of_turn = |TableCell { cell, .. }: &TableCell| {
            cell.words == 0 && (cell.names > 0 || !cell.loose.is_empty())
        };
        let is_end = |slot: &TableCell| {
            slot.only_state().is_some_and(|state| {
                (self.lexicon.is_start(state) && slot.cell.words < 2)
                    || (self.lexicon.is_goal(state) && slot.cell.names > 0)
            })
        };
        let has_headings = filled(row).filter(|slot| slot.cell.names == 0).count() > 1;
        self.is_header(row)
            && has_headings
            && !row.iter().any(|slot| is_of_turn(slot) || is_end(slot))
    }
}
