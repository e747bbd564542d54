//! What is wrong with an input, where, and how to mend it.

use std::ops::Range;

pub(super) use crate::name::excerpt;

/// A range of bytes in the problem file.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub cause: String,
    pub mend: String,
    /// The place at fault, and then any other that it clashes with. None for a flag.
    pub places: Vec<Span>,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(cause: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { cause: cause.into(), mend: mend.into(), places: Vec::new() }
    }

    pub fn needs_goal(what: impl std::fmt::Display) -> Self {
        Self::new(format!("{what} needs a goal"), "add goal = … to the file, or use --to")
    }

    pub fn at(mut self, place: impl Into<Option<Span>>) -> Self {
        self.places.extend(place.into());
        self
    }

    /// `typed` is not one of `known`, which are the possible values of `what`.
    pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let mend = match crate::name::closest(typed, known.iter().copied()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("use one of: {}", some_of(&known)),
        };
        Self::new(format!("unknown {what} `{}`", excerpt(typed)), mend)
    }
}

/// The first of `items`, with commas.
pub fn some_of(items: &[impl AsRef<str>]) -> String {
    const MOST: usize = 24;
    let list = items.iter().take(MOST).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if items.len() > MOST { format!("{list} and {} more", items.len() - MOST) } else { list }
}

/// The key that a French word was meant for.
pub fn english_key(typed: &str) -> Option<&'static str> {
    const KEYS: [(&str, &str); 10] = [
        ("depart", "start"),
        ("but", "goal"),
        ("arrivee", "goal"),
        ("aretes", "edges"),
        ("noeuds", "nodes"),
        ("oriente", "directed"),
        ("titre", "title"),
        ("unite", "unit"),
        ("carte", "map"),
        ("murs", "walls"),
    ];
    KEYS.into_iter().find(|&(french, _)| french == crate::name::fold(typed)).map(|(_, key)| key)
}
