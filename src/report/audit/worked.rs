//! A heuristic's tables as the lecture prints them for its worked example.

use super::AuditReport;
use crate::base::cost::Cost;
use crate::document::{Table, Text};
use crate::problem::State;
use crate::report::led_by;
use crate::study::audit::CheckedEdge;

impl AuditReport<'_> {
    /// A column for each state. A goal has none, unless its h is wrong.
    pub(super) fn states_across(&self) -> Table {
        let (notation, audit) = (self.notation, &self.audit);
        let is_shown =
            |&state: &State| !audit.problem.is_goal(state) || audit.problem.h(state) > Cost::ZERO;
        let states: Vec<_> = audit
            .truth
            .states
            .iter()
            .copied()
            .filter(is_shown)
            .collect();
        let row = |label: Text, cell: &dyn Fn(State) -> Text| -> Vec<Text> {
            led_by(label, states.iter().copied().map(cell))
        };
        let with_unit = |name| match notation.unit {
            Some(unit) => Text::math(name) + " (" + unit + ")",
            None => Text::math(name),
        };
        Table::new(
            row(self.state_heading(), &|state| notation.state(state)),
            [
                row(with_unit("h"), &|state| self.h(state).into()),
                row(with_unit("h*"), &|state| {
                    notation.number(audit.truth.h_star(state)).into()
                }),
                row(notation.lang.margin_row(), &|state| {
                    self.margin(audit.state_margin(state))
                }),
            ],
        )
    }

    /// Half of the edges on the left, and half on the right.
    pub(super) fn edges_side_by_side(&self) -> Table {
        let (notation, problem) = (self.notation, self.audit.problem);
        let edges = self.audit.truth.edges(&problem.space);
        // |Δh| would hide which way h falls along an arc.
        if self.audit.truth.is_directed || edges.len() < 2 {
            return self.edges();
        }
        let cells = |&edge: &CheckedEdge| {
            [
                notation.state(edge.from) + " – " + notation.state(edge.to),
                notation.number(edge.cost).into(),
                notation
                    .number(problem.h(edge.from).gap(problem.h(edge.to)))
                    .into(),
                self.margin(self.audit.edge_margin(edge)),
            ]
        };
        let (left, right) = edges.split_at(edges.len().div_ceil(2));
        let row = |(index, edge)| {
            [
                cells(edge),
                right.get::<usize>(index).map(cells).unwrap_or_default(),
            ]
            .concat()
        };
        let half = [
            self.edge_heading(),
            Text::math("c"),
            Text::math("|Δh|"),
            notation.lang.margin(),
        ];
        Table::new(
            [half.clone(), half].concat(),
            left.iter().enumerate().map(row),
        )
    }
}
