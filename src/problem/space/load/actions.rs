//! `[[actions]]`. An action with parameters is compiled once for each of their values.

use std::collections::BTreeMap;

use super::domains::PendingDomain;
use super::{Loader, label};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::message::Message;
use crate::base::name;
use crate::base::toml::{Field, Value};
use crate::problem::space::formula::{Compiler, Expr, Expression, Text};
use crate::problem::space::model::{Action, Condition, Effect};
use crate::problem::space::{Schema, errors};

const MAX_ACTIONS: usize = 10_000;

const EXAMPLE: &str = "[{ name = \"fill\", then = { a = 4 } }]";
const FOR: &str = "for = { i = \"0..2\" }";
const THEN: &str = "{ a = \"a + 1\", \"x[i]\" = 0 }";

/// The actions so far, and how many values of parameters have been tried for them.
#[derive(Default)]
struct Compiled {
    actions: Vec<Action>,
    tried: usize,
    /// The French name of the action that is being added, as it is written.
    french_name: Option<String>,
    french_names: BTreeMap<String, String>,
}

impl Loader<'_> {
    pub(super) fn actions(&mut self) -> Result<Vec<Action>> {
        let mut compiled = Compiled::default();
        for entry in self.top.get("actions").map_or_else(Vec::new, Value::items) {
            let (parsed, parameters) = self.action(entry)?;
            let (before, schema) = (compiled.actions.len(), self.statement.actions.last());
            compiled.french_name = schema.and_then(|schema| schema.french_name.clone());
            compiled.add(&mut self.compiler, &parsed, &parameters, &entry.place())?;
            if compiled.actions.len() == before {
                return Err(errors::no_action()
                    .at(parameters.first().map(|(_, draft)| draft.place.clone())));
            }
        }
        if compiled.actions.is_empty() {
            return Err(self.missing("actions", EXAMPLE));
        }
        self.statement.french_names = compiled.french_names;
        Ok(compiled.actions)
    }

    /// An action whose formulas are only parsed, and its parameters.
    fn action(&mut self, entry: Value) -> Result<(Action, Vec<(String, PendingDomain)>)> {
        const MOST_PARAMETERS: usize = 20;
        let table = entry.table(&format!("actions = {EXAMPLE}"))?;
        table.allow(&["name", "name-fr", "for", "when", "then", "cost"])?;
        let name = table.require("name", "\"fill\"")?;
        let mut schema = Schema {
            name: name.name()?,
            cost: "1".to_owned(),
            ..Schema::default()
        };

        let mut parameters = Vec::new();
        for field in table
            .read("for", |value| value.table(FOR))?
            .map_or_else(Vec::new, |table| table.fields)
        {
            if parameters.len() == MOST_PARAMETERS {
                return Err(errors::too_many_parameters(MOST_PARAMETERS).at(field.place));
            }
            let word = self.new_word(&field)?;
            schema
                .parameters
                .push((word.clone(), self.written(field.value).replace('"', "")));
            parameters.push((word, self.draft(field.value)?));
        }
        check_name(&schema.name, &schema).map_err(|error| error.at(name))?;
        if let Some(value) = table.get("name-fr") {
            let french = value.name()?;
            check_name(&french, &schema).map_err(|error| error.at(value))?;
            schema.french_name = Some(french);
        }

        let tests = match table.get("when").map(|when| (when, when.as_table())) {
            Some((_, Some(named))) => named
                .fields
                .iter()
                .map(|field| (Some(label(field)), field.value))
                .collect(),
            Some((when, None)) => when.items().into_iter().map(|test| (None, test)).collect(),
            None => Vec::new(),
        };
        let mut conditions = Vec::new();
        for (name, test) in tests {
            schema.conditions.push((name.clone(), self.written(test)));
            conditions.push(Condition {
                name,
                test: self.parse(test)?,
            });
        }

        let then = table.require("then", THEN)?;
        let mut effects = Vec::new();
        for field in then.table(&format!("then = {THEN}"))?.fields {
            schema
                .effects
                .push((label(&field), self.written(field.value)));
            effects.push(self.effect(&field)?);
        }
        if effects.is_empty() {
            return Err(errors::none_listed("then", format!("then = {THEN}")).at(then));
        }

        let mut cost = Expr {
            node: Expression::Value(1.into()),
            place: name.place(),
        };
        if let Some(value) = table.get("cost") {
            (schema.cost, cost) = (self.written(value), self.parse(value)?);
        }
        let action = Action {
            name: schema.name.clone(),
            conditions,
            effects,
            cost,
        };
        self.statement.actions.push(schema);
        Ok((action, parameters))
    }

    fn effect(&mut self, field: &Field) -> Result<Effect> {
        let target = self.compiler.parse(&Text::new(
            field.value.key,
            self.source,
            field.place.clone(),
        )?)?;
        let (whole, index) = match target.node {
            Expression::Index(parts) => {
                let [list, index] = *parts;
                (list, Some(index))
            }
            _ => (target, None),
        };
        let Expression::Word(word) = &whole.node else {
            return Err(errors::not_a_target(format!("then = {THEN}")).at(field.place.clone()));
        };
        let variable = self.variable(word, whole.place.clone())?;
        if index.is_some() && !self.variables.list[variable].is_list {
            return Err(errors::not_a_list(word).at(field.place.clone()));
        }
        Ok(Effect {
            variable,
            index,
            value: self.assigned(variable, field.value)?,
        })
    }
}

