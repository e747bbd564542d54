//! Dijkstra's table, with a column for each vertex, or a row for each.
//!
//! It becomes a table with one column of all the distances so far.

use rustc_hash::FxHashSet;

use super::table::{AnswerTable, TableCell, transposed};
use crate::answer::atom::AtomKind;
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;
use crate::base::cost::Cost;
use crate::files::Location;
use crate::problem::{Space, State};

/// The largest such table. Every distance is written out on every row, however few the student filled.
const MOST_CELLS: usize = 100_000;
/// The share of rows that start with a vertex, in a table that has a row for each. The others are headings.
const NAMED_ROWS: f64 = 0.6;
/// The share of new distances that the map must explain. The others are slips.
const BY_ROADS: f64 = 0.7;
/// The share of cells under a vertex that must look like a distance.
const DISTANCES: f64 = 0.8;

pub fn table(rows: &[Vec<TableCell>], at: &Location, lexicon: &Lexicon) -> Option<AnswerTable> {
    if rows.len() < 3 || rows[0].len() < 3 || rows.len() * rows[0].len() > MOST_CELLS {
        return None;
    }
    // Rows headed h, h* and margin are facts, though they have states above them and ∞ among them.
    if super::is_of_facts(rows.iter().map(|row| &row[0].text)) {
        return None;
    }
    let names_vertex = |row: &Vec<TableCell>| row[..2].iter().any(|slot| vertex(slot).is_some());
    // Columns headed g, h and f are no turns.
    let is_value = |slot: &&TableCell| {
        slot.text.starts_with(char::is_lowercase)
            && matches!(Column::read(&slot.text).role, Role::Value(_))
    };
    let may_run_down = mostly(rows.iter().map(names_vertex), NAMED_ROWS)
        && rows[0].iter().filter(is_value).count() < 2;
    across(rows, at, lexicon)
        .or_else(|| across(&may_run_down.then(|| transposed(rows))?, at, lexicon))
}

/// The vertex that a heading names: `M`, or `d(M)`.
fn vertex(heading: &TableCell) -> Option<State> {
    let is_bare = heading.cell.words <= 2
        && heading
            .cell
            .items
            .iter()
            .all(|item| item.numbers.is_empty());
    heading.only_state().filter(|_| is_bare)
}

fn has_distance(slot: &TableCell) -> bool {
    slot.text
        .atoms
        .iter()
        .any(|atom| atom.kind == AtomKind::Number && !atom.struck)
}

fn across(rows: &[Vec<TableCell>], at: &Location, lexicon: &Lexicon) -> Option<AnswerTable> {
    let (header, vertices) = (0..2).find_map(|header| {
        Some((
            header,
            vertex_columns(&rows[header], &rows[header + 1..], lexicon)?,
        ))
    })?;
    let others: Vec<_> = (0..rows[0].len())
        .filter(|column| {
            vertices
                .binary_search_by_key(column, |&(own, _)| own)
                .is_err()
        })
        .collect();
    let heading = |&column: &usize| {
        let own = rows[..=header]
            .iter()
            .map(|row| &row[column].text)
            .rfind(|text| !text.is_empty());
        own.cloned().unwrap_or_default()
    };
    let name = |state| Fragment::from(lexicon.world.name(state).as_str());
    let mut known: Vec<Option<Fragment>> = vec![None; vertices.len()];
    let (mut fixed, mut seen, mut body) = (Fragment::default(), FxHashSet::default(), Vec::new());
    // The start may have no column, or only bars in it.
    let mut start = lexicon.start();
    for row in &rows[header + 1..] {
        for (&(column, state), known) in vertices.iter().zip(&mut known) {
            let slot = &row[column];
            if has_distance(slot) {
                *known = Some(
                    slot.text
                        .between(&format!("{} (", name(state).as_str()), ")"),
                );
                start.take_if(|start| *start == state);
            } else if slot.finite_number().is_none() && !slot.cell.loose.is_empty() {
                // Infinity takes a distance back.
                *known = None;
            } else if slot.is_filled()
                && !slot.cell.repeats
                && known.is_some()
                && seen.insert(state)
            {
                // A bar, a cross or a dash under a distance fixes it.
                fixed.add(" ; ", &name(state));
            }
        }
        let distances = Fragment::join(start.map(name).iter().chain(known.iter().flatten()), " ; ");
        let own = [distances, fixed.clone()].map(|text| TableCell::new(text, lexicon));
        body.push(
            others
                .iter()
                .map(|&column| row[column].clone())
                .chain(own)
                .collect(),
        );
    }
    let headings = others.iter().map(heading).chain([Fragment::default()]);
    let mut table = AnswerTable::new(at.clone(), headings.collect(), body);
    table.distances = Some(others.len());
    (!lexicon.numeric || follows_roads(&table, others.len(), lexicon)).then_some(table)
}

/// Whether most new distances are that of a neighbour and the road from it. Where states are numbers, any table has numbers under states.
fn follows_roads(table: &AnswerTable, column: usize, lexicon: &Lexicon) -> bool {
    const ENOUGH: usize = 40;
    let Some(start) = lexicon
        .start()
        .filter(|&start| lexicon.moves(start).is_some())
    else {
        return true;
    };
    let mut known = vec![(start, Cost::ZERO)];
    for item in table.column(column).flat_map(|slot| &slot.cell.items) {
        let entry = item.numbers.all().next().map(|number| (item.state, number));
        known.extend(
            entry.filter(|entry| {
                item.state != start && known.len() < ENOUGH && !known.contains(entry)
            }),
        );
    }
    let follows = |index: usize| {
        known[..index].iter().any(|&(from, own)| {
            let (to, number) = known[index];
            let g = lexicon.world.cost(from, to).map(|road| own + road);
            g.is_some_and(|g| {
                lexicon.agrees(g, number)
                    || [Cost::ZERO, lexicon.h(from)]
                        .iter()
                        .any(|&h| g + lexicon.h(to) == number + h)
            })
        })
    };
    mostly((1..known.len()).map(follows), BY_ROADS)
}

/// The columns that are headed by a vertex, if under them more and more distances get known.
fn vertex_columns(
    header: &[TableCell],
    body: &[Vec<TableCell>],
    lexicon: &Lexicon,
) -> Option<Vec<(usize, State)>> {
    const FEWEST: usize = 3;
    // A distance may come with the parent, and may itself look like a name.
    let is_entry = |slot: &TableCell| {
        slot.cell.items.len() <= 1 + usize::from(lexicon.has_numbers_for_names())
            && (slot.cell.names == 0 || has_distance(slot) || slot.text.eq_ignore_ascii_case("x"))
    };
    let mut seen = FxHashSet::default();
    let named = header
        .iter()
        .enumerate()
        .filter_map(|(column, slot)| Some((column, vertex(slot)?)));
    let vertices: Vec<_> = named
        .filter(|&(column, state)| {
            mostly(body.iter().map(|row| is_entry(&row[column])), DISTANCES) && seen.insert(state)
        })
        .collect();
    let is_found_later = |&(column, _): &(usize, State)| {
        body.iter().position(|row| has_distance(&row[column])) > Some(0)
    };
    let is_most = 2 * vertices.len() >= header.iter().filter(|slot| slot.is_filled()).count();
    (vertices.len() >= FEWEST && is_most && vertices.iter().any(is_found_later)).then_some(vertices)
}
