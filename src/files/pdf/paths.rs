//! Sorting what is stroked and filled into rules, slashes and shapes.

use std::ops::Range;

use hayro_interpret::kurbo::{BezPath, Line, ParamCurve, PathEl, PathSeg, Point, Rect, Shape as _};

use super::HAIR;

/// A filled box that is thinner than this is a rule.
pub const THICKEST_RULE: f64 = 3.2;
/// A line is horizontal or vertical if it strays by at most this, plus this share of its length.
const STRAY: f64 = 0.05;
const SLOPE: f64 = 0.01;
/// Rules that are this near are level, and those with a gap this short between them are one.
const SAME_LEVEL: f64 = 0.8;
const DASH_GAP: f64 = 2.6;
/// The cosine of the widest angle between two pieces of one slash, some 6 degrees.
const PARALLEL: f64 = 0.995;
/// A slash is over this many times as long as it is thick.
const SLENDER: f64 = 5.0;
/// A path whose ends are nearer than this is closed.
const CLOSED: f64 = 0.5;
/// A path of straight lines that are all longer than this is read line by line.
const LONG_LINE: f64 = 20.0;
/// A stroke of more segments may be handwriting, and an outline of so many may be a letter's.
const SEGMENTS_OF_SCRAWL: usize = 16;
const SEGMENTS_OF_LETTER: usize = 8;
const TALLEST_LETTER: f64 = 60.0;
/// The width and the height past which a filled box is no node of a drawing.
const LARGEST_NODE: (f64, f64) = (130.0, 60.0);
/// The least share of a box's outline that is horizontal or vertical.
const BOXY: f64 = 0.8;
/// The least share of its box that a convex shape fills. A disc fills 0.79.
const FULL: f64 = 0.7;
/// A box around a word has such a height, and lids that start and end within `SAME_ENDS` of each
/// other. A table's rule goes on past it by `OVERHANG`.
const WORD_BOX: Range<f64> = 6.0..30.0;
const SAME_ENDS: f64 = 0.1;
const OVERHANG: f64 = 4.0;
/// The distance between the points that stand for an outline.
const POINT_STEP: f64 = 8.0;
/// Bounds on the work: the points of a segment, the rules near a box, and the boxes of a page.
const MOST_POINTS: f64 = 64.0;
const MOST_NEAR_RULES: usize = 64;
const MOST_BOXES: usize = 200;

/// A horizontal or a vertical line.
#[derive(Clone, Copy, Debug)]
pub struct RuledLine {
    /// Its y if it is horizontal, else its x.
    pub at: f64,
    pub from: f64,
    pub to: f64,
}

impl RuledLine {
    pub fn length(&self) -> f64 {
        self.to - self.from
    }

    /// Where it lies, if it is horizontal.
    pub fn across(&self) -> Line {
        Line::new((self.from, self.at), (self.to, self.at))
    }

    /// Where it lies, if it is vertical.
    pub fn down(&self) -> Line {
        Line::new((self.at, self.from), (self.at, self.to))
    }

    pub fn reaches(&self, place: f64, slack: f64) -> bool {
        self.from - slack <= place && place <= self.to + slack
    }
}

pub struct PathShape {
    pub kind: PathKind,
    pub area: Rect,
    /// Points along its outline.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    /// An open line, such as an edge.
    Link,
    /// A circle, an arrowhead.
    Closed,
    /// As intricate as a letter or as handwriting.
    Scrawl,
    /// A small filled box: a node, or a shaded cell.
    Box,
}

#[derive(Default)]
pub struct Paths {
    pub horizontal: Vec<RuledLine>,
    pub vertical: Vec<RuledLine>,
    /// Slanted straight lines, from left to right.
    pub slashes: Vec<Line>,
    pub shapes: Vec<PathShape>,
}

impl Paths {
    pub fn stroke(&mut self, path: &BezPath) {
        for piece in pieces(path) {
            let segments: Vec<_> = piece.segments().collect();
            match segments[..] {
                [] => {}
                [PathSeg::Line(line)] => self.line(line),
                _ if is_boxy(&piece) => self.sides(&piece),
                _ if segments.iter().all(is_long_line) => {
                    for line in segments.iter().filter_map(PathSeg::as_line) {
                        self.line(line);
                    }
                }
                _ if segments.len() > SEGMENTS_OF_SCRAWL && !is_convex(&piece) => {
                    self.shape(PathKind::Scrawl, &piece)
                }
                [first, .., last] if first.start().distance(last.end()) < CLOSED => {
                    self.shape(PathKind::Closed, &piece)
                }
                _ => self.shape(PathKind::Link, &piece),
            }
        }
    }

