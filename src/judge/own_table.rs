//! The table of RBFS or of a bidirectional search, with its cells read.

use rustc_hash::FxHashSet;

use super::assessment::{Assessment, RowId};
use super::exercise::Exercise;
use super::transcript::{Content, TranscriptRow};
use super::{Column, Place, Transcript};
use crate::answer::Fragment;
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::number::number;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::token::Notation;
use crate::answer::{Section, Unreadable, quoted, words};
use crate::engine::rules::Algorithm;
use crate::problem::State;

pub struct OwnTable {
    /// Each column of such a table, with what `--columns` calls it.
    pub columns: Vec<(Column, Place)>,
    /// Where the section has those of them that it has.
    pub sources: Vec<usize>,
    /// Those that pop a node.
    pub rows: Vec<OwnRow>,
    pub stated: Stated,
}

pub struct OwnRow {
    pub popped: State,
    /// One for each column. None where the answer has no such column.
    pub cells: Vec<Option<(Content, String)>>,
}

impl OwnTable {
    pub fn read(exercise: &Exercise, section: &Section) -> Result<Self, Unreadable> {
        let lexicon = &exercise.marking.lexicon;
        let popped = section
            .index(Role::Popped)
            .or(section.index(Role::Order))
            .ok_or(Unreadable::MaybeElsewhere)?;
        let places = places(exercise.method.algorithm, section, popped);
        let mut rows = Vec::new();
        for cells in &section.rows {
            let notation = if section.columns.len() > 1 {
                Notation::Valued
            } else {
                Notation::Bare
            };
            let states = Cell::read(&cells[popped], lexicon, notation)?.states();
            let mut add_row = |popped: State, cells: &[Fragment]| {
                let read = |&(_, place, index): &(_, _, Option<usize>)| {
                    index.map(|index| read_cell(exercise, place, &cells[index]))
                };
                let cells = places
                    .iter()
                    .map(|place| read(place).transpose())
                    .collect::<Result<_, _>>()?;
                rows.push(OwnRow { popped, cells });
                Ok(())
            };
            if section.columns.len() == 1 {
                states.into_iter().try_for_each(|state| {
                    add_row(state, &[lexicon.world.name(state).as_str().into()])
                })?;
            } else if let Some(&state) = states.first() {
                add_row(state, cells)?;
            }
        }
        let sources = places.iter().filter_map(|&(.., index)| index).collect();
        let columns = places
            .into_iter()
            .map(|(column, place, _)| (column, place))
            .collect();
        Ok(Self {
            columns,
            sources,
            rows,
            stated: Stated::of(section, lexicon, ResultContext::default()),
        })
    }

    /// The rows that take a turn: a copy does only if it `is_right` for the next one.
    /// A pop alone is a copy only of the row just above.
    pub fn without_repeats(
        &self,
        is_right: impl Fn(usize, &OwnRow) -> bool,
        assessment: &mut Assessment,
    ) -> Vec<(RowId, &OwnRow)> {
        let (mut kept, mut said) = (Vec::new(), FxHashSet::default());
        for (index, row) in self.rows.iter().enumerate() {
            let at = RowId {
                table: 0,
                row: index,
            };
            let texts: Vec<&str> = row
                .cells
                .iter()
                .flatten()
                .map(|(_, text)| &text[..])
                .collect();
            let found = texts.first().copied().unwrap_or_default();
            let is_near =
                texts.len() > 1 || (index > 0 && self.rows[index - 1].popped == row.popped);
            if !said.insert(texts) && is_near && !is_right(kept.len(), row) {
                assessment.repeat(at, index as u64 + 1, Place::Popped, found);
            } else {
                kept.push((at, row));
            }
        }
        kept
    }

    pub fn fingerprint(&self) -> u64 {
        let said: Vec<_> = self
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .flatten()
            .map(|(_, text)| words(text))
            .collect();
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, said)
    }

    pub fn into_transcript(self) -> Transcript {
        let content =
            |cell: Option<(Content, String)>| cell.map_or(Content::Blank, |(content, _)| content);
        let lines = self
            .rows
            .into_iter()
            .map(|row| TranscriptRow::new(row.cells.into_iter().map(content).collect()));
        Transcript::new(
            self.columns.into_iter().map(|(_, place)| place).collect(),
            lines,
        )
    }
}

fn read_cell(
    exercise: &Exercise,
    place: Place,
    text: &Fragment,
) -> Result<(Content, String), Unreadable> {
    let entries =
        || Cell::read(text, &exercise.marking.lexicon, Notation::Valued).map(Content::Entries);
    let content = match (place, number(text)) {
        (Place::Limit, limit) => limit.map_or(Content::Blank, Content::Number),
        // Its cost may be all that is written.
        (Place::Meeting, Some(cost)) if words(text).len() <= 1 => Content::Number(cost),
        (Place::Meeting, _) => entries().unwrap_or(Content::Blank),
        _ => entries()?,
    };
    Ok((content, quoted(text)))
}

/// The columns of such a table: what `--columns` calls each, and where the section has it.
fn places(
    algorithm: Algorithm,
    section: &Section,
    popped: usize,
) -> Vec<(Column, Place, Option<usize>)> {
    let columns = &section.columns;
    let with = |words| columns.iter().position(|column| column.has(words));
    let backward = with("arriere backward")
        .filter(|&index| columns[index].role == Role::Frontier)
        .or(columns
            .iter()
            .enumerate()
            .filter(|(_, column)| column.role == Role::Frontier)
            .nth(1)
            .map(|(index, _)| index));
    let forward = (0..columns.len())
        .find(|&index| columns[index].role == Role::Frontier && Some(index) != backward);
    let own = match algorithm {
        Algorithm::Rbfs => [
            (Column::Popped, Place::Limit, section.index(Role::Bound)),
            (
                Column::Frontier,
                Place::Successors,
                section.index(Role::Successors),
            ),
            (
                Column::Reached,
                Place::BackedUp,
                with("remontees remontee remonte backed backup"),
            ),
        ],
        _ => [
            (Column::Frontier, Place::Frontier, forward),
            (Column::Frontier, Place::Backward, backward),
            (
                Column::Reached,
                Place::Meeting,
                with("rencontre meeting jonction"),
            ),
        ],
    };
    [(Column::Popped, Place::Popped, Some(popped))]
        .into_iter()
        .chain(own)
        .collect()
}
