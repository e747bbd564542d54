//! Which node leaves at each turn: what a column says, or else what the lists show.

use rustc_hash::{FxHashMap, FxHashSet};

use super::series::{Series, set};
use crate::engine::Priority;
use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Role;
use crate::mark::read::item::{Item, Numbers};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::row::Written;
use crate::mark::read::shape::table::mostly;
use crate::problem::State;

#[derive(Clone, Debug)]
pub struct Pops {
    /// One for each row.
    pub cells: Vec<Written>,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A column of single states.
    Column(usize),
    /// The ends of a column of paths, or the marks of Dijkstra's table.
    Ends(usize),
    /// Nothing says so: it is what the frontier loses.
    Inferred,
}

impl Pops {
    /// What leaves at `turn`, counting the rows from 1.
    pub fn item(&self, turn: usize) -> Option<&Item> {
        self.cells.get(turn.checked_sub(1)?)?.item()
    }

    pub fn state(&self, turn: usize) -> Option<State> {
        self.item(turn).map(|item| item.state)
    }

    /// Each turn that pops a node, with its state.
    pub fn turns(&self) -> impl Iterator<Item = (usize, State)> + Clone {
        (1..=self.cells.len()).filter_map(|turn| Some((turn, self.state(turn)?)))
    }

    /// The column's states, if it has one for each row.
    pub fn of_column(index: usize, series: &Series, lexicon: &Lexicon) -> Option<Self> {
        let is_chain = |cell: &Cell| {
            let mut states = cell.states();
            let is_path = lexicon.is_path(&states) || {
                states.reverse();
                lexicon.is_path(&states)
            };
            cell.runs().count() == 1 && is_path
        };
        let is_named = series.column.role == Role::Popped;
        let cells = series.with_states();
        let (mut cells, source) = if series.holds_singles() {
            (series.cells.clone(), Source::Column(index))
        } else if mostly(
            cells.clone().map(is_chain),
            if series.only_grows() { 1.0 } else { 0.8 },
        ) && mostly(cells.clone().map(|cell| is_node(cell, lexicon)), 0.8)
        {
            let is_pairs = cells.clone().all(|cell| cell.items.len() <= 2);
            let mut nodes = series.with_nodes(lexicon).cells;
            // A list of the closed states may happen to be a path.
            if series.only_grows() {
                nodes
                    .iter_mut()
                    .flat_map(|written| &mut written.cell.items)
                    .for_each(|item| item.parent = None);
            }
            (
                nodes,
                if is_pairs {
                    Source::Column(index)
                } else {
                    Source::Ends(index)
                },
            )
        } else if (is_named && !series.only_grows())
            || series.is_wordy()
            || mostly(cells.map(|cell| lists_neighbours(cell, lexicon)), 0.9)
        {
            (
                series.cells.iter().map(first_alone).collect(),
                Source::Column(index),
            )
        } else {
            return None;
        };
        cells
            .iter_mut()
            .for_each(|written| keep_the_pop(written, lexicon));
        let mut pops = Self { cells, source };
        // The row of turn 0 may name the start too.
        if pops.state(1).is_some() && pops.state(1) == pops.state(2) {
            pops.cells[0].cell.items.clear();
        }
        let filled = series
            .cells
            .iter()
            .filter(|written| !written.cell.is_blank)
            .count();
        if pops.turns().count() > 0 && (is_named || 2 * pops.turns().count() >= filled) {
            Some(pops)
        } else {
            None
        }
    }

    /// What a list of closed states gains from row to row.
    pub fn of_gains(series: &Series, source: Source) -> Self {
        let mut closed = FxHashSet::default();
        let gain = |written: &Written| {
            let items: Vec<_> = written
                .cell
                .live()
                .filter(|item| closed.insert(item.state))
                .collect();
            inferred(items.last().map(|item| item.state))
        };
        Self {
            cells: series.cells.iter().map(gain).collect(),
            source,
        }
    }

    /// What the frontier loses from row to row. Where it loses several states, `closed` may tell.
    pub fn of_losses(frontier: &Series, closed: Option<&Series>, lexicon: &Lexicon) -> Self {
        let root = Cell {
            items: lexicon.start().map(Item::new).into_iter().collect(),
            ..Cell::default()
        };
        let gains = closed.map(|closed| Self::of_gains(closed, Source::Inferred));
        let (mut before, mut popped, mut cells) = (&root, FxHashSet::default(), Vec::new());
        for (row, written) in frontier.cells.iter().enumerate() {
            let after = &written.cell;
            let is_opening = row == 0
                && after.items.len() == 1
                && !lexicon
                    .start()
                    .is_some_and(|start| lexicon.leads(start, after.items[0].state));
            let gained = gains.as_ref().and_then(|gains| gains.state(row + 1));
            let state = if is_opening || after.is_blank && gained.is_none() {
                None
            } else {
                lost(before, after, &popped, gained, lexicon)
            };
            popped.extend(state);
            cells.push(inferred(state));
            before = if after.is_blank && state.is_none() {
                before
            } else {
                after
            };
        }
        Self {
            cells,
            source: Source::Inferred,
        }
    }

    /// In a table of distances that marks nothing, the nearest vertex that is not yet fixed.
    pub fn of_least(distances: &Series, lexicon: &Lexicon) -> Self {
        let (mut popped, mut cells) = (FxHashSet::default(), Vec::new());
        for row in 0..distances.cells.len() {
            let state = match row.checked_sub(1) {
                Some(above) => least(
                    distances.cells[above]
                        .cell
                        .live()
                        .filter(|item| !popped.contains(&item.state)),
                ),
                None if distances.cells[0].cell.items.len() > 1 => lexicon.start(),
                None => None,
            };
            popped.extend(state);
            cells.push(inferred(state));
        }
        Self {
            cells,
            source: Source::Inferred,
        }
    }

