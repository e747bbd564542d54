//! Running a command with no process.

use crate::app::{self, Files, Report};
use crate::cli;

pub fn run_with(files: &Files, line: &str) -> Report {
    app::run(files, &cli::parse(line.split(' ')).unwrap()).unwrap()
}

pub fn run(line: &str) -> String {
    run_with(&Files::default(), line).output.text()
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
