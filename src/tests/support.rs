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

/// The page is ours, and CI runs as root, where the sandbox cannot start.
pub const CHROMIUM: &str = "chromium --headless --no-sandbox --disable-background-networking \
                            --user-data-dir=WORK/profile --print-to-pdf=page.pdf page.html";
pub const PDFLATEX: &str = "pdflatex -interaction=nonstopmode -halt-on-error page.tex";
pub const TYPST: &str = "typst compile page.typ";

/// What a program makes of `source`. Both files are called `page`, with these extensions.
pub fn made_by(command: &str, [from, to]: [&str; 2], source: impl AsRef<[u8]>) -> Vec<u8> {
    let work = tempfile::tempdir().unwrap();
    std::fs::write(work.path().join(format!("page.{from}")), source).unwrap();
    let words = shlex::split(&command.replace("WORK", work.path().to_str().unwrap())).unwrap();
    let output = std::process::Command::new(&words[0])
        .args(&words[1..])
        .current_dir(work.path())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    std::fs::read(work.path().join(format!("page.{to}"))).unwrap()
}

/// The file as LibreOffice saves it in another format.
pub fn converted([from, to]: [&str; 2], source: impl AsRef<[u8]>) -> Vec<u8> {
    let command = format!(
        "soffice -env:UserInstallation=file://WORK/profile --headless --convert-to {to} page.{from}"
    );
    made_by(&command, [from, to], source)
}
