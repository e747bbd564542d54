//! Which lines of a table make one row.
//! Rules say so best, then spacing, then a column that never wraps.

use std::ops::Range;

use super::lines::{self, PdfLine};
use super::strips::{Above, Strip, cut, ties};
use crate::files::{Content, GridCell};

/// In ems. A column with a longer line holds lists, which may wrap.
const WIDEST_KEY: f64 = 14.0;
/// A step starts a row if it is this many times the shortest step in the table.
const ROW_STEP: f64 = 1.12;
/// In ems. The cells of a narrower column do not wrap.
const NARROW_COLUMN: f64 = 5.0;
/// In ems, how far a cell may stand from where its alignment puts it.
const OFF_LINE: f64 = 0.4;
/// The most lines that the headings wrap over.
const TALLEST_HEADING: usize = 3;
/// With so many rows, the split is trusted even where a key wraps over two lines.
const ENOUGH_ROWS: usize = 4;
/// A cut against the order of drawing counts for so many cells that are out of line.
const TIED_CUT: usize = 3;

/// Where a row's short cells stand beside its tallest.
#[derive(Clone, Copy)]
enum VerticalAlignment {
    Top,
    Middle,
    Bottom,
}

type RowRanges = Vec<Range<usize>>;

struct PdfTable<'a> {
    strips: &'a [Strip],
    /// The length of the longest line in each column.
    widths: Vec<f64>,
    /// The column with one line in each row.
    key: usize,
    /// For each line, whether the file draws some of it before it has finished the lines above.
    is_tied: Vec<bool>,
}

/// Whether rules part every row from the next.
pub fn are_ruled(strips: &[Strip]) -> bool {
    let table = PdfTable::new(strips);
    table.are_rows(&table.by_rules())
}

/// A grid, with a picture after it if its rows or its columns are in doubt.
pub fn read(strips: &[Strip]) -> Vec<Content> {
    let table = PdfTable::new(strips);
    let (rows, is_sure) = table.rows();
    let cell = |row: &Range<usize>, column| {
        GridCell::Text(lines::cell_text(
            table.cell(row, column),
            table.widths[column],
        ))
    };
    let grid = rows.iter().map(|row| {
        (0..table.widths.len())
            .map(|column| cell(row, column))
            .collect()
    });
    let grid = Content::Grid(grid.collect());
    if is_sure && !table.hides_a_gutter(&rows) {
        vec![grid]
    } else {
        vec![grid, Content::Picture]
    }
}

fn column(strips: &[Strip], index: usize) -> impl Iterator<Item = &PdfLine> {
    strips
        .iter()
        .filter_map(move |own| own.cells[index].as_ref())
}

/// Whether a column has cells under its heading, and none of them is a list.
fn may_be_key(strips: &[Strip], index: usize) -> bool {
    let is_list =
        |line: &PdfLine| line.area.width() > WIDEST_KEY * line.size || line.text().ends_with(',');
    column(&strips[1..], index).next().is_some() && !column(strips, index).skip(1).any(is_list)
}

impl<'a> PdfTable<'a> {
    fn new(strips: &'a [Strip]) -> Self {
        let count = strips.first().map_or(0, |strip| strip.cells.len());
        let width = |index| {
            column(strips, index)
                .map(|line| line.area.width())
                .fold(0.0, f64::max)
        };
        Self {
            strips,
            widths: (0..count).map(width).collect(),
            key: (0..count).find(|&at| may_be_key(strips, at)).unwrap_or(0),
            is_tied: ties(strips),
        }
    }

    fn cell(
        &self,
        row: &Range<usize>,
        column: usize,
    ) -> impl Iterator<Item = &'a PdfLine> + use<'a> {
        self::column(&self.strips[row.clone()], column)
    }

    fn keys(&self, row: &Range<usize>) -> usize {
        self.cell(row, self.key).count()
    }

    fn numbers(&self, row: &Range<usize>) -> usize {
        self.cell(row, self.key)
            .filter(|line| lines::number(&line.text()).is_some())
            .count()
    }

    fn all(&self) -> Range<usize> {
        0..self.strips.len()
    }

