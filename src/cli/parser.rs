//! From the words of a command line to a request. It reads nothing and prints nothing.

use std::ffi::OsString;

use clap::ValueEnum;
use clap::error::{ContextKind, ErrorKind};
use clap_complete::Shell;

use super::{errors, help};
use crate::app::commands::Command;
use crate::app::options::Arity;
use crate::app::request::unknown_option;
use crate::app::{self, Diagnostic, Lang, Request, Result};
use crate::base::keyword::Keyword;

/// `words` are those that follow `search`.
/// A call for help is a request too: its output is the help.
///
/// ```
/// use search::{app, cli};
///
/// let request = cli::parse(["astar", "senegal", "--summary", "--lang", "en"])?;
/// assert!(app::run(&app::Files::default(), &request)?.output.text().contains("Cost: 199 km"));
/// # Ok::<(), app::Diagnostic>(())
/// ```
pub fn parse(words: impl IntoIterator<Item: Into<OsString>>) -> Result<Request> {
    let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    let lang = language(&words).unwrap_or_default();
    request(&words, lang).map_err(|error| Diagnostic { lang, ..error })
}

/// The value of `--lang`, wherever it stands.
pub fn language(words: &[OsString]) -> Option<Lang> {
    let mut pieces = words
        .iter()
        .flat_map(|word| word.to_str().unwrap_or_default().splitn(2, '='));
    pieces.find(|&piece| piece == "--lang")?;
    Lang::from_word(pieces.next()?)
}

fn printing(text: String) -> Result<Request> {
    Ok(Request {
        command: Command::Print(text),
        arguments: Vec::new(),
        options: Vec::new(),
    })
}

fn request(words: &[OsString], lang: Lang) -> Result<Request> {
    let word = |index: usize| {
        words
            .get(index)
            .map(|word| word.to_string_lossy())
            .unwrap_or_default()
    };
    let command = match word(0).to_lowercase().as_str() {
        "-v" | "--version" => return printing(format!("search {}\n", env!("CARGO_PKG_VERSION"))),
        "help" if word(1).starts_with(char::is_alphabetic) => {
            return printing(
                help::describe(&Command::named(&word(1))?, lang)
                    .render_help()
                    .to_string(),
            );
        }
        "" | "help" => return printing(help::overview(lang)),
        _ if word(0).starts_with('-')
            && words.iter().any(|word| word == "-h" || word == "--help") =>
        {
            return printing(help::overview(lang));
        }
        "completions" => return printing(help::completions(shell(&word(1))?)),
        _ => Command::named(&word(0))?,
    };
    let matches = match help::describe(&command, lang).try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => return printing(error.to_string()),
        Err(error) => return Err(explain(&error, &command)),
    };
    let values = |name| matches.get_many::<OsString>(name).into_iter().flatten();
    let mut request = Request::new(
        command.name(),
        command.arguments().iter().flat_map(|one| values(one.name)),
    )?;
    for option in command.options() {
        if option.arity() != Arity::Flag {
            request
                .options
                .extend(values(option.name()).map(|value| (option, value.clone())));
        } else if matches.get_flag(option.name()) {
            request.options.push((option, "true".into()));
        }
    }
    Ok(request)
}

fn shell(typed: &str) -> Result<Shell> {
    Shell::from_str(typed, true).map_err(|_| {
        let known: Vec<_> = Shell::value_variants()
            .iter()
            .map(Shell::to_string)
            .collect();
        Diagnostic::unknown(
            errors::unknown_shell(),
            typed,
            known.iter().map(String::as_str),
        )
    })
}

/// clap words its errors in English only.
fn explain(error: &clap::Error, command: &Command) -> Diagnostic {
    let culprit = error
        .get(ContextKind::InvalidArg)
        .map(ToString::to_string)
        .unwrap_or_default();
    match error.kind() {
        ErrorKind::MissingRequiredArgument => {
            app::errors::missing_argument(culprit, command.name())
        }
        ErrorKind::UnknownArgument if culprit.starts_with('-') => unknown_option(command, &culprit),
        ErrorKind::InvalidValue => errors::needs_value(culprit),
        ErrorKind::TooManyValues => errors::takes_no_value(culprit),
        ErrorKind::ArgumentConflict => errors::repeated(culprit),
        _ => app::errors::extra_argument(culprit, command.name()),
    }
}
