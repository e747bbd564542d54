//! Greedy best-first search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase("Greedy search", "Recherche gloutonne"),
    aliases: &["gbfs", "best-first", "glouton", "gloutonne"],
    about: Phrase(
        "Greedy search: the smallest h leaves first",
        "Recherche gloutonne : le plus petit h sort en premier",
    ),
    frontier: Phrase("priority $h$", "priorité $h$"),
    order: Order::Heap(Priority::H),
    reach: Reach::Unbounded,
    family: Family::BestFirst,
    guarantees: |setting| {
        let size = Phrase::same("$O(b^m)$");
        [
            setting.without_cycles(Phrase("in a finite graph", "en graphe fini")),
            NO,
            size,
            size,
        ]
    },
};
