//! The `results.json` of a Gradescope autograder, for one student.

use super::{Json, list, object};
use crate::document::Document;
use crate::document::format::{self, Markup};
use crate::mark::class::{Answer, Student};
use crate::mark::judge::Verdict;
use crate::report::class::ClassReport;
use crate::report::feedback::Feedback;

/// Gradescope shows output at once by default, which would hand out the key.
const ONCE_PUBLISHED: &str = "after_published";

pub fn results<'a>(report: &ClassReport<'a>, student: &'a Student) -> Json<'a> {
    let questions = student.answers.len() as f64;
    // Gradescope demands a number, even for an answer that waits for the teacher.
    let score = |answer: &Answer| answer.sure_score().unwrap_or(0.0);
    let test = |(feedback, answer): (Feedback, &Answer)| {
        let is_right = answer.is_sure() && answer.verdict() == Verdict::Correct;
        object! {
            name: feedback.subject().to_string(),
            score: report.points(score(answer)) / questions,
            max_score: f64::from(report.out_of) / questions,
            status: if is_right { "passed" } else { "failed" },
            output: format::render(&output(report, student, feedback, answer), Markup::Text, Default::default()),
            output_format: "text",
            visibility: if answer.is_sure() { ONCE_PUBLISHED } else { "visible" },
        }
    };
    let total = student
        .score()
        .unwrap_or(student.answers.iter().map(score).sum::<f64>() / questions);
    object! {
        score: report.points(total),
        visibility: ONCE_PUBLISHED,
        stdout_visibility: "hidden",
        tests: list(report.answers(student).map(test).collect::<Vec<_>>()),
    }
}

fn output(
    report: &ClassReport,
    student: &Student,
    feedback: Feedback,
    answer: &Answer,
) -> Document {
    let lang = report.lang;
    if !answer.is_sure() {
        // The student sees this at once: it gives neither the verdict nor the findings.
        let mut document = Document::new(lang, lang.asks_for_readable_file());
        report.add_doubts(&mut document, answer);
        return document;
    }
    let mut document = Document::new(lang, lang.verdict(answer.verdict()));
    if student.decision.score.is_some() {
        document.paragraph(lang.paper_marked_by_teacher());
    }
    report.add_comment(&mut document, student.decision.comment.as_deref());
    report.add_answer(&mut document, feedback, answer);
    document
}
