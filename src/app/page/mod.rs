//! What a host with a screen asks for, besides the commands.

mod catalogue;
mod practice;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use self::catalogue::{Catalogue, catalogue};
pub use self::practice::{Board, Choice, Move, TypedSuccessor, practise};
use super::{Host, Lang, Result};
use crate::base::decode;
use crate::base::toml::Document;
use crate::document::format::html;
use crate::report;

/// One of a student's files.
pub struct Work {
    pub path: String,
    pub bytes: Vec<u8>,
    /// What can be read in it, as a piece of HTML.
    pub html: String,
}

/// The files and folders that `check` calls `places`, among the `answers` that it was given.
pub fn work(
    host: &dyn Host,
    answers: &[PathBuf],
    places: &[String],
    lang: Lang,
) -> Result<Vec<Work>> {
    let roots = host.answers(answers, &[])?;
    let at = |place: &String| {
        roots
            .iter()
            .flat_map(|root| root.files_at(place))
            .collect::<Vec<_>>()
    };
    let files: BTreeMap<_, _> = places.iter().flat_map(at).collect();
    let seen = |(path, bytes): (String, Vec<u8>)| Work {
        html: html::fragment(&report::work::document(lang, &bytes)),
        path,
        bytes,
    };
    Ok(files.into_iter().map(seen).collect())
}

/// The text of a file, in whatever encoding it was saved.
pub fn text(bytes: &[u8]) -> String {
    decode::text(bytes)
}

/// The `kind` of a problem's or an exam's file.
pub fn kind(text: &str) -> Option<String> {
    top_key(text, "kind")
}

fn top_key(text: &str, key: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let top = document.top(|_| false);
    Some(top.get(key)?.as_text()?.to_owned())
}
