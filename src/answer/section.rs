//! A table that may be an answer, with the text around it.

use super::atom::{AtomId, words};
use super::facts::{FactTable, yes_or_no};
use super::fragment::Fragment;
use super::guess::{Guess, Guesses};
use super::header;
use super::heading::{Column, Fact, Role};
use super::layout::Layout;
use super::lexicon::Lexicon;
use super::result::Stated;
use super::rounds;
use super::row::WrittenCell;
use super::shape::table::{AnswerTable, TableCell, transposed};
use super::shape::{fold, struck};
use crate::answer::doubt::Cause;
use crate::answer::item::Item;
use crate::files::Location;
use std::ops::Range;
use std::sync::Arc;

/// In the size of a section, an entry with a number outweighs two names, or parents read as a list would beat priorities.
const VALUED_WEIGHT: usize = 3;
/// In the size of a section, a turn outweighs any one entry.
const TURN_WEIGHT: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub at: Option<Location>,
    pub above: Vec<Fragment>,
    /// Those of the lines above that come before this many are about the table before.
    pub own_above: usize,
    pub columns: Vec<Column>,
    pub headings: Vec<Fragment>,
    /// From its first atom to its last. A result with no table takes no room.
    pub span: Range<AtomId>,
    /// Each is as long as `columns`, and holds nothing that is struck out.
    pub rows: Vec<Vec<Fragment>>,
    pub below: Vec<Fragment>,
    /// Only a section that was read from data has its result here, and not in the lines around it.
    pub stated: Option<Stated>,
    /// The rows as turns, if that is what they are.
    pub layout: Option<Layout>,
    /// The table that the layout was read from.
    pub table: Option<Arc<AnswerTable>>,
    /// What the reader is unsure of. No point is lost on that.
    pub doubts: Vec<Cause>,
    /// It was put together from lines.
    pub is_of_steps: bool,
}

/// What the first cell of a row says, in a table of rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowLabel {
    Round,
    /// Dots, for rows that are left out.
    Gap,
    Total,
}

impl RowLabel {
    pub fn of(cell: &str) -> Self {
        let words = words(cell);
        if words.first().is_some_and(|word| word == "total") {
            Self::Total
        } else if words.is_empty() && (cell.contains('…') || cell.contains("...")) {
            Self::Gap
        } else {
            Self::Round
        }
    }
}

impl Section {
    /// What a table holds: one answer, or several that follow each other. None if it is no answer.
    pub fn read(table: &AnswerTable, lexicon: &Lexicon) -> Vec<Self> {
        let named = header::columns(&table.headings);
        let told = named
            .clone()
            .filter(|columns| is_told_by_headings(columns) && table.distances.is_none());
        if let Some(columns) = told.or_else(|| rounds::plainly(table, lexicon)) {
            return vec![Self::of_columns(table, columns).with_whole_turns()];
        }
        let mut folded = table.clone();
        fold::tidy(&mut folded, lexicon);
        let turns = Self::of_turns(folded, lexicon);
        let has_frontier = |sections: &[Self]| sections.first().is_some_and(Self::has_frontier);
        if has_frontier(&turns) {
            return turns;
        }
        let is_fact = |column: &Column| matches!(column.role, Role::Fact(_));
        let facts = named
            .filter(|columns| columns.iter().any(is_fact))
            .map(|columns| with_improvement(columns, table));
        if let Some(columns) = facts.or_else(|| rounds::columns(table, lexicon)) {
            return vec![Self::of_columns(table, columns)];
        }
        if !table.headings.is_empty() || table.distances.is_some() {
            return turns;
        }
        // With no headings, each column may be a turn.
        let across = Self::of_turns(
            AnswerTable::new(table.at.clone(), Vec::new(), transposed(&table.rows)),
            lexicon,
        );
        if has_frontier(&across) || turns.is_empty() {
            across
        } else {
            turns
        }
    }

