//! Where a grid's cells are, and what they are called.

use super::errors;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::keywords;
use crate::base::message::Message;
use crate::problem::states::integers;

/// A cell's index. Indices grow in the order of the cells' names.
pub type CellIndex = u32;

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

#[derive(Clone, Copy, Debug)]
pub struct GridLayout {
    pub width: u32,
    pub height: u32,
    pub naming: Naming,
}

impl GridLayout {
    /// A cell's coordinates in the order of its name, and back.
    #[inline]
    pub(super) fn as_named<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.naming == Naming::Xy {
            (x, y)
        } else {
            (y, x)
        }
    }

    #[inline]
    pub(super) fn stride(self) -> u32 {
        self.as_named((self.width, self.height)).1 + 2
    }

    pub fn cell(self, x: u32, y: u32) -> Option<CellIndex> {
        let (first, second) = self.as_named((x, y));
        (x < self.width && y < self.height).then(|| (first + 1) * self.stride() + second + 1)
    }

    #[inline(always)]
    pub fn xy(self, cell: CellIndex) -> (u32, u32) {
        self.as_named((cell / self.stride() - 1, cell % self.stride() - 1))
    }

    /// The cell at an offset from another, if the map goes that far.
    pub fn beside(self, cell: CellIndex, (dx, dy): (i32, i32)) -> Option<CellIndex> {
        let (x, y) = self.xy(cell);
        self.cell(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = CellIndex> {
        (0..self.height).flat_map(move |y| (0..self.width).filter_map(move |x| self.cell(x, y)))
    }

    pub fn row_label(self, y: u32) -> String {
        if matches!(self.naming, Naming::Xy | Naming::RowCol) {
            return y.to_string();
        }
        // After Z comes AA, as in a spreadsheet.
        let places: Vec<_> =
            std::iter::successors(Some(y), |place| (place / 26).checked_sub(1)).collect();
        places
            .iter()
            .rev()
            .map(|place| char::from(b'A' + (place % 26) as u8))
            .collect()
    }

    pub fn column_label(self, x: u32) -> u32 {
        x + u32::from(self.naming == Naming::A1)
    }

    pub fn name(self, cell: CellIndex) -> String {
        let (x, y) = self.xy(cell);
        match self.naming {
            Naming::Xy => format!("({x}, {y})"),
            Naming::RowCol => format!("({y}, {x})"),
            Naming::A1 | Naming::A0 => format!("{}{}", self.row_label(y), self.column_label(x)),
        }
    }

    /// The cell called `text`, be it a wall.
    pub fn state(self, text: &str) -> Result<CellIndex> {
        let text = text.trim();
        let typed = || Message::typed(text);
        let Some((x, y)) = self.coordinates(text) else {
            return Err(self.no_such_cell(errors::not_a_cell(typed())));
        };
        let inside = || self.cell(x.try_into().ok()?, y.try_into().ok()?);
        inside().ok_or_else(|| self.no_such_cell(errors::outside(typed())))
    }

    /// The x and y that a name stands for, even outside the map.
    fn coordinates(self, name: &str) -> Option<(i64, i64)> {
        /// Enough for the longest side of a map.
        const MOST_LETTERS: usize = 4;
        let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
        match (self.naming, letters, &integers(&name[letters..])?[..]) {
            (Naming::Xy | Naming::RowCol, 0, &[first, second]) => {
                Some(self.as_named((first, second)))
            }
            (Naming::A1 | Naming::A0, 1..=MOST_LETTERS, &[column]) => {
                let place =
                    |row, letter: u8| row * 26 + i64::from(letter.to_ascii_uppercase() - b'A') + 1;
                let row = name[..letters].bytes().fold(0, place) - 1;
                Some((column - i64::from(self.column_label(0)), row))
            }
            _ => None,
        }
    }

    fn no_such_cell(self, cause: Message) -> Diagnostic {
        let corner = |x, y| {
            self.cell(x, y)
                .map_or_else(String::new, |cell| self.name(cell))
        };
        let (first, last) = (corner(0, 0), corner(self.width - 1, self.height - 1));
        let naming = self.naming.to_string().replace('a', "A");
        errors::no_such_cell(cause, first, last, naming)
    }
}
