//! Recursive best-first search, with a stack in place of the recursion.
//!
//! It follows the child of least f for as long as that is no worse than the best alternative higher
//! up. When it turns back, the node that it leaves keeps the f of its best child.

use rustc_hash::FxHashSet;

use super::frontier::tie;
use super::{
    Account, Bearing, Child, Counts, Entry, Event, Fate, Limit, Limits, Observer, Outcome, Path, Refusal, Visit,
};
use crate::base::cost::Cost;
use crate::problem::{Packed, Problem, Space};
use crate::engine::rules::{Duplicates, GoalTest, Rules, Ties};

#[derive(Clone, Copy)]
struct Node<S> {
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
    nodes: Vec<Node<W::State>>,
    frames: Vec<Frame>,
    on_path: FxHashSet<W::State>,
    successors: Vec<(W::State, Cost)>,
    counts: Counts,
    effort: u64,
}

pub fn run<W: Space>(
    problem: &Problem<W>,
    rules: Rules,
    limits: Limits,
    observer: &mut impl Observer,
) -> (Outcome, Counts) {
    let root = Node { state: problem.start, g: Cost::ZERO, f: problem.h(problem.start), tie: 0 };
    let counts = Counts { generated: 1, max_frontier: 1, ..Counts::default() };
    let mut search = Rbfs {
        problem,
        rules,
        nodes: vec![root],
        frames: Vec::new(),
        on_path: FxHashSet::default(),
        successors: Vec::new(),
        counts,
        effort: 0,
    };
    (search.run(limits, observer), search.counts)
}

