//! From a document to the text of one format. Each format owns its escaping.

pub mod archive;
mod elastic;
mod fields;
pub mod html;
mod inline;
pub mod latex;
mod layout;
pub mod leaves;
pub mod markdown;
pub mod moodle;
pub mod office;
mod picture;
mod player;
pub mod sheet;
pub mod svg;
pub mod terminal;
pub mod typst;

/// In characters. A sketch with a longer line is set in smaller type, to fit the page.
const PRINTED_LINE: usize = 90;

/// A length, to the tenth that figures are written with.
fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// Each of `items` as `write` gives it, with `separator` between them.
fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl FnMut(T) -> String,
) -> String {
    Vec::from_iter(items.into_iter().map(write)).join(separator)
}
