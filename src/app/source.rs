//! Finding a problem, and reading it with its rules.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::options::groups::{RULES, TUNING};
use super::options::{self, Opt, Options};
use super::presentation::Presentation;
use super::{Host, errors};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::keyword::{Keyword, canonical};
use crate::base::lang::{Lang, Style};
use crate::base::message::{Message, did_you_mean};
use crate::base::path::beside;
use crate::base::toml::{self, TomlDocument, TomlTable, TomlValue};
use crate::base::{decode, name};
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Choices, Layer, Planner};
use crate::engine::trace::Audience;
use crate::judge::questions::label_words;
use crate::problem::file::{self, MAX_BYTES, ProblemFile, Surroundings};
use crate::problem::import::{self, ImportOptions, Syntax};
use crate::problem::{Kind, Problem, bundled};
use crate::report::Notation;

/// A file says its `kind` near its top: it is looked for in so many lines.
const HEAD_LINES: usize = 1000;

pub struct OpenedProblem {
    pub file: ProblemFile,
    pub rules: Choices,
    /// What a generated variant was set with, so that it is marked with the same. With no
    /// algorithm, any may be asked for.
    pub asked: Vec<Algorithm>,
    pub tuning: Options,
    /// The files that it has been read from.
    pub paths: Vec<PathBuf>,
    /// It was not written in TOML.
    pub is_imported: bool,
}

/// The bytes of a file, unless they are more than `most`.
pub fn read(host: &dyn Host, path: &Path, most: u64) -> std::result::Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    let read = host
        .file(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(errors::cannot_read(path, error)),
        Ok(length) if length as u64 > most => {
            Err(errors::cannot_read(path, errors::larger_than(most >> 20)))
        }
        Ok(_) => Ok(bytes),
    }
}

/// `argument` is a path, `-`, or the name of a bundled problem. A file wins over a name.
pub fn find(host: &dyn Host, argument: &Path) -> Result<Source> {
    let name = argument.display().to_string();
    let bytes = match (read(host, argument, MAX_BYTES), bundled::find(&name)) {
        (Ok(bytes), _) => bytes,
        (Err(_), Some(text)) if host.file(argument).is_err() => {
            return Ok(Source {
                name,
                text: text.to_owned(),
            });
        }
        _ if host
            .file(argument)
            .is_err_and(|error| error.kind() == io::ErrorKind::NotFound) =>
        {
            return Err(not_found(host, argument));
        }
        (Err(cause), _) => return Err(Diagnostic::new(cause, errors::give_a_problem())),
    };
    let name = if name == "-" {
        "standard input".to_owned()
    } else {
        name
    };
    // Text copied from a web page or typed on a French keyboard has these, and TOML refuses them.
    let text = decode::text(&bytes).replace(['\u{a0}', '\u{202f}'], " ");
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(errors::not_plain_text(name));
    }
    Ok(Source { name, text })
}

/// The language that a problem asks for, if it is there and asks for one.
///
/// ```
/// use search::app::{Files, Lang, language_of};
///
/// assert_eq!(language_of(&Files::default(), "senegal".as_ref()), Some(Lang::Fr));
/// ```
pub fn language_of(host: &dyn Host, problem: &Path) -> Option<Lang> {
    if problem == Path::new("-") {
        None
    } else {
        toml::language(&find(host, problem).ok()?.text)
    }
}

fn not_found(host: &dyn Host, path: &Path) -> Diagnostic {
    // Windows hides extensions, and Notepad adds one.
    let names =
        ["toml", "txt", "toml.txt"].map(|extension| format!("{}.{extension}", path.display()));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let absent = errors::no_such_problem(path);
    match (
        names.iter().find(|name| host.file(name.as_ref()).is_ok()),
        name::closest(&stem, bundled::names()),
    ) {
        (Some(file), _) => absent.with_help(did_you_mean(file)),
        (None, Some(name)) => absent.with_help(errors::perhaps_bundled(name)),
        (None, None) => absent,
    }
}

impl OpenedProblem {
    /// `path` is where the text is from, and so where its map is.
    pub fn read(
        host: &dyn Host,
        source: &str,
        path: &Path,
        reading: &ImportOptions,
    ) -> Result<Self> {
        let file = match Syntax::of(path, source, file::is_top_key) {
            Syntax::Graph(syntax) => ProblemFile::of_listing(&syntax.read(source, reading)?)?,
            _ if reading.is_directed || reading.graph.is_some() => {
                let flag = if reading.is_directed {
                    Opt::Directed
                } else {
                    Opt::Graph
                }
                .flag();
                return Err(errors::no_effect(flag, import::errors::on_toml()));
            }
            Syntax::MovingAi => ProblemFile::of_moving_ai(source)?,
            Syntax::Toml => return Self::read_toml(host, source, path),
        };
        Ok(Self {
            file,
            rules: Choices::default(),
            asked: Vec::new(),
            tuning: Options::default(),
            paths: vec![path.to_owned()],
            is_imported: true,
        })
    }

