//! IDA*.

use super::definition::*;
use crate::base::lang::Phrase;
use crate::engine::order::Order;

pub const DEFINITION: Definition = Definition {
    name: Phrase::same("IDA*"),
    aliases: &["ida*", "ida-star", "ida"],
    about: Phrase(
        "IDA*: depth-first, under a threshold on f that rises in each round",
        "IDA* : en profondeur, sous un seuil sur f qui monte à chaque itération",
    ),
    frontier: Phrase("stack, threshold on $f$", "pile, seuil sur $f$"),
    order: Order::Stack,
    reach: Reach::RisingThreshold,
    family: Family::Bounded,
    guarantees: |setting| {
        [
            IF_COSTS_POSITIVE,
            setting.in_a_tree(IF_ADMISSIBLE),
            EXPONENTIAL,
            setting.stack("$O(bd)$"),
        ]
    },
};
