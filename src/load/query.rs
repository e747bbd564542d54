//! What the command line changes in a file's problem.

use std::sync::Arc;

use super::fault::{Fault, Result, Span, excerpt, some_of};
use super::heuristic::{Builder, terms};
use super::{ProblemFile, state, value};
use crate::engine::Method;
use crate::keyword::Keyword;
use crate::problem::{Heuristic, Kind, Metric, Problem, Ruler, State};
use crate::rules::{Algorithm, Layer};

#[derive(Clone, Debug, Default)]
pub struct Query {
    pub from: Option<String>,
    pub to: Vec<String>,
    pub heuristic: Option<String>,
    /// Each is `STATE=VALUE`.
    pub h: Vec<String>,
}

impl ProblemFile {
    /// `algorithm` under the file's rules and the command line's.
    pub fn method(&self, algorithm: Algorithm, flags: &Layer) -> Method {
        Method::new(algorithm, self.rules.resolve(algorithm, self.kind(), flags))
    }

    /// The problem, with h = 0.
    pub fn blind(&self, query: &Query) -> Result<Problem> {
        let world = self.world()?;
        let find = |flag: &str, typed: &str| {
            state::find_open(world, typed).map_err(|fault| Fault { cause: format!("{flag}: {}", fault.cause), ..fault })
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
        Ok(Problem::new(Arc::clone(world), start, goals, Heuristic::Zero))
    }

    /// The problem with its heuristic, and the name of that heuristic.
    pub fn informed(&self, query: &Query) -> Result<(Problem, String)> {
        let mut problem = self.blind(query)?;
        let amendment = |typed: &String| {
            let malformed =
                || Fault::new(format!("cannot read --h {}", excerpt(typed)), "write it like --h Rufisque=230");
            let (name, digits) = typed.rsplit_once('=').ok_or_else(malformed)?;
            Ok((state::find(&problem.space, name)?, value::estimate(digits.trim())?))
        };
        let amendments = query.h.iter().map(amendment).collect::<Result<_>>()?;
        let (name, place) =
            query.heuristic.clone().map_or_else(|| self.default_heuristic(), |name| Ok((name, None)))?;
        let heuristic = Builder { file: self, problem: &problem, amendments }.build(&name);
        problem.heuristic = heuristic.map_err(|fault| if fault.places.is_empty() { fault.at(place) } else { fault })?;
        Ok((problem, name))
    }

    /// The distances by which D* Lite estimates the way to its robot. A table is only for the goal.
    pub fn ruler(&self, query: &Query) -> Result<Ruler> {
        let world = self.world()?;
        let metrics = |name: &str| {
            let is_table = |term: &&str| self.table_names().any(|table| table == *term);
            terms(name)
                .ok()?
                .iter()
                .map(|term| Metric::from_word(term).filter(|_| !is_table(term)))
                .collect::<Option<Vec<_>>>()
        };
        let of_file = self.heuristic.as_ref().map(|(name, _)| name.clone()).filter(|name| metrics(name).is_some());
        let name = query.heuristic.clone().or(of_file).unwrap_or_else(|| Metric::safe(world).to_string());
        self.informed(&Query { heuristic: Some(name.clone()), ..query.clone() })?;
        let metrics = metrics(&name).ok_or_else(|| {
            Fault::new(
                "D* Lite needs distances to the robot, which a table does not give",
                "use --heuristic with a distance, or with zero",
            )
        })?;
        Ok(Ruler { world: Arc::clone(world), metrics, decimals: self.decimals.unwrap_or_else(|| world.decimals()) })
    }

    /// The states of a flag that takes any, walls included.
    pub fn states(&self, typed: &[String]) -> Result<Vec<State>> {
        typed.iter().map(|typed| state::find(self.world()?, typed)).collect()
    }

    /// The names of the file's own tables of h.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|table| table.name.as_str())
    }

    /// The heuristics that the file offers: its default, then its other tables.
    pub fn heuristics(&self) -> Vec<String> {
        let default = self.default_heuristic().ok().map(|(name, _)| name).filter(|_| !self.goals.is_empty());
        let others = self.table_names().filter(|&name| Some(name) != default.as_deref()).map(str::to_owned);
        default.iter().cloned().chain(others).collect()
    }

    fn default_heuristic(&self) -> Result<(String, Option<Span>)> {
        match (&self.heuristic, &self.tables[..]) {
            (Some((name, place)), _) => Ok((name.clone(), Some(place.clone()))),
            (None, [only]) => Ok((only.name.clone(), None)),
            (None, []) if self.kind() != Kind::Graph => Ok((Metric::safe(self.world()?).to_string(), None)),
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
