//! A result, in the format that was asked for.

use std::path::Path;

use super::{Output, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::keywords;
use crate::base::message::Message;
use crate::base::path::extension;
use crate::document::format::{self, Markup};
use crate::document::{Block, Document, Figure, Table};
use crate::engine::trace::Audience;
use crate::report::class::Drawing;
use crate::report::json::Json;

keywords! {
    pub enum Format { Text, Markdown, Latex, Typst, Html, Docx, Tsv, Csv, Xlsx, Json, Svg, Gradescope, Moodle }
}

impl Format {
    pub const OF_SHEETS: [Self; 6] = [
        Self::Html,
        Self::Docx,
        Self::Markdown,
        Self::Latex,
        Self::Typst,
        Self::Moodle,
    ];

    /// Those that every report has.
    pub fn common() -> impl Iterator<Item = Self> {
        let all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(|format| format.owners().is_none())
    }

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

    pub fn of_file(path: &Path) -> Result<Self> {
        let extension = extension(path);
        let all = || {
            <Self as strum::VariantArray>::VARIANTS
                .iter()
                .copied()
                .filter(|&format| format != Self::Gradescope)
        };
        let known =
            all().find(|format| format.extension() == extension || format.to_string() == extension);
        known
            .or((extension == "htm").then_some(Self::Html))
            .ok_or_else(|| {
                let help = match extension.as_str() {
                    "doc" | "odt" | "pdf" => errors::write_html(),
                    "xls" | "ods" => errors::write_csv(),
                    _ => errors::add_format(Message::list(
                        Self::common().map(|format| format!(".{}", format.extension())),
                    )),
                };
                Diagnostic::new(errors::no_format_for(path), help)
            })
    }

    /// Which commands have it, unless all do.
    pub fn owners(self) -> Option<Message> {
        match self {
            Self::Svg => Some(errors::svg_owners()),
            Self::Gradescope => Some(errors::only_for("gradescope", "check")),
            Self::Moodle => Some(errors::only_for("moodle", "generate")),
            _ => None,
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Docx | Self::Xlsx)
    }

    /// None for the formats that are not a document written as text.
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Text => Some(Markup::Text),
            Self::Markdown => Some(Markup::Markdown),
            Self::Latex => Some(Markup::Latex),
            Self::Typst => Some(Markup::Typst),
            Self::Html => Some(Markup::Html),
            Self::Tsv => Some(Markup::Tsv),
            Self::Csv => Some(Markup::Csv),
            Self::Docx | Self::Xlsx | Self::Json | Self::Svg | Self::Gradescope | Self::Moodle => {
                None
            }
        }
    }

    pub fn audience(self) -> Audience {
        match self {
            Self::Tsv | Self::Csv | Self::Xlsx => Audience::Sheet,
            Self::Json => Audience::Program,
            _ => Audience::Reader,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Presentation {
    pub format: Format,
    pub standalone: bool,
    /// Whether a figure must be drawn.
    pub needs_figure: bool,
}

impl Presentation {
    /// A web page or a Word document gets its figure unasked, if there is one.
    pub fn wants_figure(self) -> bool {
        self.needs_figure || matches!(self.format, Format::Html | Format::Docx)
    }

    pub fn drawing(self) -> Drawing {
        match self.format {
            Format::Html | Format::Docx | Format::Latex | Format::Typst => Drawing::Figures,
            _ => Drawing::Characters,
        }
    }

    /// The document or the JSON, whichever the format calls for.
    pub fn either<'a>(
        self,
        document: impl FnOnce() -> Document,
        json: impl FnOnce() -> Json<'a>,
    ) -> Output {
        if self.format.markup().is_some() || self.format.is_binary() {
            return self.document(document());
        }
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = json().write(&mut bytes);
        Output::bytes(bytes)
    }

    pub fn document(self, document: Document) -> Output {
        let options = format::Options {
            standalone: self.standalone,
            terminal: None,
        };
        match self.format.markup() {
            None if self.format == Format::Docx => {
                Output::bytes(format::office::word::render(&document))
            }
            None if self.format == Format::Xlsx => {
                Output::bytes(format::office::excel::render(&document))
            }
            None | Some(Markup::Text) => Output::plain(document),
            Some(Markup::Markdown) => Output::markdown(document),
            Some(markup) => Output::bytes(format::render(&document, markup, options)),
        }
    }

    /// A document with its figure, or the figure alone. A film takes the figure's place.
    pub fn illustrated(
        self,
        mut document: Document,
        figure: impl FnOnce() -> Result<Figure>,
    ) -> Result<Output> {
        match self.wants_figure().then(figure) {
            Some(Err(too_large)) if self.needs_figure => return Err(too_large),
            Some(Ok(figure)) if self.format == Format::Svg => {
                return Ok(Output::bytes(format::svg::file(
                    &figure,
                    &document.title.to_string(),
                )));
            }
            Some(Ok(figure)) if document.film.is_none() => {
                document.blocks.insert(0, Block::Figure(figure))
            }
            _ => {}
        }
        Ok(self.document(document))
    }

    /// The same as `either`, for a report that has a figure.
    pub fn any<'a>(
        self,
        document: impl FnOnce() -> Document,
        figure: impl FnOnce() -> Result<Figure>,
        json: impl FnOnce() -> Json<'a>,
    ) -> Result<Output> {
        if self.format == Format::Json {
            Ok(self.either(document, json))
        } else {
            self.illustrated(document(), figure)
        }
    }

    /// A format that prints nothing but tables gets a summary as a table.
    pub fn add_summary(self, document: &mut Document, table: impl FnOnce() -> Table) {
        if self.format.audience() == Audience::Sheet {
            document.table(table());
        }
    }
}
