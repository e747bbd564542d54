//! A Mermaid flowchart. A node's label is its name, and an edge's is its cost.

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors;
use super::listing::{GraphListing, cost, span};
use super::scanner::Scanner;
use crate::base::diagnostic::{Result, Span};
use crate::problem::graph::ListedEdge;
use crate::problem::loader::Named;

/// The statements that only say how to draw.
const DRAWING: [&str; 8] = [
    "style",
    "classDef",
    "class",
    "linkStyle",
    "click",
    "direction",
    "subgraph",
    "end",
];
const FENCE: &str = "```";

#[derive(Default)]
struct Chart<'a> {
    text: &'a str,
    /// Its states are named by their ids, until every label is known.
    listing: GraphListing,
    labels: FxHashMap<String, Named>,
    subgraphs: FxHashSet<&'a str>,
}

pub(super) fn is_direction(word: &str) -> bool {
    ["LR", "RL", "TB", "TD", "BT"]
        .iter()
        .any(|direction| word.split(';').next() == Some(direction))
}

pub(super) fn read(text: &str) -> Result<GraphListing> {
    let lines = text[block(text)?]
        .lines()
        .filter(|line| !line.trim_start().starts_with("%%"));
    let mut statements = lines
        .flat_map(|line| line.split(';'))
        .map(str::trim)
        .filter(|statement| !statement.is_empty());
    let first = statements.next().ok_or_else(errors::no_edges)?;
    if !matches!(first.split_whitespace().next(), Some("graph" | "flowchart"))
        || first.split_whitespace().count() > 2
    {
        return Err(errors::expected("`flowchart LR`").at(span(text, first)));
    }
    let mut chart = Chart {
        text,
        ..Chart::default()
    };
    for statement in statements {
        let mut words = statement.split_whitespace();
        let is_drawing = words.next().is_some_and(|word| DRAWING.contains(&word))
            && !words
                .next()
                .is_some_and(|word| word.starts_with(['-', '=', '<']));
        if let Some(rest) = statement.strip_prefix("subgraph ") {
            chart
                .subgraphs
                .extend(rest.trim_start().split([' ', '[']).next());
        }
        if !is_drawing {
            chart.statement(Scanner::new(text, span(text, statement)))?;
        }
    }
    chart.named()
}

/// The one chart of a Markdown file, or else all of the text.
fn block(text: &str) -> Result<Span> {
    let mut starts = text
        .match_indices("```mermaid")
        .map(|(at, fence)| at..at + fence.len());
    match (starts.next(), starts.next()) {
        (None, _) => Ok(0..text.len()),
        (Some(first), Some(second)) => Err(errors::two_charts().at(second).at(first)),
        (Some(fence), None) => {
            let chart = text[fence.end..].split(FENCE).next().unwrap_or_default();
            Ok(fence.end..fence.end + chart.len())
        }
    }
}

impl Chart<'_> {
    fn statement(&mut self, mut scanner: Scanner) -> Result<()> {
        let mut from = self.node(&mut scanner)?;
        if scanner.is_done() {
            self.listing.vertices.push(from.clone());
        }
        while !scanner.is_done() {
            let (is_arrow, label) = link(&mut scanner)?;
            let label = label.map(unquoted).filter(|label| !label.is_empty());
            let cost = label
                .map(|label| cost(label, span(self.text, label)))
                .transpose()?;
            let to = self.node(&mut scanner)?;
            let span = from.span.start..to.span.end;
            self.listing.edges.push(ListedEdge {
                from,
                to: to.clone(),
                cost,
                is_arrow,
                span,
            });
            from = to;
        }
        Ok(())
    }

    /// An id, with its label in brackets of any shape.
    fn node(&mut self, scanner: &mut Scanner) -> Result<Named> {
        let is_in_id = |sign: char| sign.is_alphanumeric() || sign == '_';
        scanner.take_while(char::is_whitespace);
        let id = scanner.take_while(is_in_id);
        if id.is_empty() {
            return Err(scanner.expected(errors::a_name()));
        }
        let opening = scanner.take_while(|sign| "([{".contains(sign));
        if !opening.is_empty() {
            let mirrored = String::from_iter(opening.chars().rev());
            let closing = mirrored
                .replace('(', ")")
                .replace('[', "]")
                .replace('{', "}");
            let quote = if scanner.eat("\"") { "\"" } else { "" };
            let label = scanner
                .take_until(&format!("{quote}{closing}"))
                .ok_or_else(|| errors::never_closed(opening).at(span(self.text, opening)))?;
            self.label(id, label)?;
        }
        if scanner.eat(":::") {
            scanner.take_while(is_in_id);
        }
        scanner.take_while(char::is_whitespace);
        Named::new(id, span(self.text, id))
    }

    fn label(&mut self, id: &str, label: &str) -> Result<()> {
        let named = Named::new(label, span(self.text, label))?;
        if label.contains(['<', '=']) {
            return Err(errors::not_a_name().at(named.span));
        }
        match self.labels.insert(id.to_owned(), named.clone()) {
            Some(earlier) if earlier.name != named.name => {
                Err(errors::two_labels(id).at(named.span).at(earlier.span))
            }
            _ => Ok(()),
        }
    }

    /// The listing, with each id replaced by its label.
    fn named(mut self) -> Result<GraphListing> {
        let mut ids: FxHashMap<String, Named> = FxHashMap::default();
        let ends = self
            .listing
            .edges
            .iter_mut()
            .flat_map(|edge| [&mut edge.from, &mut edge.to]);
        for state in self.listing.vertices.iter_mut().chain(ends) {
            if self.subgraphs.contains(state.name.as_str()) {
                return Err(errors::edge_to_group().at(state.span.clone()));
            }
            let name = self.labels.get(&state.name).unwrap_or(state).name.clone();
            let first = ids.entry(name.clone()).or_insert_with(|| state.clone());
            if first.name != state.name {
                return Err(errors::same_label(name).at(&*state).at(&*first));
            }
            state.name = name;
        }
        Ok(self.listing)
    }
}

/// `---`, `-->|3|` or `-- 3 -->`: whether it goes one way, and its label.
fn link<'a>(scanner: &mut Scanner<'a>) -> Result<(bool, Option<&'a str>)> {
    let missing = scanner.expected("`---`, `-->`");
    let is_stroke = |sign: char| "-=.".contains(sign);
    let goes_back = scanner.eat("<");
    let (mut stroke, mut label) = (scanner.take_while(is_stroke), None);
    if stroke.len() == 2 && !scanner.rest().starts_with('>') {
        let rest = scanner.rest();
        let length = ["--", "==", ".-"]
            .iter()
            .filter_map(|end| rest.find(end))
            .min()
            .ok_or_else(|| missing.clone())?;
        scanner.at += length;
        (label, stroke) = (Some(&rest[..length]), scanner.take_while(is_stroke));
    }
    let goes_on = scanner.eat(">");
    if stroke.len() < 2 || (goes_back && !goes_on) {
        return Err(missing);
    }
    scanner.take_while(char::is_whitespace);
    if label.is_none() && scanner.eat("|") {
        let bar = scanner.at - 1..scanner.at;
        let closed = scanner.take_until("|");
        label = Some(closed.ok_or_else(|| errors::never_closed("|").at(bar))?);
    }
    Ok((goes_on && !goes_back, label))
}

fn unquoted(label: &str) -> &str {
    label.trim().trim_matches('"').trim()
}
