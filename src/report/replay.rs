//! The figure and the film of a path search, which replay it.

use super::scenery::Scenery;
use super::search::SearchReport;
use super::{TooLarge, tree};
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
    fn scenery(&self) -> Result<Scenery<'_>, TooLarge> {
        Scenery::new(self.report.notation, self.report.method.rules.need_h(self.report.method.algorithm))
    }

    /// The last turn that was asked for, in the last round.
    fn moment(&self) -> trace::Moment {
        let (round, last) = self.report.run.end();
        (round, self.turns.map_or(last, |range| range.to.min(last)))
    }

    /// The last one shows the path that is returned, which need not be the last node's.
    fn scenes(&self, moments: &[trace::Moment]) -> Vec<Scene> {
        let report = self.report;
        let mut scenes = trace::scenes(report.notation.problem, report.method, self.limits, moments);
        if let Some((scene, path)) =
            scenes.last_mut().zip(report.run.path()).filter(|_| moments.last() == Some(&report.run.end()))
        {
            scene.path.clone_from(&path.states);
        }
        scenes
    }

    pub fn map(&self) -> Result<Figure, TooLarge> {
        let scenery = self.scenery()?;
        let scene = (!self.report.view.blank).then(|| self.scenes(&[self.moment()]).pop()).flatten();
        Ok(scenery.figure(scene.as_ref()))
    }

    pub fn tree(&self) -> Result<Figure, TooLarge> {
        let (report, (_, last)) = (self.report, self.moment());
        let too_large = TooLarge("nodes of a tree", crate::document::draw::tree::MAX_NODES as u64);
        let request =
            Request { audience: Audience::Reader, turns: Some(TurnRange { from: 0, to: last }), turns_of_rounds: true };
        let record = || trace::record(report.notation.problem, report.method, self.limits, report.run, request).ok();
        let trace = (last <= too_large.1).then(record).flatten().ok_or(too_large)?;
        tree::figure(report.notation, report.method, trace.rounds.last().map_or(&[], |round| &round.turns))
    }

    pub fn film(&self) -> Option<Film> {
        let (moments, captions): (Vec<_>, Vec<_>) = self.report.captions().into_iter().unzip();
        let scenery =
            self.scenery().ok().filter(|_| (1..=MOST_FRAMES).contains(&moments.len()) && !self.report.view.blank)?;
        Some(Film { frames: self.scenes(&moments).iter().map(|scene| scenery.frame(scene)).zip(captions).collect() })
    }
}
