//! GitHub-flavoured Markdown.

use super::joined;
use crate::base::name::printable;
use crate::document::{Document, DocumentBlock, NO_BREAK, Table, Text, TextRole};

pub fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        DocumentBlock::Heading(text) => format!("### {}", inline(text)),
        DocumentBlock::Paragraph(text) => line(text),
        DocumentBlock::List(items) => joined(items, "\n", |item| format!("- {}", line(item))),
        DocumentBlock::Table(table) => self::table(table),
        DocumentBlock::Figure(figure) => {
            let data = || super::svg::base64(figure, &document.title.to_string());
            let embedded = || format!("data:image/svg+xml;base64,{}", data());
            let address = figure.file.clone().unwrap_or_else(embedded);
            format!("![{}]({address})", inline(&document.title))
        }
        DocumentBlock::Page(title) => format!("---\n\n## {}", inline(title)),
        DocumentBlock::Lines(lines) => {
            let text: String = lines
                .iter()
                .map(|line| printable(line.to_string().trim_end()) + "\n")
                .collect();
            // Longer than any run of backticks inside, which would close it.
            let runs = text.split(|sign| sign != '`').map(str::len);
            let fence = "`".repeat(runs.fold(2, usize::max) + 1);
            format!("{fence}\n{text}{fence}")
        }
    });
    let title = document
        .shown_title()
        .map(|title| format!("## {}", inline(title)));
    Vec::from_iter(title.into_iter().chain(blocks)).join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let row = |cells: &Vec<Text>| format!("| {} |", joined(cells, " | ", inline));
    let mut lines = Vec::from_iter(table.lines().map(row));
    lines.insert(1, format!("|{}", " --- |".repeat(table.header.len())));
    lines.join("\n")
}

/// A text at the start of a line, where `-`, `+` or `1.` would open a list.
fn line(text: &Text) -> String {
    let mut line = inline(text);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}

fn inline(text: &Text) -> String {
    let mut out = String::new();
    for span in text.spans() {
        let escaped = escape(&span.text);
        match span.role {
            TextRole::New | TextRole::Wrong => out += &format!("**{escaped}**"),
            TextRole::Plain | TextRole::Math | TextRole::Blank => out += &escaped,
        }
    }
    out
}

fn escape(text: &str) -> String {
    let mut out = String::new();
    for letter in printable(&text.replace(NO_BREAK, " ")).chars() {
        if "\\`*_[]<>|~&$#".contains(letter) {
            out.push('\\');
        }
        out.push(letter);
    }
    out
}