    fn of_turns(mut table: AnswerTable, lexicon: &Lexicon) -> Vec<Self> {
        const MOST_RESTARTS: usize = 20;
        let mut sections = Vec::new();
        let read = |table: &AnswerTable| Layout::of(table, lexicon, Guesses::default());
        while let Some(mut layout) = read(&table) {
            let restart = layout.restart.filter(|_| sections.len() < MOST_RESTARTS);
            let rest = restart.map(|row| AnswerTable {
                rows: table.rows.split_off(row),
                headings: table.headings.clone(),
                at: table.at.clone(),
                ..table
            });
            if let Some(first) = restart.and_then(|_| read(&table)) {
                layout = first;
            }
            let cells = Self::of_columns(&table, layout.columns.clone());
            sections.push(Self {
                doubts: std::mem::take(&mut layout.doubts),
                below: std::mem::take(&mut layout.remarks),
                layout: Some(layout),
                table: Some(table.into()),
                ..cells
            });
            let Some(rest) = rest else { break };
            table = rest;
        }
        sections
    }

    /// The same table, read with a guess that was passed over.
    pub fn read_with(&self, guess: Guess, lexicon: &Lexicon) -> Self {
        let mut other = self.clone();
        let read = |table| Layout::of(table, lexicon, Guesses::imposing(guess));
        if let Some(layout) = self.table.as_deref().and_then(read) {
            (other.columns, other.layout) = (layout.columns.clone(), Some(layout));
        }
        other
    }

    /// A turn that is taller than a page goes on in rows that have no number and no pop.
    fn with_whole_turns(mut self) -> Self {
        let keys = self.index(Role::Turn).zip(self.index(Role::Popped));
        self.rows.dedup_by(|row, above| {
            let goes_on =
                keys.is_some_and(|(turn, popped)| row[turn].is_empty() && row[popped].is_empty());
            for (cell, rest) in above.iter_mut().zip(row).filter(|_| goes_on) {
                cell.add(" ", rest);
            }
            goes_on
        });
        self
    }

    fn of_columns(table: &AnswerTable, columns: Vec<Column>) -> Self {
        let row =
            |row: &Vec<TableCell>| row.iter().map(|slot| struck::left_of(&slot.text)).collect();
        Self {
            at: Some(table.at.clone()),
            columns,
            headings: table.headings.clone(),
            rows: table.rows.iter().map(row).collect(),
            ..Self::default()
        }
    }

    /// Its headings and its cells.
    pub fn cells(&self) -> impl Iterator<Item = &Fragment> {
        self.headings.iter().chain(self.rows.iter().flatten())
    }

    pub(super) fn find_span(&self) -> Range<AtomId> {
        let ids = || self.cells().flat_map(Fragment::ids);
        let result = || {
            self.below
                .iter()
                .flat_map(Fragment::ids)
                .next()
                .unwrap_or(0)
        };
        match ids().min().zip(ids().max()) {
            Some((first, last)) => first..last + 1,
            None => result()..result(),
        }
    }

    pub fn index(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn column(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|column| column.role == role)
    }

    /// Which table of facts this is, if it is one.
    pub fn sheet(&self) -> Option<FactTable> {
        FactTable::of(&self.columns)
    }

    /// The fact for which a column is judged. Of two that suggest the same fact, only the first is.
    pub fn judged_fact(&self, column: usize) -> Option<Fact> {
        let own = &self.columns[column];
        let first = self.column(own.role)?;
        let mut facts = self.sheet()?.facts().iter().copied();
        facts.find(|&fact| own.role == Role::Fact(fact) && first.heading == own.heading)
    }

    pub fn is_of_rounds(&self) -> bool {
        self.index(Role::Bound).is_some()
            && self
                .index(Role::Frontier)
                .or(self.index(Role::Successors))
                .is_none()
    }

    /// It rests on no guess, and has no text to account for.
    pub fn is_of_data(&self) -> bool {
        self.stated.is_some()
    }

    /// A result with no table.
    pub fn is_result(&self) -> bool {
        self.columns.is_empty()
    }

    /// A bare order of expansion, on one line.
    pub fn is_order(&self) -> bool {
        self.columns.len() == 1 && self.layout.is_none()
    }

