//! A table of turns, beside the steps by which the judge followed it.

use rustc_hash::FxHashSet;

use super::Audit;
use super::entries::NodeList;
use super::nodes::{KnownRow, node};
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::token::Tokens;
use crate::answer::turns::Turns;
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::{Position, Step};
use crate::judge::{Place, RowId, RowPart};
use crate::problem::State;

/// With so many words, a cell holds a sentence, which may mention any state.
pub(super) const SENTENCE: usize = 3;

/// A row, and what happens in it.
pub(super) struct AuditedTurn<'a> {
    pub row: &'a Row,
    pub above: Option<&'a Row>,
    /// Among all the turns of the answer.
    pub index: usize,
    pub step: &'a Step,
    pub before: &'a Position,
    pub next: Option<&'a Step>,
    pub is_opening: bool,
    pub is_pop_wrong: bool,
    /// The states for whose entry this row loses points.
    pub charged: Vec<State>,
}

impl<'a> AuditedTurn<'a> {
    pub fn listing(&self, cell: &'a Cell, visits: Vec<Visit>, is_judged: bool) -> NodeList<'a> {
        NodeList {
            cell,
            turn: self.index,
            visits,
            is_exact: false,
            is_judged: is_judged && !self.is_opening,
            charged: self.charged.clone(),
        }
    }

    /// The states that its frontier is charged for leaving out.
    pub(super) fn lacking(&self) -> Vec<State> {
        let listed = self.row.frontier.as_ref().map(|own| own.cell.states());
        let lacks = |state: &State| listed.as_ref().is_some_and(|all| !all.contains(state));
        self.charged.iter().copied().filter(lacks).collect()
    }

    /// The states that enter the frontier. With `is_first`, only those that were never reached before.
    pub fn entering(&self, is_first: bool) -> Vec<State> {
        let children = self
            .step
            .children
            .iter()
            .filter(|child| child.admission.enters());
        let states = children.map(|child| child.visit.state);
        states
            .filter(|&state| !(is_first && self.has_reached(state)))
            .collect()
    }

    pub fn has_reached(&self, state: State) -> bool {
        self.before.reached.iter().any(|known| known.state == state)
    }
}

pub(super) fn waiting(position: &Position) -> Vec<Visit> {
    let entries = position.frontier.iter().map(|entry| entry.visit);
    entries.chain(position.outdated.iter().copied()).collect()
}

/// The nodes that a list of reached or expanded states may give. An outdated one must stand beside its successor.
pub(super) fn remembered(position: &Position, cell: &Cell) -> Vec<Visit> {
    let is_twice = |old: &&Visit| cell.live().filter(|own| own.state == old.state).count() > 1;
    let waiting = position.frontier.iter().map(|entry| &entry.visit);
    let kept = position
        .reached
        .iter()
        .chain(&position.expanded)
        .chain(waiting);
    kept.chain(position.outdated.iter().filter(is_twice))
        .copied()
        .collect()
}

impl Audit<'_> {
    pub(super) fn turns(&mut self, index: usize, table: &Turns) {
        let evidence = &self.mark.evidence;
        let steps = evidence.steps.iter().filter(|(at, _)| at.table == index);
        let steps = Vec::from_iter(steps.map(|(at, step)| (at.row, step)));
        let first = steps.first().map(|(_, step)| step.popped.clone());
        let start = self
            .lexicon
            .start()
            .map(|start| node(start, Cost::ZERO, [].into()));
        let Some(root) = first.filter(|root| root.ancestors.is_empty()).or(start) else {
            return;
        };
        let opening = Step {
            after: Position {
                frontier: vec![root.clone()],
                reached: vec![root.visit],
                ..Position::default()
            },
            popped: root,
            children: Vec::new(),
        };
        let no_row = Row::default();
        let mut turns: Vec<AuditedTurn> = Vec::new();
        for (place, &(row, step)) in [(0, &opening)].iter().chain(&steps).enumerate() {
            let at = RowId { table: index, row };
            let row = match row {
                0 => table.opening.as_ref().unwrap_or(&no_row),
                _ => table.rows.get(row - 1).unwrap_or(&no_row),
            };
            let slips = evidence.slips.iter().filter(|slip| slip.at == at);
            let slips = Vec::from_iter(slips.map(|slip| slip.part));
            let charged = match at.row {
                0 if !slips.is_empty() => row.cells().flat_map(|own| own.cell.states()).collect(),
                _ => slips.iter().filter_map(|part| part.state()).collect(),
            };
            let above = turns.last();
            let turn = AuditedTurn {
                row,
                above: above.map(|above| above.row),
                index: self.known.rows.len(),
                step,
                before: &above.map_or(&opening, |above| above.step).after,
                next: steps.get(place).map(|&(_, next)| next),
                is_opening: at.row == 0,
                is_pop_wrong: slips.contains(&RowPart::Cell(Place::Popped)),
                charged,
            };
            self.learn(
                &turn,
                place,
                above.map(AuditedTurn::lacking).unwrap_or_default(),
            );
            turns.push(turn);
        }
        // Each row past the end loses a point, whatever it holds.
        let is_past = |row| {
            evidence
                .overrun
                .is_some_and(|from| from <= RowId { table: index, row })
        };
        for (_, row) in (1..).zip(&table.rows).filter(|&(row, _)| is_past(row)) {
            let judged = row.cells().map(|written| &written.cell);
            let cells = judged.chain(row.others.iter().map(|(_, cell)| cell));
            cells.for_each(|cell| self.ledger.take(&cell.tokens.atoms));
        }
        let last = &turns[turns.len() - 1].step.after;
        for turn in &turns {
            self.charges(turn);
            self.parents(turn);
            self.priorities(turn);
            self.cancelled_entries(turn, last);
        }
        self.judged_columns(&turns, table);
        self.other_columns(&turns);
        let frontier = Vec::from_iter(last.frontier.iter().map(|entry| entry.visit));
        for visits in [&last.reached, &frontier] {
            self.known.kept.extend(visits);
            self.known
                .sets
                .push(visits.iter().map(|visit| visit.state).collect());
        }
    }

