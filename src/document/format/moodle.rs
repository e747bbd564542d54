//! Moodle's XML, with one question of embedded answers (Cloze) for each variant.

use maud::{Markup, PreEscaped, html};

use super::inline::inline;
use super::svg;
use crate::document::quiz::{QuizGap, QuizQuestion, QuizSection};

pub fn render(category: &str, questions: &[QuizQuestion]) -> String {
    let filler = filler(questions);
    let quiz = html! {
        quiz {
            "\n" question type="category" {
                category { text { "$course$/top/" (category.replace('/', "//")) } }
            } "\n"
            @for question in questions {
                question type="cloze" {
                    name { text { (question.code) } }
                    questiontext format="html" {
                        // As a string, so that the HTML is escaped once more, for XML.
                        text { (body(question, &filler).into_string()) }
                        file name={ (question.code) ".svg" } path="/" encoding="base64" {
                            (svg::base64(&question.figure, &question.code))
                        }
                    }
                    idnumber { (question.code) }
                }
                "\n"
            }
        }
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n",
        quiz.into_string()
    )
}

/// Moodle makes a gap as wide as its longest answer, which would show where the search ends.
/// So each gap gets this wrong answer too, which is longer than any right one.
fn filler(questions: &[QuizQuestion]) -> String {
    let parts = questions.iter().flat_map(|question| &question.parts);
    let gaps = parts.flat_map(|part| {
        part.rows
            .iter()
            .flatten()
            .chain(part.results.iter().map(|(_, gap)| gap))
    });
    let width = |gap: &QuizGap| match gap {
        QuizGap::Number { right, .. } => right.to_string().len(),
        QuizGap::Choice { .. } => 0,
    };
    "9".repeat(gaps.map(width).max().unwrap_or(0) + 1)
}

fn body(question: &QuizQuestion, filler: &str) -> Markup {
    html! {
        p { (inline(&question.statement)) }
        p {
            img src={ "@@PLUGINFILE@@/" (question.code) ".svg" } alt=(question.description)
                style="max-width:100%";
        }
        @for QuizSection { heading, notes, header, rows, results } in &question.parts {
            h4 { (inline(heading)) }
            @for note in notes { p { (inline(note)) } }
            table.generaltable {
                tr { @for cell in header { th { (inline(cell)) } } }
                @for (number, gaps) in (1..).zip(rows) {
                    tr { td { (number) } @for one in gaps { td { (gap(one, filler)) } } }
                }
            }
            @for (label, one) in results { p { (inline(label)) (gap(one, filler)) } }
        }
    }
}

/// The choices are the generator's own letters, so none holds a sign of the Cloze syntax.
fn gap(gap: &QuizGap, filler: &str) -> Markup {
    PreEscaped(match gap {
        QuizGap::Number { weight, right } => {
            format!("{{{weight}:NUMERICAL:={right}:0~%0%{filler}:0}}")
        }
        QuizGap::Choice {
            weight,
            choices,
            right,
        } => {
            let choices = super::joined(choices, "~", |choice| {
                let sign = if choice == right { "=" } else { "" };
                format!("{sign}{choice}")
            });
            format!("{{{weight}:MULTICHOICE:{choices}}}")
        }
    })
}
