//! `zones`, `portals` and `links`.

use super::fault::{Fault, Result, Span};
use super::state;
use super::value::{Table, Value};
use crate::name;
use crate::problem::grid::Layout;
use crate::problem::zones::{Atlas, Link, MAX_LINKS, Zone};
use crate::problem::{Packed, World};

/// The most zones, and the most portals. There may be ten times as many links.
const MOST: usize = 500;

const ZONE: &str = r#"zones = [{ name = "A", from = [0, 0], to = [4, 6], reference = [0, 0] }]"#;
const LINK: &str = r#"links = [{ from = "A", to = "B", pairs = [[0, 1], [1, 0]] }]"#;

/// The atlas, and the place of each of its portals in the file.
pub fn read(top: &Table, world: &World) -> Result<(Atlas, Vec<Span>)> {
    let (mut atlas, mut places) = (Atlas::default(), Vec::new());
    let World::Grid(grid) = world else { return Ok((atlas, places)) };
    let layout = grid.layout;
    for value in list(top, "zones", ZONE, MOST)? {
        let zone = zone(&value.table(ZONE)?, world, layout)?;
        if atlas.zones.iter().any(|other| name::fold(&other.name) == name::fold(&zone.name)) {
            return Err(value.fault(format!("two zones are called {}", zone.name), "rename one"));
        }
        atlas.zones.push(zone);
    }
    for value in list(top, "portals", "portals = [[3, 4], [3, 6]]", MOST)? {
        let portal = state::read_open(world, value)?;
        if atlas.portals.contains(&portal) {
            return Err(value.fault(format!("the portal {} is listed twice", world.name(portal)), "keep one"));
        } else if !atlas.zones.iter().any(|zone| zone.contains(layout, portal)) {
            return Err(
                value.fault(format!("the portal {} is in no zone", world.name(portal)), "move it, or widen a zone")
            );
        }
        atlas.portals.push(portal);
        places.push(value.place());
    }
    for value in list(top, "links", LINK, MAX_LINKS)? {
        atlas.links.push(link(value, &atlas, layout)?);
    }
    Ok((atlas, places))
}

fn list<'a>(top: &Table<'a>, key: &str, example: &str, most: usize) -> Result<Vec<Value<'a>>> {
    let values = top.read(key, |list| list.list(example))?.unwrap_or_default();
    values
        .get(most)
        .map_or(Ok(values.clone()), |extra| Err(extra.fault(format!("there are more than {most} {key}"), "use fewer")))
}

fn zone(table: &Table, world: &World, layout: Layout) -> Result<Zone> {
    table.allow(&["name", "from", "to", "reference"])?;
    let (from, to) = (table.require("from", "[0, 0]")?, table.require("to", "[4, 6]")?);
    let ((x, y), (other_x, other_y)) =
        (layout.xy(state::read_cell(layout, from)?), layout.xy(state::read_cell(layout, to)?));
    let reference = table.get("reference").unwrap_or(from);
    let zone = Zone {
        name: table.require("name", "\"A\"")?.name()?,
        corners: [(x.min(other_x), y.min(other_y)), (x.max(other_x), y.max(other_y))],
        reference: state::read_cell(layout, reference)?.unpack(),
    };
    if !zone.contains(layout, zone.reference) || world.is_wall(zone.reference) {
        return Err(reference.fault(
            format!("the reference of zone {} is a wall, or outside it", zone.name),
            "give `reference` a free cell of the zone",
        ));
    }
    Ok(zone)
}

fn link(value: Value, atlas: &Atlas, layout: Layout) -> Result<Link> {
    let table = value.table(LINK)?;
    table.allow(&["from", "to", "pairs"])?;
    let end = |key| {
        let value = table.require(key, "\"A\"")?;
        let typed = value.name()?;
        let index = atlas.zones.iter().position(|zone| name::fold(&zone.name) == name::fold(&typed));
        index.ok_or_else(|| {
            Fault::unknown("zone", &typed, atlas.zones.iter().map(|zone| zone.name.as_str())).at(value.place())
        })
    };
    let (from, to) = (end("from")?, end("to")?);
    if from == to {
        return Err(value.fault("this link joins a zone to itself", "name two zones"));
    }
    let [from_count, to_count] = [from, to]
        .map(|zone| atlas.portals.iter().filter(|&&portal| atlas.zones[zone].contains(layout, portal)).count());
    let number = |value: Value, zone: usize, count: usize| {
        let cause =
            format!("zone {} has {count} portals, numbered from 0, so none with this number", atlas.zones[zone].name);
        let number = value.integer(0..=u32::MAX)? as usize;
        if number < count {
            Ok(number)
        } else {
            Err(value.fault(cause, "`search glue` on the file without its links shows each zone's numbers"))
        }
    };
    let pair = |pair: Value| match pair.list(LINK)?[..] {
        [here, there] => Ok((number(here, from, from_count)?, number(there, to, to_count)?)),
        _ => Err(pair.fault("a pair is a portal's number in each zone", "write it like [0, 2]")),
    };
    Ok(Link {
        from,
        to,
        pairs: table.require("pairs", "[[0, 1], [1, 0]]")?.list(LINK)?.into_iter().map(pair).collect::<Result<_>>()?,
    })
}
