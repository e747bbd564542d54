//! Cutting a grid into the tables and the lines that a person sees in it.

mod headers;
mod sides;

use super::table::{self, AnswerTable, TableCell, counts, transposed};
use super::{LineOrTable, TextLine, struck, vertices};
use crate::answer::atom::AtomKind;
use crate::answer::chain::PATH;
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::Passages;
use crate::answer::rate::mostly;
use crate::answer::section::RowLabel;
use crate::answer::title;
use crate::answer::token::Token;
use crate::files::{GridCell, Location, Unreadable};

/// In bytes. Reading a cell takes a hundred times its size.
const LONGEST_CELL: usize = 1 << 20;
/// Empty cells included, and the text that merged cells repeat.
const MOST_SLOTS: usize = 1_000_000;
const MOST_TEXT: usize = 16 << 20;
/// The share of labels in a first column that holds the headings.
const LABELS_DOWN: f64 = 0.75;
/// The share of headings in the first row of a table that was transposed, for that row to be its header.
const HEADINGS_ACROSS: f64 = 0.6;
/// The share of cells that bear their own label in a program's printout.
const SELF_LABELLED: f64 = 0.8;

type CutRows = Vec<Vec<TableCell>>;

pub fn cut(
    grid: &[Vec<GridCell>],
    at: &Location,
    lexicon: &Lexicon,
    passages: &mut Passages,
) -> Result<Vec<LineOrTable>, Unreadable> {
    let mut cutter = Cutter {
        lexicon,
        at,
        parts: Vec::new(),
    };
    let mut rows = slots(grid, at, lexicon, passages)?;
    struck::drop_rows(&mut rows);
    for side in cutter.sides(rows) {
        cutter.stack(side);
    }
    Ok(cutter.parts)
}

/// Parses each cell, and pads the rows to one width. A cell that is merged down is copied to each row that it covers.
fn slots(
    grid: &[Vec<GridCell>],
    at: &Location,
    lexicon: &Lexicon,
    passages: &mut Passages,
) -> Result<CutRows, Unreadable> {
    let width = grid.iter().map(Vec::len).max().unwrap_or(0);
    let is_too_long = |cell: &GridCell| cell.text().len() > LONGEST_CELL;
    if width * grid.len() > MOST_SLOTS || grid.iter().flatten().any(is_too_long) {
        return Err(Unreadable::TooLarge);
    }
    let (mut rows, mut bytes): (CutRows, _) = (Vec::new(), 0);
    for cells in grid {
        let mut row = Vec::with_capacity(width);
        let mut texts = passages.row(at, cells.iter().map(|cell| cell.text().trim().into()));
        for column in 0..width {
            let slot = match (cells.get(column), rows.last()) {
                (Some(GridCell::Text(_)), _) => {
                    TableCell::new(std::mem::take(&mut texts[column]), lexicon)
                }
                (Some(GridCell::MergedUp), Some(above)) => TableCell {
                    is_covered: true,
                    ..above[column].clone()
                },
                _ => TableCell::blank(),
            };
            bytes += slot.text.len();
            if bytes > MOST_TEXT {
                return Err(Unreadable::TooLarge);
            }
            row.push(slot);
        }
        rows.push(row);
    }
    Ok(rows)
}

struct Cutter<'a> {
    lexicon: &'a Lexicon,
    at: &'a Location,
    parts: Vec<LineOrTable>,
}

fn filled(row: &[TableCell]) -> impl Iterator<Item = &TableCell> + Clone {
    row.iter().filter(|slot| slot.is_filled())
}

