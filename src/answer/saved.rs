//! What the tool saves as JSON. Each value has its key, so nothing is lexed and no layout is guessed.

use serde_json::Value;

use super::cell::Cell;
use super::heading::{Column, Fact, Role};
use super::item::Item;
use super::layout::Layout;
use super::lexicon::Lexicon;
use super::result::Stated;
use super::row::{Row, WrittenCell};
use super::{Fragment, Section, Unreadable, quoted};
use crate::base::cost::Cost;
use crate::base::keyword::Keyword;
use crate::base::name::excerpt;
use crate::engine::rules::Algorithm;
use crate::engine::{Order, Priority};
use crate::files::Location;

/// What a table shows in an empty cell.
const DASH: &str = "–";
const HILL_CLIMBING: &str = "hill-climbing";

/// A column's heading and role, and where a record has its cell, as a JSON pointer.
type SavedColumn = (&'static str, Role, &'static str);

const TURN: SavedColumn = ("Turn", Role::Turn, "/turn");
const POPPED: SavedColumn = ("Popped", Role::Popped, "/popped");
const RBFS: [SavedColumn; 5] = [
    TURN,
    POPPED,
    ("Limit", Role::Bound, "/limit"),
    ("Successors", Role::Successors, "/frontier"),
    ("Backed up", Role::Other, "/backed_up"),
];
const BIDIRECTIONAL: [SavedColumn; 5] = [
    TURN,
    POPPED,
    ("Forward heap", Role::Frontier, "/frontier"),
    ("Backward heap", Role::Frontier, "/backward_frontier"),
    ("Meeting", Role::Other, "/meeting"),
];
const CLIMB: [SavedColumn; 5] = [
    ("Step", Role::Turn, "/turn"),
    ("State", Role::Fact(Fact::State), "/state"),
    ("h", Role::Fact(Fact::H), "/h"),
    ("Best neighbour", Role::Fact(Fact::BestNeighbour), "/best"),
    ("Improvement", Role::Fact(Fact::Improvement), "/move"),
];
const MARGIN: SavedColumn = ("Margin", Role::Fact(Fact::Margin), "");
const STATES: [SavedColumn; 4] = [
    ("State", Role::Fact(Fact::State), ""),
    ("h*", Role::Fact(Fact::HStar), "/h_star"),
    ("h", Role::Fact(Fact::H), "/h"),
    MARGIN,
];
const EDGES: [SavedColumn; 3] = [
    ("Edge", Role::Fact(Fact::Edge), ""),
    ("c", Role::Fact(Fact::Cost), "/cost"),
    MARGIN,
];

/// The tables of a document, or its result alone. None if it is the output of another command.
pub fn sections(document: &Value, lexicon: &Lexicon) -> Result<Vec<Section>, Unreadable> {
    let (reader, name) = (SavedReader(lexicon), document["algorithm"].as_str());
    let mut sections = if let Some(algorithm) = name.and_then(Algorithm::from_word) {
        reader.search(algorithm, document)?
    } else if name == Some(HILL_CLIMBING) {
        vec![reader.table(&CLIMB, list(&document["turns"])?)?]
    } else if let Some(heuristic) = document["heuristics"].get(0) {
        vec![
            reader.table(&STATES, list(&heuristic["states"])?)?,
            reader.table(&EDGES, list(&heuristic["edges"])?)?,
        ]
    } else {
        Vec::new()
    };
    for (number, section) in (1..).zip(&mut sections) {
        section.at = Some(Location::Table(number));
        section.above.extend(name.map(Fragment::from));
        section.stated.get_or_insert_default();
    }
    Ok(sections)
}

/// Calls `visit` with each number and each name of a state, in the order of the document.
/// The boards of a climb are no states of a space, and are left out.
pub fn each_value<'a>(value: &'a Value, visit: &mut impl FnMut(&'a Value)) {
    const NAMING: [&str; 5] = ["state", "path", "order", "from", "to"];
    let may_hold_one = |(key, own): &(&String, &Value)| {
        NAMING.contains(&key.as_str()) || own.is_number() || own.get(0).unwrap_or(own).is_object()
    };
    match value {
        _ if value["algorithm"] == HILL_CLIMBING => {}
        Value::Array(values) => values.iter().for_each(|own| each_value(own, visit)),
        Value::Object(fields) => {
            let fields = fields.iter().filter(may_hold_one);
            fields.for_each(|(_, own)| each_value(own, visit));
        }
        _ => visit(value),
    }
}

