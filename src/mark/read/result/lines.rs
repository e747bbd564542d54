//! The lines around a table that may be about its result, a sentence at a time.

use super::Context;
use crate::base::name::excerpt;
use crate::mark::read::actions::{self, Reading};
use crate::mark::read::atom::{among, words};
use crate::mark::read::chain::{PATH, Sentence};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::{quoted, title};

pub(super) const ASIDE: &str = "mais but pas not would serait aurait autre other another however cependant remarque note instead rejected \
    rejete abandonne though although alors whereas optimum";
const LONGEST_LINE: usize = 100_000;
const MOST_LINES: usize = 2000;

pub(super) struct Line {
    pub text: String,
    pub words: Vec<String>,
    pub sentence: Sentence,
    /// It lists actions that cannot be followed.
    pub has_unclear_actions: bool,
    /// It goes on to speak of another search.
    is_compared: bool,
}

/// What follows a bare label may be on the next line.
pub(super) fn read_lines(lines: &[String], lexicon: &Lexicon, context: Context) -> Vec<Line> {
    let (mut read, mut is_under_another) = (Vec::new(), false);
    let lines = lexicon
        .actions
        .gathered(&lines[..lines.len().min(MOST_LINES)]);
    let mut lines = lines
        .iter()
        .filter(|line| line.len() < LONGEST_LINE)
        .peekable();
    while let Some(line) = lines.next() {
        let label = line.trim_end_matches(['_', '.', ' ', '\u{a0}']);
        let is_title = || {
            words(line).len() < 4
                && words(line)
                    .iter()
                    .all(|word| !word.starts_with(char::is_numeric))
                && words(line)
                    .first()
                    .is_some_and(|word| among(word, PATH) || among(word, actions::LABELS))
        };
        let starts_with_value = |next: &&String| !next.contains(':') && !title::is_title(next);
        let text = match lines.next_if(|next| {
            (label.ends_with(':') || is_title() && !line.contains([':', '→', '-']))
                && starts_with_value(next)
        }) {
            Some(next) => format!("{} : {next}", label.trim_end_matches(':')),
            None => line.clone(),
        };
        let words = words(&text);
        let explains_turn = words.len() > 2
            && among(&words[0], "tour turn")
            && words[1].starts_with(char::is_numeric);
        let is_of_another = |text: &str| {
            let named = title::algorithm(text).zip(context.algorithm);
            named.is_some_and(|(named, own)| named != own)
        };
        if title::is_bare_title(&text, lexicon) {
            is_under_another = is_of_another(&text);
        }
        if explains_turn || is_under_another {
            continue;
        }
        // A remark may follow the result on its line.
        let kept = if is_of_another(&text) {
            let clauses = text.split_inclusive([',', ';', '(', '.']).take(200);
            let own = clauses.take_while(|clause| !is_of_another(clause));
            &text[..own.map(str::len).sum()]
        } else {
            &text
        };
        read.extend(sentences(kept).into_iter().map(|sentence| Line {
            is_compared: kept.len() < text.len(),
            ..Line::new(sentence, lexicon)
        }));
    }
    read
}

/// Cuts after each full stop that a capital follows, unless it is that of a number in a list.
fn sentences(text: &str) -> Vec<&str> {
    let is_end = |&(at, _): &(usize, &str)| {
        let (before, after) = (
            text[..at].rsplit(' ').next().unwrap_or_default(),
            &text[at + 2..],
        );
        after.starts_with(char::is_uppercase)
            && after.contains(char::is_lowercase)
            && at > 12
            && before != "St"
    };
    let mut cuts: Vec<_> = text
        .match_indices(". ")
        .filter(is_end)
        .map(|(at, _)| at + 2)
        .take(20)
        .collect();
    cuts.insert(0, 0);
    cuts.push(text.len());
    cuts.windows(2)
        .map(|pair| &text[pair[0]..pair[1]])
        .collect()
}

impl Line {
    /// A list of actions is read as the path that it follows.
    fn new(text: &str, lexicon: &Lexicon) -> Self {
        let reading = actions::read(text, lexicon);
        let meant = match &reading {
            Some(Reading::Path(path)) => path,
            _ => text,
        };
        Self {
            text: text.to_owned(),
            words: words(meant),
            sentence: Sentence::read(meant, lexicon),
            has_unclear_actions: matches!(reading, Some(Reading::Unclear)),
            is_compared: false,
        }
    }

    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(word, list))
    }

    pub fn opens_with(&self, list: &str) -> bool {
        self.words.iter().take(4).any(|word| among(word, list))
    }

    pub fn quote(&self) -> String {
        excerpt(&quoted(&self.text))
    }

    /// "Le but" is the goal, and "but" alone an objection.
    pub fn is_aside(&self) -> bool {
        let is_noun = |index: usize| {
            self.words[index] == "but"
                && (index == 0 || among(&self.words[index - 1], "le au du un"))
        };
        let counts_steps = |index: usize| {
            self.words[index] == "pas"
                && index > 0
                && self.words[index - 1].starts_with(char::is_numeric)
        };
        self.is_compared
            || (0..self.words.len()).any(|index| {
                among(&self.words[index], ASIDE) && !is_noun(index) && !counts_steps(index)
            })
    }
}
