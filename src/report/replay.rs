//! The figure and the film of a path search, which replay it.

use super::scenery::{Labels, Scenery, Shown};
use super::search::SearchReport;
use super::{too_large, tree};
use crate::base::diagnostic::Diagnostic;
use crate::document::draw::tree::MAX_NODES;
use crate::document::{Figure, Film, Text};
use crate::engine::Limits;
use crate::engine::trace::{self, Audience, Request, Scene, Trace, TurnRange};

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

    /// Turns 0 to `last` of each round, which is all that their trees need.
    fn growth(&self, last: u64) -> Result<Trace, Diagnostic> {
        let report = self.report;
        too_large::unless(last as usize, too_large::tree_nodes(), MAX_NODES)?;
        let request = Request {
            audience: Audience::Reader,
            turns: Some(TurnRange { from: 0, to: last }),
            turns_of_rounds: true,
            has_paths: false,
        };
        trace::record(
            report.notation.problem,
            report.method,
            self.limits,
            report.run,
            request,
        )
        .map_err(|_| too_large::over(too_large::tree_nodes(), MAX_NODES))
    }

    pub fn tree(&self) -> Result<Figure, Diagnostic> {
        let (report, trace) = (self.report, self.growth(self.moment().1)?);
        tree::figure(
            report.notation,
            report.method,
            trace.rounds.last().map_or(&[], |round| &round.turns),
        )
    }

    /// The moment and the caption of each frame, if there is to be a film.
    fn script(&self) -> Option<(Vec<trace::Moment>, Vec<Text>)> {
        let captions = self.report.captions();
        let is_played = !self.report.view.blank && (1..=MOST_FRAMES).contains(&captions.len());
        is_played.then(|| captions.into_iter().unzip())
    }

    pub fn film(&self) -> Option<Film> {
        let ((moments, captions), scenery) = (self.script()?, self.scenery().ok()?);
        let scenes = self.scenes(&moments);
        let figures = scenes.iter().map(|scene| scenery.frame(scene));
        Some(Film {
            frames: figures.zip(captions).collect(),
            legend: Some(scenery.legend(Shown::Search, 0.0)),
        })
    }

    pub fn tree_film(&self) -> Option<Film> {
        let (notation, (moments, captions)) = (self.report.notation, self.script()?);
        let trace = self
            .growth(moments.iter().map(|&(_, turn)| turn).max()?)
            .ok()?;
        let frame = |(&(index, turn), caption): (&trace::Moment, Text)| {
            let round = trace.rounds.iter().find(|round| round.index == index)?;
            let figure = tree::frame(notation, self.report.method, &round.turns, turn as usize)?;
            Some((figure, caption))
        };
        Some(Film {
            frames: moments
                .iter()
                .zip(captions)
                .map(frame)
                .collect::<Option<_>>()?,
            legend: Some(tree::legend(notation.lang, 0.0)),
        })
    }
}
