//! One edge a line: `A B 3`, `A-B 3`, `A – B : 2,5` or `A -> B 3`. Also `start A`, `goal G`, `state X` and `h(A) = 5`.

use super::errors;
use super::listing::{GraphListing, cost, estimate, is_number, names_a_cost, span};
use crate::base::diagnostic::Result;
use crate::base::name::{excerpt, fold};
use crate::problem::graph::ListedEdge;
use crate::problem::loader::Named;

#[derive(Clone, Copy)]
enum LineKeyword {
    Start,
    Goal,
    State,
}

/// The signs that may join two names, the longest first, and whether each goes one way.
const LINKS: [(&str, bool); 13] = [
    ("<-->", false),
    ("<->", false),
    ("↔", false),
    ("-->", true),
    ("->", true),
    ("=>", true),
    ("→", true),
    ("⟶", true),
    ("--", false),
    (" - ", false),
    ("–", false),
    ("—", false),
    ("\t", false),
];
/// What may stand between an edge and its cost.
const BEFORE_COST: [char; 6] = [' ', '\t', ':', '=', ',', '('];

fn keyword(word: &str) -> Option<LineKeyword> {
    match fold(word).as_str() {
        "start" | "depart" => Some(LineKeyword::Start),
        "goal" | "but" | "arrivee" => Some(LineKeyword::Goal),
        "state" | "sommet" | "etat" => Some(LineKeyword::State),
        _ => None,
    }
}

pub(super) fn is_keyword(word: &str) -> bool {
    keyword(word).is_some()
}

struct LineReader<'a> {
    text: &'a str,
    listing: GraphListing,
    /// The words that opened a line as keywords.
    keywords: Vec<&'a str>,
}

pub(super) fn read(text: &str) -> Result<GraphListing> {
    let mut reader = LineReader {
        text,
        listing: GraphListing::default(),
        keywords: Vec::new(),
    };
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or_default().trim();
        if !line.is_empty() {
            reader.line(line)?;
        }
    }
    reader.check_keywords()?;
    reader.listing.check_rows()
}

impl<'a> LineReader<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        if line.starts_with("h(") {
            return self.estimates(line);
        }
        let (first, rest) = line.split_at(line.find([' ', '\t', ':', '=']).unwrap_or(line.len()));
        let name = rest.trim_start_matches([' ', '\t', ':', '=']);
        // `start A 3` and `start -> A` are edges.
        let is_edge = link(line).is_some_and(|(left, ..)| left == first && !rest.starts_with('\t'))
            || (!rest.contains([':', '=']) && without_cost(name).1.is_some());
        match keyword(first) {
            Some(keyword) if !name.is_empty() && !is_edge => {
                self.keywords.push(first);
                self.declare(keyword, name)
            }
            _ => self.edge(line),
        }
    }

    fn declare(&mut self, keyword: LineKeyword, name: &str) -> Result<()> {
        let named = self.name(name)?;
        match keyword {
            LineKeyword::State => self.listing.vertices.push(named),
            LineKeyword::Goal => self.listing.goals.push(named),
            LineKeyword::Start => {
                if let Some(earlier) = self.listing.start.replace(named.clone()) {
                    return Err(errors::two_starts().at(named.span).at(earlier.span));
                }
            }
        }
        Ok(())
    }

    /// `h(A) = 5`, or several of them.
    fn estimates(&mut self, line: &str) -> Result<()> {
        let mut rest = line;
        while let Some(inside) = rest.strip_prefix("h(") {
            let next = inside
                .find('=')
                .and_then(|sign| Some(sign + inside[sign..].find("h(")?));
            let (own, after) = inside.split_at(next.unwrap_or(inside.len()));
            let parts = own
                .split_once('=')
                .and_then(|(name, value)| Some((name.trim_end().strip_suffix(')')?, value)));
            let (name, value) =
                parts.ok_or_else(|| errors::not_an_estimate().at(span(self.text, line)))?;
            let value = value.trim().trim_end_matches([',', ';', ' ']);
            self.listing
                .estimate(self.name(name)?, estimate(value, span(self.text, value))?);
            rest = after;
        }
        Ok(())
    }

    fn edge(&mut self, line: &str) -> Result<()> {
        let whole = span(self.text, line);
        let (from, to, digits, is_arrow) =
            ends(line).ok_or_else(|| errors::not_an_edge(excerpt(line)).at(whole.clone()))?;
        self.listing.edges.push(ListedEdge {
            from: self.name(from)?,
            to: self.name(to)?,
            cost: digits
                .map(|digits| cost(digits, span(self.text, digits)))
                .transpose()?,
            is_arrow,
            span: whole,
        });
        Ok(())
    }

    fn name(&self, name: &str) -> Result<Named> {
        Named::new(name, span(self.text, name.trim()))
    }

    /// `start A` is an edge where a state is called `start`, and nothing tells which is meant.
    fn check_keywords(&self) -> Result<()> {
        let mut words = self.keywords.clone();
        words.sort_unstable();
        words.dedup();
        let is_state = |word: &&str| {
            self.listing.edges.iter().any(|edge| {
                edge.cost.is_none() && [&edge.from, &edge.to].iter().any(|end| end.name == *word)
            })
        };
        let is_bare = |word: &&str| {
            !self.text[span(self.text, word).end..]
                .trim_start()
                .starts_with([':', '='])
        };
        match words.into_iter().filter(is_bare).find(is_state) {
            Some(word) => Err(errors::keyword_or_state(word).at(span(self.text, word))),
            None => Ok(()),
        }
    }
}

