//! `[[changes]]`, `hidden` and `sight`.

use crate::base::cost::Cost;
use crate::base::diagnostic::{Result, Span};
use crate::base::message::Message;
use crate::base::toml::{TomlTable, TomlValue};
use crate::problem::changing::Change;
use crate::problem::{Kind, Packed, Space, State, World, errors, graph};

/// Each change takes a plan of its own.
const MAX_CHANGES: usize = 10_000;
/// The longest side that a grid may have.
const MAX_SIGHT: u32 = 100_000;

/// What happens to the world after the first plan.
#[derive(Clone, Debug, Default)]
pub struct Events {
    pub changes: Vec<Change>,
    /// Where each change is in the file.
    pub places: Vec<Span>,
    /// Walls that a robot finds when it is within `sight` of them.
    pub hidden: Option<Vec<State>>,
    pub sight: u32,
}

pub fn read(top: &TomlTable, world: &World) -> Result<Events> {
    let sight = top.read("sight", |value| value.integer(1..=MAX_SIGHT))?;
    let mut events = Events {
        sight: sight.unwrap_or(1),
        hidden: top.read("hidden", |value| states(world, value))?,
        ..Events::default()
    };
    if let (Some(sight), None) = (top.get("sight"), &events.hidden) {
        return Err(errors::idle_sight().at(sight));
    }
    let Some(list) = top.get("changes") else {
        return Ok(events);
    };
    if let Some(hidden) = top.get("hidden") {
        return Err(errors::changes_and_hidden().at(hidden).at(list));
    }
    for entry in list.items() {
        if events.changes.len() == MAX_CHANGES {
            return Err(errors::too_many_changes(Message::count(MAX_CHANGES)).at(entry));
        }
        let table = entry.table("changes = [{ block = [[3, 7]] }]")?;
        events.changes.push(change(&table, world)?);
        events
            .places
            .push(table.get("move").unwrap_or(entry).place());
    }
    if world.kind() == Kind::Graph {
        check_cuts(&events, world)?;
    }
    Ok(events)
}

fn states(world: &World, value: TomlValue) -> Result<Vec<State>> {
    world
        .several(value)
        .into_iter()
        .map(|one| world.read(one))
        .collect()
}

fn change(table: &TomlTable, world: &World) -> Result<Change> {
    table.allow(&["move", "block", "open", "edges", "cut"])?;
    let listed = |key| {
        table
            .get(key)
            .map_or(Ok(Vec::new()), |value| states(world, value))
    };
    let (block, open) = (listed("block")?, listed("open")?);
    let blocked: rustc_hash::FxHashSet<_> = block.iter().collect();
    if let Some(&both) = open.iter().find(|state| blocked.contains(state)) {
        return Err(errors::blocks_and_opens(world.name(both)).at(table.place_of("open")));
    }
    let mut edges = Vec::new();
    for (key, example) in [
        ("edges", r#"edges = [["A", "B", 4]]"#),
        ("cut", r#"cut = [["A", "B"]]"#),
    ] {
        for value in table.list(key, example)? {
            edges.push(match edge(world, value)? {
                (from, to, _) if key == "cut" => (from, to, None),
                (.., None) => return Err(errors::no_new_cost(example).at(value)),
                edge => edge,
            });
        }
    }
    Ok(Change {
        robot: table.read("move", |value| world.read(value))?,
        block,
        open,
        edges,
    })
}

fn edge(world: &World, value: TomlValue) -> Result<(State, State, Option<Cost>)> {
    let (from, to, cost) = graph::parts(value)?;
    let (from, to) = (world.read(from)?, world.read(to)?);
    if let World::Grid(grid) = world
        && grid
            .direction(Packed::pack(from), Packed::pack(to))
            .is_none()
    {
        return Err(errors::not_neighbours().at(value));
    }
    Ok((from, to, cost))
}

/// Refuses to cut an edge that never was, which is likely a slip.
fn check_cuts(events: &Events, world: &World) -> Result<()> {
    let mut added = rustc_hash::FxHashSet::default();
    for (change, place) in events.changes.iter().zip(&events.places) {
        for &(from, to, cost) in &change.edges {
            let was_added = added.contains(&(from, to))
                || (!world.is_directed() && added.contains(&(to, from)));
            if cost.is_none() && !was_added && world.cost(from, to).is_none() {
                return Err(
                    errors::cuts_nothing(world.name(from), world.name(to)).at(place.clone())
                );
            }
            added.insert((from, to));
        }
    }
    Ok(())
}
