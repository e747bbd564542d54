//! Two tables of turns, entry by entry.

use super::{DiffCell, DiffTable};
use crate::answer::cell::Cell;
use crate::answer::heading::{Role, Structure};
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::{Expectation, Turns};
use crate::answer::{Section, quoted};
use crate::engine::Order;
use crate::engine::Priority;
use crate::engine::rules::Memory;
use crate::judge::compare::{Ordering, Wanted, compare};
use crate::problem::State;
use rustc_hash::{FxHashMap, FxHashSet};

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
    let (ours, theirs) = (
        Turns::read(expected, lexicon, expectation),
        Turns::read(answer, lexicon, expectation),
    );
    let is_stack = ours
        .frontier
        .as_ref()
        .is_some_and(|column| column.structure() == Some(Structure::Stack));
    let order = if is_stack { Order::Stack } else { Order::Queue };
    let lists_expanded = |turns: &Turns| {
        turns
            .last
            .as_ref()
            .is_some_and(|column| column.role == Role::Expanded)
    };
    let pair = Pair {
        ours: &ours,
        theirs: &theirs,
        lexicon,
        reversed: ours.direction.is_reversed(order) != theirs.direction.is_reversed(order),
        closed: lists_expanded(&theirs) && !lists_expanded(&ours),
        has_gap: ours.rows.iter().any(|row| row.follows_gap),
        left: &left_unpopped(&ours),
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

pub(super) struct Pair<'a> {
    pub(super) ours: &'a Turns,
    pub(super) theirs: &'a Turns,
    pub(super) lexicon: &'a Lexicon,
    /// The two frontiers run in opposite directions.
    pub(super) reversed: bool,
    /// The answer lists expanded states, where the other lists something else.
    pub(super) closed: bool,
    pub(super) has_gap: bool,
    pub(super) left: &'a Left<'a>,
}

/// By state: the entries that left a frontier without being popped, each with the turn.
pub(super) type Left<'a> = FxHashMap<State, Vec<(usize, &'a Item)>>;

fn left_unpopped(turns: &Turns) -> Left<'_> {
    let mut left = Left::default();
    for (turn, pair) in (2..).zip(turns.rows.windows(2)) {
        let [before, after] = [&pair[0], &pair[1]]
            .map(|row| row.frontier.iter().flat_map(|written| &written.cell.items));
        let staying: FxHashSet<_> = after.map(|item| (item.state, wanted(item).shown)).collect();
        let popped = pair[1].popped_item().map(|item| item.state);
        for item in before.filter(|item| {
            Some(item.state) != popped && !staying.contains(&(item.state, wanted(item).shown))
        }) {
            left.entry(item.state).or_default().push((turn, item));
        }
    }
    left
}

impl Pair<'_> {
    pub(super) fn rows(&self) -> Vec<Vec<DiffCell>> {
        let opening = self
            .ours
            .opening
            .as_ref()
            .zip(self.theirs.opening.as_ref())
            .map(|(our, their)| self.row(0, Some(our), Some(their)));
        let turns = 1..=self.ours.rows.len().max(self.theirs.rows.len());
        opening
            .into_iter()
            .chain(turns.map(|turn| {
                self.row(
                    turn,
                    self.ours.rows.get(turn - 1),
                    self.theirs.rows.get(turn - 1),
                )
            }))
            .collect()
    }

    pub(super) fn row(&self, turn: usize, our: Option<&Row>, their: Option<&Row>) -> Vec<DiffCell> {
        let cell = |pick: fn(&Row) -> &Option<WrittenCell>, same: &dyn Fn(&Cell, &Cell) -> bool| {
            let (expected, found) = (
                our.and_then(|row| pick(row).as_ref()),
                their.and_then(|row| pick(row).as_ref()),
            );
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
                self.same(a, b, Ordering::Matters, wanted_pop, &|_| false)
            }),
        ];
        if let Some(column) = &self.ours.frontier {
            let ordered = matches!(
                column.structure(),
                Some(Structure::Queue | Structure::Stack)
            ) || self.has_no_values();
            let order = if ordered {
                Ordering::Matters
            } else {
                Ordering::Free
            };
            cells.push(cell(|row| &row.frontier, &|expected, found| {
                let mut found = found.clone();
                if self.reversed {
                    found.items.reverse();
                }
                self.same(expected, &found, order, wanted, &|item| {
                    self.is_outdated(turn, item)
                })
            }));
        }
        if let Some(column) = &self.ours.last {
            let order = if column.role == Role::Path {
                Ordering::Matters
            } else {
                Ordering::Free
            };
            cells.push(cell(|row| &row.last, &|expected, found| {
                if self.closed {
                    return self.is_closed_list(turn, found);
                }
                self.same(expected, found, order, wanted, &|item| {
                    self.is_outdated(turn, item)
                })
            }));
        }
        cells
    }

    pub(super) fn same(
        &self,
        expected: &Cell,
        found: &Cell,
        order: Ordering,
        wanted: fn(&Item) -> Wanted,
        excused: &dyn Fn(&Item) -> bool,
    ) -> bool {
        let wanted: Vec<_> = expected.items.iter().map(wanted).collect();
        found.is_partial == expected.is_partial
            && compare(&wanted, found, order, self.lexicon, excused)
                .differences
                .is_empty()
    }

    fn has_no_values(&self) -> bool {
        self.ours
            .rows
            .iter()
            .filter_map(|row| row.frontier.as_ref())
            .take(3)
            .flat_map(|written| &written.cell.items)
            .all(|item| item.numbers.is_empty())
    }

    /// Whether an earlier frontier had this entry, and lost it without its being popped.
    fn is_outdated(&self, turn: usize, item: &Item) -> bool {
        let fits = |&(when, other): &(usize, &Item)| {
            when <= turn && wanted(other).fits(&item.numbers, self.lexicon)
        };
        !item.numbers.is_empty()
            && self
                .left
                .get(&item.state)
                .is_some_and(|entries| entries.iter().any(fits))
    }

    fn is_closed_list(&self, turn: usize, found: &Cell) -> bool {
        let mut popped: Vec<_> = self
            .ours
            .rows
            .iter()
            .take(turn)
            .filter_map(Row::popped_item)
            .map(|item| Wanted::bare(item.state))
            .collect();
        if let Some(goal) = popped.last_mut()
            && turn == self.ours.rows.len()
        {
            goal.optional = true;
        }
        popped.sort_by_key(|entry| (entry.state, entry.optional));
        popped.dedup_by_key(|entry| entry.state);
        compare(&popped, found, Ordering::Free, self.lexicon, |item| {
            popped.iter().any(|entry| entry.state == item.state)
        })
        .differences
        .is_empty()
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
        also: None,
        g,
        h,
        own_h: None,
        f: f.or(shown),
        optional: item.struck,
        state: item.state,
    }
}
