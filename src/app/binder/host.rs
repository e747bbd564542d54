//! A host on which a binder is a folder.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Binder;
use crate::app::{Diagnostic, FileNode, Files, Host, Progress, Result};

pub struct Mounted<'a> {
    outer: &'a dyn Host,
    inner: Files,
}

impl Binder {
    /// Its files are then under `root`, and all others are those of `outer`.
    pub(in crate::app) fn mounted<'a>(&self, outer: &'a dyn Host, root: &Path) -> Mounted<'a> {
        let add =
            |files: Files, (path, bytes)| files.with_shared(root.join(path), Arc::clone(bytes));
        let inner = self.0.iter().fold(Files::default(), add);
        Mounted { outer, inner }
    }
}

impl Host for Mounted<'_> {
    fn file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.inner.file(path).or_else(|_| self.outer.file(path))
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        self.inner.list(path).or_else(|| self.outer.list(path))
    }

    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> Result<Vec<FileNode>> {
        self.outer.answers(paths, aside)
    }

    fn seed(&self) -> io::Result<u128> {
        self.outer.seed()
    }

    fn progress(&self, doing: &str, steps: Option<u64>) -> Progress {
        self.outer.progress(doing, steps)
    }

    fn has_command_line(&self) -> bool {
        self.outer.has_command_line()
    }

    fn warn(&self, warning: &Diagnostic) {
        self.outer.warn(warning);
    }
}
