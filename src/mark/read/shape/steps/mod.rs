//! Steps written as lines or blocks, or printed by a program, as the table that they stand for.

mod labels;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::labels::{MOST_LABELS, table};
use super::fields::{Field, Fields};
use super::table::{Table, mostly};
use crate::mark::page::Spot;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::lexicon::Lexicon;

/// A table, with the lines that it was made from.
pub struct Steps {
    pub table: Table,
    pub lines: Range<usize>,
    /// What its last line says after the last of its cells.
    pub rest: Fragment,
}

pub struct Step {
    pub number: Option<u64>,
    /// That number, where it is written.
    pub label: Fragment,
    /// Each with its line.
    pub fields: Vec<(usize, Field)>,
    pub line: usize,
}

/// The runs of steps that numbers set apart.
pub fn numbered(lines: &[Fields], at: &[Spot], lexicon: &Lexicon) -> Vec<Steps> {
    let Some(label) = step_label(lines, lexicon) else {
        return Vec::new();
    };
    let mut runs: Vec<Vec<Step>> = Vec::new();
    let (mut fields, mut last) = (labelled(lines).into_iter().peekable(), None);
    for (index, line) in lines.iter().enumerate() {
        let number = line
            .marker
            .as_ref()
            .filter(|(own, _)| own == label)
            .map(|&(_, number)| number);
        if let Some(number) = number.filter(|&number| last != Some(number)) {
            if last.is_none_or(|last| number < last) {
                runs.push(Vec::new());
            }
            runs.last_mut().into_iter().for_each(|run| {
                run.push(Step {
                    number: Some(number),
                    label: line
                        .first
                        .iter()
                        .map(|first| Fragment::standing_for(&number.to_string(), first))
                        .next()
                        .unwrap_or_default(),
                    fields: Vec::new(),
                    line: index,
                })
            });
            last = Some(number);
        }
        let own = std::iter::from_fn(|| fields.next_if(|(line, _)| *line == index));
        match runs.last_mut().and_then(|run| run.last_mut()) {
            Some(step) => step.fields.extend(own),
            None => own.for_each(drop),
        }
    }
    runs.into_iter()
        .filter_map(|run| table(run, at, lexicon))
        .collect()
}

/// The words before the numbers that count up most often.
pub fn step_label<'a>(lines: &'a [Fields], lexicon: &Lexicon) -> Option<&'a str> {
    let mut chains: Vec<(&str, u64, usize)> = Vec::new();
    for (label, number) in lines.iter().filter_map(|line| line.marker.as_ref()) {
        let has_room = chains.len() < MOST_LABELS;
        match chains.iter_mut().find(|(known, ..)| known == label) {
            Some((_, last, links)) => {
                (*links, *last) = (
                    *links + usize::from(last.checked_add(1) == Some(*number)),
                    *number,
                )
            }
            None if has_room => chains.push((label, *number, 0)),
            None => {}
        }
    }
    chains.retain(|&(label, _, links)| links > 0 && counts_up(lines, label));
    // `pop 1`, `pop 2`
    let is_pop = |label: &str| {
        let mut own = lines
            .iter()
            .filter(|line| line.marker.as_ref().is_some_and(|(own, _)| own == label));
        let names_pop = Column::read(label).role == Role::Popped;
        names_pop && lexicon.numeric && own.all(|line| line.is_marker_a_state)
    };
    chains
        .into_iter()
        .rev()
        .filter(|&(label, ..)| !is_pop(label))
        .max_by_key(|&(.., links)| links)
        .map(|(label, ..)| label)
}

/// Whether the numbers that open these lines count up. If not, they are states: "it is the turn of 6".
fn counts_up(lines: &[Fields], label: &str) -> bool {
    let markers = lines.iter().filter_map(|line| line.marker.as_ref());
    let mut numbers: Vec<_> = markers
        .filter(|(own, _)| own == label)
        .map(|&(_, number)| number)
        .collect();
    numbers.dedup();
    mostly(
        numbers
            .windows(2)
            .map(|pair| pair[0].checked_add(1) == Some(pair[1]) || pair[1] <= 1),
        0.6,
    )
}

