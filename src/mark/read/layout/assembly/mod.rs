//! From the columns and their parts to rows as the lecture lays them out.

mod rows;

use rustc_hash::FxHashSet;

use super::frontier::Direction;
use super::parts::{Course, Part, named_part};
use super::pops::{Pops, Source};
use super::series::{Series, Timing, set};
use super::{Columns, Core, Last, Layout, numbers};
use crate::engine::rules::Memory;
use crate::mark::doubt::Cause;
use crate::mark::read::cell::Cell;
use crate::mark::read::fragment::Fragment;
use crate::mark::read::heading::Role;
use crate::mark::read::item::Item;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::row::{Row, Written};
use crate::mark::read::shape::table::{Table, mostly};
use crate::problem::State;
use std::sync::Arc;

/// How well a column must play a part, and one that is mostly words.
const FAIR: f64 = 0.6;
const CLOSE: f64 = 0.85;

/// `kept` are the rows of `table` that the columns were read from.
pub fn assemble(table: &Table, kept: &[usize], mut columns: Columns, mut core: Core) -> Layout {
    let lexicon = columns.lexicon;
    let mut layout = Layout {
        has_popped_column: core.pops.source != Source::Inferred,
        columns: columns
            .series
            .iter()
            .map(|series| series.column.with_role(Role::Other))
            .collect(),
        ..Layout::default()
    };
    layout
        .doubts
        .extend(core.is_unclear.then_some(Cause::LayoutUnclear));
    let order: Vec<_> = core.pops.turns().map(|(_, state)| state).collect();
    let is_a_search = order.last().is_some_and(|&last| lexicon.is_goal(last))
        && core.pops.opens_with_start(lexicon)
        && !lexicon.is_path(&order);
    let is_told = is_a_search
        || columns.counter.is_some()
        || matches!(core.pops.source, Source::Column(index) if columns.series[index].column.role == Role::Popped);
    if core.frontier.is_none() && !is_told {
        layout.doubts.push(Cause::PerhapsOrder);
    }
    layout.restart = restart(&core.pops, lexicon).map(|row| kept[row]);
    layout.remarks = remarks(&columns, &core);
    if let Some(frontier) = &mut core.frontier {
        drop_mentions(&mut frontier.series, frontier.timing, &core.pops, lexicon);
        layout.direction = Direction::of(&frontier.series, frontier.timing, &core.pops);
        layout.frontier = Some(frontier.series.column.with_role(Role::Frontier));
    }
    let mut taken = FxHashSet::default();
    let popped = if let Source::Column(index) = core.pops.source {
        Some(index)
    } else {
        None
    };
    for (index, role) in [
        (columns.counter, Role::Turn),
        (popped, Role::Popped),
        (
            core.frontier.as_ref().and_then(|frontier| frontier.index),
            Role::Frontier,
        ),
    ] {
        if let Some(index) = index {
            layout.columns[index].role = role;
            taken.insert(index);
        }
    }
    let others: Vec<_> = (0..columns.series.len())
        .filter(|index| !taken.contains(index))
        .map(|index| (index, Arc::new(columns.series[index].column.clone())))
        .collect();
    taken.extend(numbers::join_columns(&mut columns, &mut core, &taken));

    let (lasts, parents) = place_others(&columns, &core, &taken, &mut layout);
    for (pop, parent) in core.pops.cells.iter_mut().zip(parents) {
        if let [item] = &mut pop.cell.items[..] {
            item.parent = item.parent.or(parent);
        }
    }
    if is_column_missed(&columns, &core, &layout) {
        layout.doubts.push(Cause::LayoutUnclear);
    }
    let turns = 0..=core.pops.cells.len();
    let row = |turn: usize| {
        let source = turn.checked_sub(1).map(|row| kept[row]);
        Row {
            label: source
                .zip(columns.counter)
                .and_then(|(row, counter)| table.rows[row][counter].turn(lexicon)),
            first: source.and_then(|row| {
                table.rows[row]
                    .iter()
                    .filter(|slot| !slot.is_covered)
                    .filter_map(|slot| slot.text.ids().next())
                    .min()
            }),
            follows_gap: turn > 1 && kept[turn - 1] > kept[turn - 2] + 1,
            popped: turn.checked_sub(1).map(|row| core.pops.cells[row].clone()),
            frontier: core
                .frontier
                .as_ref()
                .and_then(|frontier| frontier.series.at(frontier.timing, turn).cloned()),
            last: None,
            others: others
                .iter()
                .filter_map(|(index, column)| {
                    Some((
                        Arc::clone(column),
                        columns.series[*index].at(Timing::After, turn)?.cell.clone(),
                    ))
                })
                .collect(),
        }
    };
    layout.rows = turns.map(row).collect();
    layout.lasts = lasts;

    layout.keep_turns(lexicon);
    layout.add_implied_turns(&core, lexicon);
    numbers::tidy(&mut layout, lexicon);
    layout
}

