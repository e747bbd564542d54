//! What the loader of a kind of problem is given, and what it gives.

use super::{Described, State};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::toml::{self, TomlValue};

/// The name of a state, and where it is written.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

impl Named {
    pub fn new(written: &str, span: Span) -> Result<Self> {
        let name = toml::name(written).map_err(|error| error.at(span.clone()))?;
        Ok(Self { name, span })
    }

    pub fn state_in(&self, space: &dyn Described) -> Result<State> {
        space.state(&self.name).map_err(|error| error.at(self))
    }

    pub fn of(value: TomlValue) -> Result<Self> {
        Ok(Self {
            name: value.name()?,
            span: value.place(),
        })
    }
}

impl From<&Named> for Option<Span> {
    fn from(named: &Named) -> Self {
        Some(named.span.clone())
    }
}

/// The text being read, and how to get that of a file that it names.
pub struct Surroundings<'a> {
    pub source: &'a str,
    pub read_file: &'a dyn Fn(&str) -> Result<String>,
}

/// A space, and what its own keys say of the start and the goals.
pub struct Loaded<T> {
    pub space: T,
    pub start: Option<State>,
    pub goals: Vec<State>,
    /// What is allowed, but looks like a slip.
    pub doubt: Option<Diagnostic>,
}

impl<T> Loaded<T> {
    pub fn new(space: T) -> Self {
        Self {
            space,
            start: None,
            goals: Vec::new(),
            doubt: None,
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Loaded<U> {
        Loaded {
            space: convert(self.space),
            start: self.start,
            goals: self.goals,
            doubt: self.doubt,
        }
    }
}
