//! What a LaTeX source shows: a whole document, or a formula within Markdown.

mod actions;
mod commands;
mod paint;
mod table;
mod tokens;

use rustc_hash::FxHashMap;

use super::budget::SizeBudget;
use super::flow::{Look, Typesetter};
use super::paint::FileColour;
use super::{Body, Content, GridCell, STRIKE_OFF, STRIKE_ON, Unreadable};
pub use commands::symbol;
use table::Tabular;
use tokens::{LatexToken, LatexTokens};

/// The most groups that are open at once, as in TeX.
const DEEPEST_GROUP: usize = 255;

pub fn read(source: &str) -> Result<Body, Unreadable> {
    let budget = SizeBudget::default();
    let mut reader = LatexReader {
        tokens: LatexTokens::new(source),
        typesetter: Typesetter::new(&budget),
        groups: Vec::new(),
        outer: Look::plain(),
        is_in_preamble: source.contains("\\begin{document}"),
        colours: FxHashMap::default(),
    };
    loop {
        reader.typesetter.line = reader.tokens.line;
        let token = reader.tokens.next();
        for comment in std::mem::take(&mut reader.tokens.comments) {
            reader.note(comment);
        }
        let Some(token) = token else {
            break;
        };
        reader.token(token);
        if reader.typesetter.is_full()
            || reader.tokens.has_overflowed
            || reader.groups.len() > DEEPEST_GROUP
        {
            return Err(Unreadable::TooLarge);
        }
    }
    reader.close_from(0);
    reader.typesetter.finish()
}

/// What a formula shows, or else its source; and what it hides.
pub fn formula(source: &str) -> (String, Vec<String>) {
    let Ok(body) = read(source) else {
        return (source.to_owned(), Vec::new());
    };
    let (mut lines, mut unseen) = (Vec::new(), Vec::new());
    for block in body.blocks {
        match block.content {
            Content::Line(line) => lines.push(line),
            Content::Grid(rows) | Content::Guess(rows, _) => lines.extend(GridCell::lines(&rows)),
            Content::Unseen(text) => unseen.push(text),
            Content::Data(_) | Content::Picture | Content::Drawing => {}
        }
    }
    (lines.join("\n"), unseen)
}

struct LatexReader<'a> {
    tokens: LatexTokens<'a>,
    typesetter: Typesetter<'a>,
    groups: Vec<LatexGroup>,
    /// Outside any group.
    outer: Look,
    is_in_preamble: bool,
    /// Those that the writer has named.
    colours: FxHashMap<String, FileColour>,
}

struct LatexGroup {
    look: Look,
    kind: GroupKind,
}

enum GroupKind {
    Braces,
    /// A title or a caption.
    Title,
    /// Its sign, and where its text starts.
    Script(char, usize),
    Environment,
    /// With the number of its items so far.
    Numbered(usize),
    Table(Tabular),
}

impl GroupKind {
    fn is_environment(&self) -> bool {
        matches!(self, Self::Environment | Self::Numbered(_) | Self::Table(_))
    }
}

