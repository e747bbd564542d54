//! Where a result goes, and in which format.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::failure::OverLimit;
use super::options::{keyword, refuse_if};
use super::save;
use crate::document::{Block, Document, Figure};
use crate::report::json;
use crate::base::keyword::keywords;
use crate::problem::file::Fault;
use crate::base::lang::Lang;
use crate::document::format::{self, Markup};
use crate::report::TooLarge;
use crate::engine::trace::Audience;

keywords! {
    pub enum Format { Text, Markdown, Latex, Typst, Html, Tsv, Csv, Json, Svg, Gradescope, Moodle }
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Latex => "tex",
            Self::Typst => "typ",
            Self::Gradescope => "json",
            Self::Moodle => "xml",
            other => other.into(),
        }
    }

    fn of_file(path: &Path) -> Result<Self, Fault> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let all =
            || <Self as strum::VariantArray>::VARIANTS.iter().copied().filter(|&format| format != Self::Gradescope);
        let known = all().find(|format| format.extension() == extension || format.to_string() == extension);
        known.or((extension == "htm").then_some(Self::Html)).ok_or_else(|| {
            let mend = match extension.as_str() {
                "docx" | "doc" | "odt" | "pdf" => {
                    "write a .html file: Word opens it, and a browser prints it to PDF".to_owned()
                }
                "xlsx" | "xls" | "ods" => "write a .csv file, which Excel opens".to_owned(),
                _ => format!(
                    "add --format, or end the name with one of: {}",
                    all().map(|format| format!(".{}", format.extension())).collect::<Vec<_>>().join(" ")
                ),
            };
            Fault::new(format!("no format goes with the name {}", path.display()), mend)
        })
    }

    /// None for the formats that are not a rendering of a document.
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Text => Some(Markup::Text),
            Self::Markdown => Some(Markup::Markdown),
            Self::Latex => Some(Markup::Latex),
            Self::Typst => Some(Markup::Typst),
            Self::Html => Some(Markup::Html),
            Self::Tsv => Some(Markup::Tsv),
            Self::Csv => Some(Markup::Csv),
            Self::Json | Self::Svg | Self::Gradescope | Self::Moodle => None,
        }
    }

    pub fn audience(self) -> Audience {
        match self {
            Self::Tsv | Self::Csv => Audience::Sheet,
            Self::Json => Audience::Program,
            _ => Audience::Reader,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: text]
    #[arg(long, value_parser = keyword::<Format>(), ignore_case = true)]
    format: Option<Format>,
    /// Write to this file; its extension gives the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A whole LaTeX or Typst document, not a fragment
    #[arg(long)]
    standalone: bool,
    /// Put the figure in a LaTeX, Typst or Markdown document
    #[arg(long)]
    figure: bool,
    /// The language [default: the file's, else en]
    #[arg(long, value_parser = keyword::<Lang>(), ignore_case = true)]
    lang: Option<Lang>,
}

/// A destination that has been checked.
pub struct Output {
    pub format: Format,
    path: Option<PathBuf>,
    standalone: bool,
    /// Whether a figure must be drawn.
    pub needs_figure: bool,
}

impl OutputArgs {
    /// Refuses to write over any of `inputs`. `special` lists the formats that only this command has.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>, special: &[Format]) -> Result<Output> {
        let path = self.output.clone().filter(|path| path != Path::new("-"));
        if let Some(path) = path.as_ref().filter(|path| path.is_file()) {
            let is_stdin = || {
                same_file::Handle::stdin()
                    .is_ok_and(|stdin| same_file::Handle::from_path(path).is_ok_and(|file| file == stdin))
            };
            if inputs.into_iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) || is_stdin() {
                return Err(Fault::new(
                    format!("{} is an input, and would be lost", path.display()),
                    "give -o another name",
                )
                .into());
            }
        }
        if let Some(path) = &path {
            refuse_protected(path)?;
        }
        let format = match (self.format, &path) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of_file(path)?,
            (None, None) => Format::Text,
        };
        if matches!(format, Format::Svg | Format::Gradescope | Format::Moodle) && !special.contains(&format) {
            let owners = match format {
                Format::Svg => "svg is for one search, heuristic, growth, and a batch of puzzles",
                Format::Gradescope => "gradescope is for `search check`",
                _ => "moodle is for `search generate`",
            };
            return Err(Fault::new(format!("this command has no {format} format"), owners).into());
        }
        refuse_if(self.figure && !special.contains(&Format::Svg), "--figure", "on a report that has no figure")?;
        refuse_if(
            self.figure && !matches!(format, Format::Latex | Format::Typst | Format::Markdown | Format::Html),
            "--figure",
            format_args!("on {format}"),
        )?;
        refuse_if(
            self.standalone && !matches!(format, Format::Latex | Format::Typst),
            "--standalone",
            format_args!("on {format}: it is for latex and typst"),
        )?;
        Ok(Output { format, path, standalone: self.standalone, needs_figure: self.figure || format == Format::Svg })
    }

    pub fn lang(&self, of_file: Option<Lang>) -> Lang {
        self.lang.or(of_file).unwrap_or_default()
    }
}

