//! A graph that is a tree, placed as textbooks draw it: the root on top, and a row for each depth.

use crate::document::figure::{Point, point};
use crate::problem::Described;
use crate::problem::graph::{Graph, Vertex};

const LEVEL: f64 = 92.0;

/// By vertex, with `spacing` between two leaves. None if `graph` is not a tree.
pub fn place(graph: &Graph, start: Vertex, spacing: f64) -> Option<Vec<Point>> {
    let (count, edges) = (graph.vertices().len(), graph.edges());
    if edges.len() + 1 != count {
        return None;
    }
    let mut sources =
        (0..count as Vertex).filter(|&vertex| edges.iter().all(|edge| edge.to != vertex));
    let root = match (sources.next(), sources.next()) {
        (Some(only), None) if graph.is_directed() => only,
        _ => start,
    };
    let mut walk = TreePlacer {
        graph,
        points: vec![None; count],
        next_leaf: 0.0,
        spacing,
    };
    walk.place(root, 0.0);
    // With one edge fewer than nodes, it is a tree if all of them were reached.
    walk.points.into_iter().collect()
}

struct TreePlacer<'a> {
    graph: &'a Graph,
    points: Vec<Option<Point>>,
    next_leaf: f64,
    spacing: f64,
}

impl TreePlacer<'_> {
    /// Children go from left to right in the order of the file, and their parent midway.
    /// Returns its x.
    fn place(&mut self, vertex: Vertex, y: f64) -> f64 {
        self.points[vertex as usize] = Some(Point::default());
        let mut children = Vec::new();
        for edge in self
            .graph
            .edges()
            .iter()
            .filter(|edge| edge.from == vertex || edge.to == vertex)
        {
            let other = if edge.from == vertex {
                edge.to
            } else {
                edge.from
            };
            if self.points[other as usize].is_none() {
                children.push(self.place(other, y + LEVEL));
            }
        }
        let x = match (children.first(), children.last()) {
            (Some(first), Some(last)) => (first + last) / 2.0,
            _ => {
                self.next_leaf += self.spacing;
                self.next_leaf
            }
        };
        self.points[vertex as usize] = Some(point(x, y));
        x
    }
}
