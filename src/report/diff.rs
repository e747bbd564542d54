//! The answer's table, with each cell that differs marked by a sign as well as by colour.

use crate::base::lang::Lang;
use crate::document::{Document, Table, Text, TextRole};
use crate::files::Unreadable;
use crate::judge::diff::{Diff, DiffCell};

pub fn document(lang: Lang, expected: &str, answer: &str, diff: &Diff) -> Document {
    let mut document = Document::new(lang, lang.answer_against(answer, expected));
    let cell = |cell: &DiffCell| match cell.differs {
        true => lang.instead_of(
            shown(lang, &cell.found).marked(TextRole::Wrong),
            shown(lang, &cell.expected),
        ),
        false => cell.found.as_deref().map(entries).unwrap_or_default(),
    };
    for table in &diff.tables {
        let defaults = [lang.turn(), lang.popped()];
        let heading = |(index, heading): (usize, &String)| match defaults.get(index) {
            Some(default) if heading.is_empty() => default.clone(),
            _ => heading.as_str().into(),
        };
        document.table(Table::new(
            table.headings.iter().enumerate().map(heading),
            table.rows.iter().map(|row| row.iter().map(cell).collect()),
        ));
        let decimal = |cost: &Option<String>| cost.as_ref().map(|cost| lang.decimal(cost));
        let cost = table.cost.as_ref().map(|cost| DiffCell {
            expected: decimal(&cost.expected),
            found: decimal(&cost.found),
            ..*cost
        });
        let results = [(lang.path(), &table.path), (lang.cost(), &cost)];
        document.list(
            results
                .into_iter()
                .filter_map(|(label, result)| Some(lang.labelled(label, cell(result.as_ref()?)))),
        );
    }
    let doubt = |doubt| lang.labelled(lang.doubt_place(doubt), lang.doubt_cause(&doubt.cause));
    document.section(lang.not_compared(), diff.doubts.iter().flatten().map(doubt));
    document.paragraph(match diff.differences() {
        0 if !diff.has_doubts() => lang.no_difference(),
        count => lang.labelled(lang.cells_that_differ(), count),
    });
    document
}

/// A row for each file.
pub fn of_a_class(
    lang: Lang,
    expected: &str,
    files: &[(String, Result<Diff, Unreadable>)],
) -> Document {
    let row = |(path, diff): &(String, Result<Diff, Unreadable>)| {
        let (count, remark) = match diff {
            Ok(diff) => {
                let doubt = diff.doubts.iter().flatten().next();
                let doubt = doubt.map(|doubt| lang.doubt_cause(&doubt.cause));
                let remarks = first_difference(lang, diff).into_iter().chain(doubt);
                (diff.differences().into(), Text::join(remarks, " "))
            }
            Err(cause) => (super::NOTHING.into(), lang.why_unreadable(cause)),
        };
        vec![path.as_str().into(), count, remark]
    };
    let mut document = Document::new(lang, lang.class_against(expected));
    document.table(Table::new(
        [lang.file(), lang.differing_cells(), lang.first_difference()],
        files.iter().map(row),
    ));
    document
}

fn first_difference(lang: Lang, diff: &Diff) -> Option<Text> {
    let (place, cell) = diff.tables.iter().find_map(|table| {
        let in_rows = table.rows.iter().find_map(|row| {
            let cell = row.iter().find(|cell| cell.differs)?;
            Some((lang.turn() + " " + turn(row).unwrap_or_default(), cell))
        });
        let results = [(lang.path(), &table.path), (lang.cost(), &table.cost)];
        in_rows.or(results
            .into_iter()
            .find_map(|(label, cell)| Some((label, cell.as_ref().filter(|cell| cell.differs)?))))
    })?;
    Some(lang.labelled(
        place,
        lang.instead_of(shown(lang, &cell.found), shown(lang, &cell.expected)),
    ))
}

fn shown(lang: Lang, cell: &Option<String>) -> Text {
    cell.as_deref()
        .map_or(Text::default(), entries)
        .or(lang.nothing())
}

/// The number of a row, on whichever side has it.
pub(super) fn turn(row: &[DiffCell]) -> Option<&str> {
    row[0].expected.as_deref().or(row[0].found.as_deref())
}

/// A written cell, in which no line breaks between a name and its number.
fn entries(text: &str) -> Text {
    const LONGEST_ENTRY: usize = 16;
    let entry = |entry: &str| match entry.len() {
        ..=LONGEST_ENTRY => Text::word(entry),
        _ => entry.into(),
    };
    Text::join(text.split(", ").map(entry), ", ")
}
