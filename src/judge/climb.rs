//! Marking a table of hill climbing. Each state is judged from the student's own previous one.

use super::assessment::{Assessment, Ending, Priced, RowId};
use super::facts::{self, FactRow, not_a_value};
use super::transcript::{ReadContent, TranscriptRow};
use super::{
    Conclusion, Expected, Finding, Mark, Mistake, Place, Prices, Reason, Transcript, Work,
};
use crate::answer::heading::Fact;
use crate::answer::{Section, Unreadable};
use crate::base::cost::Cost;
use crate::problem::queens::Queens;

/// The most queens in an exercise.
pub const MAX_SIZE: usize = 50;

const STATE: Place = Place::Fact(Fact::State);

#[derive(Clone)]
pub struct Climb {
    pub start: Queens,
    pub any_ties: bool,
    pub prices: Prices,
}

/// A row, with the board that it names.
type ClimbRow<'a> = (FactRow<'a>, Queens);

/// The least h among the neighbours, and those that have it.
fn best_neighbours(queens: &Queens) -> (u32, Vec<Queens>) {
    let mut moves = Vec::new();
    let best = queens.best_moves(&mut moves).unwrap_or(0);
    let play = |step| {
        let mut next = queens.clone();
        next.play(step);
        next
    };
    (best, moves.into_iter().map(play).collect())
}

fn next(queens: &Queens) -> Option<Queens> {
    let (best, neighbours) = best_neighbours(queens);
    if best < queens.h() {
        neighbours.into_iter().next()
    } else {
        None
    }
}

/// `start`, and each state that the climb goes through after it.
fn climb_from(start: &Queens) -> Vec<Queens> {
    std::iter::successors(Some(start.clone()), next).collect()
}

/// A row has a state, its h, its best neighbour's h, and whether that is better. A solution has no neighbour to look at.
fn worth(queens: &Queens) -> usize {
    if queens.h() == 0 { 2 } else { 4 }
}

/// The one queen that moves between two boards, as (row, column).
fn only_move(from: &Queens, to: &Queens) -> Option<(usize, usize)> {
    let mut moved = (0..from.size()).filter(|&column| from.rows()[column] != to.rows()[column]);
    match (moved.next(), moved.next()) {
        (Some(column), None) => Some((to.rows()[column], column)),
        _ => None,
    }
}

/// Whether one rule picks the student's neighbour at every tie: never the first, or always the
/// first or the last by row.
fn follows_other_ties(steps: &[ClimbRow]) -> bool {
    let ties: Vec<_> = steps
        .windows(2)
        .map(|pair| (&pair[0].1, best_neighbours(&pair[0].1).1, &pair[1].1))
        .collect();
    let holds = |is_picked: &dyn Fn(&Queens, &[Queens], &Queens) -> bool| {
        let mut real = ties
            .iter()
            .filter(|(_, best, chosen)| best.len() > 1 && best.contains(chosen));
        real.all(|(from, best, chosen)| is_picked(from, best, chosen))
    };
    holds(&|_, best, chosen| best[0] != *chosen)
        || holds(&|from, best, chosen| {
            best.iter().min_by_key(|to| only_move(from, to)) == Some(chosen)
        })
        || holds(&|from, best, chosen| {
            best.iter().max_by_key(|to| only_move(from, to)) == Some(chosen)
        })
}

impl Climb {
    pub fn mark(&self, section: &Section) -> Result<Mark, Unreadable> {
        let rows = section
            .rows
            .iter()
            .map(|cells| FactRow::new(&section.columns, cells, None));
        let rows: Vec<_> = rows.filter(|row| row.text(Fact::State).is_some()).collect();
        if rows.len() < 2 && rows.iter().all(|row| row.text(Fact::H).is_none()) {
            return Ok(Mark::missing());
        }
        let transcript = facts::transcript(&rows);
        let mut steps = Vec::new();
        for (turn, mut row) in (0..).zip(rows) {
            let text = row.text(Fact::State).unwrap_or_default();
            row.turn = Some(turn);
            steps.push((row, self.read(text).ok_or_else(|| not_a_value(text))?));
        }
        let assessment = self.assess(&steps)?;
        let priced = self.priced(&steps, &assessment)?;
        Ok(facts::mark(assessment, priced, vec![transcript]))
    }

