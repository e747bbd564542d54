//! The entries of one column. All that stands beside a state must be true of one of its nodes.

use std::ops::Range;

use super::Audit;
use super::nodes::Meaning;
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::answer::number::Number;
use crate::answer::token::{AND, Token};
use crate::engine::Visit;
use crate::engine::position::Waiting;
use crate::problem::State;

/// Nothing rests on these: a second value is left over in any language. They catch `F 9 (or 13)`.
pub(super) const OR: &str = "or ou oder";

pub(super) const NOT: &str = "not pas non nicht";

/// A cell that lists nodes.
pub(super) struct Listing<'a> {
    pub cell: &'a Cell,
    pub turn: usize,
    /// The nodes that it may list. If there are none, any that was offered.
    pub visits: Vec<Visit>,
    /// The judge has looked at its states.
    pub is_judged: bool,
    /// The judge has charged for the numbers of these entries, or has checked them by rules of its own.
    pub charged: Vec<State>,
}

/// All that is written for one state.
pub struct AuditedEntry {
    pub lexemes: Range<usize>,
    /// In the order in which they stand, but for those that are set aside.
    values: Vec<Number>,
    /// In brackets after a value, or before the arrow that replaces them.
    asides: Vec<Number>,
    /// Its parent, or its path.
    others: Vec<State>,
    is_hedged: bool,
}

impl AuditedEntry {
    /// None if it is struck out, or only implied.
    pub fn of(item: &Item, cell: &Cell) -> Option<Self> {
        let tokens = &cell.tokens;
        if item.struck || item.lexemes.is_empty() || item.lexemes.end > tokens.lexemes.len() {
            return None;
        }
        // `M, since 3 < 7` goes on with a remark.
        let compares = |&index: &usize| {
            index > item.head
                && tokens.token(index) == Some(Token::Back)
                && tokens.atom(index).is("<")
                && tokens.number(index + 1).is_some()
        };
        let lexemes = item.lexemes.start
            ..item
                .lexemes
                .clone()
                .find(compares)
                .unwrap_or(item.lexemes.end);
        let is_hedged = lexemes.clone().any(|index| tokens.is_word_among(index, OR))
            || tokens.is_word_among(item.head.wrapping_sub(1), NOT);
        let mut entry = Self {
            lexemes: lexemes.clone(),
            values: Vec::new(),
            asides: Vec::new(),
            others: Vec::new(),
            is_hedged,
        };
        let mut is_aside = false;
        for index in lexemes.filter(|&index| !tokens.atom(index).struck) {
            match tokens.lexemes[index].token {
                Token::State(state) if index != item.head => entry.others.push(state),
                Token::Number(number) if is_aside => entry.asides.push(number),
                Token::Number(number) => entry.values.push(number),
                Token::Open(_) => is_aside = !entry.values.is_empty(),
                Token::Link | Token::Colon if replaces(cell, index) => {
                    entry.asides.append(&mut entry.values);
                    is_aside = false;
                }
                _ => {}
            }
        }
        Some(entry)
    }

    fn bare(&self) -> impl Iterator<Item = Number> {
        self.values
            .iter()
            .copied()
            .filter(|number| number.label.is_none())
    }

    /// Whether it offers more than one answer, where its column gives each entry `usual` numbers.
    pub fn is_overfull(&self, usual: usize) -> bool {
        self.is_hedged || self.bare().count() > usual
    }
}

/// `13 → 9`, or `min(13, 9) = 9`.
fn replaces(Cell { tokens, .. }: &Cell, sign: usize) -> bool {
    matches!(
        tokens.token(sign.wrapping_sub(1)),
        Some(Token::Number(_) | Token::Close)
    ) && matches!(
        tokens.token(sign + 1),
        Some(Token::Number(Number { label: None, .. }))
    )
}

/// How many numbers with no letter most of these entries have, if they have any.
pub fn usual_count<'a>(entries: impl Iterator<Item = &'a AuditedEntry>) -> usize {
    let mut counts = [0; 6];
    entries.for_each(|entry| counts[entry.bare().count().min(counts.len() - 1)] += 1);
    (1..counts.len())
        .rev()
        .max_by_key(|&count| counts[count])
        .unwrap_or(1)
}

