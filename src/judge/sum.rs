//! How a mark adds up. Every kind of table is scored here, from the work that it shows.

use std::ops::{Add, AddAssign};

use super::prices::Price;

/// What a table weighs, in percent. The rest is for the result.
const TABLE_WEIGHT: f64 = 85.0;

/// The work of a row, or of a whole answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The points that these rows would earn if they were right.
    pub called_for: usize,
    /// Nodes popped in their turn, and moves of a climb: a point each.
    pub choices: usize,
    /// Entries made or improved, and numbers worked out: a point each.
    pub values: usize,
    /// Entries invented, dropped or left out, and rows repeated or past the end: each loses a point.
    pub faults: usize,
    /// Other cells that are wrong or empty, and pops of invented entries: each loses half a point.
    pub bad_cells: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub work: Work,
    /// The faults that are not counted, since omissions never cost the frontier more than it earns.
    pub waived: usize,
    /// The work of the right table or of the student's own, whichever is greater.
    pub out_of: usize,
    pub result: Conclusion,
    /// With a price, all of the above is counted under the mistaken rule.
    pub price: Option<Price>,
    /// That rule leaves too much wrong to account for the answer.
    pub leaves_much: bool,
    /// No table was asked for.
    pub is_result_only: bool,
}

/// What the result is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conclusion {
    Right,
    /// Wrong, but right under the mistaken rule, whose price is paid already.
    FollowsTheRule,
    /// Of a result that is marked alone, only the path or only the cost is right.
    Half,
    /// Wrong, but it follows from a whole search that has a slip or two. It earns half.
    FollowsASlip,
    #[default]
    Wrong,
}

impl Conclusion {
    pub(super) fn right_if(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong }
    }
}

impl Work {
    pub fn points(self) -> f64 {
        (self.choices + self.values) as f64 - self.faults as f64 - self.bad_cells as f64 / 2.0
    }

    /// No work, and so many bad cells.
    pub(super) fn bad_cells(count: impl Into<usize>) -> Self {
        Self {
            bad_cells: count.into(),
            ..Self::default()
        }
    }

    /// Rows that should not be there.
    pub(super) fn past_the_end(rows: usize) -> Self {
        Self {
            called_for: rows,
            faults: rows,
            ..Self::default()
        }
    }
}

impl Sum {
    pub fn points(self) -> f64 {
        (self.work.points() + self.waived as f64).max(0.0)
    }

    /// Whether a table was asked for, and one was written or none was needed.
    pub fn has_table(self) -> bool {
        !self.is_result_only && (self.work != Work::default() || self.out_of == 0)
    }

    pub fn table_weight(self) -> f64 {
        if self.is_result_only {
            0.0
        } else {
            TABLE_WEIGHT
        }
    }

    pub fn table_percent(self) -> f64 {
        match self.out_of {
            // The start is the goal, and there is nothing to work out.
            0 if self.work.points() >= 0.0 => self.table_weight(),
            out_of => self.table_weight() * self.points() / out_of.max(1) as f64,
        }
    }

    pub fn result_percent(self) -> f64 {
        let weight = 100.0 - self.table_weight();
        match self.result {
            Conclusion::Right | Conclusion::FollowsTheRule => weight,
            Conclusion::FollowsASlip | Conclusion::Half => weight / 2.0,
            Conclusion::Wrong => 0.0,
        }
    }

    /// From 0 to 1.
    pub fn score(self) -> f64 {
        let price = self.price.map_or(0, |price| price.percent);
        (self.table_percent() + self.result_percent() - f64::from(price)).max(0.0) / 100.0
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            called_for: self.called_for + other.called_for,
            choices: self.choices + other.choices,
            values: self.values + other.values,
            faults: self.faults + other.faults,
            bad_cells: self.bad_cells + other.bad_cells,
        }
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
