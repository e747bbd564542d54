//! From a document to the text of one format. Each format owns its escaping.

pub mod archive;
mod elastic;
mod fields;
pub mod html;
mod inline;
mod latex;
mod layout;
pub mod leaves;
pub mod markdown;
pub mod moodle;
pub mod office;
mod picture;
mod player;
mod sheet;
pub mod svg;
mod terminal;
mod typst;

use crate::base::keyword::keywords;
use crate::document::Document;

keywords! {
    /// The formats that a document can take.
    pub enum Markup { Text, Markdown, Latex, Typst, Html, Tsv, Csv }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// A whole LaTeX or Typst document, not a fragment.
    pub standalone: bool,
    /// The terminal's width, when the text goes to one.
    pub terminal: Option<usize>,
}

/// A length, to the tenth that figures are written with.
fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

pub fn render(document: &Document, markup: Markup, options: Options) -> String {
    match markup {
        Markup::Text => terminal::render(document, options.terminal),
        Markup::Markdown => markdown::render(document),
        Markup::Latex => latex::render(document, options.standalone),
        Markup::Typst => typst::render(document, options.standalone),
        Markup::Html => html::render(document),
        Markup::Tsv => sheet::tsv(document),
        Markup::Csv => sheet::csv(document),
    }
}
