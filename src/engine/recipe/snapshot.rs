//! What an observer may ask of the recipe's search.

use super::search::Search;
use super::tree::NodeId;
use crate::base::cost::Cost;
use crate::engine::plan::Plan;
use crate::engine::{Bound, Entry, Order, Priority, Snapshot};
use crate::problem::{Packed, Space, State};

impl<W: Space, P: Plan> Search<'_, W, P> {
    fn entry(&self, id: NodeId) -> Entry {
        let node = self.tree[id];
        let priority = if let Order::Heap(priority) = self.plan.strategy().order {
            priority
        } else {
            Priority::F
        };
        let priority = priority.of(self.tree.g(id), self.problem.h(node.state()));
        Entry {
            state: node.state().unpack(),
            g: self.tree.g(id),
            priority,
            new: node.parent() == self.popped,
        }
    }
}

impl<W: Space, P: Plan> Snapshot for Search<'_, W, P> {
    fn popped(&self) -> Option<Entry> {
        self.popped.map(|node| self.entry(node))
    }

    fn is_goal(&self) -> bool {
        self.popped.is_some_and(|node| self.is_goal(node))
    }

    fn path(&self) -> Vec<State> {
        self.popped
            .map(|node| self.path_to(node))
            .unwrap_or_default()
    }

    fn frontier_len(&self) -> usize {
        self.waiting
    }

    fn frontier(&self, most: usize) -> Vec<Entry> {
        self.frontier
            .first(most, &self.tree, self.problem)
            .into_iter()
            .map(|id| self.entry(id))
            .collect()
    }

    fn frontier_paths(&self, most: usize) -> Vec<Vec<State>> {
        let nodes = self.frontier.first(most, &self.tree, self.problem);
        nodes.into_iter().map(|id| self.path_to(id)).collect()
    }

    fn parent(&self) -> Option<(State, u32)> {
        let node = self.tree[self.popped?];
        Some((self.tree[node.parent()?].state().unpack(), node.depth()))
    }

    fn bound(&self) -> Bound {
        self.plan.strategy().bound
    }

    fn known_g(&self, state: State) -> Option<Cost> {
        self.reached
            .get(Packed::pack(state), &self.tree)
            .map(|id| self.tree.g(id))
    }
}