/// Steps with no numbers.
pub fn recurring(lines: &[Fields], at: &[Spot], lexicon: &Lexicon) -> Option<Steps> {
    let fields = labelled(lines);
    let keys: Vec<_> = fields.iter().map(|(_, field)| field.key()).collect();
    table(
        by_pops(&fields, &keys, lexicon).or_else(|| by_first_label(&fields, &keys))?,
        at,
        lexicon,
    )
}

/// A step starts with the line that names its node. What comes before the first is turn 0.
fn by_pops(
    fields: &[(usize, Field)],
    keys: &[Vec<String>],
    lexicon: &Lexicon,
) -> Option<Vec<Step>> {
    let opens_line = |index: usize| {
        index == 0
            || fields
                .get(index)
                .is_none_or(|(line, _)| fields[index - 1].0 != *line)
    };
    let mut uses: FxHashMap<&[String], Vec<usize>> = FxHashMap::default();
    (0..keys.len())
        .filter(|&index| opens_line(index))
        .for_each(|index| uses.entry(&keys[index]).or_default().push(index));
    uses.retain(|_, uses| {
        mostly(
            uses.iter().map(|&index| fields[index].1.node.is_some()),
            0.9,
        )
    });
    let count = |index: usize| {
        if opens_line(index) {
            uses.get(&keys[index][..]).map_or(0, Vec::len)
        } else {
            0
        }
    };
    let names_start = |&index: &usize| {
        count(index) > 0
            && fields[index]
                .1
                .node
                .is_some_and(|node| lexicon.is_start(node))
    };
    let mut starts = (0..keys.len()).filter(names_start);
    let first = starts
        .clone()
        .find(|&index| count(index) > 1)
        .or_else(|| starts.rfind(|&index| !opens_line(index + 1)))?;
    let mut popped: FxHashSet<_> = uses[&keys[first][..]]
        .iter()
        .filter_map(|&index| fields[index].1.node)
        .collect();

    let mut pop_labels = FxHashSet::from_iter([&keys[first]]);
    let later: FxHashSet<_> = keys[first..].iter().collect();
    let opening: Vec<_> = (0..first)
        .filter(|&index| later.contains(&keys[index]))
        .map(|index| fields[index].clone())
        .collect();
    let mut steps = Vec::from_iter(opening.first().map(|&(line, _)| Step {
        number: None,
        label: Fragment::default(),
        fields: opening.clone(),
        line,
    }));
    for (index, (line, field)) in fields.iter().enumerate().skip(first) {
        // A sentence may pop a node in other words.
        let is_reworded = count(index) > 0
            && (!opens_line(index + 1)
                || (count(index) < 20
                    && uses[&keys[index][..]].iter().all(|&other| {
                        other < index
                            || fields[other]
                                .1
                                .node
                                .is_none_or(|node| !popped.contains(&node))
                    })))
            && steps.last().is_some_and(|step| step.fields.len() > 1);
        let is_pop = opens_line(index) && pop_labels.contains(&keys[index]);
        // "G must wait, so we expand D"
        let echoes_pop = |other: &usize| {
            let word = keys[*other].last();
            word.is_some() && word == keys[first].last()
        };
        let mut on_line = (index..fields.len())
            .take(8)
            .take_while(|&other| fields[other].0 == *line);
        let node = fields[on_line.find(echoes_pop).unwrap_or(index)].1.node;
        if is_pop || (is_reworded && node.is_some_and(|node| popped.insert(node))) {
            pop_labels.insert(&keys[index]);
            steps.push(Step {
                number: None,
                label: Fragment::default(),
                fields: Vec::new(),
                line: *line,
            });
        }
        steps.last_mut()?.fields.push((*line, field.clone()));
    }
    if steps.len() > 2 { Some(steps) } else { None }
}

