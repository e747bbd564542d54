//! Depth-limited search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::Order;

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("DLS"),
    aliases: &["depth-limited"],
    about: Phrase(
        "Depth-limited search: depth-first, down to --depth",
        "Profondeur limitée : en profondeur, jusqu’à --depth",
    ),
    frontier: Phrase("stack, with a limit", "pile, avec une limite"),
    order: Order::Stack,
    reach: Reach::Depth,
    family: Family::Bounded,
    guarantees: |setting| {
        [
            setting.in_a_tree(Phrase("if $d≤ℓ$", "si $d≤ℓ$")),
            NO,
            Phrase::same("$O(b^ℓ)$"),
            setting.stack("$O(bℓ)$"),
        ]
    },
};
