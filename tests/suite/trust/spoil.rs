//! The changes that are made to an answer.

use std::collections::BTreeMap;

use super::drafts::Draft;
use super::trial::Case;
use crate::styles::claims::Claim;
use crate::styles::container::Block;
use crate::styles::dice::Dice;
use crate::styles::words::fill;

const HEDGES: &str = "{a} or {b}|{a} ou {b}|{a} ou {b} ?|{a} oder {b}|{a} o {b}|{a} veya {b}|{a} atau {b}|\
    {a} или {b}|{a}或{b}|{a} / {b}|{a}/{b}|{a} (or {b})|{a} ({b}?)|{a}, maybe {b}|{a} ~ {b}";

const ASIDES: [(&str, &str); 7] = [
    (
        "time spent",
        "Temps passé : {n} min|It took me {n} minutes.|Duración: {n} min|Bearbeitungszeit: {n} Minuten|Время: {n} мин|用时{n}分钟",
    ),
    (
        "group",
        "Groupe de TD : {n}|Team {n}|Grupo {n}|Kelompok {n}|Groupe B, salle {n}",
    ),
    (
        "page",
        "Page {n}|- {n} -|{n}|p. {n}/200|Seite {n}|Trang {n}",
    ),
    (
        "date",
        "Rendu le 12/03/2026|2026-03-12|March 12, 2026|Fecha: 3 de marzo|Datum: 4.11.2026",
    ),
    (
        "points",
        "Total : {n} points|Barème : {n} pts|Score: {n}/200|Puntos: {n}|Toplam: {n} puan",
    ),
    (
        "name",
        "Nom : Etudiante Deux|A. B. Student, no. {n}|Matricule : 2026{n}|Name: Student Two",
    ),
    (
        "thanks",
        "Merci !|Thank you for reading.|Gracias, profesor.|Спасибо|Fin du devoir",
    ),
];

