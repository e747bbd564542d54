//! What the command line changes in a file's problem.

use std::sync::Arc;

use super::ProblemFile;
use super::heuristic::{Builder, NamedTable, terms};
use crate::base::diagnostic::{Result, Span};
use crate::base::keyword::Keyword;
use crate::base::message::Message;
use crate::base::toml;
use crate::problem::{Heuristic, Kind, Metric, Problem, Ruler, State, World, errors, space};

#[derive(Clone, Debug, Default)]
pub struct Query {
    pub from: Option<String>,
    pub to: Vec<String>,
    pub heuristic: Option<String>,
    /// Each is `STATE=VALUE`.
    pub h: Vec<String>,
}

impl ProblemFile {
    /// The start and the goals that the file itself gives.
    pub fn ends(&self) -> (Option<State>, &[State]) {
        (self.start, &self.goals)
    }

    pub fn tables(&self) -> &[NamedTable] {
        &self.tables
    }

    /// What its key `heuristic` says.
    pub fn chosen_heuristic(&self) -> Option<&str> {
        self.heuristic.as_ref().map(|(name, _)| name.as_str())
    }

    /// The problem, with h = 0.
    pub fn blind(&self, query: &Query) -> Result<Problem> {
        let world = self.world()?;
        let find = |flag: &str, typed: &str| {
            let state = world.state(typed).and_then(|state| world.open(state));
            state.map_err(|error| error.about(flag))
        };
        let start = match &query.from {
            Some(typed) => find("--from", typed)?,
            None => self.start.ok_or_else(errors::no_start)?,
        };
        let goals = match &query.to[..] {
            [] => self.goals.clone(),
            typed => typed
                .iter()
                .map(|typed| find("--to", typed))
                .collect::<Result<_>>()?,
        };
        let space = self.space();
        let goal_test = space.and_then(|space| space.goal_test().filter(|_| goals.is_empty()));
        let world = match (space, &query.from) {
            (Some(space), Some(_)) => Arc::new(World::Space(space.starting_at(start).into())),
            _ => Arc::clone(world),
        };
        Ok(Problem::new(world, start, goals, Heuristic::Zero).with_goal_test(goal_test))
    }

    /// The problem with its heuristic, and the name of that heuristic.
    pub fn informed(&self, query: &Query) -> Result<(Problem, String)> {
        let mut problem = self.blind(query)?;
        let amendment = |typed: &String| {
            let (name, digits) = typed
                .rsplit_once('=')
                .ok_or_else(|| errors::malformed_estimate(Message::typed(typed)))?;
            Ok((problem.space.state(name)?, toml::estimate(digits.trim())?))
        };
        let amendments = query.h.iter().map(amendment).collect::<Result<_>>()?;
        let (name, place) = query
            .heuristic
            .clone()
            .map_or_else(|| self.default_heuristic(), |name| Ok((name, None)))?;
        let heuristic = Builder {
            file: self,
            problem: &problem,
            amendments,
        }
        .build(&name);
        problem.heuristic = heuristic.map_err(|error| error.or_at(place))?;
        Ok((problem, name))
    }

    /// The start and the goals, if there are any, and the problem with its heuristic, if it has one for them.
    pub fn as_asked(&self, query: &Query) -> Result<(Option<State>, Vec<State>, Option<Problem>)> {
        let world = self.world()?;
        let has_start = query.from.is_some() || self.start.is_some();
        // A heuristic needs no start, but a problem does.
        let any_start = world
            .states()
            .next()
            .filter(|_| !has_start)
            .map(|first| world.name(first));
        let query = Query {
            from: query.from.clone().or(any_start),
            ..query.clone()
        };
        let problem = self.blind(&query)?;
        let has_heuristic = query.heuristic.is_some()
            || !query.h.is_empty()
            || !self.tables.is_empty()
            || (self.heuristic.is_some() && problem.has_goal());
        let informed = has_heuristic.then(|| self.informed(&query)).transpose()?;
        Ok((
            has_start.then_some(problem.start),
            problem.goals().to_vec(),
            informed.map(|(problem, _)| problem),
        ))
    }

    /// The distances by which D* Lite estimates the way to its robot. A table is only for the goal.
    pub fn ruler(&self, query: &Query) -> Result<Ruler> {
        let world = self.world()?;
        let of_file = self
            .chosen_heuristic()
            .filter(|name| self.metrics_in(name).is_some());
        let name = query.heuristic.as_deref().or(of_file);
        let name = name.unwrap_or_else(|| world.safe_metric().word());
        self.informed(&Query {
            heuristic: Some(name.to_owned()),
            ..query.clone()
        })?;
        let metrics = self.metrics_in(name).ok_or_else(errors::no_distance)?;
        Ok(Ruler {
            world: Arc::clone(world),
            metrics,
            decimals: self.decimals.unwrap_or_else(|| world.decimals()),
        })
    }

    /// The distances that a heuristic's name stands for. None if it names anything else.
    fn metrics_in(&self, name: &str) -> Option<Vec<Metric>> {
        let is_table = |term| self.table_names().any(|table| table == term);
        let metric = |term| Metric::from_word(term).filter(|_| !is_table(term));
        terms(name).ok()?.into_iter().map(metric).collect()
    }

    /// The states of a flag that takes any, walls included.
    pub fn states(&self, typed: &[String]) -> Result<Vec<State>> {
        typed
            .iter()
            .map(|typed| self.world()?.state(typed))
            .collect()
    }

    /// The names of the file's own heuristics: its tables of h, or its formulas.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        let formulas = self
            .space()
            .into_iter()
            .flat_map(|space| space.heuristic_names());
        self.tables
            .iter()
            .map(|table| table.name.as_str())
            .chain(formulas)
    }

    pub fn space(&self) -> Option<&space::Formulation> {
        match self.world.as_deref() {
            Some(World::Space(space)) => Some(space),
            _ => None,
        }
    }

    /// The heuristics that the file offers: its default, then its other tables.
    pub fn heuristics(&self) -> Vec<String> {
        let has_test = self
            .space()
            .is_some_and(|space| space.goal_test().is_some());
        let default = if self.goals.is_empty() && !has_test {
            None
        } else {
            self.default_heuristic().ok().map(|(name, _)| name)
        };
        let others = self
            .table_names()
            .filter(|&name| Some(name) != default.as_deref())
            .map(str::to_owned);
        default.iter().cloned().chain(others).collect()
    }

    fn default_heuristic(&self) -> Result<(String, Option<Span>)> {
        match (&self.heuristic, &self.table_names().collect::<Vec<_>>()[..]) {
            (Some((name, place)), _) => Ok((name.clone(), Some(place.clone()))),
            (None, &[only]) => Ok((only.to_owned(), None)),
            (None, []) if self.kind() == Kind::Space => {
                Err(errors::no_heuristic().with_help(space::errors::add_formula()))
            }
            (None, []) if self.kind() != Kind::Graph => {
                Ok((self.world()?.safe_metric().to_string(), None))
            }
            (None, []) => Err(errors::no_heuristic()),
            (None, _) => Err(errors::several_heuristics(Message::list(
                self.table_names(),
            ))),
        }
    }
}
