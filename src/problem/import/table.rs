//! A spreadsheet's table: a list of edges, or a matrix with names.

use rustc_hash::FxHashSet;

use super::errors;
use super::listing::{GraphListing, cost, is_number, names_a_cost};
use crate::base::diagnostic::{Result, Span};
use crate::base::name::{fold, tidy};
use crate::problem::graph::ListedEdge;
use crate::problem::loader::Named;

/// A comma comes last, since the others leave it free for decimals.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
const NO_EDGE: [&str; 8] = ["", "0", "-", "–", "—", "∞", "inf", "+∞"];
/// The headings of the column in which edges start.
const FROM: [&str; 12] = [
    "from", "source", "src", "start", "origin", "de", "depart", "origine", "node1", "sommet1",
    "ville1", "u",
];

struct Record {
    cells: Vec<String>,
    span: Span,
}

/// Whether this first line of a text is that of a table. With tabs alone, three cells are read as well as a line.
pub(super) fn opens(line: &str) -> bool {
    if line.contains("->") || line.contains(['→', '–']) || line.contains(" - ") {
        return false;
    }
    let has_commas = line
        .split_once(',')
        .is_some_and(|(first, _)| !first.contains([' ', '\t', ':']));
    ((line.contains(';') || has_commas) && !line.starts_with("h("))
        || line.matches('\t').count() > 2
}

pub(super) fn read(text: &str) -> Result<GraphListing> {
    let records = records(text);
    // A title fills one cell.
    let is_title = |record: &&Record| record.cells.len() == 1;
    let records = &records[records.iter().take_while(is_title).count()..];
    let Some((first, rest)) = records.split_first() else {
        return Err(errors::no_edges());
    };
    if is_matrix(first, rest) {
        matrix(first, rest)
    } else {
        edge_list(first, rest)
    }
}

/// A matrix has an empty corner, or more columns than an edge, or the same names across and down.
fn is_matrix(header: &Record, rows: &[Record]) -> bool {
    let (corner, names) = (&header.cells[0], &header.cells[1..]);
    let Some(first) = rows.first() else {
        return corner.is_empty();
    };
    let is_wide = names.len() > 2 && first.cells.get(1).is_none_or(|cell| is_entry(cell));
    let is_square = names.first() == first.cells.first() && names.len() == rows.len();
    let mut entries = rows.iter().flat_map(|row| &row.cells[1..]);
    corner.is_empty()
        || is_wide
        || (is_square && !is_number(corner) && entries.all(|cell| is_entry(cell)))
}

fn is_entry(cell: &str) -> bool {
    is_number(cell) || NO_EDGE.contains(&cell)
}

/// The rows that hold something, without the empty cells that end them.
fn records(text: &str) -> Vec<Record> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_common = |&separator: &u8| {
        2 * lines()
            .filter(|line| line.contains(char::from(separator)))
            .count()
            > lines().count()
    };
    let separator = SEPARATORS.into_iter().find(is_common).unwrap_or(b',');
    let record = |record: csv::StringRecord| {
        let rest = text
            .get(record.position()?.byte() as usize..)?
            .trim_start_matches('\n');
        let mut cells: Vec<_> = record.iter().map(tidy).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        let start = text.len() - rest.len();
        Some(Record {
            cells,
            span: start..start + rest.find('\n').unwrap_or(rest.len()),
        })
    };
    crate::base::csv::records(text, separator)
        .filter_map(record)
        .collect()
}

impl Record {
    fn name(&self, cell: &str) -> Result<Named> {
        Named::new(cell, self.span.clone())
    }

    fn edge(&self) -> Result<ListedEdge> {
        let span = || self.span.clone();
        let (from, to, digits) = match &self.cells[..] {
            [from, to] => (from, to, None),
            [from, to, digits] => (from, to, Some(digits)),
            _ => return Err(errors::not_a_row().at(span())),
        };
        Ok(ListedEdge {
            from: self.name(from)?,
            to: self.name(to)?,
            cost: digits.map(|digits| cost(digits, span())).transpose()?,
            is_arrow: false,
            span: span(),
        })
    }
}

fn edge_list(first: &Record, rest: &[Record]) -> Result<GraphListing> {
    let is_misplaced = |cell: &String| {
        names_a_cost(cell)
            || ["id", "neighbors", "neighbours", "voisins"].contains(&fold(cell).as_str())
    };
    if first.cells.iter().take(2).any(is_misplaced) {
        return Err(errors::other_columns().at(first.span.clone()));
    }
    let rows = (!is_header(first, rest))
        .then_some(first)
        .into_iter()
        .chain(rest);
    let edges = rows.map(Record::edge).collect::<Result<_>>()?;
    GraphListing {
        edges,
        ..GraphListing::default()
    }
    .check_rows()
}

/// A first row that names states of the others is an edge with a slip, and no header.
fn is_header(first: &Record, rest: &[Record]) -> bool {
    let comes_again = |columns: usize| {
        let mut cells = rest.iter().flat_map(|row| row.cells.iter().take(columns));
        cells.any(|cell| first.cells.iter().take(columns).any(|own| own == cell))
    };
    match &first.cells[..] {
        [_, _, cost] => !cost.contains(|sign: char| sign.is_ascii_digit()) && !comes_again(2),
        cells => {
            FROM.contains(&fold(&cells[0]).replace([' ', '_'], "").as_str())
                && !comes_again(usize::MAX)
        }
    }
}

fn matrix(header: &Record, rows: &[Record]) -> Result<GraphListing> {
    // Some programs write no cell in the corner.
    let lacks_corner =
        header.cells.len() == rows.len() && header.cells.first() == rows[0].cells.first();
    let names = &header.cells[usize::from(!lacks_corner)..];
    let mut unused: FxHashSet<_> = names.iter().collect();
    if unused.len() < names.len() {
        return Err(errors::not_a_matrix().at(header.span.clone()));
    }
    let vertices: Vec<_> = names
        .iter()
        .map(|name| header.name(name))
        .collect::<Result<_>>()?;
    let mut edges = Vec::new();
    for row in rows {
        if !unused.remove(&row.cells[0]) || row.cells.len() > names.len() + 1 {
            return Err(errors::not_a_matrix().at(row.span.clone()));
        }
        for (to, cell) in vertices
            .iter()
            .zip(&row.cells[1..])
            .filter(|(_, cell)| !NO_EDGE.contains(&cell.as_str()))
        {
            let (from, cost) = (row.name(&row.cells[0])?, cost(cell, row.span.clone())?);
            if cost != crate::base::cost::Cost::ZERO {
                edges.push(ListedEdge {
                    from,
                    to: to.clone(),
                    cost: Some(cost),
                    is_arrow: true,
                    span: row.span.clone(),
                });
            }
        }
    }
    if !unused.is_empty() {
        return Err(errors::not_a_matrix().at(header.span.clone()));
    }
    Ok(GraphListing {
        vertices,
        edges,
        is_adjacency: true,
        ..GraphListing::default()
    })
}
