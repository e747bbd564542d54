//! Cutting a grid into the tables and the lines that a person sees in it.

mod headers;
mod sides;

use self::headers::add_headings;
use super::table::{self, Slot, Table, counts, mostly, transposed};
use super::{Part, struck, vertices};
use crate::mark::page::{Cell, Spot, Unreadable};
use crate::mark::read::atom::among;
use crate::mark::read::atom::words;
use crate::mark::read::chain::PATH;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::passage::Passages;
use crate::mark::read::title;
use crate::mark::read::token::Token;
use crate::problem::State;

/// In bytes. Reading a cell takes a hundred times its size.
const LONGEST_CELL: usize = 1 << 20;
/// Empty cells included, and the text that merged cells repeat.
const MOST_SLOTS: usize = 1_000_000;
const MOST_TEXT: usize = 16 << 20;

type Rows = Vec<Vec<Slot>>;

pub fn cut(
    grid: &[Vec<Cell>],
    at: &Spot,
    lexicon: &Lexicon,
    passages: &mut Passages,
) -> Result<Vec<Part>, Unreadable> {
    let mut cutter = Cutter {
        lexicon,
        at,
        parts: Vec::new(),
    };
    let mut rows = slots(grid, at, lexicon, passages)?;
    struck::drop_rows(&mut rows);
    for side in cutter.sides(rows) {
        cutter.bands(side);
    }
    Ok(cutter.parts)
}

