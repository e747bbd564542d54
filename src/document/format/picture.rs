//! A figure in LaTeX or in Typst, with no outside converter.

use super::{latex, rounded, typst};
use crate::document::Figure;
use crate::document::figure::{Face, PaintedShape, Point, Shape, point};

/// The most that a figure takes of a page's height, which leaves room for a title.
const TALLEST: f64 = 0.86;

/// The bare `picture` environment has few slopes and sizes,
/// so rules are turned and discs are scaled.
pub fn latex(figure: &Figure) -> String {
    let scale = figure.points_per_pixel();
    let n = |length: f64| rounded(length * scale);
    let shape = |mark: &PaintedShape| {
        let (at, body) = latex_shape(&mark.shape, scale);
        let [_, red, green, blue] = mark.colour.0.to_be_bytes();
        let (x, y) = (n(at.x), n(figure.size.y - at.y));
        format!("\\put({x},{y}){{\\color[RGB]{{{red},{green},{blue}}}{body}}}\n")
    };
    let (width, height) = (n(figure.size.x), n(figure.size.y));
    let body: String = figure.in_painting_order().into_iter().map(shape).collect();
    format!(
        "\\begin{{center}}\\setlength{{\\unitlength}}{{1pt}}\\fontsize{{10}}{{10}}\\sffamily\n\
         \\resizebox{{!}}{{\\ifdim\\height>{TALLEST}\\textheight{TALLEST}\\textheight\\else\\height\\fi}}{{%\n\
         \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\begin{{picture}}({width},{height})\n{body}\\end{{picture}}}}}}\n\\end{{center}}"
    )
}

/// Where a shape is put, and what draws it. `scale` is in points to a pixel.
fn latex_shape(shape: &Shape, scale: f64) -> (Point, String) {
    let n = |length: f64| rounded(length * scale);
    let centred = |body: String| format!("\\makebox(0,0){{{body}}}");
    let rule = |width, height| format!("\\rule{{{width}pt}}{{{height}pt}}");
    match shape {
        Shape::Line { from, to, width } => {
            let along = *to - *from;
            let angle = rounded((-along.y).atan2(along.x).to_degrees());
            let rule = rule(n(along.length()), n(*width).max(0.2));
            let turned = format!("\\rotatebox{{{angle}}}{{{rule}}}");
            (*from + along * 0.5, centred(turned))
        }
        Shape::Disc { centre, radius } => {
            let factor = radius * scale / 5.0;
            let disc = format!("\\scalebox{{{factor:.3}}}{{\\circle*{{10}}}}");
            (*centre, disc)
        }
        Shape::Rectangle { corner, size } => {
            (*corner + *size * 0.5, centred(rule(n(size.x), n(size.y))))
        }
        Shape::Label(label) => {
            let (side, font) = match label.face {
                Face::Plain => ("", ""),
                Face::Bold => ("", "\\bfseries"),
                Face::Code => ("[l]", "\\ttfamily\\frenchspacing"),
            };
            let (factor, text) = (label.size * scale / 10.0, latex::escape(&label.text));
            let scaled = format!("\\scalebox{{{factor:.2}}}{{\\strut{font}{{}}{text}}}");
            (label.anchor, format!("\\makebox(0,0){side}{{{scaled}}}"))
        }
    }
}

pub fn typst(figure: &Figure) -> String {
    let scale = figure.points_per_pixel();
    let n = |length: f64| format!("{}pt", rounded(length * scale));
    let shape = |mark: &PaintedShape| {
        let (at, body) = typst_shape(mark, &n);
        format!(
            "  place(top + left, dx: {}, dy: {}, {body})\n",
            n(at.x),
            n(at.y)
        )
    };
    let body: String = figure.in_painting_order().into_iter().map(shape).collect();
    let (width, height) = (n(figure.size.x.max(1.0)), n(figure.size.y.max(1.0)));
    format!(
        "#layout(room => align(center, scale(\
         100% * calc.min(1, room.width / {width}, {TALLEST} * room.height / {height}), reflow: true, \
         box(width: {width}, height: {height}, {{\n{body}}}))))"
    )
}

/// The top left corner of a shape, and what draws it. `n` writes a length.
fn typst_shape(mark: &PaintedShape, n: &dyn Fn(f64) -> String) -> (Point, String) {
    let colour = format!("rgb(\"#{:06x}\")", mark.colour.0);
    match &mark.shape {
        Shape::Line { from, to, width } => {
            let [from, to] = [from, to].map(|at| format!("({}, {})", n(at.x), n(at.y)));
            let stroke = format!("{} + {colour}", n(*width));
            let line = format!("line(start: {from}, end: {to}, stroke: {stroke})");
            (Point::default(), line)
        }
        Shape::Disc { centre, radius } => (
            *centre - point(*radius, *radius),
            format!("circle(radius: {}, fill: {colour})", n(*radius)),
        ),
        Shape::Rectangle { corner, size } => {
            let (width, height) = (n(size.x), n(size.y));
            let rectangle = format!("rect(width: {width}, height: {height}, fill: {colour})");
            (*corner, rectangle)
        }
        Shape::Label(label) => {
            let (side, back, font) = match label.face {
                Face::Code => ("left", 0.0, "font: \"DejaVu Sans Mono\", "),
                _ => ("center", 1000.0, ""),
            };
            let weight = if label.face == Face::Bold { 700 } else { 400 };
            let (size, text) = (n(label.size), typst::string(&label.text));
            let text =
                format!("text(size: {size}, fill: {colour}, {font}weight: {weight}, {text})");
            let room = format!("width: {}, height: {}", n(2000.0), n(100.0));
            let body = format!("box({room}, align({side} + horizon, {text}))");
            (label.anchor - point(back, 50.0), body)
        }
    }
}
