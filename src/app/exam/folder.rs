//! The folder that `generate` writes, as `check` reads it back.

use std::collections::BTreeMap;
use std::path::Path;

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
    let name = path.file_name().unwrap_or_default();
    let stem = path.file_stem().unwrap_or_default();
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
    let bytes = table_bytes(session, path, errors::give_roster())?;
    let (roster, notes) = Roster::read(&path.display().to_string(), &bytes)?;
    session.tell(notes);
    Ok(Some(roster))
}

/// None for a folder that has only its problems.
pub fn exam(session: &Session, folder: &Path) -> Result<Option<Exam>> {
    let path = folder.join(RECORD);
    let is_exam = source::find(session.host, &path).is_ok_and(|source| source.is_exam());
    is_exam.then(|| Exam::open(session, &path)).transpose()
}

/// By their codes. An exam on fixed problems has none.
pub fn variants(session: &Session, folder: &Path) -> Result<Vec<Variant>> {
    let host = session.host;
    let mut variants: BTreeMap<String, Variant> = BTreeMap::new();
    let maps = host.list(&folder.join(MAPS)).or_else(|| host.list(folder));
    let boards = host.list(&folder.join(BOARDS));
    for (paths, are_boards) in [(maps, false), (boards, true)] {
        for path in paths.into_iter().flatten() {
            if path.extension().is_some_and(|end| end == "toml") && !path.ends_with(RECORD) {
                let code = path.file_stem().unwrap_or_default().to_string_lossy();
                let variant = variants.entry(code.to_string()).or_default();
                variant.code = Some(code.into_owned());
                let problem = Some(session.open(&path)?);
                if are_boards {
                    variant.board = problem;
                } else {
                    variant.map = problem;
                }
            }
        }
    }
    Ok(variants.into_values().collect())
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
            let error = errors::lost_variant(Message::typed(code));
            return Err(at_line(error, &name, entry.line));
        }
    }
    Ok((!roster.entries.is_empty()).then_some(roster))
}