/// A cell that is merged down holds for each row that it covers.
fn slots(
    grid: &[Vec<Cell>],
    at: &Spot,
    lexicon: &Lexicon,
    passages: &mut Passages,
) -> Result<Rows, Unreadable> {
    let width = grid.iter().map(Vec::len).max().unwrap_or(0);
    let is_too_long = |cell: &Cell| cell.text().len() > LONGEST_CELL;
    if width * grid.len() > MOST_SLOTS || grid.iter().flatten().any(is_too_long) {
        return Err(Unreadable::TooLarge);
    }
    let (mut rows, mut bytes): (Rows, _) = (Vec::new(), 0);
    for cells in grid {
        let mut row = Vec::with_capacity(width);
        let mut texts = passages.row(at, cells.iter().map(Cell::text));
        for column in 0..width {
            let slot = match (cells.get(column), rows.last()) {
                (Some(Cell::Text(_)), _) => Slot::new(std::mem::take(&mut texts[column]), lexicon),
                (Some(Cell::MergedUp), Some(above)) => Slot {
                    is_covered: true,
                    ..above[column].clone()
                },
                _ => Slot::blank(),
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
    at: &'a Spot,
    parts: Vec<Part>,
}

fn filled(row: &[Slot]) -> impl Iterator<Item = &Slot> + Clone {
    row.iter().filter(|slot| slot.is_filled())
}

impl Cutter<'_> {
    /// Tables one under another: empty rows and titles part them.
    fn bands(&mut self, rows: Rows) {
        let is_one_column = rows.iter().all(|row| filled(row).count() <= 1);
        let mut band = Vec::new();
        for row in rows {
            let own: Vec<_> = filled(&row).filter(|slot| !slot.is_covered).collect();
            match own[..] {
                [] => self.band(std::mem::take(&mut band)),
                [only] if is_one_column || is_sentence(only) || title::is_title(&only.text) => {
                    let text = only.text.clone();
                    self.band(std::mem::take(&mut band));
                    for line in text.split_before(|at| text.atoms[at].opens_line) {
                        self.line(line);
                    }
                }
                _ if band
                    .last()
                    .is_some_and(|above| self.is_result_in_spare_row(&row, above)) =>
                {
                    self.band(std::mem::take(&mut band));
                    let cells = own.iter().filter(|slot| slot.cell.words > 0);
                    cells.for_each(|slot| self.line(slot.text.clone()));
                }
                _ => band.push(row),
            }
        }
        self.band(band);
    }

    /// Whether a row of a form holds nothing but its printed number, `Path: S, A, G` and the like.
    fn is_result_in_spare_row(&self, row: &[Slot], above: &[Slot]) -> bool {
        let names_path = |slot: &Slot| {
            slot.cell.words > 0
                && slot.cell.items.len() > 1
                && words(&slot.text)
                    .first()
                    .is_some_and(|word| among(word, PATH))
        };
        let is_numbered = row[0].cell.words == 0 && row[0].turn(self.lexicon).is_some();
        is_numbered
            && row.iter().any(names_path)
            && !above.iter().any(names_path)
            && filled(&row[1..]).all(|slot| {
                names_path(slot)
                    || (slot.cell.words > 0
                        && slot.cell.items.len() <= usize::from(self.lexicon.numeric))
            })
    }

    fn line(&mut self, text: Fragment) {
        self.parts.push(Part::line(self.at.clone(), text));
    }

    fn band(&mut self, rows: Rows) {
        if rows.is_empty() {
            return;
        }
        let mut sides = self.sides(rows.clone());
        if sides.len() > 1 {
            return sides.into_iter().for_each(|side| self.block(side));
        }
        // A lone row keeps its empty cells, to stay in line with the table that it may continue.
        self.block(
            if rows.len() > 1
                && self.is_header(&rows[0])
                && !rows[1][0].is_filled()
                && !rows[0][0].is_filled()
            {
                sides.swap_remove(0)
            } else {
                rows
            },
        );
    }

    fn block(&mut self, mut rows: Rows) {
        let results = self.result_rows(&mut rows);
        let is_facts = super::is_of_facts(rows[0].iter().map(|slot| &slot.text));
        if !is_facts && let Some(table) = vertices::table(&rows, self.at, self.lexicon) {
            self.parts.push(Part::Table(table));
        } else if is_printout(&rows) {
            rows.iter().for_each(|row| {
                self.line(Fragment::join(filled(row).map(|slot| &slot.text), "\t"))
            });
        } else if self.has_labels_down(&rows) {
            self.labelled_rows(rows);
        } else {
            self.upright(rows);
        }
        for mut row in results {
            // The goal may stand in the popped column, beside its path.
            if row.iter().any(|slot| slot.cell.items.len() > 2) {
                row.retain(|slot| {
                    slot.only_state()
                        .is_none_or(|state| !self.lexicon.is_goal(state))
                });
            }
            self.labelled_line(&row);
        }
    }

    /// Takes off the last rows that state a result: a label, then a path or a number.
    fn result_rows(&self, rows: &mut Rows) -> Rows {
        let is_upright = rows.len() > 2 && !self.has_labels_down(&rows[..rows.len() - 1]);
        let is_result = |row: &Vec<Slot>| {
            let Some(label) = filled(row).next() else {
                return false;
            };
            let states: Vec<_> = row.iter().flat_map(|slot| slot.cell.states()).collect();
            let is_total = words(&label.text)
                .first()
                .is_some_and(|word| word == "total")
                && filled(row).count() > 2;
            let is_label = label.is_wordy() && label.cell.loose.is_empty() && !is_total;
            let is_path = |states: &[State]| matches!(*states, [first, .., last] if self.lexicon.is_start(first) && self.lexicon.is_goal(last));
            let is_short = filled(row).count() == 2 || label.text.contains(':');
            // In a spreadsheet, the path and its cost may have a cell each.
            let is_goal = |slot: &Slot| {
                slot.only_state()
                    .is_some_and(|state| self.lexicon.is_goal(state))
            };
            let has_path = row
                .iter()
                .any(|slot| slot.cell.items.len() > 2 && is_path(&slot.cell.states()))
                && !row.iter().any(is_goal);
            let is_named = is_upright
                && is_label
                && (has_path
                    || words(&label.text)
                        .first()
                        .is_some_and(|word| among(word, PATH)));
            is_named
                || (is_label || label.text.contains(':'))
                    && (is_path(&states) || states.is_empty())
                    && is_short
        };
        let kept = rows
            .iter()
            .rposition(|row| !is_result(row))
            .map_or(rows.len(), |last| last + 1);
        let is_two_columns = rows[..kept].iter().all(|row| filled(row).count() <= 2);
        if kept < 2 || (is_two_columns && self.has_labels_down(&rows[..kept])) {
            Vec::new()
        } else {
            rows.split_off(kept)
        }
    }

    /// Whether the headings run down the first column.
    fn has_labels_down(&self, rows: &[Vec<Slot>]) -> bool {
        let first = (0..rows[0].len())
            .find(|&column| rows.iter().any(|row| row[column].is_filled()))
            .unwrap_or(0);
        let is_label = |slot: &Slot| {
            (slot.is_wordy()
                && (slot.cell.loose.is_empty()
                    || (slot.text.len() > 5
                        && !slot.text.contains(' ')
                        && rows.len() < rows[0].len())))
                || slot.text.len() == 1 && "ghf".contains(slot.text.as_str())
        };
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
        let has_names = rows[0].iter().any(|slot| slot.cell.names > 0);
        if has_header && (filled(&rows[0]).count() > 2 || (rows.len() < 3 && !has_names)) {
            return false;
        }
        let counts_down = rows.len() >= filled(&rows[0]).count()
            && counts(rows.iter().map(|row| &row[first]), self.lexicon);
        (counts_across && !counts_down && rows.len() > 1)
            || (mostly(labels.map(is_label), 0.75)
                && (rows.len() > 1
                    || filled(&rows[0]).count() == 2
                    || rows[0][first].text.contains(':')))
    }

    /// Turns as columns; or labels, each with its value.
    fn labelled_rows(&mut self, rows: Rows) {
        let label = |row: &Vec<Slot>| filled(row).next().map(|slot| slot.text.clone());
        let is_wide = rows.iter().any(|row| filled(row).count() > 2);
        let counts_across =
            |row: &Vec<Slot>| filled(row).count() > 2 && counts(row.iter(), self.lexicon);
        let has_repeats = rows.iter().skip(1).any(|row| label(row) == label(&rows[0]));
        if !is_wide || (has_repeats && !counts_across(&rows[0])) || rows.len() == 1 {
            return rows.iter().for_each(|row| self.labelled_line(row));
        }
        for rows in rows.chunk_by(|_, next| label(next) != label(&rows[0])) {
            let mut turned = transposed(rows);
            turned.retain(|row| filled(row).next().is_some());
            let has_labels = turned.first().is_some_and(|first| {
                mostly(
                    filled(first).map(|slot| {
                        slot.cell.names == 0 && slot.cell.words + slot.cell.items.len() > 0
                    }),
                    0.6,
                )
            });
            let headings = if has_labels {
                turned.remove(0).into_iter().map(|slot| slot.text).collect()
            } else {
                Vec::new()
            };
            self.parts
                .push(Part::Table(Table::new(self.at.clone(), headings, turned)));
        }
    }

    fn labelled_line(&mut self, row: &[Slot]) {
        let mut cells = filled(row).map(|slot| &slot.text);
        let (label, value) = (cells.next(), Fragment::join(cells, ", "));
        let line = table::line(label.into_iter().chain([&value]));
        self.line(if line.contains('\t') {
            Fragment::join(label.into_iter().chain([&value]), " ")
        } else {
            line
        });
    }

    fn upright(&mut self, rows: Rows) {
        let mut table = Table::new(self.at.clone(), Vec::new(), Vec::new());
        let mut rows = rows.into_iter().peekable();
        while let Some(row) = rows.next() {
            let is_first = table.rows.is_empty() && table.headings.is_empty();
            let is_header = if is_first {
                self.is_first_header(&row, rows.peek())
            } else {
                self.is_later_header(&row, rows.peek())
            };
            if !is_header {
                table.rows.push(row);
            } else if table.rows.is_empty() {
                add_headings(&mut table.headings, &row);
            } else {
                let next = Table::new(self.at.clone(), Vec::new(), Vec::new());
                self.push(std::mem::replace(&mut table, next));
                add_headings(&mut table.headings, &row);
            }
        }
        self.push(table);
    }

    fn push(&mut self, mut table: Table) {
        table.pad();
        self.parts.push(Part::Table(table));
    }
}

/// Whether each cell bears its own label, as in `node = M | open = [C, L]`. Its columns are then by chance.
fn is_printout(rows: &Rows) -> bool {
    let label = |slot: &Slot| {
        let tokens = &slot.cell.tokens;
        let first = (0..tokens.lexemes.len()).find(|&index| {
            !matches!(
                tokens.token(index),
                Some(Token::Open(_) | Token::Link | Token::Number(_) | Token::Close)
            )
        })?;
        let is_word = tokens.token(first) == Some(Token::Word);
        if is_word && !slot.cell.repeats {
            Some(tokens.atom(first).folded.clone())
        } else {
            None
        }
    };
    let labels: Vec<_> = rows
        .iter()
        .take(12)
        .flatten()
        .filter(|slot| slot.has_states())
        .map(label)
        .collect();
    let recurs =
        |own: &Option<_>| own.is_some() && labels.iter().filter(|other| *other == own).count() > 1;
    rows.len() > 1 && labels.len() < 200 && mostly(labels.iter().map(recurs), 0.8)
}

/// A title or a remark, as against a lone entry with a word beside it.
fn is_sentence(slot: &Slot) -> bool {
    let is_entry = slot.cell.items.len() == 1
        && slot.cell.words <= 2
        && !slot.text.contains(':')
        && slot.cell.names == 1;
    slot.cell.words > 0 && !is_entry && !slot.cell.repeats
}
