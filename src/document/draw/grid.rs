//! A grid, and where a search stands in it.

use super::{NodeStatus, PickPoint, Statuses};
use crate::document::Figure;
use crate::document::figure::{Colour, Focus, Point, point};
use crate::engine::trace::Scene;
use crate::problem::grid::{Grid, WALL};
use crate::problem::{Packed, State};

pub const MAX_CELLS: usize = 640 * 640;
/// The corner of the first cell, past the numbers of rows and columns.
const ORIGIN: Point = point(26.0, 22.0);
/// In pixels, the least side of a cell that has room for lines around it and the frontier's dot,
/// for its terrain, and for its rank in the order of expansion.
const SIDE_FOR_LINES: f64 = 6.0;
const SIDE_FOR_TERRAIN: f64 = 14.0;
const SIDE_FOR_RANK: f64 = 34.0;
/// In pixels, what the number of a row or of a column takes.
const RULER_STEP: f64 = 22.0;

/// What is drawn over a grid.
pub struct Overlay<'a> {
    pub start: State,
    pub goals: &'a [State],
    pub scene: Option<&'a Scene>,
    /// Walls that have just appeared.
    pub blocked: &'a [State],
}

fn side(grid: &Grid) -> f64 {
    let cells = grid.layout.width.max(grid.layout.height);
    (640.0 / f64::from(cells)).floor().clamp(2.0, 40.0)
}

/// The top left corner of a cell.
fn corner(grid: &Grid, x: u32, y: u32) -> Point {
    ORIGIN + point(x.into(), y.into()) * side(grid)
}

fn centre(grid: &Grid, state: State) -> Point {
    let (x, y) = grid.layout.xy(Packed::pack(state));
    ORIGIN + point(f64::from(x) + 0.5, f64::from(y) + 0.5) * side(grid)
}

pub fn spots(grid: &Grid) -> Vec<PickPoint> {
    let open = grid
        .layout
        .cells()
        .filter(|&cell| grid.terrain(cell) != WALL);
    let spot = |state| PickPoint {
        state,
        centre: centre(grid, state),
        radius: side(grid) / 2.0,
    };
    open.map(Packed::unpack).map(spot).collect()
}

pub fn draw(grid: &Grid, overlay: &Overlay) -> Figure {
    let (side, statuses) = (side(grid), Statuses::new(overlay.scene));
    let end = corner(grid, grid.layout.width, grid.layout.height);
    let mut figure = Figure::new(end + point(10.0, 6.0));
    figure.focus = super::subject(overlay.scene).map(|state| {
        let (at, reach) = (centre(grid, state), point(side, side) * 1.5);
        Focus {
            rulers: ORIGIN - point(1.0, 1.0),
            ..Focus::around(at, [at - reach, at + reach])
        }
    });
    super::ground(&mut figure, ORIGIN, end - ORIGIN);
    fill_cells(&mut figure, grid, &statuses);
    draw_rulers(&mut figure, grid);
    if side >= SIDE_FOR_TERRAIN {
        label_cells(&mut figure, grid, overlay, &statuses);
    }
    if let Some(scene) = overlay.scene {
        draw_scene(&mut figure, grid, scene);
    }
    let goals = overlay.goals.iter().map(|&goal| ("G", goal));
    for (letter, state) in goals.chain([("S", overlay.start)]) {
        let at = centre(grid, state);
        figure.disc(8, at, (side * 0.3).max(7.0), Colour::BLUE);
        figure.bold(at, letter, (side * 0.38).max(9.0), Colour::WHITE);
    }
    for &state in overlay.blocked {
        cross(&mut figure, centre(grid, state), side.max(8.0));
    }
    figure
}

/// Neighbours of one colour in a row share a rectangle.
fn fill_cells(figure: &mut Figure, grid: &Grid, statuses: &Statuses) {
    let (layout, side) = (grid.layout, side(grid));
    let fill = |cell: u32| match (grid.terrain(cell), statuses.of(cell.unpack())) {
        (WALL, _) => Some(Colour::INK),
        (1, NodeStatus::Bare | NodeStatus::Unreached) => None,
        (_, NodeStatus::Bare | NodeStatus::Unreached) => Some(Colour::PALE_GREY),
        (_, status) => Some(status.colours().0),
    };
    for y in 0..layout.height {
        let cells: Vec<_> = (0..layout.width)
            .filter_map(|x| Some((x, fill(layout.cell(x, y)?))))
            .collect();
        for run in cells.chunk_by(|a, b| a.1 == b.1) {
            if let (x, Some(colour)) = run[0] {
                let size = point(run.len() as f64 * side, side);
                figure.rectangle(2, corner(grid, x, y), size, colour);
            }
        }
    }
}

