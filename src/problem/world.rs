//! Every kind of space behind one type.

use std::sync::Arc;

use super::graph::Graph;
use super::grid::Grid;
use super::puzzle::Puzzle;
use super::{Packed, Space, State};
use crate::cost::Cost;
use crate::keyword::keywords;

keywords! {
    pub enum Kind { Graph, Grid, Puzzle, Queens }
}

/// The space of a problem whose answer is a path.
#[derive(Clone, Debug)]
pub enum World {
    Graph(Arc<Graph>),
    Grid(Arc<Grid>),
    Puzzle(Arc<Puzzle>),
}

/// Evaluates `$body` with `$space` bound to the world's own kind of space.
macro_rules! with_space {
    ($world:expr, $space:ident => $body:expr) => {
        match $world {
            $crate::problem::World::Graph($space) => $body,
            $crate::problem::World::Grid($space) => $body,
            $crate::problem::World::Puzzle($space) => $body,
        }
    };
}

/// Evaluates `$body` with `$own` bound to the problem over the space where the engine runs fastest.
macro_rules! with_fastest {
    ($problem:expr, $own:ident => $body:expr) => {
        match &*$problem.space {
            $crate::problem::World::Puzzle(puzzle) if puzzle.is_small() => {
                let $own = &$problem.over(&$crate::problem::puzzle::SmallPuzzle((**puzzle).clone()).into());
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

/// Why a text names no state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateError {
    /// With the nearest name, if one is near, and all the names.
    Unknown { nearest: Option<String>, names: Vec<String> },
    /// It fits these names, which differ only by case or accents.
    Ambiguous(Vec<String>),
    /// It is no cell or board. `cause` goes on a sentence that starts with the text.
    Invalid { cause: String, mend: String },
}

impl World {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Graph(_) => Kind::Graph,
            Self::Grid(_) => Kind::Grid,
            Self::Puzzle(_) => Kind::Puzzle,
        }
    }

    /// The state as tables print it.
    pub fn name(&self, state: State) -> String {
        match self {
            Self::Graph(graph) => graph.name(Packed::pack(state)).to_owned(),
            Self::Grid(grid) => grid.layout.name(Packed::pack(state)),
            Self::Puzzle(puzzle) => puzzle.name(state),
        }
    }

    /// The state that a user means by `text`.
    pub fn state(&self, text: &str) -> Result<State, StateError> {
        match self {
            Self::Graph(graph) => graph.state(text).map(Packed::unpack),
            Self::Grid(grid) => grid.layout.state(text).map(Packed::unpack),
            Self::Puzzle(puzzle) => puzzle.state(text),
        }
    }

    pub fn is_wall(&self, state: State) -> bool {
        matches!(self, Self::Grid(grid) if grid.is_wall(Packed::pack(state)))
    }

    /// Whether a move may lack a move back of the same cost.
    pub fn is_directed(&self) -> bool {
        match self {
            Self::Graph(graph) => graph.is_directed(),
            Self::Grid(grid) => grid.has_terrain(),
            Self::Puzzle(_) => false,
        }
    }

    /// The most decimals that the cost of a move has.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Graph(graph) => graph.decimals(),
            Self::Grid(grid) if grid.moves().have_diagonals() => grid.moves().diagonal.decimals(),
            Self::Grid(_) | Self::Puzzle(_) => 0,
        }
    }

    /// In the order of the file. A puzzle's are too many to list, and must be searched for.
    pub fn states(&self) -> Box<dyn Iterator<Item = State> + '_> {
        match self {
            Self::Graph(graph) => Box::new(graph.vertices().iter().map(|vertex| vertex.unpack())),
            Self::Grid(grid) => Box::new(grid.layout.cells().filter(|&cell| !grid.is_wall(cell)).map(Packed::unpack)),
            Self::Puzzle(_) => Box::new(std::iter::empty()),
        }
    }

    /// Calls `visit` with each edge among `states`. One that goes both ways comes once.
    pub fn edges(&self, states: impl IntoIterator<Item = State>, mut visit: impl FnMut(State, State, Cost)) {
        if let Self::Graph(graph) = self {
            return graph.edges().iter().for_each(|edge| visit(edge.from.unpack(), edge.to.unpack(), edge.cost));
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
        with_space!(self, space => space.successors(Packed::pack(state), |next, cost| visit(next.unpack(), cost)));
    }

    fn predecessors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        with_space!(self, space => space.predecessors(Packed::pack(state), |next, cost| visit(next.unpack(), cost)));
    }

    fn may_reach(&self, from: State, to: State) -> bool {
        with_space!(self, space => space.may_reach(Packed::pack(from), Packed::pack(to)))
    }
}
