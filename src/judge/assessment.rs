//! What is found in an answer when it is held against one set of rules.

use rustc_hash::FxHashSet;

use super::prices::Price;
use super::transcript::{Transcript, TranscriptRow};
use super::{Conclusion, Explanation, Finding, Mark, Note, Place, Reason, Sum, Verdict, Work};
use crate::answer::result::Stated;
use crate::answer::turns::Turns;
use crate::engine::Path;
use crate::engine::position::{Position, Step};
use crate::engine::rules::Memory;
use crate::problem::State;

/// An answer with no more slips than this is still taken to follow its rules.
pub const FEW_SLIPS: usize = 2;

/// A row of one of an answer's tables. In a table of turns, row 0 is turn 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowId {
    pub table: usize,
    pub row: usize,
}

impl RowId {
    pub fn new(table: usize, row: usize) -> Self {
        Self { table, row }
    }
}

/// One thing that is wrong. Two sets of rules are compared by the slips that they leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slip {
    pub at: RowId,
    pub part: RowPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowPart {
    Cell(Place),
    /// In the frontier, in the last column, or in both.
    Entry(State),
    /// The table stops too soon.
    End,
}

impl RowPart {
    pub fn state(self) -> Option<State> {
        if let Self::Entry(state) = self {
            Some(state)
        } else {
            None
        }
    }
}

/// What the judge has looked at, and what it made of it under the rules that gave the score.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub tables: Vec<Turns>,
    /// The columns that were judged in a table of RBFS or of a bidirectional search, from the popped one.
    pub columns: Vec<usize>,
    pub stated: Stated,
    pub steps: Vec<(RowId, Step)>,
    pub slips: Vec<Slip>,
    /// The first row that comes after the end of the search.
    pub overrun: Option<RowId>,
    /// What the student's own rows lead to.
    pub outcomes: Vec<Path>,
}

/// Tells a slip after which there is no use in going on.
pub type Refutes<'a> = &'a dyn Fn(&Slip) -> bool;

#[derive(Clone, Debug)]
pub struct ScoredRow {
    pub at: RowId,
    pub turn: Option<u64>,
    pub wrong: Vec<Place>,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// Where the student's own rows say that it should.
    #[default]
    Finished,
    Unfinished,
    /// The rows from this one on were not judged.
    Overrun(RowId),
    Refuted,
}

#[derive(Clone, Debug, Default)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub slips: Vec<Slip>,
    pub rows: Vec<ScoredRow>,
    /// The turn that each row was taken for.
    pub steps: Vec<(RowId, Step)>,
    /// Of all the rows, and of what is counted outside them.
    pub work: Work,
    pub waived: usize,
    /// The work of the right table.
    pub due: usize,
    pub ending: Ending,
    /// What the student's own rows lead to. Several, when a slip can be read in several ways.
    pub outcomes: Vec<Option<Path>>,
    pub result: Conclusion,
    /// The position before the first slip, and the work that leads to it.
    pub last_right: Option<(Position, usize)>,
    /// The table is a search from end to end: it shows its frontier, and invents nothing.
    pub is_a_search: bool,
    /// The moves, as (parent, child), that the table allows a path to take.
    pub moves: FxHashSet<(State, State)>,
    /// What the last column was taken to list.
    pub memory: Option<Memory>,
    pub is_result_only: bool,
}

/// An assessment under the mistaken rule that an answer follows.
pub struct Priced {
    pub price: Price,
    pub assessment: Assessment,
    /// The rule leaves many slips, or an unfinished table.
    pub leaves_much: bool,
}

impl Priced {
    pub fn sum(&self) -> Sum {
        Sum {
            price: Some(self.price),
            leaves_much: self.leaves_much,
            ..self.assessment.sum()
        }
    }
}

impl Assessment {
    pub fn add_row(&mut self, at: RowId, turn: Option<u64>, wrong: Vec<Place>, work: Work) {
        self.work += work;
        self.rows.push(ScoredRow {
            at,
            turn,
            wrong,
            work,
        });
    }

    pub fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn find(&mut self, finding: Finding, at: RowId, part: RowPart) {
        self.findings.push(finding);
        self.slips.push(Slip { at, part });
    }

    /// Records that the table ends too soon: the row `at` was still due.
    pub fn stop_short(&mut self, finding: Finding, at: RowId, work_due: usize) {
        self.find(finding, at, RowPart::End);
        self.work.called_for += work_due;
        self.ending = Ending::Unfinished;
    }

    /// Records that the table goes on after the search has ended, from the row `from`, whose cell
    /// at `place` is the slip. `rows` gives the turn of each extra row, and the points that it loses.
    pub fn overrun(
        &mut self,
        from: RowId,
        place: Place,
        rows: impl Iterator<Item = (Option<u64>, usize)>,
    ) {
        let part = RowPart::Cell(place);
        self.slips.push(Slip { at: from, part });
        // In a table of rounds, the bound is the slip, but the points are lost on the order.
        let wrong = if place == Place::Bound {
            Place::Popped
        } else {
            place
        };
        for (row, (turn, points)) in (from.row..).zip(rows) {
            let at = RowId { row, ..from };
            self.add_row(at, turn, vec![wrong], Work::past_the_end(points));
        }
        self.ending = Ending::Overrun(from);
    }

