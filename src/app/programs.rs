//! `search test`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::check::results::{self, Assignment};
use super::exam::{Exam, QuestionKind, folder};
use super::options::{self, Opt};
use super::session::Session;
use super::{Report, trace};
use crate::base::diagnostic::{Diagnostic, Result, diagnostics};
use crate::base::keyword::Keyword;
use crate::base::message::{Message, messages};
use crate::base::path::is_zip;
use crate::class::{Bytes, Code, FileNode, Submission};
use crate::engine::Method;
use crate::engine::rules::Choices;
use crate::files::Unreadable;
use crate::judge::paper::{File, Paper};
use crate::judge::program::python::{Call, Input, ProgramSource, RunSite};
use crate::judge::program::{Case, Standard, Suite, TestMap};
use crate::problem::{Kind, World};
use crate::report::feedback::{Feedback, Subject};

const DEFAULT_SEED: u64 = 221;
/// The limits of a problem that the user gives.
/// A failure on a larger one could not be shrunk in good time.
const MOST_STATES: usize = 200;
const MOST_TURNS: u64 = 5000;

diagnostics! {
    needs_the_program() {
        "`test` runs other programs, which a web page cannot do", "`test` lance d’autres programmes, ce qu’une page web ne peut pas faire"
        => "install the `search` program, and run this command there", "installez le programme `search`, et lancez-y cette commande"
    }
    nothing_to_test() {
        "there is no program to test", "il n’y a aucun programme à tester"
        => "name a .py file, a notebook or a class's folder, or give --command", "nommez un fichier .py, un notebook ou le dossier d’une classe, ou donnez --command"
    }
    not_a_global(typed) {
        "--set cannot take `{typed}`", "--set ne peut pas prendre `{typed}`"
        => "write the program's name, then graph, start, goal or h, as in --set G=graph,H=h",
        "écrivez le nom du programme, puis graph, start, goal ou h, comme dans --set G=graph,H=h"
    }
    unfit_problem(states, turns) {
        "a program cannot be tested on this problem", "un programme ne peut pas être testé sur ce problème"
        => "give a graph with one goal and at most {states} states, on which the search surely ends within {turns} turns",
        "donnez un graphe à un seul but et à {states} états au plus, où la recherche finit sûrement en {turns} tours"
    }
    rules_left_out() {
        "its own rules are not used, since all problems are tested under the same", "ses propres règles ne servent pas, car tous les problèmes sont testés sous les mêmes"
        => "give the rules as options, such as --preset", "donnez les règles en options, comme --preset"
    }
}

messages! {
    with_a_command() { "with --command", "avec --command" }
    testing() { "Testing", "Test en cours" }
}

pub fn run(session: &Session) -> Result<Report> {
    let (options, arguments) = (&session.options, session.arguments());
    let algorithm = options::algorithm(&arguments[0].to_string_lossy())?;
    options.check_rules(&[algorithm])?;
    options.check_tuning(&[algorithm])?;
    let rules = Choices::default().resolve(algorithm, Kind::Graph, &options.layer());
    let standard = Standard {
        method: options.sized(Method::new(algorithm, rules))?,
        is_strict: options.strict,
    };
    let given = options
        .problems
        .iter()
        .map(|path| given_case(session, path, standard));
    let suite = Suite::new(
        standard,
        options.test_seed.unwrap_or(DEFAULT_SEED),
        given.collect::<Result<_>>()?,
    );

    let assignment = Assignment {
        scheme: Exam::plain(&[QuestionKind::Search(algorithm)], options).scheme(options.out_of),
        roster: folder::given_roster(session)?,
        paths: options.problems.clone(),
        ..Assignment::plain(&arguments[1..])
    };
    match (&options.command, assignment.answers) {
        (Some(line), []) => test_command(session, &suite, &assignment, line),
        (None, []) => Err(nothing_to_test()),
        (None, _) => test_python(session, &suite, &assignment),
        (Some(_), [extra, ..]) => Err(super::errors::no_effect(extra.as_path(), with_a_command())),
    }
}

fn given_case(session: &Session, path: &Path, standard: Standard) -> Result<Case> {
    let loaded = session.open(path)?;
    if loaded.rules.say_anything() {
        session.tell([rules_left_out().about(path).note()]);
    }
    let (problem, _) = trace::pose(session, &loaded, standard.method)?;
    let is_small =
        matches!(&*problem.space, World::Graph(graph) if graph.vertices().len() <= MOST_STATES);
    let case = is_small.then(|| Case::new(TestMap::of(&problem)?, standard, MOST_TURNS));
    case.flatten()
        .ok_or_else(|| unfit_problem(MOST_STATES, MOST_TURNS).about(path))
}

