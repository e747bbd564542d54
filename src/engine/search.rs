//! The lecture's recipe: one loop for BFS, DFS, UCS, greedy search and A*.

use std::ops::ControlFlow::{self, Break, Continue};

use super::branch::Branch;
use super::frontier::Frontier;
use super::reached::Reached;
use super::tree::{MAX_NODES, NodeId, Tree};
use super::{
    Bound, Child, Counts, Event, Fate, Limit, Limits, Observer, Order, Outcome, Path, Refusal, Strategy, Visit,
    list_successors,
};
use crate::cost::Cost;
use crate::problem::{Packed, Problem, Space, State};
use crate::rules::{Duplicates, GoalTest, Memory};

/// A search under way.
pub struct Search<'p, W: Space> {
    pub(super) problem: &'p Problem<W>,
    pub(super) strategy: Strategy,
    pub(super) tree: Tree<W::State>,
    pub(super) frontier: Frontier,
    /// The frontier's entries, less the outdated ones.
    pub(super) waiting: usize,
    pub(super) reached: Reached,
    branch: Branch<W::State>,
    /// Kept between turns, so that no turn allocates.
    successors: Vec<(W::State, Cost)>,
    /// The tightest bound that would have let the search go further.
    pub(super) next_bound: Option<Bound>,
    counts: Counts,
    pub(super) effort: u64,
}

impl<'p, W: Space> Search<'p, W> {
    /// Takes turns until the search ends.
    pub fn run(&mut self, limits: Limits, observer: &mut impl Observer) -> Outcome {
        let root = self.enter(self.problem.start, Cost::ZERO, None);
        observer.started(self);
        if self.is_goal_at(GoalTest::Generation, root) {
            return self.found(root);
        }
        while let Some(node) = self.choose(observer) {
            if let Some(limit) = self.exceeded(limits) {
                return Outcome::Stopped(limit);
            }
            observer.popped(self, node);
            let flow = self.take_turn(node, observer);
            observer.turn_ended(self);
            if let Break(outcome) = flow {
                return outcome;
            }
        }
        if self.next_bound.is_some() { Outcome::Cutoff } else { Outcome::Exhausted }
    }

    /// Takes the next node out of the frontier.
    #[inline]
    pub fn choose(&mut self, observer: &mut impl Observer) -> Option<NodeId> {
        loop {
            let id = self.frontier.pop()?;
            let node = self.tree[id];
            if node.is_outdated() {
                continue;
            }
            self.waiting -= 1;
            if self.duplicates() == Duplicates::Closed && self.reached.get(node.state, &self.tree).is_some() {
                observer.event(Event::Skipped(self.visit(id)));
                continue;
            }
            return Some(id);
        }
    }

    /// Tests a node that has left the frontier, and expands it unless it is a goal.
    #[inline]
    pub fn take_turn(&mut self, node: NodeId, observer: &mut impl Observer) -> ControlFlow<Outcome> {
        self.counts.turns += 1;
        self.tree[node].mark_popped();
        if self.duplicates() == Duplicates::Closed {
            self.reached.set(node, &self.tree);
        }
        if self.problem.is_goal(self.tree[node].state) {
            self.counts.expanded += u64::from(self.strategy.rules.count_goal);
            return Break(self.found(node));
        }
        self.counts.expanded += 1;
        if let Some(reason) = self.why_childless(node) {
            observer.event(reason);
            return Continue(());
        }
        let mut entered = 0;
        let flow = self.expand(node, &mut entered, observer);
        self.frontier.settle(entered);
        if let (Some(width), Continue(())) = (self.strategy.width, &flow) {
            self.prune(width, observer);
        }
        self.counts.max_frontier = self.counts.max_frontier.max(self.waiting);
        flow
    }

