//! Two uniform-cost searches: one from the start, and one from the goal against the edges.
//!
//! Their first meeting need not be the cheapest. They stop only when the two next nodes together
//! cost at least as much as the best meeting, for no path can then beat it.

use std::sync::Arc;

use super::{
    Account, Bearing, Counts, Entry, Event, Fate, Limit, Limits, Method, NodeId, Observer, Outcome, Path, Search, Visit,
};
use crate::base::cost::Cost;
use crate::problem::spread::{ORIGIN, Spread};
use crate::problem::{Heuristic, Problem, State};

struct Side<'p> {
    search: Search<'p, Spread<'p>>,
    /// Already out of the frontier, so that its g can be seen.
    head: Option<NodeId>,
}

pub fn run(problem: &Problem, method: Method, limits: Limits, observer: &mut impl Observer) -> (Outcome, Counts) {
    let start = [problem.start];
    let half = |(sources, backwards)| {
        let spread = Spread { world: &problem.space, sources, backwards, within: &|_| true };
        let h = if backwards {
            Heuristic::Zero
        } else {
            Heuristic::Amended(problem.heuristic.clone().into(), [(ORIGIN, Cost::ZERO)].into_iter().collect())
        };
        Problem::new(Arc::new(spread), ORIGIN, Vec::new(), h)
    };
    let halves = [(&start[..], false), (problem.goals(), true)].map(half);
    let mut sides = halves.each_ref().map(|half| Side::new(half, method));
    let mut best = problem.is_goal(problem.start).then_some(Visit { state: problem.start, g: Cost::ZERO });
    let mut counts = Counts { max_frontier: sides.iter().map(Side::len).sum(), ..Counts::default() };
    observer.told(None, false, &|most| account(&sides, None, best, most));

    let (strategy, mut events) = (method.strategy(problem), Vec::new());
    let limit = loop {
        let [Some(ahead), Some(behind)] = sides.each_ref().map(Side::least) else { break None };
        if best.is_some_and(|best| ahead + behind >= best.g) {
            break None;
        }
        let turn = usize::from(behind < ahead);
        let each = Limits { memory: limits.memory / 2, expansions: u64::MAX, ..limits };
        let limit =
            (counts.turns >= limits.expansions).then_some(Limit::Expansions).or(sides[turn].search.exceeded(each));
        let Some(node) = sides[turn].head.take().filter(|_| limit.is_none()) else { break limit };
        events.clear();
        if sides[turn].search.take_turn(strategy, node, &mut events).is_break() {
            break Some(Limit::Cost);
        }
        sides[turn].head = sides[turn].search.choose(strategy, &mut ());
        for &event in &events {
            observer.event(event);
            if let Event::Child(child) = event
                && !matches!(child.fate, Fate::Refused(_))
                && let Some(rest) = sides[1 - turn].search.known_g(child.visit.state)
                && best.is_none_or(|best| child.visit.g + rest < best.g)
            {
                best = Some(Visit { g: child.visit.g + rest, ..child.visit });
            }
        }
        counts.turns += 1;
        counts.max_frontier = counts.max_frontier.max(sides.iter().map(Side::len).sum());
        observer.told(Some(sides[turn].search.visit(node).state), true, &|most| {
            account(&sides, Some((turn, node)), best, most)
        });
    };

    // Each side has counted the origin too.
    let generated = sides.iter().map(|side| side.search.counts().generated - 1).sum();
    let outcome = match (limit, best) {
        (Some(limit), _) => Outcome::Stopped(limit),
        (None, Some(meeting)) if !meeting.g.is_finite() => Outcome::Stopped(Limit::Cost),
        (None, Some(meeting)) => {
            let [there, back] = sides.each_ref().map(|side| side.path_to(meeting.state));
            Outcome::Found(Path {
                states: there.into_iter().chain(back.into_iter().rev().skip(1)).collect(),
                cost: meeting.g,
            })
        }
        (None, None) => Outcome::Exhausted,
    };
    (outcome, Counts { expanded: counts.turns, generated, ..counts })
}

fn account(sides: &[Side; 2], popped: Option<(usize, NodeId)>, best: Option<Visit>, most: usize) -> Account {
    let list = |index: usize| {
        let Side { search, head } = &sides[index];
        let is_new = |id| popped.is_none_or(|(side, node)| side == index && search.parent(id) == Some(node));
        let ids = head.iter().copied().chain(search.frontier(most - 1));
        (ids.map(|id| entry(search.visit(id), is_new(id))).collect(), sides[index].len())
    };
    Account {
        popped: popped.map(|(side, node)| entry(sides[side].search.visit(node), false)),
        path: popped.map(|(side, node)| sides[side].search.path(node).split_off(1)).unwrap_or_default(),
        is_goal: false,
        lists: [list(0), list(1)],
        bearing: Bearing::Meeting { best, is_backward: popped.is_some_and(|(side, _)| side == 1) },
    }
}

fn entry(Visit { state, g }: Visit, new: bool) -> Entry {
    Entry { state, g, priority: g, new }
}

impl<'p> Side<'p> {
    fn new(half: &'p Problem<Spread<'p>>, method: Method) -> Self {
        let strategy = method.strategy(half);
        let mut search = Search::new(half, strategy);
        search.enter(strategy, ORIGIN, Cost::ZERO, None);
        if let Some(origin) = search.choose(strategy, &mut ()) {
            let _ = search.take_turn(strategy, origin, &mut Vec::<Event>::new());
        }
        Self { head: search.choose(strategy, &mut ()), search }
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
            .map(|node| self.search.path(node).split_off(1))
            .unwrap_or_default()
    }
}
