//! A plan kept up through changes, measured against A* from scratch and against the naive repair.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::naive::{self, Naive};
use crate::base::cost::Cost;
use crate::engine::incremental::Incremental;
use crate::engine::rules::{Algorithm, Rules};
use crate::engine::trace::{RepairRecorder, RepairTrace, TooLong};
use crate::engine::{self, Limit, Limits, Method, Path, Run};
use crate::problem::changing::{Change, Changing};
use crate::problem::grid::Grid;
use crate::problem::{Heuristic, Packed, Problem, Ruler, Space, State, Way, World};

/// How many plans people are shown in detail.
pub const SHOWN_PLANS: usize = 20;
/// The most states over all the paths, and the most cells in a map that is kept for drawing.
const MAX_PATH_STATES: usize = 20_000_000;
pub const MAX_DRAWN: usize = 256 * 256;

pub struct RepairedPlan {
    /// What led to it. For the first plan, the walls that the robot sees from the start.
    pub change: Change,
    pub from: State,
    pub path: Option<Path>,
    pub expanded: u64,
    pub key_modifier: Cost,
    /// The cost that the g values claimed before the repair.
    pub stale: Option<Cost>,
    /// Its cost and its expansions. None once the budget for these searches is spent.
    pub scratch: Option<(Option<Cost>, u64)>,
    pub naive: Option<Naive>,
    pub trace: Option<RepairTrace>,
    pub map: Option<Grid>,
}

impl RepairedPlan {
    /// Those of its path.
    pub fn states(&self) -> &[State] {
        self.path.as_ref().map_or(&[], |path| &path.states)
    }

    /// The states that so many first `turns` expand, each once. Only a plan with a trace has them.
    pub fn expanded_in(&self, turns: usize) -> Vec<State> {
        let mut seen = FxHashSet::default();
        let order = self.trace.iter().flat_map(|trace| &trace.order).take(turns);
        Vec::from_iter(
            order
                .map(|&(state, _)| state)
                .filter(|&state| seen.insert(state)),
        )
    }
}

/// Why the plans stop short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// In the world of the plan that was to come, this edge costs nothing,
    /// or h falls too fast along it.
    FreeEdge(State, State),
    SteepEdge {
        from: State,
        to: State,
        cost: Cost,
        fall: Cost,
    },
    GoalNotZero(State),
    Limit(Limit),
    TooLong(TooLong),
}

pub struct Replanner<'a> {
    problem: &'a Problem,
    /// D* Lite has one, to measure the way to its robot.
    ruler: Option<Ruler>,
    rules: Rules,
    search: Incremental,
    robot: State,
    naive_plan: Vec<State>,
    /// What the planner, and what the searches beside it, may still expand.
    own_budget: u64,
    others_budget: u64,
    limits: Limits,
    path_states: usize,
    pub drain: bool,
    pub recorder: Option<RepairRecorder>,
    pub plans: Vec<RepairedPlan>,
}

impl<'a> Replanner<'a> {
    pub fn new(problem: &'a Problem, ruler: Option<Ruler>, rules: Rules, limits: Limits) -> Self {
        let world = Changing::new(&problem.space);
        let start = [problem.start];
        let goals = problem.goals();
        let (way, sources, targets, h) = match &ruler {
            None => (Way::Forward, &start[..], goals, problem.heuristic.clone()),
            Some(ruler) => (Way::Backward, goals, &start[..], ruler.to(&start)),
        };
        let search = Incremental::new(world, rules, way, sources, targets, h);

        Self {
            problem,
            ruler,
            rules,
            search,
            robot: problem.start,
            naive_plan: Vec::new(),
            own_budget: limits.expansions,
            others_budget: limits.expansions,
            limits,
            path_states: 0,
            drain: false,
            recorder: None,
            plans: Vec::new(),
        }
    }

    /// The first plan, and one after each change.
    pub fn follow(&mut self, changes: &[Change]) -> Result<(), Halt> {
        std::iter::once(&Change::default())
            .chain(changes)
            .try_for_each(|change| self.plan(change.clone()))
    }

