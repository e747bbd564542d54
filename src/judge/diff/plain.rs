//! Two tables of any other kind.

use rustc_hash::FxHashMap;

use super::gist::gist;
use super::{DiffCell, DiffTable};
use crate::answer::Fragment;
use crate::answer::facts::FactTable;
use crate::answer::heading::Role;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::signed;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::section::RowLabel;
use crate::answer::{Section, quoted};

/// Any other two tables: columns by their role, rows in order, cells by their words and numbers.
pub(super) fn plain_tables(expected: &Section, answer: &Section, lexicon: &Lexicon) -> DiffTable {
    let [ours, mut theirs] = comparable_rows([expected, answer]);
    // Where each row is about a state or an edge, their order says nothing.
    let has_keys = !matches!(expected.sheet(), None | Some(FactTable::Climb));
    let has_edges = expected.sheet() == Some(FactTable::Consistency);
    if has_keys {
        put_in_order_of(&ours, &mut theirs, has_edges);
    }
    let cell = |row: usize, index: usize| {
        let own = ours.get(row).map(|cells| &cells[index]);
        let column = counterpart(expected, answer, index);
        let found = column.and_then(|index| Some(&theirs.get(row)?[index]));
        let has_same_key =
            || has_edges && index == 0 && ends(&ours[row][0]) == ends(&theirs[row][0]);
        DiffCell {
            differs: !own
                .zip(found)
                .is_some_and(|(a, b)| say_the_same(a, b, lexicon) || has_same_key()),
            expected: own.map(|text| quoted(text)),
            found: found.map(|text| quoted(text)),
        }
    };
    let row = |row| Vec::from_iter((0..expected.columns.len()).map(|index| cell(row, index)));
    let headings = expected.columns.iter().map(|own| quoted(&own.heading));
    DiffTable {
        headings: headings.collect(),
        rows: (0..ours.len().max(theirs.len())).map(row).collect(),
        ..DiffTable::default()
    }
}

/// The rows of each table. A row of totals counts only if both have one.
fn comparable_rows(sections: [&Section; 2]) -> [Vec<&Vec<Fragment>>; 2] {
    let is_total = |row: &Vec<Fragment>| RowLabel::of(&row[0]) == RowLabel::Total;
    let has_total = sections.iter().all(|own| own.rows.iter().any(is_total));
    sections.map(|own| Vec::from_iter(own.rows.iter().filter(|row| has_total || !is_total(row))))
}

/// Gives each row of `theirs` the place of the first free row of `ours` that names the same state or edge.
fn put_in_order_of(ours: &[&Vec<Fragment>], theirs: &mut [&Vec<Fragment>], has_edges: bool) {
    let mut free: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (place, row) in ours.iter().enumerate().rev() {
        free.entry(gist(&row[0])).or_default().push(place);
    }
    let edges = ours.iter().filter(|_| has_edges).map(|row| ends(&row[0]));
    let turned: FxHashMap<_, _> = edges.zip(0..).collect();
    theirs.sort_by_cached_key(|row| {
        let same = free.get_mut(&gist(&row[0])).and_then(Vec::pop);
        same.or_else(|| turned.get(&ends(&row[0])).copied())
            .unwrap_or(usize::MAX)
    });
}

/// The edge that a cell names, whichever way round.
fn ends(cell: &str) -> Vec<String> {
    let mut words = gist(cell);
    words.sort();
    words
}

/// The column of `answer` that stands for the one at `index` in `expected`.
fn counterpart(expected: &Section, answer: &Section, index: usize) -> Option<usize> {
    let is_of_turns = expected.index(Role::Turn).is_some() && expected.sheet().is_none();
    if is_of_turns && expected.columns.len() == answer.columns.len() {
        return Some(index);
    }
    let role = expected.columns[index].role;
    let earlier = (0..index).filter(|&own| expected.columns[own].role == role);
    (0..answer.columns.len())
        .filter(|&own| answer.columns[own].role == role)
        .nth(earlier.count())
}

/// Whether two cells have the same words and numbers, or state the same result.
fn say_the_same(a: &Fragment, b: &Fragment, lexicon: &Lexicon) -> bool {
    let stated = |text| {
        Stated::read(
            std::slice::from_ref(text),
            lexicon,
            ResultContext::default(),
        )
    };
    let is_negative = |text: &Fragment| signed(text).is_some_and(|number| number.is_negative);
    (gist(a) == gist(b) && is_negative(a) == is_negative(b))
        || (stated(a).path.is_some() && stated(a) == stated(b))
}
