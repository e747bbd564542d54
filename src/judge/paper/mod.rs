//! From the files that one student handed in to a mark for each question, and the doubts on it.

mod rivals;

use std::sync::LazyLock;

use crate::answer::doubt::{Cause, Doubt};
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::{Script, Section, quoted};
use crate::base::name::excerpt;
use crate::files::{Body, Unreadable};
use crate::judge::audit::extent::AuditedAnswer;
use crate::judge::audit::{self, Prints};
use crate::judge::matching::{Candidate, Match, Matcher, Rank};
use crate::judge::{Mark, Note, Task, Verdict};

/// A table with at least this score was surely meant for its question.
pub(super) const NEARLY_RIGHT: f64 = 0.7;
/// More doubts on one mark would not help the teacher to decide.
const MOST_DOUBTS: usize = 10;

/// What one file says.
pub(super) type Reading = Result<Script, Unreadable>;

/// One of the files that a student handed in.
#[derive(Clone)]
pub struct File {
    /// As the teacher will look for it.
    pub path: String,
    /// Without its folders, whose names may be anything.
    pub name: String,
    pub page: Result<Body, Unreadable>,
}

#[derive(Clone, Default)]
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
    scripts: &'a [Reading],
    lexicon: &'a Lexicon,
    /// The tables that answer questions on another problem.
    foreign: Vec<Candidate<'a>>,
    searches: Vec<Candidate<'a>>,
    /// The tables of hill climbing and of a heuristic's check.
    fact_tables: Vec<Candidate<'a>>,
    /// The files that hold no answer, by index, each with the reason.
    unread: Vec<(usize, Unreadable)>,
    /// One for each task that is a search.
    matches: Vec<Match>,
}

/// What each file says, in the words of the tasks' problem.
pub(super) fn read(files: &[File], asked: &[Asked]) -> Vec<Reading> {
    let lexicon = lexicon(asked);
    let read = |file: &File| Script::read(file.page.as_ref().map_err(Clone::clone)?, lexicon);
    files.iter().map(read).collect()
}

/// All that may be an answer in any of the files.
pub(super) fn candidates<'a>(files: &[File], scripts: &'a [Reading]) -> Vec<Candidate<'a>> {
    let mut all = Vec::new();
    for (file, script) in scripts.iter().enumerate() {
        if let Ok(script) = script {
            all.extend(Candidate::all_in(script, file, &files[file].name));
        }
    }
    all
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
        Self::of_scripts(place, files, &read(files, asked), asked, &|_| false)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.marks.extend(other.marks);
        self.unread.extend(other.unread);
        self.has_spare_table |= other.has_spare_table;
    }

    /// Marks files that are already read. `is_foreign` tells the tables that answer none of these tasks.
    pub(super) fn of_scripts(
        place: &str,
        files: &[File],
        scripts: &[Reading],
        asked: &[Asked],
        is_foreign: &dyn Fn(&Candidate) -> bool,
    ) -> Self {
        let found = Found::new(files, scripts, asked, is_foreign);
        let (mut matches, mut marks) = (found.matches.iter(), Vec::new());
        for question in asked {
            let own = found.answer_to(question.task, &mut matches);
            let mark = found.mark(question, &own);
            let file = match (own.first(), mark.doubts.first()) {
                (Some(table), _) => &files[table.file].path,
                (None, Some(doubt)) => &doubt.file,
                (None, None) => place,
            };
            marks.push((file.to_owned(), mark));
        }
        let has_spare_table = found.has_spare_table(asked);
        let with_path = |(file, cause): (usize, _)| (files[file].path.clone(), cause);
        Self {
            marks,
            has_spare_table,
            unread: found.unread.into_iter().map(with_path).collect(),
        }
    }
}

