//! The groups of options that several commands share.

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::study::Runs;
use crate::base::cost::Cost;
use crate::engine::{Limits, MAX_DEPTH, Method};
use crate::base::keyword::Keyword;
use crate::problem::file::exam::{Exam, MAX_WEIGHT, MAX_WIDTH};
use crate::problem::file::{Fault, ProblemFile, Query};
use crate::base::lang::{Lang, Style};
use crate::problem::Problem;
use crate::report::Notation;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Layer, Planner, Preset, Rule, Successors, Ties};
use crate::engine::trace::TurnRange;

/// Parses a keyword, and lists its values in the help. The option must set `ignore_case`.
pub fn keyword<K: Keyword + Send + Sync + 'static>() -> impl TypedValueParser<Value = K> {
    PossibleValuesParser::new(K::words()).try_map(|word| K::from_word(&word).ok_or("unknown value"))
}

pub fn algorithm(typed: &str) -> Result<Algorithm, String> {
    Algorithm::named(typed).ok_or_else(|| Fault::unknown("algorithm", typed, Algorithm::words()).mend)
}

/// Refuses an option that was given though it can change nothing.
pub fn refuse_if(given: bool, option: &str, why: impl std::fmt::Display) -> Result<(), Fault> {
    if given { Err(Fault::new(format!("{option} has no effect {why}"), format!("remove {option}"))) } else { Ok(()) }
}

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct RouteArgs {
    /// Start here, whatever the file says
    #[arg(long, value_name = "STATE", allow_negative_numbers = true)]
    pub from: Option<String>,
    /// Search for this goal; repeat it for several
    #[arg(long, value_name = "STATE", allow_negative_numbers = true)]
    pub to: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct HeuristicArgs {
    /// A table of the file; zero, haversine, euclidean, manhattan, octile, chebyshev, misplaced,
    /// linear-conflict; or max(a,b)
    #[arg(long, value_name = "NAME")]
    pub heuristic: Option<String>,
    /// Change one value of h; repeatable
    #[arg(long, value_name = "STATE=VALUE")]
    pub h: Vec<String>,
}

#[derive(Args)]
pub struct StyleArgs {
    /// The layout of the lecture's worked examples, or of its exercises
    #[arg(long, value_parser = keyword::<Style>(), ignore_case = true)]
    style: Option<Style>,
}

impl StyleArgs {
    pub fn refuse(&self, why: &str) -> Result<(), Fault> {
        refuse_if(self.style.is_some(), "--style", why)
    }

    pub fn notation<'a>(&self, problem: &'a Problem, lang: Lang, file: &'a ProblemFile) -> Notation<'a> {
        Notation::new(problem, lang, self.style.or(file.style).unwrap_or_default(), file.unit.as_deref())
    }
}

impl RouteArgs {
    pub fn refuse(&self, why: &str) -> Result<(), Fault> {
        refuse_if(self.from.is_some(), "--from", why)?;
        refuse_if(!self.to.is_empty(), "--to", why)
    }

    pub fn query(&self) -> Query {
        Query { from: self.from.clone(), to: self.to.clone(), ..Query::default() }
    }
}

impl HeuristicArgs {
    pub fn query(&self, route: &RouteArgs) -> Query {
        Query { heuristic: self.heuristic.clone(), h: self.h.clone(), ..route.query() }
    }

    pub fn refuse(&self, why: &str) -> Result<(), Fault> {
        refuse_if(self.heuristic.is_some(), "--heuristic", why)?;
        refuse_if(!self.h.is_empty(), "--h", why)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules (the lecture's by default)")]
pub struct RuleArgs {
    /// Another course's rules, in place of the file's
    #[arg(long, value_name = "NAME", value_parser = keyword::<Preset>(), ignore_case = true)]
    preset: Option<Preset>,
    /// The order of a node's successors
    #[arg(long, value_name = "ORDER", value_parser = keyword::<Successors>(), ignore_case = true)]
    successors: Option<Successors>,
    /// Who leaves first at equal priority
    #[arg(long, value_name = "RULE", value_parser = keyword::<Ties>(), ignore_case = true)]
    ties: Option<Ties>,
    /// When the goal is tested
    #[arg(long, value_name = "WHEN", value_parser = keyword::<GoalTest>(), ignore_case = true)]
    goal_test: Option<GoalTest>,
    /// Whether the goal counts as expanded
    #[arg(long, value_name = "BOOL")]
    count_goal: Option<bool>,
    /// What becomes of a state met before
    #[arg(long, value_name = "RULE", value_parser = keyword::<Duplicates>(), ignore_case = true)]
    duplicates: Option<Duplicates>,
    /// The first limit of ids
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    first_depth: Option<u32>,
}

impl RuleArgs {
    fn given(&self) -> Vec<Rule> {
        let given = [
            self.successors.map(Rule::Successors),
            self.ties.map(Rule::Ties),
            self.goal_test.map(Rule::GoalTest),
            self.count_goal.map(Rule::CountGoal),
            self.duplicates.map(Rule::Duplicates),
            self.first_depth.map(Rule::FirstDepth),
        ];
        given.into_iter().flatten().collect()
    }

    pub fn refuse(&self, why: &str) -> Result<(), Fault> {
        refuse_if(self.preset.is_some(), "--preset", why)?;
        self.given().iter().try_for_each(|rule| refuse_if(true, &format!("--{}", rule.key()), why))
    }

    pub fn for_planner(&self, planner: Planner) -> Result<Layer, Fault> {
        let idle = self.given().into_iter().find(|rule| !rule.bears_on_planners());
        idle.map_or(Ok(()), |rule| refuse_if(true, &format!("--{}", rule.key()), format_args!("on {planner}")))?;
        Ok(Layer { preset: self.preset, rules: self.given() })
    }

    /// The rules that were given. Each must bear on one of `algorithms`.
    pub fn for_any_of(&self, algorithms: &[Algorithm]) -> Result<Layer, Fault> {
        let given = self.given();
        let names: Vec<_> = algorithms.iter().map(|algorithm| algorithm.word()).collect();
        for rule in &given {
            let is_idle = !algorithms.iter().any(|&algorithm| rule.bears_on(algorithm));
            refuse_if(is_idle, &format!("--{}", rule.key()), format_args!("on {}", names.join(", ")))?;
        }
        Ok(Layer { preset: self.preset, rules: given })
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Algorithm")]
pub struct TuningArgs {
    /// The limit of dls
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// For astar: f = g + W × h
    #[arg(long, value_name = "W", value_parser = weight)]
    pub weight: Option<Cost>,
    /// How many nodes of each level beam keeps
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_WIDTH)))]
    width: Option<u32>,
}

fn weight(text: &str) -> Result<Cost, String> {
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|&weight| weight <= MAX_WEIGHT)
        .ok_or("write a number from 0 to 1000".to_owned())
}

impl TuningArgs {
    /// Each option that was given must be for one of `algorithms`.
    pub fn check(&self, algorithms: &[Algorithm]) -> Result<(), Fault> {
        let options = [
            ("--depth", self.depth.is_some(), Algorithm::Dls),
            ("--weight", self.weight.is_some(), Algorithm::Astar),
            ("--width", self.width.is_some(), Algorithm::Beam),
        ];
        options.into_iter().try_for_each(|(option, given, owner)| {
            refuse_if(given && !algorithms.contains(&owner), option, format_args!("except on {owner}"))
        })
    }

    /// With the file's values for the options that were not given.
    pub fn or(self, exam: &Exam) -> Self {
        Self { depth: self.depth.or(exam.depth), weight: self.weight.or(exam.weight), width: self.width.or(exam.width) }
    }

    pub fn method(&self, method: Method) -> Result<Method, Fault> {
        let size = match method.algorithm {
            Algorithm::Dls => self.depth.ok_or_else(|| Fault::new("dls needs a limit", "add --depth N"))?,
            Algorithm::Beam => self.width.ok_or_else(|| Fault::new("beam needs a width", "add --width K"))?,
            _ => 0,
        };
        Ok(Method { size, ..method })
    }

    /// The problem as `algorithm` takes it.
    pub fn problem(&self, problem: Problem, algorithm: Algorithm) -> Result<Problem, Fault> {
        match (algorithm, self.weight) {
            (Algorithm::Bidirectional, _) if problem.goals().is_empty() => Err(Fault::needs_goal(algorithm)),
            (Algorithm::Astar, Some(weight)) => Ok(problem.weighted(weight)),
            _ => Ok(problem),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after expanding N nodes
    #[arg(long, value_name = "N")]
    pub max_expansions: Option<u64>,
    /// Stop before using this much memory, such as 500MB or 4GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            expansions: self.max_expansions.unwrap_or(default.expansions),
            // Whoever sets the number of expansions wants that many, however slow they are.
            effort: self.max_expansions.map_or(default.effort, |_| u64::MAX),
            memory: self.max_memory.map_or(default.memory, |size| size.as_u64()),
        }
    }
}

/// `all`, `5`, `3..8`, `3..` or `..8`.
pub fn turn_range(text: &str) -> Result<TurnRange, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(TurnRange::ALL);
    }
    let (from, to) =
        text.split_once("..").or(text.split_once('-').filter(|(from, _)| !from.is_empty())).unwrap_or((text, text));
    let end = |digits: &str, open| if digits.is_empty() { Some(open) } else { digits.trim().parse().ok() };
    match (end(from, 0), end(to, u64::MAX)) {
        (Some(from), Some(to)) if from <= to => Ok(TurnRange { from, to }),
        _ => Err("write a range like 3..8, one turn like 5, or all".to_owned()),
    }
}

pub fn runs(text: &str) -> Result<Runs, String> {
    let count = || text.parse().ok().filter(|&count| count > 0).map(Runs::Count);
    text.eq_ignore_ascii_case("all")
        .then_some(Runs::All)
        .or_else(count)
        .ok_or("write a number of runs, or all".to_owned())
}

/// A number, with a decimal point or a decimal comma.
pub fn real(text: &str) -> Result<f64, String> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number".to_owned())
}

pub fn positive(text: &str) -> Result<f64, String> {
    real(text).ok().filter(|&number| number > 0.0).ok_or("write a number above 0".to_owned())
}
