//! Our own JSON, as the table that it stands for.

use serde_json::Value;

use super::Page;
use super::Unreadable;
use super::plain::{Piece, from_pieces};

pub fn page(text: &str) -> Result<Page, Unreadable> {
    let document: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    if let Some(heuristic) = document["heuristics"].get(0) {
        return Ok(audit(heuristic));
    }
    let algorithm = plain(&document["algorithm"]);
    let turns = list(&document["turns"]);
    if algorithm == "hill-climbing" {
        return Ok(climb(turns));
    }
    let remembers = turns.iter().any(|turn| !list(&turn["reached"]).is_empty());
    let last = match document["rules"]["duplicates"].as_str() {
        _ if !remembers => "Path",
        Some("closed" | "replace") => "Closed",
        _ => "Reached",
    };
    let frontier = match algorithm.as_str() {
        "bfs" => "Queue (head on the left)",
        "ucs" | "greedy" | "astar" | "beam" => "Heap",
        _ => "Stack (top on the left)",
    };

    let headings: &[&str] = match algorithm.as_str() {
        "rbfs" => &["Limit", "Successors", "Backed up"],
        "bidirectional" => &["Forward heap", "Backward heap", "Meeting"],
        _ => &[frontier, last],
    };

    let mut pieces = Vec::new();
    let mut round = None;
    for turn in turns {
        if round.replace(&turn["round"]) != Some(&turn["round"]) {
            pieces.push(Piece::Line(algorithm.clone()));
            pieces.push(Piece::Row(
                ["Turn", "Popped"].iter().chain(headings).map(|&heading| heading.to_owned()).collect(),
            ));
        }
        let successors: Value = list(&turn["frontier"]).iter().filter(|entry| entry["new"] == true).cloned().collect();
        let meeting = Some(&turn["meeting"])
            .filter(|best| !best.is_null())
            .map(|best| format!("{} ({})", plain(&best["state"]), best["g"]));
        let own = match algorithm.as_str() {
            "rbfs" => {
                vec![turn["limit"].to_string().replace("null", "∞"), entries(&successors), entries(&turn["backed_up"])]
            }
            "bidirectional" => {
                vec![entries(&turn["frontier"]), entries(&turn["backward_frontier"]), meeting.unwrap_or("–".to_owned())]
            }
            _ => vec![
                entries(&turn["frontier"]),
                entries(if remembers { &turn["reached"] } else { &turn["popped"]["path"] }),
            ],
        };
        pieces.push(Piece::Row([plain(&turn["turn"]), entry(&turn["popped"])].into_iter().chain(own).collect()));
    }
    if !document["path"].is_null() {
        pieces.push(Piece::Line(format!("Path: {}", entries(&document["path"]))));
        pieces.push(Piece::Line(format!("Cost: {}", document["cost"])));
    }
    Ok(from_pieces(pieces))
}

fn climb(turns: &[Value]) -> Page {
    let header = ["Step", "State", "h", "Best neighbour", "Improvement"].map(str::to_owned);
    let row = |turn: &Value| {
        let improves = if turn["move"].is_null() { "no" } else { "yes" };
        ["turn", "state", "h", "best"]
            .iter()
            .map(|key| plain(&turn[key]).replace("null", "–"))
            .chain([improves.to_owned()])
            .collect()
    };
    from_pieces([header.into()].into_iter().chain(turns.iter().map(row)).map(Piece::Row).collect())
}

fn audit(heuristic: &Value) -> Page {
    let number = |value: &Value| value.to_string().replace("null", "∞");
    let state =
        |row: &Value| vec![plain(&row["state"]), number(&row["h_star"]), number(&row["h"]), number(&row["margin"])];
    let edge = |row: &Value| {
        vec![format!("{} → {}", plain(&row["from"]), plain(&row["to"])), number(&row["cost"]), number(&row["margin"])]
    };
    let header = |headings: &[&str]| [headings.iter().map(|&heading| heading.to_owned()).collect()].into_iter();
    let states = header(&["State", "h*", "h", "Margin"]).chain(list(&heuristic["states"]).iter().map(state));
    let edges = header(&["Edge", "c", "Margin"]).chain(list(&heuristic["edges"]).iter().map(edge));
    from_pieces(states.chain(edges).map(Piece::Row).collect())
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
