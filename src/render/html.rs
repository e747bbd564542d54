//! One self-contained web page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::document::{Block, Document, Role, Table, Text, exponents};
use crate::keyword::Keyword;
use crate::name::printable;

const PAGE: &str = "body{font-family:Calibri,Arial,sans-serif;line-height:1.4;max-width:70em;margin:1.5em auto;padding:0 1em}\
h1{font-size:1.4em}h2{font-size:1.15em}.wide{overflow-x:auto;margin:1em 0}tr{break-inside:avoid}";

// On each element, because a style sheet stays behind when a table is copied into Word.
const TABLE: &str = "border-collapse:collapse";
const CELL: &str = "border:1px solid #555;padding:3px 8px;vertical-align:top;text-align:left";

pub fn render(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(document.lang.word()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&document.title.to_string())) }
                style { (PreEscaped(PAGE)) }
            }
            body {
                h1 { (inline(&document.title)) } "\n"
                @for part in &document.blocks { (block(part)) "\n" }
            }
        }
    };
    page.into_string() + "\n"
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(text) => html! { h2 { (inline(text)) } },
        Block::Paragraph(text) => html! { p { (inline(text)) } },
        Block::List(items) => html! { ul { @for item in items { li { (inline(item)) } } } },
        Block::Lines(lines) => html! { pre.wide { @for line in lines { (inline(line)) "\n" } } },
        Block::Table(content) => html! { div.wide { (table(content)) } },
    }
}

fn table(table: &Table) -> Markup {
    html! {
        table border="1" style={ (TABLE) @if table.is_form { ";width:100%" } } {
            thead { tr { @for cell in &table.header { th style={ (CELL) ";background:#eee" } { (inline(cell)) } } } }
            tbody {
                @for row in &table.rows {
                    "\n" tr style=[table.is_form.then_some("height:2.6em")] { @for cell in row { td style=(CELL) { (inline(cell)) } } }
                }
            }
        }
    }
}

fn inline(text: &Text) -> Markup {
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
