//! A page, and the files that it may be typed in.

use unicode_width::UnicodeWidthStr;

use super::claims::plain;
use super::dice::Dice;

pub type Row = Vec<String>;

#[derive(Clone)]
pub enum Block {
    Title(String),
    Text(String),
    Lines(Vec<String>),
    Bullets(Vec<String>),
    Code(Vec<String>),
    /// Its heading, if it has one, and its rows.
    Table(Option<Row>, Vec<Row>),
}

impl Block {
    /// The same block with each line or cell rewritten, in the order of reading.
    pub fn map(&self, rewrite: &mut impl FnMut(&str) -> String) -> Self {
        let mut each = |texts: &Row| Row::from_iter(texts.iter().map(|text| rewrite(text)));
        match self {
            Self::Title(text) => Self::Title(rewrite(text)),
            Self::Text(text) => Self::Text(rewrite(text)),
            Self::Lines(lines) => Self::Lines(each(lines)),
            Self::Bullets(lines) => Self::Bullets(each(lines)),
            Self::Code(lines) => Self::Code(each(lines)),
            Self::Table(heading, rows) => Self::Table(
                heading.as_ref().map(&mut each),
                rows.iter().map(each).collect(),
            ),
        }
    }
}

// Until the container is known, a control character stands on each side of marked text.
const STRIKE: char = '\u{1}';
const LOWER: char = '\u{2}';

/// What is struck out claims nothing.
pub fn struck(text: &str) -> String {
    format!("{STRIKE}{}{STRIKE}", plain(text))
}

pub fn subscript(text: &str) -> String {
    format!("{LOWER}{text}{LOWER}")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Markdown,
    Aligned,
    Html,
    Latex,
    Csv(char),
    Tsv,
    Boxed,
    AsciiBoxed,
}

impl Container {
    pub fn for_lines(dice: &mut Dice) -> Self {
        use Container::*;
        dice.pick(
            "container",
            &[Markdown, Markdown, Aligned, Aligned, Aligned, Html, Latex],
        )
    }

