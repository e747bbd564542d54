//! An algorithm as a value: which node leaves the frontier, and how far the search may go.

use super::algorithms::Reach;
use super::{Order, Priority};
use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Duplicates, Rule, Rules};
use crate::problem::{Kind, Problem, Space};

/// An algorithm under given rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub algorithm: Algorithm,
    pub rules: Rules,
    /// The limit of DLS, or the width of a beam.
    pub size: u32,
}

/// The deepest limit that can be asked for.
pub const MAX_DEPTH: u32 = 1_000_000;

/// What the one search loop needs to behave as a given algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub order: Order,
    pub bound: Bound,
    /// In a beam, levels leave in turn, and each keeps only so many nodes.
    pub width: Option<u32>,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    None,
    /// A node at this depth gets no children.
    Depth(u32),
    /// A child whose f is above this stays out.
    Threshold(Cost),
}

impl Method {
    /// The algorithm as the lecture teaches it on a graph.
    pub fn lecture(algorithm: Algorithm) -> Self {
        Self::new(algorithm, Rules::lecture(algorithm, Kind::Graph))
    }

    pub fn new(algorithm: Algorithm, rules: Rules) -> Self {
        Self {
            algorithm,
            rules,
            size: 0,
        }
    }

    pub fn with(self, rule: Rule) -> Self {
        Self {
            rules: self.rules.with(rule),
            ..self
        }
    }

    pub fn order(self) -> Order {
        self.algorithm.definition().order
    }

    /// For a deepening search, that of the first round.
    pub fn strategy<W: Space>(self, problem: &Problem<W>) -> Strategy {
        let (bound, width) = match self.algorithm.definition().reach {
            Reach::Unbounded => (Bound::None, None),
            Reach::Depth => (Bound::Depth(self.size), None),
            Reach::Width => (Bound::None, Some(self.size)),
            Reach::RisingDepth => (Bound::Depth(self.rules.first_depth), None),
            Reach::RisingThreshold => (Bound::Threshold(problem.h(problem.start)), None),
        };
        Strategy {
            order: self.order(),
            bound,
            width,
            rules: self.rules,
        }
    }

    /// Whether it may go round a cycle for ever. A bound cuts each round short.
    pub fn may_circle(self) -> bool {
        let is_bounded =
            self.algorithm.deepens() || matches!(self.algorithm, Algorithm::Dls | Algorithm::Rbfs);
        self.rules.duplicates.may_circle()
            && !(is_bounded && self.rules.duplicates == Duplicates::Parent)
    }

    /// The number that the method looks at in a node, if it looks at one.
    pub fn priority(self) -> Option<Priority> {
        match self.order() {
            Order::Heap(priority) => Some(priority),
            _ => self.algorithm.is_informed().then_some(Priority::F),
        }
    }

    /// The number that a table writes beside each entry of the frontier.
    pub fn frontier_value(self) -> Option<Priority> {
        let shows_g = self.order() == Order::Stack || self.rules.duplicates.updates();
        self.priority().or(shows_g.then_some(Priority::G))
    }

    /// Whether a table writes g beside each state that the search remembers.
    pub fn remembers_g(self) -> bool {
        matches!(self.order(), Order::Heap(_)) || self.rules.duplicates.updates()
    }
}

impl Bound {
    /// The next bound, given the least depth or f that this one kept out. None if it kept nothing out.
    pub(super) fn loosened(self, least: Cost) -> Option<Self> {
        least.finite().map(|least| self.with_value(least))
    }

    /// The same kind of bound, at another number.
    pub fn with_value(self, value: Cost) -> Self {
        match self {
            Self::Depth(_) => Self::Depth(
                (value.billionths() / Cost::ONE.billionths()).min(u32::MAX.into()) as u32,
            ),
            _ => Self::Threshold(value),
        }
    }

    /// The number that a table of rounds shows.
    pub fn value(self) -> Cost {
        match self {
            Self::None => Cost::INFINITE,
            Self::Depth(depth) => Cost::whole(depth),
            Self::Threshold(threshold) => threshold,
        }
    }
}
