//! Marks and differences, for scripts.

use super::{Json, list, object};
use crate::answer::doubt::Doubt;
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::class::{Answer, Student};
use crate::files::Unreadable;
use crate::judge::diff::{Diff, DiffCell};
use crate::judge::scheme::Question;
use crate::judge::{Finding, Sum};
use crate::report::class::ClassReport;
use crate::report::feedback::Feedback;

pub fn marks<'a>(report: &ClassReport<'a>) -> Json<'a> {
    let mut answers = Vec::new();
    for student in report.present() {
        let given = report.answers(student).zip(&report.scheme.questions);
        answers.extend(
            given.map(|((feedback, given), question)| answer(student, question, feedback, given)),
        );
    }
    let conventions = report.majorities().map(|majority| {
        let [option, key] = majority.spellings();
        object! {
            question: report.scheme.questions[majority.question].id.as_str(),
            algorithm: report.feedback[0][majority.question].word(),
            answers: majority.answers,
            out_of: majority.out_of,
            option: option,
            key: key,
        }
    });
    let conventions: Vec<_> = conventions.collect();
    object! { conventions: list(conventions), answers: list(answers) }.and(roll(report))
}

/// The students with their marks, and the files that play no part in them.
pub(super) fn roll<'a>(report: &ClassReport<'a>) -> Json<'a> {
    let (mut students, mut unread, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
    for student in report.students {
        students.push(object! {
            student: student.owner.name.as_str(),
            id: student.owner.shown_id(),
            roster_id: student.owner.roster_id(),
            platform_id: student.owner.platform_id(),
            group: student.owner.group.as_deref(),
            mark: student.mark(report.scheme),
            out_of: whole_if_it_is(report.scheme.out_of),
            flags: list(student.flags.iter().map(|flag| flag.word())),
            code: student.code.as_deref(),
            comment: student.decision.comment.as_deref(),
        });
        for (file, cause) in &student.passed_over {
            passed_over
                .push(object! { file: file.as_str(), cause: report.lang.passed_over(cause) });
        }
        for (file, cause) in &student.unread {
            unread.push(object! { file: file.as_str(), cause: report.lang.why_unreadable(cause) });
        }
    }
    for file in report.strays {
        unread.push(object! { file: file.as_str(), cause: report.lang.names_nobody() });
    }
    object! { students: list(students), unread: list(unread), passed_over: list(passed_over) }
}

fn whole_if_it_is<'a>(number: f64) -> Json<'a> {
    if number.fract() == 0.0 {
        (number as u32).into()
    } else {
        number.into()
    }
}

fn answer<'a>(
    student: &Student,
    question: &Question,
    feedback: Feedback<'a>,
    answer: &'a Answer,
) -> Json<'a> {
    let mark = &answer.mark;
    let finding = move |finding: &Finding| {
        object! {
            round: finding.round,
            turn: finding.turn,
            row: finding.row.as_deref(),
            column: finding.place.word(),
            expected: feedback.expected(finding),
            found: finding.found.as_str(),
            why: feedback.why(finding),
        }
    };
    let mistakes = mark
        .explanations
        .chunk_by(|a, b| a.mistake == b.mistake)
        .map(|same| same[0].mistake.word());
    object! {
        file: answer.file.as_str(),
        handed_in: list(student.handed_in.clone()),
        student: student.owner.name.as_str(),
        id: student.owner.shown_id(),
        question: question.id.as_str(),
        algorithm: feedback.word(),
        verdict: answer.verdict().word(),
        score: answer.score(),
        points: answer.score().map(|score| (score * question.points * 1e9).round() / 1e9),
        out_of: whole_if_it_is(question.points),
        sure: answer.is_sure(),
        doubts: list(answer.doubts().iter().map(move |own| doubt(feedback.lang, own))),
        by_teacher: answer.teachers_score().is_some(),
        comment: answer.decision.comment.as_deref().or(student.decision.comment.as_deref()),
        sum: mark.sum.map(sum),
        first_wrong_turn: mark.first_wrong_turn(),
        findings: list(mark.findings.iter().map(finding)),
        explanations: list(mistakes),
        presets: list(mark.explanations.iter().filter_map(|cause| cause.preset).map(Keyword::word)),
        notes: list(mark.notes.iter().map(move |note| feedback.note(note))),
    }
}

fn sum<'a>(sum: Sum) -> Json<'a> {
    object! {
        choices: sum.work.choices,
        values: sum.work.values,
        faults: sum.work.faults,
        waived: sum.waived,
        bad_cells: sum.work.bad_cells,
        points: sum.points(),
        out_of: sum.out_of,
        table: sum.table_percent(),
        result: sum.result_percent(),
        price: sum.price.map(|price| object! {
            cause: price.mistake.word(),
            percent: price.percent,
        }),
    }
}

pub(super) fn doubt<'a>(lang: Lang, doubt: &Doubt) -> Json<'a> {
    object! {
        file: doubt.file.as_str(),
        place: lang.doubt_place(doubt),
        cause: lang.doubt_cause(&doubt.cause),
    }
}

pub fn diffs(lang: Lang, files: &[(String, Result<Diff, Unreadable>)]) -> Json<'_> {
    let lines = files.iter().map(move |(path, compared)| match compared {
        Ok(compared) => object! { file: path.as_str() }.and(diff(lang, compared)),
        Err(cause) => {
            object! { file: path.as_str(), same: false, unreadable: lang.why_unreadable(cause) }
        }
    });
    object! { files: list(lines) }
}

pub fn diff(lang: Lang, diff: &Diff) -> Json<'_> {
    let mut differences = Vec::new();
    let mut compare = |table: Option<usize>, turn: Option<&str>, column: &str, cell: &DiffCell| {
        if cell.differs {
            differences.push(object! {
                table: table,
                turn: turn.and_then(|turn| turn.parse::<u64>().ok()),
                column: column,
                expected: cell.expected.as_deref(),
                found: cell.found.as_deref(),
            });
        }
    };
    for (index, table) in diff.tables.iter().enumerate() {
        for row in &table.rows {
            let turn = crate::report::diff::turn(row);
            row.iter()
                .zip(&table.headings)
                .for_each(|(cell, heading)| compare(Some(index), turn, heading, cell));
        }
    }
    for (name, cell) in diff
        .tables
        .iter()
        .flat_map(|table| [("path", &table.path), ("cost", &table.cost)])
    {
        cell.iter().for_each(|cell| compare(None, None, name, cell));
    }
    object! {
        same: differences.is_empty() && !diff.has_doubts(),
        differences: list(differences),
        doubts: list(diff.doubts.iter().flatten().map(move |own| doubt(lang, own))),
    }
}
