//! A whole answer against one set of rules: its tables in turn, then its result.

use super::answer::Answer;
use super::assessment::{Assessment, Ending, Part, Refutes, RowId};
use super::credit::worth;
use super::exercise::Exercise;
use super::misconception::Assess;
use super::opening::written_start;
use super::rulebook::Rulebook;
use super::{Expected, Finding, Place, Reason, Work};
use crate::engine::Path;
use crate::mark::read::result::Stated;
use crate::problem::State;

impl Assess for Answer {
    fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, refutes: Refutes) -> Assessment {
        let mut assessment = Assessment::default();
        if !self.tables.is_empty() || self.rounds.is_none() {
            self.assess_turns(exercise, rulebook, refutes, &mut assessment);
        }
        if let (Some(rounds), false) = (&self.rounds, assessment.ending == Ending::Refuted) {
            assessment.append(rounds.assess(exercise, rulebook, self.tables.len()));
        }
        assessment
    }

    fn conclude(&self, exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment) {
        let right = match exercise.method.algorithm.deepens() {
            true => exercise.result_under(rulebook),
            false => aim(exercise, rulebook, assessment),
        };
        if assessment.is_nearly_right() {
            assessment.due = 0;
        }
        exercise.judge_result(&self.stated, right.as_ref(), assessment);
        if let ([table], false) = (&self.tables[..], exercise.method.algorithm.deepens()) {
            exercise.judge_count(rulebook, &self.stated, table.rows.len(), assessment);
        }
    }

    fn start(&self) -> Option<State> {
        self.tables
            .first()
            .map_or_else(|| self.rounds.as_ref()?.start(), written_start)
    }

    fn stated(&self) -> &Stated {
        &self.stated
    }
}

impl Answer {
    fn assess_turns(
        &self,
        exercise: &Exercise,
        rulebook: &Rulebook,
        refutes: Refutes,
        all: &mut Assessment,
    ) {
        let keys = exercise.keys();
        for (key, table) in keys.iter().zip(&self.tables) {
            let mut assessment = exercise.follow_table(rulebook, key, table, refutes);
            if exercise.method.algorithm.deepens() {
                assessment
                    .findings
                    .iter_mut()
                    .for_each(|finding| finding.round = Some(key.round));
                assessment.is_a_search = false;
            }
            if rulebook.is_right {
                assessment.due = key.whole_work();
            }
            all.append(assessment);
            if all.ending == Ending::Refuted {
                return;
            }
        }
        let round = keys.len().min(self.tables.len());
        let at = RowId {
            table: round,
            row: 0,
        };
        let finding = |expected, reason| Finding {
            round: Some(round),
            ..Finding::new(Some(0), Place::Bound, expected, "", reason)
        };
        if self.tables.len() > keys.len() {
            all.find(
                finding(Expected::Nothing, Reason::PastTheGoal),
                at,
                Part::Cell(Place::Bound),
            );
            all.work += Work::past_the_end(
                self.tables[round..]
                    .iter()
                    .map(|table| table.rows.len().max(1))
                    .sum(),
            );
            all.ending = Ending::Overrun(at);
        } else if let (Some(key), None) = (keys.get(round), &self.rounds) {
            let expected = Expected::Number(key.strategy.bound.value());
            all.find(
                finding(expected, Reason::Unfinished { at_goal: false }),
                at,
                Part::End,
            );
            all.due += keys[round..]
                .iter()
                .map(|key| key.whole_work())
                .sum::<usize>();
            all.ending = Ending::Unfinished;
            all.outcomes.clear();
        }
    }
}

/// The right result, where ties or mistaken rules may have made the right table another than the key.
/// Sets the work that is due to that table's.
fn aim(exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment) -> Option<Path> {
    let terms = &exercise.terms;
    if rulebook.goes_past_goal() || (rulebook.is_right && !terms.any_ties) {
        return exercise.run.path().cloned();
    }
    let Some((position, work)) = assessment.last_right.take() else {
        assessment.due = 0;
        return assessment
            .outcomes
            .first()
            .map_or(exercise.run.path(), Option::as_ref)
            .cloned();
    };
    let strategy = rulebook.method.strategy(&rulebook.problem);
    let mut found = position.found.clone();
    assessment.due = work;
    for step in rulebook
        .steps(strategy, &position)
        .take(exercise.keys()[0].most_turns())
    {
        assessment.due += worth(terms, strategy, &step);
        found = step.after.found;
    }
    found
}
