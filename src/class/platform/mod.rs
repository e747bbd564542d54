//! The names by which a platform's download says whose work a file is.

mod canvas;
pub mod moodle;
pub mod teams;

use std::collections::BTreeMap;

use super::owner::is_number;
use super::{FileNode, Owner};

/// The files and folders that bear one student's name and number.
pub type FilesByOwner = BTreeMap<Owner, Vec<FileNode>>;

/// A platform's name for a file, taken apart.
pub struct UploadName {
    pub owner: Owner,
    /// The name that the student gave it.
    original: String,
}

/// Those of `siblings` that Moodle or Canvas has named, and the others.
pub fn claims(siblings: &[FileNode]) -> (FilesByOwner, Vec<&FileNode>) {
    let mut claims = FilesByOwner::new();
    let mut others = Vec::new();
    let names = moodle::names(siblings)
        .into_iter()
        .zip(canvas::names(siblings));
    for (node, (moodle, canvas)) in siblings.iter().zip(names) {
        match moodle.or(canvas) {
            Some(UploadName { owner, original }) => {
                claims.entry(owner).or_default().push(FileNode {
                    name: original,
                    ..node.clone()
                })
            }
            None => others.push(node),
        }
    }
    (claims, others)
}
