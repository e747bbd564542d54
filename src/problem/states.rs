//! What a kind of problem must provide: a [`Space`] for the engine, and a [`Described`] one for people.

use std::fmt::Debug;
use std::hash::Hash;

use super::errors;
use super::metric::Metric;
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::toml::TomlValue;

/// A state of any kind of problem. States compare in the alphabetical order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub u128);

/// A state in the smallest integer that holds it, which is how the engine stores it.
pub trait Packed: Copy + Ord + Hash + Debug + Send + Sync {
    fn pack(state: State) -> Self;
    fn unpack(self) -> State;
}

impl Packed for State {
    fn pack(state: State) -> Self {
        state
    }

    fn unpack(self) -> State {
        self
    }
}

impl Packed for u32 {
    #[inline]
    fn pack(state: State) -> Self {
        state.0 as Self
    }

    #[inline]
    fn unpack(self) -> State {
        State(self.into())
    }
}

impl Packed for u64 {
    #[inline]
    fn pack(state: State) -> Self {
        state.0 as Self
    }

    #[inline]
    fn unpack(self) -> State {
        State(self.into())
    }
}

/// The order in which successors came. A stack wants the last first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    InOrder,
    LastFirst,
}

/// States, and the moves between them.
pub trait Space: Send + Sync {
    type State: Packed;

    /// Calls `visit` with each successor and the cost of the move, in the declared order.
    fn successors(&self, state: Self::State, visit: impl FnMut(Self::State, Cost));

    /// The same, for a search that would refuse the move back to `parent`.
    /// A space may leave that move out, and says how many it left out.
    #[inline(always)]
    fn onward(
        &self,
        state: Self::State,
        _parent: Option<Self::State>,
        visit: impl FnMut(Self::State, Cost),
    ) -> u64 {
        self.successors(state, visit);
        0
    }

    /// Calls `visit` for the moves that end in `state`. Unless a space says otherwise, its moves go both ways.
    fn predecessors(&self, state: Self::State, visit: impl FnMut(Self::State, Cost)) {
        self.successors(state, visit);
    }

    /// The successors of a state whose estimate is `h`, each with its own. `parent`, if given, is
    /// the state before this one, and is left out.
    /// A space that knows how a move changes h need not call `estimate`.
    #[inline(always)]
    fn successors_with_h(
        &self,
        state: Self::State,
        _h: Cost,
        parent: Option<Self::State>,
        estimate: impl Fn(Self::State) -> Cost,
        mut visit: impl FnMut(Self::State, Cost, Cost),
    ) -> Listed {
        self.successors(state, |next, step| {
            if Some(next) != parent {
                visit(next, step, estimate(next));
            }
        });
        Listed::InOrder
    }

    /// The successors as a list, for where speed does not matter.
    fn edges_from(&self, state: Self::State) -> Vec<(Self::State, Cost)> {
        let mut edges = Vec::new();
        self.successors(state, |next, cost| edges.push((next, cost)));
        edges
    }

    /// The cost of the cheapest move between two states, if there is one.
    fn cost(&self, from: Self::State, to: Self::State) -> Option<Cost> {
        let mut least = Cost::INFINITE;
        self.successors(from, |next, cost| {
            least = if next == to { least.min(cost) } else { least }
        });
        least.finite()
    }

    /// False when it is plain, with no search, that there is no path.
    fn may_reach(&self, _from: Self::State, _to: Self::State) -> bool {
        true
    }

    /// A bound on the states, when they are small enough to index an array.
    fn slots(&self) -> Option<usize> {
        None
    }

    /// A bound on `number`, when the states are few enough to have one each.
    fn numbers(&self) -> Option<usize> {
        self.slots()
    }

    #[inline]
    fn number(&self, state: Self::State) -> usize {
        state.unpack().0 as usize
    }
}

/// A move that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: String,
    pub to: State,
    pub cost: Cost,
}

/// What files and tables need to know of a space.
pub trait Described {
    /// The state as tables print it.
    fn name(&self, state: State) -> String;

    /// The state that a user means by `text`.
    fn state(&self, text: &str) -> Result<State>;

    /// The state that a file means by `value`.
    fn read(&self, value: TomlValue) -> Result<State> {
        self.state(&value.as_typed()?)
            .map_err(|error| error.at(value))
    }

    /// Whether a list that starts with `first` is one state, and not a list of states.
    fn is_part(&self, first: TomlValue) -> bool {
        self.read(first).is_err()
    }

    /// In the order of the file. None, where they are too many to list and must be searched for.
    fn states(&self) -> Box<dyn Iterator<Item = State> + '_> {
        Box::new(std::iter::empty())
    }

    /// The moves from `state`, in the declared order. None on a graph, whose edges have no names.
    fn moves(&self, _state: State) -> Vec<Move> {
        Vec::new()
    }

    fn is_wall(&self, _state: State) -> bool {
        false
    }

    /// Whether a move may lack a move back of the same cost.
    fn is_directed(&self) -> bool {
        false
    }

    /// The most decimals that the cost of a move has.
    fn decimals(&self) -> u32 {
        0
    }

    /// The tightest distance that never overestimates.
    fn safe_metric(&self) -> Metric {
        Metric::Zero
    }

    /// The values of one state, or of a list of them.
    fn several<'a>(&self, value: TomlValue<'a>) -> Vec<TomlValue<'a>> {
        let items = value.items();
        if items.first().is_some_and(|&first| self.is_part(first)) {
            vec![value]
        } else {
            items
        }
    }

    /// Refuses a state where no search may start or end.
    fn open(&self, state: State) -> Result<State> {
        if self.is_wall(state) {
            Err(errors::wall(self.name(state)))
        } else {
            Ok(state)
        }
    }

    fn read_open(&self, value: TomlValue) -> Result<State> {
        self.open(self.read(value)?)
            .map_err(|error| error.at(value))
    }
}

/// The whole numbers of a text that holds nothing else but brackets and separators.
pub fn integers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;/|()[]{}".contains(sign));
    words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse::<i32>().ok().map(i64::from))
        .collect()
}

/// The same, for numbers below `bound`. Where each has one digit, people leave the spaces out.
pub fn integers_below(text: &str, bound: usize) -> Option<Vec<i64>> {
    if bound > 10 {
        return integers(text);
    }
    integers(&String::from_iter(
        text.chars().flat_map(|sign| [sign, ' ']),
    ))
}

/// Whether a search follows the moves, or goes against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    pub fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}
