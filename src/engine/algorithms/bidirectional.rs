//! Bidirectional search. Its loop is in `engine/bidirectional.rs`.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::{Order, Priority};

pub const DEFINITION: Definition = Definition {
    name: Phrase("Bidirectional search", "Recherche bidirectionnelle"),
    aliases: &["bidi", "bidirectionnelle"],
    about: Phrase(
        "Two uniform-cost searches, from the start and from the goal",
        "Deux recherches à coût uniforme, depuis le départ et depuis le but",
    ),
    frontier: Phrase("two heaps", "deux tas"),
    order: Order::Heap(Priority::G),
    reach: Reach::Unbounded,
    family: Family::TwoWay,
    guarantees: |_| {
        let size = Phrase::same("$O(b^(1+⌊C*/2ε⌋))$");
        [IF_COSTS_POSITIVE, YES, size, size]
    },
};
