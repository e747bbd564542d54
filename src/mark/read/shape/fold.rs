//! Bringing a table to one row for each turn and one column for each list.

use rustc_hash::FxHashSet;

use super::table::{Slot, Table, mostly};
use crate::mark::read::fragment::Fragment;
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::lexicon::Lexicon;

pub fn tidy(table: &mut Table, lexicon: &Lexicon) {
    if table.distances.is_none() {
        join_spilt_columns(table, lexicon);
        super::halves::join(table);
    }
    for column in (0..table.width()).rev() {
        let is_empty =
            table.heading(column).is_empty() && !table.column(column).any(Slot::is_filled);
        if is_empty && table.distances.is_none() {
            table.remove_column(column);
        }
    }

    join_rows(table, lexicon);
}

/// A list with a cell for each entry, under one heading.
fn join_spilt_columns(table: &mut Table, lexicon: &Lexicon) {
    let is_spilt = |column: usize| {
        let heading = table.heading(column);
        let is_unnamed = heading.is_empty() || heading == table.heading(column - 1);
        let follows = |row: &Vec<Slot>| !row[column].is_filled() || row[column - 1].is_filled();
        let is_entry = |slot: &Slot| slot.cell.items.len() <= 1;
        let is_surplus =
            column + 1 == table.width() && !mostly(table.column(column).map(Slot::is_filled), 0.3);
        // The pops stand first, under a label of their own.
        let follows_pops = !table.heading(column - 1).is_empty()
            && (0..column - 1).all(|other| !table.column(other).any(Slot::has_states))
            && table.rows.len() > 2
            && table
                .column(column - 1)
                .all(|slot| slot.cell.items.iter().all(|item| item.numbers.is_empty()))
            && table
                .column(column)
                .any(|slot| slot.cell.items.iter().any(|item| !item.numbers.is_empty()));
        is_unnamed
            && !follows_pops
            && table.headings[..column]
                .iter()
                .any(|heading| !heading.is_empty())
            && table.rows.iter().all(follows)
            && table.column(column - 1).any(Slot::has_states)
            && table.column(column).any(Slot::has_states)
            && (is_surplus
                || (table.column(column).all(is_entry) && table.column(column - 1).all(is_entry)))
    };
    let spilt: Vec<_> = (1..table.headings.len())
        .filter(|&column| is_spilt(column))
        .collect();
    for &column in spilt.iter().rev() {
        for row in table.rows.iter_mut().filter(|row| row[column].is_filled()) {
            let entry = row[column].text.clone();
            row[column - 1].text.add(", ", &entry);
        }
        table.remove_column(column);
    }
    if !spilt.is_empty() {
        table.rows.iter_mut().flatten().for_each(|slot| {
            *slot = Slot {
                is_covered: slot.is_covered,
                ..Slot::new(slot.text.clone(), lexicon)
            }
        });
    }
}

/// A turn may take several rows: its cells wrap, or it has a row for each entry.
fn join_rows(table: &mut Table, lexicon: &Lexicon) {
    let counter = table.counter(lexicon);
    let first_states = (0..table.width())
        .find(|&column| Some(column) != counter && table.column(column).any(Slot::has_states));
    let is_sparse = |column: usize| {
        table
            .column(column)
            .skip(1)
            .any(|slot| !slot.is_filled() || slot.is_covered)
    };
    let popped = first_states
        .filter(|&column| table.holds_singles(column) && (counter.is_none() || is_sparse(column)));
    let continues = |above: &Vec<Slot>, row: &Vec<Slot>| {
        let is_open = |column: usize| !row[column].is_filled() || row[column].is_covered;
        let is_same = |column: usize| row[column].text == above[column].text;
        let is_dots = row
            .iter()
            .any(|slot| slot.cell.is_partial && !slot.has_states());
        match (counter, popped) {
            _ if is_dots => false,
            (Some(counter), _) if !is_open(counter) => {
                is_same(counter)
                    && first_states.is_some_and(|column| is_same(column) || is_open(column))
            }
            (Some(counter), Some(popped)) => is_open(counter) && is_open(popped),
            (Some(_), None) => {
                row.iter()
                    .filter(|slot| slot.is_filled() && !slot.is_covered)
                    .count()
                    < table.width() - 1
                    || first_states.is_some_and(|column| table.holds_singles(column))
                        && table
                            .rows
                            .iter()
                            .filter(|row| {
                                counter.is_some_and(|counter| {
                                    !row[counter].is_filled() || row[counter].is_covered
                                })
                            })
                            .take(3)
                            .count()
                            > 2
            }
            (None, Some(popped)) => is_open(popped),
            (None, None) => false,
        }
    };
    let turns: Vec<_> = table.rows.chunk_by(continues).collect();
    // With no numbers, a last row that pops nothing shows the lists as they end.
    let only_last = counter.is_none() && turns.iter().rev().skip(1).all(|rows| rows.len() == 1);
    if turns.len() == table.rows.len() || only_last {
        return;
    }
    let groups = groups(table, &[counter, popped], lexicon);
    let rows = turns
        .iter()
        .map(|rows| {
            groups
                .iter()
                .map(|group| Slot::new(group.text(rows), lexicon))
                .collect()
        })
        .collect();
    if !table.headings.is_empty() {
        table.headings = groups
            .iter()
            .map(|group| table.headings[group.head].clone())
            .collect();
    }
    table.distances = table
        .distances
        .and_then(|column| groups.iter().position(|group| group.head == column));
    table.rows = rows;
}

