//! The JSON that scripts read. It has its own types, so that the engine's can change freely.

pub mod analysis;
pub mod changes;
pub mod check;
pub mod gradescope;
pub mod local;
pub mod search;
mod sum;

use std::io::{self, Write};

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use crate::base::cost::{Cost, Margin};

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

impl Serialize for Margin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.size.finite().filter(|_| self.is_negative) {
            Some(size) => RawValue::from_string(format!("-{size}")).map_err(S::Error::custom)?.serialize(serializer),
            None => self.size.serialize(serializer),
        }
    }
}

/// A map whose values keep their own types, so that a cost keeps its digits and a list can stream.
macro_rules! object {
    () => { () };
    ($key:ident: $value:expr, $($rest:tt)*) => {
        $crate::report::json::Object(stringify!($key), $value, $crate::report::json::object!($($rest)*))
    };
    ($key:ident: $value:expr) => { $crate::report::json::object!($key: $value,) };
}
use object;

/// A key, its value, and the other keys.
struct Object<Value, Rest>(&'static str, Value, Rest);

trait Entries {
    fn write<M: SerializeMap>(&self, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl Entries for () {}

impl<Value: Serialize, Rest: Entries> Entries for Object<Value, Rest> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)?;
        self.2.write(map)
    }
}

impl<Value: Serialize, Rest: Entries> Serialize for Object<Value, Rest> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}

/// A list whose items are made as they are written, and never all held at once.
struct Stream<F>(F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Stream<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
