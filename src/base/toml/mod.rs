//! TOML values that know their place in the file, so that every refusal can point at it.

pub mod errors;
mod pieces;
mod syntax;
mod tree;

use std::ops::RangeInclusive;

use self::tree::{TomlKind, TomlNode, TomlTree};
use super::cost::{Cost, CostError};
use super::diagnostic::{Diagnostic, Result, Span};
use super::keyword::{Keyword, canonical};
use super::lang::Lang;
use super::message::Message;
use super::name;

const LONGEST_NAME: usize = 100;

pub struct TomlDocument(TomlTree);

#[derive(Clone, Copy)]
pub struct TomlValue<'a> {
    tree: &'a TomlTree,
    node: &'a TomlNode,
    /// The key that it stands under, for messages.
    pub key: &'a str,
    /// The keys that belong at the top of its file.
    top_keys: fn(&str) -> bool,
}

/// A table's key, its place and its value.
#[derive(Clone)]
pub struct TomlField<'a> {
    pub place: Span,
    pub value: TomlValue<'a>,
}

/// A table whose keys are matched whatever their case.
pub struct TomlTable<'a> {
    pub fields: Vec<TomlField<'a>>,
    place: Option<Span>,
}

impl TomlDocument {
    pub fn parse(source: &str) -> Result<Self> {
        syntax::check_size(source)?;
        TomlTree::parse(source)
            .map(Self)
            .map_err(|error| syntax::explain(source, &error))
    }

    /// `top_keys` tells the keys that belong there,
    /// so that one under a `[heading]` can be called back.
    pub fn top(&self, top_keys: fn(&str) -> bool) -> TomlTable<'_> {
        TomlTable::new(&self.0, self.0.root(), None, top_keys)
    }
}

/// The `lang` of a file, even one that does not parse: its faults are worded in it.
pub fn language(source: &str) -> Option<Lang> {
    /// The key stands at the top, so a huge file is not read to its end.
    const TOP_LINES: usize = 1000;
    let top = source.lines().take(TOP_LINES);
    let mut lines = top.filter_map(|line| line.split_once('='));
    let (_, value) = lines.find(|(key, _)| key.trim().eq_ignore_ascii_case("lang"))?;
    let mut words = value.split(|sign: char| !sign.is_alphabetic());
    Lang::from_word(words.find(|word| !word.is_empty())?)
}

impl From<TomlValue<'_>> for Option<Span> {
    fn from(value: TomlValue) -> Self {
        Some(value.place())
    }
}

impl<'a> TomlValue<'a> {
    pub fn place(self) -> Span {
        self.node.place()
    }

    /// The value is of the wrong type.
    pub fn expected(self, what: Message, example: &str) -> Diagnostic {
        let found = match self.node.kind {
            TomlKind::Text => errors::a_text(),
            TomlKind::Integer { .. } | TomlKind::Float => errors::a_number(),
            TomlKind::Boolean(_) => errors::a_boolean(),
            TomlKind::Date => errors::a_date(),
            TomlKind::List => errors::a_list(),
            TomlKind::Table => errors::a_table(),
        };
        errors::wrong_type(Message::typed(self.key), what, found, example).at(self)
    }

    pub fn as_list(self) -> Option<Vec<Self>> {
        (self.node.kind == TomlKind::List).then(|| {
            let items = self.tree.parts(self.node).iter();
            items.map(|node| Self { node, ..self }).collect()
        })
    }

    pub fn list(self, example: &str) -> Result<Vec<Self>> {
        self.as_list()
            .ok_or_else(|| self.expected(errors::a_list(), example))
    }

    /// The items of a list, or else the value alone.
    pub fn items(self) -> Vec<Self> {
        self.as_list().unwrap_or_else(|| vec![self])
    }