impl<W: Space> Rbfs<'_, W> {
    fn run(&mut self, limits: Limits, observer: &mut impl Observer) -> Outcome {
        observer.told(None, false, &|most| self.account(most, false));
        if self.rules.goal_test == GoalTest::Generation && self.problem.is_goal(self.problem.start) {
            return self.found(Some(0));
        }
        let mut next = Some((0, Cost::INFINITE));
        while let Some((index, limit)) = next {
            let bytes = size_of_val(self.nodes.as_slice()) + 4 * size_of_val(self.frames.as_slice());
            if let Some(limit) = limits.exceeded(self.counts.expanded, self.effort, bytes) {
                return Outcome::Stopped(limit);
            }
            let node = self.nodes[index];
            self.frames.push(Frame { node: index, limit, children: self.nodes.len(), is_repeat: false });
            let is_goal = self.problem.is_goal(node.state);
            let is_counted = !is_goal || self.rules.count_goal;
            self.counts.turns += 1;
            self.counts.expanded += u64::from(is_counted);
            let outcome = if is_goal { Some(self.found(None)) } else { self.expand(node, observer) };
            self.counts.max_frontier = self.counts.max_frontier.max(self.nodes.len() - self.frames.len());
            observer.told(Some(node.state.unpack()), is_counted, &|most| Account {
                is_goal,
                ..self.account(most, outcome.is_none())
            });
            if let Some(outcome) = outcome {
                return outcome;
            }
            next = self.choose();
        }
        Outcome::Exhausted
    }

    /// The best child that is within its parent's limit, after turning back as far as it takes.
    fn choose(&mut self) -> Option<(usize, Cost)> {
        while let Some(&Frame { node, limit, children, is_repeat }) = self.frames.last() {
            let best = (children..self.nodes.len()).min_by_key(|&child| (self.nodes[child].f, self.nodes[child].tie));
            let least = best.map_or(Cost::INFINITE, |best| self.nodes[best].f);
            self.effort += (self.nodes.len() - children) as u64;
            if let Some(best) = best.filter(|_| is_within(least, limit)) {
                let others =
                    (children..self.nodes.len()).filter(|&child| child != best).map(|child| self.nodes[child].f);
                return Some((best, others.fold(limit, Cost::min)));
            }
            self.nodes[node].f = least;
            self.nodes.truncate(children);
            self.frames.pop();
            if self.checks_path() && !is_repeat {
                self.on_path.remove(&self.nodes[node].state);
            }
        }
        None
    }

    /// Some outcome if the search ends here.
    fn expand(&mut self, parent: Node<W::State>, observer: &mut impl Observer) -> Option<Outcome> {
        if self.checks_path() && !self.on_path.insert(parent.state) {
            self.frames.last_mut()?.is_repeat = true;
            observer.event(Event::Cycle);
            return None;
        }
        self.successors.clear();
        super::each_successor(self.problem, self.rules.successors, parent.state, |next, step| {
            self.successors.push((next, step))
        });
        let grandparent = self.frames.iter().rev().nth(1).map(|frame| self.nodes[frame.node].state);
        for index in 0..self.successors.len() {
            let (state, step) = self.successors[index];
            let Some(g) = parent.g.checked_add(step) else { return Some(Outcome::Stopped(Limit::Cost)) };
            let fate = match self.rules.duplicates {
                Duplicates::Parent if grandparent == Some(state) => Fate::Refused(Refusal::Parent),
                Duplicates::Path if self.on_path.contains(&state) => Fate::Refused(Refusal::OnPath),
                _ => Fate::Entered,
            };
            observer.event(Event::Child(Child { visit: Visit::new(state, g), step, fate }));
            if fate == Fate::Entered {
                // Siblings' paths differ only in their last state.
                let (h, ties) = (
                    self.problem.h(state),
                    if self.rules.ties == Ties::Path { Ties::Alphabetical } else { self.rules.ties },
                );
                self.nodes.push(Node {
                    state,
                    g,
                    f: parent.f.max(g + h),
                    tie: tie(ties, state.unpack(), g, || h, index as u32),
                });
                self.counts.generated += 1;
                if self.rules.goal_test == GoalTest::Generation && self.problem.is_goal(state) {
                    return Some(self.found(Some(self.nodes.len() - 1)));
                }
            }
        }
        None
    }

    fn checks_path(&self) -> bool {
        matches!(self.rules.duplicates, Duplicates::Path | Duplicates::PathAtPop)
    }

    /// The path of the frames, and then to `last` if it has none.
    fn found(&self, last: Option<usize>) -> Outcome {
        let nodes: Vec<_> =
            self.frames.iter().map(|frame| frame.node).chain(last).map(|index| self.nodes[index]).collect();
        Outcome::Found(Path {
            states: nodes.iter().map(|node| node.state.unpack()).collect(),
            cost: nodes.last().map_or(Cost::ZERO, |node| node.g),
        })
    }

    fn entry(&self, index: usize) -> Entry {
        let Node { state, g, f, .. } = self.nodes[index];
        Entry {
            state: state.unpack(),
            g,
            priority: f,
            new: self.frames.last().is_none_or(|frame| index >= frame.children),
        }
    }

    /// How things stand once the last node is expanded, and what `choose` is about to back up if it `goes_on`.
    fn account(&self, most: usize, goes_on: bool) -> Account {
        let (mut waiting, mut backed_up) = (Vec::new(), Vec::new());
        let (mut end, mut followed, mut returned) = (self.nodes.len(), None, goes_on.then_some(Cost::INFINITE));
        for frame in self.frames.iter().rev() {
            let mut children: Vec<_> = (frame.children..end).filter(|&child| Some(child) != followed).collect();
            children.sort_by_key(|&child| (self.nodes[child].f, self.nodes[child].tie));
            let least =
                returned.map(|returned| children.first().map_or(returned, |&best| returned.min(self.nodes[best].f)));
            returned = least.filter(|&least| !is_within(least, frame.limit));
            backed_up.extend(returned.map(|priority| Entry { priority, ..self.entry(frame.node) }));
            waiting.extend(children);
            (end, followed) = (frame.children, Some(frame.node));
        }
        waiting.extend(self.frames.is_empty().then_some(0));
        let count = backed_up.len();
        backed_up.truncate(most);
        Account {
            popped: self.frames.last().map(|frame| self.entry(frame.node)),
            path: self.frames.iter().map(|frame| self.nodes[frame.node].state.unpack()).collect(),
            is_goal: false,
            lists: [
                (waiting.iter().take(most).map(|&index| self.entry(index)).collect(), waiting.len()),
                (backed_up, count),
            ],
            bearing: Bearing::Limit(self.frames.last().map_or(Cost::INFINITE, |frame| frame.limit)),
        }
    }
}

/// An f of ∞ marks a dead end, which no limit lets in.
fn is_within(f: Cost, limit: Cost) -> bool {
    f <= limit && f.is_finite()
}
