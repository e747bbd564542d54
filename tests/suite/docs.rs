//! Runs the examples of the README and of `docs/`.
//!
//! A `toml`, `text`, `csv` or `python` block whose first line is `# NAME` is saved under that name. In a `console`
//! block, each `$ search …` is run, and must print the lines below it, where `...` stands for any
//! lines. A command with nothing below it must only succeed.

use std::fs;
use std::path::Path;

use crate::support::{ROOT, read, run, run_in};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        [first, rest @ ..] => {
            found.first().is_some_and(|line| line.trim_end() == *first)
                && matches(rest, &found[1..])
        }
    }
}

fn run_example(folder: &Path, example: &str) {
    let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
    let (command, target) = command
        .split_once(" > ")
        .map_or((command, None), |(command, file)| (command, Some(file)));
    let ran = run_in(folder, command.strip_prefix("search ").unwrap(), b"");
    if let Some(file) = target {
        fs::write(folder.join(file), &ran.out).unwrap();
    }
    let found = ran.out + &ran.err;
    let expected: Vec<_> = expected.trim_end().lines().collect();
    let holds = if expected.is_empty() {
        ran.exit < 2
    } else {
        matches(&expected, &found.trim_end().lines().collect::<Vec<_>>())
    };
    assert!(holds, "$ {command}\n{found}");
}

/// Its examples need Python.
const PROGRAMS: &str = "docs/programs.md";

#[test]
fn every_example_prints_what_the_docs_show() {
    let pages = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let pages = pages.filter(|page| page.ends_with(".md") && page != PROGRAMS);
    run_pages(pages.chain(["README.md".to_owned()]));
}

#[test]
#[ignore = "needs Python"]
fn so_do_those_that_test_programs() {
    run_pages([PROGRAMS.to_owned()]);
}

fn run_pages(pages: impl IntoIterator<Item = String>) {
    for page in pages {
        let folder = tempfile::tempdir().unwrap();
        for shipped in ["problems", "traces"] {
            copy(&Path::new(ROOT).join(shipped), &folder.path().join(shipped));
        }
        for block in read(&page).split("```").skip(1).step_by(2) {
            let (language, text) = block.split_once('\n').unwrap();
            if let (Some((name, _)), "toml" | "text" | "csv" | "python") = (
                text.strip_prefix("# ")
                    .and_then(|rest| rest.split_once('\n')),
                language,
            ) {
                fs::write(folder.path().join(name), text).unwrap();
            } else if let Some(session) = block.strip_prefix("console") {
                session
                    .split("\n$ ")
                    .skip(1)
                    .for_each(|example| run_example(folder.path(), example));
            }
        }
    }
}

#[test]
fn the_figure_in_the_docs_is_the_one_that_is_drawn() {
    assert_eq!(
        read("docs/senegal.svg"),
        run("astar senegal --format svg").ok()
    );
}
