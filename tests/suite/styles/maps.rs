//! The problems that are set, as the student sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::prelude::dijkstra;
use toml::Value;

use super::dice::Dice;
use crate::support::{read, run_in, run_on};

/// A cost in tenths.
pub type Tenths = i64;
/// A rank in alphabetical order.
pub type State = usize;

/// What the names look like, which decides the notations that stay legible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    Letters,
    Towns,
    Indexed,
    Numbers,
    Cells,
}

pub struct Map {
    /// Its problem file is `LABEL.toml`.
    pub label: String,
    pub toml: String,
    pub kind: Names,
    pub names: Vec<String>,
    /// Each state's successors, in the order in which they are generated.
    pub roads: Vec<Vec<(State, Tenths)>>,
    pub h: Vec<Tenths>,
    pub start: State,
    pub goal: State,
}

pub fn all(folder: &Path, dice: &mut Dice) -> Vec<Map> {
    let bundled = [
        ("cheikh", Names::Letters),
        ("senegal", Names::Towns),
        ("romania", Names::Towns),
    ];
    let mut maps = Vec::from(
        bundled.map(|(name, kind)| parse(name, kind, read(&format!("problems/{name}.toml")))),
    );
    maps.extend(generated(folder, dice));
    let drawn = [
        ("letters", Names::Letters, "S A B C D E F G", 10),
        ("decimals", Names::Letters, "S A B C D E G", 5),
        (
            "words",
            Names::Towns,
            "Gare Marché École Port Stade Musée Phare",
            1,
        ),
        ("indexed", Names::Indexed, "n0 n1 n2 n3 n4 n5 n10 n11", 10),
        (
            "underscores",
            Names::Indexed,
            "v_1 v_2 v_3 v_4 v_5 v_6 v_7",
            10,
        ),
        ("numbers", Names::Numbers, "1 2 3 4 5 6 7", 10),
    ];
    for (label, kind, names, step) in drawn {
        maps.push(parse(label, kind, random_graph(names, step, dice)));
    }
    maps.push(grid(dice.any(&[
        "S..#\n.#..\n...G",
        ".S.\n.#.\n..#\n#.G",
        "..#G\nS...\n.#..",
    ])));
    for map in &maps {
        std::fs::write(folder.join(format!("{}.toml", map.label)), &map.toml).unwrap();
    }
    maps
}

fn generated(folder: &Path, dice: &mut Dice) -> Vec<Map> {
    let seed = dice.below(1_000_000);
    let line =
        format!("generate ucs,astar --count 2 --nodes 8 --require update,consistent --seed {seed}");
    run_in(folder, &line, b"").ok();
    let files = folder.join("exam/problems").read_dir().unwrap();
    let texts: BTreeSet<_> = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    // Without `[exam]`, any algorithm may be set.
    let open = |text: &str| text.split("[exam]").next().unwrap().to_owned();
    let map = |(rank, text): (usize, &String)| {
        parse(&format!("generated-{rank}"), Names::Letters, open(text))
    };
    texts.iter().enumerate().map(map).collect()
}

/// From the first name to the last, with costs that are multiples of `step`, and a consistent h.
fn random_graph(names: &str, step: Tenths, dice: &mut Dice) -> String {
    let mut names: Vec<_> = names.split(' ').collect();
    let goal = names.len() - 1;
    dice.shuffle(&mut names[1..goal]);
    let mut edges = Vec::new();
    for to in 1..=goal {
        for leap in 1..=to.min(3) {
            if leap == 1 || dice.below(leap + 1) < 2 {
                edges.push((
                    to - leap,
                    to,
                    10 + step * dice.below(40 * leap / step as usize) as Tenths,
                ));
            }
        }
    }
    let next = |&at: &usize| {
        let both_ways = edges
            .iter()
            .flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        both_ways
            .filter(move |edge| edge.0 == at)
            .map(|edge| (edge.1, edge.2))
    };
    let h = |node: usize| dijkstra(&node, next, |&at| at == goal).unwrap().1 * 2 / 3 / step * step;
    let h: Vec<_> = (0..=goal)
        .map(|node| format!("{:?} = {}", names[node], decimal(h(node))))
        .collect();
    let edge = |&(a, b, cost): &(usize, usize, Tenths)| {
        format!("[{:?}, {:?}, {}]", names[a], names[b], decimal(cost))
    };
    format!(
        "kind = \"graph\"\ndirected = {}\nstart = {:?}\ngoal = {:?}\nedges = [{}]\n[heuristics]\nh = {{ {} }}\n",
        dice.below(3) == 0,
        names[0],
        names[goal],
        edges.iter().map(edge).collect::<Vec<_>>().join(", "),
        h.join(", ")
    )
}

