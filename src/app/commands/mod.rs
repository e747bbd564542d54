//! The table of commands: their names, and what each accepts.

mod specs;

use strum::VariantArray;

pub use self::specs::Argument;
use self::specs::*;
use super::errors;
use super::options::Opt;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::{Keyword, canonical};
use crate::base::lang::Phrase;
use crate::engine::algorithms::Reach;
use crate::engine::rules::{Algorithm, Planner};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Search(Algorithm),
    Plan(Planner),
    Glue,
    HillClimbing,
    Annealing,
    Cooling,
    Compare,
    Heuristic,
    Info,
    Growth,
    Check,
    Test,
    Generate,
    Diff,
    Convert,
    Example,
    /// What a front end has to say itself, such as its help.
    Print(String),
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        use Command::*;
        let searches = Algorithm::VARIANTS
            .iter()
            .map(|&algorithm| Search(algorithm));
        let tools = [
            Glue,
            HillClimbing,
            Annealing,
            Cooling,
            Compare,
            Heuristic,
            Info,
            Growth,
        ];
        let planners = Planner::VARIANTS.iter().map(|&planner| Plan(planner));
        searches
            .chain(planners)
            .chain(tools)
            .chain([Check, Test, Generate, Diff, Convert, Example])
    }

    pub fn named(typed: &str) -> Result<Self> {
        let word = canonical(typed);
        let found = Self::all()
            .find(|command| command.name() == word || command.aliases().contains(&word.as_str()));
        found.ok_or_else(|| {
            Diagnostic::unknown(
                errors::unknown_command(),
                typed,
                Self::all().map(|one| one.name()),
            )
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Search(algorithm) => algorithm.word(),
            _ => self.spec().names[0],
        }
    }

    pub fn aliases(&self) -> &'static [&'static str] {
        match self {
            Self::Search(algorithm) => algorithm.aliases(),
            _ => &self.spec().names[1..],
        }
    }

    pub fn about(&self) -> Phrase {
        self.spec().about
    }

    pub fn arguments(&self) -> &'static [Argument] {
        self.spec().arguments
    }

    /// All that it takes. Some only so that it can say why they have no effect.
    pub fn options(&self) -> Vec<Opt> {
        self.spec().options.concat()
    }

    pub fn uses(&self, option: Opt) -> bool {
        match self {
            Self::Search(algorithm) => option.bears_on(*algorithm),
            Self::Plan(_) => option.rule().is_none_or(|rule| rule.bears_on_planners()),
            _ => true,
        }
    }

    pub fn examples(&self) -> Vec<String> {
        let needs = match self {
            Self::Search(algorithm) if algorithm.definition().reach == Reach::Depth => " --depth 3",
            Self::Search(algorithm) if algorithm.definition().reach == Reach::Width => " --width 2",
            _ => "",
        };
        self.spec()
            .examples
            .iter()
            .map(|rest| format!("search {} {rest}{needs}", self.name()))
            .collect()
    }

    fn spec(&self) -> Spec {
        match self {
            Self::Search(algorithm) => Spec {
                about: algorithm.definition().about,
                ..SEARCH
            },
            Self::Plan(Planner::Lpastar) => LPASTAR,
            Self::Plan(Planner::DstarLite) => DSTAR_LITE,
            Self::Glue => GLUE,
            Self::HillClimbing => HILL_CLIMBING,
            Self::Annealing => ANNEALING,
            Self::Cooling => COOLING,
            Self::Compare => COMPARE,
            Self::Heuristic => HEURISTIC,
            Self::Info => INFO,
            Self::Growth => GROWTH,
            Self::Check => CHECK,
            Self::Test => TEST,
            Self::Generate => GENERATE,
            Self::Diff => DIFF,
            Self::Convert => CONVERT,
            Self::Example => EXAMPLE,
            Self::Print(_) => Spec {
                names: &["help"],
                arguments: &[],
                options: &[],
                ..EXAMPLE
            },
        }
    }
}
