//! Two traces, cell by cell, with no problem file.

mod gist;
mod vocabulary;

use rustc_hash::{FxHashMap, FxHashSet};

use self::gist::gist;
use super::judge::compare::{Wanted, compare};
use crate::engine::Order;
use crate::engine::Priority;
use crate::engine::rules::Memory;
use crate::mark::page::Page;
use crate::mark::read::cell::Cell;
use crate::mark::read::facts::{Sheet, signed};
use crate::mark::read::heading::{Role, Structure};
use crate::mark::read::item::Item;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::result::{Context, Stated};
use crate::mark::read::row::{Row, Written};
use crate::mark::read::section::Label;
use crate::mark::read::turns::{Expectation, Turns};
use crate::mark::read::{Script, Section, Unreadable, quoted};
use crate::problem::State;

#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub tables: Vec<DiffTable>,
}

#[derive(Clone, Debug, Default)]
pub struct DiffTable {
    /// The expected table's.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<DiffCell>>,
    /// The path and the cost, where both files state them.
    pub path: Option<DiffCell>,
    pub cost: Option<DiffCell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiffCell {
    pub expected: Option<String>,
    pub found: Option<String>,
    pub differs: bool,
}

/// Which of the two files could not be read.
#[derive(Clone, Debug)]
pub enum Side {
    Expected(Unreadable),
    Answer(Unreadable),
}

impl Diff {
    pub fn differences(&self) -> usize {
        let cells = self.tables.iter().flat_map(|table| {
            table
                .rows
                .iter()
                .flatten()
                .chain(&table.path)
                .chain(&table.cost)
        });
        cells.filter(|cell| cell.differs).count()
    }
}

pub fn diff(expected: &Page, answer: &Page) -> Result<Diff, Side> {
    let lexicon = vocabulary::learn(expected, answer);
    let sections = |page: &Page| {
        let script = Script::read(page, &lexicon)?;
        Ok(if script.sections.is_empty() {
            script.orders
        } else {
            script.sections
        })
    };
    let (ours, theirs) = (
        sections(expected).map_err(Side::Expected)?,
        sections(answer).map_err(Side::Answer)?,
    );
    let (Some(our_last), Some(their_last)) = (ours.last(), theirs.last()) else {
        return Err(if ours.is_empty() {
            Side::Expected(Unreadable::NoTable)
        } else {
            Side::Answer(Unreadable::NoTable)
        });
    };

    let mut diff = Diff::default();
    // Where only one file shows each round's turns, the rest is still comparable.
    let rounds_only = [&ours, &theirs].iter().any(|sections| sections.len() == 1)
        && our_last.is_of_rounds()
        && their_last.is_of_rounds();
    let (ours, theirs) = if rounds_only {
        (&ours[ours.len() - 1..], &theirs[theirs.len() - 1..])
    } else {
        (&ours[..], &theirs[..])
    };
    for index in 0..ours.len().max(theirs.len()) {
        let nothing = |other: &Section| Section {
            columns: other.columns.clone(),
            layout: other.layout.as_ref().map(|layout| layout.blank()),
            ..Section::default()
        };
        let our = ours
            .get(index)
            .cloned()
            .unwrap_or_else(|| nothing(&theirs[index]));
        let their = theirs.get(index).cloned().unwrap_or_else(|| nothing(&our));
        let table = if is_lecture_table(&our) && is_lecture_table(&their) {
            turn_tables(&our, &their, &lexicon)
        } else {
            plain_tables(&our, &their, &lexicon)
        };
        diff.tables
            .push(with_result(table, [&our, &their], &lexicon));
    }
    Ok(diff)
}

fn with_result(table: DiffTable, sections: [&Section; 2], lexicon: &Lexicon) -> DiffTable {
    let [our, their] =
        sections.map(|section| Stated::read(&section.below, lexicon, Context::default()));
    let both = |ours: Option<String>, theirs: Option<String>| {
        ours.zip(theirs).map(|(a, b)| DiffCell {
            differs: a != b,
            expected: Some(a),
            found: Some(b),
        })
    };
    let names = |stated: &Stated| {
        stated.path.as_ref().map(|path| {
            path.iter()
                .map(|&state| lexicon.world.name(state))
                .collect::<Vec<_>>()
                .join(", ")
        })
    };
    let cost = |stated: &Stated| stated.cost.map(|cost| cost.to_string());
    DiffTable {
        path: both(names(&our), names(&their)),
        cost: both(cost(&our), cost(&their)),
        ..table
    }
}

/// RBFS and a bidirectional search have columns that the lecture's table has not.
fn is_lecture_table(section: &Section) -> bool {
    section.layout.is_some() || section.is_order()
}

fn turn_tables(expected: &Section, answer: &Section, lexicon: &Lexicon) -> DiffTable {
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

struct Pair<'a> {
    ours: &'a Turns,
    theirs: &'a Turns,
    lexicon: &'a Lexicon,
    /// The two frontiers run in opposite directions.
    reversed: bool,
    /// The answer lists expanded states, where the other lists something else.
    closed: bool,
    has_gap: bool,
    left: &'a Left<'a>,
}

/// By state: the entries that left a frontier without being popped, each with the turn.
type Left<'a> = FxHashMap<State, Vec<(usize, &'a Item)>>;

fn left_unpopped(turns: &Turns) -> Left<'_> {
    let mut left = Left::default();
    for (turn, pair) in (2..).zip(turns.rows.windows(2)) {
        let [before, after] = [&pair[0], &pair[1]]
            .map(|row| row.frontier.iter().flat_map(|written| &written.cell.items));
        let staying: FxHashSet<_> = after
            .map(|item| (item.state, wanted(item, false).shown))
            .collect();
        let popped = pair[1].popped_item().map(|item| item.state);
        for item in before.filter(|item| {
            Some(item.state) != popped
                && !staying.contains(&(item.state, wanted(item, false).shown))
        }) {
            left.entry(item.state).or_default().push((turn, item));
        }
    }
    left
}

