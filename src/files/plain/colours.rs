//! Text that was copied from a terminal with its colour codes.

use std::borrow::Cow;

use anstream::adapter::WinconBytes;

use super::super::{STRIKE_OFF, STRIKE_ON};

/// The text without its codes, and with what they strike out marked.
/// What they conceal goes to `unseen`.
pub fn without<'a>(text: &'a str, unseen: &mut String) -> Cow<'a, str> {
    if !text.contains('\x1b') {
        return Cow::Borrowed(text);
    }
    // The adapter does not know codes 28 and 29, which end those two,
    // but it knows the code that ends everything.
    let text = text
        .replace("\x1b[29", "\x1b[0")
        .replace(";29m", ";0m")
        .replace("\x1b[28m", "\x1b[0m");
    let mut plain = String::new();
    for (style, run) in WinconBytes::new().extract_next(text.as_bytes()) {
        if style == style.hidden() {
            unseen.extend([&run, " "]);
            plain += &run.replace(|sign: char| !sign.is_whitespace(), " ");
        } else if style == style.strikethrough() {
            let lines: Vec<String> = run.split('\n').map(struck).collect();
            plain += &lines.join("\n");
        } else {
            plain += &run;
        }
    }
    Cow::Owned(plain)
}

fn struck(line: &str) -> String {
    let text = line.trim();
    if text.is_empty() {
        line.to_owned()
    } else {
        line.replacen(text, &format!("{STRIKE_ON}{text}{STRIKE_OFF}"), 1)
    }
}
