//! Typed text, whose tables are found by their shape alone.
//!
//! One file may hold prose and tables of several styles, so each line is tested as the start of a
//! table. The test looks at a few lines only, which keeps the time linear.

mod aligned;
mod bars;
pub(super) mod colours;
mod columns;
mod fields;
mod inline;
mod rows;
mod separated;
mod tabs;

use super::{
    Block, Body, Content, GridCell, Location, MAX_COLUMNS, STRIKE_OFF, STRIKE_ON, trim_end, unseen,
};
pub(super) use inline::{Markup, PICTURE, UNSEEN};

/// A sentence that a terminal has wrapped fills at least this many bytes of its line.
const FULL_LINE: usize = 60;

/// No line is split further. That is enough to tell a table that is too wide, outer bars and all.
const MOST_SPLITS: usize = MAX_COLUMNS + 3;

/// A table that starts at the first of some lines.
struct TypedTable {
    rows: Vec<Vec<String>>,
    /// How many lines it takes.
    lines: usize,
    /// False for the styles that programs print,
    /// whose cells hold no markup even in a Markdown file.
    may_be_markdown: bool,
}

impl TypedTable {
    /// A table that is drawn with rules or outer bars is certain.
    /// Any other is a guess, and keeps its `lines`.
    fn into_content(self, lines: &[&str], markup: Markup) -> Content {
        /// A top rule, the headings, and the rule under them.
        const HEAD_LINES: usize = 3;
        let cell_markup = if self.may_be_markdown {
            markup
        } else {
            Markup::None
        };
        let rows = grid(self.rows, cell_markup);
        let mut head = lines.iter().take(HEAD_LINES);
        if head.any(|line| rows::is_rule(line) || bars::has_outer_bar(line)) {
            return Content::Grid(rows);
        }
        let shown = |line: &&str| {
            let mut line = inline::line(line, markup);
            inline::take_asides(&mut line, &mut Vec::new());
            line
        };
        Content::Guess(rows, lines.iter().map(shown).collect())
    }
}

/// Text in which nothing is markup, from the line numbered `first`.
pub(super) fn verbatim(text: &str, first: usize) -> Vec<Block> {
    typed(&text.lines().collect::<Vec<_>>(), Markup::None, |index| {
        Location::Line(first + index)
    })
}

/// In any kind of file, a table may have been typed as paragraphs, with tabs, bars or spaces.
pub fn with_typed_tables(body: Body) -> Body {
    let mut blocks = Vec::new();
    let mut paragraphs = Vec::new();
    for block in body.blocks {
        if let Content::Line(_) | Content::Unseen(_) = block.content {
            paragraphs.push(block);
        } else {
            blocks.extend(among_paragraphs(std::mem::take(&mut paragraphs)));
            blocks.push(block);
        }
    }
    blocks.extend(among_paragraphs(paragraphs));
    Body { blocks }
}

/// Finds the tables in consecutive paragraphs. Unseen text between two rows does not split a table.
fn among_paragraphs(paragraphs: Vec<Block>) -> Vec<Block> {
    let (mut locations, mut lines, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Block { at, content }) in paragraphs.into_iter().enumerate() {
        locations.push(at);
        match content {
            // Editors on the web keep a run of spaces by making them unbreakable.
            Content::Line(line) => lines.push((index, line.replace('\u{a0}', " "))),
            Content::Unseen(text) => texts.push((index, text)),
            _ => {}
        }
    }
    let spaced: Vec<&str> = lines.iter().map(|(_, line)| line.as_str()).collect();
    let mut blocks = unseen::by_line(
        typed(&spaced, Markup::None, |line| Location::Line(lines[line].0)),
        texts,
    );
    for block in &mut blocks {
        if let Location::Line(index) = block.at {
            block.at = locations[index].clone();
        }
    }
    blocks
}

