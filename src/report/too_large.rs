//! The limits on what a figure holds.

use crate::base::diagnostic::{Diagnostic, Result, diagnostics};
use crate::base::message::{Message, messages};

messages! {
    states() { "states", "états" }
    nodes() { "nodes", "nœuds" }
    edges() { "edges", "arêtes" }
    cells() { "cells", "cases" }
    steps() { "steps", "pas" }
    queens() { "queens", "reines" }
    boards() { "boards", "échiquiers" }
    tree_nodes() { "nodes of a tree", "nœuds d’un arbre" }
}

diagnostics! {
    holds_at_most(most, things) {
        "a figure holds at most {most} {things}", "une figure contient au plus {most} {things}"
        => "draw a smaller problem, or fewer turns with --turns", "dessinez un problème plus petit, ou moins de tours avec --turns"
    }
}

pub fn over(things: Message, most: usize) -> Diagnostic {
    holds_at_most(Message::count(most), things).stopped()
}

pub fn unless(count: usize, things: Message, most: usize) -> Result<()> {
    if count <= most {
        Ok(())
    } else {
        Err(over(things, most))
    }
}
