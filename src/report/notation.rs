//! How one problem's states, costs, lists and paths are written.

use super::layout::TableLayout;
use crate::base::cost::Cost;
use crate::base::keyword::Keyword;
use crate::base::lang::{Lang, Style};
use crate::document::{NO_BREAK, Text};
use crate::engine::algorithms::Reach;
use crate::engine::rules::{Algorithm, Successors};
use crate::engine::trace::Listing;
use crate::engine::{Method, Path, Priority, Run, Visit};
use crate::problem::file::Words;
use crate::problem::{Direction, Kind, Move, Problem, State, World};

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
    pub words: Option<&'a Words>,
    pub layout: TableLayout<'a>,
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
            words: None,
            layout: TableLayout::default(),
            commas_in_numbers: lang == Lang::Fr && problem.has_decimals(),
            has_roots: problem.has_roots(),
        }
    }

    pub fn in_words(self, words: Option<&'a Words>) -> Self {
        Self { words, ..self }
    }

    pub fn laid_out(self, layout: TableLayout<'a>) -> Self {
        Self { layout, ..self }
    }

    /// One of the problem's own words, as a heading.
    pub fn own_heading(self, word: fn(&Words) -> &Option<String>) -> Option<Text> {
        word(self.words?).as_deref().map(capitalised)
    }

    /// What stands above the numbers of moves: `Routes`, or `Steps`.
    pub fn moves_heading(self) -> Text {
        self.own_heading(|words| &words.moves)
            .unwrap_or_else(|| self.lang.steps())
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

    /// `g=26`.
    pub fn equation(self, name: &str, value: Cost) -> Text {
        Text::math(format!("{name}={}", self.number(value)))
    }

    /// `199 km`.
    pub fn amount(self, cost: Cost) -> Text {
        let number = Text::from(self.number(cost));
        match self.unit {
            Some(unit) => number + NO_BREAK + unit,
            None => number,
        }
    }

    /// What stands above a column of costs: `Minutes`, `km`, or `Cost`.
    pub fn cost_heading(self) -> Text {
        const LONGEST_SYMBOL: usize = 3;
        let Some(unit) = self.unit else {
            return self.lang.cost();
        };
        if unit.chars().count() > LONGEST_SYMBOL {
            capitalised(unit)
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

    /// All of them, with commas.
    pub fn names(self, states: impl IntoIterator<Item = State>) -> Text {
        Text::join(states.into_iter().map(|state| self.state(state)), ", ")
    }

    /// Why a run has no path, in a few words.
    pub fn no_path(self, run: &Run) -> Text {
        match run.limit() {
            Some(_) => self.lang.stopped_briefly(),
            None => self.lang.no_path_returned(),
        }
    }

    /// The cost of a run's path, or why it has none.
    pub fn cost_of(self, run: &Run) -> Text {
        run.cost()
            .map_or(self.no_path(run), |cost| self.number(cost).into())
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
        let moves = self.problem.space.moves(from);
        moves
            .iter()
            .find(|next| next.to == to)
            .map(|next| self.action(next))
            .unwrap_or_default()
    }

    /// A direction is translated, and an action keeps the name that its file gives it.
    pub fn action(self, step: &Move) -> Text {
        match Direction::from_word(&step.action) {
            Some(direction) if self.problem.space.kind() != Kind::Space => {
                direction.name(self.lang).into()
            }
            _ => Text::word(self.action_name(step)),
        }
    }

    /// As the file has it, in French if it has that too.
    pub fn action_name<'s>(self, step: &'s Move) -> &'s str
    where
        'a: 's,
    {
        match &*self.problem.space {
            World::Space(space) if self.lang == Lang::Fr => {
                let french = space.statement.french_names.get(&step.action);
                french.unwrap_or(&step.action)
            }
            _ => &step.action,
        }
    }

    /// The actions along a path. None on a graph, whose edges have no names.
    pub fn actions(self, path: &Path, length: Length) -> Option<Text> {
        let moves = self.problem.space.moves_along(&path.states, path.cost)?;
        let moves = Listing::of(moves, length.cap(LONGEST_PATH));
        Some(self.list(moves.with_gap(), ", ", |step| self.action(step)))
    }

    /// The goals, or the condition that they meet.
    pub fn goal(self) -> Option<Text> {
        match (&*self.problem.space, self.problem.goals()) {
            (World::Space(space), []) => space.statement.goal.as_deref().map(Text::from),
            (_, []) => None,
            (_, goals) => {
                let goals = Listing::of(goals.iter().copied(), 0);
                let or = self.lang.or().to_string();
                Some(self.list(goals.with_gap(), &or, |&goal| self.state(goal)))
            }
        }
    }

    pub fn algorithm(self, algorithm: Algorithm) -> Text {
        match self.problem.weight() {
            Some(weight) if algorithm == Algorithm::Astar => {
                self.lang.weighted_astar(self.equation("w", weight))
            }
            _ => self.lang.text(algorithm.definition().name),
        }
    }

    /// The algorithm, with its limit or its width.
    pub fn method(self, method: Method) -> Text {
        let with = |letter| {
            let size = Text::math(format!("{letter}={}", method.size));
            self.algorithm(method.algorithm).aside(size)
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
        match self.goal() {
            None => self.lang.from_only(what, start),
            Some(test) if self.problem.goals().is_empty() => self.lang.until(what, start, test),
            Some(goals) => self.lang.from_to(what, start, goals),
        }
    }
}

/// The moves from one state, to name its children as a search offers them.
pub struct Offered<'a> {
    notation: Notation<'a>,
    moves: Vec<Move>,
}

impl<'a> Offered<'a> {
    pub fn new(notation: Notation<'a>, method: Method, parent: State) -> Self {
        let mut moves = notation.problem.space.moves(parent);
        if method.rules.successors == Successors::ReverseDeclared {
            moves.reverse();
        }
        Self { notation, moves }
    }

    /// Two actions may have one result. Each is given once, in its turn.
    pub fn take(&mut self, child: State, cost: Cost) -> Option<Text> {
        let index = self
            .moves
            .iter()
            .position(|next| (next.to, next.cost) == (child, cost))?;
        Some(self.notation.action(&self.moves.remove(index)))
    }
}

fn capitalised(word: &str) -> Text {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    (first.to_uppercase() + rest).into()
}
