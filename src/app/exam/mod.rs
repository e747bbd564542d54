//! An exam: its questions, and the task that each sets on each variant.
//!
//! `generate` and `check` both start here, from a file or from a list of algorithms, so that a
//! sheet asks for exactly what is marked.

pub mod errors;
mod file;
pub mod folder;
mod record;
mod task;

use strum::VariantArray;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::record::with_canonical_keys;
pub use self::task::PosedQuestion;
use super::options::Options;
pub use super::question_kind::QuestionKind;
use super::source::OpenedProblem;
use crate::base::diagnostic::{Diagnostic, Result, Source, Span};
use crate::base::lang::{Lang, Style};
use crate::base::message::Message;
use crate::engine::rules::{Algorithm, Choices};
use crate::judge::scheme::{self, HUNDREDTH, Scheme};
use crate::judge::{ByHand, Prices};

pub const DEFAULT_OUT_OF: f64 = 20.0;

#[derive(Default)]
pub struct Exam {
    /// None if it was typed as a list of algorithms.
    pub source: Option<Arc<Source>>,
    pub title: Option<String>,
    pub instructions: Vec<String>,
    style: Option<Style>,
    pub rules: Choices,
    prices: Prices,
    step: f64,
    out_of: Option<f64>,
    /// Its seed, and what `[variants]` says of the maps.
    pub variants: Options,
    pub queens: Option<u32>,
    /// A class takes the `count` of its variants in turn, and not one each.
    pub is_shared: bool,
    /// Whether the verdict on h differs between the maps. None if its file does not say.
    pub mixes_verdicts: Option<bool>,
    pub questions: Vec<ExamQuestion>,
}

pub struct ExamQuestion {
    id: String,
    pub kind: QuestionKind,
    points: f64,
    text: Vec<String>,
    /// None for the student's own map or board.
    pub problem: Option<Arc<FixedProblem>>,
    by_hand: Option<ByHand>,
    pub options: Options,
    setting: usize,
    /// Each key of its table, with its value as typed and its place. `algorithm` comes first.
    keys: Vec<(String, String, Span)>,
}

/// A problem that is the same for everyone.
pub struct FixedProblem {
    /// As the exam calls it.
    name: String,
    source: Arc<Source>,
    is_bundled: bool,
    loaded: OpenedProblem,
}

/// The code, the map and the board that differ from one student to the next.
#[derive(Default)]
pub struct Variant {
    pub code: Option<String>,
    pub map: Option<OpenedProblem>,
    pub board: Option<OpenedProblem>,
}

impl Exam {
    /// The short way to write an exam:
    /// each question and the whole paper are out of the same number.
    pub fn plain(kinds: &[QuestionKind], options: &Options) -> Self {
        let out_of = options.out_of.unwrap_or(DEFAULT_OUT_OF);
        let question = |(&kind, number): (&QuestionKind, usize)| ExamQuestion {
            id: number.to_string(),
            kind,
            points: out_of,
            text: Vec::new(),
            problem: None,
            by_hand: None,
            options: options.clone(),
            setting: 0,
            keys: Vec::new(),
        };
        let questions = kinds.iter().zip(1..).map(question).collect();
        Self {
            step: HUNDREDTH,
            out_of: Some(out_of),
            questions,
            ..Self::default()
        }
    }

    /// Whether it says no more than `generate ALGORITHMS` can.
    /// Its sheets then show no numbers and no points.
    pub fn is_plain(&self) -> bool {
        let is_plain = |question: &ExamQuestion| {
            let is_short =
                |key: &str| ["algorithm", "points", "depth", "width", "weight"].contains(&key);
            Some(question.points) == self.out_of
                && question.keys.iter().all(|(key, ..)| is_short(key))
        };
        self.step == HUNDREDTH
            && self.title.is_none()
            && self.rules.specific.is_empty()
            && self.prices == Prices::default()
            && self.questions.iter().all(is_plain)
    }

    pub fn kinds(&self) -> Vec<QuestionKind> {
        self.questions
            .iter()
            .map(|question| question.kind)
            .collect()
    }

    /// The questions on the student's own map or board.
    pub fn own(&self) -> impl Iterator<Item = &ExamQuestion> {
        self.questions
            .iter()
            .filter(|question| question.problem.is_none() && question.by_hand.is_none())
    }

    /// Whether a question of this kind is on the student's own map or board.
    pub fn asks(&self, kind: QuestionKind) -> bool {
        self.own().any(|question| question.kind == kind)
    }

