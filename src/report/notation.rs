//! How one problem's states, costs, lists and paths are written.

use crate::base::cost::Cost;
use crate::base::lang::{Lang, Style};
use crate::document::{NO_BREAK, Text};
use crate::engine::algorithms::Reach;
use crate::engine::rules::Algorithm;
use crate::engine::trace::Listing;
use crate::engine::{Method, Priority, Visit};
use crate::problem::{Direction, Kind, Problem, State, World};

/// The longest path that is written out for people.
const LONGEST_PATH: usize = 200;

/// Whether what is very long may be shortened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    #[default]
    Readable,
    Whole,
}

impl Length {
    /// The most items to keep, where people read so many.
    pub fn cap(self, readable: usize) -> usize {
        if self == Self::Whole {
            usize::MAX
        } else {
            readable
        }
    }
}

#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub problem: &'a Problem,
    pub lang: Lang,
    pub style: Style,
    pub unit: Option<&'a str>,
    /// Whether the numbers hold commas, so that commas cannot also separate them.
    commas_in_numbers: bool,
    has_roots: bool,
}

impl<'a> Notation<'a> {
    pub fn new(problem: &'a Problem, lang: Lang, style: Style, unit: Option<&'a str>) -> Self {
        Self {
            problem,
            lang,
            style,
            unit,
            commas_in_numbers: lang == Lang::Fr && problem.has_decimals(),
            has_roots: problem.has_roots(),
        }
    }

    /// The same notation, for the same problem under another heuristic.
    pub fn about(self, problem: &'a Problem) -> Self {
        Self { problem, ..self }
    }

    pub fn state(self, state: State) -> Text {
        Text::word(self.problem.name(state))
    }

    pub fn number(self, cost: Cost) -> String {
        self.lang.decimal(if self.has_roots {
            cost.rounded(3)
        } else {
            cost
        })
    }

    /// `199 km`.
    pub fn amount(self, cost: Cost) -> Text {
        self.unit
            .into_iter()
            .fold(self.number(cost).into(), |number: Text, unit| {
                number + NO_BREAK + unit
            })
    }

    /// What stands above a column of costs: `Minutes`, `km`, or `Cost`.
    pub fn cost_heading(self) -> Text {
        const LONGEST_SYMBOL: usize = 3;
        let Some(unit) = self.unit else {
            return self.lang.cost();
        };
        let (first, rest) = unit.split_at(unit.ceil_char_boundary(1));
        if unit.chars().count() > LONGEST_SYMBOL {
            (first.to_uppercase() + rest).into()
        } else {
            unit.into()
        }
    }

    /// `Mbour 209`.
    pub fn valued(self, state: State, value: Cost) -> Text {
        self.state(state) + NO_BREAK + self.beside_state(value)
    }

    /// After a board, a bare number would pass for a tile.
    pub fn beside_state(self, value: Cost) -> String {
        if self.problem.space.kind() == Kind::Puzzle {
            format!("({})", self.number(value))
        } else {
            self.number(value)
        }
    }

    /// `g=26`, `h=149` or `f=26+149=175`.
    pub fn priority(self, priority: Priority, visit: Visit) -> Text {
        let value = self.number(priority.of(visit.g, self.problem.h(visit.state)));
        let weight = self
            .problem
            .weight()
            .map(|weight| self.number(weight) + "×")
            .unwrap_or_default();
        Text::math(match priority {
            Priority::F => {
                format!(
                    "f={}+{weight}{}={value}",
                    self.number(visit.g),
                    self.number(self.problem.plain_h(visit.state))
                )
            }
            _ => format!("{}={value}", priority.letter()),
        })
    }

    /// What stands between entries that hold numbers.
    pub fn separator(self) -> &'static str {
        if self.commas_in_numbers {
            self.lang.semicolon()
        } else {
            ", "
        }
    }

    /// The items, and where some are left out, how many.
    pub fn list<T>(
        self,
        items: impl Iterator<Item = Result<T, usize>>,
        separator: &str,
        show: impl Fn(T) -> Text,
    ) -> Text {
        Text::join(
            items.map(|item| item.map_or_else(|omitted| self.lang.others(omitted), &show)),
            separator,
        )
    }

    pub fn states(self, states: &Listing<State>) -> Text {
        self.list(states.with_gap(), ", ", |&state| self.state(state))
    }

    pub fn listed_path(self, states: &Listing<State>) -> Text {
        let separator = if self.style == Style::Exercise {
            "–"
        } else {
            ", "
        };
        self.list(states.with_gap(), separator, |&state| self.state(state))
    }

    pub fn path(self, states: &[State], length: Length) -> Text {
        self.listed_path(&Listing::of(
            states.iter().copied(),
            length.cap(LONGEST_PATH),
        ))
    }

    /// A path; or on a puzzle, the moves of the blank.
    pub fn route(self, states: &[State], length: Length) -> Text {
        if self.problem.space.kind() != Kind::Puzzle {
            return self.path(states, length);
        }
        let moves = Listing::of(states.windows(2), length.cap(LONGEST_PATH));
        self.list(moves.with_gap(), ", ", |pair| self.slide(pair[0], pair[1]))
    }

    pub fn slide(self, from: State, to: State) -> Text {
        let World::Puzzle(puzzle) = &*self.problem.space else {
            return Text::default();
        };
        match puzzle.direction(from, to) {
            Some(Direction::Up) => self.lang.up(),
            Some(Direction::Down) => self.lang.down(),
            Some(Direction::Left) => self.lang.left(),
            _ => self.lang.right(),
        }
    }

    pub fn algorithm(self, algorithm: Algorithm) -> Text {
        match self.problem.weight() {
            Some(weight) if algorithm == Algorithm::Astar => self
                .lang
                .weighted_astar(Text::math(format!("w={}", self.number(weight)))),
            _ => self.lang.text(algorithm.definition().name),
        }
    }

    /// The algorithm, with its limit or its width.
    pub fn method(self, method: Method) -> Text {
        let with = |letter| {
            self.algorithm(method.algorithm)
                + " ("
                + Text::math(format!("{letter}={}", method.size))
                + ")"
        };
        match method.algorithm.definition().reach {
            Reach::Depth => with('ℓ'),
            Reach::Width => with('k'),
            _ => self.algorithm(method.algorithm),
        }
    }

    /// `BFS from Dakar to Touba`.
    pub fn task(self, what: Text) -> Text {
        let start = self.state(self.problem.start);
        let goals = Listing::of(self.problem.goals().iter().copied(), 0);
        match self.list(goals.with_gap(), &self.lang.or().to_string(), |&goal| {
            self.state(goal)
        }) {
            goals if goals.is_empty() => self.lang.from_only(what, start),
            goals => self.lang.from_to(what, start, goals),
        }
    }
}
