//! Finding and reading a problem.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::failure::Located;
use crate::base::decode;
use crate::problem::file::{self, Fault, ProblemFile, bundled};

/// A problem's text, and where it came from.
pub struct Source {
    name: String,
    text: String,
    /// None for a bundled problem and for standard input.
    pub path: Option<PathBuf>,
    /// The map file that the problem names, once it has been parsed.
    map: OnceLock<PathBuf>,
}

impl Source {
    /// `argument` is a path, `-`, or the name of a bundled problem. A file wins over a name.
    pub fn open(argument: &Path) -> Result<Self> {
        let name = argument.display().to_string();
        if name == "-" {
            let bytes = read_at_most(io::stdin().lock(), load::MAX_BYTES)
                .map_err(|error| unreadable("standard input", &error))?;
            return Ok(Self::new("standard input".to_owned(), &bytes, None));
        }
        if let Some(text) = bundled::find(&name).filter(|_| !argument.is_file()) {
            return Ok(Self { name, text: text.to_owned(), path: None, map: OnceLock::new() });
        }
        match read_file(argument, load::MAX_BYTES) {
            Ok(bytes) => Ok(Self::new(name, &bytes, Some(argument.to_owned()))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(argument).into()),
            Err(error) => Err(unreadable(&name, &error).into()),
        }
    }

    fn new(name: String, bytes: &[u8], path: Option<PathBuf>) -> Self {
        // Text copied from a web page or typed on a French keyboard has these, and TOML refuses them.
        Self { name, text: decode::text(bytes).replace(['\u{a0}', '\u{202f}'], " "), path, map: OnceLock::new() }
    }

    pub fn parse(&self) -> Result<ProblemFile> {
        if self.text.contains('\0') || self.text.starts_with("{\\rtf") {
            return Err(Fault::new(
                format!("{} is not a plain text file", self.name),
                "save the problem as plain text, with Notepad for one",
            )
            .into());
        }
        let read_map = |name: &str| {
            let folder = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            // A problem written on Windows must open elsewhere.
            let path = self.map.get_or_init(|| folder.join(name.replace('\\', "/")));
            read_file(path, load::MAX_BYTES).map(|bytes| decode::text(&bytes))
        };
        let file = self.locate(load::parse_with(&self.text, &read_map))?;
        if let Some(fault) = file.doubt.clone() {
            Located { fault, file: self.name.clone(), text: self.text.clone() }.warn();
        }
        Ok(file)
    }

    /// The files that the problem has been read from.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.path.iter().chain(self.map.get())
    }

    /// Ties a fault to this text, so that its line can be shown.
    pub fn locate<T>(&self, result: load::Result<T>) -> Result<T> {
        result.map_err(|fault| self.place(fault))
    }

    pub fn place(&self, fault: Fault) -> anyhow::Error {
        Located { fault, file: self.name.clone(), text: self.text.clone() }.into()
    }
}

pub fn read_file(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    read_at_most(File::open(path)?, most)
}

fn read_at_most(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {} MiB", most >> 20),
        ));
    }
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Fault {
    Fault::new(
        format!("cannot read {name}: {error}"),
        "give a problem file in TOML; `search example senegal` prints a model",
    )
}

fn not_found(path: &Path) -> Fault {
    // Windows hides extensions, and Notepad adds one.
    let with_extension = ["toml", "txt", "toml.txt"]
        .iter()
        .map(|extension| format!("{}.{extension}", path.display()))
        .find(|name| Path::new(name).is_file());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mend = match (with_extension, crate::base::name::closest(&stem, bundled::names())) {
        (Some(file), _) => format!("did you mean {file}?"),
        (None, Some(name)) => format!("did you mean the bundled problem `{name}`?"),
        (None, None) => "check the path; `search example` lists the bundled problems".to_owned(),
    };
    Fault::new(format!("there is no file or bundled problem called {}", path.display()), mend)
}
