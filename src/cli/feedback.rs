//! The folder of `--feedback`: a page for each student, which never replaces a file that `check`
//! did not write.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::own_files::{self, Origin};
use super::{errors, output};
use crate::app::{Diagnostic, Folder, Result};
use crate::base::diagnostic::listing;
use crate::base::path::shown;

/// Where the pages that a run does not write again are moved.
const EARLIER: &str = "earlier";

/// `report` is where the class's own report goes. Returns what the teacher should be told.
pub fn write(
    pages: &Folder,
    answers: &[PathBuf],
    report: Option<&Path>,
) -> Result<Vec<Diagnostic>> {
    let (folder, files) = (&pages.path, &pages.files);
    let real = |folder: &Path| folder.canonicalize().or(std::path::absolute(folder)).ok();
    let own = real(folder);
    if folder.exists() && !folder.is_dir() {
        return Err(errors::is_a_file(folder.as_path()));
    } else if answers.iter().any(|file| {
        file.canonicalize()
            .is_ok_and(|file| file.parent() == own.as_deref())
    }) {
        return Err(errors::among_answers());
    }
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    paths.iter().try_for_each(|path| refuse_to_replace(path))?;
    if let Some(report) = report
        && std::path::absolute(report)
            .ok()
            .and_then(|path| real(path.parent()?))
            == own
        && paths
            .iter()
            .any(|page| page.file_name() == report.file_name())
    {
        return Err(errors::is_a_page(report));
    }

    let failed = |error| errors::cannot_write(folder.as_path(), error);
    std::fs::create_dir_all(folder).map_err(failed)?;
    let notes = set_stale_pages_aside(folder, &paths).map_err(failed)?;
    paths
        .par_iter()
        .zip(files)
        .try_for_each(|(path, (_, page))| output::to_file(path, |out| out.write_all(page)))?;
    Ok(notes)
}

/// A page from another run would be handed out with a mark that no longer holds.
fn set_stale_pages_aside(folder: &Path, current: &[PathBuf]) -> std::io::Result<Vec<Diagnostic>> {
    let current: HashSet<_> = current.iter().collect();
    let mut others: Vec<_> = folder
        .read_dir()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    others.retain(|path| !current.contains(path));
    others.sort();
    let earlier = folder.join(EARLIER);
    let (mut moved, mut edited) = (Vec::new(), Vec::new());
    for path in others {
        let name = shown(path.strip_prefix(folder).unwrap_or(&path));
        match own_files::origin(&path) {
            Origin::Page => {
                move_into(&earlier, &path)?;
                moved.push(name);
            }
            Origin::EditedPage => edited.push(name),
            Origin::Other => {}
        }
    }
    let notes = [
        listing(moved, |names| {
            errors::moved_aside(earlier.as_path(), names).into()
        }),
        listing(edited, errors::stale_pages),
    ];
    Ok(notes.into_iter().flatten().map(Diagnostic::note).collect())
}

fn refuse_to_replace(path: &Path) -> Result<()> {
    match own_files::origin(path) {
        _ if path.symlink_metadata().is_err() => Ok(()),
        Origin::Page => output::refuse_unsafe(path, &[]),
        Origin::EditedPage => Err(errors::edited_page(path)),
        Origin::Other => Err(errors::foreign_page(path)),
    }
}

/// Under a name that is free there.
fn move_into(folder: &Path, page: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let name = page.file_name().unwrap_or_default();
    let mut target = folder.join(name);
    let mut copies = 1;
    while target.symlink_metadata().is_ok() {
        copies += 1;
        target = folder.join(format!("{copies} {}", name.display()));
    }
    std::fs::rename(page, target)
}
