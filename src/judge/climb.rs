//! Marking a table of hill climbing. Each state is judged from the student's own previous one.

use super::assessment::{Assessment, Ending, Priced, RowId};
use super::facts::{self, FactRow, not_a_value};
use super::transcript::{Content, TranscriptRow};
use super::{
    Conclusion, Expected, Finding, Mark, Mistake, Place, Prices, Reason, Transcript, Work,
};
use crate::answer::heading::Fact;
use crate::answer::{Section, Unreadable, quoted};
use crate::base::cost::Cost;
use crate::problem::queens::Queens;

/// The most queens in an exercise.
pub const MAX_SIZE: usize = 50;

pub struct Climb {
    pub start: Queens,
    pub any_ties: bool,
    pub prices: Prices,
}

/// A row, with the board that it names.
type ClimbRow<'a> = (FactRow<'a>, Queens);

/// What a climb is held against.
#[derive(Clone, Copy)]
struct ClimbRules<'a> {
    start: &'a Queens,
    any_ties: bool,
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
            .map(|cells| FactRow::new(&section.columns, cells));
        let rows: Vec<_> = rows.filter(|row| row.text(Fact::State).is_some()).collect();
        if rows.len() < 2 && rows.iter().all(|row| row.text(Fact::H).is_none()) {
            return Ok(Mark::missing());
        }
        let transcript = facts::transcript(&rows);
        let mut steps = Vec::new();
        for (turn, row) in (0..).zip(rows) {
            let text = row.text(Fact::State).unwrap_or_default();
            steps.push((
                FactRow {
                    turn: Some(turn),
                    ..row
                },
                self.read(text).ok_or_else(|| not_a_value(text))?,
            ));
        }
        let assessment = self.assess(
            &steps,
            ClimbRules {
                start: &self.start,
                any_ties: self.any_ties,
            },
        )?;
        let priced = self.priced(&steps, &assessment)?;
        Ok(facts::mark(assessment, priced, vec![transcript]))
    }

    /// The right table.
    pub fn key(&self) -> Transcript {
        let line = |(turn, queens): (u64, Queens)| {
            let (h, (best, _)) = (queens.h(), best_neighbours(&queens));
            let mut cells = vec![
                Content::Text(queens.to_string()),
                Content::Number(Cost::whole(h)),
            ];
            match h {
                0 => cells.extend([Content::Blank, Content::Blank]),
                _ => cells.extend([
                    Content::Number(Cost::whole(best)),
                    Content::YesOrNo(best < h),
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
        let shows = |mistake| {
            plain
                .findings
                .iter()
                .flat_map(Finding::mistakes)
                .any(|shown| shown == mistake)
        };
        let (mistake, rules) = if shows(Mistake::WrongStart) {
            (
                Mistake::WrongStart,
                ClimbRules {
                    start: &steps[0].1,
                    any_ties: self.any_ties,
                },
            )
        } else if shows(Mistake::OtherTies) && follows_other_ties(steps) {
            (
                Mistake::OtherTies,
                ClimbRules {
                    start: &self.start,
                    any_ties: true,
                },
            )
        } else {
            return Ok(None);
        };
        let assessment = self.assess(steps, rules)?;
        let fits = assessment.ending == Ending::Finished
            && assessment
                .slips
                .iter()
                .all(|slip| plain.slips.contains(slip));
        Ok(if fits {
            self.prices.of(mistake).map(|price| Priced {
                price,
                assessment,
                leaves_much: false,
            })
        } else {
            None
        })
    }

    fn assess(&self, steps: &[ClimbRow], rules: ClimbRules) -> Result<Assessment, Unreadable> {
        let mut right = climb_from(rules.start);
        let mut assessment = Assessment {
            is_a_search: true,
            ..Assessment::default()
        };
        let (mut previous, mut goes_on, mut follows_rules) = (None::<&Queens>, true, true);
        let mut visited: Vec<&Queens> = Vec::new();
        for (place, (row, queens)) in steps.iter().enumerate() {
            let mut row = row.clone();
            let at = RowId {
                table: 0,
                row: place,
            };
            // Each move lowers h, so a climb never comes back.
            if visited.contains(&queens) && previous.and_then(next).as_ref() != Some(queens) {
                let found = quoted(row.text(Fact::State).unwrap_or_default());
                assessment.repeat(at, place as u64, Place::Fact(Fact::State), &found);
                continue;
            }
            let index = visited.len();
            visited.push(queens);
            let Some(due) = previous
                .map_or(Some(rules.start.clone()), next)
                .or(right.get(index).cloned())
            else {
                judge_extra_rows(at, &steps[place..], &mut assessment);
                break;
            };
            let is_tied =
                previous.is_some_and(|previous| best_neighbours(previous).1.contains(queens));
            if rules.any_ties && is_tied && follows_rules {
                right.splice(index.min(right.len()).., climb_from(queens));
            } else if *queens != due
                && right.get(index) != Some(queens)
                && !(rules.any_ties && is_tied)
            {
                let mistake = match index {
                    0 => Some(Mistake::WrongStart),
                    _ => is_tied.then_some(Mistake::OtherTies),
                };
                row.find(Fact::State, Expected::Name(due.to_string()), mistake);
                follows_rules = false;
            }
            let values;
            (values, goes_on) = self.judge_numbers(&mut row, queens)?;
            // The numbers of a board that no move leads to are not this climb's.
            let is_right = !row.is_wrong(Fact::State);
            let is_real =
                is_right || previous.is_some_and(|previous| only_move(previous, queens).is_some());
            assessment.is_a_search &= is_real;
            let values = if is_real { values } else { 0 };
            row.score(
                at,
                Work {
                    called_for: worth(queens),
                    choices: usize::from(is_right),
                    values,
                    ..Work::default()
                },
                &mut assessment,
            );
            previous = Some(queens);
        }
        if let (Some(due), true) = (previous.and_then(next), goes_on) {
            let (row, place) = (steps.len(), Place::Fact(Fact::State));
            let due = Expected::Name(due.to_string());
            let finding = Finding::new(Some(row as u64), place, due, "", Reason::ClimbGoesOn);
            assessment.stop_short(finding, RowId { table: 0, row }, 0);
        }
        if !assessment.is_nearly_right() || previous.and_then(next).is_some() {
            assessment.is_a_search = false;
            assessment.due = right.iter().map(worth).sum();
        }
        // Its result is the state where it ends.
        assessment.result = match assessment.ending {
            Ending::Finished if previous == right.last() => Conclusion::Right,
            Ending::Finished if assessment.is_nearly_right() => Conclusion::FollowsASlip,
            _ => Conclusion::Wrong,
        };
        Ok(assessment)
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
        let (true_h, true_best, same) = (Cost::whole(queens.h()), Cost::whole(best), |a, b| a == b);
        let h = row.number(Fact::H, &[true_h], same)?;
        let least = match row
            .text(Fact::BestNeighbour)
            .and_then(|cell| self.read(cell))
        {
            Some(named) if neighbours.contains(&named) => Some(true_best),
            Some(named) => {
                row.find(
                    Fact::BestNeighbour,
                    Expected::Name(
                        neighbours
                            .first()
                            .map(Queens::to_string)
                            .unwrap_or_default(),
                    ),
                    None,
                );
                Some(Cost::whole(named.h()))
            }
            None => row.number(Fact::BestNeighbour, &[true_best], same)?,
        };
        let goes_on = least.unwrap_or(true_best) < h.unwrap_or(true_h);
        let has_h = h.is_some() && !row.is_wrong(Fact::H);
        if queens.h() == 0 {
            return Ok((
                usize::from(has_h && !row.is_wrong(Fact::BestNeighbour)),
                false,
            ));
        }
        let improves = row.yes_or_no(Fact::Improvement, &[goes_on, true_best < true_h])?;
        let has_least = least.is_some() && !row.is_wrong(Fact::BestNeighbour);
        // A yes or a no that rests on no right number is a guess.
        let concludes =
            improves.is_some() && !row.is_wrong(Fact::Improvement) && (has_h || has_least);
        Ok((
            usize::from(has_h) + usize::from(has_least) + usize::from(concludes),
            goes_on,
        ))
    }
}

fn judge_extra_rows(at: RowId, extra: &[ClimbRow], assessment: &mut Assessment) {
    let (row, place) = (&extra[0].0, Place::Fact(Fact::State));
    let found = quoted(row.text(Fact::State).unwrap_or_default());
    let reason = Reason::ClimbEnded;
    let finding = Finding::new(row.turn, place, Expected::Nothing, &found, reason);
    assessment.findings.push(finding);
    assessment.overrun(at, place, extra.iter().map(|(row, _)| (row.turn, 1)));
}
