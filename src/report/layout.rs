//! The table of turns to order: other columns, other entries, or a column for each state.

use rustc_hash::FxHashSet;

use super::turns::TurnTable;
use super::{NOTHING, Notation, led_by, or_nothing};
use crate::base::cost::Cost;
use crate::base::keyword::keywords;
use crate::base::lang::Style;
use crate::document::{NO_BREAK, Table, Text, TextRole};
use crate::engine::rules::{Algorithm, Memory};
use crate::engine::trace::{Listing, Popped, Turn};
use crate::engine::{Entry, Event, Method, Order, Priority};
use crate::judge::AskedColumn;
use crate::problem::{Kind, State};

/// A page has no room for a column for each of more states.
pub const MOST_VERTICES: usize = 30;

keywords! {
    /// How an entry of the frontier is written: `F 9`, `F 9 (C)` or `P–M–C–F 9`.
    #[derive(Default)]
    pub enum Entries { #[default] Value, Parent, Path }
}

#[derive(Clone, Copy, Default)]
pub struct TableLayout<'a> {
    /// After the turn's number. None at all stands for the lecture's.
    pub columns: &'a [AskedColumn],
    pub entries: Entries,
}

impl Notation<'_> {
    /// Whether this search's table has a column for each state.
    pub fn has_vertex_columns(self, method: Method) -> bool {
        let world = &self.problem.space;
        self.style == Style::Vertices
            && matches!(method.order(), Order::Heap(_))
            && method.algorithm != Algorithm::Beam
            && !method.algorithm.has_own_loop()
            && !method.algorithm.deepens()
            && world.kind() == Kind::Graph
            && world.states().nth(MOST_VERTICES).is_none()
    }

    /// Whether the trace must hold the path of each entry.
    pub fn shows_parents(self, method: Method) -> bool {
        self.layout.entries != Entries::Value || self.has_vertex_columns(method)
    }

    fn dashed(self, path: &Listing<State>) -> Text {
        self.list(path.with_gap(), "–", |&state| self.state(state))
    }
}

fn parent(path: &Listing<State>) -> Option<State> {
    path.iter().rev().nth(1).copied()
}

