//! Variants of one exercise. Each is a random map, changed a little at a time until it meets the order.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Estimate};
use super::{Requirement, Seed, Trials};
use crate::base::cost::Cost;
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::base::rng::Random;
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Choices, Layer, Rule};
use crate::problem::{Kind, State};

/// The changes tried on one map, and the maps tried for the first variant. The others get more,
/// since it has shown that they exist.
const TWEAKS: usize = 400;
const MAPS: usize = 40;

/// What the teacher asks for.
pub struct Brief {
    pub methods: Vec<Method>,
    /// Of A*'s h.
    pub weight: Option<Cost>,
    pub rules: Layer,
    pub requirements: Vec<Requirement>,
    pub nodes: usize,
    pub count: usize,
    pub seed: Seed,
    pub lang: Lang,
}

pub struct Variant {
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

/// A map that meets the order, and the states that each algorithm pops in it.
struct Found {
    draft: Draft,
    answers: Vec<Vec<State>>,
}

pub fn generate(order: &Brief) -> Result<Vec<Variant>, Unmet> {
    let pairs = order
        .requirements
        .iter()
        .flat_map(|&a| order.requirements.iter().map(move |&b| (a, b)));
    if let Some((a, b)) = pairs.into_iter().find(|&(a, b)| a.contradicts(b)) {
        return Err(Unmet::Contradiction(a, b));
    }
    // Each variant has a generator of its own, so that threads change nothing.
    let mut next_generator = order.seed.for_maps();
    let lengths: Vec<_> = order
        .methods
        .iter()
        .map(|method| order.fit_length(method.algorithm))
        .collect();
    let first = order.seek(next_generator(), &lengths, MAPS)?;
    let near = |(answer, fit): (&Vec<State>, &RangeInclusive<usize>)| {
        let slack = (answer.len() / 8).max(1);
        (answer.len() - slack).max(*fit.start())..=(answer.len() + slack).min(*fit.end())
    };
    let lengths: Vec<_> = first.answers.iter().zip(&lengths).map(near).collect();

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
        if drafts.len() == order.count {
            return Ok(order.write(&drafts));
        }
        let randoms: Vec<_> = (drafts.len()..order.count)
            .map(|_| next_generator())
            .collect();
        let found: Option<Vec<_>> = randoms
            .into_par_iter()
            .map(|random| order.seek(random, &lengths, 20 * MAPS).ok())
            .collect();
        batch = found.ok_or_else(|| Unmet::Lacking(order.requirements.clone()))?;
    }
    Err(Unmet::Repeats(drafts.len()))
}

impl Brief {
    /// The turns of a table that is worth doing, and can be done by hand.
    fn fit_length(&self, algorithm: Algorithm) -> RangeInclusive<usize> {
        match algorithm {
            Algorithm::Ids | Algorithm::Idastar => self.nodes..=5 * self.nodes,
            Algorithm::Rbfs | Algorithm::Dls => 4..=2 * self.nodes,
            Algorithm::Greedy | Algorithm::Beam | Algorithm::Bidirectional => 4..=self.nodes + 2,
            _ => (self.nodes / 2 + 1).max(4)..=self.nodes + 5,
        }
    }

    fn estimate(&self) -> Estimate {
        let has = |requirement| self.requirements.contains(&requirement);
        let is_needed = self
            .methods
            .iter()
            .any(|method| method.rules.need_h(method.algorithm))
            || self
                .requirements
                .iter()
                .any(|requirement| requirement.needs_h());
        match () {
            () if has(Requirement::Inadmissible) => Estimate::Any,
            () if has(Requirement::Inconsistent) || has(Requirement::Reopening) => {
                Estimate::Admissible
            }
            () if is_needed => Estimate::Consistent,
            () => Estimate::None,
        }
    }

