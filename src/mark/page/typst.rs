//! Typst tables, whose cells are strings, `[content]` or maths.

use super::{Builder, Page};
use super::{STRIKE_OFF, STRIKE_ON, Unreadable};

pub fn page(text: &str) -> Result<Page, Unreadable> {
    let mut builder = Builder::default();
    let mut rest = text;
    while let Some(at) = rest.match_indices("table(").map(|(at, _)| at).find(|&at| rest[..at].ends_with(['#', ' '])) {
        prose(&rest[..at], &mut builder);
        let arguments;
        (arguments, rest) = split_arguments(&rest[at + "table(".len()..]);
        table(&arguments, &mut builder);
    }
    prose(rest, &mut builder);
    builder.finish()
}

fn prose(text: &str, builder: &mut Builder) {
    // A drawing's labels are no answer.
    for line in text.lines().filter(|line| !line.trim_start().starts_with("place(")) {
        let is_code = line.trim_start().starts_with(['"', '(', '#']) || line.contains("strong(");
        builder.text(&if is_code { content(line) } else { line.replace('\\', "") }, false);
        builder.end_paragraph();
    }
}

fn table(arguments: &[&str], builder: &mut Builder) {
    let mut width = 1;
    let mut cells = Vec::new();
    for argument in arguments {
        let name = argument
            .split_once(':')
            .filter(|(name, _)| name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-'));
        if let Some(("columns", value)) = name {
            width =
                value.trim().parse().unwrap_or_else(|_| split_arguments(value.trim().trim_start_matches('(')).0.len());
        } else if let Some(header) = argument.strip_prefix("table.header(") {
            cells.extend(split_arguments(header).0);
        } else if name.is_none() && !argument.contains("line(") {
            cells.push(argument);
        }
    }
    for row in cells.chunks(width.max(1)) {
        builder.start_row();
        for cell in row {
            builder.text(&content(cell), false);
            builder.end_cell(1, 0);
        }
    }
    builder.end_row();
}

/// The arguments of a call whose `(` has been read, and what follows its `)`.
fn split_arguments(text: &str) -> (Vec<&str>, &str) {
    let mut arguments = Vec::new();
    let (mut start, mut open, mut escaped) = (0, Vec::new(), false);
    for (at, letter) in text.char_indices() {
        match (letter, open.last()) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', _) => escaped = true,
            ('"', Some('"')) | ('$', Some('$')) | (']', Some('[')) | (')', Some('(')) => drop(open.pop()),
            (_, Some('"' | '$')) => {}
            ('[', _) | ('(' | '"' | '$', None | Some('(')) => open.push(letter),
            (',' | ')', None) => {
                arguments.extend(Some(text[start..at].trim()).filter(|argument| !argument.is_empty()));
                start = at + 1;
                if letter == ')' {
                    return (arguments, &text[start..]);
                }
            }
            _ => {}
        }
    }
    (arguments, "")
}

/// What an expression shows: its strings, its content and its maths, without the code between.
fn content(code: &str) -> String {
    let code = code
        .replace(" class(\"normal\", \\,)", ",")
        .replace("\\u{200b}", "")
        .replace("#strike[", &format!("[{STRIKE_ON}"))
        .replace("#strong[", "[");
    let (mut text, mut open, mut escaped) = (String::new(), Vec::new(), false);
    for letter in code.chars() {
        match (letter, open.last()) {
            _ if std::mem::take(&mut escaped) => text.push(letter),
            ('\\', _) => escaped = true,
            (']', Some('[')) => (_, _) = (open.pop(), text.push(STRIKE_OFF)),
            ('"', Some('"')) | ('$', Some('$')) => drop(open.pop()),
            (_, Some('"')) => text.push(letter),
            ('[' | '$', _) | ('"', None | Some('$')) => open.push(letter),
            ('^', Some('$')) => {}
            ('*', Some('[')) if !text.ends_with('A') => {}
            (_, Some(_)) => text.push(letter),
            (_, None) => {}
        }
    }
    if text.contains(STRIKE_ON) { text } else { text.replace(STRIKE_OFF, "") }
}
