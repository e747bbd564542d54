//! Following through: each row is judged from where the student's own rows have led.

mod ending;

use super::assessment::{Assessment, Ending, Refutes, RowId, RowPart, Slip};
use super::credit::{Credit, worth};
use super::key::Key;
use super::parents::Parents;
use super::row::{Attempt, Judge};
use super::rulebook::new_entries;
use super::{Finding, Note, Place, Reason, Work};
use crate::answer::row::Row;
use crate::answer::turns::Turns;
use crate::engine::Path;
use crate::engine::position::{Position, Step};

/// A wrong row may be read in several ways. This is the most positions that are kept for them.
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
pub fn follow(
    judge: Judge,
    key: &Key,
    table: &Turns,
    place: usize,
    refutes: Refutes,
) -> Assessment {
    let mut follower = Follower::new(judge, key, table);
    follower.open(table, place);
    let mut checked = 0;
    for (index, row) in table.rows.iter().enumerate() {
        let at = RowId::new(place, index + 1);
        follower.skip_to(row, index, table);
        if follower.is_lost() {
            follower.give_up(at, table.rows.len() - index);
            break;
        } else if !follower.take(at, row, &table.rows[..index]) {
            let is_copy =
                |later: usize| follower.is_repeat(&table.rows[later], &table.rows[..=index]);
            if follower.closes(row) && (index + 1..table.rows.len()).all(is_copy) {
                continue;
            }
            follower.judge_extra_rows(at, &table.rows[index..]);
            break;
        } else if follower.assessment.slips[checked..].iter().any(refutes) {
            follower.assessment.ending = Ending::Refuted;
            return follower.assessment;
        }
        checked = follower.assessment.slips.len();
    }
    follower.close(RowId::new(place, table.rows.len() + 1))
}

/// What a row says, but for its number.
pub fn texts(row: &Row) -> [&str; 3] {
    [&row.popped, &row.frontier, &row.last]
        .map(|cell| cell.as_ref().map_or("", |written| &written.text))
}

impl<'a> Follower<'a> {
    fn new(judge: Judge<'a>, key: &'a Key, table: &'a Turns) -> Self {
        Self {
            judge,
            key,
            positions: vec![judge.stepper.start()],
            turns: 0,
            wrong_cells: 0,
            first_path: None,
            is_at_goal: false,
            credit: Credit::new(judge, table),
            parents: Parents::default(),
            assessment: Assessment {
                is_a_search: true,
                memory: Some(judge.reading.last),
                ..Assessment::default()
            },
        }
    }

    fn turn(&self) -> u64 {
        self.turns as u64 + 1
    }

    /// The right position after `turns` turns, to which a student may always return.
    fn right_position(&self, turns: usize) -> Option<&Position> {
        let position = self.key.positions.get(turns);
        position.filter(|_| self.judge.rulebook.is_right)
    }

    /// To be called before a slip is recorded.
    fn leave_the_right_table(&mut self) {
        if self.assessment.last_right.is_none() {
            self.assessment.last_right =
                Some((self.positions[0].clone(), self.assessment.work.called_for));
        }
    }

