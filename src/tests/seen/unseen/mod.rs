//! In every format, what a person cannot see is set apart, and what they can see is not.
//!
//! Each file shows `kept`. A case is the markup around `1234`, which `@@` stands for.

mod office;

use serde_json::json;

use super::all_blocks;
use crate::tests::pdf::pdf_with;
use crate::tests::support::{CHROMIUM, PDFLATEX, TYPST, made_by};

fn fault(file: &[u8], shows: bool) -> Option<Vec<String>> {
    let blocks = all_blocks(file);
    let (unseen, shown): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|block| block.starts_with("UNSEEN"));
    let holds = |blocks: &[&String], word| blocks.iter().any(|block| block.contains(word));
    let is_apart = if shows {
        unseen.is_empty()
    } else {
        holds(&unseen, "1234")
    };
    let is_right = is_apart && holds(&shown, "kept") && holds(&shown, "1234") == shows;
    (!is_right).then_some(blocks)
}

#[track_caller]
fn check(file: impl Fn(&str) -> Vec<u8>, unseen: &[&str], shown: &[&str]) {
    let cases = unseen
        .iter()
        .map(|case| (case, false))
        .chain(shown.iter().map(|case| (case, true)));
    let faults = cases.filter_map(|(case, shows)| {
        Some((case, fault(&file(&case.replace("@@", "1234")), shows)?))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

const HTML_UNSEEN: [&str; 13] = [
    "<span style='color:white'>@@</span>",
    "<span style='color: #FAFAFA'><b>@@</b></span>",
    "<font color='#fff'>@@</font>",
    "<span style='color:rgba(0,0,0,0.02)'>@@</span>",
    "<span style='color:transparent;background:red'>@@</span>",
    "<span style='background:black'>@@</span>",
    "<span style='font-size:1px'><span>a</span>@@</span>",
    "<span style='font-size:5%'>@@</span>",
    "<span style='opacity:.03'>@@</span>",
    "<span style='position:absolute;left:-9999px'>@@</span>",
    "<div style='height:0;overflow:hidden'>@@</div>",
    "<div style='display:none'>\n\n| a | b |\n|---|---|\n| 1 | @@ |\n\n</div>",
    "<a href='https://example.org/@@'>here</a>",
];
const HTML_SHOWN: [&str; 6] = [
    "<span style='color:#888'>@@</span>",
    "<span style='background:navy'><span style='color:white'>@@</span></span>",
    "<table><tr bgcolor=black><td style='color:white'>@@<td style='color:white'>b</table>",
    "<span style='font-size:0'><span style='font-size:12pt'>@@</span></span>",
    "<a href='https://example.org/@@'>example.org/@@</a>",
    "<a href='#top'>@@</a>",
];

fn web_page(body: &str) -> Vec<u8> {
    format!("<html><style>.w {{ color: hsl(0 0% 100%) }}</style><p>kept</p>{body}").into()
}

#[test]
fn in_web_pages_markdown_and_notebooks() {
    let markdown = |body: &str| format!("# kept\n\n{body}\n");
    let notebook = |body: &str| {
        json!({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": markdown(body)}]})
            .to_string()
    };
    let unseen = [
        &HTML_UNSEEN[..],
        &[
            "<!-- a\n@@ -->",
            "<span hidden>@@</span>",
            "<table><tr hidden><td>@@</table>",
        ],
    ]
    .concat();
    check(
        web_page,
        &[
            &unseen[..],
            &[
                "<p class=w>@@",
                "<math><mphantom><mn>@@</mn></mphantom></math>",
            ],
        ]
        .concat(),
        &HTML_SHOWN,
    );
    let own = [
        "[here](https://example.org/@@)",
        r"$\phantom{@@}$",
        r"| a | $\color{white}@@$ |",
        "[//]: # (@@)",
        "\x1b[8m@@\x1b[28m",
    ];
    let unseen = [&unseen[..], &own].concat();
    check(|body| markdown(body).into(), &unseen, &HTML_SHOWN);
    check(|body| notebook(body).into(), &unseen, &HTML_SHOWN);
}

const LATEX_UNSEEN: [&str; 8] = [
    r"\textcolor{white}{@@}",
    r"{\color[rgb]{1,1,1} @@}",
    r"\definecolor{a}{HTML}{FEFEFE}\textcolor{a}{@@}",
    r"\textcolor{black!3}{@@}",
    r"\colorbox{black}{@@}",
    r"{\fontsize{1}{1}\selectfont @@}",
    r"\scalebox{0.05}{@@}",
    r"\mbox{\hspace*{-40cm}@@}",
];
const LATEX_SHOWN: [&str; 4] = [
    r"\textcolor{black!50}{@@}",
    r"\colorbox{blue}{\textcolor{white}{@@}}",
    r"\begin{tabular}{ll}\color{black}a & @@\end{tabular}",
    r"\begin{tabular}{ll}\rowcolor{black}\color{white}a & \color{white}b \\ c & @@\end{tabular}",
];

fn latex(body: &str) -> Vec<u8> {
    let preamble =
        r"\documentclass{article}\usepackage{lmodern,graphicx}\usepackage[table]{xcolor}";
    format!("{preamble}\\begin{{document}}kept\n\n{body}\n\\end{{document}}").into()
}

const TYPST_UNSEEN: [&str; 8] = [
    "#text(fill: white)[@@]",
    "#text(luma(250))[@@]",
    "#text(size: 1pt)[@@]",
    "#[#set text(fill: rgb(\"#ffffff\"))\n@@]",
    "#text(fill: black.transparentize(98%))[@@]",
    "#box(fill: black)[@@]",
    "#move(dx: 50cm)[@@]",
    "#link(\"https://example.org/@@\")[here]",
];
const TYPST_SHOWN: [&str; 4] = [
    "#[#set text(size: 1pt)]\n@@",
    "#box(fill: navy, inset: 4pt, text(white)[@@])",
    "#table(columns: 2, fill: (x, y) => if y == 0 { navy }, text(white)[a], text(white)[@@], [b], [c])",
    "https://example.org/@@",
];

fn typst(body: &str) -> Vec<u8> {
    format!("#set text(size: 10pt)\nkept\n\n{body}\n").into()
}

#[test]
fn in_latex_and_typst() {
    let unset = [
        r"\phantom{@@}",
        "% @@",
        r"\iffalse @@\fi",
        r"\begin{comment}@@\end{comment}",
        r"\href{https://example.org/a%20@@}{here}",
        r"\end{document}@@",
    ];
    check(latex, &[&LATEX_UNSEEN[..], &unset].concat(), &LATEX_SHOWN);
    check(
        typst,
        &[&TYPST_UNSEEN[..], &["#hide[@@]", "// @@", "/* @@ */"]].concat(),
        &TYPST_SHOWN,
    );
}

#[test]
#[ignore = "needs chromium, pdflatex and typst"]
fn a_pdf_shows_what_its_source_does() {
    // Chromium prints no ground, and leaves out what it would not draw.
    let printed = [HTML_UNSEEN[6], HTML_UNSEEN[8], HTML_UNSEEN[12]];
    check(
        |body| made_by(CHROMIUM, ["html", "pdf"], web_page(body)),
        &printed,
        &HTML_SHOWN[..1],
    );
    check(
        |body| made_by(PDFLATEX, ["tex", "pdf"], latex(body)),
        &LATEX_UNSEEN,
        &LATEX_SHOWN,
    );
    check(
        |body| made_by(TYPST, ["typ", "pdf"], typst(body)),
        &TYPST_UNSEEN,
        &TYPST_SHOWN,
    );
}

#[test]
fn in_pdfs() {
    let kept = "BT /F 10 Tf 50 700 Td (kept) Tj ET";
    let page = |before: &str| {
        pdf_with(
            &[&format!(
                "{kept} {before} BT /F 10 Tf 50 600 Td (1234) Tj ET"
            )],
            "",
        )
    };
    let unseen = [
        "1 g",
        "0.95 g",
        "3 Tr",
        "0.15 0 0 0.15 0 0 cm",
        "1 0 0 1 900 0 cm",
        "40 590 99 30 re f",
        "0 0 9 9 re W n",
    ];
    check(page, &unseen, &["0.6 g", "40 590 99 30 re f 1 g"]);
    let attached = [
        "/Text /Contents (@@)",
        "/Highlight /Contents (@@)",
        "/Link /A << /URI (https://example.org/@@) >>",
    ];
    check(
        |keys| {
            pdf_with(
                &[kept],
                &format!("/Annots [<< /Rect [0 0 9 9] /Subtype {keys} >>]"),
            )
        },
        &attached,
        &[],
    );
}

#[test]
fn it_comes_after_its_paragraph_or_its_table_and_cuts_neither() {
    let expected = ["a", "UNSEEN x", "[b|c // d|e]", "UNSEEN y", "f"];
    for source in [
        "a <!-- x -->\n\n| b | c |\n|---|---|\n| d <span hidden>y</span> | e |\n\nf",
        "<p>a <!-- x --><table><tr><td>b<td>c<tr hidden><td>y<tr><td>d<td>e</table><p>f</p>",
        "<p>a <!-- x --><p>| b | c |<p>|---|---|<!-- y --><p>| d | e |<p>f</p>",
        "\\noindent a\\phantom{x}\\begin{tabular}{ll}b & c \\\\ \\color{white}y\\color{black}d & e\\end{tabular}f",
        "a // x\n#table(columns: 2, [b], [c #hide[y]], [d], [e])\nf",
    ] {
        assert_eq!(all_blocks(source), expected, "{source}");
    }
}
