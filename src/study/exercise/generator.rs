//! Variants of one exercise. They have different answers, and tables of about the same length.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Brief;
use super::draft::DraftMap;
use super::seeker::{Seeker, Way, pops_again};
use super::{Requirement, Seed};
use crate::base::keyword::Keyword;
use crate::base::rng::Random;
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Rule};

pub struct GeneratedMap {
    pub code: String,
    /// Its problem file.
    pub toml: String,
}

#[derive(Debug)]
pub enum Unmet {
    Contradiction(Requirement, Requirement),
    /// The best map still lacked these; or if there are none, a trace of a fit length.
    Lacking(Vec<Requirement>),
    /// So many variants were made before their answers began to repeat.
    Repeats(usize),
}

/// `made` is called for each map that is found.
pub fn generate(brief: &Brief, made: &(dyn Fn() + Sync)) -> Result<Vec<GeneratedMap>, Unmet> {
    for &first in &brief.requirements {
        if let Some(&second) = brief
            .requirements
            .iter()
            .find(|&&second| first.contradicts(second))
        {
            return Err(Unmet::Contradiction(first, second));
        }
    }
    let mut drafts = if brief.seed.is_guided() {
        None
    } else {
        brief.drafts(Way::Blind, 40, made).ok()
    };
    // Small costs are kept if they give a map with little trouble.
    for dearest in [9, 20, 50]
        .into_iter()
        .filter(|&dearest| dearest >= brief.least_range())
    {
        drafts = drafts.or_else(|| {
            brief
                .drafts(Way::Guided { dearest }, 40 / brief.nodes, made)
                .ok()
        });
    }
    let drafts = drafts.map_or_else(|| brief.drafts(Way::Guided { dearest: 99 }, 30, made), Ok)?;
    Ok(brief.write(&drafts))
}

impl Brief {
    /// A heap that holds more entries needs more different costs to keep them apart.
    fn least_range(&self) -> usize {
        let is_crowded = self
            .methods
            .iter()
            .any(|&method| method.algorithm.has_ties() && pops_again(method));
        match self.nodes {
            _ if !self.requirements.contains(&Requirement::NoTies) => 0,
            nodes if is_crowded => nodes * nodes / 3,
            nodes => nodes * 3 / 4,
        }
    }

    /// So many `maps` are tried for the first variant. The others get more, since it has shown that they exist.
    fn drafts(
        &self,
        way: Way,
        maps: usize,
        made: &(dyn Fn() + Sync),
    ) -> Result<Vec<DraftMap>, Unmet> {
        // Each variant has a generator of its own, so that threads change nothing.
        let mut next_generator = self.seed.for_maps();
        let mut seeker = Seeker::new(self, way);
        let first = seeker
            .seek(next_generator(), maps)
            .map_err(Unmet::Lacking)?;
        seeker.keep_near(&first);
        let (mut drafts, mut answers, mut batch) = (Vec::new(), FxHashSet::default(), vec![first]);
        for _ in 0..30 {
            for found in batch {
                if found
                    .answers
                    .iter()
                    .cloned()
                    .enumerate()
                    .all(|answer| !answers.contains(&answer))
                {
                    answers.extend(found.answers.into_iter().enumerate());
                    drafts.push(found.draft);
                }
            }
            if drafts.len() == self.count {
                return Ok(drafts);
            }
            let randoms: Vec<_> = (drafts.len()..self.count)
                .map(|_| next_generator())
                .collect();
            let seek = |random| seeker.seek(random, 20 * maps).ok().inspect(|_| made());
            let found: Option<Vec<_>> = randoms.into_par_iter().map(seek).collect();
            batch = found.ok_or_else(|| Unmet::Lacking(self.requirements.clone()))?;
        }
        Err(Unmet::Repeats(drafts.len()))
    }

    fn write(&self, drafts: &[DraftMap]) -> Vec<GeneratedMap> {
        let rule = |rule: &Rule| match rule {
            Rule::CountGoal(_) | Rule::FirstDepth(_) => {
                format!("{} = {}\n", rule.key(), rule.value())
            }
            _ => format!("{} = \"{}\"\n", rule.key(), rule.value()),
        };
        let rules = format!(
            "\n[rules]\npreset = \"{}\"\n{}",
            self.rules.preset.unwrap_or_default(),
            self.rules.rules.iter().map(rule).collect::<String>()
        );
        let words: Vec<_> = self
            .methods
            .iter()
            .map(|method| method.algorithm.word())
            .collect();
        let size = |method: &Method| match method.algorithm {
            Algorithm::Dls => Some(format!("depth = {}\n", method.size)),
            Algorithm::Beam => Some(format!("width = {}\n", method.size)),
            _ => None,
        };
        let sizes: BTreeSet<_> = self
            .methods
            .iter()
            .filter_map(size)
            .chain(self.weight.map(|weight| format!("weight = {weight}\n")))
            .collect();
        let exam = format!(
            "\n[exam]\nalgorithms = {words:?}\n{}",
            String::from_iter(sizes)
        );
        let mut codes = FxHashSet::default();
        let variant = |draft: &DraftMap| {
            let body = draft.toml();
            let mut random = self.seed.for_code(&body);
            let code = std::iter::repeat_with(|| code(&mut random))
                .find(|code| codes.insert(code.clone()))
                .unwrap_or_default();
            let toml = format!(
                "kind = \"graph\"\ntitle = \"{code}\"\nlang = \"{}\"\nstyle = \"exercise\"\n{body}{rules}{exam}",
                self.lang.word()
            );
            GeneratedMap { code, toml }
        };
        drafts.iter().map(variant).collect()
    }
}

/// Letters and digits in turn, as in `K7Q2M`: no word, and nothing that handwriting confuses.
fn code(random: &mut Random) -> String {
    let alphabets: [&[u8]; 2] = [b"ACDEFHJKLMNPRTVWXY", b"234679"];
    (0..5)
        .filter_map(|place| random.choice(alphabets[place % 2]))
        .map(char::from)
        .collect()
}

/// The codes of an exam that has no maps.
pub fn codes(count: usize, seed: Seed) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let drawn = (0..).map(|rank: u64| code(&mut seed.for_code(&rank.to_string())));
    drawn
        .filter(|code| seen.insert(code.clone()))
        .take(count)
        .collect()
}
