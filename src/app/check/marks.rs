//! The file of the teacher's own marks, which `--marks` names.

use std::path::Path;

use super::results::Assignment;
use crate::app::errors;
use crate::app::exam::{self, folder};
use crate::app::session::Session;
use crate::base::diagnostic::Result;
use crate::class::Student;
use crate::class::decisions::{self, Scales};
use crate::class::roster::Roster;
use crate::class::worksheet::Worksheet;
use crate::report::feedback::Feedback;

pub struct MarksFile<'a> {
    assignment: &'a Assignment<'a>,
    path: &'a Path,
    bytes: Vec<u8>,
    /// What each question is about, by which a row may name it.
    subjects: Vec<&'static str>,
    scales: Scales,
}

impl<'a> MarksFile<'a> {
    pub fn open(
        session: &'a Session,
        assignment: &'a Assignment<'a>,
        questions: &[Feedback],
    ) -> Result<Option<Self>> {
        let Some(path) = &session.options.marks else {
            return Ok(None);
        };
        let (asked, own) = (assignment.scheme.out_of, assignment.own_out_of);
        // A worksheet may call for --out-of after the marks were written.
        let may_differ = assignment.scheme.has_labels || session.options.worksheet.is_some();
        Ok(Some(Self {
            assignment,
            path,
            bytes: folder::table_bytes(session, path, errors::give_marks())?,
            subjects: questions.iter().map(|question| question.word()).collect(),
            scales: Scales {
                asked,
                own,
                is_in_doubt: asked != own && may_differ,
            },
        }))
    }

    /// The students that it names, for an exam that has neither a roster nor answers.
    pub fn roster(&self) -> Result<Option<Roster>> {
        let Assignment {
            answers: [],
            roster: None,
            scheme,
            codes,
            ..
        } = self.assignment
        else {
            return Ok(None);
        };
        let roster = decisions::roster(&self.bytes, &self.subjects, scheme, self.scales)
            .map_err(|refusal| refusal.in_file(self.path))?;
        Ok(Some(roster.with_codes_among(codes.iter().flatten())))
    }

    pub fn apply(
        &self,
        session: &Session,
        students: &mut [Student],
        worksheet: Option<&Worksheet>,
    ) -> Result<()> {
        let Self {
            assignment,
            path,
            ref bytes,
            ref subjects,
            scales,
        } = *self;
        let others = worksheet.map_or(Vec::new(), |worksheet| worksheet.others(students));
        let notes = decisions::apply(
            bytes,
            students,
            &others,
            subjects,
            &assignment.scheme,
            scales,
        )
        .map_err(|refusal| refusal.in_file(path))?;
        session.tell(notes.into_iter().map(|note| note.about(path)));
        if assignment.answers.is_empty() && students.iter().all(Student::is_absent) {
            return Err(exam::errors::no_marks().about(path));
        }
        // Those who sat on paper are no longer absent.
        if let Some(worksheet) = worksheet {
            worksheet.enrol(students);
        }
        Ok(())
    }
}
