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
        let mut places = attempt.findings.iter().map(|finding| finding.place);
        if attempt.wrong.is_empty() {
            let entry = |index: usize| (step.after.frontier[index].visit, new.contains(&index));
            let shown = compared.shown().map(entry);
            self.mistimed
                .extend(above.filter(|above| above.is_mistimed(&Vec::from_iter(shown))));
        } else if places.all(|place| place == Place::Frontier) {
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

    /// Whether each slip is an entry that came early or late. `next` has the entries that the next
    /// row shows, and whether its own turn makes each.
    fn is_mistimed(&self, next: &[(Visit, bool)]) -> bool {
        self.slips.iter().all(|&slip| {
            let is_its = |visit: &Visit| RowPart::Entry(visit.state) == slip;
            match self.awaited.iter().copied().find(is_its) {
                Some(late) => next.contains(&(late, false)),
                None => next.iter().any(|(early, is_new)| is_its(early) && *is_new),
            }
        })
    }
}
