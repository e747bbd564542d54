//! The folder that `generate` writes, as `check` reads it back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Exam, Variant, errors};
use crate::app::session::Session;
use crate::app::source;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::class::roster::Roster;
use crate::class::table::at_line;

pub const RECORD: &str = "exam.toml";
pub const ROSTER: &str = "roster.csv";
pub const MARKS: &str = "marks.xlsx";
pub const MAPS: &str = "problems";
pub const BOARDS: &str = "boards";

/// What an exam puts in its folder beside those files, whatever the extension.
const ENTRIES: [&str; 8] = [
    MAPS,
    BOARDS,
    "fixed",
    "sheets",
    "keys",
    "all-sheets",
    "all-keys",
    "moodle",
];

/// Whether an exam's folder may hold something of this name.
pub fn is_entry(path: &Path) -> bool {
    let (name, stem) = (
        path.file_name().unwrap_or_default(),
        path.file_stem().unwrap_or_default(),
    );
    [RECORD, ROSTER, MARKS]
        .iter()
        .any(|file| name.eq_ignore_ascii_case(file))
        || ENTRIES.iter().any(|entry| stem.eq_ignore_ascii_case(entry))
}

/// The largest class list, marks file or worksheet.
const MAX_TABLE_BYTES: u64 = 8 << 20;

/// A table of the teacher's. `help` says what to give.
pub fn table_bytes(session: &Session, path: &Path, help: Message) -> Result<Vec<u8>> {
    source::read(session.host, path, MAX_TABLE_BYTES).map_err(|cause| Diagnostic::new(cause, help))
}

/// That of `--roster`.
pub fn given_roster(session: &Session) -> Result<Option<Roster>> {
    let Some(path) = &session.options.roster else {
        return Ok(None);
    };
    let (roster, notes) = Roster::read(
        &path.display().to_string(),
        &table_bytes(session, path, errors::give_roster())?,
    )?;
    session.tell(notes);
    Ok(Some(roster))
}

/// None for a folder that has only its problems.
pub fn exam(session: &Session, folder: &Path) -> Result<Option<Exam>> {
    let path = folder.join(RECORD);
    let is_exam = source::find(session.host, &path).is_ok_and(|source| source.is_exam());
    if is_exam {
        Exam::open(session, &path).map(Some)
    } else {
        Ok(None)
    }
}

/// By their codes. An exam on fixed problems has none.
pub fn variants(session: &Session, folder: &Path) -> Result<Vec<Variant>> {
    let stem = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let problems = |entries: Option<Vec<PathBuf>>| {
        let is_problem = |path: &PathBuf| {
            path.extension().is_some_and(|end| end == "toml") && !path.ends_with(RECORD)
        };
        entries.into_iter().flatten().filter(is_problem)
    };
    let host = session.host;
    let mut variants: BTreeMap<String, Variant> = BTreeMap::new();
    for path in problems(host.list(&folder.join(MAPS)).or_else(|| host.list(folder))) {
        variants.entry(stem(&path)).or_default().map = Some(session.open(&path)?);
    }
    for path in problems(host.list(&folder.join(BOARDS))) {
        variants.entry(stem(&path)).or_default().board = Some(session.open(&path)?);
    }
    Ok(variants
        .into_iter()
        .map(|(code, variant)| Variant {
            code: Some(code),
            ..variant
        })
        .collect())
}

/// Who was given which variant. None if the exam was set for a number of students.
pub fn roster(session: &Session, folder: &Path, variants: &[Variant]) -> Result<Option<Roster>> {
    let path = folder.join(ROSTER);
    if session.host.file(&path).is_err() {
        return Ok(None);
    }
    let name = path.display().to_string();
    let (roster, notes) =
        Roster::read_kept(&name, &table_bytes(session, &path, errors::give_roster())?)?;
    session.tell(notes);
    for entry in &roster.entries {
        if let Some(code) = &entry.code
            && !variants.is_empty()
            && !variants.iter().any(|variant| variant.code == entry.code)
        {
            return Err(at_line(
                errors::lost_variant(Message::typed(code)),
                &name,
                entry.line,
            ));
        }
    }
    Ok(if roster.entries.is_empty() {
        None
    } else {
        Some(roster)
    })
}
