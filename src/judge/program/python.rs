//! From the Python files that one student handed in to their mark.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reply::{Crash, Program};
use super::{Case, Caveat, Suite, Tested, phrases};
use crate::answer::doubt::{Cause, Doubt};
use crate::base::keyword::{Keyword, keywords};
use crate::base::message::Message;
use crate::base::{decode, name};
use crate::engine::Method;
use crate::engine::algorithms::Reach;
use crate::files::{self, Unreadable};
use crate::judge::paper::Paper;
use crate::judge::{Mark, Verdict};

/// The most programs that are looked at in one student's files.
const MOST_SOURCES: usize = 20;

/// An interpreter, which only a host can give.
pub trait Python: Sync {
    /// Runs the top level of `main`, which may import the `others`.
    fn load(
        &self,
        main: &ProgramSource,
        others: &[ProgramSource],
    ) -> Result<(Box<dyn Program + '_>, Loading), Message>;
}

/// Where programs run.
#[derive(Clone, PartialEq, Eq)]
pub enum RunSite {
    /// As if the user had run a file of this folder.
    Own(PathBuf),
    Confined,
    Trusted,
}

keywords! {
    /// What a problem gives to a call.
    pub enum Input { Graph, Start, Goal, H }
}

/// How a program is given a problem.
#[derive(Clone, Debug)]
pub struct Call {
    pub expression: String,
    /// The program's own globals, each with what it is set to.
    pub globals: Vec<(String, Input)>,
}

#[derive(Clone, Default, Serialize)]
pub struct ProgramSource {
    /// As the teacher will look for it.
    path: String,
    name: String,
    cells: Vec<CodeCell>,
}

#[derive(Clone, Serialize)]
struct CodeCell {
    /// None outside a notebook.
    number: Option<usize>,
    code: String,
}

/// What a program's top level has left.
#[derive(Deserialize)]
pub struct Loading {
    /// A name that the call needs, and that the program does not define.
    missing: Option<String>,
    functions: Vec<String>,
    skipped: Vec<Crash>,
    /// The paths of the student's other files that it uses.
    imported: Vec<String>,
}

impl Call {
    /// As in `astar(graph, start, goal, h)`.
    pub fn usual(method: Method) -> String {
        let algorithm = method.algorithm;
        let has_size = matches!(algorithm.definition().reach, Reach::Depth | Reach::Width);
        let size = if has_size {
            format!(", {}", method.size)
        } else {
            String::new()
        };
        let h = if method.rules.need_h(algorithm) {
            ", h"
        } else {
            ""
        };
        format!("{}(graph, start, goal{size}{h})", algorithm.word())
    }

    /// Python that makes this call on `case`, and prints what comes back.
    pub fn script(&self, case: &Case) -> String {
        let globals = self
            .globals
            .iter()
            .map(|(name, input)| format!("{name} = {input}\n"));
        format!(
            "{}{}print({})",
            case.export(|export| export.python()),
            String::from_iter(globals),
            self.expression.trim()
        )
    }
}

impl ProgramSource {
    /// `stem` is the name that its student gave it, without the extension.
    pub fn read(path: &str, stem: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        let cell = |number, code: &str| CodeCell {
            number,
            code: code.replace("\r\n", "\n").replace('\r', "\n"),
        };
        let extension = Self::extension(path).ok_or(Unreadable::Program(phrases::not_python()))?;
        let text = decode::text(bytes);
        let cells = match extension {
            "py" => vec![cell(None, &text)],
            _ => files::code_cells(&text)?
                .iter()
                .map(|(number, code)| cell(Some(*number), code))
                .collect(),
        };
        Ok(Self {
            path: path.to_owned(),
            name: format!("{stem}.{extension}"),
            cells,
        })
    }

    /// None unless `path` is that of a program.
    pub fn extension(path: &str) -> Option<&'static str> {
        let (_, extension) = path.rsplit_once('.')?;
        ["py", "ipynb"]
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(extension))
    }
}

