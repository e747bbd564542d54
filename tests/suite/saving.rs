//! What is written is whole, or is not there.

use std::fs;

use crate::support::{folder, run_in, run_with};

#[test]
fn a_read_only_file_is_refused_before_the_work() {
    let work = folder(&[("key.md", b"mine")]);
    let path = work.path().join("key.md");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    run_in(work.path(), "bfs cheikh -o key.md --lang en", b"").refused(&[
        "key.md",
        "read-only",
        "another name",
    ]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}

#[test]
fn a_folder_is_no_file_and_a_file_is_no_folder() {
    let work = folder(&[("key.md/inside", b"mine")]);
    run_in(work.path(), "bfs cheikh -o key.md --lang en", b"").refused(&["key.md", "a folder"]);
    assert_eq!(work.path().read_dir().unwrap().count(), 1);
    run_with(&[("exam", b"mine")], "generate bfs").refused(&["exam", "not a folder"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::{Command, ExitStatus, Stdio};

    use super::*;

    /// A trace of some tens of megabytes.
    const LONG_WRITE: &str = "bfs line.toml -o trace.json";

    fn line() -> String {
        let edges: Vec<_> = (0..1500)
            .map(|node| format!("[\"n{node}\", \"n{}\", 1]", node + 1))
            .collect();
        format!(
            "kind = \"graph\"\nstart = \"n0\"\ngoal = \"n1500\"\nedges = [{}]\n",
            edges.join(", ")
        )
    }

    fn names(folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.file_name().display().to_string())
            .collect();
        names.sort();
        names
    }

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", script, env!("CARGO_BIN_EXE_search")])
            .stdout(Stdio::null());
        command
    }

    /// Runs `script`, in which `$0` is the product, and signals it once it has a temporary file.
    fn interrupt(work: &Path, script: &str, signal: i32) -> ExitStatus {
        let mut child = shell(script).current_dir(work).spawn().unwrap();
        while !names(work).iter().any(|name| name.starts_with(".tmp")) {
            assert!(
                child.try_wait().unwrap().is_none(),
                "it ended before the signal"
            );
        }
        assert!(
            shell(&format!("kill -{signal} {}", child.id()))
                .status()
                .unwrap()
                .success()
        );
        child.wait().unwrap()
    }

    #[test]
    fn an_interrupt_leaves_the_earlier_file_and_nothing_else() {
        // Tests that run in the background, or under nohup, pass on a signal that they ignore.
        let is_fatal = |signal: &i32| {
            !shell(&format!("kill -{signal} $$"))
                .status()
                .unwrap()
                .success()
        };
        for signal in [1, 2].into_iter().filter(is_fatal).chain([15]) {
            let work = folder(&[("line.toml", line().as_bytes()), ("trace.json", b"earlier")]);
            let status = interrupt(work.path(), &format!("exec \"$0\" {LONG_WRITE}"), signal);
            assert_eq!(status.signal(), Some(signal));
            assert_eq!(names(work.path()), ["line.toml", "trace.json"]);
            assert_eq!(
                fs::read(work.path().join("trace.json")).unwrap(),
                b"earlier"
            );
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_signal_that_the_caller_ignores_stays_ignored() {
        let work = folder(&[("line.toml", line().as_bytes())]);
        assert!(
            interrupt(
                work.path(),
                &format!("trap '' HUP; exec \"$0\" {LONG_WRITE}"),
                1
            )
            .success()
        );
        assert_eq!(names(work.path()), ["line.toml", "trace.json"]);
    }

    /// A limit on a file's size sends its signal in the middle of the writing, with no race.
    #[test]
    fn an_exam_that_is_cut_short_leaves_no_folder() {
        let work = folder(&[]);
        let script =
            "ulimit -c 0; ulimit -f 2; exec \"$0\" generate bfs --count 3 --seed 1 --out new/exam";
        assert!(
            !shell(script)
                .current_dir(work.path())
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(names(work.path()), [""; 0]);
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_its_links() {
        let work = folder(&[("key.md", b"earlier"), ("plain", b"")]);
        let mode = |name: &str| {
            work.path()
                .join(name)
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777
        };
        fs::set_permissions(
            work.path().join("key.md"),
            fs::Permissions::from_mode(0o640),
        )
        .unwrap();
        symlink("key.md", work.path().join("link.md")).unwrap();
        run_in(work.path(), "bfs cheikh -o link.md", b"").ok();
        run_in(work.path(), "bfs cheikh -o new.md", b"").ok();
        assert_eq!(
            fs::read(work.path().join("key.md")).unwrap(),
            fs::read(work.path().join("new.md")).unwrap()
        );
        assert_eq!((mode("key.md"), mode("new.md")), (0o640, mode("plain")));
    }
}
