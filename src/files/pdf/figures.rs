//! Shapes that lie near each other are a drawing, with its labels, or writing that is not text.

use hayro_interpret::kurbo::{Line, PathSeg, Point, Rect, Shape as _};
use rustc_hash::FxHashMap;

use super::paths::{self, PathKind, PathShape, Paths, RuledLine};
use super::words::PdfWord;
use super::{Region, lines};
use crate::files::Content;

/// The page is cut into squares of this side. Ink in neighbouring squares belongs together.
const SQUARE: f64 = 12.0;
/// A longer rule is a table's or a page's, not an edge.
const LONGEST_EDGE: f64 = 130.0;
/// A drawing is at least this large, on its short side and on its long side.
const SMALLEST_DRAWING: (f64, f64) = (18.0, 40.0);
/// A shorter line is an arrowhead's barb or a tick, not an edge.
const SHORTEST_LINK: f64 = 8.0;
/// So many scrawls may be handwriting.
const SCRAWLS_OF_WRITING: usize = 3;
/// Slanted lines that cover more than this each way may be a cross over a table.
const SMALLEST_CROSS: f64 = 30.0;
/// With more words left in it, a drawing may be only lines over a text or an unruled table.
const MOST_STRAY_WORDS: usize = 5;
/// In ems, the widest label inside a drawing, and at its edge.
const WIDEST_INNER_LABEL: f64 = 14.0;
const WIDEST_OUTER_LABEL: f64 = 9.0;
/// Bounds on the work: the drawings of a page, its squares on a side, and those around a phrase.
const MOST_DRAWINGS: usize = 64;
const MOST_SQUARES: f64 = 500.0;
const SQUARES_ACROSS: usize = 40;
const SQUARES_DOWN: usize = 8;

type Square = (i16, i16);

#[derive(Default)]
struct Cluster {
    area: Option<Rect>,
    /// Slanted or curved open lines, horizontal or vertical ones, closed shapes, and scrawls.
    links: usize,
    rules: usize,
    closed: usize,
    scrawls: usize,
    labels: usize,
}

impl Cluster {
    /// It is large, with two edges; or with one, if other lines and shapes make up for the second.
    fn is_drawing(&self) -> bool {
        let is_large = self.area.is_some_and(|area| {
            area.size().min_side() > SMALLEST_DRAWING.0
                && area.size().max_side() > SMALLEST_DRAWING.1
        });
        is_large
            && (self.links >= 2 || (self.links + self.rules >= 2 && self.links + self.closed >= 3))
    }

    /// `reach` is the phrase's area, with a margin.
    fn has_label(&self, phrase: &[PdfWord], reach: Rect) -> bool {
        let Some(drawn) = self.area.filter(|drawn| drawn.overlaps(reach)) else {
            return false;
        };
        let area = lines::area(phrase);
        let widest = if drawn.contains(area.center()) {
            WIDEST_INNER_LABEL
        } else {
            WIDEST_OUTER_LABEL
        };
        let is_statement = phrase.len() > 2 && phrase.iter().any(|word| word.text.ends_with(':'));
        self.is_drawing() && area.width() < widest * phrase[0].size && !is_statement
    }
}

pub fn take(words: &mut Vec<PdfWord>, paths: &Paths, regions: &mut Vec<Region>) {
    if paths.shapes.is_empty() && paths.slashes.is_empty() {
        return;
    }
    let grids = Vec::from_iter(Region::grids(regions));
    let (mut clusters, squares) = clusters(paths);
    if clusters.iter().any(Cluster::is_drawing) {
        *words = without_labels(std::mem::take(words), &mut clusters, &squares);
    }
    for cluster in clusters {
        let Some(area) = cluster.area else { continue };
        let is_on_grid = grids.iter().any(|grid| grid.contains(area.center()));
        let is_writing = cluster.scrawls >= SCRAWLS_OF_WRITING && cluster.scrawls > cluster.labels;
        let is_cross = cluster.links > 0 && area.size().min_side() > SMALLEST_CROSS;
        if is_writing || (is_on_grid && (cluster.scrawls > 0 || is_cross)) {
            regions.push(Region::picture(area));
        } else if cluster.is_drawing() && !is_on_grid {
            regions.push(Region {
                area,
                content: Content::Drawing,
            });
            let inside = words
                .iter()
                .filter(|word| area.contains(word.area.center()));
            if inside.count() > MOST_STRAY_WORDS {
                regions.push(Region::picture(area));
            }
        }
    }
}

