//! Files of `kind = "exam"`: points, options, labels, and what is refused.

use serde_json::{Value, json};

use crate::support::{assert_holds, folder, run, run_in, run_with};

/// One search asked twice, from each end of Cheikh's map.
pub const TWO_RUNS: &str = r#"kind = "exam"
round = 0.5
prices = { no-update = 45 }

[[questions]]
algorithm = "ucs"
problem = "cheikh"
points = 12

[[questions]]
algorithm = "ucs"
problem = "cheikh"
from = "O"
to = "P"
points = 8
"#;

/// The table and the result of a search, with no title that names it.
pub fn table(line: &str) -> String {
    let page = run(&format!("{line} --format markdown")).ok();
    let kept = page
        .lines()
        .filter(|line| line.is_empty() || line.starts_with(['|', '-']));
    kept.map(|line| format!("{line}\n")).collect()
}

pub fn there_and_back() -> [String; 2] {
    [table("ucs cheikh"), table("ucs cheikh --from O --to P")]
}

fn marks(exam: &str, paper: &str) -> Value {
    let files = [("e.toml", exam.as_bytes()), ("paper.md", paper.as_bytes())];
    run_with(&files, "check e.toml paper.md --format json").json()
}

fn mark(exam: &str, paper: &str) -> Value {
    marks(exam, paper)["students"][0]["mark"].clone()
}

#[test]
fn the_total_follows_the_points_the_prices_and_the_step() {
    let [_, back] = there_and_back();
    let paper = format!(
        "Question 1\n{}\nQuestion 2\n{back}",
        table("ucs cheikh --duplicates reached")
    );
    // 12 × 55% + 8 = 14.6.
    let answers = json!([{ "question": "1", "points": 6.6 }, { "question": "2", "points": 8 }]);
    let students = json!([{ "mark": 14.5, "out_of": 20, "flags": [] }]);
    assert_holds(
        &marks(TWO_RUNS, &paper),
        json!({ "answers": answers, "students": students }),
    );
    assert_eq!(
        mark(&TWO_RUNS.replace("round = 0.5", "round = 1"), &paper),
        15.0
    );
    assert_eq!(
        mark(&TWO_RUNS.replace("round = 0.5", "out-of = 100"), &paper),
        73.0
    );
}

#[test]
fn a_table_finds_its_question_by_its_label_or_else_by_its_content() {
    let [there, back] = there_and_back();
    let papers = [
        format!("## Question 2\n{back}\n## Question 1\n{there}"),
        format!("Q2\n{back}\nQ1 : UCS\n{there}"),
        format!("(2)\n{back}\n(1)\n{there}"),
        format!("{back}\nEnsuite\n{there}"),
        format!("{there}\nQuestion 2\n{back}"),
        format!("Question 1\n{there}\nEnsuite\n{back}"),
        format!(
            "Question 1 : de P à O.\n\nQuestion 2 : de O à P.\n\nMes réponses\n{there}\nEnsuite\n{back}"
        ),
    ];
    for paper in papers {
        assert_eq!(mark(TWO_RUNS, &paper), 20.0, "{paper}");
    }
    assert_eq!(mark(TWO_RUNS, &back), 8.0);
    assert_eq!(
        mark(TWO_RUNS, &format!("Question 1\n\nQuestion 2\n{back}")),
        8.0
    );
}

#[test]
fn a_photo_beside_bare_labels_gets_no_zero() {
    assert_eq!(
        mark(TWO_RUNS, "![](photo.jpg)\n\nQuestion 1\n\nQuestion 2\n"),
        Value::Null
    );
}

#[test]
fn a_label_ends_where_its_id_does() {
    let [there, back] = there_and_back();
    let exam = TWO_RUNS.replace("points = 8", "points = 8\nid = 12");
    assert_eq!(
        mark(
            &exam,
            &format!("Question 1, 2 pages\n{there}\nQuestion 12\n{back}")
        ),
        20.0
    );
    assert_eq!(mark(&exam, &format!("Question 1, 2 pages\n{there}")), 12.0);
}

