//! The path, the cost and the count that a student states under a table.

use super::assessment::Assessment;
use super::exercise::{Exercise, MAX_TURNS_IN_ROUNDS};
use super::rulebook::Rulebook;
use super::{Conclusion, Expected, Finding, Place, Reason};
use crate::answer::result::Stated;
use crate::base::cost::Cost;
use crate::engine::{self, Limits, Path};
use crate::problem::{Space, State};

impl Exercise {
    /// What a search returns under rules that the engine knows.
    pub(super) fn result_under(&self, rulebook: &Rulebook) -> Option<Path> {
        if rulebook.is_right {
            return self.run.path().cloned();
        }
        let limits = Limits::budget(MAX_TURNS_IN_ROUNDS);
        let run = engine::solve(&rulebook.problem, rulebook.method, limits);
        run.path().cloned()
    }

    /// What it returns if every tie goes the way of `path`: that path, if any choices lead to it.
    pub(super) fn result_along(&self, rulebook: &Rulebook, path: &[State]) -> Option<Path> {
        let along = self.keys().last().and_then(|key| {
            let stepper = rulebook.round(key.bound);
            let start = stepper.start();
            let steps = stepper.steps_along(&start, path).take(key.most_turns());
            steps.last()?.after.found
        });
        along.or_else(|| self.result_under(rulebook))
    }

    /// A stated result that is neither `right` nor the student's own is a finding. One that is not
    /// stated is the one that the table leads to.
    pub(super) fn judge_result(
        &self,
        stated: &Stated,
        right: Option<&Path>,
        assessment: &mut Assessment,
    ) {
        let finding = self.result_finding(stated, right, assessment);
        let is_right = self.is_right_result(stated, right, assessment);
        assessment.result = match finding {
            _ if is_right => Conclusion::Right,
            None if assessment.is_nearly_right() && !assessment.slips.is_empty() => {
                Conclusion::FollowsASlip
            }
            _ => Conclusion::Wrong,
        };
        assessment.findings.extend(finding);
    }

    /// Whether all that is stated is `right`, and the table leads to what is not stated.
    fn is_right_result(
        &self,
        stated: &Stated,
        right: Option<&Path>,
        assessment: &Assessment,
    ) -> bool {
        let path = stated.path.as_ref();
        let is_whole = path.is_some_and(|states| states.is_empty() || stated.cost.is_some());
        let mut outcomes = assessment.outcomes.iter().map(Option::as_ref);
        path.is_none_or(|states| self.stands_for(states, right, assessment))
            && stated.cost.is_none_or(|cost| self.is_cost_of(cost, right))
            && (is_whole || outcomes.any(|outcome| outcome == right))
    }

    /// The stated path, or else the stated cost, if it is neither `right` nor one that the table leads to.
    fn result_finding(
        &self,
        stated: &Stated,
        right: Option<&Path>,
        assessment: &Assessment,
    ) -> Option<Finding> {
        let own = assessment.outcomes.first().map_or(right, Option::as_ref);
        let outcomes = assessment.outcomes.iter().map(Option::as_ref);
        let mut allowed = outcomes.chain([right]);
        // A student who missed an update rightly keeps the old parent.
        let is_own_way =
            |states| own != right && own.is_some_and(|own| self.is_way_to(own, states));
        let (place, expected, found) = if let Some(states) = &stated.path
            && !allowed
                .clone()
                .any(|path| self.stands_for(states, path, assessment))
            && !is_own_way(states)
        {
            let names = states.iter().map(|&state| self.marking.problem.name(state));
            let expected = own.map(|path| Expected::Path(path.states.clone()));
            (Place::Path, expected, Vec::from_iter(names).join(", "))
        } else {
            let cost = stated.cost?;
            if allowed.any(|path| self.is_cost_of(cost, path)) {
                return None;
            }
            let expected = own.map(|path| Expected::Number(path.cost));
            (Place::Cost, expected, cost.to_string())
        };
        let expected = expected.unwrap_or(Expected::Nothing);
        Some(Finding::new(None, place, expected, &found, Reason::Result))
    }

    /// Whether `states` are `path`, or as cheap a one that the table allows.
    pub(super) fn stands_for(
        &self,
        states: &[State],
        path: Option<&Path>,
        assessment: &Assessment,
    ) -> bool {
        let Some(path) = path else {
            return states.is_empty();
        };
        let is_allowed = |step: &[State]| {
            assessment.moves.contains(&(step[0], step[1]))
                || path.states.windows(2).any(|own| own == step)
        };
        // A student who searches from the goal states the path backwards.
        states == path.states
            || states.iter().eq(path.states.iter().rev())
            || (self.is_way_to(path, states) && states.windows(2).all(is_allowed))
    }

    /// A student may read the cost off the table, or add it up on the map.
    pub(super) fn is_cost_of(&self, cost: Cost, path: Option<&Path>) -> bool {
        let agrees = |expected| self.marking.lexicon.agrees(expected, cost);
        path.is_some_and(|path| {
            agrees(path.cost) || (self.has_single_roads(path) && agrees(self.length(&path.states)))
        })
    }

    /// Where two roads join the same states, the map alone does not tell a path's cost.
    fn has_single_roads(&self, path: &Path) -> bool {
        path.states.windows(2).all(|step| {
            let edges = self.marking.problem.space.edges_from(step[0]);
            edges.iter().filter(|&&(next, _)| next == step[1]).count() == 1
        })
    }

    /// Whether `states` are a path with the ends and the cost of `other`.
    fn is_way_to(&self, other: &Path, states: &[State]) -> bool {
        (states.first(), states.last()) == (other.states.first(), other.states.last())
            && self.length(states) == other.cost
    }

    fn length(&self, states: &[State]) -> Cost {
        let space = &self.marking.problem.space;
        let step = |pair: &[State]| space.cost(pair[0], pair[1]).unwrap_or(Cost::INFINITE);
        states.windows(2).map(step).sum()
    }

    /// The stated number of expanded nodes must be the right one, or that of the student's own `rows`.
    pub(super) fn judge_count(
        &self,
        rulebook: &Rulebook,
        stated: &Stated,
        rows: usize,
        assessment: &mut Assessment,
    ) {
        let Some(count) = stated.expanded else { return };
        let turns = assessment
            .rows
            .iter()
            .filter(|row| row.turn > Some(0))
            .count();
        let uncounted = usize::from(!rulebook.method.rules.count_goal);
        let own =
            [rows, turns, turns.saturating_sub(uncounted)].map(|count| Cost::whole(count as u32));
        let right = Cost::whole(self.run.counts.expanded as u32);
        if count == right || own.contains(&count) {
            return;
        }
        assessment.result = Conclusion::Wrong;
        let finding = Finding::miscount(None, right, count);
        assessment.findings.push(finding);
    }
}
