//! What the command line changes in a file's problem.

use std::sync::Arc;

use super::fault::{Fault, Result, Span, excerpt, some_of};
use super::heuristic::Builder;
use super::{ProblemFile, state, value};
use crate::problem::{Heuristic, Problem};

#[derive(Clone, Debug, Default)]
pub struct Query {
    pub from: Option<String>,
    pub to: Vec<String>,
    pub heuristic: Option<String>,
    /// Each is `STATE=VALUE`.
    pub h: Vec<String>,
}

impl ProblemFile {
    /// The problem, with h = 0.
    pub fn blind(&self, query: &Query) -> Result<Problem> {
        let find = |flag: &str, typed: &str| {
            state::find(&self.world, typed)
                .map_err(|fault| Fault { cause: format!("{flag}: {}", fault.cause), ..fault })
        };
        let start = match &query.from {
            Some(typed) => find("--from", typed)?,
            None => self
                .start
                .ok_or_else(|| Fault::new("the problem has no start", "add start = … to the file, or use --from"))?,
        };
        let goals = match &query.to[..] {
            [] => self.goals.clone(),
            typed => typed.iter().map(|typed| find("--to", typed)).collect::<Result<_>>()?,
        };
        Ok(Problem::new(Arc::clone(&self.world), start, goals, Heuristic::Zero))
    }

    /// The problem with its heuristic, and the name of that heuristic.
    pub fn informed(&self, query: &Query) -> Result<(Problem, String)> {
        let mut problem = self.blind(query)?;
        let amendment = |typed: &String| {
            let malformed =
                || Fault::new(format!("cannot read --h {}", excerpt(typed)), "write it like --h Rufisque=230");
            let (name, digits) = typed.rsplit_once('=').ok_or_else(malformed)?;
            Ok((state::find(&self.world, name)?, value::estimate(digits.trim())?))
        };
        let amendments = query.h.iter().map(amendment).collect::<Result<_>>()?;
        let (name, place) =
            query.heuristic.clone().map_or_else(|| self.default_heuristic(), |name| Ok((name, None)))?;
        let heuristic = Builder { file: self, problem: &problem, amendments }.build(&name);
        problem.heuristic = heuristic.map_err(|fault| if fault.places.is_empty() { fault.at(place) } else { fault })?;
        Ok((problem, name))
    }

    fn default_heuristic(&self) -> Result<(String, Option<Span>)> {
        match (&self.heuristic, &self.tables[..]) {
            (Some((name, place)), _) => Ok((name.clone(), Some(place.clone()))),
            (None, [only]) => Ok((only.name.clone(), None)),
            (None, []) => Err(Fault::new(
                "this search needs a heuristic, and the problem has none",
                "add a table under [heuristics.h], or use --heuristic with haversine, euclidean or zero",
            )),
            (None, several) => {
                let names: Vec<_> = several.iter().map(|table| &table.name).collect();
                Err(Fault::new(
                    format!("the problem has several heuristics: {}", some_of(&names)),
                    "choose one with --heuristic, or with heuristic = … in the file",
                ))
            }
        }
    }
}
