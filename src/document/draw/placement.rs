//! Where the nodes of a graph go. It uses no trigonometry, whose last digits vary between machines.

use super::{bounds, hierarchy};
use crate::base::rng::Random;
use crate::document::figure::{Point, point};
use crate::problem::graph::{Coordinates, Graph, Vertex};

/// The least distance between two nodes, and the usual length of an edge, in pixels.
const SPACING: f64 = 76.0;
const EDGE: f64 = 120.0;
const LARGEST_SIDE: f64 = 900.0;
/// Enough rounds for the nodes to settle: when pushed apart, relaxed, and untangled.
const PUSHING_ROUNDS: usize = 50;
const RELAXING_ROUNDS: usize = 80;
const UNTANGLING_ROUNDS: usize = 150;
/// A graph up to this size is drawn `DRAFTS` times, and the `BEST_DRAFTS` are untangled.
/// That would be too slow for a larger one.
const SMALL_NODES: usize = 30;
const SMALL_EDGES: usize = 70;
const DRAFTS: usize = 24;
const BEST_DRAFTS: usize = 3;
/// In edges' lengths: how far a node may jump in untangling, by turns, and how near it may come to
/// another node and to an edge.
const JUMPS: [f64; 3] = [5.0, 1.5, 0.4];
const NEAREST_NODE: f64 = 0.7;
const NEAREST_EDGE: f64 = 0.42;
/// Beside the stress, the penalty of a crossing, and of being one edge's length too near.
const CROSSING: f64 = 4.0;
const CROWDING: f64 = 40.0;

