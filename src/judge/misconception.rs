//! Naming the likely cause of an answer's findings, by replaying it under changed rules.
//!
//! A mistaken rule fits if it cures some of the answer's slips and brings no new one: wherever it
//! could act, the student followed it.

use rustc_hash::FxHashSet;

use super::Explanation;
use super::assessment::{Assessment, Ending, FEW_SLIPS, Priced, Refutes, RowPart, Slip};
use super::exercise::Exercise;
use super::replay::Replay;
use super::rulebook::Rulebook;
use super::{Conclusion, Finding, Mark, Mistake, Note, Place, Reason, Transcript};
use crate::answer::result::Stated;
use crate::engine::rules::GoalTest;
use crate::problem::State;

/// A rule may leave `FEW_SLIPS`, or one for every `CURES_PER_SLIP` that it cures. With more, it may fit by chance.
const CURES_PER_SLIP: usize = 4;

/// An answer that can be held against any rules.
pub trait Assess {
    /// Judges its rows.
    fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, refutes: Refutes) -> Assessment;

    /// Judges its result, and sets the work that was due.
    fn conclude(&self, exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment);

    fn start(&self) -> Option<State>;

    fn stated(&self) -> &Stated;

    fn has_rows(&self) -> bool;

    /// False for a form that was handed back as it came.
    fn is_given(&self) -> bool {
        self.has_rows() || self.stated().path.is_some() || self.stated().cost.is_some()
    }
}

pub struct Diagnosis {
    /// Under the exercise's own rules.
    pub assessment: Assessment,
    pub explanations: Vec<Explanation>,
    pub priced: Option<Priced>,
}

/// A replay that fits, with what it leaves wrong.
struct FittingReplay<'a> {
    replay: &'a Replay,
    assessment: Assessment,
    cured: usize,
    leaves_many: bool,
}

impl Diagnosis {
    pub fn into_mark(self, transcripts: Vec<Transcript>, fingerprint: u64) -> Mark {
        Mark {
            explanations: self.explanations,
            fingerprint,
            ..self.assessment.into_mark(self.priced, transcripts)
        }
    }

    fn unpriced(assessment: Assessment, explanations: Vec<Explanation>) -> Self {
        Self {
            assessment,
            explanations,
            priced: None,
        }
    }
}

impl FittingReplay<'_> {
    /// One node out of turn is a slip, even if another algorithm or other costs would have popped it.
    fn is_by_chance(&self, plain: &Assessment) -> bool {
        let mut places = plain.findings.iter().map(|finding| finding.place);
        self.cured < 2
            && match self.replay.explanation.mistake {
                Mistake::OtherAlgorithm => true,
                Mistake::EdgeCostAsG | Mistake::HAddedToG => {
                    places.all(|place| place == Place::Popped)
                }
                _ => false,
            }
    }

    /// Whether the table overruns under this rule, or merely stops where another goal test would end it.
    fn ends_wrongly(&self, exercise: &Exercise, stated: &Stated, plain: &Assessment) -> bool {
        // A student who thinks that the search has ended writes its result.
        let has_result = stated.path.is_some() || stated.cost.is_some();
        let is_abandoned = plain.ending == Ending::Unfinished && !has_result;
        let has_other_test =
            self.replay.rulebook.method.rules.goal_test != exercise.method.rules.goal_test;
        matches!(self.assessment.ending, Ending::Overrun(_)) || (is_abandoned && has_other_test)
    }

    fn cures(&self, finding: &Finding) -> bool {
        let mut left = self.assessment.findings.iter();
        left.all(|left| (left.round, left.turn) != (finding.round, finding.turn))
    }

    fn leaves_much(&self) -> bool {
        self.leaves_many || self.assessment.ending != Ending::Finished
    }
}

