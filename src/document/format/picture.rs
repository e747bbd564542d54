//! A figure in LaTeX or in Typst, with no outside converter.

use super::{latex, rounded, typst};
use crate::document::Figure;
use crate::document::figure::{Face, Mark, Point, Shape};

/// The most that a figure takes of a page's height, which leaves room for a title.
const TALLEST: f64 = 0.86;

/// The bare `picture` environment has few slopes and sizes, so rules are turned and discs are scaled.
pub fn latex(figure: &Figure) -> String {
    let scale = figure.points_per_pixel();
    let n = |length: f64| rounded(length * scale);
    let shape = |mark: &Mark| {
        let centred = |body: String| format!("\\makebox(0,0){{{body}}}");
        let (at, body) = match &mark.shape {
            Shape::Line { from, to, width } => {
                let along = *to - *from;
                let angle = rounded((-along.y).atan2(along.x).to_degrees());
                (
                    *from + along * 0.5,
                    centred(format!(
                        "\\rotatebox{{{angle}}}{{\\rule{{{}pt}}{{{}pt}}}}",
                        n(along.length()),
                        n(*width).max(0.2)
                    )),
                )
            }
            Shape::Disc { centre, radius } => (
                *centre,
                format!(
                    "\\scalebox{{{:.3}}}{{\\circle*{{10}}}}",
                    radius * scale / 5.0
                ),
            ),
            Shape::Rectangle { corner, size } => (
                *corner + *size * 0.5,
                centred(format!("\\rule{{{}pt}}{{{}pt}}", n(size.x), n(size.y))),
            ),
            Shape::Label {
                anchor,
                text,
                size,
                face,
            } => {
                let (side, font) = match face {
                    Face::Plain => ("", ""),
                    Face::Bold => ("", "\\bfseries"),
                    Face::Code => ("[l]", "\\ttfamily\\frenchspacing"),
                };
                (
                    *anchor,
                    format!(
                        "\\makebox(0,0){side}{{\\scalebox{{{:.2}}}{{\\strut{font}{{}}{}}}}}",
                        size * scale / 10.0,
                        latex::escape(text)
                    ),
                )
            }
        };
        let [_, red, green, blue] = mark.colour.0.to_be_bytes();
        format!(
            "\\put({},{}){{\\color[RGB]{{{red},{green},{blue}}}{body}}}\n",
            n(at.x),
            n(figure.size.y - at.y)
        )
    };
    let (width, height) = (n(figure.size.x), n(figure.size.y));
    let body: String = figure.in_painting_order().into_iter().map(shape).collect();
    format!(
        "\\begin{{center}}\\setlength{{\\unitlength}}{{1pt}}\\fontsize{{10}}{{10}}\\sffamily\n\
         \\resizebox{{!}}{{\\ifdim\\height>{TALLEST}\\textheight{TALLEST}\\textheight\\else\\height\\fi}}{{%\n\
         \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\begin{{picture}}({width},{height})\n{body}\\end{{picture}}}}}}\n\\end{{center}}"
    )
}

pub fn typst(figure: &Figure) -> String {
    let scale = figure.points_per_pixel();
    let n = |length: f64| format!("{}pt", rounded(length * scale));
    let place = |at: Point, body: String| {
        format!(
            "  place(top + left, dx: {}, dy: {}, {body})\n",
            n(at.x),
            n(at.y)
        )
    };
    let shape = |mark: &Mark| {
        let colour = format!("rgb(\"#{:06x}\")", mark.colour.0);
        match &mark.shape {
            Shape::Line { from, to, width } => place(
                Point::default(),
                format!(
                    "line(start: ({}, {}), end: ({}, {}), stroke: {} + {colour})",
                    n(from.x),
                    n(from.y),
                    n(to.x),
                    n(to.y),
                    n(*width)
                ),
            ),
            Shape::Disc { centre, radius } => place(
                *centre
                    - Point {
                        x: *radius,
                        y: *radius,
                    },
                format!("circle(radius: {}, fill: {colour})", n(*radius)),
            ),
            Shape::Rectangle { corner, size } => place(
                *corner,
                format!(
                    "rect(width: {}, height: {}, fill: {colour})",
                    n(size.x),
                    n(size.y)
                ),
            ),
            Shape::Label {
                anchor,
                text,
                size,
                face,
            } => {
                let (side, back, font) = match face {
                    Face::Code => ("left", 0.0, "font: \"DejaVu Sans Mono\", "),
                    _ => ("center", 1000.0, ""),
                };
                let text = format!(
                    "text(size: {}, fill: {colour}, {font}weight: {}, {})",
                    n(*size),
                    if *face == Face::Bold { 700 } else { 400 },
                    typst::string(text)
                );
                place(
                    *anchor - Point { x: back, y: 50.0 },
                    format!(
                        "box(width: {}, height: {}, align({side} + horizon, {text}))",
                        n(2000.0),
                        n(100.0)
                    ),
                )
            }
        }
    };
    let body: String = figure.in_painting_order().into_iter().map(shape).collect();
    let (width, height) = (n(figure.size.x.max(1.0)), n(figure.size.y.max(1.0)));
    format!(
        "#layout(room => align(center, scale(\
         100% * calc.min(1, room.width / {width}, {TALLEST} * room.height / {height}), reflow: true, \
         box(width: {width}, height: {height}, {{\n{body}}}))))"
    )
}
