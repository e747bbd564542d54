//! What is attached to a page: notes, links, and marks that are left to the viewer to draw.

use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, Point};

use super::Ink;
use crate::base::decode;

/// Of notes on one page. Past them, a picture stands for the rest.
const MOST_BYTES: usize = 64 << 10;
/// The flags `Hidden` and `NoView`.
const NOT_SHOWN: u32 = 2 | 32;

pub fn read(page: &Page, view: Affine, ink: &mut Ink) {
    let annotations = page.raw().get::<Array>(b"Annots").unwrap_or_default();
    let string = |dict: &Dict, key: &[u8]| {
        let string = dict.get::<object::String>(key)?;
        Some(decode::text(string.as_bytes()).to_string())
    };
    let mut bytes = 0;
    for annotation in annotations.filter_iter::<Dict>() {
        let is_shown = annotation.get::<u32>(b"F").unwrap_or(0) & NOT_SHOWN == 0;
        let value = string(&annotation, b"V").filter(|value| !value.is_empty());
        let contents = string(&annotation, b"Contents");
        // Whether it puts something on the page, and what it only tells when it is opened.
        let (draws, text) = match annotation.get::<Name>(b"Subtype").as_deref() {
            Some(b"Link") => (
                false,
                annotation
                    .get::<Dict>(b"A")
                    .and_then(|action| string(&action, b"URI")),
            ),
            Some(b"Popup") => (false, None),
            Some(b"FreeText") => (true, contents.filter(|_| !is_shown)),
            Some(b"Widget") => (value.is_some(), value.filter(|_| !is_shown)),
            Some(b"StrikeOut" | b"Ink") => (true, contents),
            _ => (false, contents),
        };
        bytes += text.as_ref().map_or(0, String::len);
        if draws && !annotation.contains_key(b"AP") || bytes > MOST_BYTES {
            ink.pictures.push(ink.paper);
        }
        if bytes > MOST_BYTES {
            return;
        }
        let [x, bottom, _, top] = annotation.get::<[f64; 4]>(b"Rect").unwrap_or_default();
        ink.unseen
            .extend(text.map(|text| ((view * Point::new(x, top.max(bottom))).y, text)));
    }
}
