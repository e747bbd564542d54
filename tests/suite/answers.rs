//! The made-up answers in `tests/answers/`, each beside a snapshot of how it was read.
//!
//! A folder is named `ALGORITHM-PROBLEM-COLUMNS`. A file's name starts with its model-labelled
//! outcome: surely `right`, surely `wrong`, or `doubted`.

use std::path::Path;

use crate::support::{ROOT, run_in};

fn check(folder: &Path, file: &str) {
    let name = folder.file_name().unwrap().to_str().unwrap();
    let words: Vec<_> = name.split('-').collect();
    let mut line = format!("check {} {} {file} --lang en", words[0], words[1]);
    if words.len() > 2 {
        line += &format!(" --columns {}", words[2..].join(","));
    }
    let ran = run_in(folder, &line, b"");
    let outcome = ["right", "wrong", "doubted"][ran.exit as usize];
    assert!(
        file.starts_with(outcome),
        "search {line}\n{}{}",
        ran.out,
        ran.err
    );
    // The key is the same for all, and says nothing of the reading.
    let reading = ran.out.split("The right answer").next().unwrap();
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(file.split('.').next().unwrap(), reading);
    });
}

#[test]
fn each_answer_has_its_outcome_and_is_read_as_its_snapshot_shows() {
    let entries = walkdir::WalkDir::new(Path::new(ROOT).join("tests/answers")).min_depth(2);
    let files = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let answers: Vec<_> = files
        .filter(|path| !path.to_str().unwrap().contains(".snap"))
        .collect();
    assert!(!answers.is_empty());
    for path in answers {
        check(
            path.parent().unwrap(),
            path.file_name().unwrap().to_str().unwrap(),
        );
    }
}
