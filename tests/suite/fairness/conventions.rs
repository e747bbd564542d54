//! A class that follows another convention than the exercise's.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_holds, folder, run, run_in};

/// One answer that each of these commands prints, in the folder `c`.
fn class(made_with: &[&str]) -> TempDir {
    let class = folder(&[]);
    std::fs::create_dir(class.path().join("c")).unwrap();
    for (index, line) in made_with.iter().enumerate() {
        let answer = run(&format!("{line} --format markdown")).ok();
        std::fs::write(class.path().join(format!("c/{index}.md")), answer).unwrap();
    }
    class
}

fn marked(class: &TempDir, line: &str) -> Value {
    run_in(class.path(), &format!("check {line} c --format json"), b"").json()
}

fn right(report: &Value) -> usize {
    let answers = report["answers"].as_array().unwrap().iter();
    answers
        .filter(|answer| answer["verdict"] == "correct")
        .count()
}

#[test]
fn the_option_and_the_key_that_are_named_make_those_answers_right() {
    for (algorithm, problem, rule) in [
        ("bfs", "senegal", "--successors reverse-alphabetical"),
        ("dfs", "senegal", "--preset aima3"),
        ("bfs", "romania", "--preset cs188"),
        ("ucs", "cheikh", "--goal-test generation"),
        ("ucs", "cheikh", "--duplicates reached"),
        ("ids", "cheikh", "--first-depth 1"),
        ("astar", "robot", "--ties lifo"),
    ] {
        let (exercise, other) = (
            format!("{algorithm} {problem}"),
            format!("{algorithm} {problem} {rule}"),
        );
        let class = class(&[&other, &exercise, &other, &other]);
        let report = marked(&class, &exercise);
        assert_eq!(report["conventions"][0]["answers"], 3, "{other}");
        let [option, key] =
            ["option", "key"].map(|name| report["conventions"][0][name].as_str().unwrap());
        assert!(
            right(&marked(&class, &format!("{exercise} {option}"))) >= 3,
            "{other}: {option}"
        );

        let exam = format!(
            "kind = 'exam'\n[[questions]]\nalgorithm = '{algorithm}'\nproblem = '{problem}'\npoints = 5\n"
        );
        std::fs::write(class.path().join("e.toml"), &exam).unwrap();
        assert!(
            run_in(class.path(), "check e.toml c", b"")
                .out
                .contains(key)
        );
        std::fs::write(class.path().join("e.toml"), exam + key).unwrap();
        assert!(right(&marked(&class, "e.toml")) >= 3, "{other}: {key}");
    }
}

#[test]
fn it_comes_first_in_every_format_and_needs_most_of_the_class() {
    let (own, other) = ("ucs cheikh", "ucs cheikh --goal-test generation");
    assert_holds(
        &marked(&class(&[own, own, other, other]), own),
        json!({"conventions": []}),
    );
    let class = class(&[own, other, other]);
    for (lang, words, student) in [
        ("en", "another convention", "Student"),
        ("fr", "autre convention", "tudiant"),
    ] {
        for format in ["text", "markdown", "html", "latex", "typst", "csv"] {
            let ran = run_in(
                class.path(),
                &format!("check {own} c --lang {lang} --format {format}"),
                b"",
            );
            let said = (ran.err + &ran.out)
                .replace(['\\', '{', '}'], "")
                .replace(['~', '\u{a0}'], " ");
            let before = said.split(student).next().unwrap();
            assert!(
                before.contains(words) && before.contains("--goal-test generation"),
                "{format}: {said:.3000}"
            );
        }
    }
}

#[test]
fn several_orders_of_successors_call_for_free_ties() {
    let orders = ["P, M, L, C, F, O", "P, M, L, F, C, O", "P, L, M, O"];
    let names = ["c/a", "c/b", "c/c"].into_iter();
    let class = folder(&names.zip(orders.map(str::as_bytes)).collect::<Vec<_>>());
    let exercise = "bfs cheikh --columns popped";
    assert_holds(
        &marked(&class, exercise),
        json!({"conventions": [{"option": "--any-ties", "answers": 3}]}),
    );
    assert_eq!(right(&marked(&class, &format!("{exercise} --any-ties"))), 3);
}
