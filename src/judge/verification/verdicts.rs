//! Judging what the lines under the tables say of the heuristic as a whole.

use super::Verification;
use crate::answer::claims::{Claim, Property, claims};
use crate::answer::doubt::Cause;
use crate::answer::heading::Fact;
use crate::answer::{Section, quoted};
use crate::base::cost::Cost;
use crate::base::name::excerpt;
use crate::judge::assessment::Assessment;
use crate::judge::{Conclusion, Expected, Finding, Place, Reason};

impl Verification {
    /// A verdict is right if it is true, or the student's `own` rows lead to it. Returns the doubts.
    pub(super) fn judge_verdicts(
        &self,
        sections: &[&Section],
        own: [Option<bool>; 2],
        assessment: &mut Assessment,
    ) -> Vec<Cause> {
        let (problem, states) = (&self.problem, || self.truth.states.iter().copied());
        let is_admissible = states().all(|state| problem.h(state) <= self.truth.h_star(state));
        // Not every course asks that h be 0 at a goal. The rows on edges speak for those that do not.
        let is_consistent = self
            .edges
            .iter()
            .all(|&edge| !self.edge_margin(edge).is_negative)
            && states().all(|state| !problem.is_goal(state) || problem.h(state) == Cost::ZERO);
        let lines: Vec<&str> = sections
            .iter()
            .flat_map(|section| &section.below)
            .map(|line| &line[..])
            .collect();
        let (claims, mut doubts) = (claims(&lines), Vec::new());
        for (property, truth, own) in [
            (Property::Admissible, is_admissible, own[0]),
            (Property::Consistent, is_consistent, own[1]),
        ] {
            let said = || claims.iter().filter(|claim| claim.property == property);
            let is_right = |claim: &&Claim| {
                claim
                    .holds
                    .is_some_and(|holds| holds == truth || Some(holds) == own)
            };
            let others = || said().filter(|claim| !is_right(claim));
            // Who says both may have changed their mind.
            let is_settled = !said().any(|claim| claim.is_plain && is_right(&claim));
            if let Some(claim) = others().find(|claim| claim.is_plain && is_settled) {
                let (place, expected) = (Place::Fact(Fact::Holds), Expected::YesOrNo(truth));
                let found = quoted(claim.sentence);
                assessment.findings.push(Finding::new(
                    None,
                    place,
                    expected,
                    &found,
                    Reason::Verdict,
                ));
                assessment.result = Conclusion::Wrong;
            } else if let Some(claim) = others().next() {
                doubts.push(Cause::ResultUnclear(excerpt(&quoted(claim.sentence))));
            }
        }
        doubts
    }
}
