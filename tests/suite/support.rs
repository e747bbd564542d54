//! Running the binary as a user does.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Ran {
    pub exit: i32,
    pub out: String,
    pub err: String,
}

pub fn run_in(folder: &Path, line: &str, input: &[u8]) -> Ran {
    let mut child = Command::new(env!("CARGO_BIN_EXE_search"))
        .args(shlex::split(line).unwrap())
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        exit: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs `search LINE`, with `problem` on standard input.
pub fn run_on(problem: &str, line: &str) -> Ran {
    run_in(Path::new(ROOT), line, problem.as_bytes())
}

pub fn run(line: &str) -> Ran {
    run_on("", line)
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.exit, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}\n{}", self.err))
    }

    /// Exit code 2, nothing on standard output, and a message with all of `words`.
    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert_eq!((self.exit, self.out.as_str()), (2, ""), "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in:\n{}", self.err);
        }
    }
}

/// Asserts that the JSON of `search LINE` holds all that `expected` does.
#[track_caller]
pub fn expect_on(problem: &str, line: &str, expected: Value) {
    let found = run_on(problem, &format!("{line} --format json")).json();
    assert!(
        holds(&expected, &found),
        "search {line}\nexpected {expected}\nfound {:.2000}",
        found.to_string()
    );
}

#[track_caller]
pub fn expect(line: &str, expected: Value) {
    expect_on("", line, expected);
}

/// A decimal is compared at the precision that it is written with.
pub fn holds(expected: &Value, found: &Value) -> bool {
    match (expected, found) {
        (Value::Object(keys), _) => keys
            .iter()
            .all(|(key, value)| found.get(key).is_some_and(|other| holds(value, other))),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(a, b)| holds(a, b))
        }
        (Value::Number(number), Value::Number(other)) => {
            let decimals = number
                .to_string()
                .split_once('.')
                .map_or(9, |(_, fraction)| fraction.len());
            (number.as_f64().unwrap() - other.as_f64().unwrap()).abs()
                <= 0.5001 / 10f64.powi(decimals as i32)
        }
        _ => expected == found,
    }
}

/// A problem from S to G. `edges` reads like `S A 1, A G 2`; `rest` is any more TOML.
pub fn graph(directed: bool, edges: &str, rest: &str) -> String {
    let edge = |edge: &str| match edge.split_whitespace().collect::<Vec<_>>()[..] {
        [from, to, cost] => format!("[\"{from}\", \"{to}\", {cost}]"),
        _ => panic!("not an edge: {edge}"),
    };
    let edges: Vec<_> = edges.split(',').map(edge).collect();
    format!(
        "kind = \"graph\"\ndirected = {directed}\nstart = \"S\"\ngoal = \"G\"\nedges = [{}]\n{rest}\n",
        edges.join(", ")
    )
}

/// Runs `search LINE` in a new folder that holds `files`.
pub fn run_with(files: &[(&str, &[u8])], line: &str) -> Ran {
    run_in(folder(files).path(), line, b"")
}

pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// The mark of `answer`. `exercise` reads like `ucs cheikh`; `p.toml` is `problem`.
pub fn mark_on(problem: &str, exercise: &str, answer: impl AsRef<[u8]>) -> Value {
    let files = [("p.toml", problem.as_bytes()), ("answer", answer.as_ref())];
    run_with(&files, &format!("check {exercise} answer --format json")).json()["answers"][0].clone()
}

pub fn mark(exercise: &str, answer: impl AsRef<[u8]>) -> Value {
    mark_on("", exercise, answer)
}

#[track_caller]
pub fn assert_holds(found: &Value, expected: Value) {
    assert!(
        holds(&expected, found),
        "expected {expected}\nfound {found}"
    );
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

/// Seeded, so that a failure comes back on every machine.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(221);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// Names that mean something to one output format or another.
pub const AWKWARD: &str = r##"kind = "graph"
title = "50% <b>R&D</b> $x$ #1 _a_ \\end{document} ]]> </script>"
unit = "€/m² & {co}"
lang = "fr"
start = "[A*]"
goal = "=SUM(1;2)"
edges = [
  ["[A*]", "a|b", 0.5], ["[A*]", "*c_d*", 1], ["a|b", "<i>x</i>", 1], ["*c_d*", "\\input{x}", 2],
  ["<i>x</i>", "∞ ≤ √α", 1], ["\\input{x}", "Ŋuy ɗo 東京", 1], ["∞ ≤ √α", "q\"u`o~t^e--s", 1],
  ["q\"u`o~t^e--s", "#let @x // $y$", 1], ["#let @x // $y$", "=SUM(1;2)", 3], ["[A*]", "Thie\u0300s", 9],
  ["[A*]", "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch", 1],
]
"##;

/// The file of a folder that holds one, such as a sheet under its random code.
pub fn only_file(folder: &Path) -> std::path::PathBuf {
    folder.read_dir().unwrap().next().unwrap().unwrap().path()
}
