//! One written list against the list that was wanted.

use rustc_hash::FxHashMap;

use crate::answer::cell::Cell;
use crate::answer::item::{Item, Numbers};
use crate::answer::lexicon::Lexicon;
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::problem::State;

/// An entry that a cell should hold. A number that is None is not checked.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub state: State,
    /// What a number with no letter should be, and another that it may be.
    pub shown: Option<Cost>,
    pub also: Option<Cost>,
    pub g: Option<Cost>,
    pub h: Option<Cost>,
    /// The h that the student's own priority implies, after a slip.
    pub own_h: Option<Cost>,
    pub f: Option<Cost>,
    /// It may be left out.
    pub optional: bool,
}

/// By index into what was wanted, and into what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Missing(usize),
    Extra(usize),
    Value(usize, usize),
    Order,
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// For each written item, the wanted entry that it stands for.
    pub pairs: Vec<Option<usize>>,
    pub differences: Vec<Difference>,
}

/// Whether the entries of a list must come in the order that was wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ordering {
    Matters,
    Free,
}

impl Wanted {
    pub fn bare(state: State) -> Self {
        Self {
            state,
            shown: None,
            also: None,
            g: None,
            h: None,
            own_h: None,
            f: None,
            optional: false,
        }
    }

    pub fn fits(&self, numbers: &Numbers, lexicon: &Lexicon) -> bool {
        let is = |expected: Option<Cost>, written| {
            expected.is_some_and(|expected| lexicon.agrees(expected, written))
        };
        let labelled = numbers.labelled.iter().all(|&(label, written)| {
            let expected = match label {
                Priority::G => self.g,
                Priority::H => self.h,
                Priority::F => self.f,
            };
            expected.is_none()
                || is(expected, written)
                || (label == Priority::H && is(self.own_h, written))
        });
        let is_main = |&written: &Cost| is(self.shown, written) || is(self.also, written);
        let is_known = |&written: &Cost| {
            [self.shown, self.g, self.h, self.f]
                .into_iter()
                .any(|expected| is(expected, written))
                || self.g.is_none()
        };
        let bare = self.shown.is_none()
            || numbers.bare.is_empty()
            || (numbers.bare.iter().any(is_main) && numbers.bare.iter().all(is_known));
        labelled && bare && !numbers.has_false_sum
    }
}

/// `excused` tells the items that may stand there though they are not wanted.
pub fn compare(
    wanted: &[Wanted],
    cell: &Cell,
    order: Ordering,
    lexicon: &Lexicon,
    excused: impl Fn(&Item) -> bool,
) -> Comparison {
    let (items, ordered) = (&cell.items, order == Ordering::Matters);
    if let Some(pairs) = in_order(wanted, cell, lexicon)
        && ordered
    {
        return Comparison {
            pairs,
            differences: Vec::new(),
        };
    }
    let mut free: FxHashMap<State, Vec<usize>> = FxHashMap::default();
    for (index, entry) in wanted.iter().enumerate() {
        free.entry(entry.state).or_default().push(index);
    }
    let mut take = |item: &Item, accepts: &dyn Fn(&Wanted) -> bool| {
        let candidates = free.get_mut(&item.state)?;
        Some(
            candidates.remove(
                candidates
                    .iter()
                    .position(|&index| accepts(&wanted[index]))?,
            ),
        )
    };

    // Students also strike an entry out later, when it leaves: a struck one counts if it is needed.
    let mut pairs = vec![None; items.len()];
    for struck in [false, true] {
        for (pair, item) in pairs
            .iter_mut()
            .zip(items)
            .filter(|(_, item)| item.struck == struck)
        {
            *pair = take(item, &|entry| entry.fits(&item.numbers, lexicon));
        }
    }
    let mut differences = Vec::new();
    for (index, item) in items.iter().enumerate().filter(|(_, item)| !item.struck) {
        if pairs[index].is_none() {
            pairs[index] = take(item, &|entry| !entry.optional);
            differences.extend(
                pairs[index]
                    .map(|entry| Difference::Value(entry, index))
                    .or((!excused(item)).then_some(Difference::Extra(index))),
            );
        }
    }
    let mut missing: Vec<_> = free
        .into_values()
        .flatten()
        .filter(|&index| !wanted[index].optional && !cell.is_partial)
        .collect();
    missing.sort_unstable();
    differences.extend(missing.into_iter().map(Difference::Missing));
    // With one state there twice, a missing entry can make a right order look wrong.
    if ordered && differences.is_empty() && !pairs.iter().flatten().is_sorted() {
        differences.push(Difference::Order);
    }
    Comparison { pairs, differences }
}

/// The entries that a shortened list shows, if they come in their order. A state may wait several times.
fn in_order(wanted: &[Wanted], cell: &Cell, lexicon: &Lexicon) -> Option<Vec<Option<usize>>> {
    if !cell.is_partial {
        return None;
    }
    // The newest entries are the likeliest to be shown.
    let mut rest = wanted.iter().enumerate().rev();
    let pair = |item: &Item| {
        rest.find(|(_, entry)| entry.state == item.state && entry.fits(&item.numbers, lexicon))
            .map(|(index, _)| Some(index))
    };
    let pairs: Vec<_> = cell.items.iter().rev().map(pair).collect::<Option<_>>()?;
    Some(pairs.into_iter().rev().collect())
}

impl Difference {
    /// The state that it is about.
    pub fn state(self, wanted: &[Wanted], cell: &Cell) -> Option<State> {
        match self {
            Self::Missing(index) | Self::Value(index, _) => Some(wanted[index].state),
            Self::Extra(index) => Some(cell.items[index].state),
            Self::Order => None,
        }
    }
}
