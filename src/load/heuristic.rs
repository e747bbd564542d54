//! `[heuristics]`, and the heuristic that a name stands for.

use rustc_hash::FxHashMap;

use super::fault::{Fault, Result, Span, excerpt, some_of};
use super::value::Value;
use super::{ProblemFile, state};
use crate::cost::Cost;
use crate::keyword::{Keyword, canonical};
use crate::problem::graph::Place;
use crate::problem::{Heuristic, Metric, Problem, Space, State, World};

#[derive(Clone, Debug)]
pub struct NamedTable {
    pub name: String,
    place: Span,
    values: FxHashMap<State, Cost>,
}

pub fn read_name(value: Value) -> Result<(String, Span)> {
    if value.as_table().is_some() {
        return Err(
            value.fault("`heuristic` names a heuristic, and holds no values", "put the values under [heuristics.h]")
        );
    }
    Ok((value.text()?.to_owned(), value.place()))
}

pub fn read_tables(world: &World, value: Value) -> Result<Vec<NamedTable>> {
    let mut tables = Vec::new();
    for field in value.table("[heuristics] on a line, then h = { A = 3, B = 1 }")?.fields {
        let Some(table) = field.value.as_table() else {
            let unnamed =
                || field.value.fault("a table of estimates needs a name", "put the values under [heuristics.h]");
            return Err(field.strayed().filter(|_| world.state(field.value.key).is_err()).unwrap_or_else(unnamed));
        };
        let mut values = FxHashMap::default();
        for entry in table.fields {
            let place = entry.place.clone();
            let state = state::find(world, entry.value.key)
                .map_err(|unknown| entry.strayed().unwrap_or(unknown.at(place.clone())))?;
            if values.insert(state, entry.value.estimate()?).is_some() {
                return Err(Fault::new(format!("`{}` has two values of h", world.name(state)), "keep one").at(place));
            }
        }
        tables.push(NamedTable { name: crate::name::printable(field.value.key), place: field.place, values });
    }
    Ok(tables)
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
        let mut parts = terms(name)?.into_iter().map(|term| self.single(term)).collect::<Result<Vec<_>>>()?;
        let heuristic = if parts.len() == 1 { parts.remove(0) } else { Heuristic::Max(parts) };
        Ok(if self.amendments.is_empty() {
            heuristic
        } else {
            Heuristic::Amended(Box::new(heuristic), self.amendments.clone())
        })
    }

    fn single(&self, name: &str) -> Result<Heuristic> {
        let tables = &self.file.tables;
        let loosely = || tables.iter().find(|table| canonical(&table.name) == canonical(name));
        if let Some(table) = tables.iter().find(|table| table.name == name).or_else(loosely) {
            return self.table(table);
        }
        let kind = self.file.kind();
        let metrics = Metric::for_kind(kind).iter().map(|metric| -> &str { metric.word() });
        let known: Vec<_> = self.file.table_names().chain(metrics).collect();
        match Metric::from_word(name) {
            Some(Metric::Zero) => Ok(Heuristic::Zero),
            Some(metric) if Metric::for_kind(kind).contains(&metric) => self.distance(metric),
            Some(metric) => Err(Fault::new(
                format!("the heuristic {metric} is not for a {kind}"),
                format!("use one of: {}", some_of(&known)),
            )),
            None => Err(Fault::unknown("heuristic", name, known)),
        }
    }

    fn table(&self, table: &NamedTable) -> Result<Heuristic> {
        let names =
            |states: &[State]| some_of(&states.iter().map(|&state| self.problem.name(state)).collect::<Vec<_>>());
        let goals = self.problem.goals();
        let mut own_goals = self.file.goals.clone();
        own_goals.sort_unstable();
        own_goals.dedup();
        // With no goal in the file, the table's zeros are all that tells what it was made for.
        let is_zero = |goal| table.values.get(goal).is_none_or(|&h| h == Cost::ZERO);
        if if own_goals.is_empty() { !goals.iter().all(is_zero) } else { own_goals != goals } {
            let cause = format!("the heuristic table `{}` was not made for the goal {}", table.name, names(goals));
            return Err(Fault::new(cause, "search to the file's goal, or use ucs, or choose another --heuristic")
                .at(table.place.clone()));
        }

        let value = |state: State| {
            let given = self.amendments.get(&state).or(table.values.get(&state)).copied();
            given.or(self.problem.is_goal(state).then_some(Cost::ZERO))
        };
        let world = &*self.problem.space;
        let missing: Vec<_> = world.states().filter(|&state| value(state).is_none()).take(1000).collect();
        if !missing.is_empty() {
            let cause = format!("the heuristic table `{}` has no value for {}", table.name, names(&missing));
            return Err(
                Fault::new(cause, format!("add \"{}\" = … to it", names(&missing[..1]))).at(table.place.clone())
            );
        }
        let slots = crate::problem::with_space!(world, space => space.slots()).unwrap_or(0);
        Ok(Heuristic::Table((0..slots).map(|slot| value(State(slot as u128)).unwrap_or_default()).collect()))
    }

    fn distance(&self, metric: Metric) -> Result<Heuristic> {
        const MOST_GOALS: usize = 1000;
        let (world, goals) = (&*self.problem.space, self.problem.goals());
        if let World::Graph(graph) = world {
            let on_globe = metric == Metric::Haversine;
            let fits =
                |vertex| graph.place(vertex).is_some_and(|place| matches!(place, Place::Globe { .. }) == on_globe);
            if let Some(&vertex) = graph.vertices().iter().find(|&&vertex| !fits(vertex)) {
                let keys = if on_globe { "`lat` and `lon`" } else { "`x` and `y`" };
                let cause = format!("the heuristic {metric} needs {keys}, which `{}` lacks", graph.name(vertex));
                return Err(Fault::new(cause, "give them for every node in `nodes`, or choose another heuristic"));
            }
        }
        match goals.len() {
            0 => Err(Fault::needs_goal(format_args!("the heuristic {metric}"))),
            1..=MOST_GOALS => {
                Ok(Heuristic::distance(world, metric, goals, self.file.decimals.unwrap_or_else(|| world.decimals())))
            }
            _ => Err(Fault::new(format!("the heuristic {metric} takes at most 1,000 goals"), "use --heuristic zero")),
        }
    }
}

/// The names in `max(a, b, …)`, or the lone name. A max inside a max adds nothing to it.
pub fn terms(name: &str) -> Result<Vec<&str>> {
    let name = name.trim();
    if !name.to_ascii_lowercase().replace(' ', "").starts_with("max(") {
        return Ok(vec![name]);
    }
    let words = name.split([',', '(', ')']).map(str::trim);
    let terms: Vec<_> = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("max")).collect();
    if terms.is_empty() || !name.ends_with(')') || name.matches('(').count() != name.matches(')').count() {
        return Err(Fault::new(format!("cannot read the heuristic `{}`", excerpt(name)), "write it like max(a,b)"));
    }
    Ok(terms)
}