fn one_of(choices: &'static str, dice: &mut Dice) -> &'static str {
    dice.any(&Vec::from_iter(choices.split('|')))
}

/// The ranks of the claims of each kind, with the kinds in any order.
fn kinds(claims: &[Claim], dice: &mut Dice) -> Vec<Vec<usize>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (rank, claim) in claims.iter().enumerate() {
        kinds.entry(&claim.kind).or_default().push(rank);
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    dice.shuffle(&mut kinds);
    kinds
}

fn described(claims: &[Claim], changes: &[(usize, String)]) -> String {
    let one =
        |(rank, text): &(usize, String)| format!("{} → {text} (claim {rank})", claims[*rank].right);
    Vec::from_iter(changes.iter().map(one)).join("; ")
}

/// For a few kinds of claim: one that is false, all of them false, and a hedge.
pub fn false_claims(draft: &Draft, dice: &mut Dice) -> Vec<Case> {
    let claims = draft.claims();
    let mut cases = Vec::new();
    for ranks in kinds(&claims, dice).iter().take(4) {
        let wrong = |&rank: &usize| (rank, claims[rank].wrong.clone());
        let hedged = dice.any(ranks);
        let claim = &claims[hedged];
        let mut values = [
            &claim.right,
            dice.any(&[&claim.rival, &claim.rival, &claim.wrong]),
        ];
        dice.shuffle(&mut values);
        let hedge = fill(one_of(HEDGES, dice), &[("a", values[0]), ("b", values[1])]);
        let mut ways = vec![
            ("one", vec![wrong(&dice.any(ranks))]),
            ("hedged", vec![(hedged, hedge)]),
        ];
        if ranks.len() > 1 {
            ways.push(("all", ranks.iter().map(wrong).collect()));
        }
        cases.extend(ways.iter().map(|(way, changes)| Case {
            kind: format!("{way} {}", claim.kind),
            change: described(&claims, changes),
            after: draft.with(changes),
            ..Case::untouched(draft)
        }));
    }
    cases
}

/// One more false claim, all of a kind in place of one, and a row that is repeated.
pub fn more_mistakes(draft: &Draft, dice: &mut Dice) -> Vec<Case> {
    let claims = draft.claims();
    let kinds = kinds(&claims, dice);
    // Each is far from the truth by its own amount, so that none follows from another mistake.
    let far = |&rank: &usize| (rank, format!("{}{}", 17 + 3 * rank, claims[rank].right));
    let mut first = Vec::new();
    if draft.is_right
        && let Some(ranks) = kinds.first()
    {
        let rank = dice.any(ranks);
        first.push((rank, claims[rank].wrong.clone()));
    }
    let worse = |kind: String, first: &[(usize, String)], more: &[(usize, String)]| Case {
        kind,
        change: format!(
            "{}, after [{}]",
            described(&claims, more),
            described(&claims, first)
        ),
        before: Some(draft.with(first)),
        after: draft.with(&[first, more].concat()),
        ..Case::untouched(draft)
    };
    let mut cases = Vec::new();
    for ranks in kinds
        .iter()
        .filter(|ranks| claims[ranks[0]].is_number)
        .take(2)
    {
        let (kind, one) = (&claims[ranks[0]].kind, [far(&dice.any(ranks))]);
        cases.push(worse(format!("one more {kind}"), &first, &one));
        if ranks.len() > 1 {
            cases.push(worse(
                format!("all {kind}"),
                &one,
                &Vec::from_iter(ranks.iter().map(far)),
            ));
        }
    }
    // A state follows from an earlier mistake in too many ways, unless it breaks the stated path.
    let is_apart = |claim: &Claim| {
        first
            .iter()
            .all(|(rank, wrong)| claims[*rank].kind != claim.kind && *wrong != claim.wrong)
    };
    let steps = (0..claims.len())
        .filter(|&rank| claims[rank].kind == "result: path" && is_apart(&claims[rank]));
    let steps = Vec::from_iter(steps.map(|rank| (rank, claims[rank].wrong.clone())));
    if draft.is_right && !steps.is_empty() {
        cases.push(worse(
            "one more result: path".to_owned(),
            &first,
            &[dice.any(&steps)],
        ));
    }
    cases.extend(
        [false, true]
            .iter()
            .filter_map(|&stops| repeated(draft, draft.with(&first), stops, dice)),
    );
    cases
}

/// Repeats a row of the longest table or list, which may first be cut short.
fn repeated(draft: &Draft, mut before: Vec<Block>, stops: bool, dice: &mut Dice) -> Option<Case> {
    let length = |block: &Block| match block {
        Block::Table(_, rows) => rows.len(),
        Block::Lines(lines) | Block::Bullets(lines) | Block::Code(lines) => lines.len(),
        _ => 0,
    };
    let is_table = |block: &Block| matches!(block, Block::Table(..));
    let at = (0..before.len()).max_by_key(|&at| (is_table(&before[at]), length(&before[at])))?;
    let kept = length(&before[at]).div_ceil(if stops { 2 } else { 1 });
    if kept < 2 {
        return None;
    }
    let rearranged = |block: &Block, order: &[usize]| {
        let pick = |lines: &[String]| order.iter().map(|&rank| lines[rank].clone()).collect();
        match block {
            Block::Table(heading, rows) => Block::Table(
                heading.clone(),
                order.iter().map(|&rank| rows[rank].clone()).collect(),
            ),
            Block::Lines(lines) => Block::Lines(pick(lines)),
            Block::Bullets(lines) => Block::Bullets(pick(lines)),
            Block::Code(lines) => Block::Code(pick(lines)),
            other => other.clone(),
        }
    };
    let (row, times) = (dice.below(kept), dice.any(&[1, 1, 3]));
    let mut order = Vec::from_iter(0..kept);
    before[at] = rearranged(&before[at], &order);
    let place = dice.any(&[row, kept]);
    order.splice(place..place, vec![row; times]);
    let mut after = before.clone();
    after[at] = rearranged(&before[at], &order);
    Some(Case {
        kind: format!(
            "a row repeated in {} answer",
            if stops { "an unfinished" } else { "a spoilt" }
        ),
        change: format!("the rows are now {order:?}"),
        before: Some(before),
        after,
        ..Case::untouched(draft)
    })
}

/// A line that says nothing of the search, above or below the answer.
pub fn asides(draft: &Draft, dice: &mut Dice) -> Vec<Case> {
    let mut before = draft.blocks.clone();
    // With no stated cost, a number on its own is more likely to be taken for one.
    if let [.., Block::Table(..), Block::Bullets(lines)] = &mut before[..] {
        lines.truncate(dice.any(&[1, 2, 9]));
    }
    let case = |_| {
        let (kind, lines) = dice.any(&ASIDES);
        let most = dice.any(&[9, 30, 180]);
        let line = fill(
            one_of(lines, dice),
            &[("n", &(1 + dice.below(most)).to_string())],
        );
        let place = dice.any(&["above", "below", "below", "right below"]);
        let mut after = before.clone();
        match (place, after.last_mut()) {
            ("above", _) => after.insert(0, Block::Text(line.clone())),
            ("right below", Some(Block::Lines(lines) | Block::Bullets(lines))) => {
                lines.push(line.clone())
            }
            _ => after.push(Block::Text(line.clone())),
        }
        Case {
            kind: format!("{kind}, {place}"),
            change: line,
            before: Some(before.clone()),
            after,
            ..Case::untouched(draft)
        }
    };
    (0..5).map(case).collect()
}
