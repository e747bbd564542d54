//! Marks and differences, for scripts and for Gradescope.

use serde::Serialize;
use serde_json::{Value, json};

use crate::document::{Document, Text};
use crate::keyword::Keyword;
use crate::mark::class::Student;
use crate::mark::diff::{Diff, DiffCell};
use crate::mark::doubt::Doubt;
use crate::mark::judge::{Explanation, Finding, Mark, Verdict};
use crate::report::class::ClassReport;
use crate::report::feedback::Feedback;

pub fn marks(report: &ClassReport) -> impl Serialize {
    let mut answers = Vec::new();
    let mut unread = Vec::new();
    for (index, student) in report.students.iter().enumerate() {
        answers.extend(report.marks(index).map(|(feedback, file, mark)| answer(student, file, *feedback, mark)));
        unread.extend(
            student
                .unread
                .iter()
                .map(|(file, cause)| json!({"file": file, "cause": report.lang.why_unreadable(cause).to_string()})),
        );
    }
    json!({"answers": answers, "unread": unread})
}

fn answer(student: &Student, file: &str, feedback: Feedback, mark: &Mark) -> Value {
    let finding = |finding: &Finding| {
        json!({
            "round": finding.round,
            "turn": finding.turn,
            "row": finding.row,
            "column": finding.place.word(),
            "expected": feedback.expected(finding).to_string(),
            "found": finding.found,
            "why": feedback.why(finding).to_string(),
        })
    };
    let doubt = |doubt: &Doubt| {
        json!({
            "file": doubt.file,
            "place": feedback.lang.doubt_place(doubt).to_string(),
            "cause": feedback.lang.doubt_cause(&doubt.cause).to_string(),
        })
    };
    json!({
        "file": file,
        "student": student.name,
        "id": student.id,
        "algorithm": feedback.word(),
        "verdict": mark.verdict.word(),
        "score": mark.score,
        "sure": mark.is_sure(),
        "doubts": mark.doubts.iter().map(doubt).collect::<Vec<_>>(),
        "first_wrong_turn": mark.first_wrong_turn(),
        "findings": mark.findings.iter().map(finding).collect::<Vec<_>>(),
        "explanations": mark.explanations.chunk_by(|a, b| a.mistake == b.mistake).map(|same| same[0].mistake.word()).collect::<Vec<_>>(),
        "presets": mark.explanations.iter().filter_map(Explanation::preset).map(Keyword::word).collect::<Vec<_>>(),
        "notes": mark.notes.iter().map(|note| feedback.note(note).to_string()).collect::<Vec<_>>(),
    })
}

/// `results.json`. `plain` renders a student's feedback as plain text.
pub fn gradescope(report: &ClassReport, plain: impl Fn(&Document) -> String) -> impl Serialize {
    // Gradescope shows output at once by default, which would hand out the key.
    const VISIBILITY: &str = "after_published";
    let mut tests = Vec::new();
    for (index, student) in report.students.iter().enumerate() {
        for (feedback, _, mark) in report.marks(index) {
            let mut document = Document::new(report.lang, report.lang.verdict(mark.verdict));
            feedback.add_to(&mut document, mark);
            let name = if report.students.len() > 1 {
                Text::from(student.name.as_str()) + ", " + feedback.subject()
            } else {
                feedback.subject()
            };
            let mut test = json!({
                "name": name.to_string(),
                "max_score": f64::from(report.out_of) / student.marks.len() as f64,
                "status": if mark.verdict == Verdict::Correct { "passed" } else { "failed" },
                "output": plain(&document),
                "output_format": "text",
                "visibility": VISIBILITY,
            });
            // An unread answer gets no score rather than a zero, and so waits for the teacher.
            if let Some(score) = mark.score {
                test["score"] = json!(report.points(score) / student.marks.len() as f64);
            }
            tests.push(test);
        }
    }
    json!({"visibility": VISIBILITY, "stdout_visibility": "hidden", "tests": tests})
}

pub fn diff(diff: &Diff) -> impl Serialize {
    let difference = |table: Option<usize>, turn: Option<&str>, column: &str, cell: &DiffCell| {
        let turn = turn.and_then(|turn| turn.parse::<u64>().ok());
        cell.differs.then(
            || json!({"table": table, "turn": turn, "column": column, "expected": cell.expected, "found": cell.found}),
        )
    };
    let mut differences = Vec::new();
    for (index, table) in diff.tables.iter().enumerate() {
        for row in &table.rows {
            let turn = row[0].expected.as_deref().or(row[0].found.as_deref());
            differences.extend(
                row.iter()
                    .zip(&table.headings)
                    .filter_map(|(cell, heading)| difference(Some(index), turn, heading, cell)),
            );
        }
    }
    differences.extend(
        diff.tables
            .iter()
            .flat_map(|table| [("path", &table.path), ("cost", &table.cost)])
            .filter_map(|(name, cell)| difference(None, None, name, cell.as_ref()?)),
    );
    json!({"same": differences.is_empty(), "differences": differences})
}
