//! The blocks of Markdown that change how lines are read: quotations, fences, comments,
//! and other languages within.

mod inline;

use std::borrow::Cow;

use super::plain::{self, Markup, colours};
use super::{Block, Body, Content, Location, Unreadable, html, latex, typst, unseen};

const MARKDOWN: Markup = Markup::Markdown(inline::render);

/// Plain text, Markdown or CSV.
pub fn read(text: &str) -> Body {
    let mut concealed = String::new();
    let text = colours::without(text, &mut concealed);
    let (stretches, mut texts) = stretches(&text);
    if !concealed.is_empty() {
        texts.push((text.lines().count(), concealed));
    }
    let mut blocks = Vec::new();
    for stretch in stretches {
        match stretch {
            Stretch::Read(read) => blocks.extend(read),
            Stretch::Typed {
                first,
                lines,
                markup,
            } => {
                let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
                blocks.extend(plain::typed(&lines, markup, |index| {
                    Location::Line(first + index)
                }));
            }
        }
    }
    Body {
        blocks: unseen::by_line(blocks, texts),
    }
}

/// The languages of fences that are shown as a drawing.
const DRAWN: [&str; 7] = [
    "mermaid", "dot", "graphviz", "tikz", "plantuml", "puml", "svg",
];

enum Stretch<'a> {
    /// Lines that follow one another, from the line numbered `first`.
    Typed {
        first: usize,
        lines: Vec<Cow<'a, str>>,
        markup: Markup,
    },
    Read(Vec<Block>),
}

/// Splits a text into stretches.
/// Also returns its comments and hidden text, each with its line number.
fn stretches(text: &str) -> (Vec<Stretch<'_>>, Vec<(usize, String)>) {
    let lines: Vec<&str> = text.lines().map(unquoted).collect();
    let mut splitter = Splitter {
        lines: &lines,
        stretches: Vec::new(),
        never_closed: Vec::new(),
        in_comment: false,
        tags: html::Tags::default(),
        unseen: Vec::new(),
    };
    let mut index = 0;
    while index < lines.len() {
        index += splitter.next(index);
    }
    (splitter.stretches, splitter.unseen)
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        if !rest.is_empty() && !rest.starts_with([' ', '>', '|']) {
            break;
        }
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

struct Splitter<'a, 'b> {
    lines: &'b [&'a str],
    stretches: Vec<Stretch<'a>>,
    /// Closing marks that were looked for to the end of the text. They are not looked for again.
    never_closed: Vec<&'static str>,
    in_comment: bool,
    tags: html::Tags,
    unseen: Vec<(usize, String)>,
}