#[test]
fn tables_under_each_others_labels_are_doubted() {
    let [there, back] = there_and_back();
    assert_eq!(
        mark(
            TWO_RUNS,
            &format!("Question 1\n{back}\nQuestion 2\n{there}")
        ),
        Value::Null
    );
}

#[test]
fn so_are_tables_that_differ_by_one_number() {
    let question = "[[questions]]\nalgorithm = 'astar'\nproblem = 'cheikh'\npoints = 10\n";
    let exam = format!("kind = 'exam'\n{question}{question}h = {{ M = 12 }}");
    let [plain, changed] = [table("astar cheikh"), table("astar cheikh --h M=12")];
    assert_eq!(
        mark(
            &exam,
            &format!("Question 1\n{plain}\nQuestion 2\n{changed}")
        ),
        20.0
    );
    assert_eq!(
        mark(
            &exam,
            &format!("Question 1\n{changed}\nQuestion 2\n{plain}")
        ),
        Value::Null
    );
}

#[test]
fn questions_may_be_on_different_problems() {
    let question = |algorithm, problem| {
        format!("[[questions]]\nalgorithm = '{algorithm}'\nproblem = '{problem}'\npoints = 2.5\n")
    };
    let asked = [
        ("astar", "senegal"),
        ("astar", "cheikh"),
        ("hill-climbing", "queens4"),
        ("bfs", "romania"),
    ];
    let exam = format!(
        "kind = 'exam'\n{}",
        asked
            .map(|(algorithm, problem)| question(algorithm, problem))
            .concat()
    );
    let tables = asked.map(|(algorithm, problem)| table(&format!("{algorithm} {problem}")));
    let paper: String = tables
        .iter()
        .rev()
        .map(|table| format!("Ensuite\n{table}\n"))
        .collect();
    assert_holds(
        &marks(&exam, &paper),
        json!({ "students": [{ "mark": 10, "out_of": 10 }] }),
    );
}

#[test]
fn the_lectures_exercises_take_the_lectures_tables() {
    let lecture = |name: &str| crate::support::read(&format!("tests/lecture/{name}.tsv"));
    let first = ["bfs", "dfs", "ucs", "astar"].map(|name| lecture(&format!("cheikh-{name}")));
    let first: String = "abcd"
        .chars()
        .zip(first)
        .map(|(id, table)| format!("Question {id}\n\n{table}\n"))
        .collect();
    let second = format!("Question e\n\n{}", lecture("cheikh-astar-overestimate"));
    for (exam, paper, mark) in [
        (1, first, 20.0),
        (2, second, 7.0),
        (3, lecture("queens4-hill-climbing"), 20.0),
    ] {
        let ran = run_with(
            &[("paper.txt", paper.as_bytes())],
            &format!("check exercise-{exam} paper.txt --format json"),
        );
        assert_eq!(ran.json()["students"][0]["mark"], mark, "exercise {exam}");
    }
}

pub const EVERY_KIND: &str = r#"kind = "exam"
title = "Test 1"
instructions = "No documents."
questions = [
  { algorithm = "astar", points = 6, text = "Then compare with UCS: A, B, C." },
  { algorithm = "heuristic", points = 5 },
  { algorithm = "hill-climbing", points = 4 },
  { algorithm = "ids", points = 2, problem = "maps/mine.toml" },
  { algorithm = "ucs", points = 3, problem = "senegal", from = "Louga", ties = "fifo" },
]
"#;

pub fn with_every_kind() -> tempfile::TempDir {
    let problem = run("example cheikh").ok();
    folder(&[
        ("e.toml", EVERY_KIND.as_bytes()),
        ("maps/mine.toml", problem.as_bytes()),
    ])
}

#[test]
fn in_every_format_a_key_earns_all_and_an_untouched_sheet_nothing() {
    let work = with_every_kind();
    let formats = ["html", "docx", "markdown", "latex", "typst"];
    for format in formats {
        run_in(
            work.path(),
            &format!("generate e.toml --count 2 --seed 3 --format {format} --out {format}"),
            b"",
        )
        .ok();
    }
    // The folder is all that marking needs.
    std::fs::remove_dir_all(work.path().join("maps")).unwrap();
    for format in formats {
        for (files, mark) in [("keys", 20), ("sheets", 0)] {
            let marks = run_in(
                work.path(),
                &format!("check {format} {format}/{files} --format json"),
                b"",
            )
            .json();
            assert_holds(
                &marks,
                json!({ "students": [{ "mark": mark }, { "mark": mark }] }),
            );
        }
    }
}

