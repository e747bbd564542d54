//! The runs of one map. A small change to the map leaves many of them as they were.

use std::cell::OnceCell;

use strum::VariantArray;

use super::draft::{DraftMap, MapDifference};
use super::requirement::Observed;
use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Memory};
use crate::engine::{Method, Outcome, Run};

/// Each run is made when it is first asked for.
#[derive(Clone, Default)]
pub struct RunCache {
    pub runs: [CachedRuns; Algorithm::VARIANTS.len()],
    pub optimum: OnceCell<Option<Cost>>,
}

/// Those of one algorithm.
#[derive(Clone, Default)]
pub struct CachedRuns {
    pub right: OnceCell<(Run, Observed)>,
    /// How many of the classic mistakes leave its cost as it is.
    pub hidden_mistakes: OnceCell<usize>,
}

impl RunCache {
    /// What is still true once `change` has given the map `next`.
    pub fn after(&self, change: MapDifference, next: &DraftMap, methods: &[Method]) -> Self {
        let mut kept = Self {
            optimum: next.optimum.into(),
            ..Self::default()
        };
        for &method in methods.iter().filter(|&&method| ignores(method, change)) {
            let rank = method.algorithm as usize;
            kept.runs[rank] = self.runs[rank].clone();
            if let Some((run, _)) = kept.runs[rank].right.get_mut()
                && let Outcome::Found(path) = &mut run.outcome
            {
                path.cost = next.cost_of(&path.states);
            }
        }
        kept
    }
}

/// Whether a search is sure to take the same turns after `change`.
fn ignores(method: Method, change: MapDifference) -> bool {
    use Algorithm::{Bfs, Dfs, Dls, Ids};
    let (algorithm, rules) = (method.algorithm, method.rules);
    match change {
        MapDifference::Nothing => true,
        MapDifference::Estimates => !rules.need_h(algorithm),
        // A search that remembers states may compare their costs.
        MapDifference::Costs => {
            matches!(algorithm, Bfs | Dfs | Dls | Ids)
                && rules.duplicates.memory() == Memory::Path
                && !rules.need_h(algorithm)
        }
        MapDifference::Shape => false,
    }
}
