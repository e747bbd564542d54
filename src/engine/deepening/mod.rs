//! One round of IDS or IDA*: a depth-first search that keeps only its path and its stack.
//!
//! It takes the same turns as the recipe would under the same bound, with no tree and no table.

mod shared;

use rustc_hash::FxHashSet;

pub use self::shared::SLICE;
use super::event::is_watching;
use super::limits::MEMORY_CHECK_INTERVAL;
use super::rules::{Duplicates, GoalTest, Memory, Rules};
use super::{
    Admission, Bound, Counts, Entry, Event, Limit, Limits, Notice, Outcome, Path, Refusal, Snapshot,
};
use super::{Strategy, successors};
use crate::base::cost::Cost;
use crate::engine::plan::Plan;
use crate::problem::{Listed, Packed, Problem, Space, State};

#[derive(Clone, Copy)]
struct PathNode<S> {
    state: S,
    g: Cost,
    h: Cost,
    depth: u32,
}

pub struct RoundSearch<'p, W: Space, P = Strategy> {
    problem: &'p Problem<W>,
    plan: P,
    stack: Vec<PathNode<W::State>>,
    popped: Option<PathNode<W::State>>,
    /// The popped node's ancestors; and itself, once it is being expanded.
    path: Vec<W::State>,
    /// The same states, where the rules look for a state on its path.
    on_path: FxHashSet<W::State>,
    /// The least depth or f that the bound has kept out.
    pub least_kept_out: Cost,
    pub counts: Counts,
    pub effort: u64,
}

/// Whether this loop follows `rules`. The recipe's takes the others.
pub fn follows(rules: Rules) -> bool {
    rules.duplicates.memory() == Memory::Path && rules.goal_test == GoalTest::Pop
}

