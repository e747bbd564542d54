//! The labels of steps as the columns of a table, though their wording changes from step to step.

use std::cmp::Reverse;
use std::iter::once;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Steps, WrittenStep};
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;
use crate::answer::shape::fields::Field;
use crate::answer::shape::table::{AnswerTable, TableCell};
use crate::files::Location;

/// The most labels that are considered. A text with more is prose, whose words only look like labels.
pub const MOST_LABELS: usize = 200;
const MOST_COLUMNS: usize = 12;
/// The share of a column's fields that come first in their step, for it to open the steps.
const OPENING: f64 = 0.75;
/// The share of fields with one value in a column that holds no lists.
const SINGLE_VALUES: f64 = 0.8;
/// The share of a label's fields that must resemble a column's for the two to be merged.
const ALIKE: f64 = 0.7;

/// The fields that share a label, or that take each other's place.
#[derive(Default)]
struct FieldColumn {
    words: FxHashSet<String>,
    /// For each step that has such a field, its index there.
    cells: FxHashMap<usize, usize>,
}

impl FieldColumn {
    fn field<'a>(&self, step: usize, steps: &'a [WrittenStep]) -> Option<&'a Field> {
        Some(&steps[step].fields[*self.cells.get(&step)?].1)
    }

    fn opens_steps(&self) -> bool {
        mostly(self.cells.values().map(|&place| place == 0), OPENING)
    }

    fn mean_place(&self) -> f64 {
        self.cells.values().sum::<usize>() as f64 / self.cells.len() as f64
    }

    fn place_from_end(&self, steps: &[WrittenStep]) -> usize {
        let places = self
            .cells
            .iter()
            .map(|(&step, &place)| steps[step].fields.len() - place);
        places.min().unwrap_or(0)
    }

    /// Where the other steps have this field on their first line, one on a later line of the last step is a remark.
    fn drop_remark(&mut self, steps: &[WrittenStep]) {
        let is_later =
            |&(&step, &place): &(&usize, &usize)| steps[step].fields[place].0 != steps[step].line;
        let later = self.cells.iter().filter(is_later).map(|(&step, _)| step);
        if later.eq([steps.len() - 1]) {
            self.cells.remove(&(steps.len() - 1));
        }
    }

    /// Whether `label` fills gaps of this column, with the same kind of value.
    fn takes(&self, label: &Self, steps: &[WrittenStep]) -> bool {
        let is_single = |(&step, &place): (&usize, &usize)| steps[step].fields[place].1.is_single;
        let has_single_values = mostly(self.cells.iter().map(is_single), SINGLE_VALUES);
        let shares_word = !self.words.is_disjoint(&label.words);
        let is_alike = |(&step, &place): (&usize, &usize)| {
            let (line, field) = &steps[step].fields[place];
            // What the last step alone says in its own words may be a remark.
            let is_odd_ending = step + 1 == steps.len() && label.cells.len() == 1 && !shares_word;
            if is_odd_ending && place > 0 && *line != steps[step].line {
                false
            } else if has_single_values {
                field.is_single
            } else if is_odd_ending {
                field.text.starts_with(['[', '{']) && !field.is_whole_path
            } else {
                shares_word || place > 0 || !field.is_single
            }
        };
        label
            .cells
            .keys()
            .all(|step| !self.cells.contains_key(step))
            && mostly(label.cells.iter().map(is_alike), ALIKE)
    }
}

