//! All that one student should read.

use super::ClassReport;
use crate::document::{Document, Text};
use crate::mark::class::{Answer, Student};
use crate::report::feedback::Feedback;
use crate::report::titled;

impl<'a> ClassReport<'a> {
    pub fn page(&self, student: &'a Student) -> Document {
        let lang = self.lang;
        let mut document = titled(
            lang,
            student.code.as_deref().or(self.title),
            student.owner.name.as_str().into(),
        );
        if let Some(score) = student.decision.score {
            document
                .heading(lang.labelled(lang.score_out_of(self.out_of), self.score(Some(score))));
            document.paragraph(lang.paper_marked_by_teacher());
        }
        self.add_comment(&mut document, student.decision.comment.as_deref());
        for (feedback, answer) in self.answers(student) {
            document.heading(lang.labelled(feedback.subject(), self.outcome(answer)));
            self.add_answer(&mut document, feedback, answer);
        }
        if let (Some(score), None, 2..) = (
            student.score(),
            student.decision.score,
            student.answers.len(),
        ) {
            document
                .paragraph(lang.labelled(lang.score_out_of(self.out_of), self.score(Some(score))));
        }
        document.list(self.other_unread(student));
        document
    }

    fn outcome(&self, answer: &Answer) -> Text {
        let verdict = self.lang.verdict(answer.verdict());
        match (answer.score(), answer.decision.score, answer.paper_score) {
            (_, None, Some(_)) if !answer.findings_stand() => self.lang.teachers_mark(),
            (None, ..) | (_, None, Some(_)) => verdict,
            (Some(score), ..) if answer.is_sure() => verdict + ", " + self.fraction(score),
            (Some(score), ..) => verdict + ", " + self.lang.proposed_mark(self.fraction(score)),
        }
    }

    /// What a student is told about one answer.
    pub fn add_answer(&self, document: &mut Document, feedback: Feedback, answer: &Answer) {
        let lang = self.lang;
        if !answer.is_sure() {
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
        document.list(answer.doubts().iter().map(|doubt| self.doubt(doubt)));
    }

    pub fn add_comment(&self, document: &mut Document, comment: Option<&str>) {
        if let Some(comment) = comment {
            document.paragraph(self.lang.labelled(self.lang.teachers_comment(), comment));
        }
    }
}
