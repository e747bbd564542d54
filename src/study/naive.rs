//! The naive repair: follow the plan, go round each obstacle, and rejoin the plan at once.

use crate::base::cost::Cost;
use crate::engine::Run;
use crate::problem::changing::Changing;
use crate::problem::{Packed, Space, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naive {
    /// None if it fails.
    pub cost: Option<Cost>,
    pub expanded: u64,
    /// If not, the plan still held.
    pub was_broken: bool,
}

/// Repairs `plan`, or leaves it as it is if that fails. `detour` searches between two states.
pub fn repair(
    plan: &mut Vec<State>,
    world: &Changing,
    mut detour: impl FnMut(State, State) -> Run,
) -> Naive {
    let is_open = |state: State| !world.is_blocked(Packed::pack(state));
    let mut naive = Naive {
        cost: None,
        expanded: 0,
        was_broken: true,
    };
    let Some(&start) = plan.first().filter(|&&start| is_open(start)) else {
        return naive;
    };
    let (mut with_help, mut cost, mut at, mut was_broken) = (vec![start], Cost::ZERO, 0, false);
    while let Some(&next) = plan.get(at + 1) {
        if let Some(step) = world.cost(Packed::pack(plan[at]), Packed::pack(next)) {
            with_help.push(next);
            (cost, at) = (cost + step, at + 1);
            continue;
        }
        let Some(rejoin) = (at + 1..plan.len()).find(|&index| is_open(plan[index])) else {
            return naive;
        };
        let run = detour(plan[at], plan[rejoin]);
        naive.expanded += run.counts.expanded;
        let Some(path) = run.path() else { return naive };
        with_help.extend(&path.states[1..]);
        (cost, at, was_broken) = (cost + path.cost, rejoin, true);
    }
    *plan = with_help;
    Naive {
        cost: Some(cost),
        was_broken,
        ..naive
    }
}
