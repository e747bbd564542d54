//! The columns that the judge does not look at. Each has one part from top to bottom.

use rustc_hash::FxHashSet;

use super::Audit;
use super::nodes::Meaning;
use super::turns::{Turn, waiting};
use crate::answer::cell::Cell;
use crate::answer::entries::PARENT;
use crate::answer::heading::{Column, Role};
use crate::answer::number::Number;
use crate::answer::token::Token;
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::Position;
use crate::problem::State;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnMeaning {
    Pop,
    NextPop,
    Parent,
    Path,
    /// The path, short of the node itself.
    Ancestors,
    Successors,
    /// The frontier once the node has left, before its children enter.
    Remaining,
    List(List, Moment),
    Size(List, Moment),
    OfPop(Meaning),
    /// A number for each entry of the frontier.
    OfEntries(Meaning),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Frontier,
    Reached,
    Expanded,
    Unreached,
    Unexpanded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    Before,
    After,
}

/// The parts that a column may have. Some headings leave no choice.
fn parts(column: &Column) -> Vec<ColumnMeaning> {
    let of_numbers = |meaning| {
        [
            ColumnMeaning::OfPop(meaning),
            ColumnMeaning::OfEntries(meaning),
        ]
    };
    if let Role::Value(letter) = column.role {
        return of_numbers(letter.into()).into();
    } else if column.role == Role::Popped {
        return vec![
            ColumnMeaning::Pop,
            ColumnMeaning::NextPop,
            ColumnMeaning::Path,
        ];
    } else if column.has(PARENT) && !column.has(crate::answer::result::COST) {
        return vec![
            ColumnMeaning::Parent,
            ColumnMeaning::Path,
            ColumnMeaning::Ancestors,
        ];
    }
    let mut parts = vec![
        ColumnMeaning::Pop,
        ColumnMeaning::NextPop,
        ColumnMeaning::Parent,
        ColumnMeaning::Path,
        ColumnMeaning::Ancestors,
        ColumnMeaning::Successors,
        ColumnMeaning::Remaining,
    ];
    for list in [
        List::Frontier,
        List::Reached,
        List::Expanded,
        List::Unreached,
        List::Unexpanded,
    ] {
        for moment in [Moment::After, Moment::Before] {
            parts.extend([
                ColumnMeaning::List(list, moment),
                ColumnMeaning::Size(list, moment),
            ]);
        }
    }
    parts.extend(Meaning::ALL.into_iter().flat_map(of_numbers));
    parts
}

impl<'a> Turn<'a> {
    fn position(&self, moment: Moment) -> &'a Position {
        if moment == Moment::Before {
            self.before
        } else {
            &self.step.after
        }
    }
}