impl Audit<'_> {
    /// For each cell, its entries, each with whether it is accounted for.
    pub(super) fn check_entries(&self, column: &[Listing]) -> Vec<Vec<(Range<usize>, bool)>> {
        let read = |listing: &'_ Listing| {
            let items = listing.cell.items.iter().enumerate();
            items
                .filter_map(|(index, item)| Some((index, AuditedEntry::of(item, listing.cell)?)))
                .collect::<Vec<_>>()
        };
        let entries: Vec<_> = column.iter().map(read).collect();
        let all = || {
            column.iter().zip(&entries).flat_map(|(listing, own)| {
                own.iter()
                    .map(move |(index, entry)| (listing, &listing.cell.items[*index], entry))
            })
        };
        let usual = usual_count(all().map(|(.., entry)| entry));
        // Each place among an entry's numbers has one meaning, from the top of the column to its bottom.
        let meaning = |place: usize| {
            let sample: Vec<_> = all()
                .filter(|(.., entry)| entry.bare().count() == usual)
                .take(60)
                .collect();
            let hits = |meaning: &Meaning| {
                let holds = |&&(listing, item, entry): &&(&Listing, &Item, &AuditedEntry)| {
                    let mut nodes = self.nodes_in(listing, item.state);
                    entry.bare().nth(place).is_some_and(|number| {
                        nodes.any(|node| meaning.fits(node, number.value, self))
                    })
                };
                sample.iter().filter(holds).count()
            };
            Meaning::ALL
                .into_iter()
                .rev()
                .max_by_key(hits)
                .unwrap_or(Meaning::G)
        };
        let meanings: Vec<_> = (0..usual).map(meaning).collect();
        let check = |(listing, own): (&Listing, &Vec<(usize, AuditedEntry)>)| {
            let verdict = |(index, entry): &(usize, AuditedEntry)| {
                (
                    entry.lexemes.clone(),
                    self.is_accounted_for(listing, &listing.cell.items[*index], entry, &meanings),
                )
            };
            own.iter().map(verdict).collect()
        };
        column.iter().zip(&entries).map(check).collect()
    }

    pub(super) fn entries(&mut self, column: &[Listing]) {
        for (listing, entries) in column.iter().zip(self.check_entries(column)) {
            self.record(listing.cell, entries);
        }
    }

    pub(super) fn record(&mut self, cell: &Cell, entries: Vec<(Range<usize>, bool)>) {
        let tokens = &cell.tokens;
        let is_unsure = !entries.is_empty()
            && tokens
                .atoms
                .iter()
                .any(|atom| atom.is("?\u{fffd}") && !atom.struck);
        for (lexemes, is_accounted_for) in entries {
            if is_accounted_for {
                self.ledger.take_lexemes(tokens, lexemes);
            } else {
                self.ledger.leave(tokens, lexemes);
            }
        }
        if is_unsure {
            self.leave_cell(cell);
        }
    }

    pub(super) fn leave_cell(&mut self, Cell { tokens, .. }: &Cell) {
        let text = || super::quote(&crate::answer::atom::text_of(&tokens.atoms));
        self.ledger.doubt(&tokens.atoms, || {
            crate::answer::doubt::Cause::Leftover(text())
        });
    }

    fn nodes_in<'a>(
        &'a self,
        listing: &'a Listing,
        state: State,
    ) -> impl Iterator<Item = &'a Waiting> + Clone {
        let is_listed =
            |node: &&Waiting| listing.visits.is_empty() || listing.visits.contains(&node.visit);
        self.known.of(state, listing.turn).filter(is_listed)
    }

    fn is_accounted_for(
        &self,
        listing: &Listing,
        item: &Item,
        entry: &AuditedEntry,
        meanings: &[Meaning],
    ) -> bool {
        let all = self.known.of(item.state, listing.turn);
        // A path that starts twice is two entries that were read as one.
        let starts = entry
            .others
            .iter()
            .filter(|&&state| self.lexicon.is_start(state))
            .count();
        let is_two_paths = starts > 1
            && !all.clone().any(|node| {
                node.path().ends_with(&entry.others) || node.ancestors.ends_with(&entry.others)
            });
        if entry.is_overfull(meanings.len()) || is_two_paths {
            return false;
        } else if listing.is_judged
            && entry.values.is_empty()
            && entry.asides.is_empty()
            && entry.others.is_empty()
        {
            // In `L or M 3`, one number serves two states.
            let tokens = &listing.cell.tokens;
            let has_word = (item.head + 1..=entry.lexemes.end).any(|index| {
                tokens.token(index) == Some(Token::Word) && !tokens.is_word_among(index, AND)
            });
            let next = listing.cell.items.iter().find(|next| next.head > item.head);
            return !has_word || next.is_none_or(|next| next.numbers.is_empty());
        } else if listing.charged.contains(&item.state)
            || (listing.is_judged && self.known.blamed.contains(&item.state))
        {
            let is_known = |number: &Number| {
                item.numbers.all().any(|own| own == number.value)
                    || all
                        .clone()
                        .any(|node| Meaning::any_holds(node, *number, self))
            };
            // What is said to be lacking may stand here, taken for a parent.
            let hides_entry = entry
                .others
                .iter()
                .any(|other| *other != item.state && listing.charged.contains(other))
                && !all.clone().any(|node| {
                    node.path().ends_with(&entry.others) || node.ancestors.ends_with(&entry.others)
                });
            return !hides_entry
                && entry.asides.iter().all(is_known)
                && entry.values.len() <= item.numbers.all().count().max(meanings.len());
        }
        let holds = |node: &Waiting| {
            let is_free = entry.bare().count() < meanings.len() || node.ancestors.is_empty();
            let mut places = meanings.iter();
            let is_true =
                |&number: &Number| match number.label.map_or_else(|| places.next(), |_| None) {
                    Some(meaning) if !is_free => meaning.holds(node, number, self),
                    _ => Meaning::any_holds(node, number, self),
                };
            let is_earlier = |number: Number| {
                let mut dearer = all.clone().filter(|other| other.visit.g > node.visit.g);
                !number.value.is_finite()
                    || dearer.any(|other| {
                        [Meaning::G, Meaning::F]
                            .iter()
                            .any(|meaning| meaning.holds(other, number, self))
                    })
            };
            entry.values.iter().all(is_true)
                && entry
                    .asides
                    .iter()
                    .all(|&number| Meaning::any_holds(node, number, self) || is_earlier(number))
                && self.are_ancestors(&entry.others, node)
        };
        self.nodes_in(listing, item.state).any(holds)
    }

    /// Whether these are the parent of `node` or its path, in either direction.
    pub(super) fn are_ancestors(&self, states: &[State], node: &Waiting) -> bool {
        if states.is_empty() {
            return true;
        }
        let path = node.path();
        let backwards: Vec<_> = states.iter().rev().copied().collect();
        [states, &backwards]
            .iter()
            .any(|states| path.ends_with(states) || node.ancestors.ends_with(states))
            || path.iter().any(|state| self.known.blamed.contains(state))
    }
}