    /// The lines of each row, and whether that split is certain.
    fn rows(&self) -> (RowRanges, bool) {
        let by_rules = self.by_rules();
        if self.are_rows(&by_rules) {
            return (by_rules, true);
        }
        let by_spacing = self.by_spacing();
        let crowded = by_spacing.iter().filter(|row| self.keys(row) > 1).count();
        // A key may wrap in a third of the rows at most.
        if self.are_rows(&by_spacing) && 3 * crowded <= by_spacing.len() {
            return (by_spacing, true);
        }
        let (mut rows, mut is_sure) = (Vec::new(), true);
        for band in cut(self.all(), |index| self.strips[index].above == Above::Rule) {
            if self.is_heading(&band) {
                rows.push(band);
            } else {
                let (more, is_clear) = self.by_keys(band);
                rows.extend(more);
                is_sure &= is_clear;
            }
        }
        (rows, is_sure)
    }

    /// Whether two columns were taken for one: a cell holds two headings,
    /// or its lines were drawn alternately.
    fn hides_a_gutter(&self, rows: &RowRanges) -> bool {
        let mut headings = self
            .strips
            .iter()
            .take(1)
            .flat_map(|strip| strip.cells.iter().flatten());
        let is_interleaved = |row: &Range<usize>, column: usize| {
            let is_one_page = self.strips[row.clone()]
                .iter()
                .skip(1)
                .all(|strip| strip.above != Above::PageBreak);
            is_one_page
                && !self
                    .cell(row, column)
                    .flat_map(|line| &line.words)
                    .is_sorted_by_key(|word| word.rank)
        };
        headings.any(|heading| heading.phrases().count() > 1)
            || rows
                .iter()
                .any(|row| (0..self.widths.len()).any(|column| is_interleaved(row, column)))
    }

    fn is_heading(&self, band: &Range<usize>) -> bool {
        let is_short = band.len() <= TALLEST_HEADING && band.end < self.strips.len();
        band.start == 0 && is_short && !self.strips[band.clone()].iter().any(Strip::has_digit)
    }

    fn are_rows(&self, rows: &RowRanges) -> bool {
        let depth = |row: &Range<usize>| {
            let counts = (0..self.widths.len()).map(|column| self.cell(row, column).count());
            counts.filter(|&count| count > 0).min().unwrap_or(0)
        };
        let is_one = |row: &Range<usize>| {
            let may_wrap = rows.len() >= ENOUGH_ROWS && depth(row) <= 2 && self.numbers(row) <= 1;
            self.keys(row) <= 1 || self.is_heading(row) || may_wrap
        };
        rows.iter().all(is_one)
    }

    fn by_rules(&self) -> RowRanges {
        self.joined_across_pages(cut(self.all(), |index| {
            self.strips[index].above != Above::Space
        }))
    }

    /// Padding makes the step between two rows longer than the step inside a cell.
    fn by_spacing(&self) -> RowRanges {
        let mut leading = f64::INFINITY;
        for column in 0..self.widths.len() {
            let ys: Vec<_> = self
                .strips
                .iter()
                .filter(|strip| strip.cells[column].is_some())
                .map(|strip| strip.y)
                .collect();
            leading = ys
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .fold(leading, f64::min);
        }
        let is_far =
            |index: usize| self.strips[index].y - self.strips[index - 1].y > ROW_STEP * leading;
        self.joined_across_pages(cut(self.all(), |index| {
            self.strips[index].above != Above::Space || (is_far(index) && !self.is_tied[index])
        }))
    }

    /// Joins the halves of a row that a page break cuts: only one of them has the key.
    fn joined_across_pages(&self, mut rows: RowRanges) -> RowRanges {
        rows.dedup_by(|next, row| {
            let is_cut = self.strips[next.start].above == Above::PageBreak
                && self.keys(row).min(self.keys(next)) == 0;
            if is_cut {
                row.end = next.end;
            }
            is_cut
        });
        rows
    }

    /// Tries each alignment. The result is clear if one fits better than the others.
    fn by_keys(&self, band: Range<usize>) -> (RowRanges, bool) {
        let anchors = self.anchors(&band);
        let is_anchor = |index: usize| anchors.binary_search(&index).is_ok();
        let top = cut(band.clone(), |index| {
            is_anchor(index) || (!self.is_tied[index] && self.is_keyless_row(index))
        });
        let mut tries = vec![(self.misfits(&top, VerticalAlignment::Top), top)];
        if let Some(middle) = self.centred(&band, &anchors) {
            tries.push((self.misfits(&middle, VerticalAlignment::Middle), middle));
        }
        if is_anchor(band.end - 1) {
            let bottom = cut(band.clone(), |index| {
                is_anchor(index - 1) || self.strips[index].above == Above::PageBreak
            });
            tries.push((self.misfits(&bottom, VerticalAlignment::Bottom), bottom));
        }
        tries.sort_by_key(|(misfits, _)| *misfits);
        let (misfits, best) = tries.remove(0);
        let has_rival = tries
            .iter()
            .any(|(others, rows)| *others == misfits && *rows != best);
        let is_evident =
            misfits == 0 || best.len() == band.len() || 2 * self.numbers(&band) > anchors.len();
        (best, is_evident && !has_rival)
    }