pub fn diagnose(exercise: &Exercise, answer: &impl Assess) -> Diagnosis {
    if exercise.terms.is_result_only() || !answer.has_rows() {
        let table = || answer.assess(exercise, &exercise.rulebook, &|_| false);
        let assessment =
            exercise.judge_result_alone(answer.stated(), answer.has_rows().then(table));
        return Diagnosis::unpriced(assessment, Vec::new());
    }
    let mut assessment = answer.assess(exercise, &exercise.rulebook, &|_| false);
    answer.conclude(exercise, &exercise.rulebook, &mut assessment);
    if assessment.slips.is_empty() {
        return Diagnosis::unpriced(assessment, Vec::new());
    }
    let other_start = answer
        .start()
        .filter(|&start| start != exercise.marking.problem.start);
    let from_there = other_start.map(|start| Replay::from_other_start(&exercise.rulebook, start));
    let slips: FxHashSet<_> = assessment.slips.iter().copied().collect();
    let replays = exercise.replays().iter().chain(&from_there);
    let fits: Vec<_> = replays
        .filter_map(|replay| fit(exercise, answer, replay, &assessment, &slips))
        .collect();

    let mut explanations = explanations(&assessment, &fits, answer.stated());
    let Some((explanation, priced)) = cheapest(exercise, answer, &assessment, fits) else {
        return Diagnosis::unpriced(assessment, explanations);
    };
    if !explanations
        .iter()
        .any(|known| known.mistake == explanation.mistake)
    {
        explanations.push(explanation.clone());
    }
    if explanation.mistake == Mistake::OtherAlgorithm && priced.assessment.slips.is_empty() {
        // Following through would take it for a series of slips.
        assessment.findings.truncate(1);
        explanations = vec![explanation];
    }
    add_later_findings(&mut assessment, &priced.assessment);
    Diagnosis {
        assessment,
        explanations,
        priced: Some(priced),
    }
}

/// Holds the answer against a mistaken rule. None unless the rule cures some of `slips`, which are those
/// of the `plain` assessment under the right rules, and adds none.
fn fit<'a>(
    exercise: &Exercise,
    answer: &impl Assess,
    replay: &'a Replay,
    plain: &Assessment,
    slips: &FxHashSet<Slip>,
) -> Option<FittingReplay<'a>> {
    if replay.rulebook.goes_past_goal() && !matches!(plain.ending, Ending::Overrun(_)) {
        return None;
    }
    let is_new = |slip: &Slip| was_judged(plain, slip) && !slips.contains(slip);
    let assessment = answer.assess(exercise, &replay.rulebook, &is_new);
    if assessment.ending == Ending::Refuted || assessment.slips.iter().any(is_new) {
        return None;
    }
    let left: FxHashSet<_> = assessment.slips.iter().collect();
    // Only an early goal test accounts for a table that stops too soon, and is otherwise right.
    let ends_early = replay.rulebook.method.rules.goal_test == GoalTest::Generation;
    let is_cured = |slip: &&Slip| {
        was_judged(&assessment, slip)
            && !left.contains(slip)
            && (slip.part != RowPart::End || ends_early)
    };
    let cured = Vec::from_iter(slips.iter().filter(is_cured));
    let is_far_fetched = match replay.explanation.mistake {
        Mistake::OtherAlgorithm => {
            left.len() > cured.len() || only_reorders(exercise, replay, plain, left.is_empty())
        }
        // An early test judges nothing after the goal's entry. If the goal still leaves in its turn, what is wrong there is a slip.
        Mistake::EarlyGoalTest => cured.iter().all(|slip| slip.part.state().is_some()),
        _ => false,
    };
    if cured.is_empty() || is_far_fetched {
        return None;
    }
    // A rule does not explain an unfinished table if it cures slips only by skipping their rows.
    let is_scored = |slip: &&Slip| assessment.rows.iter().any(|row| row.at == slip.at);
    let only_skips =
        plain.ending == Ending::Unfinished && !ends_early && !cured.iter().any(is_scored);
    Some(FittingReplay {
        leaves_many: only_skips || left.len() > FEW_SLIPS.max(cured.len() / CURES_PER_SLIP),
        replay,
        assessment,
        cured: cured.len(),
    })
}

/// Whether all that another algorithm would explain is the order within lists, which a heap may match by
/// chance. A queue differs from a stack by nothing else, so a swap of those counts if it `cures_all`.
fn only_reorders(
    exercise: &Exercise,
    replay: &Replay,
    plain: &Assessment,
    cures_all: bool,
) -> bool {
    let has_heap =
        replay.rulebook.method.algorithm.has_ties() || exercise.method.algorithm.has_ties();
    let mut findings = plain.findings.iter();
    findings.all(|finding| finding.reasons == [Reason::Order]) && (has_heap || !cures_all)
}

fn was_judged(assessment: &Assessment, slip: &Slip) -> bool {
    !matches!(assessment.ending, Ending::Overrun(from) if slip.at >= from)
}

