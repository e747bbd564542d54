//! The choices that `--any-ties` leaves free: among equal priorities in a heap, and among the
//! children of one node in a queue or a stack.

use std::ops::Range;

use super::row::Judge;
use super::rulebook::{Stepper, are_tied, entered};
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::engine::position::{Position, Step, Waiting};

use crate::problem::State;

impl Stepper<'_> {
    /// The next turn, in which a tie goes to the entry of least `rank`, and then by the rules.
    pub fn step_choosing<Rank: Ord>(
        self,
        position: &Position,
        rank: impl Fn(&Waiting) -> Rank,
    ) -> Option<Step> {
        let due = self.due(position)?;
        let tied = self.tied_with(position, due);
        let chosen = tied.min_by_key(|&index| (rank(&position.frontier[index]), index != due));
        Some(self.step_at(position, chosen.unwrap_or(due)))
    }

    /// Each turn that follows `from`, with every tie going the way of `path`.
    pub fn steps_along(self, from: &Position, path: &[State]) -> impl Iterator<Item = Step> {
        let strays = move |entry: &Waiting| !path.starts_with(&entry.path());
        std::iter::successors(self.step_choosing(from, strays), move |step| {
            self.step_choosing(&step.after, strays)
        })
    }
}

impl Judge<'_> {
    /// Whether any entry that is tied with the due one may leave. A queue or a stack that has been
    /// written out has settled its order.
    pub fn has_choice(&self) -> bool {
        self.terms.any_ties && (self.strategy.order.is_heap() || !self.is_order_shown)
    }

    /// Gives the siblings whose order is still free the one that the student writes them in.
    pub fn adopt_order(&self, step: &mut Step, written: &Cell) {
        if !self.terms.any_ties || self.strategy.order.is_heap() {
            return;
        }
        let mut items: Vec<_> = written.items.iter().take(self.longest_cell).collect();
        if self.reading.reversed {
            items.reverse();
        }
        let children = entered(step);
        let after = &mut step.after;
        if after.found.is_some() {
            self.drop_unwritten(after, children.clone(), &items);
        }
        // A state may wait several times, so its place tells its item best.
        let is_whole = items.len() == after.frontier.len();
        let mut first = if self.is_order_shown {
            children.start
        } else {
            0
        };
        for siblings in after.frontier[first..].chunk_by_mut(|a, b| are_tied(self.strategy, a, b)) {
            let own = if is_whole {
                &items[first..first + siblings.len()]
            } else {
                &items[..]
            };
            first += siblings.len();
            siblings.sort_by_cached_key(|entry| {
                let wanted = self.wanted(entry, self.reading.frontier_value);
                let names = |item: &&Item| item.state == entry.visit.state;
                let fits = |item: &&Item| names(item) && wanted.fits(&item.numbers, self.lexicon);
                own.iter().rposition(fits).or(own.iter().rposition(names))
            });
        }
    }

    /// The goal ends the turn as it is generated, and may have come before any of its siblings.
    fn drop_unwritten(&self, after: &mut Position, children: Range<usize>, items: &[&Item]) {
        let is_unwritten = |entry: &mut Waiting| {
            let state = entry.visit.state;
            !self.problem.is_goal(state) && items.iter().all(|item| item.state != state)
        };
        for entry in after.frontier.extract_if(children, is_unwritten) {
            after.reached.retain(|&known| known != entry.visit);
        }
    }
}