    pub fn as_table(self) -> Option<TomlTable<'a>> {
        (self.node.kind == TomlKind::Table)
            .then(|| TomlTable::new(self.tree, self.node, Some(self.place()), self.top_keys))
    }

    pub fn table(self, example: &str) -> Result<TomlTable<'a>> {
        self.as_table()
            .ok_or_else(|| self.expected(errors::a_table(), example))
    }

    pub fn as_text(self) -> Option<&'a str> {
        (self.node.kind == TomlKind::Text).then(|| self.tree.text(self.node))
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text()
            .ok_or_else(|| self.expected(errors::a_text(), &format!("{} = \"…\"", self.key)))
    }

    /// A text to be shown on one line.
    pub fn label(self) -> Result<String> {
        Ok(name::printable(&name::tidy(self.text()?)))
    }

    /// A number's digits, or a text, which may be a number in quotes.
    pub fn as_digits(self) -> Option<&'a str> {
        match self.node.kind {
            TomlKind::Integer { is_decimal: true } | TomlKind::Float => {
                Some(self.tree.text(self.node))
            }
            _ => self.as_text().map(str::trim),
        }
    }

    pub fn as_boolean(self) -> Option<bool> {
        match self.node.kind {
            TomlKind::Boolean(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn boolean(self) -> Result<bool> {
        let quoted = || canonical(self.as_text()?).parse().ok();
        let example = || format!("{} = true", self.key);
        self.as_boolean()
            .or_else(quoted)
            .ok_or_else(|| self.expected(errors::a_boolean(), &example()))
    }

    pub fn keyword<K: Keyword>(self) -> Result<K> {
        let typed = self.text()?;
        K::from_word(typed).ok_or_else(|| {
            Diagnostic::unknown(errors::unknown_value(self.key), typed, K::words()).at(self)
        })
    }

    /// A number that `fits`, which `wanted` describes.
    fn number<T: std::str::FromStr>(
        self,
        fits: impl Fn(&T) -> bool,
        wanted: Message,
        example: &str,
    ) -> Result<T> {
        let digits = self
            .as_digits()
            .ok_or_else(|| self.expected(wanted.clone(), example))?;
        let number = digits.parse().ok().filter(fits);
        number.ok_or_else(|| errors::cannot_take(self.key, Message::typed(digits), wanted).at(self))
    }

    pub fn integer(self, range: RangeInclusive<u32>) -> Result<u32> {
        let wanted = errors::a_whole_number(*range.start(), *range.end());
        let example = range.start().to_string();
        self.number(|number| range.contains(number), wanted, &example)
    }

    /// A number from `-most` to `most`.
    pub fn real(self, most: f64) -> Result<f64> {
        self.number(
            |number: &f64| number.abs() <= most,
            errors::a_real(most),
            "14.69",
        )
    }

    pub fn cost(self) -> Result<Cost> {
        let digits = self
            .as_digits()
            .ok_or_else(|| self.expected(errors::a_cost(), "2.5"))?;
        cost(digits, errors::the_cost).map_err(|error| error.at(self))
    }

    pub fn estimate(self) -> Result<Cost> {
        let digits = self
            .as_digits()
            .ok_or_else(|| self.expected(errors::a_number(), "2.5"))?;
        estimate(digits).map_err(|error| error.at(self))
    }

    /// A string or an integer that names something.
    pub fn name(self) -> Result<String> {
        let name = match self.as_digits() {
            Some(written) if self.node.kind != TomlKind::Float => name::tidy(written),
            _ => return Err(self.expected(errors::a_name(), "\"Dakar\"")),
        };
        self::name(&name).map_err(|error| error.at(self))
    }

    /// A cell or a board as a flag would give it: `[3, 7]` is `3, 7`,
    /// and rows are set apart by `/`.
    pub fn as_typed(self) -> Result<String> {
        let Some(parts) = self.as_list() else {
            return self
                .as_digits()
                .map(str::to_owned)
                .ok_or_else(|| self.expected(errors::whole_numbers(), "[3, 7]"));
        };
        let has_rows = parts
            .iter()
            .any(|part| part.as_list().is_some() || part.as_text().is_some());
        let parts = parts
            .into_iter()
            .map(Self::as_typed)
            .collect::<Result<Vec<_>>>()?;
        Ok(parts.join(if has_rows { " / " } else { ", " }))
    }
}

/// `describe` says what the digits are the value of.
fn cost(digits: &str, describe: fn(Message) -> Message) -> Result<Cost> {
    digits.parse().map_err(|error| {
        let (what, pointed) = (describe(Message::typed(digits)), digits.replace(',', "."));
        match error {
            CostError::NotANumber if pointed.parse::<Cost>().is_ok() => {
                errors::not_a_number(what).with_help(errors::decimal_point(pointed))
            }
            CostError::NotANumber => errors::not_a_number(what),
            CostError::Negative => errors::negative(what),
            CostError::TooPrecise => errors::too_precise(what),
            CostError::TooLarge => errors::too_large(what),
        }
    })
}

/// The name of a state, in whichever notation it is written.
pub fn name(written: &str) -> Result<String> {
    let name = name::tidy(written);
    match name.chars().find(|&letter| name::is_hidden(letter)) {
        _ if name.is_empty() => Err(errors::empty_name()),
        _ if name.chars().count() > LONGEST_NAME => Err(errors::long_name(LONGEST_NAME)),
        Some(hidden) => Err(errors::invisible(format!("{:04X}", hidden as u32))),
        None => Ok(name),
    }
}

pub fn edge_cost(digits: &str) -> Result<Cost> {
    cost(digits, errors::the_cost)
}

/// A value of h. Unlike a cost it may be infinite, which marks a dead end.
pub fn estimate(digits: &str) -> Result<Cost> {
    if matches!(digits, "inf" | "+inf" | "∞") {
        Ok(Cost::INFINITE)
    } else {
        cost(digits, errors::the_estimate)
    }
}

impl<'a> TomlTable<'a> {
    fn new(
        tree: &'a TomlTree,
        table: &TomlNode,
        place: Option<Span>,
        top_keys: fn(&str) -> bool,
    ) -> Self {
        let (pairs, _) = tree.parts(table).as_chunks();
        let fields = pairs.iter().map(|[key, node]| TomlField {
            place: key.place(),
            value: TomlValue {
                tree,
                node,
                key: tree.text(key),
                top_keys,
            },
        });
        Self {
            fields: fields.collect(),
            place,
        }
    }

    pub fn get(&self, key: &str) -> Option<TomlValue<'a>> {
        self.fields
            .iter()
            .map(|field| field.value)
            .find(|value| value.key == key || canonical(value.key) == key)
    }

    pub fn place_of(&self, key: &str) -> Option<Span> {
        self.get(key).map(TomlValue::place)
    }

    /// Reads the value of `key`, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(TomlValue<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn require(&self, key: &str, example: &str) -> Result<TomlValue<'a>> {
        self.get(key)
            .ok_or_else(|| errors::missing(key, example).at(self.place.clone()))
    }

    /// The items of the list under `key`, or none if there is no such key.
    pub fn list(&self, key: &str, example: &str) -> Result<Vec<TomlValue<'a>>> {
        self.get(key)
            .map_or(Ok(Vec::new()), |list| list.list(example))
    }

    /// The same for the fields of a table.
    pub fn fields_of(&self, key: &str, example: &str) -> Result<Vec<TomlField<'a>>> {
        self.get(key)
            .map_or(Ok(Vec::new()), |table| Ok(table.table(example)?.fields))
    }

    /// The text under `key`, to be shown on one line. An empty one counts as none.
    pub fn label(&self, key: &str) -> Result<Option<String>> {
        Ok(self
            .read(key, TomlValue::label)?
            .filter(|text| !text.is_empty()))
    }

    /// Refuses any key that is not `known`, or is given twice.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        let mut seen = vec![None; known.len()];
        for field in &self.fields {
            let (key, place) = (canonical(field.value.key), field.place.clone());
            let Some(index) = known.iter().position(|&known| known == key) else {
                let strayed = field.strayed().filter(|_| self.place.is_some());
                return Err(strayed.unwrap_or_else(|| field.unknown(known)));
            };
            if let Some(first) = seen[index].replace(place.clone()) {
                return Err(errors::twice(key).at(place).at(first));
            }
        }
        Ok(())
    }
}

impl From<&TomlField<'_>> for Option<Span> {
    fn from(field: &TomlField) -> Self {
        Some(field.place.clone())
    }
}

impl TomlField<'_> {
    /// The error of a key that is none of those `known`.
    pub fn unknown(&self, known: &[&str]) -> Diagnostic {
        let key = self.value.key;
        let english = syntax::english_key(&canonical(key)).map(errors::keys_are_english);
        let unknown = Diagnostic::unknown(errors::unknown_key(), key, known.iter().copied());
        unknown.with_help(english).at(self)
    }

    /// In TOML a key belongs to the last `[heading]` above it, which surprises newcomers.
    pub fn strayed(&self) -> Option<Diagnostic> {
        let key = canonical(self.value.key);
        (self.value.top_keys)(&key).then(|| errors::strayed(key).at(self.place.clone()))
    }
}
