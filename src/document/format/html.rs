//! One self-contained web page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{fields, leaves, svg};
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::base::name::printable;
use crate::document::{Block, Document, Film, Role, Table, Text, exponents};

crate::document::phrases::phrases! {
    first_frame() { "First", "Début" }
    previous_frame() { "Previous", "Précédent" }
    next_frame() { "Next", "Suivant" }
    last_frame() { "Last", "Fin" }
    frame() { "Turn", "Tour" }
}

// Word would print a figure's labels as stray text.
const UNLESS_WORD: [PreEscaped<&str>; 2] = [
    PreEscaped("<!--[if !mso]><!-->"),
    PreEscaped("<!--<![endif]-->"),
];

// On each element, because a style sheet stays behind when a table is copied into Word.
const TABLE: &str = "border-collapse:collapse";
const CELL: &str = "border:1px solid #555;padding:3px 8px;vertical-align:top;text-align:left";

pub fn render(document: &Document) -> String {
    let (title, file) = (document.title.to_string(), document.file.as_deref());
    let filling = if file.is_some() {
        Filling::OnScreen
    } else {
        Filling::ByHand
    };
    let blocks =
        |blocks: &[Block]| html! { @for part in blocks { (block(part, &title, filling)) "\n" } };
    let pages = leaves::pages(document);
    let content = match &pages {
        Some(pages) => html! { @for page in pages { section.page { (blocks(page)) } } },
        None => blocks(&document.blocks),
    };
    let page = html! {
        (DOCTYPE)
        html lang=(document.lang.word()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&title)) }
                style { (source(include_str!("page.css"))) @if file.is_some() { (source(include_str!("fields.css"))) } }
            }
            body {
                @if pages.is_none() { h1 { (inline(&document.title)) } "\n" }
                @if let Some(film) = &document.film { (UNLESS_WORD[0]) (player(film, document.lang, &title)) (UNLESS_WORD[1]) "\n" }
                main { (content) }
                @if document.film.is_some() { script { (source(include_str!("player.js"))) } }
                @if let Some(file) = file {
                    (fields::buttons(document.lang, file, &content))
                    script { (source(include_str!("fields.js"))) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    ByHand,
    OnScreen,
}

/// A file of ours, the same whatever line ends git gave it.
fn source(text: &str) -> Markup {
    PreEscaped(text.replace('\r', ""))
}

fn player(film: &Film, lang: Lang, title: &str) -> Markup {
    let last = film.frames.len().saturating_sub(1) as i64;
    let button = |step: i64, sign, name: Text| html! { button value=(step) title=(name) aria-label=(name) { (sign) } };
    html! {
        aside {
            figure { (svg::film(film, title)) }
            nav hidden {
                div {
                    (button(-last, "«", lang.first_frame())) (button(-1, "‹", lang.previous_frame()))
                    input type="range" min="0" max=(last) aria-label=(lang.frame());
                    (button(1, "›", lang.next_frame())) (button(last, "»", lang.last_frame()))
                }
                section aria-live="polite" { @for (_, caption) in &film.frames { p hidden { (inline(caption)) } "\n" } }
            }
        }
    }
}

fn block(block: &Block, title: &str, filling: Filling) -> Markup {
    let line = |text: &Text| match text.spans() {
        [.., last] if last.role == Role::Blank && filling == Filling::OnScreen => {
            fields::line(text)
        }
        _ => inline(text),
    };
    match block {
        Block::Figure(figure) => {
            html! { (UNLESS_WORD[0]) figure style={ "--printed:" ((figure.size.x * figure.points_per_pixel()).ceil()) "pt" } { (svg::still(figure, title)) } (UNLESS_WORD[1]) }
        }
        Block::Page(title) => html! { h1 { (inline(title)) } },
        Block::Heading(text) => html! { h2 { (inline(text)) } },
        Block::Paragraph(text) => html! { p { (line(text)) } },
        Block::List(items) => html! { ul { @for item in items { li { (line(item)) } } } },
        Block::Lines(lines) => html! { pre.wide { @for line in lines { (inline(line)) "\n" } } },
        Block::Table(content) => html! { div.wide { (table(content, filling)) } },
    }
}

fn table(table: &Table, filling: Filling) -> Markup {
    let content = |cell: &Text, heading: &Text, row: usize| {
        if table.is_form && cell.is_empty() && filling == Filling::OnScreen {
            fields::field(&format!("{heading}, {row}"), None)
        } else {
            inline(cell)
        }
    };
    html! {
        table border="1" style={ (TABLE) @if table.is_form { ";width:100%;break-inside:avoid" } } {
            thead { tr { @for (column, cell) in table.header.iter().enumerate() { th style={ (CELL) ";background:#eee" @if table.is_form && column > 0 { ";min-width:5em" } } { (inline(cell)) } } } }
            tbody {
                @for (number, row) in table.rows.iter().enumerate() {
                    "\n" tr data-played[table.is_played && row[0] != "…".into()] style=[table.is_form.then_some("height:2.1em")] { @for (cell, heading) in row.iter().zip(&table.header) { td style=(CELL) { (content(cell, heading, number)) } } }
                }
            }
        }
    }
}

pub(super) fn inline(text: &Text) -> Markup {
    html! {
        @for span in text.spans() {
            @let text = printable(&span.text);
            @match span.role {
                Role::Plain | Role::Blank => (text),
                Role::New => b { (text) },
                Role::Wrong => b style="color:#b00020" { (text) },
                Role::Math => @for (piece, is_exponent) in exponents(&text) {
                    @if is_exponent { sup { (italics(piece)) } } @else { (italics(piece)) }
                },
            }
        }
    }
}

fn italics(formula: &str) -> Markup {
    html! { @for letter in formula.chars() { @if letter.is_alphabetic() { i { (letter) } } @else { (letter) } } }
}
