//! The code of a search beside its figure, with the lines that a turn runs.

mod listing;

use crate::document::Figure;
use crate::document::draw::code::{self, CodeLine};
use crate::document::draw::legend;
use crate::engine::rules::GoalTest;
use crate::engine::trace::RoundAndTurn;
use crate::engine::{self, Admission, Event, Limits, Method, Notice, Outcome, Refusal};
use crate::report::search::SearchReport;

/// What a line does, which tells in which turns it runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineRole {
    Start,
    Pop,
    Skip,
    Found,
    /// The popped node is not the goal.
    GoOn,
    AtLimit,
    WithinLimit,
    Cycle,
    Expand,
    Child,
    /// A child passes the check for duplicates.
    Pass,
    Enter,
    Prune,
    Fail,
}

/// The code, for each of `moments`, which is sorted.
pub fn listings(report: &SearchReport, limits: Limits, moments: &[RoundAndTurn]) -> Vec<Figure> {
    let (problem, method) = (report.notation.problem, report.method);
    let (mut figures, mut events) = (Vec::new(), Vec::new());
    let mut moment: Option<RoundAndTurn> = None;
    engine::observe(problem, method, limits, &mut |notice| match notice {
        Notice::Event(event) => events.push(event),
        Notice::Popped(_) => {}
        Notice::TurnEnded(now) => {
            moment = match (moment, now.popped()) {
                (Some((round, turn)), Some(_)) => Some((round, turn + 1)),
                _ => Some((moment.map_or(0, |(round, _)| round + 1), 0)),
            };
            if moments.get(figures.len()) == moment.as_ref() {
                let mut steps = match now.popped() {
                    Some(_) => steps(method, now.is_goal(), &events),
                    None => vec![LineRole::Start],
                };
                steps.extend(match report.run.outcome {
                    _ if moment != Some(report.run.end()) => None,
                    Outcome::Found(_) if now.popped().is_some() => Some(LineRole::Found),
                    Outcome::Exhausted | Outcome::Cutoff => Some(LineRole::Fail),
                    _ => None,
                });
                figures.push(draw(report, &steps));
            }
            events.clear();
        }
    });
    figures
}

/// The code before any turn.
pub fn unmarked(report: &SearchReport) -> Figure {
    draw(report, &[])
}

fn steps(method: Method, is_goal: bool, events: &[Event]) -> Vec<LineRole> {
    let mut steps = vec![LineRole::Pop];
    if !is_goal || method.rules.goal_test == GoalTest::Generation {
        steps.push(LineRole::GoOn);
        steps.extend(if events.contains(&Event::AtLimit) {
            &[LineRole::AtLimit][..]
        } else if events.contains(&Event::Cycle) {
            &[LineRole::WithinLimit, LineRole::Cycle]
        } else {
            &[LineRole::WithinLimit, LineRole::Expand]
        });
    }
    for event in events {
        steps.extend(match event {
            Event::Skipped(_) => &[LineRole::Skip][..],
            Event::Pruned(_) => &[LineRole::Prune],
            Event::AtLimit | Event::Cycle => &[],
            Event::Child(child) => match child.admission {
                Admission::Refused(Refusal::OverThreshold { .. }) => {
                    &[LineRole::Child, LineRole::Pass][..]
                }
                Admission::Refused(_) => &[LineRole::Child],
                _ => &[LineRole::Child, LineRole::Pass, LineRole::Enter],
            },
        });
    }
    steps
}

fn draw(report: &SearchReport, steps: &[LineRole]) -> Figure {
    let lang = report.notation.lang;
    let lines = listing::lines(report.notation, report.method);
    let marked = lines.iter().map(|line| CodeLine {
        depth: line.depth,
        text: &line.text,
        is_marked: steps.contains(&line.step),
    });
    let figure = code::listing(&marked.collect::<Vec<_>>());
    let key = (!steps.is_empty()).then(|| (code::sample(), lang.is_run().to_string()));
    figure.above(legend(key, 0.0))
}
