//! Following through: each row is judged from where the student's own rows have led.

use super::assessment::{Assessment, Ending, Part, Refutes, RowId, ScoredRow, Slip};
use super::credit::{Credit, worth};
use super::key::Key;
use super::parents::Parents;
use super::row::{Attempt, Judge};
use super::{Expected, Finding, Note, Place, Reason, Work};
use crate::engine::Path;
use crate::engine::position::{Position, Step};
use crate::engine::rules::GoalTest;
use crate::mark::read::row::Row;
use crate::mark::read::turns::Turns;

/// How many accounts of where a student stands are kept.
const MOST_POSITIONS: usize = 8;

struct Follower<'a> {
    judge: Judge<'a>,
    key: &'a Key,
    /// Where the student may stand, the likeliest first.
    positions: Vec<Position>,
    /// The turns taken so far.
    turns: usize,
    wrong_cells: usize,
    /// For a search that goes on past the goal: the first path found, and whether the last turn found another.
    first_path: Option<Path>,
    is_at_goal: bool,
    credit: Credit<'a>,
    parents: Parents,
    assessment: Assessment,
}

/// Stops as soon as `refutes` accepts a slip.
pub fn follow(judge: Judge, key: &Key, table: &Turns, refutes: Refutes) -> Assessment {
    let mut follower = Follower {
        judge,
        key,
        positions: Vec::new(),
        turns: 0,
        wrong_cells: 0,
        first_path: None,
        is_at_goal: false,
        credit: Credit::new(judge, table),
        parents: Parents::default(),
        assessment: Assessment {
            is_a_search: true,
            memory: Some(judge.layout.last),
            ..Assessment::default()
        },
    };
    follower.open(table);
    let mut checked = 0;
    for (index, row) in table.rows.iter().enumerate() {
        let at = RowId {
            table: key.round,
            row: index + 1,
        };
        follower.skip_to(row, index, table);
        if follower.is_lost() {
            follower.give_up(at, table.rows.len() - index);
            break;
        } else if !follower.take(at, row) {
            follower.overrun(at, &table.rows[index..]);
            break;
        } else if follower.assessment.slips[checked..].iter().any(refutes) {
            return Assessment {
                ending: Ending::Refuted,
                ..follower.assessment
            };
        }
        checked = follower.assessment.slips.len();
    }
    follower.close(RowId {
        table: key.round,
        row: table.rows.len() + 1,
    })
}

