//! What a Typst source shows. Its variables and simple functions are followed, but no loop is run.

mod code;
mod markup;
mod maths;
mod paint;
mod syntax;
mod table;

use rustc_hash::FxHashMap;

use super::budget::{self, SizeBudget};
use super::flow::{Look, Typesetter};
use super::{Body, Content, Unreadable, unseen};
use syntax::{Binding, TypstArgument, TypstNode, TypstParser};

/// How deep calls may go. A function may call itself.
const DEEPEST: usize = 200;
/// What reading a source takes when it calls no function of its own.
const STEPS_PER_BYTE: usize = 4;

pub fn read(source: &str) -> Result<Body, Unreadable> {
    let mut parser = TypstParser::new(source);
    let document = parser.markup();
    let steps = STEPS_PER_BYTE * source.len() + budget::expansion(source.len());
    let budget = SizeBudget::default();
    let mut reader = TypstReader {
        typesetter: Typesetter::new(&budget),
        names: FxHashMap::default(),
        depth: 0,
        steps,
    };
    reader.show(&document, Look::plain());
    if parser.is_too_deep || reader.steps == 0 {
        Err(Unreadable::TooLarge)
    } else {
        let blocks = unseen::by_line(reader.typesetter.finish()?.blocks, parser.comments);
        Ok(Body { blocks })
    }
}

struct TypstReader<'a> {
    typesetter: Typesetter<'a>,
    names: FxHashMap<&'a str, Binding<'a>>,
    depth: usize,
    /// How many are left.
    steps: usize,
}

/// The arguments that go by their place.
fn placed<'a, 'b>(
    arguments: &'b [TypstArgument<'a>],
) -> impl DoubleEndedIterator<Item = &'b TypstNode<'a>> {
    arguments
        .iter()
        .filter(|argument| matches!(argument.name, "" | ".."))
        .map(|argument| &argument.value)
}

fn named<'a, 'b>(arguments: &'b [TypstArgument<'a>], name: &str) -> Option<&'b TypstNode<'a>> {
    arguments
        .iter()
        .find(|argument| argument.name == name)
        .map(|argument| &argument.value)
}

impl<'a> TypstReader<'a> {
    /// Takes `cost` steps one level deeper, if there is room for that.
    fn step(&mut self, cost: usize, act: impl FnOnce(&mut Self)) {
        self.steps = if self.depth == DEEPEST {
            0
        } else {
            self.steps.saturating_sub(cost)
        };
        if self.steps > 0 && !self.typesetter.is_full() {
            self.depth += 1;
            act(self);
            self.depth -= 1;
        }
    }

    fn show(&mut self, node: &TypstNode<'a>, look: Look) {
        self.step(node.size(), |reader| match node {
            TypstNode::Text(text) => reader.lines(text, look),
            TypstNode::Number(number) => reader.typesetter.text(number, look),
            TypstNode::At(line) => reader.typesetter.line = *line,
            TypstNode::Break => reader.typesetter.end_line(),
            TypstNode::Raw(text, line) => reader.typesetter.verbatim(text, *line, look),
            TypstNode::Sequence(nodes) => reader.sequence(nodes, look),
            TypstNode::Set(_) => {}
            TypstNode::Array(items) => placed(items).for_each(|node| reader.show(node, look)),
            TypstNode::Name(name) => match reader.names.get(name).cloned() {
                Some(binding) => reader.show(&binding.value, look),
                None => reader
                    .typesetter
                    .text(maths::symbol(name).unwrap_or_default(), look),
            },
            TypstNode::Call {
                name,
                arguments,
                line,
            } => {
                reader.typesetter.line = *line;
                reader.call(name, arguments, look);
            }
            TypstNode::Let(name, binding) => _ = reader.names.insert(name, Binding::clone(binding)),
            TypstNode::Script(sign, script) => reader.script(*sign, script, look),
            TypstNode::Computed => reader.typesetter.figure(Content::Picture),
        });
    }

