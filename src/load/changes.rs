//! `[[changes]]`, `hidden` and `sight`.

use super::fault::{Fault, Result, Span};
use super::value::{Table, Value};
use super::{graph, state};
use crate::cost::Cost;
use crate::problem::changing::Change;
use crate::problem::{Packed, Space, State, World};

const MAX_CHANGES: usize = 10_000;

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

pub fn read(top: &Table, world: &World) -> Result<Events> {
    let mut events =
        Events { sight: top.read("sight", |value| value.integer(1..=100_000))?.unwrap_or(1), ..Events::default() };
    events.hidden = top.read("hidden", |value| states(world, value))?;
    if let Some(sight) = top.get("sight").filter(|_| events.hidden.is_none()) {
        return Err(sight.fault(
            "`sight` has no effect without `hidden`",
            "add hidden = […], the walls that the robot does not know of",
        ));
    }
    let Some(list) = top.get("changes") else { return Ok(events) };
    if let Some(hidden) = top.get("hidden") {
        return Err(hidden
            .fault("a robot either follows `[[changes]]` or finds `hidden` walls", "keep one of the two")
            .at(list.place()));
    }
    for entry in list.as_list().unwrap_or_else(|| vec![list]) {
        if events.changes.len() == MAX_CHANGES {
            return Err(entry.fault("there are more than 10,000 changes", "put several cells in one change"));
        }
        let table = entry.table("[[changes]] on a line, then block = [[3, 7]]")?;
        events.changes.push(change(&table, world)?);
        events.places.push(table.get("move").unwrap_or(entry).place());
    }
    check_cuts(&events, world)?;
    Ok(events)
}

fn states(world: &World, value: Value) -> Result<Vec<State>> {
    state::several(world, value).into_iter().map(|one| state::read(world, one)).collect()
}

fn change(table: &Table, world: &World) -> Result<Change> {
    table.allow(&["move", "block", "open", "edges", "cut"])?;
    let listed = |key| Ok(table.read(key, |value| states(world, value))?.unwrap_or_default());
    let (block, open): (Vec<_>, Vec<_>) = (listed("block")?, listed("open")?);
    let blocked: rustc_hash::FxHashSet<_> = block.iter().collect();
    if let Some(&both) = open.iter().find(|state| blocked.contains(state)) {
        let cause = format!("this change both blocks and opens {}", world.name(both));
        return Err(Fault::new(cause, "make it two changes").at(table.get("open").map(Value::place)));
    }
    let mut edges = Vec::new();
    for (key, example) in [("edges", r#"edges = [["A", "B", 4]]"#), ("cut", r#"cut = [["A", "B"]]"#)] {
        for value in table.read(key, |list| list.list(example))?.unwrap_or_default() {
            edges.push(edge(world, value, key == "cut", example)?);
        }
    }
    Ok(Change { robot: table.read("move", |value| state::read(world, value))?, block, open, edges })
}

fn edge(world: &World, value: Value, is_cut: bool, example: &str) -> Result<(State, State, Option<Cost>)> {
    if value.list(example)?.len() == 2 && !is_cut {
        return Err(value.fault("this edge has no cost", format!("write it like {example}")));
    }
    let (from, to, cost) = graph::parts(value, !is_cut)?;
    let (from, to) = (state::read(world, from)?, state::read(world, to)?);
    if let World::Grid(grid) = world {
        let is_next = |way: &crate::problem::Direction| {
            grid.layout.beside(Packed::pack(from), way.step()) == Some(Packed::pack(to))
        };
        if !grid.moves().order.iter().any(is_next) {
            return Err(value.fault("no move joins these two cells", "name two cells that are side by side"));
        }
    }
    Ok((from, to, (!is_cut).then_some(cost)))
}

/// Refuses to cut an edge that never was, which is likely a slip.
fn check_cuts(events: &Events, world: &World) -> Result<()> {
    let mut added = rustc_hash::FxHashSet::default();
    let is_one_way = matches!(world, World::Graph(graph) if graph.is_directed());
    for (change, place) in events.changes.iter().zip(&events.places).filter(|_| matches!(world, World::Graph(_))) {
        for &(from, to, cost) in &change.edges {
            let was_added = added.contains(&(from, to)) || (!is_one_way && added.contains(&(to, from)));
            if cost.is_none() && !was_added && world.cost(from, to).is_none() {
                let cause =
                    format!("this change cuts {} to {}, which is not an edge", world.name(from), world.name(to));
                return Err(Fault::new(cause, "name the two ends of an edge, in its direction").at(place.clone()));
            }
            added.insert((from, to));
        }
    }
    Ok(())
}
