//! Two uniform-cost searches: one from the start, and one from the goal against the edges.
//!
//! Their first meeting need not be the cheapest. They stop only when the two next nodes together
//! cost at least as much as the best meeting, for no path can then beat it.

use std::sync::Arc;

use super::recipe::{NodeId, Search};
use super::{
    Counts, Entry, Event, Limit, Limits, Method, Notice, Outcome, Path, Snapshot, StopTest, Visit,
};
use crate::base::cost::Cost;
use crate::problem::Way;
use crate::problem::multi_source::{MultiSource, ORIGIN};
use crate::problem::{Heuristic, Problem, State};

struct HalfSearch<'p> {
    search: Search<'p, MultiSource<'p>>,
    /// Already out of the frontier, so that its g can be seen.
    head: Option<NodeId>,
}

struct Bidirectional<'p> {
    /// The forward one, then the backward one.
    sides: [HalfSearch<'p>; 2],
    /// The side whose turn it was, and its node.
    popped: Option<(usize, NodeId)>,
    /// The cheapest meeting so far, with the cost of the whole path through it.
    best: Option<Visit>,
    counts: Counts,
}

pub fn run(
    problem: &Problem,
    method: Method,
    limits: Limits,
    observer: &mut impl FnMut(Notice),
) -> (Outcome, Counts) {
    let (start, goals) = ([problem.start], problem.goal_states().unwrap_or_default());
    let forward = half(problem, &start, Way::Forward);
    let backward = half(problem, &goals, Way::Backward);
    let root = Visit::new(problem.start, Cost::ZERO);
    let mut search = Bidirectional {
        sides: [&forward, &backward].map(|half| HalfSearch::new(half, method)),
        popped: None,
        best: problem.is_goal(problem.start).then_some(root),
        counts: Counts::default(),
    };
    let outcome = search.run(limits, observer);
    for side in &search.sides {
        // Each side has counted the origin too.
        search.counts.generated += side.search.counts.generated - 1;
    }
    (outcome, search.counts)
}

/// What one side searches. It has no goal, and h serves only to order the forward side's successors.
fn half<'p>(problem: &'p Problem, sources: &'p [State], way: Way) -> Problem<MultiSource<'p>> {
    let space = MultiSource {
        world: &problem.space,
        sources,
        way,
        within: &|_| true,
    };
    let at_origin = [(ORIGIN, Cost::ZERO)].into_iter().collect();
    let h = match way {
        Way::Forward => Heuristic::Amended(problem.heuristic.clone().into(), at_origin),
        Way::Backward => Heuristic::Zero,
    };
    Problem::new(Arc::new(space), ORIGIN, Vec::new(), h)
}

