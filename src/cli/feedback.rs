//! The folder of `--feedback`: a page for each student, and never at the cost of someone's file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::output::{self, Format};
use super::own_files::{self, Origin};
use super::{failure, submissions};
use crate::problem::file::{Fault, some_of};
use crate::mark::class::Student;
use crate::document::format::{self, Markup};
use crate::report::class::ClassReport;

/// Where the pages that a run does not write again are moved.
const EARLIER: &str = "earlier";

/// A folder in which every page has been found safe to write.
pub struct Pages<'a> {
    folder: &'a Path,
    markup: Markup,
    /// One for each student.
    paths: Vec<PathBuf>,
}

pub fn refuse_among_answers(folder: &Path, answers: &[PathBuf]) -> Result<(), Fault> {
    let Ok(folder) = folder.canonicalize() else { return Ok(()) };
    if answers.iter().any(|file| file.canonicalize().is_ok_and(|file| file.parent() == Some(&folder))) {
        let cause = "the folder of --feedback is among the answers, which its pages could replace";
        return Err(Fault::new(cause, "give --feedback a folder of its own, outside the answers"));
    }
    Ok(())
}

impl<'a> Pages<'a> {
    /// The pages are HTML, unless the report itself is Markdown, LaTeX or Typst.
    pub fn plan(folder: &'a Path, students: &[Student], report: Format) -> Result<Self, Fault> {
        if folder.exists() && !folder.is_dir() {
            return Err(Fault::new(format!("{} is a file", folder.display()), "give --feedback a folder"));
        }
        let format = match report {
            Format::Markdown | Format::Latex | Format::Typst => report,
            _ => Format::Html,
        };
        let path = |stem: String| folder.join(format!("{stem}.{}", format.extension()));
        let paths: Vec<_> = stems(students).into_iter().map(path).collect();
        paths.iter().try_for_each(|path| refuse_to_replace(path))?;
        Ok(Self { folder, markup: format.markup().unwrap_or(Markup::Html), paths })
    }

    /// Whether one of the pages will be written at `path`.
    pub fn will_write(&self, path: &Path) -> bool {
        let real = |folder: &Path| folder.canonicalize().or(std::path::absolute(folder)).ok();
        let folder = std::path::absolute(path).ok().and_then(|path| real(path.parent()?));
        folder == real(self.folder) && self.paths.iter().any(|page| page.file_name() == path.file_name())
    }

    pub fn write(&self, report: &ClassReport) -> Result<()> {
        std::fs::create_dir_all(self.folder).with_context(|| format!("cannot create {}", self.folder.display()))?;
        self.set_stale_pages_aside()?;
        self.paths.par_iter().zip(report.students).try_for_each(|(path, student)| {
            let options = render::Options { standalone: true, terminal: None };
            let page = render::render(&report.page(student), self.markup, options);
            output::to_file(path, |out| out.write_all(own_files::sealed(page, self.markup).as_bytes()))
        })
    }

    /// A page from another run would be handed out with a mark that no longer holds.
    fn set_stale_pages_aside(&self) -> Result<()> {
        let current: HashSet<_> = self.paths.iter().collect();
        let entries = self.folder.read_dir().with_context(|| format!("cannot read {}", self.folder.display()))?;
        let mut others: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        others.retain(|path| !current.contains(path));
        others.sort();
        let earlier = self.folder.join(EARLIER);
        let (mut moved, mut edited) = (Vec::new(), Vec::new());
        for path in others {
            let name = submissions::shown(path.strip_prefix(self.folder).unwrap_or(&path));
            match own_files::origin(&path) {
                Origin::Page => {
                    move_into(&earlier, &path).with_context(|| format!("cannot move {}", path.display()))?;
                    moved.push(name);
                }
                Origin::EditedPage => edited.push(name),
                Origin::Other => {}
            }
        }
        if !moved.is_empty() {
            let cause = format!("pages of an earlier run were moved to {}: {}", earlier.display(), some_of(&moved));
            failure::note(&Fault::new(cause, ""));
        }
        if !edited.is_empty() {
            let cause = format!("these edited pages are from an earlier run: {}", some_of(&edited));
            failure::note(&Fault::new(cause, "take them out of the folder if their marks no longer hold"));
        }
        Ok(())
    }
}

fn refuse_to_replace(path: &Path) -> Result<(), Fault> {
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    let (what, mend) = match own_files::origin(path) {
        Origin::Page => return output::refuse_protected(path),
        Origin::EditedPage => ("has been edited since it was written", "move it, and put comments in a --marks file"),
        Origin::Other => ("is not a page that check wrote", "move it, or give --feedback another folder"),
    };
    Err(Fault::new(format!("{} {what}, and would be lost", path.display()), mend))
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

/// A page is named after its student. What sets it apart from a namesake's depends on that student alone.
fn stems(students: &[Student]) -> Vec<String> {
    let mut stems: Vec<_> = students.iter().map(|student| safe(&student.owner.name)).collect();
    let by_id = |student: &Student| student.owner.id.as_deref().map(safe);
    let by_checksum = |student: &Student| {
        let identity = format!("{}\n{}", student.owner.label(), student.place);
        Some(format!("{:08x}", crc32fast::hash(identity.as_bytes())))
    };
    for suffix in [by_id, by_checksum] as [fn(&Student) -> Option<String>; 2] {
        // Windows and macOS ignore the case of a name.
        let mut counts: HashMap<_, usize> = HashMap::new();
        stems.iter().for_each(|stem| *counts.entry(stem.to_lowercase()).or_default() += 1);
        for (stem, student) in stems.iter_mut().zip(students) {
            if let (2.., Some(suffix)) = (counts[&stem.to_lowercase()], suffix(student)) {
                *stem = format!("{stem} ({suffix})");
            }
        }
    }
    stems
}

/// Without what Windows forbids in a name, and what would lead out of the folder.
fn safe(name: &str) -> String {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let letter = |sign: char| if sign.is_alphanumeric() || " -_'()".contains(sign) { sign } else { '_' };
    let name: String = name.chars().map(letter).take(60).collect();
    let name = name[..name.floor_char_boundary(110)].trim();
    let is_device = DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric));
    if is_device || name.is_empty() { format!("{name} 1") } else { name.to_owned() }
}
