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
    fn is_admissible(&self) -> bool {
        let mut states = self.truth.states.iter();
        states.all(|&state| self.problem.h(state) <= self.truth.h_star(state))
    }

    /// This asks that h be 0 at a goal. In a course that does not, the student's own rows allow the other verdict.
    fn is_consistent(&self) -> bool {
        let (mut edges, mut states) = (self.edges.iter(), self.truth.states.iter());
        edges.all(|&edge| !self.edge_margin(edge).is_negative)
            && states
                .all(|&state| !self.problem.is_goal(state) || self.problem.h(state) == Cost::ZERO)
    }

    /// A verdict is right if it is true, or the student's `own` rows lead to it. Returns the doubts.
    pub(super) fn judge_verdicts(
        &self,
        sections: &[&Section],
        own: [Option<bool>; 2],
        assessment: &mut Assessment,
    ) -> Vec<Cause> {
        let lines: Vec<&str> = sections
            .iter()
            .flat_map(|section| &section.below)
            .map(|line| &line[..])
            .collect();
        let (claims, mut doubts) = (claims(&lines), Vec::new());
        for (property, truth, own) in [
            (Property::Admissible, self.is_admissible(), own[0]),
            (Property::Consistent, self.is_consistent(), own[1]),
        ] {
            let said = || claims.iter().filter(|claim| claim.property == property);
            let is_right = |claim: &&Claim| {
                claim
                    .holds
                    .is_some_and(|holds| holds == truth || Some(holds) == own)
            };
            let others = || said().filter(|claim| !is_right(claim));
            // A student who gives both verdicts may have changed their mind, so that is only a doubt.
            let is_settled = !said().any(|claim| claim.is_plain && is_right(&claim));
            if let Some(claim) = others().find(|claim| claim.is_plain && is_settled) {
                let (place, expected) = (Place::Fact(Fact::Holds), Expected::YesOrNo(truth));
                let found = quoted(claim.sentence);
                let finding = Finding::new(None, place, expected, &found, Reason::Verdict);
                assessment.findings.push(finding);
                assessment.result = Conclusion::Wrong;
            } else if let Some(claim) = others().next() {
                doubts.push(Cause::ResultUnclear(excerpt(&quoted(claim.sentence))));
            }
        }
        doubts
    }
}
