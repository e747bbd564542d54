//! The grids that crossing rules draw.

use hayro_interpret::kurbo::{Rect, Shape};

use super::lines::{self, PdfLine};
use super::paths::{Paths, RuledLine};
use super::strips::{Above, Strip};
use super::words::PdfWord;
use super::{HAIR, Region, columns, rows};
use crate::files::{Content, GridCell, MAX_CELLS, MAX_COLUMNS, Unreadable};

/// Rules this near touch each other, and a double rule is one.
const SLACK: f64 = 3.5;
/// A rule is long if it has this share of the length of the longest in its net.
const LONG: f64 = 0.4;
/// A table has a rule across this share of its width, and one down this share of its height.
const ACROSS: f64 = 0.8;
const DOWN: f64 = 0.5;
/// So many slashes make a figure of a net that has one or two rows.
const SLASHES_OF_FIGURE: usize = 3;
/// In ems, how far above its baseline the middle of a line of text is.
const MIDDLE: f64 = 0.3;
/// What the padding on both sides takes of a cell's width.
const PADDING: f64 = 12.0;
/// A cell that spans rows has text in so many of them at most.
const MOST_SPANNED_LINES: usize = 3;

/// Rules that touch.
#[derive(Default)]
struct RuleNetwork {
    horizontal: Vec<RuledLine>,
    vertical: Vec<RuledLine>,
}

/// The edges of a net's rows and columns. Each has at least two.
struct Lattice {
    net: RuleNetwork,
    xs: Vec<f64>,
    ys: Vec<f64>,
}

/// Takes each grid's words and rules. A table in a table comes out first.
pub fn take(words: &mut Vec<PdfWord>, paths: &mut Paths) -> Result<Vec<Region>, Unreadable> {
    let mut lattices: Vec<_> = nets(paths).into_iter().filter_map(Lattice::new).collect();
    lattices.sort_by(|a, b| a.area().area().total_cmp(&b.area().area()));
    let mut regions = Vec::new();
    let mut cells = 0;
    for lattice in lattices {
        cells += lattice.xs.len() * lattice.ys.len();
        if cells > MAX_CELLS || lattice.xs.len() > MAX_COLUMNS {
            return Err(Unreadable::TooLarge);
        }
        let area = lattice.area();
        let inside: Vec<_> = words
            .extract_if(.., |word| area.contains(word.area.center()))
            .collect();
        if inside.is_empty() || lattice.is_figure(paths) {
            words.extend(inside);
            continue;
        }
        regions.extend(
            lattice
                .read(inside)
                .into_iter()
                .map(|content| Region { area, content }),
        );
        let around = area.inflate(SLACK, SLACK);
        paths
            .horizontal
            .retain(|rule| !around.contains_rect(rule.across().bounding_box()));
        paths
            .vertical
            .retain(|rule| !around.contains_rect(rule.down().bounding_box()));
    }
    Ok(regions)
}

fn nets(paths: &Paths) -> Vec<RuleNetwork> {
    let mut horizontal = paths.horizontal.clone();
    let mut vertical = paths.vertical.clone();
    let touch = |a: &RuledLine, b: &RuledLine| a.reaches(b.at, SLACK) && b.reaches(a.at, SLACK);
    let mut nets = Vec::new();
    while let Some(seed) = vertical.pop() {
        let mut net = RuleNetwork::default();
        let mut waiting = vec![seed];
        while let Some(upright) = waiting.pop() {
            net.vertical.push(upright);
            for level in horizontal.extract_if(.., |rule| touch(rule, &upright)) {
                waiting.extend(vertical.extract_if(.., |rule| touch(rule, &level)));
                net.horizontal.push(level);
            }
        }
        net.horizontal.sort_by(|a, b| a.at.total_cmp(&b.at));
        net.vertical.sort_by(|a, b| a.at.total_cmp(&b.at));
        nets.push(net);
    }
    nets
}

