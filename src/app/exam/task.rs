//! From a problem and the questions set on it to the tasks that `check` marks.

use std::sync::{Arc, OnceLock};

use strum::VariantArray;

use super::Exam;
use crate::answer::lexicon::Lexicon;
use crate::app::options::groups::{ESTIMATES, RULES};
use crate::app::options::{Opt, Options};
use crate::app::question_kind::{AUDITED, QuestionKind};
use crate::app::source::OpenedProblem;
use crate::app::{errors, options};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::lang::{Lang, Style};
use crate::base::message::Message;
use crate::base::rng::{DEFAULT_SEED, Random};
use crate::engine::Method;
use crate::judge::audit::{Printed, Prints};
use crate::judge::{
    AskedColumn, ByHand, Climb, Exercise, Marking, Task, Terms, TooLongToMark, Verification, climb,
    verification,
};
use crate::problem::file::ProblemFile;
use crate::problem::queens::Queens;
use crate::problem::{self, Problem};
use crate::report::feedback::{Feedback, Subject};
use crate::report::{Notation, too_large};

/// A task, with what it takes to put it into words.
pub struct PosedQuestion {
    pub task: Task,
    /// The name of its heuristic, if the problem has one.
    pub heuristic: Option<String>,
    style: Style,
    /// Those of its question, which say how its table is laid out.
    options: Options,
    /// None for a question by hand.
    file: Option<ProblemFile>,
    printed: OnceLock<Printed>,
}

impl Prints for PosedQuestion {
    fn printed(&self) -> &Printed {
        self.printed.get_or_init(|| {
            let mut printed = Printed::default();
            for &lang in Lang::VARIANTS {
                let title = self.file.as_ref().and_then(|file| file.title_in(lang));
                crate::report::exam::printed::add(
                    &mut printed,
                    self.feedback(lang),
                    title,
                    self.heuristic.as_deref(),
                    self.terms(),
                );
            }
            printed
        })
    }
}

impl PosedQuestion {
    /// Questions that have the same options.
    pub fn all(
        loaded: &OpenedProblem,
        kinds: &[QuestionKind],
        options: &Options,
        exam: &Exam,
    ) -> Result<Vec<Self>> {
        let options = &options.tuned_like(&loaded.tuning);
        let (file, posed) = (&loaded.file, pose(loaded, kinds, options)?);
        let (problem, heuristic) = posed.unzip();
        let is_asked =
            |column: &AskedColumn| options.columns.is_empty() || options.columns.contains(column);
        let columns = AskedColumn::VARIANTS
            .iter()
            .copied()
            .filter(is_asked)
            .collect();
        let terms = Terms {
            columns,
            any_ties: options.any_ties,
            prices: exam.prices.clone(),
        };
        let shared = problem.map(|problem| marking(problem, file, &terms));
        let task = |kind: QuestionKind| match (kind, &shared) {
            (QuestionKind::Search(algorithm), Some(shared)) => search(
                shared,
                file,
                options,
                options.sized(loaded.method(algorithm, options))?,
            ),
            (QuestionKind::Heuristic, Some(shared)) => verification(
                &shared.problem,
                file,
                AUDITED.map(|algorithm| loaded.method(algorithm, options)),
            ),
            _ => climb(file, options, &terms),
        };
        let style = options
            .style
            .or(exam.style)
            .or(file.style)
            .unwrap_or_default();
        let posed = |task| Self {
            task,
            heuristic: heuristic.clone().flatten(),
            style,
            options: options.clone(),
            file: Some(file.clone()),
            printed: OnceLock::new(),
        };
        kinds.iter().map(|&kind| task(kind).map(posed)).collect()
    }

    pub fn by_hand(question: ByHand) -> Self {
        Self {
            task: Task::ByHand(question),
            heuristic: None,
            style: Style::default(),
            options: Options::default(),
            file: None,
            printed: OnceLock::new(),
        }
    }

    /// What its sheet says, in either language, that could be taken for an answer.
    pub fn given(&self) -> Vec<String> {
        let given = |&lang: &Lang| {
            crate::report::exam::given(self.feedback(lang), self.heuristic.as_deref())
        };
        Lang::VARIANTS.iter().flat_map(given).collect()
    }

    pub fn terms(&self) -> Option<&Terms> {
        match &self.task {
            Task::Search(exercise) => Some(&exercise.marking.terms),
            Task::Verification(_) | Task::Climb(_) | Task::ByHand(_) => None,
        }
    }

    pub fn needs_h(&self) -> bool {
        match &self.task {
            Task::Search(Exercise { method, .. }) => method.rules.need_h(method.algorithm),
            Task::Verification(_) => true,
            Task::Climb(_) | Task::ByHand(_) => false,
        }
    }

