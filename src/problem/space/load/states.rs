//! `start` and `goal`, and the values that they and `then` give to variables.

use super::Loader;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::message::Message;
use crate::base::name;
use crate::base::toml::{self, TomlValue};
use crate::problem::State;
use crate::problem::space::errors;
use crate::problem::space::formula::{Expr, Expression};

/// A condition, or else states, each with the value that gives it.
type Goal<'a> = (Option<Expr>, Vec<(State, TomlValue<'a>)>);

impl<'a> Loader<'a> {
    pub(super) fn goal(&mut self) -> Result<Goal<'a>> {
        let Some(value) = self.top.get("goal") else {
            return Ok((None, Vec::new()));
        };
        if value.as_text().is_some() {
            self.statement.goal = Some(self.written(value));
            return Ok((Some(self.compile(value)?), Vec::new()));
        }
        // `[2, 0]` is one state, unless a state has only one value.
        let items = value.items();
        let is_a_part = |item: &TomlValue| item.as_table().is_none() && item.as_list().is_none();
        let is_one_state = self.variables.parts() > 1 && items.iter().any(is_a_part);
        let states = if is_one_state { vec![value] } else { items };
        let goals = states.into_iter().map(|value| {
            self.check_whole(value)?;
            Ok((self.state(value)?, value))
        });
        Ok((None, goals.collect::<Result<_>>()?))
    }

    /// A goal that leaves a variable out was meant as a condition.
    fn check_whole(&self, goal: TomlValue) -> Result<()> {
        let Some(table) = goal.as_table() else {
            return Ok(());
        };
        let given = table
            .fields
            .iter()
            .map(|field| self.variable(field.value.key, field.place.clone()));
        let given = given.collect::<Result<Vec<_>>>()?;
        let Some(absent) =
            (0..self.variables.list.len()).find(|variable| !given.contains(variable))
        else {
            return Ok(());
        };
        let tests = table.fields.iter().map(|field| {
            let value = self.source.get(field.value.place()).unwrap_or_default();
            format!("{} == {}", field.value.key, value.replace('"', "'"))
        });
        let condition = name::printable(&tests.collect::<Vec<_>>().join(" and "));
        Err(errors::no_value(&self.variables.list[absent].name)
            .with_help(errors::partial_goal(condition))
            .at(goal))
    }

    /// `{ a = 4, b = 0 }`, or the values alone, as a flag would give them.
    pub(super) fn state(&mut self, value: TomlValue) -> Result<State> {
        let Some(table) = value.as_table() else {
            return self
                .variables
                .state(&value.as_typed()?, &self.compiler.names)
                .map_err(|error| error.at(value));
        };
        let (mut state, mut given) = (State(0), Vec::new());
        for field in &table.fields {
            let index = self
                .variable(field.value.key, field.place.clone())
                .map_err(|unknown| field.strayed().unwrap_or(unknown))?;
            if given.contains(&index) {
                return Err(toml::errors::twice(field.value.key).at(field));
            }
            given.push(index);
            let parsed = self.assigned(index, field.value)?;
            let own = self.compiler.constant(&parsed)?;
            let (variable, names) = (&self.variables.list[index], &self.compiler.names);
            let items = variable
                .items(&own, names)
                .map_err(|error| error.at(field.value))?;
            for (part, item) in variable.parts.clone().zip(items) {
                let rank = variable.domain.rank(item).ok_or_else(|| {
                    let shown = Message::typed(&names.show(item));
                    errors::outside_domain(&variable.name, shown, variable.domain.show(names))
                        .at(field.value)
                })?;
                state = self.variables.with(state, part, rank);
            }
        }
        match (0..self.variables.list.len()).find(|variable| !given.contains(variable)) {
            Some(absent) => Err(errors::no_value(&self.variables.list[absent].name).at(value)),
            None => Ok(state),
        }
    }

    /// The rank of the variable called `word`.
    pub(super) fn variable(&self, word: &str, place: Span) -> Result<usize> {
        let word = name::tidy(word);
        let names = self.variables.list.iter().map(|own| own.name.as_str());
        let rank = names.clone().position(|name| name == word);
        rank.ok_or_else(|| {
            Diagnostic::unknown(errors::unknown_variable(), &name::printable(&word), names)
                .at(place)
        })
    }

    /// What is given to a variable. A text that is one of its values is that value, and any other is a formula.
    pub(super) fn assigned(&mut self, variable: usize, value: TomlValue) -> Result<Expr> {
        let place = value.place();
        if let Some(items) = value.as_list() {
            let items = items
                .into_iter()
                .map(|item| self.assigned(variable, item))
                .collect::<Result<_>>()?;
            return Ok(Expression::Sequence(items).at(place));
        }
        if let Some(text) = value.as_text()
            && let Some(name) = self.compiler.names.find(&name::tidy(text))
            && self.variables.list[variable].domain.rank(&name).is_some()
        {
            return Ok(Expression::Value(name).at(place));
        }
        self.parse(value)
    }
}
