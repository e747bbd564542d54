//! The teacher's report: first what waits for them, then the class.

use strum::VariantArray;

use super::{ClassReport, PictureStyle, push_new};
use crate::answer::doubt::Cause;
use crate::base::csv::quoted;
use crate::base::lang::Lang;
use crate::class::{Answer, Flag, Student, patterns};
use crate::document::{Document, Table, Text, TextRole};
use crate::judge::Verdict;
use crate::report::{NOTHING, titled};

/// The lines of a marks file that are shown as a model.
const MODEL_LINES: usize = 3;

impl<'a> ClassReport<'a> {
    /// A marks file is only suggested to one who `has_command_line`.
    pub fn overview(&self, drawing: PictureStyle, has_command_line: bool) -> Document {
        let lang = self.lang;
        let mut document = titled(lang, self.title, lang.marking());
        self.add_conventions(&mut document);
        let stray = |file: &String| lang.labelled(file.as_str(), lang.names_nobody());
        document.section(lang.nobodys_files(), self.strays.iter().map(stray));
        if self.doubted().next().is_some() {
            document.heading(lang.marks_to_confirm());
            document.paragraph(lang.kept_out_of_gradebook());
            let proposals = self.doubted().filter_map(|student| self.proposals(student));
            let by_hand =
                (0..self.scheme.questions.len()).filter_map(|question| self.left_to_mark(question));
            document.list(proposals.chain(by_hand));
            // Marks from paper come from a file that the teacher has already.
            if has_command_line && self.doubted().any(|student| !student.handed_in.is_empty()) {
                self.add_how_to_decide(&mut document);
            }
            document.heading(lang.the_class());
        }
        document.table(self.class_table());
        document.section(
            lang.remarks_heading(),
            Flag::VARIANTS.iter().filter_map(|&flag| self.flagged(flag)),
        );
        document.blocks.append(&mut self.statistics(drawing).blocks);
        document
    }

    /// How the class did, and what else in its files is worth a look.
    pub fn statistics(&self, drawing: PictureStyle) -> Document {
        let lang = self.lang;
        let mut document = Document::untitled(lang);
        self.add_spreads(&mut document, drawing);
        self.add_misconceptions(&mut document);
        self.add_patterns(&mut document);
        document.section(
            lang.to_look_at(),
            self.students
                .iter()
                .flat_map(|student| self.remarks(student)),
        );
        document
    }

    fn flagged(&self, flag: Flag) -> Option<Text> {
        let students = self
            .students
            .iter()
            .filter(|student| student.flags.contains(&flag));
        Some(self.lang.labelled(self.lang.flag(flag), names(students)?))
    }

    fn doubted(&self) -> impl Iterator<Item = &'a Student> + use<'a> {
        self.students
            .iter()
            .filter(|student| !student.answers.iter().all(Answer::is_sure))
    }

    /// A student's doubted answers, each with its proposed mark, its causes and where to look.
    fn proposals(&self, student: &'a Student) -> Option<Text> {
        let lang = self.lang;
        // Questions that follow one another with the same doubts share them.
        let doubted: Vec<_> = student
            .answers
            .iter()
            .enumerate()
            .filter(|(_, answer)| !answer.is_sure() && !only_awaits_a_hand(answer))
            .collect();
        let subjects = self.subjects();
        let mut sentences = Vec::new();
        for run in doubted.chunk_by(|(_, a), (_, b)| a.doubts() == b.doubts()) {
            let proposals = run.iter().map(|&(question, answer)| {
                subjects[question].clone() + ", " + self.proposal(question, answer)
            });
            sentences.push(Text::join(proposals, lang.semicolon()) + ".");
            for doubt in run[0].1.doubts() {
                push_new(&mut sentences, self.doubt(doubt));
            }
        }
        let name = Text::from(student.owner.label()).marked(TextRole::New);
        (!sentences.is_empty()).then(|| lang.labelled(name, Text::join(sentences, " ")))
    }