    fn open(&mut self, table: &Turns, place: usize) {
        let given = self.key.positions[0].frontier[0].priority;
        let opening = self.judge.opening(table, given);
        if let Some(finding) = opening.finding {
            self.leave_the_right_table();
            let (at, assessment) = (RowId::new(place, 0), &mut self.assessment);
            assessment.add_row(at, Some(0), vec![finding.place], Work::bad_cells(1_usize));
            assessment.find(finding, at, RowPart::Cell(Place::Frontier));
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
        const CELLS_PER_ROW: usize = 3;
        /// Lets a short table be followed for ten wholly wrong rows past its end.
        const SPARE_CELLS: usize = 30;
        let most_wrong = CELLS_PER_ROW * self.key.positions.len() + SPARE_CELLS;
        self.turns > self.judge.most_turns || self.wrong_cells > most_wrong
    }

    fn give_up(&mut self, at: RowId, rows: usize) {
        self.assessment.work += Work::past_the_end(rows);
        self.assessment.ending = Ending::Overrun(at);
    }

    /// Judges a row. False if the search had ended before it.
    fn take(&mut self, at: RowId, row: &Row, above: &[Row]) -> bool {
        if self.judge.is_skip(&self.positions[0], row) {
            return true;
        }
        if self.is_repeat(row, above) {
            self.leave_the_right_table();
            self.wrong_cells += 1;
            self.assessment
                .repeat(at, self.turn(), Place::Popped, &self.judge.popped_text(row));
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
        self.judge.is_order_shown = attempts[0]
            .frontier
            .as_ref()
            .is_some_and(|shown| !shown.cell.is_partial);
        self.turns += 1;
        self.positions = self.positions_after(attempts);
        true
    }

    /// Whether `row` is a copy of one `above`, and not what the student's own rows call for.
    fn is_repeat(&self, row: &Row, above: &[Row]) -> bool {
        let (judge, position) = (self.judge, &self.positions[0]);
        let is_copy = |other: &Row| texts(other) == texts(row);
        // A pop alone may be a wrong name for the due node, but cannot stand for the goal.
        let is_goal = |due: usize| judge.problem.is_goal(position.frontier[due].visit.state);
        let may_be_misnamed = || judge.stepper.due(position).is_some_and(|due| !is_goal(due));
        let is_copied = match texts(row) {
            ["", "", ""] => false,
            _ if above.last().is_some_and(is_copy) => true,
            [_, "", ""] => above.iter().any(is_copy) && !may_be_misnamed(),
            _ => above.iter().any(is_copy),
        };
        is_copied
            && judge
                .attempts(self.turn(), position, row)
                .iter()
                .all(|attempt| !attempt.wrong.is_empty())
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
        // An entry that was written too soon is still made in its own turn.
        if let [first, ..] = &attempts[..]
            && is_right(first)
            && let Some(fuller) = attempts
                .iter()
                .position(|other| self.makes_more(other, first))
        {
            attempts.swap(0, fuller);
        }
        attempts
    }

    fn makes_more(&self, one: &Attempt, other: &Attempt) -> bool {
        let made = |attempt: &Attempt| new_entries(self.judge.strategy, &attempt.step).len();
        one.frontier.is_some() && made(one) > made(other)
    }

    /// The row may be right for the turn after, one row having been forgotten.
    fn after_missing_row(&mut self, at: RowId, row: &Row) -> Option<Attempt> {
        row.frontier.as_ref()?;
        let missing = self.judge.stepper.step(&self.positions[0])?;
        let attempts = self.judge.attempts(self.turn() + 1, &missing.after, row);
        let attempt = attempts
            .into_iter()
            .find(|attempt| attempt.wrong.is_empty() && attempt.frontier.is_some())?;
        let expected = self.judge.expected_pop(&missing.popped);
        let finding = Finding::lacking(self.turn(), Place::Popped, expected, Reason::RowMissing);
        self.leave_the_right_table();
        self.assessment
            .find(finding, at, RowPart::Cell(Place::Popped));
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
        let index = self.assessment.rows.len();
        let mut work = self.credit.row(index, row, attempt);
        self.credit.timing.row(self.judge.strategy, index, attempt);
        let mut wrong = attempt.wrong.clone();
        self.wrong_cells += attempt.wrong.len();
        self.assessment.findings.append(&mut attempt.findings);
        self.assessment
            .slips
            .extend(attempt.slips.iter().map(|&part| Slip { at, part }));
        for (finding, state) in wrong_parents {
            wrong.push(finding.place);
            work.bad_cells += 1;
            self.assessment.find(finding, at, RowPart::Entry(state));
        }
        let turn = self.turn();
        self.assessment.add_row(at, Some(turn), wrong, work);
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
            let adopted = self.judge.positions_after(attempt);
            for position in adopted.into_iter().chain(forgotten) {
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
        let passed_over = self.judge.stepper.due(&position)?;
        position.frontier.remove(passed_over);
        Some(position)
    }
}
