//! Reading order: down the page, one column after the other, and page after page.

use hayro_interpret::kurbo::{Rect, Shape};

use super::lines::{self, PdfLine};
use super::paths::RuledLine;
use super::words::PdfWord;
use super::{PdfPage, RankedBlock, Region};

/// The number of lines of prose that show a half of the page to be a column.
const ENOUGH_SIGNS: usize = 3;
/// In points. A shorter rule is an underline or a fraction bar.
const NARROWEST_FRAME: f64 = 60.0;
/// The fewest words beside a table that are a text of their own.
const WORDS_BESIDE: usize = 6;
/// Text that ends before this share of the page's width may be its left column.
const HALF_PAGE: f64 = 0.55;
/// Any other text could have run on to this share of the page's width.
const LEAST_MARGIN: f64 = 0.75;
/// In points. A taller figure parts the lines above it from those below.
const TALLEST_INLINE: f64 = 30.0;
/// In ems, how far above a zone's first line and below its last one rules are looked for.
const RULE_REACH: f64 = 4.0;
/// In ems. Two lines are staggered if the step between them is shorter, and the gap wider.
const STAGGERED_STEP: f64 = 0.85;
const STAGGERED_GAP: f64 = 0.4;
/// A line of prose has so many words in small letters, and ends within so many ems of its column.
const WORDS_OF_PROSE: usize = 4;
const RAGGED_EDGE: f64 = 5.0;
/// The gutter between two columns is clear this far on each side. It is looked for around the
/// middle, in steps of this share of the page's width.
const HALF_GUTTER: f64 = 3.0;
const GUTTER_STEP: f64 = 0.008;
/// A word that runs this far past the end of a table's rules is cut by its side.
const OVERRUN: f64 = 2.0;

/// A line in the flow of the whole file.
pub struct FlowLine {
    pub line: PdfLine,
    pub rank: usize,
    pub page: usize,
    /// Its baseline, as a share of the paper's height.
    pub depth: f64,
    pub step: LineBreak,
    /// Half a line above or below another, and beside it, as in a row whose cells are centred.
    pub is_staggered: bool,
    /// The rules between the line before and this one, and those before the next.
    pub rules_above: Vec<RuledLine>,
    pub rules_below: Vec<RuledLine>,
    /// Where the text of its column may end on the right.
    pub margin: f64,
}

/// How a line follows the one before.
#[derive(Clone, Copy, PartialEq)]
pub enum LineBreak {
    /// By this much, from baseline to baseline.
    Down(f64),
    NewPage,
    /// In another column, or after a grid or a figure.
    Elsewhere,
}

/// What is read from top to bottom.
#[derive(Default)]
struct PageZone {
    words: Vec<PdfWord>,
    regions: Vec<Region>,
}

impl PageZone {
    fn take_words(&mut self, is_taken: impl Fn(&PdfWord) -> bool) -> Self {
        Self {
            words: self.words.extract_if(.., |word| is_taken(word)).collect(),
            regions: Vec::new(),
        }
    }
}

pub fn flow(pages: Vec<PdfPage>) -> (Vec<FlowLine>, Vec<RankedBlock>) {
    let mut flow = ReadingOrder {
        lines: Vec::new(),
        parts: Vec::new(),
        step: LineBreak::Elsewhere,
    };
    for mut page in pages {
        let whole = PageZone {
            words: std::mem::take(&mut page.words),
            regions: std::mem::take(&mut page.regions),
        };
        let zones = two_columns(whole, &page)
            .into_iter()
            .flat_map(|zone| beside_rules(zone, &page.rules));
        for (index, zone) in zones.enumerate() {
            if index > 0 {
                flow.step = LineBreak::Elsewhere;
            }
            flow.zone(zone, &page);
        }
        if flow.step != LineBreak::Elsewhere {
            flow.step = LineBreak::NewPage;
        }
    }
    (flow.lines, flow.parts)
}

struct ReadingOrder {
    lines: Vec<FlowLine>,
    parts: Vec<RankedBlock>,
    /// How the next line follows. Its length is not yet known.
    step: LineBreak,
}

