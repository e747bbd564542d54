//! IDS and IDA*: depth-first searches under a bound that loosens from round to round.

use super::{Limits, Observer, Outcome, Round, Search};
use crate::problem::Space;

/// Runs rounds until one is not cut short by its bound.
pub fn deepen<W: Space>(
    search: &mut Search<W>,
    limits: Limits,
    rounds: &mut Vec<Round>,
    observer: &mut impl Observer<W>,
) -> Outcome {
    loop {
        let before = search.counts().expanded;
        let outcome = search.run(limits, observer);
        rounds.push(Round { bound: search.strategy().bound, expanded: search.counts().expanded - before });
        if outcome != Outcome::Cutoff {
            return outcome;
        }
        search.next_round();
    }
}
