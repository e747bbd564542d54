//! Sharing out tables that have no label among questions that differ by their problem or their options.
//!
//! What a cell says depends on the problem, so the files are read once for each setting.

use crate::answer::doubt::{Cause, Doubt};
use crate::answer::facts::FactTable;
use crate::answer::{Script, Section};
use crate::files::Unreadable;
use crate::judge::Task;
use crate::judge::matching;
use crate::judge::paper::Asked;
use crate::judge::paper::{self, File, Paper};

/// Marking a table takes time, and no paper has more.
const MOST_TRIED: usize = 30;
/// By so much a table must fit its question better than any of another setting.
const CLEAR_LEAD: f64 = 0.15;

/// How well a table answers a question.
struct Fit<'a> {
    file: usize,
    section: &'a Section,
    question: usize,
    degree: f64,
}

impl Fit<'_> {
    fn is_of(&self, file: usize, section: &Section) -> bool {
        self.file == file && self.section.at == section.at && self.section.rows == section.rows
    }
}

/// One mark for each of `asked`.
pub fn mark(place: &str, files: &[File], asked: &[Asked]) -> Paper {
    let mut settings: Vec<_> = asked.iter().map(|question| question.setting).collect();
    settings.sort_unstable();
    settings.dedup();
    let of = |setting: usize| {
        (0..asked.len()).filter(move |&question| asked[question].setting == setting)
    };
    let tasks = |setting| {
        of(setting)
            .map(|question| asked[question])
            .collect::<Vec<_>>()
    };
    if let [only] = settings[..] {
        return Paper::mark(place, files, &tasks(only));
    }
    let readings: Vec<_> = settings
        .iter()
        .map(|&setting| paper::read(files, &tasks(setting)))
        .collect();
    let mut fits = Vec::new();
    for (&setting, scripts) in settings.iter().zip(&readings) {
        for question in of(setting) {
            fits.extend(fits_of(question, asked[question].task, files, scripts));
        }
    }
    fits.sort_by(|a, b| b.degree.total_cmp(&a.degree));
    let chosen = choose(&fits);

    let (mut marks, mut paper) = (Vec::new(), Paper::default());
    for (&setting, scripts) in settings.iter().zip(&readings) {
        let is_foreign = |file, section: &Section| {
            chosen
                .iter()
                .any(|fit| fit.is_of(file, section) && asked[fit.question].setting != setting)
        };
        let mut own = Paper::of_scripts(place, files, scripts, &tasks(setting), &is_foreign);
        marks.extend(of(setting).zip(std::mem::take(&mut own.marks)));
        paper.append(own);
    }
    marks.sort_by_key(|&(question, _)| question);
    paper.marks = marks.into_iter().map(|(_, mark)| mark).collect();
    for fit in &chosen {
        let is_close = |other: &Fit| {
            other.is_of(fit.file, fit.section)
                && asked[other.question].setting != asked[fit.question].setting
                && other.degree + CLEAR_LEAD > fit.degree
        };
        if fits.iter().any(is_close) {
            let (file, at) = (files[fit.file].path.clone(), fit.section.at.clone());
            paper.marks[fit.question].1.doubt_loss(Doubt {
                cause: Cause::WhichQuestion,
                file,
                at,
            });
        }
    }
    paper
}

/// A title counts for as much as a right answer.
fn fits_of<'a>(
    question: usize,
    task: &Task,
    files: &[File],
    scripts: &'a [Result<Script, Unreadable>],
) -> Vec<Fit<'a>> {
    let mut fits = Vec::new();
    for (file, script) in scripts.iter().enumerate() {
        let sections = script.iter().flat_map(Script::candidates);
        for section in sections
            .filter(|section| is_of_its_kind(section, task))
            .take(MOST_TRIED)
        {
            let title = match (
                matching::label(section, &files[file].name),
                task.algorithm(),
            ) {
                (Some(named), Some(own)) if named == own => 1.0,
                (Some(_), Some(_)) => -1.0,
                _ => 0.0,
            };
            // A question takes a table before it takes a line that comments on one.
            let rank = if section.is_order() || section.is_result() {
                -2.0
            } else {
                0.0
            };
            let degree = task.mark(&[section]).score.unwrap_or(0.0) + title + rank;
            fits.push(Fit {
                file,
                section,
                question,
                degree,
            });
        }
    }
    fits
}

fn is_of_its_kind(section: &Section, task: &Task) -> bool {
    match (task, section.sheet()) {
        (Task::Search(_), sheet) => sheet.is_none(),
        (Task::Climb(_), sheet) => sheet == Some(FactTable::Climb),
        (Task::Verification(_), sheet) => sheet.is_some_and(|sheet| sheet != FactTable::Climb),
    }
}

/// `fits` come best first. Each question gets a table; then each table that is left goes where it fits best.
fn choose<'a, 'b>(fits: &'a [Fit<'b>]) -> Vec<&'a Fit<'b>> {
    let mut chosen: Vec<&Fit> = Vec::new();
    let is_free = |fit: &Fit, chosen: &[&Fit]| {
        !chosen
            .iter()
            .any(|other| other.is_of(fit.file, fit.section))
    };
    for fit in fits {
        if is_free(fit, &chosen) && !chosen.iter().any(|other| other.question == fit.question) {
            chosen.push(fit);
        }
    }
    for fit in fits {
        if is_free(fit, &chosen) {
            chosen.push(fit);
        }
    }
    chosen
}
