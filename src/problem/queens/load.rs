//! `kind = "queens"`.

use super::{MAX_SIZE, Queens};
use crate::base::diagnostic::{Result, diagnostics};
use crate::base::message::Message;
use crate::base::toml::{TomlTable, TomlValue};

pub const KEYS: &[&str] = &["size"];

/// The size, and the start if there is one.
pub fn read(top: &TomlTable) -> Result<(usize, Option<Queens>)> {
    if let Some(idle) = ["goal", "heuristic", "rules"]
        .into_iter()
        .find_map(|key| top.get(key))
    {
        return Err(no_effect(idle.key).at(idle));
    }
    let size = match top.get("start").and_then(TomlValue::as_list) {
        Some(rows)
            if top.get("size").is_none() && (1..=MAX_SIZE as usize).contains(&rows.len()) =>
        {
            rows.len()
        }
        _ => top.require("size", "8")?.integer(1..=MAX_SIZE)? as usize,
    };
    let start = |value: TomlValue| find(&value.as_typed()?, size).map_err(|error| error.at(value));
    Ok((size, top.read("start", start)?))
}

pub fn find(typed: &str, size: usize) -> Result<Queens> {
    Queens::parse(typed, size).ok_or_else(|| not_placed(Message::typed(typed), size, size - 1))
}

diagnostics! {
    no_effect(key) {
        "`{key}` has no effect on queens", "`{key}` est sans effet sur des reines"
        => "remove it: the goal is always h = 0", "retirez cette ligne : le but est toujours h = 0"
    }
    not_placed(typed, size, last) {
        "`{typed}` does not place {size} queens", "`{typed}` ne place pas {size} reines"
        => "give the row of each column's queen: {size} numbers from 0 to {last}",
        "donnez la ligne de la reine de chaque colonne : {size} nombres de 0 à {last}"
    }
}
