//! Which column plays which part, from how each behaves. Headings only settle ties.
//!
//! A layout is chosen once for the whole table, and never by the mark that it would give.

mod assembly;
mod core;
pub mod frontier;
mod numbers;
mod parts;
mod pops;
mod series;

use self::frontier::Direction;
use self::pops::Pops;
use self::series::{Series, Timing};
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::row::{Row, Written};
use super::shape::table::{Slot, Table};
use crate::engine::rules::Memory;
use crate::mark::doubt::Cause;
use crate::mark::read::fragment::Fragment;
use crate::problem::State;

pub use numbers::drop_depths;
pub use pops::inferred;

/// A column shows its part within so many turns.
const SAMPLE: usize = 40;
/// No table has more columns of states, once its lists are each in one.
const MOST_COLUMNS: usize = 16;

/// A table of turns in the lecture's layout, before it is known which search was asked for.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// From turn 0, with no last column yet.
    pub rows: Vec<Row>,
    pub has_popped_column: bool,
    pub frontier: Option<Column>,
    pub direction: Direction,
    pub lasts: Vec<Last>,
    /// The part of each of the table's columns.
    pub columns: Vec<Column>,
    pub doubts: Vec<Cause>,
    /// What its last row says in words, which may be the result.
    pub remarks: Vec<Fragment>,
    /// The row of the table at which the search starts all over again.
    pub restart: Option<usize>,
}

/// A column that could be the lecture's last.
#[derive(Clone, Debug)]
pub struct Last {
    pub column: Column,
    /// What it may list: one of these, which the table cannot tell apart.
    pub memories: Vec<Memory>,
    /// One for each row of the layout.
    pub cells: Vec<Option<Written>>,
}

/// The two columns that the others are understood by.
#[derive(Clone)]
struct Core {
    pops: Pops,
    frontier: Option<Frontier>,
    /// Only headings or guesses speak for it.
    is_unclear: bool,
}

#[derive(Clone)]
struct Frontier {
    /// None where it is worked out from a table of distances.
    index: Option<usize>,
    series: Series,
    timing: Timing,
}

struct Columns<'a> {
    series: Vec<Series>,
    counter: Option<usize>,
    distances: Option<usize>,
    lexicon: &'a Lexicon,
}

impl Layout {
    pub fn pops(&self) -> impl DoubleEndedIterator<Item = State> {
        self.rows
            .iter()
            .filter_map(Row::popped_item)
            .map(|item| item.state)
    }

    /// Whether a column that is written lacks a cell before the last turn.
    pub fn has_holes(&self) -> bool {
        let is_filled =
            |cell: &Option<Written>| cell.as_ref().is_some_and(|cell| !cell.cell.is_blank);
        (1..self.rows.len().saturating_sub(1)).any(|turn| {
            let row = &self.rows[turn];
            (self.has_popped_column && !is_filled(&row.popped))
                || (self.frontier.is_some() && !is_filled(&row.frontier))
                || self.lasts.iter().any(|last| !is_filled(&last.cells[turn]))
        })
    }

    /// The same columns, with no turn.
    pub fn blank(&self) -> Self {
        Self {
            rows: vec![Row::default()],
            ..self.clone()
        }
    }

    pub fn of(table: &Table, lexicon: &Lexicon) -> Option<Self> {
        let is_gap = |row: &[Slot]| {
            row.iter().any(|slot| slot.cell.is_partial)
                && !row
                    .iter()
                    .any(|slot| slot.has_states() || slot.is_numbers())
        };
        let rows: Vec<_> = (0..table.rows.len())
            .filter(|&row| !is_gap(&table.rows[row]))
            .collect();
        let series = |column: usize| {
            let slots: Vec<_> = rows.iter().map(|&row| &table.rows[row][column]).collect();
            Series::read(table.heading(column), &slots, lexicon)
        };
        let series: Vec<_> = (0..table.width()).map(series).collect();
        if series.iter().filter(|series| series.has_states()).count() > MOST_COLUMNS {
            return None;
        }
        let named_counter = series
            .iter()
            .position(|series| series.column.role == Role::Turn && !series.has_states());
        let distances = table.distances.or(series
            .iter()
            .position(|series| series.has_infinities && series.only_grows()));
        let columns = Columns {
            counter: named_counter.or(table.counter(lexicon)),
            distances,
            series,
            lexicon,
        };
        let core = columns.core()?;
        Some(assembly::assemble(table, &rows, columns, core))
    }
}
