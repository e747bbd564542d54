//! Making whole the tables that page breaks cut.

use super::{FULL_PAGE, RankedBlock, lines};
use crate::files::{Block, Content, GridCell, Location};

/// So many first rows tell whether a table starts as another does.
const FIRST_ROWS: usize = 3;
/// The two parts of a table differ in width by less than this share.
const SAME_WIDTH: f64 = 0.05;
/// In bytes. A note that a table goes on is shorter.
const LONG_NOTE: usize = 70;
/// How far back to look: in blocks for a table's first part, and for others with its headings; and
/// in rows for what its columns usually hold.
const BLOCKS_TO_FIRST_PART: usize = 4;
const BLOCKS_OF_SERIES: usize = 8;
const RECENT_ROWS: usize = 50;

type GridRows = Vec<Vec<GridCell>>;

pub fn join(mut parts: Vec<RankedBlock>, unseen: Vec<RankedBlock>) -> Vec<Block> {
    parts.dedup_by(|next, part| {
        next.first_page == part.first_page
            && next.content == Content::Picture
            && part.content == Content::Picture
    });
    let mut joined: Vec<RankedBlock> = Vec::new();
    for mut part in parts {
        if let Some(index) = continued(&joined, &part)
            && let (Content::Grid(rows), Content::Grid(more)) =
                (&mut joined[index].content, &mut part.content)
        {
            append(rows, std::mem::take(more));
            (joined[index].last_page, joined[index].depth) = (part.last_page, part.depth);
            let between = joined.split_off(index + 1);
            joined.extend(
                between
                    .into_iter()
                    .filter(|part| part.content == Content::Picture),
            );
        } else {
            joined.push(part);
        }
    }
    with_unseen(joined, unseen)
        .into_iter()
        .map(|part| Block::new(Location::Page(part.first_page), part.content))
        .collect()
}

/// Puts each unseen text after the first part of its page that ends below it,
/// or else after the last.
fn with_unseen(parts: Vec<RankedBlock>, unseen: Vec<RankedBlock>) -> Vec<RankedBlock> {
    let mut unseen = unseen.into_iter().peekable();
    let mut all = Vec::new();
    for part in parts {
        all.extend(std::iter::from_fn(|| {
            unseen.next_if(|text| text.last_page < part.first_page)
        }));
        let end = (part.last_page, part.depth);
        all.push(part);
        all.extend(std::iter::from_fn(|| {
            unseen.next_if(|text| (text.last_page, text.depth) <= end)
        }));
    }
    all.extend(unseen);
    all
}

/// The table that this part goes on with.
fn continued(before: &[RankedBlock], part: &RankedBlock) -> Option<usize> {
    let Content::Grid(more) = &part.content else {
        return None;
    };
    let index = (0..before.len())
        .rev()
        .take(BLOCKS_TO_FIRST_PART)
        .find(|&index| !is_aside(&before[index]))?;
    let last = &before[index];
    let Content::Grid(rows) = &last.content else {
        return None;
    };
    let (heading, first) = (rows.first()?, more.first()?);
    if last.last_page + 1 != part.first_page || heading.len() != first.len() {
        return None;
    }
    if is_shown_again(rows, more) {
        return None;
    }

    /// Slides show a table again with one more row.
    fn is_shown_again(rows: &GridRows, more: &GridRows) -> bool {
        let mut first_rows = more.iter().zip(rows).take(FIRST_ROWS).skip(1);
        first_rows
            .any(|(row, old)| row == old && row.iter().any(|cell| lines::has_digit(cell.text())))
    }
    let is_alike = heading == first || (last.width - part.width).abs() < SAME_WIDTH * last.width;
    let turn = |row: &Vec<GridCell>| lines::number(row.first()?.text());
    let has_own_heading =
        heading != first && is_heading(first) && !rows[1..].iter().any(|row| is_heading(row));
    let goes_on = match (rows.iter().rev().find_map(turn), more.iter().find_map(turn)) {
        (Some(last_turn), Some(next_turn)) if next_turn.checked_sub(last_turn) == Some(1) => true,
        (Some(_), Some(_)) if is_counted(rows) => false,
        _ => {
            is_alike
                && last.depth > FULL_PAGE
                && !has_own_heading
                && !is_one_of_a_series(&before[..index], heading)
        }
    };
    if goes_on { Some(index) } else { None }
}

/// A picture that stands for a doubt, or a note such as LaTeX's "Continued on next page".
fn is_aside(part: &RankedBlock) -> bool {
    match &part.content {
        Content::Line(text) => {
            text.len() < LONG_NOTE
                && ["continu", "suite"]
                    .iter()
                    .any(|word| text.to_lowercase().contains(word))
        }
        Content::Picture => true,
        _ => false,
    }
}

fn is_heading(row: &[GridCell]) -> bool {
    row.iter()
        .all(|cell| !cell.text().is_empty() && !lines::has_digit(cell.text()))
}

/// Whether the first column counts the turns, and never starts again.
fn is_counted(rows: &GridRows) -> bool {
    let turns: Vec<_> = rows
        .iter()
        .rev()
        .take(RECENT_ROWS)
        .filter_map(|row| lines::number(row.first()?.text()))
        .collect();
    turns.windows(2).all(|pair| pair[0] > pair[1])
}

/// With a small table for each step, the same headings start a new table.
fn is_one_of_a_series(before: &[RankedBlock], heading: &[GridCell]) -> bool {
    let is_twin = |part: &RankedBlock| match &part.content {
        Content::Grid(rows) => rows.first().is_some_and(|row| row == heading),
        _ => false,
    };
    before
        .iter()
        .rev()
        .take(BLOCKS_OF_SERIES)
        .filter(|part| is_twin(part))
        .count()
        >= 2
}

fn append(rows: &mut GridRows, mut more: GridRows) {
    let repeated = rows
        .iter()
        .zip(&more)
        .take(FIRST_ROWS)
        .take_while(|(row, other)| row == other)
        .count();
    more.drain(..repeated);
    let mut more = more.into_iter().peekable();
    if let Some(half) = more.next_if(|next| is_cut(rows, next))
        && let Some(row) = rows.last_mut()
    {
        for (cell, rest) in row.iter_mut().zip(half) {
            if let GridCell::Text(text) = cell {
                lines::append_wrapped(text, rest.text());
            }
        }
    }
    rows.extend(more);
}

/// Whether `next` is the second half of the last row:
/// a column that every row fills is empty in one of them.
fn is_cut(rows: &GridRows, next: &[GridCell]) -> bool {
    let [_, body @ .., last] = &rows[..] else {
        return false;
    };
    let is_empty =
        |row: &[GridCell], column: usize| row.get(column).is_none_or(|cell| cell.text().is_empty());
    let is_key = |&column: &usize| {
        !body
            .iter()
            .skip(1)
            .rev()
            .take(RECENT_ROWS)
            .any(|row| is_empty(row, column))
    };
    let has_one_key = (0..next.len().min(2))
        .find(is_key)
        .is_some_and(|key| is_empty(last, key) || is_empty(next, key));
    let ends_open = |row: &[GridCell]| row.iter().any(|cell| cell.text().ends_with(','));
    let is_numbered = next
        .first()
        .is_some_and(|cell| lines::number(cell.text()).is_some());
    has_one_key
        || (ends_open(last) && !is_numbered && !body.last().is_some_and(|row| ends_open(row)))
}
