//! A rectangle of cells, some of them walls.

mod distance;
mod errors;
mod layout;
mod load;
mod load_zones;
mod map;
mod ways;
pub mod zones;

pub use self::distance::{Distance, METRICS, NearestLine};
pub use self::layout::{CellIndex, GridLayout, Naming};
pub use self::load::{KEYS, read};
pub use self::load_zones::read_zones;
use self::ways::Ways;
use super::{Described, Direction, Metric, Move, Packed, Space, State};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::keyword::keywords;
use crate::base::toml::TomlValue;
use std::sync::OnceLock;

/// The terrain of a wall. Any other multiplies the cost of a move into its cell.
pub const WALL: u8 = 0;

/// Rounded up, which keeps the Euclidean distance consistent.
pub const SQRT_2: Cost = Cost::from_billionths(1_414_213_563);

/// A map comes by rows and may be kept by columns. So many rows at a time stay in the cache.
const STRIP: usize = 32;

keywords! {
    /// When a diagonal may pass walls: with none beside it, with one, or with two.
    pub enum Corners { Never, OneSide, Always }
}

/// How one gets from cell to cell.
#[derive(Clone, Debug)]
pub struct Moves {
    pub order: Vec<Direction>,
    pub diagonal: Cost,
    pub corners: Corners,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub layout: GridLayout,
    pub moves: Moves,
    /// For each direction, the change of index due to x, and that due to y.
    offsets: Vec<(i32, i32)>,
    /// Framed by walls, so that no move needs to look out for the edge.
    terrain: Vec<u8>,
    ways: OnceLock<Ways>,
}

impl Moves {
    pub fn straight() -> Self {
        Self {
            order: Direction::STRAIGHT.to_vec(),
            diagonal: SQRT_2,
            corners: Corners::Never,
        }
    }

    pub fn have_diagonals(&self) -> bool {
        self.order.len() > 4
    }
}

impl Grid {
    /// `terrain` is asked for each x and y.
    pub fn new(layout: GridLayout, moves: Moves, terrain: impl Fn(u32, u32) -> u8) -> Self {
        let (per_x, per_y) = layout.as_named((layout.stride() as i32, 1));
        let offsets = moves
            .order
            .iter()
            .map(|way| (way.step().0 * per_x, way.step().1 * per_y))
            .collect();
        let (lines, length) = layout.as_named((layout.width, layout.height));
        let mut cells = vec![WALL; (lines as usize + 2) * layout.stride() as usize];
        for from in (0..length).step_by(STRIP) {
            let inner = cells.chunks_mut(layout.stride() as usize).skip(1);
            for (first, line) in (0..lines).zip(inner) {
                let strip = line[1 + from as usize..].iter_mut().take(STRIP);
                for (second, cell) in (from..length).zip(strip) {
                    let (x, y) = layout.as_named((first, second));
                    *cell = terrain(x, y);
                }
            }
        }
        Self {
            layout,
            moves,
            offsets,
            terrain: cells,
            ways: OnceLock::new(),
        }
    }

    #[inline]
    pub fn terrain(&self, cell: CellIndex) -> u8 {
        self.terrain[cell as usize]
    }

    pub fn set_terrain(&mut self, cell: CellIndex, terrain: u8) {
        self.terrain[cell as usize] = terrain;
        self.ways.take();
    }

    #[inline]
    pub fn is_wall(&self, cell: CellIndex) -> bool {
        self.terrain(cell) == WALL
    }

    /// The way from a cell to another, if one move covers it.
    pub fn direction(&self, from: CellIndex, to: CellIndex) -> Option<Direction> {
        let mut ways = self.moves.order.iter().copied();
        ways.find(|way| self.layout.beside(from, way.step()) == Some(to))
    }

    /// The length of a move, and how many of the two cells beside it may be walls.
    fn step(&self, across: i32, down: i32) -> (Cost, u8) {
        if across == 0 || down == 0 {
            (Cost::ONE, 2)
        } else {
            (self.moves.diagonal, self.moves.corners as u8)
        }
    }

    /// Calls `visit` with each cell that is open to a move from `cell`, and that move's length.
    #[inline]
    pub fn neighbours(&self, cell: CellIndex, mut visit: impl FnMut(CellIndex, Cost)) {
        let walls = |offset| u8::from(self.is_wall(cell.wrapping_add_signed(offset)));
        for &(across, down) in &self.offsets {
            let (length, corners) = self.step(across, down);
            if walls(across + down) == 0 && walls(across) + walls(down) <= corners {
                visit(cell.wrapping_add_signed(across + down), length);
            }
        }
    }
}

impl Space for Grid {
    type State = CellIndex;

    #[inline(always)]
    fn successors(&self, cell: CellIndex, mut visit: impl FnMut(CellIndex, Cost)) {
        let ways = self.ways.get_or_init(|| Ways::new(self));
        if ways.is_flat {
            ways.from(cell, visit);
        } else {
            ways.from(cell, |next, length| {
                visit(next, length * self.terrain(next).into())
            });
        }
    }

    fn predecessors(&self, cell: CellIndex, mut visit: impl FnMut(CellIndex, Cost)) {
        if !self.is_wall(cell) {
            self.neighbours(cell, |previous, length| {
                visit(previous, length * self.terrain(cell).into())
            });
        }
    }

    fn slots(&self) -> Option<usize> {
        Some(self.terrain.len())
    }
}

impl Described for Grid {
    fn name(&self, state: State) -> String {
        self.layout.name(Packed::pack(state))
    }

    fn state(&self, text: &str) -> Result<State> {
        self.layout.state(text).map(Packed::unpack)
    }

    fn is_part(&self, first: TomlValue) -> bool {
        first.as_text().is_none() && first.as_list().is_none()
    }

    fn states(&self) -> Box<dyn Iterator<Item = State> + '_> {
        Box::new(
            self.layout
                .cells()
                .filter(|&cell| !self.is_wall(cell))
                .map(Packed::unpack),
        )
    }

    fn moves(&self, state: State) -> Vec<Move> {
        let (cell, mut moves) = (Packed::pack(state), Vec::new());
        self.successors(cell, |next, cost| {
            let way = self.direction(cell, next);
            moves.extend(way.map(|way| Move {
                action: way.to_string(),
                to: next.unpack(),
                cost,
            }));
        });
        moves
    }

    fn is_wall(&self, state: State) -> bool {
        self.is_wall(Packed::pack(state))
    }

    /// With terrain, a move and the move back differ in cost.
    fn is_directed(&self) -> bool {
        self.terrain.iter().any(|&terrain| terrain > 1)
    }

    fn decimals(&self) -> u32 {
        if self.moves.have_diagonals() {
            self.moves.diagonal.decimals()
        } else {
            0
        }
    }

    fn safe_metric(&self) -> Metric {
        match self.moves.diagonal {
            diagonal if !self.moves.have_diagonals() || diagonal >= Cost::whole(2) => {
                Metric::Manhattan
            }
            Cost::ONE => Metric::Chebyshev,
            _ => Metric::Octile,
        }
    }
}
