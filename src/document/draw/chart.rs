//! Curves and bars.

use super::{bounds, legend};
use crate::document::Figure;
use crate::document::figure::{Colour, Point, extent, point};

const PLOT: Point = point(520.0, 260.0);
const ORIGIN: Point = point(64.0, 16.0);
const COLOURS: [Colour; 4] = [Colour::INK, Colour::ORANGE, Colour::BLUE, Colour::GREY];
/// More steps between the ticks of an axis would crowd their numbers.
const MOST_STEPS: f64 = 8.0;
/// A curve of more points is drawn thin, with no dots.
const MOST_DOTS: usize = 40;

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

/// Round values from 0 or below `low` to `high` or above, at most `finest` apart.
fn ticks(low: f64, high: f64, finest: f64) -> Vec<f64> {
    let steps = (-4..300).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps
        .filter(|&step| step >= finest)
        .find(|step| (high - low) / step <= MOST_STEPS)
        .unwrap_or(1.0);
    let first = (low / step).floor();
    (0..=((high / step).ceil() - first).clamp(1.0, 12.0) as u32)
        .map(|index| (first + f64::from(index)) * step)
        .collect()
}

pub struct Axis<'a> {
    /// Writes the value of a tick, which on a log scale is an exponent.
    pub label: &'a dyn Fn(f64) -> String,
    /// The least step between two ticks.
    pub finest: f64,
}

impl<'a> Axis<'a> {
    pub const WHOLE: Self = Self::new(&|value| value.to_string(), 1.0);

    pub const fn new(label: &'a dyn Fn(f64) -> String, finest: f64) -> Self {
        Self { label, finest }
    }
}

pub fn curves(series: &[Series], x_name: &str, [x_axis, y_axis]: [Axis; 2], height: f64) -> Figure {
    let (low, high) = bounds(series.iter().flat_map(|series| &series.points).copied());
    let xs = ticks(low.x, high.x, x_axis.finest);
    let ys = ticks(low.y.min(0.0), high.y, y_axis.finest);
    let share =
        |value: f64, ticks: &[f64]| (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
    let at = |value: Point| {
        ORIGIN
            + point(
                share(value.x, &xs) * PLOT.x,
                (1.0 - share(value.y, &ys)) * PLOT.y * height,
            )
    };
    let mut figure = Figure::new(ORIGIN + point(PLOT.x + 30.0, PLOT.y * height + 44.0));
    for &y in &ys {
        let (left, label) = (at(point(xs[0], y)), (y_axis.label)(y));
        let width = if y == ys[0] { 1.0 } else { 0.3 };
        figure.line(0, left, left + point(PLOT.x, 0.0), width, Colour::GREY);
        let shift = point(8.0 + extent(&label, 12.0).x / 2.0, 0.0);
        figure.label(left - shift, label, 12.0);
    }
    for &x in &xs {
        let below = at(point(x, ys[0])) + point(0.0, 14.0);
        figure.label(below, (x_axis.label)(x), 12.0);
    }
    let bottom = ORIGIN + point(PLOT.x / 2.0, PLOT.y * height + 34.0);
    figure.label(bottom, x_name, 13.0);
    let mut samples = Vec::new();
    for (index, series) in series.iter().enumerate() {
        let is_sparse = series.points.len() <= MOST_DOTS;
        let mut sample = super::stroke(1.6, COLOURS[index % 4]);
        let width = if is_sparse { 1.6 } else { 1.0 };
        for pair in series.points.windows(2) {
            figure.line(1, at(pair[0]), at(pair[1]), width, COLOURS[index % 4]);
        }
        if is_sparse {
            series
                .points
                .iter()
                .for_each(|&value| marker(&mut figure, at(value), index));
            marker(&mut sample, point(12.0, 6.0), index);
        }
        samples.extend((!series.name.is_empty()).then(|| (sample, series.name.clone())));
    }
    let key = legend(samples, figure.size.x);
    figure.above(key)
}

/// A disc or a square, full or hollow, so that curves differ in black and white.
fn marker(figure: &mut Figure, centre: Point, index: usize) {
    let rings = [(2, 4.5, COLOURS[index % 4]), (3, 2.8, Colour::WHITE)];
    for (layer, radius, colour) in rings.into_iter().take(1 + index / 2 % 2) {
        if index.is_multiple_of(2) {
            figure.disc(layer, centre, radius, colour);
        } else {
            let half = point(radius, radius);
            figure.rectangle(layer, centre - half, half * 2.0, colour);
        }
    }
}

/// Two bars for each name: a hollow one, then a full one. A value has its length, and its text.
pub fn bars(rows: &[(String, [(f64, String); 2])], meanings: [String; 2]) -> Figure {
    let left = super::widest(rows.iter().map(|(name, _)| name), 13.0) + 20.0;
    let longest = rows
        .iter()
        .flat_map(|(_, values)| values)
        .map(|(length, _)| *length)
        .fold(1e-9, f64::max);
    let bar = |figure: &mut Figure, corner, length: f64, index: usize| {
        let (fill, outline) = [
            (Colour::PALE_ORANGE, Colour::ORANGE),
            (Colour::BLUE, Colour::BLUE),
        ][index];
        let size = point(length.max(2.0), 13.0);
        figure.framed(0, corner, size, fill, (1.0, outline));
    };
    let mut figure = Figure::new(point(left + PLOT.x, rows.len() as f64 * 36.0 + 8.0));
    for (row, (name, values)) in rows.iter().enumerate() {
        let top = 8.0 + row as f64 * 36.0;
        let middle = left - 8.0 - extent(name, 13.0).x / 2.0;
        figure.label(point(middle, top + 14.0), name, 13.0);
        for (index, (value, text)) in values.iter().enumerate() {
            let corner = point(left, top + 14.0 * index as f64);
            let length = value / longest * (PLOT.x - 80.0);
            bar(&mut figure, corner, length, index);
            let beyond = point(length + 8.0 + extent(text, 11.0).x / 2.0, 7.0);
            figure.label(corner + beyond, text, 11.0);
        }
    }
    let sample = |(index, meaning)| {
        let mut sample = Figure::new(point(24.0, 13.0));
        bar(&mut sample, Point::default(), 24.0, index);
        (sample, meaning)
    };
    figure.above(legend(meanings.into_iter().enumerate().map(sample), PLOT.x))
}

/// A histogram: a column for each name, under its count.
pub fn columns(counts: &[(String, usize)]) -> Figure {
    const COLUMN: Point = point(54.0, 90.0);
    let most = counts.iter().map(|&(_, count)| count).fold(1, usize::max) as f64;
    let (ground, width) = (COLUMN.y + 24.0, COLUMN.x * counts.len() as f64);
    let mut figure = Figure::new(point(width + 24.0, ground + 32.0));
    let (left, right) = (point(12.0, ground), point(12.0 + width, ground));
    figure.line(2, left, right, 1.0, Colour::GREY);
    for (index, (name, count)) in counts.iter().enumerate() {
        let middle = 12.0 + (index as f64 + 0.5) * COLUMN.x;
        let height = *count as f64 / most * COLUMN.y;
        let corner = point(middle - 20.0, ground - height);
        figure.rectangle(0, corner, point(40.0, height), Colour::BLUE);
        figure.label(point(middle, ground - height - 10.0), count, 13.0);
        figure.label(point(middle, ground + 12.0), name, 13.0);
    }
    figure
}