/// Whether the pops, the frontier or its numbers, which were not found, may be written all the same.
fn is_column_missed(columns: &Columns, core: &Core, layout: &Layout) -> bool {
    let others = || {
        columns
            .series
            .iter()
            .zip(&layout.columns)
            .filter(|(_, column)| column.role == Role::Other)
            .map(|(series, _)| series)
    };
    let Some(frontier) = &core.frontier else {
        let numbers = others().filter(|series| {
            series
                .cells
                .iter()
                .any(|written| !written.cell.loose.is_empty())
        });
        return numbers.count() > 3
            || (columns.lexicon.numeric && others().any(Series::has_states))
            || others().any(|series| {
                series
                    .with_states()
                    .filter(|cell| cell.items.len() > 1 || !cell.items[0].numbers.is_empty())
                    .count()
                    > 1
                    && series.paths.is_none()
            });
    };
    let names_pops = |series: &Series| {
        let names = |(turn, state): (usize, State)| {
            series.cells[turn - 1]
                .cell
                .items
                .first()
                .is_some_and(|first| first.state == state)
        };
        mostly(core.pops.turns().map(names), 0.7)
    };
    let has_numbers = |series: &Series| {
        mostly(
            series
                .with_states()
                .flat_map(|cell| &cell.items)
                .map(|item| !item.numbers.is_empty()),
            0.5,
        )
    };
    if !has_numbers(&frontier.series) && others().any(has_numbers) {
        return true;
    }
    core.pops.source == Source::Inferred && others().chain([&frontier.series]).any(names_pops)
}

/// The row at which the start leaves again, after a goal has.
fn restart(pops: &Pops, lexicon: &Lexicon) -> Option<usize> {
    let is_restart = |(above, below): &((usize, _), (usize, _))| {
        lexicon.is_goal(above.1) && lexicon.is_start(below.1)
    };
    let ((end, _), (start, _)) = pops.turns().zip(pops.turns().skip(1)).find(is_restart)?;
    if pops.turns().filter(|&(turn, _)| turn > start).count() > 1 {
        Some(end)
    } else {
        None
    }
}

/// The cells of the last row that may state the result.
fn remarks(columns: &Columns, core: &Core) -> Vec<Fragment> {
    let Some((last, _)) = core.pops.turns().last() else {
        return Vec::new();
    };
    let is_pop = |written: &Written| {
        written.cell.items.len() == 1 && written.text == core.pops.cells[last - 1].text
    };
    let is_remark = |series: &Series, written: &Written| {
        let is_alone = series.with_states().count() == 1 && written.cell.items.len() > 2;
        is_alone
            || (written.cell.words > 0
                && (series.is_wordy() && !series.only_grows() && !is_pop(written)
                    || has_whole_path(&written.cell, columns.lexicon) && !series.is_wordy()))
    };
    let frontier = core.frontier.as_ref().and_then(|frontier| frontier.index);
    let cells = columns
        .series
        .iter()
        .enumerate()
        .flat_map(|(index, series)| {
            let may_tell = move |written: &&Written| {
                Some(index) != frontier || has_whole_path(&written.cell, columns.lexicon)
            };
            series.cells[last - 1..]
                .iter()
                .filter(may_tell)
                .filter(move |written| is_remark(series, written))
        });
    cells
        .map(|Written { cell, .. }| Fragment::of(cell.tokens.atoms.to_vec()))
        .collect()
}

