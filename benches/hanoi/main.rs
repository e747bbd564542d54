//! BFS over all the towers of Hanoi, beside a plain Python BFS of the same formulas:
//! `cargo bench --bench hanoi`. It needs Python 3.11, and GNU time for the memory.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const DISCS: u32 = 12;

/// The fastest of some runs, with the peak of its memory in KiB, and what it printed.
fn best_of(runs: usize, words: &[&str], problem: &Path) -> Result<(Duration, u64, String)> {
    let run = |_| {
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-f", "%M"])
            .args(words)
            .arg(problem)
            .output()
            .context("GNU time must be installed")?;
        let report = String::from_utf8_lossy(&output.stderr);
        let memory = report.lines().last().and_then(|line| line.parse().ok());
        Ok((
            start.elapsed(),
            memory.with_context(|| format!("no peak of memory in: {report}"))?,
            String::from_utf8(output.stdout)?,
        ))
    };
    let runs = (0..runs).map(run).collect::<Result<Vec<_>>>()?;
    runs.into_iter().min().context("no run")
}

fn main() -> Result<()> {
    // With no goal, every state is expanded.
    let lines = include_str!("../../problems/hanoi.toml")
        .lines()
        .filter(|line| !line.starts_with("goal"));
    let text = lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace("discs = 3", &format!("discs = {DISCS}"));
    let folder = tempfile::tempdir()?;
    let problem = folder.path().join("hanoi.toml");
    std::fs::write(&problem, text)?;

    let ours = best_of(
        5,
        &[
            env!("CARGO_BIN_EXE_search"),
            "bfs",
            "--summary",
            "--format",
            "json",
        ],
        &problem,
    )?;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hanoi/plain.py");
    let python = best_of(2, &["python3", script], &problem)?;

    let states = 3u64.pow(DISCS);
    let summary: serde_json::Value = serde_json::from_str(&ours.2)?;
    assert_eq!(summary["expanded"], states);
    assert_eq!(python.2.trim(), states.to_string());
    for (name, (time, memory, _)) in [("search", &ours), ("Python", &python)] {
        println!("{name}: {:.2} s, {} MiB", time.as_secs_f64(), memory / 1024);
    }
    println!("{:.1} times as fast", python.0.div_duration_f64(ours.0));
    Ok(())
}
