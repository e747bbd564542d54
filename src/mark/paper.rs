//! From the files that one student handed in to a mark for each question.

use super::judge::{Mark, Task, Verdict};
use super::matching::{self, Candidate};
use super::page::{Page, Unreadable};
use super::read::facts::Sheet;
use super::read::{Script, Section, prose};

/// One of the files that a student handed in.
pub struct File {
    /// As the teacher will look for it.
    pub path: String,
    /// Without its folders, whose names may be anything.
    pub name: String,
    pub page: Result<Page, Unreadable>,
}

pub struct Paper {
    /// One for each task, with the file that it comes from.
    pub marks: Vec<(String, Mark)>,
    /// The files in which nothing could be read.
    pub unread: Vec<(String, Unreadable)>,
}

impl Paper {
    /// `place` is where the student's files are, or should have been.
    pub fn mark(place: &str, files: &[File], tasks: &[Task]) -> Self {
        let read: Vec<_> = files.iter().map(|file| file.page.clone().and_then(|page| Script::new(&page))).collect();
        let scripts = || read.iter().enumerate().filter_map(|(index, script)| Some((index, script.as_ref().ok()?)));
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

        let cause = |(index, file): (usize, &File)| match &read[index] {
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
        let mut marks: Vec<_> = marks.collect();
        for (path, mark) in &mut marks {
            for doubt in &mut mark.doubts {
                doubt.file.clone_from(path);
            }
        }
        Self { marks, unread }
    }
}
