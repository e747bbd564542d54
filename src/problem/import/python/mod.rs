//! A graph among the literals of a Python program, or in JSON.
//!
//! It is a dict of dicts, of lists or of lists of pairs; or a list of pairs or of triples.

mod literal;
mod program;

use std::mem::discriminant;

use rustc_hash::{FxHashMap, FxHashSet};

use self::literal::{Literal, PythonValue};
use self::program::{PythonModule, PythonVariable};
use super::errors;
use super::listing::{GraphListing, cost, estimate};
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::base::name::fold;
use crate::problem::graph::ListedEdge;
use crate::problem::loader::Named;

pub(super) fn read(text: &str, wanted: Option<&str>) -> Result<GraphListing> {
    let mut program = PythonModule::read(text)?;
    let is_object = open_object(&mut program.variables);
    let chosen = choose(&program, wanted)?;
    let mut listing = match &chosen.literal.value {
        PythonValue::Dict(states) => adjacency(states)?,
        _ => edge_list(chosen.literal.items())?,
    };
    // NetworkX is given a plain list of edges, and told apart which way they go.
    listing.is_directed = !listing.is_adjacency && text.contains("DiGraph(");
    let ends = listing.edges.iter().flat_map(|edge| [&edge.from, &edge.to]);
    let states: FxHashSet<_> = listing
        .vertices
        .iter()
        .chain(ends)
        .map(|state| state.name.clone())
        .collect();
    for variable in &program.variables {
        let is_used = std::ptr::eq(variable, chosen) || add(&mut listing, variable, &states)?;
        match program.changes.get(&variable.name) {
            Some(change) if is_used => {
                return Err(errors::changed(&variable.name).at(change.clone()));
            }
            // A program holds other things, but an object of JSON is all about its graphs.
            _ if is_object && !is_used && wanted.is_none() => {
                return Err(errors::unknown_field(&variable.name).at(variable.span.clone()));
            }
            _ => {}
        }
    }
    Ok(listing)
}

/// The fields of `{"graph": …, "h": …}` are variables too. Returns whether the text is such an object.
fn open_object(variables: &mut Vec<PythonVariable>) -> bool {
    let [PythonVariable { name, literal, .. }] = &mut variables[..] else {
        return false;
    };
    let PythonValue::Dict(fields) = &mut literal.value else {
        return false;
    };
    /// A key as short as this is the name of a state, but for the `G` that often names a graph.
    const SHORT_NAME: usize = 2;
    let is_field = |(key, value): &(Literal, Literal)| {
        matches!(&key.value, PythonValue::Text(key) if key.chars().count() > SHORT_NAME || key == "G")
            && value.is_graph()
            && !value.items().first().is_some_and(Literal::is_valued_name)
    };
    if !name.is_empty() || !fields.iter().any(is_field) {
        return false;
    }
    let variable = |(key, literal): (Literal, Literal)| PythonVariable {
        name: key.text().to_owned(),
        span: key.span,
        literal,
    };
    *variables = std::mem::take(fields).into_iter().map(variable).collect();
    true
}

fn choose<'a>(program: &'a PythonModule, wanted: Option<&str>) -> Result<&'a PythonVariable> {
    let graphs: Vec<_> = program
        .variables
        .iter()
        .filter(|variable| variable.literal.is_graph())
        .collect();
    let names = || graphs.iter().map(|graph| graph.name.as_str());
    let meant: Vec<_> = graphs
        .iter()
        .filter(|graph| wanted.is_none_or(|name| graph.name == name))
        .collect();
    match (&meant[..], &program.failure, wanted) {
        ([], Some((failure, _)), _) | (_, Some((failure, true)), None) => Err(failure.clone()),
        ([only], ..) => Ok(only),
        ([], _, Some(name)) if !graphs.is_empty() => {
            Err(Diagnostic::unknown(errors::unknown_graph(), name, names()))
        }
        ([], ..) => Err(errors::no_graph()),
        ([first, second, ..], ..) if first.name == second.name => {
            Err(errors::changed(&first.name).at(second.span.clone()))
        }
        ([first, second, ..], ..) => {
            Err(errors::several_graphs(Message::list(names()), &first.name).at(second.span.clone()))
        }
    }
}