    /// The lines that have a key, but for the second line of a name that wraps.
    fn anchors(&self, band: &Range<usize>) -> Vec<usize> {
        let key = |index: usize| self.strips[index].cells[self.key].as_ref();
        let goes_on = |&index: &usize| {
            if index == band.start
                || key(index - 1).is_none()
                || self.numbers(&(index..index + 1)) > 0
            {
                return false;
            }
            let mut pairs = self.strips[index - 1]
                .cells
                .iter()
                .zip(&self.strips[index].cells);
            pairs.any(|(above, below)| {
                below.is_some() && above.as_ref().is_some_and(PdfLine::is_unfinished)
            })
        };
        let keyed: Vec<_> = band.clone().filter(|&index| key(index).is_some()).collect();
        // Some people end every list with a comma.
        let is_habit = 2 * keyed.iter().filter(|index| goes_on(index)).count() > keyed.len();
        let is_drawn_on =
            |index: usize| self.is_tied[index] && index > band.start && key(index - 1).is_some();
        keyed
            .into_iter()
            .filter(|&index| !is_drawn_on(index) && (is_habit || !goes_on(&index)))
            .collect()
    }

    /// A row with no key: the start, under the headings,
    /// or a row whose short cells cannot have wrapped.
    fn is_keyless_row(&self, index: usize) -> bool {
        let (above, strip) = (&self.strips[index - 1], &self.strips[index]);
        let pairs = || {
            (0..self.widths.len())
                .filter_map(|at| Some((at, above.cells[at].as_ref()?, strip.cells[at].as_ref()?)))
        };
        if pairs().any(|(_, above, _)| above.is_unfinished()) {
            return false;
        }
        let has_room =
            pairs().any(|(column, above, below)| above.has_room_for(below, self.widths[column]));
        let is_start = index == 1 && !above.has_digit() && (strip.has_digit() || has_room);
        let filled = strip.cells.iter().flatten().count();
        let is_narrow =
            pairs().any(|(column, ..)| self.widths[column] < NARROW_COLUMN * strip.size);
        is_start || (filled >= 2 && filled + 1 == self.widths.len() && (is_narrow || has_room))
    }

    /// Each row reaches as far below its key as it starts above it.
    fn centred(&self, band: &Range<usize>, anchors: &[usize]) -> Option<RowRanges> {
        let mut rows = Vec::new();
        let mut start = band.start;
        for &anchor in anchors {
            if anchor < start {
                return None;
            }
            let bottom = 2.0 * self.strips[anchor].y - self.strips[start].y
                + OFF_LINE * self.strips[anchor].size;
            let end = (anchor + 1..band.end)
                .find(|&index| self.strips[index].y > bottom)
                .unwrap_or(band.end);
            rows.push(start..end);
            start = end;
        }
        if start == band.end { Some(rows) } else { None }
    }

    /// Counts the evidence against `rows`: cuts that go against the order of drawing, and cells
    /// that are out of line, stop midway or wrap with room to spare.
    fn misfits(&self, rows: &RowRanges, alignment: VerticalAlignment) -> usize {
        let place = |first: f64, last: f64| match alignment {
            VerticalAlignment::Top => first,
            VerticalAlignment::Middle => first.midpoint(last),
            VerticalAlignment::Bottom => last,
        };
        let mut misfits = 0;
        for row in rows {
            let strips = &self.strips[row.clone()];
            let expected = place(strips[0].y, strips[strips.len() - 1].y);
            misfits += TIED_CUT * usize::from(self.is_tied[row.start]);
            for (column, &width) in self.widths.iter().enumerate() {
                let cell: Vec<_> = strips
                    .iter()
                    .filter_map(|strip| Some((strip.y, strip.cells[column].as_ref()?)))
                    .collect();
                let (Some(&(top, _)), Some(&(bottom, last))) = (cell.first(), cell.last()) else {
                    continue;
                };
                misfits +=
                    usize::from((place(top, bottom) - expected).abs() > OFF_LINE * last.size);
                misfits += usize::from(last.is_unfinished());
                misfits += cell
                    .windows(2)
                    .filter(|pair| {
                        pair[0].1.has_room_for(pair[1].1, width) && !pair[0].1.is_unfinished()
                    })
                    .count();
            }
        }
        misfits
    }
}
