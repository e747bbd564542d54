//! The small pieces of a web page: a text, a script, and what Word must skip.

use maud::{Markup, PreEscaped, html};

use crate::base::name::printable;
use crate::document::{Text, TextRole, exponents};

// Word would print a figure's labels as stray text.
pub(super) const UNLESS_WORD: [PreEscaped<&str>; 2] = [
    PreEscaped("<!--[if !mso]><!-->"),
    PreEscaped("<!--<![endif]-->"),
];

/// A file of ours, the same whatever line ends git gave it.
pub(super) fn source(text: &str) -> Markup {
    PreEscaped(text.replace('\r', ""))
}

pub(super) fn inline(text: &Text) -> Markup {
    html! {
        @for span in text.spans() {
            @let text = printable(&span.text);
            @match span.role {
                TextRole::Plain | TextRole::Blank => (text),
                TextRole::New => b { (text) },
                TextRole::Wrong => b style="color:#b00020" { (text) },
                TextRole::Math => @for (piece, is_exponent) in exponents(&text) {
                    @if is_exponent { sup { (italics(piece)) } } @else { (italics(piece)) }
                },
            }
        }
    }
}

fn italics(formula: &str) -> Markup {
    html! {
        @for letter in formula.chars() {
            @if letter.is_alphabetic() { i { (letter) } } @else { (letter) }
        }
    }
}
