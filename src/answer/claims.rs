//! The sentences that call a heuristic admissible or consistent, or deny it.
//!
//! A clause is read only if every word of it is known, so a word that is not listed here can cause
//! a doubt and never a finding.

use super::atom::{among, words};
use super::facts::yes_or_no;
use crate::files::STRIKE_ON;

const DENIALS: &str = "pas non not ni neither nor isn";
const VERBS: &str = "est is isn";
const NEUTRAL: &str = "h n ne t s l la the cette this notre our elle it heuristique heuristic fonction function \
    et and aussi also bien indeed both a fois on we en que that conclut conclude deduit conclusion verdict \
    donc so therefore thus hence ainsi alors ici here mais but oui yes no";
/// The words that start a new clause.
const CONJUNCTIONS: [&str; 6] = [
    " mais ",
    " but ",
    " donc h ",
    " donc l",
    " so ",
    " therefore ",
];
/// The words that start a reason.
const REASONS: [&str; 5] = [" car ", " parce qu", " puisqu", " because ", " since "];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Admissible,
    Consistent,
}

pub struct Claim<'a> {
    pub property: Property,
    /// None if its clause was not understood.
    pub holds: Option<bool>,
    /// It can be no title or definition, and nothing around it can change its sense.
    pub is_plain: bool,
    pub sentence: &'a str,
}

pub fn claims<'a>(lines: &[&'a str]) -> Vec<Claim<'a>> {
    const MOST: usize = 200;
    let mut claims = Vec::new();
    let lines: Vec<_> = lines
        .iter()
        .filter(|line| !line.trim().is_empty())
        .collect();
    for (index, line) in lines.iter().enumerate() {
        // A question may have its answer on the next line.
        let reply = lines
            .get(index + 1)
            .filter(|next| yes_or_no(next).is_some());
        let sentences = line.split(['.', '!']).map(str::trim);
        for sentence in sentences.filter(|sentence| mentions(sentence)) {
            if claims.len() >= MOST {
                return claims;
            }
            let reply = reply.filter(|_| sentence.ends_with([':', '?']));
            // What is struck out may have been taken back.
            let stands = !line.contains([STRIKE_ON, '\u{336}', '~']);
            let read = in_sentence(sentence, reply.map_or("", |reply| reply));
            claims.extend(read.into_iter().map(|claim| Claim {
                is_plain: claim.is_plain && stands,
                ..claim
            }));
        }
    }
    claims
}

/// The property that a word names, and whether it denies it.
fn adjective(word: &str) -> Option<(Property, bool)> {
    let stem = word.trim_start_matches("in");
    let property = match stem.trim_end_matches(['e', 's']) {
        "admissibl" => Property::Admissible,
        "consistant" | "consistent" | "coherent" => Property::Consistent,
        _ => return None,
    };
    Some((property, stem != word))
}

fn mentions(text: &str) -> bool {
    words(text).iter().any(|word| adjective(word).is_some())
}

fn is_known(word: &str) -> bool {
    adjective(word).is_some()
        || [DENIALS, VERBS, NEUTRAL]
            .iter()
            .any(|list| among(word, list))
}

fn in_sentence<'a>(sentence: &'a str, reply: &str) -> Vec<Claim<'a>> {
    let mut text = format!("{sentence} {reply}").to_lowercase();
    // A definition claims nothing.
    if words(&text).iter().any(|word| among(word, "si ssi if iff")) {
        return Vec::new();
    }
    let reason = REASONS.iter().filter_map(|word| text.find(word)).min();
    if let Some(reason) = reason.filter(|&reason| !mentions(&text[reason..])) {
        text.truncate(reason);
    }
    let is_all_known = words(&text).iter().all(|word| is_known(word));
    for word in CONJUNCTIONS {
        text = text.replace(word, &format!(",{word}"));
    }
    let mut claims = Vec::new();
    for clause in text.split([',', ';']) {
        let parts: Vec<_> = clause.split([':', '?']).collect();
        for (index, part) in parts.iter().enumerate() {
            for (property, holds, is_stated) in in_clause(part, parts.get(index + 1).copied()) {
                let is_plain = is_stated && is_all_known && holds.is_some();
                claims.push(Claim {
                    property,
                    holds,
                    is_plain,
                    sentence,
                });
            }
        }
    }
    claims
}

/// Each property that `head` names, whether it holds, and whether that is said outright. The `tail`
/// is what follows a colon or a question mark.
fn in_clause(head: &str, tail: Option<&str>) -> Vec<(Property, Option<bool>, bool)> {
    let (said, mut denials, mut named) = (words(head), 0, Vec::new());
    for word in &said {
        denials += usize::from(among(word, DENIALS));
        if let Some((property, is_denied)) = adjective(word) {
            named.push((property, std::mem::take(&mut denials), is_denied));
        }
    }
    let (reply, after) = (
        tail.and_then(yes_or_no),
        tail.map(words).unwrap_or_default(),
    );
    if tail.is_some() && reply.is_none() && after.is_empty() {
        return Vec::new();
    }
    let is_tail_clear = match reply {
        Some(yes) => after.len() <= 1 && (yes || named.len() == 1),
        // As in "Admissible: h ≤ h* in every state".
        None => after.first().is_none_or(|word| word == "h"),
    };
    // In "not admissible and consistent", the reach of the denial is unknown.
    let has_loose_denial = denials > 0
        || named.windows(2).any(|pair| pair[0].1 > 0 && pair[1].1 == 0)
        || named.iter().any(|&(_, denials, _)| denials > 1)
        || head.contains(['✗', '✘', '❌', '≠', '¬'])
        || said.iter().any(|word| word == "no");
    let is_clear = is_tail_clear && !has_loose_denial && said.iter().all(|word| is_known(word));
    let has_verb = said.iter().any(|word| among(word, VERBS));
    let read = |(property, denials, has_prefix): (Property, usize, bool)| {
        let is_denied = (denials > 0) != has_prefix;
        let holds = is_clear.then_some(reply.unwrap_or(true) != is_denied);
        (property, holds, has_verb || is_denied || reply.is_some())
    };
    named.into_iter().map(read).collect()
}
