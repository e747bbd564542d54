//! What a student has taken back by striking it out.

use super::table::TableCell;
use crate::answer::atom::{Atom, AtomKind};
use crate::answer::fragment::Fragment;

/// What is left of a cell.
pub fn left_of(text: &Fragment) -> Fragment {
    if !text.atoms.iter().any(|atom| atom.struck) {
        return text.clone();
    }
    let left = text.atoms.iter().filter(|atom| !atom.struck);
    Fragment::of(left.cloned().collect())
}

/// Whether every word and number of a text is struck out.
pub fn is_whole(text: &Fragment) -> bool {
    let is_gone = |atom: &Atom| atom.struck || matches!(atom.kind, AtomKind::Sign(_));
    text.atoms.iter().any(|atom| atom.struck) && text.atoms.iter().all(is_gone)
}

/// Drops the rows that are struck out from end to end, but for their number.
///
/// A row that is one entry of a list stays: it may only have left the list.
pub fn drop_rows(rows: &mut Vec<Vec<TableCell>>) {
    rows.retain(|row| {
        let has_label = row
            .first()
            .is_some_and(|slot| !slot.has_states() && !is_whole(&slot.text));
        let mut cells = row
            .iter()
            .skip(usize::from(has_label))
            .filter(|slot| slot.text.contains(char::is_alphanumeric));
        let is_struck = cells.clone().count() > 1 && cells.all(|slot| is_whole(&slot.text));
        !is_struck || row.iter().map(|slot| slot.cell.items.len()).sum::<usize>() == 1
    });
}
