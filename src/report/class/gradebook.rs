//! One row per student, for a spreadsheet.
//! A mark that is not sure leaves its cell and the total empty.

use super::{ClassReport, push_new};
use crate::class::{Answer, Student};
use crate::document::{Document, Table, Text};
use crate::judge::scheme::hundredths;

impl<'a> ClassReport<'a> {
    /// Scripts count on the order of the columns: a new one goes last.
    pub fn gradebook(&self) -> Document {
        let lang = self.lang;
        let any = |holds: fn(&Student) -> bool| self.students.iter().any(holds);
        let is_exam = any(|student| student.code.is_some());
        let mut header = vec![lang.student(), self.mark_heading()];
        for (question, subject) in self.subjects().into_iter().enumerate() {
            header.extend([
                subject.clone() + " /" + self.number(Some(self.points(question))),
                subject + " " + lang.verdict_heading(),
            ]);
        }
        header.extend([lang.likely_causes(), lang.to_look_at(), lang.file()]);
        if is_exam {
            header.push(lang.exam_variant());
        }
        header.extend([lang.student_id(), lang.teachers_comment()]);

        let has_flags = self.scheme.has_labels || any(|student| !student.flags.is_empty());
        if has_flags {
            header.push(lang.remarks_heading());
        }
        let has_accounts = any(|student| student.owner.account.is_some());
        if has_accounts {
            header.push(lang.platform_id());
        }

        let row = |student: &'a Student| {
            let mut row = vec![
                student.owner.name.as_str().into(),
                self.number(student.mark(self.scheme)),
            ];
            for (question, answer) in student.answers.iter().enumerate() {
                let points = answer
                    .sure_score()
                    .map(|score| hundredths(score, self.points(question)));
                row.extend(if student.is_absent() {
                    [Text::default(), self.flags(student)]
                } else {
                    [self.number(points), self.sure_verdict(answer)]
                });
            }
            let file = student
                .answers
                .first()
                .map_or(&student.place, |answer| &answer.file);
            row.extend([
                self.causes(student),
                self.doubts_and_remarks(student),
                file.as_str().into(),
            ]);
            if is_exam {
                row.push(student.code.as_deref().unwrap_or_default().into());
            }
            row.extend([
                student.owner.roster_id().unwrap_or_default().into(),
                self.comments(student),
            ]);
            if has_flags {
                row.push(self.flags(student));
            }
            if has_accounts {
                row.push(student.owner.platform_id().unwrap_or_default().into());
            }
            row
        };
        let mut document = Document::new(lang, lang.marking());
        document.table(Table::new(header, self.students.iter().map(row)));
        document
    }

    fn doubts_and_remarks(&self, student: &'a Student) -> Text {
        let mut texts = Vec::new();
        for doubt in student.answers.iter().flat_map(Answer::doubts) {
            push_new(&mut texts, self.doubt(doubt));
        }
        Text::join(texts.into_iter().chain(self.remarks(student)), " ")
    }
}
