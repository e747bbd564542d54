//! Our own JSON, as the tables that it stands for.
//!
//! A mark quotes cells and the audit accounts for them,
//! so JSON takes the same way as any other file.

use serde_json::Value;

use super::{Block, Body, Content, GridCell, Location, Unreadable};

/// What a table shows in an empty cell.
const DASH: &str = "–";

pub fn read(text: &str) -> Result<Body, Unreadable> {
    let document: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    Ok(located(match document["heuristics"].get(0) {
        Some(heuristic) => audit(heuristic),
        None if document["algorithm"] == "hill-climbing" => vec![climb(list(&document["turns"]))],
        None => search(&document),
    }))
}

/// A title and a table for each round, and then the result.
fn search(document: &Value) -> Vec<Content> {
    let (algorithm, turns) = (plain(&document["algorithm"]), list(&document["turns"]));
    let mut columns: Vec<JsonColumn> = vec![
        ("Turn", |turn| plain(&turn["turn"])),
        ("Popped", |turn| entry(&turn["popped"])),
    ];
    columns.extend(match algorithm.as_str() {
        "rbfs" => RBFS.to_vec(),
        "bidirectional" => BIDIRECTIONAL.to_vec(),
        _ => vec![frontier_column(&algorithm), memory(document)],
    });
    let mut contents = Vec::new();
    for round in turns.chunk_by(|a, b| a["round"] == b["round"]) {
        contents.extend([Content::Line(algorithm.clone()), grid(&columns, round)]);
    }
    if !document["path"].is_null() {
        let (path, cost) = (entries(list(&document["path"])), &document["cost"]);
        contents.extend([format!("Path: {path}"), format!("Cost: {cost}")].map(Content::Line));
    }
    contents
}

/// A heading, and the cell under it for one record.
type JsonColumn = (&'static str, fn(&Value) -> String);

const RBFS: [JsonColumn; 3] = [
    ("Limit", |turn| number(&turn["limit"])),
    ("Successors", |turn| {
        entries(
            list(&turn["frontier"])
                .iter()
                .filter(|own| own["new"] == true),
        )
    }),
    ("Backed up", |turn| entries(list(&turn["backed_up"]))),
];

const BIDIRECTIONAL: [JsonColumn; 3] = [
    ("Forward heap", frontier),
    ("Backward heap", |turn| {
        entries(list(&turn["backward_frontier"]))
    }),
    ("Meeting", |turn| match &turn["meeting"] {
        Value::Null => DASH.to_owned(),
        best => format!("{} ({})", plain(&best["state"]), best["g"]),
    }),
];

fn frontier_column(algorithm: &str) -> JsonColumn {
    let heading = match algorithm {
        "bfs" => "Queue (head on the left)",
        "ucs" | "greedy" | "astar" | "beam" => "Heap",
        _ => "Stack (top on the left)",
    };
    (heading, frontier)
}

fn frontier(turn: &Value) -> String {
    entries(list(&turn["frontier"]))
}

/// The last column: the states that the search remembers, or else the path of each pop.
fn memory(document: &Value) -> JsonColumn {
    let mut turns = list(&document["turns"]).iter();
    if turns.all(|turn| list(&turn["reached"]).is_empty()) {
        return ("Path", |turn| entries(list(&turn["popped"]["path"])));
    }
    let heading = match document["rules"]["duplicates"].as_str() {
        Some("closed" | "replace") => "Closed",
        _ => "Reached",
    };
    (heading, |turn| entries(list(&turn["reached"])))
}

/// JSON has no lines that a person would count, so each block is located by its table's number.
fn located(contents: Vec<Content>) -> Body {
    let (mut blocks, mut table) = (Vec::new(), 1);
    for content in contents {
        let at = Location::Table(table);
        table += usize::from(matches!(content, Content::Grid(_)));
        blocks.push(Block::new(at, content));
    }
    Body { blocks }
}

fn grid(columns: &[JsonColumn], records: &[Value]) -> Content {
    let header = columns.iter().map(|&(heading, _)| heading.to_owned());
    let mut rows = vec![header.map(GridCell::Text).collect()];
    for record in records {
        let cells = columns.iter().map(|(_, cell)| cell(record));
        rows.push(cells.map(GridCell::Text).collect());
    }
    Content::Grid(rows)
}

fn climb(turns: &[Value]) -> Content {
    let columns: [JsonColumn; 5] = [
        ("Step", |turn| optional(&turn["turn"])),
        ("State", |turn| optional(&turn["state"])),
        ("h", |turn| optional(&turn["h"])),
        ("Best neighbour", |turn| optional(&turn["best"])),
        ("Improvement", |turn| {
            if turn["move"].is_null() { "no" } else { "yes" }.to_owned()
        }),
    ];
    grid(&columns, turns)
}

fn audit(heuristic: &Value) -> Vec<Content> {
    let margin: JsonColumn = ("Margin", |row| number(&row["margin"]));
    let states: [JsonColumn; 4] = [
        ("State", |row| plain(&row["state"])),
        ("h*", |row| number(&row["h_star"])),
        ("h", |row| number(&row["h"])),
        margin,
    ];
    let edges: [JsonColumn; 3] = [
        ("Edge", |row| {
            format!("{} → {}", plain(&row["from"]), plain(&row["to"]))
        }),
        ("c", |row| number(&row["cost"])),
        margin,
    ];
    vec![
        grid(&states, list(&heuristic["states"])),
        grid(&edges, list(&heuristic["edges"])),
    ]
}

/// JSON writes infinity as null.
fn number(value: &Value) -> String {
    value.to_string().replace("null", "∞")
}

fn optional(value: &Value) -> String {
    plain(value).replace("null", DASH)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn plain(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn entries<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    match &Vec::from_iter(values.into_iter().map(entry))[..] {
        [] => DASH.to_owned(),
        entries => entries.join(" ; "),
    }
}

fn entry(value: &Value) -> String {
    match (value, &value["priority"]) {
        (Value::Null, _) => DASH.to_owned(),
        (Value::String(name), _) => name.clone(),
        (_, Value::Null) => format!("{} (g={})", plain(&value["state"]), value["g"]),
        (_, priority) => format!("{} ({priority} ; g={})", plain(&value["state"]), value["g"]),
    }
}
