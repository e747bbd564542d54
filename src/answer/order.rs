//! The lines that give a bare order of expansion.

use super::chain::{Called, Chain, MOST_CHAINS, Sentence};
use super::fragment::Fragment;
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::{Section, title};
use crate::answer::doubt::Cause;
use crate::problem::State;

const LONGEST_LINE: usize = 1 << 20;

/// The order on `line`, as a table of one cell. `before` is the last order in the same answer.
pub fn read(
    line: &Fragment,
    before: Option<&[State]>,
    lexicon: &Lexicon,
) -> Option<(Section, Vec<State>)> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let sentence = Sentence::read(line, lexicon);
    // A line that names a search opens another answer.
    let before = before.filter(|_| title::algorithm(line).is_none());
    let chain = sentence
        .chains
        .iter()
        .take(MOST_CHAINS)
        .filter(|chain| is_order(&sentence, chain, before, lexicon))
        .max_by_key(|chain| (chain.starts(lexicon), chain.states.len()))?;
    let (label, rest) = (
        sentence.tokens.text(0..chain.lexemes.start),
        chain.lexemes.end..sentence.tokens.lexemes.len(),
    );
    // The last state's own number follows it.
    let is_valued = !lexicon.numeric && chain.lexemes.len() >= 3 * chain.states.len() - 2;
    let end = if is_valued {
        rest.end
            .min(rest.start + (chain.lexemes.len() - 1) / (chain.states.len().max(2) - 1) - 2)
    } else {
        rest.start
    };
    let is_plain = sentence.called(chain) == Called::Order
        || (chain.is_whole(lexicon) && !lexicon.is_path(&chain.states));
    let entries = if lexicon.numeric || !is_valued {
        sentence.tokens.names(&chain.heads, lexicon)
    } else {
        sentence.tokens.text(chain.lexemes.start..end)
    };
    let section = Section {
        above: vec![label.clone()],
        columns: vec![Column::new(&label, Role::Order)],
        rows: vec![vec![entries]],
        below: vec![
            if is_plain || is_valued || !lexicon.is_path(&chain.states) {
                sentence.tokens.text(end..rest.end)
            } else {
                line.clone()
            },
        ],
        doubts: if is_plain && !chain.is_partial {
            Vec::new()
        } else {
            vec![Cause::PerhapsOrder]
        },
        ..Section::default()
    };
    Some((section, chain.states.clone()))
}

fn is_order(
    sentence: &Sentence,
    chain: &Chain,
    before: Option<&[State]>,
    lexicon: &Lexicon,
) -> bool {
    /// A number or a sign may close a line that has nothing else.
    const CLOSING: usize = 4;
    let is_bare = sentence.label(chain).iter().all(|word| word.len() < 3)
        && sentence.tokens.lexemes.len() <= chain.lexemes.end + CLOSING;
    let (is_set_off, starts) = (sentence.is_set_off(chain), chain.starts(lexicon));
    let (is_long, is_whole) = (chain.states.len() > 2, chain.is_whole(lexicon));
    // A path that the order before it allows is that order's result.
    let is_result = before.is_some_and(|order| {
        let looks_like_path = chain.has_links && !is_bare && chain.states.len() <= order.len();
        is_whole && (looks_like_path || lexicon.is_path(&chain.states))
    });
    match sentence.called(chain) {
        Called::Path => false,
        Called::Order if is_long => is_set_off || starts,
        Called::Order => is_set_off && starts && sentence.chains.len() == 1,
        Called::Nothing => is_long && !is_result && (is_whole || is_bare || (is_set_off && starts)),
    }
}
