//! One round of IDS or IDA*: a depth-first search that keeps only its path and its stack.
//!
//! It takes the same turns as the recipe would under the same bound, with no tree and no table.

use rustc_hash::FxHashSet;

use super::limits::PATROL;
use super::rules::{Duplicates, GoalTest, Successors};
use super::{
    Admission, Bound, Counts, Entry, Event, Limit, Limits, Notice, Outcome, Path, Refusal, Snapshot,
};
use super::{Strategy, successors};
use crate::base::cost::Cost;
use crate::problem::{Packed, Problem, Space, State};

#[derive(Clone, Copy)]
struct Node<S> {
    state: S,
    g: Cost,
    depth: u32,
}

pub struct Round<'p, W: Space> {
    problem: &'p Problem<W>,
    strategy: Strategy,
    stack: Vec<Node<W::State>>,
    popped: Option<Node<W::State>>,
    /// The popped node's ancestors; and itself, once it is being expanded.
    path: Vec<W::State>,
    /// The same states, where the rules look for a state on its path.
    on_path: FxHashSet<W::State>,
    /// The least depth or f that the bound has kept out.
    pub least_kept_out: Cost,
    pub counts: Counts,
    pub effort: u64,
}

impl<'p, W: Space> Round<'p, W> {
    /// `counts` and `effort` are those of the earlier rounds.
    pub fn new(problem: &'p Problem<W>, strategy: Strategy, counts: Counts, effort: u64) -> Self {
        Self {
            problem,
            strategy,
            stack: vec![Node {
                state: problem.start,
                g: Cost::ZERO,
                depth: 0,
            }],
            popped: None,
            path: Vec::new(),
            on_path: FxHashSet::default(),
            least_kept_out: Cost::INFINITE,
            counts,
            effort,
        }
    }