    /// Offers each successor of `parent` to the frontier.
    #[inline]
    fn expand(&mut self, parent: NodeId, entered: &mut usize, observer: &mut impl Observer) -> ControlFlow<Outcome> {
        list_successors(self.problem, self.strategy.rules.successors, self.tree[parent].state, &mut self.successors);
        self.effort += self.successors.len() as u64;
        for index in 0..self.successors.len() {
            let (state, step) = self.successors[index];
            let Some(g) = self.tree[parent].g.checked_add(step) else {
                return Break(Outcome::Stopped(Limit::Cost));
            };
            let fate = self.judge(state, g, parent);
            observer.event(Event::Child(Child { visit: Visit::new(state, g), step, fate }));
            if !matches!(fate, Fate::Refused(_)) {
                let child = self.enter(state, g, Some(parent));
                *entered += 1;
                if self.is_goal_at(GoalTest::Generation, child) {
                    return Break(self.found(child));
                }
            }
        }
        Continue(())
    }

    /// Keeps the best nodes of a beam's next level.
    fn prune(&mut self, width: u32, observer: &mut impl Observer) {
        while let Some(node) = self.frontier.prune(width as usize, |id| self.tree[id].is_outdated(), self.waiting) {
            self.tree[node].mark_popped();
            self.waiting -= 1;
            observer.event(Event::Pruned(self.visit(node)));
        }
    }

    #[inline]
    fn why_childless(&mut self, id: NodeId) -> Option<Event> {
        let node = self.tree[id];
        if self.strategy.bound == Bound::Depth(node.depth()) {
            self.next_bound = Some(Bound::Depth(node.depth() + 1));
            return Some(Event::AtLimit);
        }
        if matches!(self.duplicates(), Duplicates::Path | Duplicates::PathAtPop) {
            self.effort += self.branch.lead_to(id, &self.tree);
            if self.duplicates() == Duplicates::PathAtPop && self.branch.contains(node.state) {
                return Some(Event::Cycle);
            }
            self.branch.push(id, &self.tree);
        }
        if self.strategy.order == Order::Stack && self.duplicates().memory() == Memory::Path {
            self.tree.forget_below(node.depth());
        }
        None
    }

    /// Whether a child may enter the frontier.
    #[inline]
    fn judge(&mut self, state: W::State, g: Cost, parent: NodeId) -> Fate {
        let (fate, rival) = self.check_duplicates(state, g, parent);
        if let Fate::Refused(_) = fate {
            return fate;
        }
        self.counts.generated += 1;
        if let Bound::Threshold(threshold) = self.strategy.bound {
            let f = g + self.problem.h(state);
            if f > threshold {
                if f.is_finite() && !matches!(self.next_bound, Some(Bound::Threshold(next)) if next <= f) {
                    self.next_bound = Some(Bound::Threshold(f));
                }
                return Fate::Refused(Refusal::OverThreshold { threshold });
            }
        }
        if let Some(rival) = rival.filter(|_| self.duplicates() != Duplicates::KeepOutdated) {
            self.tree[rival].mark_outdated();
            self.waiting -= 1;
        }
        fate
    }

