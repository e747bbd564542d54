//! A figure, or all the frames of a film, as SVG.

use base64::Engine;
use maud::{Markup, html};
use rustc_hash::FxHashMap;

use crate::base::name::printable;
use crate::document::figure::{Face, FigureLabel, PaintedShape, Point, SEAL, Shape};
use crate::document::{Figure, Film};

pub fn file(figure: &Figure, title: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n",
        still(figure, title).into_string()
    )
}

pub fn base64(figure: &Figure, title: &str) -> String {
    base64::engine::general_purpose::STANDARD.encode(file(figure, title))
}

pub fn still(figure: &Figure, title: &str) -> Markup {
    canvas(
        figure.size,
        title,
        html! { @for mark in figure.in_painting_order() { (shape(mark)) "\n" } },
    )
}

/// Each shape is written once, with the runs of frames that show it.
/// The last frame is the one in view.
pub fn film(film: &Film, title: &str) -> Markup {
    let mut shapes: Vec<(u8, Markup, Vec<[usize; 2]>)> = Vec::new();
    let mut known = FxHashMap::default();
    for (frame, (figure, _)) in film.frames.iter().enumerate() {
        for mark in &figure.marks {
            let markup = shape(mark);
            let index = *known
                .entry((mark.layer, markup.0.clone()))
                .or_insert(shapes.len());
            shapes.extend((index == shapes.len()).then_some((mark.layer, markup, Vec::new())));
            match shapes[index].2.last_mut() {
                Some([_, last]) if *last + 1 >= frame => *last = frame,
                _ => shapes[index].2.push([frame, frame]),
            }
        }
    }
    shapes.sort_by_key(|&(layer, ..)| layer);
    let last = film.frames.len().saturating_sub(1);
    let size = film
        .frames
        .iter()
        .map(|(figure, _)| figure.size)
        .fold(Point::default(), Point::max);
    let groups = html! {
        @for group in shapes.chunk_by(|a, b| a.2 == b.2) {
            @let runs = &group[0].2;
            @let ends_early = runs.last().is_some_and(|run| run[1] < last);
            g data-frames=(format!("{runs:?}")) display=[ends_early.then_some("none")] {
                @for (_, shape, _) in group { (shape) }
            }
            "\n"
        }
    };
    canvas(
        size,
        title,
        html! { (shape(&SEAL[0])) (groups) (shape(&SEAL[1])) },
    )
}

fn canvas(size: Point, title: &str, content: Markup) -> Markup {
    let (width, height) = (size.x.ceil(), size.y.ceil());
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img"
            font-family="Helvetica, Arial, sans-serif" text-anchor="middle" {
            title { (printable(title)) }
            rect width=(width) height=(height) fill="#fff" {} "\n"
            (content)
        }
    }
}

fn shape(mark: &PaintedShape) -> Markup {
    let (colour, n) = (format!("#{:06x}", mark.colour.0), super::rounded);
    match &mark.shape {
        Shape::Line { from, to, width } => {
            html! {
                line x1=(n(from.x)) y1=(n(from.y)) x2=(n(to.x)) y2=(n(to.y))
                    stroke=(colour) stroke-width=(n(*width)) {}
            }
        }
        Shape::Disc { centre, radius } => {
            html! { circle cx=(n(centre.x)) cy=(n(centre.y)) r=(n(*radius)) fill=(colour) {} }
        }
        Shape::Rectangle { corner, size } => {
            html! {
                rect x=(n(corner.x)) y=(n(corner.y)) width=(n(size.x)) height=(n(size.y))
                    fill=(colour) {}
            }
        }
        // The baseline is set by hand, as not every viewer can centre text vertically.
        Shape::Label(label) => html! {
            @let FigureLabel { anchor, text, size, face } = label;
            @let is_code = *face == Face::Code;
            text x=(n(anchor.x)) y=(n(anchor.y + 0.35 * size)) font-size=(n(*size))
                font-weight=[(*face == Face::Bold).then_some("bold")]
                font-family=[is_code.then_some("Menlo, Consolas, monospace")]
                text-anchor=[is_code.then_some("start")] fill=(colour) { (printable(text)) }
        },
    }
}
