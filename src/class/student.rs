//! One student's marks: the tool's, and the teacher's over them.

use std::collections::{BTreeMap, BTreeSet};

use super::Owner;
use super::roster::Seat;
use crate::answer::doubt::{Cause, Doubt, Ownership};
use crate::base::keyword::keywords;
use crate::files::Unreadable;
use crate::judge::scheme::{Scheme, hundredths};
use crate::judge::{Mark, Mistake, Verdict};

keywords! {
    /// What the roll call has found.
    pub enum Flag { Absent, NotOnRoster, Uncertain, OtherCode, SharedCode }
}

/// Why a file that was handed in plays no part in a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PassedOver {
    /// This file gives the same answers.
    SameAs(String),
    /// Teams has a later version, or one that was turned in.
    Replaced,
    OtherAssignment,
    /// It is taken for a figure of the sheet.
    Figure,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub owner: Owner,
    /// Their one file, or their folder.
    pub place: String,
    /// Every file or folder that was marked as theirs.
    pub handed_in: Vec<String>,
    /// The index of the variant that they were marked against.
    pub variant: usize,
    /// In an exam, the code of that variant, if their files bear it.
    pub code: Option<String>,
    /// In an exam, the name written on the sheet.
    pub signature: Option<String>,
    pub(super) seat: Seat,
    pub passed_over: Vec<(String, PassedOver)>,
    pub flags: Vec<Flag>,
    /// One for each question.
    pub answers: Vec<Answer>,
    /// The files that could not be read.
    pub unread: Vec<(String, Unreadable)>,
    /// The teacher's mark and comment for the whole paper.
    pub decision: TeacherMark,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub file: String,
    /// The tool's own, whatever the teacher has decided.
    pub mark: Mark,
    pub decision: TeacherMark,
    /// The teacher's score for the whole paper, which stands for each question that has none.
    pub paper_score: Option<f64>,
}

/// What the teacher has written in the marks file.
#[derive(Clone, Debug, Default)]
pub struct TeacherMark {
    /// From 0 to 1.
    pub score: Option<f64>,
    pub comment: Option<String>,
}

impl Answer {
    pub fn new(file: String, mark: Mark) -> Self {
        Self {
            file,
            mark,
            decision: TeacherMark::default(),
            paper_score: None,
        }
    }

    pub fn teachers_score(&self) -> Option<f64> {
        self.decision.score.or(self.paper_score)
    }

    /// Only a proposal, unless the answer is sure.
    pub fn score(&self) -> Option<f64> {
        self.teachers_score().or(self.mark.score)
    }

    /// The score that may go into a gradebook.
    pub fn sure_score(&self) -> Option<f64> {
        if self.is_sure() { self.score() } else { None }
    }

    /// Those that the teacher has not settled.
    pub fn doubts(&self) -> &[Doubt] {
        if self.teachers_score().is_some() {
            &[]
        } else {
            &self.mark.doubts
        }
    }

    pub fn is_sure(&self) -> bool {
        self.doubts().is_empty()
    }

    /// The tool's verdict, unless the teacher's mark contradicts it.
    pub fn verdict(&self) -> Verdict {
        match (self.teachers_score(), self.mark.verdict) {
            (None, verdict) => verdict,
            (Some(1.0), _) => Verdict::Correct,
            (Some(_), Verdict::ByHand) => Verdict::ByHand,
            (Some(0.0), Verdict::Missing) => Verdict::Missing,
            (Some(_), Verdict::Missing) if self.decision.score.is_none() && self.mark.is_sure() => {
                Verdict::Missing
            }
            (Some(_), Verdict::Correct) if self.mark.is_sure() => Verdict::Correct,
            (Some(_), Verdict::Incomplete) => Verdict::Incomplete,
            (Some(_), _) => Verdict::Wrong,
        }
    }

    /// Whether what the tool found can be relied on: it was sure,
    /// or the teacher has taken its proposal.
    pub fn findings_stand(&self) -> bool {
        const ROUNDING: f64 = 0.001;
        match (self.teachers_score(), self.mark.score) {
            (Some(teachers), Some(own)) if (teachers - own).abs() < ROUNDING => true,
            _ => self.mark.is_sure() && self.verdict() == self.mark.verdict,
        }
    }

