//! Headings, and the tables that are judged cell by cell: rounds, facts, RBFS and bidirectional search.

use super::Audit;
use super::entries::NodeList;
use super::nodes::{KnownRow, node};
use crate::answer::atom::AtomKind;
use crate::answer::cell::Cell;
use crate::answer::facts::{FactTable, yes_or_no};
use crate::answer::heading::{Fact, Role};
use crate::answer::item::Item;
use crate::answer::number::{Number, number, signed};
use crate::answer::section::RowLabel;
use crate::answer::token::{NumberStyle, Tokens};
use crate::answer::{Fragment, Section, rounds, words};
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::Waiting;
use crate::engine::rules::Algorithm;
use crate::problem::{Space, State};

impl Audit<'_> {
    /// The headings of a table and the numbers of its turns are given.
    pub(super) fn frame(&mut self, section: &Section) {
        section
            .headings
            .iter()
            .for_each(|heading| self.heading(heading));
        let counters =
            (0..section.columns.len()).filter(|&column| section.columns[column].role == Role::Turn);
        for cell in counters.flat_map(|column| section.rows.iter().map(move |row| &row[column])) {
            if words(cell).len() <= 4
                && (self.lexicon.has_numbers_for_names() || self.parse(cell).names == 0)
            {
                self.ledger.take(&cell.atoms);
            }
        }
    }

    pub(super) fn table(&mut self, section: &Section) {
        let first = self
            .answer
            .own
            .iter()
            .find(|own| own.sheet() == section.sheet());
        let has_own_loop = self.answer.algorithm.is_some_and(|own| own.has_own_loop());
        match section.sheet() {
            Some(sheet) if first.is_some_and(|own| std::ptr::eq(*own, section)) => {
                self.facts(section, sheet)
            }
            None if has_own_loop => self.own_loop(section),
            None if section.layout.is_none() => self.rounds(section),
            _ => {}
        }
    }

    fn parse(&self, text: &Fragment) -> Cell {
        Cell::parse(text, self.lexicon, NumberStyle::Valued)
    }

    /// A heading may name a state or hold a number. One that lists entries is a row that was lost.
    fn heading(&mut self, heading: &Fragment) {
        let cell = self.parse(heading);
        let inner = cell.live().filter(|item| !self.lexicon.is_end(item.state));
        if cell.names > 1 && inner.count() > 1 && !self.lexicon.has_numbers_for_names() {
            self.leave_cell(&cell);
        }
        self.ledger.take(&heading.atoms);
    }

    fn add_row(&mut self, row: &[Fragment], numbers: Vec<Cost>) {
        let first = row.iter().flat_map(Fragment::ids).min();
        self.known.rows.push(KnownRow {
            first,
            numbers,
            ..KnownRow::default()
        });
    }

    /// The value of such a cell is judged. Any other number is working that leads to it, and must be `known`.
    fn value(&mut self, text: &Fragment, known: &[Cost]) {
        let tokens = Tokens::read(text, self.lexicon, NumberStyle::Valued);
        let numbers = Vec::from_iter(tokens.numbers().map(|(_, number)| number));
        let value = signed(text).map(|value| value.size);
        let is_true = |number: &Number| {
            let is_known =
                |cost: Cost| Some(cost) == value || cost == Cost::ZERO || known.contains(&cost);
            is_known(number.value)
                && (self.lexicon.has_roots() || number.terms.into_iter().flatten().all(is_known))
        };
        // With no value, `signed` has found that the cell offers two.
        let is_one_sum = !text.contains(['=', '(', '[', '<', '>', '≤', '≥']);
        let sides = text.split('=').filter(|side| !side.ends_with(['<', '>']));
        let mut sides = sides.filter_map(signed).map(|side| side.size);
        if (is_one_sum || numbers.iter().all(is_true))
            && sides.all(|side| value.is_none_or(|value| self.lexicon.agrees(side, value)))
            && (value.is_some() || numbers.is_empty())
            && !text.contains(['?', '\u{fffd}'])
        {
            self.ledger.take(&text.atoms);
        } else {
            self.ledger.leave(&text.atoms);
        }
    }

    /// A row for each round, or the whole order of expansion in one cell.
    fn rounds(&mut self, section: &Section) {
        let Some(column) = section.index(Role::Order) else {
            return;
        };
        let [bound, count] = [Role::Bound, Role::Count].map(|role| section.index(role));
        let value = |row: usize, column: Option<usize>| number(&section.rows.get(row)?[column?]);
        let is_total = |row: &[Fragment]| {
            bound.is_some_and(|bound| RowLabel::of(&row[bound]) == RowLabel::Total)
        };
        let is_order_known = self
            .mark
            .evidence
            .tables
            .iter()
            .any(|own| own.frontier.is_none());
        let (mut orders, mut meanings, mut so_far) = (Vec::new(), Vec::new(), 0);
        for (index, row) in section.rows.iter().enumerate() {
            let order = rounds::order(&row[column], self.lexicon).ok();
            let order = order.filter(|_| !is_total(row)).unwrap_or_default();
            let (states, turn) = (order.states(), self.known.rows.len());
            self.known.follow(&states, self.lexicon);
            so_far += states.len();
            let counts =
                [index, index + 1, states.len(), so_far].map(|own| Cost::whole(own as u32));
            let next = value(index + 1, bound).filter(|_| !is_total(&section.rows[index + 1]));
            let bounds = value(index, bound).into_iter().chain(next);
            let numbers = Vec::from_iter(counts.into_iter().chain(bounds));
            meanings.extend((!states.is_empty()).then(|| (&row[..], numbers.clone())));
            self.add_row(row, numbers);
            // What a wrong round lacks may stand further on in its line.
            if let Some(own) = self.known.rows.last_mut() {
                own.charged = self.mark.due_in_round(index);
            }
            // A bound may be shown as the least f of the nodes that were cut off.
            let near = states
                .iter()
                .take(100)
                .flat_map(|&own| self.lexicon.moves(own))
                .flatten();
            let near = near.map(|(child, _)| child).chain(self.lexicon.start());
            let nodes = near.flat_map(|state| self.known.of(state, turn));
            let values = nodes.map(|node| node.visit.g + self.lexicon.h(node.visit.state));
            let working = Vec::from_iter(values.chain(counts));
            for column in bound.into_iter().chain(count) {
                self.value(&row[column], &working);
            }
            if !is_order_known {
                self.known.order.extend(&states);
            }
            let visits = self.within_bound(&states, turn, value(index, bound));
            orders.push((order, turn, visits));
        }
        let lists = orders.iter().map(|(cell, turn, visits)| NodeList {
            visits: visits.clone(),
            ..NodeList::judged(cell, *turn)
        });
        self.entries(&Vec::from_iter(lists));
        let is_extra = |&other: &usize| ![Some(column), bound, count].contains(&Some(other));
        for other in (0..section.columns.len()).filter(is_extra) {
            self.extra_numbers(other, &meanings);
        }
    }

    /// The nodes of these states that a round may pop.
    fn within_bound(&self, states: &[State], turn: usize, bound: Option<Cost>) -> Vec<Visit> {
        let is_within = |node: &&Waiting| {
            let Visit { state, g } = node.visit;
            let value = match self.is_informed() {
                true => g + self.lexicon.h(state),
                false => Cost::whole(node.ancestors.len() as u32),
            };
            bound.is_some_and(|bound| value <= bound || self.lexicon.agrees(value, bound))
        };
        let nodes = states.iter().flat_map(|&state| self.known.of(state, turn));
        nodes.filter(is_within).map(|node| node.visit).collect()
    }

    /// The judge has compared each entry of these columns with the key, and charged each row that is out of turn.
    fn own_loop(&mut self, section: &Section) {
        let judged = &self.mark.evidence.columns;
        let Some(&popped) = judged.first() else {
            return;
        };
        let notation = if section.columns.len() > 1 {
            NumberStyle::Valued
        } else {
            NumberStyle::Bare
        };
        let read = |text| Cell::parse(text, self.lexicon, notation);
        let rows = Vec::from_iter(
            section
                .rows
                .iter()
                .map(|row| Vec::from_iter(row.iter().map(read))),
        );
        let order: Vec<_> = rows.iter().flat_map(|row| row[popped].states()).collect();
        self.known.follow(&order, self.lexicon);
        self.known.order = order;
        if let Some(goal) = self.lexicon.only_goal() {
            self.known.add(&node(goal, Cost::ZERO, [].into()));
        }
        let turn = self.known.rows.len();
        self.add_row(&section.headings, Vec::new());
        for &column in judged {
            let mut listings = Vec::new();
            for (index, (row, texts)) in rows.iter().zip(&section.rows).enumerate() {
                let (cell, is_judged) = (&row[column], !row[popped].items.is_empty());
                let offers_two =
                    column == popped && section.columns.len() > 1 && cell.items.len() > 1;
                // A value that is backed up is compared only beside its state.
                let is_nameless = cell.items.is_empty()
                    && number(&texts[column]).is_some()
                    && section.columns[column].role != Role::Bound
                    && self.answer.algorithm == Some(Algorithm::Rbfs);
                // At turn 0, the two frontiers of a bidirectional search start from its two ends.
                let is_alike =
                    |&other: &usize| other < column && row[other].states() == cell.states();
                let is_copy = !is_judged && !cell.items.is_empty() && judged.iter().any(is_alike);
                if offers_two || is_nameless || is_copy {
                    self.leave_cell(cell);
                } else if is_judged
                    && (section.columns[column].role == Role::Bound || cell.items.is_empty())
                {
                    self.value(&texts[column], &[]);
                } else {
                    let plain = cell
                        .live()
                        .filter(|item| is_judged && item.parent.is_none());
                    listings.push(NodeList {
                        is_judged,
                        visits: Vec::from_iter(
                            cell.live()
                                .filter(|_| index == 0 && !is_judged)
                                .map(at_origin),
                        ),
                        charged: plain.map(|item| item.state).collect(),
                        ..NodeList::judged(cell, turn)
                    });
                }
            }
            self.entries(&listings);
        }
    }

    fn facts(&mut self, section: &Section, sheet: FactTable) {
        let fact = |column| section.judged_fact(column);
        let mut meanings = Vec::new();
        for (index, row) in section.rows.iter().enumerate() {
            let cells = || (0..row.len()).map(fact).zip(row);
            let is_key = |fact| matches!(fact, Some(Fact::State | Fact::Edge));
            let keys = cells().filter(|(fact, text)| is_key(*fact) && !words(text).is_empty());
            let keys = Vec::from_iter(keys.map(|(_, text)| text));
            let Some(key) = keys.first() else { continue };
            let cells_of = |text: &Fragment| Cell::parse(text, self.lexicon, NumberStyle::Bare);
            let states = Vec::from_iter(keys.iter().flat_map(|text| cells_of(text).states()));
            let is_value = |fact| !is_key(fact) && !matches!(fact, None | Some(Fact::BestPath));
            let values = cells().filter(|(fact, _)| is_value(*fact));
            let mut known = Vec::from_iter(values.filter_map(|(_, text)| number(text)));
            for &state in &states {
                known.push(self.lexicon.h(state));
                for &other in &states {
                    if let Some(cost) = self.lexicon.world.cost(state, other) {
                        known.extend([cost, cost + self.lexicon.h(other)]);
                    }
                }
            }
            if let [from, to] = states[..] {
                meanings.extend(self.of_edge(from, to).map(|numbers| (&row[..], numbers)));
            }
            for (fact, text) in cells() {
                let cell = cells_of(text);
                match fact {
                    Some(Fact::State | Fact::BestNeighbour)
                        if sheet == FactTable::Climb
                            && (fact == Some(Fact::State)
                                || text.matches(char::is_numeric).count() > 3) =>
                    {
                        self.board(&cell)
                    }
                    Some(Fact::State) if cell.items.len() > 1 => self.leave_cell(&cell),
                    Some(Fact::State | Fact::Edge | Fact::BestPath) => {
                        self.ledger.take_states(&cell.tokens)
                    }
                    Some(Fact::Holds | Fact::Improvement) if says_both(text) => {
                        self.leave_cell(&cell)
                    }
                    // `7 ≤ 8: yes` has no one value, and its numbers are those of its row.
                    Some(Fact::Holds | Fact::Improvement) | None => {}
                    Some(_) => self.value(text, &known),
                }
            }
            states
                .iter()
                .for_each(|&state| self.known.facts.entry(state).or_default().extend(&known));

            if sheet == FactTable::Climb {
                self.known.board = words(key);
                self.known.totals = [Cost::whole(index as u32)]
                    .into_iter()
                    .chain(known.first().copied())
                    .collect();
            }
            self.add_row(row, known);
        }
        for column in (0..section.columns.len()).filter(|&column| fact(column).is_none()) {
            self.extra_numbers(column, &meanings);
        }
    }

    /// The numbers that a check of consistency may work with.
    fn of_edge(&self, from: State, to: State) -> Option<Vec<Cost>> {
        let cost = self.lexicon.world.cost(from, to)?;
        let [first, second] = [from, to].map(|end| self.lexicon.h(end));
        let estimates = [first, second, first.min(second), first.max(second)];
        let sums = estimates.map(|h| cost + h);
        Some([&estimates[..], &sums, &[cost, first.gap(second)]].concat())
    }

    /// A column of numbers that is not judged has one meaning too. Each row comes with its value in every meaning.
    fn extra_numbers(&mut self, column: usize, rows: &[(&[Fragment], Vec<Cost>)]) {
        let cells = rows.iter().map(|(row, values)| (&row[column], values));
        let cells = cells.filter(|(text, _)| self.parse(text).words == 0);
        let cells = Vec::from_iter(
            cells.filter_map(|(text, values)| Some((text, signed(text)?.size, values))),
        );
        let wrong = |meaning: usize| {
            let is_wrong = |own: &&(_, Cost, &Vec<Cost>)| {
                own.2
                    .get(meaning)
                    .is_some_and(|&due| !self.lexicon.agrees(due, own.1))
            };
            Vec::from_iter(cells.iter().filter(is_wrong).map(|own| own.0))
        };
        let meanings = 0..cells.first().map_or(0, |first| first.2.len());
        let fewest = meanings.map(wrong).min_by_key(Vec::len).unwrap_or_default();
        // A column that has none of these meanings is read as a remark is.
        if 2 * fewest.len() <= cells.len() {
            fewest
                .iter()
                .for_each(|text| self.ledger.leave(&text.atoms));
        }
    }

    /// A board of queens is judged, up to its closing bracket.
    fn board(&mut self, cell: &Cell) {
        let atoms = &cell.tokens.atoms;
        let (board, rest) = atoms.split_at(
            atoms
                .iter()
                .position(|atom| atom.is(")]"))
                .unwrap_or(atoms.len()),
        );
        if rest
            .iter()
            .filter(|atom| atom.kind == AtomKind::Number)
            .count()
            > 1
        {
            self.leave_cell(cell);
        }
        self.ledger.take(board);
    }
}

/// What an entry of turn 0 must be.
fn at_origin(item: &Item) -> Visit {
    Visit {
        state: item.state,
        g: Cost::ZERO,
    }
}

fn says_both(cell: &str) -> bool {
    let said: Vec<_> = words(cell)
        .iter()
        .filter(|word| word.len() > 1)
        .filter_map(|word| yes_or_no(word))
        .collect();
    cell.contains('?') || (said.contains(&true) && said.contains(&false))
}
