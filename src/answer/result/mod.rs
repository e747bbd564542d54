//! The result that a student states, under any label or in a sentence.

mod cost;
mod lines;

use self::lines::{ASIDE, read_lines};
pub use self::lines::{ResultLine, sentences};
use super::Section;
use super::atom::among;
use super::chain::{Called, Chain, MOST_CHAINS, PATH};
use super::lexicon::Lexicon;
use super::turns::Turns;
use crate::answer::doubt::Cause;
use crate::answer::fragment::Fragment;
pub use crate::answer::number::COST;
use crate::base::cost::Cost;
use crate::engine::rules::Algorithm;
use crate::problem::State;

// A result is found by its shape. These words only tell a cost from a count, and a result from a remark.

pub const STEPS: &str = "etapes etape routes rues roads steps step pas actions aretes edges coups moves deplacements hops depth profondeur arcs";
pub const NODES: &str = "noeuds nodes sommets villes etats states tours turns iterations";
/// In words. With more, what comes before a path is a sentence.
const LONGEST_PATH_LABEL: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// An empty path says that there is none.
    pub path: Option<Vec<State>>,
    pub cost: Option<Cost>,
    /// How many nodes were expanded.
    pub expanded: Option<Cost>,
    pub doubts: Vec<Cause>,
}

/// The answer that the lines are about.
#[derive(Clone, Copy, Default)]
pub struct ResultContext<'a> {
    pub algorithm: Option<Algorithm>,
    pub turns: Option<&'a Turns>,
}

/// How plainly a line gives a path as the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// It may speak of a path that is rejected, or of a part of one.
    Aside,
    Sentence,
    Labelled,
}

struct StatedPath {
    line: usize,
    path: Vec<State>,
    form: Form,
}

struct ResultReader<'a> {
    lines: Vec<ResultLine>,
    lexicon: &'a Lexicon,
    context: ResultContext<'a>,
    stated: Stated,
}

impl Stated {
    /// What stands under a table, or else above it.
    pub fn of(section: &Section, lexicon: &Lexicon, context: ResultContext) -> Self {
        let below = Self::below(section, lexicon, context);
        if below.path.is_some() || below.cost.is_some() {
            return below;
        }
        let mut above = Self::read(&section.above[section.own_above..], lexicon, context);
        if above.path.is_none() {
            return below;
        }
        above.doubts.extend(below.doubts);
        Self {
            expanded: below.expanded,
            ..above
        }
    }

    pub fn below(section: &Section, lexicon: &Lexicon, context: ResultContext) -> Self {
        let read = || Self::read(&section.below, lexicon, context);
        section.stated.clone().unwrap_or_else(read)
    }

    pub fn read(lines: &[Fragment], lexicon: &Lexicon, context: ResultContext) -> Self {
        let mut reader = ResultReader {
            lines: read_lines(lines, lexicon, context),
            lexicon,
            context,
            stated: Self::default(),
        };
        let chosen = reader.choose_path();
        reader.read_numbers(chosen);
        reader.stated
    }
}

impl ResultReader<'_> {
    /// Of several results, the last that is no aside counts. Returns its line.
    fn choose_path(&mut self) -> Option<usize> {
        let statements: Vec<_> = (0..self.lines.len())
            .filter_map(|index| self.statement(index))
            .collect();
        let Some(chosen) = statements
            .iter()
            .max_by_key(|statement| statement.form > Form::Aside)
        else {
            let unclear = self.lines.iter().find(|line| line.has_unclear_actions);
            self.stated
                .doubts
                .extend(unclear.map(|line| Cause::ResultUnclear(line.quote())));
            return None;
        };
        let has_rival = statements
            .iter()
            .any(|other| other.form == Form::Labelled && other.path != chosen.path);
        // With no word to say so, states that follow no roads may be any list, and one of several paths an entry.
        let line = &self.lines[chosen.line];
        let chains = line.sentence.chains.iter();
        let paths = chains.filter(|own| own.has_links && own.starts(self.lexicon));
        let is_list = (!self.lexicon.is_path(&chosen.path) || paths.count() > 1) && !line.has(PATH);
        if chosen.form == Form::Aside || has_rival || is_list {
            self.stated.doubts.push(Cause::PerhapsResult(line.quote()));
        }
        self.stated.path = Some(chosen.path.clone());
        Some(chosen.line)
    }

    /// The plainest result on a line.
    fn statement(&self, index: usize) -> Option<StatedPath> {
        let (line, lexicon) = (&self.lines[index], self.lexicon);
        let statement = |path, form| StatedPath {
            line: index,
            path,
            form,
        };
        let mut statements = Vec::new();
        for mut chain in line.sentence.chains.iter().take(MOST_CHAINS).cloned() {
            let ends_at_start = chain.states.last() == lexicon.start().as_ref();
            if ends_at_start && !chain.starts(lexicon) {
                chain.states.reverse();
            }
            let form = self.form(line, &chain);
            statements.extend(form.map(|form| statement(chain.states, form)));
        }
        // In "P–M–O, and not P–L–O", the first is the result.
        if line.is_aside() {
            statements.reverse();
        }
        let plainest = statements.into_iter().max_by_key(|own| own.form);
        plainest.or_else(|| {
            line.denies_path()
                .then(|| statement(Vec::new(), Form::Sentence))
        })
    }

    /// How plainly `chain` is given as the result, if it is at all.
    fn form(&self, line: &ResultLine, chain: &Chain) -> Option<Form> {
        let (sentence, lexicon) = (&line.sentence, self.lexicon);
        let (called, label) = (sentence.called(chain), sentence.label(chain));
        let is_labelled = sentence.is_set_off(chain)
            && label.len() <= LONGEST_PATH_LABEL
            && !label.iter().any(|word| among(word, ASIDE) && word != "but");
        let is_named = called == Called::Path && is_labelled;
        let ends_line = sentence
            .chains
            .last()
            .is_some_and(|last| last.lexemes == chain.lexemes);
        let is_walk = lexicon.is_path(&chain.states);
        let is_too_short = match chain.states.len() {
            1 => !(is_named && chain.is_whole(lexicon) && ends_line),
            2 => !(is_named && ends_line || is_walk && chain.is_whole(lexicon)),
            _ => false,
        };
        if is_too_short || (called != Called::Path && self.repeats_table(chain)) {
            return None;
        }

        match called {
            _ if chain.is_partial => None,

            Called::Order if !is_walk => None,
            _ if is_named => Some(Form::Labelled),
            _ if !chain.is_whole(lexicon) => {
                (chain.starts(lexicon) && chain.has_links && is_labelled).then_some(Form::Aside)
            }
            Called::Order => Some(Form::Aside),
            _ if is_labelled && !(label.is_empty() && line.is_aside()) => Some(Form::Labelled),
            _ if line.is_aside() => Some(Form::Aside),
            _ => Some(Form::Sentence),
        }
    }

    /// Whether a chain that is no path only lists again what the table popped, perhaps but for the goal.
    fn repeats_table(&self, chain: &Chain) -> bool {
        let rows = self.context.turns.iter().flat_map(|turns| &turns.rows);
        let popped = Vec::from_iter(rows.filter_map(|row| Some(row.popped_item()?.state)));
        let is_path = self.lexicon.is_path(&chain.states) && chain.is_whole(self.lexicon);
        !is_path && popped.starts_with(&chain.states) && chain.states.len() + 1 >= popped.len()
    }
}
