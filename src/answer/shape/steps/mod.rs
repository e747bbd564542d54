//! Steps written as lines or blocks, or printed by a program, as the table that they stand for.

mod labels;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::labels::{MOST_LABELS, table};
use super::fields::{Field, Fields};
use super::table::AnswerTable;
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::mostly;
use crate::files::Location;
use crate::problem::State;

/// The share of steps' numbers that must follow the one before, or start again.
const COUNTING: f64 = 0.6;
/// The share of its lines that must name a node for a label to announce pops.
const NAMING_A_NODE: f64 = 0.9;

/// A table, with the lines that it was made from.
pub struct Steps {
    pub table: AnswerTable,
    pub lines: Range<usize>,
    /// What its last line says after the last of its cells.
    pub rest: Fragment,
}

/// A field, and the index of its line.
type LineField = (usize, Field);

pub struct WrittenStep {
    /// Its number, where that is written.
    number: Option<Fragment>,
    fields: Vec<LineField>,
    line: usize,
}

impl WrittenStep {
    fn of(fields: &[LineField]) -> Option<Self> {
        Some(Self {
            number: None,
            fields: fields.to_vec(),
            line: fields.first()?.0,
        })
    }
}

/// The runs of steps that numbers set apart.
pub fn numbered(lines: &[Fields], at: &[Location], lexicon: &Lexicon) -> Vec<Steps> {
    let Some(label) = step_label(lines, lexicon) else {
        return Vec::new();
    };
    let (starts, fields) = (markers(lines, label), labelled(lines));
    let first_from = |line: usize| fields.partition_point(|field| field.0 < line);
    let mut steps = starts.iter().enumerate().map(|(index, &(line, number))| {
        let end = starts.get(index + 1).map_or(lines.len(), |next| next.0);
        let first = lines[line].first.as_ref();
        WrittenStep {
            number: first.map(|first| Fragment::standing_for(&number.to_string(), first)),
            fields: fields[first_from(line)..first_from(end)].to_vec(),
            line,
        }
    });
    let runs = starts.chunk_by(|above, below| above.1 < below.1);
    runs.filter_map(|run| table(&Vec::from_iter(steps.by_ref().take(run.len())), at, lexicon))
        .collect()
}

/// The lines at which the number after `label` changes, each with that number.
fn markers(lines: &[Fields], label: &str) -> Vec<(usize, u64)> {
    let marker = |(index, line): (usize, &Fields)| {
        let (own, number) = line.marker.as_ref()?;
        (own == label).then_some((index, *number))
    };
    let mut markers: Vec<_> = lines.iter().enumerate().filter_map(marker).collect();
    markers.dedup_by_key(|&mut (_, number)| number);
    markers
}

/// The words before the numbers that count up most often.
pub fn step_label<'a>(lines: &'a [Fields], lexicon: &Lexicon) -> Option<&'a str> {
    let mut seen = FxHashSet::default();
    let labels = lines
        .iter()
        .filter_map(|line| Some(line.marker.as_ref()?.0.as_str()));
    let labels: Vec<_> = labels
        .filter(|&label| seen.insert(label))
        .take(MOST_LABELS)
        .collect();
    // Numbers that do not count up are states: "it is the turn of 6". So are those of `pop 1`, `pop 2`.
    let increments = |label| {
        let markers = markers(lines, label);
        let follows = |pair: &[(usize, u64)]| pair[0].1.checked_add(1) == Some(pair[1].1);
        let counts = mostly(
            markers
                .windows(2)
                .map(|pair| follows(pair) || pair[1].1 <= 1),
            COUNTING,
        );
        let is_pop = lexicon.numeric && Column::read(label).role == Role::Popped;
        let count = markers.windows(2).filter(|pair| follows(pair)).count();
        (counts && count > 0 && !is_pop).then_some((label, count))
    };
    let best = labels
        .into_iter()
        .rev()
        .filter_map(increments)
        .max_by_key(|&(_, count)| count);
    best.map(|(label, _)| label)
}

/// Steps with no numbers.
pub fn recurring(lines: &[Fields], at: &[Location], lexicon: &Lexicon) -> Option<Steps> {
    let fields = labelled(lines);
    let lines: Vec<_> = fields
        .chunk_by(|one, next| one.0 == next.0)
        .map(|fields| KeyedLine {
            key: fields[0].1.key(),
            fields,
        })
        .collect();
    let steps = by_pops(&lines, lexicon).or_else(|| by_first_label(&lines))?;
    table(&steps, at, lexicon)
}

/// The fields of one line, and the key of the first.
struct KeyedLine<'a> {
    key: Vec<String>,
    fields: &'a [LineField],
}

/// For each key, the nodes that its lines open with.
fn openings<'a>(lines: &'a [KeyedLine]) -> FxHashMap<&'a [String], Vec<Option<State>>> {
    let mut nodes: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for line in lines {
        nodes
            .entry(&line.key[..])
            .or_default()
            .push(line.fields[0].1.node);
    }
    nodes
}

