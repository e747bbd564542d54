//! From the chosen columns to rows as the lecture lays them out.

use std::sync::Arc;

use super::frontier::ListDirection;
use super::others::History;
use super::pops::{PopSource, Pops};
use super::{Columns, LastColumn, Layout, ListFit, MainColumns, numbers};
use crate::answer::cell::Cell;
use crate::answer::doubt::Cause;
use crate::answer::fragment::Fragment;
use crate::answer::guess::{Guess, Guesses};
use crate::answer::heading::Role;
use crate::answer::lexicon::Lexicon;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::shape::table::AnswerTable;
use crate::engine::rules::Memory;

/// `kept` are the rows of `table` that the columns were read from.
pub fn assemble(
    table: &AnswerTable,
    kept: &[usize],
    columns: &Columns,
    mut chosen: MainColumns,
    mut guesses: Guesses,
) -> Layout {
    let lexicon = columns.lexicon;
    let headers = columns.all.iter().map(|column| &column.header);
    let mut layout = Layout {
        has_popped_column: chosen.pops.source != PopSource::Inferred,
        columns: headers
            .map(|header| header.with_role(Role::Other))
            .collect(),
        restart: restart(&chosen.pops, lexicon).map(|row| kept[row]),
        remarks: remarks(columns, &chosen),
        ..Layout::default()
    };
    if let Some(frontier) = &chosen.frontier {
        layout.direction = ListDirection::of(frontier, &chosen.pops, &mut guesses);
        let has_numbers = frontier
            .list
            .items()
            .any(|own| !own.numbers.bare.is_empty());
        layout.has_depths = has_numbers && guesses.takes(Guess::Depths);
        layout.frontier = Some(frontier.list.header.with_role(Role::Frontier));
    } else if !are_plainly_turns(columns, &chosen.pops) {
        layout.doubts.push(Cause::PerhapsOrder);
    }
    for (index, role) in [
        (columns.counter, Role::Turn),
        (chosen.pops.column(), Role::Popped),
        (chosen.frontier_index(), Role::Frontier),
    ] {
        if let Some(index) = index {
            layout.columns[index].role = role;
        }
    }
    let mut others = Vec::from_iter(0..columns.all.len());
    others.retain(|&index| layout.columns[index].role == Role::Other);
    let mut lists = others.clone();
    lists.retain(|&index| {
        Some(index) == columns.distances
            || !numbers::join(&columns.all[index], &mut chosen, lexicon)
    });
    layout.place_lists(&lists, columns, &mut chosen, &mut guesses);
    layout.rows = rows(table, kept, columns, &chosen, &others);
    layout.keep_turns(lexicon);
    layout.add_implied_turns(&chosen, lexicon);
    numbers::sort_out(&mut layout, lexicon);
    numbers::drop_false_parents(&mut layout, lexicon);
    Layout { guesses, ..layout }
}

/// Whether pops with no frontier are known to be turns, and no path.
fn are_plainly_turns(columns: &Columns, pops: &Pops) -> bool {
    let lexicon = columns.lexicon;
    let order: Vec<_> = pops.turns().map(|(_, state)| state).collect();
    let is_search =
        lexicon.ends_at_goal(&order) && pops.opens_with_start(lexicon) && !lexicon.is_path(&order);
    is_search || columns.counter.is_some() || columns.is_headed(pops)
}

/// One for turn 0, and one for each row that is kept.
fn rows(
    table: &AnswerTable,
    kept: &[usize],
    columns: &Columns,
    chosen: &MainColumns,
    others: &[usize],
) -> Vec<Row> {
    let others = others.iter().map(|&index| &columns.all[index]);
    let others: Vec<_> = others
        .map(|column| (Arc::new(column.header.clone()), column))
        .collect();
    let frontier = |turn| chosen.frontier.as_ref()?.at(turn).cloned();
    let row = |row: usize| {
        let slots = &table.rows[kept[row]];
        let own = slots.iter().filter(|slot| !slot.is_covered);
        Row {
            label: columns
                .counter
                .and_then(|counter| slots[counter].turn(columns.lexicon)),
            first: own.filter_map(|slot| slot.text.ids().next()).min(),
            follows_gap: row > 0 && kept[row] > kept[row - 1] + 1,
            popped: Some(chosen.pops.cells[row].clone()),
            frontier: frontier(row + 1),
            last: None,
            others: others
                .iter()
                .map(|(header, column)| (Arc::clone(header), column.cells[row].cell.clone()))
                .collect(),
        }
    };
    let opening = Row {
        frontier: frontier(0),
        ..Row::default()
    };
    [opening]
        .into_iter()
        .chain((0..kept.len()).map(row))
        .collect()
}

