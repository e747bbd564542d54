//! The text of one typed line or cell.

use super::super::{Content, STRIKE_OFF, STRIKE_ON};
use super::rows;

/// Holds the place of a picture in a text.
pub const PICTURE: char = '\u{fffc}';
/// Stands before and after a text that does not show.
pub const UNSEEN: &str = "\u{e002}";

/// Moves out of a line or a cell what is no part of its text.
pub fn take_asides(text: &mut String, asides: &mut Vec<Content>) {
    if !text.contains(PICTURE) && !text.contains(UNSEEN) {
        return;
    }
    asides.extend(text.contains(PICTURE).then_some(Content::Picture));
    let whole = text.replace(PICTURE, "");
    let unseen = whole.split(UNSEEN).skip(1).step_by(2);
    asides.extend(unseen.map(|text| Content::Unseen(text.to_owned())));
    *text = whole
        .split(UNSEEN)
        .step_by(2)
        .collect::<String>()
        .trim()
        .to_owned();
}

#[derive(Clone, Copy)]
pub enum Markup {
    /// With the function that renders a line or a cell of it.
    Markdown(fn(&str) -> String),
    /// The text stands as typed. Only `~~` strikes out, since nothing else can.
    None,
}

impl Markup {
    pub fn render(self, typed: &str) -> String {
        match self {
            Self::Markdown(render) => render(typed),
            Self::None => typed.to_owned(),
        }
    }
}

/// What a line outside any table shows. A horizontal rule shows nothing.
pub fn line(typed: &str, markup: Markup) -> String {
    let typed = typed.trim();
    if rows::is_rule(typed) || typed == "***" {
        return String::new();
    }
    let mut line = match markup {
        Markup::Markdown(_) => [without_marker(typed).to_owned()],
        Markup::None => [typed.to_owned()],
    };
    mark_strikes(&mut line);
    markup.render(&line[0])
}

/// Without the hashes of a heading or the bullet of an item.
/// The number of an item may be that of a turn.
fn without_marker(line: &str) -> &str {
    // A last backslash asks for a line break.
    let line = line.trim_end_matches('\\');
    if let Some(heading) = line.trim_start_matches('#').strip_prefix(' ') {
        return heading.trim_end_matches('#').trim();
    }
    let Some(item) = line
        .strip_prefix(['-', '*', '+', '•'])
        .and_then(|rest| rest.strip_prefix([' ', '\t']))
    else {
        return line;
    };
    item.trim_start()
}

/// Marks what stands between two `~~`, in one cell or across several.
pub fn mark_strikes(row: &mut [String]) {
    let marks: usize = row.iter().map(|cell| cell.matches("~~").count()).sum();
    let mut left = marks / 2 * 2;
    for cell in row.iter_mut().filter(|cell| cell.contains("~~")) {
        let mut marked = String::new();
        for part in cell.split_inclusive("~~") {
            match part.strip_suffix("~~") {
                Some(text) if left > 0 => {
                    marked += text;
                    marked.push(if left.is_multiple_of(2) {
                        STRIKE_ON
                    } else {
                        STRIKE_OFF
                    });
                    left -= 1;
                }
                _ => marked += part,
            }
        }
        *cell = marked;
    }
}