    /// Those whose answer to a question the teacher has yet to mark by hand.
    fn left_to_mark(&self, question: usize) -> Option<Text> {
        let waiting = self
            .doubted()
            .filter(|student| only_awaits_a_hand(&student.answers[question]));
        let subject = self.subjects().remove(question).marked(TextRole::New);
        Some(self.lang.left_to_mark(subject, names(waiting)?))
    }

    fn proposal(&self, question: usize, answer: &Answer) -> Text {
        match answer.score() {
            Some(score) => {
                let mark = self.fraction(score, self.points(question));
                self.lang.proposed_mark(mark).aside(self.verdict(answer))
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
                name = quoted(&name);
            }
            for ((feedback, answer), question) in self.answers(student).zip(&self.scheme.questions)
            {
                let word = if self.scheme.has_labels {
                    question.id.replace([',', ';', '"'], " ")
                } else {
                    feedback.word().to_owned()
                };
                if !answer.is_sure() {
                    lines.push([&name, &word, "", ""].join(separator).into());
                }
            }
        }
        if lines.len() > 1 {
            let scale = if self.scheme.has_labels {
                self.lang.in_question_points()
            } else {
                self.lang
                    .out_of_scale(self.number(Some(self.scheme.out_of)))
            };
            document.paragraph(self.lang.how_to_decide(scale));
            document.lines(lines);
        }
    }

    fn class_table(&self) -> Table {
        let lang = self.lang;
        let has_comments = self
            .students
            .iter()
            .any(|student| !self.comments(student).is_empty());
        let mut header = vec![lang.student(), self.mark_heading()];
        header.extend(self.subjects());
        header.push(lang.likely_causes());
        if has_comments {
            header.push(lang.teachers_comment());
        }
        let row = |student: &'a Student| {
            let score = student
                .mark(self.scheme)
                .map_or(NOTHING.into(), |mark| self.number(Some(mark)));
            let mut row = vec![student.owner.label().into(), score];
            row.extend((0..student.answers.len()).map(|question| self.summary(student, question)));
            row.push(self.causes(student));
            if has_comments {
                row.push(self.comments(student));
            }
            row
        };
        Table::new(header, self.students.iter().map(row))
    }

    fn summary(&self, student: &Student, question: usize) -> Text {
        let (lang, answer) = (self.lang, &student.answers[question]);
        match (answer.decision.score, answer.mark.first_wrong_turn()) {
            _ if student.is_absent() => self.flags(student),
            (Some(score), _) if answer.mark.verdict == Verdict::ByHand => {
                self.fraction(score, self.points(question))
            }
            (Some(score), _) => {
                self.fraction(score, self.points(question)) + " (" + lang.teachers_mark() + ")"
            }
            _ if answer.paper_score.is_some() => lang.teachers_mark(),
            (_, Some(turn)) if answer.is_sure() => {
                let turn = Text::word(lang.turn_short(turn).to_string());
                self.sure_verdict(answer).aside(turn)
            }
            _ => self.sure_verdict(answer),
        }
    }

    fn add_patterns(&self, document: &mut Document) {
        let lang = self.lang;
        let frequencies = patterns::frequencies(self.students, self.scheme);
        if !frequencies.is_empty() {
            document.heading(lang.mistakes_by_frequency());
            let rows = frequencies
                .into_iter()
                .map(|(mistake, count)| vec![lang.mistake(mistake), count.into()]);
            document.table(Table::new([lang.main_cause(), lang.students()], rows));
        }
        let subjects = self.subjects();
        let line = |(question, group): (usize, Vec<&Student>)| {
            lang.labelled(&subjects[question], names(group).unwrap_or_default())
        };
        document.section(
            lang.identical_answers(),
            patterns::identical(self.students).into_iter().map(line),
        );
    }
}

fn only_awaits_a_hand(answer: &Answer) -> bool {
    matches!(answer.doubts(), [only] if only.cause == Cause::ByHand)
}

/// None if there is nobody.
fn names<'a>(students: impl IntoIterator<Item = &'a Student>) -> Option<Text> {
    let names = students.into_iter().map(|own| own.owner.label().into());
    Some(Text::join(names, ", ")).filter(|names| !names.is_empty())
}
