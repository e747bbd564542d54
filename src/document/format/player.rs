//! The player of a web page: a figure, a caption and a table that go through the turns together.

use maud::{Markup, html};

use super::inline::{UNLESS_WORD, inline, source};
use super::svg;
use crate::document::{Document, Film, Omission, Text};

crate::document::phrases::phrases! {
    first_frame() { "First", "Début" }
    previous_frame() { "Previous", "Précédent" }
    next_frame() { "Next", "Suivant" }
    play() { "Play", "Lecture" }
    last_frame() { "Last", "Fin" }
    explanation_of_turn() { "What happens", "Ce qui se passe" }
    controls() { "Player", "Lecteur" }
    frame() { "Turn", "Tour" }
    whole_figure() { "Whole figure", "Figure entière" }
    table_alone() { "Table alone", "Tableau seul" }
}

/// A host that can run the search again offers the turns.
pub fn omission(
    Omission {
        said,
        offered: [from, to],
    }: &Omission,
) -> Markup {
    html! {
        (UNLESS_WORD[0]) div data-notice data-turns={ (from) ".." (to) } {
            (inline(said))
        } (UNLESS_WORD[1]) "\n"
    }
}

/// `content` is the document's blocks.
/// The script uncovers the controls, so they never show without it.
pub fn render(document: &Document, film: &Film, content: &Markup) -> Markup {
    let (lang, title) = (document.lang, document.title.to_string());
    let last = film.frames.len().saturating_sub(1) as i64;
    let button = |step: i64, sign, name: Text| {
        html! {
            button value=(step) title=(name) aria-label=(name) { (sign) }
        }
    };
    let captions = film.frames.iter().map(|(figure, caption)| {
        let focus = figure.focus.map(|focus| format!("{:?}", focus.numbers()));
        html! { p data-focus=[focus] { (inline(caption)) } "\n" }
    });
    html! {
        div.player.coded[film.frames.iter().any(|(figure, _)| figure.has_code())] {
            @if let Some(title) = document.shown_title() { h1 { (inline(title)) } } "\n"
            (UNLESS_WORD[0])
            div.stage {
                figure tabindex="0" { (svg::film(film, &title)) }
                button.zoom hidden title=(lang.whole_figure()) aria-label=(lang.whole_figure()) {}
            }
            section.captions hidden aria-live="polite" tabindex="0"
                aria-label=(lang.explanation_of_turn()) { @for caption in captions { (caption) } }
            nav hidden aria-label=(lang.controls()) {
                button.auto aria-pressed="false" title=(lang.play()) aria-label=(lang.play()) {}
                (button(-last, "«", lang.first_frame())) (button(-1, "‹", lang.previous_frame()))
                input type="range" min="0" max=(last) aria-label=(lang.frame());
                (button(1, "›", lang.next_frame())) (button(last, "»", lang.last_frame()))
                button.unfold aria-pressed="false" title=(lang.table_alone())
                    aria-label=(lang.table_alone()) { "☰" }
            }
            (UNLESS_WORD[1]) "\n"
            div.rows tabindex="0" {
                (content)
                @if let Some(legend) = &film.legend {
                    (UNLESS_WORD[0]) figure.legend { (svg::still(legend, &title)) } (UNLESS_WORD[1])
                }
            }
        }
        script type="module" {
            (source(include_str!("player.js"))) "play(document.querySelector('.player'));"
        }
    }
}
