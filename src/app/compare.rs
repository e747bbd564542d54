//! `search compare`.

use strum::VariantArray;

use super::options::groups::{ESTIMATES, ROUTE, RULES};
use super::options::{self, Opt, Options};
use super::presentation::{Format, Presentation};
use super::session::Session;
use super::source::OpenedProblem;
use super::{Report, errors, local};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::{Keyword, canonical};
use crate::base::rng::DEFAULT_SEED;
use crate::engine::local::{Cooling, Local};
use crate::engine::rules::{Algorithm, Memory, Preset};
use crate::engine::trace::{self, Listing};
use crate::engine::{self, Limits, Method};
use crate::problem::file::{ProblemFile, Query};
use crate::problem::queens::Queens;
use crate::problem::{Kind, Problem, Space, World};
use crate::report::compare::{ComparisonReport, Contender, DepthMeans};
use crate::report::local::Chessboard;
use crate::report::{self, json, rates};
use crate::study::batch::{self, NoBoards};
use crate::study::trials::Starts;
use crate::study::{Runs, presets, share};

/// The longest order of popping that is written whole.
const LONGEST_ORDER: usize = 60;
/// In a batch that names no algorithm, IDS stops at this depth, as in the lecture.
const DEEPEST_IDS: u32 = 10;
/// The expansions allowed to each preset.
const PRESET_BUDGET: u64 = 1_000_000;
/// On a map of more edges or cells, a preset that remembers no state piles up paths very fast.
const LARGE_MAP: usize = 1000;
/// It then gets only so much effort and memory.
const TREE_EFFORT: u64 = 20_000_000;
const TREE_MEMORY: u64 = 256 << 20;

pub fn run(session: &Session) -> Result<Report> {
    let (loaded, options) = (session.problem()?, &session.options);
    let is_batch = !options.depths.is_empty();
    let presentation = session.presentation(if is_batch { &[Format::Svg] } else { &[] })?;
    if loaded.file.kind() != Kind::Puzzle {
        options.refuse(&[Opt::Depths], errors::except_on_a_puzzle())?;
    }
    if loaded.file.kind() == Kind::Queens {
        return queens(session, &loaded, presentation);
    }
    let contenders = contenders(session, &loaded)?;
    let shown = contenders
        .iter()
        .max_by_key(|contender| contender.problem.heuristic.decimals())
        .unwrap_or(&contenders[0]);
    let notation = loaded.notation(&shown.problem, session.lang(), options);
    let comparison = ComparisonReport {
        notation,
        title: loaded.title(session.lang()),
        contenders: &contenders,
    };
    if options.presets.is_some() {
        under_presets(session, &comparison, presentation)
    } else if is_batch {
        batch(session, &comparison, presentation)
    } else {
        side_by_side(session, &loaded, &comparison, presentation)
    }
}

/// One run of each contender.
fn side_by_side(
    session: &Session,
    loaded: &OpenedProblem,
    comparison: &ComparisonReport,
    presentation: Presentation,
) -> Result<Report> {
    let (options, contenders) = (&session.options, comparison.contenders);
    options.refuse(
        &[Opt::BatchRuns, Opt::Seed],
        errors::without(Opt::Depths.flag()),
    )?;
    let progress = session.progress(errors::searching(), Some(contenders.len() as u64));
    let run = |one: &Contender| {
        let (problem, method) = (&one.problem, one.method);
        let limits = shared(options, problem, method, options.limits(), contenders.len());
        // Only a graph shows its order of popping, and a search with no observer is faster.
        if problem.space.kind() == Kind::Graph {
            trace::order(problem, method, limits, LONGEST_ORDER)
        } else {
            (engine::solve(problem, method, limits), Listing::new(0))
        }
    };
    let runs: Vec<_> = contenders.iter().map(run).inspect(|_| progress()).collect();
    let output = presentation.either(
        || {
            if loaded.is_worked_map(options, presentation) {
                comparison.synthesis(&runs)
            } else {
                comparison.document(&runs)
            }
        },
        || json::analysis::comparison(contenders, &runs),
    );
    Ok(Report::unless_stopped(
        output,
        runs.iter()
            .any(|(run, _)| run.limit().is_some())
            .then(errors::some_stopped),
    ))
}

