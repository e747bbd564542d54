//! Marking the tables that check a heuristic. A conclusion is judged from the student's own numbers.

use rustc_hash::FxHashSet;

use super::facts::{FactRow, Sheets, not_a_value};
use super::{Expected, Finding, Mark, Place, Reason};
use crate::analysis::audit::{Audit, Edge, Fortune, Truth};
use crate::cost::{Cost, Margin};
use crate::engine::Method;
use crate::mark::read::cell::Cell;
use crate::mark::read::facts::{Fact, Sheet, signed};
use crate::mark::read::heading::Role;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::{Section, Unreadable};
use crate::problem::{Problem, Space, State};

/// A row is worth a point for its number, and one for its conclusion.
const WORTH: usize = 2;
/// The most states in an exercise.
pub const MAX_STATES: usize = 1000;

pub struct Verification {
    problem: Problem,
    lexicon: Lexicon,
    truth: Truth,
    edges: Vec<Edge>,
    fortunes: Vec<Fortune>,
}

impl Verification {
    /// `methods` are UCS and A*. None if the problem is too large.
    pub fn new(problem: Problem, unit: Option<&str>, methods: [Method; 2]) -> Option<Self> {
        let truth = Truth::new(&problem).filter(|truth| truth.states.len() <= MAX_STATES)?;
        let fortunes = Audit::new(&truth, &problem).fortunes(methods).unwrap_or_default();
        Some(Self {
            lexicon: Lexicon::of(&problem, unit),
            edges: truth.edges(&problem.space),
            fortunes,
            truth,
            problem,
        })
    }

    pub fn mark(&self, sections: &[&Section]) -> Result<Mark, Unreadable> {
        let rows = |sheet| {
            sections.iter().find(|section| section.sheet() == Some(sheet)).map_or(Vec::new(), |section| rows(section))
        };
        let mut sheets = Sheets::default();
        // A goal's row says nothing, unless its h is wrong.
        let is_asked = |&state: &State| !self.problem.is_goal(state) || self.problem.h(state) > Cost::ZERO;
        let mut states: FxHashSet<_> = self.truth.states.iter().copied().filter(is_asked).collect();
        let mut edges = self.edges.clone();
        sheets.tally.add(WORTH * (states.len() + edges.len()), 0);
        let mut is_blank = true;

        for mut row in rows(Sheet::Admissibility) {
            let state = self.state(&mut row)?;
            let absent = self.judge_state(&mut row, state)?;
            is_blank &= absent == WORTH;
            sheets.add(row, WORTH, if states.remove(&state) { absent } else { 0 });
        }
        let mut listed = Vec::new();
        for row in rows(Sheet::Consistency) {
            let text = row.text(Fact::Edge).unwrap_or_default();
            let [from, to] = self.states(text)?[..] else { return Err(not_a_value(text)) };
            listed.push((row, from, to));
        }
        let pairs: FxHashSet<_> = listed.iter().map(|&(_, from, to)| (from, to)).collect();
        for (mut row, from, to) in listed {
            row.label = Some(format!("{}–{}", self.problem.name(from), self.problem.name(to)));
            let cost = row.text(Fact::Cost).and_then(signed).map(|cost| cost.size);
            let joins = |edge: &Edge| {
                (edge.from, edge.to) == (from, to) || (!self.truth.is_directed && (edge.to, edge.from) == (from, to))
            };
            let Some(&edge) = self.edges.iter().filter(|edge| joins(edge)).min_by_key(|edge| Some(edge.cost) != cost)
            else {
                let finding = Finding::new(
                    None,
                    Place::Fact(Fact::Edge),
                    Expected::Nothing,
                    row.text(Fact::Edge).unwrap_or_default(),
                    Reason::Definition(None),
                );
                sheets.findings.push(Finding { row: row.label, ..finding });
                sheets.tally.add(0, WORTH);
                continue;
            };
            let absent = self.judge_edge(&mut row, Edge { from, to, ..edge }, pairs.contains(&(to, from)))?;
            is_blank &= absent == WORTH;
            let is_first = edges.extract_if(.., |other| *other == edge).count() > 0;
            sheets.add(row, WORTH, if is_first { absent } else { 0 });
        }
        for mut row in rows(Sheet::Expansions) {
            let state = self.state(&mut row)?;
            self.judge_fortune(&mut row, state)?;
            sheets.add(row, 1, 0);
        }
        sheets.tally.add(0, WORTH * (states.len() + edges.len()));
        sheets.has_gaps |= states.len() + edges.len() > 0;
        Ok(if is_blank { Mark::missing() } else { sheets.mark() })
    }

    fn states(&self, cell: &str) -> Result<Vec<State>, Unreadable> {
        Ok(Cell::read(cell, &self.lexicon, false)?.states())
    }

    fn state(&self, row: &mut FactRow) -> Result<State, Unreadable> {
        let text = row.text(Fact::State).unwrap_or_default();
        let state = *self.states(text)?.first().ok_or_else(|| not_a_value(text))?;
        row.label = Some(self.problem.name(state));
        Ok(state)
    }

    fn number(&self, row: &mut FactRow, fact: Fact, right: &[Cost]) -> Result<Option<Cost>, Unreadable> {
        row.number(fact, right, |expected, written| self.lexicon.agrees(expected, written))
    }

