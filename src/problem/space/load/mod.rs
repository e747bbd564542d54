//! `kind = "space"`.

mod actions;
mod domains;
mod states;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::formula::{self, Compiler, Expr, Expression, FormulaText, Rational};
use super::model::{Condition, Model, SpaceRules};
use super::variables::Variables;
use super::{Formulation, NamedEstimate, Statement, WrittenEstimate, errors, relax};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::{Message, did_you_mean};
use crate::base::name;
use crate::base::toml::{self, TomlField, TomlTable, TomlValue};
use crate::problem::Described;
use crate::problem::loader::{Loaded, Surroundings};

pub const KEYS: &[&str] = &[
    "constants",
    "variables",
    "constraints",
    "actions",
    "heuristics",
    "unit",
];

struct Loader<'a> {
    top: &'a TomlTable<'a>,
    source: &'a str,
    compiler: Compiler,
    variables: Variables,
    statement: Statement,
    /// The names that a domain or a constant gives.
    declared: FxHashSet<String>,
}

pub fn read(top: &TomlTable, surroundings: &Surroundings) -> Result<Loaded<Formulation>> {
    let mut loader = Loader {
        top,
        source: surroundings.source,
        compiler: Compiler::default(),
        variables: Variables::default(),
        statement: Statement::default(),
        declared: FxHashSet::default(),
    };
    loader.constants()?;
    loader.variables()?;
    let rules = SpaceRules {
        constraints: loader.constraints()?,
        actions: loader.actions()?,
    };
    let heuristics = loader.heuristics()?;
    let start = top.read("start", |value| Ok((loader.state(value)?, value)))?;
    let (goal, goals) = loader.goal()?;
    let doubt = loader.doubt(goal.as_ref());
    let decimals = rules.actions.iter().map(|action| action.cost.decimals());
    loader.statement.decimals = decimals.max().unwrap_or(0);
    let space = Formulation {
        goal: goal.map(Arc::new),
        heuristics,
        statement: loader.statement.into(),
        start: start.map(|(state, _)| state),
        ..Formulation::new(Model::new(loader.variables, loader.compiler.names), rules)
    };
    for &(state, value) in start.iter().chain(&goals) {
        space.open(state).map_err(|error| error.or_at(value))?;
    }
    Ok(Loaded {
        start: space.start,
        goals: goals.iter().map(|&(state, _)| state).collect(),
        doubt,
        space,
    })
}