    /// Work is earned once. A row or a round that is written again out of turn takes no turn and
    /// calls for no work, so the rest is scored as it would be without it, less a point.
    pub fn repeat(&mut self, at: RowId, turn: u64, place: Place, found: &str) {
        let finding = Finding::extra(turn, place, found, Reason::Repeated);
        self.find(finding, at, RowPart::Cell(place));
        let work = Work {
            faults: 1,
            ..Work::default()
        };
        self.add_row(at, Some(turn), vec![place], work);
    }

    /// The first row that comes after the end of the search.
    pub fn overrun_from(&self) -> Option<RowId> {
        match self.ending {
            Ending::Overrun(from) => Some(from),
            _ => None,
        }
    }

    /// The path that the student's own rows most likely lead to.
    pub fn own_path(&self) -> Option<&Path> {
        self.outcomes.first()?.as_ref()
    }

    /// Adds the table that comes next, with which the answer now ends.
    pub fn append(&mut self, next: Self) {
        self.findings.extend(next.findings);
        for note in next.notes {
            self.note(note);
        }
        self.slips.extend(next.slips);
        self.rows.extend(next.rows);
        self.steps.extend(next.steps);
        self.work += next.work;
        self.waived += next.waived;
        self.due += next.due;
        self.ending = next.ending;
        self.outcomes = next.outcomes;
        self.last_right = next.last_right;
        self.is_a_search = next.is_a_search;
        self.moves = next.moves;
        self.memory = next.memory.or(self.memory);
    }

    /// Whether it is a whole search with a slip or two, which is not charged for where those lead it.
    pub fn is_nearly_right(&self) -> bool {
        self.is_a_search && self.ending == Ending::Finished && self.slips.len() <= FEW_SLIPS
    }

    /// The causes that show in single cells.
    pub fn local_explanations(&self) -> Vec<Explanation> {
        let mut mistakes: Vec<_> = self.findings.iter().flat_map(Finding::mistakes).collect();
        mistakes.sort_unstable();
        mistakes.dedup();
        mistakes.into_iter().map(Explanation::of).collect()
    }

    pub fn sum(&self) -> Sum {
        Sum {
            work: self.work,
            waived: self.waived,
            out_of: self.due.max(self.work.called_for),
            result: self.result,
            is_result_only: self.is_result_only,
            ..Sum::default()
        }
    }

    /// The verdict and the findings are this assessment's. The points are those of `priced`, if any.
    pub fn into_mark(mut self, priced: Option<Priced>, mut transcripts: Vec<Transcript>) -> Mark {
        let scored = priced.as_ref().map_or(&self, |priced| &priced.assessment);
        let sum = priced.as_ref().map_or(self.sum(), Priced::sum);
        annotate(&mut transcripts, &self, scored);
        let mut evidence = Evidence {
            slips: scored.slips.clone(),
            overrun: scored.overrun_from(),
            outcomes: scored.outcomes.iter().flatten().cloned().collect(),
            steps: std::mem::take(&mut self.steps),
            ..Evidence::default()
        };
        if let Some(Priced { assessment, .. }) = priced {
            evidence.steps = assessment.steps;
            self.notes.retain(|note| !note.is_a_lack());
            for note in assessment.notes {
                self.note(note);
            }
        }
        let verdict = if !self.findings.is_empty() {
            Verdict::Wrong
        } else if sum.score() < 1.0 {
            Verdict::Incomplete
        } else {
            Verdict::Correct
        };
        if verdict == Verdict::Incomplete && !self.notes.iter().any(Note::is_a_lack) {
            self.note(Note::LacksCells);
        }
        Mark {
            sum: Some(sum),
            findings: self.findings,
            transcripts,
            evidence,
            ..Mark::without_answer(verdict, Some(sum.score()), self.notes)
        }
    }
}

/// Gives each line its wrong cells under the right rules, and its work as it was `scored`.
fn annotate(transcripts: &mut [Transcript], judged: &Assessment, scored: &Assessment) {
    for row in &scored.rows {
        if let Some(line) = line_at(transcripts, row.at) {
            (line.turn, line.work) = (row.turn, row.work);
        }
    }
    for row in &judged.rows {
        if let Some(line) = line_at(transcripts, row.at) {
            line.turn = row.turn.or(line.turn);
            line.wrong.clone_from(&row.wrong);
        }
    }
    for transcript in transcripts {
        transcript.memory = judged.memory;
    }
}

fn line_at(transcripts: &mut [Transcript], at: RowId) -> Option<&mut TranscriptRow> {
    transcripts.get_mut(at.table)?.lines.get_mut(at.row)
}
