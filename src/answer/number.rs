//! Numbers as people write them: with a decimal comma, a root, or the sum that gives them.

use std::iter::successors;

use super::atom::{Atom, AtomKind, atoms};
use super::lexicon::Lexicon;
use crate::base::cost::{Cost, Margin};
use crate::engine::Priority;
use crate::problem::grid::SQRT_2;

/// The words that call a number a cost.
pub const COST: &str = "cout coute cost costs longueur length distance kosten coste costo custo";
pub const INFINITY: &str = "inf infini infinity infinite infty";

/// `9`, `6+3`, or `f=6+3=9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: Cost,
    pub label: Option<Priority>,
    /// The first term and the last, if it is a sum.
    pub terms: Option<[Cost; 2]>,
    pub is_false_sum: bool,
    /// The problem's own unit follows it.
    pub has_unit: bool,
}

impl Number {
    pub fn plain(value: Cost) -> Self {
        Self {
            value,
            label: None,
            terms: None,
            is_false_sum: false,
            has_unit: false,
        }
    }
}

pub struct NumberReader<'a> {
    pub atoms: &'a [Atom],
    /// None in a cell that holds numbers alone, where a comma is a decimal one.
    pub lexicon: Option<&'a Lexicon>,
    /// How many brackets are open. Within them, a comma is likelier to part two numbers.
    pub depth: usize,
}

/// `6+3`, or `6-3`.
struct WrittenSum {
    added: Cost,
    taken: Cost,
    terms: Option<[Cost; 2]>,
    end: usize,
}

impl NumberReader<'_> {
    /// The number that starts at `at`, and where it ends. A dash is no minus here: it may join two states.
    pub fn read(&self, at: usize) -> Option<(Number, usize)> {
        let next = |side: &WrittenSum| {
            self.is(side.end, "=")
                .then(|| self.sum(side.end + 1, "+"))?
        };
        let sides = Vec::from_iter(successors(self.sum(at, "+"), next));
        // In `9 = 6+3` as in `6+3 = 9`, the value is the side that is no sum.
        let plain = sides.iter().rfind(|side| side.terms.is_none());
        let differ = |[left, right]: &[WrittenSum; 2]| {
            self.lexicon
                .is_some_and(|lexicon| !lexicon.agrees(left.added, right.added))
        };
        let number = Number {
            terms: sides.iter().rev().find_map(|side| side.terms),
            is_false_sum: sides.array_windows().any(differ),
            ..Number::plain(plain.or(sides.first())?.added)
        };
        Some((number, sides.last()?.end))
    }

    /// The terms from `at` on, for as long as one of `signs` joins them.
    fn sum(&self, mut at: usize, signs: &str) -> Option<WrittenSum> {
        let (first, end) = self.product(at)?;
        let mut sum = WrittenSum {
            added: Cost::ZERO,
            taken: Cost::ZERO,
            terms: None,
            end,
        };
        while let Some((term, end)) = self.product(at) {
            let is_taken = self.is(at.wrapping_sub(1), signs) && !self.is(at - 1, "+");
            let side = if is_taken {
                &mut sum.taken
            } else {
                &mut sum.added
            };
            *side = *side + term;
            sum.terms = (end > sum.end).then_some([first, term]);
            (sum.end, at) = (end, end + 1);
            if !self.is(end, signs) {
                break;
            }
        }
        Some(sum)
    }

    fn is(&self, at: usize, signs: &str) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.is(signs))
    }

    fn digits(&self, at: usize) -> Option<&Atom> {
        self.atoms
            .get(at)
            .filter(|atom| atom.kind == AtomKind::Number)
    }

    /// `9`, or `1.4×149`.
    fn product(&self, at: usize) -> Option<(Cost, usize)> {
        let (factor, end) = self.plain(at)?;
        let is_x = self
            .atoms
            .get(end)
            .is_some_and(|atom| atom.is_among("x") && !atom.spaced);
        // Where states are numbers, the dot of `6=1 · 3=3` parts two entries.
        let may_part = self.lexicon.is_some_and(Lexicon::has_numbers_for_names);
        if (self.is(end, "×*") || (self.is(end, "·") && !may_part) || is_x)
            && let Some((other, end)) = self.plain(end + 1)
        {
            return Some((other.times(factor), end));
        }
        Some((factor, end))
    }

    fn plain(&self, at: usize) -> Option<(Cost, usize)> {
        if self.is(at, "∞") || self.atoms.get(at)?.is_among(INFINITY) {
            return Some((Cost::INFINITE, at + 1));
        }
        let is_root =
            |at| self.is(at, "√") && self.digits(at + 1).is_some_and(|two| two.written == "2");
        if is_root(at) {
            return Some((SQRT_2, at + 2));
        }
        let whole = self.digits(at)?;
        if is_root(at + 1) {
            return Some((SQRT_2 * whole.written.parse().ok()?, at + 3));
        }
        let (mut text, mut end) = (whole.written.to_string(), at + 1);
        let may_have_thousands = text.len() < 3
            && text != "0"
            && self.lexicon.is_some_and(|lexicon| !lexicon.numeric)
            && self.depth == 0;
        if let Some(group) = self.digits(end)
            && may_have_thousands
            && group.written.len() == 3
            && group.struck == whole.struck
        {
            (text, end) = (text + &group.written, end + 1);
        }
        if let Some(fraction) = self.fraction(end)
            && !text.contains('.')
        {
            (text, end) = (format!("{text}.{fraction}"), end + 2);
        }
        // A program prints 0.1 + 0.2 with more decimals than any cost has.
        let rounded = || {
            text.parse()
                .ok()
                .map(|float| Cost::from_length(float, Cost::MAX_DECIMALS))
        };
        Some((text.parse().ok().or_else(rounded)?, end))
    }

    /// The digits after a decimal comma at `at`.
    fn fraction(&self, at: usize) -> Option<&str> {
        let digits = self.digits(at + 1)?;
        if !self.is(at, ",") || self.atoms[at].spaced || digits.spaced {
            return None;
        }
        let is_zero = digits.written.bytes().all(|digit| digit == b'0');
        let is_list = self.is(at + 2, ",") && self.digits(at + 3).is_some_and(|next| !next.spaced);
        let is_likely = |lexicon: &Lexicon| {
            lexicon.has_decimals() || (!lexicon.numeric && !is_list && (self.depth == 0 || is_zero))
        };
        self.lexicon
            .is_none_or(is_likely)
            .then_some(&digits.written)
    }
}

