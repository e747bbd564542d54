//! A search between two turns, as plain data from which it can resume.
//!
//! A position need not be one that the search could have reached: it may be a student's.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::recipe::{NodeId, Search};
use super::rules::{Duplicates, GoalTest, Memory, Ties};
use super::{Admission, Child, Event, Order, Outcome, Path, Strategy, Visit};
use crate::base::cost::Cost;
use crate::problem::{Problem, State, World};

/// A node of the frontier.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiting {
    pub visit: Visit,
    /// What it was given when it entered, rightly or not. Zero in a queue or a stack.
    pub priority: Cost,
    /// From the root to its parent.
    pub ancestors: Arc<[State]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Oldest first, so that a stack's top is last.
    pub frontier: Vec<Waiting>,
    /// Both lists are kept whatever the rules remember, oldest first.
    pub reached: Vec<Visit>,
    pub expanded: Vec<Visit>,
    /// The entries that left the frontier without a turn of their own.
    pub outdated: Vec<Visit>,
    /// Set once a goal is found.
    pub found: Option<Path>,
}

/// One turn, and the position after it.
#[derive(Clone, Debug)]
pub struct Step {
    pub popped: Waiting,
    pub children: Vec<Child>,
    pub after: Position,
}

impl Waiting {
    pub fn new(
        problem: &Problem,
        strategy: Strategy,
        visit: Visit,
        ancestors: Arc<[State]>,
    ) -> Self {
        let priority = match strategy.order {
            Order::Heap(priority) => priority.of(visit.g, problem.h(visit.state)),
            Order::Queue | Order::Stack => Cost::ZERO,
        };
        Self {
            visit,
            priority,
            ancestors,
        }
    }

    pub fn path(&self) -> Vec<State> {
        [&self.ancestors[..], &[self.visit.state]].concat()
    }
}

impl Position {
    /// Turn 0.
    pub fn start(problem: &Problem, strategy: Strategy, state: State) -> Self {
        let root = Visit::new(state, Cost::ZERO);
        let found_at_once =
            strategy.rules.goal_test == GoalTest::Generation && problem.is_goal(state);
        Self {
            frontier: vec![Waiting::new(problem, strategy, root, Arc::new([]))],
            reached: vec![root],
            found: found_at_once.then(|| Path {
                states: vec![state],
                cost: Cost::ZERO,
            }),
            ..Self::default()
        }
    }

    /// The oldest entry that `state` has in the frontier.
    pub fn waiting(&self, state: State) -> Option<&Waiting> {
        self.frontier
            .iter()
            .find(|entry| entry.visit.state == state)
    }

    pub fn has_expanded(&self, state: State) -> bool {
        self.expanded.iter().any(|visit| visit.state == state)
    }

    /// The g that the reached table gives to `state`.
    pub fn reached(&self, state: State) -> Option<Visit> {
        self.reached
            .iter()
            .copied()
            .find(|known| known.state == state)
    }

    /// The index in `frontier` of the node that leaves next. None if the search has ended.
    pub fn due(&self, problem: &Problem, strategy: Strategy) -> Option<usize> {
        if self.found.is_some() {
            return None;
        }
        let mut search = Search::new(problem, strategy);
        let ids = search.resume(self, strategy);
        let chosen = search.pop(&mut |_| {})?;
        ids.iter().position(|&id| id == chosen)
    }

    /// The turn in which `popped` leaves, from `index` in the frontier or from nowhere.
    pub fn step_with(
        &self,
        problem: &Problem,
        strategy: Strategy,
        index: Option<usize>,
        popped: Waiting,
    ) -> Step {
        let mut after = self.clone();
        if let Some(index) = index {
            after.take_out(index, strategy);
        }
        let mut search = Search::new(problem, strategy);
        let node = search.plant(&popped);
        search.resume(&after, strategy);
        let mut events: Vec<Event> = Vec::new();
        let outcome = search.take_turn(node, &mut |notice| events.extend(notice.event()));
        if let Some(Outcome::Found(path)) = outcome {
            after.found = Some(path);
        }
        set(&mut after.expanded, popped.visit, |_| true);
        let children = Vec::from_iter(events.iter().filter_map(Event::child));
        after.admit(problem, strategy, popped.path().into(), &children);
        for event in events {
            if let Event::Pruned(visit) = event {
                after.prune(visit, popped.ancestors.len() + 1);
            }
        }
        Step {
            popped,
            children,
            after,
        }
    }

