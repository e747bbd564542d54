//! Tables that stand side by side in one grid.

use super::{CutRows, Cutter, filled};
use crate::answer::atom::words;
use crate::answer::shape::table::counts;
use crate::answer::title;

impl Cutter<'_> {
    /// Tables side by side: an empty column parts them, or headings or a numbering that start again.
    pub(super) fn sides(&self, mut rows: CutRows) -> Vec<CutRows> {
        let width = rows.first().map_or(0, Vec::len);
        let is_used: Vec<_> = (0..width)
            .map(|column| rows.iter().any(|row| row[column].is_filled()))
            .collect();
        let starts_search = |column: usize| {
            let states = rows.iter().flat_map(|row| &row[column].cell.items);
            states.take(8).any(|item| self.lexicon.is_start(item.state))
        };
        let has_start: Vec<_> = (0..width).map(starts_search).collect();
        let header = rows
            .iter()
            .take(8)
            .filter(|row| self.is_header(row))
            .max_by_key(|row| filled(row).count());
        let headings: Vec<_> = header
            .into_iter()
            .flatten()
            .map(|slot| words(&slot.text))
            .collect();
        let is_titled = |column: usize| {
            filled(&rows[0]).count() < width - 1 && title::is_title(&rows[0][column].text)
        };

        let last_start = has_start.iter().rposition(|&has| has);
        let counts_turns = |column: usize| {
            let slots = || rows.iter().map(|row| &row[column]);
            !self.lexicon.has_numbers_for_names()
                && slots()
                    .find_map(|slot| slot.turn(self.lexicon))
                    .is_some_and(|turn| turn <= 1)
                && counts(slots(), self.lexicon)
        };
        let is_counter: Vec<_> = (0..width).map(counts_turns).collect();

        let mut starts: Vec<_> = is_used.iter().position(|&used| used).into_iter().collect();
        for column in starts.first().map_or(width, |first| first + 2)..width.saturating_sub(1) {
            let first = starts[starts.len() - 1];
            let repeats = headings
                .get(first)
                .is_some_and(|heading| !heading.is_empty())
                && headings[first] != headings[first + 1]
                && headings[first..=first + 1] == headings[column..=column + 1];
            let is_seam = !is_used[column - 1]
                || repeats
                || (is_counter[first] && is_counter[column])
                || (is_titled(first) && is_titled(column));
            let has_both =
                || last_start >= Some(column) && has_start[first..column].contains(&true);
            if is_used[column] && is_used[column + 1] && is_seam && has_both() {
                starts.push(column);
            }
        }
        let mut sides: Vec<CutRows> = starts
            .iter()
            .rev()
            .map(|&start| rows.iter_mut().map(|row| row.split_off(start)).collect())
            .collect();
        sides.reverse();
        sides
    }
}
