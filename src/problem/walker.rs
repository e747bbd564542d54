//! Local search on a problem whose answer is a path.

use super::Landscape;
use super::{Kind, Problem, Space, State, World};
use crate::base::cost::Cost;
use crate::base::rng::Random;

/// A state of a problem whose answer is a path. Its neighbours are its successors.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    problem: &'a Problem,
    /// The states to start again from. A puzzle needs none: it is shuffled.
    starts: &'a [State],
    has_solution: bool,
    pub state: State,
}

impl<'a> Walker<'a> {
    pub fn new(problem: &'a Problem, starts: &'a [State]) -> Self {
        let has_solution = match starts {
            [] => problem.has_goal() && !problem.is_hopeless(),
            _ => starts.iter().any(|&state| problem.is_goal(state)),
        };
        Self {
            problem,
            starts,
            has_solution,
            state: problem.start,
        }
    }

    /// Each once, in the lecture's order: alphabetical on a graph, and otherwise as declared.
    pub fn successors(&self) -> Vec<State> {
        let edges = self.problem.space.edges_from(self.state);
        let mut states = Vec::from_iter(edges.into_iter().map(|(next, _)| next));
        if self.problem.space.kind() == Kind::Graph {
            states.sort_unstable();
        }
        let mut seen = rustc_hash::FxHashSet::from_iter([self.state]);
        states.retain(|&state| seen.insert(state));
        states
    }

    fn at(&self, state: State) -> Self {
        Self { state, ..*self }
    }
}

impl Landscape for Walker<'_> {
    type Move = State;

    fn height(&self) -> Cost {
        self.problem.h(self.state)
    }

    fn is_solved(&self) -> bool {
        self.problem.is_goal(self.state)
    }

    fn has_solution(&self) -> bool {
        self.has_solution
    }

    fn size(&self) -> usize {
        1
    }

    fn neighbours(&self) -> u64 {
        self.successors().len() as u64
    }

    fn lowest(&self, best: &mut Vec<State>) -> Option<Cost> {
        *best = self.successors();
        let heights = Vec::from_iter(best.iter().map(|&next| self.problem.h(next)));
        let least = heights.iter().copied().min();
        let mut heights = heights.into_iter();
        best.retain(|_| heights.next() == least);
        least
    }

    fn random_move(&self, random: &mut Random) -> Option<State> {
        random.choice(&self.successors())
    }

    fn height_after(&self, next: State) -> Cost {
        self.problem.h(next)
    }

    fn play(&mut self, next: State) {
        self.state = next;
    }

    fn drawn(&self, random: &mut Random) -> Self {
        match &*self.problem.space {
            World::Puzzle(puzzle) => self.at(puzzle.shuffled(self.problem.start, random)),
            _ => self.at(random.choice(self.starts).unwrap_or(self.state)),
        }
    }

    fn starts(&self) -> Option<u64> {
        (!self.starts.is_empty()).then_some(self.starts.len() as u64)
    }

    fn nth_start(&self, rank: u64) -> Self {
        self.at(self.starts[rank as usize])
    }
}
