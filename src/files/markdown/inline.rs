//! What Markdown shows of one line or one cell: its emphasis, links, tags and formulas.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::files::plain::{PICTURE, UNSEEN};
use crate::files::{STRIKE_OFF, STRIKE_ON, latex, own, unseen};

/// In bytes. Between the blanks of two boards there is more than this.
const SHORT_EMPHASIS: usize = 8;

pub fn render(typed: &str) -> String {
    if !typed.contains(['\\', '*', '_', '<', '`', '&', '$']) && !typed.contains("](") {
        return typed.to_owned();
    }
    // After a first word, nothing can open a list, a quotation or any other block.
    let source = format!("x {}", with_maths_read(typed));
    let mut reader = InlineReader {
        source: &source,
        shown: String::new(),
        closers: Vec::new(),
        skip_to: 0,
    };
    for (event, range) in Parser::new(&source).into_offset_iter() {
        if range.start >= reader.skip_to
            || matches!(event, Event::End(_)) && range.end > reader.skip_to
        {
            reader.event(event, range);
        }
    }
    reader.shown.get(1..).unwrap_or_default().trim().to_owned()
}

struct InlineReader<'a> {
    source: &'a str,
    shown: String,
    /// What to show at the end of each open emphasis and each open `<span>`.
    closers: Vec<Option<char>>,
    skip_to: usize,
}

impl InlineReader<'_> {
    fn event(&mut self, event: Event, range: std::ops::Range<usize>) {
        let typed = &self.source[range.clone()];
        match event {
            Event::Text(text) | Event::Code(text) => self.shown += &text.replace('\u{a0}', " "),
            Event::SoftBreak | Event::HardBreak => self.shown.push('\n'),
            Event::InlineHtml(_) => self.tag(typed),
            Event::Start(Tag::Emphasis) => {
                // The stars of `2*3 + 4*5` are no emphasis.
                let is_within = self.source[..range.start]
                    .ends_with(|sign: char| sign.is_alphanumeric() || ")]}".contains(sign));
                // Nor are the blanks of two boards, in `_23/146/758, 123/46_/758`.
                let is_blank = typed.len() > SHORT_EMPHASIS
                    && typed.strip_prefix('_').is_some_and(|rest| {
                        rest.starts_with(|sign: char| sign.is_ascii_digit() || "/,;".contains(sign))
                    });
                let sign = if is_within || is_blank {
                    typed.chars().next()
                } else {
                    None
                };
                self.shown.extend(sign);
                self.closers.push(sign);
            }
            Event::End(TagEnd::Emphasis) => self.shown.extend(self.closers.pop().flatten()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = typed.split("](").next().unwrap_or_default();
                self.shown
                    .extend((!own::is_image(&dest_url, description)).then_some(PICTURE));
                self.skip_to = range.end;
            }
            // `[M 3](P)` is an entry and its parent.
            Event::Start(Tag::Link { dest_url, .. }) if !is_address(&dest_url) => {
                self.shown += typed;
                self.skip_to = range.end;
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                self.shown
                    .extend([UNSEEN, unseen::target(&dest_url), UNSEEN])
            }
            _ => {}
        }
    }

    /// Tags are in small letters, and `<S>` or `<B 3>` is an entry.
    fn tag(&mut self, tag: &str) {
        let name = tag[1..]
            .split([' ', '>'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('/');
        match name {
            "br" | "BR" | "/br" | "/p" | "/li" | "/div" => self.shown.push('\n'),
            "s" | "del" | "strike" => self.shown.push(STRIKE_ON),
            "/s" | "/del" | "/strike" => self.shown.push(STRIKE_OFF),
            "sub" => self.shown.push('_'),
            "sup" => self.shown.push('^'),
            "img" => self.shown.push(PICTURE),
            "span" if tag.contains("line-through") => {
                self.shown.push(STRIKE_ON);
                self.closers.push(Some(STRIKE_OFF));
            }
            "span" => self.closers.push(None),
            "/span" => self.shown.extend(self.closers.pop().flatten()),
            _ if name.starts_with(['/', '!']) || SILENT_TAGS.contains(&name) => {}
            _ => self.shown += tag,
        }
    }
}

const SILENT_TAGS: [&str; 26] = [
    "a", "b", "i", "u", "p", "em", "strong", "code", "kbd", "tt", "mark", "font", "small", "ins",
    "ul", "ol", "li", "div", "center", "details", "summary", "pre", "h1", "h2", "h3", "hr",
];

fn is_address(target: &str) -> bool {
    target.contains(['/', '#']) || (target.contains('.') && target.ends_with(char::is_alphabetic))
}

/// The text with each formula replaced by what it shows, escaped for Markdown.
fn with_maths_read(typed: &str) -> String {
    let mut out = String::new();
    let mut rest = typed;
    // An opening sign that is never closed is not looked for twice.
    let mut delimiters = vec![("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]")];
    while let Some(at) = rest.find(['$', '\\']) {
        out += &rest[..at];
        rest = &rest[at..];
        let length = if let Some(index) = delimiters
            .iter()
            .position(|(open, _)| rest.starts_with(open))
        {
            let (open, close) = delimiters[index];
            match rest[open.len()..].split_once(close) {
                Some((formula, _)) if open != "\\[" || has_command(formula) => {
                    let (shown, unseen) = latex::formula(formula);
                    escape(&shown, &mut out);
                    for text in unseen {
                        escape(&format!("{UNSEEN}{text}{UNSEEN}"), &mut out);
                    }
                    open.len() + formula.len() + close.len()
                }
                _ => {
                    delimiters.remove(index);
                    0
                }
            }
        } else {
            loose_sign(rest, &mut out)
        };
        rest = &rest[length..];
    }
    out + rest
}

fn has_command(formula: &str) -> bool {
    formula
        .split('\\')
        .skip(1)
        .any(|rest| rest.starts_with(char::is_alphabetic))
}

/// Reads a dollar, an escape, or a symbol such as `\to` that was typed with no dollars.
/// Returns its length.
fn loose_sign(text: &str, out: &mut String) -> usize {
    let Some(rest) = text.strip_prefix('\\') else {
        out.push('$');
        return 1;
    };
    let name = rest
        .split(|sign: char| !sign.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    if let Some(symbol) = latex::symbol(name)
        && name.len() > 1
    {
        escape(symbol, out);
        return 1 + name.len();
    }
    let length = 1 + rest.chars().next().map_or(0, char::len_utf8);
    *out += &text[..length];
    length
}

fn escape(text: &str, out: &mut String) {
    for sign in text.chars() {
        match sign {
            '\n' => *out += "<br>",
            _ if sign.is_ascii_punctuation() => out.extend(['\\', sign]),
            _ => out.push(sign),
        }
    }
}
