//! From each student's files to their marks, and from those to a view of the class.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::matching::{self, Candidate};
use super::{Mark, Mistake, Task, Verdict};
use crate::read::facts::Sheet;
use crate::read::{Script, Section, Unreadable, prose, quoted, words};

/// One of the files that a student handed in.
pub struct File {
    /// As the teacher will look for it.
    pub path: String,
    /// Without its folders, whose names may be anything.
    pub name: String,
    pub script: Result<Script, Unreadable>,
}

pub struct Student {
    pub name: String,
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
        let scripts = || files.iter().enumerate().filter_map(|(index, file)| Some((index, file.script.as_ref().ok()?)));
        let orders: Vec<(usize, Section)> = match tasks.iter().find_map(Task::lexicon) {
            Some(lexicon) => scripts()
                .flat_map(|(file, script)| prose::orders(script, lexicon).into_iter().map(move |order| (file, order)))
                .collect(),
            None => Vec::new(),
        };
        let tables = scripts().flat_map(|(file, script)| script.sections.iter().map(move |section| (file, section)));
        let candidate = |(file, section): (usize, _)| Candidate {
            file,
            section,
            label: matching::label(section, &files[file].name),
        };
        let (sheets, candidates): (Vec<_>, Vec<_>) = tables
            .chain(orders.iter().map(|(file, order)| (*file, order)))
            .map(candidate)
            .partition(|table| table.section.sheet().is_some());

        let cause = |(index, file): (usize, &File)| match &file.script {
            Err(cause) => Some((file.path.clone(), cause.clone())),
            Ok(_) if candidates.iter().chain(&sheets).any(|candidate| candidate.file == index) => None,
            Ok(script) => Some((
                file.path.clone(),
                if script.has_unread_parts { Unreadable::MaybeElsewhere } else { Unreadable::NoTable },
            )),
        };
        let unread: Vec<_> = files.iter().enumerate().filter_map(cause).collect();
        // An answer is only missing if there is nowhere left that it could be.
        let partly_read = scripts()
            .find(|(_, script)| script.has_unread_parts)
            .map(|(file, _)| (files[file].path.clone(), Unreadable::MaybeElsewhere));
        let doubt = unread.first().cloned().or(partly_read);

        let algorithms: Vec<_> = tasks.iter().filter_map(Task::algorithm).collect();
        let mut matches = matching::assign(&algorithms, &candidates).into_iter();
        let marks = tasks.iter().map(|task| {
            let found = task.algorithm().and_then(|_| matches.next()).unwrap_or_default();
            let is_own =
                |table: &&Candidate| (table.section.sheet() == Some(Sheet::Climb)) == matches!(task, Task::Climb(_));
            let tables: Vec<_> = match task {
                Task::Search(_) => found.candidates.iter().map(|&index| &candidates[index]).collect(),
                _ => sheets.iter().filter(is_own).collect(),
            };
            let sections: Vec<_> = tables.iter().map(|table| table.section).collect();
            let path = tables.first().map_or(place, |table| &files[table.file].path);
            let mut mark = match task {
                // A table whose headings are not those of the task may still be the answer to it.
                _ if sections.is_empty() && algorithms.is_empty() && !candidates.is_empty() => {
                    Mark::unreadable(Unreadable::MaybeElsewhere)
                }
                _ if sections.is_empty() => Mark::missing(),
                Task::Search(exercise) => exercise.mark(&sections),
                Task::Climb(climb) => climb.mark(sections[0]).unwrap_or_else(Mark::unreadable),
                Task::Verification(verification) => verification.mark(&sections).unwrap_or_else(Mark::unreadable),
            };
            mark.notes.extend(found.note);
            match doubt
                .clone()
                .filter(|_| mark.verdict == Verdict::Missing && (sections.is_empty() || !unread.is_empty()))
            {
                Some((path, cause)) => (path, Mark::unreadable(cause)),
                None => (path.to_owned(), mark),
            }
        });
        Self { name, variant: None, marks: marks.collect(), unread }
    }

    pub fn unmarked(name: String, place: &str, cause: Unreadable, tasks: usize) -> Self {
        Self {
            name,
            variant: None,
            marks: vec![(place.to_owned(), Mark::unreadable(cause.clone())); tasks],
            unread: vec![(place.to_owned(), cause)],
        }
    }

    /// Notes the variant. A file that is named by its code alone gives way to the name on the sheet.
    pub fn sitting(self, code: &str, files: &[File]) -> Self {
        let signature = |line: &String| {
            let (label, name) = line.split_once(':')?;
            let name = quoted(name.trim_matches(|sign: char| !sign.is_alphanumeric()));
            (matches!(&words(label)[..], [word] if word == "nom" || word == "name") && !name.is_empty()).then_some(name)
        };
        let lines = files.iter().flat_map(|file| &file.script).flat_map(|script| &script.lines);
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
    let scripts = || files.iter().filter_map(|file| file.script.as_ref().ok());
    let texts = files.iter().map(|file| &file.path).chain(scripts().flat_map(|script| &script.lines));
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
