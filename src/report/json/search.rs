//! A path search.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Stream;
use crate::base::cost::Cost;
use crate::engine::{Bearing, Bound, Entry, Method, Outcome, Visit};
use crate::base::keyword::Keyword;
use crate::problem::{Problem, State};
use crate::report::explain::Explainer;
use crate::report::search::SearchReport;
use crate::engine::rules::Rule;
use crate::engine::trace::{RoundTrace, Turn};

#[derive(Serialize)]
struct SearchJson<Order, Turns> {
    algorithm: &'static str,
    rules: Map<String, Value>,
    outcome: &'static str,
    path: Option<Vec<String>>,
    cost: Option<Cost>,
    expanded: u64,
    generated: u64,
    max_frontier: usize,
    cheaper: Option<PathJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    thresholds: Vec<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Turns>,
}

#[derive(Serialize)]
pub(super) struct PathJson {
    pub path: Vec<String>,
    pub cost: Cost,
}

#[derive(Serialize)]
struct TurnJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    turn: u64,
    popped: Option<PoppedJson>,
    frontier: Vec<EntryJson>,
    reached: Vec<ReachedJson>,
    #[serde(flatten)]
    own: Option<OwnJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OwnJson {
    Rbfs { limit: Cost, backed_up: Vec<EntryJson> },
    Bidirectional { side: Option<&'static str>, backward_frontier: Vec<EntryJson>, meeting: Option<ReachedJson> },
}

#[derive(Serialize)]
struct PoppedJson {
    state: String,
    g: Cost,
    h: Option<Cost>,
    priority: Option<Cost>,
    goal: bool,
    path: Vec<String>,
}

#[derive(Serialize)]
struct EntryJson {
    state: String,
    g: Cost,
    priority: Option<Cost>,
    new: bool,
}

#[derive(Serialize)]
struct ReachedJson {
    state: String,
    g: Cost,
}

pub fn search(report: &SearchReport) -> impl Serialize {
    let (problem, run) = (report.notation.problem, report.run);
    let threshold = |bound| if let Bound::Threshold(threshold) = bound { Some(threshold) } else { None };
    SearchJson {
        algorithm: report.method.algorithm.word(),
        rules: rules(report.method),
        outcome: outcome(&run.outcome),
        path: run.path().map(|path| names(problem, &path.states)),
        cost: run.cost(),
        expanded: run.counts.expanded,
        generated: run.counts.generated,
        max_frontier: run.counts.max_frontier,
        cheaper: report.cheaper.as_ref().map(|best| PathJson { path: names(problem, &best.states), cost: best.cost }),
        thresholds: run.rounds.iter().filter_map(|round| threshold(round.bound)).collect(),
        order: report.trace.map(|trace| Stream(move || trace.order().map(|state| problem.name(state)))),
        turns: report.trace.map(|trace| {
            Stream(move || {
                trace.rounds.iter().flat_map(move |round| round.turns.iter().map(move |one| turn(report, round, one)))
            })
        }),
    }
}

pub(super) fn names<'a>(problem: &Problem, states: impl IntoIterator<Item = &'a State>) -> Vec<String> {
    states.into_iter().map(|&state| problem.name(state)).collect()
}

pub(super) fn outcome(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Found(_) => "found",
        Outcome::Exhausted => "exhausted",
        Outcome::Cutoff => "cutoff",
        Outcome::Stopped(_) => "limit",
    }
}

fn rules(method: Method) -> Map<String, Value> {
    let value = |rule| match rule {
        Rule::CountGoal(counts) => Value::from(counts),
        Rule::FirstDepth(depth) => depth.into(),
        _ => rule.value().into(),
    };
    let rules = method.rules.list(method.algorithm).into_iter().map(|rule| (rule.key().to_owned(), value(rule)));
    [("preset".to_owned(), method.rules.preset.word().into())].into_iter().chain(rules).collect()
}

fn turn(report: &SearchReport, round: &RoundTrace, turn: &Turn) -> TurnJson {
    let (notation, method, problem) = (report.notation, report.method, report.notation.problem);
    let priority = |priority| method.priority().map(|_| priority);
    let entry = |entry: &Entry| EntryJson {
        state: problem.name(entry.state),
        g: entry.g,
        priority: priority(entry.priority),
        new: entry.new,
    };
    let own = turn.own.as_ref().map(|(bearing, other)| match (*bearing, other.iter().map(entry).collect()) {
        (Bearing::Limit(limit), backed_up) => OwnJson::Rbfs { limit, backed_up },
        (Bearing::Meeting { best, is_backward }, backward_frontier) => OwnJson::Bidirectional {
            side: turn.popped.as_ref().map(|_| if is_backward { "backward" } else { "forward" }),
            backward_frontier,
            meeting: best.map(|best| ReachedJson { state: problem.name(best.state), g: best.g }),
        },
    });
    TurnJson {
        round: method.algorithm.deepens().then_some(round.index),
        turn: turn.number,
        popped: turn.popped.as_ref().map(|popped| {
            let Visit { state, g } = popped.visit;
            let h = method.rules.need_h(method.algorithm).then(|| problem.plain_h(state));
            PoppedJson {
                state: problem.name(state),
                g,
                h,
                priority: priority(popped.priority),
                goal: popped.is_goal,
                path: names(problem, popped.path.iter()),
            }
        }),
        frontier: turn.frontier.iter().map(entry).collect(),
        reached: turn
            .reached
            .iter()
            .map(|known| ReachedJson { state: problem.name(known.state), g: known.g })
            .collect(),
        own,
        explanation: report.view.explain.then(|| Explainer { notation, method }.turn(turn).to_string()),
    }
}
