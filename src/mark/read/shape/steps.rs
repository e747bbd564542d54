//! Steps written as lines or blocks, or printed by a program, as the table that they stand for.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{Field, Fields};
use super::table::{Slot, Table, mostly};
use crate::mark::page::Spot;
use crate::mark::read::lexicon::Lexicon;

/// Beyond these, labels are the words of sentences.
const MOST_LABELS: usize = 200;
const MOST_COLUMNS: usize = 12;

/// A table, with the lines that it was made from.
pub struct Steps {
    pub table: Table,
    pub lines: Range<usize>,
    /// What its last line says after the last of its cells.
    pub rest: String,
}

struct Step {
    number: Option<u64>,
    /// Each with its line.
    fields: Vec<(usize, Field)>,
    line: usize,
}

/// The runs of steps that numbers set apart.
pub fn numbered(lines: &[Fields], at: &[Spot], lexicon: &Lexicon) -> Vec<Steps> {
    let Some(label) = step_label(lines) else { return Vec::new() };
    let mut runs: Vec<Vec<Step>> = Vec::new();
    let (mut fields, mut last) = (labelled(lines).into_iter().peekable(), None);
    for (index, line) in lines.iter().enumerate() {
        let number = line.marker.as_ref().filter(|(own, _)| own == label).map(|&(_, number)| number);
        if let Some(number) = number.filter(|&number| last != Some(number)) {
            if last.is_none_or(|last| number < last) {
                runs.push(Vec::new());
            }
            runs.last_mut()
                .into_iter()
                .for_each(|run| run.push(Step { number: Some(number), fields: Vec::new(), line: index }));
            last = Some(number);
        }
        let own = std::iter::from_fn(|| fields.next_if(|(line, _)| *line == index));
        match runs.last_mut().and_then(|run| run.last_mut()) {
            Some(step) => step.fields.extend(own),
            None => own.for_each(drop),
        }
    }
    runs.into_iter().filter_map(|run| table(run, at, lexicon)).collect()
}

/// The words before the numbers that count up most often.
fn step_label(lines: &[Fields]) -> Option<&str> {
    let mut chains: Vec<(&str, u64, usize)> = Vec::new();
    for (label, number) in lines.iter().filter_map(|line| line.marker.as_ref()) {
        let has_room = chains.len() < MOST_LABELS;
        match chains.iter_mut().find(|(known, ..)| known == label) {
            Some((_, last, links)) => {
                (*links, *last) = (*links + usize::from(last.checked_add(1) == Some(*number)), *number)
            }
            None if has_room => chains.push((label, *number, 0)),
            None => {}
        }
    }
    chains.into_iter().rev().filter(|&(.., links)| links > 0).max_by_key(|&(.., links)| links).map(|(label, ..)| label)
}

/// Steps with no numbers: one starts each time the first of the recurring labels comes back.
pub fn recurring(lines: &[Fields], at: &[Spot], lexicon: &Lexicon) -> Option<Steps> {
    let fields = labelled(lines);
    let keys: Vec<_> = fields.iter().map(|(_, field)| field.key()).collect();
    let opens_line = |index: usize| index == 0 || fields[index - 1].0 != fields[index].0;
    let mut counts: FxHashMap<&[String], (usize, usize)> = FxHashMap::default();
    for index in (0..keys.len()).filter(|&index| opens_line(index)) {
        let (count, in_a_row) = counts.entry(&keys[index]).or_default();
        *count += 1;
        *in_a_row += usize::from(index > 0 && keys[index - 1] == keys[index] && opens_line(index - 1));
    }
    // "push" may come several times in a step, and so more often than "pop".
    let batches = |key: &[String]| counts.get(key).map_or(0, |(count, in_a_row)| count - in_a_row);
    let most = counts.keys().map(|key| batches(key)).max()?;
    let is_anchor = |key: &&Vec<String>| {
        if most > 1 {
            batches(key) > 1 && batches(key) + 1 >= most
        } else {
            counts.get(&key[..]).is_some_and(|&(count, _)| count > 1)
        }
    };
    let anchor = keys.iter().find(is_anchor);
    // Sentences may open in other words each time.
    let is_one_a_line = anchor.is_none_or(|anchor| {
        2 * counts[&anchor[..]].0 < counts.values().map(|(count, _)| count).sum::<usize>()
            && 2 * counts.values().map(|(count, _)| count).sum::<usize>() <= keys.len()
    });

    let mut steps: Vec<Step> = Vec::new();
    for (index, (line, field)) in fields.iter().enumerate() {
        if opens_line(index)
            && (if is_one_a_line {
                fields.get(index + 1).is_some_and(|next| next.0 == *line) || !steps.is_empty() && field.entries == 1
            } else {
                Some(&keys[index]) == anchor
            })
        {
            steps.push(Step { number: None, fields: Vec::new(), line: *line });
        }
        steps.last_mut().into_iter().for_each(|step| step.fields.push((*line, field.clone())));
    }
    table(steps, at, lexicon)
}

