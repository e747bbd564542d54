//! A student's moves, as the rows that they would have written on paper.

use super::AdmittedSuccessor;

use crate::answer::heading::{Column, Role};
use crate::answer::item::Item;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::Turns;
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::{Duplicates, Memory};
use crate::engine::{Order, Priority, Visit};
use crate::judge::compare::cell_of;
use crate::judge::row::Judge;
use crate::judge::rulebook::{entered, improves};
use crate::problem::State;

/// A table that has all its columns.
pub fn headings() -> Turns {
    Turns {
        has_popped_column: true,
        frontier: Some(Column::new("", Role::Frontier)),
        last: Some(Column::new("", Role::Reached)),
        ..Turns::default()
    }
}

pub fn pop(state: State, g: Option<Cost>) -> Row {
    Row {
        popped: cell(vec![item(state, g.map(|g| (Priority::G, g)))]),
        ..Row::default()
    }
}

/// The row of `step`, in which all is copied from the row above but what the student lets in.
pub fn turn(judge: Judge, before: &Position, step: &Step, entries: &[AdmittedSuccessor]) -> Row {
    let mut new: Vec<_> = entries
        .iter()
        .map(|entry| item(entry.state, entry.numbers.iter().copied()))
        .collect();
    let is_new = |state: State| entries.iter().any(|entry| entry.state == state);
    let duplicates = judge.strategy.rules.duplicates;
    let replaces = duplicates.updates() && duplicates != Duplicates::KeepOutdated;

    let others = before.reached.iter().filter(|known| !is_new(known.state));
    let reached = others.map(copied).chain(new.iter().map(with_g_alone));
    let last = match judge.reading.last {
        Memory::Reached => cell(reached.collect()),
        // These follow from the node that leaves, and take no work.
        Memory::Expanded | Memory::Path => None,
    };

    // On paper, a g that the last column gives is not in the frontier too, and a wrong one costs once.
    if last.is_some()
        && let Some(shown) = judge.reading.frontier_value
    {
        for item in &mut new {
            item.numbers.labelled.retain(|&(letter, _)| letter == shown);
        }
    }
    let mut frontier: Vec<_> = left_waiting(before, step, replaces)
        .filter(|entry| !(replaces && is_new(entry.visit.state)))
        .map(|entry| copied(&entry.visit))
        .collect();
    if judge.strategy.order == Order::Stack {
        new.reverse();
    }
    frontier.append(&mut new);
    Row {
        frontier: cell(frontier),
        last,
        ..pop(step.popped.visit.state, None)
    }
}

/// The frontier as it would be if nothing entered, with the entries that a cheaper child would replace.
fn left_waiting<'a>(
    before: &'a Position,
    step: &'a Step,
    replaces: bool,
) -> impl Iterator<Item = &'a Waiting> {
    let kept = &step.after.frontier[..entered(step).start];
    let is_beaten = move |entry: &Waiting| improves(step, |child| child.state == entry.visit.state);
    let is_left = move |entry: &&Waiting| kept.contains(entry) || (replaces && is_beaten(entry));
    before.frontier.iter().filter(is_left)
}

fn item(state: State, numbers: impl IntoIterator<Item = (Priority, Cost)>) -> Item {
    let mut item = Item::new(state);
    item.numbers.labelled.extend(numbers);
    item
}

fn copied(visit: &Visit) -> Item {
    item(visit.state, [(Priority::G, visit.g)])
}

fn with_g_alone(written: &Item) -> Item {
    let g = written.numbers.labelled(Priority::G);
    item(written.state, g.map(|g| (Priority::G, g)))
}

fn cell(items: Vec<Item>) -> Option<WrittenCell> {
    Some(WrittenCell {
        cell: cell_of(items),
        text: String::new(),
    })
}
