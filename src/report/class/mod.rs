//! The reports of `check`: a page for a student, an overview for the teacher, a gradebook.

mod gradebook;
mod overview;
mod page;

use super::feedback::Feedback;
use crate::base::lang::Lang;
use crate::document::Text;
use crate::mark::class::{Answer, Student};
use crate::mark::doubt::Doubt;

pub struct ClassReport<'a> {
    pub lang: Lang,
    pub title: Option<&'a str>,
    pub students: &'a [Student],
    /// For each variant, how the mark of each question is put into words.
    pub feedback: &'a [Vec<Feedback<'a>>],
    /// The score of a right answer.
    pub out_of: u32,
}

impl<'a> ClassReport<'a> {
    pub fn answers(
        &self,
        student: &'a Student,
    ) -> impl Iterator<Item = (Feedback<'a>, &'a Answer)> + use<'a> {
        self.feedback[student.variant]
            .iter()
            .copied()
            .zip(&student.answers)
    }

    /// The score on the teacher's scale, to two decimals. Only a right answer gets full marks.
    pub fn points(&self, score: f64) -> f64 {
        let most = f64::from(self.out_of) * 100.0;
        let hundredths = if score < 1.0 {
            (score * most).round().min(most - 1.0)
        } else {
            most
        };
        hundredths / 100.0
    }

    fn score(&self, score: Option<f64>) -> Text {
        score
            .map(|score| self.lang.decimal(self.points(score)))
            .unwrap_or_default()
            .into()
    }

    /// As in `15/20`.
    fn fraction(&self, score: f64) -> Text {
        self.score(Some(score)) + "/" + self.out_of
    }

    fn subjects(&self) -> Vec<Text> {
        self.feedback[0]
            .iter()
            .map(|feedback| feedback.subject())
            .collect()
    }

    fn causes(&self, student: &Student) -> Text {
        Text::join(
            student
                .mistakes()
                .into_iter()
                .map(|mistake| self.lang.mistake(mistake)),
            self.lang.semicolon(),
        )
    }

    fn doubt(&self, doubt: &Doubt) -> Text {
        self.lang.labelled(
            self.lang.doubt_place(doubt),
            self.lang.doubt_cause(&doubt.cause),
        )
    }

    /// A verdict that is only proposed is not one to file.
    fn sure_verdict(&self, answer: &Answer) -> Text {
        if answer.is_sure() || answer.score().is_none() {
            self.lang.verdict(answer.verdict())
        } else {
            self.lang.to_confirm()
        }
    }

    /// The unread files that no doubt has reported, and that the teacher has not seen to.
    fn other_unread(&self, student: &Student) -> Vec<Text> {
        if student
            .answers
            .iter()
            .all(|answer| answer.teachers_score().is_some())
        {
            return Vec::new();
        }
        let doubts = || {
            student
                .answers
                .iter()
                .flat_map(|answer| &answer.mark.doubts)
        };
        let unread = student
            .unread
            .iter()
            .filter(|(path, _)| !doubts().any(|doubt| doubt.file == *path));
        unread
            .map(|(path, cause)| {
                self.lang
                    .labelled(path.as_str(), self.lang.why_unreadable(cause))
            })
            .collect()
    }

    /// What was left unread or assumed in a student's files, without putting a mark in doubt.
    fn remarks(&self, student: &'a Student) -> Vec<Text> {
        let mut remarks = self.other_unread(student);
        for (feedback, answer) in self
            .answers(student)
            .filter(|(_, answer)| answer.teachers_score().is_none())
        {
            for note in answer.mark.notes.iter().filter(|note| !note.is_a_lack()) {
                push_new(
                    &mut remarks,
                    self.lang
                        .labelled(answer.file.as_str(), feedback.note(note)),
                );
            }
        }
        remarks
    }

    /// All that the teacher has written to a student.
    fn comments(&self, student: &'a Student) -> Text {
        let on_question = |(feedback, answer): (Feedback, &Answer)| {
            Some(
                self.lang
                    .labelled(feedback.subject(), answer.decision.comment.as_deref()?),
            )
        };
        let on_paper = student.decision.comment.as_deref().map(Text::from);
        Text::join(
            on_paper
                .into_iter()
                .chain(self.answers(student).filter_map(on_question)),
            self.lang.semicolon(),
        )
    }
}

fn push_new(texts: &mut Vec<Text>, text: Text) {
    if !texts.contains(&text) {
        texts.push(text);
    }
}
