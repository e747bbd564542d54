//! A table as it was read, kept for the student's page.

use super::{Place, Work};
use crate::answer::cell::Cell;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::Turns;
use crate::base::cost::{Cost, Margin};
use crate::engine::rules::Memory;

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub columns: Vec<Place>,
    /// What the last column of a table of turns lists.
    pub memory: Option<Memory>,
    pub lines: Vec<TranscriptRow>,
}

#[derive(Clone, Debug, Default)]
pub struct TranscriptRow {
    pub turn: Option<u64>,
    /// One for each column, or none if the student wrote no such row.
    pub cells: Vec<ReadContent>,
    pub wrong: Vec<Place>,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum ReadContent {
    Blank,
    Entries(Cell),
    Number(Cost),
    Margin(Margin),
    YesOrNo(bool),
    Text(String),
}

impl ReadContent {
    pub fn entries(&self) -> Option<&Cell> {
        if let Self::Entries(cell) = self {
            Some(cell)
        } else {
            None
        }
    }
}

impl TranscriptRow {
    pub(super) fn new(cells: Vec<ReadContent>) -> Self {
        Self {
            cells,
            ..Self::default()
        }
    }
}

impl Transcript {
    pub(super) fn new(columns: Vec<Place>, lines: impl IntoIterator<Item = TranscriptRow>) -> Self {
        Self {
            columns,
            memory: None,
            lines: lines.into_iter().collect(),
        }
    }

    pub(super) fn of_turns(table: &Turns) -> Self {
        let mut columns = vec![Place::Popped];
        columns.extend(table.frontier.as_ref().map(|_| Place::Frontier));
        columns.extend(table.last.as_ref().map(|_| Place::Reached));
        let content = |written: &Option<WrittenCell>| match written {
            Some(written) => ReadContent::Entries(written.cell.clone()),
            None => ReadContent::Blank,
        };
        let line = |row: &Row| {
            let mut cells = vec![content(&row.popped)];
            cells.extend(table.frontier.as_ref().map(|_| content(&row.frontier)));
            cells.extend(table.last.as_ref().map(|_| content(&row.last)));
            TranscriptRow::new(cells)
        };
        let mut opening = table.opening.as_ref().map(line).unwrap_or_default();
        opening.turn = Some(0);
        let lines = std::iter::once(opening).chain(table.rows.iter().map(line));
        Self::new(columns, lines)
    }
}