    /// The row above lacks the entries `lacking`. They may stand in this one, where a frontier comes before its turn.
    fn learn(&mut self, turn: &AuditedTurn, number: usize, lacking: Vec<State>) {
        let (Step { popped, after, .. }, known) = (turn.step, &mut self.known);
        known.add(popped);
        known.kept.push(popped.visit);
        let wrong_pop = turn.is_pop_wrong.then_some(&popped.visit.state);
        for &state in turn.charged.iter().chain(wrong_pop) {
            let items = turn.row.cells().flat_map(|written| written.cell.live());
            let written = items
                .filter(|item| item.state == state)
                .flat_map(|item| item.numbers.all());
            known.blamed.entry(state).or_default().extend(written);
        }
        for entry in &after.frontier {
            // After a slip, an entry that was there before may have the student's own numbers.
            if !known.blamed.is_empty() || entry.ancestors.last() == Some(&popped.visit.state) {
                known.add(entry);
            }
        }
        if !turn.is_opening {
            known.expand(popped, self.lexicon);
            known.order.push(popped.visit.state);
        }
        known.widest = known.widest.max(after.frontier.len());
        // Turns are numbered as the student says, or else from 0 or 1. Spare rows may follow the last.
        let label = turn.row.label.map(|label| label as usize);
        let near = number.saturating_sub(1)..=number + 2;
        let near = near.filter(|_| label.is_none() || turn.next.is_none());
        let counts = near.chain(label).chain([after.frontier.len()]);
        let entries = turn.before.frontier.iter().chain(&after.frontier).take(50);
        known.rows.push(KnownRow {
            first: turn.row.first,
            popped: Some(popped.clone()),
            charged: [&turn.charged[..], &lacking].concat(),
            outdated: after.outdated.clone(),
            values: entries
                .flat_map(|own| [own.priority, own.visit.g])
                .collect(),
            numbers: counts.map(|count| Cost::whole(count as u32)).collect(),
        });
    }

    fn judged_columns<'t>(&mut self, turns: &[AuditedTurn<'t>], table: &Turns) {
        let column = |cell: fn(&'t Row) -> &'t Option<WrittenCell>,
                      visits: &dyn Fn(&AuditedTurn) -> Vec<Visit>| {
            let listing = |turn: &AuditedTurn<'t>| {
                Some(turn.listing(&cell(turn.row).as_ref()?.cell, visits(turn), true))
            };
            turns.iter().filter_map(listing).collect::<Vec<_>>()
        };
        let mut pops = column(|row| &row.popped, &|turn| {
            [&[turn.step.popped.visit][..], &turn.before.outdated].concat()
        });
        for pop in pops
            .iter_mut()
            .filter(|pop| turns[pop.turn - turns[0].index].is_pop_wrong)
        {
            pop.charged = pop.cell.states();
        }
        // A search that ends when the goal is generated may show its later siblings.
        let mut frontiers = column(|row| &row.frontier, &|turn| {
            if turn.step.after.found.is_some() && !turn.step.children.is_empty() {
                Vec::new()
            } else {
                waiting(&turn.step.after)
            }
        });
        frontiers.iter_mut().for_each(|own| own.is_exact = true);
        let lasts = column(|row| &row.last, &|turn| {
            let written = turn.row.last.iter();
            written
                .flat_map(|own| remembered(&turn.step.after, &own.cell))
                .collect()
        });
        for column in [pops, frontiers, lasts] {
            self.entries(&column);
        }
        let lists_reached = table.last.as_ref().map(|last| last.role) == Some(Role::Reached);
        for turn in turns {
            let last = match lists_reached {
                true => turn.entering(true),
                false => vec![turn.step.popped.visit.state],
            };
            let row = turn.row;
            // The judge lets a state be reached twice. The second may be what another column seems to lack.
            for WrittenCell { cell, .. } in row
                .last
                .iter()
                .filter(|_| lists_reached && (self.mark.lacks_work() || !turn.lacking().is_empty()))
            {
                if FxHashSet::from_iter(cell.states()).len() < cell.live().count() {
                    self.leave_cell(cell);
                }
            }
            for (written, new) in [
                (&row.popped, Vec::new()),
                (&row.frontier, turn.entering(false)),
                (&row.last, last),
            ] {
                if let Some(WrittenCell { cell, .. }) = written {
                    self.rest_of_cell(cell, &new, turn);
                }
            }
        }
    }
}

/// `F ∞`, where `after` is the lexeme after the name.
pub(super) fn is_unreached(tokens: &Tokens, after: usize) -> bool {
    let mut numbers = (after..after + 2).filter_map(|index| tokens.number(index));
    numbers.any(|number| !number.value.is_finite())
}
