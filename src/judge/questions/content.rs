//! Sharing out tables that have no label among questions that differ by their problem or their options.
//!
//! What a cell says depends on the problem, so the files are read once for each setting.

use crate::answer::doubt::{Cause, Doubt};
use crate::judge::Task;
use crate::judge::matching::Candidate;
use crate::judge::paper::{self, Asked, File, Paper};

/// Trying a table means marking it, so only the first ones of each file are tried.
const MOST_TRIED: usize = 30;
/// A table that fits a question of another setting within this margin raises a doubt.
const CLEAR_LEAD: f64 = 0.15;
/// A title that names the algorithm counts for as much as a right answer, and another name as much against.
const TITLE_WEIGHT: f64 = 1.0;
/// Large enough that a question takes a table before a line that may only comment on one.
const LINE_PENALTY: f64 = 2.0;

/// How well a table answers a question.
struct QuestionFit<'a> {
    table: Candidate<'a>,
    question: usize,
    setting: usize,
    degree: f64,
}

impl QuestionFit<'_> {
    /// Whether `other` is the same table, perhaps read for another setting.
    fn is_of(&self, other: &Candidate) -> bool {
        let (own, section) = (self.table.section, other.section);
        self.table.file == other.file && own.at == section.at && own.rows == section.rows
    }

    fn is_close_rival_of(&self, chosen: &Self) -> bool {
        self.is_of(&chosen.table)
            && self.setting != chosen.setting
            && self.degree + CLEAR_LEAD > chosen.degree
    }
}

/// The questions that share a setting: their indices in the exam, and the questions themselves.
type QuestionGroup<'a> = (Vec<usize>, Vec<Asked<'a>>);

/// One mark for each of `asked`.
pub fn mark(place: &str, files: &[File], asked: &[Asked]) -> Paper {
    let groups = by_setting(asked);
    if groups.len() == 1 {
        return Paper::mark(place, files, asked);
    }
    let readings = Vec::from_iter(groups.iter().map(|(_, own)| paper::read(files, own)));
    let mut fits = Vec::new();
    for ((questions, _), scripts) in groups.iter().zip(&readings) {
        let tables = paper::candidates(files, scripts);
        for &question in questions {
            fits.extend(fits_of(question, &asked[question], &tables));
        }
    }
    fits.sort_by(|a, b| b.degree.total_cmp(&a.degree));
    let chosen = choose(&fits);

    let (mut marks, mut paper) = (Vec::new(), Paper::default());
    for ((questions, own), scripts) in groups.iter().zip(&readings) {
        let elsewhere = chosen
            .iter()
            .filter(|fit| !questions.contains(&fit.question));
        let is_foreign = |table: &Candidate| elsewhere.clone().any(|fit| fit.is_of(table));
        let mut part = Paper::of_scripts(place, files, scripts, own, &is_foreign);
        marks.extend(questions.iter().zip(std::mem::take(&mut part.marks)));
        paper.append(part);
    }
    marks.sort_by_key(|&(question, _)| question);
    paper.marks = marks.into_iter().map(|(_, mark)| mark).collect();
    for fit in chosen {
        if fits.iter().any(|other| other.is_close_rival_of(fit)) {
            paper.marks[fit.question].1.doubt_loss(Doubt {
                at: fit.table.section.at.clone(),
                ..Doubt::in_file(Cause::WhichQuestion, &files[fit.table.file].path)
            });
        }
    }
    paper
}

fn by_setting<'a>(asked: &[Asked<'a>]) -> Vec<QuestionGroup<'a>> {
    let mut sorted = Vec::from_iter(asked.iter().copied().enumerate());
    sorted.sort_by_key(|(_, question)| question.setting);
    let groups = sorted.chunk_by(|a, b| a.1.setting == b.1.setting);
    groups.map(|group| group.iter().copied().unzip()).collect()
}

fn fits_of<'a>(question: usize, asked: &Asked, tables: &[Candidate<'a>]) -> Vec<QuestionFit<'a>> {
    let mut fits = Vec::new();
    for file in tables.chunk_by(|a, b| a.file == b.file) {
        let tried = file.iter().filter(|own| asked.task.accepts(own.section));
        fits.extend(tried.take(MOST_TRIED).map(|&table| QuestionFit {
            table,
            question,
            setting: asked.setting,
            degree: degree(&table, asked.task),
        }));
    }
    fits
}

/// The table's score for `task`, corrected by its title and its kind.
fn degree(table: &Candidate, task: &Task) -> f64 {
    let mut degree = task.mark(&[table.section]).score.unwrap_or(0.0);
    if let (Some(named), Some(own)) = (table.label, task.algorithm()) {
        degree += TITLE_WEIGHT * if named == own { 1.0 } else { -1.0 };
    }
    if table.section.is_order() || table.section.is_result() {
        degree -= LINE_PENALTY;
    }
    degree
}

/// `fits` come best first. Each question gets a table; then each table that is left goes where it fits best.
fn choose<'a, 'b>(fits: &'a [QuestionFit<'b>]) -> Vec<&'a QuestionFit<'b>> {
    let mut chosen: Vec<&QuestionFit> = Vec::new();
    for one_each in [true, false] {
        for fit in fits {
            let clashes = |other: &&QuestionFit| {
                other.is_of(&fit.table) || (one_each && other.question == fit.question)
            };
            if !chosen.iter().any(clashes) {
                chosen.push(fit);
            }
        }
    }
    chosen
}
