//! Typst's code, as far as it takes to tell what a call is given.

use super::super::own;
use super::syntax::{Binding, TypstArgument, TypstNode, TypstParser};

impl<'a> TypstParser<'a> {
    /// What follows an opening quote.
    pub fn string(&mut self) -> TypstNode<'a> {
        let mut text = String::new();
        loop {
            text += self.take_while(|sign| sign != '"' && sign != '\\');
            if self.take_sign() != "\\" {
                return TypstNode::text(&text);
            } else if self.take("n") {
                text.push('\n');
            } else if self.take("t") {
                text.push(' ');
            } else {
                text += &self.escaped();
            }
        }
    }

    /// What follows a `#`.
    pub fn embedded(&mut self) -> TypstNode<'a> {
        if let Some(length) = own::typst_figure(self.rest) {
            self.advance(length);
            return TypstNode::Break;
        }
        let node = self.nested(Self::term);
        self.take(";");
        node
    }

    fn skip_spaces(&mut self) {
        self.take_while(|sign| sign == ' ' || sign == '\t');
    }

    fn skip_blanks(&mut self) {
        while !self.take_while(char::is_whitespace).is_empty() || self.comment() {}
    }

    /// Terms and the operators between them, up to the end of the line or of the argument.
    fn expression(&mut self) -> TypstNode<'a> {
        let mut terms = Vec::new();
        let mut is_sum = true;
        loop {
            self.skip_spaces();
            if self.rest.is_empty()
                || self.rest.starts_with([',', ';', ')', ']', '}', '\n'])
                || self.comment()
            {
                break;
            } else if self.rest.starts_with(['*', '/', '=', '<', '>', '!', ':']) {
                is_sum = false;
                self.take_sign();
            } else if !self.take("+") {
                terms.push(self.nested(Self::term));
            }
        }
        match &terms[..] {
            // `(auto,) * 4` is the usual way to ask for columns.
            [TypstNode::Array(items), TypstNode::Number(count)]
            | [TypstNode::Number(count), TypstNode::Array(items)]
                if !is_sum =>
            {
                let total = count.parse().unwrap_or(1usize).saturating_mul(items.len());
                TypstNode::Text(total.to_string().into())
            }
            _ if !is_sum => TypstNode::Computed,
            [only] => only.clone(),
            _ => TypstNode::Sequence(terms.into()),
        }
    }

    fn term(&mut self) -> TypstNode<'a> {
        if self
            .rest
            .starts_with(|sign: char| sign.is_ascii_digit() || sign == '-')
        {
            return TypstNode::Number(
                self.take_while(|sign| sign.is_ascii_alphanumeric() || ".%-".contains(sign)),
            );
        } else if self
            .rest
            .starts_with(|sign: char| sign.is_alphabetic() || sign == '_')
        {
            return self.named();
        }
        let node = match self.take_sign() {
            "\"" => self.string(),
            "[" => self.markup(),
            "$" => self.formula(),
            "`" => self.raw(),
            "{" => self.block(),
            "(" => TypstNode::Array(self.arguments().into()),
            _ => TypstNode::text(""),
        };
        self.methods(node)
    }

    /// Any method but `.join()` and `.flatten()` would have to be run.
    fn methods(&mut self, mut node: TypstNode<'a>) -> TypstNode<'a> {
        while self
            .rest
            .strip_prefix('.')
            .is_some_and(|name| name.starts_with(char::is_lowercase))
        {
            let method = self.take_while(|sign| sign == '.' || sign.is_alphanumeric());
            let is_bare = self.optional_arguments().is_empty();
            node = match (method, &node) {
                (".flatten", _) => node,
                (".join", TypstNode::Array(items)) if is_bare => {
                    TypstNode::Sequence(items.iter().map(|item| item.value.clone()).collect())
                }
                _ => TypstNode::Computed,
            };
        }
        node
    }

    /// A name with its fields, as in `table.cell`.
    pub fn name(&mut self, is_inner: impl Fn(char) -> bool) -> &'a str {
        let mut signs = self.rest.char_indices().peekable();
        while let Some((at, sign)) = signs.next() {
            let is_field =
                sign == '.' && signs.peek().is_some_and(|(_, next)| next.is_alphabetic());
            if !is_inner(sign) && !is_field {
                return self.advance(at);
            }
        }
        self.advance(self.rest.len())
    }

    fn identifier(&mut self) -> &'a str {
        self.name(|sign| sign.is_alphanumeric() || sign == '-' || sign == '_')
    }

    fn named(&mut self) -> TypstNode<'a> {
        let line = self.line;
        let name = self.identifier();
        match name {
            "let" => return self.binding(),
            "set" => return TypstNode::Set(self.expression().into()),
            "show" | "import" => {
                self.expression();
                return TypstNode::text("");
            }
            "for" | "while" | "if" | "include" | "context" => {
                self.expression();
                return TypstNode::Computed;
            }
            _ if !self.rest.starts_with(['(', '[']) => return TypstNode::Name(name),
            _ => {}
        }
        let mut arguments = self.optional_arguments();
        while self.take("[") {
            arguments.push(TypstArgument {
                name: "",
                value: self.nested(Self::markup),
            });
        }
        self.methods(TypstNode::Call {
            name,
            arguments: arguments.into(),
            line,
        })
    }

    fn binding(&mut self) -> TypstNode<'a> {
        self.skip_spaces();
        let name = self.identifier();
        let parameters = self.optional_arguments();
        self.skip_spaces();
        self.take("=");
        let (parameters, value) = (parameters.into(), self.expression());
        TypstNode::Let(name, Binding { parameters, value }.into())
    }

    /// What follows a `{`.
    fn block(&mut self) -> TypstNode<'a> {
        let mut nodes = Vec::new();
        loop {
            self.skip_blanks();
            if self.rest.is_empty() || self.take("}") {
                return TypstNode::Sequence(nodes.into());
            } else if self.rest.starts_with([',', ';', ')', ']']) {
                self.take_sign();
            } else {
                nodes.push(self.expression());
            }
        }
    }

    fn optional_arguments(&mut self) -> Vec<TypstArgument<'a>> {
        if self.take("(") {
            self.arguments()
        } else {
            Vec::new()
        }
    }

    /// What follows a `(`.
    fn arguments(&mut self) -> Vec<TypstArgument<'a>> {
        let mut arguments = Vec::new();
        loop {
            self.skip_blanks();
            if self.rest.is_empty() || self.take(")") {
                return arguments;
            } else if self.rest.starts_with([',', ';', '}', ']']) {
                self.take_sign();
            } else {
                let name = self.argument_name();
                self.skip_blanks();
                arguments.push(TypstArgument {
                    name,
                    value: self.expression(),
                });
            }
        }
    }

    fn argument_name(&mut self) -> &'a str {
        let after = self
            .rest
            .trim_start_matches(|sign: char| sign.is_alphanumeric() || sign == '-');
        if self.take("..") {
            ".."
        } else if after.starts_with(':') {
            self.take_until(":")
        } else {
            ""
        }
    }
}
