//! A JSON value that is written as it is made, and keeps the digits of its numbers.

use std::cell::Cell;
use std::io::{self, Write};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::base::cost::{Cost, Margin};
use crate::document::Text;

/// The version of every document's layout.
const VERSION: u32 = 1;

pub enum Json<'a> {
    Plain(serde_json::Value),
    /// A number with all its digits, which a float could not promise.
    Digits(String),
    /// Its items are made as they are written, and never all held at once.
    List(Cell<Option<Box<dyn Iterator<Item = Json<'a>> + 'a>>>),
    Object(Vec<(&'static str, Json<'a>)>),
}

/// An object. A key that is followed by `?` takes an `Option`, and is left out with `None`.
macro_rules! object {
    (@value ? $value:expr) => { $value.map($crate::report::value::Json::from) };
    (@value : $value:expr) => { Some($crate::report::value::Json::from($value)) };
    ($($key:ident $sign:tt $value:expr),* $(,)?) => {{
        let entries = [$((stringify!($key), object!(@value $sign $value))),*];
        let given = entries.into_iter().filter_map(|(key, value)| Some((key, value?)));
        $crate::report::value::Json::Object(given.collect())
    }};
}
pub(super) use object;

pub(super) fn list<'a>(
    items: impl IntoIterator<Item: Into<Json<'a>> + 'a, IntoIter: 'a>,
) -> Json<'a> {
    Json::List(Cell::new(Some(Box::new(items.into_iter().map(Into::into)))))
}

impl Json<'_> {
    /// An object with the keys of `other` after its own.
    pub(super) fn and(mut self, other: impl Into<Self>) -> Self {
        if let (Self::Object(entries), Self::Object(more)) = (&mut self, other.into()) {
            entries.extend(more);
        }
        self
    }

    /// Writes an object, with the version as its first key.
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, &object! { version: VERSION }.and(self))?;
        writeln!(out)
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(value) => value.serialize(serializer),
            Self::Digits(digits) => RawValue::from_string(digits.clone())
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Self::List(items) => serializer.collect_seq(items.take().into_iter().flatten()),
            Self::Object(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl From<$type> for Json<'_> {
            fn from(value: $type) -> Self {
                Self::Plain(value.into())
            }
        }
    )*};
}
plain!(bool, u32, u64, usize, i64, f64, &str, String);

impl From<Text> for Json<'_> {
    fn from(text: Text) -> Self {
        text.to_string().into()
    }
}

impl From<u128> for Json<'_> {
    fn from(number: u128) -> Self {
        Self::Digits(number.to_string())
    }
}

/// Infinity is `null`.
impl From<Cost> for Json<'_> {
    fn from(cost: Cost) -> Self {
        cost.finite()
            .map(|cost| Self::Digits(cost.to_string()))
            .into()
    }
}

impl From<Margin> for Json<'_> {
    fn from(Margin { size, is_negative }: Margin) -> Self {
        if is_negative && size.is_finite() {
            Self::Digits(format!("-{size}"))
        } else {
            size.into()
        }
    }
}

impl<'a, T: Into<Json<'a>>> From<Option<T>> for Json<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Plain(serde_json::Value::Null), Into::into)
    }
}

impl<'a, T: Into<Json<'a>> + 'a> From<(T, T)> for Json<'a> {
    fn from((first, second): (T, T)) -> Self {
        list([first, second])
    }
}
