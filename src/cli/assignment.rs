//! From a problem and the questions set on it to the tasks that `check` marks.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use strum::VariantArray;

use super::failure::OverLimit;
use super::input::Source;
use super::options::{HeuristicArgs, RouteArgs, RuleArgs, TuningArgs, algorithm, keyword, refuse_if};
use crate::engine::Method;
use crate::base::keyword::canonical;
use crate::problem::file::{Fault, ProblemFile};
use crate::mark::judge::{
    Climb, Column, Exercise, Marking, Prices, Task, Terms, TooLongToMark, Verification, climb, verification,
};
use crate::mark::read::lexicon::Lexicon;
use crate::base::lang::Lang;
use crate::problem::queens::Queens;
use crate::report::Notation;
use crate::report::feedback::{Feedback, Reasons, Subject};
use crate::base::rng::{DEFAULT_SEED, Random};
use crate::engine::rules::Algorithm;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Search(Algorithm),
    HillClimbing,
    Heuristic,
}

pub fn question(typed: &str) -> Result<Question, String> {
    match canonical(typed).as_str() {
        "hill-climbing" | "hill" => Ok(Question::HillClimbing),
        "heuristic" | "heuristique" => Ok(Question::Heuristic),
        _ => algorithm(typed).map(Question::Search),
    }
}

// What the exercise asked for. As a doc comment, this would replace the help of `check`.
#[derive(Args)]
pub struct TermArgs {
    /// The columns that the exercise asked for [default: all]
    #[arg(long, help_heading = "Marking", value_name = "LIST", value_delimiter = ',', value_parser = keyword::<Column>(), ignore_case = true)]
    columns: Vec<Column>,
    /// Accept any choice among equal priorities
    #[arg(long, help_heading = "Marking", conflicts_with = "ties")]
    any_ties: bool,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub struct Assignment {
    pub file: ProblemFile,
    pub tasks: Vec<Task>,
}

impl Assignment {
    pub fn new(source: &Source, questions: &[Question], args: &TermArgs) -> Result<Self> {
        let file = source.parse()?;
        let searches: Vec<_> = questions
            .iter()
            .filter_map(|question| if let Question::Search(algorithm) = *question { Some(algorithm) } else { None })
            .collect();
        let audited = [Algorithm::Ucs, Algorithm::Astar];
        let ruled: Vec<_> = searches
            .iter()
            .copied()
            .chain(audited.into_iter().filter(|_| questions.contains(&Question::Heuristic)))
            .collect();
        if ruled.is_empty() {
            args.rules.refuse("on hill-climbing")?;
            refuse_if(!args.route.to.is_empty(), "--to", "on hill-climbing")?;
        }
        args.tuning.check(&searches)?;
        let set = &file.exam.algorithms;
        if let Some(other) = searches.iter().find(|algorithm| !set.is_empty() && !set.contains(algorithm)) {
            let set: Vec<_> = set.iter().map(Algorithm::to_string).collect();
            return Err(
                Fault::new(format!("this exam does not ask for {other}"), format!("mark {}", set.join(","))).into()
            );
        }
        let flags = args.rules.for_any_of(&ruled)?;
        let has_ties = searches.iter().any(|algorithm| algorithm.has_ties() && !algorithm.has_own_loop())
            || questions.contains(&Question::HillClimbing);
        refuse_if(
            args.any_ties && !has_ties,
            "--any-ties",
            "where no choice among equal priorities is followed through",
        )?;
        refuse_if(!args.columns.is_empty() && searches.is_empty(), "--columns", "on a table that has no frontier")?;
        let needs_h = ruled.iter().any(|&algorithm| file.method(algorithm, &flags).rules.need_h(algorithm));
        if !needs_h {
            args.heuristic.refuse("on searches that do not look at h")?;
        }

        let marking = (!ruled.is_empty()).then(|| marking(source, &file, args, needs_h)).transpose()?;
        let task = |question: &Question| match (*question, &marking) {
            (Question::Search(algorithm), Some(marking)) => {
                search(marking, &file, args, args.tuning.or(&file.exam).method(file.method(algorithm, &flags))?)
            }
            (Question::Heuristic, Some(marking)) if marking.problem.goals().is_empty() => {
                Err(Fault::needs_goal("the check of a heuristic").into())
            }
            (Question::Heuristic, Some(marking)) => {
                let methods = audited.map(|algorithm| file.method(algorithm, &flags));
                let verification = Verification::new(marking.problem.clone(), file.unit.as_deref(), methods);
                verification.map(Task::Verification).ok_or_else(|| too_large(verification::MAX_STATES as u64, "states"))
            }
            _ => match source.locate(file.queens(args.route.from.as_deref()))? {
                (size, _) if size > climb::MAX_SIZE => Err(too_large(climb::MAX_SIZE as u64, "queens")),
                (size, start) => {
                    let start = start.unwrap_or_else(|| Queens::random(size, &mut Random::new(DEFAULT_SEED)));
                    Ok(Task::Climb(Climb { start, any_ties: args.any_ties, prices: Prices::default() }))
                }
            },
        };
        Ok(Self { tasks: questions.iter().map(task).collect::<Result<_>>()?, file })
    }

