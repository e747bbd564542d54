//! What `scripts/package` left in `dist/` installs and runs, on Linux and under wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Wine 8 lacks the library from which Rust draws random numbers.
const RANDOM: &str = "int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long n) { return SystemFunction036(to, n) & 255; }";

fn package(part: &str) -> PathBuf {
    fs::read_dir(Path::new(ROOT).join("dist"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.to_string_lossy().contains(part))
        .unwrap_or_else(|| panic!("run scripts/package first: dist/ has no {part}"))
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{command:?}: {}, {errors}",
        output.status
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A trace, accented file names, `-o`, and a class marked from a zip.
fn does_a_teachers_work(folder: &Path, program: impl Fn() -> Command) {
    let search = |line: &str| output(program().current_dir(folder).args(line.split(' ')));
    let native = output(Command::new(env!("CARGO_BIN_EXE_search")).args(["astar", "senegal"]));
    assert_eq!(search("astar senegal"), native);

    search("example cheikh -o problème.toml");
    fs::create_dir(folder.join("copies")).unwrap();
    // The second run replaces the file of the first.
    search("bfs problème.toml -o copies/élève.docx");
    search("ucs problème.toml -o copies/élève.docx");
    output(
        Command::new("zip")
            .current_dir(folder)
            .args(["-qr", "déposées.zip", "copies"]),
    );
    search("check ucs problème.toml déposées.zip -o relevé.csv");
    let marks = fs::read_to_string(folder.join("relevé.csv")).unwrap();
    assert!(marks.contains("élève") && marks.contains(";20"), "{marks}");

    search("generate ucs --count 2 --out épreuve");
    assert!(search("check épreuve épreuve/keys").contains("20"));
}

#[test]
#[ignore = "needs scripts/package, and Python"]
fn the_linux_wheel_installs_in_a_fresh_environment() {
    let folder = tempfile::tempdir().unwrap();
    let python = folder.path().join("python");
    output(Command::new("python3").args(["-m", "venv"]).arg(&python));
    let wheel = package("manylinux");
    output(
        Command::new(python.join("bin/pip"))
            .args(["install", "--no-index"])
            .arg(&wheel),
    );
    does_a_teachers_work(folder.path(), || Command::new(python.join("bin/search")));

    let linking = output(Command::new("ldd").arg(python.join("bin/search")));
    assert!(linking.contains("statically linked"), "{linking}");
    let notices = output(
        Command::new("unzip")
            .arg("-p")
            .arg(wheel)
            .arg("*NOTICES.txt"),
    );
    assert!(notices.contains("clap v4") && notices.contains("Permission is hereby granted"));
}

#[test]
#[ignore = "needs scripts/package, mingw and wine"]
fn the_windows_program_runs_under_wine() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let here = |program| {
        let mut command = Command::new(program);
        command
            .current_dir(folder)
            .env("LC_ALL", "C.UTF-8")
            .env("WINEDEBUG", "-all")
            .env("WINEPREFIX", folder.join("wine"));
        command
    };
    output(
        here("unzip")
            .arg("-j")
            .arg(package("windows-gnu.zip"))
            .args(["*/search.exe", "*/THIRD-PARTY-NOTICES.txt"]),
    );
    fs::write(folder.join("random.c"), RANDOM).unwrap();
    output(
        here("x86_64-w64-mingw32-gcc")
            .args("-shared random.c -o bcryptprimitives.dll -ladvapi32".split(' ')),
    );
    does_a_teachers_work(folder, || {
        let mut wine = here("wine");
        wine.arg("search.exe");
        wine
    });
    let wheel = output(
        Command::new("unzip")
            .arg("-l")
            .arg(package("win_amd64.whl")),
    );
    assert!(wheel.contains("scripts/search.exe"), "{wheel}");
}