fn has_whole_path(cell: &Cell, lexicon: &Lexicon) -> bool {
    let states = cell.states();
    let start = states.iter().position(|&state| lexicon.is_start(state));
    start.is_some_and(|start| states.len() > start + 2)
        && states.last().is_some_and(|&last| lexicon.is_goal(last))
}

/// Takes out of the frontier the states that a remark only speaks of, as in "P is closed already".
fn drop_mentions(frontier: &mut Series, timing: Timing, pops: &Pops, lexicon: &Lexicon) {
    let is_valued = mostly(
        frontier
            .with_states()
            .flat_map(|cell| &cell.items)
            .map(|item| !item.numbers.is_empty()),
        0.6,
    );
    let (mut popped, is_wordy) = (FxHashSet::default(), frontier.is_wordy());
    let has_one_word = frontier
        .with_states()
        .filter(|cell| cell.words == 1)
        .count();
    for row in 0..frontier.cells.len() {
        let pop = pops.state(if timing == Timing::After {
            row + 1
        } else {
            row
        });
        popped.extend(pop);
        let next = frontier
            .cells
            .get(row + 1)
            .map(|written| set(&written.cell))
            .unwrap_or_default();
        let cell = &mut frontier.cells[row].cell;
        if cell.words > 0
            && !is_wordy
            && pop.is_some_and(|state| lexicon.is_goal(state))
            && has_whole_path(cell, lexicon)
        {
            cell.items.clear();
        }
        let (mut listed, repeats) = (FxHashSet::default(), cell.repeats && cell.words > 0);
        // One word between the last two entries means "and".
        let is_and = cell.words == 1
            && cell.items.len() > 1
            && cell.items.last().is_some_and(|last| last.linked)
            && has_one_word > 1;
        cell.items.retain(|item| {
            let is_again = !item.struck && !listed.insert(item.state) && item.numbers.is_empty();
            let is_gone = popped.contains(&item.state) && !next.contains(&item.state);
            let is_mention = item.remarked
                && !is_and
                && (is_again || is_gone || (is_valued && item.numbers.is_empty()));
            !(is_mention || (repeats && Some(item.state) == pop))
        });
    }
}

