//! The picture of a problem, and of a search in it, with its legend.

use super::diagram::{self, Diagram};
use super::{Notation, too_large};
use crate::base::diagnostic::Diagnostic;
use crate::document::draw::graph::{self, GraphDrawing};
use crate::document::draw::grid::{self, Overlay};
use crate::document::draw::{self, NodeStatus, PickPoint, boards};
use crate::document::figure::Colour;
use crate::document::{Figure, Text};
use crate::engine::Method;
use crate::engine::trace::{Listing, Scene};
use crate::problem::graph::Edge;
use crate::problem::grid::Grid;
use crate::problem::puzzle::Puzzle;
use crate::problem::{Heuristic, Metric, State, World};

/// A page that did not ask for pictures gets those of a graph or of a grid up to these sizes.
const LIGHT_NODES: usize = 60;
const LIGHT_EDGES: usize = 200;
const LIGHT_SIDE: u32 = 64;
/// The most boards of a solution that are drawn.
const MOST_BOARDS: usize = 100;

/// The width at which boards and plans go on to another row.
pub(super) const WIDTH: f64 = 860.0;

/// What is written beside a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    Names,
    WithH,
}

/// What a legend explains.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LegendKind {
    Search,
    /// The end of a search with no goal.
    Traversal,
    Repairs,
    /// A repair, turn by turn.
    RepairTurns,
}

impl Labels {
    pub fn for_method(method: Method) -> Self {
        if method.rules.need_h(method.algorithm) {
            Self::WithH
        } else {
            Self::Names
        }
    }
}

pub struct ProblemPicture<'a> {
    notation: Notation<'a>,
    backdrop: Backdrop<'a>,
    /// On a puzzle whose h is the sum of its tiles' distances.
    has_distances: bool,
}

