//! The blank rows of a table to fill in. Their number must not tell how long the search is.

use crate::document::{Table, Text};
use crate::problem::{Problem, World};

/// On a larger map, a row for each state would be mostly waste.
const MOST_STATES: usize = 30;

/// More than `needed`. On a small map it is the same for all the searches that pop no state twice.
pub fn rows(needed: usize, problem: &Problem) -> usize {
    let mut rows = match &*problem.space {
        World::Graph(graph) if graph.vertices().len() <= MOST_STATES => graph.vertices().len() + 2,
        _ => 10,
    };
    while rows <= needed {
        rows += rows.div_ceil(2);
    }
    rows
}

/// The same for a climb, which seldom moves more queens than there are.
pub fn steps(needed: usize, queens: usize) -> usize {
    (needed + 1).next_multiple_of(queens.max(4))
}

/// Adds empty rows until `rows` come after the model of turn 0. They are numbered if there is such
/// a model.
pub fn pad(table: &mut Table, rows: usize) {
    let is_numbered = table
        .rows
        .first()
        .is_some_and(|first| first[0].to_string() == "0");
    while table.rows.len() < rows + usize::from(is_numbered) {
        let mut row = vec![Text::default(); table.header.len()];
        if is_numbered {
            row[0] = table.rows.len().into();
        }
        table.rows.push(row);
    }
}
