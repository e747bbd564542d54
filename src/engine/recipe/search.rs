//! What the recipe keeps between two turns, and the steps that it is written with.

use super::branch::Branch;
use super::frontier::Frontier;
use super::reached::Reached;
use super::seen::Seen;
use super::tree::{MAX_NODES, NodeId, Tree};
use crate::base::cost::Cost;
use crate::engine::event::is_watching;
use crate::engine::limits::MEMORY_CHECK_INTERVAL;
use crate::engine::plan::Plan;
use crate::engine::rules::{Duplicates, GoalTest, Memory, Rules};
use crate::engine::{
    Bound, Counts, Event, Limit, Limits, Notice, Order, Outcome, Path, Strategy, Visit, successors,
};
use crate::problem::{Packed, Problem, Space, State};

/// A search under way.
pub struct Search<'p, W: Space, P = Strategy> {
    pub problem: &'p Problem<W>,
    pub(super) plan: P,
    pub tree: Tree<W::State>,
    pub frontier: Frontier,
    /// The frontier's entries, less the outdated ones.
    pub waiting: usize,
    pub reached: Reached,
    /// Only if nobody watches. If there is one, `reached` is left empty.
    pub(super) seen: Option<Seen>,
    pub(super) branch: Branch<W::State>,
    /// The node of this turn, its successors, and the size of the tree before they came.
    pub(super) popped: Option<NodeId>,
    pub(super) successors: Vec<(W::State, Cost)>,
    nodes_before: usize,
    pub(super) came_from: Option<W::State>,
    /// The least depth or f that the bound has kept out.
    pub least_kept_out: Cost,
    pub counts: Counts,
    pub effort: u64,
    next_memory_check: u64,
}

impl<'p, W: Space, P: Plan> Search<'p, W, P> {
    pub fn new(problem: &'p Problem<W>, plan: P) -> Self {
        let strategy = plan.strategy();
        // An array of all the states would be cleared in every round, for the few that a round visits.
        let is_dense =
            strategy.rules.duplicates.memory() != Memory::Path && strategy.bound == Bound::None;
        Self {
            problem,
            plan,
            tree: Tree::new(),
            frontier: Frontier::new(strategy),
            waiting: 0,
            reached: Reached::new(if is_dense {
                problem.space.slots()
            } else {
                None
            }),
            seen: if P::FORGETS_NODES {
                problem.space.numbers().map(Seen::new)
            } else {
                None
            },
            branch: Branch::new(),
            popped: None,
            successors: Vec::new(),
            nodes_before: 0,
            came_from: None,
            least_kept_out: Cost::INFINITE,
            counts: Counts::AT_START,
            effort: 0,
            next_memory_check: 0,
        }
    }

    #[inline]
    pub(super) fn rules(&self) -> Rules {
        self.plan.strategy().rules
    }

    pub fn add_root(&mut self) -> NodeId {
        let root = self.enter(self.problem.start, Cost::ZERO, None);
        if let Some(seen) = &mut self.seen {
            seen.insert(self.problem.space.number(self.problem.start));
        } else if self.rules().duplicates.memory() == Memory::Reached
            || self.rules().duplicates == Duplicates::Replace
        {
            self.reached.set(root, &self.tree);
        }
        root
    }

    /// Adds a node to the tree and to the frontier.
    #[inline(always)]
    pub(super) fn enter(&mut self, state: W::State, g: Cost, parent: Option<NodeId>) -> NodeId {
        let id = self.tree.add(state, g, parent);
        self.frontier
            .push(id, None, &self.tree, self.problem, &mut self.effort);
        self.waiting += 1;
        id
    }

    /// Takes the next node out of the frontier.
    #[inline(always)]
    pub fn pop(&mut self, observer: &mut impl FnMut(Notice)) -> Option<NodeId> {
        loop {
            let id = self.frontier.pop(&self.tree, &self.reached, self.problem)?;
            let node = self.tree[id];
            if node.is_outdated() {
                continue;
            }
            self.waiting -= 1;
            if self.rules().duplicates == Duplicates::Closed
                && self.reached.get(node.state(), &self.tree).is_some()
            {
                observer(Notice::Event(Event::Skipped(self.visit(id))));
                continue;
            }
            self.popped = Some(id);
            return Some(id);
        }
    }

    #[inline]
    pub(super) fn begin_turn(&mut self, node: NodeId) {
        self.counts.turns += 1;
        self.counts.expanded += u64::from(self.rules().count_goal || !self.is_goal(node));
        self.tree[node].mark_popped();
        if self.rules().duplicates == Duplicates::Closed {
            self.reached.set(node, &self.tree);
        }
    }

