//! Graphs in the notations that people have them in.
//!
//! Each reader has a small, strict grammar, and gives a [`GraphListing`]. What it does not understand is an error.

mod dot;
pub mod errors;
mod lines;
mod listing;
mod mermaid;
mod python;
mod scanner;
mod table;
#[cfg(test)]
mod tests;
pub mod write;

use std::path::Path;

pub use self::listing::GraphListing;
use crate::base::diagnostic::Result;
use crate::base::keyword::canonical;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    MovingAi,
    Graph(GraphSyntax),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphSyntax {
    Lines,
    /// JSON too.
    Python,
    Dot,
    Mermaid,
    Table,
}

/// What the command line says of a graph.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    pub is_directed: bool,
    /// Which of a program's graphs is meant.
    pub graph: Option<String>,
}

impl Syntax {
    /// The extension decides. Where it says nothing, the first line that is no comment does.
    pub fn of(path: &Path, text: &str, is_toml_key: fn(&str) -> bool) -> Self {
        match crate::base::path::extension(path).as_str() {
            "map" => Self::MovingAi,
            "py" | "json" => Self::Graph(GraphSyntax::Python),
            "dot" | "gv" => Self::Graph(GraphSyntax::Dot),
            "mmd" | "md" => Self::Graph(GraphSyntax::Mermaid),
            "csv" | "tsv" => Self::Graph(GraphSyntax::Table),
            _ => Self::of_text(text, is_toml_key),
        }
    }

    fn of_text(text: &str, is_toml_key: fn(&str) -> bool) -> Self {
        let is_comment = |line: &str| {
            line.is_empty() || ["#", "//", "%%"].iter().any(|sign| line.starts_with(sign))
        };
        let lines = || text.lines().map(str::trim).filter(|line| !is_comment(line));
        let assignments = || lines().filter_map(assignment);
        let is_python = |(key, value): (String, &str)| {
            value.starts_with("[(") || (value.starts_with(['{', '[']) && !is_toml_key(&key))
        };
        let Some(first) = lines().next() else {
            return Self::Toml;
        };
        Self::Graph(match assignment(first) {
            _ if assignments().any(|(key, _)| key == "kind") => return Self::Toml,
            _ if let Some(syntax) = Self::opened_by(first, text) => return syntax,
            _ if assignments().any(is_python) => GraphSyntax::Python,
            Some((key, value))
                if lines::is_keyword(&key) && !value.starts_with(['"', '\'', '[']) =>
            {
                GraphSyntax::Lines
            }
            Some(_) => return Self::Toml,
            None if table::opens(first) || text.starts_with('\t') => GraphSyntax::Table,
            None => GraphSyntax::Lines,
        })
    }

    /// The notation that alone can start with the `first` line of `text`.
    fn opened_by(first: &str, text: &str) -> Option<Self> {
        let is_heading = first.starts_with('[') && first[1..].starts_with(char::is_alphabetic);
        let is_statement = first.contains("import ") || first.ends_with(':');
        let words: Vec<_> = first.split_whitespace().take(2).collect();
        Some(Self::Graph(match words[..] {
            ["type", "octile"] => return Some(Self::MovingAi),
            ["graph", direction] if mermaid::is_direction(direction) => GraphSyntax::Mermaid,
            ["flowchart" | "```mermaid", ..] => GraphSyntax::Mermaid,
            _ if dot::opens(first) && text.contains('{') => GraphSyntax::Dot,
            _ if is_heading => return Some(Self::Toml),
            _ if first.starts_with(['{', '[']) => GraphSyntax::Python,
            ["import" | "from" | "def" | "class", _] if is_statement => GraphSyntax::Python,
            _ => return None,
        }))
    }
}

/// `key = value`, where the key is one word.
fn assignment(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    // Python may give a type after the name.
    let key = key.split(':').next()?.trim().trim_matches(['"', '\'']);
    let is_word = key
        .chars()
        .all(|sign| sign.is_alphanumeric() || "_-.".contains(sign));
    (is_word && !value.starts_with('>')).then(|| (canonical(key), value.trim()))
}

impl GraphSyntax {
    pub fn read(self, text: &str, reading: &ImportOptions) -> Result<GraphListing> {
        if self != Self::Python && reading.graph.is_some() {
            return Err(errors::one_graph());
        }
        let listing = match self {
            Self::Lines => lines::read(text),
            Self::Python => python::read(text, reading.graph.as_deref()),
            Self::Dot => dot::read(text),
            Self::Mermaid => mermaid::read(text),
            Self::Table => table::read(text),
        }?;
        if listing.edges.is_empty() && listing.vertices.is_empty() {
            return Err(errors::no_edges());
        }
        Ok(GraphListing {
            is_directed: listing.is_directed || reading.is_directed,
            ..listing
        })
    }
}
