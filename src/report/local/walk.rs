//! Local search on a graph, a grid, a puzzle or a space, shown on the problem's own picture.

use super::{LocalRow, LocalView, Pick};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::lang::Lang;
use crate::document::{Figure, Table, Text};
use crate::engine::trace::Scene;
use crate::problem::{Kind, Landscape, State, Walker};
use crate::report::Notation;
use crate::report::scenery::{Labels, ProblemPicture};
use crate::report::search::View;
use crate::report::value::{Json, object};

/// The most neighbours that are listed.
const MOST_NEIGHBOURS: usize = 50;
const MOST_FRAMES: usize = 200;

/// Where the climb stands at the last of `rows`, and its way there since it last started.
fn scene(rows: &[&LocalRow<Notation>]) -> Scene {
    let start = rows.last().map(|(_, step)| step.start);
    let since = rows.iter().filter(|(_, step)| Some(step.start) == start);
    let mut path: Vec<_> = since.map(|(walker, _)| walker.state).collect();
    path.dedup();
    Scene {
        expanded: path.clone(),
        frontier: Vec::new(),
        popped: path.last().copied(),
        path,
    }
}

impl<'a> LocalView for Notation<'a> {
    type State = Walker<'a>;

    fn lang(self) -> Lang {
        self.lang
    }

    fn name(self, walker: &Walker) -> String {
        self.problem.name(walker.state)
    }

    fn number(self, cost: Cost) -> String {
        Notation::number(self, cost)
    }

    fn state_heading(self) -> Text {
        self.own_heading(|words| &words.state)
            .unwrap_or(self.lang.state())
    }

    fn step(self, walker: &Walker, next: State) -> Text {
        self.state(next).aside(self.slide(walker.state, next))
    }

    fn goes(self, walker: &Walker, next: State, pick: Pick) -> Text {
        match pick {
            Pick::First => self.lang.first_is(self.step(walker, next)),
            Pick::Drawn => self.lang.drawn_is(self.step(walker, next)),
        }
    }

    fn step_as_json<'j>(self, walker: &Walker, next: State) -> Json<'j> {
        let mut moves = self.problem.space.moves(walker.state).into_iter();
        let action = moves.find(|step| step.to == next).map(|step| step.action);
        object! { state: self.problem.name(next), action? action }
    }

    fn neighbours(self, walker: &Walker, taken: Option<State>) -> Option<Table> {
        let neighbours = walker.successors();
        let has_actions = self.problem.space.kind() != Kind::Graph;
        let row = |&next: &State| {
            let action = has_actions.then(|| self.slide(walker.state, next));
            let cells = action
                .into_iter()
                .chain([self.state(next), self.number(self.problem.h(next)).into()]);
            cells
                .map(|cell| cell.bold_if(taken == Some(next)))
                .collect()
        };
        let header = has_actions
            .then(|| self.lang.action())
            .into_iter()
            .chain([self.state_heading(), Text::math("h")]);
        (neighbours.len() <= MOST_NEIGHBOURS)
            .then(|| Table::new(header, neighbours.iter().map(row)))
    }

    fn sketch(self, _: &Walker) -> Option<Vec<Text>> {
        None
    }

    fn solved(self) -> Text {
        self.lang.is_a_goal_state()
    }

    fn why_hopeless(self, walker: &Walker) -> Option<Text> {
        (!walker.has_solution()).then(|| self.lang.no_goal_in_reach())
    }

    fn figure(self, rows: &[&LocalRow<Self>], view: View) -> Result<Figure> {
        let scene = (!view.blank).then(|| scene(rows));
        Ok(ProblemPicture::new(self, Labels::WithH)?.figure(scene.as_ref()))
    }

    fn frames(self, rows: &[&LocalRow<Self>]) -> Option<Vec<Figure>> {
        if rows.len() > MOST_FRAMES {
            return None;
        }
        let scenery = ProblemPicture::light(self, Labels::WithH)?;
        let frame = |count| scenery.frame(&scene(&rows[..count]));
        Some((1..=rows.len()).map(frame).collect())
    }
}
