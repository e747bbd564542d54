//! What the second number of an entry is, what a column of numbers gives, and which parents count.

use rustc_hash::{FxHashMap, FxHashSet};

use super::frontier::Rate;
use super::series::Series;
use super::{Columns, Core, Layout, SAMPLE};
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Column;
use crate::mark::read::heading::Role;
use crate::mark::read::item::Item;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::result::COST;
use crate::mark::read::row::{Row, Written};
use crate::mark::read::shape::table::mostly;
use crate::problem::Space;
use crate::problem::State;

/// Gives the numbers that have columns of their own to their entries, and returns those columns.
pub fn join_columns(
    columns: &mut Columns,
    core: &mut Core,
    taken: &FxHashSet<usize>,
) -> Vec<usize> {
    let lexicon = columns.lexicon;
    let mut joined = Vec::new();
    for (index, series) in columns
        .series
        .iter()
        .enumerate()
        .filter(|(index, _)| !taken.contains(index))
    {
        let may_be_numbers = lexicon.has_numbers_for_names() && series.column.role != Role::Path;
        if (series.has_states() && !may_be_numbers) || Some(index) == columns.distances {
            continue;
        }
        let numbers: Vec<_> = series
            .cells
            .iter()
            .map(|written| numbers_of(written, lexicon))
            .collect();
        let named = if let Role::Value(priority) = series.column.role {
            Some(priority)
        } else {
            None
        };
        if let Some(frontier) = core
            .frontier
            .as_mut()
            .filter(|frontier| runs_beside(&numbers, &frontier.series))
        {
            for (written, numbers) in frontier.series.cells.iter_mut().zip(&numbers) {
                written
                    .cell
                    .items
                    .iter_mut()
                    .zip(numbers)
                    .for_each(|(item, &number)| give(item, named, number));
            }
            joined.push(index);
        } else if let Some(meaning) = named
            .map(Some)
            .or_else(|| meaning(&numbers, &series.column, core, lexicon))
            && series
                .cells
                .iter()
                .all(|written| written.cell.items.len() <= 1)
        {
            for (written, numbers) in core.pops.cells.iter_mut().zip(&numbers) {
                if let (Some(item), [number]) = (written.cell.items.first_mut(), &numbers[..]) {
                    give(item, meaning, *number);
                    written.text += &format!(
                        " ({}{number})",
                        meaning
                            .map(|label| format!("{}=", label.letter()))
                            .unwrap_or_default()
                    );
                }
            }
            joined.push(index);
        }
    }
    joined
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

fn give(item: &mut Item, label: Option<Priority>, number: Cost) {
    match label {
        Some(label) => item.numbers.labelled.push((label, number)),
        None => item.numbers.bare.push(number),
    }
}

/// Whether each cell has a number for each entry of the frontier: `M, L` and `3, 7`.
fn runs_beside(numbers: &[Vec<Cost>], frontier: &Series) -> bool {
    let pairs = || {
        numbers
            .iter()
            .zip(&frontier.cells)
            .filter(|(_, written)| !written.cell.items.is_empty())
    };
    numbers.iter().any(|numbers| numbers.len() > 1)
        && pairs().all(|(_, written)| {
            written
                .cell
                .items
                .iter()
                .all(|item| item.numbers.bare.is_empty())
        })
        && mostly(
            pairs().map(|(numbers, written)| numbers.len() == written.cell.items.len()),
            0.7,
        )
}

/// Which number of the popped node a column gives, if any. No letter is the frontier's own number.
fn meaning(
    numbers: &[Vec<Cost>],
    column: &Column,
    core: &Core,
    lexicon: &Lexicon,
) -> Option<Option<Priority>> {
    let meanings = [
        None,
        Some(Priority::G),
        Some(Priority::H),
        Some(Priority::F),
    ];
    let (mut rates, mut is_step) = ([Rate::default(); 4], Rate::default());
    let mut costs: FxHashMap<State, Vec<Cost>> = lexicon
        .start()
        .map(|start| (start, vec![Cost::ZERO]))
        .into_iter()
        .collect();
    for (turn, state) in core.pops.turns().take(SAMPLE) {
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
            known.drain(..known.len().saturating_sub(8));
        }
        let [number] = numbers[turn - 1][..] else {
            continue;
        };
        let above = core
            .frontier
            .as_ref()
            .and_then(|frontier| frontier.series.at(frontier.timing, turn - 1));
        let entries = above
            .iter()
            .flat_map(|written| &written.cell.items)
            .filter(|item| item.state == state);
        let written: Vec<_> = entries.flat_map(|item| item.numbers.all()).collect();
        if !written.is_empty() {
            rates[0].test(written.contains(&number));
        }
        rates[1].test(own.contains(&number) || written.contains(&(number + h)));
        rates[2].test(number == h);
        let mut earlier = core.pops.turns().take_while(|&(other, _)| other < turn);
        is_step.test(
            number <= Cost::whole(turn as u32)
                || earlier.any(|(_, from)| lexicon.world.cost(from, state) == Some(number)),
        );
        rates[3].test(own.iter().chain(&written).any(|&g| g + h == number));
    }
    let rate = |meaning: Option<Priority>| {
        meanings
            .iter()
            .position(|&known| known == meaning)
            .map_or(0.0, |index| rates[index].proven())
    };

    // A letter says more than the frontier's own number does, and is as good.
    let best = meanings
        .into_iter()
        .rev()
        .chain([Some(Priority::G)])
        .max_by(|&a, &b| rate(a).total_cmp(&rate(b)))?;
    // Under a heading that says so, a column gives the cost, however many of its cells are wrong.
    let is_cost = column.has(COST) && rate(best) >= is_step.proven();
    (rate(best) >= 0.7 || is_cost).then_some(best)
}

