//! A picture, in shapes simple enough for SVG, Typst and a bare LaTeX to draw.

use std::ops::{Add, Mul, Sub};

use unicode_width::UnicodeWidthChar;

use super::Text;
use crate::base::palette;

/// In points: the most that a figure takes of an A4 page,
/// and the smallest type that is easy to read.
pub const PRINTED: Point = point(480.0, 620.0);
pub const SMALLEST_PRINT: f64 = 8.2;

/// In pixels, with y growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Self = Self(palette::INK);
    pub const WHITE: Self = Self(palette::WHITE);
    pub const GREY: Self = Self(palette::GREY);
    pub const PALE_GREY: Self = Self(palette::PALE_GREY);
    pub const BLUE: Self = Self(palette::BLUE);
    pub const PALE_BLUE: Self = Self(palette::PALE_BLUE);
    pub const ORANGE: Self = Self(palette::ORANGE);
    pub const PALE_ORANGE: Self = Self(palette::PALE_ORANGE);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line { from: Point, to: Point, width: f64 },
    Disc { centre: Point, radius: f64 },
    Rectangle { corner: Point, size: Point },
    Label(FigureLabel),
}

/// One line of text, centred on its anchor. Code starts at it.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureLabel {
    pub anchor: Point,
    pub text: String,
    pub size: f64,
    pub face: Face,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Code,
}

/// A shape is painted over those of lower layers, and over the earlier ones of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct PaintedShape {
    pub layer: u8,
    pub shape: Shape,
    pub colour: Colour,
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub size: Point,
    pub marks: Vec<PaintedShape>,
    /// Where Markdown finds it, if it is saved apart.
    pub file: Option<String>,
    /// What a screen that is too small for all of it should show.
    pub focus: Option<Focus>,
}

/// The part of a figure that a turn speaks of.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    /// What to show where there is no room for all of it.
    pub subject: Point,
    pub corners: [Point; 2],
    /// The width of the figure's left margin and the height of its top one,
    /// if they hold coordinates.
    pub rulers: Point,
}

impl Focus {
    /// The least that holds `subject` and all of `others`.
    pub fn around(subject: Point, others: impl IntoIterator<Item = Point>) -> Self {
        let grow = |[low, high]: [Point; 2], at| [low.min(at), high.max(at)];
        Self {
            subject,
            corners: others.into_iter().fold([subject; 2], grow),
            rulers: Point::default(),
        }
    }

    /// In a larger figure, whose margins are no longer these.
    fn moved(self, offset: Point) -> Self {
        Self::around(self.subject + offset, self.corners.map(|at| at + offset))
    }

    /// As the player's camera takes it.
    pub fn numbers(self) -> [[i32; 2]; 4] {
        let points = [self.subject, self.corners[0], self.corners[1], self.rulers];
        points.map(|at| [at.x.round() as i32, at.y.round() as i32])
    }
}

/// A figure for each row of a document's played tables, with what happens in it.
#[derive(Clone, Debug, Default)]
pub struct Film {
    pub frames: Vec<(Figure, Text)>,
    pub legend: Option<Figure>,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// What is painted before a figure, and after it.
pub static SEAL: [PaintedShape; 2] = [speck(palette::OPENING), speck(palette::CLOSING)];

const fn speck(colour: u32) -> PaintedShape {
    PaintedShape {
        layer: 0,
        shape: Shape::Rectangle {
            corner: point(0.0, 0.0),
            size: point(2.0, 2.0),
        },
        colour: Colour(colour),
    }
}

/// The room that a label takes, in any common font.
pub fn extent(text: &str, size: f64) -> Point {
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '-' | '(' | ')' => 0.36,
        'm' | 'w' | 'M' | 'W' => 0.92,
        _ if letter.is_uppercase() => 0.75,
        _ => 0.6 * letter.width().unwrap_or(1) as f64,
    };
    point(size * text.chars().map(width).sum::<f64>(), size * 1.15)
}

/// The same for a line of code.
pub fn code_extent(text: &str, size: f64) -> Point {
    point(0.61 * size * text.chars().count() as f64, size * 1.15)
}

impl Figure {
    pub fn new(size: Point) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    fn add(&mut self, layer: u8, shape: Shape, colour: Colour) {
        self.marks.push(PaintedShape {
            layer,
            shape,
            colour,
        });
    }

    pub fn line(&mut self, layer: u8, from: Point, to: Point, width: f64, colour: Colour) {
        self.add(layer, Shape::Line { from, to, width }, colour);
    }

    pub fn disc(&mut self, layer: u8, centre: Point, radius: f64, colour: Colour) {
        self.add(layer, Shape::Disc { centre, radius }, colour);
    }

    pub fn rectangle(&mut self, layer: u8, corner: Point, size: Point, colour: Colour) {
        self.add(layer, Shape::Rectangle { corner, size }, colour);
    }