/// The share of `limits` for one of so many `searches`. With `--max-expansions`, each gets all.
fn shared(
    options: &Options,
    problem: &Problem,
    method: Method,
    limits: Limits,
    searches: usize,
) -> Limits {
    match options.max_expansions {
        Some(_) => limits,
        None => share::limits(problem, method, limits, searches),
    }
}

/// Under some presets a search goes round a cycle for ever: that is a result here, not a failure.
fn preset_limits(options: &Options, problem: &Problem, method: Method) -> Limits {
    let size = match &*problem.space {
        World::Graph(graph) => graph.edges().len(),
        World::Grid(grid) => grid.slots().unwrap_or(0),
        World::Puzzle(_) | World::Space(_) => 0,
    };
    let piles_up = method.rules.duplicates.memory() == Memory::Path && !method.algorithm.deepens();
    let mut limits = options.limits();
    if options.max_expansions.is_none() {
        limits.expansions = PRESET_BUDGET;
        if piles_up && size > LARGE_MAP {
            limits.effort = TREE_EFFORT;
            limits.memory = options.max_memory.unwrap_or(TREE_MEMORY);
        }
    }
    limits
}

/// The items of a list, whose commas may also be those of `max(a,b)`.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_item = move |sign| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        sign == ',' && depth == 0
    };
    list.split(ends_item).map(str::trim)
}

fn default_algorithms(file: &ProblemFile, options: &Options) -> &'static str {
    let is_informed = options.changes_h() || !file.heuristics().is_empty();
    match file.kind() {
        Kind::Puzzle if options.query().heuristic.is_some() => "ids,astar",
        Kind::Puzzle => "ids,astar:misplaced,astar:manhattan",
        // Tree searches would take for ever among a grid's many paths.
        Kind::Grid if is_informed => "bfs,ucs,greedy,astar",
        Kind::Grid => "bfs,ucs",
        _ if is_informed => "bfs,dfs,ids,ucs,greedy,astar",
        _ => "bfs,dfs,ids,ucs",
    }
}

fn contenders(session: &Session, loaded: &OpenedProblem) -> Result<Vec<Contender>> {
    let (options, file, query) = (&session.options, &loaded.file, session.options.query());

    let mut asked = Vec::new();
    let named = options.algorithms.as_deref().or(options.presets.as_deref());
    for item in items(named.unwrap_or(default_algorithms(file, options))) {
        let (name, heuristic) = item
            .split_once(':')
            .map_or((item, None), |(name, heuristic)| (name, Some(heuristic)));
        asked.push((options::algorithm(name)?, heuristic.map(str::to_owned)));
    }
    let algorithms: Vec<_> = asked.iter().map(|&(algorithm, _)| algorithm).collect();
    options.check_tuning(&algorithms)?;
    options.check_rules(&algorithms)?;
    let mut contenders = Vec::new();
    for (algorithm, own) in asked {
        let method = options.sized(loaded.method(algorithm, options))?;
        let is_named = own.is_some();
        let (problem, heuristic) = if method.rules.need_h(algorithm) {
            let query = Query {
                heuristic: own.or(query.heuristic.clone()),
                ..query.clone()
            };
            file.informed(&query)
                .map(|(problem, name)| (problem, Some(name)))?
        } else if is_named {
            return Err(errors::no_effect(
                errors::the_heuristic(),
                errors::blind(algorithm.word()),
            ));
        } else {
            (file.blind(&query)?, None)
        };
        contenders.push(Contender {
            method,
            problem: options.posed_to(problem, algorithm)?,
            heuristic,
            is_named,
        });
    }
    if contenders.iter().all(|own| own.heuristic.is_none()) {
        options.refuse(ESTIMATES, errors::all_blind())?;
    }
    Ok(contenders)
}