/// A column of states with a row for each entry, and the columns beside it that say more of them.
pub struct Group {
    pub head: usize,
    /// Each with what is written before its cells: `g=`.
    annexes: Vec<(usize, String)>,
}

pub fn groups(table: &Table, alone: &[Option<usize>], lexicon: &Lexicon) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for column in 0..table.width() {
        let role = Column::read(table.heading(column)).role;
        let is_annex = |head: usize| {
            let rows = || {
                table
                    .rows
                    .iter()
                    .filter(|row| row[head].has_states() && !row[head].is_covered)
            };
            let is_number = |row: &Vec<Slot>| {
                row[column].is_numbers()
                    || (lexicon.numeric
                        && role != Role::Frontier
                        && row[column].turn(lexicon).is_some())
            };
            let is_parent = |row: &Vec<Slot>| {
                let (state, others) = (row[head].cell.items[0].state, row[column].cell.states());
                match others[..] {
                    [] => {
                        row[column].is_filled()
                            || lexicon.is_start(state)
                            || row[column - 1].finite_number().is_none()
                    }
                    [parent] => lexicon.leads(parent, state) || parent == state,
                    _ => {
                        others.ends_with(&[state]) || lexicon.leads(others[others.len() - 1], state)
                    }
                }
            };
            let has_parents = table.column(column).any(Slot::has_states)
                && table
                    .rows
                    .iter()
                    .all(|row| row[head].has_states() || !row[column].has_states());
            !alone.contains(&Some(head))
                && mostly(rows().map(|row| row[head].cell.runs().count() == 1), 0.75)
                && (mostly(rows().map(is_number), 0.7)
                    || (has_parents && mostly(rows().map(is_parent), 0.85)))
        };
        match groups.last_mut() {
            Some(group) if !alone.contains(&Some(column)) && is_annex(group.head) => {
                let label = if let Role::Value(priority) = role {
                    format!("{}=", priority.letter())
                } else {
                    String::new()
                };
                group.annexes.push((column, label));
            }
            _ => groups.push(Group {
                head: column,
                annexes: Vec::new(),
            }),
        }
    }
    groups
}

impl Group {
    /// What these rows hold, as one cell would.
    pub fn text(&self, rows: &[Vec<Slot>]) -> Fragment {
        let (mut text, mut last) = (Fragment::default(), None::<&Slot>);
        for (index, row) in rows.iter().enumerate() {
            let slot = &row[self.head];
            if !slot.is_filled()
                || (index > 0
                    && (slot.is_covered
                        || (self.annexes.is_empty()
                            && last.is_some_and(|last| last.text == slot.text))))
            {
                continue;
            }
            if last.is_some_and(|last| is_redone(last, slot)) {
                text = Fragment::default();
            }
            let is_wrapped = !slot.text.starts_with(char::is_alphabetic) && !slot.has_states()
                || text.ends_with([',', ';', '-', '–', '→'])
                || slot.text.starts_with(char::is_numeric) && text.ends_with(char::is_alphabetic);
            text.add(if is_wrapped { " " } else { ", " }, &slot.text);
            for (column, label) in self
                .annexes
                .iter()
                .filter(|(column, _)| row[*column].is_filled())
            {
                text.push(&row[*column].text.between(&format!(" ({label}"), ")"));
            }
            last = Some(slot);
        }
        text
    }
}

/// Whether a list is written again, with more in it.
fn is_redone(before: &Slot, after: &Slot) -> bool {
    let states: FxHashSet<_> = after.cell.items.iter().map(|item| item.state).collect();
    after.cell.items.len() > 1
        && before
            .cell
            .items
            .iter()
            .all(|item| states.contains(&item.state))
}