/// A picture for each area, except the dots and arrowheads of drawings,
/// which may be glyphs with no meaning.
pub fn pictures(mut areas: Vec<Rect>, regions: &[Region]) -> Vec<Region> {
    let drawings = regions
        .iter()
        .filter(|region| region.content == Content::Drawing)
        .take(MOST_DRAWINGS);
    let drawings: Vec<_> = drawings
        .map(|region| region.area.inflate(2.0 * SQUARE, 2.0 * SQUARE))
        .collect();
    let is_dot = |area: &Rect| {
        area.size().max_side() < 2.0 * SQUARE
            && drawings.iter().any(|drawing| drawing.contains_rect(*area))
    };
    areas.retain(|area| !is_dot(area));
    areas.into_iter().map(Region::picture).collect()
}

fn square(point: Point) -> Square {
    (
        (point.x / SQUARE).clamp(-1.0, MOST_SQUARES) as i16,
        (point.y / SQUARE).clamp(-1.0, MOST_SQUARES) as i16,
    )
}

fn link(line: Line) -> PathShape {
    PathShape {
        kind: PathKind::Link,
        area: line.bounding_box(),
        points: paths::points(PathSeg::Line(line)).collect(),
    }
}

/// The clusters, and which of them has ink in each square.
fn clusters(paths: &Paths) -> (Vec<Cluster>, FxHashMap<Square, usize>) {
    let horizontal = paths.horizontal.iter().map(RuledLine::across);
    let vertical = paths.vertical.iter().map(RuledLine::down);
    let rules: Vec<_> = horizontal
        .chain(vertical)
        .filter(|line| line.length() < LONGEST_EDGE)
        .map(link)
        .collect();
    let slashes: Vec<_> = paths.slashes.iter().copied().map(link).collect();
    let shapes = || paths.shapes.iter().chain(&slashes);

    let inked = shapes()
        .chain(&rules)
        .flat_map(|shape| &shape.points)
        .map(|&point| square(point));
    let (count, squares) = flood(inked.collect());
    let mut clusters: Vec<Cluster> = std::iter::repeat_with(Cluster::default)
        .take(count)
        .collect();
    let index = |shape: &PathShape| shape.points.first().map(|&point| squares[&square(point)]);
    for shape in shapes() {
        let Some(cluster) = index(shape).map(|index| &mut clusters[index]) else {
            continue;
        };
        cluster.area = Some(cluster.area.unwrap_or(shape.area).union(shape.area));
        match shape.kind {
            PathKind::Link if shape.area.size().max_side() < SHORTEST_LINK => {}
            PathKind::Link => cluster.links += 1,
            PathKind::Closed => cluster.closed += 1,
            PathKind::Scrawl => cluster.scrawls += 1,
            PathKind::Box => {}
        }
    }
    for rule in &rules {
        let Some(cluster) = index(rule).map(|index| &mut clusters[index]) else {
            continue;
        };
        cluster.area = cluster.area.map(|area| area.union(rule.area));
        cluster.rules += 1;
    }
    (clusters, squares)
}

/// Gives the same number to squares that touch.
fn flood(mut inked: Vec<Square>) -> (usize, FxHashMap<Square, usize>) {
    inked.sort_unstable();
    inked.dedup();
    let mut numbers = FxHashMap::default();
    let mut count = 0;
    for &seed in &inked {
        if numbers.contains_key(&seed) {
            continue;
        }
        let mut waiting = vec![seed];
        while let Some((x, y)) = waiting.pop() {
            if inked.binary_search(&(x, y)).is_ok() && numbers.insert((x, y), count).is_none() {
                waiting.extend((-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy))));
            }
        }
        count += 1;
    }
    (count, numbers)
}

/// A label is a short phrase in or at the edge of a drawing, near its ink.
fn without_labels(
    words: Vec<PdfWord>,
    clusters: &mut [Cluster],
    squares: &FxHashMap<Square, usize>,
) -> Vec<PdfWord> {
    let mut kept = Vec::new();
    for line in lines::gather(words) {
        for phrase in line.phrases() {
            let margin = phrase[0].size.min(SQUARE);
            let reach = lines::area(phrase).inflate(margin, margin);
            let ((left, top), (right, bottom)) = (
                square(reach.origin()),
                square(Point::new(reach.x1, reach.y1)),
            );
            let near = (left..=right)
                .take(SQUARES_ACROSS)
                .flat_map(|x| (top..=bottom).take(SQUARES_DOWN).map(move |y| (x, y)));
            let mut owners = near.filter_map(|square| squares.get(&square).copied());
            match owners.find(|&index| clusters[index].has_label(phrase, reach)) {
                Some(index) => clusters[index].labels += 1,
                None => kept.extend_from_slice(phrase),
            }
        }
    }
    kept
}
