//! A table of turns, beside the steps by which the judge followed it.

use rustc_hash::FxHashSet;

use super::Audit;
use super::entries::Listing;
use super::nodes::{KnownRow, node};
use crate::answer::cell::Cell;
use crate::answer::doubt::Cause;
use crate::answer::heading::Role;
use crate::answer::item::Item;
use crate::answer::row::{Row, WrittenCell};
use crate::answer::token::{Token, Tokens};
use crate::answer::turns::Turns;
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::{Position, Step, Waiting};
use crate::judge::{Place, RowId, RowPart};
use crate::problem::State;

/// With so many words, a cell holds a sentence, which may mention any state.
const SENTENCE: usize = 3;

/// A row, and what happens in it.
pub(super) struct Turn<'a> {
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

impl<'a> Turn<'a> {
    pub fn listing(&self, cell: &'a Cell, visits: Vec<Visit>, is_judged: bool) -> Listing<'a> {
        let mut charged = self.charged.clone();
        if self.is_pop_wrong
            && self
                .row
                .popped
                .as_ref()
                .is_some_and(|pop| std::ptr::eq(&pop.cell, cell))
        {
            charged = cell.states();
        }
        Listing {
            cell,
            turn: self.index,
            visits,
            is_judged: is_judged && !self.is_opening,
            charged,
        }
    }
}

pub(super) fn waiting(position: &Position) -> Vec<Visit> {
    let entries = position.frontier.iter().map(|entry| entry.visit);
    entries.chain(position.outdated.iter().copied()).collect()
}

impl Audit<'_> {
    pub(super) fn turns(&mut self, index: usize, table: &Turns) {
        let evidence = &self.mark.evidence;
        let steps: Vec<_> = evidence
            .steps
            .iter()
            .filter(|(at, _)| at.table == index)
            .collect();
        let first = steps
            .first()
            .map(|(_, step)| &step.popped)
            .filter(|root| root.ancestors.is_empty());
        let Some(root) = first.cloned().or(self
            .lexicon
            .start()
            .map(|start| node(start, Cost::ZERO, [].into())))
        else {
            return;
        };
        let after = Position {
            frontier: vec![root.clone()],
            reached: vec![root.visit],
            ..Position::default()
        };
        let (opening, no_row) = (
            Step {
                popped: root,
                children: Vec::new(),
                after,
            },
            Row::default(),
        );
        let rows = [(
            RowId {
                table: index,
                row: 0,
            },
            &opening,
        )]
        .into_iter()
        .chain(steps.iter().map(|(at, step)| (*at, step)));
        let mut turns: Vec<Turn> = Vec::new();
        for (place, (at, step)) in rows.enumerate() {
            let row = at
                .row
                .checked_sub(1)
                .map_or(table.opening.as_ref(), |row| table.rows.get(row))
                .unwrap_or(&no_row);
            let slips = || {
                evidence
                    .slips
                    .iter()
                    .filter(|slip| slip.at == at)
                    .map(|slip| slip.part)
            };
            let mut charged: Vec<_> = slips().filter_map(RowPart::state).collect();
            if at.row == 0 && slips().next().is_some() {
                charged = row
                    .cells()
                    .flat_map(|written| written.cell.states())
                    .collect();
            }
            let turn = Turn {
                row,
                above: turns.last().map(|above| above.row),
                index: self.known.rows.len(),
                step,
                before: turns
                    .last()
                    .map_or(&opening.after, |above| &above.step.after),
                next: steps.get(place).map(|(_, next)| next),
                is_opening: at.row == 0,
                is_pop_wrong: slips().any(|part| part == RowPart::Cell(Place::Popped)),
                charged,
            };
            self.learn(&turn, place);
            turns.push(turn);
        }
        // Each row past the end loses a point, whatever it holds.
        let overrun = evidence.overrun.filter(|from| from.table <= index);
        let past = overrun.map_or(table.rows.len(), |from| {
            if from.table < index {
                0
            } else {
                from.row.saturating_sub(1)
            }
        });
        for row in table.rows.iter().skip(past) {
            let cells = row
                .cells()
                .map(|written| &written.cell)
                .chain(row.others.iter().map(|(_, cell)| cell));
            cells.for_each(|cell| self.ledger.take(&cell.tokens.atoms));
        }
        turns.iter().for_each(|turn| self.charges(turn));
        self.judged_columns(&turns, table);
        self.other_columns(&turns);
        if let Some(last) = turns.last().map(|last| &last.step.after) {
            let popped = turns.iter().map(|turn| turn.step.popped.visit);
            self.known.kept.extend(
                popped
                    .chain(waiting(last))
                    .chain(last.reached.iter().copied()),
            );
            self.known
                .sets
                .push(last.reached.iter().map(|visit| visit.state).collect());
            self.known.sets.push(
                last.frontier
                    .iter()
                    .map(|entry| entry.visit.state)
                    .collect(),
            );
        }
    }

