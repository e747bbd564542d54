//! All that one student should read.

use super::ClassReport;
use crate::answer::doubt::Cause;
use crate::class::{Answer, Student};
use crate::document::{Document, Text};
use crate::judge::Verdict;
use crate::report::feedback::Feedback;
use crate::report::titled;

impl<'a> ClassReport<'a> {
    /// What goes to a student. It holds nothing of another's, and so nothing of a paper that may be another's.
    pub fn page(&self, student: &'a Student) -> Document {
        if !student.may_be_anothers() {
            return self.paper(student);
        }
        let mut document = titled(self.lang, self.title, student.owner.name.as_str().into());
        document.paragraph(self.lang.awaits_its_owner());
        document
    }

    /// The same for the teacher, with every doubt.
    pub fn paper(&self, student: &'a Student) -> Document {
        let lang = self.lang;
        let mut document = titled(
            lang,
            self.title.or(student.code.as_deref()),
            student.owner.name.as_str().into(),
        );
        // The heading of a lone question is its paper's total.
        if student.answers.len() > 1 || self.scheme.has_labels || student.decision.score.is_some() {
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
            self.add_answer(&mut document, feedback, answer);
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
    pub fn add_answer(&self, document: &mut Document, feedback: Feedback, answer: &Answer) {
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
        if answer.teachers_score().is_none() {
            feedback.add_to(document, &answer.mark);
        } else if answer.findings_stand() {
            let mut marking = Document::new(lang, Text::default());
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