impl Suite {
    /// Tests each of `files` that has what the call needs.
    /// The best counts, and is doubted if another differs.
    pub fn mark(
        &self,
        python: &dyn Python,
        files: Vec<(String, Result<ProgramSource, Unreadable>)>,
    ) -> Paper {
        let (mut sources, mut unread, mut tested) = (Vec::new(), Vec::new(), Vec::new());
        for (path, source) in files {
            match source {
                Ok(source) if sources.len() < MOST_SOURCES => sources.push(source),
                other => unread.push((path, other.err().unwrap_or(Unreadable::TooLarge))),
            }
        }
        let mut imported = Vec::new();
        // A program that does not load comes before the other files,
        // as the likely cause of having no mark.
        for source in sources.iter().rev() {
            match self.test_source(python, source, &sources) {
                Ok((own, modules)) => {
                    tested.push((source.path.clone(), own.into_mark()));
                    imported.extend(modules);
                }
                Err(why) => unread.insert(0, (source.path.clone(), Unreadable::Program(why))),
            }
        }
        unread.retain(|(path, _)| !imported.contains(path));
        let score = |(_, mark): &&(String, Mark)| mark.score.unwrap_or_default();
        let best = tested.iter().max_by(|a, b| score(a).total_cmp(&score(b)));
        let (file, mut mark) = match (best, unread.first()) {
            (Some(best), _) => best.clone(),
            (None, Some((path, cause))) => (path.clone(), Mark::unreadable(cause.clone())),
            (None, None) => (String::new(), Mark::missing()),
        };
        if let Some((other, _)) = tested.iter().find(|(_, other)| other.score != mark.score) {
            mark.doubt(Doubt::new(
                Cause::Program(phrases::another_program(other)),
                None,
            ));
        }
        mark.doubts
            .iter_mut()
            .for_each(|doubt| doubt.file.clone_from(&file));
        Paper {
            marks: vec![(file, mark)],
            unread,
            ..Paper::default()
        }
    }

    /// Also gives the paths of the files that it imports.
    fn test_source(
        &self,
        python: &dyn Python,
        source: &ProgramSource,
        all: &[ProgramSource],
    ) -> Result<(Tested, Vec<String>), Message> {
        let (mut program, loading) = python.load(source, all).map_err(phrases::not_loaded)?;
        if let Some(why) = loading.why_unfit() {
            return Err(why);
        }
        let tested = Tested {
            skipped: loading.skipped,
            ..self.test(&mut *program)
        };
        Ok((tested, loading.imported))
    }
}

impl Loading {
    fn why_unfit(&self) -> Option<Message> {
        let missing = name::excerpt(self.missing.as_ref()?);
        let is_of_syntax = |crash: &&Crash| {
            ["SyntaxError", "IndentationError", "TabError"]
                .iter()
                .any(|kind| crash.error.starts_with(kind))
        };
        Some(
            match (self.skipped.iter().find(is_of_syntax), &self.functions[..]) {
                (Some(crash), _) => phrases::not_parsed(phrases::crash(crash)),
                (None, []) => phrases::no_function(missing),
                (None, functions) => phrases::other_functions(missing, Message::list(functions)),
            },
        )
    }
}

impl Tested {
    pub fn into_mark(self) -> Mark {
        let verdict = if self.failure.is_some() {
            Verdict::Wrong
        } else {
            Verdict::Correct
        };
        let bare = Mark::without_answer(verdict, Some(self.score()), Vec::new());
        Mark {
            explanations: self
                .failure
                .iter()
                .flat_map(|failure| failure.causes.clone())
                .collect(),
            doubts: Vec::from_iter(
                self.caveat
                    .map(|caveat| Doubt::new(Cause::Program(caveat.message()), None)),
            ),
            program: Some(Arc::new(self)),
            ..bare
        }
    }
}

impl Paper {
    /// For whoever runs one program: there is no teacher to settle a doubt,
    /// and the report gives it as a hint.
    pub fn for_its_author(mut self) -> Self {
        let marks = self.marks.iter_mut().map(|(_, mark)| mark);
        marks
            .filter(|mark| mark.program.is_some())
            .for_each(|mark| mark.doubts.clear());
        self
    }
}

impl Caveat {
    pub fn message(self) -> Message {
        match self {
            Self::OtherForm => phrases::other_form(),
            Self::OtherResult => phrases::other_result(),
            Self::Surroundings => phrases::surroundings(),
            Self::Clock => phrases::by_the_clock(),
        }
    }
}
