//! The LaTeX and Typst output compiles, and fits the page. These need the two compilers.

use std::path::Path;
use std::process::Command;

use crate::support::{AWKWARD, folder, graph, run, run_in, run_on, run_with};
use crate::traces::{STUDIES, TRACES};

const FIGURES: [&str; 4] = [
    "astar romania --figure --code",
    "astar cheikh --figure --tree",
    "lpastar corridor --figure",
    "growth --figure",
];

fn samples() -> Vec<(String, &'static str)> {
    let spokes: Vec<_> = (1..190)
        .map(|node| format!("S Village{node} {node}.5"))
        .collect();
    let star = graph(
        true,
        &format!("{}, Village3 G 1", spokes.join(", ")),
        "lang = \"fr\"",
    );
    let mut samples = vec![
        (
            AWKWARD.to_owned(),
            "astar - --heuristic zero --explain --h '*c_d*=inf'",
        ),
        (AWKWARD.to_owned(), "dfs -"),
        (star, "ucs -"),
    ];
    samples.extend(
        [
            "ucs senegal --blank",
            "idastar senegal --explain",
            "ids senegal",
        ]
        .map(|line| (String::new(), line)),
    );
    samples.extend(FIGURES.map(|line| (String::new(), line)));
    samples.push((AWKWARD.to_owned(), "ucs - --figure"));
    samples.extend(
        TRACES
            .iter()
            .chain(STUDIES)
            .map(|&(_, line)| (String::new(), line)),
    );
    samples
}

fn compile(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{log}");
    log
}

/// Returns the PDF file.
pub fn pdflatex(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("page.tex"), source).unwrap();
    let log = compile(
        folder.path(),
        "pdflatex",
        &["-interaction=nonstopmode", "-halt-on-error", "page.tex"],
    );
    let overfull: Vec<_> = log
        .lines()
        .skip_while(|line| !line.contains("Overfull"))
        .take(2)
        .collect();
    assert!(overfull.is_empty(), "{overfull:?}\n{source:.600}");
    std::fs::read(folder.path().join("page.pdf")).unwrap()
}

