//! `kind = "grid"`.

use strum::VariantArray;

use super::map::{self, Map};
use super::{Corners, Grid, GridLayout, Moves, Naming, SQRT_2, WALL, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::keyword::Keyword;
use crate::base::toml::{TomlTable, TomlValue};
use crate::problem::loader::{Loaded, Surroundings};
use crate::problem::{Described, Direction, Packed};

pub const KEYS: &[&str] = &[
    "map",
    "map-file",
    "width",
    "height",
    "walls",
    "cells",
    "moves",
    "diagonal",
    "corners",
    "order",
    "unit",
    "heuristics",
    "changes",
    "hidden",
    "sight",
    "zones",
    "portals",
    "links",
];

/// The grid, and the cells that its map marks S and G.
pub fn read(top: &TomlTable, surroundings: &Surroundings) -> Result<Loaded<Grid>> {
    let map = read_map(top, surroundings)?;
    let naming = top.read("cells", read_naming)?.unwrap_or(Naming::Xy);
    let layout = GridLayout {
        width: map.width,
        height: map.height,
        naming,
    };
    let mut grid = Grid::new(layout, read_moves(top)?, |x, y| {
        map.terrain[(y * map.width + x) as usize]
    });
    for wall in top.list("walls", "walls = [[1, 2], [3, 4]]")? {
        grid.set_terrain(Packed::pack(grid.read(wall)?), WALL);
    }
    let state = |(x, y)| layout.cell(x, y).map(Packed::unpack);
    let goals = map.goals.into_iter().filter_map(state).collect();
    Ok(Loaded {
        start: map.start.and_then(state),
        goals,
        ..Loaded::new(grid)
    })
}

fn read_map(top: &TomlTable, surroundings: &Surroundings) -> Result<Map> {
    let [width, height] =
        ["width", "height"].map(|key| top.read(key, |side| side.integer(1..=map::MAX_SIDE)));
    let (width, height) = (width?, height?);
    let map = match (top.get("map"), top.get("map-file"), width.zip(height)) {
        (Some(map), Some(file), _) => return Err(errors::two_maps().at(file).at(map)),
        (Some(map), ..) => map::drawn(map, surroundings.source)?,
        (_, Some(file), _) => {
            let text = (surroundings.read_file)(file.text()?);
            let text =
                text.map_err(|error| error.with_help(errors::beside_the_problem()).at(file))?;
            map::moving_ai(&text).map_err(|error| error.at(file))?
        }
        (.., Some((width, height))) => {
            Map::open(width, height).map_err(|error| error.at(top.place_of("width")))?
        }
        _ => return Err(errors::no_map().at(0..0)),
    };
    for (key, given, real) in [("width", width, map.width), ("height", height, map.height)] {
        if given.is_some_and(|given| given != real) {
            return Err(errors::other_side(key, real).at(top.place_of(key)));
        }
    }
    Ok(map)
}

fn read_naming(value: TomlValue) -> Result<Naming> {
    let typed = value.text()?.replace([' ', '(', ')'], "");
    Naming::from_word(&typed.replace("column", "col"))
        .ok_or_else(|| errors::unknown_naming().at(value))
}

fn read_moves(top: &TomlTable) -> Result<Moves> {
    let directions = match top.get("moves").map(|moves| (moves, moves.as_digits())) {
        None | Some((_, Some("4"))) => &Direction::STRAIGHT,
        Some((_, Some("8"))) => Direction::VARIANTS,
        Some((moves, _)) => return Err(errors::other_moves().at(moves)),
    };
    if directions.len() == 4
        && let Some(idle) = top.get("diagonal").or(top.get("corners"))
    {
        return Err(errors::no_diagonals(idle.key).at(idle));
    }
    let diagonal = |value: TomlValue| {
        let is_allowed = |cost: &Cost| (Cost::ONE..=Cost::whole(2)).contains(cost);
        value
            .cost()
            .ok()
            .filter(is_allowed)
            .ok_or_else(|| errors::bad_diagonal().at(value))
    };
    Ok(Moves {
        order: Direction::read_order(top, directions)?,
        diagonal: top.read("diagonal", diagonal)?.unwrap_or(SQRT_2),
        corners: top
            .read("corners", TomlValue::keyword)?
            .unwrap_or(Corners::Never),
    })
}
