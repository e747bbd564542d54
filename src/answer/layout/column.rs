//! One column, with its cells read in the one notation that the whole column uses.

use rustc_hash::FxHashSet;

use crate::answer::cell::{Cell, Head};
use crate::answer::guess::{Guess, Guesses};
use crate::answer::heading::{Column, Role};
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::quoted;
use crate::answer::rate::mostly;
use crate::answer::row::WrittenCell;
use crate::answer::shape::table::TableCell;
use crate::answer::token::NumberStyle;
use crate::base::cost::Cost;
use crate::problem::State;

/// The most entries in one column, once each "idem" is written out.
const MOST_ITEMS: usize = 500_000;
/// The number of rows, and of entries in each, from which the notation is chosen.
const NOTATION_SAMPLE: usize = 12;
/// The share of cells with one state in a column of pops. The others may mention a second.
const SINGLE_POPS: f64 = 0.66;
/// The share of cells with words in a column of remarks.
const WORDY: f64 = 0.6;
/// The share of rows that keep every state in a list that only grows. The others are slips.
const GROWING: f64 = 0.75;
/// The share of runs that must look like one node for all to be read so. The start has no parent.
const LONG_ENTRIES: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub header: Column,
    pub cells: Vec<WrittenCell>,
    /// It lists states that are not reached yet, at ∞, as Dijkstra's table does.
    pub has_infinities: bool,
    /// Each of its entries is written as a path, or with its parent.
    pub has_long_entries: bool,
    /// The column as it is written, if each cell has one such entry. It may be a column of paths.
    pub paths: Option<Box<Self>>,
}

/// Whether a cell shows its list after the pop of its row, or before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellTiming {
    After,
    Before,
}

impl CellTiming {
    /// The turn after which the list in `row` stands.
    pub fn turn(self, row: usize) -> usize {
        row + usize::from(self == Self::After)
    }
}

pub const TIMINGS: [CellTiming; 2] = [CellTiming::After, CellTiming::Before];

impl TableColumn {
    pub fn read(
        heading: &str,
        index: usize,
        slots: &[&TableCell],
        lexicon: &Lexicon,
        guesses: &mut Guesses,
    ) -> Self {
        let cells = if lexicon.numeric {
            numeric_cells(slots, lexicon, guesses)
        } else {
            slots.iter().map(|slot| slot.cell.clone()).collect()
        };
        let written = |(cell, slot): (Cell, &&TableCell)| WrittenCell {
            cell,
            text: quoted(&slot.text),
        };
        let cells = cells.into_iter().zip(slots).map(written).collect();
        let mut column = Self::new(heading, cells);
        let has_runs = column.header.role != Role::Path && column.items().any(|own| own.linked);
        if column.runs_are_entries(lexicon) != (has_runs && guesses.takes(Guess::Runs(index))) {
            column = column.with_nodes(lexicon);
        }
        column.drop_infinities(lexicon);
        column.find_repeats();
        column.write_out_repeats();
        column
    }

    pub fn new(heading: &str, cells: Vec<WrittenCell>) -> Self {
        Self {
            header: Column::read(heading),
            cells,
            has_infinities: false,
            has_long_entries: false,
            paths: None,
        }
    }

    /// The list as it stands after `turn` rows.
    pub fn at(&self, timing: CellTiming, turn: usize) -> Option<&WrittenCell> {
        self.cells.get(turn.checked_sub(timing.turn(0))?)
    }

    pub fn with_states(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells
            .iter()
            .map(|written| &written.cell)
            .filter(|cell| !cell.items.is_empty())
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.with_states().flat_map(|cell| &cell.items)
    }

    pub fn without_numbers(&self) -> Self {
        let mut column = self.clone();
        for item in column.cells.iter_mut().flat_map(|own| &mut own.cell.items) {
            (item.numbers, item.parent) = Default::default();
        }
        column
    }

    pub fn has_states(&self) -> bool {
        self.with_states().next().is_some()
    }

