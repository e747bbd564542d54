//! From the files that one student handed in to a mark for each question, and the doubts on it.

mod rivals;

use crate::answer::doubt::{Cause, Doubt};
use crate::answer::facts::FactTable;
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::quoted;
use crate::answer::title;
use crate::answer::{Script, Section};
use crate::base::name::excerpt;
use crate::files::{Body, Unreadable};
use crate::judge::audit::extent::AuditedAnswer;
use crate::judge::audit::{self, Prints};
use crate::judge::matching::{self, Candidate, Match, Matcher, Rank};
use crate::judge::{Mark, Note, Task, Verdict};
use std::sync::LazyLock;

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
    pub page: Result<Body, Unreadable>,
}

#[derive(Default)]
pub struct Paper {
    /// One for each task, with the file that it comes from.
    pub marks: Vec<(String, Mark)>,
    /// The files in which nothing could be read.
    pub unread: Vec<(String, Unreadable)>,
    /// Whether a table that holds work went to no question.
    pub has_spare_table: bool,
}

/// A question, as it was put to one student.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub task: &'a Task,
    pub prints: &'a dyn Prints,
    /// Questions on one problem, with the same options, have the same number here.
    pub setting: usize,
}

/// All that was found in a student's files.
struct Found<'a> {
    files: &'a [File],
    scripts: &'a [Result<Script, Unreadable>],
    lexicon: &'a Lexicon,
    /// The tables that answer questions on another problem.
    foreign: Vec<Candidate<'a>>,
    searches: Vec<Candidate<'a>>,
    /// The tables of hill climbing and of a heuristic's check.
    sheets: Vec<Candidate<'a>>,
    /// One for each task that is a search.
    matches: Vec<Match>,
}

/// What each file says, in the words of the tasks' problem.
pub(super) fn read(files: &[File], asked: &[Asked]) -> Vec<Result<Script, Unreadable>> {
    let lexicon = lexicon(asked);
    let read = |file: &File| Script::read(file.page.as_ref().map_err(Clone::clone)?, lexicon);
    files.iter().map(read).collect()
}

fn lexicon<'a>(asked: &[Asked<'a>]) -> &'a Lexicon {
    static NAMELESS: LazyLock<Lexicon> = LazyLock::new(Lexicon::nameless);
    asked
        .iter()
        .find_map(|asked| asked.task.lexicon())
        .unwrap_or(&NAMELESS)
}

impl Paper {
    /// `place` is where the student's files are, or should have been.
    pub fn mark(place: &str, files: &[File], asked: &[Asked]) -> Self {
        Self::of_scripts(place, files, &read(files, asked), asked, &|_, _| false)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.marks.extend(other.marks);
        self.unread.extend(other.unread);
        self.has_spare_table |= other.has_spare_table;
    }