    fn sequence(&mut self, nodes: &[TypstNode<'a>], mut look: Look) {
        for node in nodes {
            if let TypstNode::Set(rule) = node
                && let TypstNode::Call {
                    name: name @ ("text" | "page"),
                    arguments,
                    ..
                } = &**rule
            {
                self.steps = self.steps.saturating_sub(arguments.len());
                look = self.look_within(name, arguments, look);
            }
            self.show(node, look);
        }
    }

    fn lines(&mut self, text: &str, look: Look) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.typesetter.end_line();
            }
            self.typesetter.text(line, look);
        }
    }

    fn script(&mut self, sign: char, script: &TypstNode<'a>, look: Look) {
        let place = self.typesetter.flow().place();
        self.show(script, look);
        self.typesetter.flow().script(sign, place);
    }

    fn call(&mut self, name: &str, arguments: &[TypstArgument<'a>], look: Look) {
        if let Some(function) = self.names.get(name).cloned() {
            return self.apply(&function, arguments, look);
        }
        let last = placed(arguments).next_back();
        let name = name.trim_start_matches("math.");
        let look = self.look_within(name, arguments, look);
        if let ("link", Some(TypstNode::Text(address))) = (name, placed(arguments).next()) {
            self.typesetter.flow().note(address);
        }
        match (name, last) {
            ("table" | "grid" | "tablex", _) => self.table(arguments, look),
            ("v" | "line" | "label" | "ref" | "rgb" | "luma" | "outline" | "counter", _) => {}
            ("h", _) => self.typesetter.text(" ", look),
            ("linebreak" | "parbreak" | "pagebreak", _) => self.typesetter.end_line(),
            ("image" | "csv" | "read" | "json" | "range", _) => {
                self.typesetter.figure(Content::Picture)
            }
            ("place", _) if placed(arguments).any(|node| node.calls("image")) => {
                self.typesetter.figure(Content::Picture)
            }
            (
                "place" | "diagram" | "fletcher.diagram" | "canvas" | "cetz.canvas" | "raw-render",
                _,
            ) => self.typesetter.figure(Content::Drawing),
            ("sub", Some(script)) => self.script('_', script, look),
            ("super", Some(script)) => self.script('^', script, look),
            ("sqrt", _) => {
                self.typesetter.text("√", look);
                self.list(arguments, look);
            }
            ("heading" | "par" | "block" | "list" | "enum" | "stack" | "figure" | "align", _) => {
                for part in placed(arguments).chain(named(arguments, "caption")) {
                    self.typesetter.end_line();
                    self.content(part, look);
                }
                self.typesetter.end_line();
            }
            ("raw", Some(TypstNode::Text(text))) if text.contains('\n') => {
                self.typesetter.verbatim(text, self.typesetter.line, look)
            }
            (
                "text" | "class" | "link" | "box" | "rotate" | "scale" | "pad" | "columns",
                Some(body),
            ) => self.content(body, look),
            // A method of a variable.
            _ if name
                .split_once('.')
                .is_some_and(|(owner, _)| self.names.contains_key(owner)) =>
            {
                self.typesetter.figure(Content::Picture);
            }
            _ => self.list(arguments, look),
        }
    }

    /// Shows an argument, unless it is a setting such as `2pt`.
    fn content(&mut self, argument: &TypstNode<'a>, look: Look) {
        if !matches!(argument, TypstNode::Number(_)) {
            self.show(argument, look);
        }
    }

    fn list(&mut self, arguments: &[TypstArgument<'a>], look: Look) {
        for (index, argument) in placed(arguments).enumerate() {
            self.typesetter
                .text(if index > 0 { ", " } else { "" }, look);
            self.show(argument, look);
        }
    }

    /// Shows what one of the writer's functions gives.
    fn apply(&mut self, function: &Binding<'a>, arguments: &[TypstArgument<'a>], look: Look) {
        self.steps = self.steps.saturating_sub(function.parameters.len());
        let values: Vec<TypstNode> = placed(arguments)
            .map(|argument| self.value(argument))
            .collect();
        let mut outer = Vec::new();
        for (parameter, value) in placed(&function.parameters).zip(values) {
            if let TypstNode::Name(name) = *parameter {
                let parameters = [].into();
                outer.push((name, self.names.insert(name, Binding { parameters, value })));
            }
        }
        self.show(&function.value, look);
        for (name, binding) in outer.into_iter().rev() {
            match binding {
                Some(binding) => self.names.insert(name, binding),
                None => self.names.remove(name),
            };
        }
    }

    /// What a variable holds, or else the node itself.
    fn value(&self, node: &TypstNode<'a>) -> TypstNode<'a> {
        let name = match node {
            TypstNode::Name(name) => name,
            TypstNode::Call { name, .. } => name.strip_suffix(".flatten").unwrap_or_default(),
            _ => "",
        };
        self.names
            .get(name)
            .map_or(node, |binding| &binding.value)
            .clone()
    }
}
