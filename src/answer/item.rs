//! One entry of a cell: a state and its numbers.

use super::number::Number;
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::problem::State;
use std::ops::Range;

/// A state, as written in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub state: State,
    pub numbers: Numbers,
    pub struck: bool,
    /// The lexemes of its cell that it was read from, and the one that names its state.
    pub lexemes: Range<usize>,
    pub head: usize,
    /// The state that the entry says it comes from.
    pub parent: Option<State>,
    /// A word such as "via" says so.
    pub(super) is_parent_named: bool,
    /// A dash, an arrow or one pair of brackets joins it to the item before.
    pub linked: bool,
    /// Words stand beside it, so it may be a mere mention.
    pub(super) remarked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers {
    /// Those written `g=3`, and those with no letter.
    pub labelled: Vec<(Priority, Cost)>,
    pub bare: Vec<Cost>,
    /// The first term of a sum such as `26+149=175`.
    pub first_term: Option<Cost>,
    pub has_false_sum: bool,
}

impl Item {
    pub fn new(state: State) -> Self {
        Self {
            state,
            numbers: Numbers::default(),
            struck: false,
            lexemes: 0..0,
            head: 0,
            parent: None,
            is_parent_named: false,
            linked: false,
            remarked: false,
        }
    }

    /// The same entry, for a cell that does not write it out.
    pub(super) fn implied(&self) -> Self {
        Self {
            lexemes: 0..0,
            ..self.clone()
        }
    }

    pub(super) fn extend_to(&mut self, lexemes: Range<usize>) {
        if !lexemes.is_empty() {
            self.lexemes = self.lexemes.start.min(lexemes.start)..self.lexemes.end.max(lexemes.end);
        }
    }
}

impl Numbers {
    pub fn is_empty(&self) -> bool {
        self.labelled.is_empty() && self.bare.is_empty()
    }

    pub fn labelled(&self, label: Priority) -> Option<Cost> {
        self.labelled
            .iter()
            .find(|&&(known, _)| known == label)
            .map(|&(_, value)| value)
    }

    /// The number given for `meaning`, in a column whose bare numbers mean that.
    pub fn main(&self, meaning: Priority) -> Option<Cost> {
        let bare = if meaning == Priority::F {
            self.bare.iter().max()
        } else {
            self.bare.last()
        };
        self.labelled(meaning).or(bare.copied())
    }

    /// Whether they may give a heap's priority. Any priority may be called f, and g with h gives it.
    pub fn give(&self, priority: Priority) -> bool {
        let has = |label| self.labelled(label).is_some();
        !self.bare.is_empty()
            || has(priority)
            || has(Priority::F)
            || (has(Priority::G) && has(Priority::H))
    }

    pub fn all(&self) -> impl Iterator<Item = Cost> {
        self.bare
            .iter()
            .copied()
            .chain(self.labelled.iter().map(|&(_, value)| value))
    }

    pub(super) fn add(&mut self, number: Number) {
        // No entry has more, and a longer list would be searched again for each.
        const MOST: usize = 16;
        match number.label {
            _ if self.bare.len() + self.labelled.len() >= MOST => {}
            Some(label) => self.labelled.push((label, number.value)),
            None => self.bare.push(number.value),
        }
        self.first_term = number.terms.map(|[first, _]| first).or(self.first_term);
        self.has_false_sum |= number.is_false_sum;
    }
}