    /// A row loses points only for what it surely lacks: what is due may stand in it, read as something else.
    fn charges(&mut self, turn: &Turn) {
        let (row, popped) = (turn.row, turn.step.popped.visit.state);
        if let Some(WrittenCell { cell, .. }) = &row.frontier {
            let listed = cell.states();
            // In prose, a list that seems to be another may be the frontier.
            let is_prose = self.answer.own.iter().any(|section| section.is_of_steps);
            let is_lacking =
                |state: &State| is_prose && turn.charged.contains(state) && !listed.contains(state);
            for (_, other) in row
                .others
                .iter()
                .filter(|(_, other)| other.states().iter().any(is_lacking))
            {
                self.leave_cell(other);
            }
            // Where states are numbers, a parent looks like a cost.
            let parent = self.lexicon.world.name(popped).parse().ok();
            let has_parent = |item: &Item| {
                turn.charged.contains(&item.state) && item.numbers.all().map(Some).eq([parent])
            };
            if cell.items.iter().any(has_parent) {
                self.leave_cell(cell);
            }
        }
        // A cell that lists several nodes, or is also the closed list, may be no pop at all.
        if let Some(WrittenCell { cell, text }) = row
            .popped
            .as_ref()
            .filter(|_| turn.is_pop_wrong || turn.charged.contains(&popped))
        {
            let named: Vec<_> = cell.tokens.states().collect();
            let is_list = turn.is_pop_wrong
                && named.len() > 2
                && cell.items.iter().all(|item| item.parent.is_none())
                && !self.lexicon.is_path(&named);
            let is_closed_list = named.len() > 2
                && cell.items.iter().any(|item| item.parent.is_some())
                && row.last.as_ref().is_some_and(|last| last.text == *text);
            if is_list || is_closed_list {
                self.leave_cell(cell);
            }
        }
        // Hardly anyone pops the start again. It is likelier the head of a path that was cut.
        if let Some(WrittenCell { cell, .. }) = row.popped.as_ref().filter(|_| turn.is_pop_wrong)
            && cell
                .states()
                .first()
                .is_some_and(|&first| self.lexicon.is_start(first))
            && cell.states().len() == 1
            && !turn
                .before
                .frontier
                .iter()
                .any(|entry| self.lexicon.is_start(entry.visit.state))
        {
            self.leave_cell(cell);
        }
    }

    fn learn(&mut self, turn: &Turn, number: usize) {
        let (Step { popped, after, .. }, known) = (turn.step, &mut self.known);
        known.add(popped);
        known.blamed.extend(&turn.charged);
        if turn.is_pop_wrong {
            known.blamed.insert(popped.visit.state);
        }
        // After a slip, an entry that was there before may have the student's own numbers.
        let is_new = |entry: &&Waiting| {
            !known.blamed.is_empty() || entry.ancestors.last() == Some(&popped.visit.state)
        };
        Vec::from_iter(after.frontier.iter().filter(is_new))
            .into_iter()
            .for_each(|entry| known.add(entry));
        if !turn.is_opening {
            known.expand(popped, self.lexicon);
            known.order.push(popped.visit.state);
        }
        known.widest = known.widest.max(after.frontier.len());
        let counts = [
            number,
            number + 1,
            number + 2,
            number.saturating_sub(1),
            after.frontier.len(),
        ];
        let entries = turn.before.frontier.iter().chain(&after.frontier).take(50);
        let values = entries
            .flat_map(|entry| [entry.priority, entry.visit.g])
            .collect();
        let numbers = counts.into_iter().map(|count| Cost::whole(count as u32));
        let label = turn
            .row
            .label
            .and_then(|label| u32::try_from(label).ok())
            .map(Cost::whole);
        let first = turn.row.first;
        known.rows.push(KnownRow {
            first,
            popped: Some(popped.clone()),
            charged: turn.charged.clone(),
            values,
            numbers: numbers.chain(label).collect(),
        });
    }

