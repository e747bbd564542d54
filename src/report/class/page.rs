//! All that one student should read.

use super::ClassReport;
use crate::answer::doubt::Cause;
use crate::class::{Answer, Student};
use crate::document::{Document, Text};
use crate::judge::Verdict;
use crate::report::feedback::Feedback;
use crate::report::titled;

/// How much is said of an answer that is surely right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RightAnswer {
    OneLine,
    AsRead,
}

impl<'a> ClassReport<'a> {
    /// What goes to a student.
    /// It holds nothing of another's, and so nothing of a paper that may be another's.
    pub fn page(&self, student: &'a Student) -> Document {
        if !student.may_be_anothers() {
            return self.written(student, RightAnswer::OneLine);
        }
        let mut document = titled(self.lang, self.title, student.owner.name.as_str().into());
        document.paragraph(self.lang.awaits_its_owner());
        document
    }

    /// The same for the teacher, with every doubt. When a single answer is checked, the page shows
    /// how it was read.
    pub fn paper(&self, student: &'a Student) -> Document {
        if self.has_total() {
            self.written(student, RightAnswer::OneLine)
        } else {
            self.written(student, RightAnswer::AsRead)
        }
    }

    /// The heading of a lone question is its paper's total.
    fn has_total(&self) -> bool {
        self.scheme.questions.len() > 1 || self.scheme.has_labels
    }

    fn written(&self, student: &'a Student, right: RightAnswer) -> Document {
        let lang = self.lang;
        let mut document = titled(
            lang,
            self.title.or(student.code.as_deref()),
            student.owner.name.as_str().into(),
        );
        if self.has_total() || student.decision.score.is_some() {
            let total = student.mark(self.scheme);
            let total = total.map_or(lang.to_confirm(), |_| self.number(total));
            document.heading(lang.labelled(self.mark_heading(), total));
        }
        if student.decision.score.is_some() {
            document.paragraph(lang.paper_marked_by_teacher());
        }
        self.add_comment(&mut document, student.decision.comment.as_deref());
        for (question, ((feedback, answer), subject)) in
            self.answers(student).zip(self.subjects()).enumerate()
        {
            document.heading(lang.labelled(subject, self.outcome(answer, self.points(question))));
            self.add_answer(&mut document, feedback, answer, right);
            // On paper, the right answer is all that can be shown.
            let knows_variant = student.code.is_some() || self.feedback.len() == 1;
            let loses_points = answer.decision.score.is_some_and(|score| score < 1.0);
            if answer.mark.verdict == Verdict::ByHand && loses_points && knows_variant {
                feedback.add_key(&mut document);
            }
        }
        document.list(self.other_unread(student));
        document
    }

    fn outcome(&self, answer: &Answer, points: f64) -> Text {
        let verdict = self.verdict(answer);
        match (answer.score(), answer.decision.score, answer.paper_score) {
            (_, None, Some(_)) if !answer.findings_stand() => self.lang.teachers_mark(),
            (None, ..) | (_, None, Some(_)) => verdict,
            (Some(score), ..) if answer.is_sure() => verdict + ", " + self.fraction(score, points),
            (Some(score), ..) => {
                verdict + ", " + self.lang.proposed_mark(self.fraction(score, points))
            }
        }
    }

    /// What a student is told about one answer.
    pub fn add_answer(
        &self,
        document: &mut Document,
        feedback: Feedback,
        answer: &Answer,
        right: RightAnswer,
    ) {
        let lang = self.lang;
        if answer.mark.verdict == Verdict::ByHand && answer.is_sure() {
            return self.add_comment(document, answer.decision.comment.as_deref());
        } else if !answer.is_sure() {
            document.paragraph(if answer.score().is_some() {
                lang.only_proposed()
            } else {
                lang.awaits_teacher()
            });
            self.add_doubts(document, answer);
        } else if answer.decision.score.is_some() {
            document.paragraph(lang.marked_by_teacher());
        }
        self.add_comment(document, answer.decision.comment.as_deref());
        let mark = &answer.mark;
        let is_right = mark.verdict == Verdict::Correct && mark.is_sure() && mark.program.is_none();
        if is_right && right == RightAnswer::OneLine {
            // The heading gives the mark, so only what was assumed in reading is added.
            feedback.add_findings(document, mark);
        } else if answer.teachers_score().is_none() {
            feedback.add_to(document, &answer.mark);
        } else if answer.findings_stand() {
            let mut marking = Document::untitled(lang);
            feedback.add_to(&mut marking, &answer.mark);
            if !marking.blocks.is_empty() {
                document.paragraph(lang.automatic_marking_follows());
                document.blocks.append(&mut marking.blocks);
            }
        }
    }

    pub fn add_doubts(&self, document: &mut Document, answer: &Answer) {
        let doubts = answer.doubts().iter();
        let doubts = doubts.filter(|doubt| doubt.cause != Cause::ByHand);
        document.list(doubts.map(|doubt| self.doubt(doubt)));
    }

    pub fn add_comment(&self, document: &mut Document, comment: Option<&str>) {
        if let Some(comment) = comment {
            document.paragraph(self.lang.labelled(self.lang.teachers_comment(), comment));
        }
    }
}
