//! What a question asks for, as a command line or an exam names it.

use std::path::Path;

use super::errors;
use crate::app::Host;
use crate::app::options::{self};
use crate::base::diagnostic::Result;
use crate::base::keyword::{Keyword, canonical};
use crate::base::message::Message;
use crate::base::name;
use crate::engine::rules::Algorithm;
use crate::problem::bundled;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QuestionKind {
    Search(Algorithm),
    HillClimbing,
    Heuristic,
    /// Only an exam's file can ask for it.
    ByHand,
}

impl QuestionKind {
    pub fn named(typed: &str) -> Result<Self> {
        match canonical(typed).as_str() {
            "hill-climbing" | "hill" => Ok(Self::HillClimbing),
            "heuristic" | "heuristique" => Ok(Self::Heuristic),
            _ => options::algorithm(typed).map(Self::Search),
        }
    }

    pub fn all_in(list: &Path) -> Result<Vec<Self>> {
        list.to_string_lossy().split(',').map(Self::named).collect()
    }

    /// None if `argument` is no list of algorithms, and looks like an exam.
    pub fn list(host: &dyn Host, argument: &Path) -> Result<Option<Vec<Self>>> {
        let typed = argument.to_string_lossy();
        let is_there = || host.list(argument).is_some() || host.file(argument).is_ok();
        let error = match Self::all_in(argument) {
            Ok(kinds) => return Ok(Some(kinds)),
            Err(error) => error,
        };
        if typed.contains(['.', '/', '\\']) || bundled::find(&typed).is_some() || is_there() {
            Ok(None)
        } else if typed.contains(',') || name::closest(&typed, Algorithm::words()).is_some() {
            Err(error)
        } else {
            Err(error.with_help(errors::algorithm_or_exam(Message::list(Algorithm::words()))))
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Search(algorithm) => algorithm.word(),
            Self::HillClimbing => "hill-climbing",
            Self::Heuristic => "heuristic",
            Self::ByHand => "by-hand",
        }
    }

    /// Those whose rules bear on it.
    pub fn searches(self) -> Vec<Algorithm> {
        if self == Self::Heuristic {
            AUDITED.into()
        } else {
            Vec::from_iter(self.algorithm())
        }
    }

    pub fn algorithm(self) -> Option<Algorithm> {
        match self {
            Self::Search(algorithm) => Some(algorithm),
            _ => None,
        }
    }
}

/// The searches whose expansions an audit shows.
pub const AUDITED: [Algorithm; 2] = [Algorithm::Ucs, Algorithm::Astar];
