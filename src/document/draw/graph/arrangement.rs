//! Where the nodes of a map and their labels go.

use super::{FONT, HALO, Lines, Map, segment};
use crate::document::draw::bounds;
use crate::document::draw::labels::{Crowd, Room};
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
            let (cost, across) = (
                &labels[index],
                if edge.from == edge.to {
                    outwards
                } else {
                    (to - from).unit().normal()
                },
            );
            let places = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74]
                .into_iter()
                .flat_map(|share| {
                    [-1.0, 1.0].map(|side| (from + (to - from) * share, across * side))
                });
            let rooms = places.map(|(at, side)| {
                Room::beside(
                    at,
                    side,
                    if edge.from == edge.to { 12.0 } else { 4.0 },
                    extent(cost, FONT - 1.0),
                )
            });
            // A cost must be plainly nearer to its own edge than to any other.
            let doubt = |at: Point| {
                let rivals = segments.iter().enumerate().filter(|&(other, &(a, b))| {
                    other != index && at.distance_to(a, b) < at.distance_to(from, to) + 9.0
                });
                2.0 * rivals.count() as f64
            };
            self.edges
                .push((from, to, cost.clone(), crowd.settle(rooms, doubt)));
        }
        self.nodes.clear();
        for (vertex, &centre) in (0u32..).zip(points) {
            let name =
                (!self.has_names_inside).then(|| (self.graph.name(vertex).to_owned(), Colour::INK));
            let lines: Vec<_> = name.into_iter().chain(note(vertex.unpack())).collect();
            let size = point(
                lines
                    .iter()
                    .map(|(line, _)| extent(line, FONT).x)
                    .fold(0.0, f64::max),
                lines.len() as f64 * FONT * 1.15,
            );
            let rooms = [HALO, HALO + 7.0].into_iter().flat_map(|gap| {
                SIDES
                    .map(|(x, y)| Room::beside(centre, point(x.into(), y.into()).unit(), gap, size))
            });
            let doubt = |at: Point| {
                2.0 * points
                    .iter()
                    .filter(|&&other| {
                        other != centre && (at - other).length() < (at - centre).length() + 10.0
                    })
                    .count() as f64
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
        !crowd.is_cramped
    }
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
        let ways = [
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
            (0, -1),
            (-1, 0),
            (1, 0),
            (0, 1),
        ]
        .map(|(x, y)| point(x.into(), y.into()).unit());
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

/// Where a name may stand around its node, the best first.
#[rustfmt::skip]
const SIDES: [(i8, i8); 16] = [
    (0, -2), (0, 2), (2, 0), (-2, 0), (2, -2), (-2, -2), (2, 2), (-2, 2),
    (1, -3), (-1, -3), (1, 3), (-1, 3), (3, -1), (-3, -1), (3, 1), (-3, 1),
];
