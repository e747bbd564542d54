//! Marks and differences, for scripts.

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::keyword::Keyword;
use crate::mark::class::{Answer, Student};
use crate::mark::diff::{Diff, DiffCell};
use crate::mark::doubt::Doubt;
use crate::mark::judge::{Explanation, Finding};
use crate::report::class::ClassReport;
use crate::report::feedback::Feedback;

pub fn marks(report: &ClassReport) -> impl Serialize {
    let (mut answers, mut students, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    for student in report.students {
        answers.extend(report.answers(student).map(|(feedback, given)| answer(student, feedback, given)));
        students.push(json!({
            "student": student.owner.name,
            "id": student.owner.id,
            "mark": student.score().map(|score| report.points(score)),
            "out_of": report.out_of,
            "comment": student.decision.comment,
        }));
        for (file, cause) in &student.unread {
            unread.push(json!({"file": file, "cause": report.lang.why_unreadable(cause).to_string()}));
        }
    }
    json!({"answers": answers, "students": students, "unread": unread})
}

fn answer(student: &Student, feedback: Feedback, answer: &Answer) -> Value {
    let mark = &answer.mark;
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
        "file": answer.file,
        "student": student.owner.name,
        "id": student.owner.id,
        "algorithm": feedback.word(),
        "verdict": answer.verdict().word(),
        "score": answer.score(),
        "sure": answer.is_sure(),
        "doubts": answer.doubts().iter().map(doubt).collect::<Vec<_>>(),
        "by_teacher": answer.teachers_score().is_some(),
        "comment": answer.decision.comment.as_ref().or(student.decision.comment.as_ref()),
        "sum": mark.sum.map(super::sum::sum),
        "first_wrong_turn": mark.first_wrong_turn(),
        "findings": mark.findings.iter().map(finding).collect::<Vec<_>>(),
        "explanations": mark.explanations.chunk_by(|a, b| a.mistake == b.mistake).map(|same| same[0].mistake.word()).collect::<Vec<_>>(),
        "presets": mark.explanations.iter().filter_map(Explanation::preset).map(Keyword::word).collect::<Vec<_>>(),
        "notes": mark.notes.iter().map(|note| feedback.note(note).to_string()).collect::<Vec<_>>(),
    })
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
