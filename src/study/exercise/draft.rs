//! A random map that draws without crossings, and small changes to it.

use std::sync::Arc;

use crate::base::cost::Cost;
use crate::base::rng::Random;
use crate::problem::graph::{Edge, Graph, NamedVertex, Traffic};
use crate::problem::{Heuristic, Packed, Problem, State, World};

/// In alphabetical order. None can be taken for f, g, h or a digit.
const LETTERS: &str = "ABCDEJKLMNPQRSTUVWXZ";
/// Three columns of three nodes. A larger map has columns of four, so as not to grow too wide.
const FULL_SQUARE: usize = 9;
/// Costs that may go past one digit have a wide range.
const ONE_DIGIT: usize = 9;

/// A graph of the first letters, with no edges. Sorting its names takes longer than a search, so
/// one graph serves many maps.
pub fn letters(nodes: usize) -> Arc<Graph> {
    let vertices = LETTERS.chars().take(nodes).map(|letter| NamedVertex {
        name: letter.into(),
        place: None,
    });
    Graph::new(vertices.collect(), &[], Traffic::TwoWay).into()
}

/// What is asked of h.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WantedHeuristic {
    None,
    Consistent,
    Admissible,
    Any,
}

/// How two maps differ. A later kind of difference may include the earlier kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapDifference {
    Nothing,
    Estimates,
    Costs,
    /// The edges or the names.
    Shape,
}

/// Nodes are numbered from the start, on the left, to the goal, on the right.
#[derive(Clone)]
pub struct DraftMap {
    places: Vec<(usize, usize)>,
    /// Each node's letter, by its rank.
    letters: Vec<usize>,
    edges: Vec<(usize, usize, usize)>,
    /// The edges that could be added without a crossing.
    spare: Vec<(usize, usize)>,
    /// Each node's h, in hundredths of its h*.
    h_percent: Vec<usize>,
    /// None if the map is in pieces.
    h: Option<Vec<usize>>,
    /// The cost of the cheapest path, if there is one.
    pub optimum: Option<Cost>,
    estimate: WantedHeuristic,
    /// The highest cost that an edge may have.
    max_cost: usize,
}

impl DraftMap {
    pub fn new(
        nodes: usize,
        estimate: WantedHeuristic,
        max_cost: usize,
        random: &mut Random,
    ) -> Self {
        let (places, spare) = planar_layout(&column_sizes(nodes, random), random);
        let mut spare = random.sample(&spare, spare.len());
        let edges = spare
            .drain(..(3 * nodes / 2).min(spare.len()))
            .map(|(a, b)| (a, b, 1 + random.below(max_cost)))
            .collect();
        let mut draft = Self {
            places,
            letters: random.sample(&(0..nodes).collect::<Vec<_>>(), nodes),
            edges,
            spare,
            h_percent: Vec::new(),
            h: None,
            optimum: None,
            estimate,
            max_cost,
        };
        draft.h_percent = (0..nodes).map(|_| draft.draw_h_percent(random)).collect();
        draft.measure();
        draft
    }

    fn draw_h_percent(&self, random: &mut Random) -> usize {
        match self.estimate {
            WantedHeuristic::None | WantedHeuristic::Consistent => 50 + random.below(51),
            WantedHeuristic::Admissible => 10 + random.below(91),
            WantedHeuristic::Any => 40 + random.below(121),
        }
    }

    /// The same map, with another cost, h, edge or pair of names.
    pub fn tweaked(&self, random: &mut Random) -> Self {
        let mut next = self.clone();
        let edge = random.below(self.edges.len());
        let node = random.below(self.places.len());
        let other = random.below(self.places.len());
        match random.below(10) {
            0 => next.letters.swap(node, other),
            1 if !self.spare.is_empty() => {
                let (added, (a, b, cost)) = (
                    &mut next.spare[random.below(self.spare.len())],
                    self.edges[edge],
                );
                next.edges[edge] = (added.0, added.1, cost);
                *added = (a, b);
            }
            2..=4 if self.estimate != WantedHeuristic::None => {
                next.h_percent[node] = self.draw_h_percent(random)
            }
            // A wide range calls for small steps too, which undo a tie and little else.
            5..=7 if self.max_cost > ONE_DIGIT => {
                let nudged = (self.edges[edge].2 + random.below(7)).saturating_sub(3);
                next.edges[edge].2 = nudged.clamp(1, self.max_cost);
            }
            _ => next.edges[edge].2 = 1 + random.below(self.max_cost),
        }
        next.measure();
        next
    }

    pub fn change_from(&self, earlier: &Self) -> MapDifference {
        let ends = |&(a, b, _): &(usize, usize, usize)| (a, b);
        let has_same_ends = self
            .edges
            .iter()
            .map(ends)
            .eq(earlier.edges.iter().map(ends));
        if !has_same_ends || self.letters != earlier.letters {
            MapDifference::Shape
        } else if self.edges != earlier.edges {
            MapDifference::Costs
        } else if self.h != earlier.h {
            MapDifference::Estimates
        } else {
            MapDifference::Nothing
        }
    }

