//! What a Typst source shows. Its variables and simple functions are followed, but no loop is run.

mod code;
mod markup;
mod maths;
mod syntax;
mod table;

use rustc_hash::FxHashMap;

use super::galley::{Galley, Ink};
use super::{Content, Page, Unreadable};
use syntax::{Argument, Node, Parser};

/// How deep calls may go. A function may call itself.
const DEEPEST: usize = 200;
/// The most steps for each byte of the source.
const GROWTH: usize = 20;

pub fn page(source: &str) -> Result<Page, Unreadable> {
    let mut parser = Parser::new(source);
    let document = parser.markup();
    let steps = GROWTH * source.len().min(1 << 18) + 4 * source.len() + 1000;
    let mut reader = Reader {
        galley: Galley::default(),
        names: FxHashMap::default(),
        depth: 0,
        steps,
    };
    reader.show(&document, Ink::Plain);
    if parser.is_too_deep || reader.steps == 0 {
        Err(Unreadable::TooLarge)
    } else {
        reader.galley.finish()
    }
}

#[derive(Clone)]
struct Binding<'a> {
    parameters: std::rc::Rc<[Argument<'a>]>,
    value: Node<'a>,
}

struct Reader<'a> {
    galley: Galley,
    names: FxHashMap<&'a str, Binding<'a>>,
    depth: usize,
    /// How many are left.
    steps: usize,
}

/// The arguments that go by their place.
fn placed<'a, 'b>(arguments: &'b [Argument<'a>]) -> impl DoubleEndedIterator<Item = &'b Node<'a>> {
    arguments
        .iter()
        .filter(|argument| matches!(argument.name, "" | ".."))
        .map(|argument| &argument.value)
}

fn named<'a, 'b>(arguments: &'b [Argument<'a>], name: &str) -> Option<&'b Node<'a>> {
    arguments
        .iter()
        .find(|argument| argument.name == name)
        .map(|argument| &argument.value)
}

impl<'a> Reader<'a> {
    /// Takes `cost` steps one level deeper, if there is room for that.
    fn step(&mut self, cost: usize, act: impl FnOnce(&mut Self)) {
        self.steps = if self.depth == DEEPEST {
            0
        } else {
            self.steps.saturating_sub(cost)
        };
        if self.steps > 0 && !self.galley.is_full() {
            self.depth += 1;
            act(self);
            self.depth -= 1;
        }
    }

