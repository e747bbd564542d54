//! Two tables of any other kind.

use super::gist::gist;
use super::{DiffCell, DiffTable};
use crate::answer::Fragment;
use crate::answer::facts::FactTable;
use crate::answer::heading::Role;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::signed;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::section::Label;
use crate::answer::{Section, quoted};
use rustc_hash::FxHashMap;

/// Any other two tables: columns by their role, rows in order, cells by their words and numbers.
pub(super) fn plain_tables(expected: &Section, answer: &Section, lexicon: &Lexicon) -> DiffTable {
    let is_total = |row: &&Vec<Fragment>| Label::of(&row[0]) == Label::Total;
    let has_total = expected.rows.iter().any(|row| is_total(&row))
        && answer.rows.iter().any(|row| is_total(&row));
    let [ours, mut theirs] = [expected, answer].map(|section| {
        section
            .rows
            .iter()
            .filter(|row| has_total || !is_total(row))
            .collect::<Vec<_>>()
    });
    // Where each row is about a state or an edge, their order says nothing.
    let key = |row: &Vec<Fragment>| {
        let mut words = gist(&row[0]);
        words.sort();
        words
    };
    let has_keys = expected
        .sheet()
        .is_some_and(|sheet| sheet != FactTable::Climb);
    if has_keys {
        let ranks: FxHashMap<_, _> = ours.iter().map(|row| key(row)).zip(0..).collect();
        theirs.sort_by_cached_key(|row| ranks.get(&key(row)).copied().unwrap_or(usize::MAX));
    }
    let is_same_layout = !has_keys
        && expected.columns.len() == answer.columns.len()
        && expected.index(Role::Turn).is_some()
        && expected.sheet().is_none();
    let counterpart = |index: usize| {
        if is_same_layout {
            return Some(index);
        }
        let role = expected.columns[index].role;
        let rank = expected.columns[..index]
            .iter()
            .filter(|column| column.role == role)
            .count();
        answer
            .columns
            .iter()
            .enumerate()
            .filter(|(_, column)| column.role == role)
            .nth(rank)
            .map(|(index, _)| index)
    };
    let same = |a: &Fragment, b: &Fragment| {
        let stated = |text: &Fragment| {
            Some(Stated::read(
                std::slice::from_ref(text),
                lexicon,
                ResultContext::default(),
            ))
            .filter(|stated| stated.path.is_some())
        };
        let is_negative = |text: &Fragment| signed(text).is_some_and(|number| number.is_negative);
        (gist(a) == gist(b) && is_negative(a) == is_negative(b))
            || (stated(a).is_some() && stated(a) == stated(b))
    };
    let cell = |row: usize, index: usize| {
        let expected = ours.get(row).map(|cells| &cells[index]);
        let found = theirs
            .get(row)
            .zip(counterpart(index))
            .map(|(cells, index)| &cells[index]);
        DiffCell {
            differs: !expected.zip(found).is_some_and(|(a, b)| {
                same(a, b) || (has_keys && index == 0 && key(ours[row]) == key(theirs[row]))
            }),
            expected: expected.map(|text| quoted(text)),
            found: found.map(|text| quoted(text)),
        }
    };
    let rows = (0..ours.len().max(theirs.len()))
        .map(|row| {
            (0..expected.columns.len())
                .map(|index| cell(row, index))
                .collect()
        })
        .collect();
    DiffTable {
        headings: expected
            .columns
            .iter()
            .map(|column| quoted(&column.heading))
            .collect(),
        rows,
        ..DiffTable::default()
    }
}
