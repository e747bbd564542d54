//! The documents and workbooks of Microsoft Office and LibreOffice: XML files in a zip archive.

mod dates;
mod drawing;
mod excel;
mod odf;
mod package;
mod sheet;
mod styles;
mod word;

pub use odf::read_flat;

use super::{Body, Unreadable};
use package::Package;

/// What is read of a workbook's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellView {
    Shown,
    /// Hidden rows and columns too, in any ink, and numbers with all their decimals.
    Typed,
}

pub fn read(bytes: &[u8], view: CellView) -> Result<Body, Unreadable> {
    let package = Package::open(bytes)?;
    if package.has("content.xml") {
        return odf::read(&package, view);
    }
    let links = package.links("")?;
    let usual = ["word/document.xml", "xl/workbook.xml"];
    let mut candidates = links.of_kind("officeDocument").into_iter().chain(usual);
    let path = candidates
        .find(|path| package.has(path))
        .ok_or(Unreadable::Archive)?;
    if path.ends_with(".bin") {
        return Err(Unreadable::OldOffice);
    }
    let (root, links) = (package.xml(path)?, package.links(path)?);
    match root.name.as_str() {
        "document" => word::read(&package, &root, links),
        "workbook" => excel::read(&package, &root, &links, view),
        _ => Err(Unreadable::Archive),
    }
}
