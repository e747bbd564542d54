//! An entry that is written a row early or late is one slip, and costs one point.

use super::Place;
use super::assessment::RowPart;
use super::compare::Compared;
use super::row::Attempt;
use super::rulebook::{improves, new_entries};

use crate::engine::{Strategy, Visit};

#[derive(Default)]
pub struct Timing {
    /// The row above, if only its frontier has a finding.
    above: Option<Slipped>,
    /// The rows whose slips the next one has shown to be of this kind.
    pub mistimed: Vec<Slipped>,
}

pub struct Slipped {
    /// Among the rows that are scored.
    pub index: usize,
    slips: Vec<RowPart>,
    /// The entries that it should have made or improved, and did not.
    awaited: Vec<Visit>,
    /// How many of those it leaves out, and so has not earned.
    pub left_out: usize,
    /// The last column shows the same slips, and has been charged for them too.
    pub is_charged_twice: bool,
}

impl Timing {
    pub fn row(&mut self, strategy: Strategy, index: usize, attempt: &Attempt) {
        let (above, step) = (self.above.take(), &attempt.step);
        let Some(compared) = &attempt.frontier else {
            return;
        };
        let new = new_entries(strategy, step);
        if attempt.wrong.is_empty() {
            let is_mistimed = |above: &Slipped| {
                above.slips.iter().all(|&slip| {
                    compared.shown().any(|entry| {
                        above.is_made_good(
                            slip,
                            step.after.frontier[entry].visit,
                            new.contains(&entry),
                        )
                    })
                })
            };
            self.mistimed.extend(above.filter(is_mistimed));
        } else if attempt
            .findings
            .iter()
            .all(|finding| finding.place == Place::Frontier)
        {
            self.above = Some(Slipped::new(index, attempt, compared, &new));
        }
    }
}

impl Slipped {
    fn new(index: usize, attempt: &Attempt, compared: &Compared, new: &[usize]) -> Self {
        let visit = |&entry: &usize| attempt.step.after.frontier[entry].visit;
        let is_awaited = |&entry: &&usize| {
            compared.lacks(*entry) || improves(&attempt.step, |child| child == visit(entry))
        };
        Self {
            index,
            slips: attempt.slips.clone(),
            awaited: new.iter().filter(is_awaited).map(visit).collect(),
            left_out: new.iter().filter(|&&entry| compared.lacks(entry)).count(),
            is_charged_twice: attempt.wrong.contains(&Place::Reached),
        }
    }

    /// Whether an entry of the next row, which that row's turn makes if it `is_new`, shows `slip` to be early or late.
    fn is_made_good(&self, slip: RowPart, visit: Visit, is_new: bool) -> bool {
        let is_its = |visit: &&Visit| RowPart::Entry(visit.state) == slip;
        match self.awaited.iter().find(is_its) {
            Some(&awaited) => visit == awaited && !is_new,
            None => is_its(&&visit) && is_new,
        }
    }
}
