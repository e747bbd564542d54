//! Which of the numbers around a result is its cost. The audit looks at the others.

use super::{COST, NODES, ResultLine, ResultReader, STEPS};
use crate::answer::chain::MOST_CHAINS;
use crate::answer::doubt::Cause;
use crate::answer::token::Token;
use crate::base::cost::Cost;
use crate::engine::rules::Algorithm;

/// A line with more words is a sentence, which may be about anything.
const LONGEST_LABEL: usize = 7;
/// The most numbers of one line that are considered.
const MOST_AMOUNTS: usize = 20;

impl ResultReader<'_> {
    /// `chosen` is the line of the path.
    pub(super) fn read_numbers(&mut self, chosen: Option<usize>) {
        let lines = self.lines.iter().rev();
        self.stated.expanded = lines.clone().find_map(|line| self.count_of_nodes(line));
        let costs =
            Vec::from_iter(lines.filter_map(|line| Some((self.labelled_cost(line)?, line))));
        let beside = chosen.and_then(|line| self.cost_beside_path(&self.lines[line]));
        // Of two costs, one may be that of another path, or of a step.
        if let Some(&(last, line)) = costs.first()
            && costs
                .iter()
                .map(|own| own.0)
                .chain(beside)
                .any(|other| other != last)
        {
            self.stated.doubts.push(Cause::PerhapsResult(line.quote()));
        }
        self.stated.cost = beside
            .or(costs.first().map(|&(last, _)| last))
            .or_else(|| self.unnamed_cost());
    }

    /// Under a label that is not known, a number is the cost only if it is that of the path.
    fn unnamed_cost(&self) -> Option<Cost> {
        let length = self.lexicon.length(self.stated.path.as_ref()?)?;
        let amounts = self.lines.iter().flat_map(|line| self.amounts(line));
        amounts
            .map(|(_, amount)| amount)
            .find(|&amount| self.lexicon.agrees(length, amount))
    }

    /// The one number on the line of the path, or the one that a word or a unit calls a cost.
    fn cost_beside_path(&self, line: &ResultLine) -> Option<Cost> {
        let (tokens, amounts) = (&line.sentence.tokens, self.amounts(line));
        let is_named = |&&(index, _): &&(usize, Cost)| {
            (index.saturating_sub(3)..index).any(|word| tokens.is_word_among(word, COST))
                || has_unit(line, index)
        };
        match amounts[..] {
            [(_, only)] => Some(only),
            _ => amounts.iter().find(is_named).map(|&(_, cost)| cost),
        }
    }

    /// `Cost: 11`, or `11 km` alone.
    fn labelled_cost(&self, line: &ResultLine) -> Option<Cost> {
        let [(index, cost)] = self.amounts(line)[..] else {
            return None;
        };
        let tokens = &line.sentence.tokens;
        let is_elsewhere = |(other, token): (usize, Token)| {
            other != index
                && token
                    .state()
                    .is_some_and(|state| !self.lexicon.is_end(state))
        };
        let words = tokens.words();
        let is_named = line.has(COST)
            && words <= LONGEST_LABEL
            && !line.is_aside()
            && !crate::answer::title::is_title(&line.text);
        let is_bare = words == usize::from(line.has("total")) && has_unit(line, index);
        ((is_named || is_bare) && !tokens.all().enumerate().any(is_elsewhere)).then_some(cost)
    }

    /// "Nodes expanded: 7", "we expanded 7 nodes", or the total under a table of rounds.
    fn count_of_nodes(&self, line: &ResultLine) -> Option<Cost> {
        let mut numbers = line.words.iter().filter_map(|word| word.parse().ok());
        let (count, None) = (numbers.next()?, numbers.next()) else {
            return None;
        };
        let is_of_rounds = self.context.algorithm.is_some_and(Algorithm::deepens);
        let is_total = is_of_rounds && line.words.len() == 2 && line.has("total");
        let is_said = line.words.len() <= LONGEST_LABEL
            && !line.is_aside()
            && line.has("noeuds nodes")
            && line.has("developpe developpes expanded")
            && !line.has("moins plus fewer less more tour turn");
        (is_total || is_said).then_some(count)
    }

    /// The numbers of a line that may be a cost, each with the index of its lexeme.
    fn amounts(&self, line: &ResultLine) -> Vec<(usize, Cost)> {
        let tokens = &line.sentence.tokens;
        tokens
            .numbers()
            .map(|(index, number)| (index, number.value))
            .filter(|&(index, _)| !tokens.atom(index).struck)
            .filter(|&(index, value)| {
                !self.is_state(line, index) && !self.is_count(line, index, value)
            })
            .take(MOST_AMOUNTS)
            .collect()
    }

    /// Whether the number at `index` is part of a path, or names one of its ends as in "from 1 to 5".
    fn is_state(&self, line: &ResultLine, index: usize) -> bool {
        let (tokens, chains) = (&line.sentence.tokens, &line.sentence.chains);
        let mut paths = chains.iter().take(MOST_CHAINS);
        let state = tokens.state(index);
        paths.any(|chain| chain.states.len() > 1 && chain.lexemes.contains(&index))
            || (state.is_some_and(|state| self.lexicon.is_end(state))
                && !follows_colon(line, index)
                && chains.len() > 2)
    }

    /// Whether the number at `index` counts steps or nodes, or numbers the line in a list.
    fn is_count(&self, line: &ResultLine, index: usize, value: Cost) -> bool {
        let tokens = &line.sentence.tokens;
        let is_counted =
            |word| tokens.is_word_among(word, STEPS) || tokens.is_word_among(word, NODES);
        let path = self.stated.path.as_ref();
        let steps = path.map(|path| Cost::whole(path.len().saturating_sub(1) as u32));
        is_counted(index + 1)
            || is_counted(index.wrapping_sub(1 + usize::from(follows_colon(line, index))))
            || (Some(value) == steps && line.has("longueur length"))
            || (index == 0 && tokens.token(1) == Some(Token::Separator('.')))
    }
}

fn follows_colon(line: &ResultLine, index: usize) -> bool {
    line.sentence.tokens.before(index) == Some(Token::Colon)
}

fn has_unit(line: &ResultLine, index: usize) -> bool {
    line.sentence
        .tokens
        .number(index)
        .is_some_and(|number| number.has_unit)
}