impl Layout {
    /// Finds among `lists` those that could be the last column, and the one that gives the pops their parents.
    fn place_lists(
        &mut self,
        lists: &[usize],
        columns: &Columns,
        chosen: &mut MainColumns,
        guesses: &mut Guesses,
    ) {
        let history = History::new(chosen, columns.lexicon);
        let derived = chosen
            .frontier
            .as_ref()
            .filter(|frontier| frontier.index.is_none());
        let (mut parents, mut lasts): (&[WrittenCell], _) = (&[], Vec::new());
        for &index in lists {
            let column = &columns.all[index];

            if let Some(frontier) = derived.filter(|_| Some(index) == columns.distances) {
                // Its numbers are the frontier's, and are judged there.
                let states = column.without_numbers();
                self.last_columns.push(LastColumn::new(
                    &states,
                    vec![Memory::Reached],
                    frontier.timing,
                ));
            } else if history.gives_parents(column) {
                parents = &column.cells;
            } else if let Some(last) =
                history.last_column(column.paths.as_deref().unwrap_or(column))
            {
                lasts.push((index, last));
            }
        }
        // Beside a whole list, a column of new states only gives the children.
        let is_whole =
            |last: &LastColumn| last.fit != ListFit::OfGains && last.memories != [Memory::Path];
        if lasts.iter().any(|(_, last)| is_whole(last)) {
            lasts.retain(|(_, last)| last.fit != ListFit::OfGains);
        }
        let has_choice = lasts.len() + self.last_columns.len() > 1;
        for (index, last) in lasts {
            let is_guess = has_choice && last.fit != ListFit::Exact;
            if !(is_guess && guesses.takes(Guess::NotLast(index))) {
                self.columns[index].role = last.column.role;
                self.last_columns.push(last);
            }
        }
        for (pop, parent) in chosen.pops.cells.iter_mut().zip(parents) {
            if let [item] = &mut pop.cell.items[..] {
                item.parent = item.parent.or(parent.item().map(|parent| parent.state));
            }
        }
    }
}

/// The row at which the start leaves again after a goal has, and a search follows.
fn restart(pops: &Pops, lexicon: &Lexicon) -> Option<usize> {
    let turns: Vec<_> = pops.turns().collect();
    let mut runs = turns.windows(4);
    let run = runs.find(|run| lexicon.is_goal(run[0].1) && lexicon.is_start(run[1].1))?;
    Some(run[0].0)
}

/// The cells that may state the result, from the row of the last pop.
fn remarks(columns: &Columns, chosen: &MainColumns) -> Vec<Fragment> {
    let Some((last, _)) = chosen.pops.turns().last() else {
        return Vec::new();
    };
    let mut remarks = Vec::new();
    for (index, column) in columns.all.iter().enumerate() {
        let (is_wordy, is_frontier) = (column.is_wordy(), Some(index) == chosen.frontier_index());
        let is_of_remarks = is_wordy && !is_frontier && !column.only_grows();
        for WrittenCell { cell, text } in &column.cells[last - 1..] {
            let is_pop = cell.items.len() == 1 && *text == chosen.pops.cells[last - 1].text;
            let is_remark =
                (is_of_remarks && !is_pop) || (!is_wordy && has_whole_path(cell, columns.lexicon));
            if cell.words > 0 && is_remark {
                remarks.push(Fragment::of(cell.tokens.atoms.to_vec()));
            }
        }
    }
    remarks
}

fn has_whole_path(cell: &Cell, lexicon: &Lexicon) -> bool {
    let states = cell.states();
    let start = states.iter().position(|&state| lexicon.is_start(state));
    start.is_some_and(|start| states.len() > start + 2) && lexicon.ends_at_goal(&states)
}
