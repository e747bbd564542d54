//! Numbers as people write them: with a decimal comma, a root, or the sum that gives them.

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
}

impl Number {
    pub fn plain(value: Cost) -> Self {
        Self {
            value,
            label: None,
            terms: None,
            is_false_sum: false,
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

impl NumberReader<'_> {
    /// The number that starts at `at`, and where it ends.
    pub fn read(&self, at: usize) -> Option<(Number, usize)> {
        let (first, mut end) = self.product(at)?;
        let mut number = Number::plain(first);
        // The terms and the total of the side of `=` that is being read.
        let (mut opening, mut total) = (first, first);
        let mut sides = Vec::new();
        while self.is(end, "+=")
            && let Some((next, after)) = self.product(end + 1)
        {
            if self.is(end, "+") {
                total = total + next;
                number.terms = Some([opening, next]);
            } else {
                sides.push((total, opening == total));
                (opening, total) = (next, next);
            }
            end = after;
        }
        sides.push((total, opening == total));
        number.is_false_sum = sides.windows(2).any(|pair| {
            self.lexicon
                .is_some_and(|lexicon| !lexicon.agrees(pair[0].0, pair[1].0))
        });
        // In `9 = 6+3` as in `6+3 = 9`, the value is the side that is no sum.
        number.value = sides
            .iter()
            .rfind(|(_, is_plain)| *is_plain)
            .unwrap_or(&sides[0])
            .0;
        Some((number, end))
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
        if (self.is(end, "×*·") || is_x)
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
    const MINUS: &str = "-–";
    let mut atoms = atoms(cell.rsplit('=').next()?.trim_start_matches([' ', '\'']));
    let reader = NumberReader {
        atoms: &atoms,
        lexicon: None,
        depth: 0,
    };
    let start = atoms.iter().position(|atom| {
        atom.kind == AtomKind::Number || atom.is("√∞") || atom.is_among(INFINITY)
    })?;
    let (mut added, mut end) = reader.plain(start)?;
    let mut taken = Cost::ZERO;
    if reader.is(0, MINUS) {
        std::mem::swap(&mut added, &mut taken);
    }
    while (reader.is(end, "+") || reader.is(end, MINUS))
        && let Some((term, after)) = reader.plain(end + 1)
    {
        let side = if reader.is(end, "+") {
            &mut added
        } else {
            &mut taken
        };
        (*side, end) = (*side + term, after);
    }
    let size = if added.max(taken).is_finite() {
        added.gap(taken)
    } else {
        Cost::INFINITE
    };
    let is_negative = taken > added && !reader.is(0, "|");
    Some((Margin { size, is_negative }, atoms.split_off(end)))
}