/// All the fields with their lines. A label that stands alone goes to the entries under it.
fn labelled(lines: &[Fields]) -> Vec<(usize, Field)> {
    let (mut fields, mut announced, mut is_open): (Vec<(usize, Field)>, Option<&str>, bool) = Default::default();
    let recurs = |label: &str| lines.iter().filter(|line| line.announces.as_deref() == Some(label)).take(2).count() > 1;
    for (index, line) in lines.iter().enumerate() {
        if line.marker.as_ref().is_some_and(|(label, _)| !label.is_empty()) {
            (announced, is_open) = (None, false);
        }
        match (&line.fields[..], announced, fields.last_mut()) {
            _ if line.announces.is_some() => {
                announced = line.announces.as_deref().filter(|label| lines.len() > 2000 || recurs(label));
                is_open = !line.fields.is_empty();
                fields.extend(line.fields.iter().map(|field| (index, field.clone())));
            }
            ([only], Some(_), Some((_, last))) if is_open && (only.label.is_empty() || last.text.is_empty()) => {
                last.append(only)
            }
            ([only], Some(label), _)
                if only.label.is_empty() || only.is_set_off && only.rest.is_empty() && only.label.contains('|') =>
            {
                fields.push((index, Field { label: label.to_owned(), ..only.clone() }));
                is_open = true;
            }
            (all, ..) => {
                fields.extend(all.iter().map(|field| (index, field.clone())));
                (announced, is_open) = (None, false);
            }
        }
    }
    fields
}

impl Field {
    fn append(&mut self, other: &Self) {
        if !self.text.is_empty() {
            self.text += ", ";
        }
        self.text += &other.text;
        self.entries += other.entries;
        self.rest.clone_from(&other.rest);
    }
}

/// The fields that share a label, or that take each other's place: by step, its field's index.
#[derive(Clone)]
struct Column {
    words: FxHashSet<String>,
    cells: FxHashMap<usize, usize>,
}

fn table(mut steps: Vec<Step>, at: &[Spot], lexicon: &Lexicon) -> Option<Steps> {
    if steps.len() < 2 {
        return None;
    }
    steps.iter_mut().for_each(Step::gather);
    let mut columns: Vec<Column> = Vec::new();
    for label in by_label(&steps) {
        let fitting = (0..columns.len()).filter(|&index| stands_for(&label, index, &columns, &steps));
        match fitting.min_by_key(|&index| columns[index].words.is_disjoint(&label.words)) {
            Some(index) => columns[index].cells.extend(label.cells),
            None if columns.len() < MOST_COLUMNS => columns.push(label),
            None => {}
        }
    }
    columns.retain(|column| column.cells.len() > 1 && 3 * column.cells.len() >= steps.len());
    let place = |column: &Column| column.cells.values().sum::<usize>() as f64 / column.cells.len() as f64;
    columns.sort_by(|a, b| place(a).total_cmp(&place(b)));

    let field = |step: usize, column: &Column| Some(&steps[step].fields[*column.cells.get(&step)?]);
    let last_step = (0..steps.len()).rfind(|&step| columns.iter().any(|column| column.cells.contains_key(&step)))?;
    let (last_line, last) =
        &steps[last_step].fields[*columns.iter().filter_map(|column| column.cells.get(&last_step)).max()?];
    let heading = |column: &Column| {
        (0..steps.len()).rev().skip(1).find_map(|step| field(step, column)).map(|(_, field)| field.label.clone())
    };
    let row = |step: usize| {
        let number = Slot::new(&steps[step].number.map(|number| number.to_string()).unwrap_or_default(), lexicon);
        let cells = columns
            .iter()
            .map(|column| field(step, column).map_or_else(Slot::blank, |(_, field)| Slot::new(&field.text, lexicon)));
        [number].into_iter().chain(cells).collect()
    };
    let counter = if steps[0].number.is_some() { "#" } else { "" };
    let headings = [counter.to_owned()]
        .into_iter()
        .chain(columns.iter().map(|column| heading(column).unwrap_or_default()))
        .collect();
    let table = Table::new(at[steps[0].line].clone(), headings, (0..=last_step).map(row).collect());
    Some(Steps { table, lines: steps[0].line..last_line + 1, rest: last.rest.clone() })
}

