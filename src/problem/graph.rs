//! Named nodes joined by weighted edges.

use rustc_hash::FxHashMap;

use super::{Space, StateError};
use crate::cost::Cost;
use crate::name;

/// A node's rank in alphabetical order, so that breaking a tie is comparing two integers.
pub type Vertex = u32;

/// Where a node is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Globe { lat: f64, lon: f64 },
    Plane { x: f64, y: f64 },
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: Vertex,
    pub to: Vertex,
    pub cost: Cost,
}

#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Node>,
    by_folded_name: FxHashMap<String, Vec<Vertex>>,
    /// In the order of the file, as are `edges` and each list of `outgoing`.
    declared: Vec<Vertex>,
    edges: Vec<Edge>,
    outgoing: Vec<Vec<(Vertex, Cost)>>,
    /// Empty unless the graph is directed.
    incoming: Vec<Vec<(Vertex, Cost)>>,
    directed: bool,
}

impl Graph {
    /// The ends of `edges` are indices into `nodes`.
    pub fn new(nodes: Vec<Node>, edges: &[Edge], directed: bool) -> Self {
        let mut sorted: Vec<_> =
            nodes.into_iter().enumerate().map(|(index, node)| (name::fold(&node.name), node, index)).collect();
        sorted.sort_unstable_by(|a, b| name::alphabetical(&a.0, &b.0).then_with(|| a.1.name.cmp(&b.1.name)));
        let mut graph = Self {
            nodes: Vec::with_capacity(sorted.len()),
            by_folded_name: FxHashMap::default(),
            declared: vec![0; sorted.len()],
            edges: Vec::with_capacity(edges.len()),
            outgoing: vec![Vec::new(); sorted.len()],
            incoming: vec![Vec::new(); if directed { sorted.len() } else { 0 }],
            directed,
        };
        for (vertex, (folded, node, index)) in (0..).zip(sorted) {
            graph.nodes.push(node);
            graph.by_folded_name.entry(folded).or_default().push(vertex);
            graph.declared[index] = vertex;
        }
        for edge in edges {
            let (from, to) = (graph.declared[edge.from as usize], graph.declared[edge.to as usize]);
            graph.add(Edge { from, to, cost: edge.cost });
        }
        graph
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

    /// In the order of the file.
    pub fn vertices(&self) -> &[Vertex] {
        &self.declared
    }

    /// In the order of the file; an undirected edge is there once.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn is_directed(&self) -> bool {
        self.directed
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        &self.nodes[vertex as usize].name
    }

    pub fn place(&self, vertex: Vertex) -> Option<Place> {
        self.nodes[vertex as usize].place
    }

    /// The node called `text`. Case and accents are free, unless they tell two nodes apart.
    pub fn state(&self, text: &str) -> Result<Vertex, StateError> {
        match self.by_folded_name.get(&name::fold(text)).map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(several) => {
                let typed = name::tidy(text);
                let exact = several.iter().copied().find(|&vertex| self.name(vertex) == typed);
                exact.ok_or_else(|| {
                    StateError::Ambiguous(several.iter().map(|&vertex| self.name(vertex).to_owned()).collect())
                })
            }
            None => {
                let names: Vec<_> = self.nodes.iter().map(|node| node.name.clone()).collect();
                let nearest = name::closest(text, names.iter().map(String::as_str)).map(str::to_owned);
                Err(StateError::Unknown { nearest, names })
            }
        }
    }

    /// The most decimals that a cost has.
    pub fn decimals(&self) -> u32 {
        self.edges.iter().map(|edge| edge.cost.decimals()).max().unwrap_or(0)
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
        for &(previous, cost) in &(if self.directed { &self.incoming } else { &self.outgoing })[state as usize] {
            visit(previous, cost);
        }
    }

    fn slots(&self) -> Option<usize> {
        Some(self.nodes.len())
    }
}

impl Place {
    /// The distance as the crow flies: in kilometres on the globe, by the haversine formula.
    pub fn distance(self, other: Self) -> f64 {
        const EARTH_RADIUS_KM: f64 = 6371.0;
        match (self, other) {
            (Self::Plane { x, y }, Self::Plane { x: x2, y: y2 }) => ((x2 - x).powi(2) + (y2 - y).powi(2)).sqrt(),
            (Self::Globe { lat, lon }, Self::Globe { lat: lat2, lon: lon2 }) => {
                let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
                let parallels = lat.to_radians().cos() * lat2.to_radians().cos();
                let chord = (haversine(lat2 - lat) + parallels * haversine(lon2 - lon)).sqrt();
                2.0 * EARTH_RADIUS_KM * chord.min(1.0).asin()
            }
            // Unrelated coordinates tell nothing, and zero never overestimates.
            _ => 0.0,
        }
    }
}
