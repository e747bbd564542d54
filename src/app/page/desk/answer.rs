//! One answer on the desk: its key, its doubts, and the mark that each way of settling it gives.

use std::sync::Arc;

use serde::Serialize;

use super::{BinderFile, Desk};
use crate::answer::doubt::{Cause, Doubt};
use crate::app::Result;
use crate::app::binder::Binder;
use crate::app::binder::marked::Target;
use crate::app::binder::settlement::{Settlement, Written, cells, key_mark};
use crate::app::exam::PosedQuestion;
use crate::base::diagnostic::diagnostics;
use crate::base::keyword::Keyword;
use crate::base::message::Message;
use crate::class::Student;
use crate::document::format::html;
use crate::files::Unreadable;
use crate::judge::scheme::hundredths;
use crate::judge::{Conclusion, Mark, Place};
use crate::report::exam;

diagnostics! {
    not_a_mark(most) {
        "a mark is a number from 0 to {most}", "une note est un nombre de 0 à {most}"
        => "for a half, type 0.5 or 0,5", "pour un demi-point, tapez 0,5 ou 0.5"
    }
    no_score() {
        "this gives no mark", "cela ne donne pas de note"
        => "type one, or choose another way", "tapez-en une, ou choisissez une autre façon"
    }
    unreadable(why) {
        "this table cannot be marked yet", "ce tableau ne peut pas encore être noté" => "{why}", "{why}"
    }
}

/// For the whole paper, only the keys and the decision are filled in.
#[derive(Default, Serialize)]
pub struct AnswerView {
    /// Pieces of HTML. There is none if nothing says which variant the student had.
    keys: Vec<String>,
    doubts: Vec<DoubtView>,
    proposal: Option<f64>,
    /// The answer as it was read; else the key's headings over empty rows.
    read: Option<Written>,
    /// That text has lost something: it does not score as the answer does.
    is_read_in_part: bool,
    /// The key as text, and as rows to tick.
    right: Option<Written>,
    rows: Vec<KeyTable>,
    misconceptions: Vec<Misconception>,
    decision: Option<DecisionView>,
    /// The paths of all the decisions on it, which a new one replaces.
    records: Vec<String>,
}

#[derive(Serialize)]
struct DoubtView {
    cause: String,
    place: String,
    /// The student's own words.
    quote: Option<String>,
}

#[derive(Serialize)]
struct KeyTable {
    /// The headings, then each row.
    cells: Vec<Vec<String>>,
    points: Vec<f64>,
}

#[derive(Serialize)]
struct Misconception {
    word: &'static str,
    name: String,
    points: f64,
}

#[derive(Serialize)]
struct DecisionView {
    way: Settlement,
    comment: String,
    points: f64,
    counts: bool,
}

#[derive(Serialize)]
pub struct SettledMark {
    points: f64,
    /// How it adds up, as a piece of HTML.
    working: String,
    /// What the judge could not account for, in a table that the teacher has corrected.
    doubts: Vec<DoubtView>,
}

impl Desk {
    pub fn answer(&self, binder: &Binder, target: Target) -> Result<AnswerView> {
        let ((student, points), decisions) = (self.at(target)?, binder.decisions()?);
        let standings = self.marked.with(&decisions).on.remove(&target);
        let standings = standings.unwrap_or_default();
        // A question that is the same for all has one key, whatever the variant.
        let variants = &self.marked.posed;
        let has_key = |&question: &usize| {
            let is_shared =
                |variant: &Vec<_>| Arc::ptr_eq(&variant[question], &variants[0][question]);
            student.code.is_some() || variants.iter().all(is_shared)
        };
        let questions = target
            .1
            .map_or(0..student.answers.len(), |only| only..only + 1);
        let posed = questions
            .filter(has_key)
            .map(|own| &*variants[student.variant][own]);
        let posed = Vec::from_iter(posed);
        let key = |posed: &PosedQuestion| html::fragment(&posed.feedback(self.lang).key_alone());
        let mut view = AnswerView {
            keys: posed.iter().map(|posed| key(posed)).collect(),
            records: standings.iter().map(|own| own.path.to_owned()).collect(),
            decision: standings.first().map(|standing| DecisionView {
                way: standing.decision.way.clone(),
                comment: standing.decision.comment.clone(),
                points: hundredths(standing.decision.score, points),
                counts: standing.counts,
            }),
            ..AnswerView::default()
        };
        if let Some(question) = target.1 {
            let mark = &student.answers[question].mark;
            view.doubts = mark.doubts.iter().map(|own| self.doubt(own)).collect();
            view.proposal = proposal(student, question).map(|score| hundredths(score, points));
            if let [posed] = posed[..] {
                self.add_ways(&mut view, posed, mark, points);
            }
        }
        Ok(view)
    }