struct SavedReader<'a>(&'a Lexicon);

impl SavedReader<'_> {
    /// A table for each round. The last has the result.
    fn search(&self, algorithm: Algorithm, document: &Value) -> Result<Vec<Section>, Unreadable> {
        let turns = list(&document["turns"])?;
        turns.iter().try_for_each(check_turn)?;
        let rounds = turns.chunk_by(|a, b| a["round"] == b["round"]);
        let columns = [TURN, POPPED, frontier(algorithm), memory(document, turns)];
        let table = |turns| match algorithm {
            Algorithm::Rbfs => self.table(&RBFS, turns),
            Algorithm::Bidirectional => self.table(&BIDIRECTIONAL, turns),
            _ => self.turns(&columns, turns),
        };
        let mut sections: Vec<_> = rounds.map(table).collect::<Result<_, _>>()?;
        let path = self.items(list(&document["path"])?)?.states();
        let stated = Stated {
            path: (!path.is_empty()).then_some(path),
            cost: cost(&document["cost"])?,
            expanded: cost(&document["expanded"])?,
            doubts: Vec::new(),
        };
        if sections.is_empty() && stated.path.is_some() {
            sections.push(Section::default());
        }
        if let Some(last) = sections.last_mut() {
            last.stated = Some(stated);
        }
        Ok(sections)
    }

    /// The lecture's table, whose columns are the turn, the pop, the frontier and what is remembered.
    fn turns(&self, columns: &[SavedColumn; 4], turns: &[Value]) -> Result<Section, Unreadable> {
        let section = self.table(columns, turns)?;
        let mut rows = Vec::new();
        for (turn, cells) in turns.iter().zip(&section.rows) {
            let written = |index: usize| {
                Some(WrittenCell {
                    cell: cells[index].cell()?.clone(),
                    text: cells[index].to_string(),
                })
            };
            // Only the first row may pop nothing, and a table that starts later lacks that row.
            match (rows.is_empty(), turn["popped"].is_null()) {
                (true, false) => rows.push(Row::default()),
                (false, true) => return Err(Unreadable::Damaged),
                _ => {}
            }
            rows.push(Row {
                label: turn["turn"].as_u64(),
                popped: written(1),
                frontier: written(2),
                last: written(3),
                ..Row::default()
            });
        }
        Ok(Section {
            layout: Some(Layout::told(&section.columns, rows)),
            ..section
        })
    }

    fn table(&self, columns: &[SavedColumn], records: &[Value]) -> Result<Section, Unreadable> {
        let row = |record: &Value| {
            let values = columns
                .iter()
                .map(|&(_, role, pointer)| (role, record.pointer(pointer)));
            values
                .map(|(role, value)| self.cell(role, value.unwrap_or(&Value::Null)))
                .collect()
        };
        let column = |&(heading, role, _): &SavedColumn| Column::new(heading, role);
        Ok(Section {
            columns: columns.iter().map(column).collect(),
            rows: records.iter().map(row).collect::<Result<_, _>>()?,
            ..Section::default()
        })
    }

    fn cell(&self, role: Role, value: &Value) -> Result<Fragment, Unreadable> {
        Ok(match (role, value) {
            (Role::Fact(Fact::Improvement), Value::Null) => "no".into(),
            (Role::Fact(Fact::Improvement), _) => "yes".into(),
            // JSON writes infinity as null, whatever its sign.
            (Role::Bound | Role::Fact(Fact::HStar | Fact::H), Value::Null) => "∞".into(),
            (Role::Fact(Fact::Margin), _) => match &value["margin"] {
                Value::Null if value["holds"] == false => "-∞".into(),
                Value::Null => "∞".into(),
                margin => margin.to_string().as_str().into(),
            },
            (Role::Fact(Fact::State), Value::String(board)) => board.as_str().into(),
            (Role::Fact(Fact::State), _) => self.entries([&value["state"]], "")?,
            (Role::Fact(Fact::Edge), _) => self.entries([&value["from"], &value["to"]], " → ")?,
            (Role::Successors, _) => {
                self.entries(list(value)?.iter().filter(|own| own["new"] == true), " ; ")?
            }
            (_, Value::Null) => self.entries([], "")?,
            (Role::Turn | Role::Bound | Role::Fact(_), _) => value.to_string().as_str().into(),
            (_, Value::Array(values)) => self.entries(values, " ; ")?,
            _ => self.entries([value], "")?,
        })
    }

    /// A cell of states, with the text by which a finding quotes it.
    fn entries<'a>(
        &self,
        values: impl IntoIterator<Item = &'a Value>,
        separator: &str,
    ) -> Result<Fragment, Unreadable> {
        let cell = self.items(values)?;
        let quote = |item: &Item| {
            let name = self.0.world.name(item.state);
            match (
                item.numbers.bare.first(),
                item.numbers.labelled(Priority::G),
            ) {
                (Some(priority), Some(g)) => format!("{name} ({priority} ; g={g})"),
                (Some(priority), None) => format!("{name} ({priority})"),
                (None, Some(g)) => format!("{name} (g={g})"),
                (None, None) => name,
            }
        };
        let text = match &Vec::from_iter(cell.items.iter().map(quote))[..] {
            [] => DASH.to_owned(),
            entries => entries.join(separator),
        };
        Ok(Fragment::of_data(text, cell))
    }

    fn items<'a>(&self, values: impl IntoIterator<Item = &'a Value>) -> Result<Cell, Unreadable> {
        let items = values.into_iter().map(|value| self.item(value));
        Ok(Cell::of(items.collect::<Result<_, _>>()?))
    }

    /// A name, or an object with a state and its numbers.
    fn item(&self, value: &Value) -> Result<Item, Unreadable> {
        let name = value.get("state").unwrap_or(value).as_str();
        let name = name.ok_or(Unreadable::Damaged)?;
        let state = self.0.world.state(name).map_err(|_| Unreadable::Cell {
            cell: excerpt(&quoted(name)),
            word: excerpt(&quoted(name)),
            nearest: self.0.nearest(name),
        })?;
        let mut item = Item::new(state);
        item.numbers.bare.extend(cost(&value["priority"])?);
        for label in [Priority::G, Priority::H] {
            let number = cost(&value[label.letter()])?;
            item.numbers.labelled.extend(number.map(|own| (label, own)));
        }
        Ok(item)
    }
}

