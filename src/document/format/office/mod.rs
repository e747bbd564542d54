//! Word documents and Excel workbooks: XML files in a zip archive.
//!
//! Word offers to repair a file whose elements are out of the schema's order,
//! so that order is kept.

pub mod excel;
pub mod word;

use super::archive;
use crate::base::name::printable;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// One XML file of a package.
struct PackagePart {
    /// From the folder of the main part.
    path: String,
    /// What it is to the part that links to it, and the end of its content type.
    kind: &'static str,
    xml: String,
}

impl PackagePart {
    fn new(path: impl Into<String>, kind: &'static str, xml: String) -> Self {
        Self {
            path: path.into(),
            kind,
            xml,
        }
    }
}

/// `main` links to each of `others`, as `rId1`, `rId2` and so on.
fn package(folder: &str, family: &str, main: PackagePart, others: Vec<PackagePart>) -> Vec<u8> {
    let content_type = |part: &PackagePart| {
        format!(
            "<Override PartName=\"/{folder}/{}\" \
             ContentType=\"application/vnd.openxmlformats-officedocument.{family}.{}+xml\"/>",
            part.path, part.kind
        )
    };
    let types = format!(
        "<Types xmlns=\"{PACKAGE}/content-types\">\
         <Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\
         <Default Extension=\"xml\" ContentType=\"application/xml\"/>{}</Types>",
        [&main]
            .into_iter()
            .chain(&others)
            .map(content_type)
            .collect::<String>()
    );
    let entry = links([("officeDocument", format!("{folder}/{}", main.path))]);
    let inner = links(others.iter().map(|part| (part.kind, part.path.clone())));
    let mut files = vec![
        ("[Content_Types].xml".to_owned(), types),
        ("_rels/.rels".to_owned(), entry),
        (format!("{folder}/_rels/{}.rels", main.path), inner),
    ];
    for part in [main].into_iter().chain(others) {
        files.push((format!("{folder}/{}", part.path), part.xml));
    }
    for (_, xml) in &mut files {
        xml.insert_str(0, DECLARATION);
    }
    archive::zip(files)
}

fn links(targets: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let link = |((kind, target), number): ((&str, String), usize)| {
        format!(
            "<Relationship Id=\"rId{number}\" Type=\"{RELATIONS}/{kind}\" Target=\"{target}\"/>"
        )
    };
    let links: String = targets.into_iter().zip(1..).map(link).collect();
    format!("<Relationships xmlns=\"{PACKAGE}/relationships\">{links}</Relationships>")
}

/// XML has no way to write a control character.
fn escape(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}