    fn show(&mut self, node: &Node<'a>, ink: Ink) {
        self.step(node.size(), |reader| match node {
            Node::Text(text) => reader.lines(text, ink),
            Node::Number(number) => reader.galley.text(number, ink),
            Node::At(line) => reader.galley.line = *line,
            Node::Break => reader.galley.end_line(),
            Node::Raw(text, line) => reader.galley.verbatim(text, *line),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| reader.show(node, ink)),
            Node::Array(items) => placed(items).for_each(|node| reader.show(node, ink)),
            Node::Name(name) => match reader.names.get(name).cloned() {
                Some(binding) => reader.show(&binding.value, ink),
                None => reader
                    .galley
                    .text(maths::symbol(name).unwrap_or_default(), ink),
            },
            Node::Call {
                name,
                arguments,
                line,
            } => {
                reader.galley.line = *line;
                reader.call(name, arguments, ink);
            }
            Node::Let {
                name,
                parameters,
                value,
            } => {
                reader.names.insert(
                    name,
                    Binding {
                        parameters: parameters.clone(),
                        value: Node::clone(value),
                    },
                );
            }
            Node::Script(sign, script) => reader.script(*sign, script, ink),
            Node::Computed => reader.galley.figure(Content::Picture),
        });
    }

    fn lines(&mut self, text: &str, ink: Ink) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.galley.end_line();
            }
            self.galley.text(line, ink);
        }
    }

    fn script(&mut self, sign: char, script: &Node<'a>, ink: Ink) {
        let place = self.galley.place();
        self.show(script, ink);
        self.galley.script(sign, place);
    }

    fn call(&mut self, name: &str, arguments: &[Argument<'a>], ink: Ink) {
        if let Some(function) = self.names.get(name).cloned() {
            return self.apply(&function, arguments, ink);
        }
        let last = placed(arguments).next_back();
        match (name.trim_start_matches("math."), last) {
            ("table" | "grid" | "tablex", _) => self.table(arguments, ink),
            (
                "hide" | "v" | "line" | "label" | "ref" | "rgb" | "luma" | "outline" | "counter",
                _,
            ) => {}
            ("h", _) => self.galley.text(" ", ink),
            ("linebreak" | "parbreak" | "pagebreak", _) => self.galley.end_line(),
            ("image" | "csv" | "read" | "json" | "range", _) => {
                self.galley.figure(Content::Picture)
            }
            (
                "place" | "diagram" | "fletcher.diagram" | "canvas" | "cetz.canvas" | "raw-render",
                _,
            ) => self.galley.figure(Content::Drawing),
            ("strike" | "cancel", _) => self.list(arguments, ink.max(Ink::Struck)),
            ("sub", Some(script)) => self.script('_', script, ink),
            ("super", Some(script)) => self.script('^', script, ink),
            ("sqrt", _) => {
                self.galley.text("√", ink);
                self.list(arguments, ink);
            }
            ("heading" | "par" | "block" | "list" | "enum" | "stack" | "figure" | "align", _) => {
                for part in placed(arguments).chain(named(arguments, "caption")) {
                    self.galley.end_line();
                    self.content(part, ink);
                }
                self.galley.end_line();
            }
            ("raw", Some(Node::Text(text))) if text.contains('\n') => {
                self.galley.verbatim(text, self.galley.line)
            }
            ("text" | "class" | "link" | "box" | "rotate" | "pad" | "columns", Some(body)) => {
                self.content(body, ink)
            }
            // A method of a variable.
            _ if name
                .split_once('.')
                .is_some_and(|(owner, _)| self.names.contains_key(owner)) =>
            {
                self.galley.figure(Content::Picture);
            }
            _ => self.list(arguments, ink),
        }
    }

    /// Shows an argument, unless it is a setting such as `2pt`.
    fn content(&mut self, argument: &Node<'a>, ink: Ink) {
        if !matches!(argument, Node::Number(_)) {
            self.show(argument, ink);
        }
    }

    fn list(&mut self, arguments: &[Argument<'a>], ink: Ink) {
        for (index, argument) in placed(arguments).enumerate() {
            self.galley.text(if index > 0 { ", " } else { "" }, ink);
            self.show(argument, ink);
        }
    }

    /// Shows what one of the writer's functions gives.
    fn apply(&mut self, function: &Binding<'a>, arguments: &[Argument<'a>], ink: Ink) {
        self.steps = self.steps.saturating_sub(function.parameters.len());
        let values: Vec<Node> = placed(arguments)
            .map(|argument| self.value(argument))
            .collect();
        let mut outer = Vec::new();
        for (parameter, value) in placed(&function.parameters).zip(values) {
            if let Node::Name(name) = *parameter {
                outer.push((
                    name,
                    self.names.insert(
                        name,
                        Binding {
                            parameters: [].into(),
                            value,
                        },
                    ),
                ));
            }
        }
        self.show(&function.value, ink);
        for (name, binding) in outer.into_iter().rev() {
            match binding {
                Some(binding) => self.names.insert(name, binding),
                None => self.names.remove(name),
            };
        }
    }

    /// What a variable holds, or else the node itself.
    fn value(&self, node: &Node<'a>) -> Node<'a> {
        let name = match node {
            Node::Name(name) => name,
            Node::Call { name, .. } => name.strip_suffix(".flatten").unwrap_or_default(),
            _ => "",
        };
        self.names
            .get(name)
            .map_or(node, |binding| &binding.value)
            .clone()
    }
}
