//! Judging one row of a heuristic's tables.

use super::{Checked, Verification};
use crate::answer::Unreadable;
use crate::answer::facts::yes_or_no;
use crate::answer::heading::{Fact, Role};
use crate::answer::number::signed;
use crate::base::cost::{Cost, Margin};
use crate::judge::Expected;
use crate::judge::facts::FactRow;
use crate::problem::{Space, State};
use crate::study::audit::Edge;

impl Verification {
    pub(super) fn number(
        &self,
        row: &mut FactRow,
        fact: Fact,
        right: &[Cost],
    ) -> Result<Option<Cost>, Unreadable> {
        row.number(fact, right, |expected, written| {
            self.lexicon.agrees(expected, written)
        })
    }

    /// Judges a margin, or a yes or no. Returns whether they say that the condition holds.
    fn conclude(&self, row: &mut FactRow, right: &[Margin]) -> Result<Option<bool>, Unreadable> {
        if row
            .text(Fact::Margin)
            .is_some_and(|cell| signed(cell).is_none() && yes_or_no(cell).is_some())
        {
            let verdicts: Vec<_> = right.iter().map(|margin| !margin.is_negative).collect();
            return row.yes_or_no(Fact::Margin, &verdicts);
        }
        let margin = row.signed(Fact::Margin, right, |expected, written| {
            self.lexicon.agrees(expected, written)
        })?;
        let verdicts: Vec<_> = right
            .iter()
            .chain(&margin)
            .map(|margin| !margin.is_negative)
            .collect();
        Ok(row
            .yes_or_no(Fact::Holds, &verdicts)?
            .or(margin.map(|margin| !margin.is_negative)))
    }

    pub(super) fn judge_state(
        &self,
        row: &mut FactRow,
        state: State,
    ) -> Result<Checked, Unreadable> {
        let (true_h, true_star) = (self.problem.h(state), self.truth.h_star(state));
        let h = self.number(row, Fact::H, &[true_h])?.unwrap_or(true_h);
        // A dash for h* says that there is no path.
        let h_star = self
            .number(row, Fact::HStar, &[true_star])?
            .or((!true_star.is_finite()).then_some(true_star));
        // A wrong path and the wrong h* that goes with it are one slip. A puzzle's moves are not read.
        let path = match row.text(Fact::BestPath) {
            Some(cell) if row.findings.is_empty() => self.states(cell).ok(),
            _ => None,
        };
        if path.is_some_and(|path| !path.is_empty() && !self.is_best_path(state, &path)) {
            let names: Vec<_> = self
                .truth
                .best_path(state)
                .into_iter()
                .map(|state| self.problem.name(state))
                .collect();
            row.find(Fact::BestPath, Expected::Name(names.join("–")), None);
        }
        let margins = [
            Margin::under(h_star.unwrap_or(true_star), h),
            Margin::under(true_star, true_h),
        ];
        // Where there is no path, no h is too high, and there is nothing to conclude.
        let says = self.conclude(row, &margins)?.or(if true_star.is_finite() {
            None
        } else {
            Some(true)
        });
        Ok(Checked {
            has_number: h_star.is_some(),
            repeats_given: h_star == Some(true_h),
            says,
            holds: !margins[1].is_negative,
        })
    }

    fn is_best_path(&self, state: State, path: &[State]) -> bool {
        let is_best_step = |step: &[State]| {
            let mut is_best = false;
            self.problem.space.successors(step[0], |next, cost| {
                is_best |=
                    next == step[1] && cost + self.truth.h_star(next) == self.truth.h_star(step[0])
            });
            is_best
        };
        path.first() == Some(&state)
            && path.last().is_some_and(|&end| self.problem.is_goal(end))
            && path.windows(2).all(is_best_step)
    }

    /// An edge that has a row for each direction is checked one way in each.
    pub(super) fn judge_edge(
        &self,
        row: &mut FactRow,
        edge: Edge,
        has_reverse: bool,
    ) -> Result<Checked, Unreadable> {
        let cost = self
            .number(row, Fact::Cost, &[edge.cost])?
            .unwrap_or(edge.cost);
        let mut falls = self.falls(edge);
        falls.truncate(if has_reverse { 2 } else { 1 });
        let written = row.signed(Fact::Difference, &falls, |expected, written| {
            self.lexicon.agrees(expected, written)
        })?;
        let mut margins = vec![margin(cost, written.unwrap_or(falls[0]))];
        margins.extend(falls.iter().map(|&fall| margin(edge.cost, fall)));
        margins.push(self.edge_margin(edge));
        let says = self.conclude(row, &margins)?;
        let is_true = |says| margins[1..].iter().any(|margin| margin.is_negative != says);
        let holds = says
            .filter(|&says| is_true(says))
            .unwrap_or(!self.edge_margin(edge).is_negative);
        // A margin or an inequality shows the work as a difference does. A bare yes or no is a guess.
        let shows_work = row.columns.iter().zip(row.cells).any(|(column, cell)| {
            matches!(
                column.role,
                Role::Other | Role::Fact(Fact::Margin | Fact::Holds)
            ) && cell.contains(|sign: char| sign.is_ascii_digit() || sign == '√')
        });
        let is_endless = !self.edge_margin(edge).size.is_finite();
        Ok(Checked {
            has_number: written.is_some() || (says.is_some() && (shows_work || is_endless)),
            repeats_given: written.is_some_and(|fall| fall.size == edge.cost),
            says,
            holds,
        })
    }

    /// By how much h falls along an edge: either way, and then one way only.
    pub(super) fn falls(&self, edge: Edge) -> Vec<Margin> {
        let (high, low) = (self.problem.h(edge.from), self.problem.h(edge.to));
        let both_ways = Margin {
            size: high.gap(low),
            is_negative: false,
        };
        let one_way = Margin {
            is_negative: high < low,
            ..both_ways
        };
        if self.truth.is_directed {
            vec![one_way]
        } else {
            vec![both_ways, one_way]
        }
    }

    pub(super) fn edge_margin(&self, edge: Edge) -> Margin {
        // Between two dead ends, nothing can be too steep.
        match [edge.from, edge.to].map(|state| self.problem.h(state).is_finite()) {
            [false, false] => edge.slack(&self.problem),
            _ => margin(edge.cost, self.falls(edge)[0]),
        }
    }

    pub(super) fn judge_best_node(
        &self,
        row: &mut FactRow,
        state: State,
    ) -> Result<(), Unreadable> {
        let Some(best) = self.best_nodes.iter().find(|best| best.state == state) else {
            return Ok(());
        };
        let g = self.number(row, Fact::GStar, &[best.g])?.unwrap_or(best.g);
        let h = self.number(row, Fact::H, &[best.h])?.unwrap_or(best.h);
        self.number(row, Fact::F, &[g + h, best.g + best.h])?;
        row.yes_or_no(Fact::PoppedByUcs, &[best.expanded_by[0]])?;
        row.yes_or_no(Fact::PoppedByAstar, &[best.expanded_by[1]])?;
        Ok(())
    }
}

pub(super) fn margin(cost: Cost, fall: Margin) -> Margin {
    if fall.is_negative {
        Margin::under(cost + fall.size, Cost::ZERO)
    } else {
        Margin::under(cost, fall.size)
    }
}
