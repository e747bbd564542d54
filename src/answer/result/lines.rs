//! The lines around a table that may be about its result, a sentence at a time.

use super::ResultContext;
use crate::answer::actions::{self, ActionReading};
use crate::answer::atom::{among, words};
use crate::answer::chain::{PATH, Sentence};
use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::{quoted, title};
use crate::base::name::excerpt;

pub(super) const ASIDE: &str = "mais but pas not would serait aurait autre other another however cependant remarque note instead rejected \
    rejete abandonne though although alors whereas optimum";
const LONGEST_LINE: usize = 100_000;
const MOST_LINES: usize = 2000;

pub struct ResultLine {
    pub text: Fragment,
    pub words: Vec<String>,
    pub sentence: Sentence,
    /// It lists actions that cannot be followed.
    pub has_unclear_actions: bool,
    /// It speaks of another search.
    is_compared: bool,
}

/// What follows a bare label may be on the next line.
pub(super) fn read_lines(
    lines: &[Fragment],
    lexicon: &Lexicon,
    context: ResultContext,
) -> Vec<ResultLine> {
    let (mut read, mut is_under_another) = (Vec::new(), false);
    let lines = lexicon
        .actions
        .gathered(&lines[..lines.len().min(MOST_LINES)]);
    let mut lines = lines
        .iter()
        .filter(|line| line.len() < LONGEST_LINE)
        .peekable();
    while let Some(line) = lines.next() {
        let is_label = line
            .trim_end_matches(['_', '.', ' ', '\u{a0}'])
            .ends_with(':');
        let value = lines.next_if(|next| is_label && !next.contains(':') && !title::is_title(next));
        let mut text =
            value.map_or_else(|| line.clone(), |value| Fragment::join([line, value], " "));
        while let Some(rest) =
            lines.next_if(|next| text.len() < LONGEST_LINE && goes_on(&text, next))
        {
            text.add(" ", rest);
        }
        let is_of_another = || {
            title::algorithm(&text)
                .zip(context.algorithm)
                .is_some_and(|(named, own)| named != own)
        };
        if title::is_bare_title(&text, lexicon) {
            is_under_another = is_of_another();
        }
        if !is_under_another {
            let is_compared = is_of_another();
            read.extend(sentences(&text, lexicon).map(|line| ResultLine {
                is_compared,
                ..line
            }));
        }
    }
    read
}

/// Whether a path is wrapped at an arrow or a comma.
fn goes_on(line: &str, next: &str) -> bool {
    let has_arrows = |arrow: &&str| {
        line.trim_end().ends_with(arrow)
            || (next.trim_start().starts_with(arrow) && line.contains(arrow))
    };
    !next.contains(':') && ["->", "→", ","].iter().any(has_arrows)
}

pub fn sentences(text: &Fragment, lexicon: &Lexicon) -> impl Iterator<Item = ResultLine> {
    text.sentences()
        .into_iter()
        .map(|sentence| ResultLine::new(sentence, lexicon))
}

impl ResultLine {
    /// A list of actions is read as the path that it follows.
    fn new(text: Fragment, lexicon: &Lexicon) -> Self {
        let reading = actions::read(&text, lexicon);
        let meant = match &reading {
            Some(ActionReading::Path(path)) => path,
            _ => &text,
        };
        Self {
            words: words(meant),
            sentence: Sentence::read(meant, lexicon),
            has_unclear_actions: matches!(reading, Some(ActionReading::Unclear)),
            is_compared: false,
            text,
        }
    }

    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(word, list))
    }

    pub fn opens_with(&self, list: &str) -> bool {
        self.words.iter().take(4).any(|word| among(word, list))
    }

    /// Whether it says that there is no path.
    pub(super) fn denies_path(&self) -> bool {
        let has_numbers = self
            .words
            .iter()
            .any(|word| word.starts_with(char::is_numeric));
        self.opens_with(PATH)
            && self.opens_with("aucun no pas")
            && !has_numbers
            && !self.has("sais know cher cheapest optimal")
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
