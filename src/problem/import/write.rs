//! A graph, written in one of the notations that are read.

use std::fmt::Write;

use super::{GraphSyntax, Reading, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::problem::graph::{Edge, Graph, Vertex};

/// A graph, and what is asked on it.
pub struct Export<'a> {
    pub graph: &'a Graph,
    pub title: Option<&'a str>,
    pub unit: Option<&'a str>,
    pub start: Option<Vertex>,
    pub goals: Vec<Vertex>,
    /// For each vertex, in the order of the file. Empty if there is no heuristic.
    pub h: Vec<(Vertex, Cost)>,
}

impl Export<'_> {
    /// Fails if the text would not read back as this very graph.
    pub fn written(&self, syntax: GraphSyntax) -> Result<String> {
        let text = match syntax {
            GraphSyntax::Python => self.python(),
            GraphSyntax::Dot => self.dot(),
            _ => self.lines(),
        };
        let read = syntax
            .read(&text, &Reading::default())
            .and_then(|listing| listing.graph());
        let is_same = read.is_ok_and(|read| read.space.has_the_moves_of(self.graph));
        if is_same {
            Ok(text)
        } else {
            Err(errors::cannot_hold())
        }
    }

    fn name(&self, vertex: Vertex) -> &str {
        self.graph.name(vertex)
    }

    /// In double quotes. A name has no control character, so TOML, Python and DOT all read this.
    fn quoted(&self, vertex: Vertex) -> String {
        quoted(self.name(vertex))
    }

    fn cost(&self, edge: &Edge, before: &str, after: &str) -> String {
        if self.graph.has_costs {
            format!("{before}{}{after}", edge.cost)
        } else {
            String::new()
        }
    }

    fn quoted_list(&self, vertices: &[Vertex]) -> String {
        Vec::from_iter(vertices.iter().map(|&vertex| self.quoted(vertex))).join(", ")
    }

    /// `start`, and `goal` or else several under `plural`.
    fn ends(&self, plural: &str) -> String {
        let start = self
            .start
            .map(|start| format!("start = {}\n", self.quoted(start)));
        start.unwrap_or_default()
            + &match self.goals[..] {
                [] => String::new(),
                [goal] => format!("goal = {}\n", self.quoted(goal)),
                _ => format!("{plural} = [{}]\n", self.quoted_list(&self.goals)),
            }
    }

    pub fn toml(&self) -> String {
        let (edges, is_directed) = self.graph.edges_in_order();
        let mut text = "kind = \"graph\"\n".to_owned();
        for (key, value) in [("title", self.title), ("unit", self.unit)] {
            text.extend(value.map(|value| format!("{key} = {}\n", quoted(value))));
        }
        text += &self.ends("goal");
        text += if is_directed { "directed = true\n" } else { "" };
        let _ = writeln!(
            text,
            "nodes = [{}]\nedges = [",
            self.quoted_list(self.graph.vertices())
        );
        for edge in &edges {
            let _ = writeln!(
                text,
                "  [{}{}],",
                self.quoted_list(&[edge.from, edge.to]),
                self.cost(edge, ", ", "")
            );
        }
        text += if self.h.is_empty() {
            "]\n"
        } else {
            "]\n\n[heuristics.h]\n"
        };
        text.extend(
            self.h
                .iter()
                .map(|&(vertex, h)| format!("{} = {}\n", self.quoted(vertex), estimate(h, "inf"))),
        );
        text
    }

    fn lines(&self) -> String {
        let (edges, is_directed) = self.graph.edges_in_order();
        let mut is_linked = vec![false; self.graph.vertices().len()];
        edges
            .iter()
            .flat_map(|edge| [edge.from, edge.to])
            .for_each(|end| is_linked[end as usize] = true);
        let lone = self
            .graph
            .vertices()
            .iter()
            .filter(|&&vertex| !is_linked[vertex as usize]);
        let declared = self
            .start
            .iter()
            .map(|vertex| ("start", vertex))
            .chain(self.goals.iter().map(|vertex| ("goal", vertex)))
            .chain(lone.map(|vertex| ("state", vertex)));
        let mut text: String = declared
            .map(|(word, &vertex)| format!("{word}: {}\n", self.name(vertex)))
            .collect();
        let link = if is_directed { "->" } else { "-" };
        text.extend(edges.iter().map(|edge| {
            format!(
                "{} {link} {}{}\n",
                self.name(edge.from),
                self.name(edge.to),
                self.cost(edge, " : ", "")
            )
        }));
        text.extend(
            self.h
                .iter()
                .map(|&(vertex, h)| format!("h({}) = {}\n", self.name(vertex), estimate(h, "inf"))),
        );
        text
    }

    pub fn python(&self) -> String {
        let mut text = "graph = {\n".to_owned();
        for &vertex in self.graph.vertices() {
            let successors = self.graph.successors_of(vertex);
            let row = if self.graph.has_costs {
                format!(
                    "{{{}}}",
                    Vec::from_iter(
                        successors
                            .iter()
                            .map(|&(to, cost)| format!("{}: {cost}", self.quoted(to)))
                    )
                    .join(", ")
                )
            } else {
                format!(
                    "[{}]",
                    self.quoted_list(&Vec::from_iter(successors.iter().map(|&(to, _)| to)))
                )
            };
            let _ = writeln!(text, "    {}: {row},", self.quoted(vertex));
        }
        text += if self.h.is_empty() { "" } else { "}\nh = {\n" };
        text.extend(self.h.iter().map(|&(vertex, h)| {
            format!(
                "    {}: {},\n",
                self.quoted(vertex),
                estimate(h, "float(\"inf\")")
            )
        }));
        text + "}\n" + &self.ends("goals")
    }

    fn dot(&self) -> String {
        let (edges, is_directed) = self.graph.edges_in_order();
        let (kind, link) = if is_directed {
            ("digraph", "->")
        } else {
            ("graph", "--")
        };
        let mut text = format!("{kind} {{\n");
        for (index, &vertex) in self.graph.vertices().iter().enumerate() {
            let h = self
                .h
                .get(index)
                .map(|&(_, h)| format!(" [h={}]", estimate(h, "inf")));
            let _ = writeln!(text, "  {}{};", self.quoted(vertex), h.unwrap_or_default());
        }
        for edge in &edges {
            let _ = writeln!(
                text,
                "  {} {link} {}{};",
                self.quoted(edge.from),
                self.quoted(edge.to),
                self.cost(edge, " [label=", "]")
            );
        }
        text + "}\n"
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn estimate(h: Cost, infinity: &str) -> String {
    if h.is_finite() {
        h.to_string()
    } else {
        infinity.to_owned()
    }
}
