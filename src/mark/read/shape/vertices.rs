//! Dijkstra's table, with a column for each vertex, or a row for each.
//!
//! It becomes a table with one column of all the distances so far.

use rustc_hash::FxHashSet;

use super::table::{Slot, Table, mostly, transposed};
use crate::base::cost::Cost;
use crate::mark::page::Spot;
use crate::mark::read::atom::Kind;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::number::INFINITY;
use crate::problem::{Space, State};

/// A table writes each distance out on each row, however few cells the student filled.
const MOST_CELLS: usize = 100_000;

pub fn table(rows: &[Vec<Slot>], at: &Spot, lexicon: &Lexicon) -> Option<Table> {
    if rows.len() < 3 || rows[0].len() < 3 || rows.len() * rows[0].len() > MOST_CELLS {
        return None;
    }
    let names_vertices_down = || {
        (0..2).any(|column| {
            mostly(
                rows.iter()
                    .map(|row| vertex(&row[column], lexicon).is_some()),
                0.6,
            )
        })
    };
    // Columns headed g, h and f are no turns.
    let is_value = |slot: &&Slot| {
        slot.text.starts_with(char::is_lowercase)
            && matches!(Column::read(&slot.text).role, Role::Value(_))
    };
    across(rows, at, lexicon).or_else(|| {
        if names_vertices_down() && rows[0].iter().filter(is_value).count() < 2 {
            across(&transposed(rows), at, lexicon)
        } else {
            None
        }
    })
}

/// The vertex that a heading names: `M`, or `d(M)`.
fn vertex(heading: &Slot, lexicon: &Lexicon) -> Option<State> {
    let (letter, rest) = heading.text.split_once(['(', '[']).unwrap_or_default();
    if (1..6).contains(&letter.chars().count())
        && letter.chars().all(char::is_alphabetic)
        && let Some((name, _)) = rest.split_once([')', ']'])
        && let Some(state) = Slot::new(name.into(), lexicon).only_state()
        && (letter.len() == 1 || !heading.has_states() || heading.only_state() == Some(state))
        && (letter.starts_with(char::is_lowercase)
            || rest.contains(['(', '['])
            || heading.only_state() == Some(state)
            || "DL".contains(letter))
    {
        return Some(state);
    }
    let is_bare = heading.cell.words <= 2
        && heading
            .cell
            .items
            .iter()
            .all(|item| item.numbers.is_empty());
    if is_bare { heading.only_state() } else { None }
}

/// What the cell of a vertex says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Distance,
    Infinite,
    /// A bar, a cross or a dash.
    Mark,
    Blank,
}

fn entry(slot: &Slot) -> Entry {
    let atoms = &slot.text.atoms;
    let is_infinite =
        |atom: &crate::mark::read::atom::Atom| atom.is("∞") || atom.is_among(INFINITY);
    let live = || atoms.iter().filter(|atom| !atom.struck);
    match live().find(|atom| atom.kind == Kind::Number) {
        Some(_) => Entry::Distance,
        None if live().any(is_infinite) => Entry::Infinite,
        None if atoms.is_empty() || slot.cell.repeats => Entry::Blank,
        None => Entry::Mark,
    }
}

fn across(rows: &[Vec<Slot>], at: &Spot, lexicon: &Lexicon) -> Option<Table> {
    let (header, vertices) = (0..2).find_map(|header| {
        Some((
            header,
            vertex_columns(&rows[header], &rows[header + 1..], lexicon)?,
        ))
    })?;
    let body = &rows[header + 1..];
    if is_map(body, &vertices, lexicon) {
        return None;
    }
    let others: Vec<_> = (0..rows[0].len())
        .filter(|column| vertices.iter().all(|(own, _)| own != column))
        .collect();
    let heading = |&column: &usize| {
        rows[..=header]
            .iter()
            .rev()
            .map(|row| &row[column])
            .find(|slot| slot.is_filled())
            .map(|slot| slot.text.clone())
            .unwrap_or_default()
    };
    let mut table = Table::new(
        at.clone(),
        others
            .iter()
            .map(heading)
            .chain([Fragment::default(), Fragment::default()])
            .collect(),
        Vec::new(),
    );
    table.distances = Some(others.len());

    let mut known: Vec<Option<Fragment>> = vec![None; vertices.len()];
    let mut fixed: Vec<String> = Vec::new();
    let uses_blanks = blanks_mean_fixed(body, &vertices);
    for row in body {
        for (&(column, state), known) in vertices.iter().zip(&mut known) {
            let name = lexicon.world.name(state);
            match entry(&row[column]) {
                Entry::Distance => {
                    *known = Some(row[column].text.between(&format!("{name} ("), ")"))
                }
                Entry::Infinite => *known = None,
                Entry::Blank if !uses_blanks => {}
                _ if known.is_some() && !fixed.contains(&name) => fixed.push(name),
                _ => {}
            }
        }
        // The start may have no column, or only bars in it.
        let start = lexicon.start().filter(|&start| {
            vertices
                .iter()
                .zip(&known)
                .all(|(&(_, state), known)| state != start || known.is_none())
        });
        let start = start.map(|start| Fragment::from(lexicon.world.name(start).as_str()));
        let distances = Fragment::join(start.iter().chain(known.iter().flatten()), " ; ");
        let own =
            [distances, fixed.join(" ; ").as_str().into()].map(|text| Slot::new(text, lexicon));
        table.rows.push(
            others
                .iter()
                .map(|&column| row[column].clone())
                .chain(own)
                .collect(),
        );
    }
    if follows_roads(&table, others.len(), lexicon) {
        Some(table)
    } else {
        None
    }
}

