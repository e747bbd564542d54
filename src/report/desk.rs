//! What a teacher is shown of one answer, in order to settle its mark.

use super::feedback::{Feedback, Subject};
use crate::document::{Document, Table, TextRole};
use crate::judge::{Mark, Transcript};

impl Feedback<'_> {
    pub fn key_alone(self) -> Document {
        let mut document = Document::untitled(self.lang);
        self.add_key(&mut document);
        if let Subject::ByHand(question) = self.subject
            && !question.answer.is_empty()
        {
            document.paragraph(self.lang.the_right_answer().marked(TextRole::New));
            document.paragraphs(&question.answer);
        }
        document
    }

    /// What is wrong in an answer, and how its mark adds up.
    pub fn working(self, mark: &Mark) -> Document {
        let mut document = Document::untitled(self.lang);
        self.add_findings(&mut document, mark);
        if let Some(sum) = mark.sum {
            self.add_sum(&mut document, sum);
        }
        document
    }

    /// A table as it was read, with nothing said of it.
    pub fn as_read(self, transcript: &Transcript) -> Table {
        let mut transcript = transcript.clone();
        for line in &mut transcript.lines {
            line.wrong.clear();
        }
        self.plain_table(&transcript)
    }
}
