//! Two traces, cell by cell, with no problem file.

mod doubts;
mod gist;
mod plain;
mod turns;
mod vocabulary;

use self::plain::plain_tables;
use self::turns::turn_tables;
use crate::answer::doubt::Doubt;
use crate::answer::lexicon::Lexicon;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::{Script, Section, Unreadable};
use crate::files::Body;

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub tables: Vec<DiffTable>,
    /// What was not compared, in the expected file and in the answer.
    pub doubts: [Vec<Doubt>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct DiffTable {
    /// The expected table's.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<DiffCell>>,
    /// The path and the cost, where both files state them.
    pub path: Option<DiffCell>,
    pub cost: Option<DiffCell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiffCell {
    pub expected: Option<String>,
    pub found: Option<String>,
    pub differs: bool,
}

/// Which of the two files could not be read.
#[derive(Clone, Debug)]
pub enum Side {
    Expected(Unreadable),
    Answer(Unreadable),
}

impl Diff {
    pub fn has_doubts(&self) -> bool {
        self.doubts.iter().any(|doubts| !doubts.is_empty())
    }

    pub fn differences(&self) -> usize {
        let cells = self.tables.iter().flat_map(|table| {
            table
                .rows
                .iter()
                .flatten()
                .chain(&table.path)
                .chain(&table.cost)
        });
        cells.filter(|cell| cell.differs).count()
    }
}

pub fn diff(expected: &Body, answer: &Body) -> Result<Diff, Side> {
    let lexicon = vocabulary::learn(expected, answer);
    let sections = |page: &Body| {
        let script = Script::read(page, &lexicon)?;
        Ok((
            if script.sections.is_empty() {
                script.orders
            } else {
                script.sections
            },
            script.passages,
        ))
    };
    let ((ours, our_passages), (theirs, their_passages)) = (
        sections(expected).map_err(Side::Expected)?,
        sections(answer).map_err(Side::Answer)?,
    );
    let (Some(our_last), Some(their_last)) = (ours.last(), theirs.last()) else {
        return Err(if ours.is_empty() {
            Side::Expected(Unreadable::NoTable)
        } else {
            Side::Answer(Unreadable::NoTable)
        });
    };

    let doubts = [
        doubts::doubts(&ours, &our_passages, &their_passages, &lexicon),
        doubts::doubts(&theirs, &their_passages, &our_passages, &lexicon),
    ];
    let mut diff = Diff {
        tables: Vec::new(),
        doubts,
    };
    // Where only one file shows each round's turns, the rest is still comparable.
    let rounds_only = [&ours, &theirs].iter().any(|sections| sections.len() == 1)
        && our_last.is_of_rounds()
        && their_last.is_of_rounds();
    let (ours, theirs) = if rounds_only {
        (&ours[ours.len() - 1..], &theirs[theirs.len() - 1..])
    } else {
        (&ours[..], &theirs[..])
    };
    for index in 0..ours.len().max(theirs.len()) {
        let nothing = |other: &Section| Section {
            columns: other.columns.clone(),
            layout: other.layout.as_ref().map(|layout| layout.blank()),
            ..Section::default()
        };
        let our = ours
            .get(index)
            .cloned()
            .unwrap_or_else(|| nothing(&theirs[index]));
        let their = theirs.get(index).cloned().unwrap_or_else(|| nothing(&our));
        let table = if is_lecture_table(&our) && is_lecture_table(&their) {
            turn_tables(&our, &their, &lexicon)
        } else {
            plain_tables(&our, &their, &lexicon)
        };
        diff.tables
            .push(with_result(table, [&our, &their], &lexicon));
    }
    Ok(diff)
}

fn with_result(table: DiffTable, sections: [&Section; 2], lexicon: &Lexicon) -> DiffTable {
    let [our, their] =
        sections.map(|section| Stated::read(&section.below, lexicon, ResultContext::default()));
    let both = |ours: Option<String>, theirs: Option<String>| {
        ours.zip(theirs).map(|(a, b)| DiffCell {
            differs: a != b,
            expected: Some(a),
            found: Some(b),
        })
    };
    let names = |stated: &Stated| {
        stated.path.as_ref().map(|path| {
            path.iter()
                .map(|&state| lexicon.world.name(state))
                .collect::<Vec<_>>()
                .join(", ")
        })
    };
    let cost = |stated: &Stated| stated.cost.map(|cost| cost.to_string());
    DiffTable {
        path: both(names(&our), names(&their)),
        cost: both(cost(&our), cost(&their)),
        ..table
    }
}

/// RBFS and a bidirectional search have columns that the lecture's table has not.
fn is_lecture_table(section: &Section) -> bool {
    section.layout.is_some() || section.is_order()
}
