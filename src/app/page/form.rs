//! An exam's file as the values of a form, and the sheets that are made of it.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use toml::{Table, Value};

use crate::app::binder::{Binder, CLASS_LIST, SHEETS, SOURCE};
use crate::app::exam::folder::{RECORD, ROSTER};
use crate::app::exam::with_canonical_keys;
use crate::app::{self, Host, Lang, Report, Request};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::message::Message;
use crate::base::toml::TomlDocument;
use crate::class::Owner;
use crate::class::roster::{Roster, Seat};

/// The keys of an exam's file, each in its usual spelling.
pub fn values(text: &str) -> Result<serde_json::Value> {
    let source = Arc::new(Source {
        name: RECORD.to_owned(),
        text: text.to_owned(),
    });
    TomlDocument::parse(text).map_err(|error| error.within(&source))?;
    let mut top = with_canonical_keys(text.parse().map_err(failure)?);
    // JavaScript's numbers have only 53 bits.
    if let Some(seed @ Value::Integer(_)) = top.get_mut("seed") {
        *seed = seed.to_string().into();
    }
    serde_json::to_value(top).map_err(failure)
}

/// The file that has these `values`.
/// The comments that have a line of their own in the `earlier` one stay, at the top.
pub fn file(values: serde_json::Value, earlier: &str) -> Result<String> {
    let table: Table = serde_json::from_value(values).map_err(failure)?;
    let text = table.to_string();
    // A line of a long text may start like a comment.
    let is_comment = |line: &&str| line.starts_with('#') && !text.contains(line);
    let comments = earlier.lines().filter(is_comment);
    Ok(String::from_iter(comments.flat_map(|line| [line, "\n"])) + &text)
}

fn failure(error: impl ToString) -> Diagnostic {
    Message::from(error.to_string()).into()
}

#[derive(Serialize)]
pub struct ClassList {
    names: Vec<String>,
}

/// Who is on a class list. The host is warned of the lines that name nobody.
pub fn class_list(host: &dyn Host, name: &str, bytes: &[u8]) -> Result<ClassList> {
    let (roster, notes) = Roster::read(name, bytes)?;
    notes.iter().for_each(|note| host.warn(note));
    let owners = roster.entries.iter().map(|entry| &entry.owner);
    Ok(ClassList {
        names: owners.map(Owner::label).collect(),
    })
}

/// Makes a binder's sheets. Made again, they have the same seed, and each student keeps their code.
///
/// `options` are those of `generate`, each with its value.
pub fn sheets(host: &dyn Host, binder: &Binder, options: &[(String, String)]) -> Result<Report> {
    const LIST: &str = "class list";
    let mut request = Request::new("generate", [SOURCE])?.with("out", "made")?;
    for (option, value) in options {
        request = request.with(option, value)?;
    }
    let record = binder.text(&format!("{SHEETS}/{RECORD}"));
    let record = record
        .and_then(|text| values(&text).ok())
        .unwrap_or_default();
    if let Some(seed) = record["seed"].as_str() {
        request = request.with("seed", seed)?;
    }
    let host = binder.mounted(host, Path::new(""));
    let Some(list) = binder.paths(CLASS_LIST).next() else {
        return app::run(&host, &request);
    };
    if let Some(dealt) = with_earlier_codes(binder, list) {
        let with_list = Binder::new([(LIST.to_owned(), dealt.csv(Lang::En))]);
        let request = request.clone().with("roster", LIST)?;
        // This fails if there are now too few variants for those codes.
        if let Ok(report) = app::run(&with_list.mounted(&host, Path::new("")), &request) {
            return Ok(report);
        }
    }
    app::run(&host, &request.with("roster", list)?)
}

fn with_earlier_codes(binder: &Binder, list: &str) -> Option<Roster> {
    let read = |path: &str| Some(Roster::read(path, binder.file(path)?).ok()?.0);
    let (listed, earlier) = (read(list)?, read(&format!("{SHEETS}/{ROSTER}"))?);
    let mut dealt = listed.clone().with_codes_of(&earlier);
    dealt
        .entries
        .retain(|entry| listed.find(&entry.owner) != Seat::None);
    Some(dealt)
}
