//! Our whole command beside the `pathfinding` crate: `cargo bench --bench peer [FILTER]`.
//!
//! Both must find the same cost. `MOVING_AI_MAP` may name a map of that benchmark.

mod grid;
mod puzzle;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// Each side runs so many times, in turn, and its fastest run counts.
const RUNS: usize = 5;

/// What a side found.
#[derive(Clone, Copy, Default)]
struct Work {
    expanded: u64,
    cost: Option<f64>,
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add =
            |a: Self, b: Self| Self { expanded: a.expanded + b.expanded, cost: a.cost.zip(b.cost).map(|(a, b)| a + b) };
        parts.reduce(add).unwrap_or_default()
    }
}

fn search(problem: &Path, line: &str) -> Work {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    let output = command.args(line.split(' ')).arg(problem).args(["--summary", "--format", "json"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    Work { expanded: result["expanded"].as_u64().unwrap(), cost: result["cost"].as_f64() }
}

fn race<T>(runs: usize, sides: [&dyn Fn() -> T; 2]) -> [(Duration, T); 2] {
    let time = |side: &dyn Fn() -> T| {
        let start = Instant::now();
        let result = side();
        (start.elapsed(), result)
    };
    let mut best = sides.map(time);
    for _ in 1..runs {
        best.iter_mut().zip(sides).for_each(|(best, side)| best.0 = best.0.min(time(side).0));
    }
    best
}

fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).all(|filter| name.contains(&filter))
}

fn compare(name: &str, ours: impl Fn() -> Work, theirs: impl Fn() -> Work) {
    if !is_wanted(name) {
        return;
    }
    let sides = race(RUNS, [&ours, &theirs]);
    let [own_cost, their_cost] = sides.map(|(_, work)| work.cost.unwrap_or(-1.0));
    assert!((own_cost - their_cost).abs() < 0.01, "{name}: {own_cost} against {their_cost}");
    let [own, other] = sides.map(|(time, work)| (time.as_secs_f64() * 1e3, work.expanded as f64));
    let (ratio, per_node) = (other.0 / own.0, other.0 / own.0 * own.1 / other.1);
    println!("| {name} | {:.1} | {} | {:.1} | {} | {ratio:.1}× | {per_node:.1}× |", own.0, own.1, other.0, other.1);
}

fn main() {
    if std::env::args().any(|word| word == "--nothing") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    println!(
        "| Workload | Ours, ms | Expanded | `pathfinding`, ms | Expanded | Faster | Per node |\n|---|---|---|---|---|---|---|"
    );

    let korf = puzzle::KORF.map(|board| save(&format!("{board:x}.toml"), puzzle::toml(board, 4)));
    compare(
        "IDA*, Korf's boards 2, 12, 42, 55, 79",
        || korf.iter().map(|board| search(board, "idastar")).sum(),
        || puzzle::KORF.into_iter().map(puzzle::idastar).sum(),
    );
    let board = save("board.toml", puzzle::toml(puzzle::FOR_ASTAR, 4));
    let maze = save("walled.map", grid::walled_off(1024));
    let walled = save("walled.toml", grid::toml(&maze, 4));
    for (ties, line) in [("low-h", "astar --ties low-h"), ("the lecture's ties", "astar")] {
        compare(&format!("A*, 15-puzzle, {ties}"), || search(&board, line), || puzzle::astar(puzzle::FOR_ASTAR));
        compare(&format!("A*, 1024² grid, {ties}"), || search(&walled, line), || grid::astar::<4>(&maze));
    }
    let small = save("small.toml", puzzle::toml(puzzle::FARTHEST, 3));
    compare("BFS, the whole 8-puzzle", || search(&small, "bfs"), || puzzle::bfs(puzzle::FARTHEST));
    let map = std::env::var_os("MOVING_AI_MAP").map_or_else(|| save("rooms.map", grid::rooms(512)), Into::into);
    let game = save("game.toml", grid::toml(&std::path::absolute(&map).unwrap(), 8));
    compare("A*, 8 moves on a map", || search(&game, "astar"), || grid::astar::<8>(&map));

    if is_wanted("start") {
        let run = |program: &Path, line: &[&str]| {
            assert!(Command::new(program).args(line).output().unwrap().status.success())
        };
        let (ours, empty) = (Path::new(env!("CARGO_BIN_EXE_search")), std::env::current_exe().unwrap());
        let [own, other] =
            race(300, [&|| run(ours, &["astar", "senegal"]), &|| run(&empty, &["--nothing"])]).map(|(time, ())| time);
        println!("\n`search astar senegal`: {own:.2?}, {:.1}× an empty Rust program.", own.div_duration_f64(other));
    }
}
