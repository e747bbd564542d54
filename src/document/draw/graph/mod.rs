//! A graph, with its costs and h, and where a search stands in it.

mod arrangement;

use std::sync::Arc;

use self::arrangement::Clearings;
use super::labels::LabelBox;
use super::{NodeStatus, PickPoint, Statuses, bounds, ends, line_offset, placement};
use crate::document::Figure;
use crate::document::figure::{Colour, Focus, PRINTED, Point, SMALLEST_PRINT, extent, point};
use crate::engine::trace::Scene;
use crate::problem::graph::{Edge, Graph};
use crate::problem::{Described, Packed, State};

pub const MAX_NODES: usize = 200;
pub const MAX_EDGES: usize = 1000;

const RADIUS: f64 = 15.0;
/// How far from its centre a node can be tapped.
const FINGER: f64 = 25.0;
/// A node with its ring.
const HALO: f64 = RADIUS + 6.0;
const FONT: f64 = 14.0;
/// The largest map whose smallest labels are easy to read in print, with room for a legend.
const PAGE: Point = point(
    PRINTED.x * SMALL_FONT / SMALLEST_PRINT,
    PRINTED.y * SMALL_FONT / SMALLEST_PRINT - 70.0,
);
/// The heights to try, from the highest node to the lowest.
const LOW_MAPS: [f64; 3] = [460.0, 520.0, 580.0];
const SMALL_FONT: f64 = 12.0;
const SCALES: [f64; 5] = [1.0, 1.15, 1.3, 1.5, 1.75];
pub const PATH_WIDTH: f64 = 5.0;
/// The colour of an h, and what its frame adds to its width.
pub const ESTIMATE: Colour = Colour::ORANGE;
const FRAME: f64 = 8.0;
/// Placing the labels of a larger map is slow, so it is done at one scale only.
const MOST_NODES_TO_FIT: usize = 60;
/// What is left around the nodes for their labels, when a map is fitted to a page.
const PAGE_MARGINS: [f64; 3] = [90.0, 130.0, 180.0];
/// A map's height is never scaled by less than this share of what its width is.
const FLATTEST: f64 = 0.6;

pub type NodeLines = Vec<(String, Colour)>;

/// A graph that is laid out once, and drawn for as many turns as needed.
pub struct GraphDrawing {
    graph: Arc<Graph>,
    /// By vertex: its centre, the lines written beside it, and their centre.
    nodes: Vec<(Point, NodeLines, Point)>,
    /// In the order of the graph's: both ends, the label, and its centre.
    edges: Vec<(Point, Point, String, Point)>,
    /// Short names go inside the nodes, and the order of expansion on a badge.
    has_names_inside: bool,
    badges: Vec<Point>,
    /// The nodes, then all that is written around them.
    taken: Vec<LabelBox>,
    corners: (Point, Point),
}

impl GraphDrawing {
    /// `labels` go with the graph's edges.
    /// `note` is what to write under a state's name: its h, or that it is the start.
    pub fn new(
        graph: &Arc<Graph>,
        start: State,
        labels: &[String],
        note: &dyn Fn(State) -> NodeLines,
    ) -> Self {
        let points = placement::place(graph, Packed::pack(start));
        let has_names_inside = graph
            .vertices()
            .iter()
            .all(|&vertex| graph.name(vertex).chars().count() <= 2);
        let mut map = Self {
            graph: Arc::clone(graph),
            nodes: Vec::new(),
            edges: Vec::new(),
            has_names_inside,
            badges: Vec::new(),
            taken: Vec::new(),
            corners: Default::default(),
        };
        if points.len() > MOST_NODES_TO_FIT {
            map.arrange(&points, labels, note);
            return map;
        }
        let (low, high) = bounds(points.iter().copied());
        try_scales(high - low, |scale, limit| {
            let scaled = |at: &Point| point(at.x * scale.x, at.y * scale.y);
            let is_free = map.arrange(&Vec::from_iter(points.iter().map(scaled)), labels, note);
            let size = map.corners.1 - map.corners.0;
            is_free && size.x <= limit.x && size.y <= limit.y
        });
        map
    }

    /// With no scene, the bare problem.
    pub fn draw(&self, scene: Option<&Scene>) -> Figure {
        self.draw_steps(scene, &steps(scene.map_or(&[], |scene| &scene.path)))
    }

