//! A graph as a text lists it, before its names and edges are checked.

use rustc_hash::FxHashSet;

use super::errors;
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::toml;
use crate::problem::graph::{self, Edge, Graph, ListedEdge};
use crate::problem::loader::{Loaded, Named};

#[derive(Default)]
pub struct GraphListing {
    /// Those that are named apart from their edges. They come first.
    pub vertices: Vec<Named>,
    pub edges: Vec<ListedEdge>,
    /// Every edge goes one way, even one that has no arrow.
    pub is_directed: bool,
    /// Each state lists its own successors, so an edge that goes both ways is there twice.
    pub is_adjacency: bool,
    pub start: Option<Named>,
    pub goals: Vec<Named>,
    pub heuristics: Vec<(Named, Vec<(Named, Cost)>)>,
}

impl GraphListing {
    /// A value of the one heuristic that most notations have room for.
    pub(super) fn estimate(&mut self, state: Named, h: Cost) {
        if self.heuristics.is_empty() {
            let name = Named {
                name: "h".to_owned(),
                span: state.span.clone(),
            };
            self.heuristics.push((name, Vec::new()));
        }
        self.heuristics[0].1.push((state, h));
    }

    /// Where nothing marks a line of headings or a matrix, refuses what may be one.
    pub(super) fn check_rows(self) -> Result<Self> {
        match &self.edges[..] {
            [first, rest @ ..] if may_be_headings(first, rest) => {
                Err(errors::may_be_headings().at(first.span.clone()))
            }
            // Three rows of three numbers, with zeros down the diagonal.
            [first, second, third]
                if first.from.name == "0"
                    && second.to.name == "0"
                    && third.cost == Some(Cost::ZERO) =>
            {
                Err(errors::no_names().at(first.span.clone()))
            }
            _ => Ok(self),
        }
    }

    pub fn graph(&self) -> Result<Loaded<Graph>> {
        let build = |is_directed| graph::build(&self.vertices, &self.edges, is_directed);
        if self.is_directed || !self.is_adjacency {
            return build(self.is_directed);
        }
        let one_way = build(true)?;
        let edges = one_way.space.edges();
        let arcs = FxHashSet::from_iter(edges.iter().map(|edge| (edge.from, edge.to, edge.cost)));
        let has_reverse = |edge: &Edge| arcs.contains(&(edge.to, edge.from, edge.cost));
        if edges.iter().all(has_reverse) {
            Ok(one_way.map(Graph::into_two_way))
        } else {
            Ok(one_way)
        }
    }
}

/// Whether `first` is two words that several other edges never name.
fn may_be_headings(first: &ListedEdge, rest: &[ListedEdge]) -> bool {
    let words = [&first.from.name, &first.to.name];
    let mut ends = rest.iter().flat_map(|edge| [&edge.from, &edge.to]);
    first.cost.is_none()
        && !first.is_arrow
        && rest.len() > 1
        && words.iter().all(|word| word.len() > 1 && !is_number(word))
        && !ends.any(|end| words.contains(&&end.name))
}

/// A cost, with a decimal point or a decimal comma.
pub(super) fn cost(digits: &str, span: Span) -> Result<Cost> {
    if let Some((thousands, units)) = digits.split_once(',')
        && units.len() == 3
        && (1..=3).contains(&thousands.len())
        && thousands != "0"
        && is_number(digits)
    {
        return Err(errors::comma_or_thousands(
            digits,
            format!("{thousands}{units}"),
            format!("{thousands}.{units}"),
        )
        .at(span));
    }
    toml::edge_cost(&digits.replace(',', ".")).map_err(|error: Diagnostic| error.at(span))
}

pub(super) fn estimate(digits: &str, span: Span) -> Result<Cost> {
    toml::estimate(&digits.replace(',', ".")).map_err(|error| error.at(span))
}

pub(super) fn names_a_cost(word: &str) -> bool {
    [
        "cost", "cout", "weight", "poids", "distance", "length", "longueur",
    ]
    .contains(&crate::base::name::fold(word).as_str())
}

/// Whether a word is meant as a number, even one that no cost can be.
pub(super) fn is_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+']);
    digits.contains(|sign: char| sign.is_ascii_digit())
        && digits
            .chars()
            .all(|sign| sign.is_ascii_digit() || ".,".contains(sign))
}

/// Where `part`, which is cut from `text`, stands in it.
pub(super) fn span(text: &str, part: &str) -> Span {
    let start = (part.as_ptr() as usize)
        .saturating_sub(text.as_ptr() as usize)
        .min(text.len());
    start..(start + part.len()).min(text.len())
}