fn under_presets(
    session: &Session,
    comparison: &ComparisonReport,
    presentation: Presentation,
) -> Result<Report> {
    let options = &session.options;
    options.refuse(RULES, errors::with(Opt::Presets.flag()))?;
    let [only] = comparison.contenders else {
        return Err(errors::one_algorithm());
    };
    let problem = &only.problem;
    let limits = |method| {
        let own = preset_limits(options, problem, method);
        shared(options, problem, method, own, Preset::VARIANTS.len())
    };
    let variants = presets::compare(problem, only.method, limits);
    let document = || report::presets::document(comparison.notation, comparison.title, &variants);
    Ok(Report::new(presentation.either(document, || {
        json::analysis::presets(problem, &variants)
    })))
}

fn batch(
    session: &Session,
    comparison: &ComparisonReport,
    presentation: Presentation,
) -> Result<Report> {
    let (options, contenders) = (&session.options, comparison.contenders);
    let runs = options.batch_runs.unwrap_or(Runs::Count(50));
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let boards =
        batch::draw(comparison.notation.problem, &options.depths, runs, seed).map_err(|cause| {
            match cause {
                NoBoards::Farthest(depth) => errors::no_board_so_far(depth),
                NoBoards::TooMany(depth) => errors::too_many_boards(depth).stopped(),
            }
        })?;
    let searches = boards.iter().map(Vec::len).sum::<usize>() * contenders.len();
    let progress = session.progress(errors::searching(), Some(searches as u64));
    let mut stopped = false;
    let layer = |(&depth, boards): (&u32, &Vec<_>)| {
        let mean = |Contender {
                        problem, method, ..
                    }: &Contender| {
            if options.algorithms.is_none()
                && method.algorithm == Algorithm::Ids
                && depth > DEEPEST_IDS
            {
                boards.iter().for_each(|_| progress());
                return None;
            }
            let mean = batch::mean_expanded(problem, *method, boards, options.limits(), &progress);
            stopped |= mean.is_none();
            mean
        };
        DepthMeans {
            depth,
            boards: boards.len(),
            means: contenders.iter().map(mean).collect(),
        }
    };
    let layers: Vec<_> = options.depths.iter().zip(&boards).map(layer).collect();
    let output = presentation.any(
        || comparison.batch(&layers, runs, seed),
        || Ok(report::charts::batch(comparison, &layers)),
        || json::analysis::batch(contenders, &layers),
    )?;
    Ok(Report::unless_stopped(
        output,
        stopped.then(errors::some_stopped),
    ))
}

fn queens(session: &Session, loaded: &OpenedProblem, presentation: Presentation) -> Result<Report> {
    let options = &session.options;
    let idle = [
        ROUTE,
        ESTIMATES,
        RULES,
        &[Opt::Style, Opt::MaxMemory, Opt::Presets],
    ]
    .concat();
    options.refuse(&idle, errors::on_queens())?;
    options.check_tuning(&[])?;
    let variants = [
        ("hill-climbing", Local::CLIMB),
        ("sideways", Local::climbing(Some(100), false)),
        ("restarts", Local::climbing(None, true)),
        ("annealing", Local::Annealing(Cooling::default())),
    ];
    let names = variants.map(|(name, _)| name);
    let named = |typed: &str| match names.iter().position(|&name| name == canonical(typed)) {
        Some(index) => Ok(variants[index].1),
        None => Err(Diagnostic::unknown(
            errors::unknown_local_search(),
            typed,
            names,
        )),
    };
    let methods = match &options.algorithms {
        Some(list) => items(list).map(named).collect::<Result<_>>()?,
        None => variants.map(|(_, method)| method).to_vec(),
    };
    let runs = options.batch_runs.unwrap_or(Runs::Count(1000));
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let starts = Starts {
        sample: Queens::new(vec![0; loaded.file.queens(None)?.0]),
        runs,
        seed,
    };
    let all = local::measure(session, &starts, &methods, Local::default_budget)?;
    let lang = session.lang();
    let document = || rates::document(Chessboard(lang), loaded.title(lang), &starts, &all);
    let output = presentation.either(document, || json::local::comparison(&all));
    Ok(Report::unless_stopped(
        output,
        all.iter()
            .any(|rates| rates.stopped)
            .then(local::out_of_neighbours),
    ))
}
