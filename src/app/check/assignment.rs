//! From a problem and the questions set on it to the tasks that `check` marks.

use std::sync::Arc;

use strum::VariantArray;

use crate::app::faults;
use crate::app::options::groups::{ESTIMATES, RULES};
use crate::app::options::{self, Opt, Options};
use crate::app::source::Loaded;
use crate::app::study::AUDITED;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::{Keyword, canonical};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::rng::{DEFAULT_SEED, Random};
use crate::engine::Method;
use crate::engine::rules::Algorithm;
use crate::mark::judge::{
    Climb, Column, Exercise, Marking, Prices, Task, Terms, TooLongToMark, Verification, climb,
    verification,
};
use crate::mark::read::lexicon::Lexicon;
use crate::problem::file::ProblemFile;
use crate::problem::queens::Queens;
use crate::problem::{self, Problem};
use crate::report::feedback::{Feedback, Reasons, Subject};
use crate::report::{Notation, too_large};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Search(Algorithm),
    HillClimbing,
    Heuristic,
}

impl Question {
    pub fn named(typed: &str) -> Result<Self> {
        match canonical(typed).as_str() {
            "hill-climbing" | "hill" => Ok(Self::HillClimbing),
            "heuristic" | "heuristique" => Ok(Self::Heuristic),
            _ => options::algorithm(typed).map(Self::Search),
        }
    }

    fn algorithm(self) -> Option<Algorithm> {
        if let Self::Search(algorithm) = self {
            Some(algorithm)
        } else {
            None
        }
    }
}

pub struct Assignment {
    pub loaded: Loaded,
    pub tasks: Vec<Task>,
}

impl Assignment {
    pub fn new(loaded: Loaded, questions: &[Question], options: &Options) -> Result<Self> {
        let options = &options.tuned_like(&loaded.tuning);
        let (file, problem) = (&loaded.file, pose(&loaded, questions, options)?);
        let shared = problem.map(|problem| marking(problem, file, options));
        let task = |question: &Question| match (*question, &shared) {
            (Question::Search(algorithm), Some(shared)) => search(
                shared,
                file,
                options,
                options.sized(loaded.method(algorithm, options))?,
            ),
            (Question::Heuristic, Some(shared)) if shared.problem.goals().is_empty() => {
                Err(problem::faults::needs_goal(faults::an_audit()))
            }
            (Question::Heuristic, Some(shared)) => {
                let methods = AUDITED.map(|algorithm| loaded.method(algorithm, options));
                let verification =
                    Verification::new(shared.problem.clone(), file.unit.as_deref(), methods);
                let too_large = || too_large(verification::MAX_STATES as u64, too_large::states());
                verification.map(Task::Verification).ok_or_else(too_large)
            }
            _ => match file.queens(options.from.as_deref())? {
                (size, _) if size > climb::MAX_SIZE => {
                    Err(too_large(climb::MAX_SIZE as u64, too_large::queens()))
                }
                (size, start) => {
                    let start = start
                        .unwrap_or_else(|| Queens::random(size, &mut Random::new(DEFAULT_SEED)));
                    Ok(Task::Climb(Climb {
                        start,
                        any_ties: options.any_ties,
                        prices: Prices::default(),
                    }))
                }
            },
        };
        Ok(Self {
            tasks: questions.iter().map(task).collect::<Result<_>>()?,
            loaded,
        })
    }

    pub fn feedback(&self, lang: Lang) -> Vec<Feedback<'_>> {
        let (style, unit) = (
            self.loaded.file.style.unwrap_or_default(),
            self.loaded.file.unit.as_deref(),
        );
        let subject = |task| match task {
            &Task::Search(Exercise {
                ref marking,
                method,
                ..
            }) => Subject::Search(Reasons {
                notation: Notation::new(&marking.problem, lang, style, unit),
                method,
            }),
            Task::Climb(climb) => Subject::Climb(climb),
            Task::Verification(check) => {
                Subject::Verification(check, Notation::new(check.problem(), lang, style, unit))
            }
        };
        self.tasks
            .iter()
            .map(|task| Feedback {
                lang,
                subject: subject(task),
            })
            .collect()
    }
}

/// Refuses the options that bear on no question, and gives the problem, unless only queens are asked for.
fn pose(loaded: &Loaded, questions: &[Question], options: &Options) -> Result<Option<Problem>> {
    let searches: Vec<_> = questions
        .iter()
        .filter_map(|question| question.algorithm())
        .collect();
    let ruled = [
        &searches[..],
        if questions.contains(&Question::Heuristic) {
            &AUDITED
        } else {
            &[]
        },
    ]
    .concat();
    if ruled.is_empty() {
        options.refuse(&[RULES, &[Opt::To]].concat(), faults::on("hill-climbing"))?;
    }
    options.check_tuning(&searches)?;
    options.check_rules(&ruled)?;
    if let Some(other) = searches
        .iter()
        .find(|&one| !loaded.asked.is_empty() && !loaded.asked.contains(one))
    {
        let asked: Vec<_> = loaded
            .asked
            .iter()
            .map(|algorithm| algorithm.word())
            .collect();
        return Err(faults::not_asked(other.word(), asked.join(",")));
    }
    let has_ties = searches
        .iter()
        .any(|algorithm| algorithm.has_ties() && !algorithm.has_own_loop());
    if !has_ties && !questions.contains(&Question::HillClimbing) {
        options.refuse(&[Opt::AnyTies], faults::no_ties())?;
    }
    if searches.is_empty() {
        options.refuse(&[Opt::Columns], faults::no_frontier())?;
    }
    let needs_h = ruled
        .iter()
        .any(|&algorithm| loaded.method(algorithm, options).rules.need_h(algorithm));
    if !needs_h {
        options.refuse(ESTIMATES, faults::all_blind())?;
    }
    if ruled.is_empty() {
        return Ok(None);
    }
    let informed = loaded
        .file
        .informed(&options.query())
        .map(|(problem, _)| problem);
    let problem = if needs_h {
        informed
    } else {
        informed.or_else(|_| loaded.file.blind(&options.query()))
    }?;
    if problem.is_hopeless() {
        Err(faults::hopeless())
    } else {
        Ok(Some(problem))
    }
}

fn marking(problem: Problem, file: &ProblemFile, options: &Options) -> Arc<Marking> {
    let is_asked = |column: &Column| options.columns.is_empty() || options.columns.contains(column);
    let columns = Column::VARIANTS.iter().copied().filter(is_asked).collect();
    let terms = Terms {
        columns,
        any_ties: options.any_ties,
        prices: Prices::default(),
    };
    Arc::new(Marking {
        lexicon: Lexicon::of(&problem, file.unit.as_deref()),
        problem,
        terms,
    })
}

fn search(
    shared: &Arc<Marking>,
    file: &ProblemFile,
    options: &Options,
    method: Method,
) -> Result<Task> {
    let problem = options.posed_to(shared.problem.clone(), method.algorithm)?;
    let marking = if problem.weight().is_some() {
        marking(problem, file, options)
    } else {
        Arc::clone(shared)
    };
    let too_long = |TooLongToMark(most)| too_large(most, faults::turns_of(method.algorithm.word()));
    Exercise::new(marking, method)
        .map(Task::Search)
        .map_err(too_long)
}

fn too_large(most: u64, things: Message) -> Diagnostic {
    faults::too_large_to_mark(Message::count(most), things).stopped()
}
