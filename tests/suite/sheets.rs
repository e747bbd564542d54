//! Sheets on paper and on screen. Those tests that print or run a script need the programs that do.

use std::path::Path;

use serde_json::json;

use crate::exam_files::with_every_kind;
use crate::office::{convert, program};
use crate::support::{assert_holds, folder, graph, mark_on, only_file, run, run_in, run_on};

#[test]
fn the_number_of_blank_rows_does_not_follow_the_answer() {
    let rows = |line: &str| {
        run(&format!("{line} --blank --format tsv"))
            .ok()
            .lines()
            .count()
    };
    // In the lecture these take 4, 6, 8 and 10 turns.
    let searches =
        ["greedy", "astar", "ucs", "dfs"].map(|algorithm| rows(&format!("{algorithm} senegal")));
    assert_eq!(searches, [searches[0]; 4]);
    assert_eq!(rows("ids senegal"), rows("ids senegal --to Thiès"));
    assert_eq!(
        rows("hill-climbing queens4"),
        rows("hill-climbing queens4 --from 1,3,0,2")
    );
}

#[test]
fn an_untouched_form_earns_nothing_however_long_the_run() {
    let chain = |name: &dyn Fn(usize) -> String| {
        let edges: Vec<_> = (1..150)
            .map(|node| format!("{} {} 1", name(node), name(node + 1)))
            .collect();
        graph(
            false,
            &format!("S {} 1, {}, {} G 1", name(1), edges.join(", "), name(150)),
            "",
        )
    };
    let grid = "kind = 'grid'\nwidth = 20\nheight = 20\nstart = [0, 0]\ngoal = [19, 19]".to_owned();
    for problem in [
        chain(&|node| format!("N{node}")),
        chain(&|node| node.to_string()),
        grid,
    ] {
        for (algorithm, format) in [
            ("bfs", "text"),
            ("ucs", "markdown"),
            ("dfs", "html"),
            ("ucs", "csv"),
        ] {
            let form = run_on(
                &problem,
                &format!("{algorithm} - --blank --format {format}"),
            )
            .ok();
            assert_holds(
                &mark_on(&problem, &format!("{algorithm} p.toml"), form),
                json!({ "score": 0 }),
            );
        }
    }
}

/// Each label of a figure in Typst, with its size and its centre, in points.
fn labels(source: &str) -> Vec<(String, f64, [f64; 2])> {
    let after = |line: &str, word: &str| -> f64 {
        line.split_once(word)
            .unwrap()
            .1
            .split_once("pt")
            .unwrap()
            .0
            .parse()
            .unwrap()
    };
    let label = |line: &str| {
        let text = line.rsplit('"').nth(1).unwrap().to_owned();
        (
            text,
            after(line, "text(size: "),
            [after(line, "dx: "), after(line, "dy: ")],
        )
    };
    source
        .lines()
        .filter(|line| line.contains("center + horizon"))
        .map(label)
        .collect()
}

#[test]
fn the_labels_of_a_printed_map_have_8_points_and_do_not_overlap() {
    let work = folder(&[]);
    run_in(
        work.path(),
        "generate astar --count 6 --nodes 20 --require consistent --seed 1 --format typst",
        b"",
    )
    .ok();
    let sheets = work.path().join("exam/sheets").read_dir().unwrap();
    let sheets = sheets.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let bundled = ["senegal", "romania", "cheikh"]
        .map(|name| run(&format!("astar {name} --figure --format typst")).ok());
    for source in sheets.chain(bundled) {
        let labels = labels(&source);
        assert!(labels.len() > 20);
        for (index, (text, size, [x, y])) in labels.iter().enumerate() {
            assert!(*size >= 8.0, "{text} has {size} pt in {source:.200}");
            for (other, _, [other_x, other_y]) in &labels[..index] {
                let reach = 0.27 * size * (text.chars().count() + other.chars().count()) as f64;
                assert!(
                    (x - other_x).abs() > reach || (y - other_y).abs() > 0.9 * size,
                    "{text} and {other}"
                );
            }
        }
    }
}

pub fn chromium(folder: &Path, arguments: &[&str]) -> String {
    let profile = format!("--user-data-dir={}", folder.join("profile").display());
    // The page is ours, and CI runs as root, where the sandbox cannot start.
    let usual = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        &profile,
    ];
    program(folder, "chromium", &[&usual, arguments].concat())
}

