//! The figure and the film of a path search, which replay it.

use std::collections::BTreeMap;

use super::scenery::{Labels, LegendKind, ProblemPicture};
use super::search::SearchReport;
use super::{EACH_ROUND, code, skipped, too_large, tree};
use crate::base::diagnostic::Diagnostic;
use crate::document::draw::tree::MAX_NODES;
use crate::document::{Figure, Film, Omission, Text};
use crate::engine::trace::{self, Scene, Trace, TraceRequest, TurnRange};
use crate::engine::{self, Limits, Notice, Outcome};
use crate::problem::{Kind, State};

/// The most frames in a player.
const MOST_FRAMES: usize = 500;

pub struct Figures<'a> {
    pub report: &'a SearchReport<'a>,
    pub limits: Limits,
    pub turns: Option<TurnRange>,
    pub has_code: bool,
}

impl Figures<'_> {
    fn scenery(&self) -> Result<ProblemPicture<'_>, Diagnostic> {
        ProblemPicture::new(self.report.notation, Labels::for_method(self.report.method))
    }

    /// The last turn that was asked for, in the last round.
    fn moment(&self) -> trace::RoundAndTurn {
        let (round, last) = self.report.run.end();
        (round, self.turns.map_or(last, |range| range.to.min(last)))
    }

    /// The last one shows the path that is returned, which need not be the last node's.
    fn scenes(&self, moments: &[trace::RoundAndTurn]) -> Vec<Scene> {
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

    /// The last step of the path to each state, once a graph with no goal has been gone through.
    fn branches(&self, moment: trace::RoundAndTurn) -> Option<Vec<[State; 2]>> {
        let (report, problem) = (self.report, self.report.notation.problem);
        let is_over = matches!(report.run.outcome, Outcome::Exhausted | Outcome::Cutoff)
            && moment == report.run.end();
        if !is_over || problem.has_goal() || problem.space.kind() != Kind::Graph {
            return None;
        }
        let mut parents = BTreeMap::new();
        engine::observe(problem, report.method, self.limits, &mut |notice| {
            if let Notice::TurnEnded(now) = notice
                && let Some((popped, (parent, _))) = now.popped().zip(now.parent())
                && popped.state != problem.start
            {
                let known = parents.entry(popped.state).or_insert((popped.g, parent));
                if report.method.rules.duplicates.updates() && popped.g < known.0 {
                    *known = (popped.g, parent);
                }
            }
        });
        let branch = |(state, (_, parent))| [parent, state];
        Some(parents.into_iter().map(branch).collect())
    }

    /// The figure of the last turn that was asked for, with the code if that was asked for too.
    fn with_code(&self, figure: Figure) -> Figure {
        if !self.has_code {
            return figure;
        }
        let marked = (!self.report.view.blank)
            .then(|| code::listings(self.report, self.limits, &[self.moment()]).pop());
        marked
            .flatten()
            .unwrap_or_else(|| code::unmarked(self.report))
            .beside(figure)
    }

    /// The same for the frames of a film.
    fn film_with_code(&self, mut film: Film, moments: &[trace::RoundAndTurn]) -> Film {
        if self.has_code {
            let listings = code::listings(self.report, self.limits, moments);
            for ((figure, _), listing) in film.frames.iter_mut().zip(listings) {
                *figure = listing.beside(std::mem::take(figure));
            }
        }
        film
    }

    pub fn map(&self) -> Result<Figure, Diagnostic> {
        let scenery = self.scenery()?;
        let scene = (!self.report.view.blank)
            .then(|| self.scenes(&[self.moment()]).pop())
            .flatten();
        let branches = scene.as_ref().and_then(|_| self.branches(self.moment()));
        Ok(self.with_code(match scene.as_ref().zip(branches) {
            Some((scene, branches)) => {
                scenery.with_legend(scenery.traversal(scene, &branches), LegendKind::Traversal)
            }
            None => scenery.figure(scene.as_ref()),
        }))
    }

    /// Turns 0 to `last` of each round, which is all that their trees need.
    fn growth(&self, last: u64) -> Result<Trace, Diagnostic> {
        let report = self.report;
        too_large::unless(last as usize, too_large::tree_nodes(), MAX_NODES)?;
        let turns = Some(TurnRange { from: 0, to: last });
        let request = TraceRequest {
            turns,
            ..EACH_ROUND
        };
        let problem = report.notation.problem;
        trace::record(problem, report.method, self.limits, report.run, request)
            .map_err(|_| too_large::over(too_large::tree_nodes(), MAX_NODES))
    }

    pub fn tree(&self) -> Result<Figure, Diagnostic> {
        let (report, trace) = (self.report, self.growth(self.moment().1)?);
        let turns = trace.rounds.last().map_or(&[][..], |round| &round.turns);
        Ok(self.with_code(tree::figure(report.notation, report.method, turns)?))
    }

    /// The moment and the caption of each frame, if there is to be a film.
    fn script(&self) -> Option<(Vec<trace::RoundAndTurn>, Vec<Text>)> {
        let captions = self.report.captions();
        let is_played = !self.report.view.blank && (1..=MOST_FRAMES).contains(&captions.len());
        let (lang, mut before) = (self.report.notation.lang, None);
        let told = |((round, turn), caption): (trace::RoundAndTurn, Text)| {
            let before = before.replace((round, turn));
            let before = before.and_then(|(own, turn)| (own == round).then_some(turn));
            ((round, turn), skipped::caption(lang, before, turn, caption))
        };
        is_played.then(|| captions.into_iter().map(told).unzip())
    }

    /// The turns that the table or the player leaves out.
    pub fn skipped(&self) -> Option<Omission> {
        let (report, lang) = (self.report, self.report.notation.lang);
        let trace = report
            .trace
            .filter(|_| !report.view.blank && !report.notation.problem.is_hopeless())?;
        let shown = Vec::from_iter(trace.turns().map(|turn| turn.number));
        let longest = report.run.rounds.iter().map(|round| round.turns).max();
        let last = longest.unwrap_or(report.run.counts.turns);
        let said = match shown.len() {
            0 => lang.turns_of_rounds_skipped(),
            1..=MOST_FRAMES => return skipped::omission(lang, shown, last),
            _ => lang.too_many_frames(MOST_FRAMES),
        };
        // Each round shows the turns that are asked for.
        let each = (MOST_FRAMES / report.run.rounds.len().max(1)).saturating_sub(1) as u64;
        Some(Omission {
            said,
            offered: [0, last.min(each).min(skipped::OFFERED)],
        })
    }

    /// Says that the tree is too large, and offers as much of it as can be drawn.
    pub fn smaller_tree(&self) -> Omission {
        let (notation, method) = (self.report.notation, self.report.method);
        let turns = Vec::from_iter(1..=MAX_NODES / 2);
        let trace = self.growth(turns.len() as u64);
        let fits = |&last: &usize| {
            trace.iter().flat_map(|trace| &trace.rounds).all(|round| {
                let turns = round.turns.get(..=last).unwrap_or(&round.turns);
                tree::figure(notation, method, turns).is_ok()
            })
        };
        let last = if trace.is_ok() {
            turns.partition_point(fits) as u64
        } else {
            0
        };
        Omission {
            said: notation.lang.tree_too_large(MAX_NODES, last),
            offered: [0, last],
        }
    }

    pub fn film(&self) -> Option<Film> {
        let ((moments, captions), scenery) = (self.script()?, self.scenery().ok()?);
        let scenes = self.scenes(&moments);
        let figures =
            scenes
                .iter()
                .zip(&moments)
                .map(|(scene, &moment)| match self.branches(moment) {
                    Some(branches) => scenery.traversal(scene, &branches),
                    None => scenery.frame(scene),
                });
        let film = Film {
            frames: figures.zip(captions).collect(),
            legend: Some(scenery.legend(LegendKind::Search, 0.0)),
        };
        Some(self.film_with_code(film, &moments))
    }

    pub fn tree_film(&self) -> Option<Film> {
        let (notation, (moments, captions)) = (self.report.notation, self.script()?);
        let trace = self
            .growth(moments.iter().map(|&(_, turn)| turn).max()?)
            .ok()?;
        let frame = |(&(index, turn), caption): (&trace::RoundAndTurn, Text)| {
            let round = trace.rounds.iter().find(|round| round.index == index)?;
            let figure = tree::frame(notation, self.report.method, &round.turns, turn as usize)?;
            Some((figure, caption))
        };
        let film = Film {
            frames: moments
                .iter()
                .zip(captions)
                .map(frame)
                .collect::<Option<_>>()?,
            legend: Some(tree::legend(notation.lang, 0.0)),
        };
        Some(self.film_with_code(film, &moments))
    }
}
