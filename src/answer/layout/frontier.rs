//! Telling the frontier by how it behaves: it loses the popped state, and gains its successors.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{CellTiming, TableColumn, set};
use super::pops::Pops;
use super::{FrontierColumn, SAMPLE};
use crate::answer::cell::Cell;
use crate::answer::guess::{Guess, Guesses};
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::Rate;
use crate::answer::row::WrittenCell;
use crate::engine::{Order, Priority};
use crate::problem::State;

/// The share of turns at which a frontier must keep each of its rules. It is low, since the answer may be wrong.
const OFTEN: f64 = 0.5;
/// A list that never holds more than one state is a frontier only if this share of successors enter it.
/// Otherwise it announces the next pop.
const OFTEN_ENTERED: f64 = 0.7;
/// A list that holds the start at a greater share of turns is a path, or the reached states.
const MOST_WITH_START: f64 = 0.8;

/// How often a list keeps the rules of a frontier, under given pops.
#[derive(Default)]
pub(super) struct Fit {
    /// The popped state was in the list, and is then no longer.
    was_waiting: Rate,
    leaves: Rate,
    /// The others stay.
    stays: Rate,
    /// What enters is a successor, and each new successor enters.
    is_successor: Rate,
    enters: Rate,
    keeps_start: Rate,
    /// It starts full and gains nothing later, as the states that are still to visit do.
    only_shrinks: bool,
    /// The most that it holds.
    widest: usize,
    /// Over all turns, its entries that have been generated and have not left.
    pub entries: isize,
    popped: FxHashSet<State>,
    generated: FxHashSet<State>,
    seen: FxHashSet<State>,
}

impl Fit {
    pub fn of(frontier: &FrontierColumn, pops: &Pops, lexicon: &Lexicon) -> Self {
        let mut fit = Self::default();
        let first_moves = lexicon.start().and_then(|start| lexicon.moves(start));
        let first = frontier.list.with_states().next().zip(first_moves.as_ref());
        fit.only_shrinks = first.is_some_and(|(first, moves)| first.items.len() > moves.len() + 1);
        fit.generated
            .extend(first_moves.unwrap_or_default().into_keys());
        let given = |turn| Some(&frontier.at(turn)?.cell).filter(|cell| !cell.is_blank);
        for (turn, state) in pops.turns().take(SAMPLE) {
            let before = given(turn - 1);
            fit.pop(state, before, lexicon);
            if let Some(after) =
                given(turn).filter(|after| !after.items.is_empty() || !lexicon.is_goal(state))
            {
                fit.test_losses(state, before, after, lexicon);
                fit.test_gains(state, before.is_some(), after, lexicon);
            }
        }
        fit
    }

    fn pop(&mut self, state: State, before: Option<&Cell>, lexicon: &Lexicon) {
        self.popped.insert(state);
        self.seen.insert(state);
        let children = lexicon.moves(state).unwrap_or_default().into_keys();
        self.generated.extend(children);
        if let Some(before) = before.filter(|before| !before.is_partial) {
            let states = || before.items.iter().map(|item| item.state);
            self.was_waiting.test(states().any(|own| own == state));
            self.seen.extend(states());
        }
    }

    fn test_losses(
        &mut self,
        state: State,
        before: Option<&Cell>,
        after: &Cell,
        lexicon: &Lexicon,
    ) {
        let copies = |cell: &Cell| cell.live().filter(|item| item.state == state).count();
        // "Same" may mean the same but for the pop, and dots may hide it.
        if !(after.repeats && after.words > 0 || after.is_partial && copies(after) == 0) {
            self.leaves
                .test(copies(after) < before.map_or(0, copies).max(1));
        }
        // With no list above, what the pops have generated shows whether it keeps its entries.
        let moves = lexicon.moves(state).unwrap_or_default();
        let (earlier, waiting) = (
            before.map_or_else(|| self.generated.clone(), set),
            set(after),
        );
        for other in earlier
            .difference(&self.popped)
            .filter(|_| !after.is_partial)
        {
            // A successor may be there as a successor, which shows nothing.
            let stays = waiting.contains(other);
            if !(stays && moves.contains_key(other)) {
                self.stays.test(stays);
            }
        }
    }

    fn test_gains(&mut self, state: State, follows_list: bool, after: &Cell, lexicon: &Lexicon) {
        let (moves, waiting) = (lexicon.moves(state), set(after));
        let is_placed = |item: &&Item| {
            !self.popped.contains(&item.state)
                && (moves.is_none() || self.generated.contains(&item.state))
        };
        self.entries += after.live().filter(is_placed).count() as isize;
        self.widest = self.widest.max(after.items.len());
        if let Some(start) = lexicon.start().filter(|_| !waiting.is_empty()) {
            self.keeps_start.test(waiting.contains(&start));
        }
        if let Some(moves) = moves {
            for next in waiting
                .difference(&self.seen)
                .filter(|_| follows_list || self.popped.len() == 1)
            {
                self.is_successor.test(moves.contains_key(next));
            }
            if !lexicon.is_goal(state) && !after.is_partial {
                for next in moves.keys().filter(|next| !self.seen.contains(next)) {
                    self.enters.test(waiting.contains(next));
                }
            }
        }
        self.only_shrinks &= self.popped.len() == 1 || waiting.is_subset(&self.seen);
        self.seen.extend(waiting);
    }

