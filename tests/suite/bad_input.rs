//! Each refusal names the place, the cause and the mend. What is merely untidy is accepted.

use std::path::Path;

use crate::support::{ROOT, graph, read, run, run_in, run_on};

#[test]
fn faults_in_a_graph() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "S G -2",
            "",
            &["standard input:5:21", "-2 is negative", "zero or more"],
        ),
        ("S G nan", "", &[":5:", "nan is not a number"]),
        ("S G inf", "", &[":5:", "inf is not a number"]),
        ("S G 0.1234567891", "", &["9 decimals"]),
        ("S G 5, G S 3", "", &["directed = true"]),
        ("S Thiès 4, Thies G 2", "", &["`Thies` and `Thiès`"]),
        (
            "S G 1",
            "direted = true",
            &[":6:1", "did you mean `directed`"],
        ),
        ("S G 1", "nodes = [\"S\"]", &["`G` is not in `nodes`"]),
        (
            "S G 1",
            "[heuristics.h]\nThiès = 3",
            &[":7:", "\"Thiès\" = "],
        ),
        ("S G 1", "[heuristics.h]\nS = 2,5", &[":7:", "2.5"]),
        (
            "S G 1",
            "[heuristics]\nh = { S = 2,5, G = 0 }",
            &[":7:", "2.5"],
        ),
        ("S G 1", "[heuristics]\nS = 2", &["[heuristics.h]"]),
        ("S G 1", "[rules]\nunit = \"km\"", &["move it to the top"]),
        (
            "S G 1",
            "[rules]\nties = \"fifi\"",
            &["did you mean `fifo`"],
        ),
        (
            "S G 1",
            "[rules.bfs]\nties = \"fifo\"",
            &["no effect on bfs"],
        ),
        ("S G 1", "title = “Ma carte”", &["straight quotes"]),
        ("S G 1", "unit = km", &["write \"km\""]),
        ("S G 1", "Exercice 1", &["put # before"]),
        ("S G 1, S a\\u001b[2J 1", "", &["U+001B"]),
    ];
    for (edges, rest, words) in cases {
        run_on(&graph(false, edges, rest), "ucs -").refused(words);
    }
}

#[test]
fn costs_that_toml_itself_accepts() {
    let problem = graph(false, "S A 25, A G 1", "");
    run_on(&problem.replace("25", "2,5"), "ucs -").refused(&["decimal point: 2.5"]);
    run_on(&problem.replace(", 25", ""), "ucs -").refused(&["has no cost"]);
}

#[test]
fn a_heuristic_must_fit_the_problem() {
    let partial = graph(
        false,
        "S Kaolack 4, Kaolack G 1",
        "[heuristics]\nh = { S = 3 }",
    );
    run_on(&partial, "astar - --lang en").refused(&[":7:1", "no value for Kaolack"]);
    assert!(
        run_on(&partial, "astar - --h kaolack=1")
            .ok()
            .contains("Cost: 5")
    );
    run("astar cheikh --to F --lang en").refused(&["not made for the goal F"]);
    run("astar cheikh --heuristic haversine --lang en").refused(&["`lat` and `lon`"]);
}

#[test]
fn flags_are_checked_too() {
    run("bfs senegal --from Dakr --lang en").refused(&["did you mean `Dakar`"]);
    run("bfs senegl --lang en").refused(&["`senegal`"]);
    for idle in [
        "--ties fifo",
        "--heuristic zero",
        "--h Mbour=1",
        "--standalone",
        "--explain --format tsv",
    ] {
        run(&format!("bfs senegal {idle} --lang en"))
            .refused(&[idle.split(' ').next().unwrap(), "no effect"]);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = read("problems/senegal.toml");
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let windows = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    let retyped = text
        .replace("kind = \"graph\"", "Kind = \"Graph\"")
        .replace("è", "e\u{300}")
        .replace('\n', "\r\n");
    for bytes in [utf16, windows, retyped.into_bytes()] {
        assert_eq!(
            run_in(Path::new(ROOT), "astar -", &bytes).ok(),
            run("astar senegal").ok()
        );
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.txt"), read("problems/cheikh.toml")).unwrap();
    run_in(folder.path(), "bfs map.txt -o ./map.txt --lang en", b"").refused(&["is an input"]);
    run_in(folder.path(), "bfs map.txt -o answer.md", b"").ok();
    assert!(
        std::fs::read_to_string(folder.path().join("answer.md"))
            .unwrap()
            .contains("| Tour |")
    );
}