/// A turn with other keys than ours is no empty turn. The judge takes turn 0 as given, so its g is checked here.
fn check_turn(turn: &Value) -> Result<(), Unreadable> {
    if !turn["frontier"].is_array() {
        return Err(Unreadable::Damaged);
    }
    for key in ["frontier", "backward_frontier", "reached"] {
        for entry in list(&turn[key])?.iter().filter(|_| turn["turn"] == 0) {
            if cost(&entry["g"])? > Some(Cost::ZERO) {
                return Err(Unreadable::Value(format!("g={}", entry["g"])));
            }
        }
    }
    Ok(())
}

fn frontier(algorithm: Algorithm) -> SavedColumn {
    let heading = match algorithm.definition().order {
        Order::Queue => "Queue (head on the left)",
        Order::Stack => "Stack (top on the left)",
        Order::Heap(_) => "Heap",
    };
    (heading, Role::Frontier, "/frontier")
}

/// The states that the search remembers, or else the path of each pop.
fn memory(document: &Value, turns: &[Value]) -> SavedColumn {
    let remembers = turns.iter().any(|turn| turn["reached"].get(0).is_some());
    match document["rules"]["duplicates"].as_str() {
        _ if !remembers => ("Path", Role::Path, "/popped/path"),
        Some("closed" | "replace") => ("Closed", Role::Expanded, "/reached"),
        _ => ("Reached", Role::Reached, "/reached"),
    }
}

/// A key that is left out is an empty list.
fn list(value: &Value) -> Result<&[Value], Unreadable> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(values) => Ok(values),
        _ => Err(Unreadable::Damaged),
    }
}

fn cost(value: &Value) -> Result<Option<Cost>, Unreadable> {
    /// Below this, a float keeps all the nine decimals of a cost.
    const EXACT: f64 = 1e6;
    let exact = value.as_f64().filter(|&own| value.is_u64() || own < EXACT);
    // Rust writes a float with no exponent, and with the fewest digits that give it back.
    let number = exact.and_then(|own| own.to_string().parse().ok());
    if number.is_none() && !value.is_null() {
        return Err(Unreadable::Value(excerpt(&quoted(&value.to_string()))));
    }
    Ok(number)
}
