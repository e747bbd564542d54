//! A graph or a grid that changes between plans.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Way;
use super::grid::{Grid, WALL};
use super::{Described, Packed, Space, State, World};
use crate::base::cost::Cost;

/// What happens between two plans.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Where the robot has gone, before the rest.
    pub robot: Option<State>,
    pub block: Vec<State>,
    pub open: Vec<State>,
    /// An edge's new cost. With none, it is cut.
    pub edges: Vec<(State, State, Option<Cost>)>,
}

/// The edges that differ from the original's, at one state.
type Edits = FxHashMap<u32, BTreeMap<u32, Option<Cost>>>;

#[derive(Clone)]
pub struct Changing {
    original: World,
    /// A grid as it now is, since its walls bear on its diagonals.
    grid: Option<Grid>,
    blocked: FxHashSet<u32>,
    /// By their first end, and by their second.
    edits: [Edits; 2],
}

impl Changing {
    /// `original` is a graph or a grid.
    pub fn new(original: &World) -> Self {
        let grid = if let World::Grid(grid) = original {
            Some((**grid).clone())
        } else {
            None
        };
        Self {
            original: original.clone(),
            grid,
            blocked: FxHashSet::default(),
            edits: Default::default(),
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub fn apply(&mut self, change: &Change) {
        for &state in &change.block {
            self.set_blocked(Packed::pack(state), true);
        }
        for &state in &change.open {
            self.set_blocked(Packed::pack(state), false);
        }
        let is_one_way = matches!(&self.original, World::Graph(graph) if graph.is_directed());
        for &(from, to, cost) in &change.edges {
            let (from, to) = (Packed::pack(from), Packed::pack(to));
            self.set_edge(from, to, cost);
            if !is_one_way {
                self.set_edge(to, from, cost);
            }
        }
    }

    fn set_edge(&mut self, from: u32, to: u32, cost: Option<Cost>) {
        self.edits[0].entry(from).or_default().insert(to, cost);
        self.edits[1].entry(to).or_default().insert(from, cost);
    }

    fn set_blocked(&mut self, state: u32, is_blocked: bool) {
        match (&mut self.grid, &self.original) {
            (Some(grid), _) if is_blocked => grid.set_terrain(state, WALL),
            (Some(grid), World::Grid(original)) => {
                grid.set_terrain(state, original.terrain(state).max(1))
            }
            _ if is_blocked => _ = self.blocked.insert(state),
            _ => _ = self.blocked.remove(&state),
        }
    }

    #[inline]
    pub fn is_blocked(&self, state: u32) -> bool {
        self.grid
            .as_ref()
            .map_or_else(|| self.blocked.contains(&state), |grid| grid.is_wall(state))
    }

    /// The open states that a move from `state` leads to, or comes from, were `state` itself open.
    pub fn neighbours(&self, state: u32, way: Way, mut visit: impl FnMut(u32, Cost)) {
        let edits = self.edits[way as usize].get(&state);
        let edited = |other| edits?.get(&other).copied();
        if let Some(grid) = &self.grid {
            return grid.neighbours(state, |other, length| {
                let entered = if way == Way::Backward { state } else { other };
                let usual = length * grid.terrain(entered).max(1).into();
                if let Some(cost) = edited(other).unwrap_or(Some(usual)) {
                    visit(other, cost);
                }
            });
        }
        let unedited = |other: State, cost| {
            let other = Packed::pack(other);
            if edited(other).is_none() && !self.is_blocked(other) {
                visit(other, cost);
            }
        };
        if way == Way::Backward {
            self.original.predecessors(state.unpack(), unedited);
        } else {
            self.original.successors(state.unpack(), unedited);
        }
        for (&other, &cost) in edits.into_iter().flatten() {
            if let Some(cost) = cost
                && !self.is_blocked(other)
            {
                visit(other, cost);
            }
        }
    }
}

impl Space for Changing {
    type State = u32;

    fn successors(&self, state: u32, visit: impl FnMut(u32, Cost)) {
        if !self.is_blocked(state) {
            self.neighbours(state, Way::Forward, visit);
        }
    }

    fn predecessors(&self, state: u32, visit: impl FnMut(u32, Cost)) {
        if !self.is_blocked(state) {
            self.neighbours(state, Way::Backward, visit);
        }
    }

    fn may_reach(&self, from: u32, to: u32) -> bool {
        !self.is_blocked(from) || from != to
    }

    fn slots(&self) -> Option<usize> {
        super::with_space!(&self.original, space => space.slots())
    }
}
