//! One algorithm under every preset, and where each first departs from the lecture.

use crate::base::cost::Cost;
use crate::engine::rules::Preset;
use crate::engine::trace::{self, Audience, Moment, Request, Turn, TurnRange};
use crate::engine::{self, Limits, Method, Run};
use crate::problem::{Problem, State};

/// How many turns are compared.
pub const COMPARED: u64 = 1000;

pub struct PresetRun {
    pub method: Method,
    pub run: Run,
    /// The first turn whose popped node or frontier is not the lecture's.
    pub departure: Option<Moment>,
}

/// The lecture comes first.
pub fn compare(problem: &Problem, method: Method, limits: Limits) -> Vec<PresetRun> {
    let under = |preset: Preset| Method {
        rules: preset.rules(method.algorithm, problem.space.kind()),
        ..method
    };
    let lecture = table(problem, under(Preset::Lecture));
    let variant = |&preset: &Preset| {
        let own = table(problem, under(preset));
        let same = own.iter().zip(&lecture).take_while(|(a, b)| a == b).count();
        let departure = own
            .get(same)
            .or(lecture.get(same))
            .map(|&(moment, _)| moment);
        PresetRun {
            method: under(preset),
            run: engine::solve(problem, under(preset), limits),
            departure,
        }
    };
    <Preset as strum::VariantArray>::VARIANTS
        .iter()
        .map(variant)
        .collect()
}

/// For each turn, the popped node and then the frontier. A heap's order is no part of it.
pub fn table(problem: &Problem, method: Method) -> Vec<(Moment, Vec<(State, Cost)>)> {
    let limits = Limits::budget(COMPARED);
    let request = Request {
        audience: Audience::Program,
        turns: Some(TurnRange::ALL),
        turns_of_rounds: true,
        has_paths: false,
    };
    let trace = trace::record(
        problem,
        method,
        limits,
        &engine::solve(problem, method, limits),
        request,
    )
    .unwrap_or_default();
    let row = |turn: &Turn| {
        let mut frontier: Vec<_> = turn
            .frontier
            .iter()
            .map(|entry| (entry.state, entry.g))
            .collect();
        if method.algorithm.has_ties() {
            frontier.sort_unstable();
        }
        turn.popped
            .iter()
            .map(|popped| (popped.visit.state, popped.visit.g))
            .chain(frontier)
            .collect()
    };
    trace
        .rounds
        .iter()
        .flat_map(|round| {
            round
                .turns
                .iter()
                .map(|turn| ((round.index, turn.number), row(turn)))
        })
        .collect()
}