/// Where `rules` stand, and where `others` end, since a table may be open on a side.
fn edges(rules: &[RuledLine], others: &[RuledLine]) -> Vec<f64> {
    let first = others.iter().map(|rule| rule.from);
    let last = others.iter().map(|rule| rule.to);
    let ends = [first.reduce(f64::min), last.reduce(f64::max)];
    // An underline or a box around a word may touch a long rule,
    // but does not run from one to the next.
    let (long, long_across) = (long(rules), long(others));
    let stops: Vec<_> = others
        .iter()
        .filter(|other| other.length() > long_across)
        .map(|other| other.at)
        .collect();
    let divides = |rule: &&RuledLine| {
        let first = stops.partition_point(|&at| at < rule.from - SLACK);
        let last = stops.partition_point(|&at| at <= rule.to + SLACK);
        rule.length() > long || (last > first && stops[last - 1] - stops[first] > SLACK)
    };
    let mut edges: Vec<_> = rules
        .iter()
        .filter(divides)
        .map(|rule| rule.at)
        .chain(ends.into_iter().flatten())
        .collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|next, edge| *next - *edge <= SLACK + HAIR);
    edges
}

fn long(rules: &[RuledLine]) -> f64 {
    LONG * rules.iter().map(RuledLine::length).fold(0.0, f64::max)
}

/// Whether one of these sorted rules stands at `at`, and passes by `place`.
fn is_ruled(rules: &[RuledLine], at: f64, place: f64) -> bool {
    let first = rules.partition_point(|rule| rule.at < at - HAIR);
    let mut near = rules[first..]
        .iter()
        .take_while(|rule| rule.at <= at + SLACK + HAIR);
    near.any(|rule| rule.reaches(place, 0.0))
}

fn slot(edges: &[f64], place: f64) -> usize {
    edges
        .partition_point(|&edge| edge <= place)
        .clamp(1, edges.len() - 1)
        - 1
}

impl Lattice {
    /// None for a mere frame, which has one column: what it holds is read as if it were not there.
    fn new(net: RuleNetwork) -> Option<Self> {
        let xs = edges(&net.vertical, &net.horizontal);
        let ys = edges(&net.horizontal, &net.vertical);
        (xs.len() >= 3 && ys.len() >= 2).then_some(Self { net, xs, ys })
    }

    fn area(&self) -> Rect {
        Rect::new(
            self.xs[0],
            self.ys[0],
            self.xs[self.xs.len() - 1],
            self.ys[self.ys.len() - 1],
        )
    }

    /// Boxes joined by lines also make a net, but most of its rules stop short.
    fn is_figure(&self, paths: &Paths) -> bool {
        let area = self.area();
        let across = self
            .net
            .horizontal
            .iter()
            .any(|rule| rule.length() > ACROSS * area.width());
        let down = self
            .net
            .vertical
            .iter()
            .any(|rule| rule.length() > DOWN * area.height());
        let slashes = paths
            .slashes
            .iter()
            .filter(|slash| area.contains(slash.midpoint()))
            .take(SLASHES_OF_FIGURE)
            .count();
        !across || !down || (slashes == SLASHES_OF_FIGURE && self.ys.len() - 1 <= 2)
    }

    fn read(&self, words: Vec<PdfWord>) -> Vec<Content> {
        let lines = lines::gather(words.clone());
        let mut inner = self.xs[1..self.xs.len() - 1].to_vec();
        let unruled = self.unruled_edges(&lines);
        let has_all_columns = unruled.is_empty();
        inner.extend(unruled);
        inner.sort_by(f64::total_cmp);
        if lines.len() * inner.len() > MAX_CELLS {
            return vec![Content::Picture];
        }
        let strips = self.strips(&lines, &inner);
        if has_all_columns && rows::are_ruled(&strips) {
            self.cells(words)
        } else {
            rows::read(&strips)
        }
    }

