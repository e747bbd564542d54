//! The tree of commands, and its help.

use clap::{Args, Command, Subcommand};
use strum::VariantArray;

use super::trace::{self, TraceArgs};
use crate::base::keyword::Keyword;
use crate::engine::rules::Algorithm;

/// clap lists commands in one block; people look for them by what they want to do.
const HELP: &str = "\
{about}

{usage-heading} search COMMAND PROBLEM [options]

PROBLEM is a TOML file, - for standard input, or a bundled problem such as senegal.

Trace a search:
  bfs, dfs, dls, ids, ucs, bidirectional   Without a heuristic
  greedy, astar, idastar, rbfs, beam       With a heuristic
  lpastar, dstar-lite                      In a world that changes
  hill-climbing, annealing                 Local search, on queens

Study:
  compare PROBLEM             Algorithms side by side
  heuristic PROBLEM           Admissible? Consistent? Dominant?
  info PROBLEM                b, d, m, C*, ε, and the paths with no cycle
  glue PROBLEM                Do the zones' tables fit together?
  growth, cooling             The size of a uniform tree; the odds of annealing

Set and mark:
  generate ALGORITHMS                Make a variant for each student, with its key
  check ALGORITHMS PROBLEM ANSWER…   Mark students' files or folders
  diff EXPECTED ANSWER               Compare two traces, cell by cell

Other:
  example [NAME]              List the bundled problems, or print one to start from
  completions SHELL           Print a script that completes commands

Examples:
  search bfs senegal --from Dakar --to Touba
  search astar senegal --explain --lang en
  search ucs cheikh --blank -o exercise.html
  search check ucs cheikh answers -o marks.csv

`search astar --help` lists a command's options, and `search --version` gives the version.
";

/// The commands that are not a path search.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Tool {
    /// LPA*: repair a plan when the world changes
    #[command(visible_aliases = ["lpa*", "lpa"])]
    Lpastar(Box<super::changes::PlanArgs>),
    /// D* Lite: repair the plan of a robot that moves
    #[command(visible_aliases = ["d*lite", "dstarlite", "dstar"])]
    DstarLite(Box<super::changes::PlanArgs>),
    /// Check whether the tables of overlapping zones fit together
    Glue(super::changes::GlueArgs),
    /// Hill climbing on queens: move to the best neighbour while that lowers h
    #[command(visible_alias = "hill")]
    HillClimbing(super::local::ClimbArgs),
    /// Simulated annealing on queens: accept a rise of h, less and less often
    #[command(visible_aliases = ["simulated-annealing", "recuit"])]
    Annealing(super::local::AnnealArgs),
    /// The probability that annealing accepts a rise, and the step at which it has cooled
    Cooling(super::local::CoolingArgs),
    /// Run several algorithms side by side
    Compare(Box<super::compare::CompareArgs>),
    /// Check whether heuristics are admissible, consistent, dominant
    Heuristic(Box<super::study::AuditArgs>),
    /// Measure a problem: b, d, m, C*, ε, and its paths with no cycle
    Info(Box<super::study::InfoArgs>),
    /// The nodes, time and memory of a uniform tree
    Growth(super::study::GrowthArgs),
    /// Mark students' answers
    Check(Box<super::check::CheckArgs>),
    /// Make a different exercise for every student, with its key
    Generate(Box<super::generate::GenerateArgs>),
    /// Compare two traces, cell by cell
    Diff(super::diff::DiffArgs),
    /// List the bundled problems, or print one to start from
    Example { name: Option<String> },
    /// Print a script that completes commands
    Completions { shell: clap_complete::Shell },
}

pub fn root() -> Command {
    let root = Command::new("search").subcommands(Algorithm::VARIANTS.iter().map(|&algorithm| tracer(algorithm)));
    Tool::augment_subcommands(root)
        .bin_name("search")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .long_about(None)
        .help_template(HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .max_term_width(100)
}

fn tracer(algorithm: Algorithm) -> Command {
    let about = match algorithm {
        Algorithm::Bfs => "Breadth-first search: the oldest node leaves first",
        Algorithm::Dfs => "Depth-first search: the newest node leaves first",
        Algorithm::Dls => "Depth-limited search: depth-first, down to --depth",
        Algorithm::Ids => "Iterative deepening: depth-first, one level deeper in each round",
        Algorithm::Ucs => "Uniform-cost search: the smallest g leaves first",
        Algorithm::Greedy => "Greedy search: the smallest h leaves first",
        Algorithm::Astar => "A*: the smallest f = g + h leaves first",
        Algorithm::Idastar => "IDA*: depth-first, under a threshold on f that rises in each round",
        Algorithm::Rbfs => "Recursive best-first search: A*'s order, with the memory of a depth-first search",
        Algorithm::Beam => "Beam search: level by level, keeping the --width smallest h of each",
        Algorithm::Bidirectional => "Two uniform-cost searches, from the start and from the goal",
    };
    let needs = match algorithm {
        Algorithm::Dls => " --depth 3",
        Algorithm::Beam => " --width 2",
        _ => "",
    };
    let examples = format!(
        "Examples:\n  search {algorithm} senegal{needs} --explain\n  search {algorithm} senegal{needs} --from Louga --to Mbour -o answer.html"
    );
    Command::new(algorithm.word())
        .about(about)
        .visible_aliases(algorithm.aliases())
        .after_help(examples)
        .defer(with_options)
}

fn with_options(command: Command) -> Command {
    let idle = Algorithm::named(command.get_name()).into_iter().flat_map(trace::idle_options);
    let about = command.get_about().cloned().unwrap_or_default();
    let command = TraceArgs::augment_args(command).about(about);
    // Still parsed, so that the refusal can say why.
    idle.fold(command, |command, option| command.mut_arg(option, |argument| argument.hide(true)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_names_every_command() {
        root().debug_assert();
        let words: Vec<_> = HELP.split([' ', ',', '\n']).collect();
        for command in root().get_subcommands() {
            assert!(words.contains(&command.get_name()), "{} is not in the help", command.get_name());
        }
    }
}