impl Bidirectional<'_> {
    fn run(&mut self, limits: Limits, observer: &mut impl FnMut(Notice)) -> Outcome {
        let each = Limits {
            memory: limits.memory / 2,
            expansions: u64::MAX,
            ..limits
        };
        let mut events = Vec::new();
        self.end_turn(observer);
        while let Some((index, node)) = self.due() {
            let side = &mut self.sides[index];
            if self.counts.turns >= limits.expansions {
                return Outcome::Stopped(Limit::Expansions);
            } else if let Some(limit) = side.search.exceeded(each) {
                return Outcome::Stopped(limit);
            }
            let mut note = |notice: Notice| events.extend(notice.event());
            if side.search.take_turn(node, &mut note).is_some() {
                return Outcome::Stopped(Limit::Cost);
            }
            side.head = side.search.pop(&mut |_| {});
            for event in events.drain(..) {
                observer(Notice::Event(event));
                self.look_for_meeting(event, 1 - index);
            }
            self.popped = Some((index, node));
            self.counts.turns += 1;
            self.counts.expanded += 1;
            self.end_turn(observer);
        }
        self.outcome()
    }

    /// The side whose next node is the cheaper, and that node. None once no path can beat the best meeting.
    fn due(&self) -> Option<(usize, NodeId)> {
        let (ahead, behind) = (self.sides[0].least()?, self.sides[1].least()?);
        let side = usize::from(behind < ahead);
        let may_improve = self.best.is_none_or(|best| ahead + behind < best.g);
        may_improve.then_some((side, self.sides[side].head?))
    }

    fn look_for_meeting(&mut self, event: Event, other_side: usize) {
        if let Event::Child(child) = event
            && child.admission.enters()
            && let Some(rest) = self.sides[other_side].search.known_g(child.visit.state)
            && self.best.is_none_or(|best| child.visit.g + rest < best.g)
        {
            self.best = Some(Visit::new(child.visit.state, child.visit.g + rest));
        }
    }

    fn end_turn(&mut self, observer: &mut impl FnMut(Notice)) {
        let waiting = self.sides.iter().map(HalfSearch::len).sum();
        self.counts.max_frontier = self.counts.max_frontier.max(waiting);
        observer(Notice::TurnEnded(self));
    }

    fn outcome(&self) -> Outcome {
        let Some(Visit { state, g: cost }) = self.best else {
            return Outcome::Exhausted;
        };
        if !cost.is_finite() {
            return Outcome::Stopped(Limit::Cost);
        }
        let [mut states, back] = self.sides.each_ref().map(|side| side.path_to(state));
        states.extend(back.into_iter().rev().skip(1));
        Outcome::Found(Path { states, cost })
    }

    fn entries(&self, side: usize, most: usize) -> Vec<Entry> {
        let HalfSearch { search, head } = &self.sides[side];
        let is_new = |id: NodeId| {
            self.popped
                .is_none_or(|(own, node)| own == side && search.tree[id].parent() == Some(node))
        };
        let rest = search.frontier.first(most, &search.tree, search.problem);
        head.iter()
            .chain(&rest)
            .take(most)
            .map(|&id: &NodeId| entry(search.visit(id), is_new(id)))
            .collect()
    }
}

impl Snapshot for Bidirectional<'_> {
    fn popped(&self) -> Option<Entry> {
        self.popped
            .map(|(side, node)| entry(self.sides[side].search.visit(node), false))
    }

    fn is_goal(&self) -> bool {
        false
    }

    fn path(&self) -> Vec<State> {
        self.popped
            .map(|(side, node)| self.sides[side].search.path_to(node).split_off(1))
            .unwrap_or_default()
    }

    fn frontier_len(&self) -> usize {
        self.sides[0].len()
    }

    fn frontier(&self, most: usize) -> Vec<Entry> {
        self.entries(0, most)
    }

    fn own(&self, most: usize) -> Option<(StopTest, Vec<Entry>, usize)> {
        let meeting = StopTest::Meeting {
            best: self.best,
            is_backward: self.popped.is_some_and(|(side, _)| side == 1),
        };
        Some((meeting, self.entries(1, most), self.sides[1].len()))
    }
}

fn entry(Visit { state, g }: Visit, new: bool) -> Entry {
    Entry {
        state,
        g,
        priority: g,
        new,
    }
}

impl<'p> HalfSearch<'p> {
    fn new(half: &'p Problem<MultiSource<'p>>, method: Method) -> Self {
        let mut search = Search::new(half, method.strategy(half));
        search.add_root();
        if let Some(origin) = search.pop(&mut |_| {}) {
            search.take_turn(origin, &mut |_| {});
        }
        Self {
            head: search.pop(&mut |_| {}),
            search,
        }
    }

    fn least(&self) -> Option<Cost> {
        self.head.map(|head| self.search.visit(head).g)
    }

    fn len(&self) -> usize {
        self.search.frontier_len() + usize::from(self.head.is_some())
    }

    fn path_to(&self, state: State) -> Vec<State> {
        let node = self.search.reached.get(state, &self.search.tree);
        node.map_or_else(Vec::new, |node| self.search.path_to(node).split_off(1))
    }
}
