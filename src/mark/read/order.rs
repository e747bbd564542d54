//! The lines that give a bare order of expansion.

use super::chain::{Called, Chain, Sentence};
use super::fragment::Fragment;
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::{Section, title};
use crate::mark::doubt::Cause;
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
    let is_order = |chain: &&Chain| {
        let is_bare = sentence.label(chain).iter().all(|word| word.len() < 3)
            && sentence.tokens.lexemes.len() <= chain.lexemes.end + 4;
        let is_set_off = sentence.is_set_off(chain);
        let is_walk = lexicon.is_path(&chain.states) && chain.is_whole(lexicon);
        // A path that the order before it allows is that order's result.
        let is_result = before.is_some_and(|order| {
            is_walk
                || (chain.is_whole(lexicon)
                    && chain.has_links
                    && !is_bare
                    && chain.states.len() <= order.len())
        });
        match sentence.called(chain) {
            Called::Path => {
                before.is_none()
                    && !lexicon.is_path(&chain.states)
                    && chain.is_whole(lexicon)
                    && chain.states.len() > 3
                    && sentence
                        .label(chain)
                        .iter()
                        .all(|word| word != "chemin" && word != "path")
            }
            Called::Order => {
                chain.states.len() > 2 && (is_set_off || chain.starts(lexicon))
                    || is_set_off && chain.starts(lexicon) && sentence.chains.len() == 1
            }
            Called::Nothing if is_result && title::algorithm(line).is_none() => false,
            Called::Nothing if chain.is_whole(lexicon) => chain.states.len() > 2,
            Called::Nothing => {
                chain.states.len() > 2 && (is_bare || (is_set_off && chain.starts(lexicon)))
            }
        }
    };
    let chain = sentence
        .chains
        .iter()
        .take(50)
        .filter(is_order)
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
