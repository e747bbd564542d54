//! Which of the numbers around a result is its cost.

use super::{COST, COUNTS, Line, Reader};
use crate::base::cost::Cost;
use crate::engine::rules::Algorithm;
use crate::mark::doubt::Cause;
use crate::mark::read::chain::Sentence;
use crate::mark::read::title;
use crate::mark::read::token::Token;
use crate::problem::{Kind, Space, State};

const UNITS: &str = "km min minute minutes";

pub(super) struct Amount {
    pub(super) value: Cost,
    /// A word or a unit says that it is a cost.
    pub(super) is_cost: bool,
    /// A colon announces it.
    pub(super) is_set_off: bool,
    /// Among the line's lexemes.
    pub(super) place: usize,
}

/// How a number stands on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// With the path, or on a short line of its own.
    Plain,
    /// In a sentence that may be about something else.
    InRemark,
}

/// A number that may be the cost.
#[derive(Clone, Copy)]
struct Figure {
    value: Cost,
    line: usize,
    standing: Standing,
}

#[derive(Default)]
struct Figures {
    /// A word or a unit says that they are costs.
    named: Vec<Figure>,
    /// Under an unknown label; `Plain` if they are next to the path.
    others: Vec<Figure>,
    /// Alone in a sentence that nothing else explains.
    loose: Vec<Figure>,
}

