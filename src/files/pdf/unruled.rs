//! Finding, in the flow of lines, the tables that have no vertical rules. The rest is prose.

use std::ops::Range;

use super::columns::{self, Interval};
use super::lines::{self, PdfLine};
use super::order::{FlowLine, LineBreak};
use super::paths::RuledLine;
use super::prose::{extent, part};
use super::strips::{Above, Strip};
use super::{FULL_PAGE, RankedBlock, prose, rows};
use crate::files::{Content, MAX_CELLS, MAX_COLUMNS};

/// In ems, the longest step between two lines of one cell.
const LEADING: f64 = 1.5;
/// A last line may be this much further down than any line of its table.
const STEP_TOLERANCE: f64 = 1.1;
/// In ems, the longest step between two lines of a heading.
const TIGHT_LEADING: f64 = 1.3;
/// In ems, the step beyond which a row of headings is apart from the lines above.
const HEADING_STEP: f64 = 2.0;
/// In ems, the longest step under the first line of a table.
const FIRST_STEP: f64 = 3.2;
/// A later step ends the table if it is this many times the longest so far, and over `PADDED_STEP`.
const STEP_GROWTH: f64 = 1.4;
/// In ems, a step that padding alone may explain.
const PADDED_STEP: f64 = 2.3;
/// In ems, the longest step across a rule.
const RULED_STEP: f64 = 6.0;
/// In points. Two rules that are further apart belong to two tables.
const DOUBLE_RULE: f64 = 5.0;
/// So many first lines tell how a table starts: its headings, and its first turn.
const FIRST_LINES: usize = 4;
/// A rule under this share of the first line's width is a table's.
const RULED_WIDTH: f64 = 0.9;
/// The lines of a cell differ in size by less than this.
const SAME_SIZE: f64 = 1.0;

pub fn parts(flow: &[FlowLine]) -> Vec<RankedBlock> {
    let mut parts = Vec::new();
    let (mut read, mut start) = (0, 0);
    while start < flow.len() {
        let end = start + reach(&flow[start..]);
        let range = trimmed(flow, start..end, read);
        let contents = table(&flow[range.clone()]);
        if contents.is_empty() {
            // Trying again from every line of a long run would take quadratic time.
            start += ((end - start) / 2).max(1);
            continue;
        }
        parts.extend(prose::paragraphs(&flow[read..range.start]));
        parts.extend(
            contents
                .into_iter()
                .map(|content| part(&flow[range.clone()], content)),
        );
        (read, start) = (range.end, range.end);
    }
    parts.extend(prose::paragraphs(&flow[read..]));
    parts
}

/// Whether a line has several phrases and no typed bars, which are for the reader of plain text.
fn is_row(placed: &FlowLine) -> bool {
    let has_bar = placed
        .line
        .words
        .iter()
        .any(|word| ["|", "│", "║"].contains(&word.text.as_str()));
    (placed.is_staggered || placed.line.phrases().count() > 1) && !has_bar
}

/// Whether the first line is, say, a name and a date over a table that does not line up with them.
fn is_letterhead(flow: &[FlowLine]) -> bool {
    let [left, right] = columns::spans(&flow[0].line)[..] else {
        return false;
    };
    let below: Vec<_> = flow
        .iter()
        .skip(1)
        .take(FIRST_LINES)
        .map(|placed| columns::spans(&placed.line))
        .collect();
    let is_between = |span: &Interval| left.to < span.from && span.to < right.from;
    let has_more = below.iter().any(|spans| spans.len() > 2);
    let is_alone = !below.iter().flatten().any(|span| span.overlaps(left));
    let is_apart = flow
        .get(1)
        .and_then(step)
        .is_some_and(|step| step > LEADING);
    is_apart && below.iter().flatten().any(is_between) && (has_more || is_alone)
}

/// The rules that run under several columns, unlike an underline.
fn across<'a>(
    rules: &'a [RuledLine],
    columns: &'a [Interval],
) -> impl Iterator<Item = &'a RuledLine> {
    rules
        .iter()
        .filter(|rule| columns::under(columns, Interval::new(rule.from, rule.to)).len() > 1)
}

/// The distance from the line before, in ems. None after a break.
fn step(placed: &FlowLine) -> Option<f64> {
    if let LineBreak::Down(step) = placed.step {
        Some(step / placed.line.size)
    } else {
        None
    }
}