pub fn typst(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("page.typ"), source).unwrap();
    assert_eq!(
        compile(folder.path(), "typst", &["compile", "page.typ"]),
        ""
    );
    std::fs::read(folder.path().join("page.pdf")).unwrap()
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles_within_the_page() {
    for (problem, line) in samples() {
        pdflatex(&run_on(&problem, &format!("{line} --format latex --standalone")).ok());
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn a_latex_fragment_needs_only_what_it_says_even_in_french() {
    let fragment = run_on(AWKWARD, "ucs - --explain --format latex").ok();
    let packages = fragment.lines().next().unwrap().split_once(": ").unwrap().1;
    let page = "\\documentclass[a4paper]{article}\\usepackage[margin=2cm]{geometry}\\usepackage{lmodern}\\usepackage[french]{babel}";
    pdflatex(&format!(
        "{page}{packages}\\begin{{document}}\n{fragment}\\end{{document}}"
    ));
}

#[test]
#[ignore = "needs typst"]
fn typst_compiles_without_a_warning() {
    for (problem, line) in samples() {
        typst(&run_on(&problem, &format!("{line} --format typst --standalone")).ok());
    }
}

#[test]
#[ignore = "needs pdflatex and typst"]
fn a_typeset_table_is_marked_right() {
    for pdf in [
        pdflatex(&run("ucs senegal --format latex --standalone").ok()),
        typst(&run("ucs senegal --format typst").ok()),
    ] {
        run_with(&[("answer", &pdf)], "check ucs senegal answer").ok();
    }
}

#[test]
#[ignore = "needs pdflatex and typst"]
fn the_sheets_and_keys_of_an_exam_compile() {
    for (format, extension, compile) in [
        ("latex", "tex", pdflatex as fn(&str) -> Vec<u8>),
        ("typst", "typ", typst),
    ] {
        let work = folder(&[]);
        run_in(
            work.path(),
            &format!("generate bfs,astar,idastar --count 2 --lang fr --format {format}"),
            b"",
        )
        .ok();
        let keys = work
            .path()
            .join("exam/keys")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        for path in keys.chain([work.path().join(format!("exam/all-sheets.{extension}"))]) {
            compile(&std::fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
#[ignore = "needs pdflatex, lualatex and pdftotext"]
fn a_fragment_keeps_its_letters_and_rows_in_two_columns() {
    let fragment = run_on("", "ids senegal --format latex").ok();
    let page = format!(
        "\\documentclass[twocolumn]{{article}}\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern,array,longtable}}\n\
         \\begin{{document}}\n{}\n\\end{{document}}",
        fragment.repeat(5)
    );
    for program in ["pdflatex", "lualatex"] {
        let folder = folder(&[("page.tex", page.as_bytes())]);
        let log = compile(
            folder.path(),
            program,
            &["-interaction=nonstopmode", "-halt-on-error", "page.tex"],
        );
        assert!(!log.contains("Overfull \\vbox"), "{log}");
        let text = compile(folder.path(), "pdftotext", &["page.pdf", "-"]);
        assert_eq!(
            text.matches('œ').count(),
            5 * fragment.matches('œ').count(),
            "{program}: {text}"
        );
        assert!(text.contains('œ'));
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn no_word_overruns_its_cell_in_two_columns() {
    let lines = ["bfs senegal", "astar senegal", "ucs cheikh --lang en"];
    let fragments = lines.map(|line| run_on("", &format!("{line} --format latex")).ok());
    let page = format!(
        "\\documentclass[twocolumn]{{article}}\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern,array,longtable}}\n\
         \\begin{{document}}\n{}\n\\end{{document}}",
        fragments.concat()
    );
    let folder = folder(&[("page.tex", page.as_bytes())]);
    let words = ["-interaction=nonstopmode", "-halt-on-error", "page.tex"];
    let log = compile(folder.path(), "pdflatex", &words);
    assert!(!log.contains("Overfull \\hbox"), "{log}");
}

#[test]
#[ignore = "needs pdflatex"]
fn no_bundled_table_overruns_a_plain_article() {
    // The batches take long to measure, and their tables are narrow.
    let lines = TRACES.iter().chain(STUDIES).map(|&(_, line)| line);
    let quick = lines.filter(|line| {
        ![
            "compare taquin",
            "heuristic taquin",
            "compare queens8",
            "--presets",
        ]
        .iter()
        .any(|slow| line.contains(slow))
    });
    let fragments: String = quick
        .chain([
            "astar romania --figure",
            "ucs senegal --blank",
            "compare --presets ucs senegal",
        ])
        .map(|line| run_on("", &format!("{line} --format latex")).ok())
        .collect();
    pdflatex(&format!(
        "\\documentclass[11pt]{{article}}\\usepackage[T1]{{fontenc}}\\usepackage{{array,longtable,graphicx,color}}\n\
         \\begin{{document}}\n{fragments}\\end{{document}}"
    ));
}

#[test]
#[ignore = "needs typst and pdftotext"]
fn a_map_stays_on_its_slide() {
    let fragment = run_on("", "astar senegal --figure --format typst").ok();
    let page = format!("#set page(paper: \"presentation-16-9\")\n{fragment}");
    let folder = folder(&[("page.typ", page.as_bytes())]);
    assert_eq!(
        compile(folder.path(), "typst", &["compile", "page.typ"]),
        ""
    );
    // What runs off a page is not extracted. The legend is the lowest part of the figure.
    let slide = compile(folder.path(), "pdftotext", &["-l", "1", "page.pdf", "-"]);
    for word in ["Magal", "Louga", "Mbour", "vient de sortir"] {
        assert!(slide.contains(word), "no {word} in {slide}");
    }
}
