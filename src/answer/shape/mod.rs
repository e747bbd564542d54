//! Whatever shape a trace is written in, bringing it to a table with a row for each turn.

mod distances;
pub mod fields;
pub mod fold;
mod grid;
mod halves;
mod searches;
pub mod steps;
pub mod struck;
pub mod table;
mod vertices;

use rustc_hash::FxHashMap;

use self::fields::{Field, Fields};
use self::table::{AnswerTable, TableCell};
use super::heading::Column;
use super::lexicon::Lexicon;
use super::{facts, title, words};
use crate::answer::fragment::Fragment;
use crate::answer::passage::{Matter, Passages};
use crate::files::{Block, Body, Content, Location, Unreadable};

/// Longer lines are whole files with no line breaks.
const LONGEST_LINE: usize = 1 << 20;
/// The most lines between two pieces of one table that a page break or a remark has cut.
const LONGEST_BREAK: usize = 6;

pub enum LineOrTable {
    Line(TextLine),
    Table(AnswerTable),
}

pub struct TextLine {
    pub at: Location,
    pub text: Fragment,
    /// What it holds, if it stands for the small table of one step.
    pub fields: Option<Fields>,
}

impl TextLine {
    pub fn new(at: Location, text: Fragment) -> Self {
        Self {
            at,
            text,
            fields: None,
        }
    }

    pub fn is_title(&self) -> bool {
        title::is_title(&self.text)
    }
}

impl LineOrTable {
    fn is_title(&self) -> bool {
        matches!(self, Self::Line(line) if line.is_title())
    }
}

/// The lines and tables of a file, in reading order. All that it holds goes to `passages`.
///
/// The blocks numbered in `untabled` are read as the lines that they were guessed from.
pub fn parts(
    body: &Body,
    untabled: &[usize],
    lexicon: &Lexicon,
    passages: &mut Passages,
) -> Result<Vec<LineOrTable>, Unreadable> {
    let mut parts = Vec::new();
    for (index, Block { at, content }) in body.blocks.iter().enumerate() {
        let mut lines = &[][..];
        match content {
            Content::Line(line) => lines = std::slice::from_ref(line),
            Content::Guess(_, own) if untabled.binary_search(&index).is_ok() => lines = own,
            Content::Grid(rows) | Content::Guess(rows, _) => {
                parts.extend(
                    grid::cut(rows, at, lexicon, passages)?
                        .into_iter()
                        .flat_map(searches::apart),
                );
            }
            Content::Data(_) => {}
            Content::Unseen(text) => passages.add(at, Matter::Unseen(text.clone())),
            Content::Picture => passages.add(at, Matter::Picture),
            Content::Drawing => passages.add(at, Matter::Drawing),
        }
        for line in lines.iter().filter(|line| !line.trim().is_empty()) {
            if line.len() > LONGEST_LINE {
                return Err(Unreadable::TooLarge);
            }
            for text in passages.lines(at, line) {
                parts.push(LineOrTable::Line(TextLine::new(at.clone(), text)));
            }
        }
    }
    // A lone entry that is struck out may only have left its list.
    parts.retain(|part| {
        !matches!(part, LineOrTable::Line(line) if struck::is_whole(&line.text) && words(&line.text).len() > 2)
    });
    for stretch in parts.chunk_by_mut(|_, next| !next.is_title()) {
        small_tables_to_lines(stretch, lexicon);
    }
    Ok(rejoined(parts, lexicon))
}

fn is_of_facts<'a>(headings: impl Iterator<Item = &'a Fragment>) -> bool {
    facts::recognise(
        &headings
            .map(|heading| Column::read(heading))
            .collect::<Vec<_>>(),
    )
    .is_some()
}

/// Where each step has a small table of its own, each becomes a line with a field for each list.
fn small_tables_to_lines(parts: &mut [LineOrTable], lexicon: &Lexicon) {
    let mut by_headings: FxHashMap<Vec<&str>, (Vec<usize>, Vec<&AnswerTable>)> =
        FxHashMap::default();
    for (index, part) in parts.iter().enumerate() {
        if let LineOrTable::Table(table) = part
            && !table.headings.is_empty()
            && table.distances.is_none()
        {
            let key = table.headings.iter().map(Fragment::as_str).collect();
            let (indices, tables) = by_headings.entry(key).or_default();
            indices.push(index);
            tables.push(table);
        }
    }
    let mut lines = Vec::new();
    // Two tables may be two searches, or the halves of one.
    for (indices, tables) in by_headings
        .into_values()
        .filter(|(_, tables)| tables.len() > 2)
    {
        let rows = tables.iter().flat_map(|table| table.rows.clone()).collect();
        let whole = AnswerTable::new(tables[0].at.clone(), tables[0].headings.clone(), rows);
        if is_one_for_each_step(&tables, &whole, lexicon) {
            let groups = fold::groups(&whole, &[], lexicon);
            lines.extend(
                indices
                    .into_iter()
                    .zip(tables.iter().map(|table| step_line(table, &groups))),
            );
        }
    }
    for (index, line) in lines {
        parts[index] = LineOrTable::Line(line);
    }
}

