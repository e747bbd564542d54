//! `kind = "graph"`.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, Result, Span};
use super::value::{Table, Value};
use crate::cost::Cost;
use crate::name;
use crate::problem::graph::{Edge, Graph, Node, Place};

pub const KEYS: &[&str] = &["edges", "nodes", "directed", "unit", "heuristics", "decimals", "changes", "exam"];

const EDGE: &str = "[\"A\", \"B\", 4]";
const FARTHEST: f64 = 1e9;

pub fn read(top: &Table) -> Result<(Graph, Option<Fault>)> {
    let directed = top.read("directed", Value::boolean)?.unwrap_or(false);
    let mut names = Names::default();
    if let Some(nodes) = top.get("nodes") {
        for node in nodes.list("nodes = [{ name = \"A\" }, { name = \"B\" }]")? {
            names.declare(node)?;
        }
        names.closed = true;
    }

    let example = format!("[{EDGE}, …]");
    let strayed = || top.fields.iter().flat_map(|field| strayed_from(field.value)).next();
    let list = top.require("edges", &example).map_err(|missing| strayed().unwrap_or(missing))?.list(&example)?;
    let mut edges = Edges { directed, ..Edges::default() };
    // Either every edge has a cost or none has: a lone omission is a slip, not a 1.
    let weighted = list.iter().any(|edge| edge.as_list().is_some_and(|parts| parts.len() > 2));
    for value in list {
        let (from, to, cost) = parts(value, weighted)?;
        let edge = Edge { from: names.index(from)?, to: names.index(to)?, cost };
        edges.add(edge, value, &names)?;
    }
    let doubt = names.likely_typo(&edges.list);
    Ok((Graph::new(names.nodes, &edges.list, directed), doubt))
}

/// The fault of an `edges` that sits under a `[heading]`.
fn strayed_from(value: Value) -> Option<Fault> {
    let fields = value.as_table()?.fields;
    fields.iter().find_map(|field| if field.value.key == "edges" { field.strayed() } else { strayed_from(field.value) })
}

/// An edge's two ends and its cost.
pub fn parts(edge: Value, weighted: bool) -> Result<(Value, Value, Cost)> {
    match edge.list(&format!("{EDGE}, each edge in its own brackets"))?[..] {
        [from, to] if !weighted => Ok((from, to, Cost::ONE)),
        [from, to, cost] => Ok((from, to, cost.cost()?)),
        [_, _] => {
            Err(edge.fault("this edge has no cost, though others have one", format!("add its cost, as in {EDGE}")))
        }
        [_, _, whole, fraction]
            if [whole, fraction].iter().all(|part| part.as_text().is_none() && part.as_digits().is_some()) =>
        {
            let [whole_digits, fraction_digits] = [whole, fraction].map(|part| part.as_digits().unwrap_or_default());
            let cause = format!("{whole_digits},{fraction_digits} reads as two numbers");
            let mend = format!("use a decimal point: {whole_digits}.{fraction_digits}");
            Err(Fault::new(cause, mend).at(whole.place().start..fraction.place().end))
        }
        _ => Err(edge.fault("an edge is two names and a cost", format!("write it like {EDGE}"))),
    }
}

/// The nodes met so far.
#[derive(Default)]
struct Names {
    nodes: Vec<Node>,
    places: Vec<Span>,
    exact: FxHashMap<String, u32>,
    folded: FxHashMap<String, u32>,
    /// `nodes` has listed them all.
    closed: bool,
}

impl Names {
    fn declare(&mut self, node: Value) -> Result<()> {
        let (value, place) = match node.as_table() {
            Some(table) => {
                table.allow(&["name", "lat", "lon", "x", "y"])?;
                (table.require("name", "\"A\"")?, place(&table, node)?)
            }
            None => (node, None),
        };
        let name = value.name()?;
        if let Some(&first) = self.exact.get(&name) {
            return Err(value
                .fault(format!("the node `{name}` is listed twice"), "keep one")
                .at(self.places[first as usize].clone()));
        }
        self.add(Node { name, place }, value);
        Ok(())
    }

    fn add(&mut self, node: Node, value: Value) -> u32 {
        let index = self.nodes.len() as u32;
        self.exact.insert(node.name.clone(), index);
        self.folded.entry(name::fold(&node.name)).or_insert(index);
        self.places.push(value.place());
        self.nodes.push(node);
        index
    }