impl<'p, W: Space, P: Plan> RoundSearch<'p, W, P> {
    /// `counts` and `effort` are those of the earlier rounds.
    pub fn new(problem: &'p Problem<W>, plan: P, counts: Counts, effort: u64) -> Self {
        Self {
            problem,
            plan,
            stack: vec![PathNode {
                state: problem.start,
                g: Cost::ZERO,
                h: problem.h(problem.start),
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

    #[inline(never)]
    pub fn run<O: FnMut(Notice)>(&mut self, limits: Limits, observer: &mut O) -> Outcome {
        observer(Notice::TurnEnded(self));
        let mut next_memory_check = 0;
        while let Some(node) = self.stack.pop() {
            if self.effort >= next_memory_check || self.counts.expanded >= limits.expansions {
                let bytes = size_of_val(&self.stack[..]) + 6 * size_of_val(&self.path[..]);
                if let Some(limit) = limits.exceeded(self.counts.expanded, self.effort, bytes) {
                    self.stack.push(node);
                    return Outcome::Stopped(limit);
                }
                next_memory_check = self.effort + MEMORY_CHECK_INTERVAL;
            }
            self.back_up_to(node);
            if is_watching::<O>() {
                self.popped = Some(node);
            }
            let is_goal = self.problem.is_goal(node.state);
            self.counts.turns += 1;
            self.counts.expanded += u64::from(!is_goal || self.plan.strategy().rules.count_goal);
            let goes_on = !is_goal && self.expand(node, observer);
            observer(Notice::TurnEnded(self));
            if !goes_on {
                return if is_goal {
                    Outcome::Found(Path {
                        states: self.path_to(node),
                        cost: node.g,
                    })
                } else {
                    Outcome::Stopped(Limit::Cost)
                };
            }
        }
        self.nothing_left()
    }

    fn nothing_left(&self) -> Outcome {
        if self.least_kept_out.is_finite() {
            Outcome::Cutoff
        } else {
            Outcome::Exhausted
        }
    }

    fn checks_path(&self) -> bool {
        matches!(
            self.plan.strategy().rules.duplicates,
            Duplicates::Path | Duplicates::PathAtPop
        )
    }

    /// Leaves on the path only the ancestors of `node`.
    #[inline(always)]
    fn back_up_to(&mut self, node: PathNode<W::State>) {
        if self.checks_path() {
            for state in &self.path[node.depth as usize..] {
                self.on_path.remove(state);
            }
        }
        self.path.truncate(node.depth as usize);
    }

    /// Pushes the children of `node`. False if the cost of one is too large to be exact.
    #[inline(always)]
    fn expand<O: FnMut(Notice)>(&mut self, node: PathNode<W::State>, observer: &mut O) -> bool {
        let Strategy { bound, rules, .. } = self.plan.strategy();
        if bound == Bound::Depth(node.depth) {
            self.least_kept_out = Cost::whole(node.depth + 1);
            observer(Notice::Event(Event::AtLimit));
            return true;
        }
        if self.checks_path() && !self.on_path.insert(node.state) {
            observer(Notice::Event(Event::Cycle));
            return true;
        }
        let threshold = if let Bound::Threshold(threshold) = bound {
            threshold
        } else {
            Cost::INFINITE
        };
        let parent = if rules.duplicates == Duplicates::Parent {
            self.path.last().copied()
        } else {
            None
        };
        let on_path = (rules.duplicates == Duplicates::Path).then_some(&self.on_path);
        let admit = |state, f| {
            if on_path.is_some_and(|path| path.contains(&state)) {
                Admission::Refused(Refusal::OnPath)
            } else if f > threshold {
                Admission::Refused(Refusal::OverThreshold { threshold })
            } else {
                Admission::Entered
            }
        };
        let (problem, first, stack) = (self.problem, self.stack.len(), &mut self.stack);
        if is_watching::<O>() {
            let mut list = Vec::new();
            successors::fill(&mut list, problem, rules.successors, node.state);
            for (state, step) in list {
                let g = node.g + step;
                let admission = if parent == Some(state) {
                    Admission::Refused(Refusal::Parent)
                } else {
                    admit(state, g + problem.h(state))
                };
                observer(Notice::child(state, g, step, admission));
            }
        }
        let (mut seen, mut repeats, mut least, mut dearest) =
            (0, 0, self.least_kept_out, Cost::ZERO);
        let listed = successors::each_with_h(
            problem,
            rules.successors,
            (node.state, node.h, parent),
            #[inline(always)]
            |state, step, h| {
                let g = node.g + step;
                (seen, dearest) = (seen + 1, dearest.max(g));
                match admit(state, g + h) {
                    Admission::Entered => stack.push(PathNode {
                        state,
                        g,
                        h,
                        depth: node.depth + 1,
                    }),
                    Admission::Refused(Refusal::OverThreshold { .. }) => least = least.min(g + h),
                    _ => repeats += 1,
                }
            },
        );
        // The first child must end on top.
        if listed == Listed::InOrder {
            stack[first..].reverse();
        }
        self.path.push(node.state);
        self.least_kept_out = least;
        self.effort += seen;
        self.counts.generated += seen - repeats;
        self.counts.max_frontier = self.counts.max_frontier.max(self.stack.len());
        dearest.is_finite()
    }

    #[inline(always)]
    fn path_to(&self, node: PathNode<W::State>) -> Vec<State> {
        self.path[..node.depth as usize]
            .iter()
            .copied()
            .chain([node.state])
            .map(Packed::unpack)
            .collect()
    }

    fn entry(&self, PathNode { state, g, h, depth }: PathNode<W::State>) -> Entry {
        let new = self.popped.is_none_or(|popped| depth > popped.depth);
        Entry {
            state: state.unpack(),
            g,
            priority: g + h,
            new,
        }
    }
}

impl<W: Space, P: Plan> Snapshot for RoundSearch<'_, W, P> {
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

    fn frontier_paths(&self, most: usize) -> Vec<Vec<State>> {
        self.stack
            .iter()
            .rev()
            .take(most)
            .map(|&node| self.path_to(node))
            .collect()
    }

    fn bound(&self) -> Bound {
        self.plan.strategy().bound
    }
}
