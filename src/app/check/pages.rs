//! A page for each student.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rayon::prelude::*;

use super::own_pages;
use crate::app::exam::errors;
use crate::app::presentation::Format;
use crate::app::{Folder, Purpose};
use crate::base::diagnostic::{Diagnostic, Result, listing};
use crate::class::worksheet::Worksheet;
use crate::class::{Account, Student};
use crate::document::format;
use crate::report::class::ClassReport;

/// A name is cut to these, since file systems allow a whole path only some 255 bytes.
const LONGEST_NAME: usize = 60;
const MOST_NAME_BYTES: usize = 110;

/// The pages are HTML, unless the report itself is Markdown, LaTeX or Typst.
pub fn folder(report: &ClassReport, path: &Path, of_report: Format) -> Folder {
    let format = match of_report {
        Format::Markdown | Format::Latex | Format::Typst => of_report,
        _ => Format::Html,
    };
    let file = |(stem, student)| {
        let name = format!("{stem}.{}", format.extension());
        (name, page(report, student, format).into_bytes())
    };
    let pages = stems(report.students).into_par_iter().zip(report.students);
    let files = pages
        .filter(|(_, student)| !student.is_absent())
        .map(file)
        .collect();
    Folder {
        path: path.to_owned(),
        purpose: Purpose::Feedback,
        files,
    }
}

fn page(report: &ClassReport, student: &Student, format: Format) -> String {
    let page = format.write(&report.page(student), true);
    own_pages::sealed(String::from_utf8_lossy(&page).into_owned(), format)
}

/// What Moodle takes as feedback files, and a note on the students who are not in it.
///
/// Moodle cuts a folder's name at each `_`, and goes by the number alone:
/// an office's would reach another student.
pub fn archive(
    report: &ClassReport,
    worksheet: Option<&Worksheet>,
) -> Result<(Vec<u8>, Option<Diagnostic>)> {
    // A number in the download may be a group's, unless the worksheet confirms it.
    let listed = worksheet.map(|worksheet| worksheet.ids(report.students));
    let (mut pages, mut left_out) = (BTreeMap::new(), Vec::new());
    let students = report.students.iter().enumerate();
    for (index, student) in students.filter(|(_, student)| !student.is_absent()) {
        let id = match (&listed, &student.owner.account) {
            (Some(listed), _) => listed[index],
            (None, Some(Account::Moodle(number))) => Some(number.as_str()),
            (None, _) => None,
        };
        match id {
            Some(id)
                if id.bytes().all(|digit| digit.is_ascii_digit()) && !pages.contains_key(&id) =>
            {
                pages.insert(id, student);
            }
            _ => left_out.push(student.owner.label()),
        }
    }
    if pages.is_empty() {
        return Err(errors::nobody_from_moodle());
    }
    let file = |(id, student): (&str, &Student)| {
        let name = safe(&student.owner.name).replace('_', " ");
        (
            format!("{name}_{id}_assignsubmission_file/feedback.html"),
            page(report, student, Format::Html),
        )
    };
    let note = listing(left_out, errors::not_in_archive).map(Diagnostic::warning);
    let files: Vec<_> = pages.into_par_iter().map(file).collect();
    Ok((format::archive::zip(files), note))
}

/// A page is named after its student.
/// What sets it apart from a namesake's depends on that student alone.
fn stems(students: &[Student]) -> Vec<String> {
    let mut stems: Vec<_> = students
        .iter()
        .map(|student| safe(&student.owner.name))
        .collect();
    let by_id = |student: &Student| student.owner.shown_id().map(safe);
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
    let is_unsafe = |sign: char| !sign.is_alphanumeric() && !" -_'()".contains(sign);
    let name: String = name
        .replace(is_unsafe, "_")
        .chars()
        .take(LONGEST_NAME)
        .collect();
    let name = name[..name.floor_char_boundary(MOST_NAME_BYTES)].trim();
    let is_device = DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric));
    if is_device || name.is_empty() {
        format!("{name} 1")
    } else {
        name.to_owned()
    }
}
