//! Where a table starts.

use super::row::Judge;
use super::{Column, Finding, Place, Reason};
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::Turns;
use crate::base::cost::Cost;
use crate::engine::position::Position;
use crate::problem::State;

/// Turn 0, as the student has it.
pub struct Opening {
    /// The likeliest first.
    pub positions: Vec<Position>,
    pub finding: Option<Finding>,
}

fn first_frontier(table: &Turns) -> Option<&WrittenCell> {
    table
        .opening
        .as_ref()?
        .frontier
        .as_ref()
        .filter(|written| !written.cell.items.is_empty())
}

/// The state that a table starts from. An excerpt does not tell.
pub fn written_start(table: &Turns) -> Option<State> {
    let first_row = table.rows.first();
    if table.opening.is_none() && first_row.is_some_and(|row| row.label > Some(1)) {
        return None;
    }
    let first = first_frontier(table)
        .and_then(WrittenCell::item)
        .or(first_row.and_then(Row::popped_item));
    first.map(|item| item.state)
}

impl Judge<'_> {
    /// `given` is the start's priority, as a form prints it.
    pub fn opening(&self, table: &Turns, given: Cost) -> Opening {
        let start = self.rulebook.start(self.strategy);
        let root = self.wanted(&start.frontier[0], self.layout.frontier_value);
        let wrong_start = |turn, place, found: &str| {
            Some(Finding::new(
                Some(turn),
                place,
                self.expected(Column::Frontier, &[root]),
                found,
                Reason::WrongStart,
            ))
        };
        let other_start = written_start(table).filter(|&state| state != self.problem.start);
        match (other_start, first_frontier(table)) {
            (Some(state), Some(written)) => Opening {
                positions: vec![Position::start(self.problem, self.strategy, state), start],
                finding: wrong_start(0, Place::Frontier, &written.text),
            },
            (Some(state), None) => {
                // Or the start's name is merely misspelt, and its row is right.
                let mut misnamed = start.clone();
                misnamed.frontier[0].visit.state = state;
                Opening {
                    positions: vec![
                        Position::start(self.problem, self.strategy, state),
                        start,
                        misnamed,
                    ],
                    finding: wrong_start(1, Place::Popped, &self.problem.name(state)),
                }
            }
            (None, Some(written)) if !self.opens_rightly(&start, written, given) => {
                let root = self.renumbered(
                    start.frontier[0].clone(),
                    &written.cell.items[0],
                    self.layout.frontier_value,
                );
                Opening {
                    positions: vec![
                        start.clone(),
                        Position {
                            frontier: vec![root],
                            ..start
                        },
                    ],
                    finding: wrong_start(0, Place::Frontier, &written.text),
                }
            }
            (None, _) => Opening {
                positions: vec![start],
                finding: None,
            },
        }
    }

    /// f = 0 for the root is common, and changes nothing. A form comes with this row filled in,
    /// whatever algorithm the student goes on with.
    fn opens_rightly(&self, start: &Position, written: &WrittenCell, given: Cost) -> bool {
        let holds =
            |number| matches!(&written.cell.items[..], [only] if only.numbers.bare == [number]);
        holds(Cost::ZERO) || holds(given) || self.frontier(start, &written.cell).is_right()
    }
}