    /// The edges that make `steps` are thick.
    pub fn draw_steps(&self, scene: Option<&Scene>, steps: &[[State; 2]]) -> Figure {
        let (mut figure, statuses) = (Figure::default(), Statuses::new(scene));
        let on_path = self.edges_of(steps);
        for index in 0..self.edges.len() {
            self.draw_edge(&mut figure, index, on_path.contains(&index));
        }
        for (vertex, &(centre, ref lines, beside)) in (0u32..).zip(&self.nodes) {
            if scene.is_some_and(|scene| scene.popped == Some(vertex.unpack())) {
                ring(&mut figure, centre, RADIUS);
            }
            self.draw_node(&mut figure, vertex, &statuses);
            write_lines(&mut figure, beside, lines);
        }
        figure.focus = scene.and_then(|scene| self.focus(scene));
        let mut framed = Figure::default();
        framed.insert(figure, self.corners.0 * -1.0);
        Figure {
            size: self.corners.1 - self.corners.0,
            ..framed
        }
    }

    fn draw_edge(&self, figure: &mut Figure, index: usize, is_on_path: bool) {
        let edge = self.graph.edges()[index];
        let (from, to, ref cost, beside) = self.edges[index];
        let (layer, width, colour) = if is_on_path {
            (1, PATH_WIDTH, Colour::BLUE)
        } else {
            (0, 1.5, Colour::GREY)
        };
        if edge.from == edge.to {
            figure.disc(0, from, 10.5, Colour::GREY);
            figure.disc(1, from, 9.0, Colour::WHITE);
        } else if self.graph.is_directed() {
            let along = (to - from).unit();
            let tip = to - along * (RADIUS + 5.0);
            figure.line(layer, from, tip, width, colour);
            for side in [-5.0, 5.0] {
                let barb = tip - along * 11.0 + along.normal() * side;
                figure.line(layer, tip, barb, 1.0 + width / 2.0, colour);
            }
        } else {
            figure.line(layer, from, to, width, colour);
        }
        if !cost.is_empty() {
            figure.label(beside, cost, FONT - 1.0);
        }
    }

    /// A node, with its rank in the order of expansion, and its name if that goes inside.
    fn draw_node(&self, figure: &mut Figure, vertex: u32, statuses: &Statuses) {
        let (state, centre) = (vertex.unpack(), self.nodes[vertex as usize].0);
        node(figure, centre, RADIUS, statuses.of(state));
        if self.has_names_inside {
            figure.bold(centre, self.graph.name(vertex), FONT, Colour::INK);
        }
        match statuses.rank(state) {
            Some(rank) if self.has_names_inside => {
                let badge = self.badges[vertex as usize];
                figure.disc(9, badge, 9.0, Colour::BLUE);
                figure.bold(badge, rank, SMALL_FONT, Colour::WHITE);
            }
            Some(rank) => figure.bold(centre, rank, FONT, Colour::INK),
            None => {}
        }
    }

    /// The node that has left and its successors, with their labels.
    /// Between two turns, the nodes that wait.
    fn focus(&self, scene: &Scene) -> Option<Focus> {
        let subject: u32 = Packed::pack(super::subject(Some(scene))?);
        let successor = |edge: &Edge| match (edge.from == subject, edge.to == subject) {
            (true, _) => Some(edge.to),
            (_, true) if !self.graph.is_directed() => Some(edge.from),
            _ => None,
        };
        let others: Vec<u32> = match scene.popped {
            Some(_) => self.graph.edges().iter().filter_map(successor).collect(),
            None => scene
                .frontier
                .iter()
                .map(|visit| Packed::pack(visit.state))
                .collect(),
        };
        let corners = |(centre, lines, beside): &(Point, NodeLines, Point)| {
            let halo = point(HALO, HALO);
            let half = point(width(lines) + FRAME, lines.len() as f64 * FONT * 1.2) * 0.5;
            [
                *centre - halo,
                *centre + halo,
                *beside - half,
                *beside + half,
            ]
        };
        let nodes = others
            .into_iter()
            .chain([subject])
            .filter_map(|vertex| self.nodes.get(vertex as usize));
        Some(Focus::around(
            self.nodes.get(subject as usize)?.0,
            nodes.flat_map(corners),
        ))
    }

    pub fn spots(&self) -> Vec<PickPoint> {
        let spot = |(vertex, &(centre, ..)): (u32, &(Point, NodeLines, Point))| PickPoint {
            state: vertex.unpack(),
            centre: centre - self.corners.0,
            radius: FINGER,
        };
        (0..).zip(&self.nodes).map(spot).collect()
    }

    /// For each step, the cheapest edge that makes it.
    fn edges_of(&self, steps: &[[State; 2]]) -> Vec<usize> {
        let cheapest = |&step: &[State; 2]| {
            let joins = |edge: &Edge| {
                [edge.from.unpack(), edge.to.unpack()] == step
                    || (!self.graph.is_directed() && [edge.to.unpack(), edge.from.unpack()] == step)
            };
            self.graph
                .edges()
                .iter()
                .enumerate()
                .filter(|(_, edge)| joins(edge))
                .min_by_key(|(_, edge)| edge.cost)
                .map(|(index, _)| index)
        };
        steps.iter().filter_map(cheapest).collect()
    }
}

