//! Named nodes joined by weighted edges.

mod errors;
mod load;
mod place;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::load::{KEYS, ListedEdge, build, parts, read};
pub use self::place::{Coordinates, METRICS, StraightLine};
use super::{Described, Packed, Space, State};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::message::{Message, did_you_mean};
use crate::base::name;
use crate::base::toml::TomlValue;

/// A node's rank in alphabetical order, so that breaking a tie is comparing two integers.
pub type Vertex = u32;

#[derive(Clone, Debug)]
pub struct NamedVertex {
    pub name: String,
    pub place: Option<Coordinates>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: Vertex,
    pub to: Vertex,
    pub cost: Cost,
}

#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<NamedVertex>,
    by_folded_name: FxHashMap<String, Vec<Vertex>>,
    /// In the order of the file, as are `edges` and each list of `outgoing`.
    declared: Vec<Vertex>,
    edges: Vec<Edge>,
    outgoing: Vec<Vec<(Vertex, Cost)>>,
    /// Empty unless the graph is directed.
    incoming: Vec<Vec<(Vertex, Cost)>>,
    directed: bool,
    /// False if its file gave no costs, so that each is 1.
    pub has_costs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traffic {
    OneWay,
    TwoWay,
}

impl Graph {
    /// The ends of `edges` are indices into `nodes`.
    pub fn new(nodes: Vec<NamedVertex>, edges: &[Edge], traffic: Traffic) -> Self {
        let directed = traffic == Traffic::OneWay;
        let mut sorted: Vec<_> = nodes
            .into_iter()
            .enumerate()
            .map(|(index, node)| (name::fold(&node.name), node, index))
            .collect();
        sorted.sort_unstable_by(|a, b| {
            name::alphabetical(&a.0, &b.0).then_with(|| a.1.name.cmp(&b.1.name))
        });
        let mut graph = Self {
            nodes: Vec::with_capacity(sorted.len()),
            by_folded_name: FxHashMap::default(),
            declared: vec![0; sorted.len()],
            edges: Vec::with_capacity(edges.len()),
            outgoing: vec![Vec::new(); sorted.len()],
            incoming: vec![Vec::new(); if directed { sorted.len() } else { 0 }],
            directed,
            has_costs: true,
        };
        for (vertex, (folded, node, index)) in (0..).zip(sorted) {
            graph.nodes.push(node);
            graph.by_folded_name.entry(folded).or_default().push(vertex);
            graph.declared[index] = vertex;
        }
        graph.set_edges(edges.iter().copied());
        graph
    }

    /// Replaces the edges. Their ends are ranks in the order of the file.
    pub fn set_edges(&mut self, edges: impl Iterator<Item = Edge>) {
        self.edges.clear();
        let lists = self.outgoing.iter_mut().chain(&mut self.incoming);
        lists.for_each(Vec::clear);
        for edge in edges {
            let [from, to] = [edge.from, edge.to].map(|end| self.declared[end as usize]);
            self.add(Edge { from, to, ..edge });
        }
    }

    fn add(&mut self, edge: Edge) {
        self.edges.push(edge);
        self.outgoing[edge.from as usize].push((edge.to, edge.cost));
        if self.directed {
            self.incoming[edge.to as usize].push((edge.from, edge.cost));
        } else if edge.from != edge.to {
            self.outgoing[edge.to as usize].push((edge.from, edge.cost));
        }
    }

    /// The same graph, where every edge has its reverse. Each vertex keeps its successors in their order.
    pub fn into_two_way(mut self) -> Self {
        let mut seen = FxHashSet::default();
        self.edges.retain(|edge| {
            seen.insert((edge.from.min(edge.to), edge.from.max(edge.to), edge.cost))
        });
        Self {
            incoming: Vec::new(),
            directed: false,
            ..self
        }
    }

    pub fn successors_of(&self, vertex: Vertex) -> &[(Vertex, Cost)] {
        &self.outgoing[vertex as usize]
    }

