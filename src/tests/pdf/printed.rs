//! PDF files that real programs make.

use super::seen;

use crate::tests::support::{CHROMIUM, PDFLATEX, TYPST, made_by, run};
use serde_json::json;

/// A long table whose cells wrap.
fn source_rows() -> Vec<Vec<String>> {
    let table = run("ucs senegal --format tsv");
    table
        .lines()
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

#[track_caller]
fn assert_has_source(bytes: &[u8], style: &str) {
    let table = source_rows()
        .iter()
        .map(|row| row.join("|"))
        .collect::<Vec<_>>()
        .join("\n");
    let blocks = seen(bytes);
    assert!(
        blocks.contains(&table) && !blocks.contains(&"Picture".to_owned()),
        "{style}: {blocks:#?}"
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn tables_from_pdflatex_come_back() {
    let pdflatex = |source: &str| made_by(PDFLATEX, ["tex", "pdf"], source);
    let rows: Vec<_> = source_rows()
        .iter()
        .map(|row| row.join(" & ") + r" \\ ")
        .collect();
    let styles = [
        ("", "|c|c|p{4cm}|p{4cm}|", r"\hline "),
        (r"\usepackage[T1]{fontenc}", "ccm{4cm}m{4cm}", ""),
        (
            r"\usepackage[T1]{fontenc}\usepackage{lmodern}",
            "llp{4cm}p{4cm}",
            r"\hline ",
        ),
    ];
    for (fonts, columns, rule) in styles {
        let start =
            format!(r"\documentclass{{article}}\usepackage{{array}}{fonts}\begin{{document}}");
        let table = format!(
            r"\begin{{tabular}}{{{columns}}}{rule}{}{rule}\end{{tabular}}",
            rows.join(rule)
        );
        assert_has_source(
            &pdflatex(&format!(r"{start}\noindent{table}\end{{document}}")),
            columns,
        );
    }
}

#[test]
#[ignore = "needs typst"]
fn tables_from_typst_come_back() {
    let typst = |source: &str| made_by(TYPST, ["typ", "pdf"], source);
    let rows: Vec<_> = source_rows()
        .iter()
        .map(|row| json!(row).to_string().replace(['[', ']'], ""))
        .collect();
    for style in [
        "stroke: 1pt",
        "stroke: none",
        "stroke: none, align: center + horizon",
        "stroke: (x: none, y: 1pt)",
    ] {
        let cells = format!("table.header({}), {}", rows[0], rows[1..].join(", "));
        let table = format!("#table(columns: (auto, auto, 1fr, 1fr), {style}, {cells})");
        assert_has_source(
            &typst(&format!(
                "#set page(numbering: \"1\")\nTrace #v(18cm)\n{table}"
            )),
            style,
        );
    }
}

#[test]
#[ignore = "needs chromium and LibreOffice"]
fn tables_from_a_browser_and_a_word_processor_come_back() {
    let writer = "soffice -env:UserInstallation=file://WORK/profile --headless --convert-to pdf:writer_pdf_Export \
                  '--infilter=HTML (StarWriter)' page.html";
    let rows: Vec<_> = source_rows()
        .iter()
        .map(|row| format!("<tr><td>{}", row.join("<td>")))
        .collect();
    for command in [CHROMIUM, writer] {
        for style in ["border=1", "border=0"] {
            let table = format!(
                "<table {style} cellpadding=4 width=100%><thead>{}</thead>{}</table>",
                rows[0],
                rows[1..].concat()
            );
            let source = format!(
                "<meta charset=utf-8>{}{table}",
                "<p>Some lines come first.".repeat(22)
            );
            assert_has_source(
                &made_by(command, ["html", "pdf"], &source),
                &format!("{command:.8} {style}"),
            );
        }
    }
}