impl Pair<'_> {
    fn rows(&self) -> Vec<Vec<DiffCell>> {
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

    fn row(&self, turn: usize, our: Option<&Row>, their: Option<&Row>) -> Vec<DiffCell> {
        let cell = |pick: fn(&Row) -> &Option<Written>, same: &dyn Fn(&Cell, &Cell) -> bool| {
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
                self.same(a, b, true, true, &|_| false)
            }),
        ];
        if let Some(column) = &self.ours.frontier {
            let ordered = matches!(
                column.structure(),
                Some(Structure::Queue | Structure::Stack)
            ) || self.has_no_values();
            cells.push(cell(|row| &row.frontier, &|expected, found| {
                let mut found = found.clone();
                if self.reversed {
                    found.items.reverse();
                }
                self.same(expected, &found, ordered, false, &|item| {
                    self.is_outdated(turn, item)
                })
            }));
        }
        if let Some(column) = &self.ours.last {
            cells.push(cell(
                |row| &row.last,
                &|expected, found| match self.closed {
                    true => self.is_closed_list(turn, found),
                    false => {
                        self.same(expected, found, column.role == Role::Path, false, &|item| {
                            self.is_outdated(turn, item)
                        })
                    }
                },
            ));
        }
        cells
    }

    fn same(
        &self,
        expected: &Cell,
        found: &Cell,
        ordered: bool,
        is_popped: bool,
        excused: &dyn Fn(&Item) -> bool,
    ) -> bool {
        let wanted: Vec<_> = expected
            .items
            .iter()
            .map(|item| wanted(item, is_popped))
            .collect();
        found.is_partial == expected.is_partial
            && compare(&wanted, found, ordered, self.lexicon, excused)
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
            when <= turn && wanted(other, false).fits(&item.numbers, self.lexicon)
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
        compare(&popped, found, false, self.lexicon, |item| {
            popped.iter().any(|entry| entry.state == item.state)
        })
        .differences
        .is_empty()
    }
}

fn wanted(item: &Item, is_popped: bool) -> Wanted {
    let numbers = &item.numbers;
    let [g, h, f] = [Priority::G, Priority::H, Priority::F].map(|label| numbers.labelled(label));
    let shown = numbers.main(Priority::F).or(h).or(g);
    let g = g.or(numbers.first_term);
    Wanted {
        shown,
        also: if is_popped { g } else { None },
        g,
        h,
        f: f.or(shown),
        optional: item.struck,
        state: item.state,
    }
}

/// Any other two tables: columns by their role, rows in order, cells by their words and numbers.
fn plain_tables(expected: &Section, answer: &Section, lexicon: &Lexicon) -> DiffTable {
    let is_total = |row: &&Vec<String>| Label::of(&row[0]) == Label::Total;
    let has_total = expected.rows.iter().any(|row| is_total(&row))
        && answer.rows.iter().any(|row| is_total(&row));
    let [ours, mut theirs] = [expected, answer].map(|section| {
        section
            .rows
            .iter()
            .filter(|row| has_total || !is_total(row))
            .collect::<Vec<_>>()
    });
    // Where each row is about a state or an edge, their order says nothing.
    let key = |row: &Vec<String>| {
        let mut words = gist(&row[0]);
        words.sort();
        words
    };
    let has_keys = expected.sheet().is_some_and(|sheet| sheet != Sheet::Climb);
    if has_keys {
        let ranks: FxHashMap<_, _> = ours.iter().map(|row| key(row)).zip(0..).collect();
        theirs.sort_by_cached_key(|row| ranks.get(&key(row)).copied().unwrap_or(usize::MAX));
    }
    let is_same_layout = !has_keys
        && expected.columns.len() == answer.columns.len()
        && expected.index(Role::Turn).is_some()
        && expected.sheet().is_none();
    let counterpart = |index: usize| {
        if is_same_layout {
            return Some(index);
        }
        let role = expected.columns[index].role;
        let rank = expected.columns[..index]
            .iter()
            .filter(|column| column.role == role)
            .count();
        answer
            .columns
            .iter()
            .enumerate()
            .filter(|(_, column)| column.role == role)
            .nth(rank)
            .map(|(index, _)| index)
    };
    let same = |a: &String, b: &String| {
        let stated = |text: &String| {
            Some(Stated::read(
                std::slice::from_ref(text),
                lexicon,
                Context::default(),
            ))
            .filter(|stated| stated.path.is_some())
        };
        let is_negative = |text: &String| signed(text).is_some_and(|number| number.is_negative);
        (gist(a) == gist(b) && is_negative(a) == is_negative(b))
            || (stated(a).is_some() && stated(a) == stated(b))
    };
    let cell = |row: usize, index: usize| {
        let expected = ours.get(row).map(|cells| &cells[index]);
        let found = theirs
            .get(row)
            .zip(counterpart(index))
            .map(|(cells, index)| &cells[index]);
        DiffCell {
            differs: !expected.zip(found).is_some_and(|(a, b)| {
                same(a, b) || (has_keys && index == 0 && key(ours[row]) == key(theirs[row]))
            }),
            expected: expected.map(|text| quoted(text)),
            found: found.map(|text| quoted(text)),
        }
    };
    let rows = (0..ours.len().max(theirs.len()))
        .map(|row| {
            (0..expected.columns.len())
                .map(|index| cell(row, index))
                .collect()
        })
        .collect();
    DiffTable {
        headings: expected
            .columns
            .iter()
            .map(|column| quoted(&column.heading))
            .collect(),
        rows,
        ..DiffTable::default()
    }
}
