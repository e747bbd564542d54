//! Tables that stand side by side in one grid.

use super::{CutRows, Cutter, filled};
use crate::answer::atom::words;
use crate::answer::shape::table::{TableCell, counts};
use crate::answer::title;

/// A header is looked for in this number of rows, and the start in as many entries of a column.
const TOP: usize = 8;

/// What tells whether a table starts at a column.
struct Outline {
    is_used: bool,
    has_start: bool,
    counts_turns: bool,
    is_titled: bool,
    heading: Vec<String>,
}

impl Cutter<'_> {
    /// Splits a grid into the tables that stand side by side in it, from left to right.
    pub(super) fn sides(&self, mut rows: CutRows) -> Vec<CutRows> {
        let columns = self.outlines(&rows);
        let Some(mut first) = columns.iter().position(|column| column.is_used) else {
            return Vec::new();
        };
        let last_start = columns.iter().rposition(|column| column.has_start);
        let mut starts = vec![first];
        for next in starts[0] + 2..columns.len() - 1 {
            // Each side must hold a search of its own.
            if is_seam(&columns, first, next)
                && last_start >= Some(next)
                && columns[first..next].iter().any(|column| column.has_start)
            {
                starts.push(next);
                first = next;
            }
        }
        let split = |&start: &usize| rows.iter_mut().map(|row| row.split_off(start)).collect();
        let mut sides: Vec<CutRows> = starts.iter().rev().map(split).collect();
        sides.reverse();
        sides
    }

    fn outlines(&self, rows: &CutRows) -> Vec<Outline> {
        let Some(top) = rows.first() else {
            return Vec::new();
        };
        let headers = rows
            .iter()
            .take(TOP)
            .filter(|row| self.is_later_header(row));
        let header = headers.max_by_key(|row| filled(row).count());
        let may_hold_titles = filled(top).count() + 1 < top.len();
        let outline = |column: usize| {
            let mut cells = rows.iter().map(|row| &row[column]);
            let mut entries = cells.clone().flat_map(|slot| &slot.cell.items).take(TOP);
            Outline {
                has_start: entries.any(|item| self.lexicon.is_start(item.state)),
                counts_turns: self.counts_turns(cells.clone()),
                is_used: cells.any(TableCell::is_filled),
                is_titled: may_hold_titles && title::is_title(&top[column].text),
                heading: header.map_or_else(Vec::new, |row| words(&row[column].text)),
            }
        };
        (0..top.len()).map(outline).collect()
    }

    /// Whether these cells count up from 0 or 1, and cannot be states.
    fn counts_turns<'a>(&self, cells: impl Iterator<Item = &'a TableCell> + Clone) -> bool {
        let first = cells.clone().find_map(|slot| slot.turn(self.lexicon));
        !self.lexicon.has_numbers_for_names()
            && first.is_some_and(|turn| turn <= 1)
            && counts(cells, self.lexicon)
    }
}

/// Whether a table may start at the column `next`, after the one that starts at `first`: an empty
/// column comes between, or the headings, the numbering or the title start again.
fn is_seam(columns: &[Outline], first: usize, next: usize) -> bool {
    let [left, second, right, after] = [first, first + 1, next, next + 1].map(|at| &columns[at]);
    let repeats_headings = !left.heading.is_empty()
        && left.heading != second.heading
        && (&left.heading, &second.heading) == (&right.heading, &after.heading);
    // Under a heading of its own, a column that counts up may give depths.
    let counts_again = left.counts_turns
        && right.counts_turns
        && (right.heading.is_empty() || right.heading == left.heading);
    let starts_again = repeats_headings || counts_again || (left.is_titled && right.is_titled);
    right.is_used && after.is_used && (!columns[next - 1].is_used || starts_again)
}