/// By vertex. With no coordinates, `start` goes to the left, or to the top of a tree.
pub fn place(graph: &Graph, start: Vertex) -> Vec<Point> {
    let count = graph.vertices().len();
    let places: Option<Vec<_>> = (0..count as Vertex)
        .map(|vertex| graph.place(vertex))
        .collect();
    let names = graph.vertices().iter().map(|&vertex| graph.name(vertex));
    let widest = super::widest(names, 14.0);
    if places.is_none()
        && let Some(points) = hierarchy::place(graph, start, SPACING.max(widest + 20.0))
    {
        return points;
    }
    let mut points = places.map_or_else(
        || StressLayout::new(graph).best(start as usize),
        |places| to_scale(&places),
    );
    for _ in 0..PUSHING_ROUNDS {
        for (a, b) in pairs(count) {
            let gap = points[b] - points[a];
            let push = gap.unit() * ((0.8 * SPACING - gap.length()).max(0.0) / 2.0);
            (points[a], points[b]) = (points[a] - push, points[b] + push);
        }
    }
    points
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

fn to_scale(places: &[Coordinates]) -> Vec<Point> {
    // A degree of longitude shrinks by the cosine of the latitude, here by Bhaskara's formula.
    let latitude = |place: &Coordinates| match *place {
        Coordinates::Globe { lat, .. } => lat,
        Coordinates::Plane { .. } => 0.0,
    };
    let latitude = places.iter().map(latitude).sum::<f64>() / places.len() as f64;
    let cosine = (32_400.0 - 4.0 * latitude * latitude) / (32_400.0 + latitude * latitude);
    let flat = |place: &Coordinates| match *place {
        Coordinates::Globe { lat, lon } => point(lon * cosine, -lat),
        Coordinates::Plane { x, y } => point(x, -y),
    };
    let points: Vec<_> = places.iter().map(flat).collect();
    let (low, high) = bounds(points.iter().copied());
    let side = (high.x - low.x).max(high.y - low.y).max(1e-9);
    let nearest = pairs(points.len())
        .map(|(a, b)| (points[a] - points[b]).length())
        .fold(side, f64::min);
    let scale = (SPACING / nearest)
        .max(EDGE * (places.len() as f64).sqrt() / side)
        .min(LARGEST_SIDE / side);
    points.into_iter().map(|at| (at - low) * scale).collect()
}

/// Seeks a drawing whose distances are the graph's, with edges of length 1 that cross no other.
struct StressLayout {
    edges: Vec<(usize, usize)>,
    /// In edges, whichever their direction.
    distances: Vec<Vec<f64>>,
    random: Random,
}

impl StressLayout {
    fn new(graph: &Graph) -> Self {
        let count = graph.vertices().len();
        let ends = graph.edges().iter().map(super::ends);
        let edges: std::collections::BTreeSet<_> = ends.filter(|(a, b)| a != b).collect();
        let mut distances = vec![vec![f64::INFINITY; count]; count];
        edges
            .iter()
            .for_each(|&(a, b)| (distances[a][b], distances[b][a]) = (1.0, 1.0));
        for via in 0..count {
            for (a, b) in pairs(count) {
                let shortest = distances[a][b].min(distances[a][via] + distances[via][b]);
                (distances[a][b], distances[b][a]) = (shortest, shortest);
            }
        }
        // Parts that nothing joins stand just beyond the farthest that are joined.
        let apart = 1.0
            + distances
                .iter()
                .flatten()
                .filter(|distance| distance.is_finite())
                .fold(0.5, |most, &distance| distance.max(most));
        distances
            .iter_mut()
            .flatten()
            .for_each(|distance| *distance = distance.min(apart));
        Self {
            edges: edges.into_iter().collect(),
            distances,
            random: Random::new(1),
        }
    }

    fn best(mut self, start: usize) -> Vec<Point> {
        let count = self.distances.len();
        let is_small = count <= SMALL_NODES && self.edges.len() <= SMALL_EDGES;
        let drafts: Vec<_> = (0..if is_small { DRAFTS } else { 1 })
            .map(|_| self.relaxed())
            .collect();
        let mut drafts: Vec<_> = drafts
            .into_iter()
            .map(|points| (self.total(&points), points))
            .collect();
        drafts.sort_by(|a, b| a.0.total_cmp(&b.0));
        drafts.truncate(BEST_DRAFTS);
        if is_small {
            for (total, points) in &mut drafts {
                self.untangle(points);
                *total = self.total(points);
            }
        }
        let points = drafts
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, points)| points)
            .unwrap_or_default();
        // Turned so that the two farthest nodes are level.
        let longest = pairs(count)
            .map(|(a, b)| points[b] - points[a])
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let axis = longest.unwrap_or_default().unit();
        let middle = points.iter().map(|at| at.dot(axis)).sum::<f64>() / count as f64;
        let axis = if points[start].dot(axis) > middle {
            axis * -1.0
        } else {
            axis
        };
        let length =
            (LARGEST_SIDE / longest.map_or(1.0, Point::length)).clamp(SPACING + 10.0, EDGE);
        points
            .iter()
            .map(|at| point(at.dot(axis), at.dot(axis.normal())) * length)
            .collect()
    }

    fn jitter(&mut self, reach: f64) -> Point {
        point(self.random.unit() - 0.5, self.random.unit() - 0.5) * reach
    }

    /// Stress majorisation, from a random start.
    fn relaxed(&mut self) -> Vec<Point> {
        let count = self.distances.len();
        let mut points: Vec<_> = (0..count).map(|_| self.jitter(4.0)).collect();
        if count < 2 {
            return points;
        }
        for node in (0..count).cycle().take(RELAXING_ROUNDS * count) {
            let (mut sum, mut weights) = (Point::default(), 0.0);
            for (other, &distance) in self.distances[node]
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != node)
            {
                let weight = 1.0 / (distance * distance);
                let wanted = points[other] + (points[node] - points[other]).unit() * distance;
                (sum, weights) = (sum + wanted * weight, weights + weight);
            }
            points[node] = sum * (1.0 / weights);
        }
        points
    }

    /// Moves one node at a time, far or near, whenever that helps.
    fn untangle(&mut self, points: &mut [Point]) {
        // Most moves are undone, and then each node's penalty is what it was.
        let mut known = vec![None; points.len()];
        for round in 0..UNTANGLING_ROUNDS {
            for node in 0..points.len() {
                let before =
                    *known[node].get_or_insert_with(|| self.penalty(points, node, f64::INFINITY));
                let old = points[node];
                points[node] = old + self.jitter(JUMPS[round % JUMPS.len()]);
                if self.penalty(points, node, before) >= before {
                    points[node] = old;
                } else {
                    known.fill(None);
                }
            }
        }
    }

    fn total(&self, points: &[Point]) -> f64 {
        (0..points.len())
            .map(|node| self.penalty(points, node, f64::INFINITY))
            .sum()
    }

    /// What one node adds: wrong distances, crossings, and edges that graze a node.
    /// It stops counting once it has `enough`.
    fn penalty(&self, points: &[Point], node: usize, enough: f64) -> f64 {
        let others = || (0..points.len()).filter(move |&other| other != node);
        let stress = |other: usize| {
            let distance = (points[node] - points[other]).length();
            let wanted = self.distances[node][other];
            (distance - wanted) * (distance - wanted) / (wanted * wanted)
                + crowding(distance, NEAREST_NODE)
        };
        let mut penalty: f64 = others().map(stress).sum();
        for &edge in &self.edges {
            if penalty >= enough {
                break;
            }
            penalty += if edge.0 == node || edge.1 == node {
                let crossed = self
                    .edges
                    .iter()
                    .filter(|&&other| cross(points, edge, other));
                others()
                    .map(|third| grazing(points, edge, third))
                    .sum::<f64>()
                    + CROSSING * crossed.count() as f64
            } else {
                grazing(points, edge, node)
            };
        }
        penalty
    }
}

fn crowding(distance: f64, least: f64) -> f64 {
    CROWDING * (least - distance).max(0.0)
}

/// The penalty of an edge that passes near a third node.
fn grazing(points: &[Point], (a, b): (usize, usize), third: usize) -> f64 {
    if third == a || third == b {
        return 0.0;
    }
    crowding(
        points[third].distance_to(points[a], points[b]),
        NEAREST_EDGE,
    )
}

/// Whether two edges that share no node cross: each has the other's ends on opposite sides.
fn cross(points: &[Point], (a, b): (usize, usize), (c, d): (usize, usize)) -> bool {
    let side = |from: usize, to: usize, third: usize| {
        let across = (points[to] - points[from]).normal();
        across.dot(points[third] - points[from])
    };
    a != c
        && a != d
        && b != c
        && b != d
        && side(a, b, c) * side(a, b, d) < 0.0
        && side(c, d, a) * side(c, d, b) < 0.0
}
