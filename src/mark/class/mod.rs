//! From each student's files to their marks, and from those to a view of the class.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::judge::{Mark, Mistake, Task, Verdict};
use super::page::Page;
use super::paper::{File, Paper};
use crate::mark::read::{Unreadable, quoted, words};

pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// In an exam, its code.
    pub variant: Option<String>,
    /// One for each exercise, with the file that it comes from.
    pub marks: Vec<(String, Mark)>,
    /// The files that could not be read.
    pub unread: Vec<(String, Unreadable)>,
}

impl Student {
    /// `place` is where the student's files are, or should have been.
    pub fn mark(name: String, place: &str, files: &[File], tasks: &[Task]) -> Self {
        let Paper { marks, unread } = Paper::mark(place, files, tasks);
        Self { name, id: None, variant: None, marks, unread }
    }

    pub fn unmarked(name: String, place: &str, cause: Unreadable, tasks: usize) -> Self {
        Self {
            name,
            id: None,
            variant: None,
            marks: vec![(place.to_owned(), Mark::unreadable(cause.clone())); tasks],
            unread: vec![(place.to_owned(), cause)],
        }
    }

    /// Notes the variant. A file that is named by its code alone gives way to the name on the sheet.
    pub fn sitting(self, code: &str, files: &[File]) -> Self {
        let signature = |line: &str| {
            let (label, name) = line.split_once(':')?;
            let name = quoted(name.trim_matches(|sign: char| !sign.is_alphanumeric()));
            (matches!(&words(label)[..], [word] if word == "nom" || word == "name") && !name.is_empty()).then_some(name)
        };
        let lines = files.iter().flat_map(|file| &file.page).flat_map(Page::texts);
        let signed = lines.take(20).find_map(signature).filter(|_| self.name.eq_ignore_ascii_case(code));
        Self { name: signed.unwrap_or(self.name), variant: Some(code.to_owned()), ..self }
    }

    /// The mean of the scores, unless an answer could not be read.
    pub fn score(&self) -> Option<f64> {
        let sum: Option<f64> = self.marks.iter().map(|(_, mark)| mark.score).sum();
        sum.filter(|_| !self.marks.is_empty()).map(|sum| sum / self.marks.len() as f64)
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes: Vec<_> =
            self.marks.iter().flat_map(|(_, mark)| &mark.explanations).map(|explanation| explanation.mistake).collect();
        mistakes.sort_unstable();
        mistakes.dedup();
        mistakes
    }
}

/// The index of the one code that a student's files bear, in their names or in their text.
pub fn variant(files: &[File], codes: &[String]) -> Result<usize, Unreadable> {
    let scripts = || files.iter().filter_map(|file| file.page.as_ref().ok());
    let texts = files.iter().map(|file| file.path.as_str()).chain(scripts().flat_map(Page::texts));
    let words: FxHashSet<_> =
        texts.flat_map(|text| text.split(|sign: char| !sign.is_alphanumeric())).map(str::to_uppercase).collect();
    let borne: Vec<_> = (0..codes.len()).filter(|&index| words.contains(&codes[index].to_uppercase())).collect();
    match borne[..] {
        [only] => Ok(only),
        // Whichever the variant, it is that nothing could be read that the teacher must know.
        _ if scripts().next().is_none() => Ok(0),
        _ => Err(Unreadable::Unpaired(borne.into_iter().take(10).map(|index| codes[index].clone()).collect())),
    }
}

/// Each mistake with the number of students whose answers show it, the commonest first.
pub fn frequencies(students: &[Student]) -> Vec<(Mistake, usize)> {
    let mut counts = BTreeMap::new();
    students.iter().flat_map(Student::mistakes).for_each(|mistake| *counts.entry(mistake).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// The groups of students who gave the same wrong answer, each with the index of its exercise.
pub fn identical(students: &[Student]) -> Vec<(usize, Vec<&Student>)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for student in students {
        for (exercise, (_, mark)) in
            student.marks.iter().enumerate().filter(|(_, (_, mark))| mark.verdict == Verdict::Wrong)
        {
            let spots: Vec<_> = mark.findings.iter().map(|finding| (finding.turn, finding.place)).collect();
            groups.entry((exercise, spots, mark.fingerprint)).or_default().push(student);
        }
    }
    groups.into_iter().filter(|(_, group)| group.len() > 1).map(|((exercise, ..), group)| (exercise, group)).collect()
}