    /// The right table.
    pub fn key(&self) -> Transcript {
        let line = |(turn, queens): (u64, Queens)| {
            let (h, (best, _)) = (queens.h(), best_neighbours(&queens));
            let mut cells = vec![
                ReadContent::Text(queens.to_string()),
                ReadContent::Number(Cost::whole(h)),
            ];
            match h {
                0 => cells.extend([ReadContent::Blank, ReadContent::Blank]),
                _ => cells.extend([
                    ReadContent::Number(Cost::whole(best)),
                    ReadContent::YesOrNo(best < h),
                ]),
            }
            TranscriptRow {
                turn: Some(turn),
                ..TranscriptRow::new(cells)
            }
        };
        let columns =
            [Fact::State, Fact::H, Fact::BestNeighbour, Fact::Improvement].map(Place::Fact);
        Transcript::new(columns.into(), (0..).zip(climb_from(&self.start)).map(line))
    }

    /// The climb under the mistaken rule that it follows to its end, if there is one.
    fn priced(&self, steps: &[ClimbRow], plain: &Assessment) -> Result<Option<Priced>, Unreadable> {
        let shown = Vec::from_iter(plain.findings.iter().flat_map(Finding::mistakes));
        let mut mistaken = self.clone();
        let mistake = if shown.contains(&Mistake::WrongStart) {
            mistaken.start = steps[0].1.clone();
            Mistake::WrongStart
        } else if shown.contains(&Mistake::OtherTies) && follows_other_ties(steps) {
            mistaken.any_ties = true;
            Mistake::OtherTies
        } else {
            return Ok(None);
        };
        let assessment = mistaken.assess(steps)?;
        let adds_no_slip = assessment.slips.iter().all(|own| plain.slips.contains(own));
        let fits = assessment.ending == Ending::Finished && adds_no_slip;
        let price = self.prices.of(mistake).filter(|_| fits);
        Ok(price.map(|price| Priced {
            price,
            assessment,
            leaves_much: false,
        }))
    }

    fn assess(&self, steps: &[ClimbRow]) -> Result<Assessment, Unreadable> {
        let mut follower = ClimbFollower {
            climb: self,
            right: climb_from(&self.start),
            visited: Vec::new(),
            follows_rules: true,
            goes_on: true,
            assessment: Assessment {
                is_a_search: true,
                ..Assessment::default()
            },
        };
        for (index, (row, queens)) in steps.iter().enumerate() {
            let (at, found) = (RowId::new(0, index), row.quoted(Fact::State));
            if follower.is_repeat(queens) {
                follower.assessment.repeat(at, index as u64, STATE, &found);
            } else if let Some(due) = follower.due() {
                follower.take(at, row.clone(), queens, &due)?;
            } else {
                let finding = Finding::extra(index as u64, STATE, &found, Reason::ClimbEnded);
                follower.assessment.findings.push(finding);
                let extra = steps[index..].iter().map(|(row, _)| (row.turn, 1));
                follower.assessment.overrun(at, STATE, extra);
                break;
            }
        }
        Ok(follower.close(steps.len()))
    }

    fn read(&self, cell: &str) -> Option<Queens> {
        let rows = cell.split_inclusive([')', ']']).next()?;
        Queens::parse(&rows.replace(['-', '–'], " "), self.start.size())
    }

    /// Returns how many of the cells are right, and whether the student's own numbers say to go on.
    fn judge_numbers(
        &self,
        row: &mut FactRow,
        queens: &Queens,
    ) -> Result<(usize, bool), Unreadable> {
        let (best, neighbours) = best_neighbours(queens);
        let (true_h, true_best) = (Cost::whole(queens.h()), Cost::whole(best));
        let h = row.number(Fact::H, &[true_h])?;
        let cell = row.text(Fact::BestNeighbour);
        let least = match cell.and_then(|cell| self.read(cell)) {
            Some(named) if neighbours.contains(&named) => Some(true_best),
            Some(named) => {
                let due = neighbours
                    .first()
                    .map(Queens::to_string)
                    .unwrap_or_default();
                row.find(Fact::BestNeighbour, Expected::Name(due), None);
                Some(Cost::whole(named.h()))
            }
            None => row.number(Fact::BestNeighbour, &[true_best])?,
        };
        let goes_on = least.unwrap_or(true_best) < h.unwrap_or(true_h);
        let has_h = h.is_some() && !row.is_wrong(Fact::H);
        if queens.h() == 0 {
            let is_right = has_h && !row.is_wrong(Fact::BestNeighbour);
            return Ok((usize::from(is_right), false));
        }
        let improves = row.yes_or_no(Fact::Improvement, &[goes_on, true_best < true_h])?;
        let has_least = least.is_some() && !row.is_wrong(Fact::BestNeighbour);
        // A yes or a no that rests on no right number is a guess.
        let concludes =
            improves.is_some() && !row.is_wrong(Fact::Improvement) && (has_h || has_least);
        let right_cells = usize::from(has_h) + usize::from(has_least) + usize::from(concludes);
        Ok((right_cells, goes_on))
    }
}

