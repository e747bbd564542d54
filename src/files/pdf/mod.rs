//! A PDF holds no table, only glyphs and lines at places.
//! These steps find what a person sees in them:
//!
//! | Step | Gives |
//! |---|---|
//! | `limits` | a refusal, before a small file becomes a huge one |
//! | `ink`, `hidden`, `paths`, `meaning` | the visible glyphs, rules, shapes and images of a page, and its unseen text |
//! | `strikes`, `words`, `justified`, `lines` | words, and lines of words |
//! | `ruled`, `figures` | the grids that rules draw, then drawings and pictures |
//! | `margins`, `order` | one flow of lines, without running headers |
//! | `unruled`, `columns`, `strips`, `rows` | the grids that only white space draws |
//! | `prose`, `pages` | paragraphs, and tables made whole across page breaks |
//!
//! Lengths are in points, or in ems (the size of the font) where that is said. y grows downwards.
//! Where a grouping is in doubt, a picture stands beside it.

mod columns;
mod figures;
mod ink;
mod justified;
mod limits;
mod lines;
mod margins;
mod meaning;
mod order;
mod pages;
mod paths;
mod prose;
mod rows;
mod ruled;
mod strikes;
mod strips;
mod unruled;
mod words;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;

use super::{Body, Content, MAX_CELLS, MAX_TEXT, Unreadable};
use ink::Ink;
use paths::RuledLine;
use words::PdfWord;

/// Two places this near are the same, but for rounding and the width of a line.
const HAIR: f64 = 1.0;
/// A table that stops above this share of a page's height was not cut by the page's end.
const FULL_PAGE: f64 = 0.6;

/// One page of the file, once its ruled grids and its figures are taken out of its words.
struct PdfPage {
    number: usize,
    paper: Rect,
    words: Vec<PdfWord>,
    /// The horizontal rules that are part of no grid.
    rules: Vec<RuledLine>,
    regions: Vec<Region>,
    unseen: Vec<(f64, String)>,
}

impl PdfPage {
    /// From the top down. It takes no part in the layout.
    fn take_unseen(&mut self) -> Vec<RankedBlock> {
        self.unseen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let part = |(y, text)| RankedBlock {
            rank: 0,
            first_page: self.number,
            last_page: self.number,
            width: 0.0,
            depth: y / self.paper.height(),
            content: Content::Unseen(text),
        };
        self.unseen.drain(..).map(part).collect()
    }
}

/// A part of a page that has been read.
struct Region {
    area: Rect,
    content: Content,
}

impl Region {
    fn picture(area: Rect) -> Self {
        Self {
            area,
            content: Content::Picture,
        }
    }

    /// The areas of those that are grids.
    fn grids(regions: &[Self]) -> impl Iterator<Item = Rect> {
        let grids = regions.iter().filter(|region| region.is_grid());
        grids.map(|region| region.area)
    }

    fn is_grid(&self) -> bool {
        matches!(self.content, Content::Grid(_))
    }
}

/// A block, with what it takes to put it in order and to join it to the next.
struct RankedBlock {
    /// Its rank in reading order.
    rank: usize,
    first_page: usize,
    last_page: usize,
    width: f64,
    /// Where it ends, as a share of the paper's height.
    depth: f64,
    content: Content,
}

pub fn read(bytes: &[u8]) -> Result<Body, Unreadable> {
    let mut pages = read_pages(bytes)?;
    let unseen = pages.iter_mut().flat_map(PdfPage::take_unseen).collect();
    let mut blocks = margins::take(&mut pages);
    let (lines, mut parts) = order::flow(pages);
    parts.extend(unruled::parts(&lines));
    parts.sort_by_key(|part| part.rank);
    blocks.extend(pages::join(parts, unseen));

    let body = Body { blocks };
    let has_text = body.texts().any(|text| !text.is_empty());
    if body.texts().count() > MAX_CELLS || body.texts().map(str::len).sum::<usize>() > MAX_TEXT {
        Err(Unreadable::TooLarge)
    } else if has_text {
        Ok(super::plain::with_typed_tables(body))
    } else if body
        .blocks
        .iter()
        .all(|block| matches!(block.content, Content::Unseen(_)))
    {
        Err(Unreadable::Empty)
    } else {
        Err(Unreadable::Scan)
    }
}

fn read_pages(bytes: &[u8]) -> Result<Vec<PdfPage>, Unreadable> {
    limits::check_bytes(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Locked,
        LoadPdfError::Invalid => Unreadable::Damaged,
    })?;
    limits::check_document(&pdf)?;

    let cache = InterpreterCache::new();
    let bitmaps = meaning::Bitmaps::of(&pdf);
    let mut marks = 0;
    let mut pages = Vec::new();
    for (index, page) in pdf.pages().iter().enumerate() {
        let ink = ink::read(page, &cache, bitmaps)?;
        marks += ink.marks;
        if marks > limits::MAX_MARKS {
            return Err(Unreadable::TooLarge);
        }
        pages.push(read_page(index + 1, ink)?);
    }
    Ok(pages)
}

fn read_page(number: usize, mut ink: Ink) -> Result<PdfPage, Unreadable> {
    ink.paths.join_pieces();
    if ink.paths.horizontal.len().max(ink.paths.vertical.len()) > limits::MAX_RULES {
        return Err(Unreadable::TooLarge);
    }
    strikes::apply(&mut ink);
    let mut words = words::gather(ink.glyphs, &mut ink.pictures);
    justified::mark(&mut words);
    let mut regions = ruled::take(&mut words, &mut ink.paths)?;
    figures::take(&mut words, &ink.paths, &mut regions);
    regions.extend(figures::pictures(ink.pictures, &regions));
    Ok(PdfPage {
        number,
        paper: ink.paper,
        words,
        rules: ink.paths.horizontal,
        regions,
        unseen: ink.unseen,
    })
}
