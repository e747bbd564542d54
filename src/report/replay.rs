//! The figure and the film of a path search, which replay it.

use super::scenery::{Labels, Scenery};
use super::search::SearchReport;
use super::{too_large, tree};
use crate::base::diagnostic::Diagnostic;
use crate::document::draw::tree::MAX_NODES;
use crate::document::{Figure, Film};
use crate::engine::Limits;
use crate::engine::trace::{self, Audience, Request, Scene, TurnRange};

/// The most frames in a player.
const MOST_FRAMES: usize = 500;

pub struct Figures<'a> {
    pub report: &'a SearchReport<'a>,
    pub limits: Limits,
    pub turns: Option<TurnRange>,
}

impl Figures<'_> {
    fn scenery(&self) -> Result<Scenery<'_>, Diagnostic> {
        Scenery::new(self.report.notation, Labels::for_method(self.report.method))
    }

    /// The last turn that was asked for, in the last round.
    fn moment(&self) -> trace::Moment {
        let (round, last) = self.report.run.end();
        (round, self.turns.map_or(last, |range| range.to.min(last)))
    }

    /// The last one shows the path that is returned, which need not be the last node's.
    fn scenes(&self, moments: &[trace::Moment]) -> Vec<Scene> {
        let report = self.report;
        let mut scenes =
            trace::scenes(report.notation.problem, report.method, self.limits, moments);
        if let Some((scene, path)) = scenes.last_mut().zip(report.run.path())
            && moments.last() == Some(&report.run.end())
        {
            scene.path.clone_from(&path.states);
        }
        scenes
    }

    pub fn map(&self) -> Result<Figure, Diagnostic> {
        let scenery = self.scenery()?;
        let scene = (!self.report.view.blank)
            .then(|| self.scenes(&[self.moment()]).pop())
            .flatten();
        Ok(scenery.figure(scene.as_ref()))
    }

    pub fn tree(&self) -> Result<Figure, Diagnostic> {
        let (report, (_, last)) = (self.report, self.moment());
        too_large::unless(last as usize, too_large::tree_nodes(), MAX_NODES)?;
        let request = Request {
            audience: Audience::Reader,
            turns: Some(TurnRange { from: 0, to: last }),
            turns_of_rounds: true,
        };
        let trace = trace::record(
            report.notation.problem,
            report.method,
            self.limits,
            report.run,
            request,
        )
        .map_err(|_| too_large::over(too_large::tree_nodes(), MAX_NODES))?;
        tree::figure(
            report.notation,
            report.method,
            trace.rounds.last().map_or(&[], |round| &round.turns),
        )
    }

    pub fn film(&self) -> Option<Film> {
        let (moments, captions): (Vec<_>, Vec<_>) = self.report.captions().into_iter().unzip();
        if self.report.view.blank || !(1..=MOST_FRAMES).contains(&moments.len()) {
            return None;
        }
        let scenery = self.scenery().ok()?;
        Some(Film {
            frames: self
                .scenes(&moments)
                .iter()
                .map(|scene| scenery.frame(scene))
                .zip(captions)
                .collect(),
        })
    }
}
