//! TOML values that know their place in the file, so that every refusal can point at it.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fault::{Fault, Result, Span, excerpt};
use crate::cost::{Cost, CostError};
use crate::keyword::{Keyword, canonical};
use crate::name;

const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    inner: &'a Spanned<DeValue<'a>>,
    /// The key that it stands under, for messages.
    pub key: &'a str,
}

/// A table's key, its place and its value.
#[derive(Clone)]
pub struct Field<'a> {
    pub place: Span,
    pub value: Value<'a>,
}

/// A table whose keys are matched whatever their case.
pub struct Table<'a> {
    pub fields: Vec<Field<'a>>,
    place: Option<Span>,
}

impl<'a> Value<'a> {
    pub fn place(self) -> Span {
        self.inner.span()
    }

    pub fn fault(self, cause: impl Into<String>, mend: impl Into<String>) -> Fault {
        Fault::new(cause, mend).at(self.place())
    }

    /// The value is of the wrong type.
    pub fn expected(self, what: &str, example: &str) -> Fault {
        let found = match self.inner.get_ref() {
            DeValue::String(_) => "a text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.fault(
            format!("`{}` needs {what} here, not {found}", excerpt(self.key)),
            format!("write it like {example}"),
        )
    }

    pub fn as_list(self) -> Option<Vec<Self>> {
        Some(self.inner.get_ref().as_array()?.iter().map(|inner| Self { inner, ..self }).collect())
    }

    pub fn list(self, example: &str) -> Result<Vec<Self>> {
        self.as_list().ok_or_else(|| self.expected("a list", example))
    }

    pub fn as_table(self) -> Option<Table<'a>> {
        Some(Table::new(self.inner.get_ref().as_table()?, Some(self.place())))
    }

    pub fn table(self, example: &str) -> Result<Table<'a>> {
        self.as_table().ok_or_else(|| self.expected("a table", example))
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.inner.get_ref().as_str()
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("a text", &format!("{} = \"…\"", self.key)))
    }

    /// A number's digits, or a text, which may be a number in quotes.
    pub fn as_digits(self) -> Option<&'a str> {
        match self.inner.get_ref() {
            DeValue::Integer(integer) if integer.radix() == 10 => Some(integer.as_str()),
            DeValue::Float(float) => Some(float.as_str()),
            other => other.as_str().map(str::trim),
        }
    }

    pub fn boolean(self) -> Result<bool> {
        let quoted = || canonical(self.as_text()?).parse().ok();
        self.inner
            .get_ref()
            .as_bool()
            .or_else(quoted)
            .ok_or_else(|| self.expected("true or false", &format!("{} = true", self.key)))
    }

    pub fn keyword<K: Keyword>(self) -> Result<K> {
        let typed = self.text()?;
        K::from_word(typed)
            .ok_or_else(|| Fault::unknown(&format!("value of `{}`:", self.key), typed, K::words()).at(self.place()))
    }

    pub fn integer(self, range: RangeInclusive<u32>) -> Result<u32> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let digits = self.as_digits().ok_or_else(|| self.expected(&wanted, &range.start().to_string()))?;
        let number = digits.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.fault(format!("`{}` cannot take {}", self.key, excerpt(digits)), format!("write {wanted}"))
        })
    }

    /// A number from `-most` to `most`.
    pub fn real(self, most: f64) -> Result<f64> {
        let digits = self.as_digits().ok_or_else(|| self.expected("a number", "14.69"))?;
        let number = digits.parse().ok().filter(|number: &f64| number.abs() <= most);
        let mend = format!("write a number from -{most} to {most}, with a decimal point");
        number.ok_or_else(|| self.fault(format!("`{}` cannot be {}", self.key, excerpt(digits)), mend))
    }

    pub fn cost(self) -> Result<Cost> {
        let digits = self.as_digits().ok_or_else(|| self.expected("a cost", "2.5"))?;
        cost("the cost", digits).map_err(|fault| fault.at(self.place()))
    }

    pub fn estimate(self) -> Result<Cost> {
        let digits = self.as_digits().ok_or_else(|| self.expected("a number", "2.5"))?;
        estimate(digits).map_err(|fault| fault.at(self.place()))
    }

    /// A string or an integer that names something.
    pub fn name(self) -> Result<String> {
        let written = self.as_digits().filter(|_| !self.inner.get_ref().is_float());
        let name = name::tidy(written.ok_or_else(|| self.expected("a name", "\"Dakar\", in quotes"))?);
        if name.is_empty() {
            return Err(self.fault("this name is empty", "write a name between the quotes"));
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(self.fault(format!("this name is longer than {LONGEST_NAME} characters"), "shorten it"));
        }
        if let Some(hidden) = name.chars().find(|&letter| name::is_hidden(letter)) {
            return Err(self.fault(
                format!("this name holds the invisible character U+{:04X}", hidden as u32),
                "type the name again",
            ));
        }
        Ok(name)
    }
}

