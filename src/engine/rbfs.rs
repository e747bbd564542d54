//! Recursive best-first search, with a stack in place of the recursion.
//!
//! It follows the child of least f for as long as that is no worse than the best alternative higher
//! up. When it turns back, the node that it leaves keeps the f of its best child.

use rustc_hash::FxHashSet;

use super::recipe::tie;
use super::{
    Admission, Counts, Entry, Event, Limit, Limits, Notice, Outcome, Path, Refusal, Snapshot,
    StopTest, Visit, successors,
};
use crate::base::cost::Cost;
use crate::engine::rules::{Duplicates, GoalTest, Rules, Ties};
use crate::problem::{Packed, Problem, Space, State};

/// With its place in `on_path`, a frame takes about so many times its own size.
const FRAME_OVERHEAD: usize = 4;

#[derive(Clone, Copy)]
struct RbfsNode<S> {
    state: S,
    g: Cost,
    f: Cost,
    tie: u128,
}

/// A node of the path, by its index, with its f-limit and the index of its first child.
#[derive(Clone, Copy)]
struct Frame {
    node: usize,
    limit: Cost,
    children: usize,
    /// Its state is higher up the path too.
    is_repeat: bool,
}

struct Rbfs<'p, W: Space> {
    problem: &'p Problem<W>,
    rules: Rules,
    /// The root, and then the children of each frame.
    nodes: Vec<RbfsNode<W::State>>,
    frames: Vec<Frame>,
    on_path: FxHashSet<W::State>,
    successors: Vec<(W::State, Cost)>,
    counts: Counts,
    has_ended: bool,
    effort: u64,
}

pub fn run<W: Space>(
    problem: &Problem<W>,
    rules: Rules,
    limits: Limits,
    observer: &mut impl FnMut(Notice),
) -> (Outcome, Counts) {
    let root = RbfsNode {
        state: problem.start,
        g: Cost::ZERO,
        f: problem.h(problem.start),
        tie: 0,
    };
    let mut search = Rbfs {
        problem,
        rules,
        nodes: vec![root],
        frames: Vec::new(),
        on_path: FxHashSet::default(),
        successors: Vec::new(),
        counts: Counts::AT_START,
        has_ended: false,
        effort: 0,
    };
    (search.run(limits, observer), search.counts)
}