    fn index(&mut self, value: Value) -> Result<u32> {
        let name = value.name()?;
        if let Some(&index) = self.exact.get(&name) {
            return Ok(index);
        }
        if let Some(&other) = self.folded.get(&name::fold(&name)) {
            let cause = format!("`{name}` and `{}` differ only by case or accents", self.name(other));
            let mend = "spell it one way everywhere; if they are two nodes, list both in `nodes`";
            return Err(value.fault(cause, mend).at(self.places[other as usize].clone()));
        }
        if self.closed {
            let nearest = name::closest(&name, self.nodes.iter().map(|node| node.name.as_str()));
            let mend = nearest.map_or("add it to `nodes`".to_owned(), |near| {
                format!("did you mean `{near}`? If not, add it to `nodes`")
            });
            return Err(value.fault(format!("`{name}` is not in `nodes`"), mend));
        }
        Ok(self.add(Node { name, place: None }, value))
    }

    /// A name that comes once, and is another with a letter added, lost or moved.
    fn likely_typo(&self, edges: &[Edge]) -> Option<Fault> {
        const TYPED_BY_HAND: usize = 200;
        let count = if self.closed || edges.len() > TYPED_BY_HAND { 0 } else { self.nodes.len() as u32 };
        let is_word =
            |name: &str| name.len() > 3 && name.ends_with(char::is_lowercase) && !name.contains(char::is_numeric);
        let is_lone = |&node: &u32| edges.iter().filter(|edge| edge.from == node || edge.to == node).count() == 1;
        let are_alike = |a: &str, b: &str| {
            is_word(a) && is_word(b) && strsim::osa_distance(a, b) == 1 && strsim::hamming(a, b) != Ok(1)
        };
        let twin = |lone| Some((lone, (0..count).find(|&other| are_alike(self.name(lone), self.name(other)))?));
        let (lone, other) = (0..count).rev().filter(is_lone).find_map(twin)?;
        let cause = format!("`{}` comes only once, and looks like `{}`", self.name(lone), self.name(other));
        let mend = "if they are one node, spell it one way; if they are two, list all the nodes in `nodes`";
        Some(Fault::new(cause, mend).at(self.places[lone as usize].clone()))
    }

    fn name(&self, index: u32) -> &str {
        &self.nodes[index as usize].name
    }
}

fn place(table: &Table, node: Value) -> Result<Option<Place>> {
    match ["lat", "lon", "x", "y"].map(|key| table.get(key)) {
        [None, None, None, None] => Ok(None),
        [Some(lat), Some(lon), None, None] => Ok(Some(Place::Globe { lat: lat.real(90.0)?, lon: lon.real(360.0)? })),
        [None, None, Some(x), Some(y)] => Ok(Some(Place::Plane { x: x.real(FARTHEST)?, y: y.real(FARTHEST)? })),
        _ => Err(node.fault("these coordinates are not a pair", "give `lat` and `lon`, or `x` and `y`")),
    }
}

/// The edges met so far, each once.
#[derive(Default)]
struct Edges {
    directed: bool,
    list: Vec<Edge>,
    seen: FxHashSet<(u32, u32, Cost)>,
    /// For two ends, the first edge between them.
    first: FxHashMap<(u32, u32), (Edge, Span)>,
}

impl Edges {
    fn add(&mut self, edge: Edge, value: Value, names: &Names) -> Result<()> {
        let ends = if self.directed || edge.from < edge.to { (edge.from, edge.to) } else { (edge.to, edge.from) };
        if !self.seen.insert((ends.0, ends.1, edge.cost)) {
            return Ok(());
        }
        match self.first.entry(ends) {
            Entry::Vacant(slot) => {
                slot.insert((edge, value.place()));
            }
            Entry::Occupied(slot) if slot.get().0.from != edge.from => {
                let (reverse, place) = slot.get();
                let (from, to) = (names.name(edge.from), names.name(edge.to));
                let cause = format!("{from} to {to} costs {}, but {to} to {from} costs {}", edge.cost, reverse.cost);
                return Err(value
                    .fault(cause, "if edges are one-way, add directed = true; if not, keep one cost")
                    .at(place.clone()));
            }
            Entry::Occupied(_) => {}
        }
        self.list.push(edge);
        Ok(())
    }
}
