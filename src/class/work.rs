//! Finding a student's files again, for the teacher to look at.

use super::tree::{FileKind, FileNode};
use crate::files;
use crate::judge::paper::File;

impl FileNode {
    /// Each file in it, read as a person sees it. Archives are folders.
    pub fn each_file(&self, see: &mut dyn FnMut(File)) {
        let node = self.unpacked();
        if node.is_folder() {
            node.children()
                .iter()
                .for_each(|child| child.each_file(see));
        } else {
            see(node.open());
        }
    }

    /// How many of its files have a path that is `wanted`. Archives are folders.
    pub fn count(&self, wanted: &dyn Fn(&str) -> bool) -> u64 {
        let node = self.unpacked();
        let inside: u64 = node
            .children()
            .iter()
            .map(|child| child.count(wanted))
            .sum();
        inside + u64::from(!node.is_folder() && wanted(&node.path))
    }

    /// The path and the bytes of the file at `place`, or of each file below it. Archives are folders.
    pub fn files_at(&self, place: &str) -> Vec<(String, Vec<u8>)> {
        if !is_at(&self.path, place) && !is_at(place, &self.path) {
            return Vec::new();
        }
        match &self.unpacked().kind {
            FileKind::Folder(children) => children
                .iter()
                .flat_map(|child| child.files_at(place))
                .collect(),
            FileKind::File(bytes) => {
                let read = bytes.read(files::MAX_BYTES).into_iter();
                read.map(|bytes| (self.path.clone(), bytes)).collect()
            }
        }
    }
}

/// Whether `path` is `place`, or lies below it.
pub(super) fn is_at(path: &str, place: &str) -> bool {
    let rest = path.strip_prefix(place);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