#[test]
fn the_statement_of_a_space_is_not_taken_for_work() {
    let doubling = "kind = 'space'\nvariables = { x = '1..1000' }\nstart = { x = 1 }\ngoal = { x = 10 }\n\
        actions = [{ name = '+1', then = { x = 'x + 1' } }, { name = '×2', then = { x = '2 * x' } }]";
    let exam = "kind = 'exam'\nquestions = [{ algorithm = 'bfs', problem = 'p.toml', points = 1 }, \
        { algorithm = 'ucs', problem = 'bridge', points = 1 }]";
    let work = folder(&[("p.toml", doubling.as_bytes()), ("e.toml", exam.as_bytes())]);
    for format in ["html", "docx", "markdown"] {
        run_in(
            work.path(),
            &format!("generate e.toml --format {format} --out {format}"),
            b"",
        )
        .ok();
        for (files, verdict) in [("keys", "correct"), ("sheets", "missing")] {
            let marks = run_in(
                work.path(),
                &format!("check {format} {format}/{files} --format json"),
                b"",
            )
            .json();
            let answer = json!({ "verdict": verdict, "sure": true });
            assert_holds(&marks, json!({ "answers": [answer, answer] }));
        }
    }
}

#[test]
fn the_record_of_an_exam_makes_it_again() {
    let work = with_every_kind();
    run_in(
        work.path(),
        "generate e.toml --count 3 --nodes 6 --out first",
        b"",
    )
    .ok();
    run_in(work.path(), "generate first/exam.toml --out again", b"").ok();
    let read = |path: &str| std::fs::read_to_string(work.path().join(path)).unwrap();
    assert_eq!(read("first/all-sheets.html"), read("again/all-sheets.html"));
    let boards = work.path().join("first/boards").read_dir().unwrap();
    let start = |file: std::path::PathBuf| {
        std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        boards
            .map(|file| start(file.unwrap().path()))
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        3
    );
}

#[test]
fn a_fault_in_an_exam_has_its_line_and_its_mend() {
    let faults: [(&str, &str, &[&str]); 10] = [
        ("points = 12", "", &["points"]),
        ("points = 12", "points = -1", &["e.toml:8", "0.01"]),
        ("points = 12", "pionts = 12", &["e.toml:8", "`points`"]),
        (
            "points = 12",
            "points = 12\nid = 2",
            &["e.toml:", "two questions"],
        ),
        (
            "points = 12",
            "points = 12\ndepth = 2",
            &["e.toml:9", "no effect"],
        ),
        ("no-update", "no-updates", &["e.toml:3", "`no-update`"]),
        ("from = \"O\"", "from = \"Z\"", &["e.toml:13", "`Z`"]),
        (
            "problem = \"cheikh\"\nfrom",
            "from",
            &["e.toml:12", "`problem`"],
        ),
        (
            "problem = \"cheikh\"\npoints",
            "problem = \"lost.toml\"\npoints",
            &["e.toml:7", "lost.toml"],
        ),
        ("round = 0.5", "round = 50", &["e.toml:2", "round"]),
    ];
    for (right, wrong, words) in faults {
        let work = folder(&[("e.toml", TWO_RUNS.replacen(right, wrong, 1).as_bytes())]);
        run_in(work.path(), "generate e.toml", b"").refused(words);
        assert!(!work.path().join("exam").exists());
    }
}

#[test]
fn each_command_says_what_an_exam_needs() {
    let work = with_every_kind();
    let refused = |line, words| run_in(work.path(), line, b"").refused(words);
    refused("generate e.toml", &["--roster", "--count"]);
    refused(
        "generate e.toml --count 2 --ties fifo",
        &["--ties", "own options"],
    );
    refused("generate e.toml --count 2 --format moodle", &["quiz"]);
    refused("check e.toml maps", &["search generate e.toml"]);
    refused("check maps/mine.toml maps", &["check ucs"]);
    refused("ucs e.toml", &["is an exam"]);
}
