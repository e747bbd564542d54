//! The numbers of the pops and of the entries: those in a column of their own, and those that are not theirs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{TableColumn, set};
use super::{Layout, MainColumns, SAMPLE};
use crate::answer::heading::Role;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::COST;
use crate::answer::rate::{Rate, mostly};
use crate::answer::row::{Row, WrittenCell};
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::problem::{Space, State};

/// The share of a column's numbers that must have one meaning for the column to take it.
const OF_COLUMN: f64 = 0.7;
/// The same, for a number or a parent that is written within each entry.
const OF_ENTRY: f64 = 0.6;
/// The number of costs that are remembered for each state, which keeps the search for a meaning linear.
const MOST_COSTS: usize = 8;

/// Gives the numbers in `column` to the frontier's entries or to the pops, and says whether they are theirs.
pub fn join(column: &TableColumn, chosen: &mut MainColumns, lexicon: &Lexicon) -> bool {
    let may_be_numbers = lexicon.has_numbers_for_names() && column.header.role != Role::Path;
    if column.has_states() && !may_be_numbers {
        return false;
    }
    let numbers: Vec<_> = column
        .cells
        .iter()
        .map(|own| numbers_of(own, lexicon))
        .collect();
    let letter = match column.header.role {
        Role::Value(letter) => Some(letter),
        _ => None,
    };
    if let Some(frontier) = &mut chosen.frontier
        && has_one_per_entry(&numbers, &frontier.list)
        && (letter.is_some() || !repeats_states(column, &frontier.list))
    {
        for (written, numbers) in frontier.list.cells.iter_mut().zip(numbers) {
            for (item, number) in written.cell.items.iter_mut().zip(numbers) {
                give(item, letter, number);
            }
        }
        return true;
    }
    // Only its heading makes a column the pops'. Numbers that merely happen to be right are left to the audit.
    let as_cost = || {
        column
            .header
            .has(COST)
            .then(|| meaning(&numbers, chosen, lexicon))?
    };
    let meaning = letter.map(Some).or_else(as_cost);
    let Some(letter) = meaning.filter(|_| column.with_states().all(|cell| cell.items.len() == 1))
    else {
        return false;
    };
    let label = letter.map_or(String::new(), |letter| format!("{}=", letter.letter()));
    for (written, numbers) in chosen.pops.cells.iter_mut().zip(&numbers) {
        if let (Some(item), &[number]) = (written.cell.items.first_mut(), &numbers[..]) {
            give(item, letter, number);
            written.text += &format!(" ({label}{number})");
        }
    }
    true
}

fn numbers_of(written: &WrittenCell, lexicon: &Lexicon) -> Vec<Cost> {
    if !lexicon.numeric || written.cell.items.is_empty() {
        return written.cell.loose.clone();
    }
    let numbers = written.cell.tokens.numbers();
    numbers.map(|(_, number)| number.value).collect()
}

fn give(item: &mut Item, letter: Option<Priority>, number: Cost) {
    match letter {
        Some(letter) => item.numbers.labelled.push((letter, number)),
        None => item.numbers.bare.push(number),
    }
}

/// Whether each cell has a number for each entry of the frontier: `M, L` and `3, 7`.
fn has_one_per_entry(numbers: &[Vec<Cost>], frontier: &TableColumn) -> bool {
    let lengths = frontier.cells.iter().map(|own| own.cell.items.len());
    let pairs = lengths.zip(numbers).filter(|&(length, _)| length > 0);
    numbers.iter().any(|numbers| numbers.len() > 1)
        && frontier.items().all(|item| item.numbers.bare.is_empty())
        && mostly(pairs.map(|(length, own)| length == own.len()), OF_COLUMN)
}

/// Where states are numbers, a column of the new entries also has a number for each.
fn repeats_states(column: &TableColumn, frontier: &TableColumn) -> bool {
    let rows = column.cells.iter().zip(&frontier.cells);
    let filled = rows.filter(|(own, _)| !own.cell.items.is_empty());
    let repeats = filled.map(|(own, list)| set(&own.cell).is_subset(&set(&list.cell)));
    column.has_states() && mostly(repeats, OF_COLUMN)
}

