//! A path search.

use super::{Json, list, object};
use crate::base::keyword::Keyword;
use crate::engine::rules::Rule;
use crate::engine::trace::{Listing, Popped, RoundTrace, Turn};
use crate::engine::{Bound, Entry, Method, Outcome, Path, Round, StopTest};
use crate::problem::{Kind, Problem, State};
use crate::report::search::SearchReport;

pub fn search<'a>(report: &'a SearchReport) -> Json<'a> {
    let (problem, run) = (report.notation.problem, report.run);
    let threshold = |round: &Round| match round.bound {
        Bound::Threshold(threshold) => Some(threshold),
        _ => None,
    };
    let thresholds: Vec<_> = run.rounds.iter().filter_map(threshold).collect();
    let turns =
        move |round: &'a RoundTrace| round.turns.iter().map(move |one| turn(report, round, one));
    let has_actions = problem.space.kind() != Kind::Graph;
    object! {
        algorithm: report.method.algorithm.word(),
        rules: rules(report.method),
        outcome: outcome(&run.outcome),
        path: run.path().map(|path| names(problem, &path.states)),
        actions? has_actions.then(|| run.path().map(|path| actions(problem, path))),
        cost: run.cost(),
        expanded: run.counts.expanded,
        generated: run.counts.generated,
        max_frontier: run.counts.max_frontier,
        cheaper: report.cheaper.as_ref().map(|best| path(problem, best)),
        distances? report.ways.map(|ways| list(ways.iter().map(|way| object! {
            state: problem.name(way.visit.state),
            cost: way.visit.g,
            parent: way.parent.map(|parent| problem.name(parent)),
        }))),
        thresholds? (!thresholds.is_empty()).then(|| list(thresholds)),
        order? report.trace.map(|trace| list(trace.order().map(|state| problem.name(state)))),
        turns? report.trace.map(|trace| list(trace.rounds.iter().flat_map(turns))),
    }
}

pub(super) fn names<'a>(
    problem: &'a Problem,
    states: impl IntoIterator<Item = &'a State, IntoIter: 'a>,
) -> Json<'a> {
    list(states.into_iter().map(|&state| problem.name(state)))
}

pub(super) fn path<'a>(problem: &'a Problem, path: &'a Path) -> Json<'a> {
    object! { path: names(problem, &path.states), cost: path.cost }
}

fn actions<'a>(problem: &Problem, path: &Path) -> Json<'a> {
    let moves = problem.space.moves_along(&path.states, path.cost);
    list(moves.into_iter().flatten().map(|step| step.action))
}

pub(super) fn outcome(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Found(_) => "found",
        Outcome::Exhausted => "exhausted",
        Outcome::Cutoff => "cutoff",
        Outcome::Stopped(_) => "limit",
    }
}

fn rules<'a>(method: Method) -> Json<'a> {
    let entry = |rule: Rule| match rule {
        Rule::CountGoal(counts) => (rule.key(), counts.into()),
        Rule::FirstDepth(depth) => (rule.key(), depth.into()),
        _ => (rule.key(), rule.value().into()),
    };
    let rules = method.rules.list(method.algorithm).into_iter().map(entry);
    object! { preset: method.rules.preset.word() }.and(Json::Object(rules.collect()))
}

fn turn<'a>(report: &'a SearchReport, round: &RoundTrace, turn: &'a Turn) -> Json<'a> {
    let (method, problem) = (report.method, report.notation.problem);
    let priority = move |priority| method.priority().map(|_| priority);
    let entry = move |entry: &Entry| {
        object! {
            state: problem.name(entry.state),
            g: entry.g,
            priority: priority(entry.priority),
            new: entry.new,
        }
    };
    let entries = |entries: &'a Listing<Entry>| list(entries.iter().map(entry));
    let visit = |state, g| object! { state: problem.name(state), g: g };
    let popped = |popped: &'a Popped| {
        visit(popped.visit.state, popped.visit.g).and(object! {
            h: method.rules.need_h(method.algorithm).then(|| problem.plain_h(popped.visit.state)),
            priority: priority(popped.priority),
            goal: popped.is_goal,
            path: names(problem, popped.path.iter()),
        })
    };
    let own = turn.own.as_ref().map(|(stop_test, other)| match *stop_test {
        StopTest::Limit(limit) => object! { limit: limit, backed_up: entries(other) },
        StopTest::Meeting { best, is_backward } => object! {
            side: turn.popped.as_ref().map(|_| if is_backward { "backward" } else { "forward" }),
            backward_frontier: entries(other),
            meeting: best.map(|best| visit(best.state, best.g)),
        },
    });
    let common = object! {
        round? method.algorithm.deepens().then_some(round.index),
        turn: turn.number,
        popped: turn.popped.as_ref().map(popped),
        frontier: entries(&turn.frontier),
        reached: list(turn.reached.iter().map(move |known| visit(known.state, known.g))),
    };
    common
        .and(own)
        .and(object! { explanation? report.view.explain.then(|| report.words().turn(turn)) })
}
