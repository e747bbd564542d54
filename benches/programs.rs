//! `search test` on one program and on a class: `cargo bench --bench programs`. It needs Python and bubblewrap.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use divan::Bencher;

fn main() {
    divan::main();
}

/// A right A*, and then that program with each of its planted faults.
fn programs() -> Result<Vec<String>> {
    let all: toml::Table = include_str!("../tests/programs/faults.toml").parse()?;
    let text = |value: &toml::Value| value.as_str().map(str::to_owned).context("not a string");
    let right = text(&all["astar"]["right"])?;
    let mut programs = vec![right.clone()];
    for fault in all["astar"]["faults"].as_array().context("not a list")? {
        programs.push(right.replace(&text(&fault["old"])?, &text(&fault["new"])?));
    }
    Ok(programs)
}

fn test(path: &Path) -> Result<()> {
    let output = Command::new(env!("CARGO_BIN_EXE_search"))
        .args(["test", "astar"])
        .arg(path)
        .output()?;
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

#[divan::bench(sample_count = 5)]
fn one_right_program(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("right.py");
    std::fs::write(&path, &programs().unwrap()[0]).unwrap();
    bencher.bench(|| test(&path).unwrap());
}

/// Three programs in four have a fault to shrink, and one in twenty never ends.
#[divan::bench(sample_count = 1)]
fn a_class_of_100(bencher: Bencher) {
    let (folder, programs) = (tempfile::tempdir().unwrap(), programs().unwrap());
    for student in 0..100 {
        let program = match student % 20 {
            0 => "def astar(*_):\n    while True:\n        pass",
            _ => &programs[student % programs.len()],
        };
        std::fs::write(folder.path().join(format!("student-{student}.py")), program).unwrap();
    }
    bencher.bench(|| test(folder.path()).unwrap());
}
