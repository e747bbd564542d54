//! A wrong cell is surely wrong only if it is written as the right ones are.

use rustc_hash::FxHashSet;

use super::{Audit, quote};
use crate::answer::atom::{Atom, AtomKind, text_of};
use crate::answer::cell::{Cell, IDEM};
use crate::answer::doubt::Cause;
use crate::answer::entries::PARENT;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::token::{AND, FILLER, Token};
use crate::judge::Place;

/// A cell, after the number of its column.
type InColumn<'a> = (usize, &'a Cell);

impl Audit<'_> {
    /// No finding rests on a word or a sign that was not understood.
    /// One that also stands in a right cell of its column is a habit.
    pub(super) fn unknown_words(&self) -> Option<Cause> {
        let (right, wrong) = self.judged_cells();
        let spellings = right.iter().flat_map(|(_, own)| &own.tokens.guesses);
        let spellings = FxHashSet::from_iter(spellings);
        let habits = right
            .iter()
            .flat_map(|&(column, cell)| remarks(cell).map(move |own| (column, &own.folded)));
        let habits = FxHashSet::from_iter(habits);
        let cell = wrong.into_iter().find_map(|(column, cell)| {
            let is_unknown = |atom: &Atom| {
                let is_among = |list: &&str| atom.is_among(list);
                !habits.contains(&(column, &atom.folded))
                    && ![AND, FILLER, PARENT, IDEM].iter().any(is_among)
            };
            let is_odd = (remarks(cell).any(is_unknown) && !cell.items.is_empty())
                || mixes_cases(cell, self.lexicon)
                || sets_some_apart(cell)
                || !cell
                    .tokens
                    .guesses
                    .iter()
                    .all(|own| spellings.contains(own));
            is_odd.then_some(cell)
        });
        // A symbol of an unknown font, or a formula whose result was not saved.
        let is_unseen = |found: &&String| {
            found.contains('\u{fffd}') || (found.starts_with('=') && found.len() > 2)
        };
        let mut found = self.mark.findings.iter().map(|finding| &finding.found);
        let text = cell.map(|cell| text_of(&cell.tokens.atoms));
        let text = text.or_else(|| found.find(is_unseen).cloned())?;
        Some(Cause::Leftover(quote(&text)))
    }

    /// The right cells, and the wrong ones.
    pub(super) fn judged_cells(&self) -> (Vec<InColumn<'_>>, Vec<InColumn<'_>>) {
        let mut cells = [Vec::new(), Vec::new()];
        for (row, wrong) in self.mark.rows() {
            let places = [Place::Popped, Place::Frontier, Place::Reached];
            let written = [&row.popped, &row.frontier, &row.last];
            for (column, (place, written)) in places.iter().zip(written).enumerate() {
                cells[usize::from(wrong.contains(place))]
                    .extend(written.iter().map(|own| (column, &own.cell)));
            }
        }
        let others = self
            .mark
            .transcripts
            .iter()
            .skip(self.mark.evidence.tables.len());
        for line in others.flat_map(|transcript| &transcript.lines) {
            let all = line.cells.iter().enumerate();
            cells[usize::from(!line.wrong.is_empty())]
                .extend(all.filter_map(|(column, cell)| Some((column, cell.entries()?))));
        }
        cells.into()
    }
}

/// In `S, A, (B), (C)`, the brackets say something of B and C, such as that they are cut off.
fn sets_some_apart(Cell { tokens, items, .. }: &Cell) -> bool {
    let is_apart = |item: &Item| {
        tokens.is_open(item.head.wrapping_sub(1))
            && tokens.token(item.head + 1) == Some(Token::Close)
    };
    let written = || items.iter().filter(|item| !item.lexemes.is_empty());
    written().any(is_apart) && !written().all(is_apart)
}

/// In "on a [4, A]", the small letter is likelier a word than the state A.
fn mixes_cases(
    Cell {
        tokens,
        items,
        names,
        ..
    }: &Cell,
    lexicon: &Lexicon,
) -> bool {
    let is_respelt = |item: &Item| {
        !item.lexemes.is_empty()
            && !tokens.is_plain_name(item.head)
            && lexicon.world.name(item.state) != tokens.atom(item.head).written
    };
    *names > 0 && items.iter().any(is_respelt)
}

/// The words, the arrows and the odd signs of a cell, but for those that bring in an earlier value: `(instead of 13)`.
fn remarks(Cell { tokens, items, .. }: &Cell) -> impl Iterator<Item = &Atom> {
    let gives_value = |index: usize| {
        let is_sign =
            |other: &usize| !matches!(tokens.token(*other), Some(Token::Word | Token::Colon));
        let ends = [(0..index).rfind(is_sign), (index..).find(is_sign)];
        matches!(
            ends.map(|end| tokens.token(end?)),
            [Some(Token::Open(_)), Some(Token::Number(_))]
        )
    };
    let is_remark = move |&index: &usize| match tokens.lexemes[index].token {
        // The reader itself puts links between glued names.
        Token::Link | Token::Back | Token::Plus => {
            !items.is_empty()
                && tokens.atom(index).id.is_some()
                && matches!(tokens.atom(index).kind, AtomKind::Sign(_))
        }
        token => token.is_word() && !gives_value(index),
    };
    let words = tokens.indices().filter(is_remark);
    let signs = tokens
        .atoms
        .iter()
        .filter(|atom| matches!(atom.kind, AtomKind::Sign(_)) && atom.is("*✗✘❌×†"));
    words
        .map(|index| tokens.atom(index))
        .chain(signs)
        .filter(|atom| !atom.struck)
}
