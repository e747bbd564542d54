//! All that the product prints reads back with no finding, and one slip in it is one finding.

use serde_json::json;

use crate::support::{AWKWARD, graph, holds, mark_on, read, run_on, run_with};

const ALGORITHMS: [&str; 7] = ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar"];
const FORMATS: [&str; 8] = [
    "text", "markdown", "latex", "typst", "html", "tsv", "csv", "json",
];

/// Prints `algorithm` in each of `views`, and marks them all in one run.
#[track_caller]
pub fn reads_back(problem: &str, algorithm: &str, rules: &str, views: &[String]) {
    let printed: Vec<_> = views
        .iter()
        .map(|view| run_on(problem, &format!("{algorithm} - {rules} {view}")).ok())
        .collect();
    let names: Vec<_> = (0..views.len())
        .map(|index| format!("class/{index}"))
        .collect();
    let mut files: Vec<_> = names
        .iter()
        .zip(&printed)
        .map(|(name, text)| (name.as_str(), text.as_bytes()))
        .collect();
    files.push(("p.toml", problem.as_bytes()));
    let marks = run_with(
        &files,
        &format!("check {algorithm} p.toml class {rules} --format json"),
    )
    .json();
    for (index, view) in views.iter().enumerate() {
        let mark = &marks["answers"][index];
        assert!(
            holds(
                &json!({"verdict": "correct", "score": 1, "notes": []}),
                mark
            ),
            "{algorithm} {rules} {view}\n{mark}\n{:.3000}",
            printed[index]
        );
    }
}

pub fn every_format() -> Vec<String> {
    let looks = ["--lang fr --style worked", "--lang en --style exercise"];
    FORMATS
        .iter()
        .flat_map(|format| looks.map(|look| format!("--format {format} {look}")))
        .collect()
}

/// Each format in one of its two looks. The next `turn` has the other.
pub fn each_format(turn: usize) -> Vec<String> {
    let views = every_format();
    let look = |(index, looks): (usize, &[String])| looks[(index + turn) % 2].clone();
    views.chunks(2).enumerate().map(look).collect()
}

#[test]
fn in_every_format_language_and_style() {
    let decimals = graph(
        false,
        "S A 0.1, A B 0.2, S C 0.3, B G 1.25, C G 1.5, A C 0.1",
        "heuristic = \"zero\"",
    );
    let numbered = graph(
        false,
        "S 2 3, S 3 1, 3 2 1, 2 10 2, 10 G 5, 3 G 12",
        "heuristic = \"zero\"",
    )
    .replace("\"S\"", "1")
    .replace("\"G\"", "4");
    let cased = graph(
        false,
        "S g 1, g f 2, f G 1, S h 5, h G 1",
        "heuristic = \"zero\"\nnodes = [\"S\", \"g\", \"G\", \"f\", \"h\"]",
    );
    let [senegal, cheikh] =
        ["senegal", "cheikh"].map(|name| read(&format!("problems/{name}.toml")));
    for (turn, problem) in [senegal, cheikh, decimals, numbered, cased]
        .iter()
        .enumerate()
    {
        for algorithm in ALGORITHMS {
            reads_back(problem, algorithm, "", &each_format(turn));
        }
    }
}

#[test]
fn with_explanations_and_each_rounds_table() {
    let views = [
        "text",
        "markdown",
        "latex --standalone",
        "typst --standalone",
        "html",
    ]
    .map(|format| format!("--explain --format {format}"));
    for algorithm in ALGORITHMS {
        reads_back(&read("problems/senegal.toml"), algorithm, "", &views);
        reads_back(
            &read("problems/cheikh.toml"),
            algorithm,
            "",
            &["--turns all --format csv".to_owned()],
        );
    }
}

#[test]
fn with_awkward_names() {
    let views = ["text", "markdown", "typst", "html", "tsv", "csv", "json"]
        .map(|format| format!("--format {format}"));
    reads_back(AWKWARD, "ucs", "", &views);
}

