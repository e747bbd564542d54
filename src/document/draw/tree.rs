//! A search tree. A node is a path, so one state may be there several times.

use super::{NodeStatus, line_offset, widest};
use crate::document::Figure;
use crate::document::figure::{Colour, Focus, Point, point};

pub const MAX_NODES: usize = 300;
const FONT: f64 = 13.0;

pub struct TreeBox {
    /// An earlier node.
    pub parent: Option<usize>,
    /// What is written on the edge from its parent.
    pub action: Option<String>,
    pub lines: Vec<String>,
    /// `Unreached` is a successor that was refused.
    pub status: NodeStatus,
    /// Its state is on an earlier node too.
    pub is_repeat: bool,
    pub is_on_path: bool,
}

pub fn draw(nodes: &[TreeBox]) -> Figure {
    draw_first(nodes, nodes.len())
}

/// The first `count` nodes, each where it is in the whole tree.
pub fn draw_first(nodes: &[TreeBox], count: usize) -> Figure {
    let has_actions = nodes.iter().any(|node| node.action.is_some());
    let tallest = nodes.iter().map(|node| size(node).y).fold(0.0, f64::max);
    let level = tallest + if has_actions { 66.0 } else { 40.0 };
    let mut figure = Figure::default();
    // Each node's centre, and where its next child's subtree starts.
    let mut places: Vec<(Point, f64)> = Vec::new();
    for (node, (width, children)) in nodes.iter().zip(widths(nodes)).take(count) {
        let (left, y) = node.parent.map_or((8.0, tallest / 2.0 + 16.0), |parent| {
            (places[parent].1, places[parent].0.y + level)
        });
        let (centre, half) = (point(left + width / 2.0, y), size(node) * 0.5);
        if let Some(parent) = node.parent {
            places[parent].1 += width;
            let from = places[parent].0 + point(0.0, size(&nodes[parent]).y / 2.0);
            draw_edge(&mut figure, from, centre - point(0.0, half.y), node);
        }
        places.push((centre, centre.x - children / 2.0));
        draw_node(&mut figure, centre, node);
        let reach = half.max(point(width / 2.0 - 7.0, 0.0));
        figure.size = figure.size.max(centre + reach + point(12.0, 12.0));
    }
    figure.focus = focus(&nodes[..places.len()], &places);
    figure
}

fn size(node: &TreeBox) -> Point {
    let width = widest(&node.lines, FONT).max(14.0) + 16.0;
    point(width, node.lines.len() as f64 * FONT * 1.2 + 10.0)
}

/// The width of each node's subtree, and of its children's subtrees together.
fn widths(nodes: &[TreeBox]) -> Vec<(f64, f64)> {
    let mut widths = vec![(0.0, 0.0); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let own = size(node).x.max(widest(&node.action, FONT)) + 14.0;
        widths[index].0 = own.max(widths[index].1);
        if let Some(parent) = node.parent {
            widths[parent].1 += widths[index].0;
        }
    }
    widths
}

fn draw_edge(figure: &mut Figure, from: Point, to: Point, child: &TreeBox) {
    let (stroke, colour) = if child.is_on_path {
        (4.0, Colour::BLUE)
    } else {
        (1.2, Colour::GREY)
    };
    let Some(action) = &child.action else {
        return figure.line(0, from, to, stroke, colour);
    };
    // The edge ends upright, so that each action stands over its own child, clear of the others.
    let bend = to - point(0.0, 32.0);
    figure.line(0, from, bend, stroke, colour);
    figure.line(0, bend, to, stroke, colour);
    super::tag(figure, to - point(0.0, 19.0), action);
}

fn draw_node(figure: &mut Figure, centre: Point, node: &TreeBox) {
    let corner = centre - size(node) * 0.5;
    frame(figure, corner, size(node), node.status, node.is_repeat);
    for (index, line) in node.lines.iter().enumerate() {
        let down = line_offset(index, node.lines.len()) * FONT * 1.2;
        figure.label(centre + point(0.0, down), line, FONT);
    }
    if let NodeStatus::Expanded(rank) = node.status {
        figure.disc(5, corner, 8.5, Colour::BLUE);
        figure.bold(corner, rank, 10.0, Colour::WHITE);
    }
}

/// The node that has just been popped, which ends the path, and its children.
fn focus(nodes: &[TreeBox], places: &[(Point, f64)]) -> Option<Focus> {
    let popped = nodes.iter().rposition(|node| node.is_on_path).unwrap_or(0);
    let family =
        (0..nodes.len()).filter(|&index| index == popped || nodes[index].parent == Some(popped));
    let corners =
        family.flat_map(|index| [-0.6, 0.6].map(|way| places[index].0 + size(&nodes[index]) * way));
    Some(Focus::around(places.get(popped)?.0, corners))
}

fn frame(figure: &mut Figure, corner: Point, size: Point, status: NodeStatus, is_repeat: bool) {
    let (fill, outline) = status.colours();
    let outline = if is_repeat {
        (3.5, Colour::ORANGE)
    } else {
        (1.0, outline)
    };
    figure.framed(1, corner, size, fill, outline);
    if status == NodeStatus::Waiting {
        figure.disc(3, corner + (size - point(7.0, 7.0)), 2.2, Colour::ORANGE);
    }
}

/// A node, for a legend.
pub fn sample(status: NodeStatus, is_repeat: bool) -> Figure {
    let size = point(26.0, 18.0);
    let mut figure = Figure::new(size);
    frame(&mut figure, Point::default(), size, status, is_repeat);
    figure
}
