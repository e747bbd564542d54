//! A line that tells of the way without stating it.

use super::{Line, Reader};
use crate::base::cost::Cost;
use crate::mark::read::atom::among;
use crate::mark::read::chain::{Called, Chain, PATH};
use crate::problem::State;

const THROUGH: &str = "passer passe passant passera traverse traversant via through";
const MOVES: &str = "deplacements mouvements coups moves";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub line: String,
    /// The way goes through these.
    pub states: Vec<State>,
    pub cost: Option<Cost>,
    pub moves: Option<usize>,
}

impl Reader<'_> {
    pub(super) fn hint(&self, line: &Line) -> Option<Hint> {
        let sentence = &line.sentence;
        let amounts = self.amounts(line);
        let has_cost = self.stated.cost.is_some() || amounts.iter().any(|amount| amount.is_cost);
        // The order of expansion may be given for the path, above all beside a cost.
        let is_unnamed_list = |chain: &Chain| {
            chain.states.len() > 2
                && chain.is_whole(self.lexicon)
                && (!sentence.is_set_off(chain) || has_cost)
                && sentence.called(chain) == Called::Nothing
        };
        let tells_a_way = line.has(THROUGH)
            || (line.has(PATH) && line.has("par by"))
            || sentence.chains.iter().any(is_unnamed_list);
        let states: Vec<_> = if tells_a_way && !self.lexicon.has_numbers_for_names() {
            sentence.tokens.states().collect()
        } else {
            Vec::new()
        };
        let counted = line.words.windows(2).find(|pair| among(&pair[1], MOVES));
        let moves = counted.and_then(|pair| pair[0].parse().ok());
        let cost = match &amounts[..] {
            [only] if !states.is_empty() => Some(only),
            all => all.iter().find(|amount| amount.is_cost),
        };
        (!states.is_empty() || moves.is_some()).then(|| Hint {
            line: line.quote(),
            states,
            cost: cost.map(|amount| amount.value),
            moves,
        })
    }
}
