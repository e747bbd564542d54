//! What a heading in French or in English suggests.
//!
//! In a table of turns it only settles ties: `layout` tells the columns by how they behave.

use super::atom::{among, words};
use crate::base::keyword::keywords;
use crate::engine::Priority;
use crate::engine::rules::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Turn,
    Popped,
    Frontier,
    Reached,
    Expanded,
    /// A word that courses use for the reached states as well as for the expanded ones.
    Visited,
    Path,
    Successors,
    /// A number of the popped node, in a column of its own.
    Value(Priority),
    /// The columns of a table of rounds.
    Bound,
    Count,
    Order,
    Fact(Fact),
    Other,
}

keywords! {
    /// What a column of a table of facts holds.
    pub enum Fact {
        State,
        Edge,
        Cost,
        H,
        HStar,
        GStar,
        F,
        BestPath,
        Difference,
        Margin,
        /// Yes or no: is the condition met?
        Holds,
        BestNeighbour,
        Improvement,
        PoppedByUcs,
        PoppedByAstar,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    Queue,
    Stack,
    Heap,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub role: Role,
    pub heading: String,
    words: Vec<String>,
}

const QUEUE: &str = "file queue fifo";
const STACK: &str = "pile stack lifo";
const HEAP: &str = "tas heap priorite priority pq faisceau beam";

/// The first of a heading's words that is listed here decides.
const STRONG: &[(Role, &str)] = &[
    (
        Role::Turn,
        "tour tours turn etape etapes step iteration iter it pas t n no num",
    ),
    (
        Role::Popped,
        "sort sorti sortie sortant popped pop leaves retire extrait defile depile dequeued removed courant current choisi chosen selected selectionne developpe expand expansion visite explore traite",
    ),
    (
        Role::Frontier,
        "file queue fifo pile stack lifo tas heap pq frontiere frontier fringe frange open ouvert ouverts ouverte agenda attente faisceau beam",
    ),
    (
        Role::Reached,
        "atteints atteint reached decouverts discovered generes generated meilleur meilleurs best distances",
    ),
    (
        Role::Expanded,
        "closed ferme fermes fermee developpes expanded sortis traites extended",
    ),
    (
        Role::Visited,
        "visited visites explored explores vus vu seen marques connus known",
    ),
    (Role::Path, "chemin path"),
    (Role::Bound, "limite limit seuil threshold bound borne l"),
];
const NODE: &str = "noeud node etat state sommet ville vertex";

impl Role {
    /// What a column of this role remembers.
    pub fn memory(self) -> Option<Memory> {
        [Memory::Path, Memory::Reached, Memory::Expanded]
            .into_iter()
            .find(|&memory| Self::of_memory(memory) == self)
    }

    pub fn of_memory(memory: Memory) -> Self {
        match memory {
            Memory::Path => Self::Path,
            Memory::Reached => Self::Reached,
            Memory::Expanded => Self::Expanded,
        }
    }
}

impl Column {
    pub fn new(heading: &str, role: Role) -> Self {
        Self {
            role,
            heading: heading.to_owned(),
            words: words(heading),
        }
    }

    pub fn with_role(&self, role: Role) -> Self {
        Self {
            role,
            ..self.clone()
        }
    }

    /// With the role that its words suggest.
    pub fn read(heading: &str) -> Self {
        const LONGEST: usize = 120;
        let mut column = Self::new(
            if heading.len() > LONGEST { "" } else { heading },
            Role::Other,
        );
        // A lone letter names a column only when it is the whole heading.
        let telling = column
            .words
            .iter()
            .filter(|word| word.len() > 2 || column.words.len() == 1 || *word == "pq");
        let strong = telling
            .filter_map(|word| STRONG.iter().find(|(_, list)| among(word, list)))
            .map(|&(role, _)| role)
            .next();
        column.role = match (strong, column.words.first().map_or("", String::as_str)) {
            _ if column.has("ordre order")
                && !column.has(QUEUE)
                && strong != Some(Role::Frontier) =>
            {
                Role::Order
            }
            (Some(Role::Frontier | Role::Reached | Role::Path), _)
                if column.has("taille size cout cost") && column.words.len() < 4 =>
            {
                Role::Other
            }
            (
                _,
                "successeurs" | "successors" | "voisins" | "neighbours" | "neighbors" | "children"
                | "fils",
            ) => Role::Successors,
            (Some(role), _) => role,
            (None, "g") => Role::Value(Priority::G),
            (None, "h") => Role::Value(Priority::H),
            (None, "f") => Role::Value(Priority::F),
            _ if column.has("noeuds nodes nombre count") => Role::Count,
            _ if column.has(NODE) => Role::Popped,
            _ if heading.trim() == "#" => Role::Turn,
            _ => Role::Other,
        };
        column
    }

    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(word, list))
    }

    pub fn structure(&self) -> Option<Structure> {
        let is_sorted = self.has(HEAP) || self.has("croissant increasing triee sorted");
        let named = [
            (is_sorted, Structure::Heap),
            (self.has(STACK), Structure::Stack),
            (self.has(QUEUE), Structure::Queue),
        ];
        named
            .into_iter()
            .find(|&(named, _)| named)
            .map(|(_, structure)| structure)
    }

    /// The number that the heading says is written beside each entry.
    pub fn value(&self) -> Option<Priority> {
        match ["f", "h", "g"].map(|letter| self.has(letter)) {
            [true, ..] | [_, true, true] => Some(Priority::F),
            [_, true, _] => Some(Priority::H),
            [.., has_g] => has_g.then_some(Priority::G),
        }
    }

    /// Whether the heading says that the next to leave is written first, or last.
    pub fn next_is_first(&self) -> Option<bool> {
        let first_of = |yes: &str, no: &str| {
            self.words
                .iter()
                .find(|word| among(word, yes) || among(word, no))
                .map(|word| among(word, yes))
        };
        let names_the_exit = first_of(
            "tete head front sommet top haut dessus sortie",
            "fond bottom bas tail back rear",
        )?;
        // With no side named, as in "bottom to top", the ends are given from left to right.
        let is_left = first_of(
            "gauche left premier first debut",
            "droite right dernier last fin end",
        );
        let names_both_ends = self.has("fond bottom bas tail back rear")
            && self.has("tete head front sommet top haut");
        is_left
            .or(names_both_ends.then_some(true))
            .map(|is_left| is_left == names_the_exit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_the_direction() {
        for (heading, first) in [
            ("File après le tour (tête à gauche)", Some(true)),
            ("Stack (top on the right)", Some(false)),
            ("Pile, du fond au sommet", Some(false)),
            ("Stack (top first)", Some(true)),
            ("Queue (back on the left)", Some(false)),
            ("Open", None),
        ] {
            assert_eq!(Column::read(heading).next_is_first(), first, "{heading}");
        }
    }
}
