//! A command with its arguments and options, as they were typed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::commands::Command;
use super::errors;
use super::options::Opt;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::base::message::did_you_mean;
use crate::base::name::closest;

/// What to do. Its names are those of the command line.
///
/// ```
/// use search::app::Request;
///
/// let request = Request::new("A*", ["senegal"])?.with("ties", "low-h")?.with("explain", "true")?;
/// let error = request.with("tyes", "fifo").unwrap_err();
/// assert!(error.to_string().contains("did you mean `--ties`?"));
/// # Ok::<(), search::app::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) command: Command,
    pub(crate) arguments: Vec<PathBuf>,
    pub(crate) options: Vec<(Opt, OsString)>,
}

impl Request {
    pub fn new(command: &str, arguments: impl IntoIterator<Item: Into<PathBuf>>) -> Result<Self> {
        let command = Command::named(command)?;
        let arguments = Vec::from_iter(arguments.into_iter().map(Into::into));
        let wanted = command.arguments();
        let mut lacking = wanted.iter().skip(arguments.len());
        if let Some(missing) = lacking.find(|argument| argument.count.is_required()) {
            return Err(errors::missing_argument(missing.name, command.name()));
        }
        match arguments.get(wanted.len()) {
            Some(extra) if wanted.iter().all(|argument| !argument.count.may_repeat()) => {
                Err(errors::extra_argument(extra.as_path(), command.name()))
            }
            _ => Ok(Self {
                command,
                arguments,
                options: Vec::new(),
            }),
        }
    }

    /// Adds an option. One that takes no value on the command line takes `true`.
    pub fn with(mut self, option: &str, value: impl Into<OsString>) -> Result<Self> {
        let known = self.command.options();
        let Some(&found) = known.iter().find(|known| known.name() == option) else {
            return Err(unknown_option(&self.command, &format!("--{option}")));
        };
        self.options.push((found, value.into()));
        Ok(self)
    }

    /// Where the output is meant to go. None for the standard output.
    pub fn output(&self) -> Option<&Path> {
        self.value(Opt::Output)
            .map(Path::new)
            .filter(|path| *path != Path::new("-"))
    }

    pub(crate) fn lang(&self) -> Option<Lang> {
        Lang::from_word(self.value(Opt::Lang)?.to_str()?)
    }

    pub(crate) fn value(&self, option: Opt) -> Option<&OsString> {
        self.options
            .iter()
            .find(|(given, _)| *given == option)
            .map(|(_, value)| value)
    }

    /// The argument that names a problem.
    pub(crate) fn problem(&self) -> Option<&Path> {
        if matches!(self.command, Command::Check | Command::Generate) {
            let is_exam = super::question_kind::QuestionKind::all_in(&self.arguments[0]).is_err();
            return self
                .arguments
                .get(usize::from(!is_exam))
                .map(PathBuf::as_path);
        }
        let index = self
            .command
            .arguments()
            .iter()
            .position(|argument| argument.name == "PROBLEM")?;
        self.arguments.get(index).map(PathBuf::as_path)
    }
}

pub(crate) fn unknown_option(command: &Command, typed: &str) -> Diagnostic {
    let flags: Vec<_> = command.options().into_iter().map(Opt::flag).collect();
    let error = errors::unknown_option(typed, command.name());
    match closest(typed, flags.iter().map(String::as_str)) {
        Some(nearest) => error.with_help(did_you_mean(nearest)),
        None => error,
    }
}
