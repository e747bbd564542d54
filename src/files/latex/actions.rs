//! What the reader does at each command and environment.

use unicode_normalization::char::compose;

use super::super::{Content, own, unseen};
use super::commands::{self, Environment, symbol};
use super::table::Tabular;
use super::tokens::{LatexToken, signs, words};
use super::{GroupKind, LatexReader};

impl<'a> LatexReader<'a> {
    pub(super) fn command(&mut self, name: &str) {
        match name {
            "\\" | "tabularnewline" | "cr" => {
                self.skip_length();
                self.in_table(Tabular::end_row);
            }
            "endhead" | "endfirsthead" | "endfoot" | "endlastfoot" => {
                self.in_table(Tabular::end_head)
            }
            "multicolumn" | "multirow" => self.span(name),
            "par" | "newline" | "linebreak" | "[" | "]" | "newpage" | "clearpage" => {
                self.typesetter.end_line()
            }
            "item" => self.item(),
            "begin" => self.begin(),
            "end" => self.end(),
            "section" | "subsection" | "subsubsection" | "chapter" | "caption" | "title"
            | "author" => self.title(),
            "sout" | "st" | "cancel" | "xcancel" | "bcancel" | "xout" | "msout" => {
                self.enclose(self.look().struck(), GroupKind::Braces)
            }
            "cancelto" => self.cancel_to(),
            "phantom" | "hphantom" | "vphantom" => {
                self.enclose(self.look().hidden(), GroupKind::Braces)
            }
            "textsubscript" => self.token(LatexToken::Sign('_')),
            "textsuperscript" | "up" => self.token(LatexToken::Sign('^')),
            "underset" | "overset" | "stackrel" | "frac" | "dfrac" | "tfrac" => self.stack(name),
            "iffalse" => {
                let branch = self.branch(&["else", "fi"]);
                self.note(&words(&branch));
            }
            // The test of any other condition is about the page, and so is what it guards.
            "ifdim" | "else" => drop(self.branch(&["fi"])),
            "begingroup" => self.token(LatexToken::Open),
            "endgroup" => self.token(LatexToken::Close),
            "href" => {
                let address = self.tokens.address();
                self.note(unseen::target(&address));
            }
            "newcommand" | "renewcommand" | "providecommand" | "def" => self.tokens.define(),
            "verb" | "lstinline" => {
                let text = self.tokens.verbatim();
                self.text(text);
            }
            // The file that is brought in may hold the answer.
            "includegraphics" | "includepdf" | "input" | "include" => self.figure(Content::Picture),
            "tikz" => self.figure(Content::Drawing),
            _ if self.paint_command(name) => {}
            _ => self.plain_command(name),
        }
    }

    /// A command that shows a sign or nothing. If it is unknown, its arguments show.
    fn plain_command(&mut self, name: &str) {
        if let Some(accent) = commands::accent(name) {
            let argument = self.tokens.argument();
            let letter = if argument == [LatexToken::Command("i")] {
                Some('i')
            } else {
                signs(&argument).chars().next()
            };
            let accented = letter.map(|letter| compose(letter, accent).unwrap_or(letter));
            self.text(&accented.map(String::from).unwrap_or_default());
        } else if let Some(letter) = commands::letter(name) {
            self.tokens.skip_spaces();
            self.text(letter);
        } else if let Some(count) = commands::settings(name) {
            self.tokens.skip_arguments(count);
        } else {
            match name {
                "cmidrule" => {
                    self.tokens.option();
                    self.tokens.between('(', ')');
                    self.tokens.argument();
                }
                "penalty" => {
                    while matches!(self.tokens.peek(), Some(LatexToken::Sign('0'..='9' | '-'))) {
                        self.tokens.next();
                    }
                }
                "left" | "right" => _ = self.tokens.take_if(LatexToken::Sign('.')),
                "enclose" if self.tokens.word().contains("strike") => {
                    self.enclose(self.look().struck(), GroupKind::Braces)
                }
                "," | ";" | ":" | " " | "\n" | ">" | "=" => self.text(" "),
                "{" | "}" | "_" | "&" | "%" | "$" | "#" | "|" | "*" => self.text(name),
                _ => self.text(symbol(name).unwrap_or_default()),
            }
        }
    }

    /// Skips the `[2pt]` of a line break, but not a list that starts the next row.
    fn skip_length(&mut self) {
        self.tokens.take_if(LatexToken::Sign('*'));
        let Some(mut option) = self.tokens.option() else {
            return;
        };
        let text = signs(&option);
        let is_length = text.starts_with(|sign: char| sign.is_ascii_digit() || ".-".contains(sign))
            && ["pt", "em", "ex", "mm", "cm"]
                .iter()
                .any(|unit| text.ends_with(unit));
        if !is_length {
            option.insert(0, LatexToken::Sign('['));
            option.push(LatexToken::Sign(']'));
            self.tokens.put_back(&option);
        }
    }

