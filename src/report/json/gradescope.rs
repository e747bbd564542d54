//! The `results.json` of a Gradescope autograder, for one student.

use super::{Json, list, object};
use crate::class::{Answer, Student};
use crate::document::format::terminal;
use crate::document::{Document, Text};
use crate::judge::Verdict;
use crate::judge::scheme::{Question, hundredths};
use crate::report::class::{ClassReport, RightAnswer};
use crate::report::feedback::Feedback;

/// Gradescope shows output at once by default, which would hand out the key.
const ONCE_PUBLISHED: &str = "after_published";

pub fn results<'a>(report: &ClassReport<'a>, student: &'a Student) -> Json<'a> {
    let scheme = report.scheme;
    let all_points: f64 = scheme
        .questions
        .iter()
        .map(|question| question.points)
        .sum();
    // Gradescope demands a number, even for an answer that waits for the teacher.
    let score = |answer: &Answer| answer.sure_score().unwrap_or(0.0);
    let test =
        |((feedback, answer), (question, subject)): ((Feedback, &Answer), (&Question, Text))| {
            let parts = all_points / question.points;
            let is_right = answer.is_sure() && answer.verdict() == Verdict::Correct;
            object! {
                name: subject.to_string(),
                score: hundredths(score(answer), scheme.out_of) / parts,
                max_score: scheme.out_of / parts,
                status: if is_right { "passed" } else { "failed" },
                output: terminal::render(&output(report, student, feedback, answer), None),
                output_format: "text",
                visibility: if answer.is_sure() { ONCE_PUBLISHED } else { "visible" },
            }
        };
    let total = || scheme.total(scheme.weigh(student.answers.iter().map(score)));
    let questions = scheme.questions.iter().zip(report.subjects());
    object! {
        score: student.mark(scheme).unwrap_or_else(total),
        visibility: ONCE_PUBLISHED,
        stdout_visibility: "hidden",
        tests: list(report.answers(student).zip(questions).map(test).collect::<Vec<_>>()),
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
    report.add_answer(&mut document, feedback, answer, RightAnswer::OneLine);
    document
}