    /// Gives back the areas that are now a background for text.
    pub fn fill(&mut self, path: &BezPath) -> Vec<Rect> {
        let pieces = pieces(path);
        if let [outer, inner] = &pieces[..]
            && is_frame(outer, inner)
        {
            self.sides(outer);
            return Vec::new();
        }
        let is_lettering = pieces.iter().any(is_letter);
        let mut backgrounds = Vec::new();
        for piece in &pieces {
            let area = piece.bounding_box();
            if is_letter(piece) {
                self.shape(PathKind::Scrawl, piece);
            } else if is_lettering {
                self.shape(PathKind::Closed, piece);
            } else if area.size().min_side() <= THICKEST_RULE {
                self.bar(area);
            } else if is_boxy(piece) {
                backgrounds.push(area);
                if area.width() < LARGEST_NODE.0 && area.height() < LARGEST_NODE.1 {
                    self.shape(PathKind::Box, piece);
                }
            } else if let Some(line) = as_slash(piece, THICKEST_RULE) {
                self.slash(line);
            } else {
                backgrounds.push(area);
                self.shape(PathKind::Closed, piece);
            }
        }
        backgrounds
    }

    /// A thin box. A square one is the corner of two rules, or a dot in a dotted one.
    pub fn bar(&mut self, area: Rect) {
        let middle = area.center();
        if area.width() >= area.height() {
            self.horizontal.push(RuledLine {
                at: middle.y,
                from: area.x0,
                to: area.x1,
            });
        }
        if area.height() >= area.width() {
            self.vertical.push(RuledLine {
                at: middle.x,
                from: area.y0,
                to: area.y1,
            });
        }
    }

    fn line(&mut self, line: Line) {
        if is_square(line) {
            self.bar(line.bounding_box())
        } else {
            self.slash(line)
        }
    }

    pub fn slash(&mut self, line: Line) {
        self.slashes.push(if line.p0.x <= line.p1.x {
            line
        } else {
            line.reversed()
        });
    }

    fn sides(&mut self, piece: &BezPath) {
        for line in square_sides(piece) {
            self.bar(line.bounding_box());
        }
    }

    fn shape(&mut self, kind: PathKind, piece: &BezPath) {
        self.shapes.push(PathShape {
            kind,
            area: piece.bounding_box(),
            points: piece.segments().flat_map(points).collect(),
        });
    }

    /// A box around a word may touch the rules above and below it,
    /// and its sides would pass for those of a cell.
    fn drop_sides_of_boxes(&mut self) {
        let mut sorted = self.horizontal.clone();
        sorted.sort_by(|a, b| a.at.total_cmp(&b.at));
        let is_along_longer = |lid: &RuledLine| {
            let first = sorted.partition_point(|rule| rule.at < lid.at - THICKEST_RULE);
            let mut near = sorted[first..]
                .iter()
                .take(MOST_NEAR_RULES)
                .take_while(|rule| rule.at < lid.at + THICKEST_RULE);
            near.any(|rule| rule.from < lid.from - OVERHANG && rule.to > lid.to + OVERHANG)
        };
        let is_box = |pair: &&[RuledLine]| {
            let is_level = (pair[0].from - pair[1].from).abs() < SAME_ENDS
                && (pair[0].to - pair[1].to).abs() < SAME_ENDS;
            is_level
                && WORD_BOX.contains(&(pair[0].at - pair[1].at).abs())
                && pair.iter().all(is_along_longer)
        };
        let boxes: Vec<_> = self
            .horizontal
            .windows(2)
            .filter(is_box)
            .take(MOST_BOXES)
            .collect();
        for pair in boxes {
            let area = Rect::new(pair[0].from, pair[0].at, pair[0].to, pair[1].at)
                .abs()
                .inflate(HAIR, HAIR);
            self.vertical
                .retain(|rule| !area.contains_rect(rule.down().bounding_box()));
        }
    }

