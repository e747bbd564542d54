//! Finding one map: a random one is changed a little at a time,
//! until it is what the teacher asked for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::draft::{DraftMap, MapDifference, WantedHeuristic, letters};
use super::memo::RunCache;
use super::{Requirement, Specification, Trials, WatchedEvents};
use crate::base::rng::Random;
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Choices, Duplicates, Memory};
use crate::problem::graph::Graph;
use crate::problem::{Kind, State};

/// How maps are sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SeekingMethod {
    /// With costs up to 9, knowing only which requirements fail.
    /// Stored seeds rely on its every draw.
    Blind,
    /// Knowing by how much they fail. Higher costs give fewer ties.
    Guided { max_cost: usize },
}

/// A map that meets the brief, and the states that each algorithm pops in it.
pub struct FoundMap {
    pub draft: DraftMap,
    pub answers: Vec<Vec<State>>,
}

pub struct MapFinder<'a> {
    brief: &'a Specification,
    way: SeekingMethod,
    /// For each method, the turns that its table may have.
    lengths: Vec<RangeInclusive<usize>>,
}

impl<'a> MapFinder<'a> {
    pub fn new(brief: &'a Specification, way: SeekingMethod) -> Self {
        let lengths = brief
            .methods
            .iter()
            .map(|&method| fit_length(method, brief.nodes, way));
        Self {
            brief,
            way,
            lengths: lengths.collect(),
        }
    }

    /// From now on, tables are about as long as those of `first`.
    pub fn keep_near(&mut self, first: &FoundMap) {
        for (answer, fit) in first.answers.iter().zip(&mut self.lengths) {
            let slack = (answer.len() / 8).max(1);
            *fit =
                (answer.len() - slack).max(*fit.start())..=(answer.len() + slack).min(*fit.end());
        }
    }

    /// The error is what the best of so many `maps` still lacked.
    pub fn seek(&self, mut random: Random, maps: usize) -> Result<FoundMap, Vec<Requirement>> {
        let mut best = (usize::MAX, Vec::new());
        let graph = &mut letters(self.brief.nodes);
        for _ in 0..maps {
            let (draft, shortfall) = self.improved(graph, &mut random);
            let judge = |trials: &Trials| {
                let mut lacking = self.brief.requirements.clone();
                lacking.retain(|&requirement| trials.shortfall(requirement) > 0);
                let order = |&algorithm| trials.order(algorithm);
                (lacking, trials.asked.iter().map(order).collect())
            };
            match self.try_out(&draft, graph, &RunCache::default(), 0, judge) {
                Some((lacking, answers)) if shortfall == 0 && lacking.is_empty() => {
                    return Ok(FoundMap { draft, answers });
                }
                Some((lacking, _)) if shortfall < best.0 => best = (shortfall, lacking),
                _ => {}
            }
        }
        Err(best.1)
    }

    /// A new map after its changes, and how far it still is from the brief.
    fn improved(&self, graph: &mut Arc<Graph>, random: &mut Random) -> (DraftMap, usize) {
        let nodes = self.brief.nodes;
        let (max_cost, tweaks) = match self.way {
            SeekingMethod::Blind => (9, 400),
            SeekingMethod::Guided { max_cost } => (max_cost, 60 * nodes),
        };
        let mut draft = DraftMap::new(nodes, self.estimate(), max_cost, random);
        let mut memo = RunCache::default();
        let mut shortfall = self.shortfall(&draft, graph, &memo, usize::MAX);
        for _ in 0..tweaks {
            if shortfall == 0 {
                break;
            }
            let next = draft.tweaked(random);
            let change = next.change_from(&draft);
            if change == MapDifference::Nothing {
                draft = next;
                continue;
            }
            let kept = memo.after(change, &next, &self.brief.methods);
            let left = self.shortfall(&next, graph, &kept, shortfall);
            if left <= shortfall {
                (draft, memo, shortfall) = (next, kept, left);
            }
        }
        (draft, shortfall)
    }

    fn estimate(&self) -> WantedHeuristic {
        let (requirements, methods) = (&self.brief.requirements, &self.brief.methods);
        let has = |requirement| requirements.contains(&requirement);
        if has(Requirement::Inadmissible) {
            WantedHeuristic::Any
        } else if has(Requirement::Inconsistent) || has(Requirement::Reopening) {
            WantedHeuristic::Admissible
        } else if methods
            .iter()
            .any(|method| method.rules.need_h(method.algorithm))
            || requirements.iter().any(|requirement| requirement.needs_h())
        {
            WantedHeuristic::Consistent
        } else {
            WantedHeuristic::None
        }
    }

