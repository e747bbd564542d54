//! `kind = "graph"`.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Traffic;
use super::{Coordinates, Edge, Graph, NamedVertex, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::name;
use crate::base::toml::{TomlTable, TomlValue};
use crate::problem::loader::{Loaded, Named};

pub const KEYS: &[&str] = &[
    "edges",
    "nodes",
    "directed",
    "unit",
    "heuristics",
    "decimals",
    "changes",
    "exam",
];

const EDGE: &str = "[\"A\", \"B\", 4]";
const FARTHEST: f64 = 1e9;

pub fn read(top: &TomlTable) -> Result<Loaded<Graph>> {
    let directed = top.read("directed", TomlValue::boolean)?.unwrap_or(false);
    let mut names = NodeNames::default();
    if let Some(nodes) = top.get("nodes") {
        for node in nodes.list("nodes = [{ name = \"A\" }, { name = \"B\" }]")? {
            names.declare(node)?;
        }
        names.closed = true;
    }

    let example = format!("[{EDGE}, …]");
    let strayed = || {
        top.fields
            .iter()
            .find_map(|field| strayed_from(field.value))
    };
    let list = top
        .require("edges", &format!("[{EDGE}]"))
        .map_err(|missing| strayed().unwrap_or(missing))?
        .list(&example)?;
    let mut edges = Edges {
        directed,
        ..Edges::default()
    };
    // Either every edge has a cost or none has: a lone omission is a slip, not a 1.
    let weighted = list
        .iter()
        .any(|edge| edge.as_list().is_some_and(|parts| parts.len() > 2));
    for value in list {
        let (from, to, cost) = parts(value)?;
        if weighted && cost.is_none() {
            return Err(errors::no_cost(EDGE).at(value));
        }
        let cost = cost.unwrap_or(Cost::ONE);
        let edge = Edge {
            from: names.index(&Named::of(from)?)?,
            to: names.index(&Named::of(to)?)?,
            cost,
        };
        edges.add(edge, value.place(), &names)?;
    }
    Ok(finish(names, edges, weighted))
}

/// An edge in another notation than TOML.
pub struct ListedEdge {
    pub from: Named,
    pub to: Named,
    pub cost: Option<Cost>,
    /// It goes one way.
    pub is_arrow: bool,
    pub span: Span,
}

/// The same checks, for a graph in another notation. With `is_directed`, an edge with no arrow goes one way too.
pub fn build(
    vertices: &[Named],
    listed: &[ListedEdge],
    is_directed: bool,
) -> Result<Loaded<Graph>> {
    let mut names = NodeNames::default();
    for named in vertices {
        if !names.exact.contains_key(&named.name) {
            names.add(named.clone(), None);
        }
    }
    let mut edges = Edges {
        directed: is_directed || listed.iter().any(|edge| edge.is_arrow),
        ..Edges::default()
    };
    let weighted = listed.iter().any(|edge| edge.cost.is_some());
    for edge in listed {
        if weighted && edge.cost.is_none() {
            return Err(errors::no_listed_cost().at(edge.span.clone()));
        }
        let (from, to) = (names.index(&edge.from)?, names.index(&edge.to)?);
        let cost = edge.cost.unwrap_or(Cost::ONE);
        let needs_reverse = edges.directed && !is_directed && !edge.is_arrow;
        let mut add = |from, to| edges.add(Edge { from, to, cost }, edge.span.clone(), &names);
        add(from, to).map_err(|error| error.with_help(errors::one_way_or_one_cost()))?;
        if needs_reverse {
            add(to, from)?;
        }
    }
    Ok(finish(names, edges, weighted))
}

fn finish(names: NodeNames, edges: Edges, weighted: bool) -> Loaded<Graph> {
    let doubt = names.likely_typo(&edges.list);
    let traffic = if edges.directed {
        Traffic::OneWay
    } else {
        Traffic::TwoWay
    };
    // The tables that served to check the file make room for the graph.
    let (nodes, edges) = ({ names }.nodes, { edges }.list);
    let mut graph = Graph::new(nodes, &edges, traffic);
    graph.has_costs = weighted;
    Loaded {
        doubt,
        ..Loaded::new(graph)
    }
}

/// The fault of an `edges` that sits under a `[heading]`.
fn strayed_from(value: TomlValue) -> Option<Diagnostic> {
    let fields = value.as_table()?.fields;
    fields.iter().find_map(|field| {
        if field.value.key == "edges" {
            field.strayed()
        } else {
            strayed_from(field.value)
        }
    })
}

/// An edge's two ends, and its cost if it has one.
pub fn parts(edge: TomlValue) -> Result<(TomlValue, TomlValue, Option<Cost>)> {
    let number =
        |part: TomlValue| Some(part.as_digits()?.to_owned()).filter(|_| part.as_text().is_none());
    match edge.list(&format!("edges = [{EDGE}, …]"))?[..] {
        [from, to] => Ok((from, to, None)),
        [from, to, cost] => Ok((from, to, Some(cost.cost()?))),
        [_, _, left, right] if let Some((whole, fraction)) = number(left).zip(number(right)) => {
            Err(errors::two_numbers(whole, fraction).at(left.place().start..right.place().end))
        }
        _ => Err(errors::not_an_edge(EDGE).at(edge)),
    }
}

/// The nodes met so far.
#[derive(Default)]
struct NodeNames {
    nodes: Vec<NamedVertex>,
    places: Vec<Span>,
    exact: FxHashMap<String, u32>,
    folded: FxHashMap<String, u32>,
    /// `nodes` has listed them all.
    closed: bool,
}

impl NodeNames {
    fn declare(&mut self, node: TomlValue) -> Result<()> {
        let (value, place) = match node.as_table() {
            Some(table) => {
                table.allow(&["name", "lat", "lon", "x", "y"])?;
                (table.require("name", "\"A\"")?, place(&table, node)?)
            }
            None => (node, None),
        };
        let named = Named::of(value)?;
        if let Some(&first) = self.exact.get(&named.name) {
            return Err(errors::listed_twice(named.name)
                .at(value)
                .at(self.place(first)));
        }
        self.add(named, place);
        Ok(())
    }

    fn add(&mut self, Named { name, span }: Named, place: Option<Coordinates>) -> u32 {
        let index = self.nodes.len() as u32;
        self.exact.insert(name.clone(), index);
        self.folded.entry(name::fold(&name)).or_insert(index);
        self.places.push(span);
        self.nodes.push(NamedVertex { name, place });
        index
    }

    fn index(&mut self, named: &Named) -> Result<u32> {
        if let Some(&index) = self.exact.get(&named.name) {
            return Ok(index);
        }
        let name = &named.name;
        if let Some(&other) = self.folded.get(&name::fold(name)) {
            let error = errors::two_spellings(name, self.name(other));
            return Err(error.at(named).at(self.place(other)));
        }
        if !self.closed {
            return Ok(self.add(named.clone(), None));
        }
        let known = self.nodes.iter().map(|node| node.name.as_str());
        Err(match name::closest(name, known) {
            Some(nearest) => errors::misspelt(name, nearest).at(named),
            None => errors::not_listed(name).at(named),
        })
    }

    /// A name that comes once, and looks like a typo for another.
    fn likely_typo(&self, edges: &[Edge]) -> Option<Diagnostic> {
        /// A longer list of edges comes from a program, which makes no typos.
        const TYPED_BY_HAND: usize = 200;
        if self.closed || edges.len() > TYPED_BY_HAND {
            return None;
        }
        let is_lone = |&node: &u32| {
            let touches = |edge: &&Edge| edge.from == node || edge.to == node;
            edges.iter().filter(touches).count() == 1
        };
        let nodes = 0..self.nodes.len() as u32;
        nodes.clone().rev().filter(is_lone).find_map(|lone| {
            let mut names = nodes.clone().map(|other| self.name(other));
            let meant = names.find(|other| is_typo(self.name(lone), other))?;
            let doubt = errors::likely_typo(self.name(lone), meant);
            Some(doubt.warning().at(self.place(lone)))
        })
    }

    fn place(&self, index: u32) -> Span {
        self.places[index as usize].clone()
    }

    fn name(&self, index: u32) -> &str {
        &self.nodes[index as usize].name
    }
}

/// Whether two words differ by a letter that is added, lost or moved. Short or numbered names differ so on purpose.
fn is_typo(a: &str, b: &str) -> bool {
    let is_word = |name: &str| {
        name.len() > 3 && name.ends_with(char::is_lowercase) && !name.contains(char::is_numeric)
    };
    is_word(a) && is_word(b) && strsim::osa_distance(a, b) == 1 && strsim::hamming(a, b) != Ok(1)
}

fn place(table: &TomlTable, node: TomlValue) -> Result<Option<Coordinates>> {
    match ["lat", "lon", "x", "y"].map(|key| table.get(key)) {
        [None, None, None, None] => Ok(None),
        [Some(lat), Some(lon), None, None] => Ok(Some(Coordinates::Globe {
            lat: lat.real(90.0)?,
            lon: lon.real(360.0)?,
        })),
        [None, None, Some(x), Some(y)] => Ok(Some(Coordinates::Plane {
            x: x.real(FARTHEST)?,
            y: y.real(FARTHEST)?,
        })),
        _ => Err(errors::half_a_place().at(node)),
    }
}

/// The edges met so far, each once.
#[derive(Default)]
struct Edges {
    directed: bool,
    list: Vec<Edge>,
    /// Of each edge of `list`.
    places: Vec<Span>,
    /// For two ends, the rank in `list` of the first edge between them.
    first: FxHashMap<(u32, u32), u32>,
    /// The ends and the cost of each edge that is not the first between its ends.
    parallel: FxHashSet<((u32, u32), Cost)>,
}

impl Edges {
    fn add(&mut self, edge: Edge, span: Span, names: &NodeNames) -> Result<()> {
        let ends = if self.directed || edge.from < edge.to {
            (edge.from, edge.to)
        } else {
            (edge.to, edge.from)
        };
        match self.first.entry(ends) {
            Entry::Vacant(slot) => {
                slot.insert(self.list.len() as u32);
            }
            Entry::Occupied(slot) => {
                let rank = *slot.get() as usize;
                let first = self.list[rank];
                if first.cost == edge.cost || !self.parallel.insert((ends, edge.cost)) {
                    return Ok(());
                }
                if first.from != edge.from {
                    let (from, to) = (names.name(edge.from), names.name(edge.to));
                    return Err(errors::two_costs(from, to, edge.cost, first.cost)
                        .at(span)
                        .at(self.places[rank].clone()));
                }
            }
        }
        self.list.push(edge);
        self.places.push(span);
        Ok(())
    }
}
