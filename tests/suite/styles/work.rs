//! The search as a student does it: rightly, or with one slip that is then followed through.

use serde_json::{Value, json};

use super::dice::Dice;
use super::maps::{Map, State, Tenths};

/// No student writes a longer table.
const MOST_TURNS: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Algorithm {
    Bfs,
    Dfs,
    /// With `--duplicates reached`.
    GraphDfs,
    Ucs,
    Greedy,
    Astar,
}

impl Algorithm {
    pub const ALL: [Self; 6] = [
        Self::Bfs,
        Self::Dfs,
        Self::GraphDfs,
        Self::Ucs,
        Self::Greedy,
        Self::Astar,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs | Self::GraphDfs => "dfs",
            Self::Ucs => "ucs",
            Self::Greedy => "greedy",
            Self::Astar => "astar",
        }
    }

    pub fn flags(self) -> &'static str {
        if self == Self::GraphDfs {
            " --duplicates reached"
        } else {
            ""
        }
    }

    pub fn has_heap(self) -> bool {
        matches!(self, Self::Ucs | Self::Greedy | Self::Astar)
    }

    pub fn priority(self, node: &Node) -> Tenths {
        match self {
            Self::Greedy => node.h,
            Self::Astar => node.g + node.h,
            _ => node.g,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    None,
    Number,
    Successor,
    Pop,
    Path,
    Cost,
}

#[derive(Clone, PartialEq)]
pub struct Node {
    pub state: State,
    pub g: Tenths,
    pub h: Tenths,
    pub path: Vec<State>,
    /// The turn at which it entered the frontier.
    pub born: usize,
}

/// Things as they stand after a turn.
#[derive(Clone, Default)]
pub struct Turn {
    pub popped: Option<Node>,
    /// The next to leave comes first.
    pub frontier: Vec<Node>,
    /// The entries that a better one has replaced, and that a real heap would still hold.
    pub outdated: Vec<Node>,
    /// Those that were replaced at this turn.
    pub replaced: Vec<Node>,
    pub neighbours: Vec<State>,
    pub children: Vec<Node>,
    pub reached: Vec<Node>,
    pub closed: Vec<State>,
}

pub struct Work<'a> {
    pub map: &'a Map,
    pub algorithm: Algorithm,
    pub slip: Slip,
    /// Known for a slip in the table.
    pub wrong_turn: Option<usize>,
    /// From turn 0.
    pub turns: Vec<Turn>,
}

impl<'a> Work<'a> {
    /// None if the slip cannot be made at `wrong_turn`, or if the goal is not soon found.
    pub fn new(
        map: &'a Map,
        algorithm: Algorithm,
        slip: Slip,
        wrong_turn: Option<usize>,
        dice: &mut Dice,
    ) -> Option<Self> {
        let start = Node {
            state: map.start,
            g: 0,
            h: map.h[map.start],
            path: vec![map.start],
            born: 0,
        };
        let first = Turn {
            frontier: vec![start.clone()],
            reached: vec![start],
            ..Turn::default()
        };
        let mut work = Self {
            map,
            algorithm,
            slip,
            wrong_turn,
            turns: vec![first],
        };
        for number in 1..=MOST_TURNS {
            let slip = if wrong_turn == Some(number) {
                slip
            } else {
                Slip::None
            };
            work.take_turn(slip, dice)?;
            if work.end().state == map.goal {
                return if wrong_turn < Some(number) {
                    Some(work)
                } else {
                    None
                };
            }
        }
        None
    }

    /// The last node to be popped.
    pub fn end(&self) -> &Node {
        self.turns[self.last()].popped.as_ref().unwrap()
    }

    pub fn last(&self) -> usize {
        self.turns.len() - 1
    }

    pub fn pops_a_state_twice(&self) -> bool {
        self.turns[self.last()].closed.len() < self.last()
    }

    fn take_turn(&mut self, slip: Slip, dice: &mut Dice) -> Option<()> {
        let before = self.turns[self.last()].clone();
        let mut turn = Turn {
            replaced: Vec::new(),
            neighbours: Vec::new(),
            children: Vec::new(),
            ..before
        };
        let rank = if slip == Slip::Pop {
            self.wrong_choice(&turn.frontier)?
        } else {
            0
        };
        let node = turn.frontier.get(rank)?.clone();
        turn.frontier.remove(rank);
        turn.outdated.retain(|old| self.key(old) > self.key(&node));
        if !turn.closed.contains(&node.state) {
            turn.closed.push(node.state);
        }
        if node.state != self.map.goal {
            turn.neighbours = self.map.roads[node.state]
                .iter()
                .map(|road| road.0)
                .collect();
            turn.children = self.children(&node, &turn.reached);
            match slip {
                Slip::Number => self.miscount(&mut turn, &node, dice)?,
                Slip::Successor => self.forget(&mut turn, dice)?,
                _ => {}
            }
            self.insert_children(&mut turn);
        }
        self.turns.push(Turn {
            popped: Some(node),
            ..turn
        });
        Some(())
    }

