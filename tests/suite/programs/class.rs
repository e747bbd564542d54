//! A class's programs, and their confinement. Every file and server here is the test's own.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::{right, without_update};
use crate::support::{assert_holds, folder, run_in, run_with};

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_download_gives_the_gradebook_and_a_page_for_each_student() {
    let (ucs, wrong) = (right("ucs"), without_update());
    let (head, body) = ucs.split_once("def ucs").unwrap();
    let importing = format!("from lib.tools import *\ndef ucs{body}");
    let files: [(&str, &[u8]); 7] = [
        (
            "class/Student A_11_assignsubmission_file/tp.py",
            ucs.as_bytes(),
        ),
        (
            "class/Student B_12_assignsubmission_file/tp.py",
            wrong.as_bytes(),
        ),
        (
            "class/Student C_13_assignsubmission_file/tp.py",
            importing.as_bytes(),
        ),
        (
            "class/Student C_13_assignsubmission_file/lib/tools.py",
            head.as_bytes(),
        ),
        (
            "class/Student D_14_assignsubmission_file/tp.py",
            b"def dijkstra(): pass",
        ),
        (
            "class/Student E_15_assignsubmission_file/tp.py",
            b"def ucs(*_): return open('roads.csv')",
        ),
        ("marks.csv", b"student,mark\nStudent D,7\n"),
    ];
    let work = folder(&files);
    let ran = run_in(
        work.path(),
        "test ucs class --marks marks.csv --format csv --feedback pages",
        b"",
    );
    let marks: Vec<_> = ran
        .out
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(2).collect::<Vec<_>>().join(" "))
        .collect();
    // B fails the two kinds that are made for a cheaper path, and the random maps: 7 of 10 are left.
    assert_eq!(
        marks,
        [
            "Student A 20",
            "Student B 14",
            "Student C 20",
            "Student D 7",
            "Student E "
        ],
        "{}",
        ran.err
    );
    assert!(
        ran.exit == 2 && !ran.out.contains("tools.py"),
        "{}",
        ran.out
    );
    let page = std::fs::read_to_string(work.path().join("pages/Student B.html")).unwrap();
    assert!(page.contains("print(ucs(graph, start, goal))") && !page.contains("Student A"));
}

/// The verdict of a right program that gives up unless `attempt`, a Python expression, goes through.
fn after(attempt: &str, options: &str) -> Value {
    let work = folder(&[
        ("teacher.txt", b"key"),
        ("class/other.py", right("bfs").as_bytes()),
    ]);
    let attempt = attempt.replace("WORK", work.path().to_str().unwrap());
    let program = format!(
        "{}\nimport os, resource, socket\ntry:\n    {attempt}\nexcept BaseException:\n    bfs = lambda *_: 0\n",
        right("bfs")
    );
    std::fs::write(work.path().join("class/a.py"), program).unwrap();
    let found = run_in(
        work.path(),
        &format!("test bfs class {options} --format json"),
        b"",
    )
    .json();
    assert_eq!(found["programs"][1]["verdict"], "correct");
    found["programs"][0]["verdict"].clone()
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_confined_program_cannot_do_what_a_trusted_one_can() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "socket.create_connection(('127.0.0.1', {}), 2)",
        server.local_addr().unwrap().port()
    );
    for attempt in [
        "open('WORK/teacher.txt').read()",
        "open('WORK/class/other.py').read()",
        "os.environ['CARGO_MANIFEST_DIR']",
        &connect,
        "os.fork() or os._exit(0)",
        "open('large', 'wb').write(bytes(20 << 20))",
    ] {
        assert_eq!(after(attempt, "--trust"), "correct", "{attempt}");
        assert_eq!(after(attempt, ""), "wrong", "{attempt}");
    }
    for attempt in [
        "bytearray(2 << 30)",
        "resource.setrlimit(resource.RLIMIT_NPROC, (9, 9))",
    ] {
        assert_eq!(after(attempt, ""), "wrong", "{attempt}");
    }
    assert_eq!(after("open('log.txt', 'w').write('turn 1')", ""), "correct");
}

#[test]
#[ignore = "needs Python"]
fn without_bubblewrap_a_class_is_refused_and_nothing_runs() {
    let work = folder(&[("class/a.py", b"open('ran', 'w')"), ("bin/empty", b"")]);
    let python = std::process::Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    std::os::unix::fs::symlink(python.trim(), work.path().join("bin/python3")).unwrap();
    let ran = std::process::Command::new(env!("CARGO_BIN_EXE_search"))
        .args(["test", "bfs", "class"])
        .current_dir(work.path())
        .env("PATH", work.path().join("bin"))
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("--trust"));
    assert!(!work.path().join("ran").exists());
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn two_programs_that_differ_in_one_folder_are_doubted() {
    let (ucs, wrong) = (right("ucs"), without_update());
    let files: [(&str, &[u8]); 2] = [
        (
            "class/Student A_11_assignsubmission_file/first.py",
            wrong.as_bytes(),
        ),
        (
            "class/Student A_11_assignsubmission_file/second.py",
            ucs.as_bytes(),
        ),
    ];
    let found = run_with(&files, "test ucs class --format json").json();
    assert_holds(
        &found,
        json!({"programs": [{"score": 1, "sure": false}], "students": [{"mark": null}]}),
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_right_search_with_another_kind_of_result_loses_no_sure_point() {
    let returning = |result| right("bfs").replace("return path[::-1]", result);
    let programs = [
        returning("return path[::-1], len(path) - 1"),
        right("bfs").replace("deque([start])", "Queue([start])")
            + "if __name__ == '__main__':\n    Queue = deque\n",
        returning("return path[::-1], len(parents)"),
        returning("print(path[::-1]); return"),
        right("bfs").replace("return None", "return 'no path'"),
    ];
    let names = ["a", "b", "c", "d", "e"].map(|name| format!("class/{name}.py"));
    let files: Vec<_> = names
        .iter()
        .zip(&programs)
        .map(|(name, program)| (name.as_str(), program.as_bytes()))
        .collect();
    let found = run_with(&files, "test bfs class --format json").json();
    let marks = [Some(20), Some(20), None, None, None].map(|mark| json!({"mark": mark}));
    assert_holds(&found, json!({"students": marks}));
}
