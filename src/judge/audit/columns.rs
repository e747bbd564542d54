//! The columns that the judge does not look at. Each has one part from top to bottom.

use rustc_hash::FxHashSet;

use super::Audit;
use super::entries::Verdicts;
use super::nodes::Meaning;
use super::turns::{AuditedTurn, SENTENCE, remembered, waiting};
use crate::answer::atom::text_of;
use crate::answer::cell::Cell;
use crate::answer::entries::PARENT;
use crate::answer::heading::{Column, Role};
use crate::answer::item::Item;
use crate::answer::number::Number;
use crate::answer::result::COST;
use crate::answer::token::Token;
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::Position;
use crate::problem::State;

use self::ColumnMeaning::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnMeaning {
    Pop,
    NextPop,
    Parent,
    Path,
    /// The path, short of the node itself.
    Ancestors,
    /// All the new children, and maybe some others.
    Successors,
    /// Children that were reached before.
    Revisited,
    /// The frontier once the node has left, before its children enter.
    Remaining,
    Listed(ListKind, Moment),
    /// The states that are not in the list.
    Unlisted(ListKind, Moment),
    Size(ListKind, Moment),
    OfPop(Meaning),
    /// A number for each entry of the frontier.
    OfEntries(Meaning),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListKind {
    Frontier,
    Reached,
    Expanded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    Before,
    After,
}

/// The parts that a column may have. Some headings leave no choice.
fn parts(column: &Column) -> Vec<ColumnMeaning> {
    let of_numbers = |meaning| [OfPop(meaning), OfEntries(meaning)];
    match column.role {
        Role::Value(letter) => return of_numbers(letter.into()).into(),
        Role::Popped => return vec![Pop, NextPop, Path],
        _ if column.has(PARENT) && !column.has(COST) => return vec![Parent, Path, Ancestors],
        _ => {}
    }
    let mut parts = vec![
        Pop, NextPop, Parent, Path, Ancestors, Successors, Revisited, Remaining,
    ];
    for list in [ListKind::Frontier, ListKind::Reached, ListKind::Expanded] {
        for moment in [Moment::After, Moment::Before] {
            parts.extend([Listed(list, moment), Size(list, moment)]);
            parts.extend((list != ListKind::Frontier).then_some(Unlisted(list, moment)));
        }
    }
    // A path may happen to be one of these lists.
    if column.role == Role::Path {
        parts.retain(|part| !matches!(part, Listed(ListKind::Reached | ListKind::Expanded, _)));
    }
    parts.extend(Meaning::ALL.into_iter().flat_map(of_numbers));
    parts
}

impl<'a> AuditedTurn<'a> {
    fn position(&self, moment: Moment) -> &'a Position {
        match moment {
            Moment::Before => self.before,
            Moment::After => &self.step.after,
        }
    }

    fn states(&self, list: ListKind, moment: Moment) -> Vec<State> {
        let position = self.position(moment);
        match list {
            ListKind::Frontier => position
                .frontier
                .iter()
                .map(|own| own.visit.state)
                .collect(),
            ListKind::Reached => position.reached.iter().map(|own| own.state).collect(),
            ListKind::Expanded => position.expanded.iter().map(|own| own.state).collect(),
        }
    }
}

/// The lexemes of a cell that are states or numbers.
fn claims(cell: &Cell) -> impl Iterator<Item = usize> {
    let is_claim = |&index: &usize| {
        let atom = cell.tokens.atom(index);
        // `g: 5`, on a map that has a state G.
        let is_label = atom.is_among("g h f")
            && !atom.is_capital()
            && matches!(
                cell.tokens.token(index + 1),
                Some(Token::Colon | Token::Open(_))
            );
        matches!(
            cell.tokens.lexemes[index].token,
            Token::State(_) | Token::Number(_) | Token::NearName
        ) && !atom.struck
            && atom.id.is_some()
            && !is_label
    };
    cell.tokens.indices().filter(is_claim)
}

fn wording(Cell { tokens, items, .. }: &Cell) -> Vec<&str> {
    let has_values = items.iter().any(|item| !item.numbers.is_empty());
    let is_word =
        |&index: &usize| tokens.is_word(index) || (has_values && tokens.atom(index).is("<>"));
    let words = tokens.indices().filter(is_word);
    words.map(|index| &*tokens.atom(index).folded).collect()
}

/// A state stays an entry, whatever words follow it.
fn opens_with_entry(Cell { tokens, .. }: &Cell) -> bool {
    let mut opening = tokens.all().take_while(|token| !token.is_word());
    opening.any(|token| token.state().is_some())
}

