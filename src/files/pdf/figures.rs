//! Shapes that lie near each other are a drawing, with its labels, or writing that is not text.

use hayro_interpret::kurbo::{Line, PathSeg, Point, Rect, Shape as _};
use rustc_hash::FxHashMap;

use super::paths::{self, PathKind, PathShape, Paths, Rule};
use super::words::Word;
use super::{Region, lines};
use crate::files::Content;

/// The page is cut into squares of this side. Ink in neighbouring squares belongs together.
const SQUARE: f64 = 12.0;
/// A longer rule is a table's or a page's, not an edge.
const LONGEST_EDGE: f64 = 130.0;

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
    fn is_drawing(&self) -> bool {
        let is_large = self
            .area
            .is_some_and(|area| area.size().min_side() > 18.0 && area.size().max_side() > 40.0);
        is_large
            && (self.links >= 2 || (self.links + self.rules >= 2 && self.links + self.closed >= 3))
    }
}

pub fn take(words: &mut Vec<Word>, paths: &Paths, regions: &mut Vec<Region>) {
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
        let is_writing = cluster.scrawls >= 3 && cluster.scrawls > cluster.labels;
        // A cross over a table may strike it out.
        let is_long = cluster.links > 0 && area.size().min_side() > 30.0;
        if is_writing || (is_on_grid && (cluster.scrawls > 0 || is_long)) {
            regions.push(Region::picture(area));
        } else if cluster.is_drawing() && !is_on_grid {
            regions.push(Region {
                area,
                content: Content::Drawing,
            });
            // Lines over a text or an unruled table may have been taken for a drawing.
            if words
                .iter()
                .filter(|word| area.contains(word.area.center()))
                .count()
                > 5
            {
                regions.push(Region::picture(area));
            }
        }
    }
}

/// But for the dots and arrowheads of drawings, which may be glyphs with no meaning.
pub fn pictures(mut areas: Vec<Rect>, regions: &[Region]) -> Vec<Region> {
    let drawings = regions
        .iter()
        .filter(|region| region.content == Content::Drawing)
        .take(64);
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
        (point.x / SQUARE).clamp(-1.0, 500.0) as i16,
        (point.y / SQUARE).clamp(-1.0, 500.0) as i16,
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
    let horizontal = paths.horizontal.iter().map(Rule::across);
    let vertical = paths.vertical.iter().map(Rule::down);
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
            PathKind::Link if shape.area.size().max_side() < 8.0 => {}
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
    words: Vec<Word>,
    clusters: &mut [Cluster],
    squares: &FxHashMap<Square, usize>,
) -> Vec<Word> {
    let mut kept = Vec::new();
    for line in lines::gather(words) {
        for phrase in line.phrases() {
            let (area, size) = (lines::area(phrase), phrase[0].size);
            let reach = area.inflate(size.min(SQUARE), size.min(SQUARE));
            let ((left, top), (right, bottom)) = (
                square(reach.origin()),
                square(Point::new(reach.x1, reach.y1)),
            );
            let near = (left..=right)
                .take(40)
                .flat_map(|x| (top..=bottom).take(8).map(move |y| (x, y)));
            let mut owners = near.filter_map(|square| squares.get(&square).copied());
            let labels = |cluster: &Cluster| {
                let touches = cluster.area.is_some_and(|drawn| drawn.overlaps(reach));
                let is_inside = cluster
                    .area
                    .is_some_and(|drawn| drawn.contains(area.center()));
                let is_statement =
                    phrase.len() > 2 && phrase.iter().any(|word| word.text.ends_with(':'));
                let is_short = area.width() < if is_inside { 14.0 } else { 9.0 } * size;
                cluster.is_drawing() && touches && is_short && !is_statement
            };
            match owners.find(|&index| labels(&clusters[index])) {
                Some(index) => clusters[index].labels += 1,
                None => kept.extend_from_slice(phrase),
            }
        }
    }
    kept
}
