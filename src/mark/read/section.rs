//! A table that may be an answer, with the text around it.

use super::atom::AtomId;
use super::atom::{among, words};
use super::facts::yes_or_no;
use super::facts::{self, Sheet};
use super::fragment::Fragment;
use super::header;
use super::heading::Fact;
use super::heading::{Column, Role};
use super::layout::Layout;
use super::lexicon::Lexicon;
use super::rounds;
use super::row::Written;
use super::shape::table::{Slot, Table, transposed};
use super::shape::{fold, struck};
use crate::mark::doubt::Cause;
use crate::mark::page::Spot;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub at: Option<Spot>,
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
    /// The rows as turns, if that is what they are.
    pub layout: Option<Layout>,
    /// What the reader had to guess. No point is lost on a guess.
    pub doubts: Vec<Cause>,
    /// It was put together from lines.
    pub is_of_steps: bool,
}

/// What the first cell of a row says, in a table of rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Round,
    /// Dots, for rows that are left out.
    Gap,
    Total,
}

impl Label {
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
    pub fn read(table: &Table, lexicon: &Lexicon) -> Vec<Self> {
        let mut table = table.clone();
        let named = header::columns(&table.headings);
        if let Some(columns) = named
            .as_ref()
            .filter(|columns| is_told_by_headings(columns) && table.distances.is_none())
        {
            return vec![Self::of_columns(&table, columns.clone()).with_whole_turns()];
        }
        if let Some(columns) = rounds::plainly(&table, lexicon) {
            return vec![Self::of_columns(&table, columns)];
        }
        let whole = table.clone();
        fold::tidy(&mut table, lexicon);
        let turns = Self::of_turns(table, lexicon);
        let has_frontier = |sections: &[Self]| sections.first().is_some_and(Self::has_frontier);
        if has_frontier(&turns) {
            return turns;
        }
        if let Some(columns) = named.filter(|columns| {
            Sheet::of(columns).is_some()
                || columns
                    .iter()
                    .any(|column| matches!(column.role, Role::Fact(_)))
        }) {
            return vec![Self::of_columns(&whole, with_improvement(columns, &whole))];
        }
        if let Some(columns) = rounds::columns(&whole, lexicon) {
            return vec![Self::of_columns(&whole, columns)];
        }
        if let Some(section) = Self::of_facts_across(&whole) {
            return vec![section];
        }
        let across = if whole.headings.is_empty() && whole.distances.is_none() {
            Self::of_turns(
                Table::new(whole.at.clone(), Vec::new(), transposed(&whole.rows)),
                lexicon,
            )
        } else {
            Vec::new()
        };
        if has_frontier(&across) || turns.is_empty() {
            across
        } else {
            turns
        }
    }

    pub fn of_turns(mut table: Table, lexicon: &Lexicon) -> Vec<Self> {
        const MOST_RESTARTS: usize = 20;
        let mut sections = Vec::new();
        while let Some(mut layout) = Layout::of(&table, lexicon) {
            let rest = if sections.len() < MOST_RESTARTS {
                layout.restart.map(|row| table.rows.split_off(row))
            } else {
                None
            };
            if let Some(first) = rest.as_ref().and_then(|_| Layout::of(&table, lexicon)) {
                layout = first;
            }
            let (doubts, below) = (
                std::mem::take(&mut layout.doubts),
                std::mem::take(&mut layout.remarks),
            );
            sections.push(Self {
                doubts,
                below,
                ..Self::of_columns(&table, layout.columns.clone())
            });
            sections
                .last_mut()
                .into_iter()
                .for_each(|section| section.layout = Some(std::mem::take(&mut layout)));
            match rest {
                Some(rows) => table.rows = rows,
                None => break,
            }
        }
        sections
    }

