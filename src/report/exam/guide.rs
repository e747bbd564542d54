//! What a teacher marks a paper with: the right answer, its points,
//! and where each misconception leads.
//!
//! No mark is worked out here.
//! Each answer is written out and handed to the judge, as a student's would be.

use rustc_hash::FxHashSet;

use super::part::whole;
use crate::answer::Script;
use crate::answer::lexicon::Lexicon;
use crate::base::lang::Lang;
use crate::document::format::markdown;
use crate::document::{Document, DocumentBlock, Table, Text, TextRole};
use crate::files;
use crate::judge::likely::LikelyAnswer;
use crate::judge::scheme::hundredths;
use crate::judge::{Exercise, Mark, Price, Sum, Task, Verdict};
use crate::report::feedback::{Feedback, SearchWords};
use crate::report::key::with_search;
use crate::report::{Length, NOTHING, or_nothing};

/// `key` is the right answer to `task`, which is worth `points`.
pub fn guide(
    feedback: Feedback,
    task: &Task,
    points: f64,
    key: &[DocumentBlock],
) -> Vec<DocumentBlock> {
    let (lang, mut blocks) = (feedback.lang, key.to_vec());
    let right = judged(lang, task, key).filter(|mark| mark.verdict == Verdict::Correct);
    if let Some((mark, sum)) = right.as_ref().and_then(|mark| Some((mark, mark.sum?))) {
        if !sum.is_result_only {
            add_points(lang, &mut blocks, mark, sum, points);
        }
        let worth =
            lang.result_is_worth(lang.worth(hundredths(sum.result_percent() / 100.0, points)));
        match blocks.last_mut() {
            Some(DocumentBlock::List(result)) => result.push(worth.marked(TextRole::New)),
            _ => blocks.push(DocumentBlock::Paragraph(worth.marked(TextRole::New))),
        }
    }
    // A key must be short, so each list takes one paragraph.
    for block in &mut blocks {
        if let DocumentBlock::List(items) = block {
            *block = DocumentBlock::Paragraph(Text::join(std::mem::take(items), " · "));
        }
    }
    if let (Task::Search(exercise), Some(search)) = (task, feedback.search()) {
        let table = misconceptions(search, exercise, task, points);
        blocks.extend((!table.rows.is_empty()).then_some(DocumentBlock::Table(table)));
    }
    blocks
}

/// What each misconception costs here: less than its price,
/// where its table also fits a cheaper one.
pub fn prices(feedback: Feedback, task: &Task) -> Vec<Price> {
    let mut prices = task.misconceptions();
    if let (Task::Search(exercise), Some(search)) = (task, feedback.search()) {
        for answer in exercise.likely_answers() {
            let mark = judged(feedback.lang, task, &written(search, &answer));
            let own = prices.iter_mut().find(|own| own.mistake == answer.mistake);
            if let Some((own, paid)) = own.zip(mark.and_then(|mark| mark.sum?.price)) {
                own.percent = paid.percent;
            }
        }
    }
    prices
}

fn judged(lang: Lang, task: &Task, answer: &[DocumentBlock]) -> Option<Mark> {
    let mut document = Document::untitled(lang);
    document.blocks = answer.to_vec();
    let body = files::open(markdown::render(&document).as_bytes()).ok()?;
    let script = Script::read(&body, task.lexicon().unwrap_or(&Lexicon::nameless())).ok()?;
    let sections = script.sections.iter().filter(|own| task.accepts(own));
    let sections = Vec::from_iter(sections);
    Some(match task {
        // The task would also try every other convention, which changes no mark and is slow.
        Task::Search(exercise) => exercise.mark(&sections),
        _ => task.mark(&sections),
    })
}

/// Gives each table a column with what each row earns.
fn add_points(lang: Lang, blocks: &mut [DocumentBlock], mark: &Mark, sum: Sum, points: f64) {
    let tables = blocks.iter_mut().filter_map(DocumentBlock::table_mut);
    for (table, transcript) in tables.zip(&mark.transcripts) {
        // The judge numbers the start as a row even if it is not written,
        // and does not number a total.
        let unwritten = transcript.lines.len().saturating_sub(table.rows.len());
        let mut works = transcript.lines[unwritten..].iter().map(|line| line.work);
        table.header.push(lang.points_heading());
        for row in &mut table.rows {
            let alone = Sum {
                work: works.next().unwrap_or_default(),
                out_of: sum.out_of,
                ..Sum::default()
            };
            row.push(if alone.points() > 0.0 {
                lang.decimal(hundredths(alone.score(), points)).into()
            } else {
                NOTHING.into()
            });
        }
    }
}

fn misconceptions(search: SearchWords, exercise: &Exercise, task: &Task, points: f64) -> Table {
    let (notation, lang) = (search.notation, search.notation.lang);
    let mut seen = FxHashSet::default();
    let row = |answer: LikelyAnswer| {
        let mark = judged(lang, task, &written(search, &answer))?;
        // Two misconceptions may give one table, and one may cost nothing.
        let score = mark.score.filter(|&score| score < 1.0)?;
        let found = answer.path.as_ref();
        let path = or_nothing(found.map(|path| notation.route(&path.states, Length::Readable)));
        let cost = or_nothing(found.map(|path| notation.number(path.cost)));
        let turn = or_nothing(mark.first_wrong_turn());
        let earned = lang.decimal(hundredths(score, points)).into();
        seen.insert(mark.fingerprint)
            .then(|| vec![lang.mistake(answer.mistake), turn, path, cost, earned])
    };
    let header = [
        lang.misconception(),
        lang.shows_at_turn(),
        lang.path(),
        lang.cost(),
        lang.score_out_of(lang.decimal(points)),
    ];
    Table::new(
        header,
        exercise.likely_answers().into_iter().filter_map(row),
    )
}

/// The table and the result that its student would write.
fn written(search: SearchWords, answer: &LikelyAnswer) -> Vec<DocumentBlock> {
    let notation = search.notation.laid_out(Default::default());
    let search = notation.searched_by(answer.method);
    let Some(turns) = &answer.turns else {
        let mut blocks = with_search(search, whole(answer.method), |report| {
            report.document().blocks
        });
        blocks.retain(|block| !matches!(block, DocumentBlock::Paragraph(_)));
        return blocks;
    };
    let (lang, length) = (notation.lang, Length::Whole);
    let table = search.table(length);
    let result = answer.path.iter().flat_map(|path| {
        [
            lang.labelled(lang.path(), notation.path(&path.states, length)),
            lang.labelled(lang.cost(), notation.number(path.cost)),
        ]
    });
    vec![
        DocumentBlock::Table(table.table(turns)),
        DocumentBlock::List(result.collect()),
    ]
}