/// The tables and the other lines among `lines`. `locate` gives the place of a line from its index.
pub(super) fn typed(
    lines: &[&str],
    markup: Markup,
    locate: impl Fn(usize) -> Location,
) -> Vec<Block> {
    let (joined, origins) = rows::with_whole_lists(lines);
    let lines: &[&str] = &Vec::from_iter(joined.iter().map(AsRef::as_ref));
    let is_printout = lines.iter().any(|line| line.starts_with('╞'));
    let mut blocks = Vec::new();
    let mut index = 0;
    while index < lines.len() {
        let (at, rest) = (locate(origins[index]), &lines[index..]);
        let (content, used) = match table(&lines[..index], rest) {
            Some(table) => {
                let used = table.lines;
                (table.into_content(&rest[..used], markup), used)
            }
            None => {
                let (sentence, used) = if is_printout {
                    unwrapped(rest)
                } else {
                    (rest[0].to_owned(), 1)
                };
                (Content::Line(inline::line(&sentence, markup)), used)
            }
        };
        place(content, at, &mut blocks);
        index += used;
    }
    blocks
}

fn table(above: &[&str], lines: &[&str]) -> Option<TypedTable> {
    if lines[0].trim().is_empty() {
        return None;
    }
    bars::table(lines)
        .or_else(|| tabs::table(lines))
        .or_else(|| separated::table(above, lines))
        .or_else(|| aligned::table(above, lines))
}

/// The sentence that starts at the first line, and how many lines it takes.
fn unwrapped(lines: &[&str]) -> (String, usize) {
    let mut sentence = lines[0].to_owned();
    let mut used = 1;
    for pair in lines.windows(2) {
        let is_indented = pair[1].starts_with("  ") && !pair[1].starts_with("   ");
        let is_cut = pair[0].len() >= FULL_LINE && pair[0].ends_with([',', ';', '–']);
        if pair.iter().any(|line| line.trim().is_empty()) || !(is_indented || is_cut) {
            break;
        }
        rows::append(&mut sentence, pair[1].trim());
        used += 1;
    }
    (sentence, used)
}

fn grid(rows: Vec<Vec<String>>, markup: Markup) -> Vec<Vec<GridCell>> {
    let mut rows: Vec<Vec<GridCell>> = rows.into_iter().map(|row| cells(row, markup)).collect();
    trim_end(&mut rows, Vec::is_empty);
    rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
    rows
}

fn cells(mut row: Vec<String>, markup: Markup) -> Vec<GridCell> {
    inline::mark_strikes(&mut row);
    let mut is_struck = false;
    let mut cells = Vec::new();
    for typed in &row {
        let mut text = markup.render(typed.trim());
        // One stroke may run through several cells.
        if is_struck {
            text.insert(0, STRIKE_ON);
        }
        is_struck = text.rfind(STRIKE_ON) > text.rfind(STRIKE_OFF);
        if is_struck {
            text.push(STRIKE_OFF);
        }
        if text
            .chars()
            .all(|sign| sign.is_whitespace() || sign == STRIKE_ON || sign == STRIKE_OFF)
        {
            text.clear();
        }
        cells.push(GridCell::Text(text));
    }
    trim_end(&mut cells, |cell| cell.text().is_empty());
    cells
}

/// Adds what is not empty, and after it the picture and the unseen texts that it held.
fn place(mut content: Content, at: Location, blocks: &mut Vec<Block>) {
    let mut asides = Vec::new();
    match content {
        Content::Line(mut text) => {
            inline::take_asides(&mut text, &mut asides);
            for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
                blocks.push(Block::new(at.clone(), Content::Line(line.to_owned())));
            }
        }
        Content::Grid(ref mut rows) | Content::Guess(ref mut rows, _) if !rows.is_empty() => {
            for cell in rows.iter_mut().flatten() {
                if let GridCell::Text(text) = cell {
                    inline::take_asides(text, &mut asides);
                }
            }
            blocks.push(Block::new(at.clone(), content));
        }
        _ => {}
    }
    asides.dedup();
    blocks.extend(
        asides
            .into_iter()
            .map(|content| Block::new(at.clone(), content)),
    );
}