impl ReadingOrder {
    fn zone(&mut self, mut zone: PageZone, page: &PdfPage) {
        let area = lines::area(&zone.words);
        let lines = lines::gather(zone.words);
        let margin = right_margin(&lines, area, page);
        sort_regions(&mut zone.regions);
        let mut regions = zone.regions.into_iter().peekable();

        let baselines: Vec<_> = lines.iter().map(|line| line.baseline).collect();
        let staggered = staggered(&lines);
        for (index, (line, is_staggered)) in lines.into_iter().zip(staggered).enumerate() {
            while let Some(region) = regions.next_if(|region| region.area.y0 < line.area.y0) {
                self.region(region, line.baseline, page);
            }
            let (y, reach) = (line.baseline, RULE_REACH * line.size);
            let above = index
                .checked_sub(1)
                .map_or(y - reach, |index| baselines[index]);
            let below = baselines.get(index + 1).copied().unwrap_or(y + reach);
            let step = if matches!(self.step, LineBreak::Down(_)) {
                LineBreak::Down(y - above)
            } else {
                self.step
            };

            self.lines.push(FlowLine {
                line,
                rank: self.rank(),
                page: page.number,
                depth: y / page.paper.height(),
                step,
                is_staggered,
                rules_above: rules_between(page, area, above, y),
                rules_below: rules_between(page, area, y, below),
                margin,
            });
            self.step = LineBreak::Down(0.0);
        }
        regions.for_each(|region| self.region(region, f64::INFINITY, page));
    }

    /// A figure that goes on beside the next line does not part it from the last.
    fn region(&mut self, region: Region, next_baseline: f64, page: &PdfPage) {
        if region.is_grid()
            || (region.area.y1 < next_baseline && region.area.height() > TALLEST_INLINE)
        {
            self.step = LineBreak::Elsewhere;
        }
        self.parts.push(RankedBlock {
            rank: self.rank(),
            first_page: page.number,
            last_page: page.number,
            width: region.area.width(),
            depth: region.area.y1 / page.paper.height(),
            content: region.content,
        });
    }

    fn rank(&self) -> usize {
        self.lines.len() + self.parts.len()
    }
}

/// How far to the right the `lines` that fill `area` could have run on.
fn right_margin(lines: &[PdfLine], area: Rect, page: &PdfPage) -> f64 {
    let prose = lines.iter().filter(|line| is_prose(&line.words, area.x1));
    if area.x1 < HALF_PAGE * page.paper.width() && prose.count() >= ENOUGH_SIGNS {
        area.x1
    } else {
        area.x1.max(LEAST_MARGIN * page.paper.width())
    }
}

/// The rules between two heights that run into the width of `area`.
fn rules_between(page: &PdfPage, area: Rect, top: f64, bottom: f64) -> Vec<RuledLine> {
    let first = page.rules.partition_point(|rule| rule.at < top);
    let below = page.rules[first..].iter().copied();
    below
        .take_while(|rule| rule.at < bottom)
        .filter(|rule| rule.to > area.x0 && rule.from < area.x1)
        .collect()
}

fn staggered(lines: &[PdfLine]) -> Vec<bool> {
    let mut staggered = vec![false; lines.len()];
    for (index, pair) in lines.windows(2).enumerate() {
        let (above, below) = (&pair[0], &pair[1]);
        let gap = (below.area.x0 - above.area.x1).max(above.area.x0 - below.area.x1);
        if below.baseline - above.baseline < STAGGERED_STEP * above.size.min(below.size)
            && gap > STAGGERED_GAP * above.size
        {
            staggered[index..index + 2].fill(true);
        }
    }
    staggered
}