    /// Runs `judge` on the trials of a draft, unless its map is in pieces.
    fn try_out<T>(&self, draft: &Draft, judge: impl FnOnce(&Trials) -> T) -> Option<T> {
        let asked: Vec<_> = self.methods.iter().map(|method| method.algorithm).collect();
        let method = |algorithm| {
            let default = || {
                Method::new(
                    algorithm,
                    Choices::default().resolve(algorithm, Kind::Graph, &self.rules),
                )
            };
            (
                self.methods
                    .iter()
                    .copied()
                    .find(|method| method.algorithm == algorithm)
                    .unwrap_or_else(default),
                if algorithm == Algorithm::Astar {
                    self.weight
                } else {
                    None
                },
            )
        };
        Some(judge(&Trials::new(
            &draft.problem()?,
            &asked,
            &method,
            8 * self.nodes as u64,
        )))
    }

    /// How far a draft is from meeting the order. The count stops once it is above `enough`.
    fn shortfall(&self, draft: &Draft, lengths: &[RangeInclusive<usize>], enough: usize) -> usize {
        let count = |trials: &Trials| {
            let misfit = |(&algorithm, fit): (&Algorithm, &RangeInclusive<usize>)| {
                let (run, observed) = trials.run(algorithm);
                usize::from(run.path().is_none())
                    + usize::from(!fit.contains(&observed.order.len()))
            };
            // Its h is consistent as it is made, which is checked once, at the end.
            let sought = self
                .requirements
                .iter()
                .filter(|&&requirement| requirement != Requirement::Consistent);
            let mut parts = trials
                .asked
                .iter()
                .zip(lengths)
                .map(misfit)
                .chain(sought.map(|&requirement| trials.shortfall(requirement)));
            parts.try_fold(0, |sum, part| Some(sum + part).filter(|&sum| sum <= enough))
        };
        self.try_out(draft, count).flatten().unwrap_or(usize::MAX)
    }

    fn seek(
        &self,
        mut random: Random,
        lengths: &[RangeInclusive<usize>],
        maps: usize,
    ) -> Result<Found, Unmet> {
        let mut best = (usize::MAX, Vec::new());
        for _ in 0..maps {
            let mut draft = Draft::new(self.nodes, self.estimate(), &mut random);
            let mut shortfall = self.shortfall(&draft, lengths, usize::MAX);
            for _ in 0..TWEAKS {
                if shortfall == 0 {
                    break;
                }
                let next = draft.tweaked(&mut random);
                let left = self.shortfall(&next, lengths, shortfall);
                if left <= shortfall {
                    (draft, shortfall) = (next, left);
                }
            }
            let judge = |trials: &Trials| {
                let lacking: Vec<_> = self
                    .requirements
                    .iter()
                    .copied()
                    .filter(|&requirement| trials.shortfall(requirement) > 0)
                    .collect();
                (
                    lacking,
                    trials
                        .asked
                        .iter()
                        .map(|&algorithm| trials.run(algorithm).1.order.clone())
                        .collect(),
                )
            };
            match self.try_out(&draft, judge) {
                Some((lacking, answers)) if shortfall == 0 && lacking.is_empty() => {
                    return Ok(Found { draft, answers });
                }
                Some((lacking, _)) if shortfall < best.0 => best = (shortfall, lacking),
                _ => {}
            }
        }
        Err(Unmet::Lacking(best.1))
    }

    fn write(&self, drafts: &[Draft]) -> Vec<Variant> {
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
        let variant = |draft: &Draft| {
            let body = draft.toml();
            let mut random = self.seed.for_code(&body);
            let code = std::iter::repeat_with(|| code(&mut random))
                .find(|code| codes.insert(code.clone()))
                .unwrap_or_default();
            let toml = format!(
                "kind = \"graph\"\ntitle = \"{code}\"\nlang = \"{}\"\nstyle = \"exercise\"\n{body}{rules}{exam}",
                self.lang.word()
            );
            Variant { code, toml }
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
