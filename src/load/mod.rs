//! From the text of a TOML file to a problem.

mod boards;
pub mod bundled;
mod changes;
pub mod exam;
mod fault;
mod graph;
mod grid;
mod heuristic;
mod map;
mod query;
mod rules;
mod state;
mod syntax;
mod value;
mod zones;

use std::sync::Arc;

pub use changes::Events;
pub use fault::{Fault, Result, Span, some_of};
pub use query::Query;
use toml::de::DeTable;
use value::{Table, Value};

use crate::cost::Cost;
use crate::name;
use crate::presentation::{Lang, Style};
use crate::problem::queens::Queens;
use crate::problem::zones::Atlas;
use crate::problem::{Kind, State, World};
use crate::rules::Choices;

/// The largest problem file, in bytes.
pub const MAX_BYTES: u64 = 32 << 20;
/// The parser holds a few hundred bytes for each value, and must stay within the memory limit.
const MAX_SEPARATORS: usize = 4_000_000;

const COMMON_KEYS: &[&str] = &["kind", "title", "lang", "style", "start", "goal", "heuristic", "rules"];

fn keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Graph => graph::KEYS,
        Kind::Grid => grid::KEYS,
        Kind::Puzzle => boards::PUZZLE_KEYS,
        Kind::Queens => boards::QUEENS_KEYS,
    }
}

fn is_top_level_key(key: &str) -> bool {
    COMMON_KEYS.contains(&key) || <Kind as strum::VariantArray>::VARIANTS.iter().any(|&kind| keys(kind).contains(&key))
}

/// The text being read, and how to get that of a file that it names.
struct Surroundings<'a> {
    source: &'a str,
    read_file: &'a dyn Fn(&str) -> std::io::Result<String>,
}

#[derive(Clone, Debug)]
enum Stage {
    Paths(Arc<World>),
    Queens { size: usize, start: Option<Queens> },
}

/// A problem file that has been read and checked. A [`Query`] turns it into a problem.
#[derive(Clone, Debug)]
pub struct ProblemFile {
    pub title: Option<String>,
    pub lang: Option<Lang>,
    pub style: Option<Style>,
    pub unit: Option<String>,
    pub rules: Choices,
    pub exam: exam::Exam,
    /// What is allowed, but looks like a slip.
    pub doubt: Option<Fault>,
    pub events: Events,
    pub atlas: Atlas,
    pub portal_places: Vec<Span>,
    stage: Stage,
    start: Option<State>,
    goals: Vec<State>,
    heuristic: Option<(String, Span)>,
    tables: Vec<heuristic::NamedTable>,
    /// Of straight-line distances.
    decimals: Option<u32>,
}

/// Reads a problem that names no other file.
pub fn parse(source: &str) -> Result<ProblemFile> {
    parse_with(source, &|_| Err(std::io::ErrorKind::NotFound.into()))
}

pub fn parse_with(source: &str, read_file: &dyn Fn(&str) -> std::io::Result<String>) -> Result<ProblemFile> {
    if separators(source) > MAX_SEPARATORS {
        return Err(Fault::new("this file holds too many values", "keep it to about 500,000 edges"));
    }
    let document = DeTable::parse(source).map_err(|error| syntax::fault(source, &error))?;
    let top = Table::new(document.get_ref(), None);
    let kind = read_kind(&top)?;
    top.allow(&[COMMON_KEYS, keys(kind)].concat())?;
    let rules = top.read("rules", rules::read)?.unwrap_or_default();

    let (mut start, mut goals, mut doubt) = (None, Vec::new(), None);
    let stage = match kind {
        Kind::Graph => {
            let graph;
            (graph, doubt) = graph::read(&top)?;
            Stage::Paths(World::Graph(graph.into()).into())
        }
        Kind::Grid => {
            let grid;
            (grid, start, goals) = grid::read(&top, &Surroundings { source, read_file })?;
            Stage::Paths(World::Grid(grid.into()).into())
        }
        Kind::Puzzle => {
            let puzzle = boards::puzzle(&top)?;
            goals.extend(top.get("goal").is_none().then(|| puzzle.ordered()));
            Stage::Paths(World::Puzzle(puzzle.into()).into())
        }
        Kind::Queens => boards::queens(&top).map(|(size, start)| Stage::Queens { size, start })?,
    };
    let label = |value: Value| value.text().map(|text| name::printable(&name::tidy(text)));
    let mut file = ProblemFile {
        title: top.read("title", label)?.filter(|title| !title.is_empty()),
        lang: top.read("lang", Value::keyword)?,
        style: top.read("style", Value::keyword)?,
        unit: top.read("unit", label)?.filter(|unit| !unit.is_empty()),
        rules,
        exam: top.read("exam", exam::read)?.unwrap_or_default(),
        doubt,
        events: Events::default(),
        atlas: Atlas::default(),
        portal_places: Vec::new(),
        stage: stage.clone(),
        start,
        goals,
        heuristic: top.read("heuristic", heuristic::read_name)?,
        tables: Vec::new(),
        decimals: top.read("decimals", |value| value.integer(0..=Cost::MAX_DECIMALS))?,
    };
    if let Stage::Paths(world) = &stage {
        file.read_states(&top, world)?;
    }
    Ok(file)
}