/// The numbers of the rows and of the columns, and the lines between them.
fn draw_rulers(figure: &mut Figure, grid: &Grid) {
    let (layout, side) = (grid.layout, side(grid));
    let at = |x, y| corner(grid, x, y);
    let every = match (RULER_STEP / side).ceil() as usize {
        few @ (1 | 2) => few,
        many => many.next_multiple_of(5),
    };
    for x in (0..layout.width).step_by(every) {
        let above = at(x, 0) + point(side / 2.0, -10.0);
        figure.coloured(above, layout.column_label(x), 10.0, Colour::GREY);
    }
    for y in (0..layout.height).step_by(every) {
        let left = at(0, y) + point(-13.0, side / 2.0);
        figure.coloured(left, layout.row_label(y), 10.0, Colour::GREY);
    }
    if side >= SIDE_FOR_LINES {
        let down = (1..layout.width).map(|x| (at(x, 0), at(x, layout.height)));
        let across = (1..layout.height).map(|y| (at(0, y), at(layout.width, y)));
        for (from, to) in down.chain(across) {
            figure.line(3, from, to, 0.4, Colour::GREY);
        }
    }
}

/// Each cell's rank goes in its top left corner, and its terrain in the opposite one.
fn label_cells(figure: &mut Figure, grid: &Grid, overlay: &Overlay, statuses: &Statuses) {
    let (side, popped) = (side(grid), overlay.scene.and_then(|scene| scene.popped));
    for state in grid.layout.cells().map(Packed::unpack) {
        let towards = |x, y| centre(grid, state) + point(x, y) * (side * 0.27);
        if let Some(rank) = statuses.rank(state)
            && side >= SIDE_FOR_RANK
        {
            if state == overlay.start || overlay.goals.contains(&state) || popped == Some(state) {
                figure.disc(9, towards(-1.1, -1.15), 7.5, Colour::WHITE);
            }
            figure.label(towards(-1.1, -1.15), rank, 9.0);
        }
        if let terrain @ 2.. = grid.terrain(Packed::pack(state)) {
            let font = (side * 0.3).max(7.0);
            figure.bold(towards(0.9, 1.0), format!("×{terrain}"), font, Colour::INK);
        }
    }
}

/// The frontier, the path, and the cell that has just been popped.
fn draw_scene(figure: &mut Figure, grid: &Grid, scene: &Scene) {
    let (side, centre) = (side(grid), |state| centre(grid, state));
    if side >= SIDE_FOR_LINES {
        for visit in &scene.frontier {
            figure.disc(4, centre(visit.state), side * 0.12, Colour::ORANGE);
        }
    }
    for step in scene.path.windows(2) {
        let (from, to) = (centre(step[0]), centre(step[1]));
        figure.line(5, from, to, (side * 0.16).max(2.0), Colour::BLUE);
        figure.disc(5, to, (side * 0.08).max(1.0), Colour::BLUE);
    }
    if let Some(popped) = scene.popped {
        figure.disc(6, centre(popped), (side * 0.46).max(8.0), Colour::ORANGE);
        figure.disc(7, centre(popped), (side * 0.34).max(5.5), Colour::PALE_BLUE);
    }
}

fn cross(figure: &mut Figure, centre: Point, side: f64) {
    let size = point(side, side);
    figure.rectangle(9, centre - size * 0.5, size, Colour::ORANGE);
    for slope in [point(0.3, 0.3), point(0.3, -0.3)] {
        let (from, to) = (centre - slope * side, centre + slope * side);
        figure.line(10, from, to, side / 8.0, Colour::WHITE);
    }
}

/// A cell, for a legend. With no status, a new wall.
pub fn sample(status: Option<NodeStatus>) -> Figure {
    let (mut figure, centre) = (Figure::new(point(18.0, 18.0)), point(9.0, 9.0));
    match status {
        Some(status) => figure.framed(
            0,
            Point::default(),
            figure.size,
            status.colours().0,
            (0.6, Colour::GREY),
        ),
        None => cross(&mut figure, centre, 18.0),
    }
    if status == Some(NodeStatus::Waiting) {
        figure.disc(2, centre, 2.5, Colour::ORANGE);
    }
    figure
}
