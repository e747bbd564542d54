//! The teacher's report: first what waits for them, then the class.

use super::{ClassReport, push_new};
use crate::base::lang::Lang;
use crate::document::{Document, Role, Table, Text};
use crate::mark::class::{Answer, Student, patterns};
use crate::report::{NOTHING, titled};

/// The lines of a marks file that are shown as a model.
const MODEL_LINES: usize = 3;

impl<'a> ClassReport<'a> {
    pub fn overview(&self) -> Document {
        let lang = self.lang;
        let mut document = titled(lang, self.title, lang.marking());
        if self.doubted().next().is_some() {
            document.heading(lang.marks_to_confirm());
            document.paragraph(lang.kept_out_of_gradebook());
            document.list(self.doubted().map(|student| self.proposals(student)));
            self.add_how_to_decide(&mut document);
            document.heading(lang.the_class());
        }
        document.table(self.class_table());
        self.add_patterns(&mut document);
        document.section(
            lang.to_look_at(),
            self.students
                .iter()
                .flat_map(|student| self.remarks(student)),
        );
        document
    }

    fn doubted(&self) -> impl Iterator<Item = &'a Student> + use<'a> {
        self.students
            .iter()
            .filter(|student| !student.answers.iter().all(Answer::is_sure))
    }

    /// A student's doubted answers, each with its proposed mark, its causes and where to look.
    fn proposals(&self, student: &'a Student) -> Text {
        let lang = self.lang;
        // Questions that follow one another with the same doubts share them.
        let doubted: Vec<_> = self
            .answers(student)
            .filter(|(_, answer)| !answer.is_sure())
            .collect();
        let mut sentences = Vec::new();
        for run in doubted.chunk_by(|(_, a), (_, b)| a.doubts() == b.doubts()) {
            let proposals = run
                .iter()
                .map(|(feedback, answer)| feedback.subject() + ", " + self.proposal(answer));
            sentences.push(Text::join(proposals, lang.semicolon()) + ".");
            for doubt in run[0].1.doubts() {
                push_new(&mut sentences, self.doubt(doubt));
            }
        }
        lang.labelled(
            Text::from(student.owner.label()).marked(Role::New),
            Text::join(sentences, " "),
        )
    }

    fn proposal(&self, answer: &Answer) -> Text {
        match answer.score() {
            Some(score) => {
                self.lang.proposed_mark(self.fraction(score))
                    + " ("
                    + self.lang.verdict(answer.verdict())
                    + ")"
            }
            None => self.lang.no_proposed_mark(),
        }
    }

    /// Shows the start of a marks file, with the marks left for the teacher to write.
    pub fn add_how_to_decide(&self, document: &mut Document) {
        let separator = if self.lang == Lang::Fr { ";" } else { "," };
        let mut lines = vec![self.lang.marks_file_headings()];
        for student in self.doubted().take(MODEL_LINES) {
            let mut name = student.owner.label();
            if name.contains([',', ';', '"']) {
                name = format!("\"{}\"", name.replace('"', "\"\""));
            }
            let doubted = self
                .answers(student)
                .filter(|(_, answer)| !answer.is_sure());
            lines.extend(
                doubted
                    .map(|(feedback, _)| [&name, feedback.word(), "", ""].join(separator).into()),
            );
        }
        if lines.len() > 1 {
            document.paragraph(self.lang.how_to_decide(self.out_of));
            document.lines(lines);
        }
    }

    fn class_table(&self) -> Table {
        let lang = self.lang;
        let has_comments = self
            .students
            .iter()
            .any(|student| !self.comments(student).is_empty());
        let mut header = vec![lang.student(), lang.score_out_of(self.out_of)];
        header.extend(self.subjects());
        header.push(lang.likely_causes());
        if has_comments {
            header.push(lang.teachers_comment());
        }
        let row = |student: &'a Student| {
            let score = student
                .score()
                .map_or(NOTHING.into(), |score| self.score(Some(score)));
            let mut row = vec![student.owner.label().into(), score];
            row.extend(student.answers.iter().map(|answer| self.summary(answer)));
            row.push(self.causes(student));
            if has_comments {
                row.push(self.comments(student));
            }
            row
        };
        Table::new(header, self.students.iter().map(row))
    }

    fn summary(&self, answer: &Answer) -> Text {
        let lang = self.lang;
        match (answer.decision.score, answer.mark.first_wrong_turn()) {
            (Some(score), _) => self.fraction(score) + " (" + lang.teachers_mark() + ")",
            _ if answer.paper_score.is_some() => lang.teachers_mark(),
            (_, Some(turn)) if answer.is_sure() => {
                self.sure_verdict(answer)
                    + " ("
                    + Text::word(lang.turn_short(turn).to_string())
                    + ")"
            }
            _ => self.sure_verdict(answer),
        }
    }

    fn add_patterns(&self, document: &mut Document) {
        let lang = self.lang;
        let frequencies = patterns::frequencies(self.students);
        if !frequencies.is_empty() {
            document.heading(lang.mistakes_by_frequency());
            let rows = frequencies
                .into_iter()
                .map(|(mistake, count)| vec![lang.mistake(mistake), count.into()]);
            document.table(Table::new([lang.likely_causes(), lang.students()], rows));
        }
        let subjects = self.subjects();
        let line = |(question, group): (usize, Vec<&Student>)| {
            let names = group.iter().map(|student| student.owner.label().into());
            lang.labelled(&subjects[question], Text::join(names, ", "))
        };
        document.section(
            lang.identical_answers(),
            patterns::identical(self.students).into_iter().map(line),
        );
    }
}