/// How many lines, from the first, may be one table: a vertical gap runs through them all.
fn reach(flow: &[FlowLine]) -> usize {
    if !is_row(&flow[0]) || is_letterhead(flow) {
        return 0;
    }
    let mut covered = columns::spans(&flow[0].line);
    let mut fullest = covered.clone();
    let mut longest: Option<f64> = None;
    for (index, placed) in flow.iter().enumerate().skip(1) {
        if placed.step == LineBreak::Elsewhere || is_set_off(placed, longest, &covered) {
            return index;
        } else if is_typed_rule(&placed.line) {
            continue;
        }
        let spans = columns::spans(&placed.line);
        let merged = columns::union([&covered[..], &spans].concat());
        let bridges = spans.iter().any(|&span| {
            [&fullest, &covered]
                .iter()
                .all(|others| columns::under(others, span).len() > 1)
        });
        let is_astray =
            spans.len() == 1 && !placed.is_staggered && (bridges || spans[0].to < covered[0].from);
        let is_other = placed.step == LineBreak::NewPage && (bridges || starts_afresh(flow, index));

        let is_start = index < FIRST_LINES && is_first_row(placed, &flow[0], &spans, &fullest);
        if is_astray || is_other || is_start || merged.len() < 2 || merged.len() > MAX_COLUMNS {
            return index;
        }
        // A heading over several columns would hide their gutters.
        covered = if index == 1 && spans.len() > covered.len() {
            spans.clone()
        } else {
            merged
        };
        if spans.len() >= fullest.len() {
            fullest = spans;
        }
        longest = step(placed).into_iter().chain(longest).reduce(f64::max);
    }
    flow.len()
}

/// Whether a new page starts a new table: the page before had room for more, or this one shows the
/// first rows again, or numbers its turns anew.
fn starts_afresh(flow: &[FlowLine], index: usize) -> bool {
    let (before, after) = flow.split_at(index);
    let pairs = before
        .iter()
        .zip(after)
        .take(FIRST_LINES)
        .map(|(old, new)| (old.line.text(), new.line.text()));
    let is_shown_again = pairs
        .take_while(|(old, new)| old == new)
        .any(|(text, _)| lines::has_digit(&text));
    let turn = |placed: &FlowLine| match placed.line.phrases().next() {
        Some([word]) if is_row(placed) => lines::number(&word.text),
        _ => None,
    };
    let first_turn = |lines: &[FlowLine]| lines.iter().take(FIRST_LINES).find_map(turn);
    let counts_anew = first_turn(before).is_some() && first_turn(before) == first_turn(after);
    flow[index - 1].depth < FULL_PAGE || is_shown_again || counts_anew
}

/// Whether a table starts here, and what came before is no part of it.
fn is_first_row(
    placed: &FlowLine,
    first: &FlowLine,
    spans: &[Interval],
    fullest: &[Interval],
) -> bool {
    let PdfLine { area, size, .. } = first.line;
    let rule = across(&placed.rules_above, spans).next();
    let sticks_out =
        rule.is_some_and(|rule| !rule.reaches(area.x0, size) && !rule.reaches(area.x1, size));
    let is_far = (rule.is_some() && first.rules_above.is_empty())
        || step(placed).is_some_and(|step| step > HEADING_STEP);
    let is_heading = spans.len() > fullest.len() && !lines::has_digit(&placed.line.text());
    sticks_out || (is_heading && is_far)
}

/// Whether a line is parted from the table above, by more space than there is between its rows or
/// by the last rule of one table and the first of the next.
fn is_set_off(placed: &FlowLine, longest: Option<f64>, covered: &[Interval]) -> bool {
    let Some(step) = step(placed) else {
        return false;
    };
    let heights: Vec<_> = across(&placed.rules_above, covered)
        .map(|rule| rule.at)
        .collect();
    match heights[..] {
        [first, .., last] if last - first > DOUBLE_RULE => true,
        [] => {
            step > longest.map_or(FIRST_STEP, |longest| {
                (STEP_GROWTH * longest).max(PADDED_STEP)
            })
        }
        _ => step > RULED_STEP,
    }
}

/// Dashes under a program's headings.
fn is_typed_rule(line: &PdfLine) -> bool {
    let is_dashes =
        |text: &str| text.len() > 2 && text.chars().all(|letter| "-=_+─━".contains(letter));
    line.words.iter().all(|word| is_dashes(&word.text))
}

/// Leaves out the lone phrases at the end that are no part of a cell,
/// and takes in those at the start that are.
fn trimmed(flow: &[FlowLine], range: Range<usize>, floor: usize) -> Range<usize> {
    let Some(last_row) = range.clone().rev().find(|&index| is_row(&flow[index])) else {
        return range;
    };
    let rows = &flow[range.start..=last_row];
    let columns = columns::union(
        rows.iter()
            .flat_map(|placed| columns::spans(&placed.line))
            .collect(),
    );
    let longest = rows[1..].iter().filter_map(step).fold(LEADING, f64::max);
    let below = (last_row + 1..range.end).take_while(|&index| {
        continues_cell(&flow[index - 1].line, &flow[index], &columns, longest)
    });
    let above = (floor..range.start).rev().take(2);
    let above =
        above.take_while(|&index| starts_cell(&flow[index].line, &flow[index + 1], &columns));
    range.start - above.count()..last_row + 1 + below.count()
}

/// The one column that `line` stands in.
fn column_of(line: &PdfLine, columns: &[Interval]) -> Option<usize> {
    match columns::under(columns, Interval::new(line.area.x0, line.area.x1)) {
        [column] => Some(columns.partition_point(|other| other.from < column.from)),
        _ => None,
    }
}

fn is_ruled(rules: &[RuledLine], columns: &[Interval]) -> bool {
    across(rules, columns).next().is_some()
}

