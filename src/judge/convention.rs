//! The other conventions under which a wrong answer has no mistake.
//!
//! A replay only suggests one. The answer is then marked as the option would have it marked, so
//! that a report never names an option that does not work.

use std::sync::{Arc, PoisonError};

use super::terms::Convention;
use super::{Exercise, Explanation, Mark, Mistake, Reason};
use crate::answer::Section;

use crate::engine::rules::{Algorithm, Rule};

impl Exercise {
    pub(super) fn right_under(&self, mark: &Mark, sections: &[&Section]) -> Vec<Convention> {
        let mut conventions = self.suggested_by(mark);
        conventions.retain(|&convention| {
            let other = self.under(convention).map(|other| other.mark(sections));
            other.is_some_and(|other| other.is_given() && other.findings.is_empty())
        });
        conventions
    }

    fn suggested_by(&self, mark: &Mark) -> Vec<Convention> {
        let Some(first) = mark.findings.first() else {
            return Vec::new();
        };
        let (algorithm, rules) = (self.method.algorithm, self.method.rules);
        let replayed = self.replays().iter().map(|replay| &replay.explanation);
        let hinted =
            replayed.filter(|replayed| self.terms.is_result_only() || hints_at(mark, replayed));
        let mut conventions = Vec::from_iter(hinted.filter_map(|own| self.convention_of(own)));
        // No replay tries these two, which have no price.
        let mut causes = mark.explanations.iter();
        if rules.count_goal && causes.any(|cause| cause.mistake == Mistake::Unfinished) {
            conventions.push(Convention::Rule(Rule::CountGoal(false)));
        }
        if algorithm == Algorithm::Ids && first.turn <= Some(1) {
            let other_depth = u32::from(rules.first_depth == 0);
            conventions.push(Convention::Rule(Rule::FirstDepth(other_depth)));
        }
        if self.terms.any_ties {
            conventions.retain(|convention| !matches!(convention, Convention::Rule(Rule::Ties(_))));
        } else if !algorithm.has_own_loop() && first.reasons.iter().all(may_come_of_a_tie) {
            conventions.push(Convention::AnyTies);
        }
        conventions
    }

    /// The option that gives the rules of a replay, if one does.
    fn convention_of(&self, replayed: &Explanation) -> Option<Convention> {
        let own = self.method;
        let other = replayed
            .method
            .filter(|other| other.algorithm == own.algorithm)?;
        let rule = other.rules.departures(own.rules, own.algorithm).pop();
        replayed
            .preset
            .map(Convention::Preset)
            .or(rule.map(Convention::Rule))
    }

    fn under(&self, convention: Convention) -> Option<Arc<Self>> {
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, other)) = others.iter().find(|(known, _)| *known == convention) {
            return other.clone();
        }
        let (marking, mut method, mut terms) = (&self.marking, self.method, self.terms.clone());
        match convention {
            Convention::Rule(rule) => method = method.with(rule),
            Convention::Preset(preset) => {
                method.rules = preset.rules(method.algorithm, marking.problem.space.kind());
            }
            Convention::AnyTies => terms.any_ties = true,
        }
        let other = Self::with_terms(Arc::clone(marking), method, terms)
            .ok()
            .map(Arc::new);
        others.push((convention, other.clone()));
        other
    }
}

/// A mark lists one rule for each cause, but others of that cause may do as well.
fn hints_at(mark: &Mark, replayed: &Explanation) -> bool {
    let is_alike =
        |own: &Explanation| (own.mistake, own.preset) == (replayed.mistake, replayed.preset);
    mark.has_one_cause() && mark.explanations.iter().any(is_alike)
}

fn may_come_of_a_tie(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Order
            | Reason::RoundOrder(_)
            | Reason::NotNext { .. }
            | Reason::GoalTooSoon(_)
            | Reason::Result
    )
}