impl Cutter<'_> {
    /// Reads tables that stand one under another, with empty rows or titles between them.
    fn stack(&mut self, rows: CutRows) {
        let mut block: CutRows = Vec::new();
        for row in rows {
            let own: Vec<_> = filled(&row).filter(|slot| !slot.is_covered).collect();
            let is_text = match own[..] {
                [] => true,
                [only]
                    if block.is_empty() && only.cell.items.len() > 2 && self.is_after_label() =>
                {
                    true
                }
                [only] => row.len() == 1 || is_sentence(only) || title::is_title(&only.text),
                _ => block
                    .last()
                    .is_some_and(|above| self.is_result_in_spare_row(&row, above)),
            };
            if !is_text {
                block.push(row);
                continue;
            }
            self.block(std::mem::take(&mut block));
            for TableCell { text, .. } in own
                .iter()
                .filter(|slot| own.len() == 1 || slot.cell.words > 0)
            {
                text.split_before(|at| text.atoms[at].opens_line)
                    .into_iter()
                    .for_each(|line| self.line(line));
            }
        }
        self.block(block);
    }

    fn is_after_label(&self) -> bool {
        matches!(self.parts.last(), Some(LineOrTable::Line(line)) if line.text.ends_with(':'))
    }

    /// Whether a row of a form holds its printed number, and then `Path: S, A, G` or the like.
    fn is_result_in_spare_row(&self, row: &[TableCell], above: &[TableCell]) -> bool {
        let states_path = |slot: &TableCell| slot.cell.items.len() > 1 && says_path(slot);
        row[0].cell.words == 0
            && row[0].turn(self.lexicon).is_some()
            && row.iter().any(states_path)
            && !above.iter().any(states_path)
            && filled(&row[1..]).all(|slot| slot.cell.words > 0)
    }

    fn line(&mut self, text: Fragment) {
        let line = TextLine::new(self.at.clone(), text);
        self.parts.push(LineOrTable::Line(line));
    }

    /// Reads consecutive rows as one table, in whichever shape they have, or else as lines.
    fn block(&mut self, mut rows: CutRows) {
        let Some(first) = rows.first() else { return };
        let is_facts = super::is_of_facts(first.iter().map(|slot| &slot.text));
        let is_upright = rows.len() > 2 && !self.has_labels_down(&rows[..rows.len() - 1]);
        // A table of rounds has its result in the row of its total.
        let has_total = |row: &[TableCell]| {
            RowLabel::of(&row[0].text) == RowLabel::Total
                && Column::read(&first[0].text).role == Role::Bound
        };
        let last_turn = rows
            .iter()
            .rposition(|row| has_total(row) || !self.is_result(row, is_upright));
        let results = rows.split_off(last_turn.map_or(rows.len(), |last| last + 1));
        if !is_facts && let Some(table) = vertices::table(&rows, self.at, self.lexicon) {
            self.parts.push(LineOrTable::Table(table));
        } else if is_printout(&rows) && !has_headings(&rows) {
            for row in &rows {
                self.line(Fragment::join(filled(row).map(|slot| &slot.text), "\t"));
            }
        } else if self.has_labels_down(&rows) {
            self.labelled_rows(rows);
        } else {
            self.upright(rows);
        }
        for mut row in results {
            // The goal may stand in the popped column, beside its path.
            if row.iter().any(|slot| slot.cell.items.len() > 2) {
                row.retain(|slot| !self.is_goal(slot));
            }
            self.labelled_line(&row);
        }
    }

    fn is_goal(&self, slot: &TableCell) -> bool {
        slot.only_state()
            .is_some_and(|state| self.lexicon.is_goal(state))
    }

    /// Whether a row states a result: a label, then a path or a number. Under an upright table, it may give both.
    fn is_result(&self, row: &[TableCell], is_upright: bool) -> bool {
        let Some(label) = filled(row).next().filter(|slot| is_label(slot)) else {
            return false;
        };
        let is_path = |states: &[_]| self.lexicon.runs_to_goal(states);
        let pops_goal = row.iter().any(|slot| self.is_goal(slot));
        let has_path = row
            .iter()
            .any(|slot| slot.cell.items.len() > 2 && is_path(&slot.cell.states()));
        let states: Vec<_> = row.iter().flat_map(|slot| slot.cell.states()).collect();
        (is_upright && (says_path(label) || (has_path && !pops_goal)))
            || (filled(row).count() == 2 && (states.is_empty() || is_path(&states)))
    }

    /// Whether the headings run down the first column.
    fn has_labels_down(&self, rows: &[Vec<TableCell>]) -> bool {
        let first = (0..rows[0].len())
            .find(|&column| rows.iter().any(|row| row[column].is_filled()))
            .unwrap_or(0);
        let counts_across = filled(&rows[0]).count() > 3 && counts(rows[0].iter(), self.lexicon);
        let labels = rows
            .iter()
            .skip(usize::from(counts_across))
            .map(|row| &row[first])
            .filter(|slot| slot.is_filled());
        let has_header = self.is_header(&rows[0])
            && rows[0]
                .iter()
                .skip(first + 1)
                .all(|slot| slot.turn(self.lexicon).is_none());
        if has_header && filled(&rows[0]).count() > 2 {
            return false;
        }
        let counts_down = counts(rows.iter().map(|row| &row[first]), self.lexicon);
        (counts_across && !counts_down && rows.len() > 1)
            || mostly(labels.map(is_label), LABELS_DOWN)
    }

    /// Reads rows that each start with a label: a table with its turns as columns, or labels with their values.
    fn labelled_rows(&mut self, rows: CutRows) {
        let label = |row: &Vec<TableCell>| filled(row).next().map(|slot| slot.text.clone());
        let is_wide = rows.iter().any(|row| filled(row).count() > 2);
        if !is_wide || rows.len() == 1 {
            return rows.iter().for_each(|row| self.labelled_line(row));
        }
        for rows in rows.chunk_by(|_, next| label(next) != label(&rows[0])) {
            let mut turned = transposed(rows);
            turned.retain(|row| filled(row).next().is_some());
            let has_labels = turned
                .first()
                .is_some_and(|first| mostly(filled(first).map(may_be_heading), HEADINGS_ACROSS));
            let headings = if has_labels {
                turned.remove(0).into_iter().map(|slot| slot.text).collect()
            } else {
                Vec::new()
            };
            self.table(headings, turned);
        }
    }

    fn labelled_line(&mut self, row: &[TableCell]) {
        let mut cells = filled(row).map(|slot| &slot.text);
        let (label, value) = (cells.next(), Fragment::join(cells, ", "));
        self.line(table::line(label.into_iter().chain([&value])));
    }

    /// Reads a table with a row for each turn. A header below such rows starts another table.
    fn upright(&mut self, rows: CutRows) {
        let (mut headings, mut body) = (Vec::new(), Vec::new());
        for (index, row) in rows.into_iter().enumerate() {
            if !(self.is_later_header(&row) || (index == 0 && self.is_header(&row))) {
                body.push(row);
                continue;
            }
            if !body.is_empty() {
                self.table(std::mem::take(&mut headings), std::mem::take(&mut body));
            }
            // In a header of two rows, the lower heading is the column's own.
            headings.resize(row.len(), Fragment::default());
            for (heading, slot) in headings
                .iter_mut()
                .zip(row)
                .filter(|(_, slot)| slot.is_filled())
            {
                *heading = slot.text;
            }
        }
        self.table(headings, body);
    }

    fn table(&mut self, headings: Vec<Fragment>, rows: CutRows) {
        self.parts.push(LineOrTable::Table(AnswerTable::new(
            self.at.clone(),
            headings,
            rows,
        )));
    }
}

