//! Breadth-first search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::Order;

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("BFS"),
    aliases: &["breadth-first", "largeur"],
    about: Phrase(
        "Breadth-first search: the oldest node leaves first",
        "Parcours en largeur : le nœud le plus ancien sort en premier",
    ),
    frontier: Phrase("queue", "file"),
    order: Order::Queue,
    reach: Reach::Unbounded,
    family: Family::Breadth,
    guarantees: |setting| {
        let size = Phrase::same(if setting.tests_early {
            "$O(b^d)$"
        } else {
            "$O(b^(d+1))$"
        });
        [IF_B_FINITE, IF_COSTS_EQUAL, size, size]
    },
};