    pub fn for_tables(dice: &mut Dice) -> Self {
        use Container::*;
        let all = [
            Markdown,
            Markdown,
            Markdown,
            Aligned,
            Html,
            Latex,
            Csv(','),
            Csv(';'),
            Tsv,
            Boxed,
            AsciiBoxed,
        ];
        dice.pick("container", &all)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Latex => "tex",
            Self::Csv(_) => "csv",
            Self::Tsv => "tsv",
            Self::Aligned | Self::Boxed | Self::AsciiBoxed => "txt",
        }
    }

    pub fn file(self, blocks: &[Block]) -> String {
        let body = Vec::from_iter(
            blocks
                .iter()
                .map(|block| self.block(&block.map(&mut plain))),
        )
        .join("\n\n");
        match self {
            Self::Html => {
                format!("<!doctype html>\n<meta charset=\"utf-8\">\n<body>\n{body}\n</body>\n")
            }
            Self::Latex => format!(
                "\\documentclass{{article}}\n\\usepackage{{ulem}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
            ),
            _ => body + "\n",
        }
    }

    fn block(self, block: &Block) -> String {
        let each = |lines: &[String], before: &str, after: &str| {
            Vec::from_iter(
                lines
                    .iter()
                    .map(|line| format!("{before}{}{after}", self.text(line))),
            )
            .join("\n")
        };
        match (self, block) {
            (_, Block::Table(heading, rows)) => self.table(heading.as_ref(), rows),
            (Self::Markdown, Block::Title(text)) => format!("### {}", self.text(text)),
            (Self::Markdown, Block::Lines(lines)) => each(lines, "", "  "),
            (Self::Markdown, Block::Code(lines)) => format!("```\n{}\n```", lines.join("\n")),
            (Self::Html, Block::Title(text)) => format!("<h3>{}</h3>", self.text(text)),
            (Self::Html, Block::Text(text)) => format!("<p>{}</p>", self.text(text)),
            (Self::Html, Block::Lines(lines)) => format!("<p>{}</p>", each(lines, "", "<br>")),
            (Self::Html, Block::Bullets(lines)) => {
                format!("<ul>\n{}\n</ul>", each(lines, "<li>", "</li>"))
            }
            (Self::Html, Block::Code(lines)) => format!("<pre>{}</pre>", each(lines, "", "")),
            (Self::Latex, Block::Title(text)) => format!("\\subsection*{{{}}}", self.text(text)),
            (Self::Latex, Block::Lines(lines)) => each(lines, "", " \\par"),
            (Self::Latex, Block::Bullets(lines)) => {
                format!(
                    "\\begin{{itemize}}\n{}\n\\end{{itemize}}",
                    each(lines, "\\item ", "")
                )
            }
            (Self::Latex, Block::Code(lines)) => {
                format!(
                    "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}",
                    lines.join("\n")
                )
            }
            (_, Block::Title(text) | Block::Text(text)) => self.text(text),
            (_, Block::Bullets(lines)) => each(lines, "- ", ""),
            (_, Block::Lines(lines) | Block::Code(lines)) => each(lines, "", ""),
        }
    }

    pub fn text(self, text: &str) -> String {
        let escaped: String = text.chars().map(|letter| self.escape(letter)).collect();
        let lowered = between(&escaped, LOWER, |text| self.lower(text));
        let text = between(&lowered, STRIKE, |text| self.strike(text));
        match self {
            Self::Csv(separator) if text.contains(separator) => format!("\"{text}\""),
            _ => text,
        }
    }

    fn escape(self, letter: char) -> String {
        match (self, letter) {
            (Self::Html, '<') => "&lt;",
            (Self::Html, '>') => "&gt;",
            (Self::Markdown, '|' | '<') | (Self::Latex, '{' | '}' | '_' | '#') => {
                return format!("\\{letter}");
            }
            (Self::Latex, '<' | '>' | '|') => return format!("${letter}$"),
            // After `\\` or `\item`, a bare bracket would open an option.
            (Self::Latex, '[') => "{[}",
            (Self::Latex, '~') => "$\\sim$",
            (Self::Latex, '→') => "$\\to$",
            (Self::Latex, '⇒') => "$\\Rightarrow$",
            (Self::Latex, '⟶') => "$\\longrightarrow$",
            (Self::Latex, '⟨') => "$\\langle$",
            (Self::Latex, '⟩') => "$\\rangle$",
            (Self::Latex, '∞') => "$\\infty$",
            (Self::Latex, '∅') => "$\\emptyset$",
            (Self::Latex, '…') => "\\dots{}",
            (Self::Latex, '–') => "--",
            (Self::Aligned | Self::Csv(_), '…') => "...",
            // A bar would look like one of the box's.
            (Self::AsciiBoxed | Self::Boxed, '|') => "·",
            _ => return letter.to_string(),
        }
        .to_owned()
    }

    fn lower(self, text: &str) -> String {
        let small = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
        match self {
            Self::Html | Self::Markdown => format!("<sub>{text}</sub>"),
            Self::Latex => format!("$_{{{text}}}$"),
            _ => text
                .chars()
                .map(small)
                .collect::<Option<_>>()
                .unwrap_or(format!("_{text}")),
        }
    }

    fn strike(self, text: &str) -> String {
        match self {
            Self::Html => format!("<del>{text}</del>"),
            Self::Latex => format!("\\sout{{{text}}}"),
            Self::Boxed | Self::Tsv => text
                .chars()
                .flat_map(|letter| [letter, '\u{336}'])
                .collect(),
            _ => format!("~~{text}~~"),
        }
    }

    fn table(self, heading: Option<&Row>, body: &[Row]) -> String {
        let typed = |row: &Row| Row::from_iter(row.iter().map(|cell| self.text(cell)));
        let rows: Vec<_> = heading.into_iter().chain(body).map(typed).collect();
        let columns = rows[0].len();
        let widths = Vec::from_iter(
            (0..columns).map(|at| rows.iter().map(|row| row[at].width()).max().unwrap()),
        );
        let pad = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width - cell.width()))
        };
        let padded = |row: &Row, between: &str| {
            Vec::from_iter(row.iter().zip(&widths).map(pad)).join(between)
        };
        let rule = |[left, dash, cross, right]: [&str; 4]| {
            format!(
                "{left}{}{right}",
                Vec::from_iter(widths.iter().map(|width| dash.repeat(width + 2))).join(cross)
            )
        };
        let line = |(rank, row): (usize, &Row)| match self {
            Self::Csv(separator) => row.join(&separator.to_string()),
            Self::Tsv => row.join("\t"),
            Self::Aligned => padded(row, "   ").trim_end().to_owned(),
            Self::Markdown => format!("| {} |", row.join(" | ")),
            Self::AsciiBoxed => format!("| {} |", padded(row, " | ")),
            Self::Boxed => format!("│ {} │", padded(row, " │ ")),
            Self::Html if rank == 0 && heading.is_some() => {
                format!("<tr><th>{}</th></tr>", row.join("</th><th>"))
            }
            Self::Html => format!("<tr><td>{}</td></tr>", row.join("</td><td>")),
            Self::Latex => format!("{} \\\\ \\hline", row.join(" & ")),
        };
        let mut lines: Vec<_> = rows.iter().enumerate().map(line).collect();
        let (top, below_heading, bottom) = match self {
            Self::Markdown if heading.is_some() => (None, Some("|---".repeat(columns) + "|"), None),
            Self::Markdown => (
                Some(format!(
                    "{}|\n{}|",
                    "|   ".repeat(columns),
                    "|---".repeat(columns)
                )),
                None,
                None,
            ),
            Self::AsciiBoxed => {
                let rule = Some(rule(["+", "-", "+", "+"]));
                (rule.clone(), rule.clone(), rule)
            }
            Self::Boxed => [
                ["┌", "─", "┬", "┐"],
                ["├", "─", "┼", "┤"],
                ["└", "─", "┴", "┘"],
            ]
            .map(rule)
            .map(Some)
            .into(),
            Self::Html => (
                Some("<table>".to_owned()),
                None,
                Some("</table>".to_owned()),
            ),
            Self::Latex => {
                let top = format!("\\begin{{tabular}}{{|{}}} \\hline", "l|".repeat(columns));
                (Some(top), None, Some("\\end{tabular}".to_owned()))
            }
            _ => (None, None, None),
        };
        if heading.is_some() {
            lines.splice(1..1, below_heading);
        }
        Vec::from_iter(top.into_iter().chain(lines).chain(bottom)).join("\n")
    }
}

/// Rewrites what stands between each pair of `mark`s.
fn between(text: &str, mark: char, rewrite: impl Fn(&str) -> String) -> String {
    let piece = |(rank, piece): (usize, &str)| {
        if rank % 2 == 1 {
            rewrite(piece)
        } else {
            piece.to_owned()
        }
    };
    text.split(mark).enumerate().map(piece).collect()
}

/// Two tables in one grid, each under its title, with an empty column between them.
pub fn side_by_side(tables: [(&str, &Block); 2]) -> Block {
    let [left, right] = tables.map(|(title, table)| {
        let Block::Table(heading, rows) = table else {
            panic!("only tables go side by side")
        };
        let mut top = vec![String::new(); rows[0].len()];
        top[0] = title.to_owned();
        Vec::from_iter([top].into_iter().chain(heading.clone()).chain(rows.clone()))
    });
    let half = |rows: &[Row], rank: usize| {
        rows.get(rank)
            .cloned()
            .unwrap_or(vec![String::new(); rows[0].len()])
    };
    let row = |rank| [half(&left, rank), vec![String::new()], half(&right, rank)].concat();
    Block::Table(None, (0..left.len().max(right.len())).map(row).collect())
}