    /// Adds the `children` that enter, of the node at the end of `path`.
    fn admit(
        &mut self,
        problem: &Problem,
        strategy: Strategy,
        path: Arc<[State]>,
        children: &[Child],
    ) {
        let replaces = strategy.rules.duplicates != Duplicates::KeepOutdated;
        for child in children.iter().filter(|child| child.admission.enters()) {
            let visit = child.visit;
            if replaces && matches!(child.admission, Admission::Improved { .. }) {
                let is_beaten = |entry: &mut Waiting| entry.visit.state == visit.state;
                let beaten = self.frontier.extract_if(.., is_beaten);
                self.outdated.extend(beaten.map(|entry| entry.visit));
            }
            set(&mut self.reached, visit, |known| visit.g < known.g);
            let entry = Waiting::new(problem, strategy, visit, Arc::clone(&path));
            self.frontier.push(entry);
        }
        // The first child must end on top.
        if strategy.order == Order::Stack {
            let is_older = |entry: &Waiting| !Arc::ptr_eq(&entry.ancestors, &path);
            let first = self.frontier.partition_point(is_older);
            self.frontier[first..].reverse();
        }
    }

    /// Removes an entry for which its level of a beam has no room.
    fn prune(&mut self, visit: Visit, depth: usize) {
        let is_it = |entry: &Waiting| entry.visit == visit && entry.ancestors.len() == depth;
        if let Some(index) = self.frontier.iter().rposition(is_it) {
            self.outdated.push(self.frontier.remove(index).visit);
        }
    }

    /// Removes an entry, and under `closed` the expanded states that were skipped on the way to it.
    fn take_out(&mut self, index: usize, strategy: Strategy) {
        let taken = self.frontier.remove(index);
        if strategy.rules.duplicates != Duplicates::Closed {
            return;
        }
        let expanded: FxHashSet<_> = self.expanded.iter().map(|visit| visit.state).collect();
        let mut place = 0;
        let skipped = self.frontier.extract_if(.., |entry| {
            place += 1;
            let is_ahead = match strategy.order {
                Order::Queue => place <= index,
                Order::Stack => place > index,
                Order::Heap(_) => entry.priority < taken.priority,
            };
            is_ahead && expanded.contains(&entry.visit.state)
        });
        self.outdated.extend(skipped.map(|entry| entry.visit));
    }
}

/// Adds `visit`, or updates its state's entry if `replaces` says so.
pub fn set(list: &mut Vec<Visit>, visit: Visit, replaces: impl Fn(&Visit) -> bool) {
    match list.iter_mut().find(|known| known.state == visit.state) {
        Some(known) if replaces(known) => *known = visit,
        Some(_) => {}
        None => list.push(visit),
    }
}

impl Search<'_, World> {
    /// Brings a new search to `position`, and gives the node of each entry of its frontier.
    fn resume(&mut self, position: &Position, strategy: Strategy) -> Vec<NodeId> {
        let remembered = match strategy.rules.duplicates {
            Duplicates::Closed => &position.expanded[..],
            rule if rule.memory() == Memory::Path => &[],
            _ => &position.reached,
        };
        // These have nodes of their own, because a student's two columns can disagree on a g.
        let waiting = FxHashSet::from_iter(position.frontier.iter().map(|entry| entry.visit.state));
        for known in remembered {
            let id = self.tree.add(known.state, known.g, None);
            self.reached.set(id, &self.tree);
            if waiting.contains(&known.state) {
                self.waiting += 1;
            } else {
                self.tree[id].mark_popped();
            }
        }
        let is_by_path = strategy.rules.ties == Ties::Path && strategy.order != Order::Queue;
        let enqueue = |entry: &Waiting| {
            let id = if is_by_path || strategy.width.is_some() {
                self.plant(entry)
            } else {
                self.tree.add(entry.visit.state, entry.visit.g, None)
            };
            self.frontier.push(
                id,
                Some(entry.priority),
                &self.tree,
                self.problem,
                &mut self.effort,
            );
            self.waiting += 1;
            id
        };
        position.frontier.iter().map(enqueue).collect()
    }

    /// Adds a node and its ancestors to the tree, but not to the frontier.
    fn plant(&mut self, entry: &Waiting) -> NodeId {
        let parent = entry.ancestors.iter().fold(None, |parent, &state| {
            Some(self.tree.add(state, Cost::ZERO, parent))
        });
        self.tree.add(entry.visit.state, entry.visit.g, parent)
    }
}
