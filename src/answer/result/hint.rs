//! A line that tells of the way without stating it.

use super::{ResultLine, ResultReader};
use crate::answer::chain::PATH;
use crate::problem::State;

const THROUGH: &str = "passer passe passant passera traverse traversant via through";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub line: String,
    /// The way goes through these.
    pub states: Vec<State>,
}

impl ResultReader<'_> {
    pub(super) fn hint(&self, line: &ResultLine) -> Option<Hint> {
        let tells_a_way = line.has(THROUGH) || (line.has(PATH) && line.has("par by"));
        (tells_a_way && !self.lexicon.has_numbers_for_names()).then(|| Hint {
            line: line.quote(),
            states: line.sentence.tokens.states().collect(),
        })
    }
}
