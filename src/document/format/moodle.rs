//! Moodle's XML, with one question of embedded answers (Cloze) for each variant.

use maud::{Markup, PreEscaped, html};

use super::inline::inline;
use super::svg;
use crate::document::quiz::{Gap, Part, Question};

pub fn render(category: &str, questions: &[Question]) -> String {
    let quiz = html! {
        quiz {
            "\n" question type="category" { category { text { "$course$/top/" (category.replace('/', "//")) } } } "\n"
            @for question in questions {
                question type="cloze" {
                    name { text { (question.code) } }
                    questiontext format="html" {
                        // As a string, so that the HTML is escaped once more, for XML.
                        text { (body(question).into_string()) }
                        file name={ (question.code) ".svg" } path="/" encoding="base64" { (svg::base64(&question.figure, &question.code)) }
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

fn body(question: &Question) -> Markup {
    html! {
        p { (inline(&question.statement)) }
        p { img src={ "@@PLUGINFILE@@/" (question.code) ".svg" } alt=(question.description) style="max-width:100%"; }
        @for Part { heading, notes, header, rows, results } in &question.parts {
            h4 { (inline(heading)) }
            @for note in notes { p { (inline(note)) } }
            table.generaltable {
                tr { @for cell in header { th { (inline(cell)) } } }
                @for (number, gaps) in (1..).zip(rows) { tr { td { (number) } @for one in gaps { td { (gap(one)) } } } }
            }
            @for (label, one) in results { p { (inline(label)) (gap(one)) } }
        }
    }
}

/// The choices are the generator's own letters, so none holds a sign of the Cloze syntax.
fn gap(gap: &Gap) -> Markup {
    PreEscaped(match gap {
        Gap::Number { weight, right } => format!("{{{weight}:NUMERICAL:={right}:0}}"),
        Gap::Choice {
            weight,
            choices,
            right,
        } => {
            let choices: Vec<_> = choices
                .iter()
                .map(|choice| {
                    if choice == right {
                        format!("={choice}")
                    } else {
                        choice.clone()
                    }
                })
                .collect();
            format!("{{{weight}:MULTICHOICE:{}}}", choices.join("~"))
        }
    })
}
