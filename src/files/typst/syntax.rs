//! A Typst source as a tree, and the cursor that `markup`, `code` and `maths` move through it.

use std::rc::Rc;

/// The most brackets that are open at once.
const DEEPEST: usize = 60;

#[derive(Clone, Debug)]
pub enum TypstNode<'a> {
    Text(Rc<str>),
    /// What follows is on this line of the source.
    At(usize),
    Break,
    /// Text that keeps its spaces, and the line that it starts at.
    Raw(&'a str, usize),
    /// Content, or a block of code, whose parts show one after the other.
    Sequence(Rc<[TypstNode<'a>]>),
    Array(Rc<[TypstArgument<'a>]>),
    Number(&'a str),
    Name(&'a str),
    Call {
        name: &'a str,
        arguments: Rc<[TypstArgument<'a>]>,
        line: usize,
    },
    Let(&'a str, Rc<Binding<'a>>),
    /// A call whose settings hold for what follows it.
    Set(Rc<TypstNode<'a>>),
    Script(char, Rc<TypstNode<'a>>),
    /// Code that would have to be run to know what it shows.
    Computed,
}

#[derive(Clone, Debug)]
pub struct TypstArgument<'a> {
    /// Empty for one that goes by its place, and `..` for an array that is spread.
    pub name: &'a str,
    pub value: TypstNode<'a>,
}

/// What a name stands for: a value, or a function.
#[derive(Clone, Debug)]
pub struct Binding<'a> {
    pub parameters: Rc<[TypstArgument<'a>]>,
    pub value: TypstNode<'a>,
}

impl TypstNode<'_> {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// Whether there is a call of this function in it, at any depth.
    pub fn calls(&self, function: &str) -> bool {
        match self {
            Self::Sequence(nodes) => nodes.iter().any(|node| node.calls(function)),
            Self::Call {
                name, arguments, ..
            } => {
                *name == function
                    || arguments
                        .iter()
                        .any(|argument| argument.value.calls(function))
            }
            _ => false,
        }
    }

    /// How many steps it takes to go through it once, without what its parts hold.
    pub fn size(&self) -> usize {
        match self {
            Self::Sequence(nodes) => 1 + nodes.len(),
            Self::Array(items) => 1 + items.len(),
            Self::Call {
                name, arguments, ..
            } => name.len() + arguments.len(),
            Self::Text(text) => 1 + text.len(),
            Self::Raw(text, _) | Self::Name(text) | Self::Let(text, _) => 1 + text.len(),
            _ => 1,
        }
    }
}

pub struct TypstParser<'a> {
    pub rest: &'a str,
    pub line: usize,
    depth: usize,
    pub is_too_deep: bool,
    /// With their lines.
    pub comments: Vec<(usize, String)>,
}

impl<'a> TypstParser<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            rest: source,
            line: 1,
            depth: 0,
            is_too_deep: false,
            comments: Vec::new(),
        }
    }

    pub fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    pub fn take(&mut self, start: &str) -> bool {
        let is_next = self.rest.starts_with(start);
        if is_next {
            self.advance(start.len());
        }
        is_next
    }

    pub fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        self.advance(
            self.rest
                .find(|sign| !holds(sign))
                .unwrap_or(self.rest.len()),
        )
    }

    pub fn take_sign(&mut self) -> &'a str {
        self.advance(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    /// What comes before `end`, which is passed.
    pub fn take_until(&mut self, end: &str) -> &'a str {
        let taken = self.advance(self.rest.find(end).unwrap_or(self.rest.len()));
        self.take(end);
        taken
    }

    pub fn comment(&mut self) -> bool {
        let line = self.line;
        let comment = if self.take("//") {
            self.take_while(|sign| sign != '\n')
        } else if self.take("/*") {
            self.take_until("*/")
        } else {
            return false;
        };
        self.comments.push((line, comment.to_owned()));
        true
    }

    /// Parses one level deeper. Past the deepest, gives the rest of the source up.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth == DEEPEST {
            (self.rest, self.is_too_deep) = ("", true);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn is_nested(&self) -> bool {
        self.depth > 0
    }
}
