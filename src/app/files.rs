//! A host whose files are in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Host, errors};
use crate::base::diagnostic::Result;
use crate::class::{Bytes, FileNode, ListedFile, SeekableBytes, Stored};

/// Files by their paths. A folder exists if a file is in it.
///
/// ```
/// use search::app::{self, Files, Request, Status};
///
/// let key = app::run(&Files::default(), &Request::new("ucs", ["cheikh"])?)?.output.text();
/// let class = Files::default().with("answers/student-1.txt", key);
/// let marks = app::run(&class, &Request::new("check", ["ucs", "cheikh", "answers"])?)?;
/// assert_eq!(marks.status, Status::Done);
/// # Ok::<(), app::Diagnostic>(())
/// ```
#[derive(Clone, Default)]
pub struct Files {
    files: BTreeMap<PathBuf, Arc<[u8]>>,
    seed: Option<u128>,
}

impl Files {
    pub fn with(self, path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        self.with_shared(path.into(), bytes.as_ref().into())
    }

    pub(super) fn with_shared(mut self, path: PathBuf, bytes: Arc<[u8]>) -> Self {
        self.files.insert(path, bytes);
        self
    }

    /// The secret of an exam that is given no seed. Draw it at random.
    pub fn with_seed(self, seed: u128) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    fn node(&self, root: &Path, aside: &[PathBuf]) -> Result<FileNode> {
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        let shown = root.display().to_string();
        let stored = |bytes: &Arc<[u8]>| Bytes::Stored(Arc::new(Arc::clone(bytes)));
        if let Some(bytes) = self.files.get(root) {
            return Ok(FileNode::file(&name, shown, stored(bytes)));
        }
        let entry = |(path, bytes): (&PathBuf, _)| {
            let parts = path
                .strip_prefix(root)
                .ok()?
                .iter()
                .map(|part| part.to_string_lossy().into_owned());
            Some(ListedFile {
                parts: parts.collect(),
                bytes: Some(stored(bytes)),
            })
        };
        let entries: Vec<_> = self
            .files
            .iter()
            .filter(|(path, _)| !aside.contains(path))
            .filter_map(entry)
            .collect();
        if entries.is_empty() {
            Err(errors::no_such_answer(root))
        } else {
            Ok(FileNode::folder(&name, shown, entries))
        }
    }
}

impl Stored for Arc<[u8]> {
    fn open(&self) -> io::Result<Box<dyn SeekableBytes>> {
        Ok(Box::new(Cursor::new(Arc::clone(self))))
    }
}

impl Host for Files {
    fn file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(
            &**self.files.get(path).ok_or(io::ErrorKind::NotFound)?,
        ))
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let child =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        let children: BTreeSet<_> = self.files.keys().filter_map(child).collect();
        (!children.is_empty()).then(|| children.into_iter().collect())
    }

    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> Result<Vec<FileNode>> {
        paths.iter().map(|path| self.node(path, aside)).collect()
    }

    fn seed(&self) -> io::Result<u128> {
        self.seed.ok_or(io::ErrorKind::Unsupported.into())
    }
}
