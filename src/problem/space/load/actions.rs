//! `[[actions]]`. An action with parameters is compiled once for each of their values.

use std::collections::BTreeMap;

use super::domains::PendingDomain;
use super::{Loader, label};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::message::Message;
use crate::base::name;
use crate::base::toml::{TomlField, TomlTable, TomlValue};
use crate::problem::space::formula::{Compiler, Expression, FormulaText};
use crate::problem::space::model::{Action, Condition, Effect};
use crate::problem::space::{Schema, errors};

const MAX_ACTIONS: usize = 10_000;
/// Values of parameters may be tried that give no action, where a later domain is empty.
const MAX_TRIED: usize = 20 * MAX_ACTIONS;
const MAX_PARAMETERS: usize = 20;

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
        for entry in self
            .top
            .get("actions")
            .map_or_else(Vec::new, TomlValue::items)
        {
            let (parsed, parameters) = self.action(entry)?;
            let (before, schema) = (compiled.actions.len(), self.statement.actions.last());
            compiled.french_name = schema.and_then(|schema| schema.french_name.clone());
            compiled.add(&mut self.compiler, &parsed, &parameters, &entry.place())?;
            if compiled.actions.len() == before {
                return Err(errors::no_action()
                    .at(parameters.first().map(|(_, domain)| domain.place.clone())));
            }
        }
        if compiled.actions.is_empty() {
            return Err(self.missing("actions", EXAMPLE));
        }
        self.statement.french_names = compiled.french_names;
        Ok(compiled.actions)
    }

    /// An action whose formulas are only parsed, and its parameters.
    fn action(&mut self, entry: TomlValue) -> Result<(Action, Vec<(String, PendingDomain)>)> {
        let table = entry.table(&format!("actions = {EXAMPLE}"))?;
        table.allow(&["name", "name-fr", "for", "when", "then", "cost"])?;
        let name = table.require("name", "\"fill\"")?;
        let mut schema = Schema {
            name: name.name()?,
            cost: "1".to_owned(),
            ..Schema::default()
        };
        let parameters = self.parameters(&table, &mut schema)?;
        check_name(&schema.name, &schema).map_err(|error| error.at(name))?;
        if let Some(value) = table.get("name-fr") {
            let french = value.name()?;
            check_name(&french, &schema).map_err(|error| error.at(value))?;
            schema.french_name = Some(french);
        }
        let conditions = self.conditions(table.get("when"), &mut schema)?;
        let effects = self.effects(table.require("then", THEN)?, &mut schema)?;
        let mut cost = Expression::Value(1.into()).at(name.place());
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

    fn parameters(
        &mut self,
        action: &TomlTable,
        schema: &mut Schema,
    ) -> Result<Vec<(String, PendingDomain)>> {
        let mut parameters = Vec::new();
        for field in &action.fields_of("for", FOR)? {
            if parameters.len() == MAX_PARAMETERS {
                return Err(errors::too_many_parameters(MAX_PARAMETERS).at(field));
            }
            let (word, domain) = (self.new_word(field)?, self.written(field.value));
            schema
                .parameters
                .push((word.clone(), domain.replace('"', "")));
            parameters.push((word, self.domain(field.value)?));
        }
        Ok(parameters)
    }

    /// `when` is a table of named tests, a list of tests, or one test.
    fn conditions(
        &mut self,
        when: Option<TomlValue>,
        schema: &mut Schema,
    ) -> Result<Vec<Condition>> {
        let Some(when) = when else {
            return Ok(Vec::new());
        };

        let tests: Vec<_> = match when.as_table() {
            Some(table) => table
                .fields
                .iter()
                .map(|field| (Some(label(field)), field.value))
                .collect(),
            None => when.items().into_iter().map(|test| (None, test)).collect(),
        };
        let mut conditions = Vec::new();
        for (name, test) in tests {
            schema.conditions.push((name.clone(), self.written(test)));
            let test = self.parse(test)?;
            conditions.push(Condition { name, test });
        }
        Ok(conditions)
    }

    fn effects(&mut self, then: TomlValue, schema: &mut Schema) -> Result<Vec<Effect>> {
        let (example, mut effects) = (format!("then = {THEN}"), Vec::new());
        for field in &then.table(&example)?.fields {
            schema
                .effects
                .push((label(field), self.written(field.value)));
            effects.push(self.effect(field)?);
        }
        if effects.is_empty() {
            return Err(errors::none_listed("then", example).at(then));
        }
        Ok(effects)
    }

    fn effect(&mut self, field: &TomlField) -> Result<Effect> {
        let key = FormulaText::new(field.value.key, self.source, field.place.clone())?;
        let target = self.compiler.parse(&key)?;
        let (whole, index) = match target.node {
            Expression::Index(parts) => {
                let [list, index] = *parts;
                (list, Some(index))
            }
            _ => (target, None),
        };
        let Expression::Word(word) = &whole.node else {
            return Err(errors::not_a_target(format!("then = {THEN}")).at(field));
        };
        let variable = self.variable(word, whole.place.clone())?;
        if index.is_some() && !self.variables.list[variable].is_list {
            return Err(errors::not_a_list(word).at(field));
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
        if self.actions.len() == MAX_ACTIONS || self.tried > MAX_TRIED {
            return Err(too_many(place));
        }
        let [(word, domain), rest @ ..] = parameters else {
            let action = compile(compiler, parsed)?;
            if let Some(french) = &self.french_name {
                self.french_names
                    .insert(action.name.clone(), with_values(compiler, french));
            }
            self.actions.push(action);
            return Ok(());
        };
        for value in domain
            .list(compiler, MAX_ACTIONS)?
            .ok_or_else(|| too_many(&domain.place))?
        {
            compiler.with(word, Expression::Value(value), |compiler| {
                self.add(compiler, parsed, rest, &domain.place)
            })?;
        }
        Ok(())
    }
}

fn compile(compiler: &mut Compiler, parsed: &Action) -> Result<Action> {
    let mut action = parsed.clone();
    let tests = action.conditions.iter_mut().map(|own| &mut own.test);
    let effects = action.effects.iter_mut();
    let effects = effects.flat_map(|effect| effect.index.iter_mut().chain([&mut effect.value]));
    for formula in tests.chain(effects).chain([&mut action.cost]) {
        *formula = compiler.compile(formula)?;
    }
    action.name = with_values(compiler, &parsed.name);
    Ok(action)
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
    let mut words = Vec::new();
    fill(name, |word| {
        words.push(word.to_owned());
        String::new()
    });
    let Some(word) = words.iter().find(|&word| known().all(|own| own != word)) else {
        return Ok(());
    };
    let help = schema
        .parameters
        .is_empty()
        .then(|| errors::declare_parameter(FOR));
    Err(Diagnostic::unknown(errors::unknown_parameter(), word, known()).with_help(help))
}
