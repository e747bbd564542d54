//! The files that are handed out, and their keys.

use std::sync::Arc;

use rayon::prelude::*;

use crate::app::errors;
use crate::app::exam::folder::MARKS;
use crate::app::exam::{self, Exam, ExamQuestion, PosedQuestion};
use crate::app::presentation::Format;
use crate::app::session::Session;
use crate::base::diagnostic::Result;
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::class::Owner;
use crate::class::roster::{Roster, RosterEntry};
use crate::document::format::office::excel;
use crate::document::format::{moodle, svg};
use crate::document::{Document, DocumentBlock, Figure};
use crate::judge::scheme::Scheme;
use crate::report::exam::{self as papers, ExamPaper, PrintedQuestion};

type NamedBytes = (String, Vec<u8>);

pub fn check_format(format: Format, exam: &Exam) -> Result<()> {
    let is_own_search =
        |question: &ExamQuestion| question.problem.is_none() && question.kind.algorithm().is_some();
    match format {
        Format::Moodle if !exam.questions.iter().all(is_own_search) => {
            Err(exam::errors::not_for_a_quiz())
        }
        _ if Format::OF_SHEETS.contains(&format) => Ok(()),
        _ => Err(errors::not_a_sheet(format.word())),
    }
}

/// `roster` has an entry for each sheet to print, with an empty name where it is nobody's yet.
/// `codes` and `posed` have one for each variant.
pub fn files(
    session: &Session,
    exam: &Exam,
    roster: &Roster,
    codes: &[Option<String>],
    posed: &[Vec<Arc<PosedQuestion>>],
    format: Format,
) -> Vec<NamedBytes> {
    let (lang, scheme, nobody) = (session.lang(), exam.scheme(None), Owner::default());
    let progress = session.progress(exam::errors::writing_sheets(), Some(posed.len() as u64));
    let mut papers: Vec<_> = codes
        .iter()
        .zip(parts(exam, &scheme, posed, lang))
        .map(|(code, parts)| ExamPaper {
            lang,
            scheme: &scheme,
            code: code.as_deref().unwrap_or_default(),
            // The file of a variant that several students share bears no name.
            student: match roster.holders(code)[..] {
                [only] => only,
                _ => &nobody,
            },
            parts,
        })
        .collect();
    papers.sort_by_cached_key(|paper| {
        let mut given = roster.entries.iter().map(|entry| entry.code.as_deref());
        given.position(|code| code == Some(paper.code))
    });
    if format == Format::Moodle {
        let title = exam.title.clone().unwrap_or(lang.exam().to_string());
        let category = format!("{title} {}", papers[0].code);
        let quiz = moodle::render(&category, &papers::quiz(&papers));
        return vec![("moodle.xml".to_owned(), quiz.into_bytes())];
    }
    let rows = papers::blank_rows(&papers);
    let of_paper = |paper| {
        let files = sheet_and_key(paper, &rows, format);
        progress();
        files
    };
    let (of_class, mut files): (_, Vec<_>) = rayon::join(
        || class_files(&papers, roster, &rows, format),
        || papers.par_iter().flat_map(of_paper).collect(),
    );
    let marks = excel::render(&papers::marks_file(lang, &scheme, roster));
    files.push((MARKS.to_owned(), marks));
    files.extend(of_class);
    files
}

/// `rows` has the number of blank rows for each question.
fn sheet_and_key(paper: &ExamPaper, rows: &[usize], format: Format) -> Vec<NamedBytes> {
    let sheet = Document {
        file: Some(paper.code.to_owned()),
        ..paper.sheet(rows)
    };
    let mut files = saved("sheets", paper.code, sheet, format);
    files.extend(saved("keys", paper.code, paper.key(), format));
    files
}

/// Every student's sheet in one file, and every key in another.
fn class_files(
    papers: &[ExamPaper],
    roster: &Roster,
    rows: &[usize],
    format: Format,
) -> Vec<NamedBytes> {
    let sheet = |entry: &RosterEntry| {
        let code = entry.code.as_deref()?;
        let mut paper = papers.iter().find(|paper| paper.code == code)?.clone();
        paper.student = &entry.owner;
        Some(paper.sheet(rows))
    };
    let guide = |paper: &ExamPaper| {
        let mut guide = paper.guide(&roster.holders(&Some(paper.code.to_owned())));
        name_figures(&mut guide, &format!("keys/{}", paper.code));
        guide
    };
    // Markdown has no pages to print.
    let printed = roster.entries.iter().filter(|_| format != Format::Markdown);
    let sheets = papers::bound(printed.filter_map(sheet));
    let keys = papers::bound(papers.iter().map(guide));
    let mut files = Vec::new();
    for (name, all) in [("all-sheets", sheets), ("all-keys", keys)] {
        let name = format!("{name}.{}", format.extension());
        files.extend(all.map(|all| (name, format.write(&all, true))));
    }
    files
}

/// A question on a fixed problem is laid out once.
/// One picture serves all the questions on a problem.
fn parts<'a>(
    exam: &Exam,
    scheme: &Scheme,
    posed: &'a [Vec<Arc<PosedQuestion>>],
    lang: Lang,
) -> Vec<Vec<Arc<PrintedQuestion<'a>>>> {
    let problem = |index: usize| exam.questions[index].problem.as_ref().map(Arc::as_ptr);
    let indices = || 0..exam.questions.len();
    let shows_h = |index| {
        indices().any(|other| problem(other) == problem(index) && posed[0][other].needs_h())
    };
    let shows_h: Vec<_> = indices().map(shows_h).collect();
    let part = |posed: &'a PosedQuestion, index: usize| {
        let estimate = posed.heuristic.as_deref().filter(|_| shows_h[index]);
        let part = PrintedQuestion::new(posed.feedback(lang), estimate, posed.terms());
        Arc::new(part.with_guide(&posed.task, scheme.questions[index].points))
    };
    let fixed: Vec<_> = indices()
        .map(|index| problem(index).map(|_| part(&posed[0][index], index)))
        .collect();
    let of_variant = |variant: &'a Vec<Arc<PosedQuestion>>| {
        let parts = variant.iter().zip(&fixed).enumerate();
        parts
            .map(|(index, (posed, fixed))| fixed.clone().unwrap_or_else(|| part(posed, index)))
            .collect()
    };
    posed.par_iter().map(of_variant).collect()
}

/// Markdown has its figures in files beside it. Gives each its file, and returns them.
fn name_figures<'a>(document: &'a mut Document, stem: &str) -> Vec<&'a Figure> {
    let mut figures = Vec::new();
    for block in &mut document.blocks {
        if let DocumentBlock::Figure(figure) = block {
            figure.file = Some(match figures.len() {
                0 => format!("{stem}.svg"),
                earlier => format!("{stem}-{}.svg", earlier + 1),
            });
            figures.push(&*figure);
        }
    }
    figures
}

fn saved(folder: &str, code: &str, mut document: Document, format: Format) -> Vec<NamedBytes> {
    let mut files = Vec::new();
    if format == Format::Markdown {
        for figure in name_figures(&mut document, code) {
            let name = format!("{folder}/{}", figure.file.as_deref().unwrap_or_default());
            files.push((name, svg::file(figure, code).into_bytes()));
        }
    }
    let name = format!("{folder}/{code}.{}", format.extension());
    files.push((name, format.write(&document, true)));
    files
}