enum Backdrop<'a> {
    Graph(GraphDrawing),
    Diagram(Diagram),
    /// A space with too many states to draw them all.
    Unfolding,
    Grid(&'a Grid),
    Puzzle(&'a Puzzle),
}

impl<'a> ProblemPicture<'a> {
    pub fn new(notation: Notation<'a>, labels: Labels) -> Result<Self, Diagnostic> {
        let problem = notation.problem;
        let note = |state| note(notation, labels, state);
        let backdrop = match &*problem.space {
            World::Graph(map) => {
                too_large::unless(map.vertices().len(), too_large::nodes(), graph::MAX_NODES)?;
                too_large::unless(map.edges().len(), too_large::edges(), graph::MAX_EDGES)?;
                let label = |edge: &Edge| {
                    if map.has_costs {
                        notation.number(edge.cost)
                    } else {
                        String::new()
                    }
                };
                let labels: Vec<_> = map.edges().iter().map(label).collect();
                Backdrop::Graph(GraphDrawing::new(map, problem.start, &labels, &note))
            }
            World::Grid(map) => {
                let cells = map.layout.width as usize * map.layout.height as usize;
                too_large::unless(cells, too_large::cells(), grid::MAX_CELLS)?;
                Backdrop::Grid(map)
            }
            World::Puzzle(puzzle) => Backdrop::Puzzle(puzzle),
            World::Space(_) => {
                Diagram::new(notation, &note).map_or(Backdrop::Unfolding, Backdrop::Diagram)
            }
        };
        let has_distances = match &problem.heuristic {
            Heuristic::Tiles(tiles) => labels == Labels::WithH && tiles.metric == Metric::Manhattan,
            _ => false,
        };
        Ok(Self {
            notation,
            backdrop,
            has_distances,
        })
    }

    /// Whether the pictures of a problem are light enough for a page that did not ask for them.
    pub fn is_light(world: &World) -> bool {
        match world {
            World::Graph(graph) => {
                graph.vertices().len() <= LIGHT_NODES && graph.edges().len() <= LIGHT_EDGES
            }
            World::Grid(grid) => grid.layout.width.max(grid.layout.height) <= LIGHT_SIDE,
            World::Puzzle(_) | World::Space(_) => true,
        }
    }

    /// None unless its pictures are light.
    pub fn light(notation: Notation<'a>, labels: Labels) -> Option<Self> {
        Self::is_light(&notation.problem.space).then(|| Self::new(notation, labels).ok())?
    }

    /// With no scene, the bare problem.
    pub fn figure(&self, scene: Option<&Scene>) -> Figure {
        let (lang, problem) = (self.notation.lang, self.notation.problem);
        let figure = match (&self.backdrop, scene) {
            (Backdrop::Puzzle(puzzle), Some(scene)) if scene.path.len() > 1 => {
                self.boards(puzzle, &scene.path)
            }
            (Backdrop::Puzzle(puzzle), _) => {
                return self.board_and_goal(puzzle, problem.start, lang.start(), scene.is_some());
            }
            (Backdrop::Unfolding, _) => return diagram::unfolded(self.notation, scene),
            _ => self.changed(None, problem.start, scene, &[]),
        };
        if scene.is_some() {
            self.with_legend(figure, LegendKind::Search)
        } else {
            figure
        }
    }

    /// The same for the player: a puzzle shows the popped board alone,
    /// and a large space its successors.
    pub fn frame(&self, scene: &Scene) -> Figure {
        let (lang, start) = (self.notation.lang, self.notation.problem.start);
        let subject = scene.popped.unwrap_or(start);
        match &self.backdrop {
            Backdrop::Puzzle(puzzle) => {
                let heading = scene.popped.map_or(lang.start(), |_| lang.is_just_popped());
                self.board_and_goal(puzzle, subject, heading, true)
            }
            Backdrop::Unfolding => diagram::successors(self.notation, subject, Some(scene)),
            _ => self.changed(None, start, Some(scene), &[]),
        }
    }

    /// A graph; or a grid, as it is or as `now`. It has no legend.
    pub(super) fn changed(
        &self,
        now: Option<&Grid>,
        start: State,
        scene: Option<&Scene>,
        blocked: &[State],
    ) -> Figure {
        match &self.backdrop {
            Backdrop::Graph(map) => map.draw(scene),
            Backdrop::Grid(map) => grid::draw(
                now.unwrap_or(map),
                &Overlay {
                    start,
                    goals: self.notation.problem.goals(),
                    scene,
                    blocked,
                },
            ),
            Backdrop::Diagram(diagram) => diagram.draw(scene),
            Backdrop::Puzzle(_) | Backdrop::Unfolding => Figure::default(),
        }
    }

    /// A graph, with the tree of its paths in place of one path. It has no legend.
    pub(super) fn traversal(&self, scene: &Scene, branches: &[[State; 2]]) -> Figure {
        match &self.backdrop {
            Backdrop::Graph(map) => map.draw_steps(Some(scene), branches),
            _ => self.frame(scene),
        }
    }

    /// Where each state is in a frame.
    pub fn spots(&self) -> Vec<PickPoint> {
        match &self.backdrop {
            Backdrop::Graph(map) => map.spots(),
            Backdrop::Grid(map) => grid::spots(map),
            Backdrop::Diagram(diagram) => diagram.spots(),
            _ => Vec::new(),
        }
    }

    pub(super) fn with_legend(&self, figure: Figure, shown: LegendKind) -> Figure {
        let legend = self.legend(shown, figure.size.x);
        figure.above(legend)
    }

    pub(super) fn legend(&self, shown: LegendKind, width: f64) -> Figure {
        let lang = self.notation.lang;
        let is_grid = matches!(self.backdrop, Backdrop::Grid(_));
        let sample = |status| {
            if is_grid {
                grid::sample(Some(status))
            } else {
                graph::sample(status)
            }
        };
        let path = match shown {
            LegendKind::Traversal => lang.is_tree_of_paths(),
            _ => lang.is_path(),
        };
        let path = (draw::stroke(graph::PATH_WIDTH, Colour::BLUE), path);
        let expanded = (sample(NodeStatus::Expanded(1)), lang.is_expanded());
        let waiting = (sample(NodeStatus::Waiting), lang.is_waiting());
        let unreached = (sample(NodeStatus::Unreached), lang.is_unreached());
        let popped = (graph::popped_sample(), lang.is_just_popped());
        let new_wall = (grid::sample(None), lang.is_new_wall());
        let entries = match (&self.backdrop, shown) {
            (Backdrop::Graph(_), LegendKind::Repairs) => vec![expanded, path],
            (Backdrop::Grid(_), LegendKind::Repairs) => vec![expanded, new_wall, path],
            (Backdrop::Grid(_), LegendKind::RepairTurns) => {
                vec![expanded, waiting, popped, path, new_wall]
            }
            (Backdrop::Grid(_), _) => vec![expanded, waiting, popped, path],
            (Backdrop::Puzzle(_), _) => {
                let distances = self.has_distances.then(|| lang.tile_distances());
                let notes = [lang.in_place()].into_iter().chain(distances);
                notes.map(|note| (Figure::default(), note)).collect()
            }
            _ => vec![expanded, waiting, unreached, popped, path],
        };
        draw::legend(entries, width)
    }

    /// A statement shows no distances, which would give h away.
    fn board_and_goal(
        &self,
        puzzle: &Puzzle,
        board: State,
        heading: Text,
        is_searched: bool,
    ) -> Figure {
        let goal = self.notation.problem.goals().first().copied();
        let boards = [(board, heading)]
            .into_iter()
            .chain(goal.map(|goal| (goal, self.notation.lang.goal())));
        let has_distances = self.has_distances && is_searched;
        let board =
            |(board, heading)| boards::puzzle(puzzle, board, goal, has_distances).headed(heading);
        Figure::flow(boards.map(board), WIDTH)
    }

    fn boards(&self, puzzle: &Puzzle, path: &[State]) -> Figure {
        let goal = self.notation.problem.goals().first().copied();
        let (notation, lang) = (self.notation, self.notation.lang);
        let drawn = |step: usize| boards::puzzle(puzzle, path[step], goal, self.has_distances);
        let board = |step: Result<&usize, usize>| match step {
            Ok(&0) => drawn(0).headed(lang.start()),
            Ok(&step) => {
                let slide = notation.slide(path[step - 1], path[step]);
                drawn(step).headed(format!("{step}. {slide}"))
            }
            Err(omitted) => Figure::default().headed(lang.others(omitted)),
        };
        Figure::flow(
            Listing::of(0..path.len(), MOST_BOARDS)
                .with_gap()
                .map(board),
            WIDTH,
        )
    }
}

/// What is written under a state's name: its h, and that it is the start or a goal.
fn note(notation: Notation, labels: Labels, state: State) -> graph::NodeLines {
    let (problem, lang) = (notation.problem, notation.lang);
    let mut lines = Vec::new();
    if labels == Labels::WithH {
        let h = notation.number(problem.plain_h(state));
        lines.push((format!("h={h}"), graph::ESTIMATE));
    }
    if state == problem.start {
        lines.push((lang.start().to_string(), Colour::BLUE));
    }
    if problem.is_goal(state) {
        lines.push((lang.goal().to_string(), Colour::BLUE));
    }
    lines
}
