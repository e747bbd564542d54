//! The sheet that a student gets, and its key.

mod guide;
mod marks;
mod part;
pub mod printed;
mod quiz;

use std::sync::Arc;

pub use self::guide::prices;
pub use self::marks::marks_file;
pub use self::part::{PrintedQuestion, given};
pub use self::quiz::quiz;
use crate::base::lang::Lang;
use crate::class::Owner;
use crate::document::format::leaves;
use crate::document::{Document, DocumentBlock, Paging, Text};
use crate::judge::scheme::Scheme;

/// One variant of an exam.
#[derive(Clone)]
pub struct ExamPaper<'a> {
    pub lang: Lang,
    pub scheme: &'a Scheme,
    pub code: &'a str,
    /// With an empty name, if the student is to write it.
    pub student: &'a Owner,
    /// One for each question.
    pub parts: Vec<Arc<PrintedQuestion<'a>>>,
}

/// For each question, the rows of its blank table: the same on every sheet,
/// and more than any needs.
pub fn blank_rows(papers: &[ExamPaper]) -> Vec<usize> {
    let most = |index: usize| {
        papers
            .iter()
            .map(|paper| paper.parts[index].rows)
            .max()
            .unwrap_or(0)
    };
    (0..papers.first().map_or(0, |paper| paper.parts.len()))
        .map(most)
        .collect()
}

impl ExamPaper<'_> {
    pub fn sheet(&self, rows: &[usize]) -> Document {
        let lang = self.lang;
        let mut document = self.headed(lang.sheet_title(self.code));
        document.paging = Paging::Sheets;
        if self.student.name.is_empty() {
            document.paragraph(lang.labelled(lang.your_name(), Text::blank(50)));
        }
        document.paragraphs(&self.scheme.instructions);
        let has_table = self.parts.iter().any(|part| part.has_table());
        document.paragraph(if has_table {
            lang.how_to_fill(self.code)
        } else if self.parts.iter().any(|part| part.is_by_hand()) {
            lang.keep_the_code(self.code)
        } else {
            lang.how_to_conclude(self.code)
        });
        self.add_questions(&mut document, |index, document| {
            self.parts[index].add_form(document, rows[index])
        });
        document
    }

    pub fn key(&self) -> Document {
        let mut document = self.headed(self.lang.key_title(self.code));
        self.add_questions(&mut document, |index, document| {
            document.blocks.extend(self.parts[index].key.clone())
        });
        document
    }

    /// The key to mark papers with, for the `students` who have this variant.
    /// It leaves the problems to their sheets, unless it fits a page with them.
    pub fn guide(&self, students: &[&Owner]) -> Document {
        let lang = self.lang;
        let mut bare = Document::new(lang, self.title(lang.key_title(self.code)));
        bare.paging = Paging::Pages;
        let names = students.iter().filter(|student| !student.name.is_empty());
        let names = Text::join(names.map(|student| student.label().into()), ", ");
        if !names.is_empty() {
            bare.paragraph(lang.labelled(lang.given_to(), names));
        }
        let add_guide = |index: usize, document: &mut Document| {
            document.blocks.extend(self.parts[index].guide.clone())
        };
        let mut whole = bare.clone();
        self.add_questions(&mut whole, add_guide);
        if leaves::fits_a_page(&whole) {
            return whole;
        }
        for (index, question) in self.scheme.questions.iter().enumerate() {
            bare.heading(self.heading(index));
            if self.parts[index].is_by_hand() {
                bare.paragraphs(&question.text);
            }
            add_guide(index, &mut bare);
        }
        bare
    }

    fn title(&self, subject: Text) -> Text {
        match self.scheme.title.as_deref() {
            Some(title) => Text::from(title) + " — " + subject,
            None => subject,
        }
    }

    fn headed(&self, subject: Text) -> Document {
        let lang = self.lang;
        let mut document = Document::new(lang, self.title(subject));
        if !self.student.name.is_empty() {
            document.paragraph(lang.labelled(
                lang.your_name(),
                Text::from(self.student.name.as_str()).bold_if(true),
            ));
        }
        if let Some(id) = self.student.roster_id() {
            document.paragraph(lang.labelled(lang.student_id(), id));
        }
        document
    }

    /// A problem is stated once for the questions that follow one another on it; at the top,
    /// if they are the first.
    fn add_questions(&self, document: &mut Document, add_body: impl Fn(usize, &mut Document)) {
        let is_restated =
            |index: usize| index > 0 && self.parts[index].has_problem_of(&self.parts[index - 1]);
        let is_at_top = !self.scheme.has_labels || (self.parts.len() > 1 && is_restated(1));
        if is_at_top {
            self.add_problem(0, document);
        }
        for (index, question) in self.scheme.questions.iter().enumerate() {
            document.heading(self.heading(index));
            document.paragraphs(&question.text);
            if !is_restated(index) && (index > 0 || !is_at_top) {
                self.add_problem(index, document);
            }
            add_body(index, document);
        }
    }

    fn add_problem(&self, index: usize, document: &mut Document) {
        let part = &self.parts[index];
        if part.is_by_hand() {
            return;
        }
        document.paragraph(part.statement.clone());
        document.blocks.extend(part.formulation.iter().cloned());
        document
            .blocks
            .extend(part.figure.clone().map(DocumentBlock::Figure));
    }

    /// A loose page must still tell its variant.
    fn heading(&self, index: usize) -> Text {
        let lang = self.lang;
        let question = &self.scheme.questions[index];
        let subject = self.parts[index].feedback.subject();
        if !self.scheme.has_labels {
            return subject + " (" + self.code + ")";
        }
        let label = lang.question(question.id.as_str());
        let label = if self.parts[index].is_by_hand() {
            label
        } else {
            lang.labelled(label, subject)
        };
        label + " (" + lang.worth(question.points) + ", " + self.code + ")"
    }
}

/// The documents one after another, each on a new page.
pub fn bound(documents: impl IntoIterator<Item = Document>) -> Option<Document> {
    documents.into_iter().reduce(|mut all, next| {
        all.blocks.push(DocumentBlock::Page(next.title));
        all.blocks.extend(next.blocks);
        all
    })
}
