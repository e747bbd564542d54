//! Where the nodes of a map and their labels go.

use super::{FONT, GraphDrawing, HALO, NodeLines, segment, steps, width};
use crate::document::Figure;
use crate::document::draw::labels::{LabelBox, LabelPlacer};
use crate::document::draw::{bounds, tag, tag_size};
use crate::document::figure::{Colour, Point, extent, point};
use crate::problem::graph::Edge;
use crate::problem::{Packed, State};

/// A label could be taken for that of another edge, or another node, that is at most so many
/// pixels farther from it than its own.
const RIVAL_EDGE: f64 = 9.0;
const RIVAL_NODE: f64 = 10.0;
/// What counts against a place for each such rival, and for running off the figure.
const AMBIGUOUS: f64 = 2.0;
const CUT_OFF: f64 = 50.0;

impl GraphDrawing {
    /// Says whether every label found free room.
    pub(super) fn arrange(
        &mut self,
        points: &[Point],
        labels: &[String],
        note: &dyn Fn(State) -> NodeLines,
    ) -> bool {
        let edges = self.graph.edges();
        let clearings: Vec<_> = (0..points.len())
            .map(|vertex| clearings(edges, vertex, points))
            .collect();
        let badge = |(&centre, ways): (&Point, &Clearings)| centre + ways.badge * 20.0;
        self.badges = points.iter().zip(&clearings).map(badge).collect();
        let segments: Vec<_> = (0..edges.len())
            .map(|index| segment(edges, index, points, &clearings))
            .collect();
        let mut crowd = self.crowd(points, &segments);
        self.edges.clear();
        for (index, (edge, label)) in edges.iter().zip(labels).enumerate() {
            let ring = (edge.from == edge.to).then(|| clearings[edge.from as usize].ring);
            let beside = place_cost(&mut crowd, &segments, index, ring, label);
            let (from, to) = segments[index];
            self.edges.push((from, to, label.clone(), beside));
        }
        self.nodes.clear();
        for (vertex, &centre) in (0u32..).zip(points) {
            let name =
                (!self.has_names_inside).then(|| (self.graph.name(vertex).to_owned(), Colour::INK));
            let lines: Vec<_> = name.into_iter().chain(note(vertex.unpack())).collect();
            let beside = place_name(&mut crowd, points, centre, &lines);
            self.nodes.push((centre, lines, beside));
        }
        let margin = point(10.0, 10.0);
        self.corners = bounds(crowd.taken.iter().flat_map(|&LabelBox { centre, size }| {
            [centre - size * 0.5 - margin, centre + size * 0.5 + margin]
        }));
        self.taken = crowd.taken;
        !crowd.is_cramped
    }

    /// What stands before any label is placed: the nodes, their badges, the loops and the edges.
    fn crowd(&self, points: &[Point], segments: &[(Point, Point)]) -> LabelPlacer {
        let square = |side: f64| {
            move |&centre: &Point| LabelBox {
                centre,
                size: point(side, side),
            }
        };
        let badges = self.badges.iter().filter(|_| self.has_names_inside);
        let loops = segments.iter().filter(|(from, to)| from == to);
        let rings = badges.chain(loops.map(|(centre, _)| centre));
        let nodes = points.iter().map(square(HALO * 1.8));
        LabelPlacer {
            taken: nodes.chain(rings.map(square(19.0))).collect(),
            nodes: points.len(),
            segments: segments.to_vec(),
            is_cramped: false,
        }
    }

    /// Writes by each edge of a path its label, on a graph too dense for all to have theirs.
    pub fn label_path(&self, figure: &mut Figure, path: &[State], labels: &[String]) {
        let mut crowd = LabelPlacer {
            taken: self.taken.clone(),
            nodes: self.nodes.len(),
            segments: Vec::new(),
            is_cramped: false,
        };
        let mut edges = self.edges_of(&steps(path));
        edges.sort_unstable();
        edges.dedup();
        for index in edges {
            let (from, to, ..) = self.edges[index];
            let size = tag_size(&labels[index]);
            let over = SHARES.map(|share| LabelBox {
                centre: from + (to - from) * share,
                size,
            });
            let beside = along(&crowd, (from, to), (to - from).unit().normal(), 2.0, size);
            let is_cut = |at: Point| {
                let (low, high) = (at - size * 0.5, at + size * 0.5);
                low.max(self.corners.0) != low || high.min(self.corners.1) != high
            };
            let penalty = |at| if is_cut(at) { CUT_OFF } else { 0.0 };
            let centre = crowd.settle(over.into_iter().chain(beside), penalty);
            tag(figure, centre - self.corners.0, &labels[index]);
        }
    }
}

