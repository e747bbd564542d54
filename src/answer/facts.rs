//! The tables that list facts and not turns: hill climbing, and the checks of a heuristic.

use super::atom::words;
use super::heading::{Column, Fact, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactTable {
    Climb,
    Admissibility,
    Consistency,
    Expansions,
}

const EDGE: &str = "route routes road arete aretes edge edges arc arcs liaison";

impl FactTable {
    /// The columns that are judged.
    pub fn facts(self) -> &'static [Fact] {
        use Fact::*;
        match self {
            Self::Climb => &[State, H, BestNeighbour, Improvement],
            Self::Admissibility => &[State, H, HStar, BestPath, Margin, Holds],
            Self::Consistency => &[Edge, Cost, Difference, Margin, Holds],
            Self::Expansions => &[State, GStar, H, F, PoppedByUcs, PoppedByAstar],
        }
    }
    pub fn of(columns: &[Column]) -> Option<Self> {
        let has = |fact| columns.iter().any(|column| column.role == Role::Fact(fact));
        if has(Fact::BestNeighbour) || has(Fact::Improvement) {
            Some(Self::Climb)
        } else if has(Fact::GStar) {
            Some(Self::Expansions)
        } else if has(Fact::HStar) {
            Some(Self::Admissibility)
        } else {
            let is_checked = has(Fact::Margin) || has(Fact::Difference) || has(Fact::Holds);
            (has(Fact::Edge) && is_checked).then_some(Self::Consistency)
        }
    }
}

/// `columns` with their facts, if they are those of such a table.
pub fn recognise(columns: &[Column]) -> Option<Vec<Column>> {
    if columns.iter().any(|column| column.role == Role::Frontier) {
        return None;
    }
    let with_fact = |column: &Column| {
        column.with_role(match fact(column) {
            Some(fact) => Role::Fact(fact),
            None if column.role == Role::Turn => Role::Turn,
            None => Role::Other,
        })
    };
    let mut columns: Vec<_> = columns.iter().map(with_fact).collect();
    if !columns
        .iter()
        .any(|column| matches!(column.role, Role::Fact(Fact::State | Fact::Edge)))
    {
        // A problem may have its own word for a state or a move.
        let has = |fact| columns.iter().any(|column| column.role == Role::Fact(fact));
        let is_of_edges = has(Fact::Difference) && has(Fact::Cost) && !has(Fact::HStar);
        let fact = if is_of_edges { Fact::Edge } else { Fact::State };
        // Beside h*, `n` is the node and no number of a turn.
        let has_no_turns = has(Fact::HStar);
        columns
            .iter_mut()
            .find(|column| column.role == Role::Other || (has_no_turns && column.heading == "n"))?
            .role = Role::Fact(fact);
    }
    let is_annealing = columns
        .iter()
        .any(|column| column.has("probabilite probability"));
    (FactTable::of(&columns).is_some() || is_annealing).then_some(columns)
}

fn fact(column: &Column) -> Option<Fact> {
    let words = words(&column.heading);
    let first = words.first().map_or("", String::as_str);
    let count = |letter| words.iter().filter(|word| *word == letter).count();
    Some(match first {
        _ if column.has("amelioration improvement ameliore improves") => Fact::Improvement,
        _ if column.has("voisin neighbour neighbor") && column.has("meilleur best min") => {
            Fact::BestNeighbour
        }
        _ if column.has("ucs") => Fact::PoppedByUcs,
        _ if column.has("a*") => Fact::PoppedByAstar,
        _ if column.has("marge margin slack") => Fact::Margin,
        _ if column.has(
            "admissible consistant consistante consistent coherent coherente monotone ok verifie",
        ) || column.heading.contains(['≤', '<']) =>
        {
            Fact::Holds
        }
        "h*" if count("h") > 0 => Fact::Margin,
        "f" => Fact::F,
        "g*" => Fact::GStar,
        _ if column.has("h*") => Fact::HStar,
        "c" if count("h") > 1 => Fact::Margin,
        // `c + h(n')` is working, which the audit checks.
        _ if column.heading.contains('+') && count("h") == 1 => return None,
        _ if count("h") > 1 || column.heading.contains('Δ') || column.has("difference ecart") => {
            Fact::Difference
        }
        "h" if words.iter().skip(1).any(|word| word == "a" || word == "b") => return None,
        "h" | "conflits" | "conflicts" | "heuristique" | "heuristic" => Fact::H,
        _ if column.has("chemin path") => Fact::BestPath,
        "c" | "cout" | "cost" => Fact::Cost,
        _ if column.has(EDGE) => Fact::Edge,
        _ if column.has("etat state lieu place ville city noeud node sommet case cell") => {
            Fact::State
        }
        _ => return None,
    })
}

pub fn yes_or_no(cell: &str) -> Option<bool> {
    match words(cell).first().map_or("", String::as_str) {
        "oui" | "yes" | "ok" | "vrai" | "true" | "o" | "y" => Some(true),
        "non" | "no" | "faux" | "false" | "n" | "arret" | "stop" => Some(false),
        _ if cell.contains(['✓', '✔', '✅']) => Some(true),
        _ => cell.contains(['✗', '✘', '❌']).then_some(false),
    }
}
