//! What the judge lets pass in one row of turns, and what it may have charged by mistake.

use rustc_hash::FxHashSet;

use super::Audit;
use super::turns::{AuditedTurn, SENTENCE, is_unreached};
use crate::answer::cell::Cell;
use crate::answer::doubt::Cause;
use crate::answer::item::Item;
use crate::answer::number::Number;
use crate::answer::row::WrittenCell;
use crate::answer::token::Token;
use crate::engine::Order;
use crate::engine::position::{Position, Waiting};
use crate::judge::{AskedColumn, Note};
use crate::problem::State;

impl Audit<'_> {
    /// Of two ways that cost the same, the judge accepts either. But an entry keeps its way while it waits.
    pub(super) fn parents(&mut self, turn: &AuditedTurn) {
        let above = turn.above.and_then(|row| row.frontier.as_ref());
        let Some(above) = above.filter(|own| !own.cell.is_partial) else {
            return;
        };
        let before = FxHashSet::from_iter(above.cell.live().map(|own| (own.state, own.parent)));
        let named = before.iter().filter(|(_, parent)| parent.is_some());
        let named = FxHashSet::from_iter(named.map(|&(state, _)| state));
        let popped = turn.step.popped.visit.state;
        let has_moved = |item: &Item| {
            item.parent.is_some_and(|parent| parent != popped)
                && named.contains(&item.state)
                && !before.contains(&(item.state, item.parent))
                && !self.known.is_blamed(item.state)
        };
        let mut cells = turn.row.popped.iter().chain(&turn.row.frontier);
        if let Some(written) = cells.find(|own| own.cell.live().any(has_moved)) {
            self.leave_cell(&written.cell);
        }
    }

    /// The judge takes an entry with no number for right. Where it enters a heap, its number is the work.
    pub(super) fn priorities(&mut self, turn: &AuditedTurn) {
        let Some(WrittenCell { cell, .. }) = &turn.row.frontier else {
            return;
        };
        let Some(Order::Heap(priority)) = self.answer.algorithm().map(|own| own.definition().order)
        else {
            return;
        };
        let new = turn.entering(false);
        // Where states are numbers, one that is charged for may be no entry, but a number of the one before.
        let may_be_number =
            |state: &State| self.lexicon.has_numbers_for_names() && turn.charged.contains(state);
        let is_bare = |own: &Item| {
            !own.numbers.give(priority) && (new.contains(&own.state) || may_be_number(&own.state))
        };
        if self
            .answer
            .terms()
            .is_some_and(|own| own.asks(AskedColumn::Frontier))
            && !self.mark.notes.contains(&Note::LacksValues)
            && cell.live().any(is_bare)
        {
            self.leave_cell(cell);
        }
    }

    /// The judge counts a struck entry, which may have been struck when it left, and lets an outdated one stay.
    /// So whatever a cell cancels, by a stroke or by an arrow, must be outdated or leave before the `end`.
    pub(super) fn cancelled_entries(&mut self, turn: &AuditedTurn, end: &Position) {
        let Some(WrittenCell { cell, .. }) = &turn.row.frontier else {
            return;
        };
        let never_leaves = |item: &Item| {
            item.struck
                && self.is_waiting(end, item)
                && !cell
                    .live()
                    .any(|own| own.state == item.state && self.is_waiting(end, own))
        };
        let keeps_the_worse = |[old, new]: &[Item; 2]| {
            old.state == new.state
                && new.linked
                && self.is_waiting(&turn.step.after, old)
                && !self.is_waiting(&turn.step.after, new)
        };
        if cell.items.iter().any(never_leaves)
            || cell.items.array_windows().any(keeps_the_worse)
            || brings_back(turn, cell)
            || self.strikes_the_better(turn, cell)
        {
            self.leave_cell(cell);
        }
    }

    /// Whether an entry is the one that waits for its state, as far as its numbers tell.
    fn is_waiting(&self, position: &Position, item: &Item) -> bool {
        let is_it = |own: &Waiting| {
            let is_its = |number| {
                [own.priority, own.visit.g]
                    .iter()
                    .any(|&due| self.lexicon.agrees(due, number))
            };
            own.visit.state == item.state
                && (item.numbers.is_empty() || item.numbers.all().any(is_its))
        };
        position.frontier.iter().any(is_it)
    }

    /// Of a state's two entries, the outdated one is all that stands.
    fn strikes_the_better(&self, turn: &AuditedTurn, cell: &Cell) -> bool {
        let is_stale = |struck: &Item| {
            let mut live = cell
                .live()
                .filter(|own| own.state == struck.state)
                .peekable();
            !self.known.is_blamed(struck.state)
                && self.is_waiting(&turn.step.after, struck)
                && live.peek().is_some()
                && !live.any(|own| self.is_waiting(&turn.step.after, own))
        };
        cell.items.iter().filter(|own| own.struck).any(is_stale)
    }

    /// A row loses points only for what it surely lacks: what is due may stand in it, read as something else.
    pub(super) fn charges(&mut self, turn: &AuditedTurn) {
        let (row, lacking) = (turn.row, turn.lacking());
        // In prose, a list that seems to be another may be the frontier.
        for (_, other) in row.others.iter() {
            if self.is_of_steps() && other.live().any(|item| lacking.contains(&item.state)) {
                self.leave_cell(other);
            }
        }
        let names = Vec::from_iter(lacking.iter().map(|&own| self.lexicon.world.name(own)));
        // Where states are numbers, a parent looks like a cost.
        let parent = self
            .lexicon
            .world
            .name(turn.step.popped.visit.state)
            .parse()
            .ok();
        let has_parent = |item: &Item| {
            turn.charged.contains(&item.state) && item.numbers.all().map(Some).eq([parent])
        };
        let may_name = |WrittenCell { cell, .. }: &&WrittenCell| {
            names.iter().any(|name| cell.tokens.may_hide(name)) || cell.items.iter().any(has_parent)
        };
        // `+A, +B` may be a whole frontier, and a word may stand for the goal.
        let keeps_pop = |own: &&WrittenCell| {
            own.cell.repeats && turn.charged.contains(&turn.step.popped.visit.state)
        };
        let lacks_cells = self.mark.notes.contains(&Note::LacksCells);
        let is_word = |own: &&WrittenCell| {
            own.cell.items.is_empty() && own.cell.words > 0 && !turn.is_opening && lacks_cells
        };
        let guessed = row
            .frontier
            .iter()
            .filter(keeps_pop)
            .chain(row.popped.iter().filter(is_word));
        guessed.for_each(|written| self.leave_cell(&written.cell));
        // Hardly anyone pops several nodes at once, or the start again. It is likelier a list, or a path that was cut.
        let most = if self.has_guessed_columns() { 1 } else { 2 };
        let is_no_pop = |pop: &&WrittenCell| match pop.cell.states()[..] {
            [one] => self.lexicon.is_start(one) && turn.index > 1,
            ref all => all.len() > most,
        };
        let pop = row
            .popped
            .iter()
            .filter(|pop| turn.is_pop_wrong && is_no_pop(pop));
        row.frontier
            .iter()
            .filter(may_name)
            .chain(pop)
            .for_each(|written| self.leave_cell(&written.cell));
    }

    /// What a judged cell holds beside its entries. `new` are the states that it gains in this turn.
    pub(super) fn rest_of_cell(&mut self, cell: &Cell, new: &[State], turn: &AuditedTurn) {
        let (tokens, popped) = (&cell.tokens, turn.step.popped.visit.state);
        if let Some(name) = cell.unknown_name(self.lexicon) {
            self.ledger.doubt(&tokens.atoms, || Cause::Unreadable(name));
        }
        let listed: FxHashSet<_> = cell.items.iter().map(|item| item.state).collect();
        // Dots stand for what the row above shows, and never for new work.
        let mut hidden = new
            .iter()
            .filter(|state| cell.is_partial && !listed.contains(state));
        let hides_work = !self.lexicon.is_goal(popped)
            && !turn.is_opening
            && hidden.any(|&state| !self.known.is_blamed(state));
        let is_unread_step = |index| {
            tokens.before(index) == Some(Token::Link)
                && tokens.lexemes[index].token.is_word()
                && tokens.atom(index).is_initial()
        };
        // Numbers alone may be an entry whose state does not exist.
        let is_loose = |(index, number): (usize, Number)| {
            number.value.is_finite()
                && tokens.is_number(index)
                && !self.ledger.has(tokens.atom(index))
                && tokens.atom(index).id.is_some()
        };
        let has_no_state = cell.words == 0 && tokens.numbers().any(is_loose);
        if hides_work
            || has_no_state
            || tokens.indices().any(is_unread_step)
            || self.passes_over_state(cell, &listed, popped)
        {
            self.leave_cell(cell);
        }
    }

    /// A state that the reader did not take for an entry may be a second answer.
    fn passes_over_state(&self, cell: &Cell, listed: &FxHashSet<State>, popped: State) -> bool {
        let (tokens, lexicon) = (&cell.tokens, self.lexicon);
        let mut unlisted = tokens.states().filter(|state| !listed.contains(state));
        if lexicon.is_goal(popped) && unlisted.any(|state| lexicon.is_start(state)) {
            // That may be the result, and is audited as one.
            return false;
        }
        // `P → L, M` lists the children.
        let lists_children = cell.items.first().is_some_and(|first| {
            first.state == popped
                && matches!(
                    tokens.token(first.lexemes.end),
                    Some(Token::Link | Token::Colon)
                )
        });
        let is_passed_over = |index: usize, state: State| {
            let is_mention = state == popped || cell.words >= SENTENCE;
            let is_child = lists_children && lexicon.leads(popped, state);
            !(listed.contains(&state) || is_mention || is_child || is_unreached(tokens, index + 1))
        };
        let open = tokens.indices().filter(|&index| {
            tokens.atom(index).id.is_some() && !self.ledger.has(tokens.atom(index))
        });
        open.filter_map(|index| Some((index, tokens.state(index)?)))
            .any(|(index, state)| is_passed_over(index, state))
    }
}

/// Whether an entry that the row above strikes out stands again, though it does not enter.
fn brings_back(turn: &AuditedTurn, cell: &Cell) -> bool {
    let Some(above) = turn.above.and_then(|row| row.frontier.as_ref()) else {
        return false;
    };
    let key = |item: &Item| (item.state, item.numbers.all().last());
    let struck = above.cell.items.iter().filter(|own| own.struck);
    let mut struck = FxHashSet::from_iter(struck.map(key));
    above
        .cell
        .live()
        .for_each(|item| _ = struck.remove(&key(item)));
    let new = turn.entering(false);
    cell.live().any(|item| {
        struck.contains(&key(item)) && !new.contains(&item.state) && !item.lexemes.is_empty()
    })
}
