//! Where a table starts.

use super::row::Judge;
use super::{AskedColumn, Finding, Place, Reason};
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
    let written = table.opening.as_ref()?.frontier.as_ref();
    written.filter(|written| !written.cell.items.is_empty())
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
        let (start, shown) = (self.stepper.start(), self.reading.frontier_value);
        let expected = self.expected(
            AskedColumn::Frontier,
            &[self.wanted(&start.frontier[0], shown)],
        );
        let wrong = |turn: u64, place, found: &str| {
            Finding::new(turn, place, expected.clone(), found, Reason::WrongStart)
        };
        let written = first_frontier(table);
        let in_frontier = written.map(|written| wrong(0, Place::Frontier, &written.text));
        let (mut positions, mut finding, mut miswritten) = (vec![start.clone()], None, start);
        if let Some(state) = written_start(table).filter(|&state| state != self.problem.start) {
            positions.insert(0, Position::start(self.problem, self.strategy, state));
            finding =
                in_frontier.or_else(|| Some(wrong(1, Place::Popped, &self.problem.name(state))));
            // Or the start's name is merely misspelt, and its row is right.
            miswritten.frontier[0].visit.state = state;
            positions.extend(written.is_none().then_some(miswritten));
        } else if let Some(written) = written
            && !self.opens_rightly(&positions[0], written, given)
        {
            let root = miswritten.frontier[0].clone();
            miswritten.frontier[0] = self.renumbered(root, &written.cell.items[0], shown);
            positions.push(miswritten);
            finding = in_frontier;
        }
        Opening { positions, finding }
    }

    /// f = 0 for the root is common, and changes nothing. A form comes with this row filled in,
    /// whatever algorithm the student goes on with.
    fn opens_rightly(&self, start: &Position, written: &WrittenCell, given: Cost) -> bool {
        let holds =
            |number| matches!(&written.cell.items[..], [only] if only.numbers.bare == [number]);
        holds(Cost::ZERO) || holds(given) || self.frontier(start, &written.cell).is_right()
    }
}
