//! Word and Excel files. The tests that open them need LibreOffice and Poppler.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::{AWKWARD, assert_holds, folder, only_file, run_in};
use crate::traces::{STUDIES, TRACES};

fn parts(path: &Path) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let part = |index| {
        let file = archive.by_index(index).unwrap();
        (
            String::from_utf8(file.name_raw().to_vec()).unwrap(),
            std::io::read_to_string(file).unwrap(),
        )
    };
    (0..zip::ZipArchive::new(std::fs::File::open(path).unwrap())
        .unwrap()
        .len())
        .map(part)
        .collect()
}

fn part(path: &Path, name: &str) -> String {
    parts(path)
        .into_iter()
        .find(|(own, _)| own == name)
        .unwrap()
        .1
}

/// What Word is known to ask for: well-formed parts that all have a type, and a paragraph at the end of each cell.
fn assert_is_sound(path: &Path) {
    let parts = parts(path);
    for (name, xml) in &parts {
        let mut reader = quick_xml::Reader::from_str(xml);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(
            name.ends_with(".rels")
                || name.starts_with('[')
                || parts[0].1.contains(&format!("\"/{name}\""))
        );
        assert_eq!(
            xml.matches("</w:tc>").count(),
            xml.matches("</w:p></w:tc>").count()
        );
        assert!(
            !xml.contains("NaN")
                && !xml.contains("</w:tbl><w:tbl>")
                && !xml.contains("</w:tbl><w:sectPr")
        );
    }
}

