//! One table for several searches, whose headings say which each column is for.

use super::LineOrTable;
use super::table::AnswerTable;
use crate::answer::title;

const MOST_SEARCHES: usize = 8;

/// A table for each search. The columns before the first, such as the turn's number, go to all.
pub fn apart(part: LineOrTable) -> Vec<LineOrTable> {
    let LineOrTable::Table(table) = &part else {
        return vec![part];
    };
    let mut own = None;
    let owner = |heading: &crate::answer::Fragment| {
        own = title::algorithm(heading).or(own);
        own
    };
    let owners: Vec<_> = table.headings.iter().map(owner).collect();
    let mut searches: Vec<_> = owners.iter().flatten().copied().collect();
    searches.dedup();
    let width = |search| {
        owners
            .iter()
            .filter(|&&owner| owner == Some(search))
            .count()
    };
    // With a column each, it compares their results.
    if !(2..=MOST_SEARCHES).contains(&searches.len())
        || table.distances.is_some()
        || searches.iter().any(|&search| width(search) < 2)
    {
        return vec![part];
    }
    let of_search = |&search| {
        let columns =
            (0..owners.len()).filter(|&column| owners[column].is_none_or(|owner| owner == search));
        let rows = table
            .rows
            .iter()
            .map(|row| columns.clone().map(|column| row[column].clone()).collect());
        let headings = columns.clone().map(|column| table.headings[column].clone());
        LineOrTable::Table(AnswerTable::new(
            table.at.clone(),
            headings.collect(),
            rows.collect(),
        ))
    };
    searches.iter().map(of_search).collect()
}
