//! Going back to Moodle, and the report on the class.

use tempfile::TempDir;

use crate::exam_files::{TWO_RUNS, table, there_and_back};
use crate::support::{folder, run_in};

const ENGLISH: &str = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\
    \"Last modified (grade)\",\"Feedback comments\"\r\n\
    \"Participant 11\",\"Student 1\",Submitted,{1},20.00,Yes,-,\"Two\nlines, \"\"quoted\"\"\"\r\n\
    \"Participant 12\",\"Student 2\",Submitted,{2},20.00,Yes,-,\r\n\
    \"Participant 13\",\"Student 3\",Submitted,9.00,20.00,Yes,-,\"On paper\"\r\n\
    \"Participant 14\",\"Student 4\",Submitted,,20.00,No,-,\r\n\
    \"Participant 15\",\"Student 5\",\"No submission\",,20.00,Yes,-,\r\n";

fn class(worksheet: &str) -> TempDir {
    let [there, back] = there_and_back();
    let right = format!("Question 1\n{there}\nQuestion 2\n{back}");
    let stale = format!(
        "Question 1\n{}\nQuestion 2\n{back}",
        table("ucs cheikh --duplicates reached")
    );
    folder(&[
        ("e.toml", TWO_RUNS.as_bytes()),
        (
            "w.csv",
            worksheet.replace("{1}", "").replace("{2}", "").as_bytes(),
        ),
        (
            "in/Student 1_11_assignsubmission_file/a.md",
            right.as_bytes(),
        ),
        (
            "in/Student_2_12_assignsubmission_file/a.md",
            stale.as_bytes(),
        ),
        (
            "in/Student 3_13_assignsubmission_file/a.md",
            b"See my paper.",
        ),
        (
            "in/Student 4_14_assignsubmission_file/a.md",
            stale.as_bytes(),
        ),
    ])
}

const FILL: &str = "check e.toml in --worksheet w.csv -o out.csv";

#[test]
fn sure_marks_are_written_and_comments_are_left_to_moodle() {
    let work = class(ENGLISH);
    let ran = run_in(work.path(), FILL, b"");
    assert!(
        ran.exit == 2 && ran.err.contains("Student 4"),
        "{}",
        ran.err
    );
    let filled = std::fs::read_to_string(work.path().join("out.csv")).unwrap();
    let due = ENGLISH
        .replace("{1}", "20.00")
        .replace("{2}", "14.50")
        .replace(",\r\n", "\r\n");
    let comments = [
        ",\"Feedback comments\"",
        ",\"Two\nlines, \"\"quoted\"\"\"",
        ",\"On paper\"",
    ];
    assert_eq!(
        filled,
        comments
            .iter()
            .fold(due, |due, comment| due.replace(comment, ""))
    );
}

#[test]
fn a_french_worksheet_that_excel_has_saved_goes_back_with_commas() {
    let work = class(
        "Identifiant;Nom complet;Note;Note maximale;Dernière modification (note)\nParticipant12;Student 2;;20,00;lundi 7 décembre 2026, 10:12\n",
    );
    let ran = run_in(work.path(), FILL, b"");
    assert!(ran.err.contains("Student 1"), "{}", ran.err);
    let filled = std::fs::read_to_string(work.path().join("out.csv")).unwrap();
    assert_eq!(
        filled.lines().nth(1),
        Some("Participant12,Student 2,\"14,50\",\"20,00\",2026-12-07 10:12")
    );
}

#[test]
fn another_maximum_is_refused_and_the_mend_works() {
    let work = class(&ENGLISH.replace("20.00", "100.00"));
    run_in(work.path(), &format!("{FILL} --feedback f.zip"), b"").refused(&[
        "w.csv, line 2",
        "100",
        "--out-of 100",
    ]);
    assert!(!work.path().join("out.csv").exists() && !work.path().join("f.zip").exists());
    run_in(work.path(), &format!("{FILL} --out-of 100"), b"");
    assert!(
        std::fs::read_to_string(work.path().join("out.csv"))
            .unwrap()
            .contains(",73.00,100.00,")
    );
    run_in(
        work.path(),
        "check e.toml in --worksheet w.csv -o w.csv --out-of 100",
        b"",
    )
    .refused(&["w.csv"]);
    run_in(
        work.path(),
        "check e.toml in --worksheet e.toml -o x.csv",
        b"",
    )
    .refused(&["Identifier"]);
}

#[test]
fn the_feedback_archive_has_a_folder_that_moodle_can_cut_for_each_student() {
    let work = class(ENGLISH);
    for _ in 0..2 {
        assert!(
            !run_in(work.path(), "check e.toml in --feedback f.zip", b"")
                .out
                .is_empty()
        );
    }
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(work.path().join("f.zip")).unwrap()).unwrap();
    assert_eq!(archive.len(), 4);
    let page = archive
        .by_name("Student 2_12_assignsubmission_file/feedback.html")
        .unwrap();
    assert!(std::io::read_to_string(page).unwrap().contains("14.5"));
    std::fs::write(work.path().join("mine.zip"), "mine").unwrap();
    run_in(work.path(), "check e.toml in --feedback mine.zip", b"").refused(&["would be lost"]);
}

#[test]
fn the_report_shows_each_questions_spread_and_what_to_go_over() {
    let work = class(ENGLISH);
    let report = run_in(work.path(), "check e.toml in", b"").out;
    // (12 + 6.6 + 6.6) / 3, with two students between 4.8 and 7.2.
    for words in [
        "1. UCS: mean 8.4/12",
        "< 7.2 |## 2",
        "2. UCS: mean 8/8",
        "Worth going over again",
        "replaces the dearer",
    ] {
        assert!(report.contains(words), "{words}\n{report}");
    }
    let page = run_in(work.path(), "check e.toml in --format html", b"").out;
    assert!(page.split("<svg").nth(1).unwrap().contains("mean 8.4/12"));
}
