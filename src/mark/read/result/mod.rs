//! The result that a student states, under any label or in a sentence.

mod cost;
mod hint;
mod lines;

use rustc_hash::FxHashSet;

pub use self::hint::Hint;
use self::lines::{ASIDE, read_lines};
pub use self::lines::{Line, sentences};
use super::Section;
use super::atom::{among, words};
use super::chain::{Called, Chain, PATH};
use super::lexicon::Lexicon;
use super::turns::Turns;
use crate::base::cost::Cost;
use crate::engine::rules::Algorithm;
use crate::mark::doubt::Cause;
use crate::mark::read::fragment::Fragment;
use crate::problem::State;

// A result is found by its shape. These words only tell a cost from a count, and a result from a remark.
pub const COST: &str = "cout coute cost costs longueur length distance kosten coste costo custo";
pub const STEPS: &str = "etapes etape routes rues roads steps step pas actions aretes edges coups moves deplacements hops depth profondeur arcs";
pub const NODES: &str = "noeuds nodes sommets villes etats states tours turns iterations";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// An empty path says that there is none.
    pub path: Option<Vec<State>>,
    pub cost: Option<Cost>,
    /// How many nodes were expanded.
    pub expanded: Option<Cost>,
    pub doubts: Vec<Cause>,
    /// The line that gives the path, if it has no label.
    pub sentence: Option<String>,
    /// Where no path is stated: the last line that tells of one.
    pub hint: Option<Hint>,
}

/// The answer that the lines are about.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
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

struct Statement {
    line: usize,
    path: Vec<State>,
    form: Form,
}

struct Reader<'a> {
    lines: Vec<Line>,
    lexicon: &'a Lexicon,
    context: Context<'a>,
    stated: Stated,
}

impl Stated {
    /// What stands under a table, or else above it.
    pub fn of(section: &Section, lexicon: &Lexicon, context: Context) -> Self {
        let below = Self::read(&section.below, lexicon, context);
        if below.path.is_some() || below.cost.is_some() {
            return below;
        }
        match Self::read(&section.above[section.own_above..], lexicon, context) {
            above @ Self { path: Some(_), .. } => {
                let mut doubts = below.doubts;
                doubts.extend(above.doubts);
                // A sentence above the table may be the question's own.
                doubts.extend(
                    above
                        .sentence
                        .filter(|_| above.cost.is_none())
                        .map(Cause::PerhapsResult),
                );
                Self {
                    path: above.path,
                    cost: above.cost,
                    doubts,
                    ..below
                }
            }
            _ => below,
        }
    }

    pub fn read(lines: &[Fragment], lexicon: &Lexicon, context: Context) -> Self {
        let mut reader = Reader {
            lines: read_lines(lines, lexicon, context),
            lexicon,
            context,
            stated: Self::default(),
        };
        let chosen = reader.choose_path();
        reader.read_numbers(chosen);
        if chosen.is_none() {
            reader.stated.hint = reader.lines.iter().rev().find_map(|line| reader.hint(line));
        }
        reader.stated
    }
}