    /// The misconception that set its score, or else the first cause of its findings.
    pub fn cause(&self) -> Option<Mistake> {
        let priced = self.mark.sum.and_then(|sum| Some(sum.price?.mistake));
        let first = self.mark.explanations.first().map(|cause| cause.mistake);
        priced.or(first).filter(|_| self.findings_stand())
    }

    /// Whether the file holds something that was marked for this question.
    pub(super) fn is_given(&self) -> bool {
        self.mark.is_given()
    }

    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        let gist = |mark: &Mark| (mark.verdict, mark.score, mark.fingerprint);
        gist(&self.mark) == gist(&other.mark)
    }

    pub(super) fn doubt(&mut self, cause: Ownership) {
        let file = self.file.clone();
        self.mark.doubts.push(Doubt {
            file,
            ..Doubt::new(Cause::Ownership(cause), None)
        });
    }
}

impl Student {
    /// The teacher's mark for the paper; else the rounded total, if every answer is sure.
    pub fn mark(&self, scheme: &Scheme) -> Option<f64> {
        if let Some(score) = self.decision.score {
            return Some(hundredths(score, scheme.out_of));
        }
        let scores: Option<Vec<_>> = self.answers.iter().map(Answer::sure_score).collect();
        if self.is_absent() {
            None
        } else {
            Some(scheme.total(scheme.weigh(scores?)))
        }
    }

    /// One who handed in no file may still have a mark from the teacher, for a paper copy.
    pub fn is_absent(&self) -> bool {
        let is_decided = |answer: &Answer| answer.teachers_score().is_some();
        self.has_no_paper() && !self.answers.iter().any(is_decided)
    }

    /// Whether they are on the roster, and no paper is surely theirs.
    pub(super) fn has_no_paper(&self) -> bool {
        let is_unmatched = |flag: &Flag| matches!(flag, Flag::Absent | Flag::Uncertain);
        self.handed_in.is_empty() && self.flags.iter().any(is_unmatched)
    }

    /// Whether the paper may hold another student's work,
    /// and the teacher has not said that it does not.
    pub fn may_be_anothers(&self) -> bool {
        let mut doubts = self.answers.iter().flat_map(Answer::doubts);
        doubts.any(
            |doubt| matches!(&doubt.cause, Cause::Ownership(cause) if cause.involves_another()),
        )
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let answers = self.answers.iter().filter(|answer| answer.findings_stand());
        let explanations = answers.flat_map(|answer| &answer.mark.explanations);
        Vec::from_iter(BTreeSet::from_iter(explanations.map(|own| own.mistake)))
    }

    /// The cause that cost the most points, over all the questions.
    pub fn main_cause(&self, scheme: &Scheme) -> Option<Mistake> {
        let mut losses = BTreeMap::new();
        for (answer, question) in self.answers.iter().zip(&scheme.questions) {
            if let (Some(cause), Some(score)) = (answer.cause(), answer.mark.score) {
                *losses.entry(cause).or_insert(0.0) += (1.0 - score) * question.points;
            }
        }
        let dearest = losses.into_iter().min_by(|a, b| f64::total_cmp(&b.1, &a.1));
        dearest.map(|(cause, _)| cause)
    }

    /// Changes the teacher's mark or comment for a question, or else for the whole paper.
    pub fn decide(&mut self, question: Option<usize>, change: impl FnOnce(&mut TeacherMark)) {
        change(match question {
            Some(question) => &mut self.answers[question].decision,
            None => &mut self.decision,
        });
        for answer in &mut self.answers {
            answer.paper_score = self.decision.score;
        }
    }

    /// With no file and a mark from the teacher, they sat on paper:
    /// each question waits for its own mark.
    pub fn sit_on_paper(&mut self) {
        if self.has_no_paper() && !self.is_absent() {
            self.flags.retain(|&flag| flag != Flag::Absent);
            for answer in &mut self.answers {
                answer.mark = Mark::by_hand();
            }
        }
    }

    pub(super) fn has_answered(&self) -> bool {
        self.answers.iter().any(Answer::is_given)
    }

    pub(super) fn doubt(&mut self, cause: &Ownership) {
        for answer in &mut self.answers {
            answer.doubt(cause.clone());
        }
    }
}
