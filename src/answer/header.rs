//! A row of headings, whose columns tell each other's part.

use super::facts;
use super::heading::{Column, Role};

/// The columns of a table, if `cells` is the header of one.
pub fn columns(cells: &[impl std::ops::Deref<Target = str>]) -> Option<Vec<Column>> {
    // Rows that start with a number are the most common by far, and never a header.
    if cells.len() < 2 || cells[0].starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let mut columns: Vec<_> = cells.iter().map(|cell| Column::read(cell)).collect();
    if let Some(columns) = facts::recognise(&columns) {
        return Some(columns);
    }
    let find = |columns: &[Column], role| columns.iter().position(|column| column.role == role);
    let has_lists = find(&columns, Role::Frontier)
        .or(find(&columns, Role::Successors))
        .is_some();
    let depth = columns
        .iter()
        .position(|column| column.has("profondeur depth"));
    if !has_lists && let Some(bound) = find(&columns, Role::Bound).or(depth) {
        columns[bound].role = Role::Bound;
        let lists_states = |column: &Column| {
            matches!(
                column.role,
                Role::Order | Role::Expanded | Role::Visited | Role::Popped | Role::Count
            )
        };
        let order = find(&columns, Role::Order).or(columns.iter().rposition(lists_states))?;
        columns[order].role = Role::Order;
        return Some(columns);
    }
    let has = |role| find(&columns, role).is_some();
    let is_of_turns = (has(Role::Frontier)
        && (has(Role::Popped) || has(Role::Turn) || has(Role::Expanded)))
        || (has(Role::Popped) && (has(Role::Turn) || has(Role::Reached)));
    is_of_turns.then_some(columns)
}
