//! Which language a text is written in. Markdown may hold the others, and is none of them for that.

use super::{Block, Body, MAX_CELLS, MAX_COLUMNS, Unreadable, latex, markdown, typst};

/// What a line of a Typst source may start with, and no line of Markdown does.
const TYPST: [&str; 12] = [
    "#set ",
    "#let ",
    "#show ",
    "#show:",
    "#import \"",
    "#table(",
    "#grid(",
    "#figure(",
    "#align(",
    "#heading(",
    "#par(",
    "#{",
];

pub fn read(text: &str) -> Result<Body, Unreadable> {
    let body = if is_latex(text) {
        latex::read(text)?
    } else if is_typst(text) {
        typst::read(text)?
    } else {
        markdown::read(text)
    };
    if is_too_large(&body) {
        Err(Unreadable::TooLarge)
    } else {
        Ok(body)
    }
}

fn is_too_large(body: &Body) -> bool {
    let rows = |block: &Block| Vec::from_iter(block.content.rows().iter().map(Vec::len));
    let cells = |block| rows(block).into_iter().reduce(|a, b| a + b).unwrap_or(1);
    body.blocks
        .iter()
        .flat_map(rows)
        .any(|width| width > MAX_COLUMNS)
        || body.blocks.iter().map(cells).sum::<usize>() > MAX_CELLS
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_start)
}

fn is_markdown(text: &str) -> bool {
    lines(text).any(|line| {
        line.starts_with("# ") || line.starts_with("## ") || is_row(line) || line.starts_with("```")
    })
}

fn is_row(line: &str) -> bool {
    line.starts_with('|') && line.trim_end().ends_with('|') && line.matches('|').count() > 2
}

fn is_latex(text: &str) -> bool {
    let starts = |commands: &[&str]| {
        lines(text).any(|line| commands.iter().any(|command| line.starts_with(command)))
    };
    if !text.contains('\\') || starts(&["```", "#table(", "#set "]) {
        return false;
    }
    let is_fragment = starts(&[
        "\\section",
        "\\subsection",
        "\\newcommand",
        "\\noindent",
        "\\textbf",
        "\\item",
    ]) || text.contains("\\begin{")
        && text.trim_start().starts_with(['\\', '%', '{']);
    starts(&["\\documentclass", "\\begin{document}"])
        || ((is_fragment || text.contains("\\begin{tabular")) && !is_markdown(text))
}

fn is_typst(text: &str) -> bool {
    // Code in a fence is quoted, unless the file has shown itself to be Typst before.
    let mut unquoted = lines(text).take_while(|line| !line.starts_with("```"));
    text.contains('#')
        && unquoted
            .any(|line| line.contains("#table(") || TYPST.iter().any(|code| line.starts_with(code)))
}