/// Where the label of an edge goes. For a loop, `ring` is its direction from its node.
fn place_cost(
    crowd: &mut LabelPlacer,
    segments: &[(Point, Point)],
    index: usize,
    ring: Option<Point>,
    label: &str,
) -> Point {
    let (from, to) = segments[index];
    if label.is_empty() {
        return from;
    }
    let (across, gap) = match ring {
        Some(ring) => (ring * -1.0, 12.0),
        None => ((to - from).unit().normal(), 4.0),
    };
    let rooms = along(crowd, (from, to), across, gap, extent(label, FONT - 1.0));
    crowd.settle(rooms.into_iter(), |at| {
        let near = at.distance_to(from, to) + RIVAL_EDGE;
        let rivals = segments.iter().enumerate();
        let rivals =
            rivals.filter(|&(other, &(a, b))| other != index && at.distance_to(a, b) < near);
        AMBIGUOUS * rivals.count() as f64
    })
}

/// Where the lines beside the node at `centre` go.
fn place_name(
    crowd: &mut LabelPlacer,
    points: &[Point],
    centre: Point,
    lines: &NodeLines,
) -> Point {
    if lines.is_empty() {
        return centre;
    }
    let size = point(width(lines), lines.len() as f64 * FONT * 1.15);
    let rooms = [HALO, HALO + 7.0].into_iter().flat_map(|gap| {
        SIDES.map(|(x, y)| LabelBox::beside(centre, point(x.into(), y.into()).unit(), gap, size))
    });
    crowd.settle(rooms, |at| {
        let near = (at - centre).length() + RIVAL_NODE;
        let is_rival = |&&other: &&Point| other != centre && (at - other).length() < near;
        AMBIGUOUS * points.iter().filter(is_rival).count() as f64
    })
}

/// How far along its edge a label may stand, the best first.
const SHARES: [f64; 7] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];

/// The places for a label on both sides of an edge: `gap` away,
/// or as much farther as it takes to hide no node.
fn along(
    crowd: &LabelPlacer,
    (from, to): (Point, Point),
    across: Point,
    gap: f64,
    size: Point,
) -> Vec<LabelBox> {
    let at = |gap: f64| -> Vec<LabelBox> {
        let sides = |share: f64| {
            [-1.0, 1.0]
                .map(|side| LabelBox::beside(from + (to - from) * share, across * side, gap, size))
        };
        SHARES.into_iter().flat_map(sides).collect()
    };
    // One step farther is worth it to be well clear of the nodes.
    // More are only worth it to hide none.
    let nearest = |steps: u8, reach: fn(LabelBox) -> LabelBox| {
        (0..steps)
            .map(|step| at(gap + 8.0 * f64::from(step)))
            .find(|rooms| rooms.iter().any(|&room| !crowd.hides_a_node(reach(room))))
    };
    nearest(2, LabelBox::spaced)
        .or_else(|| nearest(8, |room| room))
        .unwrap_or_else(|| at(gap))
}

/// The directions from a node in which its loop and its badge are clear of its edges.
pub(super) struct Clearings {
    pub(super) ring: Point,
    pub(super) badge: Point,
}

pub(super) fn clearings(edges: &[Edge], vertex: usize, points: &[Point]) -> Clearings {
    let ends = edges
        .iter()
        .flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
    let others: Vec<_> = ends
        .filter(|&(here, _)| here as usize == vertex)
        .map(|(_, there)| there as usize)
        .collect();
    let mut busy: Vec<_> = others
        .iter()
        .filter(|&&other| other != vertex)
        .map(|&other| (points[other] - points[vertex]).unit())
        .collect();
    let freest = |busy: &[Point]| {
        // Beyond 60 degrees, any direction is clear.
        let nearness = |way: Point| busy.iter().map(|&other| way.dot(other)).fold(0.5, f64::max);
        let ways = COMPASS.map(|(x, y)| point(x.into(), y.into()).unit());
        ways.into_iter()
            .min_by(|&a, &b| nearness(a).total_cmp(&nearness(b)))
            .unwrap_or_default()
    };
    let ring = freest(&busy);
    busy.extend(others.contains(&vertex).then_some(ring));
    Clearings {
        ring,
        badge: freest(&busy),
    }
}

/// Where a loop or a badge may stand around its node, the best first.
#[rustfmt::skip]
const COMPASS: [(i8, i8); 8] = [
    (-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1),
];

/// Where a name may stand around its node, the best first.
#[rustfmt::skip]
const SIDES: [(i8, i8); 16] = [
    (0, -2), (0, 2), (2, 0), (-2, 0), (2, -2), (-2, -2), (2, 2), (-2, 2),
    (1, -3), (-1, -3), (1, 3), (-1, 3), (3, -1), (-3, -1), (3, 1), (-3, 1),
];