/// Reads `digits` as the value of `what`.
pub fn cost(what: &str, digits: &str) -> Result<Cost> {
    digits.parse().map_err(|error| {
        let pointed = digits.replace(',', ".");
        let mend = match error {
            CostError::NotANumber if pointed.parse::<Cost>().is_ok() => format!("use a decimal point: {pointed}"),
            CostError::NotANumber => "write a number with no unit, such as 26 or 2.5".to_owned(),
            CostError::Negative => {
                "write zero or more: these algorithms give wrong answers with negative numbers".to_owned()
            }
            CostError::TooPrecise => "round it to 9 decimals or fewer".to_owned(),
            CostError::TooLarge => "use a larger unit".to_owned(),
        };
        Fault::new(format!("{what} {} {error}", excerpt(digits)), mend)
    })
}

/// A value of h. Unlike a cost it may be infinite, which marks a dead end.
pub fn estimate(digits: &str) -> Result<Cost> {
    if matches!(digits, "inf" | "+inf" | "∞") { Ok(Cost::INFINITE) } else { cost("the estimate", digits) }
}

impl<'a> Table<'a> {
    pub fn new(table: &'a DeTable<'a>, place: Option<Span>) -> Self {
        let fields =
            table.iter().map(|(key, inner)| Field { place: key.span(), value: Value { inner, key: key.get_ref() } });
        Self { fields: fields.collect(), place }
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.fields.iter().map(|field| field.value).find(|value| value.key == key || canonical(value.key) == key)
    }

    /// Reads the value of `key`, if there is one.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn require(&self, key: &str, example: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            Fault::new(format!("`{key}` is missing"), format!("add {key} = {example}")).at(self.place.clone())
        })
    }

    /// Refuses any key that is not `known`, or is given twice.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        let mut seen = vec![None; known.len()];
        for field in &self.fields {
            let (key, place) = (canonical(field.value.key), field.place.clone());
            let Some(index) = known.iter().position(|&known| known == key) else {
                let mut unknown = Fault::unknown("key", field.value.key, known.iter().copied()).at(place);
                if key.starts_with("heuristique") {
                    "keys are in English: put the values under [heuristics.h]".clone_into(&mut unknown.mend);
                } else if let Some(english) = super::fault::english_key(&key) {
                    unknown.mend = format!("keys are in English: write `{english}`");
                }
                return Err(field.strayed().filter(|_| self.place.is_some()).unwrap_or(unknown));
            };
            if let Some(first) = seen[index].replace(place.clone()) {
                return Err(Fault::new(format!("`{key}` is given twice"), "keep one").at(place).at(first));
            }
        }
        Ok(())
    }
}

impl Field<'_> {
    /// In TOML a key belongs to the last `[heading]` above it, which surprises newcomers.
    pub fn strayed(&self) -> Option<Fault> {
        let key = canonical(self.value.key);
        super::is_top_level_key(&key).then(|| {
            let mend = "move it to the top of the file, above every line in [brackets]";
            Fault::new(format!("`{key}` does not belong in this table"), mend).at(self.place.clone())
        })
    }
}