    fn judged_columns<'t>(&mut self, turns: &[Turn<'t>], table: &Turns) {
        let column = |cell: fn(&'t Row) -> &'t Option<WrittenCell>,
                      visits: &dyn Fn(&Turn) -> Vec<Visit>| {
            let listing = |turn: &Turn<'t>| {
                Some(turn.listing(&cell(turn.row).as_ref()?.cell, visits(turn), true))
            };
            turns.iter().filter_map(listing).collect::<Vec<_>>()
        };
        let pops = column(|row| &row.popped, &|turn| {
            [turn.step.popped.visit]
                .into_iter()
                .chain(turn.before.outdated.clone())
                .collect()
        });
        // A search that ends when the goal is generated may show its later siblings.
        let frontiers = column(|row| &row.frontier, &|turn| {
            if turn.step.after.found.is_some() && !turn.step.children.is_empty() {
                Vec::new()
            } else {
                waiting(&turn.step.after)
            }
        });
        for column in [pops, frontiers, column(|row| &row.last, &|_| Vec::new())] {
            self.entries(&column);
        }
        let lists_reached = table
            .last
            .as_ref()
            .is_some_and(|column| column.role == Role::Reached);
        for turn in turns {
            let entered = turn
                .step
                .children
                .iter()
                .filter(|child| child.admission.enters());
            let (entered, popped) = (
                Vec::from_iter(entered.map(|child| child.visit.state)),
                [turn.step.popped.visit.state],
            );
            let is_first_met = |state: &State| {
                turn.before
                    .reached
                    .iter()
                    .all(|known| known.state != *state)
            };
            let (row, met) = (
                turn.row,
                Vec::from_iter(entered.iter().copied().filter(is_first_met)),
            );
            for (written, new) in [
                (&row.popped, &[][..]),
                (&row.frontier, &entered),
                (&row.last, if lists_reached { &met } else { &popped }),
            ] {
                if let Some(WrittenCell { cell, .. }) = written {
                    self.rest_of_cell(cell, new, turn);
                }
            }
        }
    }

    /// What a judged cell holds beside its entries. `new` are the states that it gains in this turn.
    fn rest_of_cell(&mut self, cell: &Cell, new: &[State], turn: &Turn) {
        let (tokens, popped) = (&cell.tokens, turn.step.popped.visit.state);
        if let Some(name) = cell.unknown_name(self.lexicon) {
            self.ledger.doubt(&tokens.atoms, || Cause::Unreadable(name));
        }
        let listed: FxHashSet<_> = cell.items.iter().map(|item| item.state).collect();
        // Dots stand for what the row above shows, and never for new work.
        let hides_work = cell.is_partial
            && !self.lexicon.is_goal(popped)
            && !turn.is_opening
            && new.iter().any(|state| !listed.contains(state));
        // `P → L, M` lists the children. Any other state that the reader passed over may be a second answer.
        let lists_children = cell.items.first().is_some_and(|first| {
            first.state == popped
                && matches!(
                    tokens.token(first.lexemes.end),
                    Some(Token::Link | Token::Colon)
                )
        });
        let is_passed_over = |index: usize| {
            let is_unreached = (1..3).any(|ahead| {
                tokens
                    .number(index + ahead)
                    .is_some_and(|number| !number.value.is_finite())
            });
            let is_other = |state| {
                !(listed.contains(&state)
                    || (state == popped && !is_one_word_from_a_state(tokens, index))
                    || is_unreached
                    || (lists_children && self.lexicon.leads(popped, state)))
            };
            !self.ledger.has(tokens.atom(index))
                && tokens.atom(index).id.is_some()
                && tokens.lexemes[index].token.state().is_some_and(is_other)
        };
        let may_be_result = self.lexicon.is_goal(popped)
            && tokens
                .states()
                .any(|state| self.lexicon.is_start(state) && !listed.contains(&state));
        // In a sentence too, one word between two states may be "or".
        let is_offered =
            |index: usize| cell.words < SENTENCE || is_one_word_from_a_state(tokens, index);
        let has_unread_initial = (1..tokens.lexemes.len()).any(|index| {
            tokens.token(index - 1) == Some(Token::Link)
                && tokens.lexemes[index].token.is_word()
                && tokens.atom(index).is_initial()
        });
        if hides_work
            || has_unread_initial
            || (!may_be_result
                && (0..tokens.lexemes.len())
                    .any(|index| is_passed_over(index) && is_offered(index)))
        {
            self.leave_cell(cell);
        }
    }
}

fn is_one_word_from_a_state(tokens: &Tokens, index: usize) -> bool {
    let is_beside = |[word, other]: [usize; 2]| {
        tokens.token(word) == Some(Token::Word)
            && matches!(tokens.token(other), Some(Token::State(_)))
    };
    [
        [index + 1, index + 2],
        [index.wrapping_sub(1), index.wrapping_sub(2)],
    ]
    .into_iter()
    .any(is_beside)
}
