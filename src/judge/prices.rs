//! What each misconception costs.

use std::collections::BTreeMap;

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    pub mistake: Mistake,
    /// Of the whole mark.
    pub percent: u32,
}

/// A mistake that has no price is a slip, and costs the work that it spoils.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prices(pub BTreeMap<Mistake, u32>);

impl Prices {
    pub fn of(&self, mistake: Mistake) -> Option<Price> {
        self.0
            .get(&mistake)
            .map(|&percent| Price { mistake, percent })
    }
}

impl Default for Prices {
    fn default() -> Self {
        Self(BTreeMap::from([
            (Mistake::OtherTies, 15),
            (Mistake::OtherSuccessorOrder, 15),
            (Mistake::OtherPreset, 15),
            (Mistake::EarlyGoalTest, 30),
            (Mistake::NoUpdate, 30),
            (Mistake::NoReopening, 30),
            (Mistake::NoDuplicateCheck, 30),
            (Mistake::PastTheGoal, 30),
            (Mistake::EdgeCostAsG, 50),
            (Mistake::HAddedToG, 50),
            (Mistake::WrongStart, 50),
            (Mistake::OtherAlgorithm, 80),
        ]))
    }
}