    /// A rectangle with an outline, on this layer and the next.
    pub fn framed(
        &mut self,
        layer: u8,
        corner: Point,
        size: Point,
        fill: Colour,
        (width, outline): (f64, Colour),
    ) {
        self.rectangle(layer, corner, size, outline);
        let border = point(width, width);
        self.rectangle(layer + 1, corner + border, size - border * 2.0, fill);
    }

    pub fn label(&mut self, centre: Point, text: impl ToString, size: f64) {
        self.coloured(centre, text, size, Colour::INK);
    }

    pub fn coloured(&mut self, centre: Point, text: impl ToString, size: f64, colour: Colour) {
        self.write(centre, text, size, colour, Face::Plain);
    }

    pub fn bold(&mut self, centre: Point, text: impl ToString, size: f64, colour: Colour) {
        self.write(centre, text, size, colour, Face::Bold);
    }

    pub fn code(&mut self, start: Point, text: &str, size: f64) {
        self.write(start, text, size, Colour::INK, Face::Code);
    }

    fn labels(&self) -> impl Iterator<Item = &FigureLabel> {
        self.marks.iter().filter_map(|mark| match &mark.shape {
            Shape::Label(label) => Some(label),
            _ => None,
        })
    }

    pub fn has_code(&self) -> bool {
        self.labels().any(|label| label.face == Face::Code)
    }

    fn write(&mut self, anchor: Point, text: impl ToString, size: f64, colour: Colour, face: Face) {
        let label = FigureLabel {
            anchor,
            text: text.to_string(),
            size,
            face,
        };
        self.add(u8::MAX, Shape::Label(label), colour);
    }

    /// The size of its smallest label, if it has any.
    pub fn smallest_label(&self) -> Option<f64> {
        self.labels().map(|label| label.size).reduce(f64::min)
    }

    /// Draws `other` with its corner at `offset`, and grows to hold it.
    pub fn insert(&mut self, other: Self, offset: Point) {
        self.size = self.size.max(offset + other.size);
        self.focus = self.focus.or(other.focus.map(|focus| focus.moved(offset)));
        for mut mark in other.marks {
            match &mut mark.shape {
                Shape::Line { from, to, .. } => (*from, *to) = (*from + offset, *to + offset),
                Shape::Disc { centre: at, .. }
                | Shape::Rectangle { corner: at, .. }
                | Shape::Label(FigureLabel { anchor: at, .. }) => *at = *at + offset,
            }
            self.marks.push(mark);
        }
    }

    /// The figures from left to right, in as many rows as `width` calls for.
    pub fn flow(figures: impl IntoIterator<Item = Self>, width: f64) -> Self {
        let (mut whole, mut at) = (Self::default(), Point::default());
        for figure in figures {
            if at.x > 0.0 && at.x + figure.size.x > width {
                at = point(0.0, whole.size.y);
            }
            let next = at + point(figure.size.x, 0.0);
            whole.insert(figure, std::mem::replace(&mut at, next));
        }
        whole
    }

    pub fn beside(self, right: Self) -> Self {
        Self::flow([self, right], f64::MAX)
    }

    pub fn above(self, below: Self) -> Self {
        Self::flow([self, below], 0.0)
    }

    /// The figure under a line of text.
    pub fn headed(self, heading: impl ToString) -> Self {
        let heading = &heading.to_string();
        let mut top = Self::new(point(self.size.x.max(extent(heading, 13.0).x + 12.0), 24.0));
        top.label(point(top.size.x / 2.0, 15.0), heading, 13.0);
        top.above(self)
    }

    /// Its scale in print.
    /// It takes half a page at most, or more where its labels would be too small.
    pub fn points_per_pixel(&self) -> f64 {
        let legible = SMALLEST_PRINT / self.smallest_label().unwrap_or(f64::MAX);
        let usual = (PRINTED.y / 2.0 / self.size.y).min(0.7);
        usual
            .max(legible)
            .min(PRINTED.x / self.size.x)
            .min(PRINTED.y / self.size.y)
    }

    pub fn in_painting_order(&self) -> Vec<&PaintedShape> {
        let mut marks: Vec<_> = self.marks.iter().collect();
        marks.sort_by_key(|mark| mark.layer);
        [&[&SEAL[0]], &marks[..], &[&SEAL[1]]].concat()
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction, at length 1.
    pub fn unit(self) -> Self {
        if self.length() > 1e-9 {
            self * (1.0 / self.length())
        } else {
            point(1.0, 0.0)
        }
    }

    /// A quarter turn.
    pub fn normal(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn min(self, other: Self) -> Self {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Self) -> Self {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    /// To the nearest point of a segment.
    pub fn distance_to(self, from: Self, to: Self) -> f64 {
        let along = to - from;
        let share = ((self - from).dot(along) / along.dot(along).max(1e-9)).clamp(0.0, 1.0);
        (self - from - along * share).length()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}
