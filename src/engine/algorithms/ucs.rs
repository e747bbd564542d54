//! Uniform-cost search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("UCS"),
    aliases: &["dijkstra", "uniform-cost"],
    about: Phrase(
        "Uniform-cost search: the smallest g leaves first",
        "Coût uniforme : le plus petit g sort en premier",
    ),
    frontier: Phrase("priority $g$", "priorité $g$"),
    order: Order::Heap(Priority::G),
    reach: Reach::Unbounded,
    family: Family::BestFirst,
    guarantees: |setting| {
        let size = Phrase::same("$O(b^(1+⌊C*/ε⌋))$");
        [IF_COSTS_POSITIVE, setting.with_updates(YES), size, size]
    },
};
