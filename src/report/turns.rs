//! The lecture's table: one row per turn.

use super::explain::SearchWords;
use super::{Length, NOTHING, Notation, led_by, or_nothing};
use crate::base::lang::Style;
use crate::document::{NO_BREAK, Table, Text, TextRole};
use crate::engine::rules::{Algorithm, Memory};
use crate::engine::trace::{News, Popped, RememberedState, Turn};
use crate::engine::{Entry, Event, Method, Order, Visit};
use crate::judge::AskedColumn;
use crate::problem::Kind;

/// From this many remembered cells or boards on, people are shown only what each turn adds.
const MANY_STATES: usize = 8;

#[derive(Clone, Copy)]
pub struct TurnTable<'a> {
    pub notation: Notation<'a>,
    pub method: Method,
    pub length: Length,
}

impl<'a> SearchWords<'a> {
    pub fn table(self, length: Length) -> TurnTable<'a> {
        let Self { notation, method } = self;
        TurnTable {
            notation,
            method,
            length,
        }
    }
}

impl TurnTable<'_> {
    /// With a row of dots wherever turns are left out between two others.
    pub fn table(self, turns: &[Turn]) -> Table {
        if self.notation.has_vertex_columns(self.method) {
            return self.vertex_table(turns);
        }
        let mut rows = Vec::new();
        let last = self.last_column();
        let is_long = |turn: &Turn| turn.reached.kept() > MANY_STATES;
        let only_news = self.length == Length::Readable
            && self.notation.problem.space.kind() != Kind::Graph
            && turns.iter().any(is_long);
        for (index, turn) in turns.iter().enumerate() {
            let follows_gap = index > 0 && turns[index - 1].number + 1 < turn.number;
            if follows_gap {
                rows.push(vec!["…".into(); self.header().len()]);
            }
            let mut row = self.row(turn);
            if let Some(last) = last.filter(|_| only_news && index > 0 && !follows_gap) {
                row[last] = self.news(turn);
            }
            rows.push(row);
        }
        let mut header = self.header();
        if let Some(last) = last.filter(|_| only_news) {
            header[last] = self.notation.lang.only_news(&header[last]);
        }
        Table::new(header, rows)
    }

    /// Where the reached states stand, if they are shown.
    fn last_column(self) -> Option<usize> {
        match self.notation.layout.columns {
            [] => Some(3),
            columns => Some(
                1 + columns
                    .iter()
                    .position(|&own| own == AskedColumn::Reached)?,
            ),
        }
    }

    /// The same table to fill in. Turn 0 stays, as a model.
    pub fn blank(self, turns: &[Turn]) -> Table {
        let row = |turn: &Turn| match turn.number {
            0 => self.row(turn),
            number => led_by(number, vec![""; self.header().len() - 1]),
        };
        Table::new(self.header(), turns.iter().map(row)).form()
    }

    pub fn header(self) -> Vec<Text> {
        if self.method.algorithm.has_own_loop() {
            return self.notation.searched_by(self.method).header();
        } else if self.notation.has_vertex_columns(self.method) {
            return self.vertex_header();
        }
        let Notation { lang, style, .. } = self.notation;
        let popped = match (self.method.order(), self.method.priority()) {
            _ if self.has_number_columns() => lang.popped(),
            (Order::Queue, None) if style != Style::Exercise => lang.popped_from_queue(),
            (Order::Stack, None) => lang.popped_with_g(),
            _ => lang.popped(),
        };
        let key = self
            .method
            .frontier_value()
            .map(|priority| Text::math(priority.letter()));
        let frontier = match (self.method.order(), key) {
            _ if self.method.algorithm == Algorithm::Beam => lang.beam_after(),
            (Order::Heap(_), key) => lang.heap_after(key.unwrap_or_default()),
            (Order::Stack, key) => lang.with(lang.stack_after(), key.unwrap_or_default()),
            (Order::Queue, Some(key)) => lang.with(lang.queue_after(), key),
            (Order::Queue, None) => lang.queue_after(),
        };
        let duplicates = self.method.rules.duplicates;
        let last = match (duplicates.memory(), self.method.remembers_g(), style) {
            (Memory::Path, ..) => lang.path_of_popped(),
            (Memory::Expanded, false, _) => lang.expanded_states(),
            (Memory::Expanded, true, _) => lang.with(lang.expanded_states(), Text::math("g")),
            (Memory::Reached, false, _) => lang.reached(),
            (Memory::Reached, true, _) if !duplicates.updates() => {
                lang.with(lang.reached(), Text::math("g"))
            }
            (Memory::Reached, true, Style::Exercise) => lang.reached_best_g(),
            (Memory::Reached, true, _) => lang.reached_with_the_best_g(),
        };
        self.arranged(vec![lang.turn(), popped, frontier, last], |column| {
            self.other_heading(column)
        })
    }

    pub fn row(self, turn: &Turn) -> Vec<Text> {
        if let Some((stop_test, other)) = &turn.own {
            return self
                .notation
                .searched_by(self.method)
                .row(turn, *stop_test, other);
        } else if self.notation.has_vertex_columns(self.method) {
            return self.vertex_row(turn);
        }
        let popped = or_nothing(turn.popped.as_ref().map(|popped| self.popped(popped)));
        let usual = led_by(turn.number, [popped, self.frontier(turn), self.last(turn)]);
        self.arranged(usual, |column| self.other_cell(column, turn))
    }

    fn popped(self, popped: &Popped) -> Text {
        let (notation, goal) = (self.notation, self.notation.lang.goal());
        let name = notation.state(popped.visit.state);
        let has_number = !self.has_number_columns();
        let cell = match (self.method.priority(), self.method.order()) {
            (Some(priority), _) if has_number => {
                name.aside(notation.priority(priority, popped.visit))
            }
            (None, Order::Stack) if has_number => {
                name + NO_BREAK + "(" + notation.number(popped.visit.g) + ")"
            }
            _ if popped.is_goal => return name.aside(goal),
            _ => name,
        };
        if popped.is_goal {
            cell + " " + goal
        } else {
            cell
        }
    }

    fn frontier(self, turn: &Turn) -> Text {
        let notation = self.notation;
        let separator = if self.method.frontier_value().is_some() {
            notation.separator()
        } else {
            ", "
        };
        let mut paths = turn.paths.iter();
        let mut entries: Vec<_> = turn
            .frontier
            .with_gap()
            .map(|entry| entry.map(|entry| (entry, paths.next())))
            .collect();
        if self.method.order() == Order::Stack {
            entries.reverse();
        }
        let cell = notation.list(entries.into_iter(), separator, |(entry, path)| match path {
            Some(path) => self.entry_with_path(entry, path),
            None => self.entry(entry),
        });
        cell.or(notation.lang.empty())
    }

    fn entry(self, entry: &Entry) -> Text {
        let notation = self.notation;
        let text = match self.value(entry.state, entry.g) {
            None => notation.state(entry.state),
            Some(value)
                if self.method.order() == Order::Stack && notation.style != Style::Exercise =>
            {
                notation.state(entry.state) + NO_BREAK + "(" + notation.number(value) + ")"
            }
            Some(value) => notation.valued(entry.state, value),
        };
        text.bold_if(entry.new)
    }

    fn last(self, turn: &Turn) -> Text {
        let notation = self.notation;
        let cell = match self.method.rules.duplicates.memory() {
            Memory::Path => turn
                .popped
                .as_ref()
                .map(|popped| notation.listed_path(&popped.path))
                .unwrap_or_default(),
            _ if self.method.remembers_g() => {
                notation.list(turn.reached.with_gap(), notation.separator(), |known| {
                    self.known(known)
                })
            }
            _ => notation.list(turn.reached.with_gap(), ", ", |known| {
                notation
                    .state(known.state)
                    .bold_if(known.news == News::Added)
            }),
        };
        cell.or(NOTHING)
    }

    /// What this turn adds to the last column.
    fn news(self, turn: &Turn) -> Text {
        let entered = |event: &Event| match event {
            Event::Child(child) if child.admission.enters() => Some(child.visit),
            _ => None,
        };
        let visits: Vec<_> = match self.method.rules.duplicates.memory() {
            Memory::Reached => turn.events.iter().filter_map(entered).collect(),
            _ => turn.popped.iter().map(|popped| popped.visit).collect(),
        };
        let notation = self.notation;
        let show = |visit: &Visit| {
            if self.method.remembers_g() {
                notation.valued(visit.state, visit.g)
            } else {
                notation.state(visit.state)
            }
        };
        if visits.is_empty() {
            return notation.lang.same();
        }
        let news = visits.iter().map(|visit| show(visit).marked(TextRole::New));
        Text::word("+ ") + Text::join(news, notation.separator())
    }

    fn known(self, known: &RememberedState) -> Text {
        let name = self.notation.state(known.state) + NO_BREAK;
        name.bold_if(known.news == News::Added)
            + Text::from(self.notation.beside_state(known.g)).bold_if(known.news != News::None)
    }
}
