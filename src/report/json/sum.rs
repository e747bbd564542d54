//! How a mark adds up.

use serde_json::{Value, json};

use crate::base::keyword::Keyword;
use crate::mark::judge::Sum;

pub fn sum(sum: Sum) -> Value {
    json!({
        "choices": sum.work.choices,
        "values": sum.work.values,
        "faults": sum.work.faults,
        "waived": sum.waived,
        "bad_cells": sum.work.bad_cells,
        "points": sum.points(),
        "out_of": sum.out_of,
        "table": sum.table_percent(),
        "result": sum.result_percent(),
        "price": sum.price.map(|price| json!({"cause": price.mistake.word(), "percent": price.percent})),
    })
}