fn is_one_for_each_step(tables: &[&AnswerTable], whole: &AnswerTable, lexicon: &Lexicon) -> bool {
    if tables.iter().all(|table| table.rows.len() <= 1) {
        return whole.counter(lexicon).is_none();
    }
    let is_entry = |slot: &TableCell| slot.cell.runs().count() <= 1 || slot.cell.words > 1;
    whole.rows.iter().flatten().all(is_entry) && !is_of_facts(whole.headings.iter())
}

fn step_line(table: &AnswerTable, groups: &[fold::Group]) -> TextLine {
    let field = |column: usize, group: &fold::Group, rows: &[Vec<TableCell>]| Field {
        label: table.headings[column].clone(),
        text: group.text(rows),
        ..Field::default()
    };
    let mut fields: Vec<_> = groups
        .iter()
        .map(|group| field(group.head, group, &table.rows))
        .collect();
    // Dijkstra's table says of each vertex whether it is fixed. The others are the frontier.
    let is_flag = |&column: &usize| {
        let mut flags = table
            .column(column)
            .map(|slot| facts::yes_or_no(&slot.text).filter(|_| slot.text.len() > 1));
        flags.clone().all(|flag| flag.is_some()) && flags.any(|flag| flag == Some(true))
    };
    if let (Some(flag), Some(group)) = ((0..table.width()).find(is_flag), groups.first()) {
        let mut waiting = table.rows.clone();
        waiting.retain(|row| facts::yes_or_no(&row[flag].text) == Some(false));
        fields.push(field(flag, group, &waiting));
    }
    TextLine {
        at: table.at.clone(),
        text: Fragment::default(),
        fields: Some(Fields {
            fields,
            ..Fields::default()
        }),
    }
}

/// Whether the first states of a table are the start alone.
fn opens_search(table: &AnswerTable, lexicon: &Lexicon) -> bool {
    let counter = table.counter(lexicon);
    let slots = table
        .rows
        .iter()
        .take(2)
        .flat_map(|row| row.iter().enumerate());
    let first = slots
        .filter(|(column, _)| Some(*column) != counter)
        .map(|(_, slot)| slot)
        .find(|slot| slot.has_states());
    first
        .and_then(TableCell::only_state)
        .is_some_and(|state| lexicon.may_be_start(state))
}

/// Joins the pieces of a table that a page break, a remark or an empty row has cut.
fn rejoined(parts: Vec<LineOrTable>, lexicon: &Lexicon) -> Vec<LineOrTable> {
    let mut joined: Vec<LineOrTable> = Vec::new();
    for part in parts {
        let LineOrTable::Table(mut piece) = part else {
            joined.push(part);
            continue;
        };
        let mut recent = joined
            .iter_mut()
            .rev()
            .take(LONGEST_BREAK + 1)
            .take_while(|part| !part.is_title());
        let above = recent.find_map(|part| match part {
            LineOrTable::Table(table) => Some(table),
            LineOrTable::Line(_) => None,
        });
        match above {
            Some(table) if goes_on(table, &piece, lexicon) => {
                let width = table.width();
                piece
                    .rows
                    .iter_mut()
                    .for_each(|row| row.resize_with(width, TableCell::blank));
                table.rows.append(&mut piece.rows);
            }
            _ => joined.push(LineOrTable::Table(piece)),
        }
    }
    joined
}

fn named(table: &AnswerTable) -> impl Iterator<Item = &Fragment> {
    table.headings.iter().filter(|heading| !heading.is_empty())
}

/// Whether `piece` has the columns of `table`, and its numbers go on or it starts no search.
fn goes_on(table: &AnswerTable, piece: &AnswerTable, lexicon: &Lexicon) -> bool {
    let is_alike = (piece.headings.is_empty() || named(piece).eq(named(table)))
        && (piece.width()..=piece.width() + 1).contains(&table.width())
        && table.distances == piece.distances;
    let (Some(last), Some(first)) = (table.rows.last(), piece.rows.first()) else {
        return is_alike && piece.headings.is_empty();
    };
    let mut turns = last
        .iter()
        .zip(first)
        .filter_map(|(above, below)| above.turn(lexicon).zip(below.turn(lexicon)));
    is_alike
        && match turns.next() {
            Some((above, below)) => below > above,
            None => {
                !opens_search(piece, lexicon)
                    && piece.rows.iter().flatten().any(TableCell::has_states)
            }
        }
}
