//! Canvas's `name_[LATE_]USER_FILE_original`, `…_USER_text.html` and `[LATE_]anon_CODE_…`.
//!
//! See `lib/content_zipper.rb` in its source.

use std::collections::{BTreeMap, BTreeSet};

use super::{UploadName, is_number};
use crate::class::{Account, FileNode, Owner};

/// Canvas numbers its files with at least so many digits, as a student seldom does.
const LONG_NUMBER: usize = 5;

struct Upload {
    named: UploadName,
    /// Whether only Canvas would give such a name. A student might well write `td_1_2_final.md`.
    is_unmistakable: bool,
}

/// All are `None` unless the folder as a whole looks like Canvas's.
pub fn names(siblings: &[FileNode]) -> Vec<Option<UploadName>> {
    let upload = |node: &FileNode| upload(&node.name).filter(|_| !node.is_folder());
    let uploads: Vec<_> = siblings.iter().map(upload).collect();
    let files = siblings.iter().filter(|node| !node.is_folder()).count();
    let found: Vec<_> = uploads.iter().flatten().collect();
    let is_download = 2 * found.len() >= files && is_a_class(&found);
    let name = |upload: Option<Upload>| match upload {
        Some(upload) if is_download || upload.is_unmistakable => Some(upload.named),
        _ => None,
    };
    uploads.into_iter().map(name).collect()
}

/// Several students, and one name for each number.
fn is_a_class(uploads: &[&Upload]) -> bool {
    let owners: BTreeSet<_> = uploads.iter().map(|upload| &upload.named.owner).collect();
    let by_id: BTreeMap<_, _> = owners
        .iter()
        .map(|owner| (&owner.account, &owner.name))
        .collect();
    let names: BTreeSet<_> = by_id.values().collect();
    names.len() > 1 && by_id.len() == owners.len()
}

fn upload(file_name: &str) -> Option<Upload> {
    let parts: Vec<_> = file_name.split('_').collect();
    let (is_anonymous, at) = match parts[..] {
        ["anon", _, ..] => (true, 1),
        ["LATE", "anon", _, ..] => (true, 2),
        _ => (
            false,
            parts.iter().skip(1).position(|part| is_number(part))? + 1,
        ),
    };
    let (original, has_long_number) = match &parts[at + 1..] {
        [typed @ ("text.html" | "link.html")] => ((*typed).to_owned(), true),
        [file, original @ ..] if is_number(file) && !original.is_empty() => {
            (original.join("_"), file.len() >= LONG_NUMBER)
        }
        _ => return None,
    };
    let name: Vec<_> = parts[..at]
        .iter()
        .copied()
        .filter(|&part| part != "LATE")
        .collect();
    let (is_late, name, id) = (name.len() < at, name.join("_"), parts[at]);
    if name.is_empty() || name.contains(|sign: char| sign.is_uppercase() || sign == ' ') {
        return None;
    }
    // As in a camera's `scan_20261005_143012_1.jpg`.
    let is_date = id.len() == 8 && id.starts_with("20");
    let is_unmistakable = is_anonymous || is_late || (has_long_number && id.len() > 1 && !is_date);
    Some(Upload {
        named: UploadName {
            owner: Owner::with_account(&name, Account::Canvas(id.to_owned())),
            original,
        },
        is_unmistakable,
    })
}