/// The signs that can start a value. The dots of a drawn map do not.
fn separators(source: &str) -> usize {
    let bytes = source.as_bytes();
    let in_keys = |line: &&str| line.contains(['=', '[']);
    let dots =
        source.lines().filter(in_keys).map(|line| line.bytes().filter(|&byte| byte == b'.').count()).sum::<usize>();
    dots + bytes.iter().filter(|byte| b",[]{}=\n".contains(byte)).count()
}

impl ProblemFile {
    /// The keys that name states.
    fn read_states(&mut self, top: &Table, world: &World) -> Result<()> {
        let twice =
            |value: Value, sign| value.fault(format!("the map has its {sign} elsewhere"), "keep one of the two");
        if let Some(value) = top.get("start") {
            let start = state::read_open(world, value)?;
            if self.start.replace(start).is_some_and(|drawn| drawn != start) {
                return Err(twice(value, 'S'));
            }
        }
        if let Some(value) = top.get("goal") {
            let goals = state::several(world, value).into_iter().map(|goal| state::read_open(world, goal));
            let drawn = std::mem::replace(&mut self.goals, goals.collect::<Result<_>>()?);
            if drawn.iter().take(1000).any(|goal| !self.goals.contains(goal)) {
                return Err(twice(value, 'G'));
            }
        }
        if let Some(&covered) = self.start.iter().chain(&self.goals).find(|&&state| world.is_wall(state)) {
            let cause = format!("a wall covers {}, which the map marks S or G", world.name(covered));
            return Err(Fault::new(cause, "remove that wall").at(top.get("walls").map(Value::place)));
        }
        self.tables = top.read("heuristics", |value| heuristic::read_tables(world, value))?.unwrap_or_default();
        self.events = changes::read(top, world)?;
        (self.atlas, self.portal_places) = zones::read(top, world)?;
        Ok(())
    }

    pub fn kind(&self) -> Kind {
        self.world().map_or(Kind::Queens, |world| world.kind())
    }

    pub fn world(&self) -> Result<&Arc<World>> {
        match &self.stage {
            Stage::Paths(world) => Ok(world),
            Stage::Queens { .. } => Err(Fault::new(
                "queens are placed by local search, with no path",
                "use hill-climbing, annealing or compare",
            )),
        }
    }

    /// The number of queens, and where they start if the file or `from` says.
    pub fn queens(&self, from: Option<&str>) -> Result<(usize, Option<Queens>)> {
        match (&self.stage, from) {
            (Stage::Queens { size, start }, None) => Ok((*size, start.clone())),
            (Stage::Queens { size, .. }, Some(typed)) => Ok((*size, Some(boards::find_queens(typed, *size)?))),
            (Stage::Paths(world), _) => Err(Fault::new(
                format!("local search is for queens, and this problem is a {}", world.kind()),
                "try it on the bundled queens8; what some courses call hill climbing on a graph is dfs --successors by-h",
            )),
        }
    }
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
