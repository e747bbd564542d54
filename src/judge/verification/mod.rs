//! Marking the tables that check a heuristic. A conclusion is judged from the student's own numbers.

mod rows;
mod verdicts;

use rustc_hash::FxHashSet;

use super::assessment::{Assessment, RowId};
use super::facts::{self, FactRow, not_a_value};
use super::transcript::{ReadContent, TranscriptRow};
use super::{Conclusion, Expected, Finding, Mark, Place, Transcript, Work};
use crate::answer::cell::Cell;
use crate::answer::doubt::Doubt;
use crate::answer::facts::FactTable;
use crate::answer::heading::{Fact, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::number::signed;
use crate::answer::token::NumberStyle;
use crate::answer::{Section, Unreadable};
use crate::base::cost::{Cost, Margin};
use crate::engine::Method;
use crate::problem::{Problem, State};
use crate::study::audit::{BestNode, CheckedEdge, HeuristicAudit, Truth};

/// A row is worth a point for its number, and one for its conclusion.
const WORTH: usize = 2;
/// The most states in an exercise.
pub const MAX_STATES: usize = 1000;

pub struct Verification {
    pub problem: Problem,
    pub(super) lexicon: Lexicon,
    pub truth: Truth,
    edges: Vec<CheckedEdge>,
    pub best_nodes: Vec<BestNode>,
}

/// What a row has done.
#[derive(Clone, Copy)]
struct Checked {
    has_number: bool,
    /// That number is the one that the sheet prints beside it.
    repeats_given: bool,
    /// Whether it says that the condition holds, and whether that is true.
    says: Option<bool>,
    holds: bool,
}

/// The mark of an answer, as it builds up.
struct PartialMark {
    assessment: Assessment,
    /// The rows that are still to come.
    left: usize,
    is_blank: bool,
    /// Its result is where the heuristic is admissible and consistent, and where not.
    concludes_rightly: bool,
    /// Whether the rows on states, and those on edges, all say that the condition holds.
    own_verdicts: [Option<bool>; 2],
}

impl PartialMark {
    /// Adds a table's rows. One that is not asked for comes with no `Checked`.
    fn add_table(&mut self, table: usize, rows: Vec<(FactRow, Option<Checked>)>) {
        // To copy the printed numbers all the way down is no work, even where it happens to be right.
        let asked = || {
            rows.iter()
                .filter_map(|(row, checked)| Some((row, (*checked)?)))
        };
        let is_copy = asked().all(|(_, checked)| checked.repeats_given)
            && asked()
                .filter(|(row, _)| row.is_wrong(Fact::HStar) || row.is_wrong(Fact::Difference))
                .count()
                > 1;
        self.own_verdicts[table] = asked()
            .filter_map(|(_, checked)| checked.says)
            .reduce(|a, b| a && b);
        for (index, (row, checked)) in rows.into_iter().enumerate() {
            let at = RowId { table, row: index };
            match checked {
                Some(mut checked) => {
                    checked.has_number &= !is_copy;
                    self.add(at, row, checked);
                }
                None => self.add_extra(at, row),
            }
        }
    }

    /// Adds a row that is asked for. Its conclusion earns only on a right number.
    fn add(&mut self, at: RowId, row: FactRow, checked: Checked) {
        let concludes =
            checked.says.is_some() && !row.is_wrong(Fact::Margin) && !row.is_wrong(Fact::Holds);
        let is_on_conclusion =
            |finding: &Finding| matches!(finding.place, Place::Fact(Fact::Margin | Fact::Holds));
        let has_number = checked.has_number && row.findings.iter().all(is_on_conclusion);
        let values = if has_number {
            1 + usize::from(concludes)
        } else {
            0
        };
        self.left -= 1;
        self.is_blank &= !checked.has_number && checked.says.is_none();
        self.concludes_rightly &= checked.has_number && checked.says == Some(checked.holds);
        let work = Work {
            called_for: WORTH,
            values,
            ..Work::default()
        };
        row.score(at, work, &mut self.assessment);
    }

    /// Adds a row that is not asked for, or is there twice. It earns nothing, but a mistake in it costs.
    fn add_extra(&mut self, at: RowId, row: FactRow) {
        let work = Work::bad_cells(row.findings.len());
        row.score(at, work, &mut self.assessment);
    }
}

impl Verification {
    /// `methods` are UCS and A*. None if the problem is too large.
    pub fn new(problem: Problem, unit: Option<&str>, methods: [Method; 2]) -> Option<Self> {
        let truth = Truth::new(&problem)
            .ok()
            .filter(|truth| truth.states.len() <= MAX_STATES)?;
        let best_nodes = HeuristicAudit::new(&truth, &problem)
            .best_nodes(methods)
            .unwrap_or_default();
        let mut edges = truth.edges(&problem.space);
        // Two roads of one cost between the same states need one row.
        let mut seen = FxHashSet::default();
        edges.retain(|edge| seen.insert((edge.from, edge.to, edge.cost)));
        Some(Self {
            lexicon: Lexicon::of(&problem, unit),
            edges,
            best_nodes,
            truth,
            problem,
        })
    }

    pub fn mark(&self, sections: &[&Section]) -> Result<Mark, Unreadable> {
        let rows = |sheet| {
            let section = sections.iter().find(|own| own.sheet() == Some(sheet));
            section.map_or(Vec::new(), |section| rows(section, &self.lexicon))
        };
        let tables = [
            FactTable::Admissibility,
            FactTable::Consistency,
            FactTable::Expansions,
        ]
        .map(rows);
        let transcripts = tables.iter().map(|rows| facts::transcript(rows)).collect();
        let [states, edges, expansions] = tables;
        let left = self.asked_states().count() + self.edges.len();
        let assessment = Assessment {
            due: WORTH * left,
            ..Assessment::default()
        };
        let mut progress = PartialMark {
            assessment,
            left,
            is_blank: true,
            concludes_rightly: true,
            own_verdicts: [None; 2],
        };
        self.judge_states(states, &mut progress)?;
        self.judge_edges(edges, &mut progress)?;
        for (index, mut row) in expansions.into_iter().enumerate() {
            let state = self.state(&mut row)?;
            self.judge_best_node(&mut row, state)?;
            progress.add_extra(RowId::new(2, index), row);
        }
        progress.assessment.result =
            Conclusion::right_if(progress.concludes_rightly && progress.left == 0);
        if progress.is_blank {
            return Ok(Mark::missing());
        }
        let doubts = self.judge_verdicts(sections, progress.own_verdicts, &mut progress.assessment);
        let mut mark = facts::mark(progress.assessment, None, transcripts);
        doubts
            .into_iter()
            .for_each(|cause| mark.doubt(Doubt::new(cause, None)));
        Ok(mark)
    }

    /// The right tables.
    pub fn key(&self) -> [Transcript; 2] {
        let of_states = [Fact::State, Fact::HStar, Fact::H, Fact::Margin].map(Place::Fact);
        let of_edges = [Fact::Edge, Fact::Cost, Fact::Difference, Fact::Margin].map(Place::Fact);
        let states = self.asked_states().map(|state| self.state_row(state));
        let edges = self.edges.iter().map(|&edge| self.edge_row(edge));
        [
            Transcript::new(of_states.into(), states),
            Transcript::new(of_edges.into(), edges),
        ]
    }

    fn state_row(&self, state: State) -> TranscriptRow {
        let (h, h_star) = (self.problem.h(state), self.truth.h_star(state));
        TranscriptRow::new(vec![
            ReadContent::Text(self.problem.name(state)),
            ReadContent::Number(h_star),
            ReadContent::Number(h),
            ReadContent::Margin(Margin::under(h_star, h)),
        ])
    }

    fn edge_row(&self, edge: CheckedEdge) -> TranscriptRow {
        TranscriptRow::new(vec![
            ReadContent::Text(self.edge_name(edge.from, edge.to)),
            ReadContent::Number(edge.cost),
            ReadContent::Margin(self.falls(edge)[0]),
            ReadContent::Margin(self.edge_margin(edge)),
        ])
    }

    fn edge_name(&self, from: State, to: State) -> String {
        format!("{}–{}", self.problem.name(from), self.problem.name(to))
    }

    /// A goal's row says nothing, unless its h is wrong.
    fn asked_states(&self) -> impl Iterator<Item = State> {
        self.truth
            .states
            .iter()
            .copied()
            .filter(|&state| !self.problem.is_goal(state) || self.problem.h(state) > Cost::ZERO)
    }

    fn judge_states(
        &self,
        rows: Vec<FactRow>,
        progress: &mut PartialMark,
    ) -> Result<(), Unreadable> {
        let mut asked: FxHashSet<_> = self.asked_states().collect();
        let mut judged = Vec::new();
        for mut row in rows {
            let state = self.state(&mut row)?;
            let checked = self.judge_state(&mut row, state)?;
            judged.push((row, asked.remove(&state).then_some(checked)));
        }
        progress.add_table(0, judged);
        Ok(())
    }

    fn judge_edges(
        &self,
        rows: Vec<FactRow>,
        progress: &mut PartialMark,
    ) -> Result<(), Unreadable> {
        let mut listed = Vec::new();
        for row in rows {
            let text = row.text(Fact::Edge).unwrap_or_default();
            let [from, to] = self.states(&row, Fact::Edge)?[..] else {
                return Err(not_a_value(text));
            };
            listed.push((row, from, to));
        }
        let pairs: FxHashSet<_> = listed.iter().map(|&(_, from, to)| (from, to)).collect();
        let mut is_done = vec![false; self.edges.len()];
        let mut judged = Vec::new();
        for (mut row, from, to) in listed {
            row.label = Some(self.edge_name(from, to));
            let cost = row.text(Fact::Cost).and_then(signed).map(|cost| cost.size);
            let joins = |edge: &CheckedEdge| {
                (edge.from, edge.to) == (from, to)
                    || (!self.truth.is_directed && (edge.to, edge.from) == (from, to))
            };
            let joining = (0..self.edges.len()).filter(|&place| joins(&self.edges[place]));
            let rank = |&place: &usize| (Some(self.edges[place].cost) != cost, is_done[place]);
            let Some(place) = joining.min_by_key(rank) else {
                row.find(Fact::Edge, Expected::Nothing, None);
                judged.push((row, None));
                continue;
            };
            let (cost, has_reverse) = (self.edges[place].cost, pairs.contains(&(to, from)));
            let checked = self.judge_edge(&mut row, CheckedEdge { from, to, cost }, has_reverse)?;
            judged.push((row, (!is_done[place]).then_some(checked)));
            is_done[place] = true;
        }
        progress.add_table(1, judged);
        Ok(())
    }

    fn states(&self, row: &FactRow, fact: Fact) -> Result<Vec<State>, Unreadable> {
        let Some(cell) = row.cell(fact) else {
            return Ok(Vec::new());
        };
        Ok(Cell::read(cell, &self.lexicon, NumberStyle::Bare)?.states())
    }

    fn state(&self, row: &mut FactRow) -> Result<State, Unreadable> {
        let text = row.text(Fact::State).unwrap_or_default();
        let state = *self
            .states(row, Fact::State)?
            .first()
            .ok_or_else(|| not_a_value(text))?;
        row.label = Some(self.problem.name(state));
        Ok(state)
    }
}

/// The rows that name a state or an edge. A long table may be folded into halves, side by side.
fn rows<'a>(section: &'a Section, lexicon: &'a Lexicon) -> Vec<FactRow<'a>> {
    let columns = &section.columns;
    let key = columns
        .iter()
        .position(|column| matches!(column.role, Role::Fact(Fact::State | Fact::Edge)))
        .unwrap_or(0);
    let repeated = columns
        .iter()
        .skip(key + 1)
        .position(|column| column.heading == columns[key].heading);
    let width = repeated.map_or(columns.len(), |distance| distance + 1);
    let parts = section
        .rows
        .iter()
        .flat_map(|cells| columns.chunks(width).zip(cells.chunks(width)));
    let is_named = |row: &FactRow| row.text(Fact::State).or(row.text(Fact::Edge)).is_some();
    parts
        .map(|(columns, cells)| FactRow::new(columns, cells, Some(lexicon)))
        .filter(is_named)
        .collect()
}