impl Step {
    /// `push L` and `push M` are one field.
    fn gather(&mut self) {
        let mut fields: Vec<(usize, Field)> = Vec::new();
        for (line, field) in std::mem::take(&mut self.fields) {
            let is_entry = field.entries == 1 && !field.label.is_empty() && !field.text.starts_with(['[', '{']);
            let same =
                fields.iter_mut().rev().take(4).find(|(other, known)| *other != line && known.label == field.label);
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
            let used = uses.entry(if is_bare_list { vec![String::new()] } else { key.clone() }).or_default();
            *used += 1;
            let index = *indices.entry((key.clone(), is_bare_list, *used)).or_insert(labels.len());
            if index == labels.len() {
                let words = key.into_iter().filter(|word| word.chars().count() > 3).collect();
                labels.push(Column { words, cells: FxHashMap::default() });
            }
            labels[index].cells.insert(step, place);
        }
    }
    labels.sort_by_key(|label| std::cmp::Reverse(label.cells.len()));
    labels.truncate(MOST_LABELS);
    labels
}

/// Whether `label` fills gaps of a column, in the same place and with the same kind of value.
fn stands_for(label: &Column, index: usize, columns: &[Column], steps: &[Step]) -> bool {
    let column = &columns[index];
    let fields = |column: &Column| {
        column.cells.iter().map(|(&step, &place)| (step, &steps[step].fields[place].1)).collect::<Vec<_>>()
    };
    let is_single = |field: &Field| field.entries == 1 && !field.text.starts_with(['[', '{']);
    let holds_singles = mostly(fields(column).iter().map(|(_, field)| is_single(field)), 0.8);
    let shares_word = !column.words.is_disjoint(&label.words);
    let is_alike = |&(step, field): &(usize, &Field)| {
        let is_list = field.entries > 1 || field.text.starts_with(['[', '{']) || (field.is_set_off && step == 0);
        match holds_singles {
            true => {
                is_single(field)
                    && !(step == 0
                        && field.is_set_off
                        && !shares_word
                        && label.cells.len() == 1
                        && steps[0].number == Some(0))
            }
            false if step + 1 == steps.len() => shares_word && !field.is_whole_path,
            false => shares_word || is_list || label.cells[&step] > 0,
        }
    };
    let is_in_place = |other: &Column| {
        let sides = |own: &Column| {
            own.cells.iter().filter_map(|(step, place)| Some(place < other.cells.get(step)?)).collect::<Vec<_>>()
        };
        let (usual, here) = (sides(column), sides(label));
        usual.is_empty() || here.is_empty() || mostly(usual.into_iter(), 0.5) == mostly(here.into_iter(), 0.5)
    };
    label.cells.keys().all(|step| !column.cells.contains_key(step))
        && mostly(fields(label).iter().map(is_alike), 0.7)
        && columns.iter().enumerate().all(|(other, own)| other == index || is_in_place(own))
}
