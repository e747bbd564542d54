//! Web pages: our own, and the text that students type into Moodle.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::Unreadable;
use super::{Builder, Page};

pub fn page(text: &str) -> Result<Page, Unreadable> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut builder = Builder::default();
    let (mut hidden, mut struck, mut verbatim) = (0usize, 0usize, 0usize);
    // The columns that the open cell spans. Its end tag is optional.
    let mut open_cell: Option<usize> = None;
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        let (name, opens, span) = match &token {
            Token::String(text) if hidden == 0 => {
                let text = String::from_utf8_lossy(text);
                builder.text(&if verbatim > 0 { text.into_owned() } else { text.replace('\n', " ") }, struck > 0);
                continue;
            }
            Token::StartTag(tag) => {
                let span = tag
                    .attributes
                    .get(b"colspan".as_slice())
                    .and_then(|value| String::from_utf8_lossy(value).parse().ok());
                (tag.name.as_slice(), true, span)
            }
            Token::EndTag(tag) => (tag.name.as_slice(), false, None),
            _ => continue,
        };
        if matches!(name, b"td" | b"th" | b"tr" | b"table")
            && let Some(span) = open_cell.take()
        {
            builder.end_cell(1, span.saturating_sub(1));
        }
        let nest = |depth: &mut usize| *depth = if opens { *depth + 1 } else { depth.saturating_sub(1) };
        match name {
            b"td" | b"th" if opens => open_cell = Some(span.unwrap_or(1)),
            b"tr" if opens => builder.start_row(),
            b"tr" | b"table" => builder.end_row(),
            b"script" | b"style" | b"title" | b"svg" | b"nav" => nest(&mut hidden),
            b"s" | b"del" | b"strike" => nest(&mut struck),
            b"pre" => nest(&mut verbatim),
            b"img" => builder.picture(),
            b"p" | b"br" | b"div" | b"li" | b"caption" | [b'h', b'1'..=b'6'] => builder.end_paragraph(),
            _ => {}
        }
    }
    builder.finish()
}