/// Goes through a climb as the student's own states lead.
struct ClimbFollower<'a> {
    climb: &'a Climb,
    /// The right climb, with the ties that the student was free to choose.
    right: Vec<Queens>,
    /// The states of the rows that have been judged.
    visited: Vec<Queens>,
    follows_rules: bool,
    /// The numbers of the last row say that there is another.
    goes_on: bool,
    assessment: Assessment,
}

impl ClimbFollower<'_> {
    /// Where the student's last state leads.
    fn next(&self) -> Option<Queens> {
        self.visited.last().and_then(next)
    }

    /// Each move lowers h, so a climb never comes back.
    fn is_repeat(&self, queens: &Queens) -> bool {
        self.visited.contains(queens) && self.next().as_ref() != Some(queens)
    }

    fn due(&self) -> Option<Queens> {
        self.next().or(self.right.get(self.visited.len()).cloned())
    }

    fn take(
        &mut self,
        at: RowId,
        mut row: FactRow,
        queens: &Queens,
        due: &Queens,
    ) -> Result<(), Unreadable> {
        self.judge_state(&mut row, queens, due);
        let (values, goes_on) = self.climb.judge_numbers(&mut row, queens)?;
        // The numbers of a board that no move leads to are not this climb's.
        let (is_right, previous) = (!row.is_wrong(Fact::State), self.visited.last());
        let is_real = is_right || previous.is_some_and(|from| only_move(from, queens).is_some());
        self.assessment.is_a_search &= is_real;
        let work = Work {
            called_for: worth(queens),
            choices: usize::from(is_right),
            values: if is_real { values } else { 0 },
            ..Work::default()
        };
        row.score(at, work, &mut self.assessment);
        self.visited.push(queens.clone());
        self.goes_on = goes_on;
        Ok(())
    }

    fn judge_state(&mut self, row: &mut FactRow, queens: &Queens, due: &Queens) {
        let (index, previous) = (self.visited.len(), self.visited.last());
        let is_tied = previous.is_some_and(|from| best_neighbours(from).1.contains(queens));
        if self.climb.any_ties && is_tied {
            if self.follows_rules {
                self.right.truncate(index);
                self.right.extend(climb_from(queens));
            }
        } else if queens != due && self.right.get(index) != Some(queens) {
            let mistake = match index {
                0 => Some(Mistake::WrongStart),
                _ => is_tied.then_some(Mistake::OtherTies),
            };
            row.find(Fact::State, Expected::Name(due.to_string()), mistake);
            self.follows_rules = false;
        }
    }

    fn close(self, rows: usize) -> Assessment {
        let (next, mut assessment) = (self.next(), self.assessment);
        if let Some(due) = next.as_ref().filter(|_| self.goes_on) {
            let due = Expected::Name(due.to_string());
            let finding = Finding::lacking(rows as u64, STATE, due, Reason::ClimbGoesOn);
            assessment.stop_short(finding, RowId::new(0, rows), 0);
        }
        if !assessment.is_nearly_right() || next.is_some() {
            assessment.is_a_search = false;
            assessment.due = self.right.iter().map(worth).sum();
        }
        // Its result is the state where it ends.
        assessment.result = match assessment.ending {
            Ending::Finished if self.visited.last() == self.right.last() => Conclusion::Right,
            Ending::Finished if assessment.is_nearly_right() => Conclusion::FollowsASlip,
            _ => Conclusion::Wrong,
        };
        assessment
    }
}
