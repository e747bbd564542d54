//! A table of turns, with its cells read and its layout brought to the lecture's.

use super::cell::{Cell, Item};
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::script::{Label, Section};
use super::{Unreadable, quoted};
use crate::engine::Priority;
use crate::problem::State;

/// The most entries in one table, once each "idem" is written out.
const MAX_ITEMS: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
pub struct Written {
    pub cell: Cell,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The student's own number for it.
    pub label: Option<u64>,
    /// Rows before it are left out on purpose.
    pub follows_gap: bool,
    /// None where the table has no such column.
    pub popped: Option<Written>,
    pub frontier: Option<Written>,
    pub last: Option<Written>,
}

#[derive(Clone, Debug, Default)]
pub struct Turns {
    /// The row of turn 0, if there is one.
    pub opening: Option<Row>,
    pub rows: Vec<Row>,
    pub frontier: Option<Column>,
    /// The reached or the expanded states, or the path.
    pub last: Option<Column>,
    pub guesses: Vec<(String, State)>,
}

/// Which columns should have numbers, and which of several last columns is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    pub valued_frontier: bool,
    pub valued_last: bool,
    pub wants_path: bool,
}

impl Written {
    /// The one state of a cell of the popped column.
    pub fn item(&self) -> Option<&Item> {
        self.cell.items.iter().find(|item| !item.struck).or(self.cell.items.first())
    }
}

impl Row {
    pub fn popped_item(&self) -> Option<&Item> {
        self.popped.as_ref()?.item()
    }

    fn cells(&self) -> impl Iterator<Item = &Written> {
        [&self.popped, &self.frontier, &self.last].into_iter().flatten()
    }
}

impl Turns {
    pub fn read(section: &Section, lexicon: &Lexicon, expectation: Expectation) -> Result<Self, Unreadable> {
        if let ([_], [row]) = (&section.columns[..], &section.rows[..]) {
            return Ok(Self::of_order(Cell::read(&row[0], lexicon, false)?, lexicon));
        }
        let mut preference = [Role::Reached, Role::Visited, Role::Expanded, Role::Path];
        preference.rotate_right(usize::from(expectation.wants_path));
        let last = preference.into_iter().find_map(|role| section.index(role));
        let mut turns = Self {
            frontier: section.column(Role::Frontier).cloned(),
            last: last.map(|index| section.columns[index].clone()),
            ..Self::default()
        };
        let valued_last = expectation.valued_last
            && turns.last.as_ref().is_some_and(|column| column.role == Role::Reached || column.value().is_some());

        let (mut follows_gap, mut items) = (false, 0);
        for cells in &section.rows {
            let label = section.index(Role::Turn).map(|index| Label::of(&cells[index]));
            if matches!(label, Some(Label::Gap | Label::Total)) {
                follows_gap = true;
                continue;
            }
            let read =
                |text: &String, valued| Ok(Written { cell: Cell::read(text, lexicon, valued)?, text: quoted(text) });
            let nodes = |written: Written| Written { cell: written.cell.ends_of_paths(lexicon), ..written };
            let mut row = Row {
                label: if let Some(Label::Number(number)) = label { Some(number) } else { None },
                follows_gap: std::mem::take(&mut follows_gap),
                popped: popped_text(section, cells).map(|text| read(&text, true)).transpose()?.map(nodes),
                frontier: section
                    .index(Role::Frontier)
                    .map(|index| read(&cells[index], expectation.valued_frontier))
                    .transpose()?
                    .map(nodes),
                last: last.map(|index| read(&cells[index], valued_last)).transpose()?,
            };
            if let Some(above) = turns.rows.last() {
                repeat(&mut row.frontier, &above.frontier);
                repeat(&mut row.last, &above.last);
            }
            items += row.cells().map(|written| written.cell.items.len()).sum::<usize>();
            if items > MAX_ITEMS {
                return Err(Unreadable::TooLarge);
            }
            turns.guesses.extend(row.cells().flat_map(|written| written.cell.guesses.iter().cloned()));
            turns.rows.push(row);
        }
        turns.tidy();
        Ok(turns)
    }

    /// One row for each state of a bare order of expansion.
    pub fn of_order(order: Cell, lexicon: &Lexicon) -> Self {
        let row = |item: Item| {
            let text = lexicon.world.name(item.state);
            Row {
                popped: Some(Written { cell: Cell { items: vec![item], ..Cell::default() }, text }),
                ..Row::default()
            }
        };
        Self {
            rows: order.items.into_iter().filter(|item| !item.struck).map(row).collect(),
            guesses: order.guesses,
            ..Self::default()
        }
    }

    fn tidy(&mut self) {
        // The unused rows of a form, and a closing "end" or "–".
        let is_void = |row: &Row| {
            row.cells().all(|written| written.cell.items.is_empty())
                && (row.popped.is_some() || row.cells().all(|written| written.cell.is_blank))
        };
        self.rows.truncate(self.rows.iter().rposition(|row| !is_void(row)).map_or(0, |last| last + 1));
        let Some(first) = self.rows.first() else { return };

        let alone = |cell: &Option<Written>| {
            cell.as_ref().map(|written| written.cell.states()).filter(|states| states.len() == 1)
        };
        let popped = first.popped_item().map(|item| vec![item.state]);
        let repeats_start = popped.is_some() && popped == alone(&first.frontier);
        let pops_start_again = self.rows.get(1).and_then(Row::popped_item).map(|item| vec![item.state]) == popped;
        let is_opening = match &first.popped {
            Some(_) => {
                popped.is_none() && first.label.is_none_or(|label| label <= 1) || (repeats_start && pops_start_again)
            }
            None => first.label == Some(0) || alone(&first.frontier).is_some(),
        };
        if is_opening {
            self.opening = Some(self.rows.remove(0));
        } else if repeats_start {
            self.shift_up();
        }
    }

    /// Some courses write the frontier from which a node leaves, not the one that it leaves behind.
    fn shift_up(&mut self) {
        let first_last = self.rows[0].last.as_ref().map_or(0, |written| written.cell.items.len());
        let lists_reached = self.last.as_ref().is_some_and(|column| column.role == Role::Reached);
        let last_lags = first_last == usize::from(lists_reached);
        let (mut frontier, mut last) = (None, None);
        for row in self.rows.iter_mut().rev() {
            frontier = std::mem::replace(&mut row.frontier, frontier);
            if last_lags {
                last = std::mem::replace(&mut row.last, last);
            }
        }
        self.opening = Some(Row { frontier, ..Row::default() });
    }
}

/// The popped cell, with the numbers that have columns of their own.
fn popped_text(section: &Section, cells: &[String]) -> Option<String> {
    let mut text = cells[section.index(Role::Popped)?].clone();
    for priority in Priority::ALL {
        let number = section.index(Role::Value(priority)).map(|index| &cells[index]);
        if let Some(number) =
            number.filter(|number| number.starts_with(char::is_numeric) && text.contains(char::is_alphanumeric))
        {
            text += &format!(" ({}={number})", priority.letter());
        }
    }
    Some(text)
}

/// Writes out an "idem".
fn repeat(written: &mut Option<Written>, above: &Option<Written>) {
    if let (Some(Written { cell, .. }), Some(above)) = (written, above)
        && cell.repeats
    {
        let added = std::mem::take(&mut cell.items);
        let renewed: rustc_hash::FxHashSet<_> = added.iter().map(|item| item.state).collect();
        cell.items =
            above.cell.items.iter().filter(|item| !renewed.contains(&item.state)).cloned().chain(added).collect();
        cell.is_partial |= above.cell.is_partial;
    }
}
