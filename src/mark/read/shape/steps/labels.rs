//! The labels of steps as the columns of a table, though their wording changes from step to step.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Step, Steps};
use crate::mark::page::Spot;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::shape::fields::Field;
use crate::mark::read::shape::table::{Slot, Table, mostly};

/// Beyond these, labels are the words of sentences.
pub const MOST_LABELS: usize = 200;
const MOST_COLUMNS: usize = 12;

/// The fields that share a label, or that take each other's place: by step, its field's index.
#[derive(Clone)]
struct Column {
    words: FxHashSet<String>,
    cells: FxHashMap<usize, usize>,
}

pub fn table(mut steps: Vec<Step>, at: &[Spot], lexicon: &Lexicon) -> Option<Steps> {
    if steps.len() < 2 {
        return None;
    }
    steps.iter_mut().for_each(Step::gather);
    let mut columns: Vec<Column> = Vec::new();
    for label in by_label(&steps) {
        let fitting =
            (0..columns.len()).filter(|&index| stands_for(&label, index, &columns, &steps));
        // The list that ends a sentence is the one that ends the others.
        let from_end = |column: &Column| {
            column
                .cells
                .iter()
                .map(|(&step, &place)| steps[step].fields.len() - place)
                .min()
                .unwrap_or(0)
        };
        let opens = |column: &Column| mostly(column.cells.values().map(|&place| place == 0), 0.75);
        let unlikeness = |&index: &usize| {
            (
                columns[index].words.is_disjoint(&label.words),
                opens(&columns[index]) != opens(&label),
                from_end(&columns[index]).abs_diff(from_end(&label)),
            )
        };
        match fitting.min_by_key(unlikeness) {
            Some(index) => columns[index].cells.extend(label.cells),
            None if columns.len() < MOST_COLUMNS => columns.push(label),
            None => {}
        }
    }
    columns.retain(|column| column.cells.len() > 1 && 3 * column.cells.len() >= steps.len());
    let place =
        |column: &Column| column.cells.values().sum::<usize>() as f64 / column.cells.len() as f64;
    columns.sort_by(|a, b| place(a).total_cmp(&place(b)));

    let field = |step: usize, column: &Column| Some(&steps[step].fields[*column.cells.get(&step)?]);
    let filled = |step: usize| {
        columns
            .iter()
            .filter(move |column| column.cells.contains_key(&step))
    };
    // Once the goal has left, a line that fills one cell is a closing remark.
    let is_remark = |step: usize| {
        let has_ended = |column: &Column| {
            step > 0
                && field(step - 1, column)
                    .and_then(|(_, field)| field.node)
                    .is_some_and(|node| lexicon.is_goal(node))
        };
        let label =
            |step: usize, column: &Column| field(step, column).map(|(_, field)| field.key());
        let is_odd = filled(step).count() == 1
            || filled(step)
                .all(|column| step > 0 && label(step, column) != label(step - 1, column));
        steps[step].number.is_none()
            && columns.len() > 1
            && is_odd
            && filled(step)
                .filter(|column| {
                    column.cells[&step] == 0 && column.cells.get(&step.wrapping_sub(1)) == Some(&0)
                })
                .any(has_ended)
    };
    let last_step = (0..steps.len()).rfind(|&step| filled(step).count() > 0 && !is_remark(step))?;
    let (last_line, last) = &steps[last_step].fields[*columns
        .iter()
        .filter_map(|column| column.cells.get(&last_step))
        .max()?];
    let heading = |column: &Column| {
        (0..steps.len())
            .rev()
            .skip(1)
            .find_map(|step| field(step, column))
            .map(|(_, field)| field.label.clone())
    };
    let row = |step: usize| {
        let number = Slot::new(steps[step].label.clone(), lexicon);
        let cells = columns.iter().map(|column| {
            field(step, column).map_or_else(Slot::blank, |(_, field)| {
                Slot::new(field.text.clone(), lexicon)
            })
        });
        [number].into_iter().chain(cells).collect()
    };
    // States that are numbered in order may leave in that order, and look like the steps' numbers.
    let counter = if steps[0].number.is_some() && !lexicon.has_numbers_for_names() {
        "#"
    } else {
        ""
    };
    let headings = [counter.into()]
        .into_iter()
        .chain(
            columns
                .iter()
                .map(|column| heading(column).unwrap_or_default()),
        )
        .collect();
    let table = Table::new(
        at[steps[0].line].clone(),
        headings,
        (0..=last_step).map(row).collect(),
    );
    Some(Steps {
        table,
        lines: steps[0].line..last_line + 1,
        rest: last.rest.clone(),
    })
}

