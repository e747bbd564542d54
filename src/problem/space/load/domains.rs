//! `variables`, and the domains that variables and parameters have.

use super::Loader;
use crate::base::diagnostic::{Result, Span};
use crate::base::message::Message;
use crate::base::name;
use crate::base::toml;
use crate::problem::space::errors;
use crate::problem::space::formula::errors::described;
use crate::problem::space::formula::{self, Compiler, Expr, Expression, FormulaText, Value};
use crate::problem::space::variables::{Domain, MAX_BITS, MAX_PARTS, SEPARATORS};

/// The most values in a domain that is a list.
const MAX_LISTED: usize = 1000;

/// A domain that is not worked out yet, since it may depend on a parameter.
pub struct PendingDomain {
    values: Values,
    /// That of a list of such values.
    length: Option<Expr>,
    pub place: Span,
}

enum Values {
    Range(Expr, Expr),
    List(Expr),
}

impl Loader<'_> {
    pub(super) fn variables(&mut self) -> Result<()> {
        const EXAMPLE: &str = "{ a = \"0..4\", side = [\"left\", \"right\"] }";
        for field in self.entries("variables", &format!("variables = {EXAMPLE}"))? {
            let (word, pending) = (self.new_word(&field)?, self.domain(field.value)?);
            let length = pending.length(&mut self.compiler)?;
            let domain = match pending.values(&mut self.compiler)? {
                Domain::Range(low, high) if low > high => Err(errors::empty_range(low, high)),
                Domain::Listed(values) => self.sorted(&values, &word),
                range => Ok(range),
            };
            let domain = domain.map_err(|error| error.at(pending.place))?;
            let shown = domain.show(&self.compiler.names);
            self.statement.variables.push((word.clone(), shown, length));
            let first = self.variables.parts();
            if !self.variables.add(word.clone(), domain, length) {
                return Err(errors::state_too_large(MAX_PARTS, MAX_BITS).at(field.value));
            }
            let parts = length.map(|length| Expression::Parts(first..first + length));
            self.compiler
                .define(word, parts.unwrap_or(Expression::Part(first)));
        }
        if self.variables.list.is_empty() {
            return Err(self.missing("variables", EXAMPLE));
        }
        Ok(())
    }

    /// A variable's values in alphabetical order, which becomes that of the states.
    fn sorted(&self, values: &[Value], variable: &str) -> Result<Domain> {
        let names = &self.compiler.names;
        if values.is_empty() {
            return Err(errors::none_listed(variable, "[\"left\", \"right\"]"));
        }
        if values.len() > MAX_LISTED {
            return Err(errors::too_many_values(Message::count(MAX_LISTED)));
        }
        for (index, value) in values.iter().enumerate() {
            let shown = names.show(value);
            match value {
                Value::Name(_) if shown.contains(|sign| SEPARATORS.contains(sign)) => {
                    return Err(errors::separator_in_name(shown));
                }
                Value::Name(_) => {}
                _ if value.whole().is_some() => {}
                _ => {
                    return Err(errors::not_a_value(described(value, names)));
                }
            }
            if values[..index].contains(value) {
                return Err(errors::value_twice(shown));
            }
        }
        let mut values = values.to_vec();
        values.sort_by(|a, b| match (a.whole(), b.whole()) {
            (Some(a), Some(b)) => a.cmp(&b),
            (None, None) => {
                let (a, b) = (names.show(a), names.show(b));
                name::alphabetical(&name::fold(&a), &name::fold(&b)).then(a.cmp(&b))
            }
            (a, b) => b.cmp(&a),
        });
        Ok(Domain::Listed(values.into()))
    }

    pub(super) fn domain(&mut self, value: toml::TomlValue) -> Result<PendingDomain> {
        let Some(table) = value.as_table() else {
            return Ok(PendingDomain {
                values: self.values(value)?,
                length: None,
                place: value.place(),
            });
        };
        table.allow(&["length", "values"])?;
        let (length, values) = (
            table.require("length", "3")?,
            table.require("values", "\"0..1\"")?,
        );
        Ok(PendingDomain {
            length: Some(self.parse(length)?),
            values: self.values(values)?,
            place: values.place(),
        })
    }

    fn values(&mut self, value: toml::TomlValue) -> Result<Values> {
        if value.as_list().is_some() {
            let list = Expression::Value(self.literal(value)?);
            return Ok(Values::List(list.at(value.place())));
        }
        let Some(text) = value.as_text() else {
            return Err(value.expected(errors::a_domain(), &format!("{} = \"0..4\"", value.key)));
        };
        let text = FormulaText::new(text, self.source, value.place())?;
        let before = self.compiler.quoted.len();
        let values = match text.ends() {
            Some([low, high]) => {
                Values::Range(self.compiler.parse(&low)?, self.compiler.parse(&high)?)
            }
            None => Values::List(self.compiler.parse(&text)?),
        };
        self.declared
            .extend(self.compiler.quoted.drain(before..).map(|(name, _)| name));
        Ok(values)
    }
}

impl PendingDomain {
    fn length(&self, compiler: &mut Compiler) -> Result<Option<usize>> {
        let Some(expr) = &self.length else {
            return Ok(None);
        };
        let value = compiler.constant(expr)?;
        match value.whole() {
            Some(length @ 1..) => Ok(Some(length.try_into().unwrap_or(usize::MAX))),
            _ => Err(errors::bad_length(described(&value, &compiler.names)).at(expr.place.clone())),
        }
    }

    /// In the order of the file. A range may be empty.
    fn values(&self, compiler: &mut Compiler) -> Result<Domain> {
        let mut end = |expr: &Expr| {
            let value = compiler.constant(expr)?;
            let error = || formula::errors::not_whole(Message::typed(&compiler.names.show(&value)));
            value.whole().ok_or_else(|| error().at(expr.place.clone()))
        };
        match &self.values {
            Values::Range(low, high) => Ok(Domain::Range(end(low)?, end(high)?)),
            Values::List(expr) => {
                match compiler.constant(expr)? {
                    Value::List(values) => Ok(Domain::Listed(values)),
                    other => Err(errors::not_a_domain(described(&other, &compiler.names))
                        .at(self.place.clone())),
                }
            }
        }
    }

    /// Each value that a parameter takes. None if they are more than `most`.
    pub fn list(&self, compiler: &mut Compiler, most: usize) -> Result<Option<Vec<Value>>> {
        let values: Vec<_> = match self.values(compiler)? {
            Domain::Range(low, high) => (low..=high).take(most + 1).map(Value::from).collect(),
            Domain::Listed(values) => values.iter().take(most + 1).cloned().collect(),
        };
        let Some(length) = self.length(compiler)? else {
            return Ok((values.len() <= most).then_some(values));
        };
        let count = values.len().checked_pow(length as u32);
        if length > MAX_PARTS || count.is_none_or(|count| count > most) {
            return Ok(None);
        }
        let mut lists = vec![Vec::new()];
        for _ in 0..length {
            let longer = lists.iter().flat_map(|list| {
                values
                    .iter()
                    .map(move |value| [&list[..], std::slice::from_ref(value)].concat())
            });
            lists = longer.collect();
        }
        let lists = lists.into_iter().map(|list| Value::List(list.into()));
        Ok(Some(lists.collect()))
    }
}
