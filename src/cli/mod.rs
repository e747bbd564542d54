//! The command line: it parses, reads, writes and prints. Nothing else in the crate does.

mod disk;
mod errors;
mod failure;
mod feedback;
mod help;
mod interrupt;
mod output;
mod own_files;
mod parser;
mod programs;
mod progress;
mod save;
mod submissions;

use std::ffi::OsString;
use std::process::ExitCode;

use self::disk::Disk;
pub use self::parser::parse;
use crate::app::{self, Diagnostic, Lang, Purpose, Report, Request, Result, Severity, Status};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let disk = Disk::default();
    if words.is_empty() {
        failure::say(&help::overview(Lang::En));
        return ExitCode::from(Status::BadInput as u8);
    }
    // An error outside `app` is worded as `app` would word it.
    let of_a_file = || {
        words
            .iter()
            .skip(1)
            .take(3)
            .find_map(|word| app::language_of(&disk, word.as_ref()))
    };
    let lang = || parser::language(&words).or_else(of_a_file);
    let reword = |error: Diagnostic| error.in_language(lang().unwrap_or_default());
    let request = parse(&words)
        .and_then(|request| check_destinations(&request).map(|()| request))
        .map_err(reword);
    let status = request.and_then(|request| {
        let report = app::run(&disk, &request)?;
        let lang = report.lang;
        deliver(&disk, &request, report).map_err(|error| error.in_language(lang))
    });
    let status = status.unwrap_or_else(|error| {
        failure::print(&error);
        if error.severity == Severity::Stopped {
            Status::Limit
        } else {
            Status::BadInput
        }
    });
    ExitCode::from(status as u8)
}

/// What can be refused before the work starts.
fn check_destinations(request: &Request) -> Result<()> {
    request.output().map_or(Ok(()), |path| {
        output::refuse_unsafe(path, &request.arguments)
    })
}

/// Writes all that a report holds, once all of it has been found safe to write.
fn deliver(disk: &Disk, request: &Request, mut report: Report) -> Result<Status> {
    let (inputs, answers) = disk.inputs();
    let inputs = [inputs, answers.clone()].concat();
    if let Some(path) = request.output() {
        output::refuse_unsafe(path, &inputs)?;
    } else if report.output.is_binary() {
        output::refuse_terminal()?;
    }
    if let Some((path, bytes)) = &report.attachment {
        output::refuse_unsafe(path, &inputs)?;
        if !std::fs::read(path).is_ok_and(|old| old == *bytes) {
            output::refuse_other_archive(path, request.output())?;
        }
        output::to_file(path, |out| out.write_all(bytes))?;
    }
    match report.folder {
        Some(folder) if folder.purpose == Purpose::Exam => {
            save::folder(&folder.path, folder.files.into_iter()).map_err(|error| {
                errors::cannot_write(folder.path.as_path(), failure::cause(&error))
            })?;
        }
        Some(folder) => report
            .notes
            .extend(feedback::write(&folder, &answers, request.output())?),
        None => {}
    }
    output::write(report.output, request.output())?;
    for note in report.notes.into_iter().chain(disk.what_was_left_out()) {
        failure::print(&note.in_language(report.lang));
    }
    Ok(report.status)
}
