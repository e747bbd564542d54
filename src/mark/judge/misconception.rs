//! Naming the likely cause of an answer's findings, by replaying it under changed rules.

use strum::VariantArray;

use super::exercise::{Answer, Exercise};
use super::{Finding, Mistake, Reason};
use crate::engine::position::Position;
use crate::engine::{self, Limits, Method};
use crate::problem::Heuristic;
use crate::rules::{Algorithm, Duplicates, GoalTest, Memory, Preset, Rule, Rules, Successors, Ties};

/// Replays stop when the rows that they have read, times the rows of the table, pass this.
const BUDGET: usize = 400_000;

/// A misconception that an answer is consistent with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub mistake: Mistake,
    /// The method under which the answer does better, if a replay found one.
    pub method: Option<Method>,
}

impl Explanation {
    /// The preset under which the answer is right, if that is the explanation.
    pub fn preset(&self) -> Option<Preset> {
        self.method.filter(|_| self.mistake == Mistake::OtherPreset).map(|method| method.rules.preset)
    }
}

/// The exercise, as a student with one misconception would do it.
#[derive(Clone, Debug)]
pub struct Replay {
    mistake: Mistake,
    method: Method,
}

pub fn explain(exercise: &Exercise, answer: &Answer, findings: &[Finding]) -> Vec<Explanation> {
    let spot = |finding: &Finding| (finding.round, finding.turn);
    let is_new =
        |finding: &Finding| finding.turn.is_some() && !findings.iter().any(|known| spot(known) == spot(finding));
    let in_rows: Vec<_> = findings.iter().filter(|finding| finding.turn.is_some()).collect();
    if in_rows.is_empty() {
        return Vec::new();
    }
    // Who thinks that the search has ended writes its result.
    if answer.stated.is_left_open
        && matches!(in_rows[..], [only] if matches!(only.reasons[..], [Reason::Unfinished { .. }]))
    {
        return vec![Explanation { mistake: Mistake::Unfinished, method: None }];
    }

    // A replay explains the findings that vanish under it, if it brings no new one.
    let rows = answer
        .tables
        .iter()
        .map(|table| table.rows.len())
        .sum::<usize>()
        .max(exercise.run.counts.turns as usize)
        .max(1);
    let mut best: Vec<(&Replay, Vec<&Finding>)> = Vec::new();
    let mut presets = Vec::new();
    for replay in exercise.replays.get_or_init(|| replays(exercise)).iter().take((BUDGET / (rows * rows)).max(2)) {
        let left = exercise.judge(replay.method, answer, &is_new).findings;
        let cured: Vec<_> =
            in_rows.iter().copied().filter(|finding| !left.iter().any(|other| spot(other) == spot(finding))).collect();
        let is_mere_order =
            replay.mistake == Mistake::OtherAlgorithm && cured.iter().all(|finding| finding.reasons == [Reason::Order]);
        if replay.mistake == Mistake::OtherPreset {
            presets.extend(
                left.is_empty().then_some(Explanation { mistake: replay.mistake, method: Some(replay.method) }),
            );
            continue;
        }
        if left.iter().any(is_new) || 2 * cured.len() < in_rows.len() || is_mere_order {
            continue;
        }
        best.retain(|(_, others)| others.len() >= cured.len());
        if best.iter().all(|(_, others)| others.len() == cured.len()) {
            best.push((replay, cured));
        }
    }

    let mut explanations: Vec<_> =
        best.iter().map(|(replay, _)| Explanation { mistake: replay.mistake, method: Some(replay.method) }).collect();
    // What shows on the spot is an equal, unless one replay accounts for more than that spot.
    let is_outdone = |finding: &Finding| best.iter().any(|(_, cured)| cured.len() > 1 && cured.contains(&finding));
    let local = in_rows
        .iter()
        .filter(|finding| !is_outdone(finding))
        .flat_map(|finding| &finding.reasons)
        .flat_map(|reason| reason.mistakes());
    explanations.extend(local.map(|mistake| Explanation { mistake, method: None }));
    explanations.sort_by_key(|explanation| explanation.mistake);
    explanations.dedup_by_key(|explanation| explanation.mistake);
    explanations.extend(presets);
    explanations
}