    /// Whether it has states, and too many cells hold several for it to be a column of pops.
    pub fn holds_lists(&self) -> bool {
        let singles = self.with_states().map(|cell| cell.live().count() <= 1);
        self.has_states() && !mostly(singles, SINGLE_POPS)
    }

    /// Whether its cells are mostly sentences.
    pub fn is_wordy(&self) -> bool {
        let cells = self.cells.iter().map(|written| &written.cell);
        let filled = cells.filter(|cell| cell.words + cell.items.len() > 0);
        mostly(filled.map(|cell| cell.words > 0), WORDY)
    }

    /// Whether states hardly ever leave it.
    pub fn only_grows(&self) -> bool {
        let keeps = |(before, after): (&Cell, &Cell)| {
            let after = set(after);
            before.live().all(|item| after.contains(&item.state))
        };
        let pairs = self.with_states().zip(self.with_states().skip(1));
        mostly(pairs.map(keeps), GROWING)
    }

    /// Whether states are seen to leave it, with no dots to hide them.
    pub fn loses_states(&self) -> bool {
        self.with_states().count() > 1
            && !self.only_grows()
            && self.with_states().all(|cell| !cell.is_partial)
    }

    /// With one node for each run of states.
    pub fn with_nodes(&self, lexicon: &Lexicon) -> Self {
        let long = || {
            self.with_states()
                .flat_map(Cell::runs)
                .filter(|run| run.len() > 1)
        };
        let from_start = long().filter(|run| lexicon.is_start(run[0].state)).count();
        let to_start = long()
            .filter(|run| lexicon.is_start(run[run.len() - 1].state))
            .count();
        let head = if from_start > to_start {
            Head::Last
        } else {
            Head::First
        };
        let cells = self.cells.iter().map(|written| WrittenCell {
            cell: written.cell.nodes(head),
            text: written.text.clone(),
        });
        let is_one =
            self.with_states().all(|cell| cell.runs().count() == 1) && from_start == long().count();

        Self {
            header: self.header.clone(),
            cells: cells.collect(),
            has_long_entries: true,
            paths: is_one.then(|| Box::new(self.clone())),
            ..*self
        }
    }

    /// `P-M, P-L` and `(M, P), (L, P)` are two entries each, where `L → M` and `[L, M]` are one list.
    fn runs_are_entries(&self, lexicon: &Lexicon) -> bool {
        let is_root = |run: &&[Item]| run.len() == 1 && lexicon.is_start(run[0].state);
        let runs = || {
            self.with_states()
                .flat_map(Cell::runs)
                .filter(|run| !is_root(run))
        };
        let has_one_number =
            |run: &[Item]| run.iter().filter(|item| !item.numbers.is_empty()).count() == 1;
        let is_several = self.with_states().any(|cell| cell.runs().count() > 1);
        mostly(runs().map(|run| run.len() > 1), LONG_ENTRIES)
            && (is_several || mostly(runs().map(has_one_number), LONG_ENTRIES))
    }

    fn drop_infinities(&mut self, lexicon: &Lexicon) {
        let is_unreached = |item: &Item| {
            // A dead end is at ∞ by its h, and has been reached.
            item.numbers.all().last() == Some(Cost::INFINITE) && lexicon.h(item.state).is_finite()
        };
        for written in &mut self.cells {
            self.has_infinities |= written.cell.items.iter().any(is_unreached);
            written.cell.items.retain(|item| !is_unreached(item));
        }
    }

    /// The words before a plus sign say "the same as above", and say so too where they stand alone.
    fn find_repeats(&mut self) {
        let wording = |WrittenCell { cell, text }: &WrittenCell| {
            let (words, _) = text.split_once('+')?;
            (cell.repeats && cell.words > 0).then(|| words.trim().to_owned())
        };
        if let Some(same) = self.cells.iter().find_map(wording) {
            for written in &mut self.cells {
                written.cell.repeats |= written.text == same;
            }
        }
    }

