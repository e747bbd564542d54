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
use crate::study::audit::CheckedEdge;

impl Verification {
    pub(super) fn judge_state(
        &self,
        row: &mut FactRow,
        state: State,
    ) -> Result<Checked, Unreadable> {
        let (true_h, true_star) = (self.problem.h(state), self.truth.h_star(state));
        let h = row.number(Fact::H, &[true_h])?.unwrap_or(true_h);
        // A dash for h* says that there is no path.
        let h_star = row
            .number(Fact::HStar, &[true_star])?
            .or((!true_star.is_finite()).then_some(true_star));
        // A wrong path and the wrong h* that goes with it are one slip. A puzzle's moves are not read.
        let path = match row.findings[..] {
            [] => self.states(row, Fact::BestPath).ok(),
            _ => None,
        };
        if path.is_some_and(|path| !path.is_empty() && !self.is_best_path(state, &path)) {
            let best = self.truth.best_path(state).into_iter();
            let names = Vec::from_iter(best.map(|state| self.problem.name(state)));
            row.find(Fact::BestPath, Expected::Name(names.join("–")), None);
        }
        let margins = [
            Margin::under(h_star.unwrap_or(true_star), h),
            Margin::under(true_star, true_h),
        ];
        // Where there is no path, no h is too high, and there is nothing to conclude.
        let says = conclude(row, &margins)?.or((!true_star.is_finite()).then_some(true));
        Ok(Checked {
            has_number: h_star.is_some(),
            repeats_given: h_star == Some(true_h),
            says,
            holds: !margins[1].is_negative,
        })
    }

    fn is_best_path(&self, state: State, path: &[State]) -> bool {
        let is_best_step = |step: &[State]| {
            let h_star = |state| self.truth.h_star(state);
            let mut edges = self.problem.space.edges_from(step[0]).into_iter();
            edges.any(|(next, cost)| next == step[1] && cost + h_star(next) == h_star(step[0]))
        };
        path.first() == Some(&state)
            && path.last().is_some_and(|&end| self.problem.is_goal(end))
            && path.windows(2).all(is_best_step)
    }

    /// An edge that has a row for each direction is checked one way in each.
    pub(super) fn judge_edge(
        &self,
        row: &mut FactRow,
        edge: CheckedEdge,
        has_reverse: bool,
    ) -> Result<Checked, Unreadable> {
        let cost = row.number(Fact::Cost, &[edge.cost])?.unwrap_or(edge.cost);
        let mut falls = self.falls(edge);
        falls.truncate(if has_reverse { 2 } else { 1 });
        let written = row.signed(Fact::Difference, &falls)?;
        let mut margins = vec![margin(cost, written.unwrap_or(falls[0]))];
        margins.extend(falls.iter().map(|&fall| margin(edge.cost, fall)));
        margins.push(self.edge_margin(edge));
        let says = conclude(row, &margins)?;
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
    pub(super) fn falls(&self, edge: CheckedEdge) -> Vec<Margin> {
        let (high, low) = (self.problem.h(edge.from), self.problem.h(edge.to));
        let one_way = Margin::change(low, high);
        let both_ways = one_way.size.into();
        if self.truth.is_directed {
            vec![one_way]
        } else {
            vec![both_ways, one_way]
        }
    }

    pub(super) fn edge_margin(&self, edge: CheckedEdge) -> Margin {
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
        let g = row.number(Fact::GStar, &[best.g])?.unwrap_or(best.g);
        let h = row.number(Fact::H, &[best.h])?.unwrap_or(best.h);
        row.number(Fact::F, &[g + h, best.g + best.h])?;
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

/// Judges a margin, or a yes or no. Returns whether they say that the condition holds.
fn conclude(row: &mut FactRow, right: &[Margin]) -> Result<Option<bool>, Unreadable> {
    let mut verdicts = Vec::from_iter(right.iter().map(|margin| !margin.is_negative));
    let cell = row.text(Fact::Margin);
    if cell.is_some_and(|cell| signed(cell).is_none() && yes_or_no(cell).is_some()) {
        return row.yes_or_no(Fact::Margin, &verdicts);
    }
    let own = row.signed(Fact::Margin, right)?.map(|own| !own.is_negative);
    verdicts.extend(own);
    Ok(row.yes_or_no(Fact::Holds, &verdicts)?.or(own))
}
