//! Bringing a table to one row for each turn and one column for each list.

use super::table::{AnswerTable, TableCell};
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;

/// The share of cells with one entry in a list that has a row for each.
const ROW_PER_ENTRY: f64 = 0.75;
/// The share of entries with a number beside them, for that column to hold their numbers.
const NUMBERS: f64 = 0.7;
/// The same for parents. It is higher, since any state may be a neighbour by chance.
const PARENTS: f64 = 0.85;

pub fn tidy(table: &mut AnswerTable, lexicon: &Lexicon) {
    if table.distances.is_none() {
        join_columns(table, lexicon);
        super::halves::join(table);
        for column in (0..table.width()).rev() {
            if table.heading(column).is_empty() && !table.column(column).any(TableCell::is_filled) {
                table.remove_column(column);
            }
        }
    }
    join_rows(table, lexicon);
}

/// A list may have a cell for each entry, under one heading.
fn join_columns(table: &mut AnswerTable, lexicon: &Lexicon) {
    let holds_entries = |column: usize| {
        table.column(column).any(TableCell::has_states)
            && table.column(column).all(|slot| slot.cell.items.len() <= 1)
    };
    let continues = |&column: &usize| {
        let heading = table.heading(column);
        (heading.is_empty() || heading == table.heading(column - 1))
            && holds_entries(column)
            && holds_entries(column - 1)
            && table
                .rows
                .iter()
                .all(|row| !row[column].is_filled() || row[column - 1].is_filled())
    };
    let named = table
        .headings
        .iter()
        .position(|heading| !heading.is_empty());
    let columns: Vec<_> = (named.map_or(usize::MAX, |first| first + 1)..table.headings.len())
        .filter(continues)
        .collect();
    for &column in columns.iter().rev() {
        for row in table.rows.iter_mut().filter(|row| row[column].is_filled()) {
            let entries = std::mem::take(&mut row[column].text);
            let list = &mut row[column - 1];
            list.text.add(", ", &entries);
            if columns.binary_search(&(column - 1)).is_err() {
                *list = TableCell::new(list.text.clone(), lexicon);
            }
        }
        table.remove_column(column);
    }
}

/// A turn may take several rows: its cells wrap, or it has a row for each entry.
fn join_rows(table: &mut AnswerTable, lexicon: &Lexicon) {
    let is_open = |slot: &TableCell| !slot.is_filled() || slot.is_covered;
    let counter = table.counter(lexicon);
    let first_states = (0..table.width())
        .find(|&column| Some(column) != counter && table.column(column).any(TableCell::has_states));
    let popped = first_states.filter(|&column| {
        table.holds_singles(column)
            && (counter.is_none() || table.column(column).skip(1).any(is_open))
    });
    let continues = |above: &Vec<TableCell>, row: &Vec<TableCell>| {
        let is_same = |column: usize| row[column].text == above[column].text;
        match counter.filter(|&counter| !is_open(&row[counter])) {
            _ if row
                .iter()
                .any(|slot| slot.cell.is_partial && !slot.has_states()) =>
            {
                false
            }
            Some(counter) => {
                is_same(counter)
                    && first_states.is_some_and(|column| is_same(column) || is_open(&row[column]))
            }
            None => popped.is_some_and(|popped| is_open(&row[popped])),
        }
    };
    let turns: Vec<_> = table.rows.chunk_by(continues).collect();
    // With no numbers, a last row that pops nothing shows the lists as they end.
    if turns.len() == table.rows.len()
        || (counter.is_none() && turns.iter().rev().skip(1).all(|rows| rows.len() == 1))
    {
        return;
    }
    let groups = groups(table, &[counter, popped], lexicon);
    let row = |rows| {
        groups
            .iter()
            .map(|group| TableCell::new(group.text(rows), lexicon))
            .collect()
    };
    table.rows = turns.into_iter().map(row).collect();
    table.headings = groups
        .iter()
        .filter_map(|group| table.headings.get(group.head).cloned())
        .collect();
    table.distances = table
        .distances
        .and_then(|column| groups.iter().position(|group| group.head == column));
}

/// A column of states with a row for each entry.
pub struct Group {
    pub head: usize,
    /// The columns beside it that give the entries' numbers and parents, each with what opens its cells: ` (g=`.
    details: Vec<(usize, String)>,
}

/// The columns in `alone` are each a group.
pub fn groups(table: &AnswerTable, alone: &[Option<usize>], lexicon: &Lexicon) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let is_free = |column| !alone.contains(&Some(column));
    for column in 0..table.width() {
        let opening = match Column::read(table.heading(column)).role {
            Role::Value(priority) => format!(" ({}=", priority.letter()),
            _ => " (".to_owned(),
        };
        match groups.last_mut() {
            Some(group)
                if is_free(column)
                    && is_free(group.head)
                    && is_detail(table, column, group.head, lexicon) =>
            {
                group.details.push((column, opening))
            }
            _ => groups.push(Group {
                head: column,
                details: Vec::new(),
            }),
        }
    }
    groups
}

/// Whether `column` gives a number or a parent to each entry of the column `head`.
fn is_detail(table: &AnswerTable, column: usize, head: usize, lexicon: &Lexicon) -> bool {
    let pairs = || table.column(head).zip(table.column(column));
    let entries = || pairs().filter(|(entry, _)| entry.has_states() && !entry.is_covered);
    let is_number = |(_, slot): (_, &TableCell)| {
        slot.is_numbers() || (lexicon.numeric && slot.turn(lexicon).is_some())
    };
    let is_parent = |(entry, slot): (&TableCell, &TableCell)| {
        let state = entry.cell.items[0].state;
        slot.cell
            .live()
            .last()
            .is_none_or(|last| last.state == state || lexicon.leads(last.state, state))
    };
    let has_parents = table.column(column).any(TableCell::has_states)
        && pairs().all(|(entry, slot)| entry.has_states() || !slot.has_states());
    mostly(
        entries().map(|(entry, _)| entry.cell.runs().count() == 1),
        ROW_PER_ENTRY,
    ) && (mostly(entries().map(is_number), NUMBERS)
        || (has_parents && mostly(entries().map(is_parent), PARENTS)))
}

impl Group {
    /// What these rows hold, as one cell would.
    pub fn text(&self, rows: &[Vec<TableCell>]) -> Fragment {
        let (mut text, mut last) = (Fragment::default(), None);
        for row in rows.iter().filter(|row| row[self.head].is_filled()) {
            let slot = &row[self.head];
            if last.replace(&slot.text) == Some(&slot.text)
                && (slot.is_covered || self.details.is_empty())
            {
                continue;
            }
            text.add(if slot.has_states() { ", " } else { " " }, &slot.text);
            for (column, opening) in self
                .details
                .iter()
                .filter(|(column, _)| row[*column].is_filled())
            {
                text.push(&row[*column].text.between(opening, ")"));
            }
        }
        text
    }
}
