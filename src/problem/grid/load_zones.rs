//! `zones`, `portals` and `links`.

use super::zones::{Atlas, GridZone, Link, MAX_LINKS};
use super::{Grid, GridLayout, errors};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::name;
use crate::base::toml::{TomlTable, TomlValue};
use crate::problem::{Described, Packed};

/// The most zones, and the most portals. There may be ten times as many links.
const MOST: usize = 500;

const ZONE: &str = r#"zones = [{ name = "A", from = [0, 0], to = [4, 6], reference = [0, 0] }]"#;
const LINK: &str = r#"links = [{ from = "A", to = "B", pairs = [[0, 1], [1, 0]] }]"#;

/// The atlas, and the place of each of its portals in the file.
pub fn read_zones(top: &TomlTable, grid: &Grid) -> Result<(Atlas, Vec<Span>)> {
    let (mut atlas, mut places, layout) = (Atlas::default(), Vec::new(), grid.layout);
    for value in list(top, "zones", ZONE, MOST)? {
        let zone = zone(&value.table(ZONE)?, grid)?;
        if zone_named(&atlas, &zone.name).is_some() {
            return Err(errors::two_zones(zone.name).at(value));
        }
        atlas.zones.push(zone);
    }
    for value in list(top, "portals", "portals = [[3, 4], [3, 6]]", MOST)? {
        let portal = grid.read_open(value)?;
        if atlas.portals.contains(&portal) {
            return Err(errors::portal_twice(grid.name(portal)).at(value));
        } else if !atlas.zones.iter().any(|zone| zone.contains(layout, portal)) {
            return Err(errors::portal_outside(grid.name(portal)).at(value));
        }
        atlas.portals.push(portal);
        places.push(value.place());
    }
    for value in list(top, "links", LINK, MAX_LINKS)? {
        atlas.links.push(link(value, &atlas, layout)?);
    }
    Ok((atlas, places))
}

fn list<'a>(
    top: &TomlTable<'a>,
    key: &str,
    example: &str,
    most: usize,
) -> Result<Vec<TomlValue<'a>>> {
    let values = top.list(key, example)?;
    match values.get(most) {
        Some(&extra) => Err(errors::too_many(key, most).at(extra)),
        None => Ok(values),
    }
}

fn zone(table: &TomlTable, grid: &Grid) -> Result<GridZone> {
    table.allow(&["name", "from", "to", "reference"])?;
    let (from, to) = (
        table.require("from", "[0, 0]")?,
        table.require("to", "[4, 6]")?,
    );
    let xy = |value| {
        grid.read(value)
            .map(|cell| grid.layout.xy(Packed::pack(cell)))
    };
    let ((x, y), (other_x, other_y)) = (xy(from)?, xy(to)?);
    let reference = table.get("reference").unwrap_or(from);
    let zone = GridZone {
        name: table.require("name", "\"A\"")?.name()?,
        corners: [
            (x.min(other_x), y.min(other_y)),
            (x.max(other_x), y.max(other_y)),
        ],
        reference: grid.read(reference)?,
    };
    if !zone.contains(grid.layout, zone.reference) || grid.is_wall(Packed::pack(zone.reference)) {
        return Err(errors::bad_reference(zone.name).at(reference));
    }
    Ok(zone)
}

fn zone_named(atlas: &Atlas, typed: &str) -> Option<usize> {
    let mut zones = atlas.zones.iter();
    zones.position(|zone| name::fold(&zone.name) == name::fold(typed))
}

/// The zone at one end of a link.
fn end(value: TomlValue, atlas: &Atlas) -> Result<usize> {
    let typed = value.name()?;
    let known = atlas.zones.iter().map(|zone| zone.name.as_str());
    zone_named(atlas, &typed)
        .ok_or_else(|| Diagnostic::unknown(errors::unknown_zone(), &typed, known).at(value))
}

fn link(value: TomlValue, atlas: &Atlas, layout: GridLayout) -> Result<Link> {
    let table = value.table(LINK)?;
    table.allow(&["from", "to", "pairs"])?;
    let from = end(table.require("from", "\"A\"")?, atlas)?;
    let to = end(table.require("to", "\"A\"")?, atlas)?;
    if from == to {
        return Err(errors::self_link().at(value));
    }
    // Each reads the number of one of its zone's portals.
    let [near, far] = [from, to].map(|zone| {
        let (zone, portals) = (&atlas.zones[zone], atlas.portals.iter());
        let count = portals.filter(|&&cell| zone.contains(layout, cell)).count();
        move |value: TomlValue| match value.integer(0..=u32::MAX)? as usize {
            number if number < count => Ok(number),
            _ => Err(errors::no_such_portal(&zone.name, count).at(value)),
        }
    });
    let mut pairs = Vec::new();
    for pair in table.require("pairs", "[[0, 1], [1, 0]]")?.list(LINK)? {
        let [here, there] = pair.list(LINK)?[..] else {
            return Err(errors::not_a_pair().at(pair));
        };
        pairs.push((near(here)?, far(there)?));
    }
    Ok(Link { from, to, pairs })
}
