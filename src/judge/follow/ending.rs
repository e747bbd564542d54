//! How a table ends: where its own rows say that it should, too soon, or too late.

use super::Follower;
use crate::answer::row::Row;
use crate::engine::Path;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::GoalTest;
use crate::judge::assessment::{Assessment, Ending, RowId};
use crate::judge::credit::worth;
use crate::judge::{Finding, Place, Reason};

impl Follower<'_> {
    /// Rows after the end of the search: one finding, and each of them loses a point.
    pub(super) fn judge_extra_rows(&mut self, at: RowId, rows: &[Row]) {
        self.leave_the_right_table();
        let reason = if self.positions[0].found.is_some() {
            Reason::PastTheGoal
        } else {
            Reason::FrontierIsEmpty
        };
        let last = self.assessment.findings.last();
        if !last.is_some_and(|last| last.reasons.contains(&Reason::PastTheGoal)) {
            let found = match (&rows[0].popped, &rows[0].frontier) {
                (None, Some(frontier)) => frontier.text.clone(),
                _ => self.judge.popped_text(&rows[0]),
            };
            let finding = Finding::extra(self.turn(), Place::Popped, &found, reason);
            self.assessment.findings.push(finding);
        }
        let extra = (self.turn()..).take(rows.len()).map(|turn| (Some(turn), 1));
        self.assessment.overrun(at, Place::Popped, extra);
    }

    /// With the goal tested at generation, a closing row for the goal does no harm.
    pub(super) fn closes(&self, row: &Row) -> bool {
        let position = &self.positions[0];
        let goal = position.found.as_ref().and_then(|path| path.states.last());
        self.judge.strategy.rules.goal_test == GoalTest::Generation
            && row.popped_item().is_some_and(|item| {
                Some(&item.state) == goal && position.waiting(item.state).is_some()
            })
    }

    pub(super) fn close(mut self, end: RowId) -> Assessment {
        let next: Vec<_> = self
            .positions
            .iter()
            .map(|position| self.step_after_table(position))
            .collect();
        let outcomes = self
            .positions
            .iter()
            .zip(&next)
            .filter_map(|(position, next)| self.outcome(position, next));
        self.assessment.outcomes = outcomes.collect();
        match &next[0] {
            Some(step) if self.needs_no_row(step) => {
                self.assessment.work += self.credit.unwritten(step)
            }
            Some(step)
                if self.assessment.outcomes.is_empty()
                    && self.assessment.ending == Ending::Finished =>
            {
                self.judge_early_end(end, step);
            }
            _ => {}
        }
        self.credit.close(&mut self.assessment);
        let any_ties = self.judge.terms.any_ties && self.judge.method.algorithm.has_ties();
        let moves = if any_ties {
            self.parents.all_moves()
        } else {
            self.parents.written_moves()
        };
        Assessment {
            moves,
            ..self.assessment
        }
    }

    /// A goal that needs no row may also win a tie without one.
    fn step_after_table(&self, position: &Position) -> Option<Step> {
        let judge = self.judge;
        let may_end = judge.has_choice() && !judge.strategy.rules.count_goal;
        let goes_on = |entry: &Waiting| !(may_end && judge.problem.is_goal(entry.visit.state));
        judge.stepper.step_choosing(position, goes_on)
    }

    /// What the search returns, if it may end at `position`.
    fn outcome(&self, position: &Position, next: &Option<Step>) -> Option<Option<Path>> {
        match next {
            _ if self.judge.rulebook.goes_past_goal() && (next.is_none() || self.is_at_goal) => {
                Some(self.first_path.clone())
            }
            None => Some(position.found.clone()),
            Some(step) if self.needs_no_row(step) => Some(step.after.found.clone()),
            Some(_) => None,
        }
    }

    /// Where the goal does not count as expanded, it needs no row.
    fn needs_no_row(&self, step: &Step) -> bool {
        let is_goal = self.judge.problem.is_goal(step.popped.visit.state);
        is_goal && step.after.found.is_some() && !self.judge.strategy.rules.count_goal
    }

    fn judge_early_end(&mut self, end: RowId, next: &Step) {
        self.leave_the_right_table();
        let position = &self.positions[0];
        let at_goal = position
            .frontier
            .iter()
            .any(|entry| self.judge.is_new_goal(position, entry));
        let expected = self.judge.expected_pop(&next.popped);
        let reason = Reason::Unfinished { at_goal };
        let finding = Finding::lacking(self.turn(), Place::Popped, expected, reason);
        // The row that is due is work too, even where the table is longer than the right one.
        let due = worth(self.judge.terms, self.judge.strategy, next).max(1);
        self.assessment.stop_short(finding, end, due);
    }
}
