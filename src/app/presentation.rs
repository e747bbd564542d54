//! A result, in the format that was asked for.

use strum::VariantArray;

use std::path::Path;

use super::{Output, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::keywords;
use crate::base::message::Message;
use crate::base::path::extension;
use crate::document::{Document, DocumentBlock, Figure, Table, format};
use crate::engine::trace::Audience;
use crate::report::class::PictureStyle;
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
        let all = Self::VARIANTS.iter().copied();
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
        let is_named =
            |format: &&Self| format.extension() == extension || format.to_string() == extension;
        let help = match (Self::VARIANTS.iter().find(is_named), extension.as_str()) {
            (Some(&format), _) if format != Self::Gradescope => return Ok(format),
            (_, "htm") => return Ok(Self::Html),
            (_, "doc" | "odt" | "pdf") => errors::write_html(),
            (_, "xls" | "ods") => errors::write_csv(),
            _ => {
                let endings = Self::common().map(|format| format!(".{}", format.extension()));
                errors::add_format(Message::list(endings))
            }
        };
        Err(Diagnostic::new(errors::no_format_for(path), help))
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

    /// A whole file. A format that holds no document gives its plain text.
    pub fn write(self, document: &Document, standalone: bool) -> Vec<u8> {
        match self {
            Self::Markdown => format::markdown::render(document).into(),
            Self::Latex => format::latex::render(document, standalone).into(),
            Self::Typst => format::typst::render(document, standalone).into(),
            Self::Html => format::html::render(document).into(),
            Self::Docx => format::office::word::render(document),
            Self::Tsv => format::sheet::tsv(document).into(),
            Self::Csv => format::sheet::csv(document).into(),
            Self::Xlsx => format::office::excel::render(document),
            Self::Text | Self::Json | Self::Svg | Self::Gradescope | Self::Moodle => {
                format::terminal::render(document, None).into()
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

    pub fn drawing(self) -> PictureStyle {
        match self.format {
            Format::Html | Format::Docx | Format::Latex | Format::Typst => PictureStyle::Figures,
            _ => PictureStyle::Characters,
        }
    }

    /// The document or the JSON, whichever the format calls for.
    pub fn either<'a>(
        self,
        document: impl FnOnce() -> Document,
        json: impl FnOnce() -> Json<'a>,
    ) -> Output {
        if self.format != Format::Json && self.format.owners().is_none() {
            return self.document(document());
        }
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = json().write(&mut bytes);
        Output::bytes(bytes)
    }

    pub fn document(self, document: Document) -> Output {
        match self.format {
            Format::Text => Output::plain(document),
            Format::Markdown => Output::markdown(document),
            other => Output::bytes(other.write(&document, self.standalone)),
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
                document.blocks.insert(0, DocumentBlock::Figure(figure))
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