impl<'a> Found<'a> {
    fn new(
        files: &'a [File],
        scripts: &'a [Reading],
        asked: &[Asked<'a>],
        is_foreign: &dyn Fn(&Candidate) -> bool,
    ) -> Self {
        let mut searches = candidates(files, scripts);
        let foreign = searches.extract_if(.., |table| is_foreign(table)).collect();
        let fact_tables = searches
            .extract_if(.., |table| table.section.sheet().is_some())
            .collect();
        let (exercises, algorithms): (Vec<_>, Vec<_>) = asked
            .iter()
            .filter_map(|asked| Some((asked.task, asked.task.algorithm()?)))
            .unzip();
        let is_right = |index: usize, exercise: usize| {
            let mark = exercises[exercise].mark(&[searches[index].section]);
            matches!(mark.verdict, Verdict::Correct | Verdict::Incomplete)
        };
        let matcher = Matcher {
            algorithms: &algorithms,
            candidates: &searches,
            is_right: &is_right,
        };
        let unread = scripts.iter().map(why_unread).enumerate();
        Self {
            files,
            scripts,
            lexicon: lexicon(asked),
            unread: unread
                .filter_map(|(file, cause)| Some((file, cause?)))
                .collect(),
            matches: matcher.assign(),
            foreign,
            searches,
            fact_tables,
        }
    }

    /// The tables that answer `task`. `matches` yields the match of each search in turn.
    fn answer_to<'m>(
        &self,
        task: &Task,
        matches: &mut impl Iterator<Item = &'m Match>,
    ) -> Vec<&Candidate<'a>> {
        let of_its_kind = self
            .fact_tables
            .iter()
            .filter(|table| task.accepts(table.section));
        match task {
            Task::Search(_) => {
                let indices = matches.next().into_iter().flat_map(|own| &own.candidates);
                indices.map(|&index| &self.searches[index]).collect()
            }
            Task::Climb(_) => of_its_kind.take(1).collect(),
            Task::Verification(_) | Task::ByHand(_) => of_its_kind.collect(),
        }
    }

    fn has_spare_table(&self, asked: &[Asked]) -> bool {
        let asks_only_searches = asked.iter().all(|asked| asked.task.algorithm().is_some());
        self.free_searches()
            .any(|table| table.rank() == Rank::Table)
            || (asks_only_searches && !self.fact_tables.is_empty())
    }

    fn doubt(&self, cause: Cause, table: &Candidate) -> Doubt {
        // These quote their line, which stands apart from the table.
        let is_apart = matches!(cause, Cause::PerhapsResult(_) | Cause::ResultUnclear(_));
        Doubt {
            at: table.section.at.clone().filter(|_| !is_apart),
            ..Doubt::in_file(cause, &self.files[table.file].path)
        }
    }

    /// Marks the tables `own` as the answer to a question, and adds the doubts that the rest of the paper raises.
    fn mark(&self, asked: &Asked, own: &[&Candidate<'a>]) -> Mark {
        let task = asked.task;
        let mut mark = task.mark(&Vec::from_iter(own.iter().map(|table| table.section)));
        self.locate_doubts(own, &mut mark);
        let rivals = self.rivals(task, own, &mark);
        self.doubt_rivals(task, own, &rivals, &mut mark);
        if let Some(table) = self
            .better_answer(task, own, &mark)
            .or_else(|| self.guessed_answer(own, &mark))
        {
            mark.doubt_loss(self.doubt(Cause::WhichQuestion, table));
        }
        self.doubt_unread_files(&mut mark);
        self.audit(asked, own, &rivals, &mut mark);
        if let Some(Ok(script)) = own.first().map(|table| &self.scripts[table.file]) {
            mark.notes.extend(reading_notes(script, self.lexicon));
        }
        let mut doubts = std::mem::take(&mut mark.doubts);
        doubts.truncate(MOST_DOUBTS);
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

    /// Gives the judge's doubts the file and the place of the answer.
    fn locate_doubts(&self, own: &[&Candidate], mark: &mut Mark) {
        let doubts = std::mem::take(&mut mark.doubts);
        let Some(first) = own.first() else { return };
        for Doubt { cause, .. } in doubts {
            match cause {
                Cause::PerhapsResult(_) => mark.doubt_loss(self.doubt(cause, first)),
                _ => mark.doubt(self.doubt(cause, first)),
            }
        }
    }

    /// A file that could not be read may earn back lost points. One of mere prose may only if work is lacking.
    fn doubt_unread_files(&self, mark: &mut Mark) {
        let lacks_work = mark.lacks_work();
        for (file, cause) in &self.unread {
            if lacks_work || *cause != Unreadable::NoTable {
                let cause = Cause::PerhapsUnread(cause.clone());
                mark.doubt_loss(Doubt::in_file(cause, &self.files[*file].path));
            }
        }
    }

    /// Adds the audit's doubts on each file, except those that `doubt_unread_files` has covered.
    fn audit(
        &self,
        asked: &Asked,
        own: &[&Candidate<'a>],
        rivals: &[&Candidate<'a>],
        mark: &mut Mark,
    ) {
        let mut others = self.for_other_questions(asked.task);
        others.extend(rivals);
        others.retain(|table| !table.is_among(own));
        let lacks_work = mark.lacks_work();
        for (file, script) in self.scripts.iter().enumerate() {
            let Ok(script) = script else { continue };
            if lacks_work && why_unread(&self.scripts[file]).is_some() {
                continue;
            }
            let answer = AuditedAnswer {
                passages: &script.passages,
                own: &sections_in(file, own),
                others: &sections_in(file, &others),
                exercise: asked.task.exercise(),
                lexicon: self.lexicon,
                prints: asked.prints,
            };
            for doubt in audit::audit(&answer, mark) {
                let file = self.files[file].path.clone();
                mark.doubt(Doubt { file, ..doubt });
            }
        }
    }

    /// The tables that the audit of `task` need not account for: they are matched already, or are of another kind.
    fn for_other_questions(&self, task: &Task) -> Vec<&Candidate<'a>> {
        let is_other = |&(index, table): &(usize, &Candidate)| {
            self.is_taken(index)
                || (table.rank() == Rank::Table && !table.may_be_about(task.algorithm()))
        };
        let is_second_climb =
            |own: &Candidate| matches!(task, Task::Climb(_)) && task.accepts(own.section);
        let searches = self.searches.iter().enumerate().filter(is_other);
        let facts = self.fact_tables.iter().filter(|own| !is_second_climb(own));
        let others = searches.map(|(_, table)| table).chain(facts);
        others.chain(&self.foreign).collect()
    }
}

/// Those that the audit has to account for.
fn sections_in<'a>(file: usize, tables: &[&Candidate<'a>]) -> Vec<&'a Section> {
    let in_file = tables.iter().filter(|table| table.file == file);
    let sections = in_file.map(|table| table.section);
    sections.filter(|own| !own.is_of_data()).collect()
}

/// Why a file holds no answer. None if it holds one.
fn why_unread(reading: &Reading) -> Option<Unreadable> {
    let is_figure = |passage: &Passage| matches!(passage.matter, Matter::Picture | Matter::Drawing);
    match reading {
        Err(cause) => Some(cause.clone()),
        Ok(script) if script.candidates().next().is_some() => None,
        Ok(script) if script.passages.iter().any(is_figure) => Some(Unreadable::MaybeElsewhere),
        Ok(_) => Some(Unreadable::NoTable),
    }
}

/// What the teacher should know of how a file was read: its first hidden text, and the short names that were guessed.
fn reading_notes(script: &Script, lexicon: &Lexicon) -> impl Iterator<Item = Note> {
    let unseen = script
        .passages
        .iter()
        .find_map(|passage| match &passage.matter {
            Matter::Unseen(text) => Some(Note::Unseen(excerpt(&quoted(text)))),
            _ => None,
        });
    let guesses = script.guesses.iter();
    let guesses =
        guesses.map(|(short, state)| Note::ReadAs(short.clone(), lexicon.world.name(*state)));
    unseen.into_iter().chain(guesses)
}
