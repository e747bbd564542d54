//! A LaTeX source as tokens, with its comments apart, and with the writer's own commands replaced.

use rustc_hash::FxHashMap;

use crate::files::{LONGEST_LABEL, budget};

const LONGEST_NAME: usize = 64;
const LONGEST_OPTION: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LatexToken<'a> {
    Command(&'a str),
    Sign(char),
    Open,
    Close,
    Space,
    /// A blank line.
    Paragraph,
    /// The end of a line of the source, before a line that starts with a label.
    BeforeLabel,
}

impl LatexToken<'_> {
    fn sign(self) -> Option<char> {
        match self {
            Self::Sign(sign) => Some(sign),
            _ => None,
        }
    }
}

struct Macro<'a> {
    arguments: usize,
    /// If the first argument is optional.
    default: Option<Vec<LatexToken<'a>>>,
    body: Vec<LatexToken<'a>>,
}

pub struct LatexTokens<'a> {
    rest: &'a str,
    pub line: usize,
    /// What comes before `rest`, with the next token last.
    pending: Vec<LatexToken<'a>>,
    definitions: FxHashMap<&'a str, Macro<'a>>,
    room: usize,
    pub has_overflowed: bool,
    pub comments: Vec<&'a str>,
}

impl<'a> Iterator for LatexTokens<'a> {
    type Item = LatexToken<'a>;

    fn next(&mut self) -> Option<LatexToken<'a>> {
        if let Some(token) = self.pending.pop() {
            return Some(token);
        }
        while self.rest.starts_with('%') {
            let end = self.rest.find('\n').map_or(self.rest.len(), |end| end + 1);
            let comment = self.advance(end);
            self.comments.push(comment.trim_start_matches('%'));
            self.advance(self.rest.len() - self.rest.trim_start_matches([' ', '\t']).len());
            if self.rest.starts_with('\n') {
                return Some(LatexToken::Paragraph);
            }
        }
        let sign = self.rest.chars().next()?;
        if sign.is_ascii_whitespace() {
            return Some(self.space());
        }
        self.advance(sign.len_utf8());
        Some(match sign {
            '\\' => self.command(),
            '{' => LatexToken::Open,
            '}' => LatexToken::Close,
            _ => LatexToken::Sign(sign),
        })
    }
}

