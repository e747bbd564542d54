//! Telling the files that `check` wrote from everyone else's.

use std::io::Read;
use std::path::Path;

use crate::app::check::own_pages;
pub use crate::app::check::own_pages::Origin;
use crate::base::path::extension;

/// No report is larger, and a larger file is not worth reading twice.
const MAX_BYTES: u64 = 16 << 20;

fn read(path: &Path) -> Option<String> {
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES)
    {
        return None;
    }
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned())
}

/// The text of a Word or Excel file, where it is as we write it.
fn main_part(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| std::fs::File::open(path))?.ok()?;
    let mut archive = zip::ZipArchive::new(file).ok()?;
    let index = archive
        .index_for_name("word/document.xml")
        .or(archive.index_for_name("xl/worksheets/sheet1.xml"))?;
    std::io::read_to_string(archive.by_index(index).ok()?.take(MAX_BYTES)).ok()
}

pub fn origin(path: &Path) -> Origin {
    read(path).map_or(Origin::Other, |text| own_pages::origin(&text))
}

/// Whether it is a page, a report or a gradebook, and so no student's answer.
pub fn is_output(path: &Path) -> bool {
    match extension(path).as_str() {
        "docx" | "xlsx" => main_part(path).is_some_and(|xml| own_pages::is_report(&xml)),
        "txt" | "md" | "tex" | "typ" | "html" | "htm" | "tsv" | "csv" | "json" => read(path)
            .is_some_and(|text| {
                own_pages::origin(&text) != Origin::Other || own_pages::is_report(&text)
            }),
        _ => false,
    }
}