    fn add_ways(&self, view: &mut AnswerView, posed: &PosedQuestion, mark: &Mark, points: f64) {
        let Some(key) = key_mark(posed) else { return };
        let feedback = posed.feedback(self.lang);
        let worth = |mark: Mark| hundredths(mark.score.unwrap_or_default(), points);
        let mut rows = 0..;
        for transcript in &key.transcripts {
            let cells = cells(&feedback.as_read(transcript));
            let lost = |row| points - worth(key.less(&[row], false, None));
            let points = rows.by_ref().take(cells.len() - 1).map(lost).collect();
            view.rows.push(KeyTable { cells, points });
        }
        let prices = exam::prices(feedback, &posed.task).into_iter();
        view.misconceptions
            .extend(prices.map(|price| Misconception {
                word: price.mistake.word(),
                name: self.lang.mistake(price.mistake).to_string(),
                points: worth(key.less(&[], false, Some(price))),
            }));
        let right = Written::key(posed, self.lang);
        let read = self.as_read(posed, mark, &right);
        view.is_read_in_part = mark.is_given() && read.mark(posed).score != mark.score;
        view.read = Some(read);
        view.right = Some(right);
    }

    /// A result that is neither right nor a finding is left out:
    /// it is then the one that the table leads to.
    fn as_read(&self, posed: &PosedQuestion, mark: &Mark, key: &Written) -> Written {
        let feedback = posed.feedback(self.lang);
        let tables = mark
            .transcripts
            .iter()
            .map(|own| cells(&feedback.as_read(own)));
        let mut tables = Vec::from_iter(tables.filter(|rows| rows.len() > 1));
        if tables.is_empty() {
            tables.clone_from(&key.tables);
            let rows = tables.iter_mut().flat_map(|rows| &mut rows[1..]);
            rows.flatten().for_each(String::clear);
        }
        let stated = mark.findings.iter().filter(|finding| {
            finding.turn.is_none() && finding.row.is_none() && !finding.found.is_empty()
        });
        let line = |place: Place, found: &str| self.lang.labelled(feedback.place(place), found);
        let lines = stated.map(|finding| line(finding.place, &finding.found).to_string());
        let mut result = Vec::from_iter(lines).join("\n");
        if result.is_empty() && mark.sum.is_some_and(|sum| sum.result == Conclusion::Right) {
            result.clone_from(&key.result);
        }
        Written { tables, result }
    }

    fn doubt(&self, doubt: &Doubt) -> DoubtView {
        let quote = match &doubt.cause {
            Cause::Leftover(text)
            | Cause::UnreadWork(text)
            | Cause::PerhapsResult(text)
            | Cause::ResultUnclear(text)
            | Cause::Unreadable(Unreadable::Value(text) | Unreadable::Cell { word: text, .. }) => {
                Some(text.clone())
            }
            _ => None,
        };
        let mut files = self.marked.pile.files.iter();
        let place = files.any(|file| file.path() == doubt.file).then(|| {
            let file = doubt.file.rsplit('/').next().unwrap_or_default().to_owned();
            self.lang.doubt_place(&Doubt {
                file,
                ..doubt.clone()
            })
        });
        DoubtView {
            cause: self.lang.doubt_cause(&doubt.cause).to_string(),
            place: place.unwrap_or_default().to_string(),
            quote,
        }
    }

    /// The mark that a way leads to, and the record that would make it count.
    pub fn settle(
        &self,
        target: Target,
        way: Settlement,
        comment: &str,
    ) -> Result<(SettledMark, BinderFile)> {
        let ((student, points), question) = (self.at(target)?, target.1);
        let posed = question.map(|question| &*self.marked.posed[student.variant][question]);
        let judged = posed.and_then(|posed| way.mark(posed));
        let doubts = judged.iter().flat_map(|mark| &mark.doubts);
        let doubts = Vec::from_iter(doubts.map(|own| self.doubt(own)));
        let (score, mark) = match (&way, question) {
            (Settlement::Number { typed }, _) => (Some(self.share(typed, points)?), None),
            (Settlement::Proposal, Some(question)) => {
                let mark = &student.answers[question].mark;
                (proposal(student, question), Some(mark))
            }
            _ => (judged.as_ref().and_then(|mark| mark.score), judged.as_ref()),
        };
        let why = || doubts.first().map(|doubt| unreadable(doubt.cause.as_str()));
        let score = score.ok_or_else(|| why().unwrap_or_else(no_score))?;
        let working = posed.zip(mark);
        let working = working.map(|(posed, mark)| posed.feedback(self.lang).working(mark));
        let outcome = SettledMark {
            points: hundredths(score, points),
            working: working.as_ref().map(html::fragment).unwrap_or_default(),
            doubts,
        };
        let decision = self.marked.decision(target, score, way, comment);
        Ok((outcome, decision.file()))
    }

    /// From 0 to 1. Either sign may set the decimals apart.
    fn share(&self, typed: &str, most: f64) -> Result<f64> {
        let digits = typed.trim().replace(',', ".");
        let is_plain = digits
            .chars()
            .all(|sign| sign.is_ascii_digit() || sign == '.');
        match digits.parse::<f64>() {
            Ok(points) if is_plain && points <= most => Ok(points / most),
            _ => Err(not_a_mark(Message::worded(|lang| lang.decimal(most)))),
        }
    }
}

/// No mark is proposed for a student who has handed in no file.
fn proposal(student: &Student, question: usize) -> Option<f64> {
    let score = student.answers[question].mark.score;
    score.filter(|_| !student.handed_in.is_empty())
}
