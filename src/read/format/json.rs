//! Our own JSON, as the table that it stands for.

use serde_json::Value;

use super::{Page, Piece};
use crate::read::Unreadable;

pub fn page(text: &str) -> Result<Page, Unreadable> {
    let document: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    let algorithm = plain(&document["algorithm"]);
    let turns = list(&document["turns"]);
    let remembers = turns.iter().any(|turn| !list(&turn["reached"]).is_empty());
    let last = match document["rules"]["duplicates"].as_str() {
        _ if !remembers => "Path",
        Some("closed" | "replace") => "Closed",
        _ => "Reached",
    };
    let frontier = match algorithm.as_str() {
        "bfs" => "Queue (head on the left)",
        "ucs" | "greedy" | "astar" => "Heap",
        _ => "Stack (top on the left)",
    };

    let mut pieces = Vec::new();
    let mut round = None;
    for turn in turns {
        if round.replace(&turn["round"]) != Some(&turn["round"]) {
            pieces.push(Piece::Line(algorithm.clone()));
            pieces.push(Piece::Row(["Turn", "Popped", frontier, last].map(str::to_owned).into()));
        }
        let last = if remembers { entries(&turn["reached"]) } else { entries(&turn["popped"]["path"]) };
        pieces.push(Piece::Row(vec![plain(&turn["turn"]), entry(&turn["popped"]), entries(&turn["frontier"]), last]));
    }
    if !document["path"].is_null() {
        pieces.push(Piece::Line(format!("Path: {}", entries(&document["path"]))));
        pieces.push(Piece::Line(format!("Cost: {}", document["cost"])));
    }
    Ok(Page { pieces, has_pictures: false })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn entries(value: &Value) -> String {
    if list(value).is_empty() {
        "–".to_owned()
    } else {
        list(value).iter().map(entry).collect::<Vec<_>>().join(" ; ")
    }
}

fn entry(value: &Value) -> String {
    match (value, &value["priority"]) {
        (Value::Null, _) => "–".to_owned(),
        (Value::String(name), _) => name.clone(),
        (_, Value::Null) => format!("{} (g={})", plain(&value["state"]), value["g"]),
        (_, priority) => format!("{} ({priority} ; g={})", plain(&value["state"]), value["g"]),
    }
}
