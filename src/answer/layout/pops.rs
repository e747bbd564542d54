//! Which node leaves at each turn: what a column says, or else what the lists show.

use rustc_hash::{FxHashMap, FxHashSet};

use super::SAMPLE;
use super::column::{TableColumn, set};
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::item::{Item, Numbers};
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::{Rate, mostly};
use crate::answer::row::WrittenCell;
use crate::engine::Priority;
use crate::problem::State;

/// The number of children that are checked to tell whose they are.
const CHILDREN_CHECKED: usize = 8;

#[derive(Clone, Debug)]
pub struct Pops {
    /// One for each row.
    pub cells: Vec<WrittenCell>,
    pub source: PopSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PopSource {
    /// A column of single states.
    Column(usize),
    /// The ends of a column of paths, or the marks of Dijkstra's table.
    Ends(usize),
    /// Nothing says so: it is what the frontier loses.
    Inferred,
}

impl Pops {
    /// What leaves at `turn`, counting the rows from 1.
    pub fn state(&self, turn: usize) -> Option<State> {
        Some(self.cells.get(turn.checked_sub(1)?)?.item()?.state)
    }

    /// The column that holds them and nothing else.
    pub fn column(&self) -> Option<usize> {
        match self.source {
            PopSource::Column(index) => Some(index),
            _ => None,
        }
    }

    pub fn is_from(&self, index: usize) -> bool {
        [PopSource::Column(index), PopSource::Ends(index)].contains(&self.source)
    }

    /// How many there are, within the sample.
    pub fn sampled(&self) -> isize {
        self.turns().take(SAMPLE).count() as isize
    }

    /// Each turn that pops a node, with its state.
    pub fn turns(&self) -> impl Iterator<Item = (usize, State)> + Clone {
        (1..=self.cells.len()).filter_map(|turn| Some((turn, self.state(turn)?)))
    }

    /// The column's states, if it has one for most rows or its heading says so.
    pub fn of_column(index: usize, column: &TableColumn, lexicon: &Lexicon) -> Option<Self> {
        let is_headed = column.header.role == Role::Popped;
        let (mut cells, mut source) = (column.cells.clone(), PopSource::Column(index));
        let has_lists = column.holds_lists();
        if has_lists && holds_nodes(column, lexicon) {
            // A list that only grows may be the closed states, and then says nothing of parents.
            let mut items = column.with_states().flat_map(|cell| &cell.items);
            let sizes = column.with_states().map(|cell| cell.items.len());
            let grows = column.only_grows() && sizes.is_sorted_by(|one, next| one < next);
            if !is_headed && grows && items.all(|item| item.numbers.is_empty()) {
                return Some(Self::of_gains(index, column));
            }
            cells = column.with_nodes(lexicon).cells;
            if column.with_states().any(|cell| cell.items.len() > 2) {
                source = PopSource::Ends(index);
            }
        } else if has_lists {
            let opens_with_pop = (is_headed && !column.only_grows())
                || column.is_wordy()
                || lists_neighbours(column, lexicon);
            if !opens_with_pop {
                return None;
            }
            for written in &mut cells {
                written.cell.items = Vec::from_iter(written.item().cloned());
            }
        }
        cells.iter_mut().for_each(keep_the_pop);
        let mut pops = Self { cells, source };
        // The row of turn 0 may name the start too.
        if pops.state(1).is_some() && pops.state(1) == pops.state(2) {
            pops.cells[0].cell.items.clear();
        }
        let filled = column.cells.iter().filter(|own| !own.cell.is_blank);
        (is_headed || 2 * pops.turns().count() >= filled.count().max(1)).then_some(pops)
    }

    /// What a list of closed states gains from row to row.
    pub fn of_gains(index: usize, list: &TableColumn) -> Self {
        let mut closed = FxHashSet::default();
        let gain = |written: &WrittenCell| {
            let new = written.cell.live().filter(|item| closed.insert(item.state));
            inferred(new.last().map(|item| item.state))
        };
        Self {
            cells: list.cells.iter().map(gain).collect(),
            source: PopSource::Ends(index),
        }
    }

    /// What the frontier loses from row to row.
    pub fn of_losses(frontier: &TableColumn, lexicon: &Lexicon) -> Self {
        let root = Cell {
            items: lexicon.start().map(Item::new).into_iter().collect(),
            ..Cell::default()
        };

        let (mut before, mut popped, mut cells) = (&root, FxHashSet::default(), Vec::new());
        for (row, written) in frontier.cells.iter().enumerate() {
            let after = &written.cell;
            let is_opening = row == 0
                && after.items.len() == 1
                && !lexicon
                    .start()
                    .is_some_and(|start| lexicon.leads(start, after.items[0].state));

            let state = if is_opening || after.is_blank {
                None
            } else {
                lost(before, after, &popped, lexicon)
            };
            popped.extend(state);
            cells.push(inferred(state));
            if !after.is_blank {
                before = after;
            }
        }
        Self {
            cells,
            source: PopSource::Inferred,
        }
    }

