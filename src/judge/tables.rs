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

use crate::engine::Path;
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
                exercise.result_along(rulebook, self.own_way(assessment))
            }
            true => exercise.result_under(rulebook),
            false => self.right_result(exercise, rulebook, &exercise.keys()[0], assessment),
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

        for (place, table) in self.tables.iter().enumerate() {
            let at = RowId::new(place, 0);
            let follow = |key, refutes| exercise.follow_table(rulebook, key, table, place, refutes);
            let is_right_for = |key| follow(key, &|_| true).slips.is_empty();
            if self.is_copy(place) && !keys.get(round).is_some_and(is_right_for) {
                let first_finding = all.findings.len();
                all.repeat(at, 0, Place::Bound, "");
                all.findings[first_finding].round = Some(round);
                continue;
            }
            let Some(key) = keys.get(round) else {
                self.judge_extra_tables(at, round, all);
                return 0;
            };
            let mut assessment = follow(key, refutes);
            if rulebook.is_right {
                assessment.due = key.whole_work();
            }
            if exercise.method.algorithm.deepens() {
                for finding in &mut assessment.findings {
                    finding.round = Some(round);
                }
                assessment.is_a_search = false;
                if exercise.terms.any_ties {
                    self.right_result(exercise, rulebook, key, &mut assessment);
                }
            }
            all.append(assessment);
            if all.ending == Ending::Refuted {
                return 0;
            }
            round += 1;
        }
        if let (Some(key), None) = (keys.get(round), &self.rounds) {
            let mut finding =
                Finding::unfinished(0, Place::Bound, Expected::Number(key.bound.value()));
            finding.round = Some(round);
            all.stop_short(finding, RowId::new(self.tables.len(), 0), 0);
            all.outcomes.clear();
        }
        keys[round..].iter().map(Key::whole_work).sum()
    }

    /// Whether a table says again what an earlier one said.
    fn is_copy(&self, place: usize) -> bool {
        let said = |place: usize| self.tables[place].rows.iter().map(texts);
        (0..place).any(|earlier| said(earlier).eq(said(place)))
    }

    /// Tables that come after the last round: one finding, and each of their rows loses a point.
    fn judge_extra_tables(&self, at: RowId, round: usize, all: &mut Assessment) {
        let mut finding = Finding::extra(0, Place::Bound, "", Reason::PastTheGoal);
        finding.round = Some(round);
        all.find(finding, at, RowPart::Cell(Place::Bound));
        let extra = self.tables[at.table..].iter();
        all.work += Work::past_the_end(extra.map(|table| table.rows.len().max(1)).sum());
        all.ending = Ending::Overrun(at);
    }

    /// The path that the table leads to, or else the stated one.
    fn own_way<'a>(&'a self, assessment: &'a Assessment) -> &'a [State] {
        let found = assessment.own_path().map(|path| &path.states);
        found
            .or(self.stated.path.as_ref())
            .map_or(&[], Vec::as_slice)
    }

    /// The right result, where ties or mistaken rules may have made the right table another than the key.
    /// Sets the work that is due to that table's.
    fn right_result(
        &self,
        exercise: &Exercise,
        rulebook: &Rulebook,
        key: &Key,
        assessment: &mut Assessment,
    ) -> Option<Path> {
        let (terms, usual) = (&exercise.terms, exercise.run.path().cloned());
        if rulebook.goes_past_goal() || (rulebook.is_right && !terms.any_ties) {
            return usual;
        }
        let Some((position, mut due)) = assessment.last_right.take() else {
            assessment.due = assessment.work.called_for;
            return assessment.outcomes.first().cloned().unwrap_or(usual);
        };
        let way = if terms.any_ties {
            self.own_way(assessment)
        } else {
            &[]
        };
        let (stepper, mut found) = (rulebook.round(key.bound), position.found.clone());
        for step in stepper.steps_along(&position, way).take(key.most_turns()) {
            due += worth(terms, stepper.strategy, &step);
            found = step.after.found;
        }
        assessment.due = due;
        found
    }
}
