//! The orders of expansion in a file, each with the lines around it.

use super::ScriptPiece;
use crate::answer::chain::{Chain, Sentence};
use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::shape::TextLine;
use crate::answer::{Section, order, title};
use crate::problem::State;

/// The most lines between an order and its result.
const NEAR: usize = 12;

/// The most orders that are read in one file.
const MOST_ORDERS: usize = 100;

#[derive(Default)]
struct Orders {
    sections: Vec<Section>,
    /// The lines since the last order or table.
    above: Vec<Fragment>,
    /// The last order, if no title has come since.
    before: Option<Vec<State>>,
    /// Whether lines are still about the last order.
    is_open: bool,
}

pub(super) fn orders(pieces: &[ScriptPiece], lexicon: &Lexicon) -> Vec<Section> {
    let mut orders = Orders::default();
    for piece in pieces {
        match piece {
            ScriptPiece::Section(_) => (orders.above, orders.is_open) = (Vec::new(), false),
            ScriptPiece::Line(line) => orders.read(line, lexicon),
        }
    }
    orders.sections
}

impl Orders {
    fn read(&mut self, line: &TextLine, lexicon: &Lexicon) {
        let announces =
            |label: &&Fragment| label.trim_end().ends_with(':') && !line.text.contains(':');
        let label = self.above.last().filter(announces);
        let text = Fragment::join(label.into_iter().chain([&line.text]), " ");
        if self.sections.len() < MOST_ORDERS
            && let Some((mut section, states)) = order::read(&text, self.before.as_deref(), lexicon)
        {
            section.at = Some(line.at.clone());
            section.above.splice(..0, self.above.drain(..));
            section.own_above = match section.above.iter().rposition(|line| title::is_title(line)) {
                _ if self.sections.is_empty() => 0,
                Some(title) if !self.is_open => title,
                _ => section.above.len(),
            };
            self.sections.push(section);
            (self.before, self.is_open) = (Some(states), true);
            return;
        }
        let is_short = |chain: &Chain| chain.states.len() < 3;
        if title::is_title(&line.text)
            && Sentence::read(&line.text, lexicon)
                .chains
                .iter()
                .all(is_short)
        {
            (self.before, self.is_open) = (None, false);
        }
        if let Some(last) = self.sections.last_mut()
            && self.is_open
            && last.below.len() < NEAR
        {
            last.below.push(line.text.clone());
        }
        self.above.drain(..self.above.len().saturating_sub(NEAR));
        self.above.push(line.text.clone());
    }
}
