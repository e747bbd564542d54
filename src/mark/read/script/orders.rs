//! The orders of expansion on a page, each with the lines around it.

use super::Piece;
use crate::mark::doubt::Cause;
use crate::mark::read::chain::Sentence;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::{Section, order, title};
use crate::problem::State;

/// An order's result stands within so many lines of it.
const NEAR: usize = 8;

pub(super) fn orders(pieces: &[Piece], lexicon: &Lexicon) -> Vec<Section> {
    const MOST: usize = 100;
    let (mut sections, mut above): (Vec<Section>, Vec<Fragment>) = Default::default();
    let (mut before, mut is_open, mut last_order) =
        (None::<Vec<State>>, false, Fragment::default());
    for piece in pieces {
        let Piece::Line(line) = piece else {
            match piece {
                Piece::Section(_) => (above, is_open) = (Vec::new(), false),
                Piece::Pops(section) => {
                    let states = section.layout.iter().flat_map(|layout| layout.pops());
                    (before, is_open) = (Some(states.collect()), true);
                    sections.push(Section {
                        above: std::mem::take(&mut above),
                        ..(**section).clone()
                    });
                }
                _ => {}
            }
            continue;
        };
        let announced = above
            .last()
            .filter(|label| label.trim_end().ends_with(':') && !line.text.contains(':'));
        let text = Fragment::join(announced.into_iter().chain([&line.text]), " ");
        let order = if sections.len() < MOST {
            order::read(&text, before.as_deref(), lexicon)
        } else {
            None
        };
        if let Some((section, states)) = order {
            // A path that comes first, with no title between, is this order's result.
            let follows_path = is_open
                && before
                    .as_ref()
                    .is_some_and(|before| lexicon.is_path(before))
                && (!lexicon.is_path(&states) || section.doubts.is_empty())
                && title::algorithm(&text).is_none();
            if let Some(path) = sections.pop_if(|last| {
                follows_path && last.doubts.contains(&Cause::PerhapsOrder) && last.layout.is_none()
            }) {
                let label = path.above.len() - 1;
                above = [
                    &path.above[..label],
                    std::slice::from_ref(&last_order),
                    &above,
                ]
                .concat();
                is_open = false;
            }
            last_order.clone_from(&text);
            let above = [std::mem::take(&mut above), section.above.clone()].concat();
            let titled = above.iter().rposition(|line| title::is_title(line));
            let own_above = match titled {
                _ if sections.is_empty() => 0,
                Some(title) if !is_open => title,
                _ => above.len(),
            };
            sections.push(Section {
                at: Some(line.at.clone()),
                above,
                own_above,
                ..section
            });
            (before, is_open) = (Some(states), true);
            continue;
        }
        if title::is_title(&line.text)
            && Sentence::read(&line.text, lexicon)
                .chains
                .iter()
                .all(|chain| chain.states.len() < 3)
        {
            (before, is_open) = (None, false);
        }
        if let Some(last) = sections
            .last_mut()
            .filter(|last| is_open && last.below.len() < NEAR + 4 * last.rows.len())
        {
            last.below.push(line.text.clone());
        }
        above.drain(..above.len().saturating_sub(NEAR));
        above.push(line.text.clone());
    }
    sections
}
