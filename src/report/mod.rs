//! From results to documents, in French or in English.

pub mod audit;
mod blank;
pub mod charts;
pub mod class;
mod code;
pub mod compare;
mod desk;
mod diagram;
pub mod diff;
pub mod exam;
pub mod explain;
pub mod facts;
pub mod feedback;
pub mod films;
mod formulation;
pub mod gluing;
pub mod growth;
pub mod json;
mod key;
pub mod layout;
pub mod local;
mod notation;
mod own_turns;
mod phrases;
pub mod practice;
pub mod presets;
mod program;
pub mod rates;
mod reasons;
pub mod replanning;
pub mod replay;
mod rounds;
pub mod scenery;
pub mod search;
mod sketch;
mod skipped;
mod sum;
pub mod too_large;
mod transcript;
pub mod tree;
mod turns;
mod value;
pub mod work;

pub use notation::{Length, Notation};

use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::engine::rules::{Preset, Rule};
use crate::engine::trace::{Audience, Listing, TraceRequest};

/// What a reader is shown of a search, unless they ask for more.
pub const READABLE: TraceRequest = TraceRequest {
    audience: Audience::Reader,
    turns: None,
    turns_of_rounds: false,
    has_paths: false,
};
/// The same, with the turns of each round.
pub const EACH_ROUND: TraceRequest = TraceRequest {
    turns_of_rounds: true,
    ..READABLE
};

/// What a cell holds when there is nothing to put in it.
const NOTHING: &str = "–";

/// A document headed by the problem's title, if it has one, and then by `subject`.
fn titled(lang: Lang, title: Option<&str>, subject: Text) -> Document {
    Document::new(
        lang,
        title.map_or(subject.clone(), |title| lang.labelled(title, subject)),
    )
}

/// States the rules in force that are not the default.
fn add_rules(document: &mut Document, preset: Preset, departures: &[Rule]) {
    let lang = document.lang;
    let name = if preset == Preset::Lecture {
        String::new()
    } else {
        format!(" ({preset})")
    };
    if !departures.is_empty() {
        document.paragraph(lang.labelled(lang.other_rules() + name, lang.rules(departures)) + ".");
    }
}

fn or_nothing(text: Option<impl Into<Text>>) -> Text {
    text.map_or(NOTHING.into(), Into::into)
}

/// A table with a row for each item that was kept, and one of dots for the others.
fn listed<T>(
    header: impl IntoIterator<Item = Text>,
    listing: &Listing<T>,
    row: impl Fn(&T) -> Vec<Text>,
) -> Table {
    let header = Vec::from_iter(header);
    let dots = vec!["…".into(); header.len()];
    let row = |item: Result<&T, usize>| item.map_or_else(|_| dots.clone(), &row);
    Table::new(header, listing.with_gap().map(row))
}

/// A row or a header: one cell, and then the `others`.
fn led_by<T: Into<Text>>(first: impl Into<Text>, others: impl IntoIterator<Item = T>) -> Vec<Text> {
    let others = others.into_iter().map(Into::into);
    std::iter::once(first.into()).chain(others).collect()
}

/// How to see the rest of a table that is shortened.
fn shortened(lang: Lang) -> Text {
    lang.shortened(
        Text::word("--turns 20..40"),
        Text::word("--turns all"),
        Text::word("--format tsv"),
    )
}