    /// Rules come cell by cell or dash by dash, and LaTeX draws a slash as several short ones.
    pub fn join_pieces(&mut self) {
        self.drop_sides_of_boxes();
        self.horizontal = joined(std::mem::take(&mut self.horizontal));
        self.vertical = joined(std::mem::take(&mut self.vertical));
        self.slashes.dedup_by(|next, line| {
            let is_parallel = (line.p1 - line.p0)
                .normalize()
                .dot((next.p1 - next.p0).normalize())
                > PARALLEL;
            let touches = line.bounding_box().inflate(HAIR, HAIR).contains(next.p0);
            if is_parallel && touches {
                line.p1 = next.p1;
            }
            is_parallel && touches
        });
    }
}

/// Sorted by `at`.
fn joined(mut rules: Vec<RuledLine>) -> Vec<RuledLine> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut level = f64::NEG_INFINITY;
    for rule in &mut rules {
        if rule.at - level > SAME_LEVEL {
            level = rule.at;
        }
        rule.at = level;
    }
    rules.sort_by(|a, b| a.at.total_cmp(&b.at).then(a.from.total_cmp(&b.from)));
    rules.dedup_by(|next, rule| {
        let goes_on = next.at == rule.at && next.from <= rule.to + DASH_GAP;
        if goes_on {
            rule.to = rule.to.max(next.to);
        }
        goes_on
    });
    rules.retain(|rule| rule.length() > THICKEST_RULE);
    rules
}

/// Points along a segment, a few millimetres apart.
pub fn points(segment: PathSeg) -> impl Iterator<Item = Point> {
    let steps = (chord(segment) / POINT_STEP).clamp(1.0, MOST_POINTS).ceil() as u32;
    (0..=steps).map(move |step| segment.eval(f64::from(step) / f64::from(steps)))
}

/// The diagonal of its box, if the whole outline is this near to it.
pub fn as_slash(outline: &BezPath, slack: f64) -> Option<Line> {
    let area = outline.bounding_box();
    let falling = Line::new((area.x0, area.y0), (area.x1, area.y1));
    let rising = Line::new((area.x0, area.y1), (area.x1, area.y0));
    [rising, falling].into_iter().find(|line| {
        let along = (line.p1 - line.p0).normalize();
        let is_near = |point: Point| along.cross(point - line.p0).abs() < slack;
        line.length() > SLENDER * slack
            && outline
                .segments()
                .all(|segment| is_near(segment.start()) && is_near(segment.eval(0.5)))
    })
}

fn pieces(path: &BezPath) -> Vec<BezPath> {
    let pieces = path
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let drawn = pieces.filter(|piece| matches!(piece, [PathEl::MoveTo(_), _, ..]));
    drawn
        .map(|piece| BezPath::from_vec(piece.to_vec()))
        .collect()
}

fn is_square(line: Line) -> bool {
    let size = line.bounding_box().size();
    size.min_side() <= STRAY + SLOPE * size.max_side()
}

fn square_sides(piece: &BezPath) -> impl Iterator<Item = Line> {
    let lines = piece.segments().filter_map(|segment| segment.as_line());
    lines.filter(|line| is_square(*line))
}

fn chord(segment: PathSeg) -> f64 {
    segment.start().distance(segment.end())
}

/// Made of horizontal and vertical lines, but for rounded corners.
fn is_boxy(piece: &BezPath) -> bool {
    let square: f64 = square_sides(piece).map(|line| line.length()).sum();
    square >= BOXY * piece.segments().map(chord).sum::<f64>()
}

/// A convex outline is no longer than that of its box.
fn is_convex(piece: &BezPath) -> bool {
    let size = piece.bounding_box().size();
    let is_full = piece.area().abs() > FULL * size.area();
    is_full && piece.segments().map(chord).sum::<f64>() <= 2.0 * (size.width + size.height)
}

fn is_letter(piece: &BezPath) -> bool {
    piece.segments().count() >= SEGMENTS_OF_LETTER
        && piece.bounding_box().height() < TALLEST_LETTER
        && !is_convex(piece)
}

/// Browsers draw a border as a box with a hole.
fn is_frame(outer: &BezPath, inner: &BezPath) -> bool {
    let (around, hole) = (outer.bounding_box(), inner.bounding_box());
    let is_thin = hole
        .inflate(THICKEST_RULE, THICKEST_RULE)
        .contains_rect(around);
    is_boxy(outer) && is_boxy(inner) && around.contains_rect(hole) && is_thin
}

fn is_long_line(segment: &PathSeg) -> bool {
    segment
        .as_line()
        .is_some_and(|line| line.length() > LONG_LINE)
}
