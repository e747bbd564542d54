//! One self-contained web page.

use maud::{DOCTYPE, Markup, html};

use super::inline::{UNLESS_WORD, inline, source};
use super::layout::PageFit;
use super::{fields, leaves, player, svg};
use crate::base::keyword::Keyword;
use crate::base::name::printable;
use crate::document::{Document, DocumentBlock, Table, Text, TextRole};

// On each element, because a style sheet stays behind when a table is copied into Word.
const TABLE: &str = "border-collapse:collapse";
const CELL: &str = "border:1px solid #555;padding:3px 8px;vertical-align:top;text-align:left";

/// So many columns fit a phone, and so many half of a laptop's screen.
const FEW_COLUMNS: usize = 3;
const MANY_COLUMNS: usize = 6;
/// In pixels, on a screen.
const SMALLEST_LABEL: f64 = 11.0;

pub fn render(document: &Document) -> String {
    let (title, file) = (document.title.to_string(), document.file.as_deref());
    let filling = if file.is_some() {
        Filling::OnScreen
    } else {
        Filling::ByHand
    };
    let pages = leaves::pages(document);
    let content = match &pages {
        Some(pages) => html! { section.page { (paged(pages, &title, filling)) } },
        None => html! { @for part in &document.blocks { (block(part, &title, filling)) "\n" } },
    };
    let omission =
        html! { @if let Some(omission) = &document.omission { (player::omission(omission)) } };
    let page = html! {
        (DOCTYPE)
        html lang=(document.lang.word()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&title)) }
                style {
                    (source(include_str!("page.css")))
                    @if document.film.is_some() { (source(include_str!("player.css"))) }
                    @if file.is_some() { (source(include_str!("fields.css"))) }
                }
            }
            body {
                @if file.is_some() { (fields::warning(document.lang)) }
                @if let Some(film) = &document.film {
                    main { (omission) (player::render(document, film, &content)) }
                } @else {
                    @if let (Some(title), None) = (document.shown_title(), &pages) {
                        h1 { (inline(title)) } "\n"
                    }
                    main { (omission) (content) }
                }
                @if let Some(file) = file {
                    (fields::bar(document.lang, file, &content))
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

/// On a screen, which has no pages, a figure stays in sight down to the last table that needs it.
fn paged(pages: &[Vec<DocumentBlock>], title: &str, filling: Filling) -> Markup {
    // None stands for a page break.
    let of_page = |page| std::iter::once(None).chain(<[DocumentBlock]>::iter(page).map(Some));
    let parts = Vec::from_iter(pages.iter().map(Vec::as_slice).flat_map(of_page).skip(1));
    let write = |parts: &[Option<&DocumentBlock>]| {
        html! {
            @for part in parts {
                @if let Some(part) = part {
                    (block(part, title, filling))
                } @else { div.turn {} } "\n"
            }
        }
    };
    let is_figure = |part: &Option<&DocumentBlock>| matches!(part, Some(DocumentBlock::Figure(_)));
    html! {
        @for run in parts.chunk_by(|_, next| !is_figure(next)) {
            @match run.iter().rposition(|part| part.is_some_and(leaves::needs_figure)) {
                Some(last) if is_figure(&run[0]) => {
                    div.sight { (write(&run[..=last])) } (write(&run[last + 1..]))
                }
                _ => (write(run)),
            }
        }
    }
}

/// A document as a part of another page, which has the styles.
pub fn fragment(document: &Document) -> String {
    let title = document.title.to_string();
    let fragment = html! {
        @if let Some(title) = document.shown_title() { h1 { (inline(title)) } }
        @for part in &document.blocks { (block(part, &title, Filling::ByHand)) }
    };
    fragment.into_string()
}

fn block(block: &DocumentBlock, title: &str, filling: Filling) -> Markup {
    let line = |text: &Text| match text.spans() {
        [.., last] if last.role == TextRole::Blank && filling == Filling::OnScreen => {
            fields::line(text)
        }
        _ => inline(text),
    };
    match block {
        DocumentBlock::Figure(figure) => {
            let legible = figure
                .smallest_label()
                .map_or(0.0, |size| figure.size.x * SMALLEST_LABEL / size);
            let printed = figure.size.x * figure.points_per_pixel();
            let least_height = legible * figure.size.y / figure.size.x;
            html! {
                (UNLESS_WORD[0])
                figure.still style={
                    "--legible:" (legible.ceil()) "px;"
                    "--least-height:" (least_height.ceil()) "px;"
                    "--printed:" (printed.ceil()) "pt"
                } { (svg::still(figure, title)) }
                (UNLESS_WORD[1])
            }
        }
        DocumentBlock::Page(title) => html! { h1 { (inline(title)) } },
        DocumentBlock::Heading(text) => html! { h2 { (inline(text)) } },
        DocumentBlock::Paragraph(text) => html! { p { (line(text)) } },
        DocumentBlock::List(items) => html! { ul { @for item in items { li { (line(item)) } } } },
        DocumentBlock::Lines(lines) => {
            html! { pre.wide { @for line in lines { (inline(line)) "\n" } } }
        }
        DocumentBlock::Table(content) => {
            html! {
                div.wide.cards[has_cards(content)].many[content.header.len() > MANY_COLUMNS] {
                    (table(content, filling))
                }
            }
        }
    }
}

/// Whether a narrow screen shows each row as a card, whose cells bear their headings.
fn has_cards(table: &Table) -> bool {
    table.header.len() > FEW_COLUMNS && !table.is_form && !table.is_aside
}

fn table(table: &Table, filling: Filling) -> Markup {
    let shares = if table.is_form {
        PageFit::new(table).shares
    } else {
        Vec::new()
    };
    let content = |cell: &Text, heading: &Text, row: usize| {
        if table.is_form && cell.is_empty() && filling == Filling::OnScreen {
            fields::field(&format!("{heading}, {row}"), None)
        } else {
            inline(cell)
        }
    };
    html! {
        table border="1" style={ (TABLE) @if table.is_form { ";width:100%;break-inside:avoid" } } {
            thead { tr {
                @for (column, cell) in table.header.iter().enumerate() {
                    @let percent = shares.get(column).map(|share| (share * 100.0).round());
                    th style={
                        (CELL) ";background:#eee"
                        @if let Some(percent) = percent { ";width:" (percent) "%" }
                    } { (inline(cell)) }
                }
            } }
            tbody {
                @for (number, row) in table.rows.iter().enumerate() {
                    @let is_played = table.is_played && row[0] != "…".into();
                    "\n"
                    tr data-played[is_played] style=[table.is_form.then_some("height:2.1em")] {
                        @for (cell, heading) in row.iter().zip(&table.header) {
                            @let label = has_cards(table).then(|| printable(&heading.to_string()));
                            td style=(CELL) data-label=[label] { (content(cell, heading, number)) }
                        }
                    }
                }
            }
        }
    }
}
