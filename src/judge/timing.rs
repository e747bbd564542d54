//! An entry that is written a row early or late is one slip, and costs one point.

use super::Place;
use super::assessment::RowPart;
use super::compare::Difference;
use super::row::Attempt;
use super::rulebook::new_entries;
use crate::engine::position::Step;
use crate::engine::{Admission, Strategy, Visit};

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
    pub has_echo: bool,
}

impl Timing {
    pub fn row(&mut self, strategy: Strategy, index: usize, attempt: &Attempt) {
        let (above, step) = (self.above.take(), &attempt.step);
        let Some(compared) = &attempt.frontier else {
            return;
        };
        let new = new_entries(strategy, step);
        if attempt.wrong.is_empty() {
            let is_mistimed = |above: &Slipped, slip: RowPart| {
                let is_its = |visit: &Visit| RowPart::Entry(visit.state) == slip;
                let mut shown = compared.comparison.pairs.iter().flatten();
                shown.any(|entry| {
                    let visit = step.after.frontier[*entry].visit;
                    match above.awaited.iter().copied().find(is_its) {
                        Some(awaited) => visit == awaited && !new.contains(entry),
                        None => is_its(&visit) && new.contains(entry),
                    }
                })
            };
            self.mistimed.extend(
                above.filter(|above| above.slips.iter().all(|&slip| is_mistimed(above, slip))),
            );
        } else if attempt
            .findings
            .iter()
            .all(|finding| finding.place == Place::Frontier)
        {
            let visit = |&entry: &usize| step.after.frontier[entry].visit;
            let is_left_out = |&&entry: &&usize| {
                compared
                    .comparison
                    .differences
                    .contains(&Difference::Missing(entry))
            };
            let is_awaited = |entry: &&usize| is_left_out(entry) || is_improved(step, visit(entry));
            self.above = Some(Slipped {
                index,
                slips: attempt.slips.clone(),
                awaited: new.iter().filter(is_awaited).map(visit).collect(),
                left_out: new.iter().filter(is_left_out).count(),
                has_echo: attempt.wrong.contains(&Place::Reached),
            });
        }
    }
}

fn is_improved(step: &Step, visit: Visit) -> bool {
    let mut children = step.children.iter();
    children
        .any(|child| child.visit == visit && matches!(child.admission, Admission::Improved { .. }))
}
