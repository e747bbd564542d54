//! The eight ways to a neighbouring cell.

use crate::keyword::keywords;

keywords! {
    /// In reading order.
    pub enum Direction { UpLeft, Up, UpRight, Left, Right, DownLeft, Down, DownRight }
}

impl Direction {
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The change in x and in y, with y growing downwards.
    pub fn step(self) -> (i32, i32) {
        match self {
            Self::UpLeft => (-1, -1),
            Self::Up => (0, -1),
            Self::UpRight => (1, -1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::DownLeft => (-1, 1),
            Self::Down => (0, 1),
            Self::DownRight => (1, 1),
        }
    }
}
