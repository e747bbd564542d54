//! Beam search.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase("Beam search", "Recherche en faisceau"),
    aliases: &["faisceau"],
    about: Phrase(
        "Beam search: level by level, keeping the --width smallest h of each",
        "Recherche en faisceau : niveau par niveau, en gardant les --width plus petits h",
    ),
    frontier: Phrase("best of each level", "meilleurs de chaque niveau"),
    order: Order::Heap(Priority::H),
    reach: Reach::Width,
    family: Family::Bounded,
    guarantees: |_| [NO, NO, Phrase::same("$O(kbm)$"), Phrase::same("$O(km)$")],
};
