//! Starting a search from any position.

use rustc_hash::FxHashSet;

use super::position::{Position, Waiting};
use super::{NodeId, Search, Strategy};
use crate::base::cost::Cost;
use crate::problem::{Problem, World};
use crate::engine::rules::{Duplicates, Memory, Ties};

impl<'p> Search<'p, World> {
    /// The search at `position`, and the node of each entry of its frontier.
    pub fn resume(problem: &'p Problem, strategy: Strategy, position: &Position) -> (Self, Vec<NodeId>) {
        let mut search = Self::new(problem, strategy);
        let remembered = match strategy.rules.duplicates {
            Duplicates::Closed => &position.expanded[..],
            rule if rule.memory() == Memory::Path => &[],
            _ => &position.reached,
        };
        // These have nodes of their own, because a student's two columns can disagree on a g.
        let waiting: FxHashSet<_> = position.frontier.iter().map(|entry| entry.visit.state).collect();
        for known in remembered {
            let id = search.tree.add(known.state, known.g, None);
            search.reached.set(id, &search.tree);
            if waiting.contains(&known.state) {
                search.waiting += 1;
            } else {
                search.tree[id].mark_popped();
            }
        }
        let enqueue = |entry: &Waiting| {
            let id = if strategy.rules.ties == Ties::Path || strategy.width.is_some() {
                search.plant(entry)
            } else {
                search.tree.add(entry.visit.state, entry.visit.g, None)
            };
            search.frontier.push(id, Some(entry.priority), &search.tree, problem, &mut search.effort);
            search.waiting += 1;
            id
        };
        let ids = position.frontier.iter().map(enqueue).collect();
        (search, ids)
    }

    /// Adds a node and its ancestors to the tree, but not to the frontier.
    pub fn plant(&mut self, entry: &Waiting) -> NodeId {
        let parent = entry.ancestors.iter().fold(None, |parent, &state| Some(self.tree.add(state, Cost::ZERO, parent)));
        self.tree.add(entry.visit.state, entry.visit.g, parent)
    }
}
