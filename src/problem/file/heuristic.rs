//! `[heuristics]`, and the heuristic that a name stands for.

use rustc_hash::FxHashMap;

use super::ProblemFile;
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::keyword::{Keyword, canonical};
use crate::base::message::Message;
use crate::base::toml::Value;
use crate::problem::loader::Named;
use crate::problem::{Heuristic, Metric, Problem, Space, State, World, errors, space};

#[derive(Clone, Debug)]
pub struct NamedTable {
    pub name: String,
    place: Span,
    values: FxHashMap<State, Cost>,
}

impl NamedTable {
    pub fn value(&self, state: State) -> Option<Cost> {
        self.values.get(&state).copied()
    }
}

pub fn read_name(value: Value) -> Result<(String, Span)> {
    if value.as_table().is_some() {
        return Err(errors::values_under_name().at(value));
    }
    Ok((value.text()?.to_owned(), value.place()))
}

pub fn read_tables(world: &World, value: Value) -> Result<Vec<NamedTable>> {
    let mut tables = Vec::new();
    for field in value.table("heuristics = { h = { A = 3, B = 1 } }")?.fields {
        let Some(table) = field.value.as_table() else {
            return Err(match field.strayed() {
                Some(strayed) if world.state(field.value.key).is_err() => strayed,
                _ => errors::unnamed_table().at(field.value),
            });
        };
        let mut values = FxHashMap::default();
        for entry in table.fields {
            let place = entry.place.clone();
            let state = world
                .state(entry.value.key)
                .map_err(|unknown| entry.strayed().unwrap_or(unknown.at(place.clone())))?;
            if values.insert(state, entry.value.estimate()?).is_some() {
                return Err(errors::two_estimates(world.name(state)).at(place));
            }
        }
        tables.push(NamedTable {
            name: crate::base::name::printable(field.value.key),
            place: field.place,
            values,
        });
    }
    Ok(tables)
}

pub fn listed_table(world: &World, name: &Named, listed: &[(Named, Cost)]) -> Result<NamedTable> {
    let mut values = FxHashMap::default();
    for (Named { name, span }, h) in listed {
        let state = world.state(name).map_err(|error| error.at(span.clone()))?;
        if values.insert(state, *h).is_some() {
            return Err(errors::two_estimates(world.name(state)).at(span.clone()));
        }
    }
    Ok(NamedTable {
        name: crate::base::name::printable(&name.name),
        place: name.span.clone(),
        values,
    })
}

/// Builds the heuristics of one problem.
pub struct Builder<'a> {
    pub file: &'a ProblemFile,
    pub problem: &'a Problem,
    /// The values given with `--h`, which may also fill a table's gaps.
    pub amendments: FxHashMap<State, Cost>,
}

