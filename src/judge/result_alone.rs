//! A result that is marked alone, since no table was asked for or none was written.

use super::assessment::Assessment;
use super::exercise::Exercise;
use super::{Conclusion, Note};
use crate::answer::result::Stated;
use crate::engine::Path;

impl Exercise {
    /// The path and the cost earn half each. A `table` that nobody asked for costs nothing, and
    /// stands for what is not stated if it leads to the right result.
    pub(super) fn judge_result_alone(
        &self,
        stated: &Stated,
        table: Option<Assessment>,
    ) -> Assessment {
        let table = table.unwrap_or_default();
        let (found, mut moves) = (table.own_path(), table.moves.clone());
        let way = stated.path.as_ref().or(found.map(|path| &path.states));
        let algorithm = self.method.algorithm;
        let right = match way {
            Some(way) if self.terms.any_ties && !algorithm.has_own_loop() => {
                if algorithm.has_ties() {
                    moves.extend(way.windows(2).map(|step| (step[0], step[1])));
                }
                self.result_along(&self.rulebook, way)
            }
            _ => self.run.path().cloned(),
        };
        let mut assessment = Assessment {
            moves,
            is_result_only: self.terms.is_result_only(),
            ..Assessment::default()
        };
        self.judge_result(stated, right.as_ref(), &mut assessment);
        let is_implied = table.outcomes.contains(&right);
        self.judge_halves(stated, right.as_ref(), is_implied, &mut assessment);
        if !assessment.is_result_only {
            assessment.due = self.run.counts.expanded as usize;
            if assessment.due > 0 {
                assessment.note(Note::LacksTable);
            }
            self.judge_count(&self.rulebook, stated, assessment.due, &mut assessment);
        }
        assessment
    }

    /// A half that is not stated is earned only if a table implies it.
    fn judge_halves(
        &self,
        stated: &Stated,
        right: Option<&Path>,
        is_implied: bool,
        assessment: &mut Assessment,
    ) {
        let has_path = match &stated.path {
            Some(states) => self.stands_for(states, right, assessment),
            None => is_implied,
        };
        let has_cost = match stated.cost {
            Some(cost) => self.is_cost_of(cost, right),
            // Where there is no path, there is no cost to give.
            None => is_implied || (has_path && right.is_none()),
        };
        assessment.result = if has_path == has_cost {
            Conclusion::right_if(has_path)
        } else {
            Conclusion::Half
        };
        if (!has_path && stated.path.is_none()) || (!has_cost && stated.cost.is_none()) {
            assessment.note(Note::LacksResult);
        }
    }
}
