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
use crate::answer::passage::Passage;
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
    let (ours, our_passages) = read(expected, &lexicon).map_err(Side::Expected)?;
    let (theirs, their_passages) = read(answer, &lexicon).map_err(Side::Answer)?;
    let our_last = ours.last().ok_or(Side::Expected(Unreadable::NoTable))?;
    let their_last = theirs.last().ok_or(Side::Answer(Unreadable::NoTable))?;
    // Where only one file shows each round's turns, the rest is still comparable.
    let has_lone_table = ours.len() == 1 || theirs.len() == 1;
    let tables = if has_lone_table && our_last.is_of_rounds() && their_last.is_of_rounds() {
        vec![compare_tables(our_last, their_last, &lexicon)]
    } else {
        compare_in_order(&ours, &theirs, &lexicon)
    };
    let doubts = [
        doubts::doubts(&ours, &our_passages, &their_passages, &lexicon),
        doubts::doubts(&theirs, &their_passages, &our_passages, &lexicon),
    ];
    Ok(Diff { tables, doubts })
}

/// The tables of a file, or else its bare orders; and all its passages.
fn read(body: &Body, lexicon: &Lexicon) -> Result<(Vec<Section>, Vec<Passage>), Unreadable> {
    let script = Script::read(body, lexicon)?;
    match script.sections[..] {
        [] => Ok((script.orders, script.passages)),
        _ => Ok((script.sections, script.passages)),
    }
}

/// A table that only one file has is held against an empty one.
fn compare_in_order(ours: &[Section], theirs: &[Section], lexicon: &Lexicon) -> Vec<DiffTable> {
    let emptied = |other: &Section| Section {
        columns: other.columns.clone(),
        layout: other.layout.as_ref().map(|layout| layout.blank()),
        ..Section::default()
    };
    let table = |index| match (ours.get(index), theirs.get(index)) {
        (Some(our), Some(their)) => Some(compare_tables(our, their, lexicon)),
        (Some(our), None) => Some(compare_tables(our, &emptied(our), lexicon)),
        (None, their) => their.map(|their| compare_tables(&emptied(their), their, lexicon)),
    };
    (0_usize..).map_while(table).collect()
}

fn compare_tables(our: &Section, their: &Section, lexicon: &Lexicon) -> DiffTable {
    let table = if is_lecture_table(our) && is_lecture_table(their) {
        turn_tables(our, their, lexicon)
    } else {
        plain_tables(our, their, lexicon)
    };
    let [our, their] =
        [our, their].map(|section| Stated::below(section, lexicon, ResultContext::default()));
    let both = |ours: Option<String>, theirs: Option<String>| {
        ours.zip(theirs).map(|(a, b)| DiffCell {
            differs: a != b,
            expected: Some(a),
            found: Some(b),
        })
    };
    let names = |stated: &Stated| {
        let path = stated.path.as_ref()?.iter();
        Some(Vec::from_iter(path.map(|&state| lexicon.world.name(state))).join(", "))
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