    pub fn run(&mut self, limits: Limits, observer: &mut impl FnMut(Notice)) -> Outcome {
        observer(Notice::TurnEnded(self));
        if self.is_early_goal(self.problem.start) {
            return self.found(self.stack[0]);
        }
        let mut next_patrol = 0;
        while let Some(node) = self.stack.pop() {
            if self.effort >= next_patrol || self.counts.expanded >= limits.expansions {
                let bytes = size_of_val(&self.stack[..]) + 6 * size_of_val(&self.path[..]);
                if let Some(limit) = limits.exceeded(self.counts.expanded, self.effort, bytes) {
                    return Outcome::Stopped(limit);
                }
                next_patrol = self.effort + PATROL;
            }
            self.back_up_to(node);
            let is_goal = self.problem.is_goal(node.state);
            self.counts.turns += 1;
            self.counts.expanded += u64::from(!is_goal || self.strategy.rules.count_goal);
            let outcome = if is_goal {
                Some(self.found(node))
            } else {
                self.expand(node, observer)
            };
            observer(Notice::TurnEnded(self));
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        if self.least_kept_out.is_finite() {
            Outcome::Cutoff
        } else {
            Outcome::Exhausted
        }
    }

    fn checks_path(&self) -> bool {
        matches!(
            self.strategy.rules.duplicates,
            Duplicates::Path | Duplicates::PathAtPop
        )
    }

    /// Leaves on the path only the ancestors of `node`.
    #[inline(always)]
    fn back_up_to(&mut self, node: Node<W::State>) {
        if self.checks_path() {
            for state in &self.path[node.depth as usize..] {
                self.on_path.remove(state);
            }
        }
        self.path.truncate(node.depth as usize);
        self.popped = Some(node);
    }

    /// Some outcome if the search ends here.
    #[inline(always)]
    fn expand(
        &mut self,
        node: Node<W::State>,
        observer: &mut impl FnMut(Notice),
    ) -> Option<Outcome> {
        if self.strategy.bound == Bound::Depth(node.depth) {
            self.least_kept_out = Cost::whole(node.depth + 1);
            observer(Notice::Event(Event::AtLimit));
            return None;
        }
        if self.checks_path() && !self.on_path.insert(node.state) {
            observer(Notice::Event(Event::Cycle));
            return None;
        }
        let (problem, rules, first) = (self.problem, self.strategy.rules, self.stack.len());
        let parent = self.path.last().copied();
        self.path.push(node.state);
        let mut outcome = None;
        let mut offer = |state, step| {
            if outcome.is_none() {
                outcome = self.offer(node, parent, (state, step), observer);
            }
        };
        if rules.successors == Successors::Declared {
            problem.space.successors(node.state, offer);
        } else {
            let mut sorted = Vec::new();
            successors::fill(&mut sorted, problem, rules.successors, node.state);
            sorted
                .into_iter()
                .for_each(|(state, step)| offer(state, step));
        }
        // The first child must end on top.
        self.stack[first..].reverse();
        self.counts.max_frontier = self.counts.max_frontier.max(self.stack.len());
        outcome
    }

    #[inline(always)]
    fn offer(
        &mut self,
        node: Node<W::State>,
        parent: Option<W::State>,
        (state, step): (W::State, Cost),
        observer: &mut impl FnMut(Notice),
    ) -> Option<Outcome> {
        self.effort += 1;
        let Some(g) = node.g.checked_add(step) else {
            return Some(Outcome::Stopped(Limit::Cost));
        };
        let admission = match self.strategy.rules.duplicates {
            Duplicates::Parent if parent == Some(state) => Admission::Refused(Refusal::Parent),
            Duplicates::Path if self.on_path.contains(&state) => {
                Admission::Refused(Refusal::OnPath)
            }
            _ => self.within_bound(state, g),
        };
        observer(Notice::child(state, g, step, admission));
        if !admission.enters() {
            return None;
        }
        let child = Node {
            state,
            g,
            depth: node.depth + 1,
        };
        self.stack.push(child);
        self.is_early_goal(state).then(|| self.found(child))
    }

    #[inline(always)]
    fn within_bound(&mut self, state: W::State, g: Cost) -> Admission {
        self.counts.generated += 1;
        if let Bound::Threshold(threshold) = self.strategy.bound {
            let f = g + self.problem.h(state);
            if f > threshold {
                self.least_kept_out = self.least_kept_out.min(f);
                return Admission::Refused(Refusal::OverThreshold { threshold });
            }
        }
        Admission::Entered
    }

    fn is_early_goal(&self, state: W::State) -> bool {
        self.strategy.rules.goal_test == GoalTest::Generation && self.problem.is_goal(state)
    }

    fn path_to(&self, node: Node<W::State>) -> Vec<State> {
        self.path[..node.depth as usize]
            .iter()
            .chain([&node.state])
            .map(|state| state.unpack())
            .collect()
    }

    #[cold]
    fn found(&self, goal: Node<W::State>) -> Outcome {
        Outcome::Found(Path {
            states: self.path_to(goal),
            cost: goal.g,
        })
    }

    fn entry(&self, Node { state, g, depth }: Node<W::State>) -> Entry {
        let new = self.popped.is_none_or(|popped| depth > popped.depth);
        Entry {
            state: state.unpack(),
            g,
            priority: g + self.problem.h(state),
            new,
        }
    }
}

impl<W: Space> Snapshot for Round<'_, W> {
    fn popped(&self) -> Option<Entry> {
        self.popped.map(|node| self.entry(node))
    }

    fn is_goal(&self) -> bool {
        self.popped
            .is_some_and(|node| self.problem.is_goal(node.state))
    }

    fn path(&self) -> Vec<State> {
        self.popped
            .map(|node| self.path_to(node))
            .unwrap_or_default()
    }

    fn frontier_len(&self) -> usize {
        self.stack.len()
    }

    fn frontier(&self, most: usize) -> Vec<Entry> {
        self.stack
            .iter()
            .rev()
            .take(most)
            .map(|&node| self.entry(node))
            .collect()
    }

    fn bound(&self) -> Bound {
        self.strategy.bound
    }
}