impl Reader<'_> {
    /// Of several results, the last counts. Returns its line.
    fn choose_path(&mut self) -> Option<usize> {
        let mut statements = Vec::new();
        for index in 0..self.lines.len() {
            statements.extend(self.statement(index));
        }
        if let (Some(line), []) = (
            self.lines.iter().find(|line| line.has_unclear_actions),
            &statements[..],
        ) {
            let doubt = Cause::ResultUnclear(line.quote());
            if !self.stated.doubts.contains(&doubt) {
                self.stated.doubts.push(doubt);
            }
        }
        let plain = statements
            .iter()
            .rev()
            .find(|statement| statement.form > Form::Aside);
        let chosen = plain.or(statements.last())?;
        let is_overruled =
            |other: &Statement| other.form > chosen.form && other.path != chosen.path;
        let differs = |other: &Statement| {
            other.form == chosen.form && other.path != chosen.path && chosen.form == Form::Labelled
        };
        let quote = self.lines[chosen.line].quote();
        if chosen.form == Form::Sentence {
            self.stated.sentence = Some(quote.clone());
        }
        if statements.iter().any(is_overruled) {
            self.stated.doubts.push(Cause::ResultUnclear(quote));
        } else if chosen.form == Form::Aside || statements.iter().any(differs) {
            self.stated.doubts.push(Cause::PerhapsResult(quote));
        }
        self.stated.path = Some(chosen.path.clone());
        Some(chosen.line)
    }

    fn statement(&mut self, index: usize) -> Option<Statement> {
        let line = &self.lines[index];
        let sentence = &line.sentence;
        let mut statements = Vec::new();
        for chain in sentence.chains.iter().take(50) {
            let mut path = chain.states.clone();
            if path.last().is_some_and(|&last| self.lexicon.is_start(last))
                && !chain.starts(self.lexicon)
            {
                path.reverse();
            }
            let chain = Chain {
                states: path,
                ..chain.clone()
            };
            statements.extend(self.form(line, &chain).map(|form| Statement {
                line: index,
                path: chain.states,
                form,
            }));
        }
        let has_numbers = line
            .words
            .iter()
            .any(|word| word.starts_with(char::is_numeric));
        let has_states = sentence.tokens.states().next().is_some();
        if line.opens_with(PATH)
            && line.opens_with("aucun no pas")
            && !has_numbers
            && !line.has("sais know cher cheapest optimal")
            && statements.is_empty()
        {
            return Some(Statement {
                line: index,
                path: Vec::new(),
                form: Form::Sentence,
            });
        }
        let value = line.text.split_once(':').map_or("", |(_, value)| value);
        let has_moves = self.lexicon.numeric && words(value).len() > 2;
        let names_path = line
            .words
            .first()
            .is_some_and(|word| among(word, "chemin path"))
            && !line.opens_with(COST)
            && !line.has(STEPS);
        if statements.is_empty()
            && names_path
            && !words(value).is_empty()
            && (has_states || has_moves)
        {
            self.stated.doubts.push(Cause::ResultUnclear(line.quote()));
        }
        // In "P–M–O, and not P–L–O", the first is the result.
        if line.is_aside() {
            statements
                .into_iter()
                .rev()
                .max_by_key(|statement| statement.form)
        } else {
            statements
                .into_iter()
                .max_by_key(|statement| statement.form)
        }
    }

    /// How plainly `chain` is given as the result, if it is at all.
    fn form(&self, line: &Line, chain: &Chain) -> Option<Form> {
        let (sentence, lexicon) = (&line.sentence, self.lexicon);
        let (called, label) = (sentence.called(chain), sentence.label(chain));
        let is_labelled = sentence.is_set_off(chain)
            && label.len() <= 8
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

    /// Whether a chain only lists again what the table popped, or reached.
    fn repeats_table(&self, chain: &Chain) -> bool {
        let Some(turns) = self.context.turns else {
            return false;
        };
        let mut popped: Vec<_> = turns
            .rows
            .iter()
            .filter_map(|row| row.popped_item())
            .map(|item| item.state)
            .collect();
        let is_walk = self.lexicon.is_path(&chain.states) && chain.is_whole(self.lexicon);
        if is_walk || popped.is_empty() {
            return false;
        }
        let listed: FxHashSet<_> = chain.states.iter().copied().collect();
        let waiting = turns
            .rows
            .iter()
            .filter_map(|row| row.frontier.as_ref())
            .flat_map(|written| written.cell.states());
        let reached: FxHashSet<_> = waiting.chain(popped.iter().copied()).collect();
        let is_order = popped.starts_with(&chain.states) && chain.states.len() + 1 >= popped.len();
        let mut seen = FxHashSet::default();
        popped.retain(|&state| seen.insert(state));
        is_order
            || popped == chain.states
            || (listed == reached && listed != seen)
            || (listed == seen && chain.states.is_sorted())
    }
}
