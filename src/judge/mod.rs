//! Marking students' answers.
//!
//! Each row is judged from the student's own previous row (`follow`), so one slip is one finding.
//! Replaying the answer under changed rules then names its likely cause (`misconception`).
//! The work of the rows (`credit`), the result and the price of that cause make the mark (`sum`).

mod adopt;
mod align;
mod answer;
mod assessment;
pub mod audit;
mod by_eye;
pub mod climb;
pub mod compare;
mod convention;
mod credit;
pub mod diff;
mod exercise;
mod facts;
mod finding;
mod follow;
mod key;
pub mod likely;
mod matching;
mod misconception;
mod opening;
mod own_table;
pub mod paper;
mod parents;
mod player;
mod pop;
pub mod practice;
mod prices;
pub mod program;
pub mod questions;
mod reading;
mod reason;
mod replay;
mod result;
mod result_alone;
mod rounds;
mod row;
mod rulebook;
pub mod scheme;
mod stepwise;
pub mod sum;
mod tables;
mod task;
mod terms;
mod ties;
mod timing;
pub mod transcript;
pub mod verification;

pub use assessment::{Evidence, RowId, RowPart};
pub use climb::Climb;
pub use exercise::{Exercise, Marking, TooLongToMark};

pub use finding::{AskedColumn, Expected, Explanation, Finding, Mistake, Place, Reason};
pub use prices::{Price, Prices};
pub use sum::{Conclusion, Sum, Work};
pub use task::{ByHand, Task};
pub use terms::{Convention, Terms};
pub use transcript::Transcript;
pub use verification::Verification;

use crate::answer::Unreadable;
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::row::Row;
use crate::base::keyword::keywords;
use crate::problem::State;

/// With a lower score, a table may have been misread, or meant for another question.
const FAR_OFF: f64 = 0.5;

keywords! {
    #[derive(Default)]
    pub enum Verdict {
        Correct,
        /// Right, but lacking something that was asked for.
        Incomplete,
        Wrong,
        #[default]
        Missing,
        Unreadable,
        /// The tool has nothing to say of it.
        ByHand,
    }
}

/// What one student did on one exercise.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub verdict: Verdict,
    /// From 0 to 1. An answer that could not be read has none.
    pub score: Option<f64>,
    /// How the score adds up, if there was work to score.
    pub sum: Option<Sum>,
    pub transcripts: Vec<Transcript>,
    pub findings: Vec<Finding>,
    pub explanations: Vec<Explanation>,
    /// The other conventions under which a wrong answer has no mistake.
    pub right_under: Vec<Convention>,
    pub notes: Vec<Note>,
    /// Equal for answers that say the same thing, however they spell it.
    pub fingerprint: u64,
    /// A mark is sure if there is none.
    pub doubts: Vec<Doubt>,
    /// For the audit, which empties it.
    pub evidence: Evidence,
    /// How it did in its test, if the answer is a program.
    pub program: Option<std::sync::Arc<program::Tested>>,
}

/// What the teacher should know about how an answer was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    ReadAs(String, String),
    /// The file holds this text, and does not show it.
    Unseen(String),
    Lacks(AskedColumn),
    LacksValues,
    LacksCells,
    LacksTable,
    /// The path or the cost.
    LacksResult,
    /// The column holds g in place of f, or the reverse.
    OtherNumbers(AskedColumn),
    OtherAlgorithm,
    StoppedAtFirstDifference,
}

impl Note {
    /// Whether it is about what the student left out, which the teacher need not look into.
    pub fn is_a_lack(&self) -> bool {
        matches!(
            self,
            Self::Lacks(_)
                | Self::LacksValues
                | Self::LacksCells
                | Self::LacksTable
                | Self::LacksResult
                | Self::OtherNumbers(_)
                | Self::OtherAlgorithm
        )
    }
}

impl Mark {
    fn without_answer(verdict: Verdict, score: Option<f64>, notes: Vec<Note>) -> Self {
        Self {
            verdict,
            score,
            notes,
            ..Self::default()
        }
    }

    pub fn missing() -> Self {
        Self::without_answer(Verdict::Missing, Some(0.0), Vec::new())
    }

    pub fn by_hand() -> Self {
        Self {
            doubts: vec![Doubt::new(Cause::ByHand, None)],
            ..Self::without_answer(Verdict::ByHand, None, Vec::new())
        }
    }

    pub fn unreadable(cause: Unreadable) -> Self {
        let doubts = vec![Doubt::new(Cause::Unreadable(cause), None)];
        Self {
            doubts,
            ..Self::without_answer(Verdict::Unreadable, None, Vec::new())
        }
    }

    /// Whether a misconception accounts for the findings.
    pub fn has_one_cause(&self) -> bool {
        self.sum
            .is_some_and(|sum| sum.price.is_some() && !sum.leaves_much)
    }

    /// Whether something was found to mark.
    pub fn is_given(&self) -> bool {
        !matches!(
            self.verdict,
            Verdict::Missing | Verdict::Unreadable | Verdict::ByHand
        )
    }

    pub fn loses_points(&self) -> bool {
        self.score < Some(1.0)
    }

    /// Whether points are lost for what is not there, and not only for what is wrong.
    pub fn lacks_work(&self) -> bool {
        let stops_short = self.findings.iter().any(|finding| finding.found.is_empty());
        self.loses_points()
            && (self.verdict != Verdict::Wrong
                || stops_short
                || self.notes.iter().any(Note::is_a_lack))
    }

    /// Each row of its tables of turns, with the cells that are wrong in it.
    fn rows(&self) -> impl Iterator<Item = (&Row, &[Place])> {
        let tables = self.evidence.tables.iter().zip(&self.transcripts);
        let rows =
            tables.flat_map(|(table, read)| table.rows.iter().zip(read.lines.iter().skip(1)));
        rows.map(|(row, line)| (row, &line.wrong[..]))
    }

    /// The states that a row of a table of rounds should list, if its order is wrong.
    fn due_in_round(&self, row: usize) -> Vec<State> {
        let own = self
            .findings
            .iter()
            .find(|own| own.turn == Some(row as u64));
        match own.map(|own| &own.expected) {
            Some(Expected::Entries(due)) => due.iter().map(|&(state, _)| state).collect(),
            _ => Vec::new(),
        }
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// Adds a doubt on something that could only earn points back, if any are lost.
    pub fn doubt_loss(&mut self, doubt: Doubt) {
        if self.loses_points() {
            self.doubt(doubt);
        }
    }

    pub fn is_sure(&self) -> bool {
        self.doubts.is_empty()
    }

    pub fn first_wrong_turn(&self) -> Option<u64> {
        self.findings.iter().find_map(|finding| finding.turn)
    }
}
