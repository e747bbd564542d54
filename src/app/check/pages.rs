//! A page for each student.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::own_pages;
use crate::app::presentation::Format;
use crate::app::{Folder, Purpose};
use crate::document::format::{self, Markup};
use crate::mark::class::Student;
use crate::report::class::ClassReport;

/// The pages are HTML, unless the report itself is Markdown, LaTeX or Typst.
pub fn folder(report: &ClassReport, path: &Path, of_report: Format) -> Folder {
    let format = if let Format::Markdown | Format::Latex | Format::Typst = of_report {
        of_report
    } else {
        Format::Html
    };
    let markup = format.markup().unwrap_or(Markup::Html);
    let page = |(stem, student)| {
        let page = format::render(
            &report.page(student),
            markup,
            format::Options {
                standalone: true,
                terminal: None,
            },
        );
        (
            format!("{stem}.{}", format.extension()),
            own_pages::sealed(page, markup).into_bytes(),
        )
    };
    let files = stems(report.students)
        .into_par_iter()
        .zip(report.students)
        .map(page)
        .collect();
    Folder {
        path: path.to_owned(),
        purpose: Purpose::Feedback,
        files,
    }
}

/// A page is named after its student. What sets it apart from a namesake's depends on that student alone.
fn stems(students: &[Student]) -> Vec<String> {
    let mut stems: Vec<_> = students
        .iter()
        .map(|student| safe(&student.owner.name))
        .collect();
    let by_id = |student: &Student| student.owner.id.as_deref().map(safe);
    let by_checksum = |student: &Student| {
        let identity = format!("{}\n{}", student.owner.label(), student.place);
        Some(format!("{:08x}", crc32fast::hash(identity.as_bytes())))
    };
    for suffix in [by_id, by_checksum] as [fn(&Student) -> Option<String>; 2] {
        // Windows and macOS ignore the case of a name.
        let mut counts: HashMap<_, usize> = HashMap::new();
        stems
            .iter()
            .for_each(|stem| *counts.entry(stem.to_lowercase()).or_default() += 1);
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
    let letter = |sign: char| {
        if sign.is_alphanumeric() || " -_'()".contains(sign) {
            sign
        } else {
            '_'
        }
    };
    let name: String = name.chars().map(letter).take(60).collect();
    let name = name[..name.floor_char_boundary(110)].trim();
    let is_device = DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric));
    if is_device || name.is_empty() {
        format!("{name} 1")
    } else {
        name.to_owned()
    }
}
