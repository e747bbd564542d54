//! A result that is marked alone.

use serde_json::json;

use crate::support::{assert_holds, folder, mark, only_file, run, run_in};

/// A blank form, with these lines under it.
fn under_form(algorithm: &str, lines: &str) -> String {
    let form = run(&format!("{algorithm} cheikh --blank --format markdown")).ok();
    format!("{}|\n\n{lines}", form.rsplit_once('|').unwrap().0)
}

#[test]
fn the_path_and_the_cost_earn_half_each() {
    for algorithm in ["ucs", "astar", "idastar", "rbfs", "bidirectional"] {
        for (lines, share, is_wrong) in [
            ("Chemin : P-M-C-F-O\nCoût : 11", 1.0, false),
            ("Chemin : P-M-C-F-O", 0.5, false),
            ("Coût : 11", 0.5, false),
            ("Chemin : P-M-C-F-O\nCoût : 12", 0.5, true),
            ("Chemin : P-L-O\nCoût : 15", 0.0, true),
        ] {
            for (columns, weight) in [
                ("--columns result", 1.0),
                ("--columns popped,result", 0.15),
                ("", 0.15),
            ] {
                let verdict = match share * weight {
                    _ if is_wrong => "wrong",
                    1.0 => "correct",
                    _ => "incomplete",
                };
                let found = mark(
                    &format!("{algorithm} cheikh {columns}"),
                    under_form(algorithm, lines),
                );
                assert_holds(&found, json!({"verdict": verdict, "score": share * weight}));
            }
        }
    }
}

#[test]
fn a_table_that_is_not_asked_for_costs_nothing() {
    let table = "Tour|Sort|Tas\n1|P|M 3, L 7\n2|M|C 6, L 7, F 13\n3|C|L 7, F 9\n4|L|F 9, O 15\n5|F|O 11\n6|O|vide\n\n";
    let slipped = table.replace("F 13", "F 12") + "Chemin : P-M-C-F-O\nCoût : 11";
    for answer in [table, &slipped] {
        let found = mark("ucs cheikh --columns result", answer);
        assert_holds(&found, json!({"verdict": "correct", "score": 1}));
    }
}

#[test]
fn free_ties_accept_each_result_that_some_choice_leads_to() {
    for (algorithm, result, verdict) in [
        ("dfs", "P-M-F-O\nCoût : 15", "correct"),
        ("bfs", "P-M-F-O\nCoût : 15", "wrong"),
        ("ids", "P-M-F-O\nCoût : 15", "wrong"),
        ("dfs", "P-M-O\nCoût : 15", "wrong"),
        ("ucs", "P-L-C-F-O\nCoût : 14", "wrong"),
    ] {
        let answer = under_form(algorithm, &format!("Chemin : {result}"));
        let found = mark(
            &format!("{algorithm} cheikh --columns result --any-ties"),
            answer,
        );
        assert_holds(&found, json!({"verdict": verdict}));
    }
}

#[test]
fn a_sheet_asks_for_no_more_than_is_marked() {
    let exam = "kind = 'exam'\nlang = 'en'\n[[questions]]\nalgorithm = 'dfs'\npoints = 2\nproblem = 'cheikh'\ncolumns = ['result']\nany-ties = true";
    let folder = folder(&[("e.toml", exam.as_bytes())]);
    run_in(
        folder.path(),
        "generate e.toml --count 1 --format markdown --out x",
        b"",
    )
    .ok();
    let sheet = only_file(&folder.path().join("x/sheets")).with_extension("md");
    let sheet = std::fs::read_to_string(sheet).unwrap();
    for (words, is_there) in [
        ("Path", true),
        ("Cost", true),
        ("order of your choice", true),
        ("Popped", false),
        ("row per turn", false),
    ] {
        assert_eq!(sheet.contains(words), is_there, "{words} in {sheet}");
    }
}
