//! Following through: each row is judged from where the student's own rows have led.

use super::row::{Attempt, Judge};
use super::{Column, Expected, Finding, Place, Reason};
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::{Order, Path, Priority, Visit};
use crate::mark::read::cell::Item;
use crate::mark::read::turns::{Row, Turns};
use crate::rules::Memory;

/// How many accounts of where a student stands are kept.
const MOST_POSITIONS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Followed {
    pub findings: Vec<Finding>,
    /// The turns that the table covers, and those of them that it leaves out.
    pub turns: usize,
    pub skipped_turns: usize,
    pub wrong_cells: usize,
    /// Cells that are empty or cut short, in columns that the table has.
    pub absent_cells: usize,
    /// What the table leads to. Several, when a slip can be read in several ways.
    pub outcomes: Vec<Option<Path>>,
    /// The last position before any finding, and the turns that led to it.
    pub last_right: (Position, usize),
    /// A column that is right, but for holding g in place of f or the reverse.
    pub other_numbers: Option<Column>,
}

struct Follower<'a> {
    judge: Judge<'a>,
    /// The positions of the right table, from turn 0. A student may always return to them.
    truth: &'a [Position],
    positions: Vec<Position>,
    followed: Followed,
}

/// Stops early, with the findings so far, as soon as `hopeless` accepts one.
pub fn follow(judge: Judge, truth: &[Position], turns: &Turns, hopeless: impl Fn(&Finding) -> bool) -> Followed {
    let mut follower = Follower { judge, truth, positions: Vec::new(), followed: Followed::default() };
    follower.open(turns);
    for (index, row) in turns.rows.iter().enumerate() {
        follower.skip_to(row, index, turns);
        if follower.followed.findings.is_empty() {
            follower.followed.last_right = (follower.positions[0].clone(), follower.followed.turns);
        }
        let known = follower.followed.findings.len();
        if !follower.take(row) {
            follower.overrun(&turns.rows[index..]);
            break;
        }
        // Past this many wrong cells the score is zero, whatever follows.
        let is_lost = follower.followed.wrong_cells > 3 * truth.len() + 30;
        if is_lost || follower.followed.findings[known..].iter().any(&hopeless) {
            return follower.followed;
        }
    }
    follower.close()
}