/// Of the rules that account for the most, the one that costs least.
///
/// A rule that leaves much wrong counts only if it lowers the mark: it excuses nothing, but further
/// mistakes must not be a way out of its price.
fn cheapest(
    exercise: &Exercise,
    answer: &impl Assess,
    plain: &Assessment,
    mut fits: Vec<FittingReplay>,
) -> Option<(Explanation, Priced)> {
    fits.retain(|fit| {
        !fit.ends_wrongly(exercise, answer.stated(), plain) && !fit.is_by_chance(plain)
    });
    let prices = &exercise.marking.terms.prices;
    let priced = fits
        .into_iter()
        .filter_map(|fit| Some((prices.of(fit.replay.explanation.mistake)?, fit)));
    // At one price, the narrowest rule is the one to name.
    let (price, fit) = priced.min_by_key(|(price, fit)| {
        (
            fit.leaves_much(),
            fit.assessment.slips.len(),
            price.percent,
            price.mistake != Mistake::NoReopening,
            price.mistake,
        )
    })?;
    let (leaves_much, replay, mut assessment) = (fit.leaves_much(), fit.replay, fit.assessment);
    answer.conclude(exercise, &replay.rulebook, &mut assessment);
    if plain.result == Conclusion::Right {
        // The true result is right under any rule.
        assessment.result = Conclusion::Right;
        assessment
            .findings
            .retain(|finding| finding.reasons != [Reason::Result]);
    } else if assessment.result == Conclusion::Right {
        assessment.result = Conclusion::FollowsTheRule;
    }
    if price.mistake == Mistake::OtherAlgorithm {
        assessment.note(Note::OtherAlgorithm);
    }
    let priced = Priced {
        price,
        assessment,
        leaves_much,
    };
    (!leaves_much || priced.sum().score() < plain.sum().score())
        .then(|| (replay.explanation.clone(), priced))
}

/// What costs points under the mistaken rule must be listed, even where the right rules judged nothing.
fn add_later_findings(plain: &mut Assessment, priced: &Assessment) {
    let last_turn = plain.findings.iter().filter_map(|own| own.turn).max();
    let mut later = priced.findings.clone();
    later.retain(|finding| match finding.turn {
        Some(_) => plain.overrun_from().is_some() && finding.turn > last_turn,
        None => plain.findings.iter().all(|own| own.place != finding.place),
    });
    plain.findings.extend(later);
    plain.findings.sort_by_key(|finding| finding.turn.is_none());
}

/// All the rules that do best, since a trace cannot tell them apart, and what shows in single cells.
fn explanations(plain: &Assessment, fits: &[FittingReplay], stated: &Stated) -> Vec<Explanation> {
    let only_stops_short = matches!(plain.slips[..], [only] if only.part == RowPart::End);
    if stated.path.is_none() && only_stops_short {
        return vec![Explanation::of(Mistake::Unfinished)];
    }
    let close = fits.iter().filter(|fit| !fit.leaves_many);
    let (mut presets, mut best): (Vec<_>, Vec<_>) =
        close.partition(|fit| fit.replay.explanation.preset.is_some());
    let fewest = best.iter().map(|fit| fit.assessment.slips.len()).min();
    best.retain(|fit| Some(fit.assessment.slips.len()) == fewest);
    presets.retain(|fit| fit.assessment.slips.is_empty());

    let explanation = |fit: &&FittingReplay| fit.replay.explanation.clone();
    let mut explanations = Vec::from_iter(best.iter().map(explanation));
    explanations.extend(local_mistakes(plain, best).map(Explanation::of));
    explanations.sort_by_key(|own| (own.mistake == Mistake::OtherPreset, own.mistake));
    explanations.dedup_by_key(|own| own.mistake);
    explanations.extend(presets.iter().map(explanation));
    explanations
}

/// The own cause of each finding in a row, unless one of `fits` cures that finding and another one.
fn local_mistakes(
    plain: &Assessment,
    mut fits: Vec<&FittingReplay>,
) -> impl Iterator<Item = Mistake> {
    let in_rows = plain.findings.iter().filter(|own| own.turn.is_some());
    fits.retain(|fit| in_rows.clone().filter(|own| fit.cures(own)).count() > 1);
    let uncured = in_rows.filter(move |finding| !fits.iter().any(|fit| fit.cures(finding)));
    uncured.flat_map(Finding::mistakes)
}
