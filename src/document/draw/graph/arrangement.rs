//! Where the nodes of a map and their labels go.

use super::{FONT, HALO, Lines, Map, segment, steps, width};
use crate::document::Figure;
use crate::document::draw::labels::{Crowd, Room};
use crate::document::draw::{bounds, tag, tag_size};
use crate::document::figure::{Colour, Point, extent, point};
use crate::problem::graph::Edge;
use crate::problem::{Packed, State};

impl Map {
    /// Says whether every label found free room.
    pub(super) fn arrange(
        &mut self,
        points: &[Point],
        labels: &[String],
        note: &dyn Fn(State) -> Lines,
    ) -> bool {
        let edges = self.graph.edges();
        let clearings: Vec<_> = (0..points.len())
            .map(|vertex| clearings(edges, vertex, points))
            .collect();
        self.badges = points
            .iter()
            .zip(&clearings)
            .map(|(&centre, ways)| centre + ways.badge * 20.0)
            .collect();
        let segments: Vec<_> = (0..edges.len())
            .map(|index| segment(edges, index, points, &clearings))
            .collect();
        let taken = points
            .iter()
            .map(|&centre| Room {
                centre,
                size: point(HALO, HALO) * 1.8,
            })
            .collect();
        let mut crowd = Crowd {
            taken,
            nodes: points.len(),
            segments: segments.clone(),
            is_cramped: false,
        };
        let loops = segments
            .iter()
            .filter(|(from, to)| from == to)
            .map(|(centre, _)| centre);
        let badges = if self.has_names_inside {
            &self.badges[..]
        } else {
            &[]
        };
        let rings = badges.iter().chain(loops);
        crowd.taken.extend(rings.map(|&centre| Room {
            centre,
            size: point(19.0, 19.0),
        }));

        self.edges.clear();
        for (index, (edge, &(from, to))) in edges.iter().zip(&segments).enumerate() {
            if labels[index].is_empty() {
                self.edges.push((from, to, String::new(), from));
                continue;
            }
            let outwards = clearings[edge.from as usize].ring * -1.0;
            let cost = &labels[index];
            let across = if edge.from == edge.to {
                outwards
            } else {
                (to - from).unit().normal()
            };
            let gap = if edge.from == edge.to { 12.0 } else { 4.0 };
            let rooms = along(&crowd, (from, to), across, gap, extent(cost, FONT - 1.0));
            // A cost must be plainly nearer to its own edge than to any other.
            let doubt = |at: Point| {
                let rivals = segments.iter().enumerate().filter(|&(other, &(a, b))| {
                    other != index && at.distance_to(a, b) < at.distance_to(from, to) + 9.0
                });
                2.0 * rivals.count() as f64
            };
            let beside = crowd.settle(rooms.into_iter(), doubt);
            self.edges.push((from, to, cost.clone(), beside));
        }
        self.nodes.clear();
        for (vertex, &centre) in (0u32..).zip(points) {
            let name =
                (!self.has_names_inside).then(|| (self.graph.name(vertex).to_owned(), Colour::INK));
            let lines: Vec<_> = name.into_iter().chain(note(vertex.unpack())).collect();
            let size = point(width(&lines), lines.len() as f64 * FONT * 1.15);
            let rooms = [HALO, HALO + 7.0].into_iter().flat_map(|gap| {
                SIDES
                    .map(|(x, y)| Room::beside(centre, point(x.into(), y.into()).unit(), gap, size))
            });
            let doubt = |at: Point| {
                let near = (at - centre).length() + 10.0;
                let is_rival = |&&other: &&Point| other != centre && (at - other).length() < near;
                2.0 * points.iter().filter(is_rival).count() as f64
            };
            let beside = if lines.is_empty() {
                centre
            } else {
                crowd.settle(rooms, doubt)
            };
            self.nodes.push((centre, lines, beside));
        }
        let reach = |room: &Room| {
            [
                room.centre - room.size * 0.5 - point(10.0, 10.0),
                room.centre + room.size * 0.5 + point(10.0, 10.0),
            ]
        };
        self.corners = bounds(crowd.taken.iter().flat_map(reach));
        self.taken = crowd.taken;
        !crowd.is_cramped
    }

    /// Writes by each edge of a path its label, on a graph too dense for all to have theirs.
    pub fn label_path(&self, figure: &mut Figure, path: &[State], labels: &[String]) {
        let mut crowd = Crowd {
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
            let over = SHARES.map(|share| Room {
                centre: from + (to - from) * share,
                size,
            });
            let beside = along(&crowd, (from, to), (to - from).unit().normal(), 2.0, size);
            let is_cut = |at: Point| {
                let (low, high) = (at - size * 0.5, at + size * 0.5);
                low.max(self.corners.0) != low || high.min(self.corners.1) != high
            };
            let doubt = |at| if is_cut(at) { 50.0 } else { 0.0 };
            let centre = crowd.settle(over.into_iter().chain(beside), doubt);
            tag(figure, centre - self.corners.0, &labels[index]);
        }
    }
}

/// How far along its edge a label may stand, the best first.
const SHARES: [f64; 7] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];

/// The places for a label on both sides of an edge: `gap` away,
/// or as much farther as it takes to hide no node.
fn along(
    crowd: &Crowd,
    (from, to): (Point, Point),
    across: Point,
    gap: f64,
    size: Point,
) -> Vec<Room> {
    let at = |gap: f64| -> Vec<Room> {
        let sides = |share: f64| {
            [-1.0, 1.0]
                .map(|side| Room::beside(from + (to - from) * share, across * side, gap, size))
        };
        SHARES.into_iter().flat_map(sides).collect()
    };
    // One step farther is worth it to be well clear of the nodes.
    // More are only worth it to hide none.
    let nearest = |steps: u8, reach: fn(Room) -> Room| {
        (0..steps)
            .map(|step| at(gap + 8.0 * f64::from(step)))
            .find(|rooms| rooms.iter().any(|&room| !crowd.hides_a_node(reach(room))))
    };
    nearest(2, Room::spaced)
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