    /// A turn that is taller than a page goes on in rows that have no number and no pop.
    fn with_whole_turns(mut self) -> Self {
        let keys = self.index(Role::Turn).zip(self.index(Role::Popped));
        self.rows.dedup_by(|row, above| {
            let goes_on =
                keys.is_some_and(|(turn, popped)| row[turn].is_empty() && row[popped].is_empty());
            above
                .iter_mut()
                .zip(row)
                .filter(|_| goes_on)
                .for_each(|(cell, rest)| cell.add(" ", rest));
            goes_on
        });
        self
    }

    fn of_columns(table: &Table, columns: Vec<Column>) -> Self {
        let row = |row: &Vec<Slot>| row.iter().map(|slot| struck::left_of(&slot.text)).collect();
        Self {
            at: Some(table.at.clone()),
            columns,
            headings: table.headings.clone(),
            rows: table.rows.iter().map(row).collect(),
            ..Self::default()
        }
    }

    /// A table that has a column for each state and a row for h*.
    fn of_facts_across(table: &Table) -> Option<Self> {
        let opens_with_h_star = |row: &Vec<Slot>| {
            words(&row[0].text)
                .first()
                .is_some_and(|word| among(word, "h*"))
        };
        if !table.rows.iter().any(opens_with_h_star) {
            return None;
        }
        let header = table
            .headings
            .iter()
            .map(|text| Slot {
                text: text.clone(),
                ..Slot::default()
            })
            .collect();
        let rows: Vec<Vec<Slot>> = [header]
            .into_iter()
            .filter(|header: &Vec<Slot>| !header.is_empty())
            .chain(table.rows.iter().cloned())
            .collect();
        let mut rows = transposed(&rows);
        let columns: Vec<_> = rows
            .remove(0)
            .iter()
            .map(|slot| Column::read(&slot.text))
            .collect();
        Some(Self::of_columns(
            &Table::new(table.at.clone(), Vec::new(), rows),
            facts::recognise(&columns)?,
        ))
    }

    /// Its headings and its cells.
    pub fn cells(&self) -> impl Iterator<Item = &Fragment> {
        self.headings.iter().chain(self.rows.iter().flatten())
    }

    pub(super) fn find_span(&self) -> Range<AtomId> {
        let ids = || self.cells().flat_map(Fragment::ids);
        match ids().min().zip(ids().max()) {
            Some((first, last)) => first..last + 1,
            None => self
                .below
                .iter()
                .flat_map(Fragment::ids)
                .next()
                .map_or(0..0, |first| first..first),
        }
    }

    pub fn index(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn column(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|column| column.role == role)
    }

    /// Which table of facts this is, if it is one.
    pub fn sheet(&self) -> Option<Sheet> {
        Sheet::of(&self.columns)
    }

    pub fn is_of_rounds(&self) -> bool {
        self.index(Role::Bound).is_some()
            && self
                .index(Role::Frontier)
                .or(self.index(Role::Successors))
                .is_none()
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
            .is_none_or(|first| lexicon.start().is_none_or(|start| start == first));
        let cells = layout
            .rows
            .iter()
            .flat_map(|row| [&row.popped, &row.frontier])
            .chain(layout.lasts.iter().flat_map(|last| &last.cells));
        let size = |written: &Written| {
            1 + written
                .cell
                .items
                .iter()
                // A number outweighs a name, or parents read as a list would beat priorities.
                .map(|item| if item.numbers.is_empty() { 1 } else { 3 })
                .sum::<usize>()
        };
        let shown: usize = cells
            .flatten()
            .filter(|written| !written.text.is_empty())
            .map(size)
            .sum();
        if opens && layout.frontier.is_some() {
            1 + shown + 4 * layout.pops().count()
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
    is_two_way || is_recursive || Sheet::of(columns).is_some_and(|sheet| sheet != Sheet::Climb)
}

/// In a climb, a column that goes from yes to no says whether to move, whatever its heading.
fn with_improvement(mut columns: Vec<Column>, table: &Table) -> Vec<Column> {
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
    if Sheet::of(&columns) == Some(Sheet::Climb)
        && columns.iter().all(|column| column.role != role)
        && let Some(index) = (0..columns.len().min(table.width())).find(says_so)
    {
        columns[index].role = role;
    }
    columns
}
