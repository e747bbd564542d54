//! From the text of a TOML file to a problem.

pub mod bundled;
mod fault;
mod graph;
mod heuristic;
mod query;
mod rules;
mod state;
mod syntax;
mod value;

use std::sync::Arc;

pub use fault::{Fault, Result, Span};
pub use query::Query;
use toml::de::DeTable;
use value::{Table, Value};

use crate::cost::Cost;
use crate::keyword::keywords;
use crate::name;
use crate::presentation::{Lang, Style};
use crate::problem::{State, World};
use crate::rules::Choices;

/// The largest problem file, in bytes.
pub const MAX_BYTES: u64 = 32 << 20;
/// The parser holds a few hundred bytes for each value, and must stay within the memory limit.
const MAX_SEPARATORS: usize = 4_000_000;

const COMMON_KEYS: &[&str] = &["kind", "title", "lang", "style", "start", "goal", "heuristic", "rules"];

keywords! {
    pub enum Kind { Graph }
}

impl Kind {
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Graph => graph::KEYS,
        }
    }
}

fn is_top_level_key(key: &str) -> bool {
    COMMON_KEYS.contains(&key) || <Kind as strum::VariantArray>::VARIANTS.iter().any(|kind| kind.keys().contains(&key))
}

/// A problem file that has been read and checked. A [`Query`] turns it into a problem.
#[derive(Clone, Debug)]
pub struct ProblemFile {
    pub title: Option<String>,
    pub lang: Option<Lang>,
    pub style: Option<Style>,
    pub unit: Option<String>,
    pub rules: Choices,
    pub world: Arc<World>,
    start: Option<State>,
    goals: Vec<State>,
    heuristic: Option<(String, Span)>,
    tables: Vec<heuristic::NamedTable>,
    /// Of straight-line distances.
    decimals: Option<u32>,
}

pub fn parse(source: &str) -> Result<ProblemFile> {
    if source.bytes().filter(|byte| b",[]{}=.\n".contains(byte)).count() > MAX_SEPARATORS {
        return Err(Fault::new("this file holds too many values", "keep it to about 500,000 edges"));
    }
    let document = DeTable::parse(source).map_err(|error| syntax::fault(source, &error))?;
    let top = Table::new(document.get_ref(), None);
    let kind = read_kind(&top)?;
    top.allow(&[COMMON_KEYS, kind.keys()].concat())?;
    let rules = top.read("rules", rules::read)?.unwrap_or_default();

    let world = match kind {
        Kind::Graph => World::Graph(Arc::new(graph::read(&top)?)),
    };
    let label = |value: Value| value.text().map(|text| name::printable(&name::tidy(text)));
    Ok(ProblemFile {
        title: top.read("title", label)?.filter(|title| !title.is_empty()),
        lang: top.read("lang", Value::keyword)?,
        style: top.read("style", Value::keyword)?,
        unit: top.read("unit", label)?.filter(|unit| !unit.is_empty()),
        rules,
        start: top.read("start", |value| state::read(&world, value))?,
        goals: top.read("goal", |value| state::read_several(&world, value))?.unwrap_or_default(),
        heuristic: top.read("heuristic", heuristic::read_name)?,
        tables: top.read("heuristics", |value| heuristic::read_tables(&world, value))?.unwrap_or_default(),
        decimals: top.read("decimals", |value| value.integer(0..=Cost::MAX_DECIMALS))?,
        world: Arc::new(world),
    })
}

fn read_kind(top: &Table) -> Result<Kind> {
    if top.get("kind").is_none() {
        // A misspelt `kind` is better reported as such than as a missing one.
        if let Some(field) = top.fields.iter().find(|field| name::closest(field.value.key, ["kind"]).is_some()) {
            return Err(Fault::unknown("key", field.value.key, ["kind"]).at(field.place.clone()));
        }
    }
    top.require("kind", "\"graph\" as the first line").map_err(|fault| fault.at(0..0))?.keyword()
}