    /// The same pops, each a row sooner.
    pub fn sooner(mut self) -> Self {
        self.cells.rotate_left(1);
        if let Some(last) = self.cells.last_mut() {
            *last = inferred(None);
        }
        self
    }

    /// Whether there are at least `fewest`, and they are mostly new successors of earlier ones.
    pub fn is_search(&self, fewest: usize, lexicon: &Lexicon) -> bool {
        const MOST: f64 = 0.7;
        /// A pop scores this for being new, and the rest of 1 for being a successor of an earlier one.
        const FOR_BEING_NEW: f64 = 0.25;
        let (mut near, mut seen) = (FxHashSet::from_iter(lexicon.start()), FxHashSet::default());
        let mut likeness = Rate::default();
        for (_, state) in self.turns().take(SAMPLE) {
            let moves = lexicon.moves(state);
            let is_near = moves.is_none() || near.contains(&state);
            likeness.add(
                f64::from(is_near) * (1.0 - FOR_BEING_NEW)
                    + f64::from(seen.insert(state)) * FOR_BEING_NEW,
            );
            near.extend(moves.unwrap_or_default().into_keys());
        }
        self.turns().count() >= fewest && likeness.proven() > MOST
    }

    pub fn opens_with_start(&self, lexicon: &Lexicon) -> bool {
        self.turns()
            .next()
            .is_some_and(|(_, first)| lexicon.may_be_start(first))
    }
}

pub fn inferred(state: Option<State>) -> WrittenCell {
    WrittenCell {
        cell: Cell {
            items: state.map(Item::new).into_iter().collect(),
            ..Cell::default()
        },
        text: String::new(),
    }
}

/// Whether each cell is a state with its parent, or with its whole path.
fn holds_nodes(column: &TableColumn, lexicon: &Lexicon) -> bool {
    const MOST: f64 = 0.8;
    let is_node = |cell: &Cell| {
        let states = cell.states();
        let is_rooted = [states.first(), states.last()]
            .into_iter()
            .flatten()
            .any(|&end| lexicon.is_start(end));
        let is_path = lexicon.is_path(&states)
            || lexicon.is_path(&Vec::from_iter(states.iter().rev().copied()));
        cell.runs().count() == 1 && is_path && (is_rooted || cell.items.len() <= 2)
    };
    // A list of the closed states may happen to start as a path.
    let share = if column.only_grows() { 1.0 } else { MOST };
    mostly(column.with_states().map(is_node), share)
}

/// `P → L, M`: each cell is a state, then its neighbours.
fn lists_neighbours(column: &TableColumn, lexicon: &Lexicon) -> bool {
    const NEARLY_ALL: f64 = 0.9;
    let fits = |cell: &Cell| {
        let (first, others) = (&cell.items[0], &cell.items[1..]);
        let is_neighbour = |item: &Item| lexicon.leads(first.state, item.state);
        others.first().is_none_or(|next| next.linked)
            && others.iter().take(CHILDREN_CHECKED).all(is_neighbour)
    };
    mostly(column.with_states().map(fits), NEARLY_ALL)
}

/// Takes out of a popped cell what is only mentioned. A second pop stays, to be judged.
fn keep_the_pop(WrittenCell { cell, text }: &mut WrittenCell) {
    // `M, since 3 < 7`
    let is_justified = cell.words > 0 && text.contains(['<', '≤']) && !text.contains('>');
    let is_sentence =
        is_justified || (cell.words > 1 && cell.items.iter().any(|item| item.remarked));
    let Some(first) = cell.items.iter().position(|item| !item.struck) else {
        return;
    };
    let mut pop = cell.items.remove(first);
    if is_justified {
        pop.numbers = Numbers::default();
    }
    cell.items
        .retain(|item| !(is_sentence || item.struck || item.state == pop.state));
    cell.items.insert(0, pop);
}

/// The state that leaves between two frontiers. Of several, it is the one whose children enter.
fn lost(
    before: &Cell,
    after: &Cell,
    popped: &FxHashSet<State>,
    lexicon: &Lexicon,
) -> Option<State> {
    let (was_there, mut copies) = (set(before), FxHashMap::<State, isize>::default());
    // An entry may be struck out in its own row, to show that it leaves next.
    let is_waiting = |item: &&Item| {
        !item.struck || !(popped.contains(&item.state) || was_there.contains(&item.state))
    };
    let waiting = before.items.iter().filter(is_waiting);
    waiting
        .clone()
        .for_each(|item| *copies.entry(item.state).or_default() += 1);
    after
        .live()
        .for_each(|item| *copies.entry(item.state).or_default() -= 1);
    let new = after.live().filter(|item| !was_there.contains(&item.state));
    let new: Vec<_> = new.take(CHILDREN_CHECKED).collect();
    let rank = |item: &&Item| {
        let unexplained = new
            .iter()
            .filter(|child| !lexicon.leads(item.state, child.state));
        (
            unexplained.count(),
            popped.contains(&item.state),
            item.numbers.main(Priority::F),
        )
    };
    let lost = waiting.filter(|item| copies[&item.state] > 0).take(SAMPLE);
    lost.min_by_key(rank).map(|item| item.state)
}
