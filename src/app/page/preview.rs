//! A problem as it is being written: its picture, what it still lacks,
//! and its parts for a host that draws them.

use serde::Serialize;
use toml::Table;

use crate::app::session::Session;
use crate::app::source::{self, OpenedProblem};
use crate::app::{Host, Request, Result};
use crate::base::keyword::canonical;
use crate::document::format::svg;
use crate::problem::file::{self, ProblemFile, Query};
use crate::problem::graph::{Coordinates, Graph, Vertex};
use crate::problem::grid::Grid;
use crate::problem::import::Syntax;
use crate::problem::{Packed, State, World};
use crate::report::scenery::{Labels, ProblemPicture};

/// The most parts that a host draws: with more, each would be too small to tap.
const MOST_NODES: usize = 30;
const LONGEST_SIDE: u32 = 40;

const GRAPH_KEYS: &[&str] = &[
    "kind",
    "start",
    "goal",
    "directed",
    "nodes",
    "edges",
    "heuristic",
    "heuristics",
];
const GRID_KEYS: &[&str] = &[
    "kind", "start", "goal", "map", "map-file", "width", "height", "walls",
];

#[derive(Default, Serialize)]
pub struct Preview {
    /// Markup.
    pub figure: Option<String>,
    pub lacks_start: bool,
    pub lacks_goal: bool,
    /// No informed search can run on it.
    pub is_blind: bool,
    /// The states that its only table of h leaves out.
    pub lacking_h: Vec<String>,
    /// None if drawing it would lose a part of it.
    pub drawing: Option<Drawing>,
}

/// `kept` is the rest of the file, as lines of TOML that can stand at its top.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Drawing {
    Graph {
        kept: String,
        nodes: Vec<DrawnNode>,
        edges: Vec<DrawnEdge>,
        is_directed: bool,
        /// The name of its table of h.
        table: String,
    },
    Grid {
        kept: String,
        /// As in `map`.
        rows: Vec<String>,
    },
}

#[derive(Serialize)]
pub struct DrawnNode {
    pub name: String,
    /// As in a file, where y goes up.
    pub x: f64,
    pub y: f64,
    /// Empty if it has none.
    pub h: String,
    pub is_start: bool,
    pub is_goal: bool,
}

/// Its ends are indices into `nodes`.
#[derive(Serialize)]
pub struct DrawnEdge {
    pub from: usize,
    pub to: usize,
    /// Empty if the graph has no costs.
    pub cost: String,
}

/// Reads the problem that `request` names, which needs no start and no goal.
///
/// ```
/// use search::app::page::preview;
/// use search::app::{Files, Request};
///
/// let files = Files::default().with("roads", "start A\nA B 2\nB C 3\nh(A) = 4\nh(C) = 0");
/// let seen = preview(&files, &Request::new("info", ["roads"])?)?;
/// assert!(seen.lacks_goal && !seen.lacks_start && seen.figure.is_some());
/// assert_eq!(seen.lacking_h, ["B"]);
/// # Ok::<(), search::app::Diagnostic>(())
/// ```
pub fn preview(host: &dyn Host, request: &Request) -> Result<Preview> {
    Session::run(host, request, look)
}

fn look(session: &Session) -> Result<Preview> {
    let loaded = session.problem()?;
    let file = &loaded.file;
    // Queens have neither a map nor a goal.
    let Ok(world) = file.world() else {
        return Ok(Preview::default());
    };
    let (start, goals) = file.ends();
    let is_open = |&state: &State| !world.is_wall(state);
    // A picture needs some start.
    let stand_in = || world.states().find(is_open).map(|state| world.name(state));
    let query = Query {
        from: start.is_none().then(stand_in).flatten(),
        ..Query::default()
    };
    let informed = file.informed(&query);
    let is_blind = informed.is_err();
    let (problem, labels) = match informed {
        Ok((problem, _)) if !file.tables().is_empty() => (problem, Labels::WithH),
        _ => (file.blind(&query)?, Labels::Names),
    };
    let notation = loaded.notation(&problem, session.lang(), &session.options);
    let scenery = ProblemPicture::light(notation, labels);
    let name = session.arguments()[0].display().to_string();
    let lacking_h = match (&**world, file.tables()) {
        (World::Graph(_), [table]) => {
            let lacks = |state: &State| table.value(*state).is_none() && !goals.contains(state);
            let states = world.states().filter(lacks);
            states.map(|state| world.name(state)).collect()
        }
        _ => Vec::new(),
    };
    Ok(Preview {
        figure: scenery
            .as_ref()
            .map(|scenery| svg::still(&scenery.figure(None), &name).into_string()),
        lacks_start: start.is_none(),
        lacks_goal: !problem.has_goal(),
        is_blind,
        lacking_h,
        drawing: scenery.and_then(|scenery| drawing(session, &loaded, &scenery)),
    })
}