/// A step starts with the line that names its node. What comes before the first is turn 0.
fn by_pops(lines: &[KeyedLine], lexicon: &Lexicon) -> Option<Vec<WrittenStep>> {
    let mut nodes = openings(lines);
    nodes.retain(|_, nodes| mostly(nodes.iter().map(Option::is_some), NAMING_A_NODE));
    let uses = |line: &KeyedLine| nodes.get(&line.key[..]).map_or(0, Vec::len);
    let names_start = |line: &KeyedLine| {
        uses(line) > 0
            && line.fields[0]
                .1
                .node
                .is_some_and(|node| lexicon.is_start(node))
    };
    let first = lines
        .iter()
        .position(|line| names_start(line) && uses(line) > 1)
        .or_else(|| {
            lines
                .iter()
                .rposition(|line| names_start(line) && line.fields.len() > 1)
        })?;
    let (before, after) = lines.split_at(first);
    let later: FxHashSet<_> = after
        .iter()
        .flat_map(|line| line.fields)
        .map(|(_, field)| field.key())
        .collect();
    let opening = before
        .iter()
        .flat_map(|line| line.fields)
        .filter(|(_, field)| later.contains(&field.key()));
    let mut steps = Vec::from_iter(WrittenStep::of(&Vec::from_iter(opening.cloned())));
    let mut pop_keys = FxHashSet::from_iter([&after[0].key]);
    let mut popped: FxHashSet<_> = nodes[&after[0].key[..]].iter().flatten().copied().collect();
    for line in after {
        // A sentence may pop a node in other words. In "G must wait, so we expand D", it is not the first.
        let echo = line
            .fields
            .iter()
            .find(|(_, field)| field.key().last() == after[0].key.last());
        let node = echo.unwrap_or(&line.fields[0]).1.node;
        let may_pop = uses(line) > 0 && steps.last().is_some_and(|step| step.fields.len() > 1);
        if pop_keys.contains(&line.key) || (may_pop && node.is_some_and(|node| popped.insert(node)))
        {
            pop_keys.insert(&line.key);
            steps.extend(WrittenStep::of(line.fields));
        } else {
            steps.last_mut()?.fields.extend_from_slice(line.fields);
        }
    }
    (steps.len() > 2).then_some(steps)
}

/// A step starts each time the first of the recurring labels comes back.
fn by_first_label(lines: &[KeyedLine]) -> Option<Vec<WrittenStep>> {
    let uses = openings(lines);
    let first = lines
        .iter()
        .position(|line| uses[&line.key[..]].len() > 1)?;
    let steps = lines[first..].chunk_by(|_, next| next.key != lines[first].key);
    steps
        .map(|step| {
            WrittenStep::of(&Vec::from_iter(
                step.iter().flat_map(|line| line.fields).cloned(),
            ))
        })
        .collect()
}

/// All the fields but the result. A label that recurs alone on its line goes to the entries under it.
fn labelled(lines: &[Fields]) -> Vec<LineField> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for label in lines.iter().filter_map(|line| line.announces.as_ref()) {
        *uses.entry(label).or_default() += 1;
    }
    let is_entry = |line: &&Fields| {
        line.marker.is_none() && matches!(&line.fields[..], [only] if only.label.is_empty())
    };
    let (mut fields, mut index) = (Vec::new(), 0);
    while let Some(line) = lines.get(index) {
        fields.extend(line.fields.iter().map(|field| (index, field.clone())));
        index += 1;
        let Some(label) = line
            .announces
            .as_ref()
            .filter(|label| uses[label.as_str()] > 1)
        else {
            continue;
        };
        let entries: Vec<_> = lines[index..]
            .iter()
            .take_while(is_entry)
            .map(|line| &line.fields[0])
            .collect();
        index += entries.len();
        if let Some(&last) = entries.last() {
            let field = Field {
                label: label.clone(),
                text: Fragment::join(entries.iter().map(|entry| &entry.text), ", "),
                node: last.node.filter(|_| entries.len() == 1),
                is_single: last.is_single && entries.len() == 1,
                ..last.clone()
            };
            fields.push((index - 1, field));
        }
    }
    without_results(fields, lines)
}

/// A whole path under a label of its own is the result. After it, a line with no number is a remark.
fn without_results(mut fields: Vec<LineField>, lines: &[Fields]) -> Vec<LineField> {
    /// A result and the remarks after it have no more fields.
    const LONGEST_ENDING: usize = 6;
    let mut uses: FxHashMap<Vec<String>, usize> = FxHashMap::default();
    for (_, field) in &fields {
        *uses.entry(field.key()).or_default() += 1;
    }
    let is_result = |(line, field): &LineField| {
        let is_bare = field.label.is_empty()
            && lines[*line].fields.len() == 1
            && lines[*line].marker.is_none();
        field.is_whole_path && (uses[&field.key()] == 1 || is_bare)
    };
    let ending = fields.iter().skip(
        fields
            .len()
            .div_ceil(2)
            .max(fields.len().saturating_sub(LONGEST_ENDING)),
    );
    let end = ending
        .filter(|field| is_result(field))
        .map(|&(line, _)| line)
        .min()
        .filter(|&end| {
            lines[end + 1..]
                .iter()
                .all(|line| line.marker.is_none() || line.fields.is_empty())
        });
    fields.retain(|field| !is_result(field) && end.is_none_or(|end| field.0 <= end));
    fields
}
