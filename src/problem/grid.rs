//! A rectangle of cells, some of them walls.

use super::{Direction, Space, StateError, integers};
use crate::cost::Cost;
use crate::keyword::keywords;

/// A cell's index. Indices grow in the order of the cells' names.
pub type Cell = u32;

/// The terrain of a wall. Any other multiplies the cost of a move into its cell.
pub const WALL: u8 = 0;

/// Rounded up, which keeps the Euclidean distance consistent.
pub const SQRT_2: Cost = Cost::from_billionths(1_414_213_563);

keywords! {
    /// How cells are named.
    pub enum Naming {
        #[strum(serialize = "x,y")]
        Xy,
        #[strum(serialize = "row,col")]
        RowCol,
        A1,
        A0,
    }
}

keywords! {
    /// When a diagonal may pass walls: with none beside it, with one, or with two.
    pub enum Corners { Never, OneSide, Always }
}

/// Where the cells are, and what they are called.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: u32,
    pub height: u32,
    pub naming: Naming,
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
    pub layout: Layout,
    moves: Moves,
    /// For each direction, the change of index due to x, and that due to y.
    offsets: Vec<(i32, i32)>,
    /// Framed by walls, so that no move needs to look out for the edge.
    terrain: Vec<u8>,
}

impl Layout {
    /// A cell's coordinates in the order of its name, and back.
    #[inline]
    fn as_named<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.naming == Naming::Xy { (x, y) } else { (y, x) }
    }

    #[inline]
    fn stride(self) -> u32 {
        self.as_named((self.width, self.height)).1 + 2
    }

    pub fn cell(self, x: u32, y: u32) -> Option<Cell> {
        let (first, second) = self.as_named((x, y));
        (x < self.width && y < self.height).then(|| (first + 1) * self.stride() + second + 1)
    }

    #[inline(always)]
    pub fn xy(self, cell: Cell) -> (u32, u32) {
        self.as_named((cell / self.stride() - 1, cell % self.stride() - 1))
    }

    /// The cell at an offset from another, if the map goes that far.
    pub fn beside(self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let (x, y) = self.xy(cell);
        self.cell(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).filter_map(move |x| self.cell(x, y)))
    }

    pub fn row_label(self, y: u32) -> String {
        if matches!(self.naming, Naming::Xy | Naming::RowCol) {
            return y.to_string();
        }
        // After Z comes AA, as in a spreadsheet.
        let places: Vec<_> = std::iter::successors(Some(y), |place| (place / 26).checked_sub(1)).collect();
        places.iter().rev().map(|place| char::from(b'A' + (place % 26) as u8)).collect()
    }

    pub fn column_label(self, x: u32) -> u32 {
        x + u32::from(self.naming == Naming::A1)
    }

    pub fn name(self, cell: Cell) -> String {
        let (x, y) = self.xy(cell);
        match self.naming {
            Naming::Xy => format!("({x}, {y})"),
            Naming::RowCol => format!("({y}, {x})"),
            Naming::A1 | Naming::A0 => format!("{}{}", self.row_label(y), self.column_label(x)),
        }
    }

    /// The cell called `text`, be it a wall.
    pub fn state(self, text: &str) -> Result<Cell, StateError> {
        let text = text.trim();
        let (letters, digits) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let xy = match (self.naming, integers(digits).as_deref()) {
            (Naming::Xy | Naming::RowCol, Some(&[first, second])) if letters.is_empty() => {
                Some(self.as_named((first, second)))
            }
            (Naming::A1 | Naming::A0, Some(&[column])) if (1..=4).contains(&letters.len()) => {
                let place = |row, letter: u8| row * 26 + i64::from(letter.to_ascii_uppercase() - b'A') + 1;
                Some((column - i64::from(self.column_label(0)), letters.bytes().fold(0, place) - 1))
            }
            _ => None,
        };
        let fault = |cause: &str| {
            let corner = |x, y| self.cell(x, y).map(|cell| self.name(cell)).unwrap_or_default();
            let (first, last) = (corner(0, 0), corner(self.width - 1, self.height - 1));
            let naming = self.naming.to_string().replace('a', "A");
            let mend = format!("cells go from {first} at the top left to {last}, as cells = \"{naming}\" says");
            StateError::Invalid { cause: cause.to_owned(), mend }
        };
        let (x, y) = xy.ok_or_else(|| fault("is not the name of a cell"))?;
        let inside = || self.cell(x.try_into().ok()?, y.try_into().ok()?);
        inside().ok_or_else(|| fault("is outside the map"))
    }
}

impl Moves {
    pub fn straight() -> Self {
        Self { order: Direction::STRAIGHT.to_vec(), diagonal: SQRT_2, corners: Corners::Never }
    }

    pub fn have_diagonals(&self) -> bool {
        self.order.len() > 4
    }
}

impl Grid {
    /// `terrain` is asked for each x and y.
    pub fn new(layout: Layout, moves: Moves, terrain: impl Fn(u32, u32) -> u8) -> Self {
        let (per_x, per_y) = layout.as_named((layout.stride() as i32, 1));
        let offsets = moves.order.iter().map(|way| (way.step().0 * per_x, way.step().1 * per_y)).collect();
        let (lines, length) = layout.as_named((layout.width, layout.height));
        let mut cells = vec![WALL; (lines as usize + 2) * layout.stride() as usize];
        for (first, line) in (0..lines).zip(cells.chunks_mut(layout.stride() as usize).skip(1)) {
            for (second, cell) in (0..length).zip(&mut line[1..]) {
                let (x, y) = layout.as_named((first, second));
                *cell = terrain(x, y);
            }
        }
        Self { layout, moves, offsets, terrain: cells }
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> u8 {
        self.terrain[cell as usize]
    }

    pub fn set_terrain(&mut self, cell: Cell, terrain: u8) {
        self.terrain[cell as usize] = terrain;
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain(cell) == WALL
    }

    /// With terrain, a move and the move back differ in cost.
    pub fn has_terrain(&self) -> bool {
        self.terrain.iter().any(|&terrain| terrain > 1)
    }

    /// Calls `visit` with each cell that is open to a move from `cell`, and that move's length.
    #[inline(always)]
    pub fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell, Cost)) {
        let is_wall = |offset| self.is_wall(cell.wrapping_add_signed(offset));
        for &(across, down) in &self.offsets {
            if is_wall(across + down) {
                continue;
            }
            let is_straight = across == 0 || down == 0;
            if is_straight || u8::from(is_wall(across)) + u8::from(is_wall(down)) <= self.moves.corners as u8 {
                visit(
                    cell.wrapping_add_signed(across + down),
                    if is_straight { Cost::ONE } else { self.moves.diagonal },
                );
            }
        }
    }
}

impl Space for Grid {
    type State = Cell;

    #[inline(always)]
    fn successors(&self, cell: Cell, mut visit: impl FnMut(Cell, Cost)) {
        if !self.is_wall(cell) {
            self.neighbours(
                cell,
                #[inline(always)]
                |next, length| visit(next, length * self.terrain(next).into()),
            );
        }
    }

    fn predecessors(&self, cell: Cell, mut visit: impl FnMut(Cell, Cost)) {
        if !self.is_wall(cell) {
            self.neighbours(cell, |previous, length| visit(previous, length * self.terrain(cell).into()));
        }
    }

    fn slots(&self) -> Option<usize> {
        Some(self.terrain.len())
    }
}
