//! What a command gives back: things to write, and none written yet.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::lang::Lang;
use crate::document::{Document, DocumentBlock, format};

pub struct Report {
    pub output: Output,
    pub folder: Option<Folder>,
    /// One more file, with its path.
    pub attachment: Option<(PathBuf, Vec<u8>)>,
    /// To be said after the output.
    pub notes: Vec<Diagnostic>,
    pub status: Status,
    pub lang: Lang,
}

/// How a command ends. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// An answer is not right, or two traces differ.
    Mistake = 1,
    /// An input is at fault, or a mark is not sure.
    BadInput = 2,
    Limit = 3,
}

/// Files that go together.
pub struct Folder {
    pub path: PathBuf,
    pub purpose: Purpose,
    /// Each with its path in the folder.
    pub files: Vec<(String, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Its files replace nothing.
    Exam,
    /// Its pages replace those of an earlier run.
    Feedback,
}

/// The main result, in the format that was asked for.
pub struct Output(OutputBody);

enum OutputBody {
    Bytes(Vec<u8>),
    /// Laid out once the width of the screen is known.
    Text(Box<Document>),
    /// Written once it is known where its figure goes.
    Markdown(Box<Document>),
    /// It may be too large to hold.
    Stream(Box<Stream>),
}

type Stream = dyn FnOnce(&mut dyn Write) -> io::Result<()>;

impl Report {
    pub(super) fn new(output: Output) -> Self {
        Self {
            output,
            folder: None,
            attachment: None,
            notes: Vec::new(),
            status: Status::Done,
            lang: Lang::En,
        }
    }

    /// GitHub shows only the images that are files, so a Markdown file gets its figure beside it.
    pub(super) fn put_figure_beside(&mut self, path: &Path) {
        let (OutputBody::Markdown(document), None) = (&mut self.output.0, &self.attachment) else {
            return;
        };
        if let Some(DocumentBlock::Figure(figure)) = document.blocks.first_mut() {
            let svg = format::svg::file(figure, &document.title.to_string());
            // Named after what it holds, it replaces no other picture.
            let name = format!("figure-{:08x}.svg", crc32fast::hash(svg.as_bytes()));
            self.attachment = Some((path.with_file_name(&name), svg.into_bytes()));
            figure.file = Some(name);
        }
    }

    /// With what stopped the work before its end, if anything did.
    pub(super) fn unless_stopped(output: Output, cause: Option<Diagnostic>) -> Self {
        match cause {
            Some(cause) => Self {
                notes: vec![cause.stopped()],
                status: Status::Limit,
                ..Self::new(output)
            },
            None => Self::new(output),
        }
    }
}

impl Output {
    pub(super) fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(OutputBody::Bytes(bytes.into()))
    }

    pub(super) fn plain(document: Document) -> Self {
        Self(OutputBody::Text(Box::new(document)))
    }

    pub(super) fn markdown(document: Document) -> Self {
        Self(OutputBody::Markdown(Box::new(document)))
    }

    pub(super) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'static) -> Self {
        Self(OutputBody::Stream(Box::new(write)))
    }

    /// Given the width of a screen, plain text is fitted to it and coloured.
    ///
    /// ```
    /// use search::app::{self, Files, Request};
    ///
    /// let request = Request::new("bfs", ["cheikh"])?.with("format", "tsv")?;
    /// let report = app::run(&Files::default(), &request)?;
    /// let mut bytes = Vec::new();
    /// report.output.write(&mut bytes, None)?;
    /// assert!(bytes.starts_with(b"Tour\tSort\t"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, out: &mut dyn Write, screen: Option<usize>) -> io::Result<()> {
        match self.0 {
            OutputBody::Bytes(bytes) => out.write_all(&bytes),
            OutputBody::Stream(write) => write(out),
            OutputBody::Markdown(document) => {
                out.write_all(format::markdown::render(&document).as_bytes())
            }
            OutputBody::Text(document) => {
                out.write_all(format::terminal::render(&document, screen).as_bytes())
            }
        }
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(&self.into_bytes()).into_owned()
    }

    /// Whether it is a file for another program, which a screen cannot show.
    pub fn is_binary(&self) -> bool {
        matches!(&self.0, OutputBody::Bytes(bytes) if bytes.starts_with(b"PK\x03\x04"))
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write(&mut bytes, None);
        bytes
    }
}
