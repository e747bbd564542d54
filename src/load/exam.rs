//! `[exam]`: what a generated variant was set with, so that it is marked with the same.

use super::fault::{Fault, Result};
use super::value::Value;
use crate::cost::Cost;
use crate::engine::MAX_DEPTH;
use crate::keyword::Keyword;
use crate::rules::Algorithm;

pub const MAX_WIDTH: u32 = 1_000_000;
pub const MAX_WEIGHT: Cost = Cost::whole(1000);

#[derive(Clone, Debug, Default)]
pub struct Exam {
    /// None are listed when any may be asked for.
    pub algorithms: Vec<Algorithm>,
    pub depth: Option<u32>,
    pub weight: Option<Cost>,
    pub width: Option<u32>,
}

pub fn read(value: Value) -> Result<Exam> {
    let table = value.table("[exam] on a line, then algorithms = [\"ucs\"]")?;
    table.allow(&["algorithms", "depth", "weight", "width"])?;
    let algorithm = |value: Value| {
        let name = value.text()?;
        Algorithm::named(name).ok_or_else(|| Fault::unknown("algorithm", name, Algorithm::words()).at(value.place()))
    };
    let weight = |value: Value| {
        Some(value.cost()?)
            .filter(|&weight| weight <= MAX_WEIGHT)
            .ok_or(value.fault("this weight is too large", "write a number from 0 to 1000"))
    };
    Ok(Exam {
        algorithms: table
            .read("algorithms", |list| list.list("[\"ucs\"]")?.into_iter().map(algorithm).collect())?
            .unwrap_or_default(),
        depth: table.read("depth", |value| value.integer(0..=MAX_DEPTH))?,
        weight: table.read("weight", weight)?,
        width: table.read("width", |value| value.integer(1..=MAX_WIDTH))?,
    })
}