pub fn parse(label: &str, kind: Names, toml: String) -> Map {
    let file: toml::Table = toml.parse().unwrap();
    let tenths =
        |value: &Value| (value.clone().try_into::<f64>().unwrap() * 10.0).round() as Tenths;
    let h = heuristic(&toml);
    let mut names: Vec<_> = h.keys().cloned().collect();
    names.sort_by_key(|name| alphabetical(name));
    let state = |name: &Value| {
        names
            .iter()
            .position(|other| name.as_str() == Some(other))
            .unwrap()
    };
    let mut roads = vec![BTreeMap::new(); names.len()];
    for edge in file["edges"].as_array().unwrap() {
        let (from, to, cost) = (state(&edge[0]), state(&edge[1]), tenths(&edge[2]));
        roads[from].insert(to, cost);
        if file.get("directed") != Some(&Value::Boolean(true)) {
            roads[to].insert(from, cost);
        }
    }
    Map {
        label: label.to_owned(),
        roads: roads.into_iter().map(Vec::from_iter).collect(),
        h: names.iter().map(|name| h[name]).collect(),
        start: state(&file["start"]),
        goal: state(&file["goal"]),
        toml,
        kind,
        names,
    }
}

/// The product gives h, since a file may only name it.
fn heuristic(toml: &str) -> BTreeMap<String, Tenths> {
    let report = run_on(toml, "heuristic - --format json").json();
    let value = |row: &serde_json::Value| {
        (
            row["state"].as_str().unwrap().to_owned(),
            (row["h"].as_f64().unwrap() * 10.0).round() as Tenths,
        )
    };
    report["heuristics"][0]["states"]
        .as_array()
        .unwrap()
        .iter()
        .map(value)
        .collect()
}

fn alphabetical(name: &str) -> (String, u32) {
    let stem = name.trim_end_matches(char::is_numeric);
    (
        deunicode::deunicode(stem).to_lowercase(),
        name[stem.len()..].parse().unwrap_or(0),
    )
}

/// Moves go up, left, right and down, and h is the Manhattan distance.
fn grid(picture: &str) -> Map {
    let mut free = BTreeMap::new();
    for (y, line) in (0i64..).zip(picture.lines()) {
        free.extend(
            (0i64..)
                .zip(line.chars())
                .filter(|cell| cell.1 != '#')
                .map(|(x, mark)| ((x, y), mark)),
        );
    }
    let cells: Vec<_> = free.keys().copied().collect();
    let [start, goal] =
        ['S', 'G'].map(|mark| free.values().position(|&other| other == mark).unwrap());
    let roads = |&(x, y): &(i64, i64)| {
        let around = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)];
        around
            .iter()
            .filter_map(|cell| cells.binary_search(cell).ok())
            .map(|state| (state, 10))
            .collect()
    };
    Map {
        label: "grid".to_owned(),
        toml: format!("kind = \"grid\"\nmap = \"\"\"\n{picture}\n\"\"\"\n"),
        kind: Names::Cells,
        names: cells.iter().map(|(x, y)| format!("({x}, {y})")).collect(),
        roads: cells.iter().map(roads).collect(),
        h: cells
            .iter()
            .map(|(x, y)| 10 * ((x - cells[goal].0).abs() + (y - cells[goal].1).abs()))
            .collect(),
        start,
        goal,
    }
}

pub fn decimal(cost: Tenths) -> String {
    (cost as f64 / 10.0).to_string()
}

impl Map {
    pub fn has_decimals(&self) -> bool {
        self.roads.iter().flatten().any(|road| road.1 % 10 != 0)
    }

    pub fn leads(&self, from: State, to: State) -> bool {
        self.roads[from].iter().any(|road| road.0 == to)
    }

    /// A walk from the start to the goal, with its cost, unless it meets a dead end.
    pub fn stroll(&self, dice: &mut Dice) -> Option<(Vec<State>, Tenths)> {
        let (mut path, mut at, mut total) = (vec![self.start], self.start, 0);
        while at != self.goal {
            let onward: Vec<_> = self.roads[at]
                .iter()
                .filter(|road| !path.contains(&road.0))
                .collect();
            if onward.is_empty() {
                return None;
            }
            let &(next, cost) = dice.any(&onward);
            path.push(next);
            (at, total) = (next, total + cost);
        }
        Some((path, total))
    }
}
