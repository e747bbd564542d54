//! The reports of `check`: a page for a student, an overview for the teacher, a gradebook.

use super::feedback::Feedback;
use super::{NOTHING, titled};
use crate::document::{Document, Table, Text};
use crate::mark::class::{self, Student};
use crate::mark::judge::{Mark, Verdict};
use crate::presentation::Lang;

pub struct ClassReport<'a> {
    pub lang: Lang,
    pub title: Option<&'a str>,
    pub students: &'a [Student],
    /// For each student, how each of their marks is put into words.
    pub feedback: Vec<&'a [Feedback<'a>]>,
    /// The score of a right answer.
    pub out_of: u32,
}

impl ClassReport<'_> {
    pub fn marks(&self, student: usize) -> impl Iterator<Item = (&Feedback<'_>, &str, &Mark)> {
        self.feedback[student]
            .iter()
            .zip(&self.students[student].marks)
            .map(|(feedback, (file, mark))| (feedback, file.as_str(), mark))
    }

    /// The score on the teacher's scale, to two decimals. Only a right answer gets full marks.
    pub fn points(&self, score: f64) -> f64 {
        let (hundredths, most) = ((score * f64::from(self.out_of) * 100.0).round(), f64::from(self.out_of) * 100.0);
        (if score < 1.0 { hundredths.min(most - 1.0) } else { most }) / 100.0
    }

    fn score(&self, score: Option<f64>) -> Text {
        score.map(|score| self.lang.decimal(self.points(score))).unwrap_or_default().into()
    }

    fn subjects(&self) -> Vec<Text> {
        self.feedback.first().copied().unwrap_or_default().iter().map(|feedback| feedback.subject()).collect()
    }

    /// All that one student should read.
    pub fn page(&self, index: usize) -> Document {
        let (lang, student) = (self.lang, &self.students[index]);
        let mut document = titled(lang, student.variant.as_deref().or(self.title), student.name.as_str().into());
        for (feedback, _, mark) in self.marks(index) {
            let score = mark
                .score
                .map(|score| Text::from(", ") + self.score(Some(score)) + "/" + self.out_of)
                .unwrap_or_default();
            document.heading(lang.labelled(feedback.subject(), lang.verdict(mark.verdict)) + score);
            feedback.add_to(&mut document, mark);
        }
        if let Some(score) = student.score().filter(|_| student.marks.len() > 1) {
            document.paragraph(lang.labelled(lang.score_out_of(self.out_of), self.score(Some(score))));
        }
        document.list(self.other_unread(index));
        document
    }

    /// The unread files that no mark has reported.
    fn other_unread(&self, index: usize) -> Vec<Text> {
        let is_reported =
            |path: &str| self.marks(index).any(|(_, file, mark)| file == path && mark.verdict == Verdict::Unreadable);
        let unread = self.students[index].unread.iter().filter(|(path, _)| !is_reported(path));
        unread.map(|(path, cause)| self.lang.labelled(path.as_str(), self.lang.why_unreadable(cause))).collect()
    }

    fn causes(&self, student: &Student) -> Text {
        Text::join(student.mistakes().into_iter().map(|mistake| self.lang.mistake(mistake)), self.lang.semicolon())
    }

    pub fn overview(&self) -> Document {
        let lang = self.lang;
        let mut document = titled(lang, self.title, lang.marking());
        let subjects = self.subjects();
        let row = |student: &Student| {
            let verdict = |(_, mark): &(String, Mark)| match mark.first_wrong_turn() {
                Some(turn) => lang.verdict(mark.verdict) + " (" + Text::word(lang.turn_short(turn).to_string()) + ")",
                None => lang.verdict(mark.verdict),
            };
            let score = student.score().map_or(NOTHING.into(), |score| self.score(Some(score)));
            [student.name.as_str().into(), score]
                .into_iter()
                .chain(student.marks.iter().map(verdict))
                .chain([self.causes(student)])
                .collect()
        };
        let header = [lang.student(), lang.score_out_of(self.out_of)]
            .into_iter()
            .chain(subjects.clone())
            .chain([lang.likely_causes()]);
        document.table(Table::new(header, self.students.iter().map(row)));

        let frequencies = class::frequencies(self.students);
        if !frequencies.is_empty() {
            document.heading(lang.mistakes_by_frequency());
            let rows = frequencies.into_iter().map(|(mistake, count)| vec![lang.mistake(mistake), count.into()]);
            document.table(Table::new([lang.likely_causes(), lang.students()], rows));
        }
        let names = |group: Vec<&Student>| Text::join(group.iter().map(|student| student.name.as_str().into()), ", ");
        let groups = class::identical(self.students)
            .into_iter()
            .map(|(exercise, group)| lang.labelled(&subjects[exercise], names(group)));
        document.section(lang.identical_answers(), groups);
        document.section(lang.to_look_at(), (0..self.students.len()).flat_map(|student| self.remarks(student)));
        document
    }

    /// What could not be read in a student's files, and what was guessed.
    fn remarks(&self, student: usize) -> Vec<Text> {
        let mut remarks = self.other_unread(student);
        for (feedback, file, mark) in self.marks(student) {
            for note in mark.notes.iter().filter(|note| !note.is_a_lack()) {
                let remark = self.lang.labelled(file, feedback.note(note));
                if !remarks.contains(&remark) {
                    remarks.push(remark);
                }
            }
        }
        remarks
    }

    /// One row per student. The score of an answer that could not be read stays empty.
    pub fn gradebook(&self) -> Document {
        let lang = self.lang;
        let subjects = self.subjects();
        let is_exam = self.students.iter().any(|student| student.variant.is_some());
        let per_exercise = subjects
            .iter()
            .flat_map(|subject| [subject.clone() + " /" + self.out_of, subject.clone() + " " + lang.verdict_heading()]);
        let header = [lang.student(), lang.score_out_of(self.out_of)]
            .into_iter()
            .chain(per_exercise)
            .chain([lang.likely_causes(), lang.to_look_at(), lang.file()])
            .chain(is_exam.then(|| lang.exam_variant()));
        let row = |(index, student): (usize, &Student)| {
            let cells = |(_, mark): &(String, Mark)| [self.score(mark.score), lang.verdict(mark.verdict)];
            let file = student.marks.first().map(|(file, _)| file);
            let last =
                [self.causes(student), Text::join(self.remarks(index), " "), file.map_or("", String::as_str).into()];
            [student.name.as_str().into(), self.score(student.score())]
                .into_iter()
                .chain(student.marks.iter().flat_map(cells))
                .chain(last)
                .chain(is_exam.then(|| student.variant.as_deref().unwrap_or_default().into()))
                .collect()
        };
        let mut document = Document::new(lang, lang.marking());
        document.table(Table::new(header, self.students.iter().enumerate().map(row)));
        document
    }
}
