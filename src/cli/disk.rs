//! The host that has a disk and a terminal.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::submissions::{Aside, Submissions};
use super::{errors, failure, programs, progress};
use crate::app::{Diagnostic, FileNode, Host, Progress, Result};
use crate::base::diagnostic::listing;
use crate::base::path::shown;
use crate::judge::program::python::{Call, Python, RunSite};
use crate::judge::program::reply::Program;

/// It remembers what it has handed over, which no output may replace.
#[derive(Default)]
pub struct Disk(Mutex<OpenedPaths>);

#[derive(Default)]
struct OpenedPaths {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    earlier_outputs: Vec<PathBuf>,
}

impl Disk {
    fn seen(&self) -> MutexGuard<'_, OpenedPaths> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that were read, and those that were handed in.
    pub fn inputs(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let seen = self.seen();
        (seen.inputs.clone(), seen.answers.clone())
    }

    pub fn what_was_left_out(&self) -> Option<Diagnostic> {
        let mut files = Vec::from_iter(self.seen().earlier_outputs.iter().map(|own| shown(own)));
        files.sort();
        listing(files, |files| errors::not_marked(files).into()).map(Diagnostic::note)
    }
}

impl Host for Disk {
    fn file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if path == Path::new("-") {
            return Ok(Box::new(io::stdin()));
        } else if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let file = File::open(path)?;
        self.seen().inputs.push(path.to_owned());
        Ok(Box::new(file))
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        let entries = path.read_dir().ok()?.flatten();
        Some(entries.map(|entry| entry.path()).collect())
    }

    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> Result<Vec<FileNode>> {
        let found = Submissions::find(paths, &Aside::new(aside.iter()))?;
        let mut seen = self.seen();
        (seen.answers, seen.earlier_outputs) = (found.files, found.earlier_outputs);
        Ok(found.roots)
    }

    fn seed(&self) -> io::Result<u128> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(u128::from_le_bytes(bytes))
    }

    fn progress(&self, doing: &str, steps: Option<u64>) -> Progress {
        progress::start(doing, steps)
    }

    fn python(&self, place: RunSite, call: Call) -> Result<Box<dyn Python>> {
        Ok(Box::new(programs::Runner::new(place, call)?))
    }

    fn shell(&self, line: &str) -> Result<Box<dyn Program>> {
        Ok(Box::new(programs::Shell::new(line)))
    }

    fn warn(&self, warning: &Diagnostic) {
        failure::print(warning);
    }
}
