//! One row per student, for a spreadsheet.
//! A mark that is not sure leaves its cell and the total empty.

use super::{ClassReport, push_new};
use crate::class::{Answer, Student};
use crate::document::{Document, Table, Text};
use crate::judge::scheme::hundredths;

impl<'a> ClassReport<'a> {
    /// Scripts count on the order of the columns: a new one goes last.
    pub fn gradebook(&self) -> Document {
        let (lang, mut table) = (
            self.lang,
            Table::new([], self.students.iter().map(|_| Vec::new())),
        );
        let mut add = |heading: Text, cell: &dyn Fn(&'a Student) -> Text| {
            table.header.push(heading);
            for (row, student) in table.rows.iter_mut().zip(self.students) {
                row.push(cell(student));
            }
        };
        let any = |holds: fn(&Student) -> bool| self.students.iter().any(holds);
        add(lang.student(), &|student| {
            student.owner.name.as_str().into()
        });
        add(self.mark_heading(), &|student| {
            self.number(student.mark(self.scheme))
        });
        for (question, subject) in self.subjects().into_iter().enumerate() {
            let out_of = subject.clone() + " /" + self.number(Some(self.points(question)));
            add(out_of, &|student| self.points_cell(student, question));
            let verdict = subject + " " + lang.verdict_heading();
            add(verdict, &|student| self.verdict_cell(student, question));
        }
        add(lang.likely_causes(), &|student| self.causes(student));
        add(lang.to_look_at(), &|student| {
            self.doubts_and_remarks(student)
        });
        add(lang.file(), &|student| first_file(student).into());
        if any(|student| student.code.is_some()) {
            add(lang.exam_variant(), &|student| {
                or_empty(student.code.as_deref())
            });
        }
        add(lang.student_id(), &|student| {
            or_empty(student.owner.roster_id())
        });
        add(lang.teachers_comment(), &|student| self.comments(student));
        if self.scheme.has_labels || any(|student| !student.flags.is_empty()) {
            add(lang.remarks_heading(), &|student| self.flags(student));
        }
        if any(|student| student.owner.account.is_some()) {
            add(lang.platform_id(), &|student| {
                or_empty(student.owner.platform_id())
            });
        }
        let mut document = Document::new(lang, lang.marking());
        document.table(table);
        document
    }

    fn points_cell(&self, student: &Student, question: usize) -> Text {
        if student.is_absent() {
            return Text::default();
        }
        let score = student.answers[question].sure_score();
        self.number(score.map(|score| hundredths(score, self.points(question))))
    }

    fn verdict_cell(&self, student: &'a Student, question: usize) -> Text {
        if student.is_absent() {
            return self.flags(student);
        }
        self.sure_verdict(&student.answers[question])
    }

    fn doubts_and_remarks(&self, student: &'a Student) -> Text {
        let mut texts = Vec::new();
        for doubt in student.answers.iter().flat_map(Answer::doubts) {
            push_new(&mut texts, self.doubt(doubt));
        }
        Text::join(texts.into_iter().chain(self.remarks(student)), " ")
    }
}

fn first_file(student: &Student) -> &str {
    let first = student.answers.first();
    first.map_or(&student.place, |answer| &answer.file)
}

fn or_empty(cell: Option<&str>) -> Text {
    cell.unwrap_or_default().into()
}