/// Which number of the popped node a column of costs gives, however many of its cells are wrong.
/// No letter is the frontier's own number. None if they are depths or edges.
fn meaning(
    numbers: &[Vec<Cost>],
    chosen: &MainColumns,
    lexicon: &Lexicon,
) -> Option<Option<Priority>> {
    let [mut is_copied, mut is_g, mut is_h, mut is_f, mut is_step] = [Rate::default(); 5];
    let mut costs = FxHashMap::from_iter(lexicon.start().map(|start| (start, vec![Cost::ZERO])));
    for (turn, state) in chosen.pops.turns().take(SAMPLE) {
        let (own, h) = (
            costs.get(&state).cloned().unwrap_or_default(),
            lexicon.h(state),
        );
        for (next, step) in lexicon.moves(state).into_iter().flatten() {
            // A slip is carried on from the student's own number.
            let known = costs.entry(next).or_default();
            known.extend(
                own.iter()
                    .chain(numbers[turn - 1].first())
                    .map(|&g| g + step),
            );
            known.drain(..known.len().saturating_sub(MOST_COSTS));
        }
        let [number] = numbers[turn - 1][..] else {
            continue;
        };
        let above = chosen.frontier.as_ref().and_then(|own| own.at(turn - 1));
        let written = numbers_beside(state, above.iter().flat_map(|own| &own.cell.items));
        if !written.is_empty() {
            is_copied.test(written.contains(&number));
        }
        is_g.test(own.contains(&number) || written.contains(&(number + h)));
        is_h.test(number == h);
        is_f.test(own.iter().chain(&written).any(|&g| g + h == number));
        let mut earlier = chosen.pops.turns().take_while(|&(other, _)| other < turn);
        let is_edge = earlier.any(|(_, from)| lexicon.world.cost(from, state) == Some(number));
        is_step.test(is_edge || number <= Cost::whole(turn as u32));
    }
    // Of those that tie, the last.
    let rates = [
        (Some(Priority::F), is_f),
        (Some(Priority::H), is_h),
        (None, is_copied),
        (Some(Priority::G), is_g),
    ];
    let rates = rates.map(|(letter, rate)| (letter, rate.proven()));
    let (letter, rate) = rates.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (rate >= OF_COLUMN.min(is_step.proven())).then_some(letter)
}

fn numbers_beside<'a>(state: State, items: impl Iterator<Item = &'a Item>) -> Vec<Cost> {
    let own = items.filter(|item| item.state == state);
    own.flat_map(|item| item.numbers.all()).collect()
}

/// Leaves each entry with its own numbers, where it has several with no letter.
pub fn sort_out(layout: &mut Layout, lexicon: &Lexicon) {
    let frontier = layout.rows.iter_mut().map(|row| &mut row.frontier);
    let usual = drop_old_values(items(frontier));
    for last in &mut layout.last_columns {
        drop_old_values(items(&mut last.cells));
    }
    let Some(places) = places(&layout.rows, usual, lexicon) else {
        return;
    };
    for item in columns(layout).flatten() {
        if item.numbers.bare.len() == usual {
            let bare = std::mem::take(&mut item.numbers.bare);
            for &(place, letter) in &places {
                give(item, letter, bare[place]);
            }
        }
    }
}

/// The entries of the pops, of the frontier, and of each column that could be the last.
fn columns(layout: &mut Layout) -> impl Iterator<Item = Vec<&mut Item>> {
    let rows = layout.rows.iter_mut();
    let (popped, frontier): (Vec<_>, Vec<_>) =
        rows.map(|row| (&mut row.popped, &mut row.frontier)).unzip();
    let last_columns = layout.last_columns.iter_mut();
    [items(popped), items(frontier)]
        .into_iter()
        .chain(last_columns.map(|last| items(&mut last.cells)))
}

fn items<'a>(cells: impl IntoIterator<Item = &'a mut Option<WrittenCell>>) -> Vec<&'a mut Item> {
    let cells = cells.into_iter().flatten();
    cells.flat_map(|own| &mut own.cell.items).collect()
}

/// `F 9 (13)` gives the number that the update replaces. Returns how many numbers an entry usually has.
fn drop_old_values(items: Vec<&mut Item>) -> usize {
    let mut counts: Vec<_> = items.iter().map(|item| item.numbers.bare.len()).collect();
    counts.retain(|&count| count > 0);
    counts.sort_unstable();
    let usual = counts.get(counts.len() / 4).copied().unwrap_or(1);
    let mut past = FxHashSet::default();
    for Item { state, numbers, .. } in items {
        while numbers.bare.len() > usual
            && let Some(old) = numbers
                .bare
                .iter()
                .rposition(|&own| past.contains(&(*state, own)))
        {
            numbers.bare.remove(old);
        }
        past.extend(numbers.bare.iter().map(|&own| (*state, own)));
    }
    usual
}