    pub fn feedback(&self, lang: Lang) -> Vec<Feedback<'_>> {
        let (style, unit) = (self.file.style.unwrap_or_default(), self.file.unit.as_deref());
        let subject = |task| match task {
            &Task::Search(Exercise { ref marking, method, .. }) => {
                Subject::Search(Reasons { notation: Notation::new(&marking.problem, lang, style, unit), method })
            }
            Task::Climb(climb) => Subject::Climb(climb),
            Task::Verification(check) => {
                Subject::Verification(check, Notation::new(check.problem(), lang, style, unit))
            }
        };
        self.tasks.iter().map(|task| Feedback { lang, subject: subject(task) }).collect()
    }
}

fn marking(source: &Source, file: &ProblemFile, args: &TermArgs, needs_h: bool) -> Result<Arc<Marking>> {
    let query = args.heuristic.query(&args.route);
    let informed = file.informed(&query).map(|(problem, _)| problem);
    let problem = source.locate(if needs_h { informed } else { informed.or_else(|_| file.blind(&query)) })?;
    if problem.is_hopeless() {
        return Err(Fault::new(
            "this board cannot reach its goal, so no search takes a turn",
            "swap two tiles of the start",
        )
        .into());
    }
    let columns = Column::VARIANTS
        .iter()
        .copied()
        .filter(|column| args.columns.is_empty() || args.columns.contains(column))
        .collect();
    let lexicon = Lexicon::of(&problem, file.unit.as_deref());
    Ok(Arc::new(Marking {
        problem,
        lexicon,
        terms: Terms { columns, any_ties: args.any_ties, prices: Prices::default() },
    }))
}

fn search(marking: &Arc<Marking>, file: &ProblemFile, args: &TermArgs, method: Method) -> Result<Task> {
    let problem = args.tuning.or(&file.exam).problem(marking.problem.clone(), method.algorithm)?;
    let marking = match problem.weight() {
        None => Arc::clone(marking),
        Some(_) => Arc::new(Marking {
            lexicon: Lexicon::of(&problem, file.unit.as_deref()),
            problem,
            terms: marking.terms.clone(),
        }),
    };
    Exercise::new(marking, method)
        .map(Task::Search)
        .map_err(|TooLongToMark(most)| too_large(most, &format!("turns of {}", method.algorithm)))
}

fn too_large(most: u64, things: &str) -> anyhow::Error {
    let cause = format!("this problem takes more than {} {things}, too many to mark", Lang::En.count(most));
    OverLimit(Fault::new(cause, "set a smaller problem, or compare two traces with `search diff`")).into()
}
