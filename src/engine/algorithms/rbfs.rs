//! Recursive best-first search. Its loop is in `engine/rbfs.rs`.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("RBFS"),
    aliases: &["recursive-best-first"],
    about: Phrase(
        "Recursive best-first search: A*'s order, with the memory of a depth-first search",
        "Meilleur d’abord récursif : l’ordre d’A*, avec la mémoire d’un parcours en profondeur",
    ),
    frontier: Phrase("path and siblings", "chemin et frères"),
    order: Order::Heap(Priority::F),
    reach: Reach::Unbounded,
    family: Family::Bounded,
    guarantees: |setting| {
        let optimal = if setting.tests_early {
            NO
        } else {
            IF_ADMISSIBLE
        };
        [
            IF_COSTS_POSITIVE,
            optimal,
            EXPONENTIAL,
            Phrase::same("$O(bd)$"),
        ]
    },
};