/// A new entry of the frontier.
struct NewEntry<'a> {
    item: &'a Item,
    parent: State,
    /// The numbers written for its parent, and the cost of the edge.
    above: Vec<Cost>,
    step: Cost,
}

fn children<'a>(rows: &'a [Row], lexicon: &Lexicon) -> Vec<NewEntry<'a>> {
    let waiting = |row: &'a Row| {
        row.frontier
            .iter()
            .flat_map(|own| own.cell.live())
            .take(SAMPLE)
    };
    let mut children = Vec::new();
    for pair in rows.windows(2).take(SAMPLE) {
        let Some(parent) = pair[1].popped_item().map(|item| item.state) else {
            continue;
        };
        let mut above = numbers_beside(parent, waiting(&pair[0]));
        above.extend(lexicon.is_start(parent).then_some(Cost::ZERO));
        let moves = lexicon.moves(parent).unwrap_or_default();
        for item in waiting(&pair[1]) {
            if let Some(&step) = moves.get(&item.state)
                && waiting(&pair[0]).all(|old| old.state != item.state)
            {
                children.push(NewEntry {
                    item,
                    parent,
                    above: above.clone(),
                    step,
                });
            }
        }
    }
    children
}

/// Among the `count` numbers of an entry, the places of g, h and f, with a letter if the judge needs one.
/// The others are depths, edges or a program's counters.
fn places(rows: &[Row], count: usize, lexicon: &Lexicon) -> Option<Vec<(usize, Option<Priority>)>> {
    let mut rates = vec![[Rate::default(); 3]; count];
    for child in children(rows, lexicon)
        .iter()
        .filter(|child| child.item.numbers.bare.len() == count)
    {
        let (h, parent_h) = (lexicon.h(child.item.state), lexicon.h(child.parent));
        let gs = || child.above.iter().map(|&g| g + child.step);
        for ([is_g, is_h, is_f], &number) in rates.iter_mut().zip(&child.item.numbers.bare) {
            is_g.test(gs().any(|g| g == number));
            is_h.test(number == h);
            is_f.test(gs().any(|g| g + h == number || g + h == number + parent_h));
        }
    }
    let proven: Vec<_> = rates
        .iter()
        .map(|own| own.map(|rate| rate.proven() >= OF_COLUMN))
        .collect();
    let (g, h) = (Some(Priority::G), Some(Priority::H));
    let places = match proven[..] {
        [[true, _, false], [_, true, _]] => vec![(0, g), (1, h)],
        [[_, true, _], [true, _, false]] => vec![(0, h), (1, g)],
        _ => (0..count)
            .filter(|&place| rates[place].iter().any(|rate| rate.value() >= OF_ENTRY))
            .map(|place| (place, None))
            .collect(),
    };
    (count > 1 && !places.is_empty()).then_some(places)
}

/// A state in a remark is no parent: where a column gives parents, it gives them throughout.
pub fn drop_false_parents(layout: &mut Layout, lexicon: &Lexicon) {
    for items in columns(layout) {
        let children = items.iter().filter(|item| !lexicon.is_start(item.state));
        let has_parent = |item: &Item| {
            item.parent
                .is_some_and(|parent| lexicon.leads(parent, item.state))
        };
        let has_parents = mostly(children.map(|item| has_parent(item)), OF_ENTRY);
        for item in items {
            let is_meant = has_parents || item.is_parent_named;
            item.parent = item.parent.filter(|&own| is_meant && own != item.state);
        }
    }
}

/// Beside the states of a queue or a stack, numbers may be depths, which no exercise asks for.
pub fn drop_depths(rows: &mut [Row], is_known: bool, lexicon: &Lexicon) {
    let (mut is_depth, mut is_g) = (Rate::default(), Rate::default());
    for NewEntry {
        item, above, step, ..
    } in children(rows, lexicon)
    {
        if let [number] = item.numbers.bare[..] {
            is_depth.test(above.iter().any(|&depth| depth + Cost::ONE == number));
            is_g.test(above.iter().any(|&g| g + step == number));
        }
    }
    if is_known || is_depth.proven() > is_g.proven().max(OF_ENTRY) {
        let cells = rows
            .iter_mut()
            .flat_map(|row| [&mut row.popped, &mut row.frontier, &mut row.last]);
        for item in items(cells) {
            item.numbers.bare.clear();
        }
    }
}
