//! The literals to which a program gives names. The rest of it is passed over, but for what changes them.

use rustc_hash::FxHashMap;

use super::literal::{self, Literal, skip_blanks};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::problem::import::errors;
use crate::problem::import::scanner::Scanner;

/// The methods by which a list or a dict changes.
const CHANGES: [&str; 10] = [
    "append",
    "extend",
    "insert",
    "add",
    "update",
    "setdefault",
    "pop",
    "remove",
    "clear",
    "sort",
];

/// How the name of a function that changes its first argument starts.
const EDITORS: [&str; 7] = [
    "add", "remove", "insert", "connect", "ajout", "relie", "supprim",
];

pub struct PythonVariable {
    /// Empty for a literal that stands alone.
    pub name: String,
    pub span: Span,
    pub literal: Literal,
}

#[derive(Default)]
pub struct PythonModule {
    pub variables: Vec<PythonVariable>,
    /// For a name, the first statement that changes what it holds.
    pub changes: FxHashMap<String, Span>,
    /// Why the first list or dict that is no literal is none, and whether it is nested as a graph is.
    pub failure: Option<(Diagnostic, bool)>,
}

impl PythonModule {
    pub fn read(text: &str) -> Result<Self> {
        let (mut scanner, mut program) = (Scanner::new(text, 0..text.len()), Self::default());
        loop {
            skip_blanks(&mut scanner, true);
            if scanner.is_done() {
                return Ok(program);
            }
            let start = scanner.at;
            skip_statement(&mut scanner)?;
            program.statement(Scanner::new(text, start..scanner.at));
            scanner.next();
        }
    }

    fn statement(&mut self, mut scanner: Scanner) {
        let (start, end) = (scanner.at, scanner.at + scanner.rest().len());
        let is_deletion = scanner.eat("del ");
        let name = scanner.take_while(|sign| sign.is_alphanumeric() || sign == '_');
        let span = start..scanner.at;
        skip_blanks(&mut scanner, false);
        if is_deletion || is_change(scanner.rest()) {
            self.changes.entry(name.to_owned()).or_insert(start..end);
            return;
        }
        // `add_edge(graph, "A", "B")`
        if EDITORS.iter().any(|verb| name.starts_with(verb)) && scanner.eat("(") {
            let argument = scanner.take_while(|sign| sign.is_alphanumeric() || sign == '_');
            self.changes
                .entry(argument.to_owned())
                .or_insert(start..end);
            return;
        }
        // A type may come before the value.
        let is_assigned = scanner.eat("=")
            || (scanner.rest().starts_with(':') && scanner.take_until("=").is_some());
        if !is_assigned && !name.is_empty() {
            return;
        }
        skip_blanks(&mut scanner, false);
        let source = scanner.rest();
        match whole_literal(&mut scanner) {
            Ok(literal) => self.variables.push(PythonVariable {
                name: name.to_owned(),
                span,
                literal,
            }),
            Err(error) => self.note_failure(source, error),
        }
    }

    /// Keeps why `source` is no literal, if it was meant as one and no likelier graph has failed.
    fn note_failure(&mut self, source: &str, error: Diagnostic) {
        let is_comprehension = source.split_whitespace().any(|word| word == "for");
        if source.starts_with(['[', '{'])
            && !is_comprehension
            && !matches!(self.failure, Some((_, true)))
        {
            let is_nested =
                source.matches(['{', '[', '(']).count() > 2 && source.contains(['"', '\'']);
            self.failure = Some((error, is_nested));
        }
    }
}

fn whole_literal(scanner: &mut Scanner) -> Result<Literal> {
    let literal = literal::read(scanner, 0)?;
    skip_blanks(scanner, true);
    if scanner.is_done() {
        Ok(literal)
    } else {
        Err(scanner.expected(errors::the_end()))
    }
}

/// Whether this, after a name, changes what the name holds: `[a][b] = 3`, `.append(…)` or `+= …`.
fn is_change(rest: &str) -> bool {
    let rest = rest.lines().next().unwrap_or_default();
    let is_set = rest.starts_with('[') && rest.replace(' ', "").replace("==", "").contains("]=");
    let is_called = rest.starts_with(['.', '['])
        && CHANGES
            .iter()
            .any(|method| rest.contains(&format!(".{method}(")));
    is_set || is_called || ["+=", "|="].iter().any(|sign| rest.starts_with(sign))
}

/// Goes to the line break or the semicolon that ends a statement, which is in no brackets and no text.
fn skip_statement(scanner: &mut Scanner) -> Result<()> {
    let mut depth = 0_usize;
    loop {
        skip_blanks(scanner, depth > 0);
        match scanner.rest().chars().next() {
            None => return Ok(()),
            Some('\n' | ';') if depth == 0 => return Ok(()),
            Some('"' | '\'') => drop(literal::text(scanner)?),
            Some(sign) => {
                depth = (depth + usize::from("([{".contains(sign)))
                    .saturating_sub(usize::from(")]}".contains(sign)));
                scanner.next();
            }
        }
    }
}