/// From the top, and from the left for those that stand side by side.
fn sort_regions(regions: &mut [Region]) {
    regions.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
    for row in regions.chunk_by_mut(|a, b| b.area.y0 < a.area.center().y) {
        row.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
}

/// Whether most words are in small letters, and they reach the right `edge` of their column.
fn is_prose(phrase: &[PdfWord], edge: f64) -> bool {
    let small = phrase
        .iter()
        .filter(|word| word.text.starts_with(char::is_lowercase))
        .count();
    small >= WORDS_OF_PROSE
        && 2 * small > phrase.len()
        && edge - lines::area(phrase).x1 < RAGGED_EDGE * phrase[0].size
}

/// The x near the middle of the page that the fewest things cross,
/// and the tops and bottoms of those that do.
fn middle(lines: &[PdfLine], regions: &[Region], page: &PdfPage) -> (f64, Vec<f64>) {
    let mut areas: Vec<_> = lines
        .iter()
        .flat_map(PdfLine::phrases)
        .map(lines::area)
        .collect();
    areas.extend(regions.iter().map(|region| region.area));
    areas.extend(page.rules.iter().map(|rule| rule.across().bounding_box()));
    let crossing = |x: f64| {
        areas
            .iter()
            .filter(move |area| area.x0 < x + HALF_GUTTER && area.x1 > x - HALF_GUTTER)
    };
    let places = [0, -1, 1, -2, 2, -3, 3, -4, 4]
        .map(|step| page.paper.width() * (0.5 + GUTTER_STEP * f64::from(step)));
    let middle = places
        .into_iter()
        .min_by_key(|&x| crossing(x).count())
        .unwrap_or_default();
    let mut cuts: Vec<_> = crossing(middle)
        .flat_map(|area| [area.y0, area.y1])
        .collect();
    cuts.sort_by(f64::total_cmp);
    (middle, cuts)
}

/// What shows that the left half is a column: lines of prose,
/// and grids that have another beside them.
fn signs_of_a_column(lines: &[PdfLine], regions: &[Region], middle: f64) -> Vec<(Rect, usize)> {
    let firsts = lines.iter().filter_map(|line| line.phrases().next());
    let prose = firsts
        .filter(|phrase| is_prose(phrase, middle))
        .map(|phrase| (lines::area(phrase), 1));
    let grids = Vec::from_iter(Region::grids(regions));
    let has_twin = |grid: &&Rect| {
        grids
            .iter()
            .any(|other| other.x0 > middle && other.y0 < grid.y1 && grid.y0 < other.y1)
    };
    let twins = grids
        .iter()
        .filter(has_twin)
        .map(|&grid| (grid, ENOUGH_SIGNS));
    prose
        .chain(twins)
        .filter(|(area, _)| area.x1 < middle)
        .collect()
}

/// Cuts the page at whatever crosses its middle.
/// A stretch is two columns if its left half stands alone.
fn two_columns(zone: PageZone, page: &PdfPage) -> Vec<PageZone> {
    let lines = lines::gather(zone.words);
    let (middle, cuts) = middle(&lines, &zone.regions, page);
    let stretch = |area: Rect| cuts.partition_point(|&cut| cut < area.center().y);
    let mut evidence = vec![0; cuts.len() + 1];
    for (area, weight) in signs_of_a_column(&lines, &zone.regions, middle) {
        evidence[stretch(area)] += weight;
    }

    // Stretches of one column share a zone. The others have a zone for each side.
    let mut zones = vec![PageZone::default()];
    let mut sides = Vec::new();
    for &count in &evidence {
        if count >= ENOUGH_SIGNS {
            sides.push([zones.len(), zones.len() + 1]);
            zones.extend([
                PageZone::default(),
                PageZone::default(),
                PageZone::default(),
            ]);
        } else {
            sides.push([zones.len() - 1; 2]);
        }
    }
    let index = |area: Rect| sides[stretch(area)][usize::from(area.center().x > middle)];
    for phrase in lines.iter().flat_map(PdfLine::phrases) {
        zones[index(lines::area(phrase))]
            .words
            .extend_from_slice(phrase);
    }
    for region in zone.regions {
        zones[index(region.area)].regions.push(region);
    }
    zones.retain(|zone| !zone.words.is_empty() || !zone.regions.is_empty());
    zones
}

/// Splits `rest` so that what stands beside a table with horizontal rules is read apart from it.
fn beside_rules(mut rest: PageZone, rules: &[RuledLine]) -> Vec<PageZone> {
    const MOST_FRAMES: usize = 16;
    let mut zones = Vec::new();
    for frame in frames(rules).into_iter().take(MOST_FRAMES) {
        if !has_text_beside(frame, &rest.words) {
            continue;
        }
        let mut above = rest.take_words(|word| word.baseline < frame.y0);
        above
            .regions
            .extend(rest.regions.extract_if(.., |own| own.area.y0 < frame.y0));
        let left = rest.take_words(|word| word.baseline < frame.y1 && word.area.x1 < frame.x0);
        let inside = rest.take_words(|word| frame.contains(word.area.center()));
        zones.extend([above, left, inside]);
    }
    zones.push(rest);
    zones
}

/// From the top, the areas of three or more rules of one length, one above the other.
fn frames(rules: &[RuledLine]) -> Vec<Rect> {
    let mut rules: Vec<_> = rules
        .iter()
        .filter(|rule| rule.length() > NARROWEST_FRAME)
        .collect();
    let ends = |rule: &RuledLine| (rule.from.round() as i32, rule.to.round() as i32);
    rules.sort_by_key(|rule| ends(rule));
    let mut frames = Vec::new();
    for stack in rules.chunk_by(|a, b| ends(a) == ends(b)) {
        if let [top, _, .., bottom] = stack {
            frames.push(Rect::new(top.from, top.at, top.to, bottom.at));
        }
    }
    frames.sort_by(|a, b| a.y0.total_cmp(&b.y0));
    frames
}

/// Whether there are words both in `frame` and beside it, and none runs over its sides.
fn has_text_beside(frame: Rect, words: &[PdfWord]) -> bool {
    let level = words
        .iter()
        .filter(|word| (frame.y0..frame.y1).contains(&word.baseline));
    let sides = [frame.x0 - OVERRUN, frame.x1 + OVERRUN];
    let is_cut = |word: &PdfWord| {
        sides
            .iter()
            .any(|x| (word.area.x0..word.area.x1).contains(x))
    };
    let inside = level
        .clone()
        .filter(|word| frame.contains(word.area.center()))
        .count();
    !level.clone().any(is_cut) && inside > 0 && level.count() - inside >= WORDS_BESIDE
}
