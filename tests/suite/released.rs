//! Files that a released version wrote, in `tests/released/`, still open whole. Never write them again.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{ROOT, Ran, assert_holds, folder, read, run_in};

fn first_release() -> PathBuf {
    Path::new(ROOT).join("tests/released/1")
}

fn run(line: &str) -> Ran {
    run_in(&first_release(), line, b"")
}

fn full_marks() -> Value {
    json!({ "verdict": "correct", "score": 1 })
}

#[test]
fn a_problem_file_gives_the_trace_that_was_saved_from_it() {
    let saved = serde_json::from_str(&read("tests/released/1/trace.json")).unwrap();
    assert_holds(&run("astar problem.toml --format json").json(), saved);
}

#[test]
fn a_saved_trace_is_read_whole() {
    for trace in ["trace.txt", "trace.md", "trace.csv", "trace.json"] {
        let marks = run(&format!("check astar problem.toml {trace} --format json"));
        assert_holds(&marks.json(), json!({ "answers": [full_marks()] }));
        marks.ok();
        run(&format!("diff trace.json {trace}")).ok();
    }
}

#[test]
fn an_exam_marks_its_own_keys() {
    let marks = run("check ucs,astar exam exam/keys --format json");
    assert_holds(&marks.json(), json!({ "answers": vec![full_marks(); 4] }));
    marks.ok();
}

#[test]
fn the_seed_of_an_exam_gives_its_variants_again() {
    let work = folder(&[]);
    run_in(work.path(), "generate ucs,astar --count 2 --seed 1", b"").ok();
    let problems = |inside: &Path| {
        let files = inside.join("exam/problems").read_dir().unwrap();
        let mut texts: Vec<_> = files
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect();
        texts.sort();
        texts
    };
    assert_eq!(problems(work.path()), problems(&first_release()));
}