    /// How many times it breaks a frontier's rules.
    pub fn breaches(&self) -> isize {
        let rules = [
            self.was_waiting,
            self.leaves,
            self.stays,
            self.is_successor,
            self.enters,
        ];
        rules.into_iter().map(Rate::failures).sum()
    }

    /// Whether the list keeps the rules often enough to be a frontier.
    pub fn behaves(&self) -> bool {
        let rules = [
            self.was_waiting.value(),
            self.leaves.proven(),
            self.stays.value(),
            self.is_successor.value(),
        ];
        rules.into_iter().all(|rule| rule >= OFTEN)
            && !self.only_shrinks
            && self.keeps_start.proven() <= MOST_WITH_START
            && self.widest > usize::from(self.enters.value() < OFTEN_ENTERED)
    }
}

/// The frontier that a table of distances shows: the vertices that have one and are not fixed.
pub fn of_distances(
    distances: &TableColumn,
    timing: CellTiming,
    pops: &Pops,
    lexicon: &Lexicon,
) -> TableColumn {
    let mut fixed = FxHashMap::default();
    let mut cells = Vec::new();
    for (row, written) in distances.cells.iter().enumerate() {
        let value = |item: &Item| item.numbers.main(Priority::F);
        if let Some(state) = pops.state(timing.turn(row)) {
            let near = &distances.cells[row.saturating_sub(1)..=row];
            let own = near
                .iter()
                .flat_map(|own| own.cell.live())
                .filter(|item| item.state == state);
            fixed.insert(state, own.last().and_then(value));
        }
        let waits = |item: &&Item| {
            fixed.get(&item.state).is_none_or(|&known| {
                value(item).is_some() && known.is_some() && value(item) != known
            })
        };
        let items: Vec<_> = written
            .cell
            .live()
            .filter(waits)
            .map(Item::implied)
            .collect();
        let entry = |item: &Item| {
            format!(
                "{} {}",
                lexicon.world.name(item.state),
                value(item).unwrap_or_default()
            )
        };
        let text = items.iter().map(entry).collect::<Vec<_>>().join(", ");
        let mut cell = Cell::of(items);
        cell.is_blank = written.cell.is_blank;
        cells.push(WrittenCell { cell, text });
    }
    TableColumn::new("", cells)
}

/// At which end a queue or a stack is seen to gain its entries, and to lose them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListDirection {
    /// Each is how much more often it is the left end than the right.
    gains_left: isize,
    loses_left: isize,
    /// Whether the heading says that the next to leave is written first.
    named_first: Option<bool>,
    /// It is read from the less likely end.
    is_turned: bool,
}

impl ListDirection {
    pub(super) fn next_first() -> Self {
        Self {
            named_first: Some(true),
            ..Self::default()
        }
    }

    pub(super) fn of(frontier: &FrontierColumn, pops: &Pops, guesses: &mut Guesses) -> Self {
        let named_first = frontier.list.header.next_is_first();
        let mut direction = Self {
            named_first,
            is_turned: named_first.is_none() && guesses.takes(Guess::Direction),
            ..Self::default()
        };
        let states = |turn| frontier.at(turn).map(|written| written.cell.states());
        let lean = |states: &[State], is: &dyn Fn(&State) -> bool| {
            isize::from(states.first().is_some_and(is)) - isize::from(states.last().is_some_and(is))
        };
        for (turn, state) in pops.turns().take(SAMPLE) {
            let Some(before) = states(turn - 1) else {
                continue;
            };
            direction.loses_left += lean(&before, &|end| *end == state);
            let old: FxHashSet<_> = before.into_iter().filter(|&old| old != state).collect();
            direction.gains_left +=
                lean(&states(turn).unwrap_or_default(), &|end| !old.contains(end));
        }
        direction
    }

    /// Whether the newest entry is written first.
    pub fn is_reversed(self, order: Order) -> bool {
        let is_stack = order == Order::Stack;
        let votes = match order {
            Order::Stack => self.gains_left + self.loses_left,
            _ => self.gains_left - self.loses_left,
        };
        let seems_so = match (order, votes, self.named_first) {
            (Order::Heap(_), ..) => return false,
            (_, 0, Some(first)) => first == is_stack,
            (_, 0, None) => self.gains_left > 0,
            _ => votes > 0,
        };
        seems_so != self.is_turned
    }

    /// The goal, if it leaves next: it is at the end that loses entries, or has the least number.
    pub fn goal_to_leave(self, frontier: &Cell, lexicon: &Lexicon) -> Option<State> {
        let end = if self.loses_left >= 0 {
            frontier.live().next()
        } else {
            frontier.live().last()
        };
        let valued = frontier.live().filter(|item| !item.numbers.is_empty());
        let least = valued.min_by_key(|item| item.numbers.main(Priority::F));
        let mut next = end.into_iter().chain(least).map(|item| item.state);
        next.find(|&state| lexicon.is_goal(state))
    }
}