    /// Runs `judge` on the trials of a draft, unless its map is in pieces.
    /// Equal priorities are counted until they are more than `equals`.
    fn try_out<T>(
        &self,
        draft: &DraftMap,
        graph: &mut Arc<Graph>,
        memo: &RunCache,
        equals: usize,
        judge: impl FnOnce(&Trials) -> T,
    ) -> Option<T> {
        let (brief, methods) = (self.brief, &self.brief.methods);
        let asked: Vec<_> = methods.iter().map(|method| method.algorithm).collect();
        let method = |algorithm| {
            let rules = || Choices::default().resolve(algorithm, Kind::Graph, &brief.rules);
            let own = methods.iter().find(|method| method.algorithm == algorithm);
            let method = own.map_or_else(|| Method::new(algorithm, rules()), |&own| own);
            (
                method,
                brief.weight.filter(|_| algorithm == Algorithm::Astar),
            )
        };
        let (problem, turns) = (draft.problem(graph)?, 8 * brief.nodes as u64);
        let interest = WatchedEvents::new(&brief.requirements, equals);
        let trials = Trials::new(&problem, &asked, &method, turns, interest, memo);
        Some(judge(&trials))
    }

    /// How far a draft is from meeting the brief. The count stops once it is above `enough`.
    fn shortfall(
        &self,
        draft: &DraftMap,
        graph: &mut Arc<Graph>,
        memo: &RunCache,
        enough: usize,
    ) -> usize {
        // A guided search gives up a requirement only to be rid of many ties or turns.
        let weight = if self.way == SeekingMethod::Blind {
            1
        } else {
            12
        };
        let count = |trials: &Trials| {
            let misfit = |(&algorithm, fit): (&Algorithm, &RangeInclusive<usize>)| {
                let (run, _) = trials.run(algorithm);
                let turns = run.counts.turns as usize;
                let gap = turns.abs_diff(turns.clamp(*fit.start(), *fit.end()));
                weight * usize::from(run.path().is_none())
                    + if self.way == SeekingMethod::Blind {
                        gap.min(1)
                    } else {
                        3 * gap
                    }
            };
            let lack = |&requirement: &Requirement| match requirement {
                // Its h is consistent as it is made, which is checked once, at the end.
                Requirement::Consistent => 0,
                Requirement::NoTies if self.way != SeekingMethod::Blind => trials.equals(),
                _ => weight * trials.shortfall(requirement),
            };
            let misfits = trials.asked.iter().zip(&self.lengths).map(misfit);
            let mut parts = misfits.chain(self.brief.requirements.iter().map(lack));
            parts.try_fold(0, |sum, part| Some(sum + part).filter(|&sum| sum <= enough))
        };
        let equals = if self.way == SeekingMethod::Blind {
            0
        } else {
            enough
        };
        self.try_out(draft, graph, memo, equals, count)
            .flatten()
            .unwrap_or(usize::MAX)
    }
}

/// The turns of a table that is worth doing, and can be done by hand.
fn fit_length(method: Method, nodes: usize, way: SeekingMethod) -> RangeInclusive<usize> {
    let least = (nodes / 2 + 1).max(4);
    match method.algorithm {
        Algorithm::Ids | Algorithm::Idastar => nodes..=5 * nodes,
        Algorithm::Rbfs | Algorithm::Dls => 4..=2 * nodes,
        Algorithm::Greedy | Algorithm::Beam | Algorithm::Bidirectional => 4..=nodes + 2,
        _ if pops_again(method) && way != SeekingMethod::Blind => least..=4 * nodes,
        _ => least..=nodes + 5,
    }
}

/// Whether a state leaves the frontier once for each path that reaches it.
pub fn pops_again(method: Method) -> bool {
    let duplicates = method.rules.duplicates;
    duplicates.memory() == Memory::Path || duplicates == Duplicates::Closed
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::engine::rules::Algorithm::{Astar, Bfs, Dfs, Greedy, Ids, Ucs};
    use crate::engine::rules::Preset;
    use crate::study::exercise::Seed;

    #[test]
    fn runs_that_outlive_a_change_give_the_shortfall_of_new_ones() {
        for preset in Preset::VARIANTS {
            let methods = [Bfs, Dfs, Ids, Ucs, Greedy, Astar]
                .map(|algorithm| Method::new(algorithm, preset.rules(algorithm, Kind::Graph)));
            let brief = Specification {
                methods: methods.to_vec(),
                weight: None,
                rules: Default::default(),
                requirements: Requirement::defaults(&methods, 7),
                nodes: 7,
                count: 1,
                seed: Seed(1),
                lang: Default::default(),
            };
            let seeker = MapFinder::new(&brief, SeekingMethod::Guided { max_cost: 9 });
            let mut random = Random::new(1);
            let mut draft = DraftMap::new(7, WantedHeuristic::Consistent, 9, &mut random);
            let mut memo = RunCache::default();
            for _ in 0..200 {
                let next = draft.tweaked(&mut random);
                memo = memo.after(next.change_from(&draft), &next, &methods);
                draft = next;
                let shortfall = |memo| seeker.shortfall(&draft, &mut letters(7), memo, usize::MAX);
                assert_eq!(shortfall(&memo), shortfall(&RunCache::default()));
            }
        }
    }
}
