//! Graphviz's DOT. The cost is `weight`, or else a `label` that is a number. A node's `h` is its heuristic.

use super::errors;
use super::listing::{GraphListing, cost, estimate, is_number};
use super::scanner::Scanner;
use crate::base::cost::Cost;
use crate::base::diagnostic::{Result, Span};
use crate::problem::graph::ListedEdge;
use crate::problem::loader::Named;

/// An identifier, a number or a quoted text.
#[derive(Clone)]
struct Word {
    text: String,
    is_quoted: bool,
    span: Span,
}

/// The attributes that bear on a search. The others only say how to draw.
#[derive(Clone, Default)]
struct Attributes {
    weight: Option<Word>,
    label: Option<Word>,
    dir: Option<Word>,
    h: Option<Word>,
    /// The key of a number that is no measure of the drawing.
    other_number: Option<Word>,
}

const MEASURES: [&str; 8] = [
    "penwidth",
    "fontsize",
    "arrowsize",
    "minlen",
    "labeldistance",
    "labelangle",
    "labelfontsize",
    "color",
];

struct DotReader<'a> {
    scanner: Scanner<'a>,
    listing: GraphListing,
    is_digraph: bool,
    /// For each brace that is open, the defaults of its edges.
    scopes: Vec<Attributes>,
}