/// Leaves each entry with the numbers and the parent that are its own.
pub fn tidy(layout: &mut Layout, lexicon: &Lexicon) {
    let usual = drop_old_values(
        layout
            .rows
            .iter_mut()
            .filter_map(|row| row.frontier.as_mut())
            .collect(),
    );
    let meanings = positions(&layout.rows, usual, lexicon);
    let (mut popped, mut frontier) = (Vec::new(), Vec::new());
    for row in &mut layout.rows {
        popped.extend(row.popped.as_mut());
        frontier.extend(row.frontier.as_mut());
    }
    let lasts = layout
        .lasts
        .iter_mut()
        .map(|last| last.cells.iter_mut().flatten().collect());
    for (index, mut column) in [popped, frontier].into_iter().chain(lasts).enumerate() {
        if index > 1 {
            drop_old_values(column.iter_mut().map(|written| &mut **written).collect());
        }
        let mut items: Vec<_> = column
            .into_iter()
            .flat_map(|written| &mut written.cell.items)
            .collect();
        items
            .iter_mut()
            .filter(|item| item.numbers.bare.len() == meanings.len())
            .for_each(|item| name_numbers(item, &meanings));
        // A state in a remark is no parent. Where parents are given, they are given throughout.
        let children = || items.iter().filter(|item| !lexicon.is_start(item.state));
        let is_parent = |item: &&&mut Item| {
            item.parent
                .is_some_and(|parent| lexicon.leads(parent, item.state))
        };
        let has_parents = mostly(children().map(|item| is_parent(&item)), 0.6);
        items
            .iter_mut()
            .filter(|item| {
                !(has_parents || item.is_parent_named) || item.parent == Some(item.state)
            })
            .for_each(|item| item.parent = None);
    }
}

/// `F 9 (13)` gives the number that the update replaces. Returns how many numbers an entry usually has.
fn drop_old_values(mut column: Vec<&mut Written>) -> usize {
    let mut counts = [0usize; 17];
    column
        .iter()
        .flat_map(|written| &written.cell.items)
        .for_each(|item| counts[item.numbers.bare.len().min(16)] += 1);
    let total: usize = counts[1..].iter().sum();
    let usual = (1..counts.len())
        .find(|&count| 4 * counts[count] > total)
        .unwrap_or(1);
    let mut past: FxHashMap<State, Vec<Cost>> = FxHashMap::default();
    for written in &mut column {
        for item in written
            .cell
            .items
            .iter_mut()
            .filter(|item| item.numbers.bare.len() > usual)
        {
            for old in past.get(&item.state).into_iter().flatten() {
                let place = item.numbers.bare.iter().position(|number| number == old);
                if let Some(place) = place
                    && item.numbers.bare.len() > usual
                {
                    item.numbers.bare.remove(place);
                }
            }
        }
        for item in &written.cell.items {
            let known = past.entry(item.state).or_default();
            let new: Vec<_> = item
                .numbers
                .bare
                .iter()
                .copied()
                .filter(|number| !known.contains(number))
                .collect();
            known.extend(new.into_iter().take(16usize.saturating_sub(known.len())));
        }
    }
    usual
}

/// What a number is, by its place among those of an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// g, h or f: the judge accepts them in any order.
    Kept,
    Named(Priority),
    /// A depth, the cost of the edge, or a program's counter.
    Foreign,
}

