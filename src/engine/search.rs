//! The lecture's recipe: one loop for BFS, DFS, UCS, greedy search and A*.

use std::ops::ControlFlow::{self, Break, Continue};

use super::branch::Branch;
use super::frontier::Frontier;
use super::reached::Reached;
use super::tree::{MAX_NODES, Node, NodeId, Tree};
use super::{
    Bound, Child, Counts, Event, Fate, Limit, Limits, Observer, Order, Outcome, Path, Refusal, Strategy, Visit,
    each_successor,
};
use crate::base::cost::Cost;
use crate::problem::{Packed, Problem, Space, State};
use crate::engine::rules::{Duplicates, GoalTest, Memory, Rules, Successors};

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
    /// The least depth or f that the bound has kept out.
    next_bound: Cost,
    counts: Counts,
    pub(super) effort: u64,
}

/// Why a turn ends the search.
#[derive(Clone, Copy)]
pub(super) enum End {
    Goal(NodeId),
    /// The cost of a path is too large to be exact.
    Overflow,
}

/// The effort between two looks at the memory, which cannot grow by much in so little.
const PATROL: u64 = 1024;

/// Each step is given the `strategy` and is inlined, so that the compiler can drop the tests on
/// whatever it knows of it.
impl<'p, W: Space> Search<'p, W> {
    /// Takes turns until the search ends.
    #[inline(always)]
    fn run(&mut self, strategy: Strategy, limits: Limits, observer: &mut impl Observer) -> Outcome {
        let root = self.enter(strategy, self.problem.start, Cost::ZERO, None);
        observer.started(self);
        if self.ends_search(strategy, root) {
            return self.found(root);
        }
        let mut next_patrol = 0;
        while let Some(node) = self.choose(strategy, observer) {
            if self.effort >= next_patrol || self.counts.expanded >= limits.expansions {
                if let Some(limit) = self.exceeded(limits) {
                    return Outcome::Stopped(limit);
                }
                next_patrol = self.effort + PATROL;
            }
            observer.popped(self, node);
            let flow = self.take_turn(strategy, node, observer);
            observer.turn_ended(self);
            match flow {
                Continue(()) => {}
                Break(End::Goal(goal)) => return self.found(goal),
                Break(End::Overflow) => return Outcome::Stopped(Limit::Cost),
            }
        }
        if self.next_bound.is_finite() { Outcome::Cutoff } else { Outcome::Exhausted }
    }

    /// Takes the next node out of the frontier.
    #[inline(always)]
    pub(super) fn choose(&mut self, strategy: Strategy, observer: &mut impl Observer) -> Option<NodeId> {
        loop {
            let id = self.frontier.pop(&self.tree, self.problem)?;
            let node = self.tree[id];
            if strategy.rules.duplicates.updates() && node.is_outdated() {
                continue;
            }
            self.waiting -= 1;
            if strategy.rules.duplicates == Duplicates::Closed && self.reached.get(node.state, &self.tree).is_some() {
                observer.event(Event::Skipped(self.visit(id)));
                continue;
            }
            return Some(id);
        }
    }

    /// Tests a node that has left the frontier, and expands it unless it is a goal.
    #[inline(always)]
    pub(super) fn take_turn(
        &mut self,
        strategy: Strategy,
        id: NodeId,
        observer: &mut impl Observer,
    ) -> ControlFlow<End> {
        let node = self.tree[id];
        self.counts.turns += 1;
        self.tree[id].mark_popped();
        if strategy.rules.duplicates == Duplicates::Closed {
            self.reached.set(id, &self.tree);
        }
        if self.problem.is_goal(node.state) {
            self.counts.expanded += u64::from(strategy.rules.count_goal);
            return Break(End::Goal(id));
        }
        self.counts.expanded += 1;
        if let Some(reason) = self.why_childless(strategy, id, node) {
            observer.event(reason);
            return Continue(());
        }
        let before = self.tree.len();
        let flow = self.expand(strategy, id, node, observer);
        self.frontier.settle(self.tree.len() - before);
        if let (Some(width), Continue(())) = (strategy.width, flow) {
            self.prune(width, observer);
        }
        self.counts.max_frontier = self.counts.max_frontier.max(self.waiting);
        flow
    }