    /// The child's fate under the rule for duplicates, and the entry of the frontier that it beats.
    #[inline]
    fn check_duplicates(&self, state: W::State, g: Cost, parent: NodeId) -> (Fate, Option<NodeId>) {
        let refuse_if = |refused, why| (if refused { Fate::Refused(why) } else { Fate::Entered }, None);
        match self.duplicates() {
            Duplicates::None | Duplicates::PathAtPop | Duplicates::Closed => (Fate::Entered, None),
            Duplicates::Parent => {
                let grandparent = self.tree[parent].parent();
                refuse_if(grandparent.is_some_and(|id| self.tree[id].state == state), Refusal::Parent)
            }
            Duplicates::Path => refuse_if(self.branch.contains(state), Refusal::OnPath),
            Duplicates::Reached => refuse_if(self.reached.get(state, &self.tree).is_some(), Refusal::Reached),
            rule @ (Duplicates::Replace | Duplicates::Reopen | Duplicates::KeepOutdated) => {
                let Some(rival) = self.reached.get(state, &self.tree) else { return (Fate::Entered, None) };
                let (known, expanded) = (self.tree[rival].g, self.tree[rival].was_popped());
                match (g < known, expanded) {
                    (_, true) if rule == Duplicates::Replace => (Fate::Refused(Refusal::Expanded), None),
                    (false, _) => (Fate::Refused(Refusal::NotCheaper { known }), None),
                    (true, true) => (Fate::Reopened { known }, None),
                    (true, false) => (Fate::Improved { known }, Some(rival)),
                }
            }
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, state: W::State, g: Cost, parent: Option<NodeId>) -> NodeId {
        let id = self.tree.add(state, g, parent);
        if self.duplicates() == Duplicates::Reached || self.duplicates().updates() {
            self.reached.set(id, &self.tree);
        }
        self.frontier.push(id, None, &self.tree, self.problem, &mut self.effort);
        self.waiting += 1;
        id
    }

    #[inline]
    fn is_goal_at(&self, moment: GoalTest, node: NodeId) -> bool {
        self.strategy.rules.goal_test == moment && self.problem.is_goal(self.tree[node].state)
    }

    fn found(&self, goal: NodeId) -> Outcome {
        Outcome::Found(Path { states: self.path(goal), cost: self.tree[goal].g })
    }

    #[inline]
    pub(super) fn exceeded(&self, limits: Limits) -> Option<Limit> {
        let frontier = self.waiting * self.frontier.bytes_per_entry();
        let bytes = self.tree.bytes() + frontier + self.reached.bytes() + self.branch.bytes();
        limits
            .exceeded(self.counts.expanded, self.effort, bytes)
            .or((self.tree.len() > MAX_NODES).then_some(Limit::Memory))
    }

    #[inline]
    fn duplicates(&self) -> Duplicates {
        self.strategy.rules.duplicates
    }
}

/// Setting a search up, and looking into it.
impl<'p, W: Space> Search<'p, W> {
    pub fn new(problem: &'p Problem<W>, strategy: Strategy) -> Self {
        // An array of all the states would be cleared in every round, for the few that a round visits.
        let dense = strategy.rules.duplicates.memory() != Memory::Path && strategy.bound == Bound::None;
        Self {
            problem,
            strategy,
            tree: Tree::new(),
            frontier: Frontier::new(strategy),
            waiting: 0,
            reached: Reached::new(problem.space.slots().filter(|_| dense)),
            branch: Branch::new(),
            successors: Vec::new(),
            next_bound: None,
            counts: Counts { generated: 1, max_frontier: 1, ..Counts::default() },
            effort: 0,
        }
    }

    /// Forgets all but the counts, and loosens the bound just enough to go further.
    pub(super) fn next_round(&mut self) {
        let strategy = Strategy { bound: self.next_bound.unwrap_or(Bound::None), ..self.strategy };
        *self = Self { counts: self.counts, effort: self.effort, ..Self::new(self.problem, strategy) };
    }

    pub fn problem(&self) -> &'p Problem<W> {
        self.problem
    }

    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn visit(&self, node: NodeId) -> Visit {
        Visit::new(self.tree[node].state, self.tree[node].g)
    }

    pub fn depth(&self, node: NodeId) -> u32 {
        self.tree[node].depth()
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree[node].parent()
    }

    /// The states from the root to `node`.
    pub fn path(&self, node: NodeId) -> Vec<State> {
        let mut states: Vec<_> = self.tree.ancestry(node).map(Packed::unpack).collect();
        states.reverse();
        states
    }

    pub fn frontier_len(&self) -> usize {
        self.waiting
    }

    /// The first `count` nodes of the frontier, in the order in which they would leave.
    pub fn frontier(&self, count: usize) -> Vec<NodeId> {
        self.frontier.first(count, |&id| !self.tree[id].is_outdated())
    }

    /// The g that the search remembers for `state`.
    pub fn known_g(&self, state: State) -> Option<Cost> {
        self.reached.get(Packed::pack(state), &self.tree).map(|id| self.tree[id].g)
    }
}
