//! Marking on spaces. The answers are made up.

use serde_json::json;

use super::DOUBLING;
use crate::support::{assert_holds, folder, mark, mark_on, read, run, run_in, run_on, run_with};

#[test]
fn what_is_printed_reads_back_as_right() {
    let names = [
        "jugs",
        "missionaries",
        "wolf-goat-cabbage",
        "bridge",
        "vacuum",
    ];
    let problems = names.map(|name| read(&format!("problems/{name}.toml")));
    let halves = problems[1].replace("(m + c + seats - 1) // seats", "(m + c) / 2");
    let cases = problems
        .iter()
        .map(|problem| (&**problem, "bfs dfs ucs astar"))
        .chain([
            (&*halves, "astar greedy"),
            (&*problems[2], "ids"),
            (DOUBLING, "bfs ucs ids"),
        ]);
    for (problem, algorithms) in cases {
        for algorithm in algorithms.split(' ') {
            let table = run_on(
                problem,
                &format!("{algorithm} - --lang fr --format markdown --turns all"),
            )
            .ok();
            for answer in [table.clone(), table.replace(", ", ",")] {
                let mark = mark_on(problem, &format!("{algorithm} p.toml"), &answer);
                assert!(
                    mark["verdict"] == "correct" && mark["sure"] == true,
                    "{answer:.3000}\n{mark}"
                );
                if problem == DOUBLING || problem == halves {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_successor_that_is_left_out_is_found() {
    let table = run("bfs jugs --format markdown")
        .ok()
        .replacen("**(4, 3)**, ", "", 1);
    assert_holds(
        &mark("bfs jugs", table),
        json!({"verdict": "wrong", "first_wrong_turn": 2, "sure": true}),
    );
}

/// The right table, over `result`.
fn with_result(exercise: &str, result: &str) -> serde_json::Value {
    let table = run(&format!("{exercise} --format markdown --turns all")).ok();
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with('|')).collect();
    mark(exercise, format!("{}\n\n{result}\n", rows.join("\n")))
}

#[test]
fn a_result_may_be_given_as_actions() {
    for (exercise, result) in [
        ("bfs vacuum", "Actions: suck, right, suck"),
        ("bfs vacuum", "Solution : Suck → Right → Suck (coût 3)"),
        (
            "bfs vacuum",
            "Actions:\n\n1. suck\n2. right\n3. suck\n\nCost: 3",
        ),
        (
            "bfs vacuum",
            "Plan: suck (1,0,1), right (2,0,1), suck (2,0,0)",
        ),
        (
            "astar hanoi",
            "Moves: disc 1 to C, disc 2 to B, disc 1 to B, disc 3 to C, disc 1 to A, disc 2 to C, disc 1 to C",
        ),
    ] {
        assert_holds(
            &with_result(exercise, result),
            json!({"verdict": "correct", "sure": true}),
        );
    }
    for result in [
        "Actions: right, suck, left, suck",
        "Actions: suck, left, suck",
        "Actions: suck, right, suck\n\nCost: 4",
    ] {
        assert_holds(
            &with_result("bfs vacuum", result),
            json!({"verdict": "wrong", "sure": true}),
        );
    }
    for result in [
        "Actions: suck, move over, suck",
        "Actions: clean here then clean there",
        "Actions: suck, right",
        "Path: (1, 1, 1), (1, 0, 1), (2, 0, 1), (2, 0, 0)\n\nActions: right, suck, left, suck",
    ] {
        assert_holds(&with_result("bfs vacuum", result), json!({"sure": false}));
    }
}

#[test]
fn on_a_puzzle_the_moves_are_those_of_the_blank() {
    let exercise = "astar taquin --from '1 2 3 / 0 4 6 / 7 5 8'";
    for result in [
        "Coups : droite, bas, droite",
        "Moves: right, down, right",
        "Coups : D, B, D",
        "Moves: R D R",
    ] {
        assert_holds(
            &with_result(exercise, result),
            json!({"verdict": "correct", "sure": true}),
        );
    }
    // These are the ways that the tiles go.
    assert_holds(
        &with_result(exercise, "Moves: left, up, left"),
        json!({"sure": false}),
    );
}

#[test]
fn two_traces_are_compared_with_no_problem() {
    for problem in ["jugs", "missionaries", "wolf-goat-cabbage"] {
        let table = |rules| run(&format!("bfs {problem} --format markdown {rules}")).ok();
        let (right, other) = (table(""), table("--successors reverse-declared"));
        let tight = right.replace(", ", ",");
        let files = [
            ("right.md", right.as_bytes()),
            ("tight.md", tight.as_bytes()),
            ("other.md", other.as_bytes()),
        ];
        assert_eq!(
            run_with(&files, "diff right.md tight.md").exit,
            0,
            "{problem}"
        );
        assert_eq!(
            run_with(&files, "diff right.md other.md").exit,
            1,
            "{problem}"
        );
    }
}

#[test]
fn an_exam_states_the_space_and_marks_it() {
    let exam = "kind = 'exam'\n[[questions]]\nalgorithm = 'bfs'\npoints = 5\nproblem = 'jugs'";
    let answer = run("bfs jugs --format markdown").ok();
    let folder = folder(&[("exam.toml", exam.as_bytes()), ("a.md", answer.as_bytes())]);
    let marks = run_in(folder.path(), "check exam.toml a.md --format json", b"").json();
    assert_holds(&marks["students"][0], json!({"mark": 5}));
    run_in(
        folder.path(),
        "generate exam.toml --count 1 --out out --format markdown",
        b"",
    )
    .ok();
    let files = std::fs::read_dir(folder.path().join("out/sheets"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let sheets: String = files
        .filter(|path| path.extension().unwrap() == "md")
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    assert!(
        sheets.contains("where big == 2") && sheets.contains("max(0, big + small - 3)"),
        "{sheets}"
    );
    // The sheet comes back with its statement still on it.
    let statement = sheets.split_once("| Turn").unwrap().0;
    let table = answer.split_once("| Turn").unwrap().1;
    std::fs::write(
        folder.path().join("b.md"),
        format!("{statement}| Turn{table}"),
    )
    .unwrap();
    let marks = run_in(folder.path(), "check out b.md --format json", b"").json();
    assert_holds(
        &marks["answers"][0],
        json!({"verdict": "correct", "sure": true}),
    );
}

#[test]
fn a_problems_own_words_head_its_tables_and_are_read_back() {
    let words = "lang = 'fr'\nwords = { state = 'pièce', move = 'geste', moves = 'gestes', feminine = true }\n";
    let problem = words.to_owned() + &read("problems/vacuum.toml");
    let tables = run_on(&problem, "heuristic - --format markdown").ok();
    for heading in ["| Pièce |", "| Geste |", "| Développée par UCS |"] {
        assert!(tables.contains(heading), "{heading} is not in {tables}");
    }
    assert!(run_on(&problem, "info -").ok().contains("Gestes"));
    assert!(
        !run_on(&problem, "heuristic - --lang en")
            .ok()
            .contains("Pièce")
    );
    assert_holds(
        &mark_on(&problem, "heuristic p.toml", tables),
        json!({"verdict": "correct", "sure": true}),
    );
}

#[test]
fn states_that_are_small_numbers_are_told_from_costs_and_dashes() {
    let problem = r#"kind = "space"
variables = { x = "-5..5" }
start = { x = 0 }
goal = { x = -3 }
actions = [{ name = "+2", then = { x = "x + 2" } }, { name = "-1", then = { x = "x - 1" } }]
"#;
    for algorithm in ["bfs", "dfs", "ucs"] {
        for format in ["text", "csv"] {
            let table = run_on(problem, &format!("{algorithm} - --format {format}")).ok();
            assert_holds(
                &mark_on(problem, &format!("{algorithm} p.toml"), table),
                json!({"verdict": "correct", "sure": true}),
            );
        }
    }
}