    fn read_toml(host: &dyn Host, source: &str, path: &Path) -> Result<Self> {
        let paths = RefCell::new(vec![path.to_owned()]);
        let read_file = &|name: &str| {
            let map = beside(path, name);
            paths.borrow_mut().push(map.clone());
            read(host, &map, MAX_BYTES)
                .map(|bytes| decode::text(&bytes))
                .map_err(Diagnostic::from)
        };
        let document = TomlDocument::parse(source)?;
        let top = document.top(file::is_top_key);
        // A top-level key that was typed under `[rules]` explains why it is missing at the top.
        let rules = top.read("rules", read_rules)?.unwrap_or_default();
        let file = ProblemFile::read(&top, &Surroundings { source, read_file })?;
        let (asked, tuning) = top.read("exam", read_exam)?.unwrap_or_default();
        Ok(Self {
            file,
            rules,
            asked,
            tuning,
            paths: paths.take(),
            is_imported: false,
        })
    }

    /// `algorithm` under the file's rules and the user's. It has no limit or width yet.
    pub fn method(&self, algorithm: Algorithm, options: &Options) -> Method {
        Method::new(
            algorithm,
            self.rules
                .resolve(algorithm, self.file.kind(), &options.layer()),
        )
    }

    pub fn notation<'a>(
        &'a self,
        problem: &'a Problem,
        lang: Lang,
        options: &'a Options,
    ) -> Notation<'a> {
        Notation::new(
            problem,
            lang,
            options.style.or(self.file.style).unwrap_or_default(),
            self.file.unit.as_deref(),
        )
        .in_words(self.file.words(lang))
        .laid_out(options.layout())
    }

    /// Whether tables are laid out as for the lecture's worked example. A spreadsheet's never are.
    pub fn is_worked_map(&self, options: &Options, presentation: Presentation) -> bool {
        options.style.or(self.file.style).unwrap_or_default() != Style::Exercise
            && self.file.kind() == Kind::Graph
            && presentation.format.audience() == Audience::Reader
    }

    pub fn title(&self, lang: Lang) -> Option<&str> {
        self.file.title_in(lang)
    }
}

/// `[rules]` and `[rules.ALGORITHM]`.
pub fn read_rules(value: TomlValue) -> Result<Choices> {
    let mut general = value.table("rules = { ties = \"fifo\" }")?;
    let specific: Vec<_> = general
        .fields
        .extract_if(.., |field| field.value.as_table().is_some())
        .collect();
    let mut choices = Choices {
        general: read_layer(&general)?,
        ..Choices::default()
    };
    for field in specific {
        let (name, table) = (field.value.key, field.value.table("")?);
        let (algorithm, planner) = (Algorithm::named(name), Planner::from_word(name));
        if algorithm.is_none() && planner.is_none() {
            let known = Algorithm::words().chain(Planner::words());
            return Err(
                Diagnostic::unknown(errors::unknown_algorithm(), name, known).at(field.place),
            );
        }
        let layer = read_layer(&table)?;
        for &rule in &layer.rules {
            if !algorithm.map_or(rule.bears_on_planners(), |algorithm| {
                rule.bears_on(algorithm)
            }) {
                return Err(errors::idle_key(rule.key(), name).at(table.place_of(rule.key())));
            }
        }
        choices
            .specific
            .extend(algorithm.map(|algorithm| (algorithm, layer.clone())));
        choices
            .of_planners
            .extend(planner.map(|planner| (planner, layer)));
    }
    Ok(choices)
}

fn read_layer(table: &TomlTable) -> Result<Layer> {
    Ok(read_options(table, &[RULES, &[Opt::BlockedCells]].concat(), &[])?.layer())
}

/// The options in a table that may hold nothing else but `other_keys`.
pub fn read_options(table: &TomlTable, accepted: &[Opt], other_keys: &[&str]) -> Result<Options> {
    table.allow(
        &accepted
            .iter()
            .map(|option| option.name())
            .chain(other_keys.iter().copied())
            .collect::<Vec<_>>(),
    )?;
    let mut options = Options::default();
    options.read_all(accepted, table)?;
    Ok(options)
}

fn read_exam(value: TomlValue) -> Result<(Vec<Algorithm>, Options)> {
    let table = value.table("exam = { algorithms = [\"ucs\"] }")?;
    let tuning = read_options(&table, TUNING, &["algorithms"])?;
    let algorithm =
        |value: TomlValue| options::algorithm(value.text()?).map_err(|error| error.at(value));
    let asked = table.read("algorithms", |list| {
        list.items().into_iter().map(algorithm).collect()
    })?;
    Ok((asked.unwrap_or_default(), tuning))
}

impl Source {
    /// Whether it says that it is an exam, even if the rest of it does not parse.
    pub fn is_exam(&self) -> bool {
        let mut pairs = self
            .text
            .lines()
            .take(HEAD_LINES)
            .filter_map(|line| line.split_once('='));
        let kind = pairs.find(|(key, _)| canonical(key.trim()) == "kind");
        kind.is_some_and(|(_, value)| {
            label_words(value)
                .first()
                .is_some_and(|word| word == "exam")
        })
    }
}
