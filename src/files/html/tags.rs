//! The tags within Markdown, which may hide a word or many lines.

use std::borrow::Cow;

use super::context::{Display, Inherited};
use super::css::CssStyle;
use super::parse;
use crate::files::unseen::{self, Unseen};

const DEEPEST: usize = 200;

#[derive(Default)]
pub struct Tags {
    /// The open elements that have attributes, and those of the same names within them.
    open: Vec<(String, Inherited)>,
    pub unseen: Unseen,
}

impl Tags {
    fn context(&self) -> Inherited {
        self.open
            .last()
            .map_or(Inherited::page(), |&(_, context)| context)
    }

    pub fn show(&self) -> bool {
        self.context().look.shows()
    }

    /// The next line, without what does not show.
    pub fn shown<'a>(&mut self, line: Cow<'a, str>) -> Cow<'a, str> {
        if self.show() && !line.contains('<') {
            return line;
        }
        let mut shown = String::new();
        for piece in line.split_inclusive('>') {
            let start = piece.rfind('<').filter(|_| piece.ends_with('>'));
            let (text, tag) = piece.split_at(start.unwrap_or(piece.len()));
            let showed = self.show();
            if showed {
                shown += text;
                self.unseen.gap();
            } else {
                self.unseen.letters(text);
            }
            self.tag(tag);
            // White ink hides no picture.
            if showed && self.show() || tag.starts_with("<img") && !self.context().look.is_hidden {
                shown += tag;
            }
        }
        Cow::Owned(shown)
    }

    fn tag(&mut self, tag: &str) {
        let name = tag
            .trim_start_matches(['<', '/'])
            .split([' ', '>', '/'])
            .next()
            .unwrap_or_default();
        let same = self
            .open
            .iter()
            .rposition(|(open, _)| open.eq_ignore_ascii_case(name));
        if tag.starts_with("</") {
            return self.open.truncate(same.unwrap_or(DEEPEST));
        }
        let has_attributes = tag.contains('=') || tag.contains(" hidden");
        if !(has_attributes || same.is_some()) || parse::is_void(name) {
            return;
        }
        let root = parse::tree(tag).unwrap_or_default();
        let Some(element) = root.children().next() else {
            return;
        };
        let style = CssStyle::parse(element.value("style"));
        let mut context = self.context().within(element, &style);
        if Display::of(element, &style) == Display::Hidden {
            context = context.hidden();
        }
        self.unseen.note(unseen::target(element.value("href")));
        // An entry such as `<A g=3>` is never closed.
        if self.open.len() == DEEPEST {
            self.open.remove(0);
        }
        self.open.push((element.name.clone(), context));
    }
}
