//! The reports of `check`: a page for a student, an overview for the teacher, a gradebook.

mod conventions;
mod gradebook;
mod overview;
mod page;
mod spread;

use crate::judge::scheme::{Scheme, hundredths};
pub use page::RightAnswer;
pub use spread::PictureStyle;

use super::feedback::Feedback;
use crate::answer::doubt::Doubt;
use crate::base::lang::Lang;
use crate::class::{Answer, Student};
use crate::document::Text;
use crate::judge::Verdict;

pub struct ClassReport<'a> {
    pub lang: Lang,
    pub title: Option<&'a str>,
    pub students: &'a [Student],
    /// The pictures that can be given to no student.
    pub strays: &'a [String],
    /// For each variant, how the mark of each question is put into words.
    pub feedback: &'a [Vec<Feedback<'a>>],
    pub scheme: &'a Scheme,
    /// The rules are then set in that file, and not by options.
    pub has_exam_file: bool,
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

    fn number(&self, number: Option<f64>) -> Text {
        number
            .map(|number| self.lang.decimal(number))
            .unwrap_or_default()
            .into()
    }

    /// As in `15/20`.
    fn fraction(&self, score: f64, points: f64) -> Text {
        self.number(Some(hundredths(score, points))) + "/" + self.number(Some(points))
    }

    fn mark_heading(&self) -> Text {
        self.lang
            .score_out_of(self.number(Some(self.scheme.out_of)))
    }

    fn points(&self, question: usize) -> f64 {
        self.scheme.questions[question].points
    }

    /// What each question is called: its search, after its id if it has one.
    pub fn subjects(&self) -> Vec<Text> {
        let subject = |(feedback, question): (&Feedback, &crate::judge::scheme::Question)| {
            if self.scheme.has_labels {
                Text::from(question.id.as_str()) + ". " + feedback.subject()
            } else {
                feedback.subject()
            }
        };
        self.feedback[0]
            .iter()
            .zip(&self.scheme.questions)
            .map(subject)
            .collect()
    }

    fn clauses(&self, clauses: impl Iterator<Item = Text>) -> Text {
        Text::join(clauses, self.lang.semicolon())
    }

    fn flags(&self, student: &Student) -> Text {
        self.clauses(student.flags.iter().map(|&flag| self.lang.flag(flag)))
    }

    fn causes(&self, student: &Student) -> Text {
        let mistakes = student.mistakes().into_iter();
        self.clauses(mistakes.map(|mistake| self.lang.mistake(mistake)))
    }

    fn doubt(&self, doubt: &Doubt) -> Text {
        if doubt.file.is_empty() {
            return self.lang.doubt_cause(&doubt.cause);
        }
        self.lang.labelled(
            self.lang.doubt_place(doubt),
            self.lang.doubt_cause(&doubt.cause),
        )
    }

    fn verdict(&self, answer: &Answer) -> Text {
        match &answer.mark.program {
            Some(tested) if answer.verdict() == answer.mark.verdict => {
                self.lang.program_verdict(tested.verdict())
            }
            _ => self.lang.verdict(answer.verdict()),
        }
    }

    /// A verdict that is only proposed does not go into a gradebook.
    fn sure_verdict(&self, answer: &Answer) -> Text {
        if answer.is_sure() || (answer.score().is_none() && answer.verdict() != Verdict::ByHand) {
            self.verdict(answer)
        } else {
            self.lang.to_confirm()
        }
    }

    /// The unread files that no doubt has reported, and that the teacher has not seen to.
    fn other_unread(&self, student: &Student) -> Vec<Text> {
        let (lang, answers) = (self.lang, student.answers.iter());
        if answers.clone().all(|own| own.teachers_score().is_some()) {
            return Vec::new();
        }
        let doubts = answers.flat_map(|answer| &answer.mark.doubts);
        let unread = student
            .unread
            .iter()
            .filter(|(path, _)| !doubts.clone().any(|doubt| doubt.file == *path));
        Vec::from_iter(
            unread.map(|(path, cause)| lang.labelled(path.as_str(), lang.why_unreadable(cause))),
        )
    }

    /// What was left unread or assumed in a student's files, without putting a mark in doubt.
    fn remarks(&self, student: &'a Student) -> Vec<Text> {
        let (lang, mut remarks) = (self.lang, self.other_unread(student));
        for (path, cause) in &student.passed_over {
            remarks.push(lang.labelled(path.as_str(), lang.passed_over(cause)));
        }
        let answers = self.answers(student);
        for (feedback, answer) in answers.filter(|(_, own)| own.teachers_score().is_none()) {
            for note in answer.mark.notes.iter().filter(|note| !note.is_a_lack()) {
                let remark = lang.labelled(answer.file.as_str(), feedback.note(note));
                push_new(&mut remarks, remark);
            }
        }
        remarks
    }

    /// All that the teacher has written to a student.
    fn comments(&self, student: &Student) -> Text {
        let on_question = |(subject, answer): (Text, &Answer)| {
            let comment = answer.decision.comment.as_deref()?;
            Some(self.lang.labelled(subject, comment))
        };
        let on_questions = self
            .subjects()
            .into_iter()
            .zip(&student.answers)
            .filter_map(on_question);
        let on_paper = student.decision.comment.as_deref().map(Text::from);
        self.clauses(on_paper.into_iter().chain(on_questions))
    }
}

fn push_new(texts: &mut Vec<Text>, text: Text) {
    if !texts.contains(&text) {
        texts.push(text);
    }
}
