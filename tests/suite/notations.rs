//! Graphs in other notations than TOML, and `convert`.

use serde_json::json;

use crate::support::{Ran, assert_holds, folder, run, run_in, run_on, run_with};

fn search(file: &str, text: &str, options: &str) -> Ran {
    run_with(&[(file, text.as_bytes())], &format!("ucs {file} {options}"))
}

/// A to C costs 5 by B, and 9 straight.
const TRIANGLES: [(&str, &str); 15] = [
    ("g.txt", "A B 2\nB C 3\nA C 9\n"),
    (
        "g.txt",
        "# Roads\r\nA-B 2\r\nB – C : 3,0\r\n\r\nA - C (9)\r\n",
    ),
    ("g.txt", "A\tB\t2\nB\tC\t3\nA\tC\t9\n"),
    (
        "g.py",
        "import heapq\nG = {'A': {'B': 2, 'C': 9}, 'B': {'A': 2, 'C': 3}, 'C': {'A': 9, 'B': 3}}\nprint(G)\n",
    ),
    (
        "g.py",
        "def main():\n    roads = [('A', 'B', 2), ('B', 'C', 3),  # short\n        ('A', 'C', 9.0)]\n",
    ),
    (
        "g.py",
        "g: dict = {'A': [('B', 2), ('C', 9)], 'B': [(2, 'A'), (3, 'C')], 'C': [('A', 9), ('B', 3)]}",
    ),
    ("g.json", r#"[["A", "B", 2], ["B", "C", 3], ["A", "C", 9]]"#),
    (
        "g.json",
        r#"{"edges": [["\u0041", "B", 2], ["B", "C", 3], ["A", "C", 9]], "start": "A"}"#,
    ),
    (
        "g.dot",
        "graph { A -- B [weight=2, label=road]; edge [label=3] B -- \"C\"\n A -- C [label=\"9\"] }",
    ),
    (
        "g.gv",
        "digraph G { edge [dir=both]; A -> B [label=2] B -> C [label=3] A -> C [label=9] }",
    ),
    (
        "g.mmd",
        "flowchart TD\n a[A] ---|2| b((B)) -- 3 --- C\n a <-->|9| C\n style a fill:#fff\n",
    ),
    (
        "g.md",
        "# Map\n\n```mermaid\ngraph LR; A ---|2| B; B ---|3| C; A ---|9| C\n```\n",
    ),
    ("g.csv", "Routes\nde;vers;km\nA;B;2\n;;\nB;C;3,0\nA;C;9\n"),
    ("g.csv", "ville,A,B,C\nA,0,2,9\nB,2,-,3\nC,9,3,∞\n"),
    ("g.tsv", "\tA\tB\tC\nC\t9\t3\nA\t\t2\t9\nB\t2\t\t3\n"),
];

#[test]
fn every_notation_gives_the_same_graph_from_a_file_or_pasted() {
    let expected = json!({ "path": ["C", "B", "A"], "cost": 5 });
    for (file, text) in TRIANGLES {
        assert_holds(
            &search(file, text, "--from C --to A --format json").json(),
            expected.clone(),
        );
        if file != "g.csv" || !text.starts_with("Routes") {
            assert_holds(
                &run_on(text, "ucs - --from C --to A --format json").json(),
                expected.clone(),
            );
        }
    }
}

#[test]
fn the_report_says_what_was_read_and_which_way_it_goes() {
    for (file, text, options, said) in [
        ("g.txt", "A B\nB C\n", "", "3 states and 2 edges, both ways"),
        (
            "g.txt",
            "A B\nB C\n",
            "--directed",
            "3 states and 2 edges, one way",
        ),
        (
            "g.txt",
            "A -> B\nB - C\n",
            "",
            "3 states and 3 edges, one way",
        ),
        (
            "g.py",
            "G = {'A': ['B'], 'B': ['A', 'C']}",
            "",
            "3 states and 3 edges, one way",
        ),
        (
            "g.py",
            "G = {'A': ['B']}\nK = [('A', 'B'), ('B', 'C')]",
            "--graph K",
            "3 states and 2 edges, both ways",
        ),
    ] {
        let report = search(file, text, &format!("--from A {options}")).ok();
        assert!(report.contains(said), "{text}\n{report}");
    }
}

#[test]
fn a_dict_keeps_each_states_own_order_of_successors() {
    let graph = "G = {'A': ['B', 'C'], 'B': ['A', 'C'], 'C': ['B', 'A']}";
    let work = folder(&[("g.py", graph.as_bytes())]);
    run_in(work.path(), "convert g.py -o g.toml", b"").ok();
    for file in ["g.py", "g.toml"] {
        let line = format!("bfs {file} --from C --successors declared --format json");
        assert_eq!(
            run_in(work.path(), &line, b"").json()["order"],
            json!(["C", "B", "A"])
        );
    }
}

#[test]
fn what_is_not_understood_is_refused_at_its_line() {
    for (file, text, words) in [
        ("g.txt", "A B 2\nB C\n", ["g.txt:2", "no cost"]),
        ("g.txt", "A B 2\nB C 3 km\n", ["g.txt:2", "not an edge"]),
        ("g.txt", "A B 2\nB A 3\n", ["g.txt:2", "--directed"]),
        ("g.txt", "A B -2\n", ["g.txt:1", "negative"]),
        ("g.txt", "A B 2\nh(X) = 1\n", ["g.txt:2", "X"]),
        (
            "g.py",
            "G = {'A': {'B': 2}}\nG['A']['C'] = 1\n",
            ["g.py:2", "changed"],
        ),
        (
            "g.py",
            "G = {'A': {'B': 2},\n 'A': {'C': 1}}",
            ["g.py:2", "twice"],
        ),
        (
            "g.py",
            "G = {'A': {'B': 2},\n 'B': {'A': two}}",
            ["g.py:2", "not understood"],
        ),
        (
            "g.json",
            "{\"graph\": {\"A\": [\"B\"]},\n\"cost\": 3}",
            ["g.json:2", "cost"],
        ),
        (
            "g.dot",
            "graph {\n A -- B [label=\"3 km\"] }",
            ["g.dot:2", "3 km"],
        ),
        ("g.dot", "graph {\n A -- {B C} }", ["g.dot:2", "a name"]),
        ("g.mmd", "graph LR\n A --> B & C", ["g.mmd:2", "-->"]),
        (
            "g.txt",
            "A B 900\nB C 2,500\n",
            ["g.txt:2", "2500 or 2.500"],
        ),
        (
            "g.txt",
            "A - B 3 km\nB - C 4 km\n",
            ["g.txt:1", "not an edge"],
        ),
        ("g.txt", "A -3-> B\n", ["g.txt:1", "not an edge"]),
        ("g.txt", "Room 1 -> Room 2\n", ["g.txt:1", "not an edge"]),
        ("g.txt", "from to\nA B\nB C\n", ["g.txt:1", "headings"]),
        ("g.txt", "0 1 1\n1 0 1\n1 1 0\n", ["g.txt:1", "matrix"]),
        ("g.csv", "cost,from,to\n5,1,2\n", ["g.csv:1", "order"]),
        ("g.dot", "graph { A -- B [cost=1] }", ["g.dot:1", "weight"]),
        (
            "g.py",
            "g = {'A': ['B']}\nadd_edge(g, 'A', 'C')",
            ["g.py:2", "changed"],
        ),
        (
            "g.py",
            "g = {0: [(5, 1)], 1: []}",
            ["g.py:1", "(state, cost)"],
        ),
        (
            "g.mmd",
            "graph LR\nsubgraph Z\nA --> B\nend\nC --> Z",
            ["g.mmd:5", "subgraph"],
        ),
        ("g.csv", ",A,B\nA,,2\nC,2,\n", ["g.csv:3", "matrix"]),
    ] {
        search(file, text, "--from A").refused(&words);
    }
}

#[test]
fn a_converted_problem_is_searched_as_before() {
    let work = folder(&[]);
    for (problem, route) in [
        ("senegal", "--from Dakar --to Touba"),
        ("cheikh", "--from P --to O"),
    ] {
        let before = run(&format!("astar {problem} --format json")).json();
        for file in ["g.toml", "g.txt", "g.py", "g.dot"] {
            run_in(work.path(), &format!("convert {problem} -o {file}"), b"").ok();
            let route = if file == "g.dot" { route } else { "" };
            assert_eq!(
                run_in(
                    work.path(),
                    &format!("astar {file} {route} --format json"),
                    b""
                )
                .json(),
                before,
                "{file}"
            );
        }
    }
    run_in(work.path(), "convert g.py -o g.py", b"").refused(&["g.py"]);
    run_on(
        "G = {'A # 1': ['B']}",
        &format!("convert - -o '{}/odd.txt'", work.path().display()),
    )
    .refused(&[".toml"]);
}