impl Follower<'_> {
    fn turn(&self) -> u64 {
        self.followed.turns as u64 + 1
    }

    fn find(&mut self, turn: u64, place: Place, expected: Expected, found: &str, reason: Reason) {
        self.followed.findings.push(Finding::new(Some(turn), place, expected, found, reason));
    }

    fn open(&mut self, turns: &Turns) {
        let Judge { problem, strategy, .. } = self.judge;
        let start = Position::start(problem, strategy, problem.start);
        self.followed.last_right = (start.clone(), 0);
        self.positions = vec![start.clone()];
        let opening = turns.opening.as_ref();
        let written = opening.and_then(|row| row.frontier.as_ref()).filter(|written| !written.cell.items.is_empty());
        let is_excerpt = opening.is_none() && turns.rows.first().is_some_and(|row| row.label > Some(1));
        let first = written
            .and_then(|written| written.item())
            .or(turns.rows.first().and_then(Row::popped_item))
            .filter(|_| !is_excerpt);
        let expected = self
            .judge
            .expected(Column::Frontier, &[self.judge.wanted(&start.frontier[0], self.judge.layout.frontier_value)]);

        if let Some(item) = first.filter(|item| item.state != problem.start) {
            let (turn, place) = if written.is_some() { (0, Place::Frontier) } else { (1, Place::Popped) };
            self.find(
                turn,
                place,
                expected,
                &written.map_or(problem.name(item.state), |written| written.text.clone()),
                Reason::WrongStart,
            );
            self.followed.wrong_cells += 1;
            self.positions.insert(0, Position::start(problem, strategy, item.state));
            // Or the start's name is merely misspelt, and its row is right.
            let mut misnamed = start;
            misnamed.frontier[0].visit.state = item.state;
            self.positions.extend(written.is_none().then_some(misnamed));
        } else if let Some(written) = written.filter(|_| self.judge.asks(Column::Frontier)) {
            let compared = self.judge.frontier(&start, &written.cell);
            // f = 0 for the root is common, and changes nothing.
            let is_zero = matches!(&written.cell.items[..], [only] if only.numbers.bare == [crate::cost::Cost::ZERO]);
            // A form comes with this row filled in, whatever algorithm the student goes on with.
            let given = self.truth[0].frontier[0].priority;
            let is_given = matches!(&written.cell.items[..], [only] if only.numbers.bare == [given]);
            if !compared.is_right() && !is_zero && !is_given {
                self.find(0, Place::Frontier, expected, &written.text, Reason::WrongStart);
                self.followed.wrong_cells += 1;
                let root = self.judge.renumbered(
                    start.frontier[0].clone(),
                    &written.cell.items[0],
                    self.judge.layout.frontier_value,
                );
                self.positions.push(Position { frontier: vec![root], ..start });
            }
        }
    }

    /// Takes the turns that an excerpt leaves out on purpose.
    fn skip_to(&mut self, row: &Row, index: usize, turns: &Turns) {
        let is_excerpt = index == 0
            && turns.opening.is_none()
            && row.popped_item().is_some_and(|item| item.state != self.judge.problem.start);
        let target = row
            .label
            .filter(|_| row.follows_gap || is_excerpt)
            .and_then(|label| usize::try_from(label).ok()?.checked_sub(1));
        if let Some(target) = target.filter(|&target| target > self.followed.turns && target < self.truth.len()) {
            self.followed.skipped_turns += target - self.followed.turns;
            self.followed.turns = target;
            self.positions = vec![self.truth[target].clone()];
        }
    }

    /// Judges a row. False if the search had ended before it.
    fn take(&mut self, row: &Row) -> bool {
        if self.is_skip(row) {
            return true;
        }
        let mut attempts: Vec<_> = self.positions.iter().flat_map(|position| self.attempts(position, row)).collect();
        if attempts.is_empty() {
            return false;
        }
        let is_right = |attempt: &Attempt| attempt.wrong_cells == 0;
        if !attempts.iter().any(is_right) {
            let returned = self.truth.get(self.followed.turns).filter(|position| !self.positions.contains(position));
            attempts.extend(returned.into_iter().flat_map(|position| self.attempts(position, row)).filter(is_right));
        }
        if !attempts.iter().any(is_right)
            && let Some(attempt) = self.after_missing_row(row)
        {
            attempts = vec![attempt];
        }
        let rank = |attempt: &Attempt| (attempt.wrong_cells, attempt.slips);
        let best = attempts.iter().map(rank).min().unwrap_or_default();
        attempts.retain(|attempt| rank(attempt) == best);

        self.followed.wrong_cells += best.0;
        self.followed.absent_cells += self.absent_cells(row, &attempts[0].step);
        self.followed.findings.append(&mut attempts[0].findings);
        self.followed.turns += 1;
        let mut positions = Vec::new();
        for attempt in attempts {
            // With no frontier to show it, a node that was passed over may have been forgotten.
            let passed_over = attempt
                .step
                .after
                .due(self.judge.problem, self.judge.strategy)
                .filter(|_| best.0 > 0 && attempt.frontier.is_none());
            let forgotten = passed_over.map(|index| {
                let mut position = attempt.step.after.clone();
                position.frontier.remove(index);
                position
            });
            for position in self.judge.positions_after(attempt).into_iter().chain(forgotten) {
                if positions.len() < MOST_POSITIONS && !positions.contains(&position) {
                    positions.push(position);
                }
            }
        }
        self.positions = positions;
        true
    }

    /// Whether the row only shows an outdated entry being thrown away, which takes no turn.
    fn is_skip(&self, row: &Row) -> bool {
        let (Some(popped), Some(item), position) = (&row.popped, row.popped_item(), &self.positions[0]) else {
            return false;
        };
        let is_closed = self.judge.strategy.rules.duplicates == crate::rules::Duplicates::Closed;
        let is_spent = position.expanded.iter().any(|visit| visit.state == item.state) && position.found.is_none();
        let shown = self.judge.layout.frontier_value;
        let was_waiting = self.judge.is_outdated(position, item, shown)
            || (is_closed && position.frontier.iter().any(|entry| entry.visit.state == item.state));
        let is_reopened = !is_closed
            && position.frontier.iter().any(|entry| entry.visit.state == item.state && self.fits(entry, item));
        let changes_nothing = row.frontier.as_ref().is_some_and(|written| {
            written.cell.items.is_empty() || self.judge.frontier(position, &written.cell).is_right()
        });
        is_spent && was_waiting && !is_reopened && (popped.cell.is_skipped || item.struck || changes_nothing)
    }

    fn fits(&self, entry: &Waiting, item: &Item) -> bool {
        let wanted = self.judge.wanted(entry, self.judge.method.frontier_value());
        super::compare::Wanted { also: wanted.g, ..wanted }.fits(&item.numbers, self.judge.lexicon)
    }

    /// Every account of `row` from `position`.
    fn attempts(&self, position: &Position, row: &Row) -> Vec<Attempt> {
        let Judge { problem, strategy, .. } = self.judge;
        let Some(due) = position.due(problem, strategy) else { return Vec::new() };
        let attempt = |index: Option<usize>, entry: Waiting, reason: Option<Reason>| {
            let expected = self.judge.wanted(&position.frontier[due], self.judge.method.frontier_value());
            let found = row.popped.as_ref().map_or("", |written| &written.text);
            let finding = |reason| {
                Finding::new(
                    Some(self.turn()),
                    Place::Popped,
                    Expected::Entries(vec![(expected.state, expected.shown)]),
                    found,
                    reason,
                )
            };
            let finding = reason.filter(|_| self.judge.asks(Column::Popped)).map(finding);
            self.judge.attempt(self.turn(), row, position, position.step_with(problem, strategy, index, entry), finding)
        };
        let right = &position.frontier[due];
        let Some(item) = row.popped_item() else { return vec![attempt(Some(due), right.clone(), None)] };

        let index = self.written_entry(position, due, item);
        let entry = index.map_or_else(|| self.invented(position, item), |index| position.frontier[index].clone());
        // The student may take g from the reached column, or from what they write on this row.
        let reached = position.reached.iter().find(|known| known.state == item.state && known.g != entry.visit.g);
        let from_reached = reached
            .filter(|_| strategy.rules.duplicates.updates())
            .map(|&visit| Waiting::new(problem, strategy, visit, entry.ancestors.clone()));
        let entries: Vec<_> = [entry.clone()].into_iter().chain(from_reached).collect();
        let is_copied = entries.iter().any(|entry| self.fits(entry, item));
        let reason = self.why_not(position, due, index, item).or((!is_copied).then(|| self.miscopied(&entry, item)));
        let renumbered = (!is_copied).then(|| self.judge.renumbered(entry, item, self.judge.method.frontier_value()));

        let mut attempts: Vec<_> =
            entries.into_iter().chain(renumbered).map(|entry| attempt(index, entry, reason)).collect();
        if index != Some(due) && reason.is_some() {
            attempts.push(attempt(Some(due), right.clone(), reason));
        }
        attempts
    }

    /// The entry of the frontier that the popped cell names.
    fn written_entry(&self, position: &Position, due: usize, item: &Item) -> Option<usize> {
        let named = position.frontier.iter().enumerate().filter(|(_, entry)| entry.visit.state == item.state);
        named
            .min_by_key(|&(index, entry)| (!self.fits(entry, item), index != due, entry.priority, index.abs_diff(due)))
            .map(|(index, _)| index)
    }

    /// A node for a state that was not in the frontier.
    fn invented(&self, position: &Position, item: &Item) -> Waiting {
        let known = position.reached.iter().find(|known| known.state == item.state).copied();
        let visit = known.unwrap_or(Visit {
            state: item.state,
            g: position.expanded.last().map(|visit| visit.g).unwrap_or_default(),
        });
        let ancestors = position.frontier.last().map_or([].into(), |entry| entry.ancestors.clone());
        self.judge.renumbered(
            Waiting::new(self.judge.problem, self.judge.strategy, visit, ancestors),
            item,
            self.judge.method.frontier_value(),
        )
    }

    fn why_not(&self, position: &Position, due: usize, written: Option<usize>, item: &Item) -> Option<Reason> {
        let Some(written) = written else { return Some(Reason::NotInFrontier(item.state)) };
        let (entry, right) = (&position.frontier[written], &position.frontier[due]);
        let tied = matches!(self.judge.strategy.order, Order::Heap(_)) && entry.priority == right.priority;
        let has_just_entered = entry.ancestors.last() == position.expanded.last().map(|visit| &visit.state);
        if written == due || (tied && self.judge.terms.any_ties) {
            None
        } else if self.judge.problem.is_goal(item.state) && has_just_entered && !tied {
            Some(Reason::GoalTooSoon(item.state))
        } else {
            Some(Reason::NotNext { written: item.state, due: right.visit, tied })
        }
    }

    fn miscopied(&self, entry: &Waiting, item: &Item) -> Reason {
        let shown = self.judge.wanted(entry, self.judge.method.frontier_value().or(Some(Priority::G))).shown;
        if item.numbers.has_false_sum {
            Reason::FalseSum
        } else {
            Reason::Miscopied(item.state, shown.unwrap_or_default())
        }
    }

    /// The row may be right for the turn after, one row having been forgotten.
    fn after_missing_row(&mut self, row: &Row) -> Option<Attempt> {
        let Step { popped, after, .. } = self.positions[0].step(self.judge.problem, self.judge.strategy)?;
        let attempt = self
            .attempts(&after, row)
            .into_iter()
            .find(|attempt| attempt.wrong_cells == 0 && attempt.frontier.is_some())?;
        let shown = self.judge.wanted(&popped, self.judge.method.frontier_value()).shown;
        self.find(
            self.turn(),
            Place::Popped,
            Expected::Entries(vec![(popped.visit.state, shown)]),
            "",
            Reason::RowMissing,
        );
        self.followed.turns += 1;
        self.followed.skipped_turns += 1;
        Some(attempt)
    }

    fn absent_cells(&self, row: &Row, step: &Step) -> usize {
        let should_be_empty = [false, step.after.frontier.is_empty(), false];
        let cells = [(Column::Popped, &row.popped), (Column::Frontier, &row.frontier), (Column::Reached, &row.last)];
        let is_absent =
            |((column, written), should_be_empty): ((Column, &Option<crate::mark::read::turns::Written>), bool)| {
                let Some(written) = written.as_ref().filter(|_| self.judge.asks(column)) else { return false };
                let says_nothing = written.cell.is_blank
                    || (written.cell.items.is_empty() && (step.after.found.is_some() || column == Column::Popped));
                let only_goal_is_new = column == Column::Reached
                    && self.judge.layout.last != Memory::Path
                    && step.after.found.is_some()
                    && !written.cell.is_blank;
                written.cell.is_partial || (says_nothing && !should_be_empty && !only_goal_is_new)
            };
        cells.into_iter().zip(should_be_empty).filter(|&cell| is_absent(cell)).count()
    }

    /// Rows after the end of the search: one finding, and each of them is lost.
    fn overrun(&mut self, rows: &[Row]) {
        let at_goal = self.positions[0].found.is_some();
        let is_reported =
            self.followed.findings.last().is_some_and(|finding| finding.reasons.contains(&Reason::PastTheGoal));
        // With the goal tested at generation, a closing row for the goal does no harm.
        let closes = matches!(rows, [only] if at_goal && only.popped_item().is_some_and(|item| self.positions[0].frontier.iter().any(|entry| entry.visit.state == item.state && self.judge.problem.is_goal(item.state))));
        if closes && self.judge.strategy.rules.goal_test == crate::rules::GoalTest::Generation {
            return;
        }
        if !is_reported {
            let found = rows[0].popped.as_ref().or(rows[0].frontier.as_ref()).map_or("", |written| &written.text);
            self.find(
                self.turn(),
                Place::Popped,
                Expected::Nothing,
                found,
                if at_goal { Reason::PastTheGoal } else { Reason::FrontierIsEmpty },
            );
        }
        self.followed.wrong_cells += rows.len() * self.judge.terms.columns.len();
    }

    fn close(mut self) -> Followed {
        let Judge { problem, strategy, .. } = self.judge;
        let next: Vec<_> = self.positions.iter().map(|position| position.step(problem, strategy)).collect();
        // Where the goal does not count as expanded, it needs no row.
        let uncounted_goal = |step: &Step| !strategy.rules.count_goal && problem.is_goal(step.popped.visit.state);
        let outcome = |(position, next): (&Position, &Option<Step>)| match next {
            None => Some(position.found.clone()),
            Some(step) => uncounted_goal(step).then(|| step.after.found.clone()),
        };
        self.followed.outcomes = self.positions.iter().zip(&next).filter_map(outcome).collect();
        if self.followed.findings.is_empty() {
            self.followed.last_right = (self.positions[0].clone(), self.followed.turns);
        }
        match &next[0] {
            Some(step) if uncounted_goal(step) => self.followed.turns += 1,
            Some(Step { popped, .. }) if self.followed.outcomes.is_empty() => {
                let position = &self.positions[0];
                let is_new_goal = |entry: &Waiting| {
                    problem.is_goal(entry.visit.state)
                        && entry.ancestors.last() == position.expanded.last().map(|visit| &visit.state)
                };
                let reason = Reason::Unfinished { at_goal: position.frontier.iter().any(is_new_goal) };
                let shown = self.judge.wanted(popped, self.judge.method.frontier_value()).shown;
                self.find(self.turn(), Place::Popped, Expected::Entries(vec![(popped.visit.state, shown)]), "", reason);
            }
            _ => {}
        }
        self.followed
    }
}