impl Reader<'_> {
    /// A number under an unknown label is the cost, unless it counts something.
    pub(super) fn read_numbers(&mut self, chosen: Option<usize>) {
        let figures = self.figures(chosen);
        let costs = self.likely_costs();
        let edges = self
            .stated
            .path
            .as_ref()
            .map(|path| Cost::whole(path.len().saturating_sub(1) as u32));
        // "Length 2" may count the roads.
        let is_length = |cost: Cost| {
            Some(cost) == edges
                && self
                    .lines
                    .iter()
                    .any(|line| line.has("longueur length total"))
        };
        let mut named = figures.named.clone();
        named.retain(|figure| !is_length(figure.value) || costs.contains(&figure.value));
        let plain = named
            .iter()
            .rfind(|figure| figure.standing == Standing::Plain);
        match (plain, named.last()) {
            (Some(plain), Some(last)) if plain.value != last.value => {
                self.stated.cost = Some(plain.value);
                self.doubt(Cause::ResultUnclear, last);
            }
            (Some(only), _) => self.stated.cost = Some(only.value),
            (None, Some(last)) => {
                self.stated.cost = Some(last.value);
                if !costs.contains(&last.value) && !self.lines[last.line].has(COST) {
                    self.doubt(Cause::PerhapsResult, last);
                }
            }
            (None, None) => self.read_unnamed(&figures, &costs),
        }
    }

    fn doubt(&mut self, cause: fn(String) -> Cause, figure: &Figure) {
        self.stated
            .doubts
            .push(cause(self.lines[figure.line].quote()));
    }

    fn read_unnamed(&mut self, Figures { others, loose, .. }: &Figures, costs: &[Cost]) {
        let counts = self.likely_counts();
        let agrees = |figure: &&Figure| {
            costs
                .iter()
                .any(|&cost| self.lexicon.agrees(cost, figure.value))
        };
        let is_no_count = |figure: &&Figure| !counts.contains(&figure.value);
        let is_near = |figure: &&Figure| figure.standing == Standing::Plain;
        let has_turns = self.context.turns.is_some();
        let unexplained = loose
            .iter()
            .filter(|figure| !agrees(figure))
            .find(is_no_count);
        match (others.iter().find(agrees), others.iter().find(is_no_count)) {
            (Some(right), _) => self.stated.cost = Some(right.value),
            (None, Some(figure)) if is_near(&figure) => {
                self.stated.cost = Some(figure.value);
                let line = &self.lines[figure.line];
                // Among other numbers or states, it may be anything.
                let is_alone = self.amounts(line).len() == 1
                    && (self.lexicon.numeric || line.sentence.chains.len() <= 1);
                if !is_alone {
                    self.doubt(Cause::PerhapsResult, figure);
                }
            }
            (None, Some(figure)) if has_turns => self.doubt(Cause::ResultUnclear, figure),
            // Beside the path, it is a wrong cost or a right count.
            _ => {
                // A sentence on a space may tell of a variable: "2 litres are left".
                let is_telling =
                    has_turns && !costs.is_empty() && self.lexicon.world.kind() != Kind::Space;
                let unexplained = if is_telling { unexplained } else { None };
                if let Some(figure) = others.iter().find(is_near).or(unexplained) {
                    self.doubt(Cause::ResultUnclear, figure);
                }
            }
        }
    }

    /// The numbers of the lines that may be about the result. It also reads the count of nodes.
    fn figures(&mut self, chosen: Option<usize>) -> Figures {
        let mut figures = Figures::default();
        for (index, line) in self.lines.iter().enumerate() {
            let Sentence { tokens, chains } = &line.sentence;
            let is_end = |state| {
                self.lexicon.is_start(state) || self.lexicon.is_goal(state) || self.lexicon.numeric
            };
            let has_path = chains
                .iter()
                .any(|chain| Some(&chain.states) == self.stated.path.as_ref());
            let is_own = chosen == Some(index) || (has_path && !line.is_aside());
            let is_elsewhere = line.is_aside()
                || title::compares(&line.text)
                || !tokens.states().all(is_end)
                || chains.iter().any(|chain| chain.states.len() > 2);
            if !is_own && is_elsewhere {
                continue;
            }
            if let Some(count) = self.count_of_nodes(line) {
                self.stated.expanded = Some(count);
                if line.words.len() == 2 {
                    continue;
                }
            }
            let mut amounts = self.amounts(line);
            // What comes with the result outweighs what stands above it.
            if chosen == Some(index) && !amounts.is_empty() {
                figures = Figures::default();
            }
            if is_own && line.is_aside() {
                amounts.truncate(1);
            }
            let figure = |amount: &Amount, is_plain: bool| Figure {
                value: amount.value,
                line: index,
                standing: if is_plain {
                    Standing::Plain
                } else {
                    Standing::InRemark
                },
            };
            let is_short = line.words.len() < 8;
            let is_near = is_own || chosen.is_some_and(|chosen| index == chosen + 1);
            if let Some(amount) = amounts.iter().find(|amount| amount.is_cost) {
                let is_plain = is_own
                    || (is_near && figures.named.is_empty())
                    || (is_short && (amount.is_set_off || line.has(COST) || line.words.len() < 3));
                figures.named.push(figure(amount, is_plain));
            }
            // No way is free: "exit code 0" is no result.
            let may_be_cost = |amount: &&Amount| amount.value != Cost::ZERO || is_own;
            for amount in amounts
                .iter()
                .filter(|amount| !amount.is_cost)
                .filter(may_be_cost)
            {
                let follows_path = is_near
                    && line.words.len() < 6
                    && amount.place > 1
                    && tokens.states().count() <= usize::from(self.lexicon.numeric);
                if is_own || (amount.is_set_off && is_short) || follows_path {
                    figures.others.push(figure(amount, is_near));
                } else if amounts.len() == 1 && amount.place > 1 && (index == 0 || is_near) {
                    figures.loose.push(figure(amount, is_near));
                }
            }
        }
        figures
    }

    /// "Nodes expanded: 7", "we expanded 7 nodes", or the total under a table of rounds.
    fn count_of_nodes(&self, line: &Line) -> Option<Cost> {
        let mut numbers = line.words.iter().filter_map(|word| word.parse().ok());
        let (count, None) = (numbers.next()?, numbers.next()) else {
            return None;
        };
        let is_of_rounds = self.context.algorithm.is_some_and(Algorithm::deepens);
        let is_total = is_of_rounds && line.words.len() == 2 && line.has("total");
        let is_said = line.words.len() < 8
            && line.has("noeuds nodes")
            && line.has("developpe developpes expanded")
            && !line.has("moins plus fewer less more tour turn")
            && !self.lexicon.numeric;
        (is_total || is_said).then_some(count)
    }

    /// The numbers of a line that are outside its paths, and that no word calls a count.
    pub(super) fn amounts(&self, line: &Line) -> Vec<Amount> {
        let Sentence { tokens, chains } = &line.sentence;
        let is_in_chain = |index: &usize| {
            chains
                .iter()
                .take(50)
                .any(|chain| chain.states.len() > 1 && chain.lexemes.contains(index))
        };
        let lone_states = chains
            .iter()
            .filter(|chain| chain.states.len() == 1)
            .count();
        let follows_path =
            lone_states == 1 && chains.first().is_some_and(|chain| chain.states.len() > 2);
        let amount = |index: usize| {
            let value = match tokens.token(index)? {
                Token::Number(number) => number.value,
                Token::State(_) if self.lexicon.numeric => {
                    tokens.text(index..index + 1).parse().ok()?
                }
                _ => return None,
            };
            let is_word = |before: &usize| {
                !matches!(
                    tokens.token(*before),
                    Some(Token::Number(_) | Token::Separator(',' | ';' | '.'))
                )
            };
            let before: Vec<_> = (index.saturating_sub(12)..index)
                .rev()
                .take_while(is_word)
                .collect();
            let telling = before.iter().find(|&&word| {
                tokens.is_word_among(word, COST) || tokens.is_word_among(word, COUNTS)
            });
            let is_unit = tokens.token(index + 1) == Some(Token::Word)
                && (self.lexicon.unit.contains(&tokens.atom(index + 1).folded)
                    || tokens.is_word_among(index + 1, UNITS));
            let is_set_off = index > 0 && tokens.token(index - 1) == Some(Token::Colon);
            let is_count = tokens.is_word_among(index + 1, COUNTS)
                || (is_set_off && telling.is_some_and(|&word| tokens.is_word_among(word, COUNTS)))
                || tokens.is_word_among(index.wrapping_sub(1), "step etape tour turn iteration")
                || (!self.lexicon.has_decimals() && value.decimals() > 1);
            let is_cost = is_unit || telling.is_some_and(|&word| tokens.is_word_among(word, COST));
            // Where states are numbers, "from 1 to 5" gives no cost.
            let is_name = matches!(tokens.token(index), Some(Token::State(state)) if !is_set_off && !follows_path && !is_unit && (self.lexicon.is_start(state) || self.lexicon.is_goal(state)) && !tokens.is_word_among(index.wrapping_sub(1), COST));
            let is_ordinal = index == 0 && matches!(tokens.token(1), Some(Token::Separator('.')));
            if (is_count && !is_unit) || is_name || is_ordinal || tokens.atom(index).struck {
                None
            } else {
                Some(Amount {
                    value,
                    is_cost,
                    is_set_off,
                    place: index,
                })
            }
        };
        (0..tokens.lexemes.len())
            .filter(|index| !is_in_chain(index))
            .filter_map(amount)
            .take(20)
            .collect()
    }

    /// What the stated path costs on the map, and what the table gives the goal.
    fn likely_costs(&self) -> Vec<Cost> {
        let step = |step: &[State]| self.lexicon.world.cost(step[0], step[1]);
        let on_map = self.stated.path.as_ref().and_then(|path| {
            path.windows(2)
                .take(1000)
                .try_fold(Cost::ZERO, |sum, pair| Some(sum + step(pair)?))
        });
        let rows = self
            .context
            .turns
            .into_iter()
            .flat_map(|turns| turns.rows.iter().rev().take(2));
        let items = rows
            .flat_map(|row| [&row.popped, &row.frontier, &row.last])
            .flatten()
            .flat_map(|written| &written.cell.items);
        items
            .filter(|item| self.lexicon.is_goal(item.state))
            .flat_map(|item| item.numbers.all())
            .take(20)
            .chain(on_map)
            .collect()
    }

    /// The numbers of nodes, of turns and of roads.
    fn likely_counts(&self) -> Vec<Cost> {
        let rows = self.context.turns.map_or(&[][..], |turns| &turns.rows[..]);
        let size = |written: &Option<crate::mark::read::row::Written>| {
            written
                .as_ref()
                .map_or(0, |written| written.cell.live().count())
        };
        let widest = rows
            .iter()
            .map(|row| size(&row.frontier))
            .max()
            .unwrap_or(0);
        let reached = rows.len()
            + rows
                .iter()
                .rev()
                .take(2)
                .map(|row| size(&row.frontier))
                .next()
                .unwrap_or(0);
        let path = self.stated.path.as_ref().map_or(0, Vec::len);
        let counts = [
            rows.len(),
            rows.len().saturating_sub(1),
            widest,
            reached,
            path,
            path.saturating_sub(1),
        ];
        counts.map(|count| Cost::whole(count as u32)).into()
    }
}
