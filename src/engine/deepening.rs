//! IDS and IDA*: depth-first searches under a bound that loosens from round to round.

use super::{Bound, Limits, NodeId, Observer, Outcome, Round, Search, Strategy};
use crate::problem::{Problem, Space, State};

/// Runs rounds until one is not cut short by its bound.
pub fn deepen<W: Space>(
    search: &mut Search<W>,
    limits: Limits,
    rounds: &mut Vec<Round>,
    observer: &mut impl Observer,
) -> Outcome {
    loop {
        let before = search.counts();
        let outcome = search.finish(limits, observer);
        let (turns, expanded) = (search.counts().turns - before.turns, search.counts().expanded - before.expanded);
        rounds.push(Round { bound: search.strategy().bound, turns, expanded });
        if outcome != Outcome::Cutoff {
            return outcome;
        }
        search.next_round();
    }
}

/// What happens under one bound.
pub struct OneRound {
    /// The states popped, of which so many count as expanded.
    pub order: Vec<State>,
    pub counted: usize,
    pub outcome: Outcome,
    pub next: Option<Bound>,
}

pub fn one_round(problem: &Problem, strategy: Strategy, limits: Limits) -> OneRound {
    let (mut search, mut order) = (Search::new(problem, strategy), Vec::new());
    let outcome = search.finish(limits, &mut order);
    OneRound { order, counted: search.counts().expanded as usize, outcome, next: search.next_bound() }
}

/// Notes the states in the order in which they are popped.
impl Observer for Vec<State> {
    fn popped<W: Space>(&mut self, search: &Search<W>, node: NodeId) {
        self.push(search.visit(node).state);
    }
}
