//! The ways to settle a mark. Each but a typed number gets its score from the judge.

use serde::{Deserialize, Serialize};

use crate::app::exam::PosedQuestion;
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::document::{self, Table, Text};
use crate::files::{Block, Body, Content, GridCell, Location};
use crate::judge::Mark;
use crate::judge::paper::{Asked, File, Paper};
use crate::report::exam;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Settlement {
    Proposal,
    /// In points, as it was typed.
    Number {
        typed: String,
    },
    /// The answer, as the teacher has corrected its reading.
    Table(Written),
    /// How the answer differs from the key.
    Key {
        wrong_rows: Vec<usize>,
        is_result_wrong: bool,
        misconception: Option<String>,
    },
}

/// An answer as plain text.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Written {
    /// The first row of each holds its headings.
    pub tables: Vec<Vec<Vec<String>>>,
    /// The lines under them.
    pub result: String,
}

impl Settlement {
    /// None for a way that needs no new marking.
    pub fn mark(&self, posed: &PosedQuestion) -> Option<Mark> {
        match self {
            Self::Proposal | Self::Number { .. } => None,
            Self::Table(written) => Some(written.mark(posed)),
            Self::Key {
                wrong_rows,
                is_result_wrong,
                misconception,
            } => {
                let price = misconception.as_deref().and_then(|word| {
                    let prices = exam::prices(posed.feedback(Lang::En), &posed.task);
                    prices.into_iter().find(|own| own.mistake.word() == word)
                });
                Some(key_mark(posed)?.less(wrong_rows, *is_result_wrong, price))
            }
        }
    }
}

/// The key, marked as if a student had handed it in, which tells what each of its rows earns.
/// None if there is no key, or if it is too long to be shown whole.
pub fn key_mark(posed: &PosedQuestion) -> Option<Mark> {
    let mark = Written::key(posed, Lang::En).mark(posed);
    (mark.score == Some(1.0)).then_some(mark)
}

pub fn cells(table: &Table) -> Vec<Vec<String>> {
    let rows = [&table.header].into_iter().chain(&table.rows);
    rows.map(|row| row.iter().map(Text::to_string).collect())
        .collect()
}

impl Written {
    pub fn key(posed: &PosedQuestion, lang: Lang) -> Self {
        let (mut tables, mut lines) = (Vec::new(), Vec::new());
        for block in &posed.feedback(lang).key_alone().blocks {
            match block {
                document::DocumentBlock::Table(table) if !table.is_aside => {
                    tables.push(cells(table))
                }
                // The path and its cost come first.
                document::DocumentBlock::List(items) if lines.is_empty() => {
                    lines.extend(items.iter().take(2).map(Text::to_string));
                }
                _ => {}
            }
        }
        let result = lines.join("\n");
        Self { tables, result }
    }

    pub fn mark(&self, posed: &PosedQuestion) -> Mark {
        let grid = |rows: &Vec<Vec<String>>| {
            let row = |cells: &Vec<String>| cells.iter().cloned().map(GridCell::Text).collect();
            Content::Grid(rows.iter().map(row).collect())
        };
        let tables = self.tables.iter().zip(1..);
        let tables = tables.map(|(rows, at)| Block::new(Location::Table(at), grid(rows)));
        let lines = self.result.lines().zip(1..);
        let lines =
            lines.map(|(line, at)| Block::new(Location::Line(at), Content::Line(line.into())));
        let file = File {
            path: String::new(),
            name: String::new(),
            page: Ok(Body {
                blocks: tables.chain(lines).collect(),
            }),
        };
        let asked = Asked {
            task: &posed.task,
            prints: posed,
            setting: 0,
        };
        let marks = Paper::mark("", &[file], &[asked]).marks.pop();
        marks.map_or_else(Mark::missing, |(_, mark)| mark)
    }
}