/// Each new entry of the frontier, with the numbers of the node that it comes from and the edge's cost.
fn children<'a>(
    rows: &'a [Row],
    lexicon: &'a Lexicon,
) -> impl Iterator<Item = (&'a Item, Vec<Cost>, State, Cost)> {
    let waiting = |row: &'a Row| {
        row.frontier
            .iter()
            .flat_map(|written| written.cell.live())
            .take(SAMPLE)
    };
    rows.windows(2).take(SAMPLE).flat_map(move |pair| {
        let popped = pair[1].popped_item().map(|item| item.state);
        let mut own: Vec<_> = waiting(&pair[0])
            .filter(|item| Some(item.state) == popped)
            .flat_map(|item| item.numbers.all())
            .collect();
        own.extend(
            popped
                .filter(|&state| lexicon.is_start(state))
                .map(|_| Cost::ZERO),
        );
        let moves = popped
            .and_then(|state| lexicon.moves(state))
            .unwrap_or_default();
        let new = waiting(&pair[1])
            .filter(move |item| waiting(&pair[0]).all(|old| old.state != item.state));
        new.filter_map(move |item| Some((item, own.clone(), popped?, *moves.get(&item.state)?)))
    })
}

fn positions(rows: &[Row], count: usize, lexicon: &Lexicon) -> Vec<Position> {
    if count < 2 {
        return Vec::new();
    }
    // By place: how often it is g, h, and f.
    let mut rates = vec![[Rate::default(); 3]; count];
    for (item, own, parent, step) in
        children(rows, lexicon).filter(|(item, ..)| item.numbers.bare.len() == count)
    {
        let (h, parent_h) = (lexicon.h(item.state), lexicon.h(parent));
        for (rates, &number) in rates.iter_mut().zip(&item.numbers.bare) {
            rates[0].test(own.iter().any(|&g| g + step == number));
            rates[1].test(number == h);
            rates[2].test(
                own.iter()
                    .any(|&g| g + step + h == number || g + step + h == number + parent_h),
            );
        }
    }
    let position = |rates: &[Rate; 3]| {
        let best = rates.iter().map(|rate| rate.value()).fold(0.0, f64::max);
        if best < 0.6 {
            Position::Foreign
        } else {
            Position::Kept
        }
    };
    let mut positions: Vec<_> = rates.iter().map(position).collect();
    if !positions.contains(&Position::Kept) {
        return Vec::new();
    }
    // `(g, h)` with no f beside them.
    let is = |place: usize, which: usize| rates[place][which].proven() >= 0.7;
    if let Some(h) = (0..count)
        .find(|&place| count == 2 && is(place, 1) && is(1 - place, 0) && !is(1 - place, 2))
    {
        (positions[h], positions[1 - h]) =
            (Position::Named(Priority::H), Position::Named(Priority::G));
    }
    positions
}

fn name_numbers(item: &mut Item, positions: &[Position]) {
    for (number, position) in std::mem::take(&mut item.numbers.bare)
        .into_iter()
        .zip(positions)
    {
        match position {
            Position::Kept => give(item, None, number),
            Position::Named(label) => give(item, Some(*label), number),
            Position::Foreign => {}
        }
    }
}

/// Beside the states of a queue or a stack, numbers may be depths, which no exercise asks for.
pub fn drop_depths(rows: &mut [Row], lexicon: &Lexicon) {
    let (mut is_depth, mut is_g) = (Rate::default(), Rate::default());
    for (item, own, _, step) in children(rows, lexicon) {
        if let [number] = item.numbers.bare[..] {
            is_depth.test(own.iter().any(|&depth| depth + Cost::ONE == number));
            is_g.test(own.iter().any(|&g| g + step == number));
        }
    }
    // With no numbers in the frontier, those of the pops may be their ranks.
    let pops = rows.iter().filter_map(Row::popped_item).enumerate();
    let is_rank =
        |(rank, item): (usize, &Item)| item.numbers.bare == [Cost::whole(rank as u32 + 1)];
    if is_depth.proven() > is_g.proven().max(0.6) || mostly(pops.map(is_rank), 0.9) {
        let cells = rows
            .iter_mut()
            .flat_map(|row| [&mut row.popped, &mut row.frontier, &mut row.last])
            .flatten();
        cells
            .map(|written| &mut written.cell)
            .flat_map(|cell: &mut Cell| &mut cell.items)
            .for_each(|item| item.numbers.bare.clear());
    }
}