    /// Walks a robot towards the goal, with a new plan whenever it sees walls. Returns its route.
    pub fn walk(&mut self, hidden: &[State], sight: u32) -> Result<Path, Halt> {
        let mut unseen: FxHashSet<_> = hidden.iter().copied().collect();
        let mut route = Path {
            states: vec![self.robot],
            cost: Cost::ZERO,
        };
        let mut change = Change {
            block: self.look(self.robot, sight, &mut unseen),
            ..Change::default()
        };
        loop {
            self.plan(change)?;
            let ahead = self.plans.last().map_or(&[][..], RepairedPlan::states);
            let step = |step: &[State]| {
                route.states.push(step[1]);
                let [from, to] = [step[0], step[1]].map(Packed::pack);
                route.cost = route.cost + self.search.world.cost(from, to)?;
                let block = self.look(step[1], sight, &mut unseen);
                (!block.is_empty() && !self.problem.is_goal(step[1])).then(|| Change {
                    robot: Some(step[1]),
                    block,
                    ..Change::default()
                })
            };
            let Some(next) = ahead.windows(2).find_map(step) else {
                return Ok(route);
            };
            change = next;
        }
    }

    /// Takes out of `unseen` the walls within `sight` rows and columns.
    fn look(&self, from: State, sight: u32, unseen: &mut FxHashSet<State>) -> Vec<State> {
        let World::Grid(grid) = &*self.problem.space else {
            return Vec::new();
        };
        let (layout, reach) = (grid.layout, sight as i32);
        let (x, y) = layout.xy(Packed::pack(from));
        let mut seen: Vec<_> = if u64::from(2 * sight + 1).pow(2) < unseen.len() as u64 {
            let offsets = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy)));
            offsets
                .filter_map(|offset| {
                    unseen.take(&layout.beside(Packed::pack(from), offset)?.unpack())
                })
                .collect()
        } else {
            let is_near = |(other_x, other_y): (u32, u32)| {
                x.abs_diff(other_x).max(y.abs_diff(other_y)) <= sight
            };
            unseen
                .extract_if(|&wall| is_near(layout.xy(Packed::pack(wall))))
                .collect()
        };
        seen.sort_unstable();
        seen
    }

    fn plan(&mut self, change: Change) -> Result<(), Halt> {
        let (is_first, stale) = (self.plans.is_empty(), self.search.cost());
        if let (Some(ruler), Some(robot)) = (&self.ruler, change.robot) {
            self.search
                .retarget(robot, ruler.to(&[robot]), ruler.shift(self.robot, robot));
            self.robot = robot;
        }
        self.search.change(&change);
        self.check(&change)?;

        let is_shown = self.plans.len() < SHOWN_PLANS;
        let (expanded, trace) = self.repair(is_shown)?;
        let mut path = self.path()?;

        let heuristic = self.problem.heuristic.clone();
        let scratch = self.astar(self.robot, self.problem.goals(), heuristic);
        if is_first {
            self.naive_plan = scratch
                .path()
                .map(|path| path.states.clone())
                .unwrap_or_default();
            // The g values give every cheapest path.
            // Showing that of A* gives both repairs the same plan.
            if self.ruler.is_none() && scratch.cost() == self.search.cost() {
                path = scratch.path().cloned();
            }
        }
        let naive = (!is_first && self.ruler.is_none()).then(|| self.repair_naively());
        // A repair that ran out of budget has not failed.
        let naive = if self.others_budget > 0 { naive } else { None };
        let is_drawn = |grid: &&Grid| {
            is_shown && grid.layout.width as usize * grid.layout.height as usize <= MAX_DRAWN
        };
        self.plans.push(RepairedPlan {
            from: self.robot,
            key_modifier: self.search.key_modifier(),
            scratch: scratch
                .limit()
                .is_none()
                .then(|| (scratch.cost(), scratch.counts.expanded)),
            map: self.search.world.grid().filter(is_drawn).cloned(),
            change,
            path,
            expanded,
            stale,
            naive,
            trace,
        });
        Ok(())
    }

    /// Brings the search up to date. Returns its expansions, and its trace if one is recorded.
    fn repair(&mut self, is_shown: bool) -> Result<(u64, Option<RepairTrace>), Halt> {
        if let Some(recorder) = &mut self.recorder {
            recorder.start(is_shown);
        }
        let drains = self.drain && !self.plans.is_empty();
        let watch = |search: &Incremental, expansion| {
            if let Some(recorder) = &mut self.recorder {
                recorder.watch(search, expansion);
            }
        };
        let expanded = self
            .search
            .repair(drains, self.own_budget, watch)
            .map_err(Halt::Limit)?;
        self.own_budget -= expanded;
        let trace = self.recorder.as_mut().map(RepairRecorder::finish);
        Ok((expanded, trace.transpose().map_err(Halt::TooLong)?))
    }

    /// The path that the search now gives. It counts against the memory for all the plans.
    fn path(&mut self) -> Result<Option<Path>, Halt> {
        let found = self.search.path().zip(self.search.cost());
        self.path_states += found.as_ref().map_or(0, |(states, _)| states.len());
        if self.path_states > MAX_PATH_STATES {
            return Err(Halt::Limit(Limit::Memory));
        }
        Ok(found.map(|(states, cost)| Path { states, cost }))
    }

    fn astar(&mut self, from: State, goals: &[State], heuristic: Heuristic) -> Run {
        let goals = goals.iter().map(|&goal| Packed::pack(goal)).collect();
        let problem = Problem::new(
            Arc::clone(&self.search.world),
            Packed::pack(from),
            goals,
            heuristic,
        );
        let limits = Limits {
            expansions: self.others_budget,
            ..self.limits
        };
        let method = Method::new(Algorithm::Astar, self.rules);
        let run = engine::watch(&problem, method, limits, &mut |_| {});
        self.others_budget = self.others_budget.saturating_sub(run.counts.expanded);
        run
    }

    fn repair_naively(&mut self) -> Naive {
        let world = Arc::clone(&self.search.world);
        let mut plan = std::mem::take(&mut self.naive_plan);
        let problem = self.problem;
        let naive = naive::repair(&mut plan, &world, |from, to| {
            let local = Problem::new(problem.space.clone(), from, vec![to], Heuristic::Zero)
                .with_safe_heuristic();
            match problem.heuristic {
                Heuristic::Zero => self.astar(from, &[to], Heuristic::Zero),
                _ => self.astar(from, &[to], local.heuristic),
            }
        });
        self.naive_plan = plan;
        naive
    }

    /// Refuses a world in which the planner could return a wrong path. After the first plan, it
    /// looks only at what has changed.
    fn check(&self, change: &Change) -> Result<(), Halt> {
        let problem = self.problem;
        let mut goals = problem.goals().iter();
        if let Some(&goal) = goals.find(|&&goal| problem.h(goal) != Cost::ZERO) {
            return Err(Halt::GoalNotZero(goal));
        }
        let mut states = self.states_to_check(change).into_iter();
        states.try_for_each(|from| self.check_edges(from))
    }

    /// Those whose edges or whose h may have changed.
    fn states_to_check(&self, change: &Change) -> Vec<State> {
        let world = &*self.search.world;
        let ends = change.edges.iter().flat_map(|&(from, to, _)| [from, to]);
        let mut states: Vec<_> = ends.chain(change.open.iter().copied()).collect();
        for &state in &change.open {
            world.predecessors(Packed::pack(state), |from, _| states.push(from.unpack()));
        }
        states.sort_unstable();
        states.dedup();
        let has_new_h = change.robot.is_some()
            && world.grid().is_none()
            && !matches!(self.search.heuristic(), Heuristic::Zero);
        if self.plans.is_empty() || has_new_h {
            states.extend(self.problem.space.states());
        }
        states
    }

    /// Refuses an edge out of `from` that costs nothing, or along which h is not consistent.
    fn check_edges(&self, from: State) -> Result<(), Halt> {
        let (problem, world) = (self.problem, &*self.search.world);
        // On a grid, a distance that fits every move is consistent wherever the robot goes.
        let ruler = self.ruler.as_ref();
        let from_here = ruler
            .filter(|_| world.grid().is_some())
            .map(|ruler| ruler.to(&[from]));
        let to_robot = ruler.map(|_| from_here.as_ref().unwrap_or(self.search.heuristic()));
        let mut halt = None;
        world.successors(Packed::pack(from), |to, cost| {
            let to = to.unpack();
            let fall = |high: Cost, low: Cost| high.checked_sub(low).unwrap_or_default();
            let fall = fall(problem.h(from), problem.h(to))
                .max(to_robot.map_or(Cost::ZERO, |h| fall(h.at(to), h.at(from))));
            if cost == Cost::ZERO {
                halt.get_or_insert(Halt::FreeEdge(from, to));
            } else if fall > cost {
                halt.get_or_insert(Halt::SteepEdge {
                    from,
                    to,
                    cost,
                    fall,
                });
            }
        });
        halt.map_or(Ok(()), Err)
    }
}
