//! `[heuristics]`, and the heuristic that a name stands for.

use crate::base::name;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::ProblemFile;
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::keyword::{Keyword, find_named};
use crate::base::message::Message;
use crate::base::toml::{TomlTable, TomlValue};
use crate::problem::loader::Named;
use crate::problem::{Heuristic, Metric, Problem, Space, State, World, errors, space};

#[derive(Clone, Debug)]
pub struct NamedTable {
    pub name: String,
    place: Span,
    values: FxHashMap<State, Cost>,
}

impl NamedTable {
    fn new(name: &str, place: &Span) -> Self {
        Self {
            name: name::printable(name),
            place: place.clone(),
            values: FxHashMap::default(),
        }
    }

    fn add(&mut self, state: State, h: Cost, world: &World, place: &Span) -> Result<()> {
        match self.values.insert(state, h) {
            Some(_) => Err(errors::two_estimates(world.name(state)).at(place.clone())),
            None => Ok(()),
        }
    }

    pub fn value(&self, state: State) -> Option<Cost> {
        self.values.get(&state).copied()
    }
}

pub fn read_name(value: TomlValue) -> Result<(String, Span)> {
    if value.as_table().is_some() {
        return Err(errors::values_under_name().at(value));
    }
    Ok((value.text()?.to_owned(), value.place()))
}

pub fn read_tables(top: &TomlTable, world: &World) -> Result<Vec<NamedTable>> {
    let mut tables = Vec::new();
    for field in top.fields_of("heuristics", "heuristics = { h = { A = 3, B = 1 } }")? {
        let Some(entries) = field.value.as_table() else {
            return Err(match field.strayed() {
                Some(strayed) if world.state(field.value.key).is_err() => strayed,
                _ => errors::unnamed_table().at(field.value),
            });
        };
        let mut table = NamedTable::new(field.value.key, &field.place);
        for entry in &entries.fields {
            let state = world.state(entry.value.key);
            let state = state.map_err(|unknown| entry.strayed().unwrap_or(unknown.at(entry)))?;
            table.add(state, entry.value.estimate()?, world, &entry.place)?;
        }
        tables.push(table);
    }
    Ok(tables)
}

pub fn listed_table(world: &World, name: &Named, listed: &[(Named, Cost)]) -> Result<NamedTable> {
    let mut table = NamedTable::new(&name.name, &name.span);
    for (named, h) in listed {
        table.add(named.state_in(&**world)?, *h, world, &named.span)?;
    }
    Ok(table)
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
        if let Some(space) = self.file.space()
            && let Some(estimate) = space.heuristic(name, self.problem.goals())
        {
            return self.formula(name, estimate?);
        }
        if let Some(table) = find_named(&self.file.tables, name, |table| &table.name) {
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
        let is_unsuited =
            |goal: &&State| !self.file.goals.contains(goal) && estimate.at(**goal) != Cost::ZERO;
        match self.problem.goals().iter().find(is_unsuited) {
            Some(&goal) => Err(space::errors::other_goal(name, self.problem.name(goal))),
            None => Ok(Heuristic::Formulated(estimate)),
        }
    }

    fn is_for_the_goals(&self, table: &NamedTable) -> bool {
        let (goals, own) = (self.problem.goals(), BTreeSet::from_iter(&self.file.goals));
        // With no goal in the file, the table's zeros are all that tells what it was made for.
        if own.is_empty() {
            goals
                .iter()
                .all(|&goal| table.value(goal).is_none_or(|h| h == Cost::ZERO))
        } else {
            own.into_iter().eq(goals)
        }
    }

    fn table(&self, table: &NamedTable) -> Result<Heuristic> {
        /// The states with no value that an error counts.
        const MOST_MISSING: usize = 1000;
        let world = &*self.problem.space;
        let names = |states: &[State]| Message::list(states.iter().map(|&state| world.name(state)));
        if !self.is_for_the_goals(table) {
            let error = errors::other_goal(&table.name, names(self.problem.goals()));
            return Err(error.at(table.place.clone()));
        }
        let value = |state: State| {
            let given = self.amendments.get(&state).copied().or(table.value(state));
            given.or(self.problem.is_goal(state).then_some(Cost::ZERO))
        };
        let missing = world.states().filter(|&state| value(state).is_none());
        let missing = Vec::from_iter(missing.take(MOST_MISSING));
        if !missing.is_empty() {
            let error =
                errors::missing_estimates(&table.name, names(&missing), names(&missing[..1]));
            return Err(error.at(table.place.clone()));
        }
        let slots = crate::problem::with_space!(world, space => space.slots()).unwrap_or(0);
        let values = (0..slots).map(|slot| value(State(slot as u128)).unwrap_or_default());
        Ok(Heuristic::Table(values.collect()))
    }

    fn distance(&self, metric: Metric) -> Result<Heuristic> {
        /// Each value of h measures the way to every goal.
        const MOST_GOALS: usize = 1000;
        let (world, goals) = (&*self.problem.space, self.problem.goals());
        if let World::Graph(graph) = world {
            graph.check_places(metric)?;
        }
        let decimals = self.file.decimals.unwrap_or_else(|| world.decimals());
        match goals.len() {
            0 => Err(errors::needs_goal(errors::the_heuristic(metric.word()))),
            1..=MOST_GOALS => Ok(Heuristic::distance(world, metric, goals, decimals)),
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
