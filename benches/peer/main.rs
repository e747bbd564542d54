//! Our whole command beside the `pathfinding` crate: `cargo bench --bench peer [FILTER]`.
//!
//! Each side is a new process for each problem, and both must find the same cost.
//! `MOVING_AI_MAP` may name a map of that benchmark.

mod grid;
mod puzzle;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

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
fn be_the_peer(search: &str, input: &str) {
    let board = || input.parse().unwrap();
    let work = match search {
        "idastar" => puzzle::idastar(board()),
        "astar" => puzzle::astar(board()),
        "bfs" => puzzle::bfs(board()),
        "grid4" => grid::astar::<4>(Path::new(input)),
        "grid8" => grid::astar::<8>(Path::new(input)),
        _ => return,
    };
    println!("{}", serde_json::to_string(&work).unwrap());
}

fn peer(search: &str, input: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--peer", search, input]);
    command
}

fn ours(line: &str, problem: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    command.args(line.split(' ')).arg(problem);
    command
}

/// For each side, the best time of all its commands together, and what they printed.
fn race(runs: usize, mut sides: [Vec<Command>; 2]) -> [(Duration, Vec<Vec<u8>>); 2] {
    let mut best = [const { (Duration::MAX, Vec::new()) }; 2];
    for _ in 0..runs {
        for (best, commands) in best.iter_mut().zip(&mut sides) {
            let start = Instant::now();
            let outputs: Vec<_> = commands
                .iter_mut()
                .map(|command| command.output().unwrap())
                .collect();
            best.0 = best.0.min(start.elapsed());
            assert!(
                outputs.iter().all(|output| output.status.success()),
                "{outputs:?}"
            );
            best.1 = outputs.into_iter().map(|output| output.stdout).collect();
        }
    }
    best
}

fn is_wanted(name: &str) -> bool {
    std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .all(|filter| name.contains(&filter))
}

fn compare(name: &str, line: &str, search: &str, jobs: &[Job]) {
    if !is_wanted(name) {
        return;
    }
    let line = format!("{line} --summary --format json");
    let sides = [
        jobs.iter().map(|job| ours(&line, &job.file)).collect(),
        jobs.iter().map(|job| peer(search, &job.input)).collect(),
    ];
    let [(own, own_nodes, own_cost), (other, other_nodes, other_cost)] =
        race(RUNS, sides).map(|(time, outputs)| {
            let works: Vec<Work> = outputs
                .iter()
                .map(|output| serde_json::from_slice(output).unwrap())
                .collect();
            let cost: f64 = works.iter().map(|work| work.cost.unwrap_or(-1.0)).sum();
            (
                time.as_secs_f64() * 1e3,
                works.iter().map(|work| work.expanded).sum::<u64>(),
                cost,
            )
        });
    assert!(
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
}

fn main() {
    if let [_, flag, search, input] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--peer"
    {
        return be_the_peer(search, input);
    }
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let board = |board: u64, side| Job {
        file: save(&format!("{board}.toml"), puzzle::toml(board, side)),
        input: board.to_string(),
    };
    let map = |map: PathBuf, moves| {
        let map = std::path::absolute(map).unwrap();
        Job {
            file: save(&format!("{moves}.toml"), grid::toml(&map, moves)),
            input: map.display().to_string(),
        }
    };
    let (fifteen, walled) = (
        [board(puzzle::FOR_ASTAR, 4)],
        [map(save("walled.map", grid::walled_off(1024)), 4)],
    );
    let game = std::env::var_os("MOVING_AI_MAP")
        .map_or_else(|| save("rooms.map", grid::rooms(512)), Into::into);

    println!(
        "| Workload | Ours, ms | Expanded | `pathfinding`, ms | Expanded | Faster | Per node |\n|---|---|---|---|---|---|---|"
    );
    compare(
        "IDA*, Korf's boards 2, 12, 42, 55, 79",
        "idastar",
        "idastar",
        &puzzle::KORF.map(|korf| board(korf, 4)),
    );
    for (ties, line) in [
        ("low-h", "astar --ties low-h"),
        ("the lecture's ties", "astar"),
    ] {
        compare(&format!("A*, 15-puzzle, {ties}"), line, "astar", &fifteen);
        compare(&format!("A*, 1024² grid, {ties}"), line, "grid4", &walled);
    }
    compare(
        "BFS, the whole 8-puzzle",
        "bfs",
        "bfs",
        &[board(puzzle::FARTHEST, 3)],
    );
    compare("A*, 8 moves on a map", "astar", "grid8", &[map(game, 8)]);
    if is_wanted("start") {
        let [(own, _), (empty, _)] = race(
            300,
            [
                vec![ours("astar", Path::new("senegal"))],
                vec![peer("nothing", "")],
            ],
        );
        println!(
            "\n`search astar senegal`: {own:.1?}, {:.1}× an empty Rust program.",
            own.div_duration_f64(empty)
        );
    }
}
