//! Depth-first search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::Order;

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("DFS"),
    aliases: &["depth-first", "profondeur"],
    about: Phrase(
        "Depth-first search: the newest node leaves first",
        "Parcours en profondeur : le nœud le plus récent sort en premier",
    ),
    frontier: Phrase("stack", "pile"),
    order: Order::Stack,
    reach: Reach::Unbounded,
    family: Family::Depth,
    guarantees: |setting| {
        [
            setting.without_cycles(Phrase("if the space is finite", "si espace fini")),
            NO,
            Phrase::same("$O(b^m)$"),
            setting.stack("$O(bm)$"),
        ]
    },
};
