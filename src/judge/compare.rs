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
    /// The h that the entry's priority implies. It differs after a slip, or under a weight.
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

/// A cell, held against the entries that it should have.
pub struct Compared {
    pub wanted: Vec<Wanted>,
    /// As it is read: a frontier is oldest first.
    pub cell: Cell,
    /// For each written item, the wanted entry that it stands for.
    pairs: Vec<Option<usize>>,
    pub differences: Vec<Difference>,
}

/// Whether the entries of a list must come in the order that was wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListOrder {
    Matters,
    Free,
}

impl ListOrder {
    pub fn matters_if(is_so: bool) -> Self {
        if is_so { Self::Matters } else { Self::Free }
    }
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
        let is_among = |allowed: &[Option<Cost>], written| {
            allowed
                .iter()
                .flatten()
                .any(|&expected| lexicon.agrees(expected, written))
        };
        let labelled = numbers.labelled.iter().all(|&(label, written)| {
            let allowed = match label {
                Priority::G => [self.g, None],
                Priority::H => [self.h, self.own_h],
                Priority::F => [self.f, None],
            };
            allowed[0].is_none() || is_among(&allowed, written)
        });
        let is_main = |&written: &Cost| is_among(&[self.shown, self.also], written);
        let is_known = |&written: &Cost| {
            self.g.is_none() || is_among(&[self.shown, self.g, self.h, self.f], written)
        };
        let bare = self.shown.is_none()
            || numbers.bare.is_empty()
            || (numbers.bare.iter().any(is_main) && numbers.bare.iter().all(is_known));
        labelled && bare && !numbers.has_false_sum
    }
}

/// A cell that holds these items and nothing else.
pub fn cell_of(items: impl IntoIterator<Item = Item>) -> Cell {
    Cell {
        items: items.into_iter().collect(),
        ..Cell::default()
    }
}

/// `excused` tells the items that may stand there though they are not wanted.
pub fn compare(
    wanted: Vec<Wanted>,
    cell: Cell,
    order: ListOrder,
    lexicon: &Lexicon,
    excused: impl Fn(&Item) -> bool,
) -> Compared {
    let is_ordered = order == ListOrder::Matters;
    let shortened = in_order(&wanted, &cell, lexicon).filter(|_| is_ordered);
    let (pairs, mut differences) = match shortened {
        Some(pairs) => (pairs, Vec::new()),
        None => pair_up(&wanted, &cell, lexicon, excused),
    };
    // With one state there twice, a missing entry can make a right order look wrong.
    if is_ordered && differences.is_empty() && !pairs.iter().flatten().is_sorted() {
        differences.push(Difference::Order);
    }
    Compared {
        wanted,
        cell,
        pairs,
        differences,
    }
}

/// Gives each item a wanted entry of its state, whatever their order: one whose numbers it has, or else any.
fn pair_up(
    wanted: &[Wanted],
    cell: &Cell,
    lexicon: &Lexicon,
    excused: impl Fn(&Item) -> bool,
) -> (Vec<Option<usize>>, Vec<Difference>) {
    let mut free: FxHashMap<State, Vec<usize>> = FxHashMap::default();
    for (index, entry) in wanted.iter().enumerate() {
        free.entry(entry.state).or_default().push(index);
    }
    let mut take = |item: &Item, accepts: &dyn Fn(&Wanted) -> bool| {
        let indices = free.get_mut(&item.state)?;
        let place = indices.iter().position(|&index| accepts(&wanted[index]))?;
        Some(indices.remove(place))
    };
    // Students also strike an entry out later, when it leaves: a struck one counts if it is needed.
    let items = cell.items.iter().enumerate();
    let (struck, kept): (Vec<_>, Vec<_>) = items.partition(|(_, item)| item.struck);
    let (mut pairs, mut differences) = (vec![None; cell.items.len()], Vec::new());
    for &(index, item) in kept.iter().chain(&struck) {
        pairs[index] = take(item, &|entry| entry.fits(&item.numbers, lexicon));
    }
    for (index, item) in kept {
        if pairs[index].is_none() {
            pairs[index] = take(item, &|entry| !entry.optional);
            let miscounted = pairs[index].map(|entry| Difference::Value(entry, index));
            differences.extend(miscounted.or((!excused(item)).then_some(Difference::Extra(index))));
        }
    }
    let mut missing = Vec::from_iter(free.into_values().flatten());
    missing.retain(|&index| !wanted[index].optional && !cell.is_partial);
    missing.sort_unstable();
    differences.extend(missing.into_iter().map(Difference::Missing));
    (pairs, differences)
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

impl Compared {
    pub fn is_right(&self) -> bool {
        self.differences.is_empty()
    }

    /// Each written item, with the index of the wanted entry that it stands for.
    pub fn paired(&self) -> impl Iterator<Item = (&Item, Option<usize>)> {
        self.cell.items.iter().zip(self.pairs.iter().copied())
    }

    /// The indices of the wanted entries that are written.
    pub fn shown(&self) -> impl Iterator<Item = usize> {
        self.pairs.iter().copied().flatten()
    }

    /// The item that stands for a wanted entry.
    pub fn item_for(&self, entry: usize) -> Option<&Item> {
        let (item, _) = self.paired().find(|&(_, pair)| pair == Some(entry))?;
        Some(item)
    }

    /// The indices of the items that should not be there.
    pub fn extras(&self) -> impl Iterator<Item = usize> {
        self.differences.iter().filter_map(|&own| match own {
            Difference::Extra(item) => Some(item),
            _ => None,
        })
    }

    pub fn lacks(&self, entry: usize) -> bool {
        self.differences.contains(&Difference::Missing(entry))
    }

    pub fn miscounts(&self, entry: usize) -> bool {
        let mut differences = self.differences.iter();
        differences.any(|&own| matches!(own, Difference::Value(wanted, _) if wanted == entry))
    }

    /// The state that a difference is about.
    pub fn state_of(&self, difference: Difference) -> Option<State> {
        match difference {
            Difference::Missing(index) | Difference::Value(index, _) => {
                Some(self.wanted[index].state)
            }
            Difference::Extra(index) => Some(self.cell.items[index].state),
            Difference::Order => None,
        }
    }
}
