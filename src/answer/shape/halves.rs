//! A turn that takes two rows: one in which a state leaves the frontier, and one in which its children enter.

use rustc_hash::FxHashMap;

use super::table::{AnswerTable, TableCell};
use crate::answer::rate::mostly;

/// The share of pops at which a column must shrink to be the frontier. The others are slips.
const SHRINKING: f64 = 0.8;

/// Brings each second row up beside the first. What both rows fill gets a column of its own.
pub fn join(table: &mut AnswerTable) {
    let Some((action, is_second)) =
        (0..table.width()).find_map(|column| Some((column, second_halves(table, column)?)))
    else {
        return;
    };
    let mut rows: Vec<Vec<TableCell>> = Vec::new();
    for (row, is_second) in std::mem::take(&mut table.rows).into_iter().zip(is_second) {
        let Some(first) = rows.last_mut().filter(|_| is_second) else {
            rows.push(row);
            continue;
        };
        for (column, mut slot) in row.into_iter().enumerate() {
            if column != action && slot.has_states() {
                std::mem::swap(&mut first[column], &mut slot);
            }
            first.push(if slot.has_states() {
                slot
            } else {
                TableCell::blank()
            });
        }
    }
    table.rows = rows;
    table.pad();
}

/// Which rows are second halves, if this column says in the same words at each turn that a state leaves.
fn second_halves(table: &AnswerTable, column: usize) -> Option<Vec<bool>> {
    let verb = |slot: &TableCell| {
        let tokens = &slot.cell.tokens;
        let words = tokens.indices().take_while(|&index| tokens.is_word(index));
        Vec::from_iter(words.map(|index| tokens.atom(index).folded.clone()))
    };
    let verbs: Vec<_> = table.column(column).map(verb).collect();
    let mut uses: FxHashMap<_, usize> = FxHashMap::default();
    verbs
        .iter()
        .filter(|verb| !verb.is_empty())
        .for_each(|verb| *uses.entry(verb).or_default() += 1);
    // A search ends with a pop.
    let pop = verbs.iter().max_by_key(|verb| uses.get(verb))?;
    let is_second: Vec<_> = (0..verbs.len())
        .map(|row| row > 0 && verbs[row - 1] == *pop && verbs[row] != *pop)
        .collect();
    // The frontier shrinks at each first half.
    let is_frontier = |other: usize| {
        let size = |row: usize| table.rows[row][other].cell.items.len();
        let pops = (1..verbs.len()).filter(|&row| verbs[row] == *pop);
        other != column && mostly(pops.map(|row| size(row) < size(row - 1)), SHRINKING)
    };
    let has_halves = !pop.is_empty() && is_second.iter().filter(|&&is| is).count() > 1;
    let names_pops =
        (0..verbs.len()).all(|row| verbs[row] != *pop || table.rows[row][column].has_states());
    (has_halves && names_pops && (0..table.width()).any(is_frontier)).then_some(is_second)
}
