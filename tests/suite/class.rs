//! From a folder of answers to a gradebook.

use serde_json::json;

use crate::support::{assert_holds, folder, read, run_in};

fn moodle() -> tempfile::TempDir {
    let [bfs, ucs] = ["bfs", "ucs"].map(|name| read(&format!("tests/lecture/cheikh-{name}.tsv")));
    let wrong = format!("{bfs}\n{}", ucs.replace("F 9", "F 13"));
    folder(&[
        ("class/Student 1_11_assignsubmission_file/first.txt", bfs.as_bytes()),
        ("class/Student 1_11_assignsubmission_file/second.txt", ucs.as_bytes()),
        ("class/Student 2_12_assignsubmission_file/answer.tsv", wrong.as_bytes()),
        ("class/=Student 3_13_assignsubmission_file_answer.tsv", wrong.to_lowercase().as_bytes()),
        ("class/Student 4_14_assignsubmission_file/answer.tsv", bfs.as_bytes()),
        ("class/Student 4_14_assignsubmission_file/page.jpg", b"\xff\xd8\xff"),
        ("class/Thumbs.db", b"\0"),
    ])
}

#[test]
fn the_gradebook_has_a_row_per_student_and_no_zero_for_a_photo() {
    let ran = run_in(moodle().path(), "check bfs,ucs cheikh class --format csv", b"");
    let rows: Vec<Vec<_>> = ran.out.lines().map(|row| row.split(';').take(6).collect()).collect();
    assert_eq!((ran.exit, rows.len()), (2, 5));
    assert_eq!(rows[1][0], "'=Student 3");
    assert_eq!(rows[2], ["Student 1", "20", "20", "juste", "20", "juste"]);
    assert_eq!(rows[4], ["Student 4", "", "20", "juste", "", "illisible"]);
}

#[test]
fn the_overview_groups_identical_answers_and_each_student_gets_a_page() {
    let class = moodle();
    let report = run_in(class.path(), "check bfs,ucs cheikh class --lang en --feedback pages", b"").out;
    assert!(report.contains("UCS: =Student 3, Student 2") && report.contains("page.jpg: It is a photo"), "{report}");
    assert_eq!(std::fs::read_dir(class.path().join("pages")).unwrap().count(), 4);
    let page = std::fs::read_to_string(class.path().join("pages/Student 2.html")).unwrap();
    assert!(page.contains("not updating a cost") && !page.contains("Student 3"));
    run_in(class.path(), "check bfs cheikh class --feedback class", b"").refused(&["among the answers"]);
}

#[test]
fn gradescope_hides_the_key_until_marks_are_published() {
    let ran = run_in(
        moodle().path(),
        "check bfs,ucs cheikh 'class/Student 1_11_assignsubmission_file' --format gradescope",
        b"",
    );
    let test = json!({"score": 10, "max_score": 10, "visibility": "after_published"});
    assert_holds(&ran.json(), json!({"tests": [test, test]}));
}
