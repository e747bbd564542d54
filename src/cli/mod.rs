//! Arguments, files, colour and exit codes. Nothing else in the crate prints or opens a file.

mod assignment;
mod changes;
mod check;
mod command;
mod compare;
mod diff;
mod example;
mod failure;
mod feedback;
mod generate;
mod input;
mod interrupt;
mod local;
mod options;
mod output;
mod own_files;
mod progress;
mod save;
mod study;
mod submissions;
mod trace;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches};

use crate::engine::rules::{Algorithm, Planner};
use command::Tool;

/// How a command that ran ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    Mistake = 1,
    BadInput = 2,
    Limit = 3,
}

pub fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    // Tables say BFS and A*, and so people type that.
    if let Some(command) = words.get_mut(1).filter(|word| !word.as_encoded_bytes().starts_with(b"-")) {
        command.make_ascii_lowercase();
    }
    let exit = dispatch(&command::root().get_matches_from(words)).unwrap_or_else(|error| failure::report(&error));
    ExitCode::from(exit as u8)
}

fn dispatch(matches: &ArgMatches) -> Result<Exit> {
    if let Some((name, arguments)) = matches.subcommand()
        && let Some(algorithm) = Algorithm::named(name)
    {
        return trace::run(algorithm, &trace::TraceArgs::from_arg_matches(arguments)?);
    }
    match Tool::from_arg_matches(matches)? {
        Tool::Lpastar(args) => changes::plan(Planner::Lpastar, &args),
        Tool::DstarLite(args) => changes::plan(Planner::DstarLite, &args),
        Tool::Glue(args) => changes::glue(&args),
        Tool::HillClimbing(args) => local::climb(&args),
        Tool::Annealing(args) => local::anneal(&args),
        Tool::Cooling(args) => local::cooling(&args),
        Tool::Compare(args) => compare::run(&args),
        Tool::Heuristic(args) => study::audit(&args),
        Tool::Info(args) => study::info(&args),
        Tool::Growth(args) => study::growth(&args),
        Tool::Check(args) => check::run(&args),
        Tool::Generate(args) => generate::run(&args),
        Tool::Diff(args) => diff::run(&args),
        Tool::Example { name } => example::run(name.as_deref()),
        Tool::Completions { shell } => {
            // clap_complete panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command::root(), "search", &mut script);
            output::to_stdout(|out| out.write_all(&script))?;
            Ok(Exit::Done)
        }
    }
}
