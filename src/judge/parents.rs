//! The parents that a student writes beside entries.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assessment::RowPart;
use super::compare::Compared;
use super::row::Attempt;
use super::{Expected, Finding, Place, Reason};
use crate::answer::item::Item;
use crate::answer::row::Row;
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::problem::State;

#[derive(Default)]
pub struct Parents {
    /// The parents from which each state has been offered at each cost, whether it entered or not.
    offers: FxHashMap<Visit, Vec<State>>,
    /// A slip was found in these states' entries, and what follows from it is no second one.
    blamed: FxHashSet<State>,
    /// As (parent, child).
    written: FxHashSet<(State, State)>,
}

impl Parents {
    pub fn record(&mut self, attempt: &Attempt) {
        let parent = attempt.step.popped.visit.state;
        for child in &attempt.step.children {
            let parents = self.offers.entry(child.visit).or_default();
            if !parents.contains(&parent) {
                parents.push(parent);
            }
        }
        for slip in &attempt.slips {
            match *slip {
                RowPart::Entry(state) => self.blamed.insert(state),
                _ => self.blamed.insert(parent),
            };
        }
    }

    /// The first wrong parent of each cell that is otherwise right, with its entry's state.
    pub fn check(&mut self, turn: u64, row: &Row, attempt: &Attempt) -> Vec<(Finding, State)> {
        let popped = attempt.step.popped.visit;
        let in_popped = row
            .popped_item()
            .filter(|item| item.state == popped.state)
            .map(|item| (item, popped.g));
        let cells = [
            (Place::Popped, &row.popped, in_popped.into_iter().collect()),
            (
                Place::Frontier,
                &row.frontier,
                with_parents(&attempt.frontier),
            ),
            (Place::Reached, &row.last, with_parents(&attempt.last)),
        ];
        let mut findings = Vec::new();
        for (place, written, entries) in cells {
            let mut entries = entries.into_iter();
            if let Some(written) = written
                && !attempt.wrong.contains(&place)
                && let Some((state, parent, right)) =
                    entries.find_map(|(item, g)| self.mismatch(item, g))
            {
                let expected = Expected::Path(vec![right, state]);
                let reason = Reason::WrongParent { state, parent };
                let finding = Finding::new(turn, place, expected, &written.text, reason);
                findings.push((finding, state));
            }
        }
        findings
    }

    /// The state, its written parent and a right one, if the written one does not give this entry.
    fn mismatch(&mut self, item: &Item, g: Cost) -> Option<(State, State, State)> {
        let parent = item.parent?;
        let parents = self.offers.get(&Visit::new(item.state, g))?;
        if parents.contains(&parent) {
            self.written.insert((parent, item.state));
            return None;
        }
        let is_first = self.blamed.insert(item.state);
        is_first.then_some((item.state, parent, parents[0]))
    }

    /// The moves that the student has named.
    pub fn written_moves(self) -> FxHashSet<(State, State)> {
        self.written
    }

    /// Every move out of a state that the table expands.
    pub fn all_moves(self) -> FxHashSet<(State, State)> {
        let moves = |(child, parents): (Visit, Vec<State>)| {
            parents.into_iter().map(move |parent| (parent, child.state))
        };
        self.offers.into_iter().flat_map(moves).collect()
    }
}

/// The entries of a cell that name a parent, each with its g.
fn with_parents(compared: &Option<Compared>) -> Vec<(&Item, Cost)> {
    let Some(compared) = compared else {
        return Vec::new();
    };
    let named = compared
        .paired()
        .filter(|(item, _)| item.parent.is_some() && !item.struck);
    named
        .filter_map(|(item, pair)| Some((item, compared.wanted[pair?].g?)))
        .collect()
}