    /// Replaces "the same as above" by the entries above, followed by those that the cell adds.
    fn write_out_repeats(&mut self) {
        let mut items = 0;
        for row in 1..self.cells.len() {
            let (above, below) = self.cells.split_at_mut(row);
            let cell = &mut below[0].cell;
            // Between two additions, a dash says that nothing was added.
            let adds = cell.repeats && !cell.items.is_empty();
            let listed = above
                .iter()
                .rfind(|own| !adds || !own.cell.items.is_empty());
            let above = &listed.unwrap_or(&above[row - 1]).cell;
            items += above.items.len();
            if cell.repeats && items < MOST_ITEMS {
                let added = std::mem::take(&mut cell.items);
                let renewed: FxHashSet<_> = added.iter().map(|item| item.state).collect();
                cell.items = above
                    .items
                    .iter()
                    .filter(|item| !renewed.contains(&item.state))
                    .map(Item::implied)
                    .chain(added)
                    .collect();
                cell.is_partial |= above.is_partial;
            }
        }
    }
}

pub fn set(cell: &Cell) -> FxHashSet<State> {
    cell.live().map(|item| item.state).collect()
}

/// Where states are numbers, the cells in the notation that has the fewest misfits.
fn numeric_cells(slots: &[&TableCell], lexicon: &Lexicon, guesses: &mut Guesses) -> Vec<Cell> {
    let sample = &slots[..slots.len().min(NOTATION_SAMPLE)];
    let notations = [
        NumberStyle::Valued,
        NumberStyle::Bare,
        NumberStyle::ValueFirst,
    ]
    .map(|notation| (notation, misfits(sample, notation, lexicon)));
    // Costs seldom all happen to be the names of neighbours. In `2 1, 4 2`, the commas show that they do.
    let lists_pairs = |slot: &&TableCell| {
        let is_pair = |entry: &str| entry.split_whitespace().count() == 2;
        slot.text.contains(',') && slot.text.trim_start_matches('+').split(',').all(is_pair)
    };
    let has_pairs = lexicon.has_numbers_for_names() && sample.iter().any(lists_pairs);
    let is_bare = notations[1].1 == 0.0 && !has_pairs;
    let best = notations
        .into_iter()
        .skip(usize::from(is_bare))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(notation, _)| notation);
    let all = notations.into_iter().map(|(notation, _)| notation);
    let mut others = all.filter(|&own| lexicon.has_numbers_for_names() && Some(own) != best);
    let imposed = others.find(|&own| guesses.takes(Guess::Notation(own)));
    let read = |slot: &&TableCell| match imposed.or(best) {
        Some(NumberStyle::Valued) | None => slot.cell.clone(),
        Some(notation) => Cell::parse(&slot.text, lexicon, notation),
    };
    slots.iter().map(read).collect()
}

/// For each entry: the numbers that are left over, and the states that are no neighbour of an earlier one.
fn misfits(slots: &[&TableCell], notation: NumberStyle, lexicon: &Lexicon) -> f64 {
    let neighbours = |state| lexicon.moves(state).unwrap_or_default().into_keys();
    let mut near = FxHashSet::from_iter(lexicon.start());
    near.extend(lexicon.start().into_iter().flat_map(neighbours));
    let (mut misfits, mut items, mut valued_and_bare) = (0, 0, [0, 0]);
    for slot in slots {
        let cell = Cell::parse(&slot.text, lexicon, notation);
        let unknown = cell
            .tokens
            .indices()
            .filter(|&index| cell.is_unknown_name(index));
        misfits += cell.loose.len() + unknown.count();
        for item in cell.items.iter().take(NOTATION_SAMPLE) {
            let is_bare = item.numbers.is_empty();
            misfits += usize::from(!near.contains(&item.state));
            misfits += usize::from(notation == NumberStyle::Bare && !is_bare);
            valued_and_bare[usize::from(is_bare)] += usize::from(!item.linked);
            near.extend(neighbours(item.state));
        }
        items += cell.items.len();
    }
    // Entries have numbers all or none.
    (misfits + valued_and_bare[0].min(valued_and_bare[1])) as f64 / items.max(1) as f64
}