fn states(list: List, position: &Position) -> Vec<State> {
    match list {
        List::Frontier => position
            .frontier
            .iter()
            .map(|entry| entry.visit.state)
            .collect(),
        List::Reached | List::Unreached => {
            position.reached.iter().map(|visit| visit.state).collect()
        }
        List::Expanded | List::Unexpanded => {
            position.expanded.iter().map(|visit| visit.state).collect()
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
            && cell.tokens.token(index + 1) == Some(Token::Colon);
        matches!(
            cell.tokens.lexemes[index].token,
            Token::State(_) | Token::Number(_) | Token::NearName
        ) && !atom.struck
            && atom.id.is_some()
            && !is_label
    };
    (0..cell.tokens.lexemes.len()).filter(is_claim)
}

fn wording(cell: &Cell) -> Vec<&str> {
    let atoms = cell
        .tokens
        .lexemes
        .iter()
        .map(|lexeme| (lexeme.token, &cell.tokens.atoms[lexeme.atoms.start]));
    let words = atoms.filter(|(token, atom)| {
        *token == Token::Word
            || (atom.is("<>") && cell.items.iter().any(|item| !item.numbers.is_empty()))
    });
    words.map(|(_, atom)| atom.folded.as_str()).collect()
}

/// A column of successors gives every new child in each row, or else only states that were reached before.
fn whole_where_usual(plays: Vec<bool>, cells: &[(&Turn, &Cell)]) -> Vec<bool> {
    let is_whole = |(&plays, (turn, cell)): (&bool, &(&Turn, &Cell))| {
        let mut entered = turn
            .step
            .children
            .iter()
            .filter(|child| child.admission.enters());
        let listed = cell.states();
        let is_new = |state| turn.before.reached.iter().all(|known| known.state != state);
        plays
            && (cell.is_partial
                || !turn.charged.is_empty()
                || entered
                    .all(|child| listed.contains(&child.visit.state) || !is_new(child.visit.state)))
    };
    let whole: Vec<_> = plays.iter().zip(cells).map(is_whole).collect();
    let count = whole.iter().filter(|&&is_whole| is_whole).count();
    let is_of_old_states = |(plays, (turn, cell)): (bool, &(&Turn, &Cell))| {
        plays
            && cell.states().iter().all(|&state| {
                turn.before.reached.iter().any(|known| known.state == state)
                    || turn.before.reached.is_empty()
            })
    };
    if 4 * count >= 3 * cells.len() {
        whole
    } else {
        plays.into_iter().zip(cells).map(is_of_old_states).collect()
    }
}

impl Audit<'_> {
    pub(super) fn other_columns(&mut self, turns: &[Turn]) {
        let width = turns
            .iter()
            .map(|turn| turn.row.others.len())
            .max()
            .unwrap_or(0);
        for index in 0..width {
            let written = turns
                .iter()
                .filter_map(|turn| Some((turn, turn.row.others.get(index)?)));
            let Some((_, (heading, _))) = written.clone().next() else {
                continue;
            };
            let is_open = |(_, cell): &(&Turn, &Cell)| {
                claims(cell).any(|claim| !self.ledger.has(cell.tokens.atom(claim)))
            };
            let cells: Vec<_> = written
                .map(|(turn, (_, cell))| (turn, cell))
                .filter(is_open)
                .collect();
            self.column(heading, &cells);
        }
    }

    fn column(&mut self, heading: &Column, cells: &[(&Turn, &Cell)]) {
        const SAMPLE: usize = 40;
        let hits = |&part: &ColumnMeaning| {
            cells
                .iter()
                .take(SAMPLE)
                .filter(|(turn, cell)| self.plays(part, turn, cell))
                .count()
        };
        let Some(part) = parts(heading).into_iter().rev().max_by_key(hits) else {
            return;
        };
        let plays: Vec<_> = cells
            .iter()
            .map(|(turn, cell)| self.plays(part, turn, cell))
            .collect();
        let plays = if part == ColumnMeaning::Successors {
            whole_where_usual(plays, cells)
        } else {
            plays
        };
        let lists_nodes = !matches!(
            part,
            ColumnMeaning::Parent
                | ColumnMeaning::Path
                | ColumnMeaning::Ancestors
                | ColumnMeaning::Size(..)
                | ColumnMeaning::OfPop(_)
                | ColumnMeaning::OfEntries(_)
                | ColumnMeaning::List(List::Unreached | List::Unexpanded, _)
        );
        let listings: Vec<_> = cells
            .iter()
            .filter(|_| lists_nodes)
            .map(|(turn, cell)| turn.listing(cell, self.visits(part, turn), true))
            .collect();
        let mut entries = self.check_entries(&listings);
        entries.resize(cells.len(), Vec::new());
        let holds = |index: usize| plays[index] && entries[index].iter().all(|&(_, holds)| holds);
        let wordings: FxHashSet<_> = (0..cells.len())
            .filter(|&index| holds(index))
            .map(|index| wording(cells[index].1))
            .collect();
        // Where the other cells are bare values, words beside one do not make it a remark.
        let is_bare_column = wordings.iter().all(Vec::is_empty)
            && 3 * plays.iter().filter(|&&plays| plays).count() > 2 * cells.len();
        for (index, &(turn, cell)) in cells.iter().enumerate() {
            let words = wording(cell);
            let is_like_others = wordings.contains(&words)
                && 2 * plays.iter().filter(|&&plays| plays).count() > cells.len();
            let may_be_result =
                self.lexicon.is_goal(turn.step.popped.visit.state) && cells.len() == 1;
            // It may be the last column, for whose lack points are lost.
            let may_be_last =
                matches!(part, ColumnMeaning::List(List::Reached | List::Expanded, _))
                    && turn.row.last.is_none()
                    && self.mark.lacks_work();
            if may_be_last && holds(index) {
                self.leave_cell(cell);
            } else if turn.is_pop_wrong {
                self.ledger.take(&cell.tokens.atoms);
            } else if holds(index) && lists_nodes {
                self.record(cell, entries[index].clone());
            } else if holds(index) {
                // The numbers beside a path are left to be read as a remark is.
                let is_taken = |&claim: &usize| {
                    !matches!(
                        part,
                        ColumnMeaning::Parent
                            | ColumnMeaning::Path
                            | ColumnMeaning::Ancestors
                            | ColumnMeaning::List(..)
                    ) || cell.tokens.lexemes[claim].token.state().is_some()
                };
                claims(cell)
                    .filter(is_taken)
                    .for_each(|claim| self.ledger.take_lexemes(&cell.tokens, claim..claim + 1));
            } else if (words.is_empty() || is_like_others || (is_bare_column && !lists_nodes))
                && !may_be_result
            {
                self.leave_cell(cell);
            }
        }
    }

    /// The nodes that a cell may list. None stands for any.
    fn visits(&self, part: ColumnMeaning, turn: &Turn) -> Vec<Visit> {
        let popped = turn.step.popped.visit;
        match part {
            ColumnMeaning::Pop => vec![popped],
            ColumnMeaning::NextPop => turn.next.iter().map(|next| next.popped.visit).collect(),
            ColumnMeaning::Successors if !turn.is_opening => {
                let moves = self.lexicon.moves(popped.state).into_iter().flatten();
                let offers = moves.map(|(state, step)| Visit {
                    state,
                    g: popped.g + step,
                });
                offers
                    .chain(turn.step.children.iter().map(|child| child.visit))
                    .collect()
            }
            ColumnMeaning::Remaining => waiting(turn.before),
            ColumnMeaning::List(List::Frontier, moment) => waiting(turn.position(moment)),
            _ => Vec::new(),
        }
    }

    fn plays(&self, part: ColumnMeaning, turn: &Turn, cell: &Cell) -> bool {
        let (lexicon, popped) = (self.lexicon, &turn.step.popped);
        let state = popped.visit.state;
        let named = || {
            Vec::from_iter(
                claims(cell).filter_map(|claim| cell.tokens.lexemes[claim].token.state()),
            )
        };
        let numbers = || {
            claims(cell)
                .map(|claim| cell.tokens.number(claim))
                .collect::<Option<Vec<Number>>>()
                .unwrap_or_default()
        };
        let twins = || {
            self.known
                .of(state, turn.index)
                .filter(|node| node.visit == popped.visit)
        };
        match part {
            ColumnMeaning::Pop => cell.states() == [state],
            ColumnMeaning::NextPop => turn
                .next
                .is_some_and(|next| cell.states() == [next.popped.visit.state]),
            ColumnMeaning::Parent => {
                matches!(named()[..], [parent] if (parent != state || popped.ancestors.is_empty()) && twins().any(|node| self.are_ancestors(&[parent], node)))
            }
            ColumnMeaning::Path | ColumnMeaning::Ancestors => {
                let path = named();
                let has_start = [path.first(), path.last()]
                    .into_iter()
                    .flatten()
                    .any(|&end| lexicon.is_start(end));
                let has_node = path.first() == Some(&state) || path.last() == Some(&state);
                has_start
                    && (has_node == (part == ColumnMeaning::Path) || popped.ancestors.is_empty())
                    && self.are_ancestors(&path, popped)
            }
            ColumnMeaning::Successors if turn.is_opening => cell.states() == [state],
            ColumnMeaning::Successors => {
                !cell.items.is_empty()
                    && cell.live().all(|item| {
                        lexicon.leads(state, item.state) || turn.charged.contains(&item.state)
                    })
            }
            ColumnMeaning::Remaining => {
                let mut rest = states(List::Frontier, turn.before);
                rest.iter()
                    .position(|&other| other == state)
                    .map(|own| rest.remove(own));
                self.lists(cell, &rest)
            }
            ColumnMeaning::List(list @ (List::Unreached | List::Unexpanded), moment) => {
                let all = lexicon.world.states().take(1000);
                let done = states(list, turn.position(moment));
                self.lists(
                    cell,
                    &Vec::from_iter(all.filter(|state| !done.contains(state))),
                )
            }
            ColumnMeaning::List(list, moment) => {
                self.lists(cell, &states(list, turn.position(moment)))
            }
            ColumnMeaning::Size(list, moment) => {
                matches!(numbers()[..], [size] if size.value == Cost::whole(states(list, turn.position(moment)).len() as u32))
            }
            ColumnMeaning::OfPop(meaning) => {
                matches!(numbers()[..], [number] if meaning.holds(popped, number, self))
            }
            ColumnMeaning::OfEntries(meaning) => {
                // The frontier that stands in this row of the table may be that of the turn before.
                [Some(turn.row), turn.above]
                    .into_iter()
                    .flatten()
                    .flat_map(|row| &row.frontier)
                    .any(|frontier| {
                        let (items, numbers) = (&frontier.cell.items, numbers());
                        let holds = |(item, number): (&crate::answer::item::Item, &Number)| {
                            item.numbers.all().any(|judged| judged == number.value)
                                && self.known.blamed.contains(&item.state)
                                || self
                                    .known
                                    .of(item.state, turn.index)
                                    .any(|node| meaning.holds(node, *number, self))
                        };
                        !items.is_empty()
                            && items.len() == numbers.len()
                            && items.iter().zip(&numbers).all(holds)
                    })
            }
        }
    }

    /// Whether a cell lists just these states. Courses differ on whether the goal is ever closed.
    fn lists(&self, cell: &Cell, due: &[State]) -> bool {
        let counts = |state: &State| !self.known.blamed.contains(state);
        let listed: FxHashSet<_> = cell.states().into_iter().filter(counts).collect();
        let due: FxHashSet<_> = due.iter().copied().filter(counts).collect();
        let is_whole = || {
            due.difference(&listed)
                .all(|&state| self.lexicon.is_goal(state))
        };
        !cell.items.is_empty() && listed.is_subset(&due) && (cell.is_partial || is_whole())
    }
}
