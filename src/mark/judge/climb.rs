//! Marking a table of hill climbing. Each state is judged from the student's own previous one.

use super::facts::{FactRow, Sheets, not_a_value};
use super::{Expected, Finding, Mark, Mistake, Place, Reason};
use crate::cost::Cost;
use crate::mark::read::facts::Fact;
use crate::mark::read::{Section, Unreadable, quoted};
use crate::problem::queens::Queens;

/// A row has a state, its h, its best neighbour's h, and whether that is better.
const CELLS: usize = 4;
/// The most queens in an exercise.
pub const MAX_SIZE: usize = 50;

pub struct Climb {
    pub start: Queens,
    pub any_ties: bool,
}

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
    neighbours.into_iter().next().filter(|_| best < queens.h())
}

impl Climb {
    pub fn mark(&self, section: &Section) -> Result<Mark, Unreadable> {
        let rows: Vec<_> = section
            .rows
            .iter()
            .map(|cells| FactRow::new(&section.columns, cells))
            .filter(|row| row.text(Fact::State).is_some())
            .collect();
        if rows.len() < 2 && rows.iter().all(|row| row.text(Fact::H).is_none()) {
            return Ok(Mark::missing());
        }
        let mut right: Vec<_> = std::iter::successors(Some(self.start.clone()), next).collect();
        let (mut sheets, mut previous, mut went_on, count) = (Sheets::default(), None::<Queens>, true, rows.len());
        let mut follows_rules = true;
        for (step, mut row) in rows.into_iter().enumerate() {
            row.turn = Some(step as u64);
            let text = row.text(Fact::State).unwrap_or_default();
            let queens = self.read(text).ok_or_else(|| not_a_value(text))?;
            let due = previous.as_ref().map_or(Some(self.start.clone()), next);
            let Some(due) = due.or(right.get(step).cloned()) else {
                sheets.findings.push(Finding::new(
                    row.turn,
                    Place::Fact(Fact::State),
                    Expected::Nothing,
                    &quoted(text),
                    Reason::ClimbEnded,
                ));
                sheets.tally.add(0, CELLS * (count - step));
                break;
            };
            let is_tied = previous.as_ref().is_some_and(|previous| best_neighbours(previous).1.contains(&queens));
            if self.any_ties && is_tied && follows_rules {
                right.splice(step.min(right.len()).., std::iter::successors(Some(queens.clone()), next));
            } else if queens != due && right.get(step) != Some(&queens) && !(self.any_ties && is_tied) {
                let mistake = if step == 0 { Some(Mistake::WrongStart) } else { is_tied.then_some(Mistake::OtherTies) };
                row.find(Fact::State, Expected::Name(due.to_string()), mistake);
                follows_rules = false;
            }
            let absent;
            (absent, went_on) = self.judge_numbers(&mut row, &queens)?;
            sheets.add(row, CELLS, absent);
            previous = Some(queens);
        }
        if let Some(due) = previous.as_ref().and_then(next).filter(|_| went_on) {
            let expected = Expected::Name(due.to_string());
            sheets.findings.push(Finding::new(
                Some(count as u64),
                Place::Fact(Fact::State),
                expected,
                "",
                Reason::ClimbGoesOn,
            ));
        }
        // The state where it ends is worth a row.
        let lost_rows = right.len().saturating_sub(count) + usize::from(previous.as_ref() != right.last());
        sheets.tally.add(CELLS * (right.len() + 1), CELLS * lost_rows);
        Ok(sheets.mark())
    }

    fn read(&self, cell: &str) -> Option<Queens> {
        let rows = cell.split_inclusive([')', ']']).next()?;
        Queens::parse(&rows.replace(['-', '–'], " "), self.start.size())
    }

    /// Returns how many cells are absent, and whether the student's own numbers say to go on.
    fn judge_numbers(&self, row: &mut FactRow, queens: &Queens) -> Result<(usize, bool), Unreadable> {
        let (best, neighbours) = best_neighbours(queens);
        let (true_h, true_best, same) = (Cost::whole(queens.h()), Cost::whole(best), |a, b| a == b);
        let h = row.number(Fact::H, &[true_h], same)?;
        let least = match row.text(Fact::BestNeighbour).and_then(|cell| self.read(cell)) {
            Some(named) if neighbours.contains(&named) => Some(true_best),
            Some(named) => {
                row.find(
                    Fact::BestNeighbour,
                    Expected::Name(neighbours.first().map(Queens::to_string).unwrap_or_default()),
                    None,
                );
                Some(Cost::whole(named.h()))
            }
            None => row.number(Fact::BestNeighbour, &[true_best], same)?,
        };
        let goes_on = least.unwrap_or(true_best) < h.unwrap_or(true_h);
        if queens.h() == 0 {
            return Ok((usize::from(h.is_none()), false));
        }
        let improves = row.yes_or_no(Fact::Improvement, &[goes_on, true_best < true_h])?;
        Ok(([h.is_none(), least.is_none(), improves.is_none()].into_iter().filter(|&absent| absent).count(), goes_on))
    }
}