/// The misconceptions that would show on this problem.
fn replays(exercise: &Exercise) -> Vec<Replay> {
    let (problem, method) = (&exercise.marking.problem, exercise.method);
    let has_h = !matches!(problem.heuristic, Heuristic::Zero);
    let duplicates = method.rules.duplicates;
    let mut changes = vec![(Mistake::EarlyGoalTest, Rule::GoalTest(GoalTest::Generation))];
    if duplicates.updates() {
        changes.push((Mistake::NoUpdate, Rule::Duplicates(Duplicates::Reached)));
        changes.push((Mistake::NoReopening, Rule::Duplicates(Duplicates::Replace)));
    }
    let (weaker, stronger): (&[_], &[_]) = match duplicates.memory() {
        Memory::Path => (&[Duplicates::None, Duplicates::Parent], &[Duplicates::Reached, Duplicates::Closed]),
        _ => (&[Duplicates::None, Duplicates::Parent, Duplicates::Path, Duplicates::Closed], &[]),
    };
    changes.extend(weaker.iter().map(|&rule| (Mistake::NoDuplicateCheck, Rule::Duplicates(rule))));
    changes.extend(stronger.iter().map(|&rule| (Mistake::OtherAlgorithm, Rule::Duplicates(rule))));
    changes.extend(Successors::VARIANTS.iter().map(|&rule| (Mistake::OtherSuccessorOrder, Rule::Successors(rule))));
    changes.extend(Ties::VARIANTS.iter().map(|&rule| (Mistake::OtherTies, Rule::Ties(rule))));

    let changed = changes.into_iter().filter(|(_, rule)| rule.bears_on(method.algorithm));
    let changed =
        changed.map(|(mistake, rule)| Replay { mistake, method: Method { rules: method.rules.with(rule), ..method } });
    let others = Algorithm::VARIANTS
        .iter()
        .filter(|other| **other != method.algorithm && other.deepens() == method.algorithm.deepens())
        .filter(|other| !other.has_own_loop() && !matches!(other, Algorithm::Dls | Algorithm::Beam));
    let others = others.map(|&other| Replay {
        mistake: Mistake::OtherAlgorithm,
        method: Method::new(other, Rules::lecture(other, problem.space.kind())),
    });
    let own = signature(exercise, method);
    let shows = |replay: &Replay| {
        (has_h || !replay.method.rules.need_h(replay.method.algorithm)) && signature(exercise, replay.method) != own
    };
    let presets = exercise.under_other_presets().map(|method| Replay { mistake: Mistake::OtherPreset, method });
    changed.chain(others).filter(shows).chain(presets).collect()
}

/// Enough of a method's table to tell it from another's.
fn signature(exercise: &Exercise, method: Method) -> Vec<Vec<(crate::problem::State, crate::cost::Cost)>> {
    const TURNS: usize = 100;
    let problem = &exercise.marking.problem;
    let mut strategy = method.strategy(problem);
    if let Some(last) = engine::solve(problem, method, Limits::budget(10 * TURNS as u64)).rounds.last() {
        strategy.bound = last.bound;
    }
    let positions = std::iter::successors(Some(Position::start(problem, strategy, problem.start)), |position| {
        Some(position.step(problem, strategy)?.after)
    });
    let row = |position: Position| {
        let mut entries: Vec<_> =
            position.frontier.iter().map(|entry| (entry.visit.state, entry.visit.g + entry.priority)).collect();
        if method.algorithm.has_ties() {
            entries.sort_unstable();
        }
        entries
    };
    positions.take(TURNS).map(row).collect()
}
