//! A small graph with a start, a goal and estimates, as plain data that is easy to change.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::base::cost::Cost;
use crate::engine::Limits;
use crate::problem::graph::{Edge, Graph, NamedVertex, Traffic, Vertex};
use crate::problem::{Heuristic, Packed, Problem, World};
use crate::study::distances::Distances;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestMap {
    /// In alphabetical order, so that a vertex is also the engine's state.
    pub names: Vec<String>,
    /// No two join the same pair, since a dict could not hold both.
    pub edges: Vec<Edge>,
    pub traffic: Traffic,
    pub start: Vertex,
    pub goal: Vertex,
    pub h: Vec<Cost>,
}

impl TestMap {
    /// None unless `problem` is a graph with one goal.
    pub fn of(problem: &Problem) -> Option<Self> {
        let (World::Graph(graph), &[goal]) = (&*problem.space, problem.goals()) else {
            return None;
        };
        let (edges, is_directed) = graph.edges_in_order();
        let vertices = || 0..graph.vertices().len() as Vertex;
        let mut map = Self {
            names: vertices().map(|own| graph.name(own).to_owned()).collect(),
            edges: Vec::new(),
            traffic: if is_directed {
                Traffic::OneWay
            } else {
                Traffic::TwoWay
            },
            start: Packed::pack(problem.start),
            goal: Packed::pack(goal),
            h: vertices().map(|own| problem.h(own.unpack())).collect(),
        };
        edges.into_iter().for_each(|edge| map.join(edge));
        Some(map)
    }

    pub fn problem(&self) -> Problem {
        Problem::new(
            Arc::new(World::Graph(Arc::new(self.graph()))),
            self.start.unpack(),
            vec![self.goal.unpack()],
            Heuristic::Table(self.h.as_slice().into()),
        )
    }

    pub fn graph(&self) -> Graph {
        let named = |name: &String| NamedVertex {
            name: name.clone(),
            place: None,
        };
        Graph::new(
            self.names.iter().map(named).collect(),
            &self.edges,
            self.traffic,
        )
    }

    /// The problem as every program gets it.
    pub fn json(&self) -> Value {
        let named = |(vertex, cost)| (self.name(vertex).to_owned(), number(cost));
        let edges = |vertex| {
            (
                self.name(vertex).to_owned(),
                Value::from_iter(self.successors(vertex).map(named)),
            )
        };
        json!({
            "graph": Value::from_iter(self.vertices().map(edges)),
            "start": self.name(self.start),
            "goal": self.name(self.goal),
            "h": Value::from_iter(self.vertices().zip(self.h.iter().copied()).map(named)),
        })
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.names.len() as Vertex
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex as usize]
    }

    pub fn vertex(&self, name: &str) -> Option<Vertex> {
        self.vertices().find(|&vertex| self.name(vertex) == name)
    }

    /// In the order of the edges.
    pub fn successors(&self, from: Vertex) -> impl Iterator<Item = (Vertex, Cost)> {
        let end = move |edge: &Edge| Some((self.leads(edge, from)?, edge.cost));
        self.edges.iter().filter_map(end)
    }

    /// Where `edge` leads from a vertex, if it can be taken there.
    fn leads(&self, edge: &Edge, from: Vertex) -> Option<Vertex> {
        let goes_back = self.traffic == Traffic::TwoWay && edge.to == from;
        (edge.from == from)
            .then_some(edge.to)
            .or(goes_back.then_some(edge.from))
    }

    pub fn cost(&self, from: Vertex, to: Vertex) -> Option<Cost> {
        Some(self.successors(from).find(|&(next, _)| next == to)?.1)
    }

    /// Adds an edge. Of two between the same ends, the cheaper stays.
    pub fn join(&mut self, new: Edge) {
        let is_same = |edge: &Edge| self.leads(edge, new.from) == Some(new.to);
        match self.edges.iter().position(is_same) {
            Some(old) => self.edges[old].cost = self.edges[old].cost.min(new.cost),
            None => self.edges.push(new),
        }
    }

    /// The least cost from each vertex to the goal, which is infinite where there is no path.
    pub fn h_star(&self) -> Vec<Cost> {
        let problem = self.problem();
        let distances = Distances::to(&problem.space, problem.goals(), Limits::default()).ok();
        let of = |vertex: Vertex| Some(distances.as_ref()?.of(vertex.unpack()));
        self.vertices()
            .map(|vertex| of(vertex).unwrap_or_default())
            .collect()
    }

    /// Whether some path from the start comes back to one of its own states.
    pub fn has_cycle(&self) -> bool {
        // Only a cycle lets a walk take as many steps as there are vertices.
        let mut ends = vec![self.start];
        for _ in self.vertices() {
            let next = ends.iter().flat_map(|&end| self.successors(end));
            ends = next.map(|(to, _)| to).collect();
            ends.sort_unstable();
            ends.dedup();
        }
        !ends.is_empty()
    }

    /// Smaller is easier to follow by hand.
    pub fn size(&self) -> impl Ord + use<> {
        let sum = |costs: &mut dyn Iterator<Item = Cost>| -> u128 {
            costs.map(|cost| u128::from(cost.billionths())).sum()
        };
        (
            self.names.len(),
            self.edges.len(),
            sum(&mut self.edges.iter().map(|edge| edge.cost)),
            sum(&mut self.h.iter().copied()),
            (self.names.concat().len(), self.names.clone()),
        )
    }
}

/// A, B, C and so on. There are only 26.
pub fn letters(count: usize) -> Vec<String> {
    ('A'..='Z').take(count).map(String::from).collect()
}

/// A whole cost stays an integer. JSON has no infinity, so an infinite h is only very large.
fn number(cost: Cost) -> Value {
    match cost.to_f64().min(1e15) {
        whole if whole.fract() == 0.0 => (whole as u64).into(),
        other => other.into(),
    }
}
