//! The numbers of the pops and of the entries: those in a column of their own, and those that are depths.

use rustc_hash::FxHashMap;

use super::column::TableColumn;
use super::frontier::Rate;
use super::{Candidate, Layout, SAMPLE};
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::mark::read::heading::Role;
use crate::mark::read::item::Item;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::result::COST;
use crate::mark::read::row::{Row, Written};
use crate::mark::read::shape::table::mostly;
use crate::problem::{Space, State};

/// How often a column's numbers must have a meaning, and an entry's number or parent.
const OF_COLUMN: f64 = 0.7;
const OF_ENTRY: f64 = 0.6;
/// So many of the costs of reaching a state are remembered.
const MOST_COSTS: usize = 8;

/// Gives the numbers in `column` to the frontier's entries or to the pops, and says whether they are theirs.
pub fn join(column: &TableColumn, chosen: &mut Candidate, lexicon: &Lexicon) -> bool {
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
        && runs_beside(&numbers, &frontier.list)
    {
        for (written, numbers) in frontier.list.cells.iter_mut().zip(numbers) {
            for (item, number) in written.cell.items.iter_mut().zip(numbers) {
                give(item, letter, number);
            }
        }
        return true;
    }
    let is_cost = column.header.has(COST);
    let meaning = letter
        .map(Some)
        .or_else(|| meaning(&numbers, is_cost, chosen, lexicon));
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

fn numbers_of(written: &Written, lexicon: &Lexicon) -> Vec<Cost> {
    if !lexicon.numeric || written.cell.items.is_empty() {
        return written.cell.loose.clone();
    }
    let tokens = &written.cell.tokens;
    (0..tokens.lexemes.len())
        .filter_map(|index| Some(tokens.number(index)?.value))
        .collect()
}

fn give(item: &mut Item, letter: Option<Priority>, number: Cost) {
    match letter {
        Some(letter) => item.numbers.labelled.push((letter, number)),
        None => item.numbers.bare.push(number),
    }
}

/// Whether each cell has a number for each entry of the frontier: `M, L` and `3, 7`.
fn runs_beside(numbers: &[Vec<Cost>], frontier: &TableColumn) -> bool {
    let lengths = frontier.cells.iter().map(|own| own.cell.items.len());
    let pairs = lengths.zip(numbers).filter(|&(length, _)| length > 0);
    numbers.iter().any(|numbers| numbers.len() > 1)
        && frontier.items().all(|item| item.numbers.bare.is_empty())
        && mostly(pairs.map(|(length, own)| length == own.len()), OF_COLUMN)
}

/// Which number of the popped node a column gives, if any. No letter is the frontier's own number.
/// A column that `is_cost` by its heading gives one however many cells are wrong, unless they are depths or edges.
fn meaning(
    numbers: &[Vec<Cost>],
    is_cost: bool,
    chosen: &Candidate,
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
    (rate >= OF_COLUMN || (is_cost && rate >= is_step.proven())).then_some(letter)
}

fn numbers_beside<'a>(state: State, items: impl Iterator<Item = &'a Item>) -> Vec<Cost> {
    let own = items.filter(|item| item.state == state);
    own.flat_map(|item| item.numbers.all()).collect()
}

/// A state in a remark is no parent: where a column gives parents, it gives them throughout.
pub fn drop_false_parents(layout: &mut Layout, lexicon: &Lexicon) {
    let rows = layout.rows.iter_mut();
    let (popped, frontier) = rows.map(|row| (&mut row.popped, &mut row.frontier)).unzip();
    let lasts = layout
        .lasts
        .iter_mut()
        .map(|last| Vec::from_iter(&mut last.cells));
    for column in lasts.chain([popped, frontier]) {
        let items = column
            .into_iter()
            .flatten()
            .flat_map(|own| &mut own.cell.items);
        let items: Vec<_> = items.collect();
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
pub fn drop_depths(rows: &mut [Row], lexicon: &Lexicon) {
    let (mut is_depth, mut is_g) = (Rate::default(), Rate::default());
    for pair in rows.windows(2).take(SAMPLE) {
        let [above, below] = [&pair[0], &pair[1]].map(|row| {
            row.frontier
                .iter()
                .flat_map(|own| own.cell.live())
                .take(SAMPLE)
                .collect::<Vec<_>>()
        });
        let Some(parent) = pair[1].popped_item().map(|item| item.state) else {
            continue;
        };
        let mut own = numbers_beside(parent, above.iter().copied());
        own.extend(lexicon.is_start(parent).then_some(Cost::ZERO));
        let moves = lexicon.moves(parent).unwrap_or_default();
        for child in below {
            if let (&[number], Some(&step)) = (&child.numbers.bare[..], moves.get(&child.state))
                && above.iter().all(|old| old.state != child.state)
            {
                is_depth.test(own.iter().any(|&depth| depth + Cost::ONE == number));
                is_g.test(own.iter().any(|&g| g + step == number));
            }
        }
    }
    if is_depth.proven() > is_g.proven().max(OF_ENTRY) {
        let cells = rows
            .iter_mut()
            .flat_map(|row| [&mut row.popped, &mut row.frontier, &mut row.last]);
        let items = cells.flatten().flat_map(|own| &mut own.cell.items);
        items.for_each(|item| item.numbers.bare.clear());
    }
}
