//! The turns that a web page leaves out: saying so, and offering some of them.

use crate::base::lang::Lang;
use crate::document::{Omission, Text, TextRole};

/// Late turns of a long run are heavy, so few are offered at a time.
pub const OFFERED: u64 = 20;

fn said(lang: Lang, [from, to]: [u64; 2]) -> Text {
    if from == to {
        lang.turn_skipped(lang.count(from))
    } else {
        lang.turns_skipped(lang.count(from), lang.count(to))
    }
}

/// The caption of `turn`, which starts by saying what was skipped since the frame before.
pub fn caption(lang: Lang, before: Option<u64>, turn: u64, caption: Text) -> Text {
    match before.filter(|before| before + 1 < turn) {
        Some(before) => said(lang, [before + 1, turn - 1]).marked(TextRole::New) + " " + caption,
        None => caption,
    }
}

/// Those of turns 0 to `last` that are not among the `shown`.
/// It offers the next ones, or else those before.
pub fn omission(lang: Lang, shown: impl IntoIterator<Item = u64>, last: u64) -> Option<Omission> {
    let mut shown = Vec::from_iter(shown);
    shown.sort_unstable();
    let (mut gaps, mut next) = (Vec::new(), 0);
    for turn in shown.into_iter().chain([last + 1]) {
        gaps.extend((next < turn).then(|| [next, turn - 1]));
        next = turn + 1;
    }
    let offered = match *gaps.last()? {
        [0, to] => [to.saturating_sub(OFFERED - 1), to],
        [from, to] => [from, to.min(from + OFFERED - 1)],
    };
    Some(Omission {
        said: Text::join(gaps.into_iter().map(|gap| said(lang, gap)), " "),
        offered,
    })
}
