//! One row per student, for a spreadsheet. A mark that is not sure leaves its cell and the total empty.

use super::{ClassReport, push_new};
use crate::document::{Document, Table, Text};
use crate::mark::class::{Answer, Student};

impl<'a> ClassReport<'a> {
    /// Scripts count on the order of the columns: a new one goes last.
    pub fn gradebook(&self) -> Document {
        let lang = self.lang;
        let is_exam = self.students.iter().any(|student| student.code.is_some());
        let mut header = vec![lang.student(), lang.score_out_of(self.out_of)];
        for subject in self.subjects() {
            header.extend([
                subject.clone() + " /" + self.out_of,
                subject + " " + lang.verdict_heading(),
            ]);
        }
        header.extend([lang.likely_causes(), lang.to_look_at(), lang.file()]);
        if is_exam {
            header.push(lang.exam_variant());
        }
        header.extend([lang.student_id(), lang.teachers_comment()]);

        let row = |student: &'a Student| {
            let mut row = vec![
                student.owner.name.as_str().into(),
                self.score(student.score()),
            ];
            for answer in &student.answers {
                row.extend([self.score(answer.sure_score()), self.sure_verdict(answer)]);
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
                student.owner.id.as_deref().unwrap_or_default().into(),
                self.comments(student),
            ]);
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