impl Output {
    /// None for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A web page gets its figure unasked, if there is one.
    pub fn wants_figure(&self) -> bool {
        self.needs_figure || self.format == Format::Html
    }

    /// The same as `emit`, for a report that has a figure. A film takes its place.
    pub fn illustrate<J: Serialize>(
        &self,
        document: impl FnOnce() -> Document,
        figure: impl FnOnce() -> Result<Figure, TooLarge>,
        json: impl FnOnce() -> J,
    ) -> Result<()> {
        let figure = match self.wants_figure().then(figure).transpose() {
            Err(TooLarge(things, most)) if self.needs_figure => {
                let cause = format!("a figure holds at most {} {things}", Lang::En.count(most));
                return Err(OverLimit(Fault::new(cause, "draw a smaller problem, or fewer turns with --turns")).into());
            }
            drawn => drawn.ok().flatten(),
        };
        if let (Format::Svg, Some(figure)) = (self.format, &figure) {
            return self
                .write(|out| out.write_all(render::svg::file(figure, &document().title.to_string()).as_bytes()));
        }
        let illustrated = || {
            let mut document = document();
            document.blocks.splice(..0, figure.filter(|_| document.film.is_none()).map(Block::Figure));
            document
        };
        self.emit(illustrated, json)
    }

    /// Writes the document or the JSON, whichever the format calls for.
    pub fn emit<J: Serialize>(&self, document: impl FnOnce() -> Document, json: impl FnOnce() -> J) -> Result<()> {
        let Some(markup) = self.format.markup() else {
            return self.write(|out| json::write(out, &json()));
        };
        let on_terminal = self.path.is_none() && io::stdout().is_terminal();
        let width = || terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0));
        let text = render::render(
            &document(),
            markup,
            render::Options { standalone: self.standalone, terminal: on_terminal.then(width) },
        );
        if on_terminal {
            // anstream turns the colours off, or into console calls, where it must.
            return unless_pipe_closed(anstream::stdout().write_all(text.as_bytes()));
        }
        self.write(|out| out.write_all(text.as_bytes()))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &self.path {
            Some(path) => to_file(path, write),
            None => to_stdout(write),
        }
    }
}

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    unless_pipe_closed(buffered(io::stdout().lock(), write))
}

/// The file is either whole or as it was before.
pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    refuse_protected(path)?;
    let result = if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        std::fs::File::create(path).and_then(|device| buffered(device, write))
    } else {
        save::file(path, |file| buffered(file, write))
    };
    result.with_context(|| format!("cannot write {}", path.display()))
}

/// Goes by the permissions themselves: the system lets a rename replace a read-only file, and root write to it.
pub fn refuse_protected(path: &Path) -> Result<(), Fault> {
    let (what, mend) = match path.metadata() {
        Ok(found) if found.is_dir() => ("a folder", "give the name of a file"),
        Ok(found) if found.permissions().readonly() => ("read-only", "give another name, or make the file writable"),
        _ => return Ok(()),
    };
    Err(Fault::new(format!("cannot write {}: it is {what}", path.display()), mend))
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    out.flush()
}

fn unless_pipe_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}