impl Step {
    /// `push L` and `push M` are one field.
    fn gather(&mut self) {
        let mut fields: Vec<(usize, Field)> = Vec::new();
        for (line, field) in std::mem::take(&mut self.fields) {
            let is_entry = field.entries == 1
                && !field.is_whole_path
                && !field.label.is_empty()
                && !field.text.starts_with(['[', '{']);
            let same = fields
                .iter_mut()
                .rev()
                .take(4)
                .find(|(other, known)| *other != line && known.label == field.label);
            match same {
                Some((_, known)) if is_entry && !field.is_set_off => known.append(&field),
                _ => fields.push((line, field)),
            }
        }
        self.fields = fields;
    }
}

/// The commonest label first. The second use of a label in a step is a label of its own.
fn by_label(steps: &[Step]) -> Vec<Column> {
    let (mut labels, mut indices) = (Vec::new(), FxHashMap::default());
    for (step, own) in steps.iter().enumerate() {
        let mut uses: FxHashMap<Vec<String>, usize> = FxHashMap::default();
        for (place, (_, field)) in own.fields.iter().enumerate() {
            let key = field.key();
            let is_bare_list = key.is_empty() && field.text.starts_with(['[', '{']);
            let used = uses
                .entry(if is_bare_list {
                    vec![String::new()]
                } else {
                    key.clone()
                })
                .or_default();
            *used += 1;
            let index = *indices
                .entry((key.clone(), is_bare_list, *used))
                .or_insert(labels.len());
            if index == labels.len() {
                let words = key
                    .into_iter()
                    .filter(|word| word.chars().count() > 3)
                    .collect();
                labels.push(Column {
                    words,
                    cells: FxHashMap::default(),
                });
            }
            labels[index].cells.insert(step, place);
        }
    }
    labels.sort_by_key(|label| Reverse(label.cells.len()));
    labels.truncate(MOST_LABELS);
    // In "not G, so we expand D", the rare label that echoes a common one has the first choice.
    let common: FxHashSet<_> = labels
        .iter()
        .filter(|label| label.cells.len() > 1)
        .flat_map(|label| label.words.clone())
        .collect();
    labels.sort_by_key(|label| (Reverse(label.cells.len()), label.words.is_disjoint(&common)));
    labels
}

/// Whether `label` fills gaps of a column, in the same place and with the same kind of value.
fn stands_for(label: &Column, index: usize, columns: &[Column], steps: &[Step]) -> bool {
    let column = &columns[index];
    let fields = |column: &Column| {
        column
            .cells
            .iter()
            .map(|(&step, &place)| (step, &steps[step].fields[place].1))
            .collect::<Vec<_>>()
    };
    let is_single = |field: &Field| field.entries == 1 && !field.text.starts_with(['[', '{', '⟨']);
    let holds_singles = mostly(
        fields(column).iter().map(|(_, field)| is_single(field)),
        0.8,
    );
    let shares_word = !column.words.is_disjoint(&label.words);
    let is_alike = |&(step, field): &(usize, &Field)| {
        let is_list = field.entries > 1
            || field.text.starts_with(['[', '{', '⟨'])
            || (field.is_set_off && step == 0);
        let (line, _) = steps[step].fields[label.cells[&step]];
        let is_footer = step + 1 == steps.len()
            && line != steps[step].line
            && label.cells.len() == 1
            && !shares_word;
        match holds_singles {
            _ if is_footer && label.cells[&step] > 0 => false,
            true => {
                is_single(field)
                    && !(step == 0
                        && field.is_set_off
                        && !shares_word
                        && label.cells.len() == 1
                        && steps[0].number == Some(0))
            }
            false if step + 1 == steps.len() => {
                (shares_word
                    || label.cells.len() > 1
                    || (label.cells[&step] == 1 && field.text.starts_with(['[', '{'])))
                    && !field.is_whole_path
            }
            false => shares_word || is_list || label.cells[&step] > 0,
        }
    };
    let is_in_place = |other: &Column| {
        let sides = |own: &Column| {
            own.cells
                .iter()
                .filter_map(|(step, place)| Some(place < other.cells.get(step)?))
                .collect::<Vec<_>>()
        };
        let (usual, here) = (sides(column), sides(label));
        usual.is_empty()
            || here.is_empty()
            || mostly(usual.into_iter(), 0.5) == mostly(here.into_iter(), 0.5)
    };
    label
        .cells
        .keys()
        .all(|step| !column.cells.contains_key(step))
        && mostly(fields(label).iter().map(is_alike), 0.7)
        && columns
            .iter()
            .enumerate()
            .all(|(other, own)| other == index || is_in_place(own))
}
