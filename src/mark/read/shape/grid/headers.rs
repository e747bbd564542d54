//! Which rows of a grid are headings.

use super::{Cutter, filled};
use crate::mark::read::atom::words;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::shape::table::{Slot, mostly};

impl Cutter<'_> {
    /// Mostly words, and no number of a turn.
    pub(super) fn is_header(&self, row: &[Slot]) -> bool {
        let is_heading = |slot: &Slot| {
            let is_letter = slot.cell.names == 0
                && slot.has_states()
                && slot.text.len() == 1
                && "ghfn".contains(slot.text.as_str());
            slot.is_wordy()
                || is_letter
                || slot.cell.words > 2 * slot.cell.names.max(1)
                || matches!(slot.text.as_str(), "#" | "№")
        };
        let is_all_words = filled(row).all(|slot| slot.is_wordy() && !slot.has_states());
        let is_numbered = !is_all_words
            && filled(row)
                .next()
                .is_some_and(|first| first.turn(self.lexicon).is_some());
        !is_numbered
            && filled(row).count() > 1
            && row.iter().any(|slot| slot.cell.words > 0)
            && mostly(filled(row).map(is_heading), 0.5)
    }

    pub(super) fn is_later_header(&self, row: &[Slot], next: Option<&Vec<Slot>>) -> bool {
        // `M | empty` is a turn. A letter that is a state heads a column only if a search starts under it.
        let opens_table = next.is_some_and(|next| {
            next.iter().any(|slot| {
                slot.only_state()
                    .is_some_and(|state| self.lexicon.is_start(state))
            })
        });
        let is_entry = |slot: &Slot| {
            slot.cell.names > 0 && slot.cell.words == 0 && (slot.text.len() > 1 || !opens_table)
        };
        let has_start = row.iter().any(|slot| {
            slot.cell.words < 2
                && slot
                    .only_state()
                    .is_some_and(|state| self.lexicon.is_start(state))
        });
        let is_goal_row = row.iter().any(|slot| {
            slot.only_state()
                .is_some_and(|state| self.lexicon.is_goal(state))
                && slot.cell.names > 0
        });
        self.is_header(row)
            && !has_start
            && !is_goal_row
            && !row
                .iter()
                .any(|slot| is_entry(slot) || (slot.is_numbers() && slot.cell.words == 0))
    }

    /// A heading may be a letter that is also a state, as in `n | O | F`.
    pub(super) fn is_first_header(&self, row: &[Slot], next: Option<&Vec<Slot>>) -> bool {
        let has_start = |row: &[Slot]| {
            row.iter()
                .flat_map(|slot| &slot.cell.items)
                .any(|item| self.lexicon.is_start(item.state))
        };
        let is_like = |next: &Vec<Slot>| {
            row.iter()
                .zip(next)
                .filter(|(slot, _)| slot.is_filled())
                .all(|(slot, below)| {
                    let first_word = |slot: &Slot| words(&slot.text).into_iter().next();
                    slot.cell.words > 0 && first_word(slot) == first_word(below)
                })
        };
        let is_short = |slot: &Slot| {
            slot.cell.items.len() <= 1 && !slot.text.contains(|sign: char| sign.is_ascii_digit())
        };
        let is_opening = row.iter().any(|slot| {
            slot.cell.items.first().is_some_and(|item| {
                self.lexicon.is_start(item.state)
                    && slot.cell.words == 0
                    && (slot.text.len() > 1
                        || row.iter().any(|other| {
                            other.is_filled() && other.cell.words + other.cell.items.len() == 0
                        }))
            })
        });
        if next.is_some_and(is_like) || is_opening {
            return false;
        }
        self.is_header(row)
            || (filled(row).count() > 1
                && filled(row).all(is_short)
                && !has_start(row)
                && next.is_some_and(|next| has_start(next))
                && row
                    .iter()
                    .any(|slot| slot.cell.words > 0 || slot.has_states()))
    }
}

/// In a header of two rows, the lower heading is the column's own.
pub(super) fn add_headings(headings: &mut Vec<Fragment>, row: &[Slot]) {
    headings.resize(row.len(), Fragment::default());
    for (heading, slot) in headings
        .iter_mut()
        .zip(row)
        .filter(|(_, slot)| slot.is_filled() && !slot.is_covered)
    {
        let text = &slot.text;
        let goes_on = text.starts_with(['(', '['])
            || (text.len() > 1 && text.starts_with(char::is_lowercase));
        if !goes_on {
            *heading = Fragment::default();
        }
        heading.add(" ", text);
    }
}