/// A title or a remark, as against a lone entry with a word or two beside it.
fn is_sentence(TableCell { cell, text, .. }: &TableCell) -> bool {
    let is_entry =
        cell.items.len() == 1 && cell.names == 1 && cell.words <= 2 && !text.contains(':');
    cell.words > 0 && !is_entry && !cell.repeats
}

fn is_label(slot: &TableCell) -> bool {
    slot.is_wordy() && slot.cell.loose.is_empty()
}

/// Words, or a letter that is not plainly a state.
fn may_be_heading(TableCell { cell, .. }: &TableCell) -> bool {
    cell.names == 0 && cell.words + cell.items.len() > 0
}

fn says_path(slot: &TableCell) -> bool {
    slot.text
        .atoms
        .iter()
        .find(|atom| atom.kind == AtomKind::Word)
        .is_some_and(|word| word.is_among(PATH))
}

/// Whether each cell bears its own label, as in `node = M | open = [C, L]`. Its columns are then by chance.
fn is_printout(rows: &CutRows) -> bool {
    let has_label = |slot: &TableCell| {
        let first = slot.cell.tokens.all().find(|token| {
            !matches!(
                token,
                Token::Open(_) | Token::Link | Token::Number(_) | Token::Close
            )
        });
        first == Some(Token::Word) && !slot.cell.repeats
    };
    let with_states = rows.iter().flatten().filter(|slot| slot.has_states());
    rows.len() > 1 && mostly(with_states.map(has_label), SELF_LABELLED)
}

fn has_headings(rows: &CutRows) -> bool {
    let is_bare = |slot: &TableCell| {
        !slot.has_states()
            && !slot.text.contains([':', '='])
            && !slot.text.contains(char::is_numeric)
    };
    let headings = |row: &Vec<TableCell>| Vec::from_iter(row.iter().map(|slot| slot.text.clone()));
    rows.first().is_some_and(|top| {
        top.iter().all(is_bare) && crate::answer::header::columns(&headings(top)).is_some()
    })
}
