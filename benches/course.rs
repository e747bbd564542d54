//! What a teacher waits for, timed as whole commands: `cargo bench --bench course`.

use std::path::Path;
use std::process::Command;

use divan::Bencher;

fn main() {
    divan::main();
}

fn search(folder: &Path, line: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_search"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    // A class with a mark that is not sure exits with 2, and has its report all the same.
    let has_doubts = output.status.code() == Some(2) && !output.stdout.is_empty();
    assert!(
        matches!(output.status.code(), Some(0 | 1)) || has_doubts,
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[divan::bench(sample_count = 5)]
fn the_batch_of_puzzles() -> String {
    search(
        Path::new("."),
        "compare taquin --depths 4,6,8,10,12,14,16,18,20",
    )
}

#[divan::bench(sample_count = 5)]
fn a_thousand_annealings() -> String {
    search(Path::new("."), "annealing queens8 --runs 1000")
}

#[divan::bench(sample_count = 5)]
fn sixty_variants() -> String {
    search(
        tempfile::tempdir().unwrap().path(),
        "generate ucs,astar --count 60 --seed 1",
    )
}

/// A class in four formats. Three answers in four are wrong, and so are replayed.
#[divan::bench(args = [100, 1000], sample_count = 5)]
fn mark_a_class(bencher: Bencher, students: usize) {
    let folder = tempfile::tempdir().unwrap();
    let formats = ["text", "markdown", "latex", "csv"];
    let tables = formats.map(|format| {
        ["astar", "greedy"].map(|algorithm| {
            search(
                folder.path(),
                &format!("{algorithm} senegal --format {format}"),
            )
        })
    });
    for student in 0..students {
        let [right, greedy] = &tables[student / 4 % 4];
        let answer = match student % 4 {
            0 => right.clone(),
            1 => greedy.clone(),
            2 => right.replace("183", &(100 + student % 80).to_string()),
            _ => right.replace("209", "190"),
        };
        std::fs::write(folder.path().join(student.to_string()), answer).unwrap();
    }
    bencher.bench(|| search(folder.path(), "check astar senegal ."));
}
