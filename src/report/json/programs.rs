//! The tests of programs, for scripts.

use super::check::{doubt, roll};
use super::{Json, list, object};
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::class::{Answer, Student};
use crate::judge::program::{Failure, Fault, Tally, Tested};
use crate::report::class::ClassReport;
use crate::report::program::{FailureWords, notes};

pub fn tests<'a>(report: &ClassReport<'a>) -> Json<'a> {
    let lang = report.lang;
    let present = report.present();
    let answers =
        present.flat_map(|student| student.answers.iter().map(move |answer| (student, answer)));
    object! { programs: list(answers.map(move |(student, answer)| program(lang, student, answer))) }
        .and(roll(report))
}

fn program<'a>(lang: Lang, student: &Student, answer: &'a Answer) -> Json<'a> {
    let tested = answer.mark.program.as_deref();
    let (passed, tried) = tested.map(Tested::problems).unwrap_or_default();
    let tally = |tally: &Tally| {
        object! {
            kind: tally.kind.word(),
            passed: tally.passed,
            tried: tally.tried,
        }
    };
    object! {
        student: student.owner.name.as_str(),
        id: student.owner.shown_id(),
        file: answer.file.as_str(),
        verdict: tested.map_or("unreadable", |tested| tested.verdict().word()),
        score: answer.score(),
        sure: answer.is_sure(),
        doubts: list(answer.doubts().iter().map(move |own| doubt(lang, own))),
        passed: passed,
        tried: tried,
        kinds: list(tested.into_iter().flat_map(|tested| &tested.tallies).map(tally)),
        failure: tested.and_then(|tested| Some(failure(lang, tested.failure.as_ref()?))),
        notes: list(tested.into_iter().flat_map(move |tested| notes(lang, tested))),
    }
}

fn failure(lang: Lang, failure: &Failure) -> Json<'_> {
    let words = FailureWords { lang, failure };
    object! {
        problem: failure.case.export(|export| export.toml()),
        nodes: failure.case.map.names.len(),
        expected: words.expected(),
        found: words.found(),
        why: words.why(),
        turn: if let Fault::OtherOrder { turn, .. } = failure.fault { Some(turn) } else { None },
        causes: list(failure.causes.iter().map(|cause| cause.mistake.word())),
    }
}
