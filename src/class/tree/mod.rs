//! Files and folders, as a host lists them. No byte is read until it is needed.

mod archive;

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use self::archive::Member;
use crate::base::name;
use crate::files::{self, Unreadable};
use crate::judge::paper::File;
use crate::judge::program::python::ProgramSource;

/// What lies deeper is taken to lie at this depth, which bounds every walk of a tree.
const MAX_DEPTH: usize = 16;

pub trait SeekableBytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> SeekableBytes for T {}

/// A file whose bytes the host gives when asked.
pub trait Stored: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn SeekableBytes>>;
}

/// Where a file's bytes are.
#[derive(Clone)]
pub enum Bytes {
    Stored(Arc<dyn Stored>),
    Packed(Member),
    Lost(Unreadable),
}

/// Something in a folder, at any depth.
pub struct ListedFile {
    /// The names that lead to it from the folder, and its own.
    pub parts: Vec<String>,
    /// None for a folder.
    pub bytes: Option<Bytes>,
}

#[derive(Clone)]
pub struct FileNode {
    pub(super) name: String,
    /// As the teacher will look for it.
    pub(super) path: String,
    pub(super) kind: FileKind,
}

#[derive(Clone)]
pub(super) enum FileKind {
    File(Bytes),
    Folder(Vec<FileNode>),
}

/// What systems and editors leave in folders.
pub fn is_junk(name: &str) -> bool {
    const NAMES: &str = "thumbs.db desktop.ini __macosx __pycache__ icon\r $recycle.bin .ds_store \
        .localized .directory .spotlight-v100 .fseventsd .temporaryitems .nomedia .git .gitignore \
        .gitkeep .gitattributes .svn .hg .idea .vs .vscode .venv .ipynb_checkpoints .mypy_cache \
        .pytest_cache";
    const STARTS: [&str; 7] = ["._", ".~lock.", "~$", "~wrl", ".#", ".trash", ".tmp"];
    const ENDS: [&str; 3] = ["~", ".swp", ":zone.identifier"];
    let name = name.to_lowercase();
    let is_litter = NAMES.split(' ').any(|litter| litter == name)
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end));
    is_litter && !name.contains("_assignsubmission_")
}

impl FileNode {
    pub fn file(name: &str, path: String, bytes: Bytes) -> Self {
        Self {
            name: name::tidy(name),
            path,
            kind: FileKind::File(bytes),
        }
    }

    pub fn folder(name: &str, path: String, mut entries: Vec<ListedFile>) -> Self {
        entries.retain(|entry| !entry.parts.iter().any(|part| is_junk(part)));
        Self::folder_at(0, name, path, entries)
    }

    fn folder_at(depth: usize, name: &str, path: String, entries: Vec<ListedFile>) -> Self {
        let inside = |part: &str| format!("{}/{part}", path.trim_end_matches('/'));
        let mut children = Vec::new();
        let mut folders: BTreeMap<String, Vec<ListedFile>> = BTreeMap::new();
        for entry in entries {
            let rest = entry.parts.get(depth..).unwrap_or_default();
            let is_leaf = rest.len() == 1 || depth == MAX_DEPTH;
            match (rest.first().zip(rest.last()), &entry.bytes) {
                (Some((_, last)), Some(bytes)) if is_leaf => {
                    children.push(Self::file(last, inside(&rest.join("/")), bytes.clone()));
                }
                (Some((first, _)), _) if depth < MAX_DEPTH => {
                    folders.entry(first.clone()).or_default().push(entry)
                }
                _ => {}
            }
        }
        for (part, entries) in folders {
            children.push(Self::folder_at(depth + 1, &part, inside(&part), entries));
        }
        children
            .sort_by(|a, b| name::alphabetical(&a.name, &b.name).then_with(|| a.path.cmp(&b.path)));
        Self {
            name: name::tidy(name),
            path,
            kind: FileKind::Folder(children),
        }
    }

    /// Whether it is a folder with no file in it, at any depth.
    pub fn is_empty(&self) -> bool {
        self.is_folder() && self.children().iter().all(Self::is_empty)
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.kind, FileKind::Folder(_))
    }

    pub(super) fn children(&self) -> &[Self] {
        match &self.kind {
            FileKind::File(_) => &[],
            FileKind::Folder(children) => children,
        }
    }

    /// A folder's name, or a file's without its extension.
    pub(super) fn title(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, _)) if !self.is_folder() && !stem.is_empty() => stem,
            _ => &self.name,
        }
    }

    pub(super) fn has_extension(&self, extension: &str) -> bool {
        self.name
            .rsplit_once('.')
            .is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
    }

    /// Visits each file in it. Archives are folders.
    pub fn each_file(&self, visit: &mut dyn FnMut(&Self)) {
        let node = self.unpacked();
        match &node.kind {
            FileKind::File(_) => visit(&node),
            FileKind::Folder(children) => children.iter().for_each(|child| child.each_file(visit)),
        }
    }

    pub fn is_program(&self) -> bool {
        ProgramSource::extension(&self.path).is_some()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Unreadable> {
        match &self.kind {
            FileKind::File(bytes) => bytes.read(files::MAX_BYTES),
            FileKind::Folder(_) => Err(Unreadable::Empty),
        }
    }

    /// Reads it, as a person would see it.
    pub fn open(&self) -> File {
        self.seen(&self.bytes())
    }

    /// What a person sees in its `bytes`.
    pub(super) fn seen(&self, bytes: &Result<Vec<u8>, Unreadable>) -> File {
        // A library that panics on one file must not stop the rest of the class from being marked.
        let see = |bytes: &Vec<u8>| {
            std::panic::catch_unwind(|| files::open(bytes)).unwrap_or(Err(Unreadable::Damaged))
        };
        File {
            path: self.path.clone(),
            name: self.title().to_owned(),
            page: bytes.as_ref().map_err(Clone::clone).and_then(see),
        }
    }
}

impl Bytes {
    pub(super) fn read(&self, most: u64) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::new();
        match self {
            Self::Stored(file) => {
                let read = file
                    .open()
                    .and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
                read.map_err(|error| Unreadable::Io(error.to_string()))?;
            }
            Self::Packed(member) => bytes = member.read(most)?,
            Self::Lost(cause) => return Err(cause.clone()),
        }
        if bytes.len() as u64 > most {
            Err(Unreadable::TooLarge)
        } else {
            Ok(bytes)
        }
    }
}
