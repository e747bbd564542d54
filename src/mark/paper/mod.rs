//! From the files that one student handed in to a mark for each question, and the doubts on it.

mod doubts;
mod misreading;

use super::doubt::{Cause, Doubt};
use super::judge::{Mark, Task, Verdict};
use super::matching::{self, Candidate, Match, Matcher, Rank};
use super::page::{Page, Unreadable};
use super::read::facts::Sheet;
use super::read::lexicon::Lexicon;
use super::read::script::Kind;
use super::read::{Script, Section};

/// A table that scores so much is for its question; with less than the other, it may be for another.
pub(super) const NEARLY_RIGHT: f64 = 0.7;
const FAR_OFF: f64 = 0.5;

/// One of the files that a student handed in.
#[derive(Clone)]
pub struct File {
    /// As the teacher will look for it.
    pub path: String,
    /// Without its folders, whose names may be anything.
    pub name: String,
    pub page: Result<Page, Unreadable>,
}

#[derive(Default)]
pub struct Paper {
    /// One for each task, with the file that it comes from.
    pub marks: Vec<(String, Mark)>,
    /// The files in which nothing could be read.
    pub unread: Vec<(String, Unreadable)>,
    /// Whether a table that holds work went to no question.
    pub has_spare_table: bool,
    /// What may be the column that a table lacks.
    pub stray_column: Option<Doubt>,
}

/// All that was found in a student's files.
struct Found<'a> {
    files: &'a [File],
    scripts: &'a [Result<Script, Unreadable>],
    searches: Vec<Candidate<'a>>,
    /// The tables of hill climbing and of a heuristic's check.
    sheets: Vec<Candidate<'a>>,
    /// One for each task that is a search.
    matches: Vec<Match>,
}

/// What each file says, in the words of the tasks' problem.
pub(super) fn read(files: &[File], tasks: &[&Task]) -> Vec<Result<Script, Unreadable>> {
    let nameless = Lexicon::nameless();
    let lexicon = tasks
        .iter()
        .find_map(|task| task.lexicon())
        .unwrap_or(&nameless);
    let read = |file: &File| Script::read(file.page.as_ref().map_err(Clone::clone)?, lexicon);
    files.iter().map(read).collect()
}

impl Paper {
    /// `place` is where the student's files are, or should have been.
    pub fn mark(place: &str, files: &[File], tasks: &[&Task]) -> Self {
        Self::of_scripts(place, files, &read(files, tasks), tasks, &|_, _| false)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.marks.extend(other.marks);
        self.unread.extend(other.unread);
        self.has_spare_table |= other.has_spare_table;
        self.stray_column = self.stray_column.take().or(other.stray_column);
    }

    /// `is_foreign` tells, by its file, a table that answers none of these tasks.
    pub(super) fn of_scripts(
        place: &str,
        files: &[File],
        scripts: &[Result<Script, Unreadable>],
        tasks: &[&Task],
        is_foreign: &dyn Fn(usize, &Section) -> bool,
    ) -> Self {
        let found = Found::new(files, scripts, tasks, is_foreign);
        let mut matches = found.matches.iter();
        let mark = |task: &Task| {
            let own: Vec<_> = match task {
                Task::Search(_) => matches
                    .next()
                    .into_iter()
                    .flat_map(|own| &own.candidates)
                    .map(|&index| &found.searches[index])
                    .collect(),
                Task::Climb(_) => found
                    .sheets
                    .iter()
                    .filter(|table| table.section.sheet() == Some(Sheet::Climb))
                    .take(1)
                    .collect(),
                Task::Verification(_) => found
                    .sheets
                    .iter()
                    .filter(|table| table.section.sheet() != Some(Sheet::Climb))
                    .collect(),
            };
            let mark = found.mark(task, &own);
            let file = own.first().map(|table| files[table.file].path.as_str());
            (
                file.or(mark.doubts.first().map(|doubt| doubt.file.as_str()))
                    .unwrap_or(place)
                    .to_owned(),
                mark,
            )
        };
        let marks = tasks.iter().copied().map(mark).collect();
        Self {
            marks,
            has_spare_table: found.has_spare_table(tasks),
            stray_column: found.stray_column(),
            unread: found
                .unread()
                .map(|(file, cause)| (files[file].path.clone(), cause))
                .collect(),
        }
    }
}

