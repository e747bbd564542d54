//! A whole exam as one set of files, which the page keeps, saves as a zip archive,
//! and `check` opens.
//!
//! `docs/page.md` lists what is in it.
//! Each decision is a file of its own, so that two never overwrite each other.

pub mod decision;
mod host;
pub mod marked;
mod opening;
pub mod settlement;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::base::decode;
use crate::base::diagnostic::{Result, diagnostics};

/// It says that the files beside it are a binder, and of which version.
const LABEL: &str = "search-exam.txt";
const VERSION: &str = "1";
/// The exam as the teacher wrote it, with its problems beside it.
pub const SOURCE: &str = "source/exam.toml";
/// What `generate` made of it.
pub const SHEETS: &str = "exam";
pub const CLASS_LIST: &str = "class-list";
pub const WORKSHEET: &str = "worksheet";
/// It has a numbered folder for each delivery.
const PAPERS: &str = "papers";
const DECISIONS: &str = "decisions";
const GIVEN: &str = "given";
const OUT_OF: &str = "settings/out-of.txt";

diagnostics! {
    damaged(path) {
        "{path} is damaged, in this saved exam", "{path} est endommagé, dans cet examen enregistré"
        => "open another copy of the exam", "ouvrez une autre copie de l’examen"
    }
}

/// The path of a file that the teacher has added, less the folder in which a binder keeps it.
pub fn own_name(path: &str) -> &str {
    let is_delivery = |(number, _): &(&str, &str)| number.parse::<u64>().is_ok();
    match path.split_once('/') {
        Some((CLASS_LIST | WORKSHEET | "source", name)) => name,
        Some((PAPERS, rest)) => rest
            .split_once('/')
            .filter(is_delivery)
            .map_or(path, |(_, name)| name),
        _ => path,
    }
}

/// Files by their paths.
#[derive(Clone, Default)]
pub struct Binder(BTreeMap<String, Arc<[u8]>>);

impl Binder {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let shared = |(path, bytes): (String, Vec<u8>)| (path, bytes.into());
        Self(files.into_iter().map(shared).collect())
    }

    pub fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let owned = |(path, bytes): (String, Arc<[u8]>)| (path, bytes.to_vec());
        self.0.into_iter().map(owned).collect()
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| &**bytes)
    }

    pub(super) fn text(&self, path: &str) -> Option<String> {
        Some(decode::text(self.file(path)?).trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The paths in a folder, at any depth.
    pub(super) fn paths<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        let is_inside = move |path: &&str| {
            let rest = path.strip_prefix(folder);
            rest.is_some_and(|rest| rest.starts_with('/'))
        };
        self.0.keys().map(String::as_str).filter(is_inside)
    }

    /// What each file of a folder holds, with its path.
    fn records<Record: DeserializeOwned>(&self, folder: &str) -> Result<Vec<(String, Record)>> {
        let read = |path: &str| match serde_json::from_slice(&self.0[path]) {
            Ok(record) => Ok((path.to_owned(), record)),
            Err(_) => Err(damaged(path)),
        };
        self.paths(folder).map(read).collect()
    }
}