    /// The files that it has been read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        let fixed = self.questions.iter().flat_map(|question| &question.problem);
        let own = self.source.iter().map(|source| PathBuf::from(&source.name));
        fixed
            .flat_map(|fixed| fixed.loaded.paths.clone())
            .chain(own)
            .collect()
    }

    /// `out_of`, if given, replaces the exam's own total.
    pub fn scheme(&self, out_of: Option<f64>) -> Scheme {
        let question = |question: &ExamQuestion| scheme::Question {
            id: question.id.clone(),
            points: question.points,
            text: question.text.clone(),
            given: Vec::new(),
            setting: question.setting,
        };
        let sum: f64 = self.questions.iter().map(|question| question.points).sum();
        Scheme {
            title: self.title.clone(),
            instructions: self.instructions.clone(),
            questions: self.questions.iter().map(question).collect(),
            out_of: out_of
                .or(self.out_of)
                .unwrap_or((sum * 100.0).round() / 100.0),
            step: self.step,
            has_labels: !self.is_plain(),
        }
    }

    /// For each variant, the task of each question. One on a fixed problem is shared by all.
    pub fn pose(&self, variants: Vec<Variant>) -> Result<Vec<Vec<Arc<PosedQuestion>>>> {
        let fixed = |question: &ExamQuestion| {
            if let Some(by_hand) = &question.by_hand {
                return Ok(Some(Arc::new(PosedQuestion::by_hand(by_hand.clone()))));
            }
            let pose = |fixed: &Arc<FixedProblem>| {
                self.pose_one(question, &fixed.loaded)
                    .map_err(|error| error.within(&fixed.source))
            };
            question.problem.as_ref().map(pose).transpose()
        };
        let shared = self
            .questions
            .iter()
            .map(fixed)
            .collect::<Result<Vec<_>>>()?;
        let of_variant = |mut variant: Variant| {
            if let (None, Some(loaded)) = (&self.source, &variant.map)
                && variant.board.is_none()
            {
                let posed =
                    PosedQuestion::all(loaded, &self.kinds(), &self.questions[0].options, self)?;
                return Ok(posed.into_iter().map(Arc::new).collect());
            }
            if let (Some(map), Some(_)) = (&mut variant.map, &self.source) {
                // The exam's settings override those in the file of a map.
                (map.tuning, map.rules) = (Options::default(), self.rules.clone());
            }
            let pose = |(question, shared): (&ExamQuestion, &Option<Arc<PosedQuestion>>)| {
                let own = if question.kind == QuestionKind::HillClimbing {
                    &variant.board
                } else {
                    &variant.map
                };
                match (shared, own) {
                    (Some(shared), _) => Ok(Arc::clone(shared)),
                    (None, Some(loaded)) => self.pose_one(question, loaded),
                    (None, None) => Err(errors::lost_variant(
                        variant.code.as_deref().unwrap_or_default(),
                    )),
                }
            };
            self.questions.iter().zip(&shared).map(pose).collect()
        };
        variants.into_iter().map(of_variant).collect()
    }

    fn pose_one(
        &self,
        question: &ExamQuestion,
        loaded: &OpenedProblem,
    ) -> Result<Arc<PosedQuestion>> {
        let posed = PosedQuestion::all(loaded, &[question.kind], &question.options, self);
        let mut posed = posed.map_err(|error| self.locate(question, error))?;
        Ok(Arc::new(posed.remove(0)))
    }

    /// Points at the key that an error is about, and calls it by its name in a file.
    pub fn locate(&self, question: &ExamQuestion, error: Diagnostic) -> Diagnostic {
        let (Some(source), true) = (&self.source, error.spans.is_empty()) else {
            return error;
        };
        let cause = error.cause.word(Lang::En);
        let is_meant = |(key, typed, _): &&(String, String, Span)| {
            cause.contains(&format!("--{key} "))
                || (key != "algorithm" && cause.contains(&format!("`{typed}`")))
        };
        let place = question
            .keys
            .iter()
            .find(is_meant)
            .or(question.keys.first())
            .map(|(.., place)| place.clone());
        let as_key = |message: &Message| {
            Message::worded(|lang| {
                let text = message.word(lang).replace("depth N", "depth = N");
                text.replace("width K", "width = K").replace("--", "")
            })
        };
        Diagnostic {
            cause: as_key(&error.cause),
            help: error.help.as_ref().map(as_key),
            ..error
        }
        .at(place)
        .within(source)
    }

    /// The exam's rules come after a problem's own, and a preset sets those aside.
    fn impose_rules(&self, loaded: &mut OpenedProblem) {
        if self.rules.general.preset.is_some() {
            loaded.rules = Choices::default();
        }
        let (own, all) = (&mut loaded.rules.specific, Algorithm::VARIANTS.iter());
        own.extend(all.map(|&algorithm| (algorithm, self.rules.general.clone())));
        own.extend(self.rules.specific.iter().cloned());
    }
}