#[test]
fn under_every_rule() {
    let mut rules: Vec<_> = [
        "path",
        "path-at-pop",
        "reached",
        "closed",
        "replace",
        "reopen",
        "keep-outdated",
    ]
    .iter()
    .map(|rule| format!("--duplicates {rule}"))
    .collect();
    rules.extend(
        [
            "--goal-test generation",
            "--count-goal false",
            "--successors reverse-declared",
        ]
        .map(str::to_owned),
    );
    for algorithm in ALGORITHMS {
        for rule in &rules {
            reads_back(
                &read("problems/cheikh.toml").replace("M = 7", "M = 10"),
                algorithm,
                rule,
                &["--format tsv".to_owned(), "--format json".to_owned()],
            );
        }
    }
}

#[test]
fn the_snapshots_and_the_diff_of_any_two_formats() {
    for (turn, algorithm) in ALGORITHMS.into_iter().enumerate() {
        let (snapshot, problem) = (
            read(&format!("traces/senegal-{algorithm}.snap")),
            read("problems/senegal.toml"),
        );
        assert_eq!(
            mark_on("", &format!("{algorithm} senegal"), &snapshot)["verdict"],
            "correct"
        );
        for view in each_format(turn)
            .iter()
            .filter(|view| !(algorithm.starts_with("id") && view.contains("json")))
        {
            let other = run_on(&problem, &format!("{algorithm} - {view}")).ok();
            for line in ["diff a b", "diff b a"] {
                let ran = run_with(&[("a", snapshot.as_bytes()), ("b", other.as_bytes())], line);
                assert_eq!(
                    ran.exit, 0,
                    "{algorithm} {view} {line}\n{}{}",
                    ran.out, ran.err
                );
            }
        }
    }
}

/// Each way of spoiling one entry of `cell`.
fn slips(cell: &str, is_popped: bool, is_ordered: bool) -> Vec<String> {
    let entries: Vec<_> = cell.split(", ").collect();
    let mut slips = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let with = |other: &[&str]| {
            [&entries[..index], other, &entries[index + 1..]]
                .concat()
                .join(", ")
        };
        if let Some(digit) = entry.rfind(|letter: char| letter.is_ascii_digit()) {
            slips.push(with(&[&format!(
                "{}7{}",
                &entry[..=digit],
                &entry[digit + 1..]
            )]));
        }
        if !entry.contains("Saint-Louis") && *entry != "vide" {
            slips.push(with(&[&format!(
                "Saint-Louis{}",
                entry.find(' ').map_or("", |space| &entry[space..])
            )]));
        }
        if entries.len() > 1 && !is_popped {
            slips.push(with(&[]));
        }
    }
    if is_ordered && entries.len() > 1 {
        slips.push([&entries[1..], &entries[..1]].concat().join(", "));
    }
    slips
}

#[test]
fn one_slip_anywhere_is_one_finding_at_its_turn() {
    for algorithm in ["bfs", "dfs", "ucs", "greedy", "astar"] {
        let table = read(&format!("tests/lecture/senegal-{algorithm}.tsv"));
        let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
        let mut answers = Vec::new();
        for (turn, column) in
            (1..rows.len() - 1).flat_map(|turn| (1..4).map(move |column| (turn, column)))
        {
            for slip in slips(
                rows[turn + 1][column],
                column == 1,
                algorithm == "dfs" || (algorithm, column) == ("bfs", 2),
            ) {
                let mut spoilt = rows.clone();
                spoilt[turn + 1][column] = &slip;
                answers.push((
                    format!("class/{}", answers.len()),
                    turn,
                    spoilt
                        .iter()
                        .map(|row| row.join("\t"))
                        .collect::<Vec<_>>()
                        .join("\n"),
                ));
            }
        }
        let files: Vec<_> = answers
            .iter()
            .map(|(name, _, text)| (name.as_str(), text.as_bytes()))
            .collect();
        let marks = run_with(
            &files,
            &format!("check {algorithm} senegal class --format json"),
        )
        .json();
        for (index, (_, turn, text)) in answers.iter().enumerate() {
            let mark = &marks["answers"][index];
            assert!(
                holds(
                    &json!({"verdict": "wrong", "findings": [{"turn": turn}]}),
                    mark
                ),
                "{mark}\n{text}"
            );
        }
    }
}

/// Names that a table could not tell from its own words, numbers and signs.
const TRAPS: [[&str; 5]; 3] = [
    ["Turn", "Path", "idem", "via", "Cost"],
    ["?", "A;B", "(x)", "a,b", "→"],
    ["0", "g=3", "2 Dakar", "null", "1/2"],
];

