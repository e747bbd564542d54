//! Whose work it is. The answers are the lecture's tables, or those with one number changed.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::support::{assert_holds, folder, read, run_in};

pub type Files = Vec<(&'static str, Vec<u8>)>;

pub fn bfs() -> Vec<u8> {
    format!("BFS\n\n{}", read("tests/lecture/cheikh-bfs.tsv")).into()
}

pub fn ucs() -> Vec<u8> {
    format!("UCS\n\n{}", read("tests/lecture/cheikh-ucs.tsv")).into()
}

pub fn wrong_ucs() -> Vec<u8> {
    String::from_utf8(ucs())
        .unwrap()
        .replace("F 9", "F 13")
        .into()
}

pub fn photo() -> Vec<u8> {
    b"\xff\xd8\xff".into()
}

pub fn saved(files: &Files) -> tempfile::TempDir {
    folder(
        &files
            .iter()
            .map(|(name, bytes)| (*name, &bytes[..]))
            .collect::<Vec<_>>(),
    )
}

fn zipped(files: &Files, wrapper: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(
            format!("{wrapper}{name}"),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A line for each answer: the student, their id, the verdict, and `?` unless it is sure.
fn lines(marks: &Value) -> Vec<String> {
    let line = |answer: &Value| {
        let id = answer["id"]
            .as_str()
            .map(|id| format!(" #{id}"))
            .unwrap_or_default();
        let doubt = if answer["sure"] == true { "" } else { "?" };
        format!(
            "{}{id}: {}{doubt}",
            answer["student"].as_str().unwrap(),
            answer["verdict"].as_str().unwrap()
        )
    };
    marks["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

fn marked(files: &Files, questions: &str, answers: &str) -> Vec<String> {
    lines(
        &run_in(
            saved(files).path(),
            &format!("check {questions} cheikh {answers} --format json"),
            b"",
        )
        .json(),
    )
}

/// As a folder and as an archive, with and without a folder around it.
#[track_caller]
fn assert_download(files: Files, questions: &str, expected: &[&str]) {
    assert_eq!(marked(&files, questions, "."), expected);
    for wrapper in ["", "TD 1/"] {
        assert_eq!(
            marked(
                &vec![("class.zip", zipped(&files, wrapper))],
                questions,
                "class.zip"
            ),
            expected
        );
    }
    assert_eq!(
        marked(&vec![("class.zip", zipped(&files, ""))], questions, "."),
        expected
    );
}

#[test]
fn moodle_names_folders_and_flat_files() {
    let files = vec![
        ("Etudiant Un_11_assignsubmission_file/a.txt", bfs()),
        (
            "Etudiant Un_11_assignsubmission_onlinetext_/onlinetext.txt",
            ucs(),
        ),
        (
            "E\u{301}tudiant_Deux_9_assignsubmission_file_td_1.txt",
            bfs(),
        ),
        (
            "E\u{301}tudiant_Deux_9_assignsubmission_file_td_2.txt",
            wrong_ucs(),
        ),
        (
            "Etudiant Un_100_assignsubmission_file/td.zip",
            zipped(&vec![("a.txt", bfs()), ("b/c.txt", wrong_ucs())], ""),
        ),
        ("Etudiant Un_11_assignsubmission_file/~$a.docx", vec![0]),
        ("__MACOSX/._a.txt", vec![0]),
    ];
    let expected = [
        "Etudiant Un #11: correct",
        "Etudiant Un #11: correct",
        "Etudiant Un #100: correct",
        "Etudiant Un #100: wrong",
        "Étudiant_Deux #9: correct",
        "Étudiant_Deux #9: wrong",
    ];
    assert_download(files, "bfs,ucs", &expected);
}

#[test]
fn a_group_in_front_is_no_part_of_the_name_but_half_a_first_name_is() {
    let files = vec![
        ("Groupe A-Etudiant Un_1_assignsubmission_file/a.txt", ucs()),
        (
            "TD-2-Etudiant-Deux Bis_2_assignsubmission_file/a.txt",
            ucs(),
        ),
        ("Etudiant-Trois Ter_3_assignsubmission_file/a.txt", ucs()),
        ("Groupe A-Participant_4_assignsubmission_file/a.txt", ucs()),
        ("Groupe 1-B_5_assignsubmission_file/a.txt", ucs()),
    ];
    let names = [
        "Etudiant Un #1",
        "Etudiant-Deux Bis #2",
        "Etudiant-Trois Ter #3",
        // That number is the group's.
        "Groupe 1-B",
        "Participant #4",
    ];
    assert_eq!(
        marked(&files, "ucs", "."),
        names.map(|name| format!("{name}: correct"))
    );
}

#[test]
fn canvas_names_late_typed_and_anonymous_answers() {
    let files = vec![
        ("etudiantun_41_901_td_1_2.txt", ucs()),
        ("etudiantdeux_LATE_42_902_td.txt", wrong_ucs()),
        ("etudianttrois_43_text.html", ucs()),
        ("LATE_anon_aB3x9_904_td.txt", ucs()),
    ];
    let expected = [
        "anon #aB3x9: correct",
        "etudiantdeux #42: wrong",
        "etudianttrois #43: correct",
        "etudiantun #41: correct",
    ];
    assert_download(files, "ucs", &expected);
}

#[test]
fn a_students_own_numbered_file_is_not_canvas() {
    let files = vec![
        ("Un/td_1_2_final.txt", ucs()),
        ("Deux/scan_20261005_143012_1.txt", wrong_ucs()),
    ];
    assert_download(files, "ucs", &["Deux: wrong", "Un: correct"]);
}

#[test]
fn teams_counts_the_last_version_that_was_turned_in() {
    let files = vec![
        ("Submitted files/Un/TD 1/Version 9/a.txt", ucs()),
        ("Submitted files/Un/TD 1/Version 10/a.txt", wrong_ucs()),
        (
            "Submitted files/Un/Essay/Version 1/a.txt",
            b"Some words.".into(),
        ),
        ("Working files/Un/TD 1/a.txt", ucs()),
        ("Submitted files/Deux/TD 1/Version 1/a.txt", ucs()),
        ("Submitted files/Deux/TD 2/Version 1/a.txt", wrong_ucs()),
        ("Working files/Trois/TD 1/a.txt", ucs()),
    ];
    assert_download(
        files,
        "ucs",
        &["Deux: correct?", "Trois: correct?", "Un: wrong"],
    );
}

#[test]
fn a_folder_is_one_student_unless_its_files_answer_one_question() {
    let students = vec![
        ("Un/a.txt", bfs()),
        ("Un/b.txt", ucs()),
        ("Deux/td/a.txt", bfs()),
        ("Deux/td/b.txt", wrong_ucs()),
    ];
    assert_download(
        students,
        "bfs,ucs",
        &["Deux: correct", "Deux: wrong", "Un: correct", "Un: correct"],
    );
    let groups = vec![
        ("a/Un.txt", ucs()),
        ("a/Deux.txt", ucs()),
        ("b/Trois/x.txt", ucs()),
        ("b/Six/x.txt", photo()),
    ];
    let groups = [groups, vec![("b/Sept/x.txt", wrong_ucs())]].concat();
    let expected = [
        "a/Deux: correct",
        "a/Un: correct",
        "b/Sept: wrong",
        "b/Six: unreadable?",
        "b/Trois: correct",
    ];
    assert_download(groups, "ucs", &expected);
}

#[test]
fn files_for_a_question_that_is_not_marked_make_no_second_student() {
    assert_eq!(
        marked(
            &vec![("Un/ex1.txt", bfs()), ("Un/ex2.txt", ucs())],
            "ucs",
            "."
        ),
        ["Un: correct"]
    );
}

#[test]
fn one_document_in_two_formats_is_one_answer() {
    assert_eq!(
        marked(
            &vec![("Un/td.txt", ucs()), ("Un/td.tsv", ucs())],
            "ucs",
            "."
        ),
        ["Un: correct"]
    );
}

#[test]
fn a_guess_at_whose_work_it_is_raises_a_doubt() {
    let drafts = vec![("Un/td.txt", ucs()), ("Un/td v2.txt", wrong_ucs())];
    assert_eq!(
        marked(&drafts, "ucs", "."),
        ["Un/td: correct?", "Un/td v2: wrong?"]
    );
    let odd_one = vec![
        ("Un/a.txt", ucs()),
        ("Un/b.txt", wrong_ucs()),
        ("Deux/a.txt", ucs()),
    ];
    assert_eq!(
        marked(&odd_one, "ucs", "."),
        ["Deux: correct", "Un/a: correct?", "Un/b: wrong?"]
    );
    let halves = vec![
        ("Un-ex1.txt", bfs()),
        ("Un-ex2.txt", ucs()),
        ("Deux.txt", ucs()),
    ];
    let expected = [
        "Un-ex1: correct",
        "Un-ex1: missing?",
        "Un-ex2: missing?",
        "Un-ex2: correct",
    ];
    assert_eq!(marked(&halves, "bfs,ucs", ".")[2..], expected);
}

#[test]
fn what_is_given_twice_is_marked_once() {
    let files = vec![
        ("class/Un_1_assignsubmission_file/a.txt", ucs()),
        ("class/Deux.txt", ucs()),
    ];
    assert_eq!(
        marked(&files, "ucs", "class/Deux.txt class ./class/"),
        ["Deux: correct", "Un #1: correct"]
    );
    let download = |answer| {
        (
            "class.zip",
            zipped(&vec![("Un_1_assignsubmission_file/a.txt", answer)], ""),
        )
    };
    assert_eq!(
        marked(&vec![files[0].clone(), download(ucs())], "ucs", "."),
        ["Un #1: correct"]
    );
    assert!(
        matches!(&marked(&vec![files[0].clone(), download(wrong_ucs())], "ucs", ".")[..], [one] if one.ends_with('?'))
    );
}

#[test]
fn namesakes_with_no_number_are_told_apart_by_their_file() {
    let files = vec![("a/Un.txt", ucs()), ("b/Un.txt", wrong_ucs())];
    assert_eq!(
        marked(&files, "ucs", "b a"),
        ["Un (a/Un.txt): correct", "Un (b/Un.txt): wrong"]
    );
}

#[test]
fn an_empty_folder_is_no_sure_zero() {
    let class = saved(&vec![("Un/a.txt", ucs()), ("Deux/.DS_Store", vec![0])]);
    let ran = run_in(class.path(), "check ucs cheikh . --format json", b"");
    assert!(
        matches!(&lines(&ran.json())[..], [empty, _] if empty.starts_with("Deux") && empty.ends_with('?'))
    );
    run_in(class.path(), "check ucs cheikh Deux --lang en", b"").refused(&["holds no answer"]);
}

#[test]
fn a_lone_archive_is_a_class_or_one_student() {
    let own = zipped(&vec![("td/ex1.txt", bfs()), ("td/ex2.txt", ucs())], "");
    assert_eq!(
        marked(&vec![("Un.zip", own)], "bfs,ucs", "Un.zip"),
        ["Un: correct", "Un: correct"]
    );
    assert_download(
        vec![("Un.txt", ucs()), ("Deux.txt", wrong_ucs())],
        "ucs",
        &["Deux: wrong", "Un: correct"],
    );
    assert_download(
        vec![("Un/a.txt", ucs()), ("Deux/a.jpg", photo())],
        "ucs",
        &["Deux: unreadable?", "Un: correct"],
    );
}

#[test]
fn names_in_an_archive_from_windows_keep_their_accents() {
    let mut archive = zipped(
        &vec![("?tudiant Un_1_assignsubmission_file\\a.txt", ucs())],
        "",
    );
    for at in 0..archive.len() {
        if archive[at..].starts_with(b"?tudiant") {
            // É, in the code pages 437 and 850.
            archive[at] = 0x90;
        }
    }
    assert_eq!(
        marked(&vec![("class.zip", archive)], "ucs", "class.zip"),
        ["Étudiant Un #1: correct"]
    );
}

#[test]
fn an_archive_past_a_limit_costs_only_its_own_student() {
    let nested = |depth| {
        (1..depth).fold(zipped(&vec![("a.txt", ucs())], ""), |zip, _| {
            zipped(&vec![("a.zip", zip)], "")
        })
    };
    let files = vec![
        ("deep.zip", nested(4)),
        ("deeper.zip", nested(5)),
        ("cut.zip", nested(1)[..40].to_vec()),
        (
            "large.zip",
            zipped(&vec![("a.txt", vec![b' '; 33 << 20])], ""),
        ),
    ];
    let expected = [
        "cut: unreadable?",
        "deep: correct",
        "deeper: unreadable?",
        "large: unreadable?",
    ];
    assert_eq!(marked(&files, "ucs", "."), expected);
}

#[test]
fn gradescope_gives_one_result_and_hides_the_key_until_marks_are_published() {
    let files = vec![("submission/a.txt", bfs()), ("submission/b.txt", ucs())];
    let ran = run_in(
        saved(&files).path(),
        "check bfs,ucs cheikh submission --format gradescope",
        b"",
    );
    let test = json!({"score": 10, "max_score": 10, "visibility": "after_published"});
    assert_holds(&ran.json(), json!({"score": 20, "tests": [test, test]}));
}

#[test]
fn gradescope_shows_a_doubt_at_once_with_a_zero() {
    for files in [
        vec![("submission/a.jpg", photo())],
        vec![("submission/.keep", Vec::new())],
    ] {
        let results = run_in(
            saved(&files).path(),
            "check ucs cheikh submission --format gradescope --lang en",
            b"",
        )
        .json();
        assert_holds(
            &results,
            json!({"score": 0, "tests": [{"score": 0, "visibility": "visible"}]}),
        );
        let output = results["tests"][0]["output"].as_str().unwrap();
        assert!(
            output.contains("readable file")
                && output.contains("submission")
                && !output.contains("F 9"),
            "{output}"
        );
    }
}