    /// The same pops, each a row sooner.
    pub fn sooner(mut self) -> Self {
        self.cells.rotate_left(1);
        self.cells
            .last_mut()
            .into_iter()
            .for_each(|last| *last = inferred(None));
        self
    }

    /// How much the pops look like a search with nothing else to go by, from 0 to 1.
    pub fn likeness(&self, lexicon: &Lexicon) -> f64 {
        let (mut near, mut seen, mut good): (FxHashSet<State>, FxHashSet<State>, f64) =
            Default::default();
        near.extend(lexicon.start());
        let sample: Vec<_> = self.turns().take(super::SAMPLE).collect();
        for &(_, state) in &sample {
            let moves = lexicon.moves(state);
            good += if moves.is_none() || near.contains(&state) {
                0.75
            } else {
                0.0
            };
            good += if seen.insert(state) { 0.25 } else { 0.0 };
            near.extend(moves.into_iter().flatten().map(|(next, _)| next));
        }
        good / sample.len().max(1) as f64
    }

    pub fn opens_with_start(&self, lexicon: &Lexicon) -> bool {
        self.turns()
            .next()
            .is_some_and(|(_, first)| lexicon.start().is_none_or(|start| start == first))
    }
}

pub fn inferred(state: Option<State>) -> Written {
    Written {
        cell: Cell {
            items: state.map(Item::new).into_iter().collect(),
            ..Cell::default()
        },
        text: String::new(),
    }
}

pub fn least<'a>(items: impl Iterator<Item = &'a Item>) -> Option<State> {
    items
        .min_by_key(|item| item.numbers.main(Priority::F))
        .map(|item| item.state)
}

/// A state with its parent, or with its whole path.
fn is_node(cell: &Cell, lexicon: &Lexicon) -> bool {
    let ends = [cell.items.first(), cell.items.last()];
    cell.items.len() <= 2
        || ends
            .into_iter()
            .flatten()
            .any(|item| lexicon.is_start(item.state))
}

/// `P → L, M`: a state, then its neighbours.
fn lists_neighbours(cell: &Cell, lexicon: &Lexicon) -> bool {
    let (first, others) = (&cell.items[0], &cell.items[1..]);
    others.first().is_none_or(|next| next.linked)
        && others
            .iter()
            .take(8)
            .all(|item| lexicon.leads(first.state, item.state))
}

fn first_alone(written: &Written) -> Written {
    let items = written.item().cloned().into_iter().collect();
    Written {
        cell: Cell {
            items,
            ..written.cell.clone()
        },
        text: written.text.clone(),
    }
}

/// Takes out of a popped cell the states that are only mentioned. A second pop stays, to be judged.
fn keep_the_pop(Written { cell, text }: &mut Written, lexicon: &Lexicon) {
    // `M, since 3 < 7`
    let is_justified = cell.words > 0 && text.contains(['<', '≤']) && !text.contains('>');
    if is_justified {
        cell.items
            .iter_mut()
            .for_each(|item| item.numbers = Numbers::default());
    }
    let Some(first) = cell.live().next().map(|item| item.state) else {
        return;
    };
    let is_beside = |item: &Item| {
        item.linked && (lexicon.leads(first, item.state) || lexicon.leads(item.state, first))
    };
    let is_sentence = cell.words > 1 && cell.items.iter().any(|item| item.remarked);
    let mut is_first = true;
    let is_sentence = is_sentence || is_justified;
    cell.items.retain(|item| {
        let is_pop = !item.struck && std::mem::take(&mut is_first);
        is_pop || !(item.struck || item.state == first || is_sentence || is_beside(item))
    });
}

/// The state that leaves between two frontiers. An outdated entry may leave with it.
fn lost(
    before: &Cell,
    after: &Cell,
    popped: &FxHashSet<State>,
    gained: Option<State>,
    lexicon: &Lexicon,
) -> Option<State> {
    let mut left: FxHashMap<State, isize> = FxHashMap::default();
    let waiting = || {
        before.items.iter().filter(|item| {
            !item.struck || !popped.contains(&item.state) && before.items.len() < 100
        })
    };
    waiting().for_each(|item| {
        *left.entry(item.state).or_default() +=
            isize::from(!item.struck || before.live().all(|other| other.state != item.state))
    });
    after
        .live()
        .for_each(|item| *left.entry(item.state).or_default() -= 1);
    let mut lost: Vec<_> = waiting().filter(|item| left[&item.state] > 0).collect();
    let was_there = set(before);
    let new: Vec<_> = after
        .live()
        .filter(|item| !was_there.contains(&item.state))
        .take(8)
        .collect();
    let has_ended = after.items.is_empty();
    lost.truncate(100);
    let rank = |item: &&Item| {
        let children = new
            .iter()
            .filter(|child| lexicon.leads(item.state, child.state))
            .count();
        let is_ending = has_ended && lexicon.is_goal(item.state);
        (
            gained != Some(item.state),
            std::cmp::Reverse(children),
            !is_ending,
            popped.contains(&item.state),
            item.numbers.main(Priority::F),
        )
    };
    lost.into_iter()
        .min_by_key(rank)
        .map(|item| item.state)
        .or(gained.filter(|state| !popped.contains(state)))
}
