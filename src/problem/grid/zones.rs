//! Overlapping windows on a grid, and the links that say which of their portals are the same.

use super::GridLayout;
use crate::problem::{Packed, State};

/// In a file, and so in a repair that is to be pasted into one.
pub const MAX_LINKS: usize = 5000;

#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pub zones: Vec<GridZone>,
    pub portals: Vec<State>,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct GridZone {
    pub name: String,
    /// The x and y of its top left and bottom right cells.
    pub corners: [(u32, u32); 2],
    /// It numbers its portals by their distance from here.
    pub reference: State,
}

/// Between two zones, by index. A pair is a portal's number in one, and in the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub pairs: Vec<(usize, usize)>,
}

impl GridZone {
    pub fn contains(&self, layout: GridLayout, cell: State) -> bool {
        let ((x, y), [(left, top), (right, bottom)]) =
            (layout.xy(Packed::pack(cell)), self.corners);
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }

    pub fn area(&self) -> u64 {
        let [(left, top), (right, bottom)] = self.corners;
        u64::from(right - left + 1) * u64::from(bottom - top + 1)
    }
}
