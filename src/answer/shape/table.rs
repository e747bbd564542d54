//! Cells in rows, before it is known what they are for.

use crate::answer::atom::AtomKind;
use crate::answer::cell::Cell;
use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;
use crate::answer::token::NumberStyle;
use crate::base::cost::Cost;
use crate::files::Location;
use crate::problem::State;

/// The share of cells with one entry in a column that holds no lists.
const SINGLE_ENTRIES: f64 = 0.75;
/// The number of cells from which a column is found to number the turns.
const COUNTER_SAMPLE: usize = 40;
/// The share of numbers that must follow the one above. Turns may be skipped or misnumbered.
const COUNTING: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct TableCell {
    pub text: Fragment,
    pub cell: Cell,
    /// The cell above is merged down over it.
    pub is_covered: bool,
}

#[derive(Clone, Debug)]
pub struct AnswerTable {
    pub at: Location,
    /// One for each column, or none.
    pub headings: Vec<Fragment>,
    /// All of one length.
    pub rows: Vec<Vec<TableCell>>,
    /// The column that gives each vertex's best distance, as Dijkstra's table does.
    pub distances: Option<usize>,
}

impl TableCell {
    pub fn new(text: Fragment, lexicon: &Lexicon) -> Self {
        if text.is_empty() {
            return Self::blank();
        }
        let text = super::distances::with_names(&text, lexicon).unwrap_or(text);
        Self {
            cell: Cell::parse(&text, lexicon, NumberStyle::Valued),
            text,
            is_covered: false,
        }
    }

    pub fn blank() -> Self {
        Self {
            cell: Cell {
                is_blank: true,
                ..Cell::default()
            },
            ..Self::default()
        }
    }

    pub fn is_filled(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn has_states(&self) -> bool {
        !self.cell.items.is_empty()
    }

    /// Whether it holds words, and no state that is plainly one.
    pub fn is_wordy(&self) -> bool {
        self.cell.words > 0 && self.cell.names == 0
    }

    /// Its state, if it has just one.
    pub fn only_state(&self) -> Option<State> {
        let (first, others) = self.cell.items.split_first()?;
        others
            .iter()
            .all(|other| other.state == first.state)
            .then_some(first.state)
    }

    pub fn is_numbers(&self) -> bool {
        !self.cell.loose.is_empty() && self.cell.words <= 1
    }

    pub fn finite_number(&self) -> Option<Cost> {
        self.cell
            .loose
            .last()
            .copied()
            .filter(|number| number.is_finite())
    }

    /// The number of a turn: `3`, `3.` or `Step 3`.
    pub fn turn(&self, lexicon: &Lexicon) -> Option<u64> {
        let is_list = self.has_states() && self.text.starts_with(['⟨', '{', '[']);
        let has_name =
            !lexicon.numeric && self.cell.names > 0 && self.cell.tokens.guesses.is_empty();
        let mut numbers = self
            .text
            .atoms
            .iter()
            .filter(|atom| atom.kind == AtomKind::Number);
        let only = numbers
            .next()
            .filter(|_| !is_list && !has_name && numbers.next().is_none())?;
        only.written.trim_end_matches(".0").parse().ok()
    }
}

impl AnswerTable {
    pub fn new(at: Location, headings: Vec<Fragment>, rows: Vec<Vec<TableCell>>) -> Self {
        let mut table = Self {
            at,
            headings,
            rows,
            distances: None,
        };
        table.pad();
        table
    }

    pub fn pad(&mut self) {
        let width = self
            .rows
            .iter()
            .map(Vec::len)
            .fold(self.headings.len(), usize::max);
        self.rows
            .iter_mut()
            .for_each(|row| row.resize_with(width, TableCell::blank));
        if !self.headings.is_empty() {
            self.headings.resize(width, Fragment::default());
        }
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(self.headings.len(), Vec::len)
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", Fragment::as_str)
    }

    pub fn column(&self, column: usize) -> impl DoubleEndedIterator<Item = &TableCell> + Clone {
        self.rows.iter().map(move |row| &row[column])
    }

    /// Whether nearly all the cells of a column that hold states hold just one entry.
    pub fn holds_singles(&self, column: usize) -> bool {
        let with_states = self.column(column).filter(|slot| slot.has_states());
        mostly(
            with_states.map(|slot| slot.cell.items.len() == 1),
            SINGLE_ENTRIES,
        )
    }

    /// The column that numbers the turns.
    pub fn counter(&self, lexicon: &Lexicon) -> Option<usize> {
        (0..self.width()).find(|&column| counts(self.column(column), lexicon))
    }

    pub fn remove_column(&mut self, column: usize) {
        self.rows
            .iter_mut()
            .for_each(|row| drop(row.remove(column)));
        if !self.headings.is_empty() {
            self.headings.remove(column);
        }
    }

    /// Its rows as they would be typed on lines.
    pub fn lines(&self) -> impl Iterator<Item = Fragment> {
        let rows = self.rows.iter().map(|row| {
            line(
                row.iter()
                    .filter(|slot| !slot.is_covered)
                    .map(|slot| &slot.text),
            )
        });
        [line(self.headings.iter())]
            .into_iter()
            .chain(rows)
            .filter(|line| !line.is_empty())
    }
}

/// A row as a line. A label is followed by a colon, and lone states by commas.
pub fn line<'a>(cells: impl Iterator<Item = &'a Fragment>) -> Fragment {
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_labelled = matches!(cells[..], [label, _] if !label.contains([':', '=']) && label.contains(char::is_alphabetic));
    Fragment::join(cells, if is_labelled { " : " } else { "\t" })
}

/// Whether these cells count up, one by one.
pub fn counts<'a>(slots: impl Iterator<Item = &'a TableCell>, lexicon: &Lexicon) -> bool {
    let filled: Vec<_> = slots
        .filter(|slot| slot.is_filled() && !slot.is_covered)
        .take(COUNTER_SAMPLE)
        .collect();
    let mut numbers: Vec<_> = filled
        .iter()
        .filter_map(|slot| slot.turn(lexicon))
        .collect();
    let written = numbers.len();
    numbers.dedup();
    let follows = |pair: &[u64]| pair[0].checked_add(1) == Some(pair[1]);
    match numbers[..] {
        [only] => filled.len() <= 2 && only <= 1,
        _ => 2 * written >= filled.len() && mostly(numbers.windows(2).map(follows), COUNTING),
    }
}

pub fn transposed(rows: &[Vec<TableCell>]) -> Vec<Vec<TableCell>> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let slot = |row: &Vec<TableCell>, column: usize| {
        row.get(column)
            .map_or_else(TableCell::blank, |slot| TableCell {
                is_covered: false,
                ..slot.clone()
            })
    };
    (0..width)
        .map(|column| rows.iter().map(|row| slot(row, column)).collect())
        .collect()
}
