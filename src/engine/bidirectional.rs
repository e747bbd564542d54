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
use crate::problem::spread::{ORIGIN, Spread};
use crate::problem::{Heuristic, Problem, State};

struct Side<'p> {
    search: Search<'p, Spread<'p>>,
    /// Already out of the frontier, so that its g can be seen.
    head: Option<NodeId>,
}

pub fn run(
    problem: &Problem,
    method: Method,
    limits: Limits,
    observer: &mut impl FnMut(Notice),
) -> (Outcome, Counts) {
    let start = [problem.start];
    let half = |(sources, way)| {
        let spread = Spread {
            world: &problem.space,
            sources,
            way,
            within: &|_| true,
        };
        let h = if way == Way::Backward {
            Heuristic::Zero
        } else {
            Heuristic::Amended(
                problem.heuristic.clone().into(),
                [(ORIGIN, Cost::ZERO)].into_iter().collect(),
            )
        };
        Problem::new(Arc::new(spread), ORIGIN, Vec::new(), h)
    };
    let goals = problem.goal_states().unwrap_or_default();
    let halves = [(&start[..], Way::Forward), (&goals[..], Way::Backward)].map(half);
    let mut sides = halves.each_ref().map(|half| Side::new(half, method));
    let mut best = problem.is_goal(problem.start).then_some(Visit {
        state: problem.start,
        g: Cost::ZERO,
    });
    let mut counts = Counts {
        max_frontier: sides.iter().map(Side::len).sum(),
        ..Counts::default()
    };
    observer(Notice::TurnEnded(&Turn {
        sides: &sides,
        popped: None,
        best,
    }));

    let mut events = Vec::new();
    let limit = loop {
        let [Some(ahead), Some(behind)] = sides.each_ref().map(Side::least) else {
            break None;
        };
        if best.is_some_and(|best| ahead + behind >= best.g) {
            break None;
        }
        let turn = usize::from(behind < ahead);
        let each = Limits {
            memory: limits.memory / 2,
            expansions: u64::MAX,
            ..limits
        };
        let limit = (counts.turns >= limits.expansions)
            .then_some(Limit::Expansions)
            .or(sides[turn].search.exceeded(each));
        let (None, Some(node)) = (limit, sides[turn].head.take()) else {
            break limit;
        };
        events.clear();
        if sides[turn]
            .search
            .take_turn(node, &mut |notice| events.extend(notice.event()))
            .is_some()
        {
            break Some(Limit::Cost);
        }
        sides[turn].head = sides[turn].search.pop(&mut |_| {});
        for &event in &events {
            observer(Notice::Event(event));
            if let Event::Child(child) = event
                && child.admission.enters()
                && let Some(rest) = sides[1 - turn].search.known_g(child.visit.state)
                && best.is_none_or(|best| child.visit.g + rest < best.g)
            {
                best = Some(Visit {
                    g: child.visit.g + rest,
                    ..child.visit
                });
            }
        }
        counts.turns += 1;
        counts.max_frontier = counts.max_frontier.max(sides.iter().map(Side::len).sum());
        observer(Notice::TurnEnded(&Turn {
            sides: &sides,
            popped: Some((turn, node)),
            best,
        }));
    };

    // Each side has counted the origin too.
    let generated = sides
        .iter()
        .map(|side| side.search.counts.generated - 1)
        .sum();
    let outcome = match (limit, best) {
        (Some(limit), _) => Outcome::Stopped(limit),
        (None, Some(meeting)) if !meeting.g.is_finite() => Outcome::Stopped(Limit::Cost),
        (None, Some(meeting)) => {
            let [there, back] = sides.each_ref().map(|side| side.path_to(meeting.state));
            Outcome::Found(Path {
                states: there
                    .into_iter()
                    .chain(back.into_iter().rev().skip(1))
                    .collect(),
                cost: meeting.g,
            })
        }
        (None, None) => Outcome::Exhausted,
    };
    (
        outcome,
        Counts {
            expanded: counts.turns,
            generated,
            ..counts
        },
    )
}

struct Turn<'a, 'p> {
    sides: &'a [Side<'p>; 2],
    /// The side whose turn it was, and its node.
    popped: Option<(usize, NodeId)>,
    best: Option<Visit>,
}

impl Turn<'_, '_> {
    fn entries(&self, side: usize, most: usize) -> Vec<Entry> {
        let Side { search, head } = &self.sides[side];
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

impl Snapshot for Turn<'_, '_> {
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
        let is_backward = self.popped.is_some_and(|(side, _)| side == 1);
        Some((
            StopTest::Meeting {
                best: self.best,
                is_backward,
            },
            self.entries(1, most),
            self.sides[1].len(),
        ))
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

impl<'p> Side<'p> {
    fn new(half: &'p Problem<Spread<'p>>, method: Method) -> Self {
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
        self.search
            .reached
            .get(state, &self.search.tree)
            .map(|node| self.search.path_to(node).split_off(1))
            .unwrap_or_default()
    }
}
