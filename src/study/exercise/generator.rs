//! Variants of one exercise. They have different answers, and tables of about the same length.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::draft::DraftMap;
use super::seeker::{FoundMap, MapFinder, SeekingMethod, pops_again};
use super::{Requirement, Seed, Specification};
use crate::base::keyword::Keyword;
use crate::base::rng::Random;
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Rule};
use crate::problem::State;

/// Each round seeks as many maps as are still missing. Stored seeds rely on this number.
const ROUNDS: usize = 29;
/// So many maps are sought at once, before their answers are looked at.
const BATCH: usize = 64;
/// The answers have run out once fewer than `FEWEST_NEW` of the last `RECENT` maps had new ones.
const RECENT: usize = 100;
const FEWEST_NEW: usize = 3;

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
pub fn generate(
    brief: &Specification,
    made: &(dyn Fn() + Sync),
) -> Result<Vec<GeneratedMap>, Unmet> {
    for &first in &brief.requirements {
        let mut others = brief.requirements.iter();
        if let Some(&second) = others.find(|&&second| first.contradicts(second)) {
            return Err(Unmet::Contradiction(first, second));
        }
    }
    let mut drafts = if brief.seed.is_guided() {
        None
    } else {
        brief.drafts(SeekingMethod::Blind, 40, made).ok()
    };
    // Small costs are kept if they give a map with little trouble.
    for max_cost in [9, 20, 50]
        .into_iter()
        .filter(|&max_cost| max_cost >= brief.least_range())
    {
        drafts = drafts.or_else(|| {
            brief
                .drafts(SeekingMethod::Guided { max_cost }, 40 / brief.nodes, made)
                .ok()
        });
    }
    let drafts = drafts.map_or_else(
        || brief.drafts(SeekingMethod::Guided { max_cost: 99 }, 30, made),
        Ok,
    )?;
    Ok(brief.write(&drafts))
}

/// Maps of which no two have the same answer to any question.
#[derive(Default)]
struct Variants {
    drafts: Vec<DraftMap>,
    /// Each with the rank of its question.
    answers: FxHashSet<(usize, Vec<State>)>,
    /// For each map that was offered, whether it was kept.
    were_new: Vec<bool>,
}

impl Variants {
    fn offer(&mut self, found: FoundMap) {
        let answers: Vec<_> = found.answers.into_iter().enumerate().collect();
        let is_new = answers.iter().all(|answer| !self.answers.contains(answer));
        self.were_new.push(is_new);
        if is_new {
            self.answers.extend(answers);
            self.drafts.push(found.draft);
        }
    }

    /// New answers only get rarer, so the rounds that are left would not find those that are
    /// missing.
    fn have_run_out(&self) -> bool {
        let recent = self.were_new.last_chunk::<RECENT>();
        recent.is_some_and(|recent| recent.iter().filter(|&&is_new| is_new).count() < FEWEST_NEW)
    }
}

impl Specification {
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

    /// So many `maps` are tried for the first variant.
    /// The others get more, since it has shown that they exist.
    fn drafts(
        &self,
        way: SeekingMethod,
        maps: usize,
        made: &(dyn Fn() + Sync),
    ) -> Result<Vec<DraftMap>, Unmet> {
        // Each variant has a generator of its own, so that threads change nothing.
        let mut next_generator = self.seed.for_maps();
        let mut seeker = MapFinder::new(self, way);
        let first = seeker
            .seek(next_generator(), maps)
            .map_err(Unmet::Lacking)?;
        seeker.keep_near(&first);
        let mut variants = Variants::default();
        variants.offer(first);
        for _ in 0..ROUNDS {
            let missing = self.count.saturating_sub(variants.drafts.len());
            let randoms: Vec<_> = (0..missing).map(|_| next_generator()).collect();
            for batch in randoms.chunks(BATCH) {
                if variants.have_run_out() {
                    return Err(Unmet::Repeats(variants.drafts.len()));
                }
                let seek = |random| seeker.seek(random, 20 * maps).ok().inspect(|_| made());
                let found: Option<Vec<_>> = batch.par_iter().cloned().map(seek).collect();
                for found in found.ok_or_else(|| Unmet::Lacking(self.requirements.clone()))? {
                    variants.offer(found);
                }
            }
        }
        if variants.drafts.len() == self.count {
            Ok(variants.drafts)
        } else {
            Err(Unmet::Repeats(variants.drafts.len()))
        }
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn the_search_for_variants_ends_when_their_answers_run_out() {
        let brief = Specification {
            methods: vec![Method::lecture(Algorithm::Bfs)],
            weight: None,
            rules: Default::default(),
            requirements: Vec::new(),
            nodes: 5,
            count: 1000,
            seed: Seed(1),
            lang: Default::default(),
        };
        let sought = AtomicUsize::new(0);
        let made = || _ = sought.fetch_add(1, Relaxed);
        let drafts = brief.drafts(SeekingMethod::Guided { max_cost: 9 }, 8, &made);
        // Five letters make 240 orders of four or five.
        assert!(matches!(drafts, Err(Unmet::Repeats(..=240))));
        assert!(sought.into_inner() < 2 * brief.count);
    }
}
