//! LaTeX tables, and the text around them.

use std::iter::Peekable;
use std::str::Chars;

use super::Unreadable;
use super::{Builder, Page};

/// How the names of the environments that are tables begin.
pub const TABLES: [&str; 4] = ["tabular", "longtable", "array", "tblr"];

pub fn page(text: &str) -> Result<Page, Unreadable> {
    let body = text.split_once("\\begin{document}").map_or(text, |(_, body)| body);
    let mut reader = Reader {
        letters: body.chars().peekable(),
        builder: Builder::default(),
        groups: Vec::new(),
        strikes_next: false,
        tables: 0,
        covered: 0,
    };
    while let Some(letter) = reader.letters.next() {
        reader.letter(letter);
    }
    reader.builder.finish()
}

/// What a formula shows.
pub fn formula(source: &str) -> String {
    page(source).map(|page| page.texts().collect::<Vec<_>>().join(" ")).unwrap_or_default()
}

struct Reader<'a> {
    letters: Peekable<Chars<'a>>,
    builder: Builder,
    /// For each open brace, whether its text is struck out.
    groups: Vec<bool>,
    strikes_next: bool,
    /// How many tables are open. One within a cell only stacks its lines.
    tables: usize,
    covered: usize,
}

impl Reader<'_> {
    fn letter(&mut self, letter: char) {
        match letter {
            '%' => while self.letters.next_if(|&next| next != '\n').is_some() {},
            '{' => self.groups.push(std::mem::take(&mut self.strikes_next) || self.groups.last() == Some(&true)),
            '}' => drop(self.groups.pop()),
            '$' | '^' => {}
            '&' if self.tables == 1 => self.builder.end_cell(1, std::mem::take(&mut self.covered)),
            '\n' if self.tables == 0 => self.builder.end_paragraph(),
            '~' | '\n' => self.text(" "),
            '-' if self.letters.next_if_eq(&'-').is_some() => self.text("–"),
            '\\' => self.command(),
            _ => self.text(letter.encode_utf8(&mut [0; 4])),
        }
    }

    fn text(&mut self, text: &str) {
        self.builder.text(text, self.groups.last() == Some(&true));
    }

    fn command(&mut self) {
        let name: String = std::iter::from_fn(|| self.letters.next_if(char::is_ascii_alphabetic)).collect();
        let name = if name.is_empty() { self.letters.next().map(String::from).unwrap_or_default() } else { name };
        match name.as_str() {
            "\\" | "tabularnewline" if self.tables == 1 && !self.is_in_cell_group() => {
                self.argument('[', ']');
                self.covered = 0;
                self.builder.start_row();
            }
            "\\" | "par" | "item" | "newline" => self.builder.end_paragraph(),
            "begin" | "end" => self.environment(name == "begin"),
            "sout" | "st" | "cancel" | "xcancel" | "bcancel" | "xout" => self.strikes_next = true,
            "multicolumn" => {
                self.covered = self.argument('{', '}').trim().parse().unwrap_or(1usize).saturating_sub(1);
                self.argument('{', '}');
            }
            "includegraphics" => (_, _) = (self.builder.picture(), self.skip_arguments(1)),
            "cline" | "cmidrule" | "rowcolor" | "cellcolor" | "textcolor" | "color" | "label" | "vspace" | "hspace" => {
                self.skip_arguments(1)
            }
            "rule" | "setlength" | "renewcommand" | "multirow" => self.skip_arguments(2),
            // Names are matched without their accents.
            "'" | "`" | "^" | "\"" | "~" | "c" => while self.letters.next_if_eq(&' ').is_some() {},
            "," | ";" | ":" | " " | "quad" | "qquad" => self.text(" "),
            "(" | ")" | "[" | "]" | "!" | "-" => {}
            _ if !name.starts_with(char::is_alphabetic) => self.text(&name),
            _ => self.text(symbol(&name).unwrap_or_default()),
        }
    }

    /// Whether a `\\` here only breaks a line, as in `\makecell{a\\b}`.
    fn is_in_cell_group(&self) -> bool {
        !self.groups.is_empty()
    }

    fn environment(&mut self, begins: bool) {
        let name = self.argument('{', '}');
        if name == "picture" && begins {
            // A drawing's labels are no answer.
            let mut seen = String::new();
            while let Some(letter) = self.letters.next().filter(|_| !seen.ends_with("\\end{picture")) {
                seen.push(letter);
            }
        } else if !TABLES.iter().any(|table| name.starts_with(table)) {
            self.argument('[', ']');
        } else if begins {
            self.skip_arguments(if name.ends_with(['x', 'y', '*']) { 2 } else { 1 });
            self.tables += 1;
            if self.tables == 1 {
                self.groups.clear();
                self.builder.start_row();
            }
        } else {
            self.tables = self.tables.saturating_sub(1);
            if self.tables == 0 {
                self.builder.end_row();
            }
        }
    }

    fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            self.argument('[', ']');
            self.argument('{', '}');
        }
    }

    /// The text between `open` and its `close`, if `open` comes next.
    fn argument(&mut self, open: char, close: char) -> String {
        let mut depth = usize::from(self.letters.next_if_eq(&open).is_some());
        let mut text = String::new();
        while depth > 0
            && let Some(letter) = self.letters.next()
        {
            depth = depth + usize::from(letter == open) - usize::from(letter == close);
            text.extend((depth > 0).then_some(letter));
        }
        text
    }
}

pub fn symbol(command: &str) -> Option<&'static str> {
    Some(match command {
        "to" | "rightarrow" | "Rightarrow" | "longrightarrow" => "→",
        "emptyset" | "varnothing" => "∅",
        "times" | "cdot" => "×",
        "infty" => "∞",
        "ell" => "l",
        "ast" | "star" => "*",
        "ldots" | "dots" | "cdots" => "…",
        "oe" => "œ",
        "textendash" | "textemdash" => "–",
        "textbackslash" => "\\",
        "textasciitilde" => "~",
        "textasciicircum" => "^",
        "textasciigrave" => "`",
        "textquotedbl" => "\"",
        "textless" | "langle" => "<",
        "textgreater" | "rangle" => ">",
        "textbar" | "vert" | "lvert" | "rvert" => "|",
        "Delta" => "Δ",
        _ => return None,
    })
}
