//! Figures, in the lecture's manner. Their words come from the reports.
//!
//! No meaning rests on colour alone: an expanded state is numbered or dark, the frontier has a
//! double outline or a dot, and the path is thick.

pub mod boards;
pub mod chart;
pub mod code;
pub mod graph;
pub mod grid;
mod hierarchy;
mod labels;
mod placement;
pub mod tree;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::Figure;
use crate::document::figure::{Colour, Point, extent, point};
use crate::engine::trace::Scene;
use crate::problem::State;
use crate::problem::graph::Edge;

/// What a search has done with a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStatus {
    /// No search is shown.
    Bare,
    Unreached,
    Waiting,
    /// With its place in the order, from 1.
    Expanded(usize),
}

/// Where a state can be picked in a figure.
pub struct PickPoint {
    pub state: State,
    pub centre: Point,
    pub radius: f64,
}

/// The state that a scene is about: the one that has just left, or else the last to have.
fn subject(scene: Option<&Scene>) -> Option<State> {
    let scene = scene?;
    let waiting = scene.frontier.first().map(|visit| visit.state);
    scene.popped.or(scene.expanded.last().copied()).or(waiting)
}

/// A scene, ready to be asked about each state.
struct Statuses(Option<(FxHashMap<State, usize>, FxHashSet<State>)>);

impl Statuses {
    fn new(scene: Option<&Scene>) -> Self {
        Self(scene.map(|scene| {
            let ranks = scene.expanded.iter().copied().zip(1..);
            let waiting = scene.frontier.iter().map(|visit| visit.state);
            (ranks.collect(), waiting.collect())
        }))
    }

    fn rank(&self, state: State) -> Option<usize> {
        self.0.as_ref()?.0.get(&state).copied()
    }

    /// An expanded state that waits again counts as waiting.
    fn of(&self, state: State) -> NodeStatus {
        match &self.0 {
            None => NodeStatus::Bare,
            Some((_, frontier)) if frontier.contains(&state) => NodeStatus::Waiting,
            Some(_) => self
                .rank(state)
                .map_or(NodeStatus::Unreached, NodeStatus::Expanded),
        }
    }
}

impl NodeStatus {
    /// The fill, and the outline.
    fn colours(self) -> (Colour, Colour) {
        match self {
            Self::Bare => (Colour::WHITE, Colour::INK),
            Self::Unreached => (Colour::PALE_GREY, Colour::GREY),
            Self::Waiting => (Colour::PALE_ORANGE, Colour::ORANGE),
            Self::Expanded(_) => (Colour::PALE_BLUE, Colour::BLUE),
        }
    }
}

/// Each sample with its meaning, in rows no wider than `width`.
pub fn legend<T: ToString>(entries: impl IntoIterator<Item = (Figure, T)>, width: f64) -> Figure {
    let entry = |(sample, meaning): (Figure, T)| {
        let meaning = meaning.to_string();
        let (room, text) = (sample.size, extent(&meaning, 12.0));
        let mut entry = Figure::new(point(room.x + text.x + 18.0, 32.0));
        entry.insert(sample, point(8.0, 16.0 - room.y / 2.0));
        entry.label(point(room.x + 12.0 + text.x / 2.0, 16.0), meaning, 12.0);
        entry
    };
    Figure::flow(entries.into_iter().map(entry), width.max(320.0))
}

/// The width of the widest of `lines`.
fn widest(lines: impl IntoIterator<Item: AsRef<str>>, font: f64) -> f64 {
    let width = |line| extent(AsRef::as_ref(&line), font).x;
    lines.into_iter().map(width).fold(0.0, f64::max)
}

/// How far below their middle one of so many lines is, in lines.
fn line_offset(index: usize, lines: usize) -> f64 {
    index as f64 - (lines - 1) as f64 / 2.0
}

/// The outline of a board or of a grid.
const BORDER: Point = point(1.0, 1.0);

/// What the cells of a board or of a grid stand on.
fn ground(figure: &mut Figure, corner: Point, size: Point) {
    let (corner, size) = (corner - BORDER, size + BORDER * 2.0);
    figure.framed(0, corner, size, Colour::WHITE, (BORDER.x, Colour::GREY));
}

const TAG_FONT: f64 = 12.0;

fn tag_size(text: &str) -> Point {
    extent(text, TAG_FONT) + point(4.0, 2.0)
}

/// A label that hides the lines under it.
fn tag(figure: &mut Figure, centre: Point, text: &str) {
    let size = tag_size(text);
    figure.rectangle(8, centre - size * 0.5, size, Colour::WHITE);
    figure.label(centre, text, TAG_FONT);
}

/// A sample of a line, for a legend.
pub fn stroke(width: f64, colour: Colour) -> Figure {
    let mut sample = Figure::new(point(24.0, 12.0));
    sample.line(0, point(0.0, 6.0), point(24.0, 6.0), width, colour);
    sample
}

/// The two vertices that an edge joins, the lower first.
fn ends(edge: &Edge) -> (usize, usize) {
    let (from, to) = (edge.from as usize, edge.to as usize);
    (from.min(to), from.max(to))
}

/// The corners of the smallest rectangle that holds `points`.
fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    points
        .into_iter()
        .map(|at| (at, at))
        .reduce(|(low, high), (at, _)| (low.min(at), high.max(at)))
        .unwrap_or_default()
}