/// Gives each other column of states its part, and returns those that could be the last one,
/// with each pop's parent if a column gives them.
fn place_others(
    columns: &Columns,
    core: &Core,
    taken: &FxHashSet<usize>,
    layout: &mut Layout,
) -> (Vec<Last>, Vec<Option<State>>) {
    let frontier = core
        .frontier
        .as_ref()
        .map(|frontier| (&frontier.series, frontier.timing));
    let course = Course::new(&core.pops, frontier, columns.lexicon);
    let (mut lasts, mut parents) = (Vec::new(), Vec::new());
    for (index, series) in columns
        .series
        .iter()
        .enumerate()
        .filter(|(index, _)| !taken.contains(index))
    {
        let as_paths = series.paths.clone().map(|cells| Series {
            cells,
            ..series.clone()
        });
        let series = as_paths.as_ref().unwrap_or(series);
        let named = named_part(series.column.role).filter(|part| matches!(part, Part::Last(_)));
        let (mut parts, fit) = course.parts(series);

        let is_numbers = columns.lexicon.numeric && series.holds_singles() && fit < CLOSE;
        if Some(index) == columns.distances
            && let Some(frontier) = core
                .frontier
                .as_ref()
                .filter(|frontier| frontier.index.is_none())
        {
            // Its numbers are the frontier's, and are judged there.
            lasts.push(last(
                &series.without_numbers(),
                &[(Part::Last(Memory::Reached), frontier.timing)],
            ));
            continue;
        } else if columns.distances.is_some()
            && series.column.heading.is_empty()
            && Some(index) != columns.distances
        {
            continue;
        } else if let Some(part) = named
            && fit < FAIR
            && !series.is_wordy()
        {
            parts = vec![(part, Timing::After)];
        } else if !series.has_states()
            || is_numbers
            || (series.is_wordy() && fit < CLOSE)
            || fit < FAIR
        {
            continue;
        }
        let (part, timing) = parts[0];

        match (part, named) {
            (Part::Last(_), _) => lasts.push(last(series, &parts)),
            (Part::Parent, _) => {
                let parent = |turn| Some(series.at(timing, turn)?.item()?.state);
                parents = (1..=core.pops.cells.len()).map(parent).collect();
            }
            // A column of the newly reached states, or of the newly closed one.
            (Part::Children, Some(Part::Last(Memory::Reached)))
            | (Part::Pop, Some(Part::Last(Memory::Expanded))) => {
                lasts.push(last(
                    &series.accumulated(part, columns.lexicon),
                    &[(named.unwrap_or(part), timing)],
                ));
            }
            _ => {}
        }
        if let Some(Last { column, .. }) = lasts
            .last()
            .filter(|last| last.column.heading == series.column.heading)
        {
            layout.columns[index].role = column.role;
        }
    }
    (lasts, parents)
}

fn last(series: &Series, parts: &[(Part, Timing)]) -> Last {
    let timing = parts[0].1;
    let memory = |&(part, own): &(Part, Timing)| {
        if let (Part::Last(memory), true) = (part, own == timing) {
            Some(memory)
        } else {
            None
        }
    };
    let memories: Vec<_> = parts.iter().filter_map(memory).collect();
    let mut cells: Vec<_> = (0..=series.cells.len())
        .map(|turn| series.at(timing, turn).cloned())
        .collect();
    if memories != [Memory::Path] {
        // Nothing ever leaves this list, so a dash or a word says that it is unchanged.
        for turn in 1..cells.len() {
            let above = cells[turn - 1]
                .as_ref()
                .filter(|above| above.cell.items.len() < 1000)
                .map(|above| above.cell.clone());
            if let (Some(written), Some(above)) = (&mut cells[turn], above)
                && written.cell.items.is_empty()
                && !written.cell.is_blank
                && !written.cell.is_partial
            {
                written.cell.items = above.items.iter().map(Item::implied).collect();
                written.cell.is_partial = above.is_partial;
            }
        }
    }
    Last {
        column: series.column.with_role(Role::of_memory(memories[0])),
        memories,
        cells,
    }
}

impl Series {
    fn without_numbers(&self) -> Self {
        let mut series = self.clone();
        let items = series
            .cells
            .iter_mut()
            .flat_map(|written| &mut written.cell.items);
        items.for_each(|item| (item.numbers, item.parent) = Default::default());
        series
    }

    /// With each cell holding those above it too.
    fn accumulated(&self, part: Part, lexicon: &Lexicon) -> Self {
        let mut series = self.clone();
        let mut items: Vec<_> = match lexicon.start() {
            Some(start) if part == Part::Children => vec![Item::new(start)],
            _ => Vec::new(),
        };
        for written in series.cells.iter_mut().take(1000) {
            let renewed = set(&written.cell);
            items.retain(|item| !renewed.contains(&item.state));
            items.extend(written.cell.live().take(100).map(Item::implied));
            written.cell = Cell {
                items: items.clone(),
                ..Cell::default()
            };
        }
        series
    }
}