    /// The gutters inside ruled columns, as in LaTeX's `c|ccc`.
    fn unruled_edges(&self, lines: &[PdfLine]) -> Vec<f64> {
        let mut columns = vec![Vec::new(); self.xs.len() - 1];
        for word in lines.iter().flat_map(|line| &line.words) {
            columns[slot(&self.xs, word.area.center().x)].push(word.clone());
        }
        columns
            .into_iter()
            .flat_map(|words| columns::plain_edges(&lines::gather(words)))
            .collect()
    }

    fn strips(&self, lines: &[PdfLine], edges: &[f64]) -> Vec<Strip> {
        let mut band = 0;
        let mut strips = Vec::new();
        for line in lines {
            let here = slot(&self.ys, line.baseline - MIDDLE * line.size);
            let above = if here == band {
                Above::Space
            } else {
                Above::Rule
            };
            strips.push(Strip::new(line, edges, line.baseline, above));
            band = here;
        }
        strips
    }

    /// For each place, row after row, the place of the cell that covers it.
    fn owners(&self) -> Vec<usize> {
        let width = self.xs.len() - 1;
        let mut owners: Vec<usize> = Vec::new();
        for (row, ys) in self.ys.windows(2).enumerate() {
            for (column, xs) in self.xs.windows(2).enumerate() {
                let place = owners.len();
                let open_left =
                    column > 0 && !is_ruled(&self.net.vertical, xs[0], ys[0].midpoint(ys[1]));
                let open_above =
                    row > 0 && !is_ruled(&self.net.horizontal, ys[0], xs[0].midpoint(xs[1]));
                owners.push(match (open_left, open_above) {
                    (true, _) => owners[place - 1],
                    (false, true) => owners[place - width],
                    (false, false) => place,
                });
            }
        }
        owners
    }

    fn cells(&self, words: Vec<PdfWord>) -> Vec<Content> {
        let width = self.xs.len() - 1;
        let mut owners = self.owners();
        let mut held = vec![Vec::new(); owners.len()];
        let mut spills = false;
        for word in words {
            let column = slot(
                &self.xs,
                word.area.x0 + word.area.width().min(word.size) / 2.0,
            );
            let row = slot(&self.ys, word.area.center().y) * width;
            spills |= owners[row + column]
                != owners[row + slot(&self.xs, word.area.x1 - 0.5 * word.size).max(column)];
            held[row + column].push(word);
        }
        free_unruled_cells(&mut owners, &held, width);
        for place in 0..held.len() {
            let words = std::mem::take(&mut held[place]);
            held[owners[place]].extend(words);
        }

        let held: Vec<_> = held.into_iter().map(lines::gather).collect();
        let cell = |place: usize| {
            let column = place % width;
            if owners[place] == place {
                let room = self.xs[column + 1] - self.xs[column] - PADDING;
                GridCell::Text(lines::cell_text(&held[place], room))
            } else if owners[place] / width == place / width {
                GridCell::MergedLeft
            } else {
                GridCell::MergedUp
            }
        };
        let rows = (0..self.ys.len() - 1).map(|row| {
            (row * width..(row + 1) * width)
                .map(cell)
                .collect::<Vec<_>>()
        });
        let grid = Content::Grid(
            rows.filter(|row| row.iter().any(|cell| !cell.text().is_empty()))
                .collect(),
        );
        if spills {
            vec![grid, Content::Picture]
        } else {
            vec![grid]
        }
    }
}

/// A column that has text in most rows and no rule between them, such as turns beside the table,
/// is not one cell.
fn free_unruled_cells(owners: &mut [usize], held: &[Vec<PdfWord>], width: usize) {
    let mut filled = vec![0; owners.len()];
    for place in 0..owners.len() {
        if !held[place].is_empty() && owners[place] % width == place % width {
            filled[owners[place]] += 1;
        }
    }
    for (place, owner) in owners.iter_mut().enumerate() {
        if filled[*owner] > MOST_SPANNED_LINES && *owner % width == place % width {
            *owner = place;
        }
    }
}