pub(super) fn opens(line: &str) -> bool {
    let word = line.split([' ', '\t', '{']).next().unwrap_or_default();
    ["graph", "digraph", "strict"]
        .iter()
        .any(|keyword| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn read(text: &str) -> Result<GraphListing> {
    let mut reader = DotReader {
        scanner: Scanner::new(text, 0..text.len()),
        listing: GraphListing::default(),
        is_digraph: false,
        scopes: Vec::new(),
    };
    reader.opening()?;
    while !reader.scopes.is_empty() {
        reader.statement()?;
    }
    reader.skip_blanks();
    if reader.scanner.is_done() {
        Ok(reader.listing)
    } else {
        Err(reader.scanner.expected(errors::the_end()))
    }
}

impl Word {
    fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    fn named(&self) -> Result<Named> {
        Named::new(&self.text, self.span.clone())
    }
}

impl DotReader<'_> {
    fn opening(&mut self) -> Result<()> {
        self.skip_blanks();
        let missing = self.scanner.expected("`graph {`, `digraph {`");
        let mut kind = self.word()?;
        if kind.as_ref().is_some_and(|word| word.is("strict")) {
            kind = self.word()?;
        }
        self.is_digraph = kind
            .filter(|word| word.is("graph") || word.is("digraph"))
            .ok_or(missing)?
            .is("digraph");
        self.open_scope()
    }

    /// A name, if there is one, and a brace.
    fn open_scope(&mut self) -> Result<()> {
        self.word()?;
        self.require("{")?;
        self.scopes
            .push(self.scopes.last().cloned().unwrap_or_default());
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        if self.eat(";") || self.eat(",") {
            return Ok(());
        } else if self.eat("}") {
            self.scopes.pop();
            return Ok(());
        } else if self.scanner.rest().starts_with('{') {
            return self.open_scope();
        }
        let first = self
            .word()?
            .ok_or_else(|| self.scanner.expected(errors::a_name_or("}")))?;
        if first.is("subgraph") {
            self.open_scope()
        } else if first.is("edge") {
            let defaults = self.scopes.pop().unwrap_or_default();
            let defaults = self.attributes(defaults)?;
            self.scopes.push(defaults);
            Ok(())
        } else if first.is("graph") || first.is("node") {
            let h = self.attributes(Attributes::default())?.h;
            h.map_or(Ok(()), |h| Err(errors::h_for_all().at(h.span)))
        } else if self.eat("=") {
            self.required_word().map(drop)
        } else {
            self.chain(first)
        }
    }

    /// A node alone, or the edges along several.
    fn chain(&mut self, first: Word) -> Result<()> {
        let mut nodes = vec![first.named()?];
        let (own, other) = if self.is_digraph {
            ("->", "--")
        } else {
            ("--", "->")
        };
        while self.eat(own) {
            nodes.push(self.required_word()?.named()?);
        }
        if self.scanner.rest().starts_with(other) {
            return Err(self.scanner.expected(format!("`{own}`")));
        }
        if let [node] = &nodes[..] {
            if let Some(h) = self.attributes(Attributes::default())?.h {
                self.listing
                    .estimate(node.clone(), estimate(&h.text, h.span)?);
            }
            self.listing.vertices.append(&mut nodes);
            return Ok(());
        }
        let attributes = self.attributes(self.scopes.last().cloned().unwrap_or_default())?;
        let (cost, is_arrow) = (
            attributes.cost()?,
            self.is_digraph && attributes.is_one_way()?,
        );
        for pair in nodes.windows(2) {
            let span = pair[0].span.start..pair[1].span.end;
            self.listing.edges.push(ListedEdge {
                from: pair[0].clone(),
                to: pair[1].clone(),
                cost,
                is_arrow,
                span,
            });
        }
        Ok(())
    }

    fn attributes(&mut self, mut known: Attributes) -> Result<Attributes> {
        while self.eat("[") {
            while !self.eat("]") {
                let key = self.required_word()?;
                self.require("=")?;
                let value = Some(self.required_word()?);
                match key.text.as_str() {
                    "weight" => known.weight = value,
                    "label" => known.label = value,
                    "dir" => known.dir = value,
                    "h" => known.h = value,
                    other
                        if !MEASURES.contains(&other)
                            && value.is_some_and(|value| is_number(&value.text)) =>
                    {
                        known.other_number = Some(key)
                    }
                    _ => {}
                }
                let _ = self.eat(",") || self.eat(";");
            }
        }
        Ok(known)
    }

    fn required_word(&mut self) -> Result<Word> {
        self.word()?
            .ok_or_else(|| self.scanner.expected(errors::a_name()))
    }

    fn word(&mut self) -> Result<Option<Word>> {
        self.skip_blanks();
        let (start, is_quoted) = (self.scanner.at, self.scanner.eat("\""));
        let text = if is_quoted {
            self.quoted()
                .ok_or_else(|| errors::never_closed("\"").at(start..start + 1))?
        } else {
            self.unquoted()
        };
        Ok((is_quoted || !text.is_empty()).then_some(Word {
            text,
            is_quoted,
            span: start..self.scanner.at,
        }))
    }

    /// An identifier, or a number with its sign.
    fn unquoted(&mut self) -> String {
        let is_negative = matches!(self.scanner.rest().as_bytes(), [b'-', b'0'..=b'9', ..]);
        let minus = is_negative.then(|| self.scanner.next()).flatten();
        let is_in_word = |sign: char| sign.is_alphanumeric() || "_.".contains(sign);
        String::from_iter(minus) + self.scanner.take_while(is_in_word)
    }

    /// The rest of a quoted text, in which a backslash protects a quote or another backslash.
    fn quoted(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.scanner.next()? {
                '"' => return Some(text),
                '\\' if self.scanner.rest().starts_with(['"', '\\']) => {
                    text.extend(self.scanner.next())
                }
                sign => text.push(sign),
            }
        }
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.skip_blanks();
        self.scanner.eat(sign)
    }

    fn require(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.scanner.expected(format!("`{sign}`")))
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.scanner.take_while(char::is_whitespace);
            if self.scanner.eat("//") || self.scanner.eat("#") {
                self.scanner.take_while(|sign| sign != '\n');
            } else if !self.scanner.rest().starts_with("/*")
                || self.scanner.take_until("*/").is_none()
            {
                return;
            }
        }
    }
}

impl Attributes {
    /// A label with no digit is only a name. One such as `3 km` is an error, and not a cost that is lost.
    fn cost(&self) -> Result<Option<Cost>> {
        let label = self
            .label
            .as_ref()
            .filter(|label| label.text.contains(|sign: char| sign.is_ascii_digit()));
        if let (None, None, Some(key)) = (&self.weight, label, &self.other_number) {
            return Err(errors::other_cost(&key.text).at(key.span.clone()));
        }
        self.weight
            .as_ref()
            .or(label)
            .map(|word| cost(word.text.trim(), word.span.clone()))
            .transpose()
    }

    fn is_one_way(&self) -> Result<bool> {
        match &self.dir {
            Some(dir) if dir.text == "back" => Err(errors::backwards().at(dir.span.clone())),
            Some(dir) => Ok(dir.text == "forward"),
            None => Ok(true),
        }
    }
}
