//! Local search.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Stream, object};
use crate::study::trials::Rates;
use crate::engine::local::{Decision, Local, Step, acceptance};
use crate::problem::queens::{Move, Queens};
use crate::report::local::LocalReport;
use crate::report::rates::Odds;

fn algorithm(method: Local) -> &'static str {
    if let Local::Annealing(_) = method { "annealing" } else { "hill-climbing" }
}

pub fn trial<'a>(report: &'a LocalReport) -> impl Serialize + 'a {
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
        turns: report.steps.map(|steps| Stream(move || steps.iter().map(move |(queens, step)| turn(report, queens, *step)))),
    }
}

fn turn(report: &LocalReport, queens: &Queens, step: Step) -> Value {
    let square = |square: Move| json!({"column": square.column, "row": square.row});
    let mut turn = json!({"start": step.start, "turn": step.number, "state": queens.to_string(), "h": queens.h()});
    let own = match step.decision {
        Decision::Climb { best, taken, .. } => vec![("best", best.into()), ("move", taken.map(square).into())],
        Decision::Anneal { temperature, proposed, rise, draw, accepted } => vec![
            ("temperature", temperature.into()),
            ("move", square(proposed)),
            ("delta", rise.into()),
            ("probability", acceptance(rise as f64, temperature).into()),
            ("draw", draw.into()),
            ("accepted", accepted.into()),
        ],
        Decision::End => Vec::new(),
    };
    let explanation = report.view.explain.then(|| ("explanation", report.explanation(queens, step).to_string().into()));
    own.into_iter().chain(explanation).for_each(|(key, value)| turn[key] = value);
    turn
}

pub fn rates(rates: &Rates) -> Value {
    let sideways = if let Local::Climbing { sideways, .. } = rates.method { sideways } else { None };
    json!({
        "algorithm": algorithm(rates.method),
        "sideways": sideways,
        "restarts": rates.restarts(),
        "runs": rates.runs,
        "successes": rates.successes,
        "mean_steps": rates.mean_steps(),
        "mean_starts": rates.mean_starts(),
        "expected_starts": rates.expected_starts(),
    })
}

pub fn comparison(all: &[Rates]) -> Value {
    json!({"results": all.iter().map(rates).collect::<Vec<_>>()})
}

pub fn odds(odds: &Odds) -> Value {
    let chance = |rise: f64, temperature: f64| json!({"delta": rise, "temperature": temperature, "probability": acceptance(rise, temperature)});
    let chances =
        odds.temperatures.iter().flat_map(|&temperature| odds.rises.iter().map(move |&rise| chance(rise, temperature)));
    let below =
        odds.below.iter().map(|&value| json!({"temperature": value, "step": odds.cooling.first_step_below(value)}));
    json!({"probabilities": chances.collect::<Vec<_>>(), "below": below.collect::<Vec<_>>()})
}