fn map_of([s, a, b, c, t]: [&str; 5]) -> String {
    let edges = json!([
        [s, a, 1],
        [s, b, 4],
        [a, b, 2],
        [a, c, 7],
        [b, c, 1],
        [c, t, 3]
    ]);
    let h = format!("{s:?} = 5\n{a:?} = 4\n{b:?} = 3\n{c:?} = 2\n{t:?} = 0");
    format!("kind = 'graph'\nstart = {s:?}\ngoal = {t:?}\nedges = {edges}\n[heuristics.h]\n{h}")
}

#[test]
fn json_reads_back_whatever_the_states_are_called() {
    for problem in TRAPS.map(map_of) {
        for command in ALGORITHMS
            .into_iter()
            .chain(["rbfs", "bidirectional", "heuristic"])
        {
            let saved = run_on(&problem, &format!("{command} - --format json")).ok();
            let files = [("p.toml", problem.as_bytes()), ("a", saved.as_bytes())];
            for line in [&format!("check {command} p.toml a"), "diff a a"] {
                let ran = run_with(&files, line);
                assert_eq!(ran.exit, 0, "{line}\n{problem}\n{}{}", ran.out, ran.err);
            }
        }
    }
}

#[test]
fn json_gets_the_mark_of_the_table_that_it_stands_for() {
    let problem = read("problems/senegal.toml");
    for algorithm in ["bfs", "dfs", "ucs", "astar"] {
        for rule in [
            "--count-goal false",
            "--goal-test generation",
            "--turns 2-4",
        ] {
            let [table, data] = ["text", "json"].map(|format| {
                let printed = run_on(&problem, &format!("{algorithm} - {rule} --format {format}"));
                mark_on("", &format!("{algorithm} senegal"), printed.ok())["score"].clone()
            });
            assert_eq!(table, data, "{algorithm} {rule}");
        }
    }
}

#[test]
fn no_value_of_a_turn_in_json_can_be_false_for_nothing() {
    let problem = read("problems/senegal.toml");
    let right = run_on(&problem, "astar - --format json").json();
    let entries = ["popped", "frontier/0", "reached/1"].map(|own| format!("/turns/2/{own}"));
    let keys = entries
        .iter()
        .flat_map(|entry| ["state", "g", "h", "priority"].map(|key| format!("{entry}/{key}")));
    let places =
        keys.chain(["/turns/0/reached/0/g", "/cost", "/expanded", "/path/1"].map(str::to_owned));
    for place in places.filter(|place| right.pointer(place).is_some()) {
        for value in [json!(1234), json!("Kaolack"), json!("Paris"), json!([-1])] {
            let mut spoilt = right.clone();
            *spoilt.pointer_mut(&place).unwrap() = value;
            let mark = mark_on("", "astar senegal", spoilt.to_string());
            assert_ne!(mark["verdict"], "correct", "{place}\n{spoilt}");
        }
    }
}

#[test]
fn a_cost_in_json_is_read_exactly_or_not_at_all() {
    for (cost, verdict) in [
        ("999999.999999999", "correct"),
        ("3000000001", "correct"),
        ("123456789.123456789", "unreadable"),
    ] {
        let problem =
            format!("kind = 'graph'\nstart = 'S'\ngoal = 'G'\nedges = [['S', 'G', {cost}]]");
        let saved = run_on(&problem, "ucs - --format json").ok();
        assert_eq!(mark_on(&problem, "ucs p.toml", saved)["verdict"], verdict);
    }
}

#[test]
fn json_with_keys_of_its_own_gets_no_zero() {
    let turns = json!([{"node": "Dakar", "queue": ["Mbour", "Rufisque"]}]);
    let answer = json!({"version": 1, "algorithm": "bfs", "turns": turns}).to_string();
    assert_eq!(mark_on("", "bfs senegal", answer)["verdict"], "unreadable");
}

#[test]
fn the_check_of_a_heuristic_on_a_grid_does_not_differ_from_itself() {
    let grid = "kind = 'grid'\nmap = ['S..', '.#.', '..G']";
    for format in ["csv", "json"] {
        let saved = run_on(grid, &format!("heuristic - --format {format}")).ok();
        let ran = run_with(&[("a", saved.as_bytes())], "diff a a");
        assert_eq!(ran.exit, 0, "{}{}", ran.out, ran.err);
    }
}