/// A step starts each time the first of the recurring labels comes back.
fn by_first_label(fields: &[(usize, Field)], keys: &[Vec<String>]) -> Option<Vec<Step>> {
    let opens_line = |index: usize| index == 0 || fields[index - 1].0 != fields[index].0;
    let mut counts: FxHashMap<&[String], (usize, usize)> = FxHashMap::default();
    for index in (0..keys.len()).filter(|&index| opens_line(index)) {
        let (count, in_a_row) = counts.entry(&keys[index]).or_default();
        *count += 1;
        *in_a_row +=
            usize::from(index > 0 && keys[index - 1] == keys[index] && opens_line(index - 1));
    }
    // "push" may come several times in a step, and so more often than "pop".
    let batches = |key: &[String]| {
        counts
            .get(key)
            .map_or(0, |(count, in_a_row)| count - in_a_row)
    };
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
                fields.get(index + 1).is_some_and(|next| next.0 == *line)
                    || !steps.is_empty() && field.entries == 1
            } else {
                Some(&keys[index]) == anchor
            })
        {
            steps.push(Step {
                number: None,
                label: Fragment::default(),
                fields: Vec::new(),
                line: *line,
            });
        }
        steps
            .last_mut()
            .into_iter()
            .for_each(|step| step.fields.push((*line, field.clone())));
    }
    Some(steps)
}

/// All the fields with their lines. A label that stands alone goes to the entries under it.
fn labelled(lines: &[Fields]) -> Vec<(usize, Field)> {
    let (mut fields, mut announced, mut is_open): (Vec<(usize, Field)>, Option<&Fragment>, bool) =
        Default::default();
    let recurs = |label: &Fragment| {
        lines
            .iter()
            .filter(|line| line.announces.as_ref() == Some(label))
            .take(2)
            .count()
            > 1
    };
    for (index, line) in lines.iter().enumerate() {
        if line
            .marker
            .as_ref()
            .is_some_and(|(label, _)| !label.is_empty())
        {
            (announced, is_open) = (None, false);
        }
        match (&line.fields[..], announced, fields.last_mut()) {
            _ if line.announces.is_some() => {
                announced = line
                    .announces
                    .as_ref()
                    .filter(|label| lines.len() > 2000 || recurs(label));
                is_open = !line.fields.is_empty();
                fields.extend(line.fields.iter().map(|field| (index, field.clone())));
            }
            ([only], Some(_), Some((_, last)))
                if is_open && (only.label.is_empty() || last.text.is_empty()) =>
            {
                last.append(only)
            }
            ([only], Some(label), _)
                if only.label.is_empty()
                    || only.is_set_off && only.rest.is_empty() && only.label.contains('|') =>
            {
                fields.push((
                    index,
                    Field {
                        label: label.clone(),
                        ..only.clone()
                    },
                ));
                is_open = true;
            }
            (all, ..) => {
                fields.extend(all.iter().map(|field| (index, field.clone())));
                (announced, is_open) = (None, false);
            }
        }
    }
    without_results(fields, lines)
}

/// A whole path under a label of its own is the result. After it, a line with no number is a remark.
fn without_results(mut fields: Vec<(usize, Field)>, lines: &[Fields]) -> Vec<(usize, Field)> {
    let mut uses: FxHashMap<Vec<String>, usize> = FxHashMap::default();
    fields
        .iter()
        .for_each(|(_, field)| *uses.entry(field.key()).or_default() += 1);
    let is_result = |(line, field): &(usize, Field)| {
        let is_bare = field.label.is_empty()
            && lines[*line].fields.len() == 1
            && lines[*line].marker.is_none();
        field.is_whole_path
            && (uses[&field.key()] == 1 || (is_bare && !field.text.starts_with(['[', '{'])))
    };
    let is_near_end = |&index: &usize| fields.len() - index <= 6 && 2 * index >= fields.len();
    let closing = (0..fields.len())
        .filter(is_near_end)
        .find(|&index| is_result(&fields[index]))
        .map(|index| fields[index].0);
    let results: FxHashSet<_> = fields
        .iter()
        .filter(|field| is_result(field))
        .map(|&(line, _)| line)
        .collect();
    let is_over = closing.filter(|&end| {
        lines[end + 1..]
            .iter()
            .all(|line| line.marker.is_none() || line.fields.is_empty())
    });
    fields.retain(|field| {
        let is_own_line = results.contains(&field.0)
            && uses[&field.1.key()] == 1
            && lines[field.0].marker.is_none();
        !is_result(field) && !is_own_line && is_over.is_none_or(|end| field.0 <= end)
    });
    fields
}

impl Field {
    pub fn append(&mut self, other: &Self) {
        self.text.add(", ", &other.text);
        self.node = if self.entries == 0 { other.node } else { None };
        self.entries += other.entries;
        self.rest.clone_from(&other.rest);
    }
}
