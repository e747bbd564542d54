//! The entries of one column. All that stands beside a state must be true of one of its nodes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Audit;
use super::hedges::OR;
use super::nodes::{Meaning, is_lineage};
use crate::answer::atom::Atom;
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::answer::number::Number;
use crate::answer::rate::mostly;
use crate::answer::token::Token;
use crate::engine::Visit;
use crate::engine::position::Waiting;
use crate::problem::State;

pub(super) const NOT: &str = "not pas non nicht";
/// The share of a column's entries that shows how all are written.
const ALIKE: f64 = 0.75;

/// The entries of a cell, each with whether it is accounted for.
pub(super) type Verdicts = Vec<(Range<usize>, bool)>;

/// A cell that lists nodes.
pub(super) struct NodeList<'a> {
    pub cell: &'a Cell,
    pub turn: usize,
    /// The nodes that it may list. If there are none, any that was offered.
    pub visits: Vec<Visit>,
    /// It lists each node once, as a frontier does.
    pub is_exact: bool,
    /// The judge has looked at its states.
    pub is_judged: bool,
    /// The judge has charged for the numbers of these entries, or has checked them by rules of its own.
    pub charged: Vec<State>,
}

impl<'a> NodeList<'a> {
    pub fn judged(cell: &'a Cell, turn: usize) -> Self {
        Self {
            cell,
            turn,
            visits: Vec::new(),
            is_exact: false,
            is_judged: true,
            charged: Vec::new(),
        }
    }
}

/// All that is written for one state.
pub struct AuditedEntry<'a> {
    item: &'a Item,
    pub lexemes: Range<usize>,
    /// In the order in which they stand, but for those that are set aside.
    values: Vec<Number>,
    /// In brackets after a value, or before the arrow that replaces them.
    asides: Vec<Number>,
    /// Its parent, or its path.
    others: Vec<State>,
    is_hedged: bool,
}

impl<'a> AuditedEntry<'a> {
    pub fn all_in(cell: &'a Cell) -> Vec<Self> {
        Vec::from_iter(cell.items.iter().filter_map(|item| Self::of(item, cell)))
    }

    /// None if it is struck out, or only implied.
    fn of(item: &'a Item, cell: &Cell) -> Option<Self> {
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
        let end = item.lexemes.clone().find(compares);
        let lexemes = item.lexemes.start..end.unwrap_or(item.lexemes.end);
        let mut entry = Self {
            item,
            lexemes: lexemes.clone(),
            values: Vec::new(),
            asides: Vec::new(),
            others: Vec::new(),
            is_hedged: lexemes.clone().any(|index| tokens.is_word_among(index, OR))
                || tokens.is_word_among(item.head.wrapping_sub(1), NOT),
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

    fn is_name_alone(&self) -> bool {
        self.values.is_empty() && self.asides.is_empty() && self.others.is_empty()
    }

    /// Whether it offers more than one answer, where its column gives each entry `usual` numbers.
    pub fn is_overfull(&self, usual: usize) -> bool {
        self.is_hedged || self.bare().count() > usual
    }
}

/// `13 → 9`, or `min(13, 9) = 9`.
fn replaces(Cell { tokens, .. }: &Cell, sign: usize) -> bool {
    matches!(tokens.before(sign), Some(Token::Number(_) | Token::Close))
        && matches!(
            tokens.token(sign + 1),
            Some(Token::Number(Number { label: None, .. }))
        )
}

/// How many numbers with no letter most of these entries have, if they have any.
pub fn usual_count<'a>(entries: impl Iterator<Item = &'a AuditedEntry<'a>>) -> usize {
    let mut counts = [0; 6];
    entries.for_each(|entry| counts[entry.bare().count().min(counts.len() - 1)] += 1);
    (1..counts.len())
        .rev()
        .max_by_key(|&count| counts[count])
        .unwrap_or(1)
}

impl Audit<'_> {
    pub(super) fn check_entries(&self, column: &[NodeList]) -> Vec<Verdicts> {
        let mut entries = Vec::from_iter(column.iter().map(|own| AuditedEntry::all_in(own.cell)));
        // Brackets that nearly every entry has are one more place, and no remark.
        if mostly(
            entries.iter().flatten().map(|own| !own.asides.is_empty()),
            ALIKE,
        ) {
            for entry in entries
                .iter_mut()
                .flatten()
                .filter(|own| !own.asides.is_empty())
            {
                entry.values.push(entry.asides.remove(0));
            }
        }
        let meanings = self.meanings(column, &entries);
        // In a column of whole paths, the end of one is no path.
        let is_rooted =
            |entry: &AuditedEntry| entry.others.iter().any(|&own| self.lexicon.is_start(own));
        let has_paths = entries
            .iter()
            .flatten()
            .any(|own| own.others.len() > 1 && is_rooted(own));
        // So a column's sums are all g + h, if most are.
        let adds_h = mostly(
            entries.iter().flatten().filter_map(|own| self.adds_h(own)),
            ALIKE,
        );
        let check = |(listing, own): (&NodeList, &Vec<AuditedEntry>)| {
            let mut copies: FxHashMap<_, usize> = FxHashMap::default();
            let mut holds = |entry: &AuditedEntry| {
                let (state, first) = (entry.item.state, entry.values.first().map(|own| own.value));
                let copy = copies
                    .entry((state, first, entry.others.clone()))
                    .or_default();
                *copy += 1;
                (!has_paths || entry.others.is_empty() || is_rooted(entry))
                    && (!adds_h || self.known.is_blamed(state) || self.adds_h(entry) != Some(false))
                    && self.is_accounted_for(listing, entry, &meanings, *copy)
            };
            Vec::from_iter(own.iter().map(|own| (own.lexemes.clone(), holds(own))))
        };
        column.iter().zip(&entries).map(check).collect()
    }