/// The number in a cell that holds one, whatever follows it.
pub fn number(cell: &str) -> Option<Cost> {
    sum(cell).map(|(sum, _)| sum.size)
}

/// The number in a cell, with its sign. None if it offers another, as `4 or 5` does.
pub fn signed(cell: &str) -> Option<Margin> {
    let (sum, rest) = sum(cell)?;
    // A margin may be compared with zero.
    let is_compared = rest.first().is_some_and(|atom| atom.is("<>≤≥"));
    let mut beside = rest.iter().take_while(|atom| !atom.is("(["));
    beside
        .all(|atom| atom.kind != AtomKind::Number || (is_compared && atom.written == "0"))
        .then_some(sum)
}

/// What `6-3` or `1+2√2` comes to, and the atoms after it. Of `|9-7|=2`, only the end counts.
fn sum(cell: &str) -> Option<(Margin, Vec<Atom>)> {
    let mut atoms = atoms(cell.rsplit('=').next()?.trim_start_matches([' ', '\'']));
    let reader = NumberReader {
        atoms: &atoms,
        lexicon: None,
        depth: 0,
    };
    let start = atoms.iter().position(|atom| {
        atom.kind == AtomKind::Number || atom.is("√∞") || atom.is_among(INFINITY)
    })?;
    let WrittenSum {
        added, taken, end, ..
    } = reader.sum(start, "+-–")?;
    let size = if added.max(taken).is_finite() {
        added.gap(taken)
    } else {
        Cost::INFINITE
    };
    let is_negative = taken > added && !reader.is(0, "|");
    Some((Margin { size, is_negative }, atoms.split_off(end)))
}
