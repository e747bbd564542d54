//! States, as files and flags name them.

use super::fault::{Fault, Result, excerpt, some_of};
use super::value::Value;
use crate::problem::grid::{Cell, Layout};
use crate::problem::{State, StateError, World};

pub fn find(world: &World, typed: &str) -> Result<State> {
    world.state(typed).map_err(|error| fault(typed, error))
}

/// A state where a search may start or end.
pub fn find_open(world: &World, typed: &str) -> Result<State> {
    let state = find(world, typed)?;
    if world.is_wall(state) {
        return Err(Fault::new(format!("{} is a wall", world.name(state)), "choose a free cell"));
    }
    Ok(state)
}

fn fault(typed: &str, error: StateError) -> Fault {
    let typed = excerpt(typed);
    match error {
        StateError::Unknown { nearest, names } => {
            let mend = nearest.map_or_else(
                || format!("the states are {}", some_of(&names)),
                |name| format!("did you mean `{name}`?"),
            );
            Fault::new(format!("unknown state `{typed}`"), mend)
        }
        StateError::Ambiguous(names) => Fault::new(
            format!("`{typed}` could be any of {}", some_of(&names)),
            "write it with its exact case and accents",
        ),
        StateError::Invalid { cause, mend } => Fault::new(format!("`{typed}` {cause}"), mend),
    }
}

/// A cell or a board as a flag would give it: `[3, 7]` is `3, 7`, and rows are set apart by `/`.
pub fn written(value: Value) -> Result<String> {
    let Some(parts) = value.as_list() else {
        return value.as_digits().map(str::to_owned).ok_or_else(|| value.expected("whole numbers", "[3, 7]"));
    };
    let separator =
        if parts.iter().any(|part| part.as_list().is_some() || part.as_text().is_some()) { " / " } else { ", " };
    Ok(parts.into_iter().map(written).collect::<Result<Vec<_>>>()?.join(separator))
}

fn read_with(world: &World, value: Value, find: fn(&World, &str) -> Result<State>) -> Result<State> {
    let typed = if let World::Graph(_) = world { value.name()? } else { written(value)? };
    find(world, &typed).map_err(|fault| fault.at(value.place()))
}

pub fn read(world: &World, value: Value) -> Result<State> {
    read_with(world, value, find)
}

pub fn read_open(world: &World, value: Value) -> Result<State> {
    read_with(world, value, find_open)
}

pub fn read_cell(layout: Layout, value: Value) -> Result<Cell> {
    let typed = written(value)?;
    layout.state(&typed).map_err(|error| fault(&typed, error).at(value.place()))
}

/// The values of one state, or of a list of them. A cell or a board is itself a list.
pub fn several<'a>(world: &World, value: Value<'a>) -> Vec<Value<'a>> {
    let is_one = |parts: &[Value]| {
        let is_number = |part: &Value| part.as_text().is_none() && part.as_list().is_none();
        match (world, parts.first()) {
            (World::Graph(_), _) | (_, None) => false,
            (World::Grid(_), Some(first)) => is_number(first),
            (World::Puzzle(_), Some(&first)) => read(world, first).is_err(),
        }
    };
    value.as_list().filter(|parts| !is_one(parts)).unwrap_or_else(|| vec![value])
}
