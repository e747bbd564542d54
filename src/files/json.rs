//! Our own JSON, as the table that it stands for.

use serde_json::Value;

use super::{Block, Body, Content, GridCell, Location, Unreadable};

pub fn read(text: &str) -> Result<Body, Unreadable> {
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

    let mut page = Body::default();
    let mut round = None;
    for turn in turns {
        if round.replace(&turn["round"]) != Some(&turn["round"]) {
            add(&mut page, Content::Line(algorithm.clone()));
            add(
                &mut page,
                grid(&[&["Turn", "Popped"], headings].concat(), []),
            );
        }
        let successors: Value = list(&turn["frontier"])
            .iter()
            .filter(|entry| entry["new"] == true)
            .cloned()
            .collect();
        let meeting = Some(&turn["meeting"])
            .filter(|best| !best.is_null())
            .map(|best| format!("{} ({})", plain(&best["state"]), best["g"]));
        let own = match algorithm.as_str() {
            "rbfs" => {
                vec![
                    turn["limit"].to_string().replace("null", "∞"),
                    entries(&successors),
                    entries(&turn["backed_up"]),
                ]
            }
            "bidirectional" => {
                vec![
                    entries(&turn["frontier"]),
                    entries(&turn["backward_frontier"]),
                    meeting.unwrap_or("–".to_owned()),
                ]
            }
            _ => vec![
                entries(&turn["frontier"]),
                entries(if remembers {
                    &turn["reached"]
                } else {
                    &turn["popped"]["path"]
                }),
            ],
        };
        if let Some(Block {
            content: Content::Grid(rows),
            ..
        }) = page.blocks.last_mut()
        {
            rows.push(
                [plain(&turn["turn"]), entry(&turn["popped"])]
                    .into_iter()
                    .chain(own)
                    .map(GridCell::Text)
                    .collect(),
            );
        }
    }
    if !document["path"].is_null() {
        add(
            &mut page,
            Content::Line(format!("Path: {}", entries(&document["path"]))),
        );
        add(
            &mut page,
            Content::Line(format!("Cost: {}", document["cost"])),
        );
    }
    Ok(page)
}

/// The document has no lines that a person would count, so its tables are.
fn add(page: &mut Body, content: Content) {
    let above = page.blocks.last().map(|block| (&block.at, &block.content));
    let table = match above {
        Some((&Location::Table(table), Content::Grid(_))) => table + 1,
        Some((&Location::Table(table), _)) => table,
        _ => 1,
    };
    page.blocks.push(Block {
        at: Location::Table(table),
        content,
    });
}

fn grid(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Content {
    let header = headings.iter().map(|&heading| heading.to_owned()).collect();
    let cells = |row: Vec<String>| row.into_iter().map(GridCell::Text).collect();
    Content::Grid(std::iter::once(header).chain(rows).map(cells).collect())
}

fn climb(turns: &[Value]) -> Body {
    let header = ["Step", "State", "h", "Best neighbour", "Improvement"];
    let row = |turn: &Value| {
        let improves = if turn["move"].is_null() { "no" } else { "yes" };
        ["turn", "state", "h", "best"]
            .iter()
            .map(|key| plain(&turn[key]).replace("null", "–"))
            .chain([improves.to_owned()])
            .collect()
    };
    let mut page = Body::default();
    add(&mut page, grid(&header, turns.iter().map(row)));
    page
}

fn audit(heuristic: &Value) -> Body {
    let number = |value: &Value| value.to_string().replace("null", "∞");
    let state = |row: &Value| {
        vec![
            plain(&row["state"]),
            number(&row["h_star"]),
            number(&row["h"]),
            number(&row["margin"]),
        ]
    };
    let edge = |row: &Value| {
        vec![
            format!("{} → {}", plain(&row["from"]), plain(&row["to"])),
            number(&row["cost"]),
            number(&row["margin"]),
        ]
    };
    let mut page = Body::default();
    add(
        &mut page,
        grid(
            &["State", "h*", "h", "Margin"],
            list(&heuristic["states"]).iter().map(state),
        ),
    );
    add(
        &mut page,
        grid(
            &["Edge", "c", "Margin"],
            list(&heuristic["edges"]).iter().map(edge),
        ),
    );
    page
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn entries(value: &Value) -> String {
    if list(value).is_empty() {
        "–".to_owned()
    } else {
        list(value)
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(" ; ")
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