pub fn table(steps: &[WrittenStep], at: &[Location], lexicon: &Lexicon) -> Option<Steps> {
    let columns = columns(steps);
    let last_place = |step: usize| {
        columns
            .iter()
            .filter_map(|column| column.cells.get(&step))
            .max()
    };
    let last_step = (0..steps.len()).rfind(|&step| {
        last_place(step).is_some() && !is_closing_remark(step, &columns, steps, lexicon)
    })?;
    let (last_line, last) = &steps[last_step].fields[*last_place(last_step)?];
    // The first step and the last are often worded in their own way.
    let heading = |column: &FieldColumn| {
        let field = (0..steps.len() - 1)
            .rev()
            .find_map(|step| column.field(step, steps));
        field.map(|field| field.label.clone()).unwrap_or_default()
    };
    let row = |step: usize| {
        let texts = columns
            .iter()
            .map(|column| column.field(step, steps).map(|field| &field.text));
        let texts = once(steps[step].number.as_ref()).chain(texts);
        texts
            .map(|text| TableCell::new(text.cloned().unwrap_or_default(), lexicon))
            .collect()
    };
    // States that are numbered in order may leave in that order, and look like the steps' numbers.
    let is_counted = steps[0].number.is_some() && !lexicon.has_numbers_for_names();
    let headings =
        once(if is_counted { "#" } else { "" }.into()).chain(columns.iter().map(heading));
    let rows = (0..=last_step).map(row).collect();
    Some(Steps {
        table: AnswerTable::new(at[steps[0].line].clone(), headings.collect(), rows),
        lines: steps[0].line..last_line + 1,
        rest: last.rest.clone(),
    })
}

/// The columns that a third of the steps fill, from left to right.
fn columns(steps: &[WrittenStep]) -> Vec<FieldColumn> {
    let mut columns: Vec<FieldColumn> = Vec::new();
    for label in by_label(steps) {
        let has_room = columns.len() < MOST_COLUMNS;
        let unlikeness = |column: &&mut FieldColumn| {
            (
                column.words.is_disjoint(&label.words),
                column.opens_steps() != label.opens_steps(),
                column
                    .place_from_end(steps)
                    .abs_diff(label.place_from_end(steps)),
            )
        };
        let fitting = columns
            .iter_mut()
            .filter(|column| column.takes(&label, steps));
        match fitting.min_by_key(unlikeness) {
            Some(column) => column.cells.extend(label.cells),
            None if has_room => columns.push(label),
            None => {}
        }
    }
    columns.iter_mut().for_each(|own| own.drop_remark(steps));
    columns.retain(|column| column.cells.len() > 1 && 3 * column.cells.len() >= steps.len());
    columns.sort_by(|a, b| a.mean_place().total_cmp(&b.mean_place()));
    columns
}

/// Once the goal has left, a step with no number that fills one cell of several is a remark.
fn is_closing_remark(
    step: usize,
    columns: &[FieldColumn],
    steps: &[WrittenStep],
    lexicon: &Lexicon,
) -> bool {
    let mut filled = columns
        .iter()
        .filter(|column| column.cells.contains_key(&step));
    let (Some(only), None) = (filled.next(), filled.next()) else {
        return false;
    };
    let above = only
        .field(step.wrapping_sub(1), steps)
        .and_then(|field| field.node);
    steps[step].number.is_none()
        && columns.len() > 1
        && above.is_some_and(|node| lexicon.is_goal(node))
}

/// The commonest label first. The second use of a label in a step is a label of its own.
fn by_label(steps: &[WrittenStep]) -> Vec<FieldColumn> {
    let (mut labels, mut indices) = (Vec::<FieldColumn>::new(), FxHashMap::default());
    for (step, own) in steps.iter().enumerate() {
        let mut uses: FxHashMap<_, usize> = FxHashMap::default();
        for (place, (_, field)) in own.fields.iter().enumerate() {
            let words = field.key();
            let key = (
                words.clone(),
                words.is_empty() && field.text.starts_with(['[', '{']),
            );
            let used = *uses
                .entry(key.clone())
                .and_modify(|used| *used += 1)
                .or_default();
            let index = *indices.entry((key, used)).or_insert(labels.len());
            if index == labels.len() {
                let words = words.into_iter().filter(|word| word.chars().count() > 3);
                labels.push(FieldColumn {
                    words: words.collect(),
                    ..FieldColumn::default()
                });
            }
            labels[index].cells.insert(step, place);
        }
    }
    // In "not G, so we expand D", the rare label that echoes a common one has the first choice.
    let common = labels.iter().filter(|label| label.cells.len() > 1);
    let common: FxHashSet<_> = common.flat_map(|label| label.words.clone()).collect();
    labels
        .sort_by_cached_key(|label| (Reverse(label.cells.len()), label.words.is_disjoint(&common)));
    labels.truncate(MOST_LABELS);
    labels
}
