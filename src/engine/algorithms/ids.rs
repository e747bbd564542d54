//! Iterative deepening.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::Order;

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("IDS"),
    aliases: &["iddfs", "iterative-deepening"],
    about: Phrase(
        "Iterative deepening: depth-first, one level deeper in each round",
        "Approfondissement itératif : en profondeur, un niveau de plus à chaque itération",
    ),
    frontier: Phrase("stack, rising limit", "pile, limite croissante"),
    order: Order::Stack,
    reach: Reach::RisingDepth,
    family: Family::Bounded,
    guarantees: |setting| {
        [
            IF_B_FINITE,
            setting.in_a_tree(IF_COSTS_EQUAL),
            Phrase::same("$O(b^d)$"),
            setting.stack("$O(bd)$"),
        ]
    },
};
