//! The commands. Each is a function from a [`Request`] and a [`Host`] to a [`Report`].
//!
//! Nothing here opens a file, parses a command line or knows of a terminal.

mod binder;
mod changes;
pub(crate) mod check;
pub(crate) mod commands;
mod compare;
mod convert;
mod diff;
pub(crate) mod errors;
pub mod exam;
mod example;
mod files;
mod generate;
mod host;
mod local;
pub(crate) mod options;
pub mod page;
mod presentation;
mod programs;
mod question_kind;
mod report;
pub(crate) mod request;
mod session;
mod source;
mod study;
mod trace;

use self::binder::Binder;
use self::commands::Command;
pub use self::files::Files;
pub use self::host::{Host, Progress};
pub use self::report::{Folder, Output, Purpose, Report, Status};
pub use self::request::Request;
use self::session::Session;
pub use self::source::language_of;
pub use crate::base::diagnostic::{Diagnostic, Result, Severity, Source};
pub use crate::base::lang::Lang;
pub use crate::base::message::Message;
pub use crate::class::{Bytes, FileNode, ListedFile, SeekableBytes, Stored};

/// Does what `request` asks. A diagnostic is in the language of the output.
///
/// ```
/// use search::app::{self, Files, Request};
///
/// let host = Files::default().with("p.toml", "kind = 'graph'\nedges = [['A', 'B', 2.5]]");
/// let request = Request::new("ucs", ["p.toml"])?.with("from", "A")?.with("to", "B")?;
/// assert!(app::run(&host, &request)?.output.text().contains("Cost: 2.5"));
///
/// let misspelt = Request::new("bfs", ["senegal"])?.with("from", "Dakr")?;
/// let error = app::run(&host, &misspelt).err().unwrap();
/// assert!(error.to_string().contains("vouliez-vous dire `Dakar`"));
/// # Ok::<(), app::Diagnostic>(())
/// ```
pub fn run(host: &dyn Host, request: &Request) -> Result<Report> {
    let lang = request.lang().unwrap_or_default();
    match Binder::named(host, request).map_err(|error| error.in_language(lang))? {
        Some(binder) => Ok(binder.check(host, request)?.0),
        None => in_session(host, request, |session| dispatch(session, &request.command)),
    }
}

fn in_session(
    host: &dyn Host,
    request: &Request,
    work: impl FnOnce(&Session) -> Result<Report>,
) -> Result<Report> {
    Session::run(host, request, |session| {
        let mut report = work(session)?;
        if let Some(path) = request.output() {
            report.put_figure_beside(path);
        }
        report.lang = session.lang();
        for note in &mut report.notes {
            note.lang = report.lang;
        }
        Ok(report)
    })
}

fn dispatch(session: &Session, command: &Command) -> Result<Report> {
    match command {
        Command::Search(algorithm) => trace::run(session, *algorithm),
        Command::Plan(planner) => changes::plan(session, *planner),
        Command::Glue => changes::glue(session),
        Command::HillClimbing => local::climb(session),
        Command::Annealing => local::anneal(session),
        Command::Cooling => local::cooling(session),
        Command::Compare => compare::run(session),
        Command::Heuristic => study::audit(session),
        Command::Info => study::info(session),
        Command::Growth => study::growth(session),
        Command::Check => check::run(session),
        Command::Test => programs::run(session),
        Command::Generate => generate::run(session),
        Command::Diff => diff::run(session),
        Command::Convert => convert::run(session),
        Command::Example => example::run(session),
        Command::Print(text) => Ok(Report::new(Output::bytes(text.as_str()))),
    }
}