    /// Offers each successor of a node to the frontier.
    #[inline(always)]
    fn expand(
        &mut self,
        strategy: Strategy,
        id: NodeId,
        node: Node<W::State>,
        observer: &mut impl Observer,
    ) -> ControlFlow<End> {
        let came_from = node
            .parent()
            .filter(|_| strategy.rules.duplicates == Duplicates::Parent)
            .map(|parent| self.tree[parent].state);
        let (problem, mut flow) = (self.problem, Continue(()));
        if self.reached.is_large() {
            problem.space.successors(node.state, |state, _| self.reached.anticipate(state));
        }
        each_successor(
            problem,
            strategy.rules.successors,
            node.state,
            #[inline(always)]
            |state, step| {
                if flow.is_continue() {
                    flow = self.offer(strategy, (id, node.g), (state, step), came_from == Some(state), observer);
                }
            },
        );
        flow
    }

    #[inline(always)]
    fn offer(
        &mut self,
        strategy: Strategy,
        (parent, g): (NodeId, Cost),
        (state, step): (W::State, Cost),
        goes_back: bool,
        observer: &mut impl Observer,
    ) -> ControlFlow<End> {
        self.effort += 1;
        let Some(g) = g.checked_add(step) else { return Break(End::Overflow) };
        let fate = if goes_back { Fate::Refused(Refusal::Parent) } else { self.judge(strategy, state, g) };
        observer.event(Event::Child(Child { visit: Visit::new(state, g), step, fate }));
        if matches!(fate, Fate::Refused(_)) {
            return Continue(());
        }
        let child = self.enter(strategy, state, g, Some(parent));
        if self.ends_search(strategy, child) { Break(End::Goal(child)) } else { Continue(()) }
    }

    /// Keeps the best nodes of a beam's next level.
    fn prune(&mut self, width: u32, observer: &mut impl Observer) {
        while let Some(node) = self.frontier.prune(width as usize, |id| self.tree[id].is_outdated(), self.waiting) {
            self.tree[node].mark_popped();
            self.waiting -= 1;
            observer.event(Event::Pruned(self.visit(node)));
        }
    }

    #[inline(always)]
    fn why_childless(&mut self, strategy: Strategy, id: NodeId, node: Node<W::State>) -> Option<Event> {
        let duplicates = strategy.rules.duplicates;
        if strategy.bound == Bound::Depth(node.depth()) {
            self.next_bound = Cost::whole(node.depth() + 1);
            return Some(Event::AtLimit);
        }
        if matches!(duplicates, Duplicates::Path | Duplicates::PathAtPop) {
            self.effort += self.branch.lead_to(id, &self.tree);
            if duplicates == Duplicates::PathAtPop && self.branch.contains(node.state) {
                return Some(Event::Cycle);
            }
            self.branch.push(id, &self.tree);
        }
        if strategy.order == Order::Stack && duplicates.memory() == Memory::Path {
            self.tree.forget_below(node.depth());
        }
        None
    }

    /// Whether a child may enter the frontier.
    #[inline(always)]
    fn judge(&mut self, strategy: Strategy, state: W::State, g: Cost) -> Fate {
        let (fate, rival) = self.check_duplicates(strategy.rules.duplicates, state, g);
        if let Fate::Refused(_) = fate {
            return fate;
        }
        self.counts.generated += 1;
        if let Bound::Threshold(threshold) = strategy.bound {
            let f = g + self.problem.h(state);
            if f > threshold {
                self.next_bound = self.next_bound.min(f);
                return Fate::Refused(Refusal::OverThreshold { threshold });
            }
        }
        if let Some(rival) = rival.filter(|_| strategy.rules.duplicates != Duplicates::KeepOutdated) {
            self.tree[rival].mark_outdated();
            self.waiting -= 1;
        }
        fate
    }