    /// Whether the sum of an entry ends with its h. None if it has no sum.
    fn adds_h(&self, entry: &AuditedEntry) -> Option<bool> {
        let [_, last] = entry.values.iter().find_map(|own| own.terms)?;
        let (lexicon, state) = (self.lexicon, entry.item.state);
        let is_h = [lexicon.h(state), lexicon.plain_h(state)]
            .iter()
            .any(|&h| lexicon.agrees(h, last));
        (self.is_informed() && !lexicon.has_roots()).then_some(is_h)
    }

    /// Each place among an entry's numbers has one meaning, from the top of the column to its bottom.
    fn meanings(&self, column: &[NodeList], entries: &[Vec<AuditedEntry>]) -> Vec<Meaning> {
        const SAMPLE: usize = 60;
        let usual = usual_count(entries.iter().flatten());
        let sample: Vec<_> = column
            .iter()
            .zip(entries)
            .flat_map(|(listing, own)| own.iter().map(move |entry| (listing, entry)))
            .filter(|(_, entry)| entry.bare().count() == usual)
            .take(SAMPLE)
            .collect();
        let hits = |place: usize, meaning: Meaning| {
            let hits = sample.iter().filter(|(listing, entry)| {
                let (mut nodes, number) = (
                    self.nodes_in(listing, entry.item.state),
                    entry.bare().nth(place),
                );
                nodes.any(|node| number.is_some_and(|own| meaning.fits(node, own.value, self)))
            });
            // A slip settles only what the other entries leave open.
            let sound = hits
                .clone()
                .filter(|(_, entry)| !self.known.is_blamed(entry.item.state));
            (sound.count(), hits.count())
        };
        let best = |place| {
            Meaning::ALL
                .into_iter()
                .rev()
                .max_by_key(|&meaning| hits(place, meaning))
        };
        (0..usual).filter_map(best).collect()
    }

    pub(super) fn entries(&mut self, column: &[NodeList]) {
        for (listing, entries) in column.iter().zip(self.check_entries(column)) {
            self.record(listing.cell, &entries);
        }
    }

    pub(super) fn record(&mut self, cell: &Cell, entries: &[(Range<usize>, bool)]) {
        for (lexemes, holds) in entries {
            self.ledger.settle(&cell.tokens, lexemes.clone(), *holds);
        }
        let is_unsure = |atom: &Atom| atom.is("?\u{fffd}") && !atom.struck;
        if !entries.is_empty() && cell.tokens.atoms.iter().any(is_unsure) {
            self.leave_cell(cell);
        }
    }

    pub(super) fn leave_cell(&mut self, cell: &Cell) {
        self.ledger.leave(&cell.tokens.atoms);
    }

