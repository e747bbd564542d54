//! Two tables of turns, entry by entry.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DiffCell, DiffTable};
use crate::answer::cell::Cell;
use crate::answer::heading::{Column, Role, Structure};
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::{Expectation, Turns};
use crate::answer::{Section, quoted};
use crate::engine::rules::Memory;
use crate::engine::{Order, Priority};
use crate::judge::compare::{ListOrder, Wanted, compare};
use crate::problem::State;

pub(super) fn turn_tables(expected: &Section, answer: &Section, lexicon: &Lexicon) -> DiffTable {
    let memory = if expected.index(Role::Path).is_some() {
        Memory::Path
    } else {
        Memory::Reached
    };
    let expectation = Expectation {
        memory,
        order: Order::Heap(Priority::G),
    };
    let [ours, theirs] = [expected, answer].map(|own| Turns::read(own, lexicon, expectation));
    let order = match ours.frontier.as_ref().and_then(|column| column.structure()) {
        Some(Structure::Stack) => Order::Stack,
        _ => Order::Queue,
    };
    let lists_expanded =
        |turns: &Turns| turns.last.as_ref().map(|column| column.role) == Some(Role::Expanded);
    let pair = TablePair {
        ours: &ours,
        theirs: &theirs,
        lexicon,
        reversed: ours.direction.is_reversed(order) != theirs.direction.is_reversed(order),
        closed: lists_expanded(&theirs) && !lists_expanded(&ours),
        has_gap: ours.rows.iter().any(|row| row.follows_gap),
        dropped: dropped_entries(&ours),
    };
    let rows = pair.rows();
    let heading = |role| expected.column(role).map(|column| quoted(&column.heading));
    let headings = [
        heading(Role::Turn).or(Some(String::new())),
        heading(Role::Popped).or(Some(String::new())),
        heading(Role::Frontier),
        ours.last.as_ref().map(|column| quoted(&column.heading)),
    ];
    DiffTable {
        headings: headings.into_iter().flatten().collect(),
        rows,
        ..DiffTable::default()
    }
}

/// The expected table and the answer's.
struct TablePair<'a> {
    ours: &'a Turns,
    theirs: &'a Turns,
    lexicon: &'a Lexicon,
    /// The two frontiers run in opposite directions.
    reversed: bool,
    /// The answer lists expanded states, where the other lists something else.
    closed: bool,
    has_gap: bool,
    dropped: Dropped<'a>,
}

/// By state: the entries that left a frontier without being popped, each with the turn.
type Dropped<'a> = FxHashMap<State, Vec<(usize, &'a Item)>>;

fn dropped_entries(turns: &Turns) -> Dropped<'_> {
    let mut dropped = Dropped::default();
    for (turn, pair) in (2..).zip(turns.rows.windows(2)) {
        let [before, after] = [&pair[0], &pair[1]]
            .map(|row| row.frontier.iter().flat_map(|written| &written.cell.items));
        let staying: FxHashSet<_> = after.map(|item| (item.state, wanted(item).shown)).collect();
        let popped = pair[1].popped_item().map(|item| item.state);
        for item in before.filter(|item| {
            Some(item.state) != popped && !staying.contains(&(item.state, wanted(item).shown))
        }) {
            dropped.entry(item.state).or_default().push((turn, item));
        }
    }
    dropped
}