pub fn program(folder: &Path, name: &str, arguments: &[&str]) -> String {
    let output = Command::new(name)
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn convert(folder: &Path, files: &[&str], format: &str) {
    let profile = format!(
        "-env:UserInstallation=file://{}",
        folder.join("profile").display()
    );
    program(
        folder,
        "soffice",
        &[&[&profile, "--headless", "--convert-to", format], files].concat(),
    );
}

#[test]
fn every_command_writes_sound_files_for_word_and_excel() {
    let work = folder(&[("awkward.toml", AWKWARD.as_bytes())]);
    for line in TRACES
        .iter()
        .chain(STUDIES)
        .map(|&(_, line)| line)
        .chain(["ucs awkward.toml"])
    {
        run_in(work.path(), &format!("{line} -o out.docx"), b"").ok();
        assert_is_sound(&work.path().join("out.docx"));
    }
    run_in(work.path(), "ucs awkward.toml -o out.xlsx", b"").ok();
    assert_is_sound(&work.path().join("out.xlsx"));
    assert!(!part(&work.path().join("out.xlsx"), "xl/worksheets/sheet1.xml").contains("<f>"));
    for file in ["out.docx", "out.xlsx"] {
        run_in(work.path(), &format!("check ucs awkward.toml {file}"), b"").ok();
    }
}

/// Writes a copy of a Word file, with its body changed.
fn retype(from: &Path, to: &Path, change: impl Fn(&str) -> String) {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts(from) {
        let xml = if name == "word/document.xml" {
            change(&xml)
        } else {
            xml
        };
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    std::fs::write(to, archive.finish().unwrap().into_inner()).unwrap();
}

/// A sheet on Cheikh's map, with the lecture's table of UCS typed in its empty cells, as `filled.docx`.
fn filled_sheet() -> tempfile::TempDir {
    let exam = "kind = 'exam'\nlang = 'fr'\nquestions = [{ algorithm = 'ucs', problem = 'cheikh', points = 20 }]";
    let work = folder(&[("e.toml", exam.as_bytes())]);
    run_in(work.path(), "generate e.toml --format docx", b"").ok();
    retype(
        &work.path().join("exam/all-sheets.docx"),
        &work.path().join("filled.docx"),
        |xml| {
            let lecture = crate::support::read("tests/lecture/cheikh-ucs.tsv");
            let cells = lecture
                .lines()
                .skip(2)
                .flat_map(|row| row.split('\t').skip(1));
            let typed = |cell| format!("</w:pPr><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>");
            cells.fold(xml.to_owned(), |xml, cell| {
                xml.replacen("</w:pPr></w:p></w:tc>", &typed(cell), 1)
            })
        },
    );
    work
}

fn assert_earns_all(folder: &Path, file: &str) {
    let marks = run_in(folder, &format!("check exam {file} --format json"), b"").json();
    assert_holds(&marks, json!({ "students": [{ "mark": 20 }] }));
}

#[test]
fn a_sheet_that_is_typed_in_reads_back() {
    assert_earns_all(filled_sheet().path(), "filled.docx");
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_shows_the_map_and_what_it_saves_reads_back() {
    let work = filled_sheet();
    for format in ["pdf", "odt"] {
        convert(work.path(), &["filled.docx"], format);
        assert_earns_all(work.path(), &format!("filled.{format}"));
    }
    // Only the map has these words.
    let text = program(work.path(), "pdftotext", &["filled.pdf", "-"]);
    assert!(
        text.contains("départ") && text.lines().any(|line| line == "10"),
        "{text}"
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn no_number_of_a_key_is_cut_in_two_on_the_page() {
    let work = folder(&[]);
    run_in(work.path(), "generate exercise-2 --format docx", b"").ok();
    let key = only_file(&work.path().join("exam/keys"));
    std::fs::copy(key, work.path().join("key.docx")).unwrap();
    convert(work.path(), &["key.docx"], "pdf");
    assert_earns_all(work.path(), "key.pdf");
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_gradebook_has_numbers_as_numbers() {
    let answer = crate::exam_files::table("ucs cheikh --ties fifo --goal-test generation");
    let work = folder(&[("in/=1+1_007_assignsubmission_file/a.md", answer.as_bytes())]);
    run_in(
        work.path(),
        "check ucs cheikh in --out-of 15 -o marks.xlsx",
        b"",
    );
    convert(work.path(), &["marks.xlsx"], "fods");
    let sheet = std::fs::read_to_string(work.path().join("marks.fods")).unwrap();
    // An early goal test costs 30%.
    assert!(sheet.contains("office:value-type=\"float\" office:value=\"10.5\""));
    assert!(sheet.contains("<text:p>007</text:p>") && sheet.contains("<text:p>=1+1</text:p>"));
}

#[test]
fn a_code_in_a_footer_or_a_header_is_found() {
    let work = folder(&[]);
    run_in(
        work.path(),
        "generate ucs --count 2 --seed 1 --format docx",
        b"",
    )
    .ok();
    let key = only_file(&work.path().join("exam/keys"));
    let code = key.file_stem().unwrap().to_str().unwrap();
    let table = run_in(
        work.path(),
        &format!("ucs exam/problems/{code}.toml --format tsv"),
        b"",
    )
    .ok();
    let lines = |[open, close]: [&str; 2], [start, end]: [&str; 2]| -> String {
        let row = |row: &str| {
            row.split('\t')
                .map(|cell| format!("{start}{cell}{end}"))
                .collect::<String>()
        };
        table
            .lines()
            .map(|line| format!("{open}{}{close}", row(line)))
            .collect()
    };
    let rows = lines(
        ["<w:tr>", "</w:tr>"],
        ["<w:tc><w:p><w:r><w:t>", "</w:t></w:r></w:p></w:tc>"],
    );
    let word = [
        (
            "word/document.xml",
            format!(
                "<w:document><w:body><w:tbl>{rows}</w:tbl><w:sectPr><w:footerReference r:id='a'/></w:sectPr></w:body></w:document>"
            ),
        ),
        (
            "word/_rels/document.xml.rels",
            "<Relationships><Relationship Id='a' Type='x/footer' Target='f.xml'/></Relationships>"
                .to_owned(),
        ),
        (
            "word/f.xml",
            format!("<w:ftr><w:p><w:r><w:t>Sujet {code}</w:t></w:r></w:p></w:ftr>"),
        ),
    ];
    let rows = lines(
        ["<table:table-row>", "</table:table-row>"],
        ["<table:table-cell><text:p>", "</text:p></table:table-cell>"],
    );
    let header = format!(
        "<style:master-page><style:header><text:p>{code}</text:p></style:header></style:master-page>"
    );
    let odt = [
        (
            "content.xml",
            format!(
                "<office:document-content><office:body><office:text><table:table>{rows}</table:table></office:text></office:body></office:document-content>"
            ),
        ),
        (
            "styles.xml",
            format!(
                "<office:document-styles><office:master-styles>{header}</office:master-styles></office:document-styles>"
            ),
        ),
    ];
    for (name, parts) in [("a.docx", &word[..]), ("a.odt", &odt[..])] {
        let mut archive =
            zip::ZipWriter::new(std::fs::File::create(work.path().join(name)).unwrap());
        for (path, xml) in parts {
            archive
                .start_file(*path, zip::write::SimpleFileOptions::default())
                .unwrap();
            archive.write_all(xml.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        assert_earns_all(work.path(), name);
    }
}

#[test]
fn a_gradebook_among_the_answers_is_no_student() {
    let answer = crate::exam_files::table("ucs cheikh");
    let work = folder(&[("a.md", answer.as_bytes()), ("b.md", answer.as_bytes())]);
    for file in ["marks.xlsx", "report.docx", "marks.xlsx"] {
        run_in(work.path(), &format!("check ucs cheikh . -o {file}"), b"").ok();
    }
}

#[test]
#[ignore = "needs LibreOffice and Poppler"]
fn a_map_and_its_seven_rows_share_a_page() {
    let work = folder(&[]);
    run_in(work.path(), "astar senegal -o a.docx", b"").ok();
    convert(work.path(), &["a.docx"], "pdf");
    let page = program(work.path(), "pdftotext", &["-l", "1", "a.pdf", "-"]);
    assert!(page.contains("Louga") && page.contains("199"), "{page}");
    assert!(page.contains("Nœuds développés"), "{page}");
}
