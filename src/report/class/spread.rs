//! How the class did on each question, and the misconceptions that are worth going over again.

use super::ClassReport;
use crate::class::Student;
use crate::document::draw::chart;
use crate::document::{Document, DocumentBlock, Figure, Table, Text};
use crate::judge::Mistake;

/// The bands of a spread: fifths of the points, and then full marks.
const BANDS: usize = 6;
const LONGEST_BAR: usize = 30;
/// In a smaller class, even one student's mistake is worth saying again to all.
const LARGE_CLASS: usize = 10;
/// Fewer students than this have no spread to speak of.
pub(super) const FEWEST: usize = 3;

/// How a format shows a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureStyle {
    Figures,
    Characters,
}

impl<'a> ClassReport<'a> {
    pub fn present(&self) -> impl Iterator<Item = &'a Student> + use<'a> {
        self.students.iter().filter(|student| !student.is_absent())
    }

    /// The sure scores of one question. A mark for the whole paper says nothing of it.
    fn scores(&self, question: usize) -> Vec<f64> {
        let answers = self.present().map(|student| &student.answers[question]);
        let known =
            answers.filter(|answer| answer.decision.score.is_some() || answer.mark.is_sure());
        known
            .filter_map(|answer| answer.decision.score.or(answer.mark.score))
            .collect()
    }

    pub(super) fn add_spreads(&self, document: &mut Document, drawing: PictureStyle) {
        if self.present().count() < FEWEST {
            return;
        }
        let (lang, mut figures, mut lines) = (self.lang, Vec::new(), Vec::new());
        for (question, subject) in self.subjects().into_iter().enumerate() {
            let scores = self.scores(question);
            let points = self.scheme.questions[question].points;
            if scores.is_empty() {
                continue;
            }
            let mean = self.fraction(scores.iter().sum::<f64>() / scores.len() as f64, points);
            let heading = lang.labelled(subject, lang.mean_mark(mean));
            let bands = self.bands(&scores, points);
            figures.push(chart::columns(&bands).headed(&heading));
            lines.push(heading);
            lines.extend(bars(&bands));
        }
        if !figures.is_empty() {
            document.heading(lang.spread_of_marks());
            match drawing {
                PictureStyle::Figures => {
                    let pairs = figures
                        .chunks(2)
                        .map(|pair| Figure::flow(pair.to_vec(), f64::MAX));
                    document.blocks.extend(pairs.map(DocumentBlock::Figure));
                }
                PictureStyle::Characters => document.lines(lines),
            }
        }
    }

    /// Each band's points, and how many scores are in it.
    fn bands(&self, scores: &[f64], points: f64) -> Vec<(String, usize)> {
        let fifths = (BANDS - 1) as f64;
        let band = |score: f64| {
            if score >= 1.0 {
                BANDS - 1
            } else {
                ((score * fifths + 1e-9) as usize).min(BANDS - 2)
            }
        };
        let edge = |index: usize| {
            self.lang
                .decimal((index as f64 * points / fifths * 100.0).round() / 100.0)
        };
        let label = |index| {
            if index + 1 == BANDS {
                edge(index)
            } else {
                format!("< {}", edge(index + 1))
            }
        };
        let count = |index| scores.iter().filter(|&&score| band(score) == index).count();
        Vec::from_iter((0..BANDS).map(|index| (label(index), count(index))))
    }

    /// Those that have a price, the most widespread first, each with what to say again.
    pub(super) fn add_misconceptions(&self, document: &mut Document) {
        let lang = self.lang;
        let mut counts = crate::class::patterns::frequencies(self.students, self.scheme);

        counts.retain(|&(_, count)| count > 1 || self.present().count() < LARGE_CLASS);
        let row = |(mistake, count): (Mistake, usize)| {
            let shows = |question: usize| {
                self.present()
                    .filter(|student| student.main_cause(self.scheme) == Some(mistake))
                    .any(|student| student.answers[question].cause() == Some(mistake))
            };
            let subjects = self
                .subjects()
                .into_iter()
                .enumerate()
                .filter(|&(question, _)| shows(question));
            let subjects = Text::join(subjects.map(|(_, subject)| subject), ", ");
            Some(vec![
                lang.mistake(mistake),
                count.into(),
                subjects,
                lang.reminder(mistake)?,
            ])
        };
        let rows: Vec<_> = counts.into_iter().filter_map(row).collect();
        if !rows.is_empty() && self.present().count() >= FEWEST {
            document.heading(lang.to_go_over());
            document.table(Table::new(
                [
                    lang.misconception(),
                    lang.students(),
                    lang.questions(),
                    lang.to_recall(),
                ],
                rows,
            ));
        }
    }
}

fn bars(bands: &[(String, usize)]) -> Vec<Text> {
    let most = bands
        .iter()
        .map(|&(_, count)| count)
        .fold(LONGEST_BAR, usize::max);
    let width = bands
        .iter()
        .map(|(label, _)| label.len())
        .max()
        .unwrap_or(0);
    let bar = |(label, count): &(String, usize)| {
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most));
        format!("  {label:>width$} |{bar} {count}").into()
    };
    bands.iter().map(bar).collect()
}