    /// Lowers each value until it is at most a neighbour's plus the edge between them.
    fn relax(&self, values: &mut [usize]) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &(a, b, cost) in &self.edges {
                for (from, to) in [(a, b), (b, a)] {
                    let through = values[from].saturating_add(cost);
                    has_changed |= through < values[to];
                    values[to] = values[to].min(through);
                }
            }
        }
    }

    /// Works out `h` and `optimum` from the rest.
    fn measure(&mut self) {
        let mut distances = vec![usize::MAX; self.places.len()];
        distances[self.places.len() - 1] = 0;
        self.relax(&mut distances);
        self.optimum = distances[0].try_into().ok().map(Cost::whole);
        self.h = self.estimates(distances);
    }

    fn estimates(&self, mut h: Vec<usize>) -> Option<Vec<usize>> {
        for (h, h_percent) in h.iter_mut().zip(&self.h_percent) {
            *h = h.checked_mul(*h_percent)?.div_ceil(100);
        }
        if self.estimate == WantedHeuristic::Consistent {
            self.relax(&mut h);
        }
        Some(h)
    }

    fn name(&self, node: usize) -> &str {
        &LETTERS[self.letters[node]..=self.letters[node]]
    }

    /// The edges as the file lists them.
    fn listed(&self) -> Vec<(usize, usize, usize)> {
        let mut edges = self.edges.clone();
        for (a, b, _) in &mut edges {
            if self.letters[*a] > self.letters[*b] {
                std::mem::swap(a, b);
            }
        }
        edges.sort_by_key(|&(a, b, _)| (self.letters[a], self.letters[b]));
        edges
    }

    /// The cost of a path through the states of its `problem`.
    pub fn cost_of(&self, path: &[State]) -> Cost {
        let state = |node: usize| (self.letters[node] as u32).unpack();
        let cost = |&(a, b, cost): &(usize, usize, usize)| {
            let is_taken =
                |step: &&[State]| *step == [state(a), state(b)] || *step == [state(b), state(a)];
            cost * path.windows(2).filter(is_taken).count()
        };
        Cost::whole(self.edges.iter().map(cost).sum::<usize>() as u32)
    }

    /// Its edges are written over those of `graph`, which comes from [`letters`].
    pub fn problem(&self, graph: &mut Arc<Graph>) -> Option<Problem> {
        let mut table = vec![Cost::ZERO; self.places.len()];
        for (&h, &letter) in self.h.as_ref()?.iter().zip(&self.letters) {
            table[letter] = Cost::whole(h as u32);
        }
        let edges = self.listed().into_iter().map(|(a, b, cost)| Edge {
            from: self.letters[a] as u32,
            to: self.letters[b] as u32,
            cost: Cost::whole(cost as u32),
        });
        Arc::make_mut(graph).set_edges(edges);
        let state = |node: usize| (self.letters[node] as u32).unpack();
        let heuristic = if self.estimate == WantedHeuristic::None {
            Heuristic::Zero
        } else {
            Heuristic::Table(table.into())
        };
        Some(Problem::new(
            Arc::new(World::Graph(Arc::clone(graph))),
            state(0),
            vec![state(self.places.len() - 1)],
            heuristic,
        ))
    }

    /// The keys of its problem file, from `start` on.
    pub fn toml(&self) -> String {
        let mut nodes: Vec<_> = (0..self.places.len()).collect();
        nodes.sort_by_key(|&node| self.letters[node]);
        let node = |&node: &usize| {
            let (name, (x, y)) = (self.name(node), self.places[node]);
            format!("  {{ name = \"{name}\", x = {x}, y = {y} }},\n")
        };
        let edge =
            |(a, b, cost)| format!("  [\"{}\", \"{}\", {cost}],\n", self.name(a), self.name(b));
        let (start, goal) = (self.name(0), self.name(nodes.len() - 1));
        let places: String = nodes.iter().map(node).collect();
        let edges: String = self.listed().into_iter().map(edge).collect();
        let mut text = format!("start = \"{start}\"\ngoal = \"{goal}\"\n");
        text += &format!("\nnodes = [\n{places}]\n\nedges = [\n{edges}]\n");
        if let Some(h) = &self.h
            && self.estimate != WantedHeuristic::None
        {
            let values: Vec<_> = nodes
                .iter()
                .map(|&node| format!("{} = {}", self.name(node), h[node]))
                .collect();
            text += &format!("\n[heuristics]\nh = {{ {} }}\n", values.join(", "));
        }
        text
    }
}

/// The start and the goal have a column each, and the other nodes share those in between.
fn column_sizes(nodes: usize, random: &mut Random) -> Vec<usize> {
    let inner = nodes - 2;
    let height = if inner > FULL_SQUARE { 4 } else { 3 };
    let count = inner.div_ceil(height).max(2);
    let sizes = Vec::from_iter((0..count).map(|column| (inner + column) / count));
    [vec![1], random.sample(&sizes, count), vec![1]].concat()
}

type Pairs = Vec<(usize, usize)>;

/// The place of each node, and the edges that may be drawn with no crossing: they join neighbours
/// in a column, and zip each column to the next.
fn planar_layout(sizes: &[usize], random: &mut Random) -> (Pairs, Pairs) {
    let (mut places, mut edges, mut previous) = (Vec::new(), Vec::new(), 0..0);
    for (column, &size) in sizes.iter().enumerate() {
        let current = places.len()..places.len() + size;
        for row in 0..size {
            let x = 12 * column + random.below(3);
            places.push((x, 18 + 10 * row + random.below(3) - 5 * (size - 1)));
        }
        edges.extend(current.clone().skip(1).map(|node| (node - 1, node)));
        // The zip goes on down the side whose next node is nearer, give or take a little.
        let mut next_y = |node: usize, end: usize| {
            let next = places[..end].get(node + 1);
            next.map_or(usize::MAX / 2, |&(_, y)| y) + random.below(8)
        };
        let (mut left, mut right) = (previous.start, current.start);
        while previous.contains(&left) && current.contains(&right) {
            edges.push((left, right));
            if next_y(left, previous.end) < next_y(right, current.end) {
                left += 1
            } else {
                right += 1
            }
        }
        previous = current;
    }
    (places, edges)
}