    pub fn key(&self, node: &Node) -> (Tenths, State) {
        (self.algorithm.priority(node), node.state)
    }

    /// An entry that is plainly not the next: it is not tied with it, and its state waits only once.
    fn wrong_choice(&self, frontier: &[Node]) -> Option<usize> {
        let is_tied =
            |node: &Node| self.algorithm.has_heap() && self.key(node).0 == self.key(&frontier[0]).0;
        let is_alone = |node: &Node| {
            frontier
                .iter()
                .filter(|other| other.state == node.state)
                .count()
                == 1
        };
        (1..frontier.len()).find(|&rank| !is_tied(&frontier[rank]) && is_alone(&frontier[rank]))
    }

    fn children(&self, parent: &Node, reached: &[Node]) -> Vec<Node> {
        let child = |&(state, cost): &(State, Tenths)| Node {
            state,
            g: parent.g + cost,
            h: self.map.h[state],
            path: [&parent.path[..], &[state]].concat(),
            born: self.turns.len(),
        };
        let enters = |child: &Node| match (self.algorithm, find(reached, child.state)) {
            (Algorithm::Dfs, _) => !parent.path.contains(&child.state),
            (_, None) => true,
            (algorithm, Some(known)) => algorithm.has_heap() && child.g < known.g,
        };
        self.map.roads[parent.state]
            .iter()
            .map(child)
            .filter(enters)
            .collect()
    }

    fn miscount(&self, turn: &mut Turn, parent: &Node, dice: &mut Dice) -> Option<()> {
        let rank = dice.below(turn.children.len().max(1));
        let child = turn.children.get_mut(rank)?;
        let error: Tenths = dice.any(&[-10, 10, 10, 20, 100]);
        match self.algorithm {
            Algorithm::Greedy => child.h += error.abs(),
            Algorithm::Ucs | Algorithm::Astar => child.g += error,
            _ => return None,
        }
        let still_enters = find(&turn.reached, child.state).is_none_or(|known| child.g < known.g);
        let shows =
            self.algorithm != Algorithm::Greedy || find(&turn.frontier, child.state).is_none();
        (still_enters && shows && child.g > parent.g).then_some(())
    }

    fn forget(&self, turn: &mut Turn, dice: &mut Dice) -> Option<()> {
        let rank = dice.below(turn.children.len().max(1));
        let state = turn.children.get(rank)?.state;
        if self.algorithm == Algorithm::Greedy && find(&turn.frontier, state).is_some() {
            // The frontier would look the same.
            return None;
        }
        turn.children.remove(rank);
        turn.neighbours.retain(|&other| other != state);
        Some(())
    }

    fn insert_children(&self, turn: &mut Turn) {
        for child in &turn.children {
            match turn
                .reached
                .iter_mut()
                .find(|known| known.state == child.state)
            {
                Some(known) => *known = child.clone(),
                None => turn.reached.push(child.clone()),
            }
        }
        let children = turn.children.clone();
        match self.algorithm {
            Algorithm::Bfs => turn.frontier.extend(children),
            Algorithm::Dfs | Algorithm::GraphDfs => {
                turn.frontier = [children, turn.frontier.clone()].concat()
            }
            _ => {
                turn.replaced = turn
                    .frontier
                    .extract_if(.., |old| find(&children, old.state).is_some())
                    .collect();
                turn.outdated.extend(turn.replaced.clone());
                turn.frontier.extend(children);
                turn.frontier.sort_by_key(|node| self.key(node));
            }
        }
    }

    /// What the product's trace must hold, if this work is right.
    pub fn as_json(&self) -> Value {
        let node =
            |node: &Node| json!({ "state": self.map.names[node.state], "g": node.g as f64 / 10.0 });
        let turn = |turn: &Turn| {
            json!({
                "popped": turn.popped.as_ref().map(node),
                "frontier": Vec::from_iter(turn.frontier.iter().map(node)),
            })
        };
        let path = Vec::from_iter(self.end().path.iter().map(|&state| &self.map.names[state]));
        json!({ "path": path, "turns": Vec::from_iter(self.turns.iter().map(turn)) })
    }
}

pub fn find(nodes: &[Node], state: State) -> Option<&Node> {
    nodes.iter().find(|node| node.state == state)
}
