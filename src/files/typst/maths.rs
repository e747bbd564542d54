//! Typst's formulas, and the names of its symbols.

use super::syntax::{TypstArgument, TypstNode, TypstParser};

const SHORTHANDS: [(&str, &str); 8] = [
    ("-->", "→"),
    ("->", "→"),
    ("=>", "→"),
    ("<-", "←"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("...", "…"),
];

impl<'a> TypstParser<'a> {
    /// What follows an opening `$`.
    pub fn formula(&mut self) -> TypstNode<'a> {
        let formula = self.maths_until(&[]);
        self.take("$");
        formula
    }

    /// Up to one of `ends` that is in no inner brackets.
    fn maths_until(&mut self, ends: &[char]) -> TypstNode<'a> {
        let mut nodes = Vec::new();
        let mut brackets = 0usize;
        while !(self.rest.is_empty()
            || self.rest.starts_with('$')
            || brackets == 0 && self.rest.starts_with(ends))
        {
            brackets += usize::from(self.rest.starts_with(['(', '[', '{']));
            brackets = brackets.saturating_sub(usize::from(self.rest.starts_with([')', ']', '}'])));
            if !self.comment() {
                nodes.push(self.nested(Self::atom));
            }
        }
        TypstNode::Sequence(nodes.into())
    }

    fn atom(&mut self) -> TypstNode<'a> {
        // This space only parts a number from a name: `1 class("normal", \,)5` shows as 1,5.
        if self.rest.starts_with(" class(") {
            self.take(" ");
        }
        if let Some((_, sign)) = SHORTHANDS.iter().find(|(typed, _)| self.take(typed)) {
            return TypstNode::text(sign);
        } else if self.rest.starts_with(|sign: char| sign.is_ascii_digit()) {
            return TypstNode::text(self.take_while(|sign| sign.is_ascii_digit() || sign == '.'));
        } else if self
            .rest
            .chars()
            .take(2)
            .filter(|sign| sign.is_alphabetic())
            .count()
            == 2
        {
            return self.symbol_or_call();
        }
        match self.take_sign() {
            "\"" => self.string(),
            "\\" => self.escape(),
            "#" => self.embedded(),
            "&" => TypstNode::text(""),
            "_" => self.script('_'),
            "^" => self.script('^'),
            sign => TypstNode::text(sign),
        }
    }

    fn script(&mut self, sign: char) -> TypstNode<'a> {
        let script = if self.take("(") {
            let inside = self.maths_until(&[')']);
            self.take(")");
            inside
        } else if self.rest.starts_with('$') {
            TypstNode::text("")
        } else {
            self.nested(Self::atom)
        };
        TypstNode::Script(sign, script.into())
    }

    fn symbol_or_call(&mut self) -> TypstNode<'a> {
        let line = self.line;
        let name = self.name(char::is_alphanumeric);
        if symbol(name).is_some() || !self.take("(") {
            return TypstNode::Name(name);
        }
        let mut arguments = Vec::new();
        loop {
            self.take_while(char::is_whitespace);
            let after = self.rest.trim_start_matches(char::is_alphabetic);
            let is_named = after.starts_with(':') && self.rest.len() - after.len() > 1;
            let name = if is_named { self.take_until(":") } else { "" };
            arguments.push(TypstArgument {
                name,
                value: self.maths_until(&[',', ';', ')']),
            });
            if !(self.take(",") || self.take(";")) {
                break;
            }
        }
        self.take(")");
        TypstNode::Call {
            name,
            arguments: arguments.into(),
            line,
        }
    }
}

pub fn symbol(name: &str) -> Option<&'static str> {
    let name = name.trim_start_matches("sym.").trim_start_matches("math.");
    Some(match name {
        "arrow.l" | "arrow.l.long" => "←",
        "arrow" | "arrow.r" | "arrow.r.long" | "arrow.r.double" | "arrow.long" | "arrow.double" => {
            "→"
        }
        "emptyset" | "nothing" | "diameter" => "∅",
        "infinity" | "oo" => "∞",
        "dots" | "dots.h" | "dots.c" | "dots.h.c" | "dots.v" => "…",
        "angle.l" | "chevron.l" => "⟨",
        "angle.r" | "chevron.r" => "⟩",
        "union" => "∪",
        "without" => "\\",
        "times" | "dot" | "dot.c" | "dot.op" => "×",
        "ast" | "star" => "*",
        "dash" | "dash.en" | "dash.em" | "minus" => "–",
        "checkmark" => "✓",
        "ell" => "ℓ",
        "Delta" => "Δ",
        "min" => "min",
        "max" => "max",
        "thin" | "med" | "thick" | "quad" | "wide" | "space" => " ",
        _ => return None,
    })
}
