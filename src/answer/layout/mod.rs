//! Which column plays which part, from how each behaves. Headings only settle ties.
//!
//! A layout is chosen once for the whole table, and never by the mark that it would give.

mod assembly;
mod choice;
mod column;
pub mod frontier;
mod numbers;
mod others;
mod pops;
mod rows;

use self::column::{CellTiming, TableColumn};
use self::frontier::ListDirection;
use self::pops::Pops;
use super::doubt::Cause;
use super::fragment::Fragment;
use super::guess::{Guess, Guesses};
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::number::COST;
use super::rate::mostly;
use super::row::{Row, WrittenCell};
use super::shape::table::{AnswerTable, TableCell};
use crate::engine::rules::Memory;
use crate::problem::State;

pub use numbers::drop_depths;
pub use pops::inferred;

/// The number of turns from which a column's role is inferred.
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
    pub direction: ListDirection,
    /// The columns that could be the last.
    pub last_columns: Vec<LastColumn>,
    /// The part of each of the table's columns.
    pub columns: Vec<Column>,
    pub doubts: Vec<Cause>,
    pub guesses: Guesses,
    /// Its numbers are depths, whatever they seem to be.
    pub has_depths: bool,
    /// What its last row says in words, which may be the result.
    pub remarks: Vec<Fragment>,
    /// The row of the table at which the search starts all over again.
    pub restart: Option<usize>,
}

/// A column that could be the lecture's last.
#[derive(Clone, Debug)]
pub struct LastColumn {
    pub column: Column,
    /// What it may list: one of these, which the table cannot tell apart.
    pub memories: Vec<Memory>,
    /// One for each row of the layout.
    pub cells: Vec<Option<WrittenCell>>,
    fit: ListFit,
}

/// How a column compares with the list that the student's own turns give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ListFit {
    Exact,
    Loose,
    /// Each cell has only what its turn adds.
    OfGains,
}

/// The two columns that the others are understood by.
#[derive(Clone)]
struct MainColumns {
    pops: Pops,
    frontier: Option<FrontierColumn>,
}

#[derive(Clone)]
struct FrontierColumn {
    /// None where it is worked out from a table of distances.
    index: Option<usize>,
    list: TableColumn,
    timing: CellTiming,
}

impl MainColumns {
    fn frontier_index(&self) -> Option<usize> {
        self.frontier.as_ref()?.index
    }
}

impl FrontierColumn {
    fn new(index: Option<usize>, list: TableColumn, timing: CellTiming) -> Self {
        Self {
            index,
            list,
            timing,
        }
    }

    /// As it stands after `turn` rows.
    fn at(&self, turn: usize) -> Option<&WrittenCell> {
        self.list.at(self.timing, turn)
    }
}

struct Columns<'a> {
    all: Vec<TableColumn>,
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

    /// A table whose columns are known to be the lecture's, and whose frontier has the next to leave first.
    pub(super) fn told(columns: &[Column], mut rows: Vec<Row>) -> Self {
        let last = |column: &Column| {
            Some(LastColumn {
                memories: vec![column.role.memory()?],
                column: column.clone(),
                cells: rows.iter_mut().map(|row| row.last.take()).collect(),
                fit: ListFit::Exact,
            })
        };
        Self {
            last_columns: columns.iter().filter_map(last).collect(),
            rows,
            has_popped_column: true,
            frontier: columns
                .iter()
                .find(|own| own.role == Role::Frontier)
                .cloned(),
            direction: ListDirection::next_first(),
            columns: columns.to_vec(),
            ..Self::default()
        }
    }

    /// The same columns, with no turn.
    pub fn blank(&self) -> Self {
        Self {
            rows: vec![Row::default()],
            ..self.clone()
        }
    }

    pub fn of(table: &AnswerTable, lexicon: &Lexicon, mut guesses: Guesses) -> Option<Self> {
        let is_gap = |row: &[TableCell]| {
            row.iter().any(|slot| slot.cell.is_partial)
                && !row
                    .iter()
                    .any(|slot| slot.has_states() || slot.is_numbers())
        };
        let mut rows: Vec<_> = (0..table.rows.len())
            .filter(|&row| !is_gap(&table.rows[row]))
            .collect();
        let is_start =
            |slot: &TableCell| slot.only_state().is_some_and(|own| lexicon.is_start(own));
        if table
            .rows
            .last()
            .is_some_and(|last| last.iter().any(is_start))
            && guesses.takes(Guess::UpsideDown)
        {
            rows.reverse();
        }
        let read = |column: usize| {
            let slots: Vec<_> = rows.iter().map(|&row| &table.rows[row][column]).collect();
            TableColumn::read(table.heading(column), column, &slots, lexicon, &mut guesses)
        };
        let all: Vec<_> = (0..table.width()).map(read).collect();
        if all.iter().filter(|column| column.has_states()).count() > MOST_COLUMNS {
            return None;
        }
        let counts =
            |column: &TableColumn| column.header.role == Role::Turn && !column.has_states();
        let has_distances = |column: &TableColumn| column.has_infinities && column.only_grows();
        let guessed = table
            .counter(lexicon)
            .filter(|&column| !may_be_costs(&all[column]));
        let columns = Columns {
            counter: all.iter().position(counts).or(guessed),
            distances: table.distances.or(all.iter().position(has_distances)),
            all,
            lexicon,
        };
        let (chosen, is_guess) = columns.choose(&mut guesses)?;
        let mut layout = assembly::assemble(table, &rows, &columns, chosen, guesses);
        layout
            .doubts
            .extend(is_guess.then_some(Cause::LayoutUnclear));
        Some(layout)
    }
}

/// Where every move costs 1, costs count up too. Their heading tells them from the numbers of turns, or their repeats do.
fn may_be_costs(column: &TableColumn) -> bool {
    /// The share of turns' numbers that differ from the one above. The others are slips.
    const DISTINCT: f64 = 0.7;
    let filled = Vec::from_iter(column.cells.iter().filter(|own| !own.cell.is_blank));
    let differ = filled.windows(2).map(|pair| pair[0].text != pair[1].text);
    matches!(column.header.role, Role::Value(_))
        || column.header.has(COST)
        || (filled.len() > 2 && !mostly(differ, DISTINCT))
}