impl Compiled {
    /// Adds `parsed` for each value of the `parameters` that have none yet, the first outermost.
    fn add(
        &mut self,
        compiler: &mut Compiler,
        parsed: &Action,
        parameters: &[(String, PendingDomain)],
        place: &Span,
    ) -> Result<()> {
        let too_many =
            |place: &Span| errors::too_many_actions(Message::count(MAX_ACTIONS)).at(place.clone());
        self.tried += 1;
        if self.actions.len() == MAX_ACTIONS || self.tried > 20 * MAX_ACTIONS {
            return Err(too_many(place));
        }
        let [(word, draft), rest @ ..] = parameters else {
            let action = compile(compiler, parsed)?;
            if let Some(french) = &self.french_name {
                self.french_names
                    .insert(action.name.clone(), with_values(compiler, french));
            }
            self.actions.push(action);
            return Ok(());
        };
        for value in draft
            .list(compiler, MAX_ACTIONS)?
            .ok_or_else(|| too_many(&draft.place))?
        {
            compiler.with(word, Expression::Value(value), |compiler| {
                self.add(compiler, parsed, rest, &draft.place)
            })?;
        }
        Ok(())
    }
}

fn compile(compiler: &mut Compiler, parsed: &Action) -> Result<Action> {
    let conditions = parsed.conditions.iter().map(|condition| {
        Ok(Condition {
            name: condition.name.clone(),
            test: compiler.compile(&condition.test)?,
        })
    });
    let conditions = conditions.collect::<Result<_>>()?;
    let effects = parsed.effects.iter().map(|effect| {
        let index = effect
            .index
            .as_ref()
            .map(|index| compiler.compile(index))
            .transpose()?;
        Ok(Effect {
            variable: effect.variable,
            index,
            value: compiler.compile(&effect.value)?,
        })
    });
    let effects = effects.collect::<Result<_>>()?;
    Ok(Action {
        name: with_values(compiler, &parsed.name),
        conditions,
        effects,
        cost: compiler.compile(&parsed.cost)?,
    })
}

/// `name`, with the values that its parameters now have.
fn with_values(compiler: &Compiler, name: &str) -> String {
    fill(name, |word| match compiler.meaning(word) {
        Some(Expression::Value(value)) => name::excerpt(&compiler.names.show(value)),
        _ => String::new(),
    })
}

/// `name`, with each `{word}` replaced.
fn fill(name: &str, mut value: impl FnMut(&str) -> String) -> String {
    let (mut filled, mut rest) = (String::new(), name);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((word, after)) = after.split_once('}')
    {
        filled.extend([before, &value(word.trim())]);
        rest = after;
    }
    filled + rest
}

/// Refuses a `{word}` that is no parameter.
fn check_name(name: &str, schema: &Schema) -> Result<()> {
    let known = || schema.parameters.iter().map(|(word, _)| word.as_str());
    let mut unknown = None;
    fill(name, |word| {
        if !known().any(|known| known == word) {
            unknown.get_or_insert(Diagnostic::unknown(
                errors::unknown_parameter(),
                word,
                known(),
            ));
        }
        String::new()
    });
    match unknown {
        Some(error) if schema.parameters.is_empty() => {
            Err(error.with_help(errors::declare_parameter(FOR)))
        }
        Some(error) => Err(error),
        None => Ok(()),
    }
}
