//! A*.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::conventions::Memory;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("A*"),
    aliases: &["a*", "a-star"],
    about: Phrase(
        "A*: the smallest f = g + h leaves first",
        "A* : le plus petit f = g + h sort en premier",
    ),
    frontier: Phrase("priority $g+h$", "priorité $g+h$"),
    order: Order::Heap(Priority::F),
    reach: Reach::Unbounded,
    family: Family::BestFirst,
    guarantees: |setting| {
        let needs = match setting.duplicates.memory() {
            _ if setting.is_weighted => Phrase(
                "at most $w×C*$, if $h$ is admissible",
                "au plus $w×C*$, si $h$ admissible",
            ),
            Memory::Expanded => Phrase("$h$ consistent", "$h$ consistante"),
            _ => IF_ADMISSIBLE,
        };
        [
            IF_COSTS_POSITIVE,
            setting.with_updates(needs),
            EXPONENTIAL,
            EXPONENTIAL,
        ]
    },
};