    fn nodes_in<'a>(
        &'a self,
        listing: &'a NodeList,
        state: State,
    ) -> impl Iterator<Item = &'a Waiting> + Clone {
        let is_listed =
            |node: &&Waiting| listing.visits.is_empty() || listing.visits.contains(&node.visit);
        self.known.of(state, listing.turn).filter(is_listed)
    }

    /// An entry that a list has twice is its second `copy` there, and needs a node of its own.
    fn is_accounted_for(
        &self,
        listing: &NodeList,
        entry: &AuditedEntry,
        meanings: &[Meaning],
        copy: usize,
    ) -> bool {
        let state = entry.item.state;
        if entry.is_overfull(meanings.len()) {
            false
        } else if listing.is_judged && entry.is_name_alone() {
            true
        } else if listing.charged.contains(&state)
            || (listing.is_judged && self.known.is_blamed(state))
        {
            self.adds_nothing_to_slip(listing, entry, meanings.len())
        } else {
            let nodes = self.nodes_in(listing, state);
            let mut nodes =
                nodes.filter(|node| self.is_true_of(node, entry, meanings, listing.turn));
            nodes
                .nth(if listing.is_exact { copy - 1 } else { 0 })
                .is_some()
        }
    }

    /// Whether an entry that is charged for holds no more than the judge has seen.
    fn adds_nothing_to_slip(&self, listing: &NodeList, entry: &AuditedEntry, usual: usize) -> bool {
        let (item, others) = (entry.item, &entry.others);
        let nodes = || self.known.of(item.state, listing.turn);
        let slips = self.known.blamed.get(&item.state).into_iter().flatten();
        let written = Vec::from_iter(item.numbers.all().chain(slips.copied()));
        let is_known = |&number: &Number| {
            written.contains(&number.value)
                || nodes().any(|node| Meaning::any_holds(node, number, self))
        };
        // The judge charges for a wrong parent. Any other state here may be an entry that seems to be lacking.
        let has_parent = matches!(others[..], [one] if !listing.charged.contains(&one));
        let is_judged = |own: &Number| item.numbers.all().any(|judged| judged == own.value);
        (item.numbers.is_empty() || entry.values.is_empty() || entry.values.iter().any(is_judged))
            && (has_parent || others.is_empty() || nodes().any(|node| is_lineage(others, node)))
            && entry.asides.iter().all(is_known)
            && entry.values.len() <= item.numbers.all().count().max(usual)
    }

    fn is_true_of(
        &self,
        node: &Waiting,
        entry: &AuditedEntry,
        meanings: &[Meaning],
        turn: usize,
    ) -> bool {
        let is_free = entry.bare().count() < meanings.len() || node.ancestors.is_empty();
        let mut places = meanings.iter();
        let is_true = |&number: &Number| match number.label.map_or_else(|| places.next(), |_| None)
        {
            Some(meaning) if !is_free => meaning.holds(node, number, self),
            _ => Meaning::any_holds(node, number, self),
        };
        // A number that is set aside may also be an earlier value.
        let dearer = self
            .known
            .of(node.visit.state, turn)
            .filter(|other| other.visit.g > node.visit.g);
        let is_aside = |&aside: &Number| {
            !aside.value.is_finite()
                || Meaning::any_holds(node, aside, self)
                || self.is_value_of(dearer.clone(), aside)
        };
        // Where states are numbers, that earlier value may have passed for a parent.
        let is_earlier = |&other: &State| {
            let value = self.lexicon.world.name(other).parse();
            value.is_ok_and(|value| self.is_value_of(dearer.clone(), Number::plain(value)))
        };
        entry.values.iter().all(is_true)
            && entry.asides.iter().all(is_aside)
            && (self.are_ancestors(&entry.others, node) || entry.others.iter().all(is_earlier))
            && (entry.others != [node.visit.state] || node.ancestors.is_empty())
    }

    /// Whether it is the g or the f of one of these nodes.
    pub(super) fn is_value_of<'a>(
        &self,
        mut nodes: impl Iterator<Item = &'a Waiting>,
        number: Number,
    ) -> bool {
        nodes.any(|node| {
            Meaning::G.holds(node, number, self) || Meaning::F.holds(node, number, self)
        })
    }

    /// After a slip on its way, a node may have any path that leaves the start once.
    pub(super) fn are_ancestors(&self, states: &[State], node: &Waiting) -> bool {
        let starts = states.iter().filter(|&&state| self.lexicon.is_start(state));
        states.is_empty()
            || is_lineage(states, node)
            || (starts.count() < 2 && node.path().iter().any(|&own| self.known.is_blamed(own)))
    }
}
