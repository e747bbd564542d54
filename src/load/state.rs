//! States, as files and flags name them.

use super::fault::{Fault, Result, excerpt, some_of};
use super::value::Value;
use crate::problem::{State, StateError, World};

pub fn find(world: &World, typed: &str) -> Result<State> {
    world.state(typed).map_err(|error| {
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
        }
    })
}

pub fn read(world: &World, value: Value) -> Result<State> {
    find(world, &value.name()?).map_err(|fault| fault.at(value.place()))
}

/// One state, or a list of them.
pub fn read_several(world: &World, value: Value) -> Result<Vec<State>> {
    value.as_list().unwrap_or_else(|| vec![value]).into_iter().map(|value| read(world, value)).collect()
}