/// Tries scales for nodes that span `size`, until the map `fits` with its labels within a limit.
/// The last scale that is tried is the one to keep.
fn try_scales(size: Point, mut fits: impl FnMut(Point, Point) -> bool) {
    // Labels keep their size, so a larger drawing has more room for them. It is squeezed into a
    // page if they allow, as it would otherwise be printed smaller.
    let mut tries = Vec::new();
    for scale in SCALES {
        for room in PAGE_MARGINS.map(|margin| PAGE - point(margin, margin)) {
            let squeezed = point(scale.min(room.x / size.x), scale.min(room.y / size.y));
            tries.push((squeezed, PAGE));
        }
    }
    tries.extend(SCALES.map(|scale| (point(scale, scale), point(f64::MAX, f64::MAX))));
    tries.dedup();
    let Some((scale, limit)) = tries.into_iter().find(|&(scale, limit)| fits(scale, limit)) else {
        return;
    };
    // A tall map is lowered if its labels allow, to share a page with its table or fill a slide.
    let mut lower = LOW_MAPS
        .into_iter()
        .map(|height| point(scale.x, height / size.y))
        .filter(|lower| lower.y < scale.y && lower.y > FLATTEST * scale.x)
        .peekable();
    if lower.peek().is_some() {
        lower.chain([scale]).any(|scale| fits(scale, limit));
    }
}

fn width(lines: &NodeLines) -> f64 {
    super::widest(lines.iter().map(|(line, _)| line), FONT)
}

fn write_lines(figure: &mut Figure, centre: Point, lines: &NodeLines) {
    for (index, (line, colour)) in lines.iter().enumerate() {
        let at = centre + point(0.0, line_offset(index, lines.len()) * FONT * 1.15);
        // Its frame tells an h from a cost in black and white.
        if *colour == ESTIMATE {
            let size = extent(line, FONT) + point(FRAME, -1.0);
            figure.framed(1, at - size * 0.5, size, Colour::WHITE, (0.8, ESTIMATE));
        }
        figure.coloured(at, line, FONT, *colour);
    }
}

fn steps(path: &[State]) -> Vec<[State; 2]> {
    path.windows(2)
        .take(10 * MAX_NODES)
        .map(|step| [step[0], step[1]])
        .collect()
}

/// The edges between the same two nodes run side by side. A loop is a ring beside its node.
fn segment(
    edges: &[Edge],
    index: usize,
    points: &[Point],
    clearings: &[Clearings],
) -> (Point, Point) {
    let (edge, (low, high)) = (edges[index], ends(&edges[index]));
    let is_twin = |other: &&Edge| ends(other) == (low, high);
    let [after, all] = [&edges[index..], edges].map(|edges| edges.iter().filter(is_twin).count());
    let shift = if low == high {
        clearings[low].ring * 24.0
    } else {
        (points[high] - points[low]).unit().normal()
            * ((after as f64 - (all + 1) as f64 / 2.0) * 24.0 / all as f64)
    };
    (
        points[edge.from as usize] + shift,
        points[edge.to as usize] + shift,
    )
}

/// Around the node that has just left the frontier.
fn ring(figure: &mut Figure, centre: Point, radius: f64) {
    figure.disc(2, centre, radius + 6.0, Colour::ORANGE);
    figure.disc(3, centre, radius + 2.0, Colour::WHITE);
}

fn node(figure: &mut Figure, centre: Point, radius: f64, status: NodeStatus) {
    let (fill, outline) = status.colours();
    figure.disc(4, centre, radius, outline);
    figure.disc(5, centre, radius - 1.3, fill);
    if status == NodeStatus::Waiting {
        figure.disc(6, centre, radius - 3.0, outline);
        figure.disc(7, centre, radius - 4.0, fill);
    }
}

/// A node, for a legend.
pub fn sample(status: NodeStatus) -> Figure {
    let (mut figure, centre) = (Figure::new(point(26.0, 26.0)), point(13.0, 13.0));
    node(&mut figure, centre, 10.0, status);
    if let NodeStatus::Expanded(rank) = status {
        figure.bold(centre, rank, SMALL_FONT, Colour::INK);
    }
    figure
}

pub fn popped_sample() -> Figure {
    let (mut figure, centre) = (Figure::new(point(26.0, 26.0)), point(13.0, 13.0));
    ring(&mut figure, centre, 7.0);
    node(&mut figure, centre, 7.0, NodeStatus::Expanded(1));
    figure
}
