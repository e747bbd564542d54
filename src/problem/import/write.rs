//! A graph, written in one of the notations that are read.

use rustc_hash::FxHashSet;

use super::{GraphSyntax, ImportOptions, errors};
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
            .read(&text, &ImportOptions::default())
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

    /// One `line` for each value of h. `infinity` is how the notation writes that.
    fn estimates(&self, infinity: &str, line: impl Fn(Vertex, String) -> String) -> String {
        let lines = self.h.iter();
        lines
            .map(|&(vertex, h)| line(vertex, estimate(h, infinity)))
            .collect()
    }

    pub fn toml(&self) -> String {
        let (edges, is_directed) = self.graph.edges_in_order();
        let mut text = "kind = \"graph\"\n".to_owned();
        for (key, value) in [("title", self.title), ("unit", self.unit)] {
            text.extend(value.map(|value| format!("{key} = {}\n", quoted(value))));
        }
        text += &self.ends("goal");
        text += if is_directed { "directed = true\n" } else { "" };
        let nodes = self.quoted_list(self.graph.vertices());
        text += &format!("nodes = [{nodes}]\nedges = [\n");
        for edge in &edges {
            let ends = self.quoted_list(&[edge.from, edge.to]);
            text += &format!("  [{ends}{}],\n", self.cost(edge, ", ", ""));
        }
        text += "]\n";
        if !self.h.is_empty() {
            text += "\n[heuristics.h]\n";
        }
        text + &self.estimates("inf", |vertex, h| {
            format!("{} = {h}\n", self.quoted(vertex))
        })
    }

    fn lines(&self) -> String {
        let (edges, is_directed) = self.graph.edges_in_order();
        let linked = FxHashSet::from_iter(edges.iter().flat_map(|edge| [edge.from, edge.to]));
        let mut lone = self.graph.vertices().to_vec();
        lone.retain(|vertex| !linked.contains(vertex));
        let mut text = String::new();
        for (word, vertices) in [
            ("start", self.start.as_slice()),
            ("goal", &self.goals),
            ("state", &lone),
        ] {
            for &vertex in vertices {
                text += &format!("{word}: {}\n", self.name(vertex));
            }
        }
        let link = if is_directed { "->" } else { "-" };
        for edge in &edges {
            let (from, to) = (self.name(edge.from), self.name(edge.to));
            text += &format!("{from} {link} {to}{}\n", self.cost(edge, " : ", ""));
        }
        text + &self.estimates("inf", |vertex, h| {
            format!("h({}) = {h}\n", self.name(vertex))
        })
    }

    pub fn python(&self) -> String {
        let mut text = "graph = {\n".to_owned();
        let item = |vertex, value| format!("    {}: {value},\n", self.quoted(vertex));
        for &vertex in self.graph.vertices() {
            text += &item(vertex, self.python_successors(vertex));
        }
        if !self.h.is_empty() {
            text += "}\nh = {\n";
        }
        text + &self.estimates("float(\"inf\")", item) + "}\n" + &self.ends("goals")
    }

    /// A dict of costs, or a list if the graph has none.
    fn python_successors(&self, vertex: Vertex) -> String {
        let successors = self.graph.successors_of(vertex).iter();
        if self.graph.has_costs {
            let pairs = successors.map(|&(to, cost)| format!("{}: {cost}", self.quoted(to)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        } else {
            let vertices = Vec::from_iter(successors.map(|&(to, _)| to));
            format!("[{}]", self.quoted_list(&vertices))
        }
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
            text += &format!("  {}{};\n", self.quoted(vertex), h.unwrap_or_default());
        }
        for edge in &edges {
            let (from, to) = (self.quoted(edge.from), self.quoted(edge.to));
            let label = self.cost(edge, " [label=", "]");
            text += &format!("  {from} {link} {to}{label};\n");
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
