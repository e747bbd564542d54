//! Tables in which each row is a whole round: a bound, perhaps a count, and an order from the start.

use super::cell::{Cell, Head};
use super::fragment::Fragment;
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::shape::table::{AnswerTable, TableCell};
use super::token::NumberStyle;
use super::{Unreadable, header};
use crate::answer::rate::mostly;

/// The share of rounds whose order must open with the start, as every right one does.
const FROM_THE_START: f64 = 0.9;
/// The share of finite numbers in a column of bounds or of counts.
const NUMBERS: f64 = 0.6;
/// The share of counts that must be right for a column with no heading to be the count.
const RIGHT_COUNTS: f64 = 0.7;

/// The columns of a table of rounds, if its headings name a bound and it has no frontier.
pub fn plainly(table: &AnswerTable, lexicon: &Lexicon) -> Option<Vec<Column>> {
    let columns = by_headings(table, lexicon)?;
    let has_frontier = columns.iter().any(|column| column.role == Role::Frontier);
    let order = columns
        .iter()
        .position(|column| column.role == Role::Order)?;
    (!has_frontier && starts_afresh(table, order, lexicon)).then_some(columns)
}

pub fn columns(table: &AnswerTable, lexicon: &Lexicon) -> Option<Vec<Column>> {
    by_headings(table, lexicon).or_else(|| by_content(table, lexicon))
}

fn lists(table: &AnswerTable, column: usize) -> impl Iterator<Item = &TableCell> {
    table.column(column).filter(|slot| slot.has_states())
}

fn starts_afresh(table: &AnswerTable, column: usize, lexicon: &Lexicon) -> bool {
    let starts = |slot: &TableCell| lexicon.is_start(slot.cell.items[0].state);
    // A row that has nothing else goes on with the one above.
    let opens_round = |row: &&Vec<TableCell>| {
        row[column].has_states()
            && (column == 0
                || row[..column].iter().any(TableCell::is_filled)
                || starts(&row[column]))
    };
    let rounds = table.rows.iter().filter(opens_round);
    rounds.clone().count() > 1 && mostly(rounds.map(|row| starts(&row[column])), FROM_THE_START)
}

fn by_headings(table: &AnswerTable, lexicon: &Lexicon) -> Option<Vec<Column>> {
    let alone = || {
        table
            .headings
            .iter()
            .map(|heading| Column::read(heading))
            .collect()
    };
    let mut columns: Vec<_> = header::columns(&table.headings).unwrap_or_else(alone);
    let find = |role| columns.iter().position(|column| column.role == role);
    let (bound, named) = (find(Role::Bound)?, find(Role::Order));
    // "Nodes" may head the order, its length, or what was cut off. The cells tell which.
    let is_order = |&column: &usize| column != bound && starts_afresh(table, column, lexicon);
    let mut all = 0..columns.len().min(table.width());
    let order = named
        .filter(is_order)
        .or_else(|| all.find(is_order))
        .or(named)?;
    if let Some(named) = named {
        let is_count = lists(table, named).next().is_none();
        columns[named].role = if is_count {
            Column::read(&columns[named].heading).role
        } else {
            Role::Other
        };
    }
    columns[order].role = Role::Order;
    (!table.holds_singles(order) || table.rows.len() < 3).then_some(columns)
}

fn by_content(table: &AnswerTable, lexicon: &Lexicon) -> Option<Vec<Column>> {
    let with_states: Vec<_> = (0..table.width())
        .filter(|&column| lists(table, column).count() > 1)
        .collect();
    let [order] = with_states[..] else {
        return None;
    };
    if !starts_afresh(table, order, lexicon) || is_of_paths(table, order, lexicon) {
        return None;
    }
    let has_numbers = |&column: &usize| {
        let numbers = table.column(column).map(TableCell::finite_number);
        mostly(numbers.map(|number| number.is_some()), NUMBERS)
    };
    let numbers: Vec<_> = (0..table.width()).filter(has_numbers).collect();
    let is_count = |&column: &usize| counts_entries(table, column, order, lexicon);
    let is_next_bound =
        |&column: &usize| numbers.iter().any(|&bound| announces(table, column, bound));
    let count = numbers.iter().copied().rfind(is_count);
    let bound = *numbers
        .iter()
        .rfind(|column| !is_count(column) && !is_next_bound(column))?;
    let role = |column: usize| match column {
        _ if column == order => Role::Order,
        _ if Some(column) == count => Role::Count,
        _ if column == bound => Role::Bound,
        _ => Role::Other,
    };
    Some(
        (0..table.width())
            .map(|column| Column::new(table.heading(column), role(column)))
            .collect(),
    )
}

/// Whether `column` gives the length of each list in the column `order`.
fn counts_entries(table: &AnswerTable, column: usize, order: usize, lexicon: &Lexicon) -> bool {
    let counts = |row: &Vec<TableCell>| {
        row[column].turn(lexicon) == Some(row[order].cell.items.len() as u64)
    };
    mostly(table.rows.iter().map(counts), RIGHT_COUNTS)
}

/// Whether `column` gives what the column `bound`, on its left, holds in the next row.
fn announces(table: &AnswerTable, column: usize, bound: usize) -> bool {
    let mut pairs = table.rows.windows(2);
    bound < column && pairs.all(|rows| rows[0][column].text == rows[1][bound].text)
}

/// In a column of paths, each is at most one longer than the longest before it.
fn is_of_paths(table: &AnswerTable, column: usize, lexicon: &Lexicon) -> bool {
    let mut longest = 1;
    lists(table, column).all(|slot| {
        let path = slot.cell.states();
        let fits = path.len() <= longest + 1 && lexicon.is_path(&path);
        longest = longest.max(path.len());
        fits
    })
}

/// The order of one round, whose nodes may each be written as its path: `S, S-A, S-A-C, S-B`.
pub fn order(text: &Fragment, lexicon: &Lexicon) -> Result<Cell, Unreadable> {
    let cell = Cell::read(text, lexicon, NumberStyle::Bare)?;
    let are_paths =
        cell.runs().count() > 1 && cell.runs().all(|run| lexicon.is_start(run[0].state));
    Ok(if are_paths {
        cell.nodes(Head::Last)
    } else {
        cell
    })
}