impl<'a> Splitter<'a, '_> {
    /// Reads what starts at this line, and returns how many lines it takes.
    fn next(&mut self, index: usize) -> usize {
        if !self.in_comment
            && self.tags.show()
            && let Some(length) = self.fence(index).or_else(|| self.foreign(index))
        {
            return length;
        }
        let line = self.uncommented(index);
        let line = self.tags.shown(line);
        self.unseen
            .extend(self.tags.unseen.take().map(|text| (index + 1, text)));
        match self.stretches.last_mut() {
            Some(Stretch::Typed { first, lines, .. }) if *first + lines.len() == index + 1 => {
                lines.push(line)
            }
            _ => self.stretches.push(Stretch::Typed {
                first: index + 1,
                lines: vec![line],
                markup: MARKDOWN,
            }),
        }
        1
    }

    fn uncommented(&mut self, index: usize) -> Cow<'a, str> {
        let mut rest = self.without_bullet(index);
        // A link that nothing refers to is Markdown's own way to write a comment.
        if rest.starts_with('[')
            && let Some((_, comment)) = rest.split_once("]: # ").or(rest.split_once("]: <> "))
        {
            self.tags.unseen.note(comment);
            return Cow::Borrowed("");
        }
        if !self.in_comment && !rest.contains("<!--") {
            return Cow::Borrowed(rest);
        }
        let mut shown = String::new();
        loop {
            if self.in_comment {
                let Some((comment, after)) = rest.split_once("-->") else {
                    self.tags.unseen.note(rest);
                    return Cow::Owned(shown);
                };
                self.tags.unseen.note(comment);
                (rest, self.in_comment) = (after, false);
            }
            match rest.split_once("<!--") {
                Some((before, after))
                    if after.contains("-->") || self.closing(index + 1, "-->").is_some() =>
                {
                    shown += before;
                    (rest, self.in_comment) = (after, true);
                }
                _ => return Cow::Owned(shown + rest),
            }
        }
    }

    /// A table may be an item of a list.
    fn without_bullet(&self, index: usize) -> &'a str {
        let line = self.lines[index];
        let is_indented_row =
            |line: &&str| line.starts_with("  ") && line.trim_start().starts_with('|');
        match line.trim_start().split_once(' ') {
            Some(("-" | "*" | "+" | "1.", row))
                if row.starts_with('|')
                    && self.lines.get(index + 1).is_some_and(is_indented_row) =>
            {
                row
            }
            _ => line,
        }
    }

    /// The first line from `from` on that holds `mark`.
    fn closing(&mut self, from: usize, mark: &'static str) -> Option<usize> {
        if self.never_closed.contains(&mark) {
            return None;
        }
        let found = self.lines[from..]
            .iter()
            .position(|line| line.contains(mark));
        if found.is_none() {
            self.never_closed.push(mark);
        }
        Some(from + found?)
    }

    fn fence(&mut self, index: usize) -> Option<usize> {
        let line = self.lines[index].trim();
        let sign = ['`', '~']
            .into_iter()
            .find(|&sign| line.starts_with(sign))?;
        let language = line.trim_start_matches(sign);
        let fence = &line[..line.len() - language.len()];
        if fence.len() < 3 || language.contains(sign) {
            return None;
        }
        let closes = |line: &&str| {
            line.trim().starts_with(fence) && line.trim().chars().all(|other| other == sign)
        };
        let inside = &self.lines[index + 1..];
        let inside = &inside[..inside.iter().position(closes).unwrap_or(inside.len())];
        let language = language.trim_matches([' ', '{', '}', '.']).to_lowercase();
        let lines = inside.iter().map(|&line| Cow::Borrowed(line)).collect();
        let read = match language.as_str() {
            _ if DRAWN.contains(&language.as_str()) => Some(vec![Block::new(
                Location::Line(index + 1),
                Content::Drawing,
            )]),
            "math" => placed(
                latex::read(&format!("$${}$$", inside.join("\n"))),
                index + 1,
            ),
            "latex" | "tex" => placed(latex::read(&inside.join("\n")), index + 1),
            "typst" | "typ" => placed(typst::read(&inside.join("\n")), index + 1),
            _ => None,
        };
        let markup = if matches!(language.as_str(), "markdown" | "md") {
            MARKDOWN
        } else {
            Markup::None
        };
        let typed = Stretch::Typed {
            first: index + 2,
            lines,
            markup,
        };
        self.stretches.push(read.map_or(typed, Stretch::Read));
        Some(inside.len() + 2)
    }

    /// HTML or LaTeX that takes whole lines.
    fn foreign(&mut self, index: usize) -> Option<usize> {
        let line = self.lines[index].trim();
        if line.starts_with('|') || line.starts_with("<!--") || !line.contains(['<', '\\', '$']) {
            return None;
        }
        let is_html = line.contains("<table") || line.contains("<TABLE");
        let last = if is_html {
            self.end_of(index, "<table", "</table")
                .or_else(|| self.end_of(index, "<TABLE", "</TABLE"))?
        } else if line.starts_with("$$") && line.matches("$$").count() == 1 {
            self.closing(index + 1, "$$")?
        } else if line == "\\[" {
            self.closing(index + 1, "\\]")?
        } else {
            self.end_of(index, "\\begin{", "\\end{")?
        };
        let source = self.lines[index..=last].join("\n");
        let body = if is_html {
            html::read(&source)
        } else {
            latex::read(&source)
        };
        // What is too large to read may hold an answer all the same.
        let unread = || vec![Block::new(Location::Line(index + 1), Content::Picture)];
        self.stretches
            .push(Stretch::Read(placed(body, index).unwrap_or_else(unread)));
        Some(last + 1 - index)
    }

    /// The line that closes what `open` opens at this one.
    fn end_of(&mut self, index: usize, open: &str, close: &'static str) -> Option<usize> {
        if !self.lines[index].contains(open) || self.never_closed.contains(&close) {
            return None;
        }
        let mut depth = 0;
        for (offset, line) in self.lines[index..].iter().enumerate() {
            depth =
                (depth + line.matches(open).count()).saturating_sub(line.matches(close).count());
            if depth == 0 {
                return Some(index + offset);
            }
        }
        self.never_closed.push(close);
        None
    }
}

/// The blocks of a part of the text that comes after `lines_above` lines.
fn placed(body: Result<Body, Unreadable>, lines_above: usize) -> Option<Vec<Block>> {
    let mut blocks = body.ok()?.blocks;
    for block in &mut blocks {
        let line = match block.at {
            Location::Line(line) => line,
            _ => 1,
        };
        block.at = Location::Line(lines_above + line);
    }
    Some(blocks)
}