impl TablePair<'_> {
    fn rows(&self) -> Vec<Vec<DiffCell>> {
        let (ours, theirs) = (self.ours, self.theirs);
        let mut rows = Vec::new();
        if let (Some(our), Some(their)) = (&ours.opening, &theirs.opening) {
            rows.push(self.row(0, Some(our), Some(their)));
        }
        for index in 0..ours.rows.len().max(theirs.rows.len()) {
            rows.push(self.row(index + 1, ours.rows.get(index), theirs.rows.get(index)));
        }
        rows
    }

    fn row(&self, turn: usize, our: Option<&Row>, their: Option<&Row>) -> Vec<DiffCell> {
        let cell = |pick: fn(&Row) -> &Option<WrittenCell>, same: &dyn Fn(&Cell, &Cell) -> bool| {
            let [expected, found] = [our, their].map(|row| row.and_then(|row| pick(row).as_ref()));
            let differs = match (expected, found) {
                (Some(expected), Some(found)) => {
                    !same(&expected.cell, &found.cell) && (turn > 0 || !found.cell.items.is_empty())
                }
                _ => turn > 0 && (our.is_none() || expected.is_some()),
            };
            DiffCell {
                expected: expected.map(|written| written.text.clone()),
                found: found.map(|written| written.text.clone()),
                differs,
            }
        };
        let label = match our.and_then(|row| row.label) {
            Some(label) if self.has_gap => Some(label.to_string()),
            _ => Some(turn.to_string()),
        };
        let mut cells = vec![
            DiffCell {
                expected: label.clone(),
                found: label,
                differs: false,
            },
            cell(|row| &row.popped, &|a, b| {
                self.same(a, b.clone(), ListOrder::Matters, wanted_pop, None)
            }),
        ];
        if let Some(column) = &self.ours.frontier {
            let same = |a: &Cell, b: &Cell| self.same_frontier(turn, column, a, b.clone());
            cells.push(cell(|row| &row.frontier, &same));
        }
        if let Some(column) = &self.ours.last {
            let order = ListOrder::matters_if(column.role == Role::Path);
            cells.push(cell(|row| &row.last, &|a, b| match self.closed {
                true => self.is_closed_list(turn, b),
                false => self.same(a, b.clone(), order, wanted, Some(turn)),
            }));
        }
        cells
    }

    fn same_frontier(
        &self,
        turn: usize,
        column: &Column,
        expected: &Cell,
        mut found: Cell,
    ) -> bool {
        let is_list = matches!(
            column.structure(),
            Some(Structure::Queue | Structure::Stack)
        );
        let order = ListOrder::matters_if(is_list || self.has_no_values());
        if self.reversed {
            found.items.reverse();
        }
        self.same(expected, found, order, wanted, Some(turn))
    }

    /// With a `turn`, the entries that were outdated by then may still be written.
    fn same(
        &self,
        expected: &Cell,
        found: Cell,
        order: ListOrder,
        wanted: fn(&Item) -> Wanted,
        turn: Option<usize>,
    ) -> bool {
        let wanted = expected.items.iter().map(wanted).collect();
        let excused = |item: &Item| turn.is_some_and(|turn| self.is_outdated(turn, item));
        found.is_partial == expected.is_partial
            && compare(wanted, found, order, self.lexicon, excused).is_right()
    }

    /// A frontier with no numbers is a queue or a stack, whatever its heading.
    fn has_no_values(&self) -> bool {
        /// The first frontiers are enough to tell.
        const SAMPLED: usize = 3;
        let cells = self.ours.rows.iter().flat_map(|row| &row.frontier);
        let mut items = cells.take(SAMPLED).flat_map(|written| &written.cell.items);
        items.all(|item| item.numbers.is_empty())
    }

    /// Whether an earlier frontier had this entry, and lost it without its being popped.
    fn is_outdated(&self, turn: usize, item: &Item) -> bool {
        let fits = |&(when, other): &(usize, &Item)| {
            when <= turn && wanted(other).fits(&item.numbers, self.lexicon)
        };
        !item.numbers.is_empty()
            && self
                .dropped
                .get(&item.state)
                .is_some_and(|entries| entries.iter().any(fits))
    }

    /// Whether `found` lists the states that have been popped by `turn`. The goal may be left out.
    fn is_closed_list(&self, turn: usize, found: &Cell) -> bool {
        let items = self.ours.rows.iter().take(turn).flat_map(Row::popped_item);
        let mut popped = Vec::from_iter(items.map(|item| Wanted::bare(item.state)));
        if let Some(goal) = popped.last_mut() {
            goal.optional = turn == self.ours.rows.len();
        }
        popped.sort_by_key(|entry| (entry.state, entry.optional));
        popped.dedup_by_key(|entry| entry.state);
        let is_repeated = |item: &Item| popped.iter().any(|entry| entry.state == item.state);
        let (wanted, found) = (popped.clone(), found.clone());
        compare(wanted, found, ListOrder::Free, self.lexicon, is_repeated).is_right()
    }
}

/// A popped node may bear its g in place of its priority.
fn wanted_pop(item: &Item) -> Wanted {
    let entry = wanted(item);
    Wanted {
        also: entry.g,
        ..entry
    }
}

fn wanted(item: &Item) -> Wanted {
    let numbers = &item.numbers;
    let [g, h, f] = [Priority::G, Priority::H, Priority::F].map(|label| numbers.labelled(label));
    let shown = numbers.main(Priority::F).or(h).or(g);
    let g = g.or(numbers.first_term);
    Wanted {
        shown,
        g,
        h,
        f: f.or(shown),
        optional: item.struck,
        ..Wanted::bare(item.state)
    }
}
