//! Local search.

use super::{Json, list, object};
use crate::engine::local::{Decision, Local, acceptance};
use crate::problem::Landscape;
use crate::report::local::{LocalReport, LocalRow, LocalView};
use crate::report::rates::Odds;
use crate::study::trials::Rates;

fn algorithm(method: Local) -> &'static str {
    match method {
        Local::Annealing(_) => "annealing",
        Local::Climbing { .. } => "hill-climbing",
    }
}

pub fn trial<'a, T: LocalView>(report: &'a LocalReport<T>) -> Json<'a> {
    let trial = report.trial;
    object! {
        algorithm: algorithm(report.method),
        outcome: match (trial.state.is_solved(), trial.stopped) {
            (true, _) => "found",
            (_, true) => "limit",
            _ => "stuck",
        },
        state: report.terrain.name(&trial.state),
        h: trial.state.height(),
        steps: trial.steps,
        starts: trial.starts,
        uphill: trial.uphill,
        turns: report.steps.map(|steps| list(steps.iter().map(|row| turn(report, row)))),
    }
}

fn turn<'a, T: LocalView>(report: &LocalReport<T>, row: &LocalRow<T>) -> Json<'a> {
    let (state, step) = row;
    let moved = |step| report.terrain.step_as_json(state, step);
    let own = match step.decision {
        Decision::Climb { best, taken, .. } => Some(object! { best: best, move: taken.map(moved) }),
        Decision::Anneal {
            temperature,
            proposed,
            rise,
            draw,
            accepted,
        } => Some(object! {
            temperature: temperature,
            move: moved(proposed),
            delta: rise,
            probability: acceptance(rise.to_f64(), temperature),
            draw: draw,
            accepted: accepted,
        }),
        Decision::DeadEnd | Decision::End => None,
    };
    let common = object! {
        start: step.start,
        turn: step.number,
        state: report.terrain.name(state),
        h: state.height(),
    };
    common
        .and(own)
        .and(object! { explanation? report.view.explain.then(|| report.explanation(row)) })
}

pub fn rates(rates: &Rates) -> Json<'_> {
    object! {
        algorithm: algorithm(rates.method),
        sideways: if let Local::Climbing { sideways, .. } = rates.method { sideways } else { None },
        restarts: rates.method.restarts(),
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
            object! {
                delta: rise,
                temperature: temperature,
                probability: acceptance(rise, temperature),
            }
        })
    };
    let below =
        |&value: &f64| object! { temperature: value, step: odds.cooling.first_step_below(value) };
    object! {
        probabilities: list(odds.temperatures.iter().flat_map(chances)),
        below: list(odds.below.iter().map(below)),
    }
}
