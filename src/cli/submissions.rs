//! Listing the files and folders that the teacher names. `class` finds the students in them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::own_files;
use crate::app::{Result, errors};
use crate::base::decode;
use crate::base::path::shown;
use crate::class::{Bytes, FileNode, ListedFile, SeekableBytes, Stored, is_junk};
use crate::files::Unreadable;

/// What was handed in.
#[derive(Default)]
pub struct Submissions {
    pub roots: Vec<FileNode>,
    /// Every file in them, which no output may replace.
    pub files: Vec<PathBuf>,
    /// What `check` itself wrote among them.
    pub earlier_outputs: Vec<PathBuf>,
}

/// What may lie among the answers without being one.
pub struct Aside(Vec<same_file::Handle>);

impl Aside {
    pub fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let paths = paths.filter(|path| path.is_file() || path.is_dir());
        // The shell creates the file of `> report.txt` before the command starts.
        Self(
            paths
                .map(same_file::Handle::from_path)
                .chain([same_file::Handle::stdout()])
                .flatten()
                .collect(),
        )
    }

    fn has(&self, path: &Path) -> bool {
        (path.is_file() || path.is_dir())
            && same_file::Handle::from_path(path).is_ok_and(|file| self.0.contains(&file))
    }
}

impl Stored for PathBuf {
    fn open(&self) -> io::Result<Box<dyn SeekableBytes>> {
        Ok(Box::new(io::BufReader::new(std::fs::File::open(self)?)))
    }
}

impl Submissions {
    pub fn find(arguments: &[PathBuf], aside: &Aside) -> Result<Self> {
        let mut found = Self::default();
        let is_alone = arguments.len() == 1;
        for argument in distinct(arguments) {
            if argument.is_dir() {
                found.add_folder(argument, aside);
            } else if is_alone && !argument.exists() {
                return Err(errors::no_such_answer(argument.as_path()));
            } else if !is_alone && own_files::is_output(argument) {
                found.earlier_outputs.push(argument.clone());
            } else if is_alone || !(aside.has(argument) || is_junk(&file_name(argument))) {
                found.roots.push(node(argument));
                found.files.push(argument.clone());
            }
        }
        Ok(found)
    }

    fn add_folder(&mut self, root: &Path, aside: &Aside) {
        let walk = WalkDir::new(root)
            .follow_links(true)
            .min_depth(1)
            .into_iter();
        let mut listed: Vec<(PathBuf, Option<Bytes>)> = Vec::new();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !is_junk(&text(entry.file_name())))
        {
            let lost = |cause: String| Some(Bytes::Lost(Unreadable::Io(cause)));
            listed.push(match entry {
                Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), None),
                Ok(entry) if entry.file_type().is_file() => {
                    (entry.path().to_owned(), Some(stored(entry.path())))
                }
                Ok(entry) => (
                    entry.into_path(),
                    lost("it is not a regular file".to_owned()),
                ),
                Err(error) => (
                    error.path().unwrap_or(root).to_owned(),
                    lost(error.to_string()),
                ),
            });
        }
        let (outputs, mut listed): (Vec<_>, Vec<_>) = listed
            .into_par_iter()
            .filter(|(path, _)| !aside.has(path))
            .partition(|(path, _)| own_files::is_output(path));
        // A folder that holds only feedback pages must not pass for a student's empty folder.
        let emptied: HashSet<_> = outputs
            .iter()
            .flat_map(|(path, _)| path.ancestors())
            .collect();
        let mut entries = Vec::new();
        listed.retain(|(path, _)| !emptied.contains(path.as_path()));
        for (path, bytes) in listed {
            let mut parts: Vec<_> = path
                .strip_prefix(root)
                .unwrap_or(&path)
                .iter()
                .map(text)
                .collect();
            if parts.is_empty() {
                // The folder itself could not be listed.
                parts.push(file_name(root));
            }
            if bytes.is_some() {
                self.files.push(path);
            }
            entries.push(ListedFile { parts, bytes });
        }
        if !entries.is_empty() || outputs.is_empty() {
            self.roots
                .push(FileNode::folder(&file_name(root), shown(root), entries));
        }
        self.earlier_outputs
            .extend(outputs.into_iter().map(|(path, _)| path));
    }
}

/// Without those that are given twice, or that lie in another.
fn distinct(arguments: &[PathBuf]) -> Vec<&PathBuf> {
    let real: Vec<_> = arguments
        .iter()
        .map(|path| path.canonicalize().unwrap_or(path.clone()))
        .collect();
    let all: HashSet<_> = real.iter().map(PathBuf::as_path).collect();
    let mut seen = HashSet::new();
    let is_inside = |path: &Path| path.ancestors().skip(1).any(|folder| all.contains(folder));
    let new = arguments
        .iter()
        .zip(&real)
        .filter(|&(_, real)| !is_inside(real) && seen.insert(real));
    new.map(|(argument, _)| argument).collect()
}

/// An archive unpacked by an old tool has names that are not UTF-8.
fn text(name: &OsStr) -> String {
    name.to_str()
        .map_or_else(|| decode::text(name.as_encoded_bytes()), str::to_owned)
}

/// That of `.` is the name of the folder that it stands for.
fn file_name(path: &Path) -> String {
    let real = || Some(text(path.canonicalize().ok()?.file_name()?));
    path.file_name()
        .map(text)
        .or_else(real)
        .unwrap_or_else(|| shown(path))
}

fn stored(path: &Path) -> Bytes {
    Bytes::Stored(Arc::new(path.to_owned()))
}

fn node(path: &Path) -> FileNode {
    FileNode::file(&file_name(path), shown(path), stored(path))
}