    pub fn feedback(&self, lang: Lang) -> Feedback<'_> {
        let file = self.file.as_ref();
        let notation = |problem| {
            let unit = file.and_then(|file| file.unit.as_deref());
            Notation::new(problem, lang, self.style, unit)
                .in_words(file.and_then(|file| file.words(lang)))
                .laid_out(self.options.layout())
        };
        let subject = match &self.task {
            Task::Search(Exercise {
                marking, method, ..
            }) => Subject::Search(notation(&marking.problem).searched_by(*method)),
            Task::Climb(climb) => Subject::Climb(climb),
            Task::ByHand(question) => Subject::ByHand(question),
            Task::Verification(check) => Subject::Verification(check, notation(&check.problem)),
        };
        Feedback { lang, subject }
    }
}

/// Refuses the options that bear on no question, and gives the problem,
/// unless only queens are asked for.
fn pose(
    loaded: &OpenedProblem,
    kinds: &[QuestionKind],
    options: &Options,
) -> Result<Option<(Problem, Option<String>)>> {
    let searches: Vec<_> = kinds.iter().filter_map(|kind| kind.algorithm()).collect();
    let ruled: Vec<_> = kinds.iter().flat_map(|kind| kind.searches()).collect();
    if ruled.is_empty() {
        options.refuse(&[RULES, &[Opt::To]].concat(), errors::on("hill-climbing"))?;
    }
    options.check_tuning(&searches)?;
    options.check_rules(&ruled)?;
    if let Some(other) = searches
        .iter()
        .find(|&one| !loaded.asked.is_empty() && !loaded.asked.contains(one))
    {
        let asked = Vec::from_iter(loaded.asked.iter().map(|own| own.word()));
        return Err(errors::not_asked(other.word(), asked.join(",")));
    }
    if searches.iter().all(|algorithm| algorithm.has_own_loop())
        && !kinds.contains(&QuestionKind::HillClimbing)
    {
        options.refuse(&[Opt::AnyTies], errors::no_ties())?;
    }
    if searches.is_empty() {
        options.refuse(&[Opt::Columns], errors::no_frontier())?;
    }
    let needs_h = options::show_h(&options.columns)
        || ruled
            .iter()
            .any(|&algorithm| loaded.method(algorithm, options).rules.need_h(algorithm));
    if !needs_h {
        options.refuse(ESTIMATES, errors::all_blind())?;
    }
    if ruled.is_empty() {
        return Ok(None);
    }
    let (problem, heuristic) = match loaded.file.informed(&options.query()) {
        Ok((problem, name)) => (problem, Some(options.heuristic_in_words(name))),
        Err(error) if needs_h => return Err(error),
        Err(_) => (loaded.file.blind(&options.query())?, None),
    };
    problem.try_formulas()?;
    if problem.is_hopeless() {
        Err(errors::hopeless())
    } else {
        Ok(Some((problem, heuristic)))
    }
}

fn marking(problem: Problem, file: &ProblemFile, terms: &Terms) -> Arc<Marking> {
    Arc::new(Marking {
        lexicon: Lexicon::of(&problem, file.unit.as_deref()),
        problem,
        terms: terms.clone(),
    })
}

fn verification(problem: &Problem, file: &ProblemFile, methods: [Method; 2]) -> Result<Task> {
    if !problem.has_goal() {
        return Err(problem::errors::needs_goal(errors::an_audit()));
    }
    let verification = Verification::new(problem.clone(), file.unit.as_deref(), methods);
    verification
        .map(Task::Verification)
        .ok_or_else(|| too_large(verification::MAX_STATES as u64, too_large::states()))
}

fn climb(file: &ProblemFile, options: &Options, terms: &Terms) -> Result<Task> {
    let (size, start) = file.queens(options.from.as_deref())?;
    if size > climb::MAX_SIZE {
        return Err(too_large(climb::MAX_SIZE as u64, too_large::queens()));
    }
    let start = start.unwrap_or_else(|| Queens::random(size, &mut Random::new(DEFAULT_SEED)));
    Ok(Task::Climb(Climb {
        start,
        any_ties: terms.any_ties,
        prices: terms.prices.clone(),
    }))
}

fn search(
    shared: &Arc<Marking>,
    file: &ProblemFile,
    options: &Options,
    method: Method,
) -> Result<Task> {
    let problem = options.posed_to(shared.problem.clone(), method.algorithm)?;
    let marking = if problem.weight().is_some() {
        marking(problem, file, &shared.terms)
    } else {
        Arc::clone(shared)
    };
    let too_long = |TooLongToMark(most)| too_large(most, errors::turns_of(method.algorithm.word()));
    Exercise::new(marking, method)
        .map(Task::Search)
        .map_err(too_long)
}

fn too_large(most: u64, things: Message) -> Diagnostic {
    errors::too_large_to_mark(Message::count(most), things).stopped()
}