/// Whether a lone phrase under the last row is still in the table, whose longest step is `longest`.
fn continues_cell(before: &PdfLine, placed: &FlowLine, columns: &[Interval], longest: f64) -> bool {
    let line = &placed.line;
    let column = column_of(line, columns);
    let is_wrap = column > Some(0);
    let is_lone_key = column == Some(0) && line.words.len() <= 2 && !line.text().contains(':');
    let is_inside =
        !is_ruled(&placed.rules_above, columns) || is_ruled(&placed.rules_below, columns);
    let follows = match step(placed) {
        Some(step) => step <= STEP_TOLERANCE * longest && (is_wrap || is_lone_key),
        None => is_wrap && before.is_unfinished(),
    };
    follows && is_inside && (line.size - before.size).abs() < SAME_SIZE
}

/// Whether a lone phrase above the first row is the first line of one of its cells.
fn starts_cell(line: &PdfLine, below: &FlowLine, columns: &[Interval]) -> bool {
    step(below).is_some_and(|step| step <= TIGHT_LEADING)
        && !is_ruled(&below.rules_above, columns)
        && column_of(line, columns) > Some(0)
}

/// Nothing, if these lines are no table.
fn table(flow: &[FlowLine]) -> Vec<Content> {
    let kept = without_repeats(flow);
    let lines: Vec<_> = kept.iter().map(|(placed, _)| &placed.line).collect();
    let rows = kept.iter().filter(|(placed, _)| is_row(placed)).count();
    if rows < 2 {
        return Vec::new();
    }
    let edges = columns::edges(&lines);
    let is_ruled = flow.iter().any(|placed| {
        placed
            .rules_below
            .iter()
            .any(|rule| rule.length() > RULED_WIDTH * extent(&flow[..1]).width())
    });
    if edges.is_empty() || (rows == 2 && edges.len() < 2 && !is_ruled) {
        return Vec::new();
    }
    if lines.len() * edges.len() > MAX_CELLS {
        return vec![Content::Picture];
    }
    let strips = strips(&kept, &edges);
    if is_list(&strips) {
        return Vec::new();
    }
    side_by_side(&strips)
        .iter()
        .flat_map(|strips| rows::read(strips))
        .collect()
}

/// Without typed rules, nor the headings that each page repeats.
/// With each line, how it follows the last kept.
fn without_repeats(flow: &[FlowLine]) -> Vec<(&FlowLine, LineBreak)> {
    let mut kept = Vec::new();
    let mut repeated = None;
    for placed in flow {
        if placed.step == LineBreak::NewPage && !kept.is_empty() {
            repeated = Some(0);
        }
        match repeated {
            Some(count) if count < FIRST_LINES && flow[count].line.text() == placed.line.text() => {
                repeated = Some(count + 1)
            }
            _ if is_typed_rule(&placed.line) => {}
            _ => kept.push((
                placed,
                repeated.take().map_or(placed.step, |_| LineBreak::NewPage),
            )),
        }
    }
    kept
}

fn strips(lines: &[(&FlowLine, LineBreak)], edges: &[f64]) -> Vec<Strip> {
    let mut y = 0.0;
    let mut strips = Vec::new();
    for &(placed, step) in lines {
        let size = placed.line.size;
        let crosses_an_edge = |rule: &RuledLine| edges.iter().any(|&edge| rule.reaches(edge, 0.0));
        let (length, above) = match step {
            LineBreak::Down(length) if placed.rules_above.iter().any(crosses_an_edge) => {
                (length, Above::Rule)
            }
            LineBreak::Down(length) => (length, Above::Space),
            LineBreak::NewPage | LineBreak::Elsewhere => (LEADING * size, Above::PageBreak),
        };
        y += length;
        strips.push(Strip::new(&placed.line, edges, y, above));
    }
    strips
}

/// Bullets, or numbers and one column of text with no heading.
fn is_list(strips: &[Strip]) -> bool {
    let mut firsts = strips.iter().filter_map(|strip| strip.cells[0].as_ref());
    strips[0].cells.len() == 2 && firsts.all(|first| prose::is_marker(&first.text()))
}

/// Headings that start again are those of a second table.
fn side_by_side(strips: &[Strip]) -> Vec<Vec<Strip>> {
    let headings: Vec<_> = strips[0]
        .cells
        .iter()
        .map(|cell| cell.as_ref().map(PdfLine::text))
        .collect();
    let are_words = headings
        .iter()
        .all(|heading| heading.as_ref().is_some_and(|text| !lines::has_digit(text)));
    let repeats = |&width: &usize| {
        are_words
            && headings
                .chunks(width)
                .all(|chunk| chunk == &headings[..width])
    };
    let width = (2..headings.len()).find(repeats).unwrap_or(headings.len());
    let half = |first: usize| {
        let cut = strips.iter().map(|strip| Strip {
            cells: strip.cells[first..first + width].to_vec(),
            ..*strip
        });
        cut.filter(|strip| strip.cells.iter().any(Option::is_some))
            .collect()
    };
    (0..headings.len()).step_by(width).map(half).collect()
}
