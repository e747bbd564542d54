//! Our whole command beside the `pathfinding` crate: `cargo bench --bench peer [FILTER]`.
//!
//! Each side is a new process for each problem, and both must find the same cost.
//! `MOVING_AI_MAP` may name a map of that benchmark.

mod grid;
mod puzzle;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// Each side runs so many times, in turn, and its fastest run counts.
const RUNS: usize = 7;

/// What a side found.
#[derive(Default, Serialize, Deserialize)]
struct Work {
    expanded: u64,
    cost: Option<f64>,
}

/// One problem: our file, and what the peer is given.
struct Job {
    file: PathBuf,
    input: String,
}

/// This same program, as the peer.
fn be_the_peer(search: &str, input: &str) -> Result<()> {
    let board = || input.parse().context("a board is one whole number");
    let work = match search {
        "idastar" => puzzle::idastar(board()?),
        "astar" => puzzle::astar(board()?),
        "bfs" => puzzle::bfs(board()?),
        "grid4" => grid::astar::<4>(Path::new(input))?,
        "grid8" => grid::astar::<8>(Path::new(input))?,
        _ => return Ok(()),
    };
    println!("{}", serde_json::to_string(&work)?);
    Ok(())
}

fn peer(search: &str, input: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--peer", search, input]);
    Ok(command)
}

fn ours(line: &str, problem: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    command.args(line.split(' ')).arg(problem);
    command
}

/// The best time of all a side's commands together, and what they printed.
type Timed = (Duration, Vec<Vec<u8>>);

fn race(runs: usize, mut sides: [Vec<Command>; 2]) -> Result<[Timed; 2]> {
    let mut best = [const { (Duration::MAX, Vec::new()) }; 2];
    for _ in 0..runs {
        for (best, commands) in best.iter_mut().zip(&mut sides) {
            let start = Instant::now();
            let outputs: Vec<_> = commands
                .iter_mut()
                .map(|command| {
                    command
                        .output()
                        .with_context(|| format!("cannot run {command:?}"))
                })
                .collect::<Result<_>>()?;
            best.0 = best.0.min(start.elapsed());
            ensure!(
                outputs.iter().all(|output| output.status.success()),
                "a command failed: {outputs:?}"
            );
            best.1 = outputs.into_iter().map(|output| output.stdout).collect();
        }
    }
    Ok(best)
}

/// A side's milliseconds, its expansions and the sum of its costs.
fn totals((time, outputs): Timed) -> Result<(f64, u64, f64)> {
    let (mut expanded, mut cost) = (0, 0.0);
    for output in outputs {
        let work: Work = serde_json::from_slice(&output).context("cannot read a side's result")?;
        expanded += work.expanded;
        cost += work.cost.unwrap_or(-1.0);
    }
    Ok((time.as_secs_f64() * 1e3, expanded, cost))
}

fn is_wanted(name: &str) -> bool {
    std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .all(|filter| name.contains(&filter))
}

fn compare(name: &str, line: &str, search: &str, jobs: &[Job]) -> Result<()> {
    if !is_wanted(name) {
        return Ok(());
    }
    let line = format!("{line} --summary --format json");
    let sides = [
        jobs.iter().map(|job| ours(&line, &job.file)).collect(),
        jobs.iter()
            .map(|job| peer(search, &job.input))
            .collect::<Result<_>>()?,
    ];
    let [own, other] = race(RUNS, sides)?;
    let (own, own_nodes, own_cost) = totals(own)?;
    let (other, other_nodes, other_cost) = totals(other)?;
    ensure!(
        (own_cost - other_cost).abs() < 0.01,
        "{name}: {own_cost} against {other_cost}"
    );
    let (ratio, per_node) = (
        other / own,
        other / own * own_nodes as f64 / other_nodes as f64,
    );
    println!(
        "| {name} | {own:.0} | {own_nodes} | {other:.0} | {other_nodes} | {ratio:.1}× | {per_node:.1}× |"
    );
    Ok(())
}

fn main() -> Result<()> {
    if let [_, flag, search, input] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--peer"
    {
        return be_the_peer(search, input);
    }
    let folder = tempfile::tempdir().context("cannot make a folder for the problems")?;
    let save = |name: &str, text: String| -> Result<PathBuf> {
        let path = folder.path().join(name);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    };
    let board = |board: u64, side| -> Result<Job> {
        Ok(Job {
            file: save(&format!("{board}.toml"), puzzle::toml(board, side))?,
            input: board.to_string(),
        })
    };
    let map = |map: PathBuf, moves| -> Result<Job> {
        let map = std::path::absolute(map)?;
        Ok(Job {
            file: save(&format!("{moves}.toml"), grid::toml(&map, moves)?)?,
            input: map.display().to_string(),
        })
    };
    let korf = puzzle::KORF.into_iter().map(|korf| board(korf, 4));
    let korf: Vec<_> = korf.collect::<Result<_>>()?;
    let fifteen = [board(puzzle::FOR_ASTAR, 4)?];
    let walled = [map(save("walled.map", grid::walled_off(1024))?, 4)?];
    let game = match std::env::var_os("MOVING_AI_MAP") {
        Some(path) => path.into(),
        None => save("rooms.map", grid::rooms(512))?,
    };

    println!(
        "| Workload | Ours, ms | Expanded | `pathfinding`, ms | Expanded | Faster | Per node |\n|---|---|---|---|---|---|---|"
    );
    compare(
        "IDA*, Korf's boards 2, 12, 42, 55, 79",
        "idastar",
        "idastar",
        &korf,
    )?;
    for (ties, line) in [
        ("low-h", "astar --ties low-h"),
        ("the lecture's ties", "astar"),
    ] {
        compare(&format!("A*, 15-puzzle, {ties}"), line, "astar", &fifteen)?;
        compare(&format!("A*, 1024² grid, {ties}"), line, "grid4", &walled)?;
    }
    compare(
        "BFS, the whole 8-puzzle",
        "bfs",
        "bfs",
        &[board(puzzle::FARTHEST, 3)?],
    )?;
    compare("A*, 8 moves on a map", "astar", "grid8", &[map(game, 8)?])?;
    if is_wanted("start") {
        let [(own, _), (empty, _)] = race(
            300,
            [
                vec![ours("astar", Path::new("senegal"))],
                vec![peer("nothing", "")?],
            ],
        )?;
        println!(
            "\n`search astar senegal`: {own:.1?}, {:.1}× an empty Rust program.",
            own.div_duration_f64(empty)
        );
    }
    Ok(())
}