impl TurnTable<'_> {
    /// The lecture's row or header is `usual`. `other` gives the cell of any other column.
    pub(super) fn arranged(
        self,
        usual: Vec<Text>,
        other: impl Fn(AskedColumn) -> Text,
    ) -> Vec<Text> {
        let columns = self.notation.layout.columns;
        if columns.is_empty() {
            return usual;
        }
        let cell = |&column: &AskedColumn| match column {
            AskedColumn::Popped => usual[1].clone(),
            AskedColumn::Frontier => usual[2].clone(),
            AskedColumn::Reached => usual[3].clone(),
            _ => other(column),
        };
        led_by(&usual[0], columns.iter().map(cell))
    }

    pub(super) fn other_heading(self, column: AskedColumn) -> Text {
        let lang = self.notation.lang;
        match column {
            AskedColumn::Children => lang.children_that_enter(),
            AskedColumn::Depth => lang.depth_of_popped(),
            AskedColumn::Parent => lang.parent_of_popped(),
            AskedColumn::Path => lang.path_of_popped(),
            letter => Text::math(letter.to_string()),
        }
    }

    pub(super) fn other_cell(self, column: AskedColumn, turn: &Turn) -> Text {
        let notation = self.notation;
        let Some(Popped { visit, path, .. }) = &turn.popped else {
            return NOTHING.into();
        };
        let h = || notation.problem.h(visit.state);
        let cell = match column {
            AskedColumn::G => notation.number(visit.g).into(),
            AskedColumn::H => notation
                .number(notation.problem.plain_h(visit.state))
                .into(),
            AskedColumn::F => notation.number(Priority::F.of(visit.g, h())).into(),
            AskedColumn::Depth => path.total().saturating_sub(1).into(),
            AskedColumn::Parent => parent(path)
                .map(|parent| notation.state(parent))
                .unwrap_or_default(),
            AskedColumn::Path => notation.dashed(path),
            _ => self.children(turn),
        };
        cell.or(NOTHING)
    }

    /// Whether the popped node's numbers have columns of their own,
    /// and need not stand beside its name.
    pub(super) fn has_number_columns(self) -> bool {
        self.notation
            .layout
            .columns
            .iter()
            .any(|column| matches!(column, AskedColumn::G | AskedColumn::H | AskedColumn::F))
    }

    fn children(self, turn: &Turn) -> Text {
        let notation = self.notation;
        let entered = turn.events.with_gap().filter_map(|event| match event {
            Ok(Event::Child(child)) if child.admission.enters() => Some(Ok(child.visit)),
            Ok(_) => None,
            Err(omitted) => Some(Err(omitted)),
        });
        notation.list(entered, notation.separator(), |visit| {
            match self.value(visit.state, visit.g) {
                Some(value) => notation.valued(visit.state, value),
                None => notation.state(visit.state),
            }
        })
    }

    /// The number that the frontier shows beside a node.
    pub(super) fn value(self, state: State, g: Cost) -> Option<Cost> {
        self.method
            .frontier_value()
            .map(|priority| priority.of(g, self.notation.problem.h(state)))
    }

    /// An entry with its parent, or as its path.
    pub(super) fn entry_with_path(self, entry: &Entry, path: &Listing<State>) -> Text {
        let notation = self.notation;
        let value = self
            .value(entry.state, entry.g)
            .map(|value| Text::from(NO_BREAK) + notation.beside_state(value))
            .unwrap_or_default();
        let text = match (notation.layout.entries, parent(path)) {
            (Entries::Path, _) => notation.dashed(path) + value,
            (_, Some(parent)) => {
                notation.state(entry.state) + value + NO_BREAK + "(" + notation.state(parent) + ")"
            }
            (_, None) => notation.state(entry.state) + value,
        };
        text.bold_if(entry.new)
    }

    pub(super) fn vertex_header(self) -> Vec<Text> {
        let (notation, lang) = (self.notation, self.notation.lang);
        let states = notation.problem.space.states();
        let names = states.map(|state| notation.state(state));
        led_by(lang.turn(), names.chain([lang.state_chosen()]))
    }

    /// Each row shows the values after a turn,
    /// and the state that is chosen from them for the next one.
    pub(super) fn vertex_table(self, turns: &[Turn]) -> Table {
        let is_last = |turn: &&Turn| {
            turn.popped.as_ref().is_some_and(|popped| popped.is_goal)
                || self.waiting(turn).next().is_none()
        };
        let rows = turns
            .iter()
            .filter(|turn| !is_last(turn))
            .map(|turn| self.vertex_row(turn));
        Table::new(self.vertex_header(), rows)
    }

    /// The entries that can still take a turn, the next to leave first, each with its path.
    fn waiting(self, turn: &Turn) -> impl Iterator<Item = (&Entry, &Listing<State>)> {
        let is_closed = self.method.rules.duplicates.memory() == Memory::Expanded;
        let closed: FxHashSet<_> = turn
            .reached
            .iter()
            .filter(|_| is_closed)
            .map(|known| known.state)
            .collect();
        turn.frontier
            .iter()
            .zip(&turn.paths)
            .filter(move |(entry, _)| !closed.contains(&entry.state))
    }

    pub(super) fn vertex_row(self, turn: &Turn) -> Vec<Text> {
        let notation = self.notation;
        let number =
            |entry: &Entry| notation.number(self.value(entry.state, entry.g).unwrap_or(entry.g));
        let was_met = |state: State| {
            turn.reached.iter().any(|known| known.state == state)
                || turn
                    .popped
                    .iter()
                    .flat_map(|popped| popped.path.iter())
                    .any(|&other| other == state)
        };
        let cell = |state: State| match self.waiting(turn).find(|(entry, _)| entry.state == state) {
            Some((entry, path)) => {
                let parent = parent(path)
                    .map(|parent| Text::from(NO_BREAK) + "(" + notation.state(parent) + ")");
                (Text::from(number(entry)) + parent.unwrap_or_default()).bold_if(entry.new)
            }
            None if was_met(state) => NOTHING.into(),
            None => "∞".into(),
        };
        let chosen = self.waiting(turn).next().map(|(entry, _)| {
            (notation.state(entry.state) + NO_BREAK + "(" + number(entry) + ")")
                .marked(TextRole::New)
        });
        let cells = notation.problem.space.states().map(cell);
        led_by(turn.number, cells.chain([or_nothing(chosen)]))
    }
}