impl Audit<'_> {
    pub(super) fn other_columns(&mut self, turns: &[AuditedTurn]) {
        let width = turns.iter().map(|turn| turn.row.others.len()).max();
        for index in 0..width.unwrap_or(0) {
            let (mut heading, mut cells) = (None, Vec::new());
            for turn in turns {
                if let Some((column, cell)) = turn.row.others.get(index)
                    && claims(cell).any(|claim| !self.ledger.has(cell.tokens.atom(claim)))
                {
                    heading.get_or_insert(column);
                    cells.push((turn, cell));
                }
            }
            // One small letter from top to bottom is a piece of a label, and is read with its line.
            let texts = FxHashSet::from_iter(cells.iter().map(|own| text_of(&own.1.tokens.atoms)));
            let is_small = |text: &String| text.len() == 1 && text.starts_with(char::is_lowercase);
            let is_label = self.is_of_steps() && texts.len() == 1 && texts.iter().all(is_small);
            if let Some(heading) = heading.filter(|_| !is_label) {
                self.column(heading, &cells);
            }
        }
    }

    /// The part that most cells play. Where their states fit several, their numbers and parents decide.
    fn likeliest_part(
        &self,
        heading: &Column,
        sample: &[(&AuditedTurn, &Cell)],
    ) -> (ColumnMeaning, usize) {
        let plays = |part| {
            sample
                .iter()
                .filter(|(turn, cell)| self.plays(part, turn, cell))
                .count()
        };
        let rank = |&(part, playing): &(ColumnMeaning, usize)| {
            let holds = (playing > 0).then(|| self.read_as(part, sample).0);
            (
                playing,
                holds.into_iter().flatten().filter(|&holds| holds).count(),
            )
        };
        let parts = parts(heading).into_iter().map(|part| (part, plays(part)));
        parts.rev().max_by_key(rank).unwrap_or((Pop, 0))
    }

    fn column(&mut self, heading: &Column, cells: &[(&AuditedTurn, &Cell)]) {
        const SAMPLE: usize = 40;
        let sampled = cells.len().min(SAMPLE);
        let (part, playing) = self.likeliest_part(heading, &cells[..sampled]);
        let (holds, entries) = self.read_as(part, cells);
        let sound = cells.iter().zip(&holds).filter(|(_, holds)| **holds);
        let habits: FxHashSet<_> = sound.flat_map(|((_, cell), _)| wording(cell)).collect();
        // Where the other cells are bare values, words beside one do not make it a remark.
        let is_settled = 3 * playing > 2 * sampled;
        let is_bare_column = is_settled && entries.is_empty() && habits.is_empty();
        let is_habit = |word: &&str| habits.contains(word) && 2 * playing > sampled;
        // Nor do a word or two that label every cell.
        let label_of = |cell| FxHashSet::from_iter(wording(cell));
        let label = label_of(cells[0].1);
        let is_labelled = label.len() < SENTENCE
            && cells.len() > 1
            && cells.iter().all(|(_, cell)| label_of(cell) == label);
        for (index, &(turn, cell)) in cells.iter().enumerate() {
            let may_be_result =
                cells.len() == 1 && self.lexicon.is_goal(turn.step.popped.visit.state);
            let is_like_the_rest = is_bare_column
                || is_labelled
                || (is_settled && opens_with_entry(cell))
                || wording(cell).iter().all(is_habit);
            let is_remark = may_be_result || !is_like_the_rest;
            match (holds[index], part) {
                (true, _) if self.may_be_judged(part, turn) => self.leave_cell(cell),
                _ if turn.is_pop_wrong => self.ledger.take(&cell.tokens.atoms),
                (true, Size(..) | OfPop(_) | OfEntries(_)) => self.ledger.take(&cell.tokens.atoms),
                // The numbers beside a path are left to be read as a remark is.
                (true, _) if entries.is_empty() => self.ledger.take_states(&cell.tokens),
                (true, _) => self.record(cell, &entries[index]),
                (false, _) if is_remark => {}
                (false, _) => self.leave_cell(cell),
            }
        }
    }

    /// Whether each cell holds in this part, and its entries if the part lists nodes.
    fn read_as(
        &self,
        part: ColumnMeaning,
        cells: &[(&AuditedTurn, &Cell)],
    ) -> (Vec<bool>, Vec<Verdicts>) {
        let lists_nodes = matches!(
            part,
            Pop | NextPop | Successors | Revisited | Remaining | Listed(..)
        );
        let listed = cells.iter().filter(|_| lists_nodes);
        let listings =
            listed.map(|(turn, cell)| turn.listing(cell, self.visits(part, turn, cell), true));
        let entries = self.check_entries(&Vec::from_iter(listings));
        let holds = |(index, (turn, cell)): (usize, &(&AuditedTurn, &Cell))| {
            let mut own = entries.get(index).into_iter().flatten();
            self.plays(part, turn, cell) && own.all(|&(_, holds)| holds)
        };
        (cells.iter().enumerate().map(holds).collect(), entries)
    }

    /// Whether it lists what the search remembers, which the judge found to be lacking.
    fn may_be_judged(&self, part: ColumnMeaning, turn: &AuditedTurn) -> bool {
        matches!(part, Listed(ListKind::Reached | ListKind::Expanded, _))
            && turn.row.last.is_none()
            && self.mark.lacks_work()
    }

    /// The nodes that a cell may list. None stands for any.
    fn visits(&self, part: ColumnMeaning, turn: &AuditedTurn, cell: &Cell) -> Vec<Visit> {
        let popped = turn.step.popped.visit;
        match part {
            Pop => vec![popped],
            NextPop => turn.next.iter().map(|next| next.popped.visit).collect(),
            Successors | Revisited if !turn.is_opening => {
                let moves = self.lexicon.moves(popped.state).into_iter().flatten();
                let offers = moves.map(|(state, step)| Visit {
                    state,
                    g: popped.g + step,
                });
                offers
                    .chain(turn.step.children.iter().map(|child| child.visit))
                    .collect()
            }
            Remaining => waiting(turn.before),
            Listed(ListKind::Frontier, moment) => waiting(turn.position(moment)),
            Listed(_, moment) => remembered(turn.position(moment), cell),
            _ => Vec::new(),
        }
    }

    fn plays(&self, part: ColumnMeaning, turn: &AuditedTurn, cell: &Cell) -> bool {
        let (lexicon, popped) = (self.lexicon, &turn.step.popped);
        let state = popped.visit.state;
        let named = Vec::from_iter(claims(cell).filter_map(|claim| cell.tokens.state(claim)));
        let numbers =
            Option::<Vec<Number>>::from_iter(claims(cell).map(|claim| cell.tokens.number(claim)));
        let (listed, numbers) = (cell.states(), numbers.unwrap_or_default());
        let is_child = |own: &State| lexicon.leads(state, *own) || turn.charged.contains(own);
        let are_children = || !cell.items.is_empty() && listed.iter().all(is_child);
        match part {
            Pop => listed == [state],
            NextPop => turn
                .next
                .is_some_and(|next| listed == [next.popped.visit.state]),
            Parent => {
                let mut twins = self
                    .known
                    .of(state, turn.index)
                    .filter(|node| node.visit == popped.visit);
                named.len() == 1
                    && (named != [state] || popped.ancestors.is_empty())
                    && twins.any(|node| self.are_ancestors(&named, node))
            }
            Path | Ancestors => {
                let ends = [named.first(), named.last()];
                ends.into_iter().flatten().any(|&end| lexicon.is_start(end))
                    && (ends.contains(&Some(&state)) == (part == Path)
                        || popped.ancestors.is_empty())
                    && self.are_ancestors(&named, popped)
            }
            Successors | Revisited if turn.is_opening => listed == [state],
            Successors => {
                let is_shown = |new: &State| listed.contains(new) || self.known.is_blamed(*new);
                are_children() && (cell.is_partial || turn.entering(true).iter().all(is_shown))
            }
            Revisited => are_children() && listed.iter().all(|&own| turn.has_reached(own)),
            Remaining => {
                let mut rest = turn.states(ListKind::Frontier, Moment::Before);
                let own = rest.iter().position(|&other| other == state);
                own.map(|own| rest.remove(own));
                self.lists(cell, ListKind::Frontier, &rest)
            }
            Listed(list, moment) => self.lists(cell, list, &turn.states(list, moment)),
            Unlisted(list, moment) => {
                let done = turn.states(list, moment);
                let all = lexicon.world.states().take(1000);
                self.lists(
                    cell,
                    list,
                    &Vec::from_iter(all.filter(|own| !done.contains(own))),
                )
            }
            Size(list, moment) => {
                let size = Cost::whole(turn.states(list, moment).len() as u32);
                matches!(numbers[..], [number] if number.value == size)
            }
            OfPop(meaning) => matches!(numbers[..], [own] if meaning.holds(popped, own, self)),
            OfEntries(meaning) => {
                let holds = |(item, &number): (&Item, &Number)| {
                    let mut nodes = self.known.of(item.state, turn.index);
                    (self.known.is_blamed(item.state)
                        && item.numbers.all().any(|own| own == number.value))
                        || nodes.any(|node| meaning.holds(node, number, self))
                };
                // The frontier that stands in this row of the table may be that of the turn before.
                let rows = turn.above.into_iter().chain([turn.row]);
                let mut frontiers = rows
                    .flat_map(|row| &row.frontier)
                    .map(|own| &own.cell.items);
                !numbers.is_empty()
                    && frontiers.any(|items| {
                        items.len() == numbers.len() && items.iter().zip(&numbers).all(holds)
                    })
            }
        }
    }

    /// Whether a cell lists just these states. Courses differ on whether the goal is ever closed.
    fn lists(&self, cell: &Cell, list: ListKind, due: &[State]) -> bool {
        let counts = |state: &State| !self.known.is_blamed(*state);
        let listed: FxHashSet<_> = cell.states().into_iter().filter(counts).collect();
        let due: FxHashSet<_> = due.iter().copied().filter(counts).collect();
        let is_whole = || {
            due.difference(&listed)
                .all(|&state| list != ListKind::Frontier && self.lexicon.is_goal(state))
        };
        !cell.items.is_empty() && listed.is_subset(&due) && (cell.is_partial || is_whole())
    }
}
