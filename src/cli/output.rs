//! Writing a result to its file, or to the standard output.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use super::{errors, failure, save};
use crate::app::exam::folder::{RECORD, ROSTER, is_entry};
use crate::app::{Output, Result};

pub fn write(output: Output, path: Option<&Path>) -> Result<()> {
    if let Some(path) = path {
        return to_file(path, |out| output.write(out, None));
    }
    let result = if io::stdout().is_terminal() {
        let width = terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0));
        // anstream turns the colours off, or into console calls, where it must.
        buffered(anstream::stdout(), |out| output.write(out, Some(width)))
    } else {
        buffered(io::stdout().lock(), |out| output.write(out, None))
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(errors::cannot_write(errors::standard_output(), error))
        }
        _ => Ok(()),
    }
}

/// The file is either whole or as it was before.
pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let result = if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        std::fs::File::create(path)
            .and_then(|device| buffered(device, write))
            .map_err(anyhow::Error::from)
    } else {
        save::file(path, |file| buffered(file, write))
    };
    result.map_err(|error| errors::cannot_write(path, failure::cause(&error)))
}

/// Refuses to write over one of `inputs`, a part of an exam, a folder, or a read-only file.
pub fn refuse_unsafe(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_stdin = || {
        Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin))
    };
    let is_input = |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
    match path.metadata() {
        Ok(found) if found.is_file() && (inputs.iter().any(is_input) || is_stdin()) => {
            Err(errors::is_an_input(path))
        }
        Ok(found) if found.is_file() && is_part_of_an_exam(path) => {
            Err(errors::is_part_of_an_exam(path))
        }
        Ok(found) if found.is_dir() => Err(errors::is_a_folder(path)),
        // The system would let a rename replace it, and root write to it.
        Ok(found) if found.permissions().readonly() => Err(errors::is_read_only(path)),
        _ => Ok(()),
    }
}

fn is_part_of_an_exam(path: &Path) -> bool {
    let holds =
        |folder: &Path, names: [&str; 2]| names.iter().all(|name| folder.join(name).exists());
    // The first exams had no record.
    let is_exam =
        |folder: &Path| holds(folder, [RECORD, ROSTER]) || holds(folder, ["sheets", "keys"]);
    let path = path.canonicalize().unwrap_or(path.to_owned());
    path.ancestors()
        .take(2)
        .any(|entry| is_entry(entry) && entry.parent().is_some_and(is_exam))
}

pub fn refuse_terminal() -> Result<()> {
    if io::stdout().is_terminal() {
        Err(errors::not_for_a_screen())
    } else {
        Ok(())
    }
}

/// An archive of feedback replaces only an earlier one.
/// `output` must be writable too, or neither is written.
pub fn refuse_other_archive(path: &Path, output: Option<&Path>) -> Result<()> {
    let holds_pages = || {
        let archive = zip::ZipArchive::new(std::fs::File::open(path).ok()?).ok()?;
        Some(
            archive
                .file_names_raw()
                .all(|name| name.ends_with(b"/feedback.html")),
        )
    };
    let lacks_folder = |file: &&Path| {
        file.parent()
            .is_some_and(|folder| folder != Path::new("") && !folder.is_dir())
    };
    if output == Some(path) || (path.exists() && holds_pages() != Some(true)) {
        return Err(errors::not_our_archive(path));
    }
    output.filter(lacks_folder).map_or(Ok(()), |file| {
        Err(errors::cannot_write(
            file,
            io::Error::from(io::ErrorKind::NotFound),
        ))
    })
}

fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    out.flush()
}