impl<W: Space> Rbfs<'_, W> {
    fn run(&mut self, limits: Limits, observer: &mut impl FnMut(Notice)) -> Outcome {
        observer(Notice::TurnEnded(self));
        if self.rules.goal_test == GoalTest::Generation && self.problem.is_goal(self.problem.start)
        {
            return self.found(Some(0));
        }
        let mut next = Some((0, Cost::INFINITE));
        while let Some((index, limit)) = next {
            let bytes =
                size_of_val(&self.nodes[..]) + FRAME_OVERHEAD * size_of_val(&self.frames[..]);
            if let Some(limit) = limits.exceeded(self.counts.expanded, self.effort, bytes) {
                return Outcome::Stopped(limit);
            }
            let node = self.nodes[index];
            self.frames.push(Frame {
                node: index,
                limit,
                children: self.nodes.len(),
                is_repeat: false,
            });
            let is_goal = self.problem.is_goal(node.state);
            let is_counted = !is_goal || self.rules.count_goal;
            self.counts.turns += 1;
            self.counts.expanded += u64::from(is_counted);
            let outcome = if is_goal {
                Some(self.found(None))
            } else {
                self.expand(node, observer)
            };
            self.counts.max_frontier = self.counts.max_frontier.max(self.frontier_len());
            self.has_ended = outcome.is_some();
            observer(Notice::TurnEnded(self));
            if let Some(outcome) = outcome {
                return outcome;
            }
            next = self.choose();
        }
        Outcome::Exhausted
    }

    /// The best child that is within its parent's limit, after turning back as far as it takes.
    fn choose(&mut self) -> Option<(usize, Cost)> {
        while let Some(&frame) = self.frames.last() {
            let children = frame.children..self.nodes.len();
            let best = children.clone().min_by_key(|&child| self.rank(child));
            let least = best.map_or(Cost::INFINITE, |best| self.nodes[best].f);
            self.effort += children.len() as u64;
            if let Some(best) = best
                && is_within(least, frame.limit)
            {
                let others = children.filter(|&child| child != best);
                let values = others.map(|child| self.nodes[child].f);
                return Some((best, values.fold(frame.limit, Cost::min)));
            }
            self.nodes[frame.node].f = least;
            self.nodes.truncate(frame.children);
            self.frames.pop();
            if self.checks_path() && !frame.is_repeat {
                self.on_path.remove(&self.nodes[frame.node].state);
            }
        }
        None
    }

    /// Some outcome if the search ends here.
    fn expand(
        &mut self,
        parent: RbfsNode<W::State>,
        observer: &mut impl FnMut(Notice),
    ) -> Option<Outcome> {
        if self.checks_path() && !self.on_path.insert(parent.state) {
            self.frames.last_mut()?.is_repeat = true;
            observer(Notice::Event(Event::Cycle));
            return None;
        }
        let order = self.rules.successors;
        successors::fill(&mut self.successors, self.problem, order, parent.state);
        for index in 0..self.successors.len() {
            let (state, step) = self.successors[index];
            let Some(g) = parent.g.checked_add(step) else {
                return Some(Outcome::Stopped(Limit::Cost));
            };
            let admission = self.admission(state);
            observer(Notice::child(state, g, step, admission));
            if admission == Admission::Entered {
                self.add_child(state, g, parent.f, index as u32);
                if self.rules.goal_test == GoalTest::Generation && self.problem.is_goal(state) {
                    return Some(self.found(Some(self.nodes.len() - 1)));
                }
            }
        }
        None
    }

    /// Whether a child of the last frame may enter.
    fn admission(&self, state: W::State) -> Admission {
        let is_its = |frame: &Frame| self.nodes[frame.node].state == state;
        match self.rules.duplicates {
            Duplicates::Parent if self.frames.iter().nth_back(1).is_some_and(is_its) => {
                Admission::Refused(Refusal::Parent)
            }
            Duplicates::Path if self.on_path.contains(&state) => {
                Admission::Refused(Refusal::OnPath)
            }
            _ => Admission::Entered,
        }
    }

    fn add_child(&mut self, state: W::State, g: Cost, parent_f: Cost, arrival: u32) {
        // Siblings' paths differ only in their last state.
        let ties = match self.rules.ties {
            Ties::Path => Ties::Alphabetical,
            ties => ties,
        };
        let h = self.problem.h(state);
        let (f, tie) = (
            parent_f.max(g + h),
            tie(ties, state.unpack(), g, || h, arrival),
        );
        self.nodes.push(RbfsNode { state, g, f, tie });
        self.counts.generated += 1;
    }

    /// Of two siblings, the one of lesser rank is followed first.
    fn rank(&self, node: usize) -> (Cost, u128) {
        (self.nodes[node].f, self.nodes[node].tie)
    }

    fn checks_path(&self) -> bool {
        matches!(
            self.rules.duplicates,
            Duplicates::Path | Duplicates::PathAtPop
        )
    }

    /// The path of the frames, and then to `last` if it has none.
    fn found(&self, last: Option<usize>) -> Outcome {
        let indices = self.frames.iter().map(|frame| frame.node).chain(last);
        let nodes = Vec::from_iter(indices.map(|index| self.nodes[index]));
        Outcome::Found(Path {
            states: nodes.iter().map(|node| node.state.unpack()).collect(),
            cost: nodes.last().map_or(Cost::ZERO, |node| node.g),
        })
    }

    fn entry(&self, index: usize) -> Entry {
        let RbfsNode { state, g, f, .. } = self.nodes[index];
        let first_new = self.frames.last().map_or(0, |frame| frame.children);
        Entry {
            new: index >= first_new,
            ..Visit::new(state, g).ranked(f)
        }
    }

    /// The nodes that wait, and the values that `choose` is about to back up.
    fn look_ahead(&self) -> (Vec<usize>, Vec<Entry>) {
        let (mut waiting, mut backed_up) = (Vec::new(), Vec::new());
        let (mut end, mut followed) = (self.nodes.len(), None);
        let mut returned = (!self.has_ended).then_some(Cost::INFINITE);
        for frame in self.frames.iter().rev() {
            let mut children: Vec<_> = (frame.children..end)
                .filter(|&child| Some(child) != followed)
                .collect();
            children.sort_by_key(|&child| self.rank(child));
            let best = children.first().map(|&best| self.nodes[best].f);
            let least = returned.map(|returned| returned.min(best.unwrap_or(Cost::INFINITE)));
            returned = least.filter(|&least| !is_within(least, frame.limit));
            backed_up.extend(returned.map(|priority| Entry {
                priority,
                ..self.entry(frame.node)
            }));
            waiting.extend(children);
            (end, followed) = (frame.children, Some(frame.node));
        }
        waiting.extend(self.frames.is_empty().then_some(0));
        (waiting, backed_up)
    }
}

impl<W: Space> Snapshot for Rbfs<'_, W> {
    fn popped(&self) -> Option<Entry> {
        self.frames.last().map(|frame| self.entry(frame.node))
    }

    fn is_goal(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| self.problem.is_goal(self.nodes[frame.node].state))
    }

    fn path(&self) -> Vec<State> {
        self.frames
            .iter()
            .map(|frame| self.nodes[frame.node].state.unpack())
            .collect()
    }

    fn frontier_len(&self) -> usize {
        self.nodes.len() - self.frames.len()
    }

    fn frontier(&self, most: usize) -> Vec<Entry> {
        let (waiting, _) = self.look_ahead();
        Vec::from_iter(waiting.iter().take(most).map(|&index| self.entry(index)))
    }

    fn own(&self, most: usize) -> Option<(StopTest, Vec<Entry>, usize)> {
        let limit = self.frames.last().map_or(Cost::INFINITE, |last| last.limit);
        let (_, backed_up) = self.look_ahead();
        let first = backed_up.iter().take(most).copied().collect();
        Some((StopTest::Limit(limit), first, backed_up.len()))
    }
}

/// An f of ∞ marks a dead end, which no limit lets in.
fn is_within(f: Cost, limit: Cost) -> bool {
    f <= limit && f.is_finite()
}