/// What stands on each side of the sign that joins two names, and whether it is an arrow.
fn link(line: &str) -> Option<(&str, &str, bool)> {
    LINKS.iter().find_map(|&(sign, is_arrow)| {
        let (left, right) = line.split_once(sign)?;
        Some((left.trim(), right.trim(), is_arrow))
    })
}

/// A text, and the number that ends it, if something comes before that.
fn without_cost(text: &str) -> (&str, Option<&str>) {
    let open = text.strip_suffix(')').unwrap_or(text);
    let cut = open
        .rfind([' ', '\t', ':', '=', '('])
        .filter(|&at| open.len() == text.len() || open[at..].starts_with('('));
    match cut.map(|at| (open[..at].trim_end_matches(BEFORE_COST), &open[at + 1..])) {
        Some((rest, digits)) if is_number(digits) && !rest.is_empty() => (rest, Some(digits)),
        _ => (text, None),
    }
}

/// The two ends of an edge, its cost, and whether it goes one way.
fn ends(line: &str) -> Option<(&str, &str, Option<&str>, bool)> {
    let (from, to, digits, is_arrow) = if let Some((from, rest, is_arrow)) = link(line) {
        let (to, digits) = without_cost(rest);
        (from, to, digits, is_arrow)
    } else {
        let (rest, digits) = without_cost(line);
        match Vec::from_iter(rest.split_whitespace().take(3))[..] {
            [from, to] => (from, to, digits, false),
            [both] if let [from, to] = Vec::from_iter(both.split('-').take(3))[..] => {
                (from, to, digits, false)
            }
            // `1 2`
            [from] if !line.contains(':') => (from, digits?, None, false),
            _ => return None,
        }
    };
    // Only a sign before the cost tells it from a number that ends a name.
    let is_set_off = line.contains([':', '\t', '(', '=']);
    (is_name(from, is_set_off) && is_name(to, is_set_off)).then_some((from, to, digits, is_arrow))
}

/// Whether this is a name, and not one with a part of a cost or of an arrow left in it.
fn is_name(name: &str, may_hold_numbers: bool) -> bool {
    let is_stray = |word: &str| {
        word.starts_with('-')
            || word.ends_with('-')
            || names_a_cost(word)
            || (is_number(word) && !may_hold_numbers)
    };
    let has_stray_word = name.contains(' ') && name.split(' ').any(is_stray);
    let has_sign = link(name).is_some() || name.contains([':', '=', '<', '>', ';', ',']);
    !(name.is_empty() || has_sign || has_stray_word)
}