#[test]
#[ignore = "needs chromium, LibreOffice, pdflatex and typst"]
fn each_sheet_starts_on_a_new_leaf() {
    let work = with_every_kind();
    // Between them, these give sheets of an odd and of an even number of pages.
    for (exam, name) in [
        ("e.toml", "a"),
        ("bfs,dfs,ucs,astar", "b"),
        ("ucs", "c"),
        ("ucs,ids --nodes 16", "d"),
    ] {
        for format in ["html", "docx", "latex", "typst"] {
            run_in(
                work.path(),
                &format!(
                    "generate {exam} --count 3 --seed 2 --format {format} --out {name}{format}"
                ),
                b"",
            )
            .ok();
            let folder = &work.path().join(format!("{name}{format}"));
            match format {
                "html" => drop(chromium(
                    folder,
                    &[
                        "--no-pdf-header-footer",
                        "--print-to-pdf=all-sheets.pdf",
                        "all-sheets.html",
                    ],
                )),
                "docx" => convert(folder, &["all-sheets.docx"], "pdf"),
                "latex" => drop(program(
                    folder,
                    "pdflatex",
                    &["-halt-on-error", "all-sheets.tex"],
                )),
                _ => drop(program(folder, "typst", &["compile", "all-sheets.typ"])),
            }
            let text = program(folder, "pdftotext", &["all-sheets.pdf", "-"]);
            let pages = text.split('\u{c}').enumerate();
            let starts: Vec<_> = pages
                .filter(|(_, page)| page.contains("Name:"))
                .map(|(index, _)| index % 2)
                .collect();
            assert_eq!(starts, [0; 3], "{exam} in {format}");
        }
    }
}

#[test]
fn a_sheet_holds_nothing_of_its_key() {
    let sheet = |edges: &str| {
        let exam = "kind = 'exam'\nseed = '1'\nquestions = [{ algorithm = 'ucs', problem = 'p.toml', points = 5 }]";
        let work = folder(&[
            ("e.toml", exam.as_bytes()),
            ("p.toml", graph(false, edges, "").as_bytes()),
        ]);
        run_in(work.path(), "generate e.toml", b"").ok();
        let path = only_file(&work.path().join("exam/sheets"));
        let page = std::fs::read_to_string(path).unwrap();
        let (before, after) = (
            page.split_once("<figure").unwrap().0,
            page.split_once("</figure>").unwrap().1,
        );
        // The draft's name is a checksum of what the sheet shows.
        let (form, rest) = after.split_once("data-sheet").unwrap();
        [before, form, rest.split_once(' ').unwrap().1].concat()
    };
    let (short, long) = (
        sheet("S G 1, S A 5, A B 5, B G 5"),
        sheet("S G 9, S A 1, A B 1, B G 1"),
    );
    assert!(short.contains("<textarea") && short == long);
}

/// An exam of one question, set in Markdown.
fn set(question: &str) -> tempfile::TempDir {
    let exam = format!("kind = 'exam'\nlang = 'en'\n[[questions]]\npoints = 20\n{question}");
    let work = folder(&[("e.toml", exam.as_bytes())]);
    run_in(work.path(), "generate e.toml --format markdown", b"").ok();
    work
}

/// With the figures that stand beside it.
fn sheet(work: &tempfile::TempDir) -> String {
    let files = work.path().join("exam/sheets").read_dir().unwrap();
    files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn a_sheet_states_a_space_and_does_not_draw_its_states() {
    let sheet = sheet(&set("algorithm = 'bfs'\nproblem = 'jugs'"));
    assert!(
        sheet.contains("(0, 0)") && !sheet.contains("(4, 1)") && !sheet.contains("<svg"),
        "{sheet}"
    );
}

#[test]
fn a_sheet_asks_for_what_is_marked() {
    let sheet = sheet(&set(
        "algorithm = 'ucs'\nproblem = 'cheikh'\ncolumns = ['popped']\nany-ties = true",
    ));
    assert!(
        sheet.contains("Popped") && !sheet.contains("Reached"),
        "{sheet}"
    );
    assert!(
        sheet.contains("your choice") && !sheet.contains("ties go to the first"),
        "{sheet}"
    );
}

#[test]
fn the_key_of_a_long_run_earns_every_point() {
    let work = set("algorithm = 'astar'\nproblem = 'corridor'");
    let marks = run_in(work.path(), "check exam exam/keys --format json", b"").json();
    assert_holds(&marks, json!({ "students": [{ "mark": 20 }] }));
}
