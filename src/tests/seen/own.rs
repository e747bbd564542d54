//! Our own files hold no picture, no drawing and nothing unseen. A student's picture stays.

use super::seen;
use super::word::{docx, drawing};
use crate::app::Files;
use crate::files::{self, Content};
use crate::tests::pdf::pdf_with;
use crate::tests::support::{CHROMIUM, PDFLATEX, TYPST, converted, made_by, run, run_with};

const FIGURES: [&str; 4] = [
    "astar senegal --figure",
    "astar corridor --figure",
    "hill-climbing queens4 --figure",
    "ucs cheikh --figure",
];
const RELEASED: &[u8] = include_bytes!("../../../tests/released/1/exam/sheets/K3M7J.html");
const EXAM: &str = "kind = 'exam'\nseed = '1'\nquestions = [{ algorithm = 'astar', points = 1 }, \
    { algorithm = 'astar', problem = 'corridor', points = 1 }, { algorithm = 'ucs', problem = 'senegal', points = 1 }]";

#[track_caller]
fn assert_is_only_text(name: &str, file: &[u8]) {
    let mut blocks = files::open(file).unwrap().blocks;
    blocks.retain(|block| {
        matches!(
            block.content,
            Content::Picture | Content::Drawing | Content::Unseen(_)
        )
    });
    assert_eq!(blocks, [], "{name}");
}

/// A key and a sheet, with the files beside them.
fn papers(format: &str) -> Vec<(String, Vec<u8>)> {
    let files = Files::default().with("e.toml", EXAM.as_bytes());
    let report = run_with(
        &files,
        &format!("generate e.toml --count 1 --format {format}"),
    );
    let mut files = report.folder.unwrap().files;
    files.retain(|(name, _)| name.starts_with("sheets/") || name.starts_with("keys/"));
    assert!(files.len() >= 2);
    files
}

fn printed(line: &str, format: &str) -> Vec<u8> {
    run_with(&Files::default(), &format!("{line} --format {format}"))
        .output
        .into_bytes()
}

#[test]
fn what_we_write_is_only_text() {
    for format in ["html", "docx", "markdown", "latex", "typst"] {
        for (name, file) in papers(format) {
            assert_is_only_text(&name, &file);
        }
        for line in FIGURES {
            assert_is_only_text(&format!("{line} {format}"), &printed(line, format));
        }
    }
    assert_is_only_text("xlsx", &printed("ucs cheikh", "xlsx"));
    assert_is_only_text("released", RELEASED);
}

#[test]
#[ignore = "needs chromium, LibreOffice, pdflatex and typst"]
fn what_other_programs_make_of_it_is_only_text() {
    for (format, command, extension) in [
        ("html", CHROMIUM, "html"),
        ("latex", PDFLATEX, "tex"),
        ("typst", TYPST, "typ"),
    ] {
        for (name, file) in papers(format) {
            assert_is_only_text(&name, &made_by(command, [extension, "pdf"], file));
        }
    }
    let player = printed(FIGURES[0], "html");
    assert_is_only_text("player", &made_by(CHROMIUM, ["html", "pdf"], player));
    let (_, key) = papers("docx").pop().unwrap();
    let odt = converted(["docx", "odt"], &key);
    assert_is_only_text("odt", &odt);
    assert_is_only_text("docx", &converted(["odt", "docx"], &odt));
    assert_is_only_text("pdf", &converted(["docx", "pdf"], &key));
    assert_is_only_text(
        "ods",
        &converted(["xlsx", "ods"], printed("ucs cheikh", "xlsx")),
    );
}

#[test]
fn a_photo_in_or_in_place_of_our_figure_stays() {
    let trace = |format| run(&format!("ucs cheikh --figure --format {format}"));
    let group = |shapes| {
        format!(
            "<wp:docPr name='Figure 1'/><a:graphic><a:graphicData><wpg:wgp>{shapes}</wpg:wgp></a:graphicData></a:graphic>"
        )
    };
    let word = |content: &str| docx(&format!("<w:p>{}</w:p>", drawing(9, content)));
    let in_a_box = format!(
        "<wps:wsp><w:txbxContent><w:p>{}</w:p></w:txbxContent></wps:wsp>",
        drawing(9, "<pic:pic/>")
    );
    let white =
        drawing(9, "<pic:pic/>").replace("<w:r>", "<w:r><w:rPr><w:color w:val='FFFFFF'/></w:rPr>");
    let files = [
        trace("html")
            .replace("</svg>", "<image href='a.jpg'/></svg>")
            .into_bytes(),
        trace("latex")
            .replace(r"\end{picture}", r"\includegraphics{a}\end{picture}")
            .into_bytes(),
        trace("typst")
            .replace("}))", "  place(image(\"a.jpg\"))\n}))")
            .into_bytes(),
        b"![Variant K3M7J](K3M7J.jpg)".to_vec(),
        b"![Variant K3M7J](work.svg)".to_vec(),
        b"![Variant K3M7J](data:image/svg+xml;base64,PHN2Zy8+)".to_vec(),
        b"<font color=white><img src=a.jpg></font> a".to_vec(),
        b"<p style='font-size:0;color:white'><img src=a.jpg></p>".to_vec(),
        word("<wp:docPr name='Figure 1'/><pic:pic/>"),
        word(&group("<wps:wsp/><pic:pic/>")),
        word(&group(&in_a_box)),
        docx(&format!(
            "<w:tbl><w:tr><w:tc><w:p>{white}</w:p></w:tc><w:tc/></w:tr></w:tbl>"
        )),
    ];
    for (index, file) in files.iter().enumerate() {
        assert!(seen(file).contains(&"PICTURE".to_owned()), "{index}");
    }
    assert_eq!(
        seen(word(&group(
            "<wps:wsp><wps:cNvPr name='Oval 3'/></wps:wsp>"
        ))),
        ["DRAWING"]
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_map_of_a_released_sheet_is_ours_in_a_pdf() {
    assert_is_only_text("released", &made_by(CHROMIUM, ["html", "pdf"], RELEASED));
}

#[test]
fn in_a_pdf_only_what_is_between_the_specks_is_ours() {
    let speck = |colour| format!("q {colour} rg 100 600 1 1 re f Q ");
    let (opening, closing) = (speck("1 0.992 0.984"), speck("1 0.984 0.992"));
    let sketch = "100 500 m 150 600 l S 150 600 m 200 500 l S 100 500 m 200 510 l S ";
    let image = "q 90 0 0 90 300 500 cm BI /W 3 /H 3 /CS /G /BPC 8 ID aaaaaaaaa EI Q ";
    let page = |ink: &[&str]| {
        seen(pdf_with(
            &[&format!("BT /F 10 Tf 50 700 Td (a) Tj ET {}", ink.concat())],
            "",
        ))
    };
    assert_eq!(page(&[&opening, sketch, &closing]), ["a"]);
    assert_eq!(page(&[&opening, &closing, sketch]), ["a", "DRAWING"]);
    assert_eq!(page(&[&opening, sketch]), ["a", "DRAWING"]);
    assert_eq!(page(&[&opening, image, &closing]), ["a", "PICTURE"]);
}