    /// Edges that give each vertex its successors in their order, and whether those must go one way to do so.
    pub fn edges_in_order(&self) -> (Vec<Edge>, bool) {
        let mut outgoing = vec![Vec::new(); self.nodes.len()];
        for &Edge { from, to, cost } in &self.edges {
            outgoing[from as usize].push((to, cost));
            outgoing[to as usize].extend((from != to).then_some((from, cost)));
        }
        if self.directed || outgoing == self.outgoing {
            return (self.edges.clone(), self.directed);
        }
        let arcs = |&from: &Vertex| {
            self.successors_of(from)
                .iter()
                .map(move |&(to, cost)| Edge { from, to, cost })
        };
        (self.declared.iter().flat_map(arcs).collect(), true)
    }

    /// Whether a search finds the same states and the same moves in both.
    pub fn has_the_moves_of(&self, other: &Self) -> bool {
        let mut nodes = self.nodes.iter().zip(&other.nodes);
        self.outgoing == other.outgoing && nodes.all(|(own, other)| own.name == other.name)
    }

    /// In the order of the file.
    pub fn vertices(&self) -> &[Vertex] {
        &self.declared
    }

    /// In the order of the file; an undirected edge is there once.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        &self.nodes[vertex as usize].name
    }

    pub fn place(&self, vertex: Vertex) -> Option<Coordinates> {
        self.nodes[vertex as usize].place
    }

    pub fn has_places(&self) -> bool {
        self.nodes.iter().any(|node| node.place.is_some())
    }

    /// The name that `text` is most likely a misspelling of.
    pub fn nearest(&self, text: &str) -> Option<&str> {
        name::closest(text, self.nodes.iter().map(|node| node.name.as_str()))
    }
}

impl Described for Graph {
    fn name(&self, state: State) -> String {
        self.name(Packed::pack(state)).to_owned()
    }

    /// Case and accents are free, unless they tell two nodes apart.
    fn state(&self, text: &str) -> Result<State> {
        let Some(alike) = self.by_folded_name.get(&name::fold(text)) else {
            let names = Message::list(self.nodes.iter().map(|node| &node.name));
            let unknown = errors::unknown_state(Message::typed(text), names);
            return Err(unknown.with_help(self.nearest(text).map(did_you_mean)));
        };
        let is_meant =
            |&&vertex: &&Vertex| alike.len() == 1 || self.name(vertex) == name::tidy(text);
        let meant = alike.iter().find(is_meant).map(|vertex| vertex.unpack());
        let names = alike.iter().map(|&vertex| self.name(vertex));
        meant.ok_or_else(|| errors::ambiguous(Message::typed(text), Message::list(names)))
    }

    fn read(&self, value: TomlValue) -> Result<State> {
        self.state(&value.name()?).map_err(|error| error.at(value))
    }

    fn is_part(&self, _first: TomlValue) -> bool {
        false
    }

    fn states(&self) -> Box<dyn Iterator<Item = State> + '_> {
        Box::new(self.declared.iter().map(|vertex| vertex.unpack()))
    }

    fn is_directed(&self) -> bool {
        self.directed
    }

    fn decimals(&self) -> u32 {
        self.edges
            .iter()
            .map(|edge| edge.cost.decimals())
            .max()
            .unwrap_or(0)
    }
}

impl Space for Graph {
    type State = Vertex;

    #[inline]
    fn successors(&self, state: Vertex, mut visit: impl FnMut(Vertex, Cost)) {
        for &(next, cost) in &self.outgoing[state as usize] {
            visit(next, cost);
        }
    }

    fn predecessors(&self, state: Vertex, mut visit: impl FnMut(Vertex, Cost)) {
        if !self.directed {
            return self.successors(state, visit);
        }
        for &(previous, cost) in &self.incoming[state as usize] {
            visit(previous, cost);
        }
    }

    fn slots(&self) -> Option<usize> {
        Some(self.nodes.len())
    }
}
