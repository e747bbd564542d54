//! A whole answer against one set of rules: its tables in turn, then its result.

use super::answer::ReadAnswer;
use super::assessment::{Assessment, Ending, Refutes, RowId, RowPart};
use super::credit::worth;
use super::exercise::Exercise;
use super::follow::texts;
use super::key::Key;
use super::misconception::Assess;
use super::opening::written_start;
use super::rounds::RoundTable;
use super::rulebook::Rulebook;
use super::{Expected, Finding, Place, Reason, Work};
use crate::answer::result::Stated;
use crate::answer::turns::Turns;
use crate::engine::{Path, Strategy};
use crate::problem::State;

impl Assess for ReadAnswer {
    fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, refutes: Refutes) -> Assessment {
        let mut assessment = Assessment::default();
        let mut undone = 0;
        if !self.tables.is_empty() || self.rounds.is_none() {
            undone = self.assess_turns(exercise, rulebook, refutes, &mut assessment);
        }
        if let (Some(rounds), false) = (&self.rounds, assessment.ending == Ending::Refuted) {
            assessment.append(rounds.assess(exercise, rulebook, self.tables.len()));
        }
        // Only a summary that goes to the end stands for the tables that are left out.
        if assessment.ending == Ending::Unfinished {
            assessment.due += undone;
        }
        assessment
    }

    fn conclude(&self, exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment) {
        let right = match exercise.method.algorithm.deepens() {
            true if exercise.terms.any_ties => {
                exercise.result_along(rulebook, own_path(assessment, &self.stated))
            }
            true => exercise.result_under(rulebook),
            false => aim(
                exercise,
                rulebook,
                &exercise.keys()[0],
                &self.stated,
                assessment,
            ),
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

    fn has_rows(&self) -> bool {
        self.tables.iter().any(|table| !table.rows.is_empty())
            || !self.rounds.as_ref().is_none_or(RoundTable::is_blank)
    }
}

impl ReadAnswer {
    /// Returns the work of the rounds that have no table.
    fn assess_turns(
        &self,
        exercise: &Exercise,
        rulebook: &Rulebook,
        refutes: Refutes,
        all: &mut Assessment,
    ) -> usize {
        let (keys, mut round) = (exercise.keys(), 0);
        let finding = |round, expected, reason| Finding {
            round: Some(round),
            ..Finding::new(Some(0), Place::Bound, expected, "", reason)
        };
        for (place, table) in self.tables.iter().enumerate() {
            let at = RowId {
                table: place,
                row: 0,
            };
            let follow = |key, refutes| exercise.follow_table(rulebook, key, table, place, refutes);
            let is_copy = |other: &Turns| {
                other
                    .rows
                    .iter()
                    .map(texts)
                    .eq(table.rows.iter().map(texts))
            };
            let first_finding = all.findings.len();
            if self.tables[..place].iter().any(is_copy)
                && keys
                    .get(round)
                    .is_none_or(|key| !follow(key, &|_| true).slips.is_empty())
            {
                all.repeat(at, 0, Place::Bound, "");
                all.findings[first_finding].round = Some(round);
                continue;
            }
            let Some(key) = keys.get(round) else {
                let past = finding(round, Expected::Nothing, Reason::PastTheGoal);
                all.find(past, at, RowPart::Cell(Place::Bound));
                let rows = self.tables[place..]
                    .iter()
                    .map(|table| table.rows.len().max(1));
                all.work += Work::past_the_end(rows.sum());
                all.ending = Ending::Overrun(at);
                return 0;
            };
            let mut assessment = follow(key, refutes);
            if rulebook.is_right {
                assessment.due = key.whole_work();
            }
            if exercise.method.algorithm.deepens() {
                assessment
                    .findings
                    .iter_mut()
                    .for_each(|finding| finding.round = Some(round));
                assessment.is_a_search = false;
                if exercise.terms.any_ties {
                    aim(exercise, rulebook, key, &self.stated, &mut assessment);
                }
            }
            all.append(assessment);
            if all.ending == Ending::Refuted {
                return 0;
            }
            round += 1;
        }
        if let (Some(key), None) = (keys.get(round), &self.rounds) {
            let expected = Expected::Number(key.strategy.bound.value());
            let at = RowId {
                table: self.tables.len(),
                row: 0,
            };
            let reason = Reason::Unfinished { at_goal: false };
            all.stop_short(finding(round, expected, reason), at, 0);
            all.outcomes.clear();
        }
        keys[round..].iter().map(Key::whole_work).sum()
    }
}

/// The path that the table leads to, or else the stated one.
fn own_path<'a>(assessment: &'a Assessment, stated: &'a Stated) -> &'a [State] {
    let found = assessment.outcomes.first().and_then(Option::as_ref);
    found
        .map(|path| &path.states)
        .or(stated.path.as_ref())
        .map_or(&[], Vec::as_slice)
}

/// The right result, where ties or mistaken rules may have made the right table another than the key.
/// Sets the work that is due to that table's.
fn aim(
    exercise: &Exercise,
    rulebook: &Rulebook,
    key: &Key,
    stated: &Stated,
    assessment: &mut Assessment,
) -> Option<Path> {
    let terms = &exercise.terms;
    if rulebook.goes_past_goal() || (rulebook.is_right && !terms.any_ties) {
        return exercise.run.path().cloned();
    }
    let Some((position, mut due)) = assessment.last_right.take() else {
        assessment.due = assessment.work.called_for;
        return assessment
            .outcomes
            .first()
            .map_or(exercise.run.path(), Option::as_ref)
            .cloned();
    };
    let strategy = Strategy {
        bound: key.strategy.bound,
        ..rulebook.method.strategy(&rulebook.problem)
    };
    let way = if terms.any_ties {
        own_path(assessment, stated)
    } else {
        &[]
    };
    let mut found = position.found.clone();
    for step in rulebook
        .steps_along(strategy, &position, way)
        .take(key.most_turns())
    {
        due += worth(terms, strategy, &step);
        found = step.after.found;
    }
    assessment.due = due;
    found
}
