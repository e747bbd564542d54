//! `search diff`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::output::OutputArgs;
use super::{Exit, submissions};
use crate::problem::file::Fault;
use crate::mark::diff::{Side, diff};
use crate::mark::read::Unreadable;
use crate::mark::read::heading::Column;
use crate::base::lang::Lang;
use crate::report::json;
use crate::report;

#[derive(Args)]
#[command(after_help = "Example:\n  search diff traces/cheikh-ucs.snap answer.xlsx")]
pub struct DiffArgs {
    /// The right trace, in any format that `check` reads
    expected: PathBuf,
    /// The trace to compare with it
    answer: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &DiffArgs) -> Result<Exit> {
    let output = args.output.open([&args.expected, &args.answer], &[])?;
    let open = |path: &Path| submissions::open(path).page.map_err(|cause| unreadable(path, &cause));
    let (expected, answer) = (open(&args.expected)?, open(&args.answer)?);
    let diff = diff(&expected, &answer).map_err(|side| match side {
        Side::Expected(cause) => unreadable(&args.expected, &cause),
        Side::Answer(cause) => unreadable(&args.answer, &cause),
    })?;

    // With no problem file, the expected table's own headings tell the language.
    let mut headings = diff.tables.iter().flat_map(|table| &table.headings);
    let is_french = headings.any(|heading| Column::read(heading).has("tour sort pas limite seuil etat lieu ville"));
    let lang = args.output.lang(is_french.then_some(Lang::Fr));
    let document =
        || report::diff::document(lang, &submissions::shown(&args.expected), &submissions::shown(&args.answer), &diff);
    output.emit(document, || json::check::diff(&diff))?;
    Ok(if diff.differences() == 0 { Exit::Done } else { Exit::Mistake })
}

fn unreadable(path: &Path, cause: &Unreadable) -> Fault {
    Fault::new(format!("cannot read a trace in {}", path.display()), Lang::En.why_unreadable(cause).to_string())
}
