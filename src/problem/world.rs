//! Every kind of space behind one type.

use std::ops::Deref;
use std::sync::Arc;

use super::graph::{self, Graph};
use super::grid::{self, Grid};
use super::loader::{Loaded, Surroundings};
use super::puzzle::{self, Puzzle};
use super::space::{self, Formulation};
use super::{Described, Metric, Move, Packed, Space, State, queens};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::keyword::keywords;
use crate::base::toml::TomlTable;

keywords! {
    pub enum Kind { Graph, Grid, Puzzle, Queens, Space }
}

/// The space of a problem whose answer is a path.
#[derive(Clone, Debug)]
pub enum World {
    Graph(Arc<Graph>),
    Grid(Arc<Grid>),
    Puzzle(Arc<Puzzle>),
    Space(Arc<Formulation>),
}

/// Evaluates `$body` with `$space` bound to the world's own kind of space.
macro_rules! with_space {
    ($world:expr, $space:ident => $body:expr) => {
        match $world {
            $crate::problem::World::Graph($space) => $body,
            $crate::problem::World::Grid($space) => $body,
            $crate::problem::World::Puzzle($space) => $body,
            $crate::problem::World::Space($space) => $body,
        }
    };
}

/// Evaluates `$body` with `$own` bound to the problem over the space where the engine runs fastest.
macro_rules! with_fastest {
    ($problem:expr, $own:ident => $body:expr) => {
        match &*$problem.space {
            $crate::problem::World::Puzzle(puzzle) if puzzle.is_small() => {
                let tiles = $problem.heuristic.tiles();
                let small = $crate::problem::puzzle::SmallPuzzle::new(puzzle, tiles);
                let $own = &$problem.over(&small.into());
                $body
            }
            world => $crate::problem::with_space!(world, space => {
                let $own = &$problem.over(space);
                $body
            }),
        }
    };
}
pub(crate) use {with_fastest, with_space};

impl Kind {
    /// The keys of its files, beside those that every kind has.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Graph => graph::KEYS,
            Self::Grid => grid::KEYS,
            Self::Puzzle => puzzle::KEYS,
            Self::Queens => queens::KEYS,
            Self::Space => space::KEYS,
        }
    }

    pub fn metrics(self) -> &'static [Metric] {
        match self {
            Self::Graph => graph::METRICS,
            Self::Grid => grid::METRICS,
            Self::Puzzle => puzzle::METRICS,
            Self::Queens => &[],
            Self::Space => &[Metric::Zero],
        }
    }

    /// None for queens, which have no path.
    pub(super) fn load(
        self,
        top: &TomlTable,
        surroundings: &Surroundings,
    ) -> Result<Option<Loaded<World>>> {
        Ok(Some(match self {
            Self::Graph => graph::read(top)?.map(|graph| World::Graph(graph.into())),
            Self::Grid => grid::read(top, surroundings)?.map(|grid| World::Grid(grid.into())),
            Self::Puzzle => puzzle::read(top)?.map(|puzzle| World::Puzzle(puzzle.into())),
            Self::Space => space::read(top, surroundings)?.map(|space| World::Space(space.into())),
            Self::Queens => return Ok(None),
        }))
    }
}

impl Deref for World {
    type Target = dyn Described;

    fn deref(&self) -> &Self::Target {
        with_space!(self, space => &**space)
    }
}

impl World {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Graph(_) => Kind::Graph,
            Self::Grid(_) => Kind::Grid,
            Self::Puzzle(_) => Kind::Puzzle,
            Self::Space(_) => Kind::Space,
        }
    }

    /// Every state that the start can reach, and perhaps others. None are listed for a puzzle.
    pub fn all_states(&self) -> Result<Box<dyn Iterator<Item = State> + '_>> {
        match self {
            Self::Space(space) => Ok(Box::new(space.reachable()?.iter().copied())),
            _ => Ok(self.states()),
        }
    }

    /// The moves along a path of that `cost`. None on a graph, whose edges have no names.
    pub fn moves_along(&self, path: &[State], cost: Cost) -> Option<Vec<Move>> {
        if self.kind() == Kind::Graph {
            return None;
        }
        let mut choices = Vec::new();
        for step in path.windows(2) {
            let mut moves = self.moves(step[0]);
            moves.retain(|next| next.to == step[1]);
            choices.push(moves);
        }
        // Of two actions with one result, a search takes the first, the cheapest or the last. The cost tells which.
        type Pick = fn(&[Move]) -> Option<&Move>;
        let picks: [Pick; 3] = [
            <[_]>::first,
            |moves| moves.iter().min_by_key(|next| next.cost),
            <[_]>::last,
        ];
        let taken = |pick: Pick| choices.iter().filter_map(move |moves| pick(moves));
        let pick = picks
            .into_iter()
            .find(|&pick| taken(pick).map(|next| next.cost).sum::<Cost>() == cost);
        Some(taken(pick.unwrap_or(picks[1])).cloned().collect())
    }

    /// Calls `visit` with each edge among `states`. One that goes both ways comes once.
    pub fn edges(
        &self,
        states: impl IntoIterator<Item = State>,
        mut visit: impl FnMut(State, State, Cost),
    ) {
        if let Self::Graph(graph) = self {
            return graph
                .edges()
                .iter()
                .for_each(|edge| visit(edge.from.unpack(), edge.to.unpack(), edge.cost));
        }
        let is_directed = self.is_directed();
        for from in states {
            self.successors(from, |to, cost| {
                if is_directed || from < to {
                    visit(from, to, cost);
                }
            });
        }
    }
}

impl Space for World {
    type State = State;

    fn successors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        with_space!(self, space => {
            space.successors(Packed::pack(state), |next, cost| visit(next.unpack(), cost))
        });
    }

    fn predecessors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        with_space!(self, space => {
            space.predecessors(Packed::pack(state), |next, cost| visit(next.unpack(), cost))
        });
    }

    fn may_reach(&self, from: State, to: State) -> bool {
        with_space!(self, space => space.may_reach(Packed::pack(from), Packed::pack(to)))
    }
}