    /// Whether it is a table that plainly is one: a search from end to end, or what its headings say.
    pub(super) fn is_whole(&self, lexicon: &Lexicon) -> bool {
        let Some(layout) = &self.layout else {
            return true;
        };
        let ends = layout
            .pops()
            .last()
            .is_some_and(|last| lexicon.is_goal(last));
        let is_heading =
            |column: &Column| !column.heading.is_empty() && !column.heading.contains([':', '=']);
        let is_plain = self.columns.iter().all(is_heading) || (ends && layout.has_popped_column);
        (self.size(lexicon) > 0 && is_plain && self.doubts.is_empty()) || self.has_named_columns()
    }

    /// Whether the headings of the pops and of the frontier say what their columns were found to be.
    pub fn has_named_columns(&self) -> bool {
        let is_named = |role| {
            self.column(role).is_some_and(|column| {
                Column::read(&column.heading).role == role && !column.heading.contains([':', '='])
            })
        };
        is_named(Role::Frontier) && is_named(Role::Popped)
    }

    /// How much of a search it shows: its turns from the start, and the entries and numbers in them.
    pub(super) fn size(&self, lexicon: &Lexicon) -> usize {
        let Some(layout) = &self.layout else {
            return self.rows.len() + 1;
        };
        let opens = layout
            .pops()
            .next()
            .is_none_or(|first| lexicon.may_be_start(first));
        let cells = layout
            .rows
            .iter()
            .flat_map(|row| [&row.popped, &row.frontier])
            .chain(layout.last_columns.iter().flat_map(|last| &last.cells));
        let weight = |item: &Item| {
            if item.numbers.is_empty() {
                1
            } else {
                VALUED_WEIGHT
            }
        };
        let size = |written: &WrittenCell| 1 + written.cell.items.iter().map(weight).sum::<usize>();
        let shown: usize = cells
            .flatten()
            .filter(|written| !written.text.is_empty())
            .map(size)
            .sum();
        if opens && layout.frontier.is_some() {
            1 + shown + TURN_WEIGHT * layout.pops().count()
        } else {
            0
        }
    }

    /// Whether it only comments in sentences on the turns of `table`.
    pub(super) fn retells(&self, table: &Self, lexicon: &Lexicon) -> bool {
        let (Some(own), Some(other)) = (&self.layout, &table.layout) else {
            return false;
        };
        self.is_of_steps
            && !table.is_of_steps
            && table.has_frontier()
            && (self.size(lexicon) == 0
                || own.pops().count() <= other.pops().count()
                || !self.is_whole(lexicon))
    }

    pub fn has_frontier(&self) -> bool {
        self.layout
            .as_ref()
            .is_some_and(|layout| layout.frontier.is_some())
    }
}

/// The tables of RBFS, of a bidirectional search and of a heuristic's check, which are not the lecture's loop.
fn is_told_by_headings(columns: &[Column]) -> bool {
    let count = |role| columns.iter().filter(|column| column.role == role).count();
    let is_two_way = count(Role::Frontier) == 2
        && columns
            .iter()
            .any(|column| column.has("arriere backward rencontre meeting"));
    let is_recursive =
        count(Role::Successors) > 0 && count(Role::Bound) > 0 && count(Role::Frontier) == 0;
    is_two_way
        || is_recursive
        || FactTable::of(columns).is_some_and(|sheet| sheet != FactTable::Climb)
}

/// In a climb, a column that goes from yes to no says whether to move, whatever its heading.
fn with_improvement(mut columns: Vec<Column>, table: &AnswerTable) -> Vec<Column> {
    let role = Role::Fact(Fact::Improvement);
    let says_so = |&index: &usize| {
        let mut answers = table
            .column(index)
            .filter(|slot| slot.is_filled())
            .map(|slot| yes_or_no(&slot.text));
        columns[index].role == Role::Other
            && answers.next() == Some(Some(true))
            && answers.all(|answer| answer.is_some())
    };
    if FactTable::of(&columns) == Some(FactTable::Climb)
        && columns.iter().all(|column| column.role != role)
        && let Some(index) = (0..columns.len().min(table.width())).find(says_so)
    {
        columns[index].role = role;
    }
    columns
}