fn drawing(session: &Session, loaded: &OpenedProblem, scenery: &ProblemPicture) -> Option<Drawing> {
    let path = &session.arguments()[0];
    // A drawing is saved as TOML, so a file with another extension, such as `.py`, gets none.
    if Syntax::of(path, "kind = 'graph'", file::is_top_key) != Syntax::Toml {
        return None;
    }
    let text = source::find(session.host, path).ok()?.text;
    let top: Table = if loaded.is_imported {
        Table::new()
    } else {
        text.parse().ok()?
    };
    let kept = |drawn: &[&str]| {
        let is_comment = |line: &&str| line.starts_with("# ") && line.contains(char::is_lowercase);
        let comments = text.lines().filter(is_comment).map(str::to_owned);
        let others = top.iter().map(|(key, value)| (canonical(key), value));
        let others = others.filter(|(key, _)| !drawn.contains(&key.as_str()));
        let lines = comments.chain(others.map(|(key, value)| format!("{key} = {value}")));
        String::from_iter(lines.map(|line| line + "\n"))
    };
    match &**loaded.file.world().ok()? {
        World::Graph(graph) => of_graph(&loaded.file, graph, scenery, kept(GRAPH_KEYS)),
        World::Grid(grid) => of_grid(&loaded.file, grid, kept(GRID_KEYS)),
        _ => None,
    }
}

fn of_graph(
    file: &ProblemFile,
    graph: &Graph,
    scenery: &ProblemPicture,
    kept: String,
) -> Option<Drawing> {
    let (vertices, (start, goals)) = (graph.vertices(), file.ends());
    let table = file.tables().first();
    let is_by_table = |name| table.is_some_and(|table| table.name == name);
    if vertices.len() > MOST_NODES
        || file.tables().len() > 1
        || !file.chosen_heuristic().is_none_or(is_by_table)
    {
        return None;
    }
    let spots = scenery.spots();
    let node = |&vertex: &Vertex| {
        let state: State = vertex.unpack();
        let (x, y) = match graph.place(vertex) {
            Some(Coordinates::Plane { x, y }) => (x, y),
            Some(Coordinates::Globe { .. }) => return None,
            None => {
                let centre = spots.iter().find(|spot| spot.state == state)?.centre;
                (centre.x, -centre.y)
            }
        };
        let h = table.and_then(|table| table.value(state));
        let written = h.map(|h| h.finite().map_or("inf".into(), |h| h.to_string()));
        Some(DrawnNode {
            name: graph.name(vertex).to_owned(),
            x,
            y,
            h: written.unwrap_or_default(),
            is_start: start == Some(state),
            is_goal: goals.contains(&state),
        })
    };
    let index = |end| vertices.iter().position(|&vertex| vertex == end);
    let (edges, is_directed) = graph.edges_in_order();
    let edges = edges.iter().map(|edge| {
        let cost = graph.has_costs.then(|| edge.cost.to_string());
        Some(DrawnEdge {
            from: index(edge.from)?,
            to: index(edge.to)?,
            cost: cost.unwrap_or_default(),
        })
    });
    Some(Drawing::Graph {
        kept,
        nodes: vertices.iter().map(node).collect::<Option<_>>()?,
        edges: edges.collect::<Option<_>>()?,
        is_directed,
        table: table.map_or("h", |table| &table.name).to_owned(),
    })
}

fn of_grid(file: &ProblemFile, grid: &Grid, kept: String) -> Option<Drawing> {
    let (layout, (start, goals)) = (grid.layout, file.ends());
    if layout.width.max(layout.height) > LONGEST_SIDE {
        return None;
    }
    let sign = |x, y| {
        let cell = layout.cell(x, y)?;
        let state: State = cell.unpack();
        let (is_start, is_goal) = (start == Some(state), goals.contains(&state));
        match (grid.terrain(cell), is_start, is_goal) {
            _ if grid.is_wall(cell) => Some('#'),
            (1, false, false) => Some('.'),
            (1, true, false) => Some('S'),
            (1, false, true) => Some('G'),
            (cost, false, false) => char::from_digit(cost.into(), 10),
            // One sign cannot say both.
            _ => None,
        }
    };
    let row = |y| (0..layout.width).map(|x| sign(x, y)).collect();
    let rows = (0..layout.height).map(row).collect::<Option<_>>()?;
    Some(Drawing::Grid { kept, rows })
}