impl<'a> Found<'a> {
    fn new(
        files: &'a [File],
        scripts: &'a [Result<Script, Unreadable>],
        tasks: &[&Task],
        is_foreign: &dyn Fn(usize, &Section) -> bool,
    ) -> Self {
        let mut candidates: Vec<Candidate> = Vec::new();
        for (file, script) in scripts.iter().enumerate() {
            for section in script
                .iter()
                .flat_map(|script| script.sections.iter().chain(&script.orders))
            {
                candidates.push(Candidate {
                    file,
                    section,
                    label: matching::label(section, &files[file].name),
                });
            }
        }
        candidates.retain(|table| !is_foreign(table.file, table.section));
        let (sheets, searches): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .partition(|table| table.section.sheet().is_some());
        let exercises: Vec<_> = tasks
            .iter()
            .filter(|task| task.algorithm().is_some())
            .collect();
        let algorithms: Vec<_> = tasks.iter().filter_map(|task| task.algorithm()).collect();
        let is_right = |index: usize, exercise: usize| {
            matches!(
                exercises[exercise].mark(&[searches[index].section]).verdict,
                Verdict::Correct | Verdict::Incomplete
            )
        };
        let matches = Matcher {
            algorithms: &algorithms,
            candidates: &searches,
            is_right: &is_right,
        }
        .assign();
        Self {
            files,
            scripts,
            searches,
            sheets,
            matches,
        }
    }

    fn has_spare_table(&self, tasks: &[&Task]) -> bool {
        let is_free = |index: &usize| {
            self.matches
                .iter()
                .all(|found| !found.candidates.contains(index))
        };
        let has_search = (0..self.searches.len())
            .filter(is_free)
            .any(|index| self.searches[index].rank() == Rank::Table);
        has_search
            || (!self.sheets.is_empty() && tasks.iter().all(|task| task.algorithm().is_some()))
    }

    /// The files that hold no answer, each with the reason.
    fn unread(&self) -> impl Iterator<Item = (usize, Unreadable)> {
        let cause = |(file, script): (usize, &Result<Script, Unreadable>)| match script {
            Err(cause) => Some((file, cause.clone())),
            Ok(script) if !script.sections.is_empty() || !script.orders.is_empty() => None,
            Ok(script)
                if script
                    .leftovers
                    .iter()
                    .any(|leftover| leftover.kind != Kind::Line) =>
            {
                Some((file, Unreadable::MaybeElsewhere))
            }
            Ok(_) => Some((file, Unreadable::NoTable)),
        };
        self.scripts.iter().enumerate().filter_map(cause)
    }

    fn doubt(&self, cause: Cause, table: &Candidate) -> Doubt {
        // These quote their line, which stands apart from the table.
        let is_apart = matches!(cause, Cause::PerhapsResult(_) | Cause::ResultUnclear(_));
        Doubt {
            cause,
            file: self.files[table.file].path.clone(),
            at: if is_apart {
                None
            } else {
                table.section.at.clone()
            },
        }
    }

    fn mark(&self, task: &Task, own: &[&Candidate]) -> Mark {
        let sections: Vec<&Section> = own.iter().map(|table| table.section).collect();
        let mut mark = if own.is_empty() {
            Mark::missing()
        } else {
            task.mark(&sections)
        };
        let mut doubts = Vec::new();
        if let Some(first) = own.first() {
            let causes = std::mem::take(&mut mark.doubts)
                .into_iter()
                .map(|doubt| doubt.cause);
            doubts.extend(
                causes
                    .chain(misreading::suspect(&mark, &sections))
                    .map(|cause| self.doubt(cause, first)),
            );
        }
        for table in own {
            doubts.extend(
                table
                    .section
                    .doubts
                    .iter()
                    .map(|cause| self.doubt(cause.clone(), table)),
            );
        }
        doubts.extend(self.rivals(task, own, &mark));
        doubts.extend(self.unread_work(own, &mark));
        doubts.retain(|doubt| mark.verdict.is_open_to(&doubt.cause));
        doubts.dedup_by(|a, b| a.cause == b.cause && a.file == b.file);
        doubts.truncate(10);
        // An answer is only missing if there is nowhere left that it could be.
        if mark.verdict == Verdict::Missing && !doubts.is_empty() {
            mark = Mark::unreadable(Unreadable::MaybeElsewhere);
        }
        Mark { doubts, ..mark }
    }
}
