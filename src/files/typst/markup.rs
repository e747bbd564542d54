//! Typst's markup: the text of a document, and what stands in square brackets.

use super::syntax::{TypstNode, TypstParser};
use crate::files::LONGEST_LABEL;

impl<'a> TypstParser<'a> {
    /// Markup, up to the `]` that closes it.
    pub fn markup(&mut self) -> TypstNode<'a> {
        let mut nodes = vec![TypstNode::At(self.line)];
        let mut brackets = 0usize;
        let mut is_heading = self.line_start(&mut nodes);
        while !self.rest.is_empty() {
            let words = self.take_while(|sign| !"\n\\[]#$`*_~/-<".contains(sign));
            if !words.is_empty() {
                nodes.push(TypstNode::text(words));
            } else if self.rest.starts_with(']') && brackets == 0 && self.is_nested() {
                self.take_sign();
                break;
            } else if self.take("\n") {
                if is_heading {
                    nodes.push(TypstNode::Break);
                }
                is_heading = self.line_start(&mut nodes);
            } else if self.rest.starts_with("//") && ends_with_a_scheme(&nodes) {
                nodes.push(TypstNode::text(
                    self.take_while(|sign| !sign.is_whitespace() && sign != ']'),
                ));
            } else if !self.comment() {
                brackets += usize::from(self.rest.starts_with('['));
                brackets = brackets.saturating_sub(usize::from(self.rest.starts_with(']')));
                let after_word = last_text(&nodes).ends_with(char::is_alphanumeric);
                let is_within_word =
                    after_word && self.rest[1..].starts_with(char::is_alphanumeric);
                if is_within_word || !(self.take("*") || self.take("_")) {
                    nodes.push(self.markup_sign());
                }
            }
        }
        TypstNode::Sequence(nodes.into())
    }

    /// A blank line, a heading, an item or a label starts a line.
    /// Any other line goes on with the one above.
    ///
    /// Returns whether this line is a heading.
    fn line_start(&mut self, nodes: &mut Vec<TypstNode<'a>>) -> bool {
        let is_first = nodes.len() == 1;
        self.take_while(|sign| sign == ' ' || sign == '\t');
        let marker = self.rest.len() - self.rest.trim_start_matches(['=', '-', '+']).len();
        let is_heading = self.rest.starts_with('=');
        let is_marked = (marker == 1 || is_heading) && self.rest[marker..].starts_with(' ');
        let mut start = self
            .rest
            .chars()
            .take(LONGEST_LABEL)
            .take_while(|&sign| sign != '\n');
        let starts_line = self.rest.starts_with(['\n', '#']) || start.any(|sign| sign == ':');
        if is_marked {
            self.advance(marker);
        }
        if !is_first {
            nodes.push(if is_marked || starts_line {
                TypstNode::Break
            } else {
                TypstNode::text(" ")
            });
        }
        nodes.push(TypstNode::At(self.line));
        is_marked && is_heading
    }

    fn markup_sign(&mut self) -> TypstNode<'a> {
        if self.take("---") || self.take("--") {
            return TypstNode::text("–");
        }
        match self.take_sign() {
            "\\" => self.escape(),
            "#" => self.embedded(),
            "$" => self.nested(Self::formula),
            "`" => self.raw(),
            "~" => TypstNode::text(" "),
            "<" if self.label() => TypstNode::text(""),
            sign => TypstNode::text(sign),
        }
    }

    /// Passes the rest of `<name>`.
    fn label(&mut self) -> bool {
        let after = self
            .rest
            .trim_start_matches(|sign: char| sign.is_alphanumeric() || "-_:.".contains(sign));
        let is_label = after.len() < self.rest.len() && after.starts_with('>');
        if is_label {
            self.take_until(">");
        }
        is_label
    }

    /// What follows a backslash.
    pub fn escape(&mut self) -> TypstNode<'a> {
        if self.rest.starts_with(char::is_whitespace) {
            TypstNode::Break
        } else {
            TypstNode::text(&self.escaped())
        }
    }

    pub fn escaped(&mut self) -> String {
        if !self.take("u{") {
            return self.take_sign().to_owned();
        }
        let code = u32::from_str_radix(self.take_until("}"), 16).ok();
        code.and_then(char::from_u32)
            .map(String::from)
            .unwrap_or_default()
    }

    pub fn raw(&mut self) -> TypstNode<'a> {
        if !self.take("``") {
            return TypstNode::text(self.take_until("`"));
        }
        let _language = self.take_while(char::is_alphanumeric);
        let line = self.line;
        TypstNode::Raw(self.take_until("```"), line)
    }
}

/// The slashes of an address start no comment.
fn ends_with_a_scheme(nodes: &[TypstNode]) -> bool {
    ["http:", "https:"]
        .iter()
        .any(|scheme| last_text(nodes).ends_with(scheme))
}

fn last_text<'a>(nodes: &'a [TypstNode]) -> &'a str {
    match nodes.last() {
        Some(TypstNode::Text(text)) => text,
        _ => "",
    }
}
