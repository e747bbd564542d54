//! A search tree. A node is a path, so one state may be there several times.

use super::{Status, line_offset, widest};
use crate::document::Figure;
use crate::document::figure::{Colour, Focus, Point, point};

pub const MAX_NODES: usize = 300;
const FONT: f64 = 13.0;

pub struct DrawnNode {
    /// An earlier node.
    pub parent: Option<usize>,
    /// What is written on the edge from its parent.
    pub action: Option<String>,
    pub lines: Vec<String>,
    /// `Unreached` is a successor that was refused.
    pub status: Status,
    /// Its state is on an earlier node too.
    pub is_repeat: bool,
    pub is_on_path: bool,
}

pub fn draw(nodes: &[DrawnNode]) -> Figure {
    draw_first(nodes, nodes.len())
}

/// The first `count` nodes, each where it is in the whole tree.
pub fn draw_first(nodes: &[DrawnNode], count: usize) -> Figure {
    let size = |node: &DrawnNode| {
        let width = widest(&node.lines, FONT).max(14.0) + 16.0;
        point(width, node.lines.len() as f64 * FONT * 1.2 + 10.0)
    };
    let gap = if nodes.iter().any(|node| node.action.is_some()) {
        66.0
    } else {
        40.0
    };
    let tallest = nodes.iter().map(|node| size(node).y).fold(0.0, f64::max);
    let level = tallest + gap;
    let action_width = |node: &DrawnNode| widest(&node.action, FONT);
    // The width of each subtree, and of its children together.
    let mut widths = vec![(0.0, 0.0); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        widths[index].0 = (size(node).x.max(action_width(node)) + 14.0).max(widths[index].1);
        if let Some(parent) = node.parent {
            widths[parent].1 += widths[index].0;
        }
    }
    let mut figure = Figure::default();
    // Each node's centre, and where its next child's subtree starts.
    let mut places: Vec<(Point, f64)> = Vec::new();
    for (node, &(width, children)) in nodes.iter().zip(&widths).take(count) {
        let (left, y) = node.parent.map_or((8.0, tallest / 2.0 + 16.0), |parent| {
            (places[parent].1, places[parent].0.y + level)
        });
        let (centre, half) = (point(left + width / 2.0, y), size(node) * 0.5);
        if let Some(parent) = node.parent {
            places[parent].1 += width;
            let (stroke, colour) = if node.is_on_path {
                (4.0, Colour::BLUE)
            } else {
                (1.2, Colour::GREY)
            };
            let from = places[parent].0 + point(0.0, size(&nodes[parent]).y / 2.0);
            let to = centre - point(0.0, half.y);
            match &node.action {
                // The edge ends upright, so that each action stands over its own child,
                // clear of the others.
                Some(action) => {
                    let bend = to - point(0.0, 32.0);
                    figure.line(0, from, bend, stroke, colour);
                    figure.line(0, bend, to, stroke, colour);
                    super::tag(&mut figure, to - point(0.0, 19.0), action);
                }
                None => figure.line(0, from, to, stroke, colour),
            }
        }
        places.push((centre, centre.x - children / 2.0));
        let corner = centre - half;
        frame(&mut figure, corner, half * 2.0, node.status, node.is_repeat);
        for (index, line) in node.lines.iter().enumerate() {
            let down = line_offset(index, node.lines.len()) * FONT * 1.2;
            figure.label(centre + point(0.0, down), line, FONT);
        }
        if let Status::Expanded(rank) = node.status {
            figure.disc(5, centre - half, 8.5, Colour::BLUE);
            figure.bold(centre - half, rank, 10.0, Colour::WHITE);
        }
        figure.size = figure
            .size
            .max(centre + half.max(point(width / 2.0 - 7.0, 0.0)) + point(12.0, 12.0));
    }
    // The node that has just left ends the path.
    let popped = nodes
        .iter()
        .take(count)
        .rposition(|node| node.is_on_path)
        .unwrap_or(0);
    let family =
        (0..places.len()).filter(|&index| index == popped || nodes[index].parent == Some(popped));
    let corners =
        family.flat_map(|index| [-0.6, 0.6].map(|way| places[index].0 + size(&nodes[index]) * way));
    figure.focus = places
        .get(popped)
        .map(|&(centre, _)| Focus::around(centre, corners));
    figure
}

fn frame(figure: &mut Figure, corner: Point, size: Point, status: Status, is_repeat: bool) {
    let (fill, outline) = status.colours();
    let outline = if is_repeat {
        (3.5, Colour::ORANGE)
    } else {
        (1.0, outline)
    };
    figure.framed(1, corner, size, fill, outline);
    if status == Status::Waiting {
        figure.disc(3, corner + (size - point(7.0, 7.0)), 2.2, Colour::ORANGE);
    }
}

/// A node, for a legend.
pub fn sample(status: Status, is_repeat: bool) -> Figure {
    let size = point(26.0, 18.0);
    let mut figure = Figure::new(size);
    frame(&mut figure, Point::default(), size, status, is_repeat);
    figure
}
