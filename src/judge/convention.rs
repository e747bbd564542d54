//! The other conventions under which a wrong answer has no mistake.
//!
//! A replay only suggests one. The answer is then marked as the option would have it marked, so
//! that a report never names an option that does not work.

use std::sync::{Arc, PoisonError};

use super::terms::Convention;
use super::{Exercise, Explanation, Mark, Mistake, Reason};
use crate::answer::Section;
use crate::engine::Method;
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
        let Method {
            algorithm, rules, ..
        } = self.method;
        let is_result_only = self.terms.is_result_only();
        // A mark lists one rule for each cause, but others may do as well.
        let is_hinted = |replayed: &&Explanation| {
            let is_alike = |own: &Explanation| {
                (own.mistake, own.preset) == (replayed.mistake, replayed.preset)
            };
            is_result_only || (mark.has_one_cause() && mark.explanations.iter().any(is_alike))
        };
        let convention = |replayed: &Explanation| {
            let method = replayed
                .method
                .filter(|method| method.algorithm == algorithm)?;
            let rule = method
                .rules
                .departures(rules, algorithm)
                .pop()
                .map(Convention::Rule);
            replayed.preset.map(Convention::Preset).or(rule)
        };
        let replayed = self.replays().iter().map(|replay| &replay.explanation);
        let mut conventions: Vec<_> = replayed.filter(is_hinted).filter_map(convention).collect();
        // No replay tries these two, which have no price.
        if rules.count_goal
            && mark
                .explanations
                .iter()
                .any(|own| own.mistake == Mistake::Unfinished)
        {
            conventions.push(Convention::Rule(Rule::CountGoal(false)));
        }
        if algorithm == Algorithm::Ids && first.turn <= Some(1) {
            conventions.push(Convention::Rule(Rule::FirstDepth(u32::from(
                rules.first_depth == 0,
            ))));
        }
        let is_of_order = |reason: &Reason| {
            matches!(
                reason,
                Reason::Order
                    | Reason::RoundOrder(_)
                    | Reason::NotNext { .. }
                    | Reason::GoalTooSoon(_)
                    | Reason::Result
            )
        };
        if self.terms.any_ties {
            conventions.retain(|convention| !matches!(convention, Convention::Rule(Rule::Ties(_))));
        } else if !algorithm.has_own_loop() && first.reasons.iter().all(is_of_order) {
            conventions.push(Convention::AnyTies);
        }
        conventions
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