impl<'a> Loader<'a> {
    /// The entries of a table whose keys the user chooses.
    fn entries(&self, key: &str, example: &str) -> Result<Vec<TomlField<'a>>> {
        let fields = self.top.fields_of(key, example)?;
        // Under a [heading], a key that the top of the file lacks has most likely slipped there.
        let has_strayed = |field: &&TomlField| {
            let key = field.value.key;
            ["start", "goal", "heuristic", "variables", "actions"].contains(&key)
                && self.top.get(key).is_none()
        };
        match fields.iter().find(has_strayed).and_then(TomlField::strayed) {
            Some(strayed) => Err(strayed),
            None => Ok(fields),
        }
    }

    /// The key of `field`, as a new name for formulas to use.
    fn new_word(&self, field: &TomlField) -> Result<String> {
        let word = name::tidy(field.value.key);
        let shown = Message::typed(&name::printable(&word));
        match self.compiler.meaning(&word) {
            _ if !formula::is_word(&word) => Err(errors::not_a_word(shown).at(field)),
            Some(_) => Err(errors::taken(shown).at(field)),
            None => Ok(word),
        }
    }

    fn constants(&mut self) -> Result<()> {
        for field in self.entries("constants", "constants = { n = 3 }")? {
            let word = self.new_word(&field)?;
            let is_formula =
                |text: &str| !formula::is_word(text) && Rational::parse(text).is_none();
            if field.value.as_text().is_some_and(is_formula) {
                return Err(field.value.expected(errors::a_constant(), "n = 3"));
            }
            let value = self.literal(field.value)?;
            self.statement
                .constants
                .push((word.clone(), self.compiler.names.show(&value)));
            self.compiler.define(word, Expression::Value(value));
        }
        Ok(())
    }

    /// A number, a name or a list, as TOML writes it.
    fn literal(&mut self, value: TomlValue) -> Result<formula::Value> {
        if let Some(items) = value.as_list() {
            let items: Result<_> = items.into_iter().map(|item| self.literal(item)).collect();
            return Ok(formula::Value::List(items?));
        }
        if let Some(truth) = value.as_boolean() {
            return Ok(truth.into());
        }
        match (value.as_digits().map(Rational::parse), value.as_text()) {
            (Some(Some(number)), _) => Ok(formula::Value::Number(number)),
            (_, Some(_)) => {
                let name = value.name()?;
                self.declared.insert(name.clone());
                Ok(self.compiler.names.add(&name))
            }
            (Some(None), None) => Err(formula::errors::overflow().at(value)),
            (None, None) => {
                Err(value.expected(errors::a_constant(), &format!("{} = 3", value.key)))
            }
        }
    }

    /// A formula in quotes, or a plain number, not yet compiled.
    fn parse(&mut self, value: TomlValue) -> Result<Expr> {
        if let Some(text) = value.as_text() {
            return self
                .compiler
                .parse(&FormulaText::new(text, self.source, value.place())?);
        }
        if value.as_digits().is_none() && value.as_boolean().is_none() {
            return Err(value.expected(errors::a_formula(), &format!("{} = \"a + b\"", value.key)));
        }
        Ok(Expression::Value(self.literal(value)?).at(value.place()))
    }

    fn compile(&mut self, value: TomlValue) -> Result<Expr> {
        let parsed = self.parse(value)?;
        self.compiler.compile(&parsed)
    }

    /// A value as the file has it, on one line and without its quotes.
    fn written(&self, value: TomlValue) -> String {
        let text = value.as_text().or(self.source.get(value.place()));
        name::printable(&name::tidy(text.unwrap_or_default()))
    }

    fn constraints(&mut self) -> Result<Vec<Condition>> {
        let mut constraints = Vec::new();
        for field in self.entries("constraints", "constraints = { safe = \"m >= c\" }")? {
            let name = label(&field);
            self.statement
                .constraints
                .push((name.clone(), self.written(field.value)));
            constraints.push(Condition {
                name: Some(name),
                test: self.compile(field.value)?,
            });
        }
        Ok(constraints)
    }

    fn heuristics(&mut self) -> Result<Vec<NamedEstimate>> {
        let mut heuristics = Vec::new();
        for field in self.entries("heuristics", "heuristics = { gap = \"abs(a - 2)\" }")? {
            let written = match field.value.as_text().and_then(relax::dropped) {
                Some(dropped) => {
                    WrittenEstimate::Relaxation(dropped.into_iter().map(str::to_owned).collect())
                }
                None => WrittenEstimate::Formula(self.compile(field.value)?.into()),
            };
            self.statement
                .heuristics
                .push((label(&field), self.written(field.value)));
            heuristics.push(NamedEstimate {
                name: label(&field),
                place: field.value.place(),
                written,
            });
        }
        Ok(heuristics)
    }

    /// What Python would take, but is most likely a slip.
    fn doubt(&self, goal: Option<&Expr>) -> Option<Diagnostic> {
        let mut quoted = self.compiler.quoted.iter();
        if let Some((name, place)) = quoted.find(|(name, _)| !self.declared.contains(name)) {
            let mut declared: Vec<_> = self.declared.iter().map(String::as_str).collect();
            declared.sort_unstable();
            let help = name::closest(name, declared).map(did_you_mean);
            let error = errors::unknown_value(Message::typed(name)).with_help(help);
            return Some(error.at(place.clone()).warning());
        }
        goal.filter(|goal| goal.reads() == 0)
            .map(|goal| errors::fixed_goal().at(goal.place.clone()).warning())
    }

    fn missing(&self, key: &str, example: &str) -> Diagnostic {
        match self.top.get(key) {
            Some(empty) => errors::none_listed(key, format!("{key} = {example}")).at(empty),
            None => toml::errors::missing(key, example),
        }
    }
}

/// The key of `field`, to be shown.
fn label(field: &TomlField) -> String {
    name::printable(&name::tidy(field.value.key))
}