    fn branch(&mut self, ends: &[&str]) -> Vec<LatexToken<'a>> {
        let (mut branch, mut depth) = (Vec::new(), 0usize);
        for token in self.tokens.by_ref() {
            match token {
                LatexToken::Command(name) if depth == 0 && ends.contains(&name) => break,
                LatexToken::Command("fi") => depth -= 1,
                LatexToken::Command(name)
                    if name.starts_with("if") && !matches!(name, "iff" | "ifthenelse") =>
                {
                    depth += 1
                }
                _ => branch.push(token),
            }
        }
        branch
    }

    fn span(&mut self, name: &str) {
        self.tokens.option();
        let count: isize = self.tokens.word().parse().unwrap_or(1);
        self.tokens.option();
        self.tokens.argument();
        self.tokens.option();
        match self.table() {
            Some(table) if name == "multirow" => table.rows = count,
            Some(table) => table.columns = count.unsigned_abs(),
            None => {}
        }
    }

    fn item(&mut self) {
        self.typesetter.end_line();
        if let Some(label) = self.tokens.option() {
            self.tokens.put_back(&[LatexToken::Space]);
            self.tokens.put_back(&label);
        } else if let Some(group) = self.groups.last_mut()
            && let GroupKind::Numbered(count) = &mut group.kind
        {
            *count += 1;
            let number = format!("{count}. ");
            self.text(&number);
        }
    }

    fn title(&mut self) {
        self.typesetter.end_line();
        self.tokens.skip_arguments(0);
        self.enclose(self.look(), GroupKind::Title);
    }

    fn figure(&mut self, figure: Content) {
        self.tokens.skip_arguments(1);
        if !self.is_in_settings() && !self.look().is_hidden {
            self.typesetter.figure(figure);
        }
    }

    fn begin(&mut self) {
        let name = self.tokens.word();
        let kind = match Environment::named(&name) {
            Environment::Document => {
                self.groups.clear();
                self.is_in_preamble = false;
                return;
            }
            Environment::Table(settings) => {
                if settings > 0 {
                    self.tokens.skip_arguments(settings);
                }
                self.typesetter.start_table();
                GroupKind::Table(Tabular::default())
            }
            Environment::Text(settings) => {
                self.tokens.skip_arguments(settings);
                GroupKind::Environment
            }
            Environment::Numbered => {
                self.tokens.option();
                GroupKind::Numbered(0)
            }
            opaque => return self.opaque(opaque, &name),
        };
        self.typesetter.end_line();
        self.open(kind);
    }

    /// An environment whose inside is not read as LaTeX.
    fn opaque(&mut self, environment: Environment, name: &str) {
        let first = self.tokens.line;
        let source = self.tokens.source_until(&format!("\\end{{{name}}}"));
        match environment {
            _ if self.is_in_settings() => {}
            Environment::Drawing if source.contains("\\includegraphics") => {
                self.typesetter.figure(Content::Picture)
            }
            Environment::Drawing if own::is_latex_figure(source) => {}
            Environment::Drawing if !self.look().is_hidden => {
                self.typesetter.figure(Content::Drawing)
            }
            // The rest of its first line is its options.
            Environment::Verbatim => self.typesetter.verbatim(
                source.split_once('\n').map_or(source, |(_, text)| text),
                first + 1,
                self.look(),
            ),
            _ => self.note(source),
        }
    }

    fn end(&mut self) {
        if self.tokens.word() == "document" {
            let rest: Vec<_> = self.tokens.by_ref().collect();
            self.note(&words(&rest));
        } else if let Some(depth) = self.innermost_environment() {
            self.close_from(depth);
        }
    }

    fn stack(&mut self, name: &str) {
        let (first, second) = (self.tokens.braced_argument(), self.tokens.braced_argument());
        let tokens = match name {
            "underset" => [second, vec![LatexToken::Sign('_')], first],
            "overset" | "stackrel" => [second, vec![LatexToken::Sign('^')], first],
            _ => [first, vec![LatexToken::Sign('/')], second],
        };
        self.tokens.put_back(&tokens.concat());
    }

    /// `\cancelto{9}{13}` strikes 13 out, and writes 9 beside it.
    fn cancel_to(&mut self) {
        let (new, old) = (self.tokens.braced_argument(), self.tokens.braced_argument());
        self.tokens.put_back(
            &[
                vec![LatexToken::Command("cancel")],
                old,
                vec![LatexToken::Space],
                new,
            ]
            .concat(),
        );
    }
}