impl Follower<'_> {
    fn turn(&self) -> u64 {
        self.turns as u64 + 1
    }

    /// The right position after so many turns, to which a student may always return.
    fn right_position(&self, turns: usize) -> Option<&Position> {
        if self.judge.rulebook.is_right {
            self.key.positions.get(turns)
        } else {
            None
        }
    }

    /// To be called before a slip is recorded.
    fn leave_the_right_table(&mut self) {
        if self.assessment.last_right.is_none() {
            self.assessment.last_right =
                Some((self.positions[0].clone(), self.assessment.work.called_for));
        }
    }

    fn open(&mut self, table: &Turns) {
        let opening = self
            .judge
            .opening(table, self.key.positions[0].frontier[0].priority);
        if let Some(finding) = opening.finding {
            self.positions = vec![self.judge.rulebook.start(self.judge.strategy)];
            self.leave_the_right_table();
            let at = RowId {
                table: self.key.round,
                row: 0,
            };
            let work = Work {
                bad_cells: 1,
                ..Work::default()
            };
            self.assessment.add_row(ScoredRow {
                at,
                turn: Some(0),
                wrong: vec![finding.place],
                work,
            });
            self.assessment
                .find(finding, at, Part::Cell(Place::Frontier));
        }
        self.positions = opening.positions;
    }

    /// Takes the turns that an excerpt leaves out on purpose.
    fn skip_to(&mut self, row: &Row, index: usize, table: &Turns) {
        let is_excerpt = index == 0
            && table.opening.is_none()
            && row
                .popped_item()
                .is_some_and(|item| item.state != self.judge.problem.start);
        let Some(label) = row.label else { return };
        let target = usize::try_from(label.saturating_sub(1)).unwrap_or(usize::MAX);
        if !(row.follows_gap || is_excerpt) || target <= self.turns {
            return;
        }
        if let Some(position) = self.right_position(target) {
            self.positions = vec![position.clone()];
            self.assessment.work.called_for += self.key.work[target] - self.key.work[self.turns];
            self.assessment.note(Note::LacksCells);
            self.turns = target;
        }
    }

    /// Whether the table is too long or too wrong for the rest to change its score.
    fn is_lost(&self) -> bool {
        self.turns > self.judge.most_turns || self.wrong_cells > 3 * self.key.positions.len() + 30
    }

    fn give_up(&mut self, at: RowId, rows: usize) {
        self.assessment.work += Work::past_the_end(rows);
        self.assessment.ending = Ending::Overrun(at);
    }

    /// Judges a row. False if the search had ended before it.
    fn take(&mut self, at: RowId, row: &Row) -> bool {
        if self.judge.is_skip(&self.positions[0], row) {
            return true;
        }
        let mut attempts = self.best_attempts(at, row);
        if attempts.is_empty() {
            return false;
        }
        for attempt in &attempts {
            self.parents.record(attempt);
        }
        self.score(at, row, &mut attempts[0]);
        self.note_goal(&attempts[0].step);
        self.assessment.steps.push((at, attempts[0].step.clone()));
        self.turns += 1;
        self.positions = self.positions_after(attempts);
        true
    }

    /// The accounts of `row` that leave the least wrong.
    fn best_attempts(&mut self, at: RowId, row: &Row) -> Vec<Attempt> {
        let from = |position| self.judge.attempts(self.turn(), position, row);
        let is_right = |attempt: &Attempt| attempt.wrong.is_empty();
        let mut attempts: Vec<_> = self.positions.iter().flat_map(from).collect();
        if !attempts.is_empty() && !attempts.iter().any(is_right) {
            let returned = self
                .right_position(self.turns)
                .filter(|position| !self.positions.contains(position));
            attempts.extend(returned.into_iter().flat_map(from).filter(is_right));
        }
        if !attempts.iter().any(is_right)
            && let Some(attempt) = self.after_missing_row(at, row)
        {
            return vec![attempt];
        }
        let rank = |attempt: &Attempt| (attempt.wrong.len(), attempt.slips.len());
        let best = attempts.iter().map(rank).min().unwrap_or_default();
        attempts.retain(|attempt| rank(attempt) == best);
        attempts
    }

    /// The row may be right for the turn after, one row having been forgotten.
    fn after_missing_row(&mut self, at: RowId, row: &Row) -> Option<Attempt> {
        row.frontier.as_ref()?;
        let missing = self.judge.step(&self.positions[0])?;
        let attempts = self.judge.attempts(self.turn() + 1, &missing.after, row);
        let attempt = attempts
            .into_iter()
            .find(|attempt| attempt.wrong.is_empty() && attempt.frontier.is_some())?;
        let expected = self.judge.expected_pop(&missing.popped);
        let finding = Finding::new(
            Some(self.turn()),
            Place::Popped,
            expected,
            "",
            Reason::RowMissing,
        );
        self.leave_the_right_table();
        self.assessment.find(finding, at, Part::Cell(Place::Popped));
        self.assessment.work.called_for +=
            worth(self.judge.terms, self.judge.strategy, &missing).max(1);
        self.turns += 1;
        Some(attempt)
    }

    fn score(&mut self, at: RowId, row: &Row, attempt: &mut Attempt) {
        let wrong_parents = self.parents.check(self.turn(), row, attempt);
        if !attempt.wrong.is_empty() {
            self.leave_the_right_table();
        }
        let work = self.credit.row(self.assessment.rows.len(), row, attempt);
        let mut scored = ScoredRow {
            at,
            turn: Some(self.turn()),
            wrong: attempt.wrong.clone(),
            work,
        };
        self.wrong_cells += attempt.wrong.len();
        self.assessment.findings.append(&mut attempt.findings);
        self.assessment
            .slips
            .extend(attempt.slips.iter().map(|&part| Slip { at, part }));
        for (finding, state) in wrong_parents {
            scored.wrong.push(finding.place);
            scored.work.bad_cells += 1;
            self.assessment.find(finding, at, Part::Entry(state));
        }
        self.assessment.add_row(scored);
    }

    fn note_goal(&mut self, Step { popped, .. }: &Step) {
        self.is_at_goal = self.judge.problem.is_goal(popped.visit.state);
        if self.is_at_goal && self.first_path.is_none() {
            self.first_path = Some(Path {
                states: popped.path(),
                cost: popped.visit.g,
            });
        }
    }

    fn positions_after(&self, attempts: Vec<Attempt>) -> Vec<Position> {
        let mut positions = Vec::new();
        for attempt in attempts {
            let forgotten = self.without_passed_over(&attempt);
            for position in self
                .judge
                .positions_after(attempt)
                .into_iter()
                .chain(forgotten)
            {
                if positions.len() < MOST_POSITIONS && !positions.contains(&position) {
                    positions.push(position);
                }
            }
        }
        positions
    }

    /// With no frontier to show it, a node that was passed over may have been forgotten.
    fn without_passed_over(&self, attempt: &Attempt) -> Option<Position> {
        if attempt.wrong.is_empty() || attempt.frontier.is_some() {
            return None;
        }
        let mut position = attempt.step.after.clone();
        position
            .frontier
            .remove(self.judge.due(&attempt.step.after)?);
        Some(position)
    }

    /// Rows after the end of the search: one finding, and each of them loses a point.
    fn overrun(&mut self, at: RowId, rows: &[Row]) {
        if matches!(rows, [only] if self.closes(only)) {
            return;
        }
        self.leave_the_right_table();
        let reason = if self.positions[0].found.is_some() {
            Reason::PastTheGoal
        } else {
            Reason::FrontierIsEmpty
        };
        let is_reported = self
            .assessment
            .findings
            .last()
            .is_some_and(|last| last.reasons.contains(&Reason::PastTheGoal));
        if !is_reported {
            let found = match (&rows[0].popped, &rows[0].frontier) {
                (None, Some(frontier)) => frontier.text.clone(),
                _ => self.judge.popped_text(&rows[0]),
            };
            self.assessment.findings.push(Finding::new(
                Some(self.turn()),
                Place::Popped,
                Expected::Nothing,
                &found,
                reason,
            ));
        }
        self.assessment.slips.push(Slip {
            at,
            part: Part::Cell(Place::Popped),
        });
        for extra in 0..rows.len() {
            let (at, turn) = (
                RowId {
                    row: at.row + extra,
                    ..at
                },
                Some(self.turn() + extra as u64),
            );
            self.assessment.add_row(ScoredRow {
                at,
                turn,
                wrong: vec![Place::Popped],
                work: Work::past_the_end(1),
            });
        }
        self.assessment.ending = Ending::Overrun(at);
    }

    /// With the goal tested at generation, a closing row for the goal does no harm.
    fn closes(&self, row: &Row) -> bool {
        let found = self.positions[0]
            .found
            .as_ref()
            .and_then(|path| path.states.last());
        let is_waiting = |goal| {
            self.positions[0]
                .frontier
                .iter()
                .any(|entry| entry.visit.state == goal)
        };
        self.judge.strategy.rules.goal_test == GoalTest::Generation
            && row
                .popped_item()
                .is_some_and(|item| Some(&item.state) == found && is_waiting(item.state))
    }

    fn close(mut self, end: RowId) -> Assessment {
        let next: Vec<_> = self
            .positions
            .iter()
            .map(|position| self.judge.step(position))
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
                self.stop_short(end, step);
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

    fn stop_short(&mut self, end: RowId, next: &Step) {
        self.leave_the_right_table();
        let position = &self.positions[0];
        let at_goal = position
            .frontier
            .iter()
            .any(|entry| self.judge.is_new_goal(position, entry));
        let expected = self.judge.expected_pop(&next.popped);
        let finding = Finding::new(
            Some(self.turn()),
            Place::Popped,
            expected,
            "",
            Reason::Unfinished { at_goal },
        );
        self.assessment.find(finding, end, Part::End);
        // The row that is due is work too, even where the table is longer than the right one.
        self.assessment.work.called_for +=
            worth(self.judge.terms, self.judge.strategy, next).max(1);
        self.assessment.ending = Ending::Unfinished;
    }
}