/// Adds a heuristic, a start or a goal. Returns whether the variable is one of these.
fn add(
    listing: &mut GraphListing,
    variable: &PythonVariable,
    states: &FxHashSet<String>,
) -> Result<bool> {
    let literal = &variable.literal;
    let is_state = |literal: &Literal| literal.is_among(states);
    match (fold(&variable.name).as_str(), &literal.value) {
        ("directed", &PythonValue::Boolean(is_directed)) => listing.is_directed = is_directed,
        ("start" | "depart", _) if is_state(literal) && listing.start.is_none() => {
            listing.start = Some(literal.name()?)
        }
        ("goal" | "but", _) if is_state(literal) && listing.goals.is_empty() => {
            listing.goals = vec![literal.name()?]
        }
        ("start" | "depart" | "goal" | "but", _) if is_state(literal) => {
            return Err(errors::changed(&variable.name).at(variable.span.clone()));
        }
        ("goals" | "buts", PythonValue::List(goals)) if goals.iter().all(is_state) => {
            listing.goals = goals.iter().map(Literal::name).collect::<Result<_>>()?
        }

        (_, PythonValue::Dict(values)) if is_heuristic(values, states) => {
            add_heuristic(listing, variable, values)?
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Whether it gives numbers to states of this graph: most of its keys are states, and they are over
/// a quarter of those. So one misspelt name does not make it another graph's.
fn is_heuristic(values: &[(Literal, Literal)], states: &FxHashSet<String>) -> bool {
    let known = values.iter().filter(|(key, _)| key.is_among(states));
    values.iter().all(|(_, value)| value.is_number())
        && 2 * known.count() > values.len().max(states.len() / 2)
}

fn add_heuristic(
    listing: &mut GraphListing,
    variable: &PythonVariable,
    values: &[(Literal, Literal)],
) -> Result<()> {
    let (name, span) = (&variable.name, variable.span.clone());
    if listing.heuristics.iter().any(|(own, _)| own.name == *name) {
        return Err(errors::changed(name).at(span));
    }
    let mut estimates = Vec::new();
    for (state, h) in values {
        estimates.push((state.name()?, estimate(h.text(), h.span.clone())?));
    }
    let name = if name.is_empty() { "h" } else { name }.to_owned();
    listing.heuristics.push((Named { name, span }, estimates));
    Ok(())
}

/// `("A", "B")` or `("A", "B", 3)`.
fn edge(item: &Literal) -> Result<ListedEdge> {
    let (from, to, cost) = match item.items() {
        [from, to] => (from, to, None),
        [from, to, cost] => (from, to, Some(cost.cost()?)),
        _ => return Err(errors::expected("`(\"A\", \"B\", 3)`").at(item.span.clone())),
    };
    Ok(ListedEdge {
        from: from.name()?,
        to: to.name()?,
        cost,
        is_arrow: false,
        span: item.span.clone(),
    })
}

fn edge_list(items: &[Literal]) -> Result<GraphListing> {
    Ok(GraphListing {
        edges: items.iter().map(edge).collect::<Result<_>>()?,
        ..GraphListing::default()
    })
}

fn adjacency(states: &[(Literal, Literal)]) -> Result<GraphListing> {
    let mut listing = GraphListing {
        is_adjacency: true,
        ..GraphListing::default()
    };
    refuse_repeats(states)?;
    refuse_other_shapes(states)?;
    for (state, successors) in states {
        let from = state.name()?;
        let pairs = match &successors.value {
            PythonValue::Dict(pairs) => {
                refuse_repeats(pairs)?;
                pairs.iter().map(|(to, cost)| (to, Some(cost))).collect()
            }
            PythonValue::List(items) => items.iter().map(|item| successor(item, state)).collect(),
            PythonValue::Nothing => Vec::new(),
            _ => {
                return Err(errors::expected("`{\"B\": 3}`, `[\"B\"]`").at(successors.span.clone()));
            }
        };
        for (to, cost) in pairs {
            let cost = cost.map(Literal::cost).transpose()?;
            listing.edges.push(ListedEdge {
                from: from.clone(),
                to: to.name()?,
                cost,
                is_arrow: true,
                span: to.span.clone(),
            });
        }
        listing.vertices.push(from);
    }
    Ok(listing)
}

/// `"B"`, `("B", 3)` or `(3, "B")`, among the successors of `state`.
fn successor<'a>(item: &'a Literal, state: &Literal) -> (&'a Literal, Option<&'a Literal>) {
    match item.items() {
        [cost, to] if cost.is_number() && !to.is_number() && !state.is_number() => (to, Some(cost)),
        [to, cost] => (to, Some(cost)),
        _ => (item, None),
    }
}

/// Refuses a dict of columns, and numbered states whose pairs may give the cost first.
fn refuse_other_shapes(states: &[(Literal, Literal)]) -> Result<()> {
    let keys: FxHashSet<_> = states.iter().map(|(state, _)| state.text()).collect();
    let Some((first, _)) = states.first() else {
        return Ok(());
    };
    if [["from", "to"], ["source", "target"]]
        .iter()
        .any(|pair| pair.iter().all(|key| keys.contains(key)))
    {
        return Err(errors::other_columns().at(first.span.clone()));
    }
    let pairs = || {
        states
            .iter()
            .flat_map(|(_, successors)| successors.items())
            .filter(|item| item.items().len() == 2)
    };
    let are_keys = |place: usize| pairs().all(|pair| keys.contains(pair.items()[place].text()));
    match pairs().next() {
        Some(pair) if first.is_number() && are_keys(1) && !are_keys(0) => {
            Err(errors::cost_first().at(pair.span.clone()))
        }
        _ => Ok(()),
    }
}

/// Python would keep the last of two equal keys in silence.
fn refuse_repeats(pairs: &[(Literal, Literal)]) -> Result<()> {
    let mut seen = FxHashMap::default();
    for (key, _) in pairs.iter().filter(|(key, _)| key.is_name()) {
        if let Some(first) = seen.insert(key.text(), &key.span) {
            return Err(errors::same_key(Message::typed(key.text()))
                .at(key.span.clone())
                .at(first.clone()));
        }
    }
    Ok(())
}

impl Literal {
    fn text(&self) -> &str {
        match &self.value {
            PythonValue::Text(text) | PythonValue::Number(text) => text,
            _ => "",
        }
    }

    fn items(&self) -> &[Self] {
        if let PythonValue::List(items) = &self.value {
            items
        } else {
            &[]
        }
    }

    fn is_number(&self) -> bool {
        matches!(self.value, PythonValue::Number(_))
    }

    fn is_name(&self) -> bool {
        matches!(self.value, PythonValue::Text(_))
            || (self.is_number() && self.text().parse::<i64>().is_ok())
    }

    fn is_among(&self, states: &FxHashSet<String>) -> bool {
        self.is_name() && states.contains(self.text())
    }

    /// Whether both are names, and of one type. `("A", 3)` is no edge.
    fn is_name_like(&self, other: &Self) -> bool {
        self.is_name() && other.is_name() && discriminant(&self.value) == discriminant(&other.value)
    }

    /// Such as `("A", 3)`.
    fn is_valued_name(&self) -> bool {
        let [name, value] = self.items() else {
            return false;
        };
        matches!(name.value, PythonValue::Text(_)) && value.is_number()
    }

    fn name(&self) -> Result<Named> {
        if self.is_name() {
            Named::new(self.text(), self.span.clone())
        } else {
            Err(errors::expected(errors::a_name()).at(self.span.clone()))
        }
    }

    /// A number, or NetworkX's `{"weight": 3}`.
    fn cost(&self) -> Result<Cost> {
        match &self.value {
            PythonValue::Number(digits) => cost(digits, self.span.clone()),
            PythonValue::Dict(fields)
                if let [(key, weight)] = &fields[..]
                    && key.text() == "weight" =>
            {
                weight.cost()
            }
            _ => Err(errors::expected(errors::a_number()).at(self.span.clone())),
        }
    }

    /// Whether it starts as a graph does. A slip further on is then an error, and does not make it something else.
    fn is_graph(&self) -> bool {
        let PythonValue::Dict(states) = &self.value else {
            return !self.is_matrix() && self.items().first().is_some_and(Self::is_edge);
        };
        let names = FxHashSet::from_iter(states.iter().map(|(state, _)| state.text()));
        // `{"A": {"x": 1, "y": 2}, "B": {"x": 4, "y": 0}}` gives places.
        let is_coordinate = |key: &str| ["x", "lat"].contains(&key) && !names.contains(key);
        states.iter().any(|(state, successors)| {
            let first = match &successors.value {
                PythonValue::Dict(pairs) => pairs
                    .first()
                    .map(|(to, _)| to)
                    .filter(|to| !is_coordinate(to.text())),
                _ => successors
                    .items()
                    .first()
                    .map(|first| successor(first, state).0),
            };
            first.is_some_and(|to| state.is_name_like(to))
        })
    }

    fn is_edge(&self) -> bool {
        matches!(self.items(), [from, to] | [from, to, _] if from.is_name_like(to))
    }

    /// A square of numbers with zeros down its diagonal has no names, and only looks like a list of edges.
    fn is_matrix(&self) -> bool {
        let rows = self.items();
        rows.iter()
            .enumerate()
            .all(|(index, row)| row.items().len() == rows.len() && row.items()[index].text() == "0")
    }
}