    /// Judges a margin, or a yes or no, and says whether there is either.
    fn conclude(&self, row: &mut FactRow, right: &[Margin]) -> Result<bool, Unreadable> {
        let margin = row.signed(Fact::Margin, right, |expected, written| self.lexicon.agrees(expected, written))?;
        let verdicts: Vec<_> = right.iter().chain(&margin).map(|margin| !margin.is_negative).collect();
        Ok(row.yes_or_no(Fact::Holds, &verdicts)?.is_some() || margin.is_some())
    }

    /// Returns the points that are absent.
    fn judge_state(&self, row: &mut FactRow, state: State) -> Result<usize, Unreadable> {
        let (true_h, true_star) = (self.problem.h(state), self.truth.h_star(state));
        let h = self.number(row, Fact::H, &[true_h])?.unwrap_or(true_h);
        // A dash for h* says that there is no path.
        let h_star = self.number(row, Fact::HStar, &[true_star])?.or((!true_star.is_finite()).then_some(true_star));
        // A wrong path and the wrong h* that goes with it are one slip. A puzzle's moves are not read.
        let path = row.text(Fact::BestPath).filter(|_| row.findings.is_empty()).and_then(|cell| self.states(cell).ok());
        if path.is_some_and(|path| !path.is_empty() && !self.is_best_path(state, &path)) {
            let names: Vec<_> = self.truth.best_path(state).into_iter().map(|state| self.problem.name(state)).collect();
            row.find(Fact::BestPath, Expected::Name(names.join("–")), None);
        }
        let margins = [Margin::under(h_star.unwrap_or(true_star), h), Margin::under(true_star, true_h)];
        let concludes = self.conclude(row, &margins)? || !true_star.is_finite();
        Ok(usize::from(h_star.is_none()) + usize::from(!concludes))
    }

    fn is_best_path(&self, state: State, path: &[State]) -> bool {
        let is_best_step = |step: &[State]| {
            let mut is_best = false;
            self.problem.space.successors(step[0], |next, cost| {
                is_best |= next == step[1] && cost + self.truth.h_star(next) == self.truth.h_star(step[0])
            });
            is_best
        };
        path.first() == Some(&state)
            && path.last().is_some_and(|&end| self.problem.is_goal(end))
            && path.windows(2).all(is_best_step)
    }

    /// An edge that has a row for each direction is checked one way in each.
    fn judge_edge(&self, row: &mut FactRow, edge: Edge, has_reverse: bool) -> Result<usize, Unreadable> {
        let cost = self.number(row, Fact::Cost, &[edge.cost])?.unwrap_or(edge.cost);
        let (high, low) = (self.problem.h(edge.from), self.problem.h(edge.to));
        let both_ways = Margin { size: high.gap(low), is_negative: false };
        let one_way = Margin { is_negative: high < low, ..both_ways };
        let falls = match (self.truth.is_directed, has_reverse) {
            (true, _) => vec![one_way],
            (false, true) => vec![both_ways, one_way],
            (false, false) => vec![both_ways],
        };
        let written =
            row.signed(Fact::Difference, &falls, |expected, written| self.lexicon.agrees(expected, written))?;
        let margin = |cost: Cost, fall: Margin| {
            if fall.is_negative { Margin::under(cost + fall.size, Cost::ZERO) } else { Margin::under(cost, fall.size) }
        };
        let mut margins = vec![margin(cost, written.unwrap_or(falls[0]))];
        margins.extend(falls.iter().map(|&fall| margin(edge.cost, fall)));
        // Between two dead ends, nothing can be too steep.
        margins.extend((!high.is_finite() && !low.is_finite()).then(|| edge.slack(&self.problem)));
        Ok(match (self.conclude(row, &margins)?, written) {
            (true, _) => 0,
            (false, Some(_)) => 1,
            (false, None) => WORTH,
        })
    }

    fn judge_fortune(&self, row: &mut FactRow, state: State) -> Result<(), Unreadable> {
        let Some(fortune) = self.fortunes.iter().find(|fortune| fortune.state == state) else { return Ok(()) };
        let g = self.number(row, Fact::GStar, &[fortune.g])?.unwrap_or(fortune.g);
        let h = self.number(row, Fact::H, &[fortune.h])?.unwrap_or(fortune.h);
        self.number(row, Fact::F, &[g + h, fortune.g + fortune.h])?;
        row.yes_or_no(Fact::PoppedByUcs, &[fortune.expanded_by[0]])?;
        row.yes_or_no(Fact::PoppedByAstar, &[fortune.expanded_by[1]])?;
        Ok(())
    }
}

/// The rows that name a state or an edge. A long table may be folded into halves, side by side.
fn rows(section: &Section) -> Vec<FactRow<'_>> {
    let columns = &section.columns;
    let key =
        columns.iter().position(|column| matches!(column.role, Role::Fact(Fact::State | Fact::Edge))).unwrap_or(0);
    let repeated = columns.iter().skip(key + 1).position(|column| column.heading == columns[key].heading);
    let width = repeated.map_or(columns.len(), |distance| distance + 1);
    let parts = section.rows.iter().flat_map(|cells| columns.chunks(width).zip(cells.chunks(width)));
    let is_named = |row: &FactRow| row.text(Fact::State).or(row.text(Fact::Edge)).is_some();
    parts.map(|(columns, cells)| FactRow::new(columns, cells)).filter(is_named).collect()
}