/// Whether most new distances are that of a neighbour and the road from it. Other tables have numbers under states too.
fn follows_roads(table: &Table, column: usize, lexicon: &Lexicon) -> bool {
    let Some(start) = lexicon
        .start()
        .filter(|&start| lexicon.moves(start).is_some())
    else {
        return true;
    };
    let (mut known, mut tests) = (vec![(start, Cost::ZERO)], Vec::new());
    for item in table
        .column(column)
        .flat_map(|slot| &slot.cell.items)
        .filter(|item| item.state != start)
    {
        let Some(number) = item.numbers.all().next() else {
            continue;
        };
        if known.len() > 40 || known.contains(&(item.state, number)) {
            continue;
        }
        let h = lexicon.h(item.state);
        let follows = |&(from, own): &(State, Cost)| {
            lexicon.world.cost(from, item.state).is_some_and(|road| {
                let depth = if lexicon.numeric {
                    own + road
                } else {
                    own + Cost::ONE
                };
                let sums = [own + road, own + road + h, depth];
                sums.into_iter().any(|sum| lexicon.agrees(sum, number))
                    || own + road + h == number + lexicon.h(from)
            })
        };
        tests.push(known.iter().any(follows));
        known.push((item.state, number));
    }
    let is_plain = |slot: &Slot| {
        slot.cell
            .items
            .iter()
            .all(|item| item.numbers.all().count() <= 3)
    };
    mostly(tests.into_iter(), if lexicon.numeric { 0.7 } else { 0.2 })
        && table.column(column).all(is_plain)
}

/// The columns that are headed by a vertex, if under them more and more distances get known.
fn vertex_columns(
    header: &[Slot],
    body: &[Vec<Slot>],
    lexicon: &Lexicon,
) -> Option<Vec<(usize, State)>> {
    let mut seen = FxHashSet::default();
    let holds_distances = |column: usize| {
        let is_entry = |slot: &Slot| {
            slot.cell.items.len() <= 1 + usize::from(lexicon.has_numbers_for_names())
                && (!lexicon.numeric
                    || lexicon.has_numbers_for_names()
                    || !slot.has_states()
                    || slot.text.starts_with(char::is_numeric))
                && (slot.cell.names == 0
                    || entry(slot) != Entry::Mark
                    || slot.text.len() == 1 && slot.text.eq_ignore_ascii_case("x"))
        };
        mostly(body.iter().map(|row| is_entry(&row[column])), 0.8)
    };
    let named = header
        .iter()
        .enumerate()
        .filter_map(|(column, slot)| Some((column, vertex(slot, lexicon)?)));
    let vertices: Vec<_> = named
        .filter(|&(column, state)| holds_distances(column) && seen.insert(state))
        .collect();
    let with_distance = |row: &Vec<Slot>| {
        vertices
            .iter()
            .filter(|&&(column, _)| entry(&row[column]) == Entry::Distance)
            .count()
    };
    let ever = vertices
        .iter()
        .filter(|&&(column, _)| {
            body.iter()
                .any(|row| entry(&row[column]) == Entry::Distance)
        })
        .count();
    let is_growing = with_distance(body.first()?) < ever
        && body.iter().filter(|row| with_distance(row) > 0).count() > 1;
    if vertices.len() >= 3
        && 2 * vertices.len() >= header.iter().filter(|slot| slot.is_filled()).count()
        && is_growing
    {
        Some(vertices)
    } else {
        None
    }
}

/// Where distances are copied from row to row, one that is no longer copied is fixed.
fn blanks_mean_fixed(body: &[Vec<Slot>], vertices: &[(usize, State)]) -> bool {
    let is_copied = |rows: &[Vec<Slot>], column: usize| {
        entry(&rows[0][column]) == Entry::Distance && rows[0][column].text == rows[1][column].text
    };
    body.windows(2)
        .any(|rows| vertices.iter().any(|&(column, _)| is_copied(rows, column)))
}

/// Whether it is the matrix of the map's own costs, copied from the statement.
fn is_map(body: &[Vec<Slot>], vertices: &[(usize, State)], lexicon: &Lexicon) -> bool {
    let lists_moves = |row: &Vec<Slot>| {
        let Some(moves) = row
            .iter()
            .find_map(Slot::only_state)
            .and_then(|state| lexicon.moves(state))
        else {
            return false;
        };
        vertices.iter().all(|(column, to)| {
            moves
                .get(to)
                .is_none_or(|&cost| row[*column].finite_number() == Some(cost))
        })
    };
    body.len() == vertices.len() && body.iter().all(lists_moves)
}