    /// `is_foreign` tells, by its file, a table that answers none of these tasks.
    pub(super) fn of_scripts(
        place: &str,
        files: &[File],
        scripts: &[Result<Script, Unreadable>],
        asked: &[Asked],
        is_foreign: &dyn Fn(usize, &Section) -> bool,
    ) -> Self {
        let found = Found::new(files, scripts, asked, is_foreign);
        let mut matches = found.matches.iter();
        let mark = |asked: &Asked| {
            let own: Vec<_> = match asked.task {
                Task::Search(_) => matches
                    .next()
                    .into_iter()
                    .flat_map(|own| &own.candidates)
                    .map(|&index| &found.searches[index])
                    .collect(),
                Task::Climb(_) => found
                    .sheets
                    .iter()
                    .filter(|table| table.section.sheet() == Some(FactTable::Climb))
                    .take(1)
                    .collect(),
                Task::Verification(_) => found
                    .sheets
                    .iter()
                    .filter(|table| table.section.sheet() != Some(FactTable::Climb))
                    .collect(),
            };
            let mark = found.mark(asked, &own);
            let file = own.first().map(|table| files[table.file].path.as_str());
            (
                file.or(mark.doubts.first().map(|doubt| doubt.file.as_str()))
                    .unwrap_or(place)
                    .to_owned(),
                mark,
            )
        };
        let marks = asked.iter().map(mark).collect();
        Self {
            marks,
            has_spare_table: found.has_spare_table(asked),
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
        asked: &[Asked<'a>],
        is_foreign: &dyn Fn(usize, &Section) -> bool,
    ) -> Self {
        let mut candidates: Vec<Candidate> = Vec::new();
        for (file, script) in scripts.iter().enumerate() {
            let mut above = None;
            for section in script.iter().flat_map(Script::candidates) {
                let label = matching::label(section, &files[file].name);
                let is_under_title = section.layout.is_none()
                    || section.above.iter().any(|line| title::is_title(line));
                let inherited = above.filter(|_| !is_under_title);
                above = label.or(inherited);
                candidates.push(Candidate {
                    file,
                    section,
                    label,
                    inherited,
                });
            }
        }
        let foreign = candidates
            .extract_if(.., |table| is_foreign(table.file, table.section))
            .collect();
        let tasks: Vec<_> = asked.iter().map(|asked| asked.task).collect();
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
            lexicon: lexicon(asked),
            foreign,
            searches,
            sheets,
            matches,
        }
    }

    fn has_spare_table(&self, asked: &[Asked]) -> bool {
        let has_search = (0..self.searches.len())
            .any(|index| !self.is_taken(index) && self.searches[index].rank() == Rank::Table);
        has_search
            || (!self.sheets.is_empty()
                && asked.iter().all(|asked| asked.task.algorithm().is_some()))
    }

    /// The files that hold no answer, each with the reason.
    fn unread(&self) -> impl Iterator<Item = (usize, Unreadable)> {
        let cause = |(file, script): (usize, &Result<Script, Unreadable>)| match script {
            Err(cause) => Some((file, cause.clone())),
            Ok(script) if script.candidates().next().is_some() => None,
            Ok(script)
                if script
                    .passages
                    .iter()
                    .any(|passage| matches!(passage.matter, Matter::Picture | Matter::Drawing)) =>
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

    fn mark(&self, asked: &Asked, own: &[&Candidate<'a>]) -> Mark {
        let task = asked.task;
        let mut mark = task.mark(&Vec::from_iter(own.iter().map(|table| table.section)));
        for doubt in std::mem::take(&mut mark.doubts) {
            match (own.first(), doubt.cause) {
                (Some(first), cause @ Cause::PerhapsResult(_)) => {
                    mark.doubt_loss(self.doubt(cause, first))
                }
                (Some(first), cause) => mark.doubt(self.doubt(cause, first)),
                (None, _) => {}
            }
        }
        // A rival is a second answer, or a copy of the first. Either way, the audit has no more to say of it.
        let rivals: Vec<_> = self.rivals(task, own, &mark).collect();
        for rival in &rivals {
            let other = task.mark(&[rival.section]);
            if (other.score, other.fingerprint) != (mark.score, mark.fingerprint) {
                let cause = if own.is_empty() {
                    Cause::WhichQuestion
                } else {
                    Cause::SeveralAnswers
                };
                mark.doubt(self.doubt(cause, rival));
            }
        }
        self.mismatches(task, own, &mark)
            .into_iter()
            .for_each(|doubt| mark.doubt_loss(doubt));
        for (file, cause) in self
            .unread()
            .filter(|(_, cause)| mark.lacks_work() || *cause != Unreadable::NoTable)
            .collect::<Vec<_>>()
        {
            let file = self.files[file].path.clone();
            mark.doubt_loss(Doubt {
                cause: Cause::PerhapsUnread(cause),
                file,
                at: None,
            });
        }
        for file in (0..self.files.len())
            .filter(|&file| !self.unread().any(|(unread, _)| unread == file) || !mark.lacks_work())
            .collect::<Vec<_>>()
        {
            for doubt in self.audit(file, asked, own, &rivals, &mark) {
                mark.doubt(Doubt {
                    file: self.files[file].path.clone(),
                    ..doubt
                });
            }
        }
        if let Some(Ok(script)) = own.first().map(|table| &self.scripts[table.file]) {
            let unseen = |passage: &Passage| {
                if let Matter::Unseen(text) = &passage.matter {
                    Some(Note::Unseen(excerpt(&quoted(text))))
                } else {
                    None
                }
            };
            mark.notes.extend(script.passages.iter().find_map(unseen));
            mark.notes
                .extend(script.guesses.iter().map(|(short, state)| {
                    Note::ReadAs(short.clone(), self.lexicon.world.name(*state))
                }));
        }
        let mut doubts = std::mem::take(&mut mark.doubts);
        doubts.truncate(10);
        // An answer is only missing if there is nowhere left that it could be.
        if mark.verdict == Verdict::Missing && !doubts.is_empty() {
            mark = Mark::unreadable(Unreadable::MaybeElsewhere);
        }
        Mark {
            doubts,
            evidence: Default::default(),
            ..mark
        }
    }

    fn audit(
        &self,
        file: usize,
        asked: &Asked,
        own: &[&Candidate<'a>],
        rivals: &[&Candidate<'a>],
        mark: &Mark,
    ) -> Vec<Doubt> {
        let Ok(script) = &self.scripts[file] else {
            return Vec::new();
        };
        let algorithm = asked.task.algorithm();
        let is_own = |table: &Candidate| own.iter().any(|other| std::ptr::eq(*other, table));
        let is_for_another = |(index, table): &(usize, &Candidate)| {
            self.is_taken(*index)
                || (table.rank() == Rank::Table
                    && table.topic().is_some_and(|named| Some(named) != algorithm))
        };
        let searches = self
            .searches
            .iter()
            .enumerate()
            .filter(is_for_another)
            .map(|(_, table)| table);
        let is_climb = |table: &Candidate| table.section.sheet() == Some(FactTable::Climb);
        let sheets = self
            .sheets
            .iter()
            .filter(|table| !matches!(asked.task, Task::Climb(_)) || !is_climb(table));
        let others = searches
            .chain(sheets)
            .chain(&self.foreign)
            .chain(rivals.iter().copied())
            .filter(|table| !is_own(table));
        let sections = |tables: &mut dyn Iterator<Item = &Candidate<'a>>| {
            Vec::from_iter(
                tables
                    .filter(|table| table.file == file)
                    .map(|table| table.section),
            )
        };
        let (own, others) = (
            sections(&mut own.iter().copied()),
            sections(&mut { others }),
        );
        let answer = AuditedAnswer {
            passages: &script.passages,
            own: &own,
            others: &others,
            algorithm,
            is_result_only: matches!(asked.task, Task::Search(exercise) if exercise.marking.terms.is_result_only()),
            lexicon: self.lexicon,
            prints: asked.prints,
        };
        audit::audit(&answer, mark)
    }
}