impl<'a> LatexTokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let room = source.len() + budget::expansion(source.len());
        Self {
            rest: source,
            line: 1,
            pending: Vec::new(),
            definitions: FxHashMap::default(),
            room,
            has_overflowed: false,
            comments: Vec::new(),
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn space(&mut self) -> LatexToken<'a> {
        let space = self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
        let mut start = self
            .rest
            .chars()
            .take(LONGEST_LABEL)
            .take_while(|&sign| sign != '\n');
        match space.matches('\n').count() {
            0 => LatexToken::Space,
            1 if start.any(|sign| sign == ':') => LatexToken::BeforeLabel,
            1 => LatexToken::Space,
            _ => LatexToken::Paragraph,
        }
    }

    fn command(&mut self) -> LatexToken<'a> {
        let letters = self
            .rest
            .bytes()
            .take(LONGEST_NAME)
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let length = if letters > 0 {
            letters
        } else {
            self.rest.chars().next().map_or(0, char::len_utf8)
        };
        LatexToken::Command(self.advance(length))
    }

    /// Makes these the next tokens.
    pub fn put_back(&mut self, tokens: &[LatexToken<'a>]) {
        self.has_overflowed |= tokens.len() >= self.room;
        self.room = self.room.saturating_sub(tokens.len().max(1));
        if !self.has_overflowed {
            self.pending.extend(tokens.iter().rev());
        }
    }

    pub fn peek(&mut self) -> Option<LatexToken<'a>> {
        let token = self.next()?;
        self.pending.push(token);
        Some(token)
    }

    /// Takes the next token if it is this one.
    pub fn take_if(&mut self, token: LatexToken) -> bool {
        let is_next = self.peek() == Some(token);
        if is_next {
            self.next();
        }
        is_next
    }

    pub fn skip_spaces(&mut self) {
        while self.take_if(LatexToken::Space) || self.take_if(LatexToken::BeforeLabel) {}
    }

    /// What stands in braces, or else one token.
    pub fn argument(&mut self) -> Vec<LatexToken<'a>> {
        self.skip_spaces();
        if self.peek() == Some(LatexToken::Close) {
            return Vec::new();
        } else if !self.take_if(LatexToken::Open) {
            return self.next().into_iter().collect();
        }
        let mut depth = 1;
        let mut argument = Vec::new();
        for token in self.by_ref() {
            depth = depth + usize::from(token == LatexToken::Open)
                - usize::from(token == LatexToken::Close);
            if depth == 0 {
                break;
            }
            argument.push(token);
        }
        argument
    }

    pub fn braced_argument(&mut self) -> Vec<LatexToken<'a>> {
        [
            &[LatexToken::Open],
            &self.argument()[..],
            &[LatexToken::Close],
        ]
        .concat()
    }

    /// The signs of the next argument, such as a name or a number.
    pub fn word(&mut self) -> String {
        signs(&self.argument())
    }

    /// What stands between `open` and `close`, if `open` comes next.
    pub fn between(&mut self, open: char, close: char) -> Option<Vec<LatexToken<'a>>> {
        if !self.take_if(LatexToken::Sign(open)) {
            return None;
        }
        let mut depth = 0usize;
        let mut option = Vec::new();
        while option.len() < LONGEST_OPTION
            && let Some(token) = self.next()
        {
            match token {
                LatexToken::Sign(sign) if sign == close && depth == 0 => return Some(option),
                LatexToken::Open => depth += 1,
                LatexToken::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            option.push(token);
        }
        option.insert(0, LatexToken::Sign(open));
        self.put_back(&option);
        None
    }

    pub fn option(&mut self) -> Option<Vec<LatexToken<'a>>> {
        self.between('[', ']')
    }

    /// Skips this many arguments, with the options before each.
    pub fn skip_arguments(&mut self, count: usize) {
        self.take_if(LatexToken::Sign('*'));
        while self.option().is_some() {}
        for _ in 0..count {
            while self.option().is_some() {}
            self.argument();
        }
    }

    /// The source as it is, up to `end`, which is passed.
    pub fn source_until(&mut self, end: &str) -> &'a str {
        let source = self.advance(self.rest.find(end).unwrap_or(self.rest.len()));
        self.advance(end.len().min(self.rest.len()));
        source
    }

    /// The argument of `\verb`, which any sign encloses.
    pub fn verbatim(&mut self) -> &'a str {
        let sign = self.advance(self.rest.chars().next().map_or(0, char::len_utf8));
        self.source_until(if sign == "{" { "}" } else { sign })
    }

    /// The next argument as an address, in which `%` starts no comment.
    pub fn address(&mut self) -> String {
        if self.pending.is_empty() && self.rest.starts_with('{') {
            self.verbatim().replace('\\', "")
        } else {
            self.word()
        }
    }

    /// Reads what follows `\newcommand` or `\def`.
    pub fn define(&mut self) {
        self.take_if(LatexToken::Sign('*'));
        let name = self.argument();
        let mut arguments = self
            .option()
            .and_then(|count| signs(&count).parse().ok())
            .unwrap_or(0);
        let default = self.option();
        while self.take_if(LatexToken::Sign('#')) {
            self.next();
            arguments += 1;
        }
        let body = self.argument();
        if let [LatexToken::Command(name)] = name[..] {
            let definition = Macro {
                arguments: arguments.min(9),
                default,
                body,
            };
            self.definitions.insert(name, definition);
        }
    }

    /// Replaces a command by its definition, if the writer gave one.
    pub fn expand(&mut self, name: &str) -> bool {
        use LatexToken::Sign;
        let Some((name, definition)) = self.definitions.remove_entry(name) else {
            return false;
        };
        let mut arguments = Vec::new();
        if let Some(default) = &definition.default {
            self.room = self.room.saturating_sub(default.len());
            self.has_overflowed |= self.room == 0;
            arguments.push(self.option().unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < definition.arguments {
            arguments.push(self.argument());
        }
        let mut body = &definition.body[..];
        while !self.has_overflowed {
            body = match body {
                [before @ .., Sign('#'), Sign(digit @ '1'..='9')] => {
                    let argument = arguments.get(*digit as usize - '1' as usize);
                    self.put_back(argument.map_or(&[], Vec::as_slice));
                    before
                }
                [before @ .., last] => {
                    self.put_back(&[*last]);
                    before
                }
                [] => break,
            };
        }
        self.definitions.insert(name, definition);
        true
    }
}

pub fn signs(tokens: &[LatexToken]) -> String {
    tokens.iter().filter_map(|token| token.sign()).collect()
}

/// The signs, with a space for all else.
pub fn words(tokens: &[LatexToken]) -> String {
    tokens
        .iter()
        .map(|token| token.sign().unwrap_or(' '))
        .collect()
}
