//! `search diff`.

use std::path::Path;

use super::session::Session;
use super::{Report, Status, errors, source};
use crate::answer::heading::Column;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::files::{self, Body, Unreadable};
use crate::judge::diff::{Side, diff};
use crate::report::{self, json};

pub fn run(session: &Session) -> Result<Report> {
    let presentation = session.presentation(&[])?;
    let (expected, answer) = (&session.arguments()[0], &session.arguments()[1]);
    let mut diff =
        diff(&open(session, expected)?, &open(session, answer)?).map_err(|side| match side {
            Side::Expected(cause) => unreadable(expected, &cause),
            Side::Answer(cause) => unreadable(answer, &cause),
        })?;

    // With no problem file, the expected table's own headings tell the language.
    let mut headings = diff.tables.iter().flat_map(|table| &table.headings);
    let is_french = headings
        .any(|heading| Column::read(heading).has("tour sort pas limite seuil etat lieu ville"));
    session.hear(is_french.then_some(Lang::Fr));
    let shown = |path: &Path| {
        path.display()
            .to_string()
            .replace(std::path::MAIN_SEPARATOR, "/")
    };
    for (doubts, path) in diff.doubts.iter_mut().zip([expected, answer]) {
        doubts.iter_mut().for_each(|doubt| doubt.file = shown(path));
    }
    let document =
        || report::diff::document(session.lang(), &shown(expected), &shown(answer), &diff);
    let output = presentation.either(document, || json::check::diff(session.lang(), &diff));
    Ok(Report {
        status: match diff.differences() {
            0 if diff.has_doubts() => Status::BadInput,
            0 => Status::Done,
            _ => Status::Mistake,
        },
        ..Report::new(output)
    })
}

fn open(session: &Session, path: &Path) -> Result<Body> {
    let bytes = source::read(session.host, path, files::MAX_BYTES)
        .map_err(|cause| Diagnostic::new(cause, None))?;
    files::open(&bytes).map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &Unreadable) -> Diagnostic {
    Diagnostic::new(
        errors::no_trace(path),
        Message::worded(|lang| lang.why_unreadable(cause)),
    )
}
