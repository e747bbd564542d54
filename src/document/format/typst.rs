//! Typst. Text goes in strings, where nothing is markup.

use super::joined;
use super::layout::{self, PageFit};
use super::leaves::{self, Breaks};
use crate::base::name::printable;
use crate::document::{Document, DocumentBlock, Paging, Table, Text, TextRole};

const BREAKS: Breaks = Breaks {
    opening: "#set par(spacing: 0.9em)",
    page: "#pagebreak()",
    blank: "",
    leaf: "#pagebreak(to: \"odd\")",
};

pub fn render(document: &Document, standalone: bool) -> String {
    let block = |block: &DocumentBlock| match block {
        DocumentBlock::Heading(text) => {
            format!("#heading(level: 3, numbering: none, {})", inline(text))
        }
        DocumentBlock::Paragraph(text) => format!("#par({})", inline(text)),
        DocumentBlock::List(items) => {
            let items = joined(items, "", |item| format!("  {},\n", inline(item)));
            format!("#list(\n{items})")
        }
        DocumentBlock::Table(table) => self::table(table, document.paging),
        DocumentBlock::Figure(figure) => super::picture::typst(figure),
        DocumentBlock::Page(title) => {
            format!("#heading(level: 2, numbering: none, {})", inline(title))
        }
        DocumentBlock::Lines(lines) => {
            let size = if lines
                .iter()
                .all(|line| layout::width(line) <= super::PRINTED_LINE)
            {
                "10pt"
            } else {
                "7pt"
            };
            let line = |line: &Text| {
                printable(&line.to_string())
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"")
            };
            let text = joined(lines, "\\n", line);
            format!("#text(size: {size}, raw(block: true, \"{text}\"))")
        }
    };
    let opening = match standalone {
        true => format!(
            "#set page(paper: \"a4\", margin: 2cm, numbering: \"1\")\n#set text(lang: \"{}\", size: 10pt)\n",
            document.lang
        ),
        false => "// Needs no package.".to_owned(),
    };
    let blocks = leaves::set(document, &BREAKS, block).join("\n\n");
    let gap = if document.shown_title().is_some() {
        "\n"
    } else {
        "\n\n"
    };
    format!("{opening}{gap}{blocks}\n")
}

fn table(table: &Table, paging: Paging) -> String {
    let fit = PageFit::new(table);
    let size = if fit.is_tight { 7 } else { 9 };
    let columns = joined(&fit.shares, " ", |share| {
        format!("{:.1}%,", share * 100.0 - 0.05)
    });
    let header = joined(&table.header, ", ", |cell| {
        format!("strong({})", inline(cell))
    });
    let inset = if table.is_form {
        "(x: 5pt, y: 7.5pt)"
    } else if paging == Paging::Pages {
        "(x: 5pt, y: 3.5pt)"
    } else {
        "5pt"
    };
    let rows = joined(&table.rows, "", |row| {
        format!("    {},\n", joined(row, ", ", inline))
    });
    format!(
        "#{{\n  set text(size: {size}pt, hyphenate: false)\n  set par(justify: false)\n  \
         show math.equation: box\n  table(\n    columns: ({columns}),\n    stroke: 0.4pt,\n    \
         inset: {inset},\n    table.header({header}),\n{rows}  )\n}}"
    )
}

/// An expression of type content.
fn inline(text: &Text) -> String {
    let pieces = text.spans().iter().map(|span| match span.role {
        TextRole::Plain => string(&span.text),
        TextRole::New | TextRole::Wrong => format!("strong({})", string(&span.text)),
        TextRole::Math => format!("${}$", math(&span.text)),
        TextRole::Blank => format!(
            "box(width: {}em, stroke: (bottom: 0.4pt))",
            span.text.len() / 2
        ),
    });
    match &pieces.collect::<Vec<_>>()[..] {
        [] => "[]".to_owned(),
        [only] => only.clone(),
        // A long chain of `+` would be too deep for the compiler.
        several => format!("({}).join()", several.join(", ")),
    }
}

pub(super) fn string(text: &str) -> String {
    let mut out = String::from('"');
    for (letter, may_break) in layout::with_breaks(&printable(text)) {
        out += if may_break { "\\u{200b}" } else { "" };
        if matches!(letter, '"' | '\\') {
            out.push('\\');
        }
        out.push(letter);
    }
    out + "\""
}

fn math(formula: &str) -> String {
    let mut out = String::new();
    let mut letters = formula.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            // A comma would be set as punctuation, with a space after it.
            ',' => out += "class(\"normal\", \\,)",
            '*' => out += "^*",
            '\u{a0}' => out += " thin ",
            '/' => out += "\\/",
            _ => out.push(letter),
        }
        // Two letters in a row would name a variable, and a digit must not run into `class`.
        if letters
            .peek()
            .is_some_and(|&next| next == ',' || (letter.is_alphabetic() && next.is_alphanumeric()))
        {
            out.push(' ');
        }
    }
    out.trim().to_owned()
}