impl LatexReader<'_> {
    fn look(&self) -> Look {
        self.groups.last().map_or(self.outer, |group| group.look)
    }

    /// A preamble holds settings, and no text but its titles.
    fn is_in_settings(&self) -> bool {
        let outermost = self.groups.first().map(|group| &group.kind);
        self.is_in_preamble && !matches!(outermost, Some(GroupKind::Title))
    }

    fn text(&mut self, text: &str) {
        if !self.is_in_settings() {
            self.typesetter.text(text, self.look());
        }
    }

    /// A comment, or the target of a link.
    fn note(&mut self, text: &str) {
        self.typesetter.flow().note(text);
    }

    fn open(&mut self, kind: GroupKind) {
        let look = self.look();
        self.groups.push(LatexGroup { look, kind });
    }

    fn token(&mut self, token: LatexToken) {
        match token {
            LatexToken::Command(name) if self.tokens.expand(name) => {}
            LatexToken::Command(name) => self.command(name),
            LatexToken::Open => self.open(GroupKind::Braces),
            LatexToken::Close
                if self
                    .groups
                    .last()
                    .is_some_and(|group| !group.kind.is_environment()) =>
            {
                self.close_from(self.groups.len() - 1);
            }
            LatexToken::Close | LatexToken::Sign('$') => {}
            // Those who type `Path: …` and `Cost: …` on two lines mean two lines.
            LatexToken::BeforeLabel if self.table().is_none() => self.typesetter.end_line(),
            LatexToken::Paragraph => self.typesetter.end_line(),
            LatexToken::Space | LatexToken::BeforeLabel | LatexToken::Sign('~') => self.text(" "),
            LatexToken::Sign('&') => self.next_cell(),
            LatexToken::Sign(sign @ ('_' | '^')) => {
                let place = self.typesetter.flow().place();
                self.enclose(self.look(), GroupKind::Script(sign, place));
            }
            // Markdown marks what `~~` strikes before it reads a formula.
            LatexToken::Sign(mark @ (STRIKE_ON | STRIKE_OFF)) => {
                self.typesetter.flow().append(&mark.to_string())
            }
            LatexToken::Sign('-') if self.tokens.take_if(token) => {
                self.tokens.take_if(token);
                self.text("–");
            }
            LatexToken::Sign(sign) => self.text(sign.encode_utf8(&mut [0; 4])),
        }
    }

    /// Makes a group of the next argument.
    fn enclose(&mut self, look: Look, kind: GroupKind) {
        self.tokens.skip_spaces();
        if !self.tokens.take_if(LatexToken::Open) {
            let mut argument = self.tokens.argument();
            // In `P_\text{new}` the command brings its own argument,
            // and `P_13` is meant as one number.
            if matches!(argument[..], [LatexToken::Command(_)])
                && self.tokens.peek() == Some(LatexToken::Open)
            {
                argument.extend(self.tokens.braced_argument());
            }
            while matches!(argument.last(), Some(LatexToken::Sign('0'..='9')))
                && matches!(self.tokens.peek(), Some(LatexToken::Sign('0'..='9')))
            {
                argument.extend(self.tokens.next());
            }
            argument.push(LatexToken::Close);
            self.tokens.put_back(&argument);
        }
        self.groups.push(LatexGroup { look, kind });
    }

    /// Closes the group at this depth and those within it.
    fn close_from(&mut self, depth: usize) {
        for group in self.groups.split_off(depth).into_iter().rev() {
            match group.kind {
                GroupKind::Title => self.typesetter.text_apart(),
                GroupKind::Script(sign, place) => self.typesetter.flow().script(sign, place),
                GroupKind::Table(table) => table.end(&mut self.typesetter),
                GroupKind::Environment | GroupKind::Numbered(_) => self.typesetter.end_line(),
                GroupKind::Braces => {}
            }
        }
    }

    /// The innermost table.
    fn table(&mut self) -> Option<&mut Tabular> {
        let mut kinds = self.groups.iter_mut().rev().map(|group| &mut group.kind);
        kinds.find_map(|kind| match kind {
            GroupKind::Table(table) => Some(table),
            _ => None,
        })
    }

    fn innermost_environment(&self) -> Option<usize> {
        self.groups
            .iter()
            .rposition(|group| group.kind.is_environment())
    }

    fn next_cell(&mut self) {
        match self.innermost_environment() {
            Some(depth) if matches!(self.groups[depth].kind, GroupKind::Table(_)) => {
                self.close_from(depth + 1);
                self.in_table(Tabular::end_cell);
            }
            // In `align`, it only lines formulas up.
            _ => self.text(" "),
        }
    }

    /// Acts on the table that is the innermost group.
    /// Within any other, as in `\makecell{a\\b}`, ends a line.
    fn in_table(&mut self, act: fn(&mut Tabular, &mut Typesetter)) {
        match self.groups.last_mut().map(|group| &mut group.kind) {
            Some(GroupKind::Table(table)) => {
                act(table, &mut self.typesetter);
                self.start_cell();
            }
            _ => self.typesetter.end_line(),
        }
    }
}
