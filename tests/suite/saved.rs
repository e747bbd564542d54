//! An exam that the page has saved as one file, and the decisions in it.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use search::app::page::{Binder, Desk, Settlement};
use search::app::{self, Files, Lang, Request};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::run;

type File = (String, Vec<u8>);

const EXAM: &str =
    "kind = 'exam'\n[[questions]]\nalgorithm = 'ucs'\nproblem = 'cheikh'\npoints = 20\n";

fn file(path: &str, bytes: impl AsRef<[u8]>) -> File {
    (path.to_owned(), bytes.as_ref().to_vec())
}

fn zipped(files: &[File]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive
            .start_file(path, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn exam(papers: &[File]) -> Vec<File> {
    let own = [file("search-exam.txt", "1"), file("source/exam.toml", EXAM)];
    [&own, papers].concat()
}

/// Adds the teacher's mark for the student of this rank.
fn decide(files: &mut Vec<File>, student: usize, mark: &str) {
    let desk = Desk::open(&Files::default(), &Binder::new(files.clone()), Lang::En).unwrap();
    let way = Settlement::Number { typed: mark.into() };
    files.push(desk.settle((student, Some(0)), way, "").unwrap().1);
}

fn marks_with(host: Files, arguments: &[&str]) -> app::Result<Vec<Option<f64>>> {
    let request = Request::new("check", arguments)?.with("format", "json")?;
    let json: Value = serde_json::from_str(&app::run(&host, &request)?.output.text()).unwrap();
    let students = json["students"].as_array().unwrap().iter();
    Ok(students.map(|student| student["mark"].as_f64()).collect())
}

fn marks(files: &[File]) -> app::Result<Vec<Option<f64>>> {
    marks_with(Files::default().with("a.zip", zipped(files)), &["a.zip"])
}

#[test]
fn a_delivery_that_comes_again_changes_nothing() {
    let papers = [
        file("Student A.txt", "Photo"),
        file("Student B.txt", "Paper"),
    ];
    let in_moodle = [
        file("Student A_1_assignsubmission_file/a.txt", "Photo"),
        file("Student B_2_assignsubmission_file/a.txt", "Photo"),
    ];
    for delivery in [
        papers.to_vec(),
        vec![file("class.zip", zipped(&in_moodle))],
        vec![
            file("Student A.zip", zipped(&[file("a.txt", "Photo")])),
            papers[1].clone(),
        ],
    ] {
        let mut files = exam(&[]);
        for number in 1..=3 {
            let numbered = |(name, bytes): &File| file(&format!("papers/{number}/{name}"), bytes);
            files.extend(delivery.iter().map(numbered));
            if number == 1 {
                decide(&mut files, 0, "0,5");
            }
            assert_eq!(
                marks(&files).unwrap(),
                [Some(0.5), None],
                "{}",
                delivery[0].0
            );
        }
    }
}

#[test]
fn the_same_bytes_from_another_student_neither_replace_a_paper_nor_take_its_mark() {
    let own = |path| file(path, zipped(&[file("answer.txt", "Photo")]));
    let mut files = exam(&[own("papers/1/Student A.zip")]);
    decide(&mut files, 0, "12");
    files.push(own("papers/2/Student B.zip"));
    assert_eq!(marks(&files).unwrap(), [Some(12.0), None]);
    files.retain(|(path, _)| !path.starts_with("papers/1"));
    assert_eq!(marks(&files).unwrap(), [None]);
}

#[test]
fn a_mark_keeps_its_share_of_the_points_and_is_none_for_another_search() {
    let mut files = exam(&[file("papers/1/Student A.txt", "Photo")]);
    decide(&mut files, 0, "15");
    files[1].1 = EXAM.replace("20", "8\ntext = 'Reworded.'").into();
    assert_eq!(marks(&files).unwrap(), [Some(6.0)]);
    files[1].1 = format!("{EXAM}from = 'M'").into();
    assert_eq!(marks(&files).unwrap(), [None]);
}

fn by_hand(texts: &[&str]) -> Vec<u8> {
    let question = |text| format!("[[questions]]\nby-hand = true\npoints = 10\ntext = '{text}'\n");
    format!(
        "kind = 'exam'\n{}",
        String::from_iter(texts.iter().map(question))
    )
    .into()
}

fn type_in(files: &mut Vec<File>, marks: &str) {
    let binder = Binder::new(files.clone());
    let desk = Desk::open(&Files::default(), &binder, Lang::En).unwrap();
    let typed = desk
        .typed_marks(&binder, "m.csv", marks.as_bytes())
        .unwrap();
    files.retain(|(path, _)| !typed.replaced.contains(path));
    files.extend(typed.records);
}

#[test]
fn a_mark_follows_its_question_and_goes_to_no_other() {
    let mut files = exam(&[file("papers/1/Student A.txt", "Photo")]);
    files[1].1 = by_hand(&["Why?", "How?"]);
    type_in(&mut files, "student;1;2\nStudent A;3;8\n");
    for (texts, mark) in [
        (&["How?"][..], Some(8.0)),
        (&["How?", "Why?"], Some(11.0)),
        (&["When?"], None),
    ] {
        files[1].1 = by_hand(texts);
        assert_eq!(marks(&files).unwrap(), [mark], "{texts:?}");
    }
}

#[test]
fn new_marks_for_the_questions_replace_one_for_the_whole_paper() {
    let mut files = exam(&[file("papers/1/Student A.txt", "Photo")]);
    files[1].1 = by_hand(&["Why?", "How?"]);
    type_in(&mut files, "student;question;mark\nStudent A;;11\n");
    assert_eq!(marks(&files).unwrap(), [Some(11.0)]);
    type_in(&mut files, "student;1;2\nStudent A;9;9\n");
    assert_eq!(marks(&files).unwrap(), [Some(18.0)]);
}

#[test]
fn answers_that_follow_it_join_the_class() {
    let mut files = exam(&[file("papers/1/Student A.txt", "Photo")]);
    decide(&mut files, 0, "15");
    let host = Files::default()
        .with("a.zip", zipped(&files))
        .with("Student B.txt", run("ucs cheikh").ok());
    let marks = marks_with(host, &["a.zip", "Student B.txt"]).unwrap();
    assert_eq!(marks, [Some(15.0), Some(20.0)]);
}

#[test]
fn what_cannot_be_trusted_is_refused() {
    let mut files = exam(&[file("papers/1/Student A.txt", "Photo")]);
    decide(&mut files, 0, "10");
    let decision = String::from_utf8(files[3].1.clone()).unwrap();
    for (index, text, refusal) in [
        (0, "2".to_owned(), "a newer version"),
        (3, "{".to_owned(), "is damaged"),
        (3, decision.replace("0.5", "1.5"), "is damaged"),
    ] {
        let mut files = files.clone();
        files[index].1 = text.into();
        assert!(marks(&files).unwrap_err().to_string().contains(refusal));
    }
    let error = marks(&[file("notes.txt", "")]).unwrap_err();
    assert!(error.to_string().contains("there is no exam"));
}

#[test]
fn a_misconception_gets_the_mark_of_the_table_that_follows_it() {
    let faults = [
        ("no-update", "--duplicates reached"),
        ("no-duplicate-check", "--duplicates none"),
        ("early-goal-test", "--goal-test generation"),
    ];
    let cases = ["ucs", "astar"].map(|algorithm| faults.map(|fault| (algorithm, fault)));
    for (algorithm, (word, rule)) in cases.into_iter().flatten() {
        let table = run(&format!("{algorithm} cheikh {rule}")).ok();
        let mut files = exam(&[file("papers/1/Student A.txt", table)]);
        files[1].1 = EXAM.replace("ucs", algorithm).into();
        let way = Settlement::Key {
            wrong_rows: Vec::new(),
            is_result_wrong: false,
            misconception: Some(word.to_owned()),
        };
        let typed = marks(&files).unwrap();
        let desk = Desk::open(&Files::default(), &Binder::new(files.clone()), Lang::En).unwrap();
        files.push(desk.settle((0, Some(0)), way, "").unwrap().1);
        assert_eq!(marks(&files).unwrap(), typed, "{algorithm} {word}");
    }
}

/// A host such as the page.
struct WithNoCommandLine(Files);

impl app::Host for WithNoCommandLine {
    fn file(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        self.0.file(path)
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        self.0.list(path)
    }

    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> app::Result<Vec<app::FileNode>> {
        self.0.answers(paths, aside)
    }

    fn seed(&self) -> io::Result<u128> {
        self.0.seed()
    }

    fn has_command_line(&self) -> bool {
        false
    }
}

#[test]
fn a_marks_file_is_suggested_only_on_a_command_line() {
    let papers =
        ["Student A", "Student B"].map(|name| file(&format!("papers/1/{name}.txt"), "Photo"));
    let files = Files::default()
        .with("class.zip", zipped(&papers))
        .with("saved.zip", zipped(&exam(&papers)));
    for arguments in [&["ucs", "cheikh", "class.zip"][..], &["saved.zip"]] {
        let request = Request::new("check", arguments).unwrap();
        let suggests = |host: &dyn app::Host| {
            app::run(host, &request)
                .unwrap()
                .output
                .text()
                .contains("--marks")
        };
        assert!(suggests(&files) && !suggests(&WithNoCommandLine(files.clone())));
    }
}

#[test]
fn an_error_on_the_page_calls_a_file_as_the_teacher_does() {
    for (path, name) in [
        ("worksheet/grades 1.csv", "grades 1.csv: "),
        ("class-list/L3.csv", "L3.csv: "),
    ] {
        let binder = Binder::new(exam(&[file(path, "\0"), file("papers/1/A.txt", "Photo")]));
        let options = [("feedback".to_owned(), "feedback.zip".to_owned())];
        let error = app::page::check(&Files::default(), &binder, &options)
            .err()
            .unwrap();
        let cause = app::page::cause(&error, Lang::En);
        assert!(cause.starts_with(name), "{cause}");
    }
}