    /// Lists the successors of a node, unless the rules give it none, and says how many they are.
    #[inline(always)]
    pub(super) fn list_successors<O: FnMut(Notice)>(
        &mut self,
        id: NodeId,
        observer: &mut O,
    ) -> usize {
        let reason = self.why_childless(id);
        self.nodes_before = self.tree.len();
        if let Some(reason) = reason {
            observer(Notice::Event(reason));
            return 0;
        }
        let (rules, state) = (self.rules(), self.tree[id].state());
        let parent = || self.tree[id].parent().map(|id| self.tree[id].state());
        // A hashed table is slow to refuse the move back, and only an observer needs to hear of it.
        let skips_back = !is_watching::<O>()
            && matches!(rules.duplicates, Duplicates::Reached | Duplicates::Reopen)
            && self.reached.is_hashed();
        let back = if skips_back { parent() } else { None };
        if P::FORGETS_NODES && self.seen.is_some() {
            self.enter_unseen(id, back);
            return self.successors.len();
        }
        if rules.duplicates == Duplicates::Parent {
            self.came_from = parent();
        }
        let list = &mut self.successors;
        self.effort += successors::fill_onward(list, self.problem, rules.successors, state, back);
        if rules.duplicates.memory() != Memory::Path {
            self.reached
                .expect(self.successors.iter().map(|&(state, _)| state), &self.tree);
        }
        self.successors.len()
    }

    #[inline(always)]
    fn why_childless(&mut self, id: NodeId) -> Option<Event> {
        let (node, duplicates) = (self.tree[id], self.rules().duplicates);
        if self.plan.strategy().bound == Bound::Depth(node.depth()) {
            self.least_kept_out = Cost::whole(node.depth() + 1);
            return Some(Event::AtLimit);
        }
        if matches!(duplicates, Duplicates::Path | Duplicates::PathAtPop) {
            self.effort += self.branch.lead_to(id, &self.tree);
            if duplicates == Duplicates::PathAtPop && self.branch.contains(node.state()) {
                return Some(Event::Cycle);
            }
            self.branch.push(id, &self.tree);
        }
        if self.plan.strategy().order == Order::Stack && duplicates.memory() == Memory::Path {
            self.tree.forget_below(node.depth());
        }
        None
    }

    /// Puts the children in order. A beam that goes on keeps only the best of its next level.
    #[inline(always)]
    pub(super) fn end_turn(
        &mut self,
        outcome: Option<&Outcome>,
        observer: &mut impl FnMut(Notice),
    ) {
        self.frontier.settle(self.tree.len() - self.nodes_before);
        if let (Some(width), None) = (self.plan.strategy().width, outcome) {
            while let Some(node) = self.frontier.prune(
                width as usize,
                |id| self.tree[id].is_outdated(),
                self.waiting,
            ) {
                self.tree[node].mark_popped();
                self.waiting -= 1;
                observer(Notice::Event(Event::Pruned(self.visit(node))));
            }
        }
        self.counts.max_frontier = self.counts.max_frontier.max(self.waiting);
    }

    #[inline]
    pub(super) fn is_goal(&self, node: NodeId) -> bool {
        self.problem.is_goal(self.tree[node].state())
    }

    /// Whether a node that has just been generated is a goal that counts already.
    #[inline]
    pub(super) fn is_early_goal(&self, node: NodeId) -> bool {
        self.rules().goal_test == GoalTest::Generation && self.is_goal(node)
    }

    pub(super) fn found(&self, goal: NodeId) -> Outcome {
        Outcome::Found(Path {
            states: self.path_to(goal),
            cost: self.tree.g(goal),
        })
    }

    pub(super) fn nothing_left(&self) -> Outcome {
        if self.least_kept_out.is_finite() {
            Outcome::Cutoff
        } else {
            Outcome::Exhausted
        }
    }

    #[inline]
    pub(super) fn limit_reached(&mut self, limits: Limits) -> Option<Limit> {
        if self.effort < self.next_memory_check && self.counts.expanded < limits.expansions {
            return None;
        }
        self.next_memory_check = self.effort + MEMORY_CHECK_INTERVAL;
        self.exceeded(limits)
    }

    pub fn exceeded(&self, limits: Limits) -> Option<Limit> {
        let frontier = self.waiting * self.frontier.bytes_per_entry();
        let remembered = match self.rules().duplicates.memory() {
            Memory::Path => self.branch.bytes(),
            _ => self.reached.bytes(self.tree.len()),
        };
        let bytes = self.tree.bytes() + frontier + remembered;
        let is_full = self.tree.len() > MAX_NODES;
        limits
            .exceeded(self.counts.expanded, self.effort, bytes)
            .or(is_full.then_some(Limit::Memory))
    }

    pub fn visit(&self, node: NodeId) -> Visit {
        Visit::new(self.tree[node].state(), self.tree.g(node))
    }

    /// The states from the root to `node`.
    pub fn path_to(&self, node: NodeId) -> Vec<State> {
        let mut states: Vec<_> = self.tree.ancestry(node).map(Packed::unpack).collect();
        states.reverse();
        states
    }
}
