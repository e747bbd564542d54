//! A table of turns, with its cells read and its layout brought to the lecture's.

use super::Section;
use crate::answer::rate::mostly;

use super::atom::{among, words};
use super::cell::Cell;
use super::fragment::Fragment;
use super::heading::{Column, Role};
use super::item::Item;
use super::layout::frontier::ListDirection;

use super::layout::{LastColumn, drop_depths, inferred};
use super::lexicon::Lexicon;
use super::row::Row;
use super::token::NumberStyle;
use crate::base::cost::Cost;
use crate::engine::rules::Memory;
use crate::engine::{Method, Order};
use crate::problem::State;

/// The share of a column's paths that sets its direction.
const MOST: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Turns {
    /// The row of turn 0, if there is one.
    pub opening: Option<Row>,
    pub rows: Vec<Row>,
    /// If not, each row's pop is what the frontier loses.
    pub has_popped_column: bool,
    pub frontier: Option<Column>,
    pub direction: ListDirection,
    /// The reached or the expanded states, or the path.
    pub last: Option<Column>,
    pub guesses: Vec<(String, State)>,
}

/// What was asked for. It settles only what the table's own shape leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    pub memory: Memory,
    pub order: Order,
}

impl From<Method> for Expectation {
    fn from(method: Method) -> Self {
        Self {
            memory: method.rules.duplicates.memory(),
            order: method.order(),
        }
    }
}

impl Turns {
    pub fn read(section: &Section, lexicon: &Lexicon, expectation: Expectation) -> Self {
        let Some(layout) = &section.layout else {
            return Self::of_order(order_of(section, lexicon), lexicon);
        };
        let mut rows = layout.rows.clone();
        let mut turns = Self {
            has_popped_column: layout.has_popped_column,
            frontier: layout.frontier.clone(),
            direction: layout.direction,
            ..Self::default()
        };
        if let Some((chosen, memory)) = last_column(&layout.last_columns, expectation.memory) {
            let last = &layout.last_columns[chosen];
            turns.last = Some(last.column.with_role(Role::of_memory(memory)));
            for (row, written) in rows.iter_mut().zip(&last.cells) {
                row.last = written.clone();
            }
            // The expanded states, as they grow, say what is popped.
            turns.has_popped_column |= memory == Memory::Expanded;
            // Paths may be written from the node back to the start.
            if memory == Memory::Path
                && mostly(rows.iter().filter_map(Row::is_path_backwards), MOST)
            {
                rows.iter_mut()
                    .flat_map(|row| &mut row.last)
                    .for_each(|written| written.cell.items.reverse());
            }
        }
        if !matches!(expectation.order, Order::Heap(_)) {
            drop_depths(&mut rows, layout.has_depths, lexicon);
        }
        turns.guesses = rows
            .iter()
            .flat_map(Row::cells)
            .flat_map(|written| written.cell.tokens.guesses.clone())
            .collect();

        if let Some(goal) = turns.goal_said_to_leave(&rows, &section.below, lexicon) {
            rows.push(Row {
                popped: Some(inferred(Some(goal))),
                ..Row::default()
            });
        }
        turns.rows = rows.split_off(1);
        turns.opening = rows
            .pop()
            .filter(|row| row.cells().any(|written| !written.cell.items.is_empty()));
        turns
    }

    /// A program stops printing turns when it pops the goal, and says "Goal reached: G" instead.
    fn goal_said_to_leave(
        &self,
        rows: &[Row],
        below: &[Fragment],
        lexicon: &Lexicon,
    ) -> Option<State> {
        let [.., before, last] = rows else {
            return None;
        };
        let goal = self
            .direction
            .goal_to_leave(&last.frontier.as_ref()?.cell, lexicon)?;
        // Of a goal that has only just come, the same words would be an early goal test.
        let was_waiting = before.frontier.as_ref()?.cell.states().contains(&goal);
        let has_left = rows
            .iter()
            .filter_map(Row::popped_item)
            .any(|item| lexicon.is_goal(item.state));
        let line = below.iter().find(|line| !line.is_empty())?;
        let names_it = Cell::parse(line, lexicon, NumberStyle::Bare).states() == [goal];
        let says_so = words(line)
            .iter()
            .any(|word| among(word, "but goal objectif trouve trouvee found"));
        (was_waiting && !has_left && names_it && says_so).then_some(goal)
    }

    /// One row for each state of a bare order of expansion.
    pub fn of_order(order: Cell, lexicon: &Lexicon) -> Self {
        let is_rank =
            |(rank, item): (usize, &Item)| item.numbers.bare == [Cost::whole(rank as u32 + 1)];
        let is_ranked = order.live().enumerate().all(is_rank);
        let last = order.live().count().saturating_sub(1);
        // In "P, M, O: 3 nodes", the number is not the last state's.
        let is_valued = !is_ranked && order.live().take(last).all(|item| !item.numbers.is_empty());
        let row = |item: &Item| {
            let mut popped = inferred(Some(item.state));
            popped.text = lexicon.world.name(item.state);
            if is_valued {
                popped.cell.items[0].numbers = item.numbers.clone();
            }
            Row {
                popped: Some(popped),
                ..Row::default()
            }
        };
        Self {
            rows: order.live().map(row).collect(),
            has_popped_column: true,
            guesses: order.tokens.guesses.clone(),
            ..Self::default()
        }
    }
}

/// The order that a section with no layout gives, as one cell.
fn order_of(section: &Section, lexicon: &Lexicon) -> Cell {
    let notation = if section.columns.len() > 1 {
        NumberStyle::Valued
    } else {
        NumberStyle::Bare
    };
    let index = section.index(Role::Order).or(section.index(Role::Popped));
    let cells = section.rows.iter().filter_map(|row| row.get(index?));
    Cell::parse(&Fragment::join(cells, " ; "), lexicon, notation)
}

impl Row {
    fn is_path_backwards(&self) -> Option<bool> {
        let [first, _, ..] = &self.last.as_ref()?.cell.items[..] else {
            return None;
        };
        Some(first.state == self.popped_item()?.state)
    }
}

/// Of the columns that could be the last, the one that lists what the search remembers.
fn last_column(last_columns: &[LastColumn], wanted: Memory) -> Option<(usize, Memory)> {
    let mut memories = [wanted, Memory::Reached, Memory::Expanded, Memory::Path].into_iter();
    memories.find_map(|memory| {
        let lists = |last: &LastColumn| last.memories.contains(&memory);
        Some((last_columns.iter().position(lists)?, memory))
    })
}
