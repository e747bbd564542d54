//! The table to order. The expected cells are those of the lecture's exercise on Cheikh's map.

use serde_json::json;

use crate::support::{assert_holds, folder, mark, only_file, run, run_in, run_on};

fn row(line: &str, turn: usize) -> String {
    run(&format!("{line} --format tsv"))
        .ok()
        .lines()
        .nth(turn + 1)
        .unwrap()
        .to_owned()
}

#[test]
fn columns_entries_and_vertices_show_the_same_turn() {
    for (options, third) in [
        ("--columns frontier,popped", "3\tL 7, F 9\tC (g=6)"),
        (
            "--columns popped,g,h,f,depth,parent,path,children",
            "3\tC\t6\t4\t10\t2\tM\tP–M–C\tF 9",
        ),
        ("--columns frontier --entries parent", "3\tL 7 (P), F 9 (C)"),
        ("--columns frontier --entries path", "3\tP–L 7, P–M–C–F 9"),
        ("--style vertices", "3\t–\t–\t7 (P)\t–\t9 (C)\t∞\tL (7)"),
    ] {
        assert_eq!(row(&format!("ucs cheikh {options}"), 3), third);
    }
    run("dfs cheikh --style vertices").refused(&["ucs"]);
}

const LAYOUTS: [&str; 4] = [
    "--style vertices",
    "--entries parent",
    "--entries path",
    "--columns popped,g,depth,parent,children,frontier",
];

#[test]
fn each_layout_reads_back_as_sure_and_correct() {
    for layout in LAYOUTS {
        for search in ["ucs cheikh", "astar senegal"] {
            let table = run(&format!("{search} {layout} --format markdown")).ok();
            assert_holds(
                &mark(&format!("{search} --columns popped,frontier"), table),
                json!({ "verdict": "correct", "sure": true }),
            );
        }
    }
}

#[test]
fn an_exam_asks_for_a_layout_and_its_key_earns_every_point() {
    for (key, heading) in [
        ("style = 'vertices'", "State chosen"),
        ("entries = 'path'", "Popped"),
        ("columns = ['popped', 'parent', 'frontier']", "Parent"),
    ] {
        let exam = format!(
            "kind = 'exam'\nseed = 1\n[[questions]]\nalgorithm = 'ucs'\npoints = 5\n{key}\n"
        );
        let work = folder(&[("e.toml", exam.as_bytes())]);
        run_in(work.path(), "generate e.toml --count 1", b"").ok();
        let sheet = std::fs::read_to_string(only_file(&work.path().join("exam/sheets"))).unwrap();
        assert!(sheet.contains(heading), "{key}");
        for (papers, mark) in [("keys", 5.0), ("sheets", 0.0)] {
            let report = run_in(
                work.path(),
                &format!("check exam exam/{papers} --format json"),
                b"",
            )
            .json();
            assert_eq!(
                report["students"][0]["mark"].as_f64().unwrap_or(0.0),
                mark,
                "{key}: {report}"
            );
        }
    }
}

#[test]
fn a_title_that_is_left_out_still_names_the_page_and_its_figure() {
    let page = run("ucs cheikh --only table --format html --lang en").ok();
    assert!(!page.contains("<h1>") && !page.contains("<title></title>"));
    let figure = run("ucs cheikh --only figure --format markdown --lang en").ok();
    assert!(figure.starts_with("![") && !figure.starts_with("![]"));
}

#[test]
fn only_the_parts_that_are_named_are_printed() {
    assert!(
        run("ucs cheikh --only table --format markdown")
            .ok()
            .lines()
            .all(|line| line.starts_with('|'))
    );
    assert!(
        run("ucs cheikh --only result --lang en")
            .ok()
            .starts_with("Path: P")
    );
}

#[test]
fn with_no_goal_the_result_is_the_way_to_every_state() {
    let graph = "start A\nA B 2\nB C 3\nA C 9\n";
    let distances = json!([{ "state": "A", "cost": 0, "parent": null }, { "state": "B", "cost": 2, "parent": "A" }, { "state": "C", "cost": 5, "parent": "B" }]);
    assert_eq!(
        run_on(graph, "ucs - --format json").json()["distances"],
        distances
    );
    let report = run_on(graph, "ucs -").ok();
    assert!(report.contains("C: 5, by A, B, C"), "{report}");
    let work = folder(&[
        ("g.txt", graph.as_bytes()),
        ("answer.txt", report.as_bytes()),
    ]);
    assert_eq!(
        run_in(work.path(), "check ucs g.txt answer.txt", b"").exit,
        0
    );
}

#[test]
fn diff_gives_a_line_for_each_file_of_a_folder() {
    let key = run("ucs cheikh --format markdown").ok();
    let slip = key.replacen("L 7", "L 8", 1);
    let work = folder(&[
        ("key.md", key.as_bytes()),
        ("class/a.md", key.as_bytes()),
        ("class/b.md", slip.as_bytes()),
        ("class/c.md", b"Absent"),
    ]);
    let ran = run_in(work.path(), "diff key.md class --format json", b"");
    assert_holds(
        &ran.json(),
        json!({ "files": [{ "file": "class/a.md", "same": true }, { "same": false, "differences": [{ "turn": 1 }] }, { "same": false }] }),
    );
    assert_eq!(ran.exit, 2);
}
