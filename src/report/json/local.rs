//! Local search.

use super::{Json, list, object};
use crate::engine::local::{Decision, Local, Step, acceptance};
use crate::problem::queens::{Move, Queens};
use crate::report::local::LocalReport;
use crate::report::rates::Odds;
use crate::study::trials::Rates;

fn algorithm(method: Local) -> &'static str {
    if let Local::Annealing(_) = method {
        "annealing"
    } else {
        "hill-climbing"
    }
}

pub fn trial<'a>(report: &'a LocalReport) -> Json<'a> {
    let trial = report.trial;
    object! {
        algorithm: algorithm(report.method),
        outcome: match (trial.is_success(), trial.stopped) {
            (true, _) => "found",
            (_, true) => "limit",
            _ => "stuck",
        },
        state: trial.queens.to_string(),
        h: trial.queens.h(),
        steps: trial.steps,
        starts: trial.starts,
        uphill: trial.uphill,
        turns: report.steps.map(|steps| list(steps.iter().map(|(queens, step)| turn(report, queens, *step)))),
    }
}

fn turn<'a>(report: &LocalReport, queens: &Queens, step: Step) -> Json<'a> {
    let square = |square: Move| object! { column: square.column, row: square.row };
    let own = match step.decision {
        Decision::Climb { best, taken, .. } => {
            Some(object! { best: best, move: taken.map(square) })
        }
        Decision::Anneal {
            temperature,
            proposed,
            rise,
            draw,
            accepted,
        } => Some(object! {
            temperature: temperature,
            move: square(proposed),
            delta: rise,
            probability: acceptance(rise as f64, temperature),
            draw: draw,
            accepted: accepted,
        }),
        Decision::End => None,
    };
    let common =
        object! { start: step.start, turn: step.number, state: queens.to_string(), h: queens.h() };
    common
        .and(own)
        .and(object! { explanation? report.view.explain.then(|| report.explanation(queens, step)) })
}

pub fn rates(rates: &Rates) -> Json<'_> {
    object! {
        algorithm: algorithm(rates.method),
        sideways: if let Local::Climbing { sideways, .. } = rates.method { sideways } else { None },
        restarts: rates.restarts(),
        runs: rates.runs,
        successes: rates.successes,
        mean_steps: rates.mean_steps(),
        mean_starts: rates.mean_starts(),
        expected_starts: rates.expected_starts(),
    }
}

pub fn comparison(all: &[Rates]) -> Json<'_> {
    object! { results: list(all.iter().map(rates)) }
}

pub fn odds(odds: &Odds) -> Json<'_> {
    let chances = move |&temperature: &f64| {
        odds.rises.iter().map(move |&rise| {
            object! { delta: rise, temperature: temperature, probability: acceptance(rise, temperature) }
        })
    };
    let below =
        |&value: &f64| object! { temperature: value, step: odds.cooling.first_step_below(value) };
    object! { probabilities: list(odds.temperatures.iter().flat_map(chances)), below: list(odds.below.iter().map(below)) }
}
