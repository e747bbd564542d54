//! Each state and number that is written is a claim, and carries a value that would be false there.

use super::cells::Part;
use super::maps::{State, Tenths};
use super::work::{Node, Work};

// Until the page is typed, a claim stands between two private characters, and a third parts its fields.
const EDGE: char = '\u{e000}';
const FIELD: char = '\u{e001}';

#[derive(Clone)]
pub struct Claim {
    pub kind: String,
    pub is_number: bool,
    pub right: String,
    pub wrong: String,
    /// What a student might hesitate over: false here, but true of something near.
    pub rival: String,
}

impl Claim {
    pub fn marked(self) -> String {
        let (kind, right, wrong, rival) = (self.kind, self.right, self.wrong, self.rival);
        let is_number = self.is_number;
        format!("{EDGE}{kind}{FIELD}{is_number}{FIELD}{right}{FIELD}{wrong}{FIELD}{rival}{EDGE}")
    }
}

/// Writes each claim of `text` as `write` says.
pub fn resolve(text: &str, write: &mut impl FnMut(Claim) -> String) -> String {
    let piece = |piece: &str| match Vec::from_iter(piece.split(FIELD))[..] {
        [kind, is_number, right, wrong, rival] => write(Claim {
            kind: kind.to_owned(),
            is_number: is_number == "true",
            right: right.to_owned(),
            wrong: wrong.to_owned(),
            rival: rival.to_owned(),
        }),
        _ => piece.to_owned(),
    };
    text.split(EDGE).map(piece).collect()
}

/// The text as it reads, with nothing left in it to spoil.
pub fn plain(text: &str) -> String {
    resolve(text, &mut |claim| claim.right)
}

/// Where a node is written, which decides what would be false.
pub struct Place {
    pub name: String,
    /// The states that some reading of this place would allow.
    pub allowed: Vec<State>,
    /// The nodes that could be taken for the right one.
    pub rivals: Vec<Node>,
    pub is_pop: bool,
}

impl Place {
    pub fn new(work: &Work, part: Part, number: usize) -> Self {
        let [before, turn, after] = [number.saturating_sub(1), number, number + 1]
            .map(|number| &work.turns[number.min(work.last())]);
        let states = |nodes: &[Node]| Vec::from_iter(nodes.iter().map(|node| node.state));
        let allowed = match part {
            Part::Reached => states(&turn.reached),
            Part::Closed => after.closed.clone(),
            _ => [
                states(&before.frontier),
                states(&before.outdated),
                states(&turn.frontier),
                turn.neighbours.clone(),
            ]
            .concat(),
        };
        Self {
            name: format!("{part:?}").to_lowercase(),
            allowed,
            rivals: before.frontier.clone(),
            is_pop: part == Part::Popped,
        }
    }

    pub fn outside(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            allowed: Vec::new(),
            rivals: Vec::new(),
            is_pop: false,
        }
    }
}

/// A state that is not `allowed`. Counting on from the right one spreads the choice without dice.
pub fn false_state(count: usize, right: State, allowed: impl Fn(State) -> bool) -> Option<State> {
    (1..count)
        .map(|step| (right + step) % count)
        .find(|&state| !allowed(state))
}

/// The next number that is in no way the node's: not its g, h, f, depth or last step, by any road.
pub fn false_number(work: &Work, node: &Node, right: Tenths) -> Tenths {
    let mut own = vec![node.g, node.h, node.g + node.h];
    own.extend([node.path.len() - 1, node.path.len()].map(|depth| 10 * depth as Tenths));
    for parent in work.turns.iter().filter_map(|turn| turn.popped.as_ref()) {
        for &(state, cost) in &work.map.roads[parent.state] {
            if state == node.state {
                own.extend([cost, parent.g, parent.g + cost, parent.g + cost + node.h]);
            }
        }
    }
    let mut wrong = right + 10;
    while own.contains(&wrong) {
        wrong += 10;
    }
    wrong
}