fn test_command(
    session: &Session,
    suite: &Suite,
    assignment: &Assignment,
    line: &str,
) -> Result<Report> {
    session
        .options
        .refuse(&[Opt::Call, Opt::Set, Opt::Trust], with_a_command())?;
    let tested = {
        let _progress = session.progress(testing(), None);
        suite.test(&mut *session.host.shell(line)?)
    };
    let paper = Paper {
        marks: vec![(line.to_owned(), tested.into_mark())],
        ..Paper::default()
    }
    .for_its_author();
    let root = FileNode::file("command", line.to_owned(), Bytes::Lost(Unreadable::Empty));
    let examine = |_: &Submission| paper.clone();
    let feedback = feedback(session, suite, None);
    results::report(session, assignment, &[root], &feedback, Box::new(examine))
}

fn test_python(session: &Session, suite: &Suite, assignment: &Assignment) -> Result<Report> {
    let call = call(session, suite.standard.method)?;
    let place = place(session, assignment.answers);
    let is_own = matches!(place, RunSite::Own(_));
    let roots = assignment.roots(session)?;
    let python = session.host.python(place, call.clone())?;
    let mut programs = 0;
    for root in &roots {
        root.each_file(&mut |file| programs += u64::from(file.is_program()));
    }
    let progress = session.progress(testing(), (!is_own).then_some(programs));
    let unfit = &OnceLock::new();
    let examine = move |submission: &Submission| {
        let paper = suite.mark(&*python, sources(submission));
        if let (true, [(file, Unreadable::Program(why))]) = (is_own, &paper.unread[..]) {
            unfit.get_or_init(|| Diagnostic::new(why.clone(), None).about(file));
        }
        submission
            .files
            .iter()
            .filter(|file| ProgramSource::extension(&file.path).is_some())
            .for_each(|_| progress());
        if is_own {
            paper.for_its_author()
        } else {
            paper
        }
    };
    let feedback = feedback(session, suite, Some(&call));
    let mut report = results::report(session, assignment, &roots, &feedback, Box::new(examine))?;
    // A script or a file still gets its report, in which the program is unreadable.
    let is_for_the_screen = session.options.format.is_none() && !session.has_output_file();
    match unfit.get().cloned() {
        Some(error) if is_for_the_screen => return Err(error),
        error => report.notes.extend(error),
    }
    Ok(report)
}

fn feedback<'a>(
    session: &Session,
    suite: &Suite,
    call: Option<&'a Call>,
) -> Vec<Vec<Feedback<'a>>> {
    vec![vec![Feedback {
        lang: session.lang(),
        subject: Subject::Program(suite.standard.method, call),
    }]]
}

fn call(session: &Session, method: Method) -> Result<Call> {
    let global = |typed: &String| {
        let (name, value) = typed.split_once('=')?;
        let name = name.trim();
        let is_name =
            !name.is_empty() && name.chars().all(|own| own.is_alphanumeric() || own == '_');
        is_name.then_some((name.to_owned(), Input::from_word(value)?))
    };
    let options = &session.options;
    let read = |typed| global(typed).ok_or_else(|| not_a_global(Message::typed(typed)));
    Ok(Call {
        expression: options.call.clone().unwrap_or_else(|| Call::usual(method)),
        globals: options.set.iter().map(read).collect::<Result<_>>()?,
    })
}

/// Only one file that the user has named is taken to be theirs.
fn place(session: &Session, programs: &[PathBuf]) -> RunSite {
    match programs {
        [only] if session.host.list(only).is_none() && !is_zip(only) => {
            RunSite::Own(Path::new(".").join(only.parent().unwrap_or(Path::new(""))))
        }
        _ if session.options.trust => RunSite::Trusted,
        _ => RunSite::Confined,
    }
}

/// Each file of a student, as a program if it is one.
fn sources(
    submission: &Submission,
) -> Vec<(String, std::result::Result<ProgramSource, Unreadable>)> {
    let source = |(file, code): (&File, &Code)| {
        let source = code
            .clone()
            .and_then(|code| ProgramSource::read(&file.path, &file.name, &code));
        (file.path.clone(), source)
    };
    submission
        .files
        .iter()
        .zip(submission.code)
        .map(source)
        .collect()
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::class::{Marker, SeekableBytes, Stored};

    /// A program that counts how often it is opened.
    impl Stored for AtomicUsize {
        fn open(&self) -> io::Result<Box<dyn SeekableBytes>> {
            self.fetch_add(1, Relaxed);
            Ok(Box::new(io::Cursor::new("x = 1")))
        }
    }

    #[test]
    fn a_program_is_read_once() {
        let reads = Arc::new(AtomicUsize::new(0));
        let file = FileNode::file("a.py", "a.py".into(), Bytes::Stored(reads.clone()));
        let examine = |submission: &Submission| {
            assert!(matches!(sources(submission)[..], [(_, Ok(_))]));
            Paper::default()
        };
        let marker = Marker {
            codes: vec![None],
            examine: &examine,
            scheme: &Default::default(),
            roster: None,
            worksheet: None,
        };
        marker.one_student(&[file]);
        assert_eq!(reads.load(Relaxed), 1);
    }
}
