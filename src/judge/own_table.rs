//! The table of RBFS or of a bidirectional search, with its cells read.

use rustc_hash::FxHashSet;

use super::assessment::{Assessment, RowId};
use super::exercise::Exercise;
use super::transcript::{ReadContent, TranscriptRow};
use super::{AskedColumn, Place, Transcript};
use crate::answer::Fragment;
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::number;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::token::NumberStyle;
use crate::answer::{Section, Unreadable, quoted, words};
use crate::engine::rules::Algorithm;
use crate::problem::State;

/// In bytes. A longer cell is not copied down, so that a short file cannot fill the memory.
const LONGEST_REPEAT: usize = 1000;

pub struct OwnTable {
    /// Each column of such a table, with what `--columns` calls it.
    pub columns: Vec<(AskedColumn, Place)>,
    /// Where the section has those of them that it has.
    pub sources: Vec<usize>,
    /// Those that pop a node.
    pub rows: Vec<OwnRow>,
    pub stated: Stated,
}

pub struct OwnRow {
    pub popped: State,
    /// One for each column. None where the answer has no such column.
    pub cells: Vec<Option<(ReadContent, String)>>,
}

impl OwnRow {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().flatten().map(|(_, text)| &text[..])
    }
}

impl OwnTable {
    pub fn read(exercise: &Exercise, section: &Section) -> Result<Self, Unreadable> {
        let lexicon = &exercise.marking.lexicon;
        let popped = section
            .index(Role::Popped)
            .or(section.index(Role::Order))
            .ok_or(Unreadable::MaybeElsewhere)?;
        let places = places(exercise.method.algorithm, section, popped);
        let read_row = |popped: State, cells: &[Fragment]| {
            let read = |&(_, place, index): &(_, _, Option<usize>)| {
                index
                    .map(|index| read_cell(exercise, place, &cells[index]))
                    .transpose()
            };
            let cells: Result<_, _> = places.iter().map(read).collect();
            cells.map(|cells| OwnRow { popped, cells })
        };
        let mut rows = Vec::new();
        for cells in &with_repeats_written_out(&section.rows, lexicon) {
            if section.columns.len() == 1 {
                // It is a bare order, in which each state is a turn.
                for state in Cell::read(&cells[popped], lexicon, NumberStyle::Bare)?.states() {
                    let name = lexicon.world.name(state);
                    rows.push(read_row(state, &[name.as_str().into()])?);
                }
            } else if let Some(&state) = Cell::read(&cells[popped], lexicon, NumberStyle::Valued)?
                .states()
                .first()
            {
                rows.push(read_row(state, cells)?);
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
            let at = RowId::new(0, index);
            let texts = Vec::from_iter(row.texts());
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
        let said = Vec::from_iter(self.rows.iter().flat_map(OwnRow::texts).map(words));
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, said)
    }

    pub fn into_transcript(self) -> Transcript {
        let content = |cell: Option<(ReadContent, String)>| {
            cell.map_or(ReadContent::Blank, |(content, _)| content)
        };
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

/// "idem" alone stands for the cell above.
fn with_repeats_written_out(rows: &[Vec<Fragment>], lexicon: &Lexicon) -> Vec<Vec<Fragment>> {
    let mut rows = rows.to_vec();
    for row in 1..rows.len() {
        let (above, below) = rows.split_at_mut(row);
        for (own, above) in below[0].iter_mut().zip(&above[row - 1]) {
            let cell = Cell::parse(own, lexicon, NumberStyle::Valued);
            if cell.repeats
                && cell.items.is_empty()
                && cell.loose.is_empty()
                && above.len() < LONGEST_REPEAT
            {
                own.clone_from(above);
            }
        }
    }
    rows
}

fn read_cell(
    exercise: &Exercise,
    place: Place,
    text: &Fragment,
) -> Result<(ReadContent, String), Unreadable> {
    let entries = || {
        Cell::read(text, &exercise.marking.lexicon, NumberStyle::Valued).map(ReadContent::Entries)
    };
    let content = match (place, number(text)) {
        (Place::Limit, limit) => limit.map_or(ReadContent::Blank, ReadContent::Number),
        // Its cost may be all that is written.
        (Place::Meeting, Some(cost)) if words(text).len() <= 1 => ReadContent::Number(cost),
        (Place::Meeting, _) => entries().unwrap_or(ReadContent::Blank),
        _ => entries()?,
    };
    Ok((content, quoted(text)))
}

/// The columns of such a table: what `--columns` calls each, and where the section has it.
fn places(
    algorithm: Algorithm,
    section: &Section,
    popped: usize,
) -> Vec<(AskedColumn, Place, Option<usize>)> {
    let columns = &section.columns;
    let with = |words| columns.iter().position(|column| column.has(words));
    let frontiers = || (0..columns.len()).filter(|&index| columns[index].role == Role::Frontier);
    let named = with("arriere backward").filter(|&index| columns[index].role == Role::Frontier);
    let backward = named.or(frontiers().nth(1));
    let forward = frontiers().find(|&index| Some(index) != backward);
    let backed_up = with("remontees remontee remonte backed backup");
    let meeting = with("rencontre meeting jonction");
    let [bound, successors] = [Role::Bound, Role::Successors].map(|role| section.index(role));
    let own = match algorithm {
        Algorithm::Rbfs => [
            (AskedColumn::Popped, Place::Limit, bound),
            (AskedColumn::Frontier, Place::Successors, successors),
            (AskedColumn::Reached, Place::BackedUp, backed_up),
        ],
        _ => [
            (AskedColumn::Frontier, Place::Frontier, forward),
            (AskedColumn::Frontier, Place::Backward, backward),
            (AskedColumn::Reached, Place::Meeting, meeting),
        ],
    };
    [(AskedColumn::Popped, Place::Popped, Some(popped))]
        .into_iter()
        .chain(own)
        .collect()
}
