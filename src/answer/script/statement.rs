//! The tables that a student copies from the statement, which are no work.

use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;
use crate::answer::shape::table::{AnswerTable, TableCell};
use crate::problem::Space;

/// The number of rows that are looked at.
const SAMPLE: usize = 40;
/// The share of rows that must give a state with its h. The others are slips in copying.
const NEARLY_ALL: f64 = 0.9;

/// Whether it only copies the values of h from the statement.
pub(super) fn is_of_heuristic(table: &AnswerTable, lexicon: &Lexicon) -> bool {
    let pair = |row: &Vec<TableCell>| {
        let text = Fragment::join(row.iter().map(|slot| &slot.text), " ");
        match &TableCell::new(text, lexicon).cell.items[..] {
            [item] if item.numbers.all().eq([lexicon.h(item.state)]) => Some(item.state),
            _ => None,
        }
    };
    let is_narrow =
        table.rows.len() > 2 && table.rows[0].iter().filter(|slot| slot.is_filled()).count() <= 2;
    let are_pairs = table
        .rows
        .iter()
        .take(SAMPLE)
        .map(|row| pair(row).is_some());
    if !is_narrow || !mostly(are_pairs, NEARLY_ALL) {
        return false;
    }
    // Greedy search may list its pops with their h.
    let lists_all = lexicon.world.states().nth(table.rows.len() + 1).is_none();
    lists_all || pair(&table.rows[0]).is_some_and(|first| !lexicon.is_start(first))
}

/// Whether each row is a road of the map with its cost, and several leave one state.
pub(super) fn is_of_roads(table: &AnswerTable, lexicon: &Lexicon) -> bool {
    let road = |row: &Vec<TableCell>| {
        let [from, to, cost] = &row[..] else {
            return None;
        };
        let from = from.only_state()?;
        (lexicon.world.cost(from, to.only_state()?)? == cost.finite_number()?).then_some(from)
    };
    let origins: Option<Vec<_>> = table.rows.iter().map(road).collect();
    origins.is_some_and(|origins| {
        origins.len() > 3 && origins.windows(2).any(|pair| pair[0] == pair[1])
    })
}
