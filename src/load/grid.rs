//! `kind = "grid"`.

use strum::VariantArray;

use super::fault::{Fault, Result, some_of};
use super::map::{self, Map};
use super::value::{Table, Value};
use super::{Surroundings, state};
use crate::cost::Cost;
use crate::keyword::Keyword;
use crate::problem::grid::{Corners, Grid, Layout, Moves, Naming, SQRT_2, WALL};
use crate::problem::{Direction, Packed, State};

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
pub fn read(top: &Table, surroundings: &Surroundings) -> Result<(Grid, Option<State>, Vec<State>)> {
    let map = read_map(top, surroundings)?;
    let naming = top.read("cells", read_naming)?.unwrap_or(Naming::Xy);
    let layout = Layout { width: map.width, height: map.height, naming };
    let mut grid = Grid::new(layout, read_moves(top)?, |x, y| map.terrain[(y * map.width + x) as usize]);
    for wall in top.read("walls", |walls| walls.list("walls = [[1, 2], [3, 4]]"))?.unwrap_or_default() {
        grid.set_terrain(state::read_cell(layout, wall)?, WALL);
    }
    let state = |(x, y)| layout.cell(x, y).map(Packed::unpack);
    Ok((grid, map.start.and_then(state), map.goals.into_iter().filter_map(state).collect()))
}

fn read_map(top: &Table, surroundings: &Surroundings) -> Result<Map> {
    let [width, height] = ["width", "height"].map(|key| top.read(key, |side| side.integer(1..=map::MAX_SIDE)));
    let (width, height) = (width?, height?);
    let map = match (top.get("map"), top.get("map-file"), width.zip(height)) {
        (Some(map), Some(file), _) => {
            return Err(file.fault("the map is given twice", "keep `map` or `map-file`").at(map.place()));
        }
        (Some(map), ..) => map::drawn(map, surroundings.source)?,
        (_, Some(file), _) => {
            let name = file.text()?;
            let text = (surroundings.read_file)(name).map_err(|error| {
                file.fault(format!("cannot read the map: {error}"), "give its path from the folder of the problem file")
            })?;
            map::moving_ai(&text).map_err(|fault| fault.at(file.place()))?
        }
        (.., Some((width, height))) => {
            Map::open(width, height).map_err(|fault| fault.at(top.get("width").map(Value::place)))?
        }
        _ => {
            return Err(Fault::new("the grid has no map", "add `map`, or `width` and `height`, or `map-file`").at(0..0));
        }
    };
    for (key, given, real) in [("width", width, map.width), ("height", height, map.height)] {
        if let Some(value) = top.get(key).filter(|_| given != Some(real)) {
            return Err(value.fault(format!("the map's {key} is {real}"), format!("remove `{key}`")));
        }
    }
    Ok(map)
}

fn read_naming(value: Value) -> Result<Naming> {
    Naming::from_word(&value.text()?.replace([' ', '(', ')'], "").replace("column", "col"))
        .ok_or_else(|| value.fault("unknown way to name cells", r#"use "x,y", "row,col", "A1" or "A0""#))
}

fn read_moves(top: &Table) -> Result<Moves> {
    let directions = match top.get("moves").map(|moves| (moves, moves.as_digits())) {
        None | Some((_, Some("4"))) => &Direction::STRAIGHT,
        Some((_, Some("8"))) => Direction::VARIANTS,
        Some((moves, _)) => {
            return Err(moves.fault("a cell has 4 or 8 moves", "write moves = 4, or moves = 8 for diagonals too"));
        }
    };
    if let Some(idle) = top.get("diagonal").or(top.get("corners")).filter(|_| directions.len() == 4) {
        return Err(
            idle.fault(format!("`{}` has no effect with 4 moves", idle.key), "add moves = 8, or remove this line")
        );
    }
    let diagonal = |value: Value| {
        let is_allowed = |cost: &Cost| (Cost::ONE..=Cost::whole(2)).contains(cost);
        let mend = "write a cost from 1 to 2, or remove this line for √2";
        value.cost().ok().filter(is_allowed).ok_or_else(|| value.fault("a diagonal cannot cost this", mend))
    };
    Ok(Moves {
        order: read_order(top, directions)?,
        diagonal: top.read("diagonal", diagonal)?.unwrap_or(SQRT_2),
        corners: top.read("corners", Value::keyword)?.unwrap_or(Corners::Never),
    })
}

/// `order`, which must list each of `directions` once.
pub fn read_order(top: &Table, directions: &[Direction]) -> Result<Vec<Direction>> {
    let Some(list) = top.get("order") else { return Ok(directions.to_vec()) };
    let mend = || {
        format!("list each of these once: {}", some_of(&directions.iter().map(|way| way.word()).collect::<Vec<_>>()))
    };
    let mut order = Vec::new();
    for value in list.list(r#"order = ["up", "left", "right", "down"]"#)? {
        let direction = value.keyword()?;
        if order.contains(&direction) || !directions.contains(&direction) {
            return Err(value.fault(format!("`{direction}` is one direction too many"), mend()));
        }
        order.push(direction);
    }
    match directions.iter().find(|direction| !order.contains(direction)) {
        Some(absent) => Err(list.fault(format!("`order` lacks `{absent}`"), mend())),
        None => Ok(order),
    }
}
