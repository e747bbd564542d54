//! What a command needs from the world around it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::class::FileNode;
use crate::judge::program::python::{Call, Python, RunSite};
use crate::judge::program::reply::Program;

/// Called as each step of some work ends. The work is over when it is dropped.
pub type Progress = Box<dyn Fn() + Send + Sync>;

/// Hands over files, and takes progress. [`Files`](super::Files) is one that keeps all in memory.
pub trait Host: Sync {
    /// `-` is the standard input, where there is one.
    fn file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// What a folder holds. None if `path` is no folder.
    fn list(&self, path: &Path) -> Option<Vec<PathBuf>>;

    /// What was handed in at `paths`, less the files `aside`, which may lie among the answers.
    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> Result<Vec<FileNode>>;

    /// 128 bits that nobody can guess.
    fn seed(&self) -> io::Result<u128>;

    /// Some work starts, of so many steps if that is known.
    fn progress(&self, _doing: &str, _steps: Option<u64>) -> Progress {
        Box::new(|| {})
    }

    /// An interpreter for students' programs, which it runs in `place`.
    fn python(&self, _place: RunSite, _call: Call) -> Result<Box<dyn Python>> {
        Err(super::programs::needs_the_program())
    }

    /// The program that a line of the system's shell starts.
    fn shell(&self, _line: &str) -> Result<Box<dyn Program>> {
        Err(super::programs::needs_the_program())
    }

    /// Whether its user can save a file beside the others, and run a command again with it.
    fn has_command_line(&self) -> bool {
        true
    }

    /// Something in an input looks like a slip. The command goes on.
    fn warn(&self, _warning: &Diagnostic) {}
}
