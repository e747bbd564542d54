//! The lecture's recipe: one loop for BFS, DFS, UCS, greedy search and A*.
//!
//! They differ only in which node `pop` takes: the oldest, the newest, or that of least g, h or f.

mod branch;
mod duplicates;
mod frontier;
mod heap;
mod prefetch;
mod reached;
mod search;
mod seen;
mod snapshot;
mod tree;

pub use self::frontier::tie;
pub use self::search::Search;
pub use self::tree::NodeId;
use super::{Limit, Limits, Notice, Outcome};
use crate::engine::plan::Plan;
use crate::problem::Space;

impl<W: Space, P: Plan> Search<'_, W, P> {
    /// Takes turns until the search ends.
    pub fn run(&mut self, limits: Limits, observer: &mut impl FnMut(Notice)) -> Outcome {
        let root = self.add_root();
        observer(Notice::TurnEnded(self));
        if self.is_early_goal(root) {
            return self.found(root);
        }
        while let Some(node) = self.pop(observer) {
            if let Some(limit) = self.limit_reached(limits) {
                return Outcome::Stopped(limit);
            }
            observer(Notice::Popped(self));
            let outcome = self.take_turn(node, observer);
            observer(Notice::TurnEnded(self));
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        self.nothing_left()
    }

    /// Tests a node that has left the frontier, and expands it unless it is a goal.
    pub fn take_turn(
        &mut self,
        node: NodeId,
        observer: &mut impl FnMut(Notice),
    ) -> Option<Outcome> {
        self.begin_turn(node);
        if self.is_goal(node) {
            return Some(self.found(node));
        }
        let outcome = self.expand(node, observer);
        self.end_turn(outcome.as_ref(), observer);
        outcome
    }

    /// Offers each successor of a node to the frontier.
    #[inline(always)]
    fn expand(&mut self, node: NodeId, observer: &mut impl FnMut(Notice)) -> Option<Outcome> {
        let parent_g = self.tree.g(node);
        for rank in 0..self.list_successors(node, observer) {
            let (state, step) = self.successors[rank];
            let Some(g) = parent_g.checked_add(step) else {
                return Some(Outcome::Stopped(Limit::Cost));
            };
            let admission = self.offer(state, g, node);
            observer(Notice::child(state, g, step, admission));
            if admission.enters() && self.is_early_goal(self.tree.last()) {
                return Some(self.found(self.tree.last()));
            }
        }
        None
    }
}
