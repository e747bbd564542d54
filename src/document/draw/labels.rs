//! Finding room for labels among nodes, edges and one another.

use crate::document::figure::{Point, point};

/// Two labels that are nearer than half of this would read as one.
const SPACE: Point = point(14.0, 0.0);
/// What counts against a place for a label. Being near another is a lesser fault than covering it,
/// and hiding a node is the worst.
const HIDES_A_NODE: usize = 100;
const COVERS: usize = 20;
const IS_NEAR: usize = 10;
const CUTS_AN_EDGE: usize = 3;
/// For each better place that comes before it: only enough to break a tie.
const COMES_LATER: f64 = 0.01;

/// A rectangle, by its centre.
#[derive(Clone, Copy)]
pub struct LabelBox {
    pub centre: Point,
    pub size: Point,
}

pub struct LabelPlacer {
    /// The nodes, then the labels placed so far.
    pub taken: Vec<LabelBox>,
    /// How many of those are nodes.
    pub nodes: usize,
    pub segments: Vec<(Point, Point)>,
    /// Whether a label had to cover something.
    pub is_cramped: bool,
}

impl LabelBox {
    /// One of `size` that stands `gap` away from `anchor`, in `direction`.
    pub fn beside(anchor: Point, direction: Point, gap: f64, size: Point) -> Self {
        let reach = (direction.x.abs() * size.x + direction.y.abs() * size.y) / 2.0;
        // A corner reaches farther than a side, but never as far as a long label's whole half.
        let offset = point(
            direction.x * gap + (2.0 * direction.x).clamp(-1.0, 1.0) * size.x / 2.0,
            direction.y * gap + (2.0 * direction.y).clamp(-1.0, 1.0) * size.y / 2.0,
        );
        Self {
            centre: anchor
                + if size.x > 2.0 * size.y {
                    offset
                } else {
                    direction * (gap + reach)
                },
            size,
        }
    }

    pub fn spaced(self) -> Self {
        Self {
            size: self.size + SPACE,
            ..self
        }
    }

    fn overlaps(self, other: Self) -> bool {
        let (gap, reach) = (self.centre - other.centre, (self.size + other.size) * 0.5);
        gap.x.abs() < reach.x && gap.y.abs() < reach.y
    }

    fn is_cut_by(self, (from, to): (Point, Point)) -> bool {
        let along = to - from;
        let across = along.unit().normal();
        let reach = (across.x.abs() * self.size.x + across.y.abs() * self.size.y) / 2.0;
        (self.centre - from).dot(across).abs() < reach + 1.5
            && self.overlaps(Self {
                centre: from + along * 0.5,
                size: point(along.x.abs(), along.y.abs()),
            })
    }
}

impl LabelPlacer {
    pub fn hides_a_node(&self, room: LabelBox) -> bool {
        self.taken
            .iter()
            .take(self.nodes)
            .any(|&node| room.overlaps(node))
    }

    /// Takes the candidate that covers least, with its `penalty` added, and returns its centre.
    pub fn settle(
        &mut self,
        candidates: impl Iterator<Item = LabelBox>,
        penalty: impl Fn(Point) -> f64,
    ) -> Point {
        let covered = |room: LabelBox| {
            let overlaps =
                |own: LabelBox| self.taken.iter().filter(move |&&other| own.overlaps(other));
            let cuts = self
                .segments
                .iter()
                .filter(|&&segment| room.is_cut_by(segment));
            HIDES_A_NODE * usize::from(self.hides_a_node(room))
                + COVERS * overlaps(room).count()
                + IS_NEAR * overlaps(room.spaced()).count()
                + CUTS_AN_EDGE * cuts.count()
        };
        let (mut least, mut best) = (f64::INFINITY, None);
        for (rank, room) in candidates.enumerate() {
            // No score is under this, so a later candidate cannot beat one that covers nothing.
            let lateness = COMES_LATER * rank as f64;
            if least <= lateness {
                break;
            }
            let score = covered(room) as f64 + penalty(room.centre) + lateness;
            if score < least {
                (least, best) = (score, Some(room));
            }
        }
        let Some(best) = best else {
            return Point::default();
        };
        self.is_cramped |= covered(best) > 0;
        self.taken.push(best);
        best.centre
    }
}
