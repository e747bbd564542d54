//! `search diff`.

use std::path::Path;

use super::presentation::Presentation;
use super::session::Session;
use super::{Report, Status, errors, source};
use crate::answer::heading::Column;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::path::{is_zip, shown};
use crate::files::{self, Body, Unreadable};
use crate::judge::diff::{Diff, Side, diff};
use crate::report::{self, json};

pub fn run(session: &Session) -> Result<Report> {
    let presentation = session.presentation(&[])?;
    let (expected, answer) = (&session.arguments()[0], &session.arguments()[1]);
    if session.host.list(answer).is_some() || is_zip(answer) {
        return of_a_class(session, presentation, expected, answer);
    }
    let mut diff =
        diff(&open(session, expected)?, &open(session, answer)?).map_err(|side| match side {
            Side::Expected(cause) => unreadable(expected, &cause),
            Side::Answer(cause) => unreadable(answer, &cause),
        })?;

    take_language_from_headings(session, &diff);
    for (doubts, path) in diff.doubts.iter_mut().zip([expected, answer]) {
        doubts.iter_mut().for_each(|doubt| doubt.file = shown(path));
    }
    let document =
        || report::diff::document(session.lang(), &shown(expected), &shown(answer), &diff);
    let output = presentation.either(document, || json::check::diff(session.lang(), &diff));
    Ok(Report {
        status: status(&diff),
        ..Report::new(output)
    })
}

/// A line for each file of a folder.
fn of_a_class(
    session: &Session,
    presentation: Presentation,
    expected: &Path,
    folder: &Path,
) -> Result<Report> {
    let key = open(session, expected)?;
    let cause = |(Side::Expected(cause) | Side::Answer(cause))| cause;
    let with_itself = diff(&key, &key).map_err(|side| unreadable(expected, &cause(side)))?;
    take_language_from_headings(session, &with_itself);
    let mut files = Vec::new();
    let (paths, aside) = ([folder.to_owned()], [expected.to_owned()]);
    for root in session.host.answers(&paths, &aside)? {
        root.each_file(&mut |node| {
            let file = node.open();
            let compare = |body| diff(&key, &body).map_err(cause);
            files.push((file.path, file.page.and_then(compare)));
        });
    }
    if files.is_empty() {
        return Err(errors::no_answers(folder));
    }
    let lang = session.lang();
    let document = || report::diff::of_a_class(lang, &expected.display().to_string(), &files);
    let output = presentation.either(document, || json::check::diffs(lang, &files));
    let worst = files
        .iter()
        .map(|(_, diff)| diff.as_ref().map_or(Status::BadInput, status))
        .max();
    Ok(Report {
        status: worst.unwrap_or(Status::Done),
        ..Report::new(output)
    })
}

fn status(diff: &Diff) -> Status {
    match diff.differences() {
        0 if diff.has_doubts() => Status::BadInput,
        0 => Status::Done,
        _ => Status::Mistake,
    }
}

/// With no problem file, the expected table's own headings tell the language.
fn take_language_from_headings(session: &Session, diff: &Diff) {
    let mut headings = diff.tables.iter().flat_map(|table| &table.headings);
    let is_french = headings
        .any(|heading| Column::read(heading).has("tour sort pas limite seuil etat lieu ville"));
    session.set_language_once(is_french.then_some(Lang::Fr));
}

fn open(session: &Session, path: &Path) -> Result<Body> {
    let bytes = source::read(session.host, path, files::MAX_BYTES)?;
    files::open(&bytes).map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &Unreadable) -> Diagnostic {
    Diagnostic::new(
        errors::no_trace(path),
        Message::worded(|lang| lang.why_unreadable(cause)),
    )
}
