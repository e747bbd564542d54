//! The JSON that scripts read. It has its own types, so that the engine's can change freely.

pub mod check;
pub mod search;

use std::io::{self, Write};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::cost::Cost;

/// The version of every document's layout.
pub const VERSION: u32 = 1;

/// Writes `body`, a map, with the version as its first key.
pub fn write(out: &mut dyn Write, body: &impl Serialize) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_writer_pretty(&mut *out, &Versioned { version: VERSION, body })?;
    writeln!(out)
}

/// With all its digits, which a float could not promise. Infinity is `null`.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.finite() {
            Some(cost) => RawValue::from_string(cost.to_string()).map_err(S::Error::custom)?.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }
}

/// A list whose items are made as they are written, and never all held at once.
struct Stream<F>(F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Stream<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
