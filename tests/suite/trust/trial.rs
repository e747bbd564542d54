//! Marks the answers of a property, and reports those that break it.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use rayon::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

use super::drafts::{self, Draft, Source};
use crate::styles::container::Block;
use crate::styles::dice::Dice;
use crate::styles::setting;
use crate::support::{folder, run_in};

/// An answer, before and after a change.
pub struct Case {
    pub draft: Draft,
    pub kind: String,
    pub change: String,
    /// None if the property does not compare two marks.
    pub before: Option<Vec<Block>>,
    pub after: Vec<Block>,
}

impl Case {
    pub fn untouched(draft: &Draft) -> Self {
        Self {
            draft: draft.clone(),
            kind: "untouched".to_owned(),
            change: "nothing".to_owned(),
            before: None,
            after: draft.blocks.clone(),
        }
    }

    /// Before and after. None if the file's format cannot hold the text.
    fn files(&self) -> Option<[Vec<u8>; 2]> {
        let after = self.draft.format.bytes(&self.after)?;
        let before = match &self.before {
            Some(blocks) => self.draft.format.bytes(blocks)?,
            None => after.clone(),
        };
        Some([before, after])
    }
}

/// The mean score of a file's answers, if all of them are sure.
pub type SureMark = Option<f64>;

fn sure_mark(answers: &[Value]) -> SureMark {
    let score = |answer: &Value| answer["score"].as_f64().filter(|_| answer["sure"] == true);
    Some(answers.iter().map(score).sum::<SureMark>()? / answers.len() as f64)
}

pub struct Trial {
    name: &'static str,
    /// Holds the problems and the exams.
    pub room: TempDir,
    pub dice: Dice,
}

impl Trial {
    pub fn new(name: &'static str) -> Self {
        let dice = Dice::new(setting("STYLES_SEED", 221));
        Self {
            name,
            room: folder(&[]),
            dice,
        }
    }

    pub fn cases(
        &mut self,
        source: Source,
        count: u64,
        change: fn(&Draft, &mut Dice) -> Vec<Case>,
    ) -> Vec<Case> {
        let count = setting("STYLES_COUNT", count);
        let drafts = drafts::draw(self.room.path(), source, count, &mut self.dice);
        // All are changed before any is left out, so that `STYLES_ONLY` finds the same cases again.
        let cases = drafts
            .iter()
            .flat_map(|draft| change(draft, &mut self.dice));
        cases.filter(|case| case.draft.is_wanted()).collect()
    }

    /// Fails if the marks before and after any change are `wrong`.
    pub fn forbid(&self, cases: &[Case], wrong: fn(SureMark, SureMark) -> bool) {
        let cases = Vec::from_iter(cases.iter().filter_map(|case| Some((case, case.files()?))));
        assert!(!cases.is_empty(), "no answer was tried");
        let mut classes = BTreeMap::<&str, BTreeMap<&[u8], &str>>::new();
        for (case, files) in &cases {
            let class = classes.entry(&case.draft.exercise).or_default();
            class.extend(
                files
                    .iter()
                    .map(|file| (&file[..], case.draft.format.extension())),
            );
        }
        let marks: BTreeMap<_, _> = classes
            .par_iter()
            .map(|(exercise, class)| (*exercise, self.mark(exercise, class)))
            .collect();
        let mut tally = BTreeMap::<String, [usize; 2]>::new();
        let mut failures = 0;
        for (number, (case, files)) in cases.iter().enumerate() {
            let draft = &case.draft;
            let answers = files
                .each_ref()
                .map(|file| &marks[&*draft.exercise][&file[..]][..]);
            let fails = wrong(sure_mark(answers[0]), sure_mark(answers[1]));
            for axis in [
                format!("change: {}", case.kind),
                format!("file: {}", draft.format.extension()),
                format!("layout: {}", draft.layout),
            ] {
                let [failed, tried] = tally.entry(axis).or_default();
                *failed += usize::from(fails);
                *tried += 1;
            }
            failures += usize::from(fails);
            if fails && let Some(kept) = env::var_os("STYLES_KEEP") {
                self.keep(
                    &Path::new(&kept).join(self.name),
                    number,
                    case,
                    files,
                    answers,
                );
            }
        }
        tally.retain(|_, [failed, _]| *failed > 0);
        let line = |(axis, [failed, tried]): (&String, &[usize; 2])| {
            format!("{failed:5} of {tried:5}  {axis}\n")
        };
        let summary = format!("{}: {failures} of {} fail", self.name, cases.len());
        println!("{}{summary}", String::from_iter(tally.iter().map(line)));
        assert!(failures == 0, "{summary}");
    }

    /// The answers that the product finds in each file.
    fn mark<'a>(
        &self,
        exercise: &str,
        class: &BTreeMap<&'a [u8], &str>,
    ) -> BTreeMap<&'a [u8], Vec<Value>> {
        let student = |number: usize| format!("student-{number:05}");
        let answers = folder(&[]);
        for (number, (bytes, extension)) in class.iter().enumerate() {
            fs::write(
                answers
                    .path()
                    .join(student(number))
                    .with_extension(extension),
                bytes,
            )
            .unwrap();
        }
        let path = shlex::try_quote(answers.path().to_str().unwrap()).unwrap();
        let line = format!("check {exercise} {path} --format json");
        let report = run_in(self.room.path(), &line, b"").json();
        let of_file = |(number, bytes): (usize, &&'a [u8])| {
            let student = student(number);
            let is_own = |answer: &&Value| {
                answer["student"] == student
                    || answer["file"]
                        .as_str()
                        .is_some_and(|file| file.contains(&student))
            };
            let own = Vec::from_iter(
                report["answers"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(is_own)
                    .cloned(),
            );
            assert!(!own.is_empty(), "search {line} leaves out {student}");
            (*bytes, own)
        };
        class.keys().enumerate().map(of_file).collect()
    }

    /// The note's command can be run from the folder.
    fn keep(
        &self,
        kept: &Path,
        number: usize,
        case: &Case,
        files: &[Vec<u8>; 2],
        answers: [&[Value]; 2],
    ) {
        if !kept.exists() {
            for entry in walkdir::WalkDir::new(self.room.path())
                .into_iter()
                .flatten()
            {
                let copy = kept.join(entry.path().strip_prefix(self.room.path()).unwrap());
                if entry.file_type().is_dir() {
                    fs::create_dir_all(copy).unwrap();
                } else {
                    fs::copy(entry.path(), copy).unwrap();
                }
            }
        }
        let draft = &case.draft;
        let mut note = format!("{}: {}\n", case.kind, case.change);
        let mut reports = String::new();
        for (side, name) in ["before", "after"]
            .iter()
            .enumerate()
            .skip(usize::from(case.before.is_none()))
        {
            let file = format!("{number:05}-{name}.{}", draft.format.extension());
            let mark = sure_mark(answers[side]);
            note += &format!(
                "search check {} {file}  # sure mark: {mark:?}\n",
                draft.exercise
            );
            reports += &format!("\n{name}: {:#}\n", Value::from(answers[side]));
            fs::write(kept.join(file), &files[side]).unwrap();
        }
        let note = format!("{note}\n{}\n{reports}", draft.style.join("\n"));
        fs::write(kept.join(format!("{number:05}.note")), note).unwrap();
    }
}