impl Builder<'_> {
    /// The heuristic called `name`, with the amendments.
    pub fn build(&self, name: &str) -> Result<Heuristic> {
        let mut parts = terms(name)?
            .into_iter()
            .map(|term| self.single(term))
            .collect::<Result<Vec<_>>>()?;
        let heuristic = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Heuristic::Max(parts)
        };
        Ok(if self.amendments.is_empty() {
            heuristic
        } else {
            Heuristic::Amended(Box::new(heuristic), self.amendments.clone())
        })
    }

    fn single(&self, name: &str) -> Result<Heuristic> {
        if let Some(estimate) = self
            .file
            .space()
            .and_then(|space| space.heuristic(name, self.problem.goals()))
        {
            return self.formula(name, estimate?);
        }
        let tables = &self.file.tables;
        let loosely = || {
            tables
                .iter()
                .find(|table| canonical(&table.name) == canonical(name))
        };
        if let Some(table) = tables
            .iter()
            .find(|table| table.name == name)
            .or_else(loosely)
        {
            return self.table(table);
        }
        let kind = self.file.kind();
        let metrics = kind
            .metrics()
            .iter()
            .map(|metric| -> &str { metric.word() });
        let known: Vec<_> = self.file.table_names().chain(metrics).collect();
        match Metric::from_word(name) {
            Some(Metric::Zero) => Ok(Heuristic::Zero),
            Some(metric) if kind.metrics().contains(&metric) => self.distance(metric),
            Some(metric) => Err(errors::wrong_metric(
                metric.word(),
                kind.word(),
                Message::list(&known),
            )),
            None => Err(Diagnostic::unknown(
                errors::unknown_heuristic(),
                name,
                known,
            )),
        }
    }

    /// A formula is written for the file's goal. It suits another only if it is 0 there.
    fn formula(&self, name: &str, estimate: space::Estimate) -> Result<Heuristic> {
        let mut others = self
            .problem
            .goals()
            .iter()
            .filter(|goal| !self.file.goals.contains(goal));
        match others.find(|&&goal| estimate.at(goal) != Cost::ZERO) {
            Some(&goal) => Err(space::errors::other_goal(name, self.problem.name(goal))),
            None => Ok(Heuristic::Formulated(estimate)),
        }
    }

    fn table(&self, table: &NamedTable) -> Result<Heuristic> {
        let names =
            |states: &[State]| Message::list(states.iter().map(|&state| self.problem.name(state)));
        let goals = self.problem.goals();
        let mut own_goals = self.file.goals.clone();
        own_goals.sort_unstable();
        own_goals.dedup();
        // With no goal in the file, the table's zeros are all that tells what it was made for.
        let is_zero = |goal| table.values.get(goal).is_none_or(|&h| h == Cost::ZERO);
        let is_for_them = if own_goals.is_empty() {
            goals.iter().all(is_zero)
        } else {
            own_goals == goals
        };
        if !is_for_them {
            return Err(errors::other_goal(&table.name, names(goals)).at(table.place.clone()));
        }

        let value = |state: State| {
            let given = self
                .amendments
                .get(&state)
                .or(table.values.get(&state))
                .copied();
            given.or(self.problem.is_goal(state).then_some(Cost::ZERO))
        };
        let world = &*self.problem.space;
        let missing: Vec<_> = world
            .states()
            .filter(|&state| value(state).is_none())
            .take(1000)
            .collect();
        if !missing.is_empty() {
            let error =
                errors::missing_estimates(&table.name, names(&missing), names(&missing[..1]));
            return Err(error.at(table.place.clone()));
        }
        let slots = crate::problem::with_space!(world, space => space.slots()).unwrap_or(0);
        Ok(Heuristic::Table(
            (0..slots)
                .map(|slot| value(State(slot as u128)).unwrap_or_default())
                .collect(),
        ))
    }

    fn distance(&self, metric: Metric) -> Result<Heuristic> {
        const MOST_GOALS: usize = 1000;
        let (world, goals) = (&*self.problem.space, self.problem.goals());
        if let World::Graph(graph) = world {
            graph.check_places(metric)?;
        }
        match goals.len() {
            0 => Err(errors::needs_goal(errors::the_heuristic(metric.word()))),
            1..=MOST_GOALS => Ok(Heuristic::distance(
                world,
                metric,
                goals,
                self.file.decimals.unwrap_or_else(|| world.decimals()),
            )),
            _ => Err(errors::too_many_goals(
                metric.word(),
                Message::count(MOST_GOALS),
            )),
        }
    }
}

/// The names in `max(a, b, …)`, or the lone name. A max inside a max adds nothing to it.
pub fn terms(name: &str) -> Result<Vec<&str>> {
    let name = name.trim();
    if !name
        .to_ascii_lowercase()
        .replace(' ', "")
        .starts_with("max(")
    {
        return Ok(vec![name]);
    }
    let mut terms = Vec::new();
    let mut rest = name;
    while !rest.is_empty() {
        let mut end = rest.find([',', '(', ')']).unwrap_or(rest.len());
        // The commas of a relaxation are its own.
        if rest[..end].trim().eq_ignore_ascii_case("relax") && rest[end..].starts_with('(') {
            end = rest.find(')').map_or(rest.len(), |close| close + 1);
        }
        let term = rest[..end].trim();
        if !term.is_empty() && !term.eq_ignore_ascii_case("max") {
            terms.push(term);
        }
        rest = rest[end..]
            .strip_prefix([',', '(', ')'])
            .unwrap_or(&rest[end..]);
    }
    if terms.is_empty()
        || !name.ends_with(')')
        || name.matches('(').count() != name.matches(')').count()
    {
        return Err(errors::malformed_heuristic(Message::typed(name)));
    }
    Ok(terms)
}