    /// The child's fate under the rule for duplicates, and the entry of the frontier that it beats.
    #[inline(always)]
    fn check_duplicates(&self, rule: Duplicates, state: W::State, g: Cost) -> (Fate, Option<NodeId>) {
        let refuse_if = |refused, why| (if refused { Fate::Refused(why) } else { Fate::Entered }, None);
        match rule {
            Duplicates::None | Duplicates::Parent | Duplicates::PathAtPop | Duplicates::Closed => (Fate::Entered, None),
            Duplicates::Path => refuse_if(self.branch.contains(state), Refusal::OnPath),
            Duplicates::Reached => refuse_if(self.reached.get(state, &self.tree).is_some(), Refusal::Reached),
            Duplicates::Replace | Duplicates::Reopen | Duplicates::KeepOutdated => {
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

    #[inline(always)]
    pub(super) fn enter(&mut self, strategy: Strategy, state: W::State, g: Cost, parent: Option<NodeId>) -> NodeId {
        let id = self.tree.add(state, g, parent);
        if strategy.rules.duplicates == Duplicates::Reached || strategy.rules.duplicates.updates() {
            self.reached.set(id, &self.tree);
        }
        self.frontier.push(id, None, &self.tree, self.problem, &mut self.effort);
        self.waiting += 1;
        id
    }

    /// Whether a node that has just been generated is a goal that counts already.
    #[inline(always)]
    fn ends_search(&self, strategy: Strategy, node: NodeId) -> bool {
        strategy.rules.goal_test == GoalTest::Generation && self.problem.is_goal(self.tree[node].state)
    }

    fn found(&self, goal: NodeId) -> Outcome {
        Outcome::Found(self.solution(goal))
    }

    pub(super) fn solution(&self, goal: NodeId) -> Path {
        Path { states: self.path(goal), cost: self.tree[goal].g }
    }

    pub(super) fn exceeded(&self, limits: Limits) -> Option<Limit> {
        let frontier = self.waiting * self.frontier.bytes_per_entry();
        let bytes = self.tree.bytes() + frontier + self.reached.bytes() + self.branch.bytes();
        limits
            .exceeded(self.counts.expanded, self.effort, bytes)
            .or((self.tree.len() > MAX_NODES).then_some(Limit::Memory))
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

            next_bound: Cost::INFINITE,
            counts: Counts { generated: 1, max_frontier: 1, ..Counts::default() },
            effort: 0,
        }
    }

    /// The tightest bound that would have let the search go further.
    pub(super) fn next_bound(&self) -> Option<Bound> {
        self.next_bound.finite().map(|next| match self.strategy.bound {
            Bound::Depth(depth) => Bound::Depth(depth + 1),
            _ => Bound::Threshold(next),
        })
    }

    /// Takes turns until the search ends, in the same loop compiled twice: once for IDA* as it is
    /// run on puzzles, whose turns are so short that testing the rules would double them.
    pub fn finish(&mut self, limits: Limits, observer: &mut impl Observer) -> Outcome {
        let threshold = self.strategy.bound.value();
        let rules = Rules {
            successors: Successors::Declared,
            goal_test: GoalTest::Pop,
            duplicates: Duplicates::Parent,
            ..self.strategy.rules
        };
        let usual = Strategy { order: Order::Stack, bound: Bound::Threshold(threshold), width: None, rules };
        if self.strategy == usual {
            self.run(usual, limits, observer)
        } else {
            self.run(self.strategy, limits, observer)
        }
    }

    /// Forgets all but the counts, and loosens the bound just enough to go further.
    pub(super) fn next_round(&mut self) {
        let strategy = Strategy { bound: self.next_bound().unwrap_or(Bound::None), ..self.strategy };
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
        self.frontier.first(count, &self.tree, self.problem)
    }

    /// The g that the search remembers for `state`.
    pub fn known_g(&self, state: State) -> Option<Cost> {
        self.reached.get(Packed::pack(state), &self.tree).map(|id| self.tree[id].g)
    }
}
