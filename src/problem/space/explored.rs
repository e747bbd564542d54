//! All that one state can reach, for the questions that actions alone cannot answer:
//! what leads to a state, and how far each state is from a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::model::{Model, SpaceRules};
use crate::base::cost::Cost;
use crate::problem::State;

pub const MAX_STATES: usize = 2_000_000;
/// For each state that may be listed.
const MOVES_PER_STATE: usize = 10;

#[derive(Debug, Default)]
pub struct Explored {
    /// In the order in which a breadth-first search meets them.
    pub states: Vec<State>,
    ranks: FxHashMap<State, u32>,
    /// Each move's origin, its end and its cost, by origin and then in the declared order.
    moves: Vec<(u32, u32, Cost)>,
    /// The positions in `moves`, by end.
    incoming: Vec<u32>,
}

impl Explored {
    /// None if there are more than `most` states, or ten times as many moves.
    pub fn new(model: &Model, rules: &SpaceRules, start: State, most: usize) -> Option<Self> {
        let mut explored = Self::default();
        let mut from = explored.rank(start);
        while let Some(&state) = explored.states.get(from as usize) {
            model.moves(rules, state, |_, next, cost| {
                let to = explored.rank(next);
                explored.moves.push((from, to, cost));
            });
            if explored.states.len() > most || explored.moves.len() > most * MOVES_PER_STATE {
                return None;
            }
            from += 1;
        }
        explored.incoming = (0..explored.moves.len() as u32).collect();
        explored
            .incoming
            .sort_by_key(|&index| explored.moves[index as usize].1);
        Some(explored)
    }

    fn rank(&mut self, state: State) -> u32 {
        *self.ranks.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() as u32 - 1
        })
    }

    /// None if `state` was not reached.
    pub fn successors(&self, state: State) -> Option<impl Iterator<Item = (State, Cost)>> {
        let rank = *self.ranks.get(&state)?;
        let first = self.moves.partition_point(|&(from, ..)| from < rank);
        let own = self.moves[first..]
            .iter()
            .take_while(move |&&(from, ..)| from == rank);
        Some(own.map(|&(_, to, cost)| (self.states[to as usize], cost)))
    }

    pub fn predecessors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        let Some(&rank) = self.ranks.get(&state) else {
            return;
        };
        let first = self
            .incoming
            .partition_point(|&index| self.moves[index as usize].1 < rank);
        let moves = self.incoming[first..]
            .iter()
            .map(|&index| self.moves[index as usize]);
        for (from, _, cost) in moves.take_while(|&(_, to, _)| to == rank) {
            visit(self.states[from as usize], cost);
        }
    }
}

/// Dijkstra's algorithm, one state at a time.
pub struct Dijkstra {
    pub distances: FxHashMap<State, Cost>,
    waiting: BinaryHeap<Reverse<(Cost, State)>>,
}

impl Dijkstra {
    pub fn new(sources: impl IntoIterator<Item = State>) -> Self {
        let mut search = Self {
            distances: FxHashMap::default(),
            waiting: BinaryHeap::new(),
        };
        sources
            .into_iter()
            .for_each(|source| search.offer(source, Cost::ZERO));
        search
    }

    pub fn offer(&mut self, state: State, distance: Cost) {
        let known = self.distances.entry(state).or_insert(Cost::INFINITE);
        if distance < *known {
            *known = distance;
            self.waiting.push(Reverse((distance, state)));
        }
    }

    /// The nearest state that has not been given yet, and its distance.
    pub fn nearest(&mut self) -> Option<(State, Cost)> {
        loop {
            let Reverse((distance, state)) = self.waiting.pop()?;
            if self.distances.get(&state) == Some(&distance) {
                return Some((state, distance));
            }
        }
    }
}
