//! From a TOML file to a problem.

mod changes;
mod heuristic;
mod query;
mod words;

use std::sync::Arc;

use strum::VariantArray;

pub use self::changes::Events;
pub use self::query::Query;
pub use self::words::Words;

use super::grid::{self, zones::Atlas};
use super::import::GraphListing;
pub use super::loader::Surroundings;
use super::loader::{Loaded, Named};
use super::queens::{self, Queens};
use super::{Kind, State, World, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::keyword::Keyword;
use crate::base::lang::{Lang, Style};
use crate::base::name;
use crate::base::toml::{self, TomlField, TomlTable, TomlValue};

/// The largest problem file, in bytes.
pub const MAX_BYTES: u64 = 32 << 20;

const COMMON_KEYS: &[&str] = &[
    "kind",
    "title",
    "title-fr",
    "lang",
    "style",
    "words",
    "start",
    "goal",
    "heuristic",
    "rules",
];

pub fn is_top_key(key: &str) -> bool {
    COMMON_KEYS.contains(&key) || Kind::VARIANTS.iter().any(|kind| kind.keys().contains(&key))
}

/// A problem file that has been read and checked. A [`Query`] turns it into a problem.
#[derive(Clone, Debug, Default)]
pub struct ProblemFile {
    pub title: Option<String>,
    french_title: Option<String>,
    pub lang: Option<Lang>,
    pub style: Option<Style>,
    pub unit: Option<String>,
    words: Option<Words>,
    /// What is allowed, but looks like a slip.
    pub doubt: Option<Diagnostic>,
    pub events: Events,
    pub atlas: Atlas,
    pub portal_places: Vec<Span>,
    /// None for queens, which have a size and perhaps a start instead.
    world: Option<Arc<World>>,
    queens: (usize, Option<Queens>),
    start: Option<State>,
    goals: Vec<State>,
    heuristic: Option<(String, Span)>,
    tables: Vec<heuristic::NamedTable>,
    /// Of straight-line distances.
    decimals: Option<u32>,
}

/// Reads a problem that names no other file.
#[cfg(test)]
pub fn parse(source: &str) -> Result<ProblemFile> {
    let read_file = &|name: &str| Err(toml::errors::missing(name, "…"));
    ProblemFile::read(
        &toml::TomlDocument::parse(source)?.top(is_top_key),
        &Surroundings { source, read_file },
    )
}

impl ProblemFile {
    /// `[rules]` and `[exam]` are left to the caller.
    pub fn read(top: &TomlTable, surroundings: &Surroundings) -> Result<Self> {
        let kind = read_kind(top)?;
        top.allow(&[COMMON_KEYS, kind.keys()].concat())?;
        let mut file = Self {
            title: top.label("title")?,
            french_title: top.read("title-fr", TomlValue::label)?,
            lang: top.read("lang", TomlValue::keyword)?,
            style: top.read("style", TomlValue::keyword)?,
            unit: top.label("unit")?,
            words: top.read("words", Words::read)?,
            heuristic: top.read("heuristic", heuristic::read_name)?,
            decimals: top.read("decimals", |value| value.integer(0..=Cost::MAX_DECIMALS))?,
            ..Self::default()
        };
        let Some(loaded) = kind.load(top, surroundings)? else {
            return Ok(Self {
                queens: queens::read(top)?,
                ..file
            });
        };
        (file.start, file.goals, file.doubt) = (loaded.start, loaded.goals, loaded.doubt);
        // A space gives its states by their variables, and has read them itself.
        if kind != Kind::Space {
            file.read_states(top, &loaded.space)?;
        }
        Ok(Self {
            world: Some(loaded.space.into()),
            ..file
        })
    }

    /// A graph that was read from another notation.
    pub fn of_listing(listing: &GraphListing) -> Result<Self> {
        let Loaded { space, doubt, .. } = listing.graph()?;
        let world = World::Graph(space.into());
        let state = |named: &Named| named.state_in(&*world);
        Ok(Self {
            doubt,
            start: listing.start.as_ref().map(state).transpose()?,
            goals: listing.goals.iter().map(state).collect::<Result<_>>()?,
            tables: listing
                .heuristics
                .iter()
                .map(|(name, values)| heuristic::listed_table(&world, name, values))
                .collect::<Result<_>>()?,
            world: Some(world.into()),
            ..Self::default()
        })
    }

    /// A Moving AI map alone, as a grid that names it in `map-file` would have it.
    pub fn of_moving_ai(map: &str) -> Result<Self> {
        let source = "kind = 'grid'\nmap-file = 'map'";
        let surroundings = Surroundings {
            source,
            read_file: &|_| Ok(map.to_owned()),
        };
        let read = Self::read(
            &toml::TomlDocument::parse(source)?.top(is_top_key),
            &surroundings,
        );
        // Its spans point into those two lines, which the user never wrote.
        read.map_err(|error| Diagnostic {
            spans: Vec::new(),
            ..error
        })
    }

    /// Whether it has what `convert` does not write: coordinates, changes, its own words, or a second heuristic.
    pub fn holds_more_than_a_graph(&self) -> bool {
        let has_places = match self.world.as_deref() {
            Some(World::Graph(graph)) => graph.has_places(),
            _ => false,
        };
        has_places
            || self.tables.len() > 1
            || self.words.is_some()
            || self.lang.is_some()
            || self.style.is_some()
            || !self.events.changes.is_empty()
    }

    /// `start` and `goal`, which must agree with what a map marks.
    fn read_ends(&mut self, top: &TomlTable, world: &World) -> Result<()> {
        /// Each marked goal is sought among the listed ones, which would be slow for a whole map of them.
        const MOST_COMPARED: usize = 1000;
        if let Some(value) = top.get("start") {
            let start = world.read_open(value)?;
            let drawn = self.start.replace(start);
            if drawn.is_some_and(|drawn| drawn != start) {
                return Err(errors::marked_elsewhere('S').at(value));
            }
        }
        if let Some(value) = top.get("goal") {
            let values = world.several(value).into_iter();
            let goals: Result<_> = values.map(|goal| world.read_open(goal)).collect();
            let drawn = std::mem::replace(&mut self.goals, goals?);
            let mut drawn = drawn.iter().take(MOST_COMPARED);
            if drawn.any(|goal| !self.goals.contains(goal)) {
                return Err(errors::marked_elsewhere('G').at(value));
            }
        }
        match self
            .start
            .iter()
            .chain(&self.goals)
            .find(|&&end| world.is_wall(end))
        {
            Some(&covered) => Err(errors::covered(world.name(covered)).at(top.place_of("walls"))),
            None => Ok(()),
        }
    }

    /// The keys that name states.
    fn read_states(&mut self, top: &TomlTable, world: &World) -> Result<()> {
        self.read_ends(top, world)?;
        self.tables = heuristic::read_tables(top, world)?;
        self.events = changes::read(top, world)?;
        if let World::Grid(grid) = world {
            (self.atlas, self.portal_places) = grid::read_zones(top, grid)?;
        }
        Ok(())
    }

    pub fn title_in(&self, lang: Lang) -> Option<&str> {
        let french = self.french_title.as_deref().filter(|_| lang == Lang::Fr);
        french.or(self.title.as_deref())
    }

    /// The file's own words, unless the output is in another language than theirs.
    pub fn words(&self, lang: Lang) -> Option<&Words> {
        let is_theirs = self.lang.is_none_or(|own| own == lang);
        self.words.as_ref().filter(|_| is_theirs)
    }

    pub fn kind(&self) -> Kind {
        self.world
            .as_ref()
            .map_or(Kind::Queens, |world| world.kind())
    }

    pub fn world(&self) -> Result<&Arc<World>> {
        self.world.as_ref().ok_or_else(errors::no_path)
    }

    /// The number of queens, and where they start if the file or `from` says.
    pub fn queens(&self, from: Option<&str>) -> Result<(usize, Option<Queens>)> {
        match (&self.world, from) {
            (Some(world), _) => Err(errors::not_queens(world.kind().word())),
            (None, Some(typed)) => Ok((self.queens.0, Some(queens::find(typed, self.queens.0)?))),
            (None, None) => Ok(self.queens.clone()),
        }
    }
}

fn read_kind(top: &TomlTable) -> Result<Kind> {
    if let Some(kind) = top.get("kind") {
        return kind.keyword();
    }
    // A misspelt `kind` is better reported as such than as a missing one.
    let is_like_kind = |field: &&TomlField| name::closest(field.value.key, ["kind"]).is_some();
    Err(match top.fields.iter().find(is_like_kind) {
        Some(field) => field.unknown(&["kind"]),
        None => toml::errors::missing("kind", errors::first_line()).at(0..0),
    })
}
